// An `overrides` edge can break too: a member of an interface, or the one that implemented it, is
// renamed or removed, and the type no longer has what the interface requires. That is only a break where
// the code relies on it: by declaring that it implements the interface, or by using the type as one.
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { isPackageId, pathOfId } from '../../model/ids.ts';
import { DeclFlag, isMemberKind } from '../../model/kinds.ts';
import type { Task } from '../../model/task.ts';
import { contextReader } from '../../queries/describe.ts';
import type { BrokenSite } from '../answers.ts';
import { nameOfId, placeOf, type Span } from '../places.ts';
import { successorOf, type Comparison } from './comparison.ts';

type Reliance = Span & { name: string; from: string };

const isInheritance = ({ kind }: { kind: string }): boolean => kind === 'extends' || kind === 'implements';

function isRequired(graph: Graph, { id, kind, decl }: GraphSymbol): boolean {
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

export function* brokenImplementations(comparison: Comparison): Task<BrokenSite[]> {
  const { base, head, affected, removed, forward, unreadable } = comparison;
  const gone = [...removed, ...Array.from(forward.keys(), (id) => base.symbol(id)!)].filter(
    ({ id, kind, name }) => isMemberKind(kind) && successorOf(comparison, id)?.name !== name,
  );
  const unmet = (gone.length > 0 ? affected : []).flatMap((path) => {
    const { source, resolution } = head.entries.get(path) ?? {};
    return (resolution?.unmet ?? []).map(([at, type, member]) => ({ decl: source!.decls[at]!, type, member }));
  });
  const contextOf = contextReader();
  const found = new Map<string, BrokenSite>();
  for (const { id } of gone) {
    for (const { from, to, kind } of [...base.incoming(id), ...base.outgoing(id)]) {
      if (kind !== 'overrides' || [from, to].some((each) => isPackageId(each) || unreadable.has(pathOfId(each))))
        continue;
      const [type, wanted] = [successorOf(comparison, base.container(from)!), successorOf(comparison, to)];
      if (!type || !wanted) continue;
      // A method may reach the interface through a type that embeds its own.
      const uses = unmet.filter(({ member }) => member === wanted.id);
      const promise = isRequired(head, wanted) ? brokenPromise(head, type, wanted) : undefined;
      const leftBehind = to === id ? successorOf(comparison, from)?.decl : undefined;
      const places = [
        ...uses.map((use) => ({ at: nameOf(head, use.decl), lacking: use.type })),
        ...(promise ? [{ at: leftBehind ? nameOf(head, leftBehind) : promise, lacking: type.id }] : []),
      ];
      for (const { at, lacking } of places) {
        found.set(`${at.file.path}\0${at.start}\0${id}`, {
          ...placeOf(at),
          symbol: id,
          name: at.name,
          kind,
          consumer: at.from,
          cause: 'unimplemented',
          message: `${nameOfId(lacking)} does not implement ${wanted.qualifiedName}`,
          context: contextOf(at),
        });
      }
    }
    yield;
  }
  return [...found.values()];
}
