// What is installed for one repository. Nothing here is watched or scanned: a path is read when resolution wants it,
// and its stamp shows later whether it has changed.
import type { Entry } from '../graph/entry.ts';
import type { Graph } from '../graph/graph.ts';
import { cached } from '../model/collections.ts';
import type { FolderInput } from '../model/input.ts';
import { dirOf, INSTALLED_DIR, isInstalled } from '../model/paths.ts';
import type { Content, Obstacle } from '../workspace/finding.ts';
import { composer, isInVendor } from './composer.ts';
import { onDisk, type Ecosystem, type Repository } from './ecosystem.ts';
import { go, isVendored as isOtherModule } from './go.ts';
import { lazy } from './lazy.ts';
import { npm } from './npm.ts';

/** Whether a file, or a folder with a slash after it, is a checked-in copy of a package. */
export const isVendored = (path: string): boolean => isOtherModule(path) || isInVendor(path);

const ECOSYSTEMS: Record<string, (repository: Repository) => Ecosystem> = {
  composer,
  go,
  java: (repository) => lazy.java(repository),
  npm,
  python: (repository) => lazy.python(repository),
};

/** A path that the repository's text leads out of an ecosystem, with `..`, has nothing at it. */
const NOWHERE = onDisk(() => undefined);

const packagesIn = (loaded: Graph['installed']): Entry[] =>
  [...loaded.values()].filter(({ path }) => isInstalled(path));

export class Installed {
  private readonly repository: Repository;
  private readonly ecosystems = new Map<string, Ecosystem>();

  private readonly landmarks = new WeakMap<Graph['installed'], Entry[]>();

  constructor(repository: Repository) {
    this.repository = repository;
  }

  private split(path: string): [Ecosystem, string] {
    const [name = '', ...rest] = path.slice(INSTALLED_DIR.length + 1).split('/');
    if (!Object.hasOwn(ECOSYSTEMS, name)) return [NOWHERE, ''];
    if (!this.ecosystems.has(name)) this.ecosystems.set(name, ECOSYSTEMS[name]!(this.repository));
    return [this.ecosystems.get(name)!, rest.filter(Boolean).join('/')];
  }

  /** The path of a folder ends with a slash. The stamp is taken first, so a change during the reading shows later. */
  async find(path: string): Promise<{ stamp: string; found: FolderInput | Content | Obstacle }> {
    const [ecosystem, inner] = this.split(path);
    const stamp = ecosystem.stamp(inner);
    return {
      stamp,
      found: path.endsWith('/') ? { kind: 'folder', ...(await ecosystem.list(inner)) } : ecosystem.open(inner),
    };
  }

  /** What any install, upgrade or removal changes: the outermost folders that were looked for, and manifests. */
  private landmarksOf({ installed }: Graph): Entry[] {
    const isLandmark = ({ path, input }: Entry) => {
      const [ecosystem, inner] = this.split(path);
      if (ecosystem.isVolatile?.(inner)) return true;
      return input.kind === 'folder' ? !installed.has(`${dirOf(dirOf(path))}/`) : input.kind === 'config';
    };
    return cached(this.landmarks, installed, () => packagesIn(installed).filter(isLandmark));
  }

  /** The paths that have changed since a graph loaded them. Unless `everything`, none if no landmark has. */
  staleIn(graph: Graph, everything: boolean): string[] {
    for (const ecosystem of this.ecosystems.values()) ecosystem.refresh?.();
    const isStale = ({ path, input }: Entry) => {
      const [ecosystem, inner] = this.split(path);
      return ecosystem.stamp(inner) !== input.stamp;
    };
    if (!everything && !this.landmarksOf(graph).some(isStale)) return [];
    return packagesIn(graph.installed)
      .filter(isStale)
      .map(({ path }) => path);
  }
}
