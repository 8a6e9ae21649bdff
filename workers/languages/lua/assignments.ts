// What gives a value to a local, a global or a member of a table, and which of those it declares.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { MODULE, type Draft, type Range } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { NO_DOC, type Doc } from './annotations.ts';
import { argumentsOf, libraryName, parentsOf } from './calls.ts';
import type { Context, Slot, Table, Word } from './context.ts';
import { expression, selection } from './expressions.ts';
import { defineFunction, isFunction } from './functions.ts';
import { anonymousTable, classOf, conform, constructor, declareMember, inherited, slotOf } from './tables.ts';
import { Key, LuaField, LuaFlag, Op, STORES } from './terms.ts';

/** The syntax of a value, or what is known of one that has none of its own, such as a second result. */
export type Value = Node | { expr: ExprId };

interface Setting {
  expected?: ExprId;
  isNamed?: boolean;
  /** The table that it goes into. */
  self?: Table | ExprId;
}

const nodeOf = (value: Value): Node => (typeof value === 'number' ? value : 0);

/** Whether it is a name, a `require`, or a path from one of those. Gives that start. */
function rootOf(x: Context, node: Node): Node {
  for (let selected = selection(x, node); selected; selected = selection(x, node)) node = selected.of;
  return x.tree.type(node) === 'identifier' || libraryName(x, node) === 'require' ? node : 0;
}

/** Whether a path leads into a table that other files can reach too. */
function isShared(x: Context, node: Node): boolean {
  const root = rootOf(x, node);
  const local = x.tree.type(root) === 'identifier' ? x.locals.get(x.tree.text(root)) : undefined;
  return root !== 0 && (!local || !!local.isAlias);
}

function ownTable(x: Context, slot: Slot, node: Node): Table {
  const { decl } = slot;
  const canHold = decl && /^(variable|field|class|module)$/.test(decl.kind);
  return (slot.table ??= canHold ? { decl, members: new Map() } : anonymousTable(x, node));
}

/** A table that is made here, with or without a metatable. Undefined for any other value. */
function madeTable(x: Context, slot: Slot, node: Node, setting: Setting): ExprId | undefined {
  const { tree } = x;
  if (tree.type(node) === 'table_constructor') {
    const table = ownTable(x, slot, node);
    const item = constructor(x, node, { ...setting, table });
    return item && table.members.size === 0 ? x.union([x.valueOf(table), x.listOf(item)]) : x.valueOf(table);
  }
  // `Shop = Shop or {}`
  const [left, right] = [tree.field(node, 'left'), tree.field(node, 'right')];
  if (slot.decl && tree.type(right) === 'table_constructor' && tree.type(tree.field(node, 'operator')) === 'or') {
    if (slotOf(x, left) !== slot) return undefined;
    expression(x, left);
    return madeTable(x, slot, right, setting);
  }
  if (libraryName(x, node) !== 'setmetatable') return undefined;
  const [object = 0, metatable = 0] = argumentsOf(x, node);
  const isLiteral = tree.type(object) === 'table_constructor';
  const owner = x.isTop ? undefined : classOf(x, metatable);
  // The fields that a constructor gives its object are those that the methods of its class read.
  if (owner && !slot.decl) slot.table = owner;
  const known = slotOf(x, object);
  const value = isLiteral ? NO_EXPR : expression(x, object);
  const base = inherited(x, metatable);
  if (owner) {
    if (isLiteral) constructor(x, object, { table: owner });
    else if (known && !known.decl) Object.assign(known, { table: owner, values: [], current: undefined });
    known?.values.push(x.valueOf(owner));
    return x.valueOf(owner);
  }
  const table = known?.table ?? ownTable(x, slot, node);
  slot.table ??= table;
  if (isLiteral) constructor(x, object, { ...setting, table });
  const bases = [...(isLiteral || known?.table ? [] : [value]), ...base];
  table.decl.bases = [...table.decl.bases, ...bases];
  return x.valueOf(table);
}

/** `setmetatable(object, metatable)` where nothing is assigned. */
export const withMetatable = (x: Context, node: Node): ExprId => madeTable(x, x.slot(), node, {})!;

/** Makes a slot the table of the class that is annotated above it. */
function joinClass(x: Context, slot: Slot, { decl: type, members }: Table): void {
  const { b } = x;
  const { decl } = slot;
  const isApart = decl && decl !== type && /^(variable|field)$/.test(decl.kind) && !(decl.flags & LuaFlag.Patch);
  slot.table = { decl: isApart ? decl : type, members };
  slot.declared = b.declaration(type.index);
  if (!isApart) return;
  LuaField.twin.set(type, b.declaration(decl.index));
  LuaField.twin.set(decl, slot.declared);
}

/** Walks a value and puts it in a slot. */
export function fill(x: Context, slot: Slot, value: Value, doc: Doc, setting: Setting = {}): void {
  const { b } = x;
  const [node, { decl }] = [nodeOf(value), slot];
  if (doc.table) joinClass(x, slot, doc.table);
  else if (doc.types[0] !== undefined && (slot.values.length === 0 || decl)) slot.declared ??= doc.types[0];
  if (decl && !(decl.flags & DeclFlag.Local)) for (const site of doc.sites) site.owner = decl.index;
  const expected = doc.table ? NO_EXPR : (doc.types[0] ?? slot.declared ?? setting.expected ?? NO_EXPR);
  const count = b.sites.length;
  let given: ExprId;
  if (typeof value !== 'number') given = value.expr;
  else if (isFunction(x, node)) {
    const own = slot.values.length === 0 && (decl?.kind === 'function' || decl?.kind === 'method') ? decl : undefined;
    given = defineFunction(x, node, { decl: own, doc, expected, self: setting.self });
  } else {
    const isTyped = slot.declared !== undefined && !decl && !doc.table;
    const made = isTyped ? undefined : madeTable(x, slot, node, { expected, isNamed: setting.isNamed });
    given = made ?? expression(x, node, expected, { isPassed: isTyped });
    if (expected && made === undefined) conform(x, node, () => expected);
    if (made === undefined) inherit(x, slot, node, given, doc);
    const last = b.sites.length > count && rootOf(x, node) ? b.sites.at(-1) : undefined;
    if (last && decl && decl.start <= last.start && last.end <= decl.end) last.flags |= EdgeFlag.SecondName;
  }
  if (doc.enumeration && slot.table)
    doc.enumeration.type = x.union(Array.from(slot.table.members.values(), (member) => member.value));
  slot.values.push(given);
  if (!decl && (slot.declared === undefined || doc.types[0]))
    slot.current = { value: doc.types[0] ?? given, block: x.block };
}

/** What a library of classes makes, as in `Base:extend()`, inherits from what it is given. */
function inherit(x: Context, slot: Slot, node: Node, given: ExprId, doc: Doc): void {
  if (!x.isTop || !slot.decl || slot.values.length > 0) return;
  const parents = parentsOf(x, node, given);
  if (!parents && !doc.table) return;
  const { decl } = ownTable(x, slot, node);
  decl.bases = [...decl.bases, ...(parents ?? []), given];
  slot.declared ??= x.valueOf(slot.table!);
}

/** `local Cart = {}` under `@class Cart` is that class. */
function asClass(x: Context, { decl }: Table, statement: Node, name: Node): Draft {
  const { b, tree } = x;
  b.site({ start: decl.nameStart, end: decl.nameEnd }, b.declaration(decl.index, Space.Type), 'uses-type');
  const end = tree.end(statement);
  return Object.assign(decl, { nameStart: tree.start(name), nameEnd: tree.end(name), end, bodyStart: end });
}

/** Returns the slot, which the caller brings into scope. */
export function declareLocal(x: Context, statement: Node, name: Node, value: Value, doc: Doc): Slot {
  const { b, tree } = x;
  const node = nodeOf(value);
  const root = rootOf(x, node);
  const isModule = typeof value !== 'number' && (b.exprs[value.expr] as { name?: string }).name === Op.Required;
  const isImport = isModule || (root !== 0 && (x.isTop || tree.type(root) !== 'identifier') && !doc.table);
  const slot = x.slot();
  const declare = (kind: 'import' | 'function' | 'variable') =>
    b.declare({ kind, parent: kind === 'import' ? x.frame.decl.index : MODULE, node: statement, nameNode: name });
  if (!isImport && x.isTop) {
    const isClass = doc.table?.decl.name === tree.text(name);
    slot.decl = isClass
      ? asClass(x, doc.table!, statement, name)
      : declare(isFunction(x, node) ? 'function' : 'variable');
  }
  if (tree.type(statement) === 'function_declaration') x.locals.set(tree.text(name), slot);
  if (root && !doc.table) {
    slot.table = slotOf(x, node)?.table;
    slot.isAlias = isShared(x, node);
    slot.path = tree.text(node);
  }
  fill(x, slot, value, doc, { isNamed: true });
  if (!isImport) return slot;
  slot.isAlias ||= isModule;
  slot.decl = declare('import');
  const last = b.sites.at(-1);
  const isLast = last && root !== 0 && last.start >= tree.start(node);
  slot.decl.type = isLast ? last.expr : slot.values[0]!;
  if (isLast && last.flags & EdgeFlag.Passed) last.kind = 'imports';
  return slot;
}

/** `local f` and a later `function f()` are one symbol, which is where its code is. */
function defineLate(x: Context, decl: Draft, statement: Node, name: Node): void {
  const { b, tree } = x;
  b.site({ start: decl.nameStart, end: decl.nameEnd }, b.declaration(decl.index), 'references').owner = decl.index;
  Object.assign(decl, b.rangeOf(statement), { kind: 'function', nameStart: tree.start(name), nameEnd: tree.end(name) });
}

function assignGlobal(x: Context, statement: Node, name: Word, value: Value, doc: Doc): void {
  const { b } = x;
  const isDefinition = isFunction(x, nodeOf(value));
  let slot = x.globals.get(name.text);
  if (!x.isTop || (slot && !isDefinition))
    b.site(name, b.name(name.text, MODULE, Space.Value), 'references', EdgeFlag.Write).owner = x.frame.owner.index;
  if (!slot || isDefinition) {
    const decl = b.declare({
      kind: isDefinition ? 'function' : 'variable',
      parent: MODULE,
      node: x.isTop || isDefinition ? statement : name,
      nameNode: name,
      flags: LuaFlag.Global | DeclFlag.Exported,
    });
    Object.assign(decl, { published: [Key.global(name.text)], merges: true });
    x.globals.set(name.text, (slot = x.slot(decl)));
  }
  fill(x, slot, value, doc, { isNamed: true });
}

/** The table that a path names. At the top level, a value that is given members is taken for one. */
function tableAt(x: Context, node: Node): Table | undefined {
  const slot = slotOf(x, node);
  if (!slot || slot.table) return slot?.table;
  const { decl, values, declared, isAlias } = slot;
  if (!x.isTop || isAlias || !decl || !/^(variable|field)$/.test(decl.kind)) return undefined;
  // A member that holds another's table is only a second way to it.
  if (values.some((value) => /^(member|name|operator)$/.test(x.b.exprs[value]!.op))) return undefined;
  const table = ownTable(x, slot, node);
  decl.bases = declared === undefined ? [...values] : [declared];
  slot.declared ??= x.valueOf(table);
  return table;
}

/** A member of the table that `of` gives, which this file does not make. */
function declareOn(x: Context, of: Node, owner: ExprId, name: Word, node: Node | Range, isMethod: boolean): Draft {
  const flags = LuaFlag.Patch | DeclFlag.Exported | DeclFlag.Virtual;
  const decl = x.b.declare({ kind: isMethod ? 'method' : 'field', parent: MODULE, node, nameNode: name, flags });
  LuaField.owner.set(decl, owner);
  return Object.assign(decl, { qualifier: x.tree.text(of).replaceAll(/^require\b|[^\w.]/g, ''), merges: true });
}

function assignMember(x: Context, statement: Node, target: Node, of: Node, name: Word, value: Value, doc: Doc): void {
  const { b, tree, isTop } = x;
  const isDefinition = isFunction(x, nodeOf(value));
  const table = tableAt(x, of);
  const count = b.sites.length;
  const owner = expression(x, of);
  const member = b.member(owner, name.text);
  const write = (flags = 0) => {
    b.site(name, member, 'accesses-property', EdgeFlag.Write | flags).owner = isTop ? -1 : x.frame.owner.index;
  };
  let slot = table ? table.members.get(name.text) : x.patches.get(tree.text(target));
  if (table && (!slot || (isDefinition && (isTop || tree.type(statement) === 'function_declaration')))) {
    const isOwner = isTop || (isDefinition && !x.isTest);
    slot = declareMember(x, table, name, isDefinition, isOwner ? statement : undefined);
    if (!isOwner && !(slot.decl!.flags & DeclFlag.Key)) {
      slot.decl!.flags |= LuaFlag.Assigned;
      write();
    }
  } else if (!table && (isTop || (isShared(x, of) && !x.isTest && !slot)) && !STORES.test(tree.text(of))) {
    const decl = declareOn(x, of, owner, name, isTop ? statement : name, isTop && isDefinition);
    decl.published = [Key.patch(name.text)];
    x.patches.set(tree.text(target), (slot = x.slot(decl)));
    const replaced = b.operator(Op.Replaced, [b.declaration(decl.index)]);
    if (isTop) b.site(name, replaced, 'references', EdgeFlag.Write | EdgeFlag.Passed).owner = MODULE;
    else write();
  } else {
    write(EdgeFlag.Tentative);
    const isAnnotated = x.locals.get(tree.text(rootOf(x, of)))?.declared !== undefined;
    // Whose member it is may never be known. As a symbol, it still has the readers of its name for `possible`.
    if (!table && !slot && !isAnnotated && !x.isTest && rootOf(x, of) && !STORES.test(tree.text(of)))
      declareOn(x, of, owner, name, name, false);
    if (!table) slot = undefined;
  }
  // The table's name in a definition is no use that the member makes of it, but the module's.
  if (isTop) for (const site of b.sites.slice(count)) site.owner = MODULE;
  const item = slotOf(x, of)?.declared ? b.operator(Op.Item, [owner]) : NO_EXPR;
  const setting = { expected: slot ? item : member, self: table ?? owner };
  fill(x, slot ?? x.slot(), value, doc, { ...setting, isNamed: !!slot });
  if (table && name.text === '__index') table.index = slotOf(x, nodeOf(value))?.table;
}

export function assign(x: Context, statement: Node, target: Node, value: Value, doc: Doc = NO_DOC): void {
  const { tree, b } = x;
  const selected = selection(x, target);
  if (selected && tree.text(selected.of) === '_G') return assignGlobal(x, statement, selected.name, value, doc);
  if (selected) return assignMember(x, statement, target, selected.of, selected.name, value, doc);
  if (tree.type(target) !== 'identifier') {
    const expected = b.operator(Op.Item, [expression(x, tree.field(target, 'table'))]);
    expression(x, tree.field(target, 'field'));
    expression(x, nodeOf(value), expected, { doc, isPassed: true });
    return;
  }
  const slot = x.locals.get(tree.text(target));
  if (!slot) return assignGlobal(x, statement, x.word(target)!, value, doc);
  const { decl } = slot;
  const isLate = decl?.kind === 'variable' && slot.values.length === 0 && isFunction(x, nodeOf(value));
  if (isLate) defineLate(x, decl, statement, target);
  else if (decl && decl.kind !== 'import') b.site(target, b.declaration(decl.index), 'references', EdgeFlag.Write);
  // It no longer stands for the table that it was given.
  if (!decl && slot.declared === undefined) Object.assign(slot, { table: undefined, isAlias: false });
  if (decl?.kind === 'import') slot.decl = undefined;
  fill(x, slot, value, doc, { isNamed: true });
}
