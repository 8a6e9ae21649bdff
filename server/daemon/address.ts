// Where a root's daemon listens and logs.
import os from 'node:os';
import path from 'node:path';
import { cacheDirOf, makePrivateDir, nameFor } from '../indexing/cache-dir.ts';

export interface Address {
  /** A named pipe on Windows. */
  socket: string;
  log: string;
  /** Held while a daemon takes the socket. */
  lock: string;
}

/** The system cuts a socket's path at 104 bytes on macOS, and the file's name takes some. */
const MAX_SOCKET_DIR_BYTES = 85;

function socketFor(dir: string): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\knockon-${nameFor(`${os.userInfo().username} ${dir}`)}`;
  if (Buffer.byteLength(dir) <= MAX_SOCKET_DIR_BYTES) return path.join(dir, 'daemon.sock');
  // Not `os.tmpdir()`, which is long on macOS and may differ between an editor and a shell.
  const short = `/tmp/knockon-${process.getuid!()}`;
  makePrivateDir(short);
  return path.join(short, `${nameFor(dir)}.sock`);
}

/** Throws if its directories cannot be made, or are not the user's alone. */
export function addressOf(root: string): Address {
  const dir = cacheDirOf(root);
  makePrivateDir(dir);
  return { socket: socketFor(dir), log: path.join(dir, 'daemon.log'), lock: path.join(dir, 'daemon.lock') };
}
