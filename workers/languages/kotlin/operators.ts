// Operators, which are calls of functions, and the smart casts that conditions make.
import { NONE } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { lambda, namedCall } from './calls.ts';
import type { Context, Fact, Test } from './context.ts';
import { common, expression, given, type Use } from './expressions.ts';
import { annotationsIn } from './modifiers.ts';
import { Operator } from './terms.ts';
import { typeOf } from './types.ts';

const FUNCTIONS = new Map(
  Object.entries({
    '+': 'plus',
    '-': 'minus',
    '*': 'times',
    '/': 'div',
    '%': 'rem',
    '..': 'rangeTo',
    '..<': 'rangeUntil',
    '<': 'compareTo',
    '>': 'compareTo',
    '<=': 'compareTo',
    '>=': 'compareTo',
  }),
);

const OPERATIONS = new Set(
  'binary unary infix range in is as annotated labeled'.split(' ').map((each) => `${each}_expression`),
);

export const isOperation = ({ tree }: Context, node: Node): boolean => OPERATIONS.has(tree.type(node));

/** A Boolean that says something about types. */
export function tested(x: Context, { yes = NONE, no = NONE }: Partial<Test>): ExprId {
  const plain = x.b.primitive('boolean');
  if (yes.length + no.length === 0) return plain;
  const value = x.b.add({ op: 'same', of: plain });
  x.tests.set(value, { yes, no });
  return value;
}

export function factOf(x: Context, value: ExprId, type: ExprId): Fact[] {
  const path = x.paths.get(value);
  return path === undefined ? [] : [[path, value, type]];
}

/** The call that an operator makes. Numbers and strings have theirs built in. */
function applied(x: Context, token: Node, name: string, left: ExprId, right?: ExprId): ExprId {
  const { b } = x;
  const [isText, operands] = [
    b.exprs[left]!.op === 'primitive' && b.exprs[left].name === 'string',
    right === undefined ? [] : [right],
  ];
  if (isText && name === 'plus') return b.primitive('string');
  const value = b.operator(Operator.Arithmetic, [x.unnamedCall(left, name, operands), left, ...operands], name);
  return x.unnamedSite(token, name, value);
}

export const stepped = (x: Context, token: Node, value: ExprId): ExprId =>
  applied(x, token, x.tree.type(token) === '++' ? 'inc' : 'dec', value);

/** More than this many smart casts of one condition are dropped. */
const MAX_FACTS = 32;

function logical(x: Context, isAnd: boolean, left: ExprId, readRight: () => ExprId): ExprId {
  const side = isAnd ? 'yes' : 'no';
  const before = x.tests.get(left)?.[side] ?? NONE;
  const right = x.within(() => (x.assume(before), readRight()));
  if (x.exits.has(right)) x.assume(x.tests.get(left)?.[isAnd ? 'no' : 'yes']);
  return tested(x, { [side]: [...before, ...(x.tests.get(right)?.[side] ?? NONE)].slice(0, MAX_FACTS) });
}

/** `x.casts` has what holds if a value such as `a as? B` is not null. */
function combined(x: Context, node: Node, left: ExprId, readRight: (expected?: ExprId) => ExprId): ExprId {
  const token = x.tree.next(x.tree.first(node));
  const sign = x.tree.type(token);
  if (sign === '&&' || sign === '||') return logical(x, sign === '&&', left, readRight);
  const right = readRight(sign === '?:' ? left : NO_EXPR);
  if (sign === '?:') {
    if (x.exits.has(right)) x.assume(x.casts.get(left));
    return common(x, [left, right]);
  }
  const casts = x.casts.get(left);
  if (casts && (sign === '==' || sign === '!=') && x.b.exprs[right]!.op === 'primitive')
    return tested(x, (sign === '==') === (right === x.b.primitive('null')) ? { no: casts } : { yes: casts });
  const name = FUNCTIONS.get(sign);
  if (sign === 'in' || sign === '!in') x.unnamedSite(token, 'contains', x.unnamedCall(right, 'contains', [left]));
  const value = name && applied(x, token, name, left, right);
  return value && name !== 'compareTo' ? value : x.b.primitive('boolean');
}

/** Walks down the left in a loop, since a concatenation can have thousands of terms. */
function binary(x: Context, node: Node, expected: ExprId, suffixes: readonly Node[]): ExprId {
  const { tree } = x;
  const chain: Node[] = [];
  let left = node;
  do chain.push(left);
  while (tree.type((left = tree.first(left))) === 'binary_expression');
  let value = expression(x, left, tree.child(chain.at(-1)!, '?:') ? expected : NO_EXPR);
  for (const each of chain.toReversed()) {
    const right = tree.nextNamed(tree.first(each));
    const readRight = (like = NO_EXPR) =>
      expression(x, right, like && (expected || like), each === node ? suffixes : NONE);
    value = combined(x, each, value, readRight);
  }
  return value;
}

function prefixed(x: Context, node: Node, suffixes: readonly Node[]): ExprId {
  const { tree } = x;
  const token = tree.first(node);
  const sign = tree.type(token);
  const isStep = sign === '++' || sign === '--';
  const use = { flags: EdgeFlag.Read | (isStep ? EdgeFlag.Write : 0) };
  const operand = expression(x, tree.firstNamed(node), NO_EXPR, suffixes, use);
  if (isStep) return stepped(x, token, operand) && operand;
  const test = x.tests.get(operand);
  if (sign === '!' && test) return tested(x, { yes: test.no, no: test.yes });
  if (x.b.exprs[operand]!.op === 'primitive' && x.b.exprs[operand].name !== 'string') return operand;
  return applied(x, token, sign === '!' ? 'not' : sign === '-' ? 'unaryMinus' : 'unaryPlus', operand);
}

function cast(x: Context, node: Node): ExprId {
  const { tree } = x;
  const value = expression(x, tree.field(node, 'left'));
  const isSafe = tree.child(node, 'as?') !== 0;
  const type = typeOf(x, tree.field(node, 'right'), 'uses-type', isSafe);
  const facts = factOf(x, value, type);
  if (tree.type(node) === 'is_expression') return tested(x, tree.child(node, 'is') ? { yes: facts } : { no: facts });
  const result = x.b.add({ op: 'same', of: type });
  if (isSafe) x.casts.set(result, facts);
  else x.assume(facts);
  return result;
}

export function operation(x: Context, node: Node, expected: ExprId, suffixes: readonly Node[], use: Use): ExprId {
  const { tree } = x;
  const [first = 0, second = 0, third = 0] = tree.children(node);
  switch (tree.type(node)) {
    case 'unary_expression':
      return prefixed(x, node, suffixes);
    case 'is_expression':
    case 'as_expression':
      return cast(x, node);
    case 'annotated_expression':
      annotationsIn(x, first);
      return expression(x, second, expected, suffixes, use);
    case 'labeled_expression':
      if (tree.type(second) === 'lambda_literal') return lambda(x, second, expected, tree.text(first).slice(0, -1));
      return expression(x, second, expected, suffixes);
    case 'infix_expression':
      return namedCall(
        x,
        { receiver: expression(x, first), name: second, whole: node },
        { nodes: [third], expected, hung: suffixes },
      );
    default:
      return binary(x, node, expected, suffixes);
  }
}

export function assignment(x: Context, node: Node): void {
  const { tree } = x;
  const [left, token, right] = ['left', 'operator', 'right'].map((name) => tree.field(node, name)) as [
    Node,
    Node,
    Node,
  ];
  if (tree.type(token) !== '=') {
    const target = expression(x, left, NO_EXPR, NONE, { flags: EdgeFlag.Read | EdgeFlag.Write });
    const [name, value] = [FUNCTIONS.get(tree.type(token)[0]!) ?? '', expression(x, right)];
    for (const each of [name, `${name}Assign`]) applied(x, token, each, target, value);
    return;
  }
  let isStored = false;
  const stored = () => ((isStored = true), expression(x, right));
  const target = expression(x, left, NO_EXPR, NONE, { flags: EdgeFlag.Write, stored });
  if (isStored) return;
  const value = given(x, right, target);
  const path = x.paths.get(target);
  if (path === undefined) return;
  // An assignment ends the smart casts of a variable, and makes one.
  const isNull = x.b.exprs[value]!.op === 'primitive';
  x.narrowed.set(path, target);
  if (!isNull && tree.type(left) === 'identifier' && path[0] === '#') x.assume([[path, target, value]]);
}
