// Everything that has parameters: functions, methods, lambdas and signatures.
import { TsField, TsFlag } from './terms.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, ParameterFlag, Space } from '../../../server/model/kinds.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { decorate, parameterProperty } from './members.ts';
import { expression } from './expressions.ts';
import { bindLocal, destructure } from './patterns.ts';
import { functionBody, returned } from './statements.ts';
import { type, typeParameters } from './types.ts';
import type { FunctionState, Placement, Receiver, Context } from './context.ts';

export interface CallableOptions {
  /** The function type that unannotated parameters and the result are taken from. */
  expected?: ExprId;
  receiver?: Receiver;
}

export function isFunction(x: Context, node: Node): boolean {
  const kind = x.tree.type(node);
  return kind === 'arrow_function' || kind === 'function_expression' || kind === 'generator_function';
}

/** The JavaScript grammar has bare patterns where that of TypeScript has parameter nodes. */
function partsOf(x: Context, node: Node): { pattern: Node; value: Node } {
  const { tree } = x;
  const kind = tree.type(node);
  if (kind === 'assignment_pattern') return { pattern: tree.field(node, 'left'), value: tree.field(node, 'right') };
  if (!kind.endsWith('_parameter')) return { pattern: node, value: 0 };
  return { pattern: tree.field(node, 'pattern'), value: tree.field(node, 'value') };
}

function parameter(x: Context, node: Node, index: number, owner: Draft, expected: ExprId): ExprId {
  const { tree, b } = x;
  const { pattern, value } = partsOf(x, node);
  const isRest = tree.type(pattern) === 'rest_pattern';
  const target = isRest ? tree.firstNamed(pattern) : pattern;
  const name = tree.type(target) === 'identifier' ? tree.text(target) : '';
  let flags = isRest ? ParameterFlag.Rest | ParameterFlag.Packed : 0;
  if (value || tree.type(node) === 'optional_parameter') flags |= ParameterFlag.Optional;

  const property = owner.kind === 'constructor' ? parameterProperty(x, node, target, owner) : undefined;
  decorate(x, property, tree.fields(node, 'decorator'));
  let declared = type(x, tree.field(node, 'type')) || (x.docs?.parameter(owner, name, index, isRest) ?? NO_EXPR);
  if (!declared && expected) {
    flags |= ParameterFlag.Contextual;
    declared = b.add({ op: 'parameter-of', of: expected, index });
    if (isRest) declared = b.operator('parameters', [expected], String(index));
  }
  const initial = expression(x, value, declared);
  if (initial && (!declared || flags & ParameterFlag.Contextual)) {
    declared = b.operator('or', [declared, b.operator('widen', [initial])]);
  }
  if (property) property.type = declared;
  destructure(x, target, declared, bindLocal);
  return b.add({ op: 'parameter', name, type: declared, flags });
}

function parameters(x: Context, node: Node, decl: Draft, expected: ExprId): void {
  const { tree } = x;
  const single = tree.field(node, 'parameter');
  const nodes = single ? [single] : tree.children(tree.field(node, 'parameters'));
  if (tree.type(tree.field(nodes[0] ?? 0, 'pattern')) === 'this') {
    x.receiver = { ...x.receiver, self: type(x, tree.field(nodes.shift()!, 'type')) };
    // A function type lends its `this` to the functions that are written where it is expected.
    if (tree.type(node) === 'function_type') TsField.self.set(decl, x.receiver.self);
  }
  decl.params = nodes.map((each, index) => parameter(x, each, index, decl, expected));
}

/** A lambda whose body only tests its parameter is a type guard, as in `filter((x) => x instanceof A)`. */
function inferredGuard(x: Context, node: Node, body: Node): ExprId {
  const { tree, b } = x;
  const [only, second] = tree.children(tree.field(node, 'parameters'));
  const name = tree.field(node, 'parameter') || (only && !second ? partsOf(x, only).pattern : 0);
  const isTest = /^(binary|call|unary)_expression$/.test(tree.type(body));
  if (!isTest || tree.type(name) !== 'identifier') return NO_EXPR;
  const key = String(x.values.get(tree.text(name))?.expr);
  const narrowed = x.narrowing.factsOf(body, true).get(key);
  return narrowed ? b.operator('guard', [x.narrowing.exprOf(body), narrowed, Number(key)]) : NO_EXPR;
}

function inferredResult(x: Context, node: Node, { returns, yields }: FunctionState): ExprId {
  const { tree, b } = x;
  const isAsync = tree.child(node, 'async') !== 0;
  if (tree.child(node, '*')) return x.standard(isAsync ? 'AsyncGenerator' : 'Generator', x.union(yields));
  const result = returns.length > 0 ? x.union(returns) : b.primitive('void');
  return isAsync ? x.standard('Promise', b.operator('await', [result])) : result;
}

function readBody(x: Context, node: Node, decl: Draft, wanted: ExprId): void {
  const { tree, b } = x;
  const body = tree.field(node, 'body');
  const outer = x.function;
  const unwrapping = tree.child(node, '*') ? 'returned' : tree.child(node, 'async') ? 'await' : undefined;
  const state: FunctionState = (x.function = {
    decl,
    returns: [],
    yields: [],
    expectedReturn: wanted && unwrapping ? b.operator(unwrapping, [wanted]) : wanted,
    expectedYield: wanted && tree.child(node, '*') ? b.operator('item', [wanted]) : NO_EXPR,
  });
  if (tree.type(body) === 'statement_block') functionBody(x, body);
  else returned(x, body);
  if (decl.type === NO_EXPR) {
    decl.type = inferredGuard(x, node, body) || inferredResult(x, node, state);
    decl.flags |= DeclFlag.Inferred;
  }
  x.function = outer;
}

/** Fills in a declaration from a node with parameters, and reads its body. */
export function callable(x: Context, node: Node, decl: Draft, options: CallableOptions = {}): void {
  const { tree, b } = x;
  const { expected = NO_EXPR } = options;
  const keepsThis = tree.type(node) === 'arrow_function' || !tree.field(node, 'body');
  const receiver = options.receiver ?? (keepsThis ? x.receiver : { self: expected && b.operator('this', [expected]) });
  x.withReceiver(receiver, () =>
    x.inside(decl, () => {
      typeParameters(x, decl, node);
      x.docs?.templates(decl);
      const ownName = isFunction(x, node) ? tree.field(node, 'name') : 0;
      if (ownName) x.values.set(tree.text(ownName), { expr: b.declaration(decl.index), isSymbol: decl.name !== '' });
      if (!keepsThis) x.values.set('arguments', { expr: x.standard('Array', NO_EXPR) });
      parameters(x, node, decl, expected);
      decl.type = type(x, tree.field(node, 'return_type') || tree.field(node, 'type'));
      decl.type ||= x.docs?.tagged(decl.start, 'returns') ?? NO_EXPR;
      const self = x.docs?.tagged(decl.start, 'this');
      if (self) x.receiver = { self };
      if (!tree.field(node, 'body')) decl.flags |= DeclFlag.Bodiless;
      else readBody(x, node, decl, decl.type || (expected && b.add({ op: 'result-of', of: expected })));
    }),
  );
}

export function lambda(x: Context, node: Node, expected: ExprId): ExprId {
  const decl = x.anonymous('function', node, x.tree.field(node, 'body'));
  callable(x, node, decl, { expected });
  return x.b.declaration(decl.index);
}

/** A function that is given a name by what it initializes. With an annotation, that is its type to others. */
export function namedFunction(x: Context, node: Node, decl: Draft, annotation: ExprId, receiver?: Receiver): void {
  const body = x.tree.field(node, 'body');
  if (body) decl.bodyStart = x.tree.start(body);
  if (annotation) {
    TsField.annotation.set(decl, annotation);
    decl.flags |= TsFlag.Annotated;
  }
  if (decl.kind === 'function') x.expandable.set(`${decl.parentIndex} ${decl.name}`, decl);
  const isConstructor = x.isJavaScript && /^[A-Z]/.test(decl.name) && x.tree.type(node) !== 'arrow_function';
  receiver ??= isConstructor ? instanceReceiver(x, decl) : undefined;
  callable(x, node, decl, { expected: annotation, receiver });
}

/** `this` in a constructor function and in the methods of its prototype. */
export function instanceReceiver(x: Context, owner: Draft): Receiver {
  return { self: x.b.operator('instance', [x.b.declaration(owner.index, Space.Value)]), owner };
}

/** Callers see the overload signatures, and not the implementation that follows them. */
export function hideImplementation(x: Context, decl: Draft): void {
  const key = `overloads ${decl.parentIndex} ${decl.name} ${decl.flags & DeclFlag.Static}`;
  if (decl.flags & DeclFlag.Bodiless) x.members.add(key);
  else if (x.members.has(key)) {
    decl.flags |= TsFlag.Hidden;
    decl.merges = true;
  }
}

export function functionDeclaration(x: Context, node: Node, at: Placement, name = x.tree.field(node, 'name')): Draft {
  const decl = x.declareAt(at, 'function', node, name);
  namedFunction(x, node, decl, x.docs?.tagged(at.start, 'type') ?? NO_EXPR);
  hideImplementation(x, decl);
  return decl;
}
