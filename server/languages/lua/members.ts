// What a table has: the members that its own file gives it, those that other files put in, and what it inherits.
import { Key, LuaField, LuaFlag, STORES } from '../../../workers/languages/lua/terms.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { append, flatMap, NONE, unique } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import {
  bound,
  external,
  lazilyTyped,
  MEMBER_NOT_FOUND,
  RECEIVER_UNKNOWN,
  targetOf,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { argsOf, isPrimitive, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { published, seenBy, typeOfDecls } from './globals.ts';
import { casesOf, isMap, LIBRARY, tableOf, typeOfTable, unionOf } from './values.ts';

function twinOf(decl: Decl): Decl | undefined {
  const id = decl.flags & LuaFlag.Patch ? 0 : LuaField.twin.of(decl);
  return id ? decl.file.decls[(decl.file.facts.expr(id) as ExprOf<'declaration'>).decl] : undefined;
}

/** All that stand for one table: the annotations of a class, and the variables that they are on. */
export function partsOf(ev: Evaluator, decl: Decl): readonly Decl[] {
  const type = decl.flags & LuaFlag.Named ? decl : twinOf(decl);
  if (!type) return [decl];
  const parts = published(ev, type.published[0]!).filter(({ flags }) => flags & LuaFlag.Named);
  return [...parts, ...flatMap(parts, (part) => twinOf(part) ?? NONE)];
}

/** One type for all the ways to name a table. */
function identityOf(ev: Evaluator, type: Type): Type {
  const table = tableOf(type);
  if (table) return typeOfTable(ev, partsOf(ev, table)[0] ?? table);
  return isPrimitive(type, 'string') ? ev.types.primitive(LIBRARY, 'string') : type;
}

export const tablesIn = (ev: Evaluator, type: Type): Type[] =>
  unique(casesOf(ev, type).map((each) => identityOf(ev, each)));

const ownersOf = (ev: Evaluator, patch: Decl): Type[] =>
  tablesIn(ev, ev.type(patch.file, LuaField.owner.of(patch))).filter((each) => each !== UNKNOWN);

const patchesNamed = shared(new Map(), (ev: Evaluator, name: string): ReadonlyMap<Type, readonly Decl[]> => {
  const byTable = new Map<Type, Decl[]>();
  for (const patch of published(ev, Key.patch(name)))
    for (const owner of ownersOf(ev, patch)) append(byTable, owner, patch);
  return byTable;
});

export const basesOf = shared([], (ev: Evaluator, table: Decl): readonly Type[] =>
  flatMap(partsOf(ev, table), ({ file, bases }) => flatMap(bases, (base) => tablesIn(ev, ev.type(file, base)))),
);

/** A table and all that it inherits from, nearest first. */
export function lineOf(ev: Evaluator, type: Type): Type[] {
  const line = new Set([identityOf(ev, type)]);
  for (const each of line) for (const base of tableOf(each) ? basesOf(ev, tableOf(each)!) : NONE) line.add(base);
  ev.memo.spend(line.size);
  return [...line];
}

export const isMethod = ({ kind }: Decl): boolean => kind === 'method';

export function writtenIn(ev: Evaluator, type: Type, name: string): readonly Decl[] {
  const table = tableOf(type);
  const found = table ? flatMap(partsOf(ev, table), (part) => ev.view.child(part, name)) : NONE;
  return found.filter(({ flags }) => flags & LuaFlag.Member);
}

/** Its own declarations of a name come first. */
function heldBy(ev: Evaluator, type: Type, name: string): readonly Decl[] {
  const own = writtenIn(ev, type, name);
  // Most members have no patch, and asking whose each is may lead back here.
  const all = published(ev, Key.patch(name));
  if (all.length === 0 || (own.length > 0 && !all.some(isMethod))) return own;
  const patches = patchesNamed(ev, name).get(type) ?? NONE;
  return [...own, ...(own.length > 0 ? patches.filter(isMethod) : patches)];
}

/** The declarations of the nearest table that has a name. A field that a method assigns may be its base's. */
export const findIn = sharedPair([], (ev: Evaluator, name: string, type: Type): readonly Decl[] => {
  const own = heldBy(ev, type, name);
  const isSettled = (decls: readonly Decl[]) => decls.some(({ flags }) => !(flags & LuaFlag.Assigned));
  if (isSettled(own)) return own;
  let found = own;
  for (const base of lineOf(ev, type).slice(1)) {
    const held = heldBy(ev, base, name);
    found = [...held, ...found];
    if (isSettled(held)) break;
  }
  return found;
});

/** The one of a member's declarations that is its symbol: its function, or else its first. */
export const leaderOf = (decls: readonly Decl[]): Decl | undefined =>
  decls.find((decl) => isMethod(decl) && !decl.file.isTest && !(decl.flags & LuaFlag.Patch)) ??
  decls.find(({ file }) => !file.isTest) ??
  decls[0];

export const tablesHolding = (ev: Evaluator, decl: Decl): Type[] =>
  decl.flags & LuaFlag.Patch ? ownersOf(ev, decl) : [identityOf(ev, typeOfTable(ev, decl.parent!))];

/** Each function that is put in a table is a symbol. All else that is assigned to one member is that member. */
export function homeOfMember(ev: Evaluator, decl: Decl): Decl {
  const [table] = isMethod(decl) ? NONE : tablesHolding(ev, decl);
  return (table && leaderOf(findIn(ev, decl.name, table))) ?? decl;
}

export const containerOf = (ev: Evaluator, patch: Decl): Decl | undefined =>
  patch.flags & LuaFlag.Patch ? ownersOf(ev, patch).map(tableOf).find(Boolean) : undefined;

export function replacedBy(ev: Evaluator, patch: Decl): Binding {
  const replaced = flatMap(ownersOf(ev, patch), (owner) => leaderOf(writtenIn(ev, owner, patch.name)) ?? NONE);
  return replaced.length > 0 ? bound(replaced.map((decl) => targetOf(decl))) : MEMBER_NOT_FOUND;
}

/** The keys (0) or the values (1) of whatever `table<K, V>` a value is or inherits from. */
export function entryOf(ev: Evaluator, type: Type, side: 0 | 1): Type {
  const cases = casesOf(ev, type);
  if (cases.includes(UNKNOWN)) return UNKNOWN;
  const maps = flatMap(cases, (each) => lineOf(ev, each).filter(isMap));
  return unionOf(
    ev,
    maps.map((map) => argsOf(map)[side]!),
  );
}

const isAnnotation = ({ flags }: Decl): boolean => (flags & LuaFlag.Annotated) !== 0;

/** An annotation speaks for all that is assigned to its member. */
function typeOfMember(ev: Evaluator, decls: readonly Decl[]): Type {
  const annotated = decls.filter(isAnnotation);
  const isAnnotated = annotated.length > 0 && !decls.some(isMethod);
  return typeOfDecls(ev, isAnnotated ? annotated.slice(0, 1) : decls);
}

const isOpaque = (type: Type): boolean => type === UNKNOWN || isPrimitive(type, 'table', 'generic');

export function findMember(ev: Evaluator, file: SourceFile, receiver: Type, name: string): Binding {
  const tables = tablesIn(ev, receiver);
  if (tables.length === 0 || tables.includes(UNKNOWN)) return RECEIVER_UNKNOWN;
  const found = tables.map((table) => seenBy(file, findIn(ev, name, table))).filter((decls) => decls.length > 0);
  if (found.length > 0) {
    const targets = flatMap(found, (decls) => [leaderOf(decls)!, ...decls.filter(isMethod)]);
    return bound(
      unique(targets).map((decl) => targetOf(decl)),
      () => {
        // The literal that an annotated variable starts with says less than the annotation.
        if (tables.some(isMap)) return entryOf(ev, receiver, 1);
        const annotated = found.filter((decls) => decls.some(isAnnotation));
        return unionOf(
          ev,
          (annotated.length > 0 ? annotated : found).map((decls) => typeOfMember(ev, decls)),
        );
      },
    );
  }
  const line = flatMap(tables, (table) => lineOf(ev, table));
  if (line.some(isOpaque)) return RECEIVER_UNKNOWN;
  // Any table may have been given for a map, so its member may be anyone's.
  if (line.some(isMap)) return lazilyTyped(() => entryOf(ev, receiver, 1), 'receiver type unknown');
  for (const each of line) {
    if (each.kind === 'external') return tables.includes(each) ? external(each) : RECEIVER_UNKNOWN;
    if (each.kind !== 'primitive' || each.name !== LIBRARY) continue;
    const isStored = STORES.test(each.value);
    return lazilyTyped(() => (isStored ? UNKNOWN : ev.types.primitive(LIBRARY, `${each.value}.${name}`)), 'builtin');
  }
  return line.some(tableOf) ? MEMBER_NOT_FOUND : RECEIVER_UNKNOWN;
}
