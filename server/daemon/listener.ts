// Takes a root's socket, unless a living daemon has it.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { withLock } from '../indexing/lock.ts';
import { statOf } from '../workspace/stamp.ts';
import type { Address } from './address.ts';
import { reach } from './dial.ts';

export interface Listener {
  /** False once the socket's file has been deleted or replaced, after which no client can arrive. */
  isReachable(): boolean;
  /** Connections that are open stay open. */
  close(): void;
}

/** A pipe's name dies with its owner, and the system refuses a second one. */
async function listenOnPipe(server: net.Server, name: string): Promise<Listener> {
  await once(server.listen(name), 'listening');
  return { isReachable: () => server.listening, close: () => void server.close() };
}

/** Closing a server deletes the name it was bound to, which by then may be a successor's, so it is bound to another. */
async function listenOnFile(server: net.Server, file: string): Promise<Listener> {
  const bound = path.join(path.dirname(file), `${process.pid}.new`);
  fs.rmSync(bound, { force: true });
  await once(server.listen(bound), 'listening');
  fs.chmodSync(bound, 0o600);
  fs.renameSync(bound, file);
  const { ino } = fs.statSync(file);
  const isReachable = () => server.listening && statOf(file)?.ino === ino;
  return {
    isReachable,
    close() {
      if (isReachable()) fs.rmSync(file, { force: true });
      server.close();
    },
  };
}

export function listen(address: Address, onClient: (socket: net.Socket) => void): Promise<Listener | undefined> {
  return withLock(address.lock, async () => {
    const rival = await reach(address);
    if (rival) return void rival.destroy();
    return (process.platform === 'win32' ? listenOnPipe : listenOnFile)(net.createServer(onClient), address.socket);
  });
}
