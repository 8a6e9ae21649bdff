// The rule that a type keeps its fields.
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { isOwner } from '../../model/declaration.ts';
import { reachable, uniqueBy } from '../../model/collections.ts';
import { pathOfId } from '../../model/ids.ts';
import { EdgeFlag, isTypeKind } from '../../model/kinds.ts';
import { successorOf } from '../diff/comparison.ts';
import { placeOfName } from '../places.ts';
import type { Judge, Findings } from './judge.ts';
import { selected } from './select.ts';

/** The types that a `no-field-removal` rule guards. */
export function guardedTypes(graph: Graph, pattern: string): GraphSymbol[] {
  const selection = { patterns: [pattern], kinds: undefined, isUsual: ({ kind }: GraphSymbol) => isTypeKind(kind) };
  const named = /^[\p{L}\p{N}_$]+$/u.test(pattern)
    ? graph.symbolsNamed(pattern).filter(({ decl }) => isOwner(decl!))
    : [];
  const symbols = named.length > 0 ? named : [...selected({ graph, files: graph.files() }, selection)];
  const types = symbols.filter(({ kind }) => isTypeKind(kind));
  return types.length > 0 ? types : symbols;
}

/** By name. A field that moved to a base type is still there. */
function fieldsOf(graph: Graph, id: string): Map<string, GraphSymbol> {
  const basesOf = (type: string) =>
    graph
      .outgoing(type)
      .flatMap(({ kind, to, flags }) => (kind === 'extends' || flags & EdgeFlag.SecondName ? to : []));
  const members = [id, ...reachable(id, basesOf)].flatMap((type) => graph.members(type));
  const fields = members.filter(({ kind }) => kind === 'field' || kind === 'enum-member' || kind === 'constant');
  return new Map(uniqueBy(fields, ({ name }) => name).map((field) => [field.name, field]));
}

export const noFieldRemoval: Judge<'no-field-removal'> = function* ({ symbol: pattern }, subject) {
  const comparison = subject.comparison!;
  const { base, head, unreadable } = comparison;
  const findings: Findings = { found: [], possible: [] };
  for (const before of guardedTypes(base, pattern)) {
    const after = successorOf(comparison, before.id);
    const left = after ? fieldsOf(head, after.id) : new Map<string, GraphSymbol>();
    for (const [name, field] of fieldsOf(base, before.id)) {
      if (left.has(name) || (after && head.members(after.id).some((member) => member.name === name))) continue;
      const doubt = unreadable.get(pathOfId(field.id)) ?? unreadable.get(pathOfId(before.id));
      const message = `${before.qualifiedName} lost ${name}`;
      if (doubt) findings.possible.push(doubt);
      else findings.found.push({ ...placeOfName((after ?? field).decl!), message, symbol: field.id, key: [field.id] });
    }
    yield;
  }
  return findings;
};
