// The requests that may come to a handler.
import { describeNeed } from '../../contracts/http/needs.ts';
import { linksTo } from '../../contracts/index.ts';
import { rpcsOf } from '../../contracts/rpcs.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Task } from '../../scheduler/task.ts';
import { overridden } from '../overrides.ts';
import { Likelihood, type Suspect } from './suspect.ts';

export function* suspectRequests(graph: Graph, id: string): Task<Suspect[]> {
  const suspects: Suspect[] = [];
  for (const handler of [id, ...overridden(graph, id), ...rpcsOf(graph, id)]) {
    for (const { need, file, from, isSure } of yield* linksTo(graph, handler)) {
      if (isSure) continue;
      const likelihood = need.kind === 'text' ? Likelihood.Low : Likelihood.Medium;
      const { start, end } = need;
      suspects.push({
        entry: graph.entries.get(file.path)!,
        start,
        end,
        from,
        name: describeNeed(need),
        reason: 'may request it',
        likelihood,
      });
    }
  }
  return suspects;
}
