// Calls, object creation, lambdas and method references.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { CallFlag, DeclFlag, EdgeFlag, ParameterFlag } from '../../../server/model/kinds.ts';
import { CONSTRUCTORS, JavaFlag, Meaning, Operator } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { anonymousClass } from './classes.ts';
import type { Context, Sink } from './context.ts';
import { common, expression, objectOf, receiver } from './expressions.ts';
import { readParameter } from './members.ts';
import { statement } from './statements.ts';
import { isAssertion } from './testing.ts';
import { typeArguments, typeOf } from './types.ts';

/** The expressions whose type can depend on the parameter that they are passed to. */
const CONTEXTUAL = new Set([
  'lambda_expression',
  'method_reference',
  'method_invocation',
  'object_creation_expression',
  'ternary_expression',
  'parenthesized_expression',
  'switch_expression',
]);

const STATEMENT = /^(method_invocation|(object_creation|assignment|update)_expression)$/;

/** The call of `callee` with the arguments and type arguments of a node. */
export function invoke(x: Context, callee: ExprId, node: Node, expected = NO_EXPR, flags = 0): ExprId {
  const { b, tree } = x;
  const call = b.reserve();
  const typeArgs = typeArguments(x, tree.field(node, 'type_arguments'));
  let followsFunction = false;
  const args = tree.children(tree.field(node, 'arguments')).map((arg, index) => {
    const type = tree.type(arg);
    const wanted = CONTEXTUAL.has(type) ? b.add({ op: 'argument', call, index }) : NO_EXPR;
    const value = expression(x, arg, wanted);
    followsFunction ||= type === 'lambda_expression' || type === 'method_reference';
    return followsFunction && type === 'method_invocation' ? b.operator(Operator.Late, [value, wanted]) : value;
  });
  return b.define(call, { op: 'call', callee, args, typeArgs, expected, flags });
}

export function methodInvocation(x: Context, node: Node, expected: ExprId): ExprId {
  const { b, tree } = x;
  const nameNode = tree.field(node, 'name');
  const name = x.text(nameNode);
  const object = tree.field(node, 'object');
  const callee = object ? b.member(objectOf(x, node), name, Meaning.Method) : x.name(name, Meaning.Method);
  const call = invoke(x, callee, node, expected);
  const isSuper = object && (tree.type(object) === 'super' || tree.type(tree.nextNamed(object)) === 'super');
  b.site(nameNode, call, 'calls', isSuper ? EdgeFlag.NamesBase : 0);
  if (isAssertion(name)) b.assertion(node);
  return call;
}

/** Whether a statement is `this(...)` or `super(...)`, which after other statements is parsed as a method's call. */
export const invokesConstructor = ({ tree }: Context, node: Node): boolean =>
  tree.type(node) === 'explicit_constructor_invocation' ||
  /^(this|super)$/.test(tree.text(tree.field(tree.firstNamed(node), 'name')));

export function constructorInvocation(x: Context, node: Node): void {
  const keyword = x.tree.field(node, 'constructor') || x.tree.field(node, 'name');
  const owner = x.place.inClass?.[x.text(keyword) === 'this' ? 'self' : 'superclass'] ?? NO_EXPR;
  expression(x, x.tree.field(node, 'object'));
  x.b.site(keyword, invoke(x, x.b.member(owner, CONSTRUCTORS), node), 'calls', EdgeFlag.Implicit);
}

export function creation(x: Context, node: Node, expected: ExprId): ExprId {
  const { b, tree } = x;
  const outer = tree.type(tree.first(node)) === 'new' ? undefined : expression(x, tree.first(node));
  const typeNode = tree.field(node, 'type');
  const firstSite = b.sites.length;
  const callee = typeOf(x, typeNode, 'instantiates', Meaning.Qualifier, outer);
  const site = b.sites.slice(firstSite).find(({ kind }) => kind === 'instantiates');
  const call = invoke(x, callee, node, expected, CallFlag.New);
  if (site) site.expr = call;
  const body = tree.child(node, 'class_body');
  return body ? anonymousClass(x, body, call) : call;
}

function lambdaParameters(x: Context, list: Node, expected: ExprId): ExprId[] {
  const { b, tree } = x;
  return (tree.type(list) === 'identifier' ? [list] : tree.children(list)).map((node, index) => {
    const written = tree.type(node) === 'identifier' ? { name: node, type: NO_EXPR } : readParameter(x, node);
    const type = written.type || b.add({ op: 'parameter-of', of: expected, index });
    x.declareLocal(written.name, type);
    const flags = written.type ? 0 : ParameterFlag.Contextual;
    return b.parameter(x.text(written.name), type, flags);
  });
}

export function lambda(x: Context, node: Node, expected: ExprId): ExprId {
  const { b, tree } = x;
  const body = tree.field(node, 'body');
  const isBlock = tree.type(body) === 'block';
  const flags = DeclFlag.Local | DeclFlag.Inferred | (STATEMENT.test(tree.type(body)) ? JavaFlag.Statement : 0);
  const decl = b.declare({ kind: 'function', parent: x.place.owner, node, body, flags });
  const returns: Sink = { expected: expected && b.add({ op: 'result-of', of: expected }), values: [] };
  x.within(
    () => {
      decl.params = lambdaParameters(x, tree.field(node, 'parameters'), expected);
      if (isBlock) statement(x, body);
      else returns.values.push(expression(x, body, returns.expected));
    },
    { owner: decl.index, returns, yields: undefined },
  );
  // A block that only throws suits any result.
  if (returns.values.length > 0) decl.type = common(x, returns.values);
  else if (!tree.child(body, 'throw_statement')) decl.type = b.primitive('void');
  return b.declaration(decl.index);
}

export function methodReference(x: Context, node: Node, expected: ExprId): ExprId {
  const { b, tree } = x;
  const qualifier = receiver(x, tree.first(node));
  typeArguments(x, tree.child(node, 'type_arguments'));
  const keyword = tree.child(node, 'new');
  const nameNode = keyword || tree.children(node).at(-1)!;
  const member = b.member(qualifier, keyword ? CONSTRUCTORS : x.text(nameNode), Meaning.Method);
  const reference = b.operator(Operator.MethodReference, [qualifier, member, expected], keyword ? CONSTRUCTORS : '');
  b.site(nameNode, reference, 'references', keyword ? EdgeFlag.Implicit : EdgeFlag.NamesBase);
  return reference;
}
