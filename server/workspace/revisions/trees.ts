// What a commit or the index of one repository holds. These commands read no checked-out file, so no filter can run.
import { unique } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import { environmentMarkedBy } from '../environments.ts';
import { git } from '../git.ts';

export const Mode = { file: '100644', executable: '100755', link: '120000', submodule: '160000' } as const;

export interface Item {
  mode: string;
  /** Of a blob, or of a submodule's commit. */
  id: string;
}

export interface IndexItem extends Item {
  /** A sparse checkout may leave it off the disk. */
  isSparse: boolean;
  hasConflict: boolean;
  /** Announced by `git add -N`, and not staged. */
  isIntent: boolean;
  /** What git saw of the file when it last held this blob. Times are `seconds:nanoseconds`. */
  seen?: { ctime: string; mtime: string; size: number };
}

/** By path from the directory that was listed. */
export type Tree<T extends Item = Item> = ReadonlyMap<string, T>;

export const isRegular = ({ mode }: Item): boolean => mode.startsWith('100');

/** An undefined commit is the empty one. */
export async function readTree(dir: string, commit: string | undefined): Promise<Tree> {
  const tree = new Map<string, Item>();
  if (commit === undefined) return tree;
  const output = (await git(dir, ['ls-tree', '-r', '-z', commit])).toString();
  for (const [, mode, id, file] of output.matchAll(/(\d+) \w+ (\w+)\t([^\0]*)\0/gy)) {
    tree.set(file!, { mode: mode!, id: id! });
  }
  return tree;
}

/** Git does not promise the form of the lines after the path. Without them, files are compared by content. */
const INDEX_RECORD =
  /(\w) (\d+) (\w+) (\d)\t([^\0]*)\0(?: {2}ctime: (\S+)\n {2}mtime: (\S+)\n.*\n.*\n {2}size: (\d+)\tflags: (\w+)\n)?(?: .*\n)*/gy;
const INTENT_FLAG = 0x2000_0000;

/** `git commit -a` and `git commit PATH` stage into an index of their own, which a hook is told as `indexFile`. */
export async function readIndex(dir: string, indexFile?: string): Promise<Tree<IndexItem>> {
  const env = indexFile === undefined ? undefined : { GIT_INDEX_FILE: indexFile };
  const output = (await git(dir, ['ls-files', '-z', '-t', '--stage', '--debug'], { env })).toString();
  const index = new Map<string, IndexItem>();
  let length = 0;
  for (const [record, tag, mode, id, stage, file, ctime, mtime, size, flags] of output.matchAll(INDEX_RECORD)) {
    length += record.length;
    const isIntent = (Number.parseInt(flags ?? '0', 16) & INTENT_FLAG) !== 0;
    const hasConflict = stage !== '0';
    const seen = ctime && !hasConflict && !isIntent ? { ctime, mtime: mtime!, size: Number(size) } : undefined;
    index.set(file!, { mode: mode!, id: id!, isSparse: tag === 'S', hasConflict, isIntent, seen });
  }
  if (length < output.length) throw new UserError('git ls-files failed: its output is in an unknown form');
  return index;
}

/** What a commit made now would hold. */
export async function readStaged(dir: string, indexFile?: string): Promise<Tree> {
  const staged = new Map<string, Item>();
  for (const [file, item] of await readIndex(dir, indexFile)) {
    if (item.hasConflict) throw new UserError(`cannot read what is staged: ${file} has an unresolved conflict`);
    if (!item.isIntent) staged.set(file, item);
  }
  return staged;
}

/** The files that git would offer to add. A nested repository is none, nor is a virtual environment. */
export async function listUntracked(dir: string): Promise<string[]> {
  const output = (await git(dir, ['ls-files', '-z', '--others', '--exclude-standard'])).toString();
  const files = output.split('\0').filter((file) => file !== '' && !file.endsWith('/'));
  const marked = unique(files.flatMap((file) => environmentMarkedBy(file) ?? []));
  if (marked.length === 0) return files;
  const tracked = [...(await readIndex(dir)).keys()];
  const environments = marked.filter((each) => !tracked.some((file) => file.startsWith(each)));
  return files.filter((file) => !environments.some((each) => file.startsWith(each)));
}
