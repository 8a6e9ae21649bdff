// The figures behind a hover or a code lens. They have to be there at once, but a much used symbol can
// take long to count, so each figure is worked out in steps for as long as the asker can wait, and what
// has been done is kept with the graph for the next asker.
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import type { Task } from '../model/task.ts';
import { DEFAULT_DEPTH } from '../queries/answers.ts';
import { flowsOf, testsReaching } from '../queries/flows/index.ts';
import { usages } from '../queries/impact.ts';
import { ConsumerWalk } from '../queries/walk.ts';

/** For each graph. Unfinished digests hold their walks, so the oldest are dropped. */
const MAX_KEPT = 512;

class Figure<T> {
  /** Set once `isDone`. */
  value: T | undefined;
  private task: Task<T> | undefined;

  constructor(task: Task<T>) {
    this.task = task;
  }

  get isDone(): boolean {
    return !this.task;
  }

  step(): void {
    const step = this.task?.next();
    if (!step?.done) return;
    this.value = step.value;
    this.task = undefined;
  }
}

/** Works on the figures in turn, so that a slow one holds up no other, until they are done or the time is up. */
export function* advance(figures: readonly Figure<unknown>[], until = Infinity): Task<void> {
  while (figures.some((figure) => !figure.isDone) && performance.now() < until) {
    for (const figure of figures) figure.step();
    yield;
  }
}

function* countTests(graph: Graph, id: string): Task<{ count: number; files: number; complete: boolean }> {
  const { tests, complete } = yield* testsReaching(graph, [id]);
  return { count: tests.length, files: new Set(tests.map(({ file }) => file)).size, complete };
}

function* mostCriticalFlow(graph: Graph, id: string) {
  return (yield* flowsOf(graph)).mostCritical(id);
}

export class Digest {
  readonly direct;
  readonly tests;
  readonly flow;
  readonly walk: Figure<void>;
  /** What the walk has found so far. */
  reach = { symbols: 0, files: 0, deeper: false };

  constructor(graph: Graph, symbol: GraphSymbol) {
    this.direct = new Figure(usages(graph, symbol, { limit: 0 }));
    this.tests = new Figure(countTests(graph, symbol.id));
    this.flow = new Figure(mostCriticalFlow(graph, symbol.id));
    this.walk = new Figure(this.walkOut(new ConsumerWalk(graph, symbol)));
  }

  /** The figures that a hover can do without. */
  get extras(): Figure<unknown>[] {
    return [this.walk, this.tests, this.flow];
  }

  private *walkOut(walk: ConsumerWalk): Task<void> {
    const symbols = new Set<string>();
    const files = new Set<unknown>();
    for (let depth = 1; depth <= DEFAULT_DEPTH; depth++) {
      for (const { edge } of yield* walk.next()) {
        symbols.add(edge.from);
        files.add(edge.file);
      }
      this.reach = { symbols: symbols.size, files: files.size, deeper: false };
    }
    this.reach.deeper = yield* walk.goesOn();
  }
}

const digests = new WeakMap<Graph, Map<string, Digest>>();

export function digestOf(graph: Graph, symbol: GraphSymbol): Digest {
  if (!digests.has(graph)) digests.set(graph, new Map());
  const kept = digests.get(graph)!;
  const digest = kept.get(symbol.id) ?? new Digest(graph, symbol);
  kept.delete(symbol.id);
  kept.set(symbol.id, digest);
  if (kept.size > MAX_KEPT) kept.delete(kept.keys().next().value!);
  return digest;
}
