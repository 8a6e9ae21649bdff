// The strings and keywords that name an ORM's fields. They are picked by spelling here, and resolution checks whose they are.
import { is } from '../../../server/frameworks/kit/known.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { isCapitalized, ModelKey, Op, PyField } from './terms.ts';

/** The model that a piece of code is about. Most calls name no field, so the expression is made on demand. */
export type Rows = () => ExprId;

/** `-created`, `^name` and `owner__email`; a serializer's `source` has dots. */
const PATH = /^[-^=@$]?([A-Za-z_][\w.]*)$/;
const MAX_SEGMENTS = 12;

function pathSites(x: Context, node: Node, rows: Rows, flags: number): void {
  const { tree, b } = x;
  const path = PATH.exec(tree.text(node))?.[1];
  if (!path || path.startsWith('__')) return;
  let [start, of] = [tree.end(node) - path.length, rows()];
  for (const name of path.split(/__|\./, MAX_SEGMENTS)) {
    const end = start + name.length;
    if (name === '') return;
    of = b.operator(Op.Lookup, [of], name);
    b.site({ start, end }, of, 'accesses-property', flags);
    start = end + (tree.source[end] === '.' ? 1 : 2);
  }
}

/** A string, or those of a list at any depth. A dictionary lists its keys, or is a section of a form with its `fields`. */
function listed(x: Context, node: Node, rows: Rows, flags: number = EdgeFlag.Read): void {
  const { tree } = x;
  const type = tree.type(node);
  if (type === 'string') pathSites(x, x.stringContent(node), rows, flags | EdgeFlag.Passed);
  else if (type === 'dictionary')
    for (const pair of tree.children(node)) listed(x, tree.field(pair, 'key'), rows, flags);
  else if (/^(list|tuple|set|expression_list|parenthesized_expression|binary_operator)$/.test(type)) {
    const items = tree.children(node);
    const options = items.length === 2 && tree.type(items[1]!) === 'dictionary' ? tree.children(items[1]!) : undefined;
    const section = options?.find((pair) => tree.text(x.stringContent(tree.field(pair, 'key'))) === 'fields');
    for (const each of section ? [tree.field(section, 'value')] : items) listed(x, each, rows, flags);
  }
}

const once =
  (make: Rows, id = NO_EXPR): Rows =>
  () =>
    (id ||= make());

/** What the arguments of a call are about: its own model if it is a query, and that of the query around an expression. */
export function rowsOfCall(x: Context, name: string, callee: ExprId, args: readonly ExprId[]): Rows | undefined {
  const { rows: outer, b } = x;
  if (outer && isCapitalized(name)) return once(() => b.operator(Op.Rows, [callee, NO_EXPR, outer()]));
  if (!is('queries', name) && !is('fieldPaths', name)) return undefined;
  return once(() => b.operator(Op.Rows, [callee, args[0] ?? NO_EXPR]));
}

/** Leaves the sites of an argument. Returns whether it is a keyword that names a field. */
export function queryArgument(x: Context, name: string, node: Node, index: number, rows: Rows): boolean {
  const { tree } = x;
  if (tree.type(node) !== 'keyword_argument') {
    if (is('firstFieldPath', name) ? index === 0 : is('fieldPaths', name)) listed(x, node, rows);
    return false;
  }
  const [keyword, value] = [tree.text(tree.first(node)), tree.field(node, 'value')];
  const isQuery = is('queries', name);
  if (isQuery ? name.endsWith('_or_create') && keyword.endsWith('defaults') : is('fieldLists', keyword))
    listed(x, value, rows, isQuery || keyword === 'update_fields' ? EdgeFlag.Write : EdgeFlag.Read);
  else if (isQuery) {
    pathSites(x, tree.first(node), rows, is('writingQueries', name) ? EdgeFlag.Write : EdgeFlag.Read);
    return true;
  }
  return false;
}

const publish = (decl: Draft, key: string): void => void (decl.published = [...new Set([...decl.published, key])]);

/** The model that a class, or the class around its `Meta`, describes. */
function describedModel(x: Context): Rows {
  const { b, frame } = x;
  const owner = frame.decl.name === 'Meta' && frame.outer?.kind === 'class' ? frame.outer : frame;
  return once(() => b.operator(Op.Described, [owner.instance, frame.instance, registeredModel(x, owner.decl.name)]));
}

/** An admin class may be given its model further down. */
function registeredModel({ registered, b }: Context, name: string): ExprId {
  if (!registered.has(name)) registered.set(name, b.reserve());
  return registered.get(name)!;
}

/** Reads the value of a class's attribute, which may list fields. */
export function classAttribute(x: Context, name: string, value: Node, read: () => ExprId): ExprId {
  if (x.frame.kind !== 'class') return read();
  if (name === '__tablename__') publish(x.frame.decl, ModelKey.table(x.tree.text(x.stringContent(value))));
  if (!is('fieldLists', name)) return read();
  listed(x, value, (x.rows = describedModel(x)));
  const result = read();
  x.rows = undefined;
  return result;
}

/** `"shop.Order"` as the class that it names. */
function namedModel(x: Context, node: Node, callee: ExprId): ExprId {
  const { tree, b } = x;
  const text = tree.text(node);
  if (text === 'self') return b.declaration(x.frame.decl.index);
  const [model, end] = [b.operator(Op.Model, [callee], text), tree.end(node)];
  b.site({ start: end - text.split('.').at(-1)!.length, end }, model, 'references', EdgeFlag.Passed);
  return model;
}

/** A relation publishes the names that it gives to the model at its other end. */
function relation(x: Context, name: string, list: Node, callee: ExprId, args: ExprId[]): void {
  const { tree, b, parent: field, frame } = x;
  const text = (keyword: string) => tree.text(x.stringContent(x.keyword(list, keyword)));
  const named = x.stringContent(x.keyword(list, 'to') || tree.firstNamed(list));
  const index = x.keyword(list, 'to') ? tree.children(list).indexOf(tree.parent(x.keyword(list, 'to'))) : 0;
  if (named) args[index] = namedModel(x, named, callee);
  const other = args[index] ?? NO_EXPR;
  const back = x.stringContent(x.keyword(list, 'back_populates'));
  const held = x.member(frame.instance, field.name);
  if (back) pathSites(x, back, () => b.operator(Op.Related, [callee, other, held]), EdgeFlag.Read | EdgeFlag.Passed);
  if (!isCapitalized(name)) return;
  const [given, own] = [text('related_name'), frame.decl.name.toLowerCase()];
  const isSingle = name.startsWith('One');
  PyField.related.set(field, b.operator(Op.Related, [callee, other]));
  publish(field, ModelKey.accessor(given || (isSingle ? own : `${own}_set`), isSingle));
  publish(field, ModelKey.lookup(text('related_query_name') || given || own));
}

/** What a call says of models, once its arguments are read. It may replace a string among them with the class that it names. */
export function modelCall(x: Context, name: string, list: Node, callee: ExprId, args: ExprId[]): void {
  const { tree, b, frame } = x;
  if (name === 'register' && args.length > 0) {
    const isDecorator = tree.type(tree.parent(tree.parent(list))) === 'decorator';
    const admin = isDecorator ? x.parent.name : x.spelling(tree.children(list)[1] ?? 0);
    const model = { op: 'same', of: b.operator(Op.Related, [callee, args[0]!]) } as const;
    if (isDecorator || x.registered.has(admin)) b.define(registeredModel(x, admin), model);
  }
  if (frame.kind !== 'class' || x.parent.kind !== 'field' || !is('columns', name)) return;
  publish(frame.decl, ModelKey.model(frame.decl.name));
  if (is('relations', name)) relation(x, name, list, callee, args);
  else listed(x, x.keyword(list, 'source'), describedModel(x));
}
