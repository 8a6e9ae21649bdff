// The code in which a changed declaration can make a difference to types.
import type { Extent, Range } from '../../graph/rulings.ts';

import type { Graph } from '../../graph/graph.ts';
import { append, firstTime } from '../../model/collections.ts';
import { isCallableKind, isMemberKind, isTypeKind, DeclFlag } from '../../model/kinds.ts';
import type { Task } from '../../scheduler/task.ts';
import { isImportLine, isModuleId } from '../../queries/consumers.ts';
import { overriders } from '../../queries/overrides.ts';
import type { Change } from '../answers.ts';
import { successorOf, type Comparison } from '../diff/comparison.ts';

/** The symbols of the head that are reached, each with the nearest change that it depends on. */
export type Reach = Map<string, Change>;

const isInheritance = ({ kind }: { kind: string }): boolean => kind === 'extends' || kind === 'implements';

/** The type that a changed member belongs to. */
function reshapedBy(comparison: Comparison, { change, symbol, kind }: Change): string | undefined {
  const { base, head } = comparison;
  if (!isMemberKind(kind) && kind !== 'constructor') return undefined;
  const container = (change === 'removed' ? base : head).container(symbol);
  const type = container && (change === 'removed' ? successorOf(comparison, container) : head.symbol(container));
  return type && isTypeKind(type.kind) ? type.id : undefined;
}

/** Whether code can depend on a member of a type by naming the type alone, other than to make or extend it. */
function isShapedBy(head: Graph, type: string, member: Change): boolean {
  const { kind, decl } = head.symbol(type)!;
  const { hasImplicitInterfaces, isMadeOfFields } = decl!.file.exposure;
  if (kind === 'interface' || member.kind === 'enum-member' || member.kind === 'constructor') return true;
  return (member.kind === 'field' ? isMadeOfFields?.(decl!) : hasImplicitInterfaces) ?? false;
}

/** The sealed types that a type is a case of, and their other cases. A match over one may name only those. */
function sealedKin(head: Graph, id: string, isNew: (base: string) => boolean): string[] {
  const bases = head.outgoing(id).flatMap((edge) => {
    const decl = isInheritance(edge) ? head.symbol(edge.to)?.decl : undefined;
    return decl?.file.exposure.isSealed?.(decl) ? edge.to : [];
  });
  return bases
    .filter(isNew)
    .flatMap((base) => [base, ...head.incoming(base).flatMap((edge) => (isInheritance(edge) ? edge.from : []))]);
}

export function* reachOf(comparison: Comparison, changes: readonly Change[]): Task<Reach> {
  const { base, head } = comparison;
  const reach: Reach = new Map();
  /** Those whose users are reached too. */
  const carriers: Reach = new Map();
  /** Those of which only the subtypes and the makers are. */
  const classes: Reach = new Map();
  const add = (map: Reach, id: string | undefined, change: Change) =>
    id === undefined || map.has(id) || map.set(id, change);
  for (const change of changes) {
    if (change.change !== 'removed') add(carriers, change.symbol, change);
    // A site that no longer sees its target, or takes another overload, has no edge to it in the head.
    for (const { from } of base.incoming(change.from ?? change.symbol))
      add(reach, successorOf(comparison, from)?.id, change);
  }
  const [isNewEnum, isNewBase, isNewOverrider] = [firstTime(), firstTime(), firstTime()];
  for (const change of changes) {
    const type = reshapedBy(comparison, change);
    if (type && isShapedBy(head, type, change)) add(carriers, type, change);
    else add(classes, type, change);
    // A match over an enum may name only its cases.
    if (type && change.kind === 'enum-member' && isNewEnum(type))
      for (const { id } of head.members(type)) add(carriers, id, change);
    if (change.change === 'removed') continue;
    for (const id of sealedKin(head, change.symbol, isNewBase)) add(carriers, id, change);
    for (const id of overriders(head, change.symbol, isNewOverrider)) add(reach, id, change);
  }
  for (const [id, change] of classes) {
    add(reach, id, change);
    for (const edge of head.incoming(id)) {
      if (isInheritance(edge)) add(classes, edge.from, change);
      else if (edge.kind === 'instantiates') add(reach, edge.from, change);
    }
    yield;
  }
  for (const [id, change] of carriers) {
    add(reach, id, change);
    const { kind, decl } = head.symbol(id) ?? {};
    // A value comes to be used as such an interface, or as a type that stands for another, without any naming it.
    const isUnnamed = kind === 'type' || (kind && isTypeKind(kind) && decl!.file.exposure.hasImplicitInterfaces);
    for (const edge of head.incoming(id)) {
      if (isImportLine(edge) && isModuleId(edge.from)) continue;
      add(reach, edge.from, change);
      const user = head.symbol(edge.from)?.decl;
      // A field or a base is made by the constructors of its class, which may be defined outside it.
      const holder = user?.kind === 'field' ? head.container(edge.from) : isInheritance(edge) ? edge.from : undefined;
      if (holder && change.kind === 'constructor') {
        add(reach, holder, change);
        for (const each of head.members(holder)) if (each.kind === 'constructor') add(reach, each.id, change);
      }
      const isInferred = user && user.flags & DeclFlag.Inferred && !isCallableKind(user.kind);
      if (isInheritance(edge) || isInferred || (isUnnamed && edge.kind === 'uses-type' && !isModuleId(edge.from)))
        add(carriers, edge.from, change);
    }
    yield;
  }
  return reach;
}

/** Edited files are taken whole, since code moves within them. In any other, both sides have the same offsets. */
export function extentOf({ head, edited }: Comparison, changes: readonly Change[], reach: Reach): Extent {
  const changed = new Set(changes.map(({ file }) => file));
  const extent = new Map<string, Range[]>();
  for (const id of reach.keys()) for (const decl of head.declarations(id)) append(extent, decl.file.path, decl);
  // An `impl` block and the like is no symbol, and stands outside its type.
  for (const [path, ranges] of extent)
    ranges.push(...head.file(path)!.decls.filter(({ kind, qualifier }) => kind === 'block' && qualifier));
  for (const path of edited)
    if (extent.has(path) || !head.file(path) || changed.has(path)) extent.set(path, [{ start: 0, end: Infinity }]);
  return extent;
}
