// What is installed for one repository. Nothing here is watched or scanned: a path is read when resolution wants it,
// and its stamp shows later whether it has changed.
import type { Entry } from '../graph/entry.ts';
import type { Graph } from '../graph/graph.ts';
import type { FolderInput } from '../model/input.ts';
import { dirOf, INSTALLED_DIR } from '../model/paths.ts';
import type { Content, Obstacle } from '../workspace/finding.ts';
import type { Ecosystem, Repository } from './ecosystem.ts';
import { go } from './go.ts';
import { java } from './java.ts';
import { npm } from './npm.ts';
import { python } from './python.ts';

export { isVendored } from './go.ts';

const ECOSYSTEMS: Record<string, (repository: Repository) => Ecosystem> = { go, java, npm, python };

const landmarks = new WeakMap<Graph['installed'], Entry[]>();

/** What any install, upgrade or removal changes: the outermost folders that were looked for, and manifests. */
function landmarksOf({ installed }: Graph): Entry[] {
  const isOutermost = (folder: string) => !installed.has(`${dirOf(dirOf(folder))}/`);
  const isLandmark = ({ path, input }: Entry) =>
    input.kind === 'folder' ? isOutermost(path) : input.kind === 'config';
  if (!landmarks.has(installed)) landmarks.set(installed, [...installed.values()].filter(isLandmark));
  return landmarks.get(installed)!;
}

export class Installed {
  private readonly repository: Repository;
  private readonly ecosystems = new Map<string, Ecosystem>();

  constructor(repository: Repository) {
    this.repository = repository;
  }

  private split(path: string): [Ecosystem, string] {
    const [name = '', ...rest] = path.slice(INSTALLED_DIR.length + 1).split('/');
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

  /** The paths that have changed since a graph loaded them. Unless `everything`, none if no landmark has. */
  staleIn(graph: Graph, everything: boolean): string[] {
    for (const ecosystem of this.ecosystems.values()) ecosystem.refresh?.();
    const isStale = ({ path, input }: Entry) => {
      const [ecosystem, inner] = this.split(path);
      return ecosystem.stamp(inner) !== input.stamp;
    };
    if (!everything && !landmarksOf(graph).some(isStale)) return [];
    return [...graph.installed.values()].filter(isStale).map(({ path }) => path);
  }
}
