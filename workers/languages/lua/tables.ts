// Table constructors, the members that tables are given, and metatables.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag } from '../../../server/model/kinds.ts';
import type { Range } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { docOf } from './annotations.ts';
import { fill } from './assignments.ts';
import type { Context, Slot, Table, Word } from './context.ts';
import { expression, selection } from './expressions.ts';
import { isMetamethod, LuaField, LuaFlag, Op, OWN_KEY } from './terms.ts';

export const IDENTIFIER = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;

export function anonymousTable(x: Context, node: Node): Table {
  const decl = x.b.declare({ kind: 'shape', parent: x.frame.decl.index, node, flags: DeclFlag.Local });
  return { decl, members: new Map() };
}

/** What a name or a path stands for, as far as this file shows. */
export function slotOf(x: Context, node: Node): Slot | undefined {
  const { tree } = x;
  if (tree.type(node) === 'identifier') return x.locals.get(tree.text(node)) ?? x.globals.get(tree.text(node));
  const selected = selection(x, node);
  if (!selected) return undefined;
  const owner = slotOf(x, selected.of);
  return owner?.table ? owner.table.members.get(selected.name.text) : x.patches.get(tree.text(node));
}

/** `extent` is the whole definition, if the code in it is to be the member's own. */
export function declareMember(x: Context, table: Table, name: Word, isFunction: boolean, extent?: Node | Range): Slot {
  const { decl: parent } = table;
  const isOfLiteral = parent.flags & DeclFlag.Local && !(isFunction && extent);
  const flags =
    LuaFlag.Member |
    (isOfLiteral ? DeclFlag.Local | DeclFlag.Key : DeclFlag.Exported | DeclFlag.Virtual) |
    (isMetamethod(name.text) ? DeclFlag.Implicit : 0);
  const kind = isFunction && extent ? 'method' : 'field';
  const decl = x.b.declare({ kind, parent: parent.index, node: extent ?? name, nameNode: name, flags });
  decl.merges = true;
  decl.twin = decl.index;
  const slot = x.slot(decl);
  table.members.set(name.text, slot);
  if (decl.flags & DeclFlag.Implicit && parent.kind === 'variable') parent.kind = 'class';
  if (kind === 'method' && !x.isTop) x.tie(x.frame.owner, decl);
  else if (decl.flags & DeclFlag.Implicit && !isOfLiteral) x.tie(parent, decl);
  return slot;
}

/** Notes that a table is given where a type is expected, whose fields its members then stand for. */
export function conform(x: Context, node: Node, expected: () => ExprId): void {
  const table = x.tree.type(node) === 'table_constructor' ? undefined : slotOf(x, node)?.table;
  if (!table || table.members.size === 0) return;
  const given = x.b.declare({ kind: 'block', parent: x.frame.owner.index, node, type: expected() });
  LuaField.given.set(given, x.valueOf(table));
}

interface Destination {
  /** The table that gets its keys. Without one, they are only uses of what is expected. */
  table?: Table;
  expected?: ExprId;
  /** Whether other code can name its functions, which are then symbols. */
  isNamed?: boolean;
}

/** Gives the type of its items, if it has nothing else. */
export function constructor(x: Context, node: Node, { table, expected = NO_EXPR, isNamed }: Destination): ExprId {
  const { tree, b } = x;
  const items: ExprId[] = [];
  const item = expected && b.operator(Op.Item, [expected]);
  for (const field of tree.children(node)) {
    const [key, value, doc] = [tree.field(field, 'name'), tree.field(field, 'value'), docOf(x, field)];
    const isComputed = tree.type(tree.first(field)) === '[';
    const name = isComputed ? x.string(key) : x.word(key);
    if (!name || !IDENTIFIER.test(name.text)) {
      expression(x, key);
      const given = expression(x, value, doc.types[0] ?? item, { doc, isPassed: !table });
      items.push(key ? NO_EXPR : given);
      continue;
    }
    items.push(NO_EXPR);
    const member = b.member(expected, name.text);
    const known = table?.members.get(name.text);
    const isFunction = tree.type(value) === 'function_definition';
    if (!table) {
      b.site(name, member, 'accesses-property', EdgeFlag.Key | EdgeFlag.Write | EdgeFlag.Tentative);
      expression(x, value, expected && member, { doc, isPassed: true });
      continue;
    }
    const keyFlags = EdgeFlag.Key | EdgeFlag.Write;
    if (known) b.site(name, b.declaration(known.decl!.index), 'accesses-property', keyFlags);
    else if (expected || table.decl.flags & DeclFlag.Local)
      b.site(name, b.member(expected, name.text, OWN_KEY), 'accesses-property', keyFlags | EdgeFlag.Tentative);
    const extent = isNamed && (isFunction || x.isTop) ? field : undefined;
    const isNew = !known || (isFunction && extent);
    const slot = isNew ? declareMember(x, table, name, isFunction, extent) : known;
    fill(x, slot, value, doc, { expected: known?.declared ?? (expected && member), isNamed, self: table });
    if (name.text === '__index') table.index = slotOf(x, value)?.table;
  }
  return items.length > 0 ? x.union(items) : NO_EXPR;
}

/** The table of this file in which an object with this metatable finds its methods. */
export function classOf(x: Context, metatable: Node): Table | undefined {
  const { tree } = x;
  if (tree.type(metatable) !== 'table_constructor') {
    const table = slotOf(x, metatable)?.table;
    return table?.index ?? (table?.members.has('__index') || table?.decl.kind === 'shape' ? undefined : table);
  }
  const index = tree.children(metatable).find((field) => tree.text(tree.field(field, 'name')) === '__index');
  return index ? slotOf(x, tree.field(index, 'value'))?.table : undefined;
}

/** Walks a metatable, and gives what its objects inherit. A function among those is what a call of one runs. */
export function inherited(x: Context, metatable: Node): ExprId[] {
  const { tree, b, frame } = x;
  if (frame.first && slotOf(x, metatable) === frame.first) frame.decl.flags |= LuaFlag.MakesSelf;
  if (tree.type(metatable) !== 'table_constructor') return [b.operator(Op.Index, [expression(x, metatable)])];
  // Its keys are the language's own, and nothing else names them.
  const bases: ExprId[] = [];
  for (const field of tree.children(metatable)) {
    const [key, value] = [tree.field(field, 'name'), tree.field(field, 'value')];
    if (isMetamethod(tree.text(key))) b.inert.push(b.rangeOf(key));
    else if (tree.type(key) !== 'identifier') expression(x, key);
    const given = expression(x, value, NO_EXPR, { doc: docOf(x, field) });
    if (tree.text(key) === '__call' && tree.type(value) === 'function_definition') bases.push(given);
    if (tree.text(key) !== '__index') continue;
    bases.push(b.operator(Op.Fallback, [given]));
    if (frame.first && slotOf(x, value) === frame.first) frame.decl.flags |= LuaFlag.MakesSelf;
  }
  return bases;
}
