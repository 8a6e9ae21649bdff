// Which files can see what another declares: those that depend on it, at any distance.
import type { Graph } from '../../graph/graph.ts';
import { cached } from '../../model/collections.ts';
import { LOST_IMPORT } from '../../model/resolution.ts';
import type { Task } from '../../scheduler/task.ts';
import { Holders } from './holders.ts';

/** A search outwards from one file. It goes only as far as the questions so far have needed. */
class Dependents {
  private readonly found: Set<string>;
  private readonly pending: Iterator<string>;
  private isEverything = false;

  constructor(
    private readonly graph: Graph,
    paths: readonly string[],
  ) {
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

/** Returns the search of a graph that has a key, starting it if need be. */
function searches<Search>(): (graph: Graph, key: string, start: () => Search) => Search {
  const byGraph = new WeakMap<Graph, Map<string, Search>>();
  return (graph, key, start) => {
    let known = byGraph.get(graph);
    if (!known || known.size > MAX_SEARCHES) byGraph.set(graph, (known = new Map()));
    return cached(known, key, start);
  };
}

const dependents = searches<Dependents>();
const holders = searches<Holders>();

/** Whether the code of a symbol can have a value in hand that leads to one of some others. */
export const canHold = (graph: Graph, id: string, others: readonly string[]): Task<boolean> =>
  holders(graph, others.join('\0'), () => new Holders(graph, others)).has(id);

export const dependsOn = (graph: Graph, path: string, other: string): boolean =>
  dependents(graph, other, () => new Dependents(graph, [other])).has(path);

/** An import that leads nowhere may lead anywhere, for its file and for all that depend on it. */
export const dependsOnUnknown = (graph: Graph, path: string): boolean =>
  dependents(graph, '', () => new Dependents(graph, graph.candidatePaths('unboundName', LOST_IMPORT))).has(path);
