// What a revision holds under the root, with each submodule read from its own object store.
import path from 'node:path';
import { joinPath } from '../../model/paths.ts';
import type { Obstacle } from '../finding.ts';
import { NOT_IN_CLONE, openBlobs, type Blob } from './blobs.ts';
import { checkoutStamp, submoduleObstacle } from './submodules.ts';
import { Mode, readStaged, readTree, type Tree } from './trees.ts';

/** By path from the root. */
export interface Listing {
  /** The files and the symbolic links. */
  blobs: ReadonlyMap<string, Blob>;
  /** The text of each link. */
  links: ReadonlyMap<string, string>;
  /** The submodules and links that cannot be read. */
  obstacles: ReadonlyMap<string, Obstacle>;
  /** Whether listing the revision again is sure to give the same. */
  isCurrent(): boolean;
}

async function listingOf(root: string, top: Tree): Promise<Listing> {
  const blobs = new Map<string, Blob>();
  const obstacles = new Map<string, Obstacle>();
  const checkouts = new Map<string, string>();
  let hasFailed = false;

  async function addSubmodule(at: string, commit: string): Promise<void> {
    const dir = path.join(root, at);
    checkouts.set(dir, checkoutStamp(dir));
    if (!checkouts.get(dir)) return void obstacles.set(at, { obstacle: submoduleObstacle(), isFolder: true });
    const tree = await readTree(dir, commit).catch((error: unknown) => {
      obstacles.set(at, { obstacle: submoduleObstacle(error), isFolder: true });
      hasFailed = true;
    });
    if (tree) await add(at, tree);
  }

  async function add(prefix: string, tree: Tree): Promise<void> {
    const dir = path.join(root, prefix);
    for (const [file, { mode, id }] of tree) {
      const at = prefix === '' ? file : joinPath(prefix, file);
      if (mode === Mode.submodule) await addSubmodule(at, id);
      else blobs.set(at, { mode, id, dir, file });
    }
  }
  await add('', top);

  const links = new Map<string, string>();
  const linked = [...blobs].filter(([, { mode }]) => mode === Mode.link);
  const { found } = await openBlobs(linked.map(([, blob]) => blob));
  for (const [at, blob] of linked) {
    const content = found.get(blob)!;
    if ('read' in content) links.set(at, Buffer.from(await content.read()).toString());
    else obstacles.set(at, NOT_IN_CLONE);
  }
  hasFailed ||= links.size < linked.length;
  const isCurrent = () => !hasFailed && [...checkouts].every(([dir, was]) => checkoutStamp(dir) === was);
  return { blobs, links, obstacles, isCurrent };
}

/** An undefined commit is the empty one. */
export async function listCommit(root: string, commit: string | undefined): Promise<Listing> {
  return listingOf(root, await readTree(root, commit));
}

export async function listIndex(root: string, indexFile?: string): Promise<Listing> {
  return listingOf(root, await readStaged(root, indexFile));
}
