// Expressions other than calls and functions. Each gives a placeholder for its type.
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

export const common = (c: Context, types: ExprId[]): ExprId =>
  types.length > 1 ? c.b.operator(Operator.Common, types) : (types[0] ?? NO_EXPR);

function identifier(c: Context, node: Node, meaning: number, flags: number): ExprId {
  const name = c.text(node);
  const local = c.locals.get(name);
  if (local && local.declaredIn === c.place.inClass) return local.value;
  let expr = local?.value ?? c.name(name, meaning);
  const between: ClassScope[] = [];
  for (let scope = c.place.inClass; local && scope && scope !== local.declaredIn; scope = scope.outer)
    between.unshift(scope);
  for (const { self } of between) expr = c.b.operator(Operator.Captured, [self, expr], name);
  c.b.site(node, expr, 'references', flags);
  return expr;
}

/** `Outer.this`, `Outer.super` and `Interface.super`. */
function qualifiedSelf(c: Context, qualifier: Node, part: 'self' | 'superclass'): ExprId {
  const named = receiver(c, qualifier);
  const name = c.text(c.tree.field(qualifier, 'field') || qualifier);
  let scope = c.place.inClass;
  while (scope && scope.decl.name !== name) scope = scope.outer;
  return scope ? scope[part] : named;
}

/** What stands before a dot, which may also be a type or a package. */
export function receiver(c: Context, node: Node): ExprId {
  const type = c.tree.type(node);
  if (type === 'identifier') return identifier(c, node, Meaning.Receiver, EdgeFlag.Read);
  return type === 'field_access' ? fieldAccess(c, node, Meaning.Receiver, EdgeFlag.Read) : expression(c, node);
}

/** The receiver of a field access or a method invocation. */
export function objectOf(c: Context, node: Node): ExprId {
  const object = c.tree.field(node, 'object');
  const isSuper = c.tree.type(c.tree.nextNamed(object)) === 'super';
  return isSuper ? qualifiedSelf(c, object, 'superclass') : receiver(c, object);
}

function fieldAccess(c: Context, node: Node, meaning: number, flags: number): ExprId {
  const name = c.tree.field(node, 'field');
  const text = c.text(name);
  if (text === 'this' || text === 'super')
    return qualifiedSelf(c, c.tree.field(node, 'object'), text === 'this' ? 'self' : 'superclass');
  const expr = c.b.member(objectOf(c, node), text, meaning);
  c.b.site(name, expr, 'accesses-property', flags);
  return expr;
}

function assigned(c: Context, node: Node, flags: number): ExprId {
  const type = c.tree.type(node);
  if (type === 'identifier') return identifier(c, node, Meaning.Variable, flags);
  return type === 'field_access' ? fieldAccess(c, node, Meaning.Variable, flags) : expression(c, node);
}

/** Walks down the left in a loop, since a concatenation can have thousands of terms. */
function binary(c: Context, node: Node): ExprId {
  const { b, tree } = c;
  const chain: Node[] = [];
  let left = node;
  for (; tree.type(left) === 'binary_expression'; left = tree.field(left, 'left')) chain.push(left);
  let operands = [expression(c, left)];
  let last = '';
  for (const each of chain.toReversed()) {
    const right = expression(c, tree.field(each, 'right'));
    last = tree.type(tree.field(each, 'operator'));
    if (COMPARISONS.has(last)) operands = [b.primitive('boolean')];
    else if (!SHIFTS.has(last)) operands.push(right);
  }
  if (COMPARISONS.has(last)) return operands[0]!;
  const isText = (id: ExprId) => b.exprs[id]!.op === 'primitive' && b.exprs[id].name === 'string';
  return operands.some(isText) ? b.primitive('string') : b.operator(Operator.Arithmetic, operands, last);
}

function instanceOf(c: Context, node: Node): void {
  const { tree } = c;
  const value = expression(c, tree.field(node, 'left'));
  const type = typeOf(c, tree.field(node, 'right'));
  if (tree.field(node, 'name')) patternVariable(c, tree.field(node, 'name'), type);
  if (tree.field(node, 'pattern')) pattern(c, tree.field(node, 'pattern'), value);
}

function arrayCreation(c: Context, node: Node): ExprId {
  const { tree } = c;
  let type = typeOf(c, tree.field(node, 'type'));
  for (const each of tree.fields(node, 'dimensions')) {
    statements(c, each);
    type = withDimensions(c, type, each);
  }
  expression(c, tree.field(node, 'value'), type);
  return type;
}

/** `expected` is the type that the context wants, from which lambdas and generic calls take theirs. */
export function expression(c: Context, node: Node, expected: ExprId = NO_EXPR): ExprId {
  const { b, tree } = c;
  switch (tree.type(node)) {
    case '':
      return NO_EXPR;
    case 'identifier':
    case 'field_access':
      return assigned(c, node, EdgeFlag.Read);
    case 'method_invocation':
      return methodInvocation(c, node, expected);
    case 'object_creation_expression':
      return creation(c, node, expected);
    case 'lambda_expression':
      return lambda(c, node, expected);
    case 'method_reference':
      return methodReference(c, node, expected);
    case 'this':
      return c.place.inClass?.self ?? NO_EXPR;
    case 'super':
      return c.place.inClass?.superclass ?? NO_EXPR;
    case 'string_literal':
      return b.primitive('string', c.text(node).replace(/^"("")?|"("")?$/g, ''));
    case 'character_literal':
      return b.primitive('char');
    case 'decimal_integer_literal':
    case 'hex_integer_literal':
    case 'octal_integer_literal':
    case 'binary_integer_literal':
      return b.primitive(/l$/i.test(c.text(node)) ? 'long' : 'int');
    case 'decimal_floating_point_literal':
    case 'hex_floating_point_literal':
      return b.primitive(/f$/i.test(c.text(node)) ? 'float' : 'double');
    case 'true':
    case 'false':
      return b.primitive('boolean');
    case 'null_literal':
      return b.primitive('null');
    case 'class_literal':
      return c.lang('Class', typeOf(c, tree.firstNamed(node)));
    case 'parenthesized_expression':
      return expression(c, tree.firstNamed(node), expected);
    case 'binary_expression':
      return binary(c, node);
    case 'unary_expression': {
      const operand = expression(c, tree.field(node, 'operand'));
      return tree.child(node, '!') ? b.primitive('boolean') : b.operator(Operator.Arithmetic, [operand]);
    }
    case 'update_expression':
      return assigned(c, tree.firstNamed(node), EdgeFlag.Read | EdgeFlag.Write);
    case 'assignment_expression': {
      const target = assigned(
        c,
        tree.field(node, 'left'),
        EdgeFlag.Write | (tree.child(node, '=') ? 0 : EdgeFlag.Read),
      );
      expression(c, tree.field(node, 'right'), target);
      return target;
    }
    case 'ternary_expression':
      return c.within(() => {
        expression(c, tree.field(node, 'condition'));
        const arms = ['consequence', 'alternative'].map((arm) => expression(c, tree.field(node, arm), expected));
        return common(c, arms);
      });
    case 'cast_expression': {
      const types = tree.fields(node, 'type').map((each) => typeOf(c, each));
      expression(c, tree.field(node, 'value'), types[0]);
      return allOf(c, types);
    }
    case 'instanceof_expression':
      instanceOf(c, node);
      return b.primitive('boolean');
    case 'array_access': {
      const array = expression(c, tree.field(node, 'array'));
      expression(c, tree.field(node, 'index'));
      return b.operator(Operator.Item, [array]);
    }
    case 'array_creation_expression':
      return arrayCreation(c, node);
    case 'array_initializer': {
      const array = b.exprs[expected]!;
      const item = array.op === 'applied' && array.name === ARRAY ? array.args[0] : NO_EXPR;
      for (const each of tree.children(node)) expression(c, each, item);
      return expected;
    }
    case 'switch_expression':
      return switchExpression(c, node, expected);
    case 'annotation':
    case 'marker_annotation':
      annotation(c, node);
      return NO_EXPR;
    case 'type_identifier':
    case 'scoped_type_identifier':
    case 'generic_type':
    case 'array_type':
      return typeOf(c, node, 'uses-type', Meaning.Qualifier);
    default:
      statements(c, node);
      return NO_EXPR;
  }
}
