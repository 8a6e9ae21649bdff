// What `knockon daemon` does. It never starts one.
import { UserError } from '../model/errors.ts';
import { addressOf, type Address } from './address.ts';
import { dial, give, type Call } from './dial.ts';
import type { Greeting } from './protocol.ts';

export type DaemonStatus =
  { running: false; root: string } | ({ running: true; socket: string; log: string } & Greeting);

async function find(root: string): Promise<{ call: Call; address: Address } | undefined> {
  let address: Address;
  try {
    address = addressOf(root);
  } catch {
    // No daemon can have started there either.
    return undefined;
  }
  const call = await dial(address).catch(() => {
    throw new UserError(`the daemon does not answer; its process id is in ${address.log}`);
  });
  return call && { call, address };
}

export async function daemonStatus(root: string): Promise<DaemonStatus> {
  const found = await find(root);
  if (!found) return { running: false, root };
  const { call, address } = found;
  call.socket.destroy();
  return { running: true, ...call.greeting, socket: address.socket, log: address.log };
}

/** Resolves to the id of the process that was stopped, once it has written its cache. */
export async function stopDaemon(root: string): Promise<number | undefined> {
  const found = await find(root);
  if (found) await give(found.call, 'stop');
  return found?.call.greeting.pid;
}
