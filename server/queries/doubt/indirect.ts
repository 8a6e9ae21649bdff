// The places that may lead to a symbol with no word of its name, by way of a package or a framework.
import type { Graph } from '../../graph/graph.ts';
import { DeclFlag } from '../../model/kinds.ts';
import type { Task } from '../../scheduler/task.ts';
import { handoversAround, type Handover } from '../handed.ts';
import { overridden } from '../overrides.ts';
import { takesWhole, valuesAround } from '../whole.ts';
import { configuredSuspects } from './configured.ts';
import { give, sift, type Ledger } from './ledger.ts';
import { messageSuspects } from './messages.ts';
import { patternSuspects } from './patterns.ts';
import type { Subject } from './subject.ts';
import { Likelihood, type Suspect } from './suspect.ts';

/** Undefined if no package is handed it. */
function* handedSuspects(graph: Graph, { symbol, home }: Subject, ledger?: Ledger): Task<Suspect[] | undefined> {
  // What a package expects of a member that is gone is not known.
  const around = home === graph ? yield* handoversAround(graph, symbol) : undefined;
  if (!around?.places.some(around.reachesMember)) return undefined;
  const found: Suspect[] = [];
  const visit = (place: Handover) => {
    const { entry, site } = place;
    if (!around.reachesMember(place)) return false;
    return give(found, { ...entry.openSite(site), entry, reason: 'handed to a package', likelihood: Likelihood.Low });
  };
  yield* sift(ledger, `handed ${around.start}`, () => around.places, visit);
  return found;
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

export function* indirectSuspects(graph: Graph, subject: Subject, ledger?: Ledger): Task<Suspect[]> {
  return [
    ...((yield* handedSuspects(graph, subject, ledger)) ?? wholeSuspects(graph, subject)),
    ...(yield* messageSuspects(graph, subject)),
    ...(yield* configuredSuspects(graph, subject)),
    ...patternSuspects(graph, subject),
  ];
}
