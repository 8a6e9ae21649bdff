// The places that may lead to a symbol with no word of its name, by way of a package or a framework.
import type { Graph } from '../../graph/graph.ts';
import { DeclFlag } from '../../model/kinds.ts';
import type { Task } from '../../scheduler/task.ts';
import { handoversOf } from '../handed.ts';
import { overridden } from '../overrides.ts';
import { takesWhole, valuesAround } from '../whole.ts';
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

/** A literal's method that nothing calls may be called wherever the literal goes, which is not followed further. */
function wholeSuspects(graph: Graph, { symbol, decl, home }: Subject): Suspect[] {
  if (home !== graph || symbol.kind !== 'method' || decl.parent?.kind !== 'shape') return [];
  if (decl.flags & DeclFlag.Bodiless) return [];
  const isCalled = (id: string) => graph.incoming(id).some(({ kind, file }) => kind !== 'overrides' && !file.isTest);
  if ([symbol.id, ...overridden(graph, symbol.id)].some(isCalled)) return [];
  const uses = valuesAround(graph, symbol).flatMap(({ id }) => graph.incoming(id).filter(takesWhole));
  return uses.map(({ file, start, end, name, from }) => ({
    entry: graph.entries.get(file.path)!,
    start,
    end,
    name,
    from,
    reason: 'used whole',
    likelihood: Likelihood.Low,
  }));
}

export function* indirectSuspects(graph: Graph, subject: Subject): Task<Suspect[]> {
  const handed = yield* handedSuspects(graph, subject);
  return [
    ...(handed.length > 0 ? handed : wholeSuspects(graph, subject)),
    ...(yield* messageSuspects(graph, subject)),
    ...(yield* configuredSuspects(graph, subject)),
    ...patternSuspects(graph, subject),
  ];
}
