// The client's side of a daemon's life: finding one, starting one, replacing one of another build.
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { entryPoint } from '../indexing/bundle.ts';
import { cacheHome } from '../indexing/cache-dir.ts';
import { BUILD_ID } from '../model/version.ts';
import { addressOf, type Address } from './address.ts';
import { readLine, type Greeting, type Order, type Service } from './protocol.ts';

export interface Call {
  socket: net.Socket;
  greeting: Greeting;
}

const POLL_MS = 10;
const START_TIMEOUT_MS = 30_000;

/** Undefined if nothing listens there. */
export function reach(address: Address): Promise<net.Socket | undefined> {
  return new Promise((resolve) => {
    const socket: net.Socket = net.connect(address.socket, () => resolve(socket));
    socket.on('error', () => resolve(undefined));
  });
}

/** Undefined if no daemon is there, or it is on its way out. Throws if one is there and stays silent. */
export async function dial(address: Address): Promise<Call | undefined> {
  const socket = await reach(address);
  try {
    return socket && { socket, greeting: JSON.parse(await readLine(socket)) as Greeting };
  } catch (error) {
    if (socket!.destroyed) return undefined;
    socket!.destroy();
    throw error;
  }
}

/** Resolves when the daemon has done it. */
export function give({ socket }: Call, order: Order): Promise<void> {
  return new Promise((resolve) =>
    socket
      .once('close', () => resolve())
      .resume()
      .write(`${order}\n`),
  );
}

async function start(root: string, address: Address): Promise<Call | undefined> {
  const { spawn } = await import('node:child_process');
  const log = fs.openSync(address.log, 'a', 0o600);
  const child = spawn(process.execPath, [entryPoint('daemon'), root], {
    // Windows cannot delete a directory that a process stands in.
    cwd: os.tmpdir(),
    env: { ...process.env, KNOCKON_CACHE_DIR: cacheHome() },
    stdio: ['ignore', log, log],
    detached: true,
    windowsHide: true,
  });
  fs.closeSync(log);
  let gone = false;
  for (const event of ['error', 'exit']) child.on(event, () => (gone = true));
  child.unref();

  for (const deadline = Date.now() + START_TIMEOUT_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    // A daemon that finds another on the socket exits, so look once more after that.
    const lastLook = gone;
    const call = await dial(address);
    if (call || lastLook) return call;
  }
  return undefined;
}

/** A socket to a service of the root's daemon; undefined where none of this build can run. */
export async function openService(root: string, service: Service): Promise<net.Socket | undefined> {
  try {
    const address = addressOf(root);
    let call = await dial(address);
    if (call && call.greeting.build !== BUILD_ID) {
      await give(call, 'retire');
      call = undefined;
    }
    call ??= await start(root, address);
    // The files may have been upgraded since this process loaded them.
    if (call?.greeting.build === BUILD_ID && call.greeting.root === root) {
      call.socket.write(`${service}\n`);
      return call.socket;
    }
    call?.socket.destroy();
  } catch {
    // The caller does the work itself, and `status` tells of a cache that cannot be used.
  }
  return undefined;
}
