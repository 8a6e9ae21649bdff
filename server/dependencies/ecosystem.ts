// Where one kind of package manager installs. An ecosystem shows that as a tree of folders and files, which has the
// path `<installed>/NAME` in a graph. Which of them mean what is for the language's rules to say.
import fs from 'node:fs';
import { compareText } from '../model/hash.ts';
import { MAX_FILE_BYTES } from '../model/limits.ts';
import type { Content, Obstacle } from '../workspace/finding.ts';
import { readBytes, stampAt, statOf } from '../workspace/stamp.ts';
import { decodeText } from '../workspace/text.ts';

export interface Repository {
  /** Absolute, with symbolic links resolved. */
  root: string;
  /** Whether git ignores a file, given by its path from the root. */
  ignores(path: string): boolean;
  /** The repository's files whose paths match, sorted. Asking again with the same pattern is cheap. */
  matching(pattern: RegExp): string[];
}

export interface Listing {
  /** Sorted. Those of folders end with a slash. None if there is no such folder. */
  names: string[];
  /** The folder's path in a graph with no link in it, if that is another. It may be a folder of the repository. */
  real?: string;
}

/** A path is from the top of the ecosystem's tree, and has no `..` in it. */
export interface Ecosystem {
  /** While it stays the same, so does what `list` or `open` gives. It is asked often, so it should cost one `stat`. */
  stamp(path: string): string;
  list(path: string): Listing | Promise<Listing>;
  open(path: string): Content | Obstacle;
  /** Whether a path changes with no install, so that it has to be looked at in each update. */
  isVolatile?(path: string): boolean;
  /** Comes before the stamps of each update, for a tree that is worked out from other files. */
  refresh?(): void;
}

export function namesIn(dir: string): string[] {
  const isFolder = (entry: fs.Dirent) =>
    entry.isSymbolicLink() ? statOf(`${dir}/${entry.name}`, { follow: true })?.isDirectory() : entry.isDirectory();
  try {
    const entries = fs.readdirSync(dir, { withFileTypes: true });
    return entries.map((entry) => (isFolder(entry) ? `${entry.name}/` : entry.name)).toSorted(compareText);
  } catch {
    return [];
  }
}

/** The text of a tool's settings or manifest. Undefined if it is missing, unreadable or huge. */
export function textAt(file: string, limit = MAX_FILE_BYTES): string | undefined {
  const stats = statOf(file, { follow: true });
  try {
    return stats?.isFile() && stats.size <= limit ? decodeText(readBytes(file)) : undefined;
  } catch {
    return undefined;
  }
}

/** An ecosystem whose files lie on the disk as they are. `locate` gives the absolute path, if there could be one. */
export function onDisk(
  locate: (path: string) => string | undefined,
): Omit<Ecosystem, 'list'> & { list(path: string): Listing } {
  return {
    stamp: (path) => stampAt(locate(path) ?? ''),
    list: (path) => ({ names: namesIn(locate(path) ?? '') }),
    open(path) {
      const file = locate(path) ?? '';
      const stats = statOf(file, { follow: true });
      return stats?.isFile() ? { size: stats.size, read: async () => readBytes(file) } : { obstacle: 'not a file' };
    },
  };
}
