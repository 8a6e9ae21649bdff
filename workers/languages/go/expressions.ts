// Expressions. The grammar cannot tell `f[int](x)` from `handlers[key](x)` and reads either as a
// conversion, so wherever a value may stand, the nodes of types are read as values too.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { Form, Operator } from './terms.ts';
import { EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { MODULE } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { anonymousFunction } from './functions.ts';
import { statement } from './statements.ts';
import { isAssertion } from './testing.ts';
import { type } from './types.ts';

const VALUE_OR_TYPE = Space.Value | Space.Type;
const COMPARISON = /^([=!<>]=|[<>]|&&|\|\|)$/;

/** An identifier before a dot, which may be the name of a package. */
export function qualifier(c: Context, node: Node, space: number): ExprId {
  const name = c.text(node);
  const local = c.scopes.get(name);
  if (local) return local.expr;
  c.qualifiers.add(name);
  return c.b.name(name, MODULE, space);
}

function identifier(c: Context, node: Node, flags: number, isQualifier = false): ExprId {
  const { b } = c;
  const name = c.text(node);
  if (name === '_') return NO_EXPR;
  const local = c.scopes.get(name);
  if (local?.kind === 'value') return local.expr;
  if (local) {
    // Among values, a type stands for itself and not for its instances.
    const expr = b.exprs[local.expr]!;
    if (local.kind !== 'type' || expr.op !== 'declaration') return local.expr;
    return b.site(node, b.declaration(expr.decl, VALUE_OR_TYPE), 'references').expr;
  }
  const id = isQualifier ? qualifier(c, node, VALUE_OR_TYPE | Space.Namespace) : b.name(name, MODULE, VALUE_OR_TYPE);
  return b.site(node, id, 'references', flags & EdgeFlag.Write ? flags : 0).expr;
}

function selector(c: Context, operand: Node, field: Node, flags: number): ExprId {
  const { b, tree } = c;
  const isName = tree.type(operand) === 'identifier' || tree.type(operand) === 'package_identifier';
  const of = isName ? identifier(c, operand, 0, true) : value(c, operand);
  const name = c.text(field);
  return name === '' ? NO_EXPR : b.site(field, b.member(of, name, VALUE_OR_TYPE), 'accesses-property', flags).expr;
}

/** Storing into `x.items[key]` both reads and changes `items`. */
function index(c: Context, operand: Node, indices: readonly Node[], flags: number): ExprId {
  const of = value(c, operand, flags | EdgeFlag.Read);
  return c.b.operator(Operator.Index, [of, ...indices.map((each) => value(c, each))]);
}

/** The identifier that a callee ends in. */
function calleeName(c: Context, node: Node): Node {
  const { tree } = c;
  switch (tree.type(node)) {
    case 'identifier':
    case 'type_identifier':
      return node;
    case 'selector_expression':
      return tree.field(node, 'field');
    case 'qualified_type':
      return tree.field(node, 'name');
    case 'index_expression':
      return calleeName(c, tree.field(node, 'operand'));
    case 'generic_type':
    case 'type_instantiation_expression':
      return calleeName(c, tree.field(node, 'type'));
    case 'parenthesized_expression':
    case 'parenthesized_type':
      return calleeName(c, tree.firstNamed(node));
    default:
      return 0;
  }
}

function call(c: Context, node: Node, target: Node, args: readonly Node[]): ExprId {
  const { b, tree } = c;
  const typeArguments = tree.field(node, 'type_arguments');
  const callee = typeArguments ? index(c, target, tree.children(typeArguments), 0) : value(c, target);
  const name = calleeName(c, target);
  let at = b.sites.length - 1;
  while (name && at >= 0 && b.sites[at]!.start > tree.start(name)) at--;
  const site = name && b.sites[at]?.start === tree.start(name) ? b.sites[at] : undefined;

  const ids = args.map((each) => value(c, each));
  const id = b.add({ op: 'call', callee, args: ids, typeArgs: [], expected: NO_EXPR, flags: 0 });
  if (site) {
    // `Read` stays on an indexed callee, which may turn out to be a table and no generic function.
    site.flags = b.exprs[callee]!.op === 'operator' ? EdgeFlag.Read : 0;
    site.expr = id;
    site.kind = 'calls';
  }
  c.passes(id, ids);
  if (isAssertion(c, target)) b.assertion(node);
  return id;
}

function conversion(c: Context, node: Node, target: Node): ExprId {
  const { b, tree } = c;
  const operand = tree.field(node, 'operand');
  // In `*(*T)(x)` the grammar takes the first star for part of the type.
  if (tree.type(target) === 'pointer_type')
    return b.operator(Operator.Star, [conversion(c, node, tree.firstNamed(target))]);
  if (calleeName(c, target) || tree.type(target) === 'parenthesized_type') return call(c, node, target, [operand]);
  const result = type(c, target);
  c.converts(value(c, operand), result);
  return result;
}

/** A value in a literal, which may be a literal that leaves out its type. */
function element(c: Context, wrapper: Node, expected: () => ExprId): ExprId {
  const node = c.tree.type(wrapper) === 'literal_element' ? c.tree.firstNamed(wrapper) : wrapper;
  if (c.tree.type(node) === 'literal_value') {
    const literal = expected();
    const form = c.b.exprs[literal]!;
    // In `[]*T{{...}}` the `&` is left out too.
    literalBody(c, node, form.op === 'applied' && form.name === Form.Pointer ? form.args[0]! : literal);
    return literal;
  }
  const id = value(c, node);
  if (c.mayBeNamed(id)) c.converts(id, expected());
  return id;
}

/** The type of the value under a key or at a position. A slice or map that is spelled out needs no look-up. */
function slot({ b }: Context, literal: ExprId, place: string): ExprId {
  const form = b.exprs[literal]!;
  return form.op === 'applied' ? form.args.at(-1)! : b.operator(Operator.Slot, [literal], place);
}

function keyedElement(c: Context, node: Node, literal: ExprId): void {
  const { b, tree } = c;
  const key = tree.field(node, 'key');
  const mayBeField = tree.type(tree.firstNamed(key)) === 'identifier' && b.exprs[literal]!.op !== 'applied';
  const name = mayBeField ? c.text(key) : '';
  if (!mayBeField) element(c, key, () => b.operator(Operator.Range, [literal], '0'));
  const given = element(c, tree.field(node, 'value'), () => slot(c, literal, name));
  if (!mayBeField) return;
  const otherwise = c.scopes.get(name) ? b.primitive('local') : b.name(name, MODULE, Space.Value);
  const expr = b.operator(Operator.Key, [literal, otherwise, given], name);
  b.site(key, expr, 'accesses-property', EdgeFlag.Key | EdgeFlag.Write);
}

function literalBody(c: Context, body: Node, literal: ExprId): void {
  c.tree.children(body).forEach((node, position) => {
    if (c.tree.type(node) === 'keyed_element') keyedElement(c, node, literal);
    else element(c, node, () => slot(c, literal, `${position}`));
  });
}

function unary(c: Context, node: Node): ExprId {
  const { b, tree } = c;
  const operator = tree.type(tree.field(node, 'operator'));
  // Whoever takes an address may write through it.
  const operand = value(c, tree.field(node, 'operand'), EdgeFlag.Read | (operator === '&' ? EdgeFlag.Write : 0));
  if (operator === '&') return b.applied(Form.Pointer, operand);
  if (operator === '*') return b.operator(Operator.Star, [operand]);
  return operator === '<-' ? b.operator(Operator.Range, [operand], '0') : operand;
}

function binary(c: Context, node: Node): ExprId {
  const { b, tree } = c;
  const left = value(c, tree.field(node, 'left'));
  const right = value(c, tree.field(node, 'right'));
  const operator = tree.type(tree.field(node, 'operator'));
  if (COMPARISON.test(operator)) return b.primitive('bool');
  if (operator === '<<' || operator === '>>') return left;
  const first = b.exprs[left]!;
  const second = b.exprs[right]!;
  if (first.op === 'primitive') return second.op === 'primitive' ? b.primitive(first.name) : right;
  return second.op === 'primitive' ? left : b.operator(Operator.Arithmetic, [left, right]);
}

/** `flags` say whether the expression is read or written. */
export function value(c: Context, node: Node, flags: number = EdgeFlag.Read): ExprId {
  const { b, tree } = c;
  switch (tree.type(node)) {
    case 'identifier':
    case 'type_identifier':
      return identifier(c, node, flags);
    case 'selector_expression':
      return selector(c, tree.field(node, 'operand'), tree.field(node, 'field'), flags);
    case 'qualified_type':
      return selector(c, tree.field(node, 'package'), tree.field(node, 'name'), flags);
    case 'call_expression':
      return call(c, node, tree.field(node, 'function'), tree.children(tree.field(node, 'arguments')));
    case 'type_conversion_expression':
      return conversion(c, node, tree.field(node, 'type'));
    case 'interpreted_string_literal':
    case 'raw_string_literal':
      return b.primitive('string', c.text(node).slice(1, -1).replaceAll('\r', ''));
    case 'int_literal':
    case 'iota':
      return b.primitive('int');
    case 'rune_literal':
      return b.primitive('int32');
    case 'float_literal':
    case 'imaginary_literal':
      return b.primitive('float64');
    case 'true':
    case 'false':
      return b.primitive('bool');
    case '':
    case 'nil':
      return NO_EXPR;
    case 'binary_expression':
      return binary(c, node);
    case 'unary_expression':
      return unary(c, node);
    case 'pointer_type':
      return b.operator(Operator.Star, [value(c, tree.firstNamed(node))]);
    case 'composite_literal': {
      const literal = type(c, tree.field(node, 'type'), 'instantiates');
      literalBody(c, tree.field(node, 'body'), literal);
      return literal;
    }
    case 'func_literal':
      return anonymousFunction(c, node);
    case 'index_expression':
      return index(c, tree.field(node, 'operand'), [tree.field(node, 'index')], flags);
    case 'generic_type':
      return index(c, tree.field(node, 'type'), tree.children(tree.field(node, 'type_arguments')), flags);
    case 'type_instantiation_expression':
      return index(c, tree.firstNamed(node), tree.children(node).slice(1), flags);
    case 'slice_expression':
      return b.operator(Operator.Slice, [tree.children(node).map((each) => value(c, each))[0] ?? NO_EXPR]);
    case 'type_assertion_expression': {
      const operand = value(c, tree.field(node, 'operand'));
      const asserted = type(c, tree.field(node, 'type'));
      c.converts(asserted, operand);
      return asserted;
    }
    case 'variadic_argument':
      return b.add({ op: 'spread', of: value(c, tree.firstNamed(node)) });
    case 'parenthesized_expression':
    case 'parenthesized_type':
    case 'type_elem':
      return tree.children(node).map((each) => value(c, each, flags))[0] ?? NO_EXPR;
    case 'slice_type':
    case 'array_type':
    case 'map_type':
    case 'channel_type':
    case 'function_type':
    case 'struct_type':
    case 'interface_type':
      return type(c, node);
    default:
      for (const child of tree.children(node)) statement(c, child);
      return NO_EXPR;
  }
}
