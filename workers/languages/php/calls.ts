// Calls and `new`.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { CallFlag, DeclFlag, EdgeFlag } from '../../../server/model/kinds.ts';
import { lastName, Meaning, Op, Published, STATIC_CALL } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { classDeclaration } from './classes.ts';
import type { Context } from './context.ts';
import { expression, scopeOf } from './expressions.ts';
import { isClosure } from './functions.ts';
import { isName, isRelative, lastRange, nameExpr } from './names.ts';
import { isAssertion, testCall } from './testing.ts';
import { classString } from './types.ts';
import { assume, testsInstance } from './variables.ts';

export function valueOfArgument({ tree }: Context, argument: Node): Node {
  let value = tree.firstNamed(argument);
  while (tree.nextNamed(value)) value = tree.nextNamed(value);
  return value;
}

function readArguments(x: Context, list: Node, call: ExprId): ExprId[] {
  const { b, tree } = x;
  return tree.children(list).map((argument, index) => {
    if (tree.type(argument) !== 'argument') return expression(x, argument);
    const [name, node] = [tree.field(argument, 'name'), valueOfArgument(x, argument)];
    if (tree.type(node) === 'variadic_unpacking')
      return b.add({ op: 'spread', of: expression(x, tree.firstNamed(node)) });
    const of = expression(x, node, isClosure(x, node) ? b.add({ op: 'argument', call, index }) : NO_EXPR);
    return name ? b.add({ op: 'named', name: x.text(name), of }) : of;
  });
}

function invoke(x: Context, callee: ExprId, list: Node, flags = 0): ExprId {
  const call = x.b.reserve();
  const args = readArguments(x, list, call);
  return x.b.define(call, { op: 'call', callee, args, typeArgs: [], expected: NO_EXPR, flags });
}

const argumentsOf = ({ b }: Context, call: ExprId): readonly ExprId[] => {
  const expr = b.exprs[call]!;
  return expr.op === 'call' ? expr.args : [];
};

/** `f(...)` makes a closure and calls nothing. */
const isReference = ({ tree }: Context, list: Node): boolean =>
  tree.type(tree.firstNamed(list)) === 'variadic_placeholder';

/** The assertions of PHPUnit, and of the libraries that take the value first. */
function assertsInstance(x: Context, node: Node, name: string, list: Node, call: ExprId): void {
  const at = name === 'assertInstanceOf' ? 1 : name === 'isInstanceOf' || name === 'is_a' ? 0 : -1;
  const args = argumentsOf(x, call);
  if (at < 0 || args.length < 2) return;
  const subject = valueOfArgument(x, x.tree.children(list)[at]!);
  testsInstance(x, node, subject, args[at]!, x.b.operator(Op.Instance, [args[1 - at]!]));
  if (name !== 'is_a') assume(x, node, true);
}

export function methodCall(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  const [receiver, nameNode, list] = [tree.first(node), tree.field(node, 'name'), tree.field(node, 'arguments')];
  const isScoped = tree.type(node) === 'scoped_call_expression';
  const object = isScoped ? scopeOf(x, receiver) : expression(x, receiver);
  if (tree.type(nameNode) !== 'name') {
    if (nameNode) b.computed(nameNode, object, expression(x, nameNode));
    return invoke(x, NO_EXPR, list);
  }
  const name = x.text(nameNode);
  const callee = b.member(object, name);
  const written = isScoped && isName(tree.type(receiver)) ? x.text(receiver) : '';
  const flags = written && written !== 'static' ? EdgeFlag.NamesBase | EdgeFlag.Exact : 0;
  if (isReference(x, list)) return b.site(nameNode, callee, 'references', flags).expr;
  const call = invoke(x, callee, list, written && !isRelative(written) ? STATIC_CALL : 0);
  b.site(nameNode, call, 'calls', flags);
  if (isAssertion(name)) b.assertion(node);
  assertsInstance(x, node, name, list, call);
  return call;
}

function define(x: Context, node: Node, list: Node, value: ExprId): void {
  const { b, tree } = x;
  const [first = 0, body = 0] = tree.children(list);
  const nameNode = x.contentOf(valueOfArgument(x, first));
  if (!/^\w+$/.test(x.text(nameNode))) return;
  const options = { parent: x.place.owner, node, nameNode, body, space: Meaning.Constant, type: value };
  const decl = b.declare({ kind: 'constant', flags: DeclFlag.Exported | DeclFlag.Inferred, ...options });
  decl.published = [Published.constant(decl.name)];
  decl.merges = true;
}

/** Calling an object runs its `__invoke`. */
function valueCall(x: Context, target: Node, list: Node): ExprId {
  const { b } = x;
  const value = expression(x, target);
  if (isReference(x, list)) return value;
  const method = b.member(value, '__invoke');
  if (value) x.implicitSite(x.tree.start(list), '__invoke', method, 'calls', EdgeFlag.Tentative);
  return invoke(x, b.add({ op: 'same', of: value }), list);
}

const CONSTRUCTS = /^(?:isset|empty|eval|exit|die|clone|__halt_compiler)$/;

export function functionCall(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  const [target, list] = [tree.first(node), tree.field(node, 'arguments')];
  if (!isName(tree.type(target))) return valueCall(x, target, list);
  const name = lastName(x.text(target)).toLowerCase();
  if (CONSTRUCTS.test(name)) {
    b.inert.push(b.rangeOf(target));
    const [first = NO_EXPR] = readArguments(x, list, NO_EXPR);
    x.flow.exits ||= name === 'die' && tree.type(tree.parent(node)) === 'expression_statement';
    return name === 'clone' ? first : NO_EXPR;
  }
  const callee = nameExpr(x, x.text(target), Meaning.Function);
  const at = lastRange(x, target);
  if (isReference(x, list)) return b.site(at, callee, 'references').expr;
  const call = testCall(x, node, name, callee) ?? invoke(x, callee, list);
  b.site(at, call, 'calls');
  if (isAssertion(lastName(x.text(target)))) b.assertion(node);
  const [first = NO_EXPR, second = NO_EXPR] = argumentsOf(x, call);
  if (name === 'assert') assume(x, valueOfArgument(x, tree.firstNamed(list)), true);
  else if (name === 'define') define(x, node, list, second);
  else assertsInstance(x, node, name, list, call);
  return name === 'get_class' ? classString(x, first) : call;
}

/** `new Name(...)`, or an attribute. A named argument may set a promoted property. */
export function construct(x: Context, nameNode: Node, list: Node): ExprId {
  const { b, tree } = x;
  const written = x.text(nameNode);
  const call = invoke(x, nameExpr(x, written, Meaning.Class), list, CallFlag.New);
  b.site(lastRange(x, nameNode), call, 'instantiates', isRelative(written) ? EdgeFlag.Implicit : 0);
  for (const argument of tree.children(list)) {
    const name = tree.field(argument, 'name');
    const field = name && b.operator(Op.Promoted, [nameExpr(x, written, Meaning.Type)], x.text(name));
    if (field) b.site(name, field, 'accesses-property', EdgeFlag.Key | EdgeFlag.Write);
  }
  return call;
}

function anonymousClass(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  const { index } = classDeclaration(x, node);
  const uses = b.decls.slice(index).filter(({ kind, parentIndex }) => kind === 'method' && parentIndex === index);
  // Whoever is handed the object may call these, so impact passes on to the code that makes it.
  for (const { start, name, index: method } of uses)
    x.implicitSite(start, name, b.declaration(method), 'references').owner = x.place.owner;
  const call = invoke(x, b.declaration(index, Meaning.Class), tree.child(node, 'arguments'), CallFlag.New);
  x.implicitSite(tree.start(node), 'class', call, 'instantiates');
  return b.declaration(index, Meaning.Type);
}

export function creation(x: Context, node: Node): ExprId {
  const { tree } = x;
  const [target, list] = [tree.firstNamed(node), tree.child(node, 'arguments')];
  if (tree.type(target) === 'anonymous_class') return anonymousClass(x, target);
  if (isName(tree.type(target))) return construct(x, target, list);
  const instance = scopeOf(x, target);
  invoke(x, NO_EXPR, list);
  return instance;
}
