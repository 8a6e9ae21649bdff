// A lock between processes that a killed holder does not keep.
//
// Measured on Node 20.20: with proper-lockfile 4.1.2 the next process waits 10.1 s after a holder is killed, and its signal
// handlers make a write past the file size limit fatal. fs-native-extensions 1.6.0 crashes as it loads.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { statOf } from '../workspace/stamp.ts';

const RETRY_MS = 15;
/** The holder touches the file while it works, since its process id alone could have been reused. */
const HEARTBEAT_MS = 1000;
const STALE_MS = 10_000;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

function isStale(file: string): boolean {
  const stats = statOf(file);
  if (!stats) return false;
  const age = Math.abs(Date.now() - stats.mtimeMs);
  try {
    const pid = Number(fs.readFileSync(file, 'utf8'));
    // A new lock is empty for a moment.
    return pid > 0 ? age > STALE_MS || !isAlive(pid) : age > HEARTBEAT_MS;
  } catch {
    return age > HEARTBEAT_MS;
  }
}

function create(file: string): boolean {
  try {
    fs.writeFileSync(file, String(process.pid), { flag: 'wx', mode: 0o600 });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

/** Throws if the lock file cannot be written. */
export async function withLock<T>(file: string, work: () => Promise<T>): Promise<T> {
  while (!create(file)) {
    if (isStale(file)) fs.rmSync(file, { force: true, recursive: true });
    else await sleep(RETRY_MS);
  }
  const heartbeat = setInterval(() => fs.utimes(file, new Date(), new Date(), () => {}), HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    fs.rmSync(file, { force: true });
  }
}
