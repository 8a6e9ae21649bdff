// Calls, constructions, and invocations of macros, which look like calls.
import { BRACED } from './terms.ts';
import { knownInTests } from '../../../server/frameworks/kit/known.ts';
import { NO_EXPR, type Expr, type ExprId } from '../../../server/model/expr.ts';
import { CallFlag, EdgeFlag, Space, type EdgeKind } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { accessed, expression, initializerList } from './expressions.ts';
import { nameOf, templateArguments, type Name } from './names.ts';
import { typeOf } from './types.ts';
import { ANY_VALUE, type Context } from './context.ts';
import { looksLikeMacro, TYPEOF } from './words.ts';

const CASTS = /^(?:static|dynamic|const|reinterpret)_cast$/;
const FACTORY = /^make_(?:unique|shared)$/;
const isAssertion = knownInTests('c', 'assertions');
/** Macros that are not spelled as such, and whose arguments often name members. */
const CONTAINER_MACRO = /_of$|offsetof|entry|each/;

/** A lone word among a macro's arguments may be a member's name, or mere text. Only the macro can tell. */
function macroArgument(x: Context, node: Node, id: ExprId, index: number, macro: string): ExprId {
  const { t, b } = x;
  const local = x.locals.get(t.text(node));
  const place = b.primitive('int', `${index}`);
  if (local?.owners) local.owners.push(b.operator('owner', [id, place]));
  const { expr, at } = nameOf(x, node, ANY_VALUE);
  const mayBeMember =
    local &&
    !local.owners &&
    index > 0 &&
    !isAssertion(macro) &&
    (looksLikeMacro(macro) || CONTAINER_MACRO.test(macro));
  if (at || mayBeMember) x.site(node, b.operator('argument', [id, place, expr], t.text(node)), 'references');
  let type = expr;
  for (let left = x.repaired.typeArguments.get(x.start(node))?.pointers ?? 0; left > 0; left--)
    type = b.applied('*', b.applied('instance', type));
  return type;
}

function argumentList(x: Context, list: Node, id: ExprId, macro = ''): ExprId[] {
  const { t, b } = x;
  return t.children(list).map((node, index) => {
    const type = t.type(node);
    if (macro && type === 'identifier') return macroArgument(x, node, id, index, macro);
    const arg = expression(x, node, type === 'initializer_list' ? b.add({ op: 'argument', call: id, index }) : NO_EXPR);
    const isPack = type === 'parameter_pack_expansion' || (x.at.macro && t.text(node) === '__VA_ARGS__');
    return isPack ? b.add({ op: 'spread', of: arg }) : arg;
  });
}

/** Makes an object of the named type, or initializes the named member, from a list in parentheses or braces. */
export function construct(x: Context, name: Name, list: Node, kind: EdgeKind = 'instantiates', flags = 0): ExprId {
  const { t, b } = x;
  const type = b.applied('instance', name.expr);
  const id = b.reserve();
  const isAggregate =
    t.child(list, 'initializer_pair') || (t.type(list) === 'initializer_list' && t.child(list, 'initializer_list'));
  if (isAggregate) initializerList(x, list, type);
  const args = isAggregate ? [b.add({ op: 'spread', of: NO_EXPR })] : argumentList(x, list, id);
  const how = CallFlag.New | (t.type(list) === 'initializer_list' ? BRACED : 0);
  b.define(id, { op: 'call', callee: name.expr, args, typeArgs: [], expected: NO_EXPR, flags: how });
  if (name.at) x.site(name.at, id, kind, flags);
  return type;
}

/** `make_unique<T>(a)` constructs its `T`, so the mention of that becomes a construction. */
function constructThrough(x: Context, callee: Expr, args: ExprId[], firstSite: number): void {
  const type = callee.op === 'apply' ? callee.args[0] : undefined;
  const site = x.b.sites.slice(firstSite).findLast(({ expr }) => expr === type);
  if (!site) return;
  site.kind = 'instantiates';
  site.expr = x.b.call(site.expr, args, CallFlag.New);
}

/** Whether the file alone shows that a value is a number or a pointer. */
function isScalar(x: Context, id: ExprId): boolean {
  const local = x.b.exprs[id]!;
  const expr = local.op === 'same' ? x.b.exprs[local.of]! : local;
  return expr.op === 'primitive' || (expr.op === 'applied' && expr.name === '*');
}

/** An operator may be a function of the repository. `at` is its sign, and `operands` start with the object. */
export function applyOperator(x: Context, at: Node, sign: string, operands: ExprId[]): void {
  const { b } = x;
  if (!x.unit.isCpp || x.at.macro || operands.every((id) => id === NO_EXPR || isScalar(x, id))) return;
  const scope = b.declaration(x.at.scope);
  x.site(
    at,
    b.operator('overloaded', [scope, ...operands], `operator${sign}`),
    'calls',
    EdgeFlag.Implicit | EdgeFlag.Tentative,
  );
}

function calleeOf(x: Context, node: Node): Name {
  switch (x.t.type(node)) {
    case 'identifier':
    case 'qualified_identifier':
    case 'template_function':
      return nameOf(x, node, ANY_VALUE);
    case 'field_expression':
      return accessed(x, node);
    case 'primitive_type':
      return { expr: typeOf(x, node), at: 0 };
    default:
      return { expr: expression(x, node), at: 0 };
  }
}

export function call(x: Context, node: Node): ExprId {
  const { t, b } = x;
  const target = t.field(node, 'function');
  const list = t.field(node, 'arguments');
  const word = t.type(target) === 'identifier' ? t.text(target) : '';
  if (t.type(target) === 'template_function' && CASTS.test(t.text(t.field(target, 'name')))) {
    expression(x, list);
    return templateArguments(x, target)[0] ?? NO_EXPR;
  }
  if (TYPEOF.has(word)) return expression(x, list);
  if (word.endsWith('offsetof') && t.children(list).length === 2) {
    const [type, member] = t.children(list) as [Node, Node];
    if (t.type(member) === 'identifier') {
      const { expr, at } = nameOf(x, member, Space.Value, b.applied('instance', expression(x, type)));
      if (at) x.site(at, expr, 'accesses-property');
      x.site(target, x.global(word, ANY_VALUE), 'calls');
      return b.primitive('size_t');
    }
  }
  if (isAssertion(word) && t === b.tree) b.assertion(node);

  const firstSite = b.sites.length;
  const { expr, at } = calleeOf(x, target);
  const id = b.reserve();
  const args = argumentList(x, list, id, at ? word : '');

  // In C++ the namespaces of the arguments are searched as well.
  const isOpen = at && word !== '' && x.unit.isCpp && args.length > 0 && !looksLikeMacro(word);
  const callee = isOpen ? b.operator('callee', [expr, ...args], word) : expr;
  b.define(id, { op: 'call', callee, args, typeArgs: [], expected: NO_EXPR, flags: 0 });
  if (at) x.site(at, id, 'calls');
  if (FACTORY.test(t.text(at))) constructThrough(x, b.exprs[expr]!, args, firstSite);
  if (!at && t.type(target) === 'identifier') applyOperator(x, t.first(list), '()', [expr, ...args]);
  // `(T)(x)` is a cast, if `T` turns out to be a type.
  if (t.type(target) === 'parenthesized_expression' && t.type(t.firstNamed(target)) === 'identifier')
    return b.applied('else', id, b.applied('instance', expr));
  return t.type(target) === 'primitive_type' ? expr : id;
}
