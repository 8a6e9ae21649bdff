// An `overrides` edge can break too: a member of an interface, or the one that implemented it, is
// renamed or removed, and the type no longer has what the interface requires. That is only a break where
// the code relies on it: by declaring that it implements the interface, or by using the type as one.
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { cached, groupBy } from '../../model/collections.ts';
import { isPackageId, pathOfId } from '../../model/ids.ts';
import { DeclFlag, isMemberKind } from '../../model/kinds.ts';
import type { Task } from '../../scheduler/task.ts';
import { isInheritance } from '../../queries/changes.ts';
import { contextOf } from '../../queries/describe.ts';
import type { BrokenSite } from '../answers.ts';
import { nameOfId, placeOf, type Span } from '../places.ts';
import { successorOf, type Comparison } from './comparison.ts';

type Reliance = Span & { name: string; from: string };

export function isRequired(graph: Graph, { id, kind, decl }: GraphSymbol): boolean {
  if (decl!.flags & DeclFlag.Optional) return false;
  return kind === 'field'
    ? graph.symbol(graph.container(id)!)?.kind === 'interface'
    : (decl!.flags & DeclFlag.Bodiless) !== 0;
}

function nameOf(graph: Graph, decl: NonNullable<GraphSymbol['decl']>): Reliance {
  return { file: decl.file, start: decl.nameStart, end: decl.nameEnd, name: decl.name, from: graph.idOf(decl) };
}

/** The clause by which a concrete type promises a member that neither it nor any of its bases has. */
function brokenPromise(graph: Graph, type: GraphSymbol, wanted: GraphSymbol): Reliance | undefined {
  const isAbstract = graph.members(type.id).some((member) => isRequired(graph, member));
  if (type.kind === 'interface' || isAbstract || graph.incoming(type.id).some(isInheritance)) return undefined;
  const owner = graph.symbol(graph.container(wanted.id)!)!;
  const clauses = (id: string) => graph.outgoing(id).filter((edge) => isInheritance(edge) && edge.site >= 0);
  // Each ancestor, with the type's own clause that leads to it and whether it lends its members.
  const ancestors = new Map(clauses(type.id).map((edge) => [edge.to, { edge, lends: edge.kind === 'extends' }]));
  for (const [id, { edge, lends }] of ancestors) {
    for (const { to, kind } of clauses(id))
      if (!ancestors.has(to)) ancestors.set(to, { edge, lends: lends && kind === 'extends' });
  }
  const offers = (id: string) =>
    isPackageId(id) || graph.members(id).some((member) => member.name === wanted.name && !isRequired(graph, member));
  if ([type.id, ...ancestors.keys()].some(offers)) return undefined;
  const promise = ancestors.get(owner.id);
  // An embedded interface supplies the member itself.
  return promise && !(promise.lends && owner.kind === 'interface') ? promise.edge : undefined;
}

interface Lapse {
  at: Reliance;
  /** The member, in the base, whose renaming or removal caused it. */
  symbol: string;
  message: string;
}

/** Returns where a file uses a type as an interface, a library's too, that now lacks a method because one of the `gone` is. */
function brokenUses(comparison: Comparison, gone: readonly GraphSymbol[]): (path: string) => Lapse[] {
  const { base, head, backward } = comparison;
  const causes = new Map<string, { first: string; names: Set<string>; byType: Map<string | undefined, string> }>();
  for (const { id, name } of gone) {
    for (const member of [name, successorOf(comparison, id)?.name ?? name]) {
      const { names, byType } = cached(causes, member, () => ({
        first: id,
        names: new Set([member]),
        byType: new Map(),
      }));
      names.add(name);
      cached(byType, base.container(id), () => id);
    }
  }
  return (path) => {
    const { source, resolution } = head.entries.get(path) ?? {};
    const former = groupBy(base.entries.get(path)?.resolution?.unmet ?? [], ([, type]) => type);
    return (resolution?.unmet ?? []).flatMap(([at, type, owner, member]) => {
      const was = backward.get(type) ?? type;
      const cause = causes.get(member);
      if (!cause || former.get(was)?.some((each) => cause.names.has(each[3]))) return [];
      const message = `${nameOfId(type)} does not implement ${[owner, member].filter(Boolean).join('.')}`;
      return { at: nameOf(head, source!.decls[at]!), symbol: cause.byType.get(was) ?? cause.first, message };
    });
  };
}

/** Where a type declares a base, and a member on either side of that is `gone`. */
function brokenClauses(comparison: Comparison, gone: GraphSymbol): Lapse[] {
  const { base, head, unreadable } = comparison;
  return [...base.incoming(gone.id), ...base.outgoing(gone.id)].flatMap(({ from, to, kind }) => {
    if (kind !== 'overrides' || [from, to].some((each) => isPackageId(each) || unreadable.has(pathOfId(each))))
      return [];
    const [type, wanted] = [successorOf(comparison, base.container(from)!), successorOf(comparison, to)];
    const promise = type && wanted && isRequired(head, wanted) && brokenPromise(head, type, wanted);
    if (!promise) return [];
    const leftBehind = to === gone.id ? successorOf(comparison, from)?.decl : undefined;
    const message = `${type.qualifiedName} does not implement ${wanted.qualifiedName}`;
    return { at: leftBehind ? nameOf(head, leftBehind) : promise, symbol: gone.id, message };
  });
}

export function* brokenImplementations(comparison: Comparison): Task<BrokenSite[]> {
  const { base, affected, removed, forward, unreadable } = comparison;
  const gone = [...removed, ...Array.from(forward.keys(), (id) => base.symbol(id)!)].filter(
    ({ id, kind, name }) =>
      isMemberKind(kind) && !unreadable.has(pathOfId(id)) && successorOf(comparison, id)?.name !== name,
  );
  const lapses = gone.length > 0 ? affected.flatMap(brokenUses(comparison, gone)) : [];
  for (const member of gone) {
    for (const lapse of brokenClauses(comparison, member)) lapses.push(lapse);
    yield;
  }
  return lapses.map(({ at, symbol, message }) => ({
    ...placeOf(at),
    symbol,
    name: at.name,
    kind: 'overrides',
    consumer: at.from,
    cause: 'unimplemented',
    message,
    context: contextOf(at),
  }));
}
