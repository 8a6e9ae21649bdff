// The clients that still know a field by a name in JSON that it no longer has.
import { fieldsOf, wireNames, wireOf } from '../../contracts/wire.ts';
import type { GraphSymbol } from '../../graph/graph.ts';
import { perGraph } from '../../graph/per-graph.ts';
import { DeclFlag, EdgeFlag, isTypeKind } from '../../model/kinds.ts';
import { contextOf } from '../../queries/describe.ts';
import { describeSuspect } from '../../queries/doubt/index.ts';
import type { Suspect } from '../../queries/doubt/suspect.ts';
import { filesAround, suspectField, untypedUses, usesOfTwin } from '../../queries/wire.ts';
import type { Task } from '../../scheduler/task.ts';
import type { BrokenSite, Change } from '../answers.ts';
import { doubtAt, placeOf } from '../places.ts';
import { successorOf, type Comparison } from './comparison.ts';
import type { Unchecked } from './unchecked.ts';

interface Findings {
  broken: BrokenSite[];
  unchecked: Unchecked[];
}

const namesInJson = perGraph(
  (graph, type: string) => new Set(fieldsOf(graph, type).flatMap(({ decl }) => wireNames(decl!))),
);

function* judge(comparison: Comparison, field: GraphSymbol, { broken, unchecked }: Findings): Task<void> {
  const { base, head } = comparison;
  const type = successorOf(comparison, base.container(field.id)!);
  // Where the type is gone, its handlers have another, which may well have the name.
  if (!type || !isTypeKind(type.kind)) return;
  const kept = namesInJson(head, type.id);
  const lost = wireNames(field.decl!).filter((name) => !kept.has(name));
  const wire = lost.length > 0 ? yield* wireOf(base, field) : undefined;
  if (!wire) return;
  const now = successorOf(comparison, field.id);
  const [called] = now ? wireNames(now.decl!) : [];
  const event = called
    ? `${field.qualifiedName} is now "${called}" in JSON`
    : `${field.qualifiedName} is no longer in JSON`;
  const doubt = (suspect: Suspect) =>
    unchecked.push({
      symbol: field.id,
      event,
      likelihood: suspect.likelihood,
      doubt: doubtAt(describeSuspect(suspect), `${event}; ${suspect.name} may mean it`),
    });
  const stale = (fields: readonly GraphSymbol[]) =>
    fields
      .flatMap(({ id }) => successorOf(comparison, id) ?? [])
      .filter(({ decl }) => wireNames(decl!).some((name) => lost.includes(name)));

  for (const twin of stale(wire.twins)) {
    // A client that does without the value, or only sends it, may go on working.
    const isNeeded = called !== undefined || !(twin.decl!.flags & DeclFlag.Optional);
    const reads = usesOfTwin(head, twin).filter(
      ({ site, flags }) =>
        isNeeded && site >= 0 && (called !== undefined || !(flags & (EdgeFlag.Key | EdgeFlag.Write))),
    );
    for (const edge of reads)
      broken.push({
        ...placeOf(edge),
        symbol: field.id,
        name: edge.name,
        kind: edge.kind,
        consumer: edge.from,
        cause: 'contract',
        message: event,
        context: contextOf(edge),
      });
    doubt(suspectField(head, twin));
  }
  for (const namesake of stale(wire.namesakes)) doubt(suspectField(head, namesake));
  untypedUses(head, filesAround(base, wire.links), lost).forEach(doubt);
}

export function* lostJsonNames(comparison: Comparison, changes: readonly Change[]): Task<Findings> {
  const findings: Findings = { broken: [], unchecked: [] };
  for (const { change, kind, symbol, from } of changes)
    if (kind === 'field' && change !== 'added')
      yield* judge(comparison, comparison.base.symbol(from ?? symbol)!, findings);
  return findings;
}
