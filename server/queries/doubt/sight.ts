// Which files can see what another declares: those that depend on it, at any distance.
import type { Graph } from '../../graph/graph.ts';
import { LOST_IMPORT } from '../../model/resolution.ts';

/** A search outwards from one file. It goes only as far as the questions so far have needed. */
class Dependents {
  private readonly graph: Graph;
  private readonly found: Set<string>;
  private readonly pending: Iterator<string>;
  private isEverything = false;

  constructor(graph: Graph, paths: readonly string[]) {
    this.graph = graph;
    this.found = new Set(paths);
    this.pending = this.found.values();
  }

  has(path: string): boolean {
    while (!this.isEverything && !this.found.has(path)) {
      const { value: next, done } = this.pending.next();
      if (done) return false;
      const file = this.graph.file(next);
      this.isEverything = file?.exposure.isAmbient?.(file) ?? false;
      for (const user of this.graph.candidatePaths('mention', next)) this.found.add(user);
    }
    return true;
  }
}

const MAX_SEARCHES = 256;
const searches = new WeakMap<Graph, Map<string, Dependents>>();

function search(graph: Graph, key: string, start: () => readonly string[]): Dependents {
  let known = searches.get(graph);
  if (!known || known.size > MAX_SEARCHES) searches.set(graph, (known = new Map()));
  if (!known.has(key)) known.set(key, new Dependents(graph, start()));
  return known.get(key)!;
}

export const dependsOn = (graph: Graph, path: string, other: string): boolean =>
  search(graph, other, () => [other]).has(path);

/** An import that leads nowhere may lead anywhere, for its file and for all that depend on it. */
export const dependsOnUnknown = (graph: Graph, path: string): boolean =>
  search(graph, '', () => graph.candidatePaths('unboundName', LOST_IMPORT)).has(path);
