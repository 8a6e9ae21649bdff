// A stamp is what `stat` says about a file, as one string. While it stays the same, so does the content.
import fs from 'node:fs';

/** File systems round timestamps, FAT to two seconds. */
const CLOCK_STEP_MS = 2000;

export const stampOf = (stats: fs.Stats): string => `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs} ${stats.ino}`;

/** Whether a file changed so lately that it could change again and keep its stamp. */
export const isRacy = (stats: fs.Stats): boolean => Math.abs(Date.now() - stats.ctimeMs) < CLOCK_STEP_MS;

/** Undefined for whatever cannot be reached. Does not follow a link unless told to. */
export function statOf(file: string, { follow = false } = {}): fs.Stats | undefined {
  try {
    return (follow ? fs.statSync : fs.lstatSync)(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The stamp of what a path leads to; '' if there is nothing. */
export function stampAt(file: string): string {
  const stats = statOf(file, { follow: true });
  return stats ? stampOf(stats) : '';
}

/** Never waits, even if a FIFO has taken the file's place since it was looked at. */
export function readBytes(file: string): Buffer {
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    return fs.readFileSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
