// Expressions. Each gives the placeholder for its type; `expected` is the type that its place wants.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { FIELD, SLICE, STD } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { stringValue } from './attributes.ts';
import { call, closure, structLiteral } from './calls.ts';
import type { Context } from './context.ts';
import { macroInvocation } from './macros.ts';
import { path } from './paths.ts';
import { pattern } from './patterns.ts';
import { statements } from './statements.ts';
import { futureOf, typeArguments, typeOf } from './types.ts';

const MAX_EVIDENCE = 6;
const COMPARISONS = /^(==|!=|<=?|>=?|&&|\|\|)$/;

/** Notes what a use says about the type of a variable, if its `let` left that open. */
export function learn(cx: Context, node: Node, type: () => ExprId): void {
  const evidence = cx.tree.type(node) === 'identifier' ? cx.locals.get(cx.name(node))?.evidence : undefined;
  if (evidence && evidence.length < MAX_EVIDENCE) evidence.push(type());
}

function field(cx: Context, node: Node, flags: number): ExprId {
  const name = cx.tree.field(node, 'field');
  const expr = cx.b.member(expression(cx, cx.tree.field(node, 'value')), cx.name(name), FIELD);
  if (cx.tree.type(name) === 'field_identifier') cx.site(name, expr, 'accesses-property', flags);
  return expr;
}

/** An expression that is assigned to or borrowed mutably. */
const place = (cx: Context, node: Node, flags: number): ExprId =>
  cx.tree.type(node) === 'field_expression' ? field(cx, node, flags) : expression(cx, node);

function assignment(cx: Context, node: Node, flags: number): ExprId {
  const left = cx.tree.field(node, 'left');
  const target = cx.tree.text(left) === '_' ? NO_EXPR : place(cx, left, flags);
  const isLocal = cx.tree.type(left) === 'identifier';
  const value = expression(cx, cx.tree.field(node, 'right'), isLocal ? NO_EXPR : target);
  if (flags === EdgeFlag.Write) learn(cx, left, () => value);
  return cx.tuple([]);
}

function conditional(cx: Context, node: Node, expected: ExprId): ExprId {
  const { tree } = cx;
  const consequence = cx.locals.within(() => {
    expression(cx, tree.field(node, 'condition'));
    return expression(cx, tree.field(node, 'consequence'), expected);
  });
  return cx.either([consequence, expression(cx, tree.firstNamed(tree.field(node, 'alternative')), expected)]);
}

function match(cx: Context, node: Node, expected: ExprId): ExprId {
  const { tree } = cx;
  const value = expression(cx, tree.field(node, 'value'));
  const arm = (each: Node): ExprId => {
    if (tree.type(each) !== 'match_arm') return expression(cx, each);
    const head = tree.field(each, 'pattern');
    pattern(cx, tree.first(head), value);
    expression(cx, tree.field(head, 'condition'));
    return expression(cx, tree.field(each, 'value'), expected);
  };
  return cx.either(tree.children(tree.field(node, 'body')).map((each) => cx.locals.within(() => arm(each))));
}

function loop(cx: Context, node: Node): ExprId {
  const { tree, breaks: outer } = cx;
  const breaks = (cx.breaks = []);
  cx.locals.within(() => {
    const items = expression(cx, tree.field(node, 'value'));
    pattern(cx, tree.field(node, 'pattern'), items && cx.operator('associated', [items], 'Item'));
    expression(cx, tree.field(node, 'condition'));
    expression(cx, tree.field(node, 'body'));
  });
  cx.breaks = outer;
  return cx.either(breaks);
}

function binary(cx: Context, node: Node): ExprId {
  const { tree } = cx;
  const left = expression(cx, tree.field(node, 'left'));
  expression(cx, tree.field(node, 'right'));
  const isComparison = COMPARISONS.test(tree.type(tree.field(node, 'operator')));
  return isComparison ? cx.b.primitive('bool') : cx.b.add({ op: 'same', of: cx.operator('arithmetic', [left]) });
}

const operands = (cx: Context, node: Node): ExprId[] => cx.tree.children(node).map((each) => expression(cx, each));

export function expression(cx: Context, node: Node, expected = NO_EXPR): ExprId {
  const { tree, b } = cx;
  switch (tree.type(node)) {
    case 'self':
    case 'identifier': {
      const local = cx.locals.get(cx.name(node));
      if (local && expected !== NO_EXPR) learn(cx, node, () => expected);
      return local ? local.expr : path(cx, node, Space.Value, 'references');
    }
    case 'scoped_identifier':
      return path(cx, node, Space.Value, 'references');
    case 'field_expression':
      return field(cx, node, EdgeFlag.Read);
    case 'call_expression':
      return call(cx, node, expected);
    case 'generic_function': {
      const of = expression(cx, tree.field(node, 'function'));
      return b.add({ op: 'apply', of, args: typeArguments(cx, tree.field(node, 'type_arguments')) });
    }
    case 'macro_invocation':
      return macroInvocation(cx, node);
    case 'closure_expression':
      return closure(cx, node, expected);
    case 'struct_expression':
      return structLiteral(cx, node);
    case 'block':
      return cx.locals.within(() => statements(cx, node, expected));
    case 'async_block':
      return futureOf(cx, expression(cx, tree.firstNamed(node)));
    case 'unsafe_block':
    case 'const_block':
    case 'parenthesized_expression':
    case 'unary_expression':
      return expression(cx, tree.firstNamed(node), expected);
    case 'reference_expression': {
      const value = tree.field(node, 'value');
      const isChanged = tree.child(node, 'mutable_specifier') && tree.type(value) === 'field_expression';
      return isChanged ? field(cx, value, EdgeFlag.Read | EdgeFlag.Write) : expression(cx, value, expected);
    }
    case 'try_expression':
      return cx.operator('try', operands(cx, node));
    case 'await_expression':
      return cx.operator('associated', operands(cx, node), 'Output');
    case 'index_expression': {
      const [of = NO_EXPR, index = NO_EXPR] = operands(cx, node);
      return cx.operator('index', [of, index]);
    }
    case 'range_expression':
      return cx.operator('model', [cx.either(operands(cx, node))], 'Range');
    case 'type_cast_expression':
      expression(cx, tree.field(node, 'value'));
      return typeOf(cx, tree.field(node, 'type'));
    case 'binary_expression':
      return binary(cx, node);
    case 'assignment_expression':
      return assignment(cx, node, EdgeFlag.Write);
    case 'compound_assignment_expr':
      return assignment(cx, node, EdgeFlag.Read | EdgeFlag.Write);
    case 'if_expression':
      return conditional(cx, node, expected);
    case 'let_condition':
      pattern(cx, tree.field(node, 'pattern'), expression(cx, tree.field(node, 'value')));
      return NO_EXPR;
    case 'match_expression':
      return match(cx, node, expected);
    case 'for_expression':
    case 'while_expression':
    case 'loop_expression':
      return loop(cx, node);
    case 'return_expression':
      expression(cx, tree.firstNamed(node), cx.result);
      return b.primitive('never');
    case 'break_expression':
    case 'continue_expression': {
      const values = operands(cx, node);
      if (!tree.child(node, 'label')) cx.breaks.push(...values);
      return b.primitive('never');
    }
    case 'unit_expression':
    case 'tuple_expression':
      return cx.tuple(operands(cx, node));
    case 'array_expression':
      return b.applied(SLICE, operands(cx, node)[0] ?? NO_EXPR);
    case 'string_literal':
    case 'raw_string_literal':
      return tree.source[tree.start(node)] === 'b'
        ? b.applied(SLICE, b.primitive('u8'))
        : b.primitive('string', stringValue(tree, node));
    case 'boolean_literal':
      return b.primitive('bool');
    case 'integer_literal':
    case 'float_literal':
    case 'char_literal':
      return b.primitive(STD);
    case 'type_identifier':
    case 'scoped_type_identifier':
    case 'generic_type':
      return typeOf(cx, node);
    case '':
    case 'label':
    case 'lifetime':
    case 'attribute_item':
    case 'token_tree':
      return NO_EXPR;
    default:
      // Chains of `let`, and whatever the parser could make out inside an error.
      statements(cx, node);
      return NO_EXPR;
  }
}
