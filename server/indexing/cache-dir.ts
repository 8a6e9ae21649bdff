// Where a root's cache, socket and log live. They hold source text, so only the user may enter.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { hashText } from '../model/hash.ts';

export function cacheHome(): string {
  const { KNOCKON_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (KNOCKON_CACHE_DIR) return path.resolve(KNOCKON_CACHE_DIR);
  if (process.platform === 'win32' && LOCALAPPDATA) return path.join(LOCALAPPDATA, 'knockon', 'Cache');
  const usual = path.join(os.homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  return path.resolve(XDG_CACHE_HOME || usual, 'knockon');
}

/** Sixteen hex digits. Loading node:crypto for this would slow every command. */
export function nameFor(text: string): string {
  const hashes = [text, [...text].toReversed().join('')].map(hashText);
  return hashes.map((hash) => (hash >>> 0).toString(16).padStart(8, '0')).join('');
}

export const cacheDirOf = (root: string, home = cacheHome()): string => path.join(home, nameFor(root));

/** Throws if the directory cannot be made, or is someone else's. */
export function makePrivateDir(dir: string): void {
  fs.mkdirSync(dir, { recursive: true, mode: 0o700 });
  if (!process.getuid) return;
  const stats = fs.lstatSync(dir);
  if (!stats.isDirectory() || stats.uid !== process.getuid()) throw new Error(`${dir} belongs to another user`);
  if (stats.mode & 0o077) fs.chmodSync(dir, stats.mode & 0o700);
}

const MAX_UNUSED_MS = 30 * 24 * 60 * 60 * 1000;

/** Deletes the caches of roots that have not been opened for a month. Using one touches its directory. */
export async function removeUnusedCaches(home = cacheHome()): Promise<void> {
  const remove = async (dir: string) => {
    if (Date.now() - (await fs.promises.stat(dir)).mtimeMs < MAX_UNUSED_MS) return;
    // The home may be a directory that other programs use too.
    const isOurs = (await fs.promises.readdir(dir)).every((name) => /^(graph|daemon|facts)\./.test(name));
    if (isOurs) await fs.promises.rm(dir, { recursive: true });
  };
  const names = await fs.promises.readdir(home).catch(() => []);
  for (const name of names) if (/^[\da-f]{16}$/.test(name)) await remove(path.join(home, name)).catch(() => {});
}
