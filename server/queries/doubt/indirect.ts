// The places that may lead to a symbol with no word of its name, by way of a package or a framework.
import type { Graph } from '../../graph/graph.ts';
import type { Task } from '../../scheduler/task.ts';
import { handoversOf } from '../handed.ts';
import { configuredSuspects } from './configured.ts';
import { messageSuspects } from './messages.ts';
import { patternSuspects } from './patterns.ts';
import type { Subject } from './subject.ts';
import { Likelihood, type Suspect } from './suspect.ts';

function* handedSuspects(graph: Graph, { symbol, home }: Subject): Task<Suspect[]> {
  // What a package expects of a member that is gone is not known.
  const handovers = home === graph ? yield* handoversOf(graph, symbol) : [];
  return handovers.map(({ entry, site }) => ({
    ...entry.openSite(site),
    entry,
    reason: 'handed to a package',
    likelihood: Likelihood.Low,
  }));
}

export function* indirectSuspects(graph: Graph, subject: Subject): Task<Suspect[]> {
  return [
    ...(yield* handedSuspects(graph, subject)),
    ...(yield* messageSuspects(graph, subject)),
    ...(yield* configuredSuspects(graph, subject)),
    ...patternSuspects(graph, subject),
  ];
}
