// Expressions. The grammar cannot tell `f[int](x)` from `handlers[key](x)` and reads either as a
// conversion, so wherever a value may stand, the nodes of types are read as values too.
import { Rule } from '../../../server/model/demand.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { Form, NIL, Operator } from './terms.ts';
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
export function qualifier(x: Context, node: Node, space: number): ExprId {
  const name = x.text(node);
  const local = x.scopes.get(name);
  if (local) return local.expr;
  x.qualifiers.add(name);
  return x.b.name(name, MODULE, space);
}

function identifier(x: Context, node: Node, flags: number, isQualifier = false): ExprId {
  const { b } = x;
  const name = x.text(node);
  if (name === '_') return NO_EXPR;
  const local = x.scopes.get(name);
  if (local?.kind === 'value') return local.expr;
  if (local) {
    // Among values, a type stands for itself and not for its instances.
    const expr = b.exprs[local.expr]!;
    if (local.kind !== 'type' || expr.op !== 'declaration') return local.expr;
    return b.site(node, b.declaration(expr.decl, VALUE_OR_TYPE), 'references').expr;
  }
  const id = isQualifier ? qualifier(x, node, VALUE_OR_TYPE | Space.Namespace) : b.name(name, MODULE, VALUE_OR_TYPE);
  return b.site(node, id, 'references', flags & EdgeFlag.Write ? flags : 0).expr;
}

function selector(x: Context, operand: Node, field: Node, flags: number): ExprId {
  const { b, tree } = x;
  const isName = tree.type(operand) === 'identifier' || tree.type(operand) === 'package_identifier';
  const of = isName ? identifier(x, operand, 0, true) : value(x, operand);
  const name = x.text(field);
  return name === '' ? NO_EXPR : b.site(field, b.member(of, name, VALUE_OR_TYPE), 'accesses-property', flags).expr;
}

/** Storing into `x.items[key]` both reads and changes `items`. */
function index(x: Context, operand: Node, indices: readonly Node[], flags: number): ExprId {
  const of = value(x, operand, flags | EdgeFlag.Read);
  const keys = indices.map((each) => value(x, each));
  x.b.demand(operand, Rule.Index, of, keys[0]);
  return x.b.operator(Operator.Index, [of, ...keys]);
}

/** The identifier that a callee ends in. */
function calleeName(x: Context, node: Node): Node {
  const { tree } = x;
  switch (tree.type(node)) {
    case 'identifier':
    case 'type_identifier':
      return node;
    case 'selector_expression':
      return tree.field(node, 'field');
    case 'qualified_type':
      return tree.field(node, 'name');
    case 'index_expression':
      return calleeName(x, tree.field(node, 'operand'));
    case 'generic_type':
    case 'type_instantiation_expression':
      return calleeName(x, tree.field(node, 'type'));
    case 'parenthesized_expression':
    case 'parenthesized_type':
      return calleeName(x, tree.firstNamed(node));
    default:
      return 0;
  }
}

function call(x: Context, node: Node, target: Node, args: readonly Node[]): ExprId {
  const { b, tree } = x;
  const typeArguments = tree.field(node, 'type_arguments');
  const callee = typeArguments ? index(x, target, tree.children(typeArguments), 0) : value(x, target);
  const name = calleeName(x, target);
  let at = b.sites.length - 1;
  while (name && at >= 0 && b.sites[at]!.start > tree.start(name)) at--;
  const site = name && b.sites[at]?.start === tree.start(name) ? b.sites[at] : undefined;

  const ids = args.map((each) => value(x, each));
  const id = b.call(callee, ids);
  if (site) {
    // `Read` stays on an indexed callee, which may turn out to be a table and no generic function.
    site.flags = b.exprs[callee]!.op === 'operator' ? EdgeFlag.Read : 0;
    site.expr = id;
    site.kind = 'calls';
  }
  x.passes(id, ids);
  x.renderings.call(name, callee, args, ids);
  if (isAssertion(x, target)) b.assertion(node);
  return id;
}

function conversion(x: Context, node: Node, target: Node): ExprId {
  const { b, tree } = x;
  const operand = tree.field(node, 'operand');
  // In `*(*T)(x)` the grammar takes the first star for part of the type.
  if (tree.type(target) === 'pointer_type')
    return b.operator(Operator.Star, [conversion(x, node, tree.firstNamed(target))]);
  if (calleeName(x, target) || tree.type(target) === 'parenthesized_type') return call(x, node, target, [operand]);
  const result = type(x, target);
  x.converts(value(x, operand), result);
  return result;
}

/** A value in a literal, which may be a literal that leaves out its type. */
function element(x: Context, wrapper: Node, expected: () => ExprId): ExprId {
  const node = x.tree.type(wrapper) === 'literal_element' ? x.tree.firstNamed(wrapper) : wrapper;
  if (x.tree.type(node) === 'literal_value') {
    const literal = expected();
    const form = x.b.exprs[literal]!;
    // In `[]*T{{...}}` the `&` is left out too.
    literalBody(x, node, form.op === 'applied' && form.name === Form.Pointer ? form.args[0]! : literal);
    return literal;
  }
  const id = value(x, node);
  if (id === NO_EXPR) return id;
  const wanted = expected();
  x.converts(id, wanted);
  return x.b.gives(node, id, wanted);
}

/** The type of the value under a key or at a position. A slice or map that is spelled out needs no look-up. */
function slot({ b }: Context, literal: ExprId, place: string): ExprId {
  const form = b.exprs[literal]!;
  return form.op === 'applied' ? form.args.at(-1)! : b.operator(Operator.Slot, [literal], place);
}

function keyedElement(x: Context, node: Node, literal: ExprId): void {
  const { b, tree } = x;
  const key = tree.field(node, 'key');
  const mayBeField = tree.type(tree.firstNamed(key)) === 'identifier' && b.exprs[literal]!.op !== 'applied';
  const name = mayBeField ? x.text(key) : '';
  const written = mayBeField ? NO_EXPR : element(x, key, () => b.operator(Operator.Range, [literal], '0'));
  const given = element(x, tree.field(node, 'value'), () => slot(x, literal, name));
  if (!mayBeField) return x.renderings.entry(literal, written, given);
  const otherwise = x.scopes.get(name) ? b.primitive('local') : b.name(name, MODULE, Space.Value);
  const expr = b.operator(Operator.Key, [literal, otherwise, given], name);
  b.site(key, expr, 'accesses-property', EdgeFlag.Key | EdgeFlag.Write);
}

function literalBody(x: Context, body: Node, literal: ExprId): void {
  const positional: ExprId[] = [];
  x.tree.children(body).forEach((node, position) => {
    if (x.tree.type(node) === 'keyed_element') keyedElement(x, node, literal);
    else positional.push(element(x, node, () => slot(x, literal, `${position}`)));
  });
  if (positional.length > 0 && x.b.exprs[literal]!.op !== 'applied')
    x.b.demand(body, Rule.Fields, literal, x.b.tuple(positional));
}

function unary(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  const operator = tree.type(tree.field(node, 'operator'));
  // Whoever takes an address may write through it.
  const operand = value(x, tree.field(node, 'operand'), EdgeFlag.Read | (operator === '&' ? EdgeFlag.Write : 0));
  if (operator === '!') b.demand(tree.field(node, 'operand'), Rule.Condition, operand);
  if (operator === '&') return b.applied(Form.Pointer, operand);
  if (operator === '*') return b.operator(Operator.Star, [operand]);
  return operator === '<-' ? b.operator(Operator.Range, [operand], '0') : operand;
}

function binary(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  const left = value(x, tree.field(node, 'left'));
  const right = value(x, tree.field(node, 'right'));
  const operator = tree.type(tree.field(node, 'operator'));
  b.demand(node, operator, left, right);
  if (COMPARISON.test(operator)) return b.primitive('bool');
  if (operator === '<<' || operator === '>>') return left;
  const first = b.exprs[left]!;
  const second = b.exprs[right]!;
  if (first.op === 'primitive')
    return second.op === 'primitive' ? b.primitive(second.name === 'float64' ? second.name : first.name) : right;
  return second.op === 'primitive' ? left : b.operator(Operator.Arithmetic, [left, right]);
}

/** `flags` say whether the expression is read or written. */
export function value(x: Context, node: Node, flags: number = EdgeFlag.Read): ExprId {
  const { b, tree } = x;
  switch (tree.type(node)) {
    case 'identifier':
    case 'type_identifier':
      return identifier(x, node, flags);
    case 'selector_expression':
      return selector(x, tree.field(node, 'operand'), tree.field(node, 'field'), flags);
    case 'qualified_type':
      return selector(x, tree.field(node, 'package'), tree.field(node, 'name'), flags);
    case 'call_expression':
      return call(x, node, tree.field(node, 'function'), tree.children(tree.field(node, 'arguments')));
    case 'type_conversion_expression':
      return conversion(x, node, tree.field(node, 'type'));
    case 'interpreted_string_literal':
    case 'raw_string_literal':
      return b.primitive('string', x.text(node).slice(1, -1).replaceAll('\r', ''));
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
    case 'nil':
      return b.primitive(NIL);
    case '':
      return NO_EXPR;
    case 'binary_expression':
      return binary(x, node);
    case 'unary_expression':
      return unary(x, node);
    case 'pointer_type':
      return b.operator(Operator.Star, [value(x, tree.firstNamed(node))]);
    case 'composite_literal': {
      const literal = type(x, tree.field(node, 'type'), 'instantiates');
      literalBody(x, tree.field(node, 'body'), literal);
      return literal;
    }
    case 'func_literal':
      return anonymousFunction(x, node);
    case 'index_expression':
      return index(x, tree.field(node, 'operand'), [tree.field(node, 'index')], flags);
    case 'generic_type':
      return index(x, tree.field(node, 'type'), tree.children(tree.field(node, 'type_arguments')), flags);
    case 'type_instantiation_expression':
      return index(x, tree.firstNamed(node), tree.children(node).slice(1), flags);
    case 'slice_expression':
      return b.operator(Operator.Slice, [tree.children(node).map((each) => value(x, each))[0] ?? NO_EXPR]);
    case 'type_assertion_expression': {
      const operand = value(x, tree.field(node, 'operand'));
      const asserted = type(x, tree.field(node, 'type'));
      x.converts(asserted, operand);
      return asserted;
    }
    case 'variadic_argument':
      return b.add({ op: 'spread', of: value(x, tree.firstNamed(node)) });
    case 'parenthesized_expression':
    case 'parenthesized_type':
    case 'type_elem':
      return tree.children(node).map((each) => value(x, each, flags))[0] ?? NO_EXPR;
    case 'slice_type':
    case 'array_type':
    case 'map_type':
    case 'channel_type':
    case 'function_type':
    case 'struct_type':
    case 'interface_type':
      return type(x, node);
    default:
      for (const child of tree.children(node)) statement(x, child);
      return NO_EXPR;
  }
}
