// Expressions. Each gives the placeholder for its type; `expected` is the type that its place wants.
import { Rule } from '../../../server/model/demand.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { FIELD, SLICE } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { stringValue } from './attributes.ts';
import { call, closure, structLiteral } from './calls.ts';
import type { Context } from './context.ts';
import { macroInvocation } from './macros.ts';
import { path } from './paths.ts';
import { casesIn, pattern } from './patterns.ts';
import { statements } from './statements.ts';
import { futureOf, typeArguments, typeOf } from './types.ts';
import { binaryOperator, callTrait, unaryOperator } from './unnamed.ts';

const MAX_EVIDENCE = 6;
/** These pass on what is expected of them, so their parts are judged in their place. */
const HOLDERS = /^((unsafe_|const_)?block|(if|match|parenthesized|reference|unary)_expression)$/;
const COMPARISONS = /^(==|!=|<=?|>=?|&&|\|\|)$/;

/** Notes what a use says about the type of a variable, if its `let` left that open. */
export function learn(x: Context, node: Node, type: () => ExprId): void {
  const evidence = x.tree.type(node) === 'identifier' ? x.locals.get(x.name(node))?.evidence : undefined;
  if (evidence && evidence.length < MAX_EVIDENCE) evidence.push(type());
}

function field(x: Context, node: Node, flags: number): ExprId {
  const name = x.tree.field(node, 'field');
  const expr = x.b.member(expression(x, x.tree.field(node, 'value')), x.name(name), FIELD);
  if (x.tree.type(name) === 'field_identifier') x.site(name, expr, 'accesses-property', flags);
  return expr;
}

/** An expression that is assigned to or borrowed mutably. */
const place = (x: Context, node: Node, flags: number): ExprId =>
  x.tree.type(node) === 'field_expression' ? field(x, node, flags) : expression(x, node);

function assignment(x: Context, node: Node, flags: number): ExprId {
  const left = x.tree.field(node, 'left');
  const target = x.tree.text(left) === '_' ? NO_EXPR : place(x, left, flags);
  const isLocal = x.tree.type(left) === 'identifier';
  const value = expression(x, x.tree.field(node, 'right'), isLocal || flags !== EdgeFlag.Write ? NO_EXPR : target);
  if (flags !== EdgeFlag.Write) x.demand(node, x.tree.type(x.tree.field(node, 'operator')), target, value);
  else if (isLocal) x.b.gives(x.range(x.tree.field(node, 'right')), value, target);
  if (flags === EdgeFlag.Write) learn(x, left, () => value);
  else binaryOperator(x, x.tree.field(node, 'operator'), target);
  return x.b.tuple([]);
}

const condition = (x: Context, node: Node): void => x.demand(node, Rule.Condition, expression(x, node));

function conditional(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree } = x;
  const consequence = x.locals.within(() => {
    condition(x, tree.field(node, 'condition'));
    return expression(x, tree.field(node, 'consequence'), expected);
  });
  return x.either([consequence, expression(x, tree.firstNamed(tree.field(node, 'alternative')), expected)]);
}

function match(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree } = x;
  const value = expression(x, tree.field(node, 'value'));
  const cases: ExprId[] = [];
  const arm = (each: Node): ExprId => {
    if (tree.type(each) !== 'match_arm') return (cases.push(NO_EXPR), expression(x, each));
    const firstSite = x.b.sites.length;
    const head = tree.field(each, 'pattern');
    pattern(x, tree.first(head), value);
    cases.push(...casesIn(x, tree.first(head), x.b.sites.slice(firstSite)));
    condition(x, tree.field(head, 'condition'));
    return expression(x, tree.field(each, 'value'), expected);
  };
  const arms = tree.children(tree.field(node, 'body')).map((each) => x.locals.within(() => arm(each)));
  // `matches!` is read as a match of one arm.
  const isWritten = x.b.text.startsWith('match ', x.range(node).start);
  if (isWritten && cases.length > 0 && !cases.includes(NO_EXPR))
    x.demand(node, Rule.Cases, cases[0]!, x.b.tuple(cases));
  return x.either(arms);
}

function loop(x: Context, node: Node): ExprId {
  const { tree, breaks: outer } = x;
  const breaks = (x.breaks = []);
  x.locals.within(() => {
    const items = expression(x, tree.field(node, 'value'));
    pattern(x, tree.field(node, 'pattern'), items && x.operator('associated', [items], 'Item'));
    condition(x, tree.field(node, 'condition'));
    expression(x, tree.field(node, 'body'));
  });
  x.breaks = outer;
  return x.either(breaks);
}

function binary(x: Context, node: Node): ExprId {
  const { tree } = x;
  const left = expression(x, tree.field(node, 'left'));
  x.demand(node, tree.type(tree.field(node, 'operator')), left, expression(x, tree.field(node, 'right')));
  binaryOperator(x, tree.field(node, 'operator'), left);
  const isComparison = COMPARISONS.test(tree.type(tree.field(node, 'operator')));
  return isComparison ? x.b.primitive('bool') : x.b.add({ op: 'same', of: x.operator('arithmetic', [left]) });
}

/** The type that a literal has, or its form if the context decides that. */
function scalarOf(form: string, text: string): string {
  if (form === 'char_literal') return text.startsWith('b') ? 'u8' : 'char';
  const suffix = (text.startsWith('0x') ? /[iu](\d+|size)$/ : /[iuf](\d+|size)$/).exec(text);
  return suffix?.[0] ?? (form === 'integer_literal' ? '{integer}' : '{float}');
}

const operands = (x: Context, node: Node): ExprId[] => x.tree.children(node).map((each) => expression(x, each));

export function expression(x: Context, node: Node, expected = NO_EXPR): ExprId {
  const value = read(x, node, expected);
  return expected === NO_EXPR || HOLDERS.test(x.tree.type(node)) ? value : x.b.gives(x.range(node), value, expected);
}

function read(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree, b } = x;
  switch (tree.type(node)) {
    case 'self':
    case 'identifier': {
      const local = x.locals.get(x.name(node));
      if (local && expected !== NO_EXPR) learn(x, node, () => expected);
      return local ? local.expr : path(x, node, Space.Value, 'references');
    }
    case 'scoped_identifier':
      return path(x, node, Space.Value, 'references');
    case 'field_expression':
      return field(x, node, EdgeFlag.Read);
    case 'call_expression':
      return call(x, node, expected);
    case 'generic_function': {
      const of = expression(x, tree.field(node, 'function'));
      return b.add({ op: 'apply', of, args: typeArguments(x, tree.field(node, 'type_arguments')) });
    }
    case 'macro_invocation':
      return macroInvocation(x, node);
    case 'closure_expression':
      return closure(x, node, expected);
    case 'struct_expression':
      return structLiteral(x, node);
    case 'block':
      return x.locals.within(() => statements(x, node, expected));
    case 'async_block': {
      // `return` leaves only the block.
      const { result } = x;
      x.result = NO_EXPR;
      const value = expression(x, tree.firstNamed(node));
      x.result = result;
      return futureOf(x, value);
    }
    case 'unsafe_block':
    case 'const_block':
    case 'parenthesized_expression':
      return expression(x, tree.firstNamed(node), expected);
    case 'unary_expression': {
      const operand = expression(x, tree.firstNamed(node), expected);
      unaryOperator(x, tree.first(node), operand);
      return operand;
    }
    case 'reference_expression': {
      const value = tree.field(node, 'value');
      const isChanged = tree.child(node, 'mutable_specifier') && tree.type(value) === 'field_expression';
      return isChanged ? field(x, value, EdgeFlag.Read | EdgeFlag.Write) : expression(x, value, expected);
    }
    case 'try_expression':
      return x.operator('try', operands(x, node));
    case 'await_expression':
      return x.operator('associated', operands(x, node), 'Output');
    case 'index_expression': {
      const [of = NO_EXPR, index = NO_EXPR] = operands(x, node);
      x.demand(node, Rule.Index, of, index);
      callTrait(x, x.range(tree.child(node, '[')), of, 'Index');
      return x.operator('index', [of, index]);
    }
    case 'range_expression':
      return x.operator('model', [x.either(operands(x, node))], 'Range');
    case 'type_cast_expression':
      expression(x, tree.field(node, 'value'));
      return typeOf(x, tree.field(node, 'type'));
    case 'binary_expression':
      return binary(x, node);
    case 'assignment_expression':
      return assignment(x, node, EdgeFlag.Write);
    case 'compound_assignment_expr':
      return assignment(x, node, EdgeFlag.Read | EdgeFlag.Write);
    case 'if_expression':
      return conditional(x, node, expected);
    case 'let_condition':
      pattern(x, tree.field(node, 'pattern'), expression(x, tree.field(node, 'value')));
      return NO_EXPR;
    case 'match_expression':
      return match(x, node, expected);
    case 'for_expression':
    case 'while_expression':
    case 'loop_expression':
      return loop(x, node);
    case 'return_expression':
      expression(x, tree.firstNamed(node), x.result);
      return b.primitive('never');
    case 'break_expression':
    case 'continue_expression': {
      const values = operands(x, node);
      if (!tree.child(node, 'label')) x.breaks.push(...values);
      return b.primitive('never');
    }
    case 'unit_expression':
    case 'tuple_expression':
      return x.b.tuple(operands(x, node));
    case 'array_expression':
      return b.applied(SLICE, operands(x, node)[0] ?? NO_EXPR);
    case 'string_literal':
    case 'raw_string_literal':
      return /^br?#*"/.test(tree.text(node))
        ? b.applied(SLICE, b.primitive('u8'))
        : b.primitive('string', stringValue(tree, node));
    case 'boolean_literal':
      return b.primitive('bool');
    case 'integer_literal':
    case 'float_literal':
    case 'char_literal':
      return x.operator('scalar', [], scalarOf(tree.type(node), tree.text(node)));
    case 'type_identifier':
    case 'scoped_type_identifier':
    case 'generic_type':
      return typeOf(x, node);
    case '':
    case 'label':
    case 'lifetime':
    case 'attribute_item':
    case 'token_tree':
      return NO_EXPR;
    default:
      // Chains of `let`, and whatever the parser could make out inside an error.
      statements(x, node);
      return NO_EXPR;
  }
}
