// The answer of `flows`.
import type { Graph } from '../../graph/graph.ts';
import { UserError } from '../../model/errors.ts';
import type { Task } from '../../scheduler/task.ts';
import type { Flow, FlowsAnswer } from './answers.ts';
import { flowsOf, flowsWithTestsOf } from './flow-set.ts';

/** The ids in all paths of one answer. More would not fit in a message. */
const MAX_PATH_IDS = 2_000_000;

export interface FlowOptions {
  limit?: number;
  /** Only the flows that hold a symbol of one of these files. */
  touching?: readonly string[];
  includeTests?: boolean;
  tree?: boolean;
}

export function* listFlows(graph: Graph, options: FlowOptions = {}): Task<FlowsAnswer> {
  const set = yield* (options.includeTests ? flowsWithTestsOf : flowsOf)(graph);
  const touched = options.touching?.flatMap((path) => graph.symbolsIn(path).map(({ id }) => id));
  const entries = touched ? yield* set.through(touched) : set.ranked;
  const shown = entries.slice(0, options.limit);
  let size = 0;
  const fitting = shown.findIndex((entry) => (size += set.traced.flows.get(entry)!.nodeCount) > MAX_PATH_IDS);
  if (fitting >= 0) {
    throw new UserError(
      `the paths of ${shown.length} flows are too long for one answer; give a limit of ${fitting} or less`,
    );
  }
  const flows: Flow[] = [];
  for (const entry of shown) {
    flows.push(set.flow(entry, options.tree ?? false));
    yield;
  }
  return { flows, total: entries.length };
}
