// Two graphs, and what became of each symbol between them. Every gate starts from one of these.
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { pathOfId } from '../../model/ids.ts';
import { sharedTask } from '../../scheduler/shared-task.ts';
import type { Task } from '../../scheduler/task.ts';
import type { Change, ChangeKind } from '../answers.ts';
import { byLocation, placeOfName } from '../places.ts';
import { deltaOf, isIntact, type Delta } from './delta.ts';
import { fingerprintOf, reordersFields } from './likeness.ts';
import { pairSymbols, type Succession } from './pairing.ts';

export type Comparison = Delta & Succession;

export function* compare(base: Graph, head: Graph): Task<Comparison> {
  const delta = deltaOf(base, head);
  return { ...delta, ...(yield* pairSymbols(delta)) };
}

/** What a symbol of the base is in the head; undefined if it was removed. */
export const successorOf = ({ head, forward }: Comparison, id: string): GraphSymbol | undefined =>
  head.symbol(forward.get(id) ?? id);

/** What a symbol of the head was in the base; undefined if it is new. */
export const predecessorOf = ({ base, backward }: Comparison, id: string): GraphSymbol | undefined =>
  base.symbol(backward.get(id) ?? id);

/** A member of a renamed type is neither renamed nor moved. */
export function relocationOf(before: GraphSymbol, after: GraphSymbol): 'renamed' | 'moved' | undefined {
  if (pathOfId(before.id) !== pathOfId(after.id) && before.decl!.name === after.decl!.name) return 'moved';
  return before.name === after.name ? undefined : 'renamed';
}

const changeOf = (change: ChangeKind, { id, qualifiedName, kind, decl }: GraphSymbol): Change => ({
  change,
  symbol: id,
  name: qualifiedName,
  kind,
  ...placeOfName(decl!),
});

function classify({ base, head }: Comparison, before: GraphSymbol, after: GraphSymbol): Change | undefined {
  const [was, is] = [fingerprintOf(base, before.id), fingerprintOf(head, after.id)];
  const isReshaped = was.signature !== is.signature || before.kind !== after.kind || reordersFields(before, after);
  const edit = isReshaped ? 'signature' : was.body === is.body ? undefined : 'body';
  const relocation = relocationOf(before, after);
  const kind = relocation ?? edit;
  if (!kind) return undefined;
  const change = changeOf(kind, after);
  if (before.id !== after.id) change.from = before.id;
  if (relocation && edit) change.also = edit;
  return change;
}

/** By position. What a syntax error may have hidden or garbled is left out. */
export const changesIn = sharedTask(function* (comparison: Comparison): Task<Change[]> {
  const { base, head, kept, forward, removed, added, unreadable } = comparison;
  const changes: Change[] = [];
  for (const symbol of removed) if (!unreadable.has(pathOfId(symbol.id))) changes.push(changeOf('removed', symbol));
  for (const symbol of added) if (isIntact(comparison, symbol.decl!)) changes.push(changeOf('added', symbol));
  for (const id of [...kept, ...forward.keys()]) {
    const after = head.symbol(forward.get(id) ?? id)!;
    const change = isIntact(comparison, after.decl!) && classify(comparison, base.symbol(id)!, after);
    if (change) changes.push(change);
    yield;
  }
  return changes.toSorted(byLocation);
});
