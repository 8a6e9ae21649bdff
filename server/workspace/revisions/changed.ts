// Every path at which two sides of a comparison differ, in the whole repository and its submodules,
// whether or not knockon reads it.
import path from 'node:path';
import { parseConfig, parseConfigOrDefaults, type Config } from '../../config/config.ts';
import type { ChangedPath } from '../../model/changed-path.ts';
import { compareText } from '../../model/hash.ts';
import { CONFIG_FILE } from '../../model/paths.ts';
import { git } from '../git.ts';
import { enclosingRepository, pathFrom } from '../root.ts';
import { decodeText } from '../text.ts';
import { Checkout } from './checkout.ts';
import { conversionsOf, FILTERED } from './conversions.ts';
import { blobSizes, LACKING } from './objects.ts';
import { storedFilters } from './stored-filters.ts';
import { isCheckedOut, submoduleObstacle } from './submodules.ts';
import { isRegular, listUntracked, Mode, readStaged, readTree, type Item, type Tree } from './trees.ts';

/** An undefined commit is the empty one. */
export type Head =
  | { kind: 'commit'; commit: string | undefined }
  | { kind: 'staged'; indexFile: string | undefined }
  | { kind: 'worktree' };

/** What the head has at a path. `id` is '' for content that is in no known blob. */
interface HeadItem extends Item {
  /** Of a submodule, whose own work tree is then the head. */
  isOnDisk?: boolean;
  obstacle?: string;
}

/** The work tree as a tree, with the base's id wherever a file holds that blob. */
async function readWorktree(dir: string, base: Tree): Promise<Tree<HeadItem>> {
  const [checkout, untracked] = await Promise.all([Checkout.open(dir), listUntracked(dir)]);
  const tree = new Map<string, HeadItem>();
  const found = new Map<string, ReturnType<Checkout['stat']>>();
  // A file that was taken out of the index and is ignored now counts as removed, as it does for git.
  for (const file of [...checkout.index.keys(), ...untracked]) {
    const staged = checkout.index.get(file);
    const stats = checkout.stat(file);
    if (staged?.mode === Mode.submodule && stats?.isDirectory()) {
      tree.set(file, { ...staged, isOnDisk: isCheckedOut(`${dir}/${file}`) });
    } else if (stats && !stats.isDirectory()) {
      tree.set(file, { mode: checkout.modeOf(file, stats), id: '' });
      found.set(file, stats);
    } else if (staged?.isSparse) tree.set(file, staged);
    else if (checkout.obstacles.has(file)) tree.set(file, { mode: Mode.file, id: '' });
  }
  for (const file of await checkout.holding(base, (each) => found.get(each))) tree.get(file)!.id = base.get(file)!.id;
  for (const [file, obstacle] of checkout.obstacles) tree.get(file)!.obstacle = obstacle;
  return tree;
}

const changeOf = (before: Item | undefined, after: Item | undefined): ChangedPath['change'] =>
  before ? (after ? 'modified' : 'removed') : 'added';

const ifSubmodule = <T extends Item>(item: T | undefined) => (item?.mode === Mode.submodule ? item : undefined);
const ifBlob = <T extends Item>(item: T | undefined) => (item?.mode === Mode.submodule ? undefined : item);

async function changedInSubmodule(dir: string, at: string, before?: Item, after?: HeadItem): Promise<ChangedPath[]> {
  if (before?.id === after?.id && !after?.isOnDisk) return [];
  const head: Head = after?.isOnDisk ? { kind: 'worktree' } : { kind: 'commit', commit: after?.id };
  const inner = `${dir}/${at}`;
  let failure: unknown;
  try {
    if (isCheckedOut(inner)) {
      return (await changedIn(inner, before?.id, head)).map((each) => ({ ...each, path: `${at}/${each.path}` }));
    }
  } catch (error) {
    failure = error;
  }
  return [{ path: at, change: changeOf(before, after), obstacle: submoduleObstacle(failure) }];
}

/** For the changed paths whose blobs do not give their content. */
async function addObstacles(dir: string, stored: ReadonlyMap<ChangedPath, Item[]>, sides: Tree[]): Promise<void> {
  if (stored.size === 0) return;
  const files = [...stored].flatMap(([each, blobs]) => (blobs.some(isRegular) ? each.path : []));
  const ids = [...stored.values()].flat().map(({ id }) => id);
  const [conversions, sizes, ...filters] = await Promise.all([
    conversionsOf(dir, files),
    blobSizes(dir, ids),
    ...sides.map((side) => storedFilters(dir, side)),
  ]);
  for (const [each, blobs] of stored) {
    const conversion = conversions.get(each.path);
    if (conversion && (conversion.isFiltered || filters.some((has) => has(each.path)))) each.obstacle = FILTERED;
    else if (blobs.some(({ id }) => !sizes.has(id))) each.obstacle = LACKING;
  }
}

async function changedIn(dir: string, baseCommit: string | undefined, head: Head): Promise<ChangedPath[]> {
  const base = await readTree(dir, baseCommit);
  let tree: Tree<HeadItem>;
  if (head.kind === 'worktree') tree = await readWorktree(dir, base);
  else tree = await (head.kind === 'staged' ? readStaged(dir, head.indexFile) : readTree(dir, head.commit));

  const changed: ChangedPath[] = [];
  const stored = new Map<ChangedPath, Item[]>();
  for (const file of new Set([...base.keys(), ...tree.keys()])) {
    const [was, is] = [base.get(file), tree.get(file)];
    if (ifSubmodule(was) ?? ifSubmodule(is)) {
      for (const each of await changedInSubmodule(dir, file, ifSubmodule(was), ifSubmodule(is))) changed.push(each);
    }
    const [before, after] = [ifBlob(was), ifBlob(is)];
    if (before?.id === after?.id && before?.mode === after?.mode) continue;
    const each: ChangedPath = { path: file, change: changeOf(before, after) };
    changed.push(each);
    // A file that is new on the disk is read as it is, and no blob of it is.
    const blobs = [before, after].flatMap((item) => (item?.id ? [item] : []));
    if (after?.obstacle) each.obstacle = after.obstacle;
    else if (before?.id !== after?.id) stored.set(each, blobs);
  }
  await addObstacles(dir, stored, head.kind === 'worktree' ? [base] : [base, tree]);
  return changed;
}

/** Sorted by path. An undefined base is the empty commit. */
export async function changedPaths(root: string, base: string | undefined, head: Head): Promise<ChangedPath[]> {
  const top = enclosingRepository(root) ?? root;
  const changed = await changedIn(top, base, head);
  if (top !== root) for (const each of changed) each.path = pathFrom(root, path.join(top, each.path));
  return changed.toSorted((a, b) => compareText(a.path, b.path));
}

/** The root's knockon.toml in a commit; the defaults if it has none or an invalid one. */
export async function configAt(root: string, commit: string | undefined): Promise<Config> {
  if (commit === undefined) return parseConfig(undefined);
  const name = pathFrom(enclosingRepository(root) ?? root, path.join(root, CONFIG_FILE));
  const output = await git(root, ['cat-file', '--batch', '--follow-symlinks'], { input: `${commit}:${name}\n` });
  const start = output.indexOf('\n') + 1;
  const isBlob = /^\w+ blob \d+\n$/.test(output.toString('latin1', 0, start));
  return parseConfigOrDefaults(isBlob ? decodeText(output.subarray(start, -1)) : undefined);
}
