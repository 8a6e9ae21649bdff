// Expressions other than calls and functions. Each gives a placeholder for its type.
import { Rule } from '../../../server/model/demand.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { ARRAY, Meaning, Operator } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { creation, lambda, methodInvocation, methodReference } from './calls.ts';
import type { ClassScope, Context } from './context.ts';
import { annotation } from './modifiers.ts';
import { pattern, patternVariable, statements, switchExpression } from './statements.ts';
import { allOf, typeOf, withDimensions } from './types.ts';

const COMPARISONS = new Set(['==', '!=', '<', '>', '<=', '>=', '&&', '||']);
const SHIFTS = new Set(['<<', '>>', '>>>']);

export const common = (x: Context, types: ExprId[]): ExprId =>
  types.length > 1 ? x.b.operator(Operator.Common, types) : (types[0] ?? NO_EXPR);

function identifier(x: Context, node: Node, meaning: number, flags: number): ExprId {
  const name = x.text(node);
  const local = x.locals.get(name);
  if (local && local.declaredIn === x.place.inClass) return local.value;
  let expr = local?.value ?? x.name(name, meaning);
  const between: ClassScope[] = [];
  for (let scope = x.place.inClass; local && scope && scope !== local.declaredIn; scope = scope.outer)
    between.unshift(scope);
  for (const { self } of between) expr = x.b.operator(Operator.Captured, [self, expr], name);
  x.b.site(node, expr, 'references', flags);
  return expr;
}

/** `Outer.this`, `Outer.super` and `Interface.super`. */
function qualifiedSelf(x: Context, qualifier: Node, part: 'self' | 'superclass'): ExprId {
  const named = receiver(x, qualifier);
  const name = x.text(x.tree.field(qualifier, 'field') || qualifier);
  let scope = x.place.inClass;
  while (scope && scope.decl.name !== name) scope = scope.outer;
  return scope ? scope[part] : named;
}

/** What stands before a dot, which may also be a type or a package. */
export function receiver(x: Context, node: Node): ExprId {
  const type = x.tree.type(node);
  if (type === 'identifier') return identifier(x, node, Meaning.Receiver, EdgeFlag.Read);
  return type === 'field_access' ? fieldAccess(x, node, Meaning.Receiver, EdgeFlag.Read) : expression(x, node);
}

/** The receiver of a field access or a method invocation. */
export function objectOf(x: Context, node: Node): ExprId {
  const object = x.tree.field(node, 'object');
  const isSuper = x.tree.type(x.tree.nextNamed(object)) === 'super';
  return isSuper ? qualifiedSelf(x, object, 'superclass') : receiver(x, object);
}

function fieldAccess(x: Context, node: Node, meaning: number, flags: number): ExprId {
  const name = x.tree.field(node, 'field');
  const text = x.text(name);
  if (text === 'this' || text === 'super')
    return qualifiedSelf(x, x.tree.field(node, 'object'), text === 'this' ? 'self' : 'superclass');
  const expr = x.b.member(objectOf(x, node), text, meaning);
  x.b.site(name, expr, 'accesses-property', flags);
  return expr;
}

function assigned(x: Context, node: Node, flags: number): ExprId {
  const type = x.tree.type(node);
  if (type === 'identifier') return identifier(x, node, Meaning.Variable, flags);
  return type === 'field_access' ? fieldAccess(x, node, Meaning.Variable, flags) : expression(x, node);
}

/** A value that has to fit a type. Each branch of a choice is judged for itself. */
export function given(x: Context, node: Node, type: ExprId): ExprId {
  const value = expression(x, node, type);
  const isChoice = /^(ternary|switch)_expression$/.test(x.tree.type(node));
  return isChoice || (value === type && x.tree.type(node) === 'array_initializer')
    ? value
    : x.b.gives(node, value, type);
}

/** Whether a value is cast, or is the operand of `+=` and the like. */
function isCast({ tree }: Context, node: Node): boolean {
  let outer = tree.parent(node);
  while (/^(parenthesized|ternary)_expression$/.test(tree.type(outer))) outer = tree.parent(outer);
  return (
    tree.type(outer) === 'cast_expression' || (tree.type(outer) === 'assignment_expression' && !tree.child(outer, '='))
  );
}

export const condition = (x: Context, node: Node): void => x.b.demand(node, Rule.Condition, expression(x, node));

/** Walks down the left in a loop, since a concatenation can have thousands of terms. */
function binary(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  const chain: Node[] = [];
  let left = node;
  for (; tree.type(left) === 'binary_expression'; left = tree.field(left, 'left')) chain.push(left);
  let operands = [expression(x, left)];
  let last = '';
  const isText = (id: ExprId) => b.exprs[id]!.op === 'primitive' && b.exprs[id].name === 'string';
  for (const each of chain.toReversed()) {
    const right = expression(x, tree.field(each, 'right'));
    last = tree.type(tree.field(each, 'operator'));
    if (last === '+' && isText(operands[0]!)) x.callsUnnamed(tree.field(each, 'operator'), right, 'toString');
    // Only the ends of a chain are judged, since what lies between has no expression.
    if (operands.length === 1 || each === node)
      b.demand(
        each,
        last,
        operands.length === 1 ? operands[0]! : b.operator(Operator.Arithmetic, [...operands], '+'),
        right,
      );
    if (COMPARISONS.has(last)) operands = [b.primitive('boolean')];
    else if (!SHIFTS.has(last)) operands.push(right);
  }
  if (COMPARISONS.has(last)) return operands[0]!;
  return operands.some(isText) ? b.primitive('string') : b.operator(Operator.Arithmetic, operands, last);
}

function instanceOf(x: Context, node: Node): void {
  const { tree } = x;
  const value = expression(x, tree.field(node, 'left'));
  const type = typeOf(x, tree.field(node, 'right'));
  if (tree.field(node, 'name')) patternVariable(x, tree.field(node, 'name'), type);
  if (tree.field(node, 'pattern')) pattern(x, tree.field(node, 'pattern'), value);
}

function arrayCreation(x: Context, node: Node): ExprId {
  const { tree } = x;
  let type = typeOf(x, tree.field(node, 'type'));
  for (const each of tree.fields(node, 'dimensions')) {
    statements(x, each);
    type = withDimensions(x, type, each);
  }
  expression(x, tree.field(node, 'value'), type);
  return type;
}

/** `expected` is the type that the context wants, from which lambdas and generic calls take theirs. */
export function expression(x: Context, node: Node, expected: ExprId = NO_EXPR): ExprId {
  const { b, tree } = x;
  switch (tree.type(node)) {
    case '':
      return NO_EXPR;
    case 'identifier':
    case 'field_access':
      return assigned(x, node, EdgeFlag.Read);
    case 'method_invocation':
      return methodInvocation(x, node, expected);
    case 'object_creation_expression':
      return creation(x, node, expected);
    case 'lambda_expression':
      return lambda(x, node, expected);
    case 'method_reference':
      return methodReference(x, node, expected);
    case 'this':
      return x.place.inClass?.self ?? NO_EXPR;
    case 'super':
      return x.place.inClass?.superclass ?? NO_EXPR;
    case 'string_literal':
      return b.primitive('string', x.text(node).replace(/^"("")?|"("")?$/g, ''));
    case 'character_literal':
      return b.primitive('char');
    case 'decimal_integer_literal':
    case 'hex_integer_literal':
    case 'octal_integer_literal':
    case 'binary_integer_literal':
      return b.primitive(/l$/i.test(x.text(node)) ? 'long' : 'int');
    case 'decimal_floating_point_literal':
    case 'hex_floating_point_literal':
      return b.primitive(/f$/i.test(x.text(node)) ? 'float' : 'double');
    case 'true':
    case 'false':
      return b.primitive('boolean');
    case 'null_literal':
      return b.primitive('null');
    case 'class_literal':
      return x.lang('Class', typeOf(x, tree.firstNamed(node)));
    case 'parenthesized_expression':
      return expression(x, tree.firstNamed(node), expected);
    case 'binary_expression':
      return binary(x, node);
    case 'unary_expression': {
      const operand = expression(x, tree.field(node, 'operand'));
      b.demand(node, tree.child(node, '!') ? Rule.Condition : '-', operand);
      return tree.child(node, '!') ? b.primitive('boolean') : b.operator(Operator.Arithmetic, [operand]);
    }
    case 'update_expression': {
      const target = assigned(x, tree.firstNamed(node), EdgeFlag.Read | EdgeFlag.Write);
      b.demand(node, '-', target);
      return target;
    }
    case 'assignment_expression': {
      const target = assigned(
        x,
        tree.field(node, 'left'),
        EdgeFlag.Write | (tree.child(node, '=') ? 0 : EdgeFlag.Read),
      );
      const right = tree.field(node, 'right');
      if (tree.child(node, '=')) given(x, right, target);
      else b.demand(node, tree.type(tree.field(node, 'operator')), target, expression(x, right, target));
      return target;
    }
    case 'ternary_expression':
      return x.within(() => {
        condition(x, tree.field(node, 'condition'));
        // A cast gives its operand a context, and no type to fit.
        const read = isCast(x, node) ? expression : given;
        const arms = ['consequence', 'alternative'].map((arm) => read(x, tree.field(node, arm), expected));
        return common(x, arms);
      });
    case 'cast_expression': {
      const types = tree.fields(node, 'type').map((each) => typeOf(x, each));
      expression(x, tree.field(node, 'value'), types[0]);
      return allOf(x, types);
    }
    case 'instanceof_expression':
      instanceOf(x, node);
      return b.primitive('boolean');
    case 'array_access': {
      const array = expression(x, tree.field(node, 'array'));
      b.demand(node, Rule.Index, array, expression(x, tree.field(node, 'index')));
      return b.operator(Operator.Item, [array]);
    }
    case 'array_creation_expression':
      return arrayCreation(x, node);
    case 'array_initializer': {
      const array = b.exprs[expected]!;
      const item = array.op === 'applied' && array.name === ARRAY ? array.args[0] : NO_EXPR;
      for (const each of tree.children(node)) given(x, each, item!);
      return expected;
    }
    case 'switch_expression':
      return switchExpression(x, node, expected);
    case 'annotation':
    case 'marker_annotation':
      annotation(x, node);
      return NO_EXPR;
    case 'type_identifier':
    case 'scoped_type_identifier':
    case 'generic_type':
    case 'array_type':
      return typeOf(x, node, 'uses-type', Meaning.Qualifier);
    default:
      statements(x, node);
      return NO_EXPR;
  }
}
