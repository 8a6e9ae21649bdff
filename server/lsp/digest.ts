// The figures behind a hover or a code lens. They have to be there at once, but a much used symbol can
// take long to count, so each figure is worked out in steps for as long as the asker can wait, and what
// has been done is kept with the graph for the next asker.
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { cached } from '../model/collections.ts';
import type { Task } from '../scheduler/task.ts';
import { DEFAULT_DEPTH } from '../queries/answers.ts';
import { countTests, flowsOf } from '../queries/flows/index.ts';
import { usages } from '../queries/impact.ts';
import { ConsumerWalk } from '../queries/walk.ts';

/** For each graph. Unfinished digests hold their walks, so the oldest are dropped. */
const MAX_KEPT = 512;
/** A step is about one file's uses of one symbol. Past this, "at least" says enough. */
const MAX_WALK_STEPS = 2000;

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

/** Runs a task for at most so many steps. Returns whether it came to its end. */
function* atMost(steps: number, task: Task<void>): Task<boolean> {
  for (let step = 0; step < steps; step++) {
    if (task.next().done) return true;
    yield;
  }
  return false;
}

function* mostCriticalFlow(graph: Graph, id: string) {
  return yield* (yield* flowsOf(graph)).mostCritical(id);
}

export class Digest {
  readonly direct;
  readonly tests;
  readonly flow;
  /** Whether the walk came to its end. */
  readonly walk: Figure<boolean>;
  /** What the walk has found so far. */
  reach = { symbols: 0, files: 0, deeper: false };

  constructor(graph: Graph, symbol: GraphSymbol) {
    this.direct = new Figure(usages(graph, symbol, { limit: 0 }));
    this.tests = new Figure(countTests(graph, symbol.id));
    this.flow = new Figure(mostCriticalFlow(graph, symbol.id));
    this.walk = new Figure(atMost(MAX_WALK_STEPS, this.walkOut(new ConsumerWalk(graph, symbol))));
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
  const kept = cached(digests, graph, () => new Map<string, Digest>());
  const digest = kept.get(symbol.id) ?? new Digest(graph, symbol);
  kept.delete(symbol.id);
  kept.set(symbol.id, digest);
  if (kept.size > MAX_KEPT) kept.delete(kept.keys().next().value!);
  return digest;
}
