// Operators, conversions, formatting and the like are called with no name to account for, often from inside a library.
// Those calls that are not bound can still only be made where a value of the method's type came from.
import type { Graph } from '../../graph/graph.ts';
import { uniqueBy } from '../../model/collections.ts';
import { DeclFlag, isCallableKind, isTypeKind } from '../../model/kinds.ts';
import type { Task } from '../../scheduler/task.ts';
import { isImportLine } from '../consumers.ts';
import { give, sift, type Ledger } from './ledger.ts';
import type { Subject } from './subject.ts';
import { Likelihood, type Suspect } from './suspect.ts';

/** The type that has it, or for a free function the types that it names. */
function typesOf({ home, symbol, containers }: Subject): string[] {
  const isType = (id: string) => isTypeKind(home.symbol(id)?.kind ?? 'module');
  const [owner] = containers();
  if (owner && isType(owner.id)) return [owner.id];
  return home.outgoing(symbol.id).flatMap(({ kind, to }) => (kind === 'uses-type' && isType(to) ? to : []));
}

/** One place in each symbol that names the type and is not known to call the method. */
export function* unnamedSuspects(graph: Graph, subject: Subject, ledger?: Ledger): Task<Suspect[]> {
  const { symbol, decl, file } = subject;
  const isUnnamed = file.exposure.isCalledUnnamed?.(decl) ?? (decl.flags & DeclFlag.Implicit) !== 0;
  if (!isUnnamed || !isCallableKind(symbol.kind)) return [];
  const types = typesOf(subject);
  const known = new Set([symbol.id, ...types, ...graph.incoming(symbol.id).map(({ from }) => from)]);
  const found: Suspect[] = [];
  for (const type of types) {
    const mentions = () =>
      uniqueBy(
        graph.incoming(type).filter((edge) => !isImportLine(edge) && edge.from !== type),
        ({ from }) => from,
      );
    yield* sift(ledger, `mentions ${type}`, mentions, ({ from, start, end, name, file: { path } }) => {
      if (known.has(from)) return false;
      known.add(from);
      const entry = graph.entries.get(path)!;
      const reason = 'called without its name';
      return give(found, { entry, start, end, name, from, reason, likelihood: Likelihood.Low });
    });
    yield;
  }
  return found;
}
