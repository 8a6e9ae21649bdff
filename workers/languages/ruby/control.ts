// Sequences, conditions, loops, patterns and exits.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { assignTo } from './assignments.ts';
import { operatorCall } from './calls.ts';
import type { Context } from './context.ts';
import { constant, expression, walkChildren } from './expressions.ts';
import { union } from './locals.ts';
import { Lookup, Op, RbFlag } from './terms.ts';

/** With nothing but names in it, so that it can be walked again. */
const isConstant = (x: Context, node: Node): boolean =>
  x.tree.type(node) === 'constant' ||
  (x.tree.type(node) === 'scope_resolution' &&
    (!x.tree.field(node, 'scope') || isConstant(x, x.tree.field(node, 'scope'))));

/** The instances of a class that has its site already. */
function instanceOf(x: Context, node: Node): ExprId {
  const count = x.b.sites.length;
  const type = constant(x, node, 'references', Lookup.Plain);
  x.b.sites.length = count;
  return x.b.operator(Op.Instance, [type]);
}

/** Notes what `local.is_a?(Class)` says, where a condition is known to hold or to fail. */
export function narrow(x: Context, condition: Node, holds: boolean): void {
  const { tree } = x;
  const type = tree.type(condition);
  const sign = tree.type(tree.field(condition, 'operator'));
  if (type === 'unary' && (sign === '!' || sign === 'not')) narrow(x, tree.field(condition, 'operand'), !holds);
  else if (type === 'binary' && holds && (sign === '&&' || sign === 'and'))
    narrow(x, tree.field(condition, 'right'), true);
  else if (
    type === 'call' &&
    holds &&
    /^(is_a|kind_of|instance_of)\?$/.test(tree.text(tree.field(condition, 'method')))
  ) {
    const [local, tested] = [tree.field(condition, 'receiver'), tree.firstNamed(tree.field(condition, 'arguments'))];
    if (tree.type(local) === 'identifier' && isConstant(x, tested) && x.locals.has(tree.text(local)))
      x.locals.narrow(tree.text(local), instanceOf(x, tested));
  }
}

/** Walks alternatives, and gives the value of whichever runs. */
function oneOf(x: Context, alternatives: readonly (() => ExprId)[]): ExprId {
  const values: ExprId[] = [];
  x.locals.either(alternatives.map((visit) => () => values.push(visit())));
  return union(x.b, values);
}

const valueOr = (x: Context, node: Node): ExprId => (node ? expression(x, node) : x.nil);

function rescue(x: Context, node: Node): ExprId {
  const { tree, b } = x;
  const caught = tree
    .children(tree.field(node, 'exceptions'))
    .map((each) => b.operator(Op.Instance, [expression(x, each)]));
  const name = tree.firstNamed(tree.field(node, 'variable'));
  if (name) assignTo(x, name, caught.length > 0 ? union(b, caught) : NO_EXPR);
  return valueOr(x, tree.field(node, 'body'));
}

function sequence(x: Context, node: Node): ExprId {
  const { tree, locals } = x;
  const values = [x.nil];
  for (let child = tree.firstNamed(node); child; child = tree.nextNamed(child)) {
    const type = tree.type(child);
    if (type === 'rescue' || type === 'ensure') {
      const exits = locals.flow.exits && type === 'ensure';
      locals.flow.exits = false;
      if (type === 'ensure') sequence(x, child);
      else locals.either([undefined, () => values.push(rescue(x, child))]);
      locals.flow.exits ||= exits;
    } else if (type !== 'heredoc_body' && type !== 'empty_statement') values[0] = expression(x, child);
  }
  return values.length === 1 ? values[0]! : union(x.b, values);
}

const condition = (holds: boolean, then: string) => (x: Context, node: Node) => {
  const { tree } = x;
  const test = tree.field(node, 'condition');
  expression(x, test);
  const when = (isTrue: boolean, field: string) => () => {
    narrow(x, test, isTrue);
    return valueOr(x, tree.field(node, field));
  };
  return oneOf(x, [when(holds, then), when(!holds, 'alternative')]);
};

/** Declares the names in a pattern, and walks its values. */
function pattern(x: Context, node: Node): void {
  const { tree } = x;
  const type = tree.type(node);
  if (type === 'identifier') x.locals.assign(tree.text(node), NO_EXPR);
  else if (type === 'keyword_pattern') {
    if (tree.field(node, 'value')) pattern(x, tree.field(node, 'value'));
    else x.locals.assign(x.word(tree.field(node, 'key'))?.text ?? '', NO_EXPR);
  } else if (/(?<!reference)_pattern$|_parameter$/.test(type)) for (const each of tree.children(node)) pattern(x, each);
  else expression(x, node);
}

function cases(x: Context, node: Node): ExprId {
  const { tree } = x;
  const subject = tree.field(node, 'value');
  expression(x, subject);
  const clause = (each: Node) => () => {
    const patterns = tree.fields(each, 'pattern');
    for (const one of patterns) (tree.type(each) === 'when' ? expression : pattern)(x, one);
    const classes = patterns.map((one) => (tree.type(each) === 'when' ? tree.firstNamed(one) : one));
    if (tree.type(subject) === 'identifier' && classes.every((one) => isConstant(x, one)))
      x.locals.narrow(
        tree.text(subject),
        union(
          x.b,
          classes.map((one) => instanceOf(x, one)),
        ),
      );
    expression(x, tree.field(each, 'guard'));
    return valueOr(x, tree.field(each, 'body'));
  };
  const clauses = tree.children(node).filter((each) => /^(when|in_clause)$/.test(tree.type(each)));
  return oneOf(x, [...clauses.map(clause), () => valueOr(x, tree.child(node, 'else'))]);
}

function match(x: Context, node: Node): ExprId {
  expression(x, x.tree.field(node, 'value'));
  pattern(x, x.tree.field(node, 'pattern'));
  return NO_EXPR;
}

function loop(x: Context, node: Node): ExprId {
  const { tree } = x;
  if (tree.type(node) === 'for') {
    const list = expression(x, tree.firstNamed(tree.field(node, 'value')));
    assignTo(x, tree.field(node, 'pattern'), x.b.operator(Op.Item, [list]));
  }
  x.locals.repeat(() => {
    expression(x, tree.field(node, 'condition'));
    expression(x, tree.field(node, 'body'));
  });
  return NO_EXPR;
}

function exit(x: Context, node: Node): ExprId {
  const values = x.tree.children(x.tree.firstNamed(node)).map((each) => expression(x, each));
  const isReturn = x.tree.type(node) === 'return';
  if (isReturn) x.frame.method?.results.push(values.length > 1 ? NO_EXPR : (values[0] ?? x.nil));
  x.locals.flow.exits = true;
  return isReturn || values.length === 0 ? x.never : NO_EXPR;
}

/** `a[b]`, or with a value `a[b] = c`. */
export function subscript(x: Context, node: Node, name: string, value: ExprId[]): ExprId {
  const { tree, frame } = x;
  const [object = 0, ...rest] = tree.children(node);
  if (tree.type(object) === 'self' && frame.method) frame.method.decl.flags |= RbFlag.Wraps;
  const receiver = expression(x, object);
  const args = [...rest.map((each) => expression(x, each)), ...value];
  const isPlain = rest.every((each) => !/^(pair|\w+_argument|(do_)?block)$/.test(tree.type(each)));
  return operatorCall(
    x,
    tree.child(node, '['),
    name,
    receiver,
    isPlain ? args : [x.b.add({ op: 'spread', of: NO_EXPR })],
  );
}

function unary(x: Context, node: Node): ExprId {
  const { sites } = x.b;
  const count = sites.length;
  walkChildren(x, node);
  // `defined?(Name)` is there because the name may be missing.
  if (x.tree.type(x.tree.first(node)) === 'defined?')
    for (const site of sites.slice(count)) site.flags |= EdgeFlag.Tentative;
  return NO_EXPR;
}

const SEQUENCES = 'program body_statement block_body then else do begin parenthesized_statements'.split(' ');

export const STATEMENTS: Record<string, (x: Context, node: Node) => ExprId> = {
  ...Object.fromEntries(SEQUENCES.map((type) => [type, sequence])),
  if: condition(true, 'consequence'),
  elsif: condition(true, 'consequence'),
  conditional: condition(true, 'consequence'),
  unless: condition(false, 'consequence'),
  if_modifier: condition(true, 'body'),
  unless_modifier: condition(false, 'body'),
  rescue_modifier: (x, node) =>
    union(x.b, [
      expression(x, x.tree.field(node, 'body')),
      oneOf(x, [() => x.never, () => expression(x, x.tree.field(node, 'handler'))]),
    ]),
  case: cases,
  case_match: cases,
  match_pattern: match,
  test_pattern: match,
  while: loop,
  until: loop,
  while_modifier: loop,
  until_modifier: loop,
  for: loop,
  return: exit,
  next: exit,
  break: exit,
  unary,
};
