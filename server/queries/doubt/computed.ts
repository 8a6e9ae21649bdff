// The sites such as `object[name]()`, and the members that each could reach.
import type { Entry } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import { append } from '../../model/collections.ts';
import { DeclFlag } from '../../model/kinds.ts';
import { COMPUTED_NAME } from '../../model/resolution.ts';
import { sharedTask } from '../../scheduler/shared-task.ts';
import type { Task } from '../../scheduler/task.ts';
import { supertypesOf } from '../foreign.ts';
import { give, sift, type Ledger } from './ledger.ts';
import type { Subject } from './subject.ts';
import { Likelihood, type Suspect } from './suspect.ts';

interface Access {
  entry: Entry;
  site: number;
  names: readonly string[] | null;
}

interface Accesses {
  /** By the type of the receiver; by the path of the file where that is not known. */
  exact: Map<string, Access[]>;
  /** By each supertype of the receiver. */
  inherited: Map<string, Access[]>;
}

const accessesIn = sharedTask(function* (graph: Graph): Task<Accesses> {
  const accesses: Accesses = { exact: new Map(), inherited: new Map() };
  for (const entry of graph.candidates('unboundName', COMPUTED_NAME)) {
    for (const [site, receiver, names] of entry.resolution!.computed) {
      append(accesses.exact, receiver || entry.path, { entry, site, names });
      for (const base of receiver ? supertypesOf(graph, receiver) : [])
        append(accesses.inherited, base, { entry, site, names });
    }
    yield;
  }
  return accesses;
});

export function* computedSuspects(
  graph: Graph,
  { symbol, decl, home, file }: Subject,
  ledger?: Ledger,
): Task<Suspect[]> {
  const { kind, name, id } = symbol;
  const isFetched = kind === 'method' || ((kind === 'function' || kind === 'class') && decl.flags & DeclFlag.Exported);
  if (!isFetched && kind !== 'field') return [];
  if (decl.parent?.kind === 'module' && kind !== 'method' && !graph.mayHoldModule(file)) return [];
  const { exact, inherited } = yield* accessesIn(graph);
  const container = exact.size > 0 ? home.container(id) : undefined;
  if (container === undefined) return [];
  // With no type to go by, the methods of the same file are those within reach.
  const receivers = [container, ...supertypesOf(home, container), ...(kind === 'method' ? [file.path] : [])];
  const accesses = () => [...receivers.flatMap((each) => exact.get(each) ?? []), ...(inherited.get(container) ?? [])];
  const found: Suspect[] = [];
  yield* sift(ledger, `computed ${receivers.join(' ')}`, accesses, ({ entry, site, names }) => {
    if (!(names?.includes(name) ?? isFetched)) return false;
    const likelihood = names ? Likelihood.High : Likelihood.Low;
    return give(found, { ...entry.openSite(site), entry, name, reason: 'computed name', likelihood });
  });
  return found;
}
