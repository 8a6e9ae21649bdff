// Calls, and the few callees that take types or field names as arguments.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { Form, isCapitalized, Op } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { expression, isStarred, keySite } from './expressions.ts';
import { modelCall, queryArgument, rowsOfCall } from './models.ts';
import { methodOfReceiver, readName, readSymbol } from './names.ts';
import { MAY_NARROW } from './narrowing.ts';
import { BY_FUNCTION } from './special-methods.ts';
import { isAssertion, namedFixtures, patched } from './testing.ts';
import { annotation } from './types.ts';

export const TYPE_VARIABLES = new Set(['TypeVar', 'ParamSpec', 'TypeVarTuple']);
const COPIERS = new Set(['replace', '_replace', 'evolve', '__class__']);
const TAKES_CONTEXT = new Set(['lambda', 'dictionary', 'list']);
const REFLECTION = new Set(['getattr', 'setattr', 'hasattr', 'delattr']);

/** Reads what is called. The function returned leaves the site, once the call is known. */
export function callee(x: Context, node: Node): [ExprId, (call: ExprId) => void] {
  const { tree, b } = x;
  const type = tree.type(node);
  if (type === 'list_splat') return callee(x, tree.firstNamed(node));
  if (type === 'attribute') {
    const name = tree.field(node, 'attribute');
    const member = x.member(expression(x, tree.first(node)), tree.text(name));
    return [member, (id) => b.site(name, id, 'calls', x.baseFlag(member))];
  }
  if (type !== 'identifier') return [expression(x, node), () => {}];
  const method = methodOfReceiver(x, node);
  if (method?.receiver!.isClass) {
    // `cls(...)` constructs the class without spelling it.
    return [b.declaration(method.outer!.decl.index), (id) => b.site(node, id, 'calls', EdgeFlag.Implicit)];
  }
  const { symbol, value } = readName(x, tree.text(node));
  return [symbol ?? value, (id) => (symbol ? b.site(node, id, 'calls') : x.special(node, value, '__call__'))];
}

/** `TypeVar("T", bound=A)` and `NewType("Id", A)` are, as annotations, what they are based on. */
function typeFactory(x: Context, nodes: readonly Node[]): ExprId {
  const { tree } = x;
  const bounds = nodes.slice(1).flatMap((node) => {
    if (tree.type(node) !== 'keyword_argument') return annotation(x, node);
    const [keyword, value] = [tree.text(tree.first(node)), tree.field(node, 'value')];
    const type = annotation(x, value);
    if (keyword === 'default')
      x.typeDefaults.set(tree.text(x.stringContent(nodes[0]!)), { name: tree.text(value), type });
    return keyword === 'bound' ? type : [];
  });
  return x.b.applied(Form.ClassOf, x.union(bounds));
}

function readArguments(
  x: Context,
  nodes: readonly Node[],
  id: ExprId,
  target: ExprId,
  called: string,
  setsFields: boolean,
): ExprId[] {
  const { tree, b } = x;
  const args: ExprId[] = [];
  const outer = x.rows;
  const rows = (x.rows = nodes.length > 0 ? rowsOfCall(x, called, target, args) : undefined);
  for (const [index, node] of nodes.entries()) {
    const isKeyword = tree.type(node) === 'keyword_argument';
    const value = isKeyword ? tree.field(node, 'value') : node;
    const expected = TAKES_CONTEXT.has(tree.type(value)) ? b.add({ op: 'argument', call: id, index }) : NO_EXPR;
    const of = expression(x, value, expected);
    const isLookup = rows && queryArgument(x, called, node, index, rows);
    if (!isKeyword) {
      args.push(isStarred(x, node) ? b.add({ op: 'spread', of }) : of);
      continue;
    }
    const name = tree.text(tree.first(node));
    if (setsFields && !isLookup) {
      const field = b.operator(Op.Keyword, [target, args[0] ?? NO_EXPR], name);
      b.site(tree.first(node), field, 'accesses-property', EdgeFlag.Key | EdgeFlag.Write);
    }
    args.push(b.add({ op: 'named', name, of }));
  }
  x.rows = outer;
  return args;
}

/** `getattr(a, "b")` names a member, although it is no fault if there is none. */
function reflected(x: Context, name: string, object: ExprId, key: Node): ExprId {
  const member = x.member(object, x.tree.text(key));
  const access = name === 'setattr' || name === 'delattr' ? EdgeFlag.Write : EdgeFlag.Read;
  x.b.site(key, member, 'accesses-property', access | EdgeFlag.Tentative);
  return readSymbol(x, member).value;
}

export function call(x: Context, node: Node): ExprId {
  const { tree, b } = x;
  const target = tree.first(node);
  const list = tree.field(node, 'arguments');
  const nodes = tree.type(list) === 'generator_expression' ? [list] : tree.children(list);
  const name = x.spelling(target);
  const isPlain = tree.type(target) === 'identifier';
  const [of, leaveSite] = callee(x, target);
  const id = b.reserve();
  const finish = (args: ExprId[]) =>
    leaveSite(b.define(id, { op: 'call', callee: of, args, typeArgs: [], expected: NO_EXPR, flags: 0 }));

  if (TYPE_VARIABLES.has(name) || name === 'NewType') {
    finish([]);
    return typeFactory(x, nodes);
  }
  if (name === 'cast' && nodes.length === 2 && isFromTyping(x, target)) {
    const type = annotation(x, nodes[0]!);
    finish([NO_EXPR, expression(x, nodes[1]!, type)]);
    return b.add({ op: 'same', of: type });
  }

  const isValue = name === '' || (isPlain && b.exprs[of]!.op !== 'name');
  const setsFields = isValue || isCapitalized(name) || COPIERS.has(name);
  const args = readArguments(x, nodes, id, of, name, setsFields);
  modelCall(x, name, list, of, args);
  finish(args);
  x.renderings.call(name, of, args, id);
  if (MAY_NARROW.test(name)) x.guards.set(node, id);
  if (isAssertion(name)) b.assertion(node);
  namedFixtures(x, node, name, nodes);

  const called = b.exprs[of]!;
  if (name === 'get' && called.op === 'member') {
    const key = keySite(x, nodes[0] ?? 0, called.of, EdgeFlag.Read);
    if (key) return b.operator(Op.Either, [key, id]);
  }
  if (!isPlain || name === 'patch') patched(x, target, nodes, args);
  if (!isPlain) return id;
  const special = x.imports.has(name) ? undefined : BY_FUNCTION.get(name);
  if (special) x.special(tree.first(list), args[0] ?? NO_EXPR, special);
  if (name === 'super') return b.applied(Form.Super, superOf(x, args));
  if (name === 'type' && args.length === 1) return b.applied(Form.ClassOf, args[0]!);
  const key = REFLECTION.has(name) ? x.stringContent(nodes[1] ?? 0) : 0;
  const member = key ? reflected(x, name, args[0]!, key) : NO_EXPR;
  if (name === 'getattr' && !key && args.length > 1) b.computed(nodes[1]!, args[0]!, args[1]!);
  return member && name === 'getattr' ? x.union([member, ...args.slice(2)]) : id;
}

function superOf(x: Context, [named]: readonly ExprId[]): ExprId {
  return named ? x.b.operator(Op.Instance, [named]) : (x.enclosingClass()?.instance ?? NO_EXPR);
}

function isFromTyping({ tree, imports }: Context, target: Node): boolean {
  const root = tree.type(target) === 'attribute' ? tree.first(target) : target;
  return imports.get(tree.text(root))?.module.startsWith('typing') ?? false;
}
