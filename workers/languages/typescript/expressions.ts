// Expressions. Reading one emits its sites and gives the placeholder for its type.
// `expected` is the type that its context wants, which literals and lambdas take their members' types from.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { call } from './calls.ts';
import { ownExports } from './commonjs.ts';
import { classExpression } from './declarations.ts';
import { isFunction, lambda } from './functions.ts';
import { jsxElement } from './jsx.ts';
import { arrayLiteral, objectLiteral } from './literals.ts';
import { importedModule } from './modules.ts';
import { destructure, type Binder } from './patterns.ts';
import { statement } from './statements.ts';
import { templateParts, type, typeArguments } from './types.ts';
import type { Context } from './context.ts';

const PASSED = new Set(['identifier', 'this', 'member_expression', 'new_expression', 'call_expression']);
const ARITHMETIC = new Set(['-', '*', '/', '%', '**', '&', '|', '^', '<<', '>>', '>>>']);

export function identifier(x: Context, node: Node, flags = 0): ExprId {
  const name = x.tree.text(node);
  const local = x.values.get(name);
  if (!local && name === 'exports' && x.isJavaScript) return ownExports(x);
  const expr = local?.expr ?? x.b.name(name, x.scope, Space.Value);
  if (!local || local.isSymbol) x.site(node, expr, 'references', flags);
  const narrowed = x.narrowing.current(node, name, expr);
  return flags & EdgeFlag.Write ? expr : narrowed;
}

function memberAccess(x: Context, node: Node, flags: number): ExprId {
  const { tree, b } = x;
  const object = tree.field(node, 'object');
  const property = tree.field(node, 'property');
  const name = tree.text(property);
  if (name === 'exports' && tree.text(object) === 'module' && !x.values.get('module')) return ownExports(x);
  // In `typeof import('x').a` there is no promise.
  const module = importedModule(x, object);
  const isTypeQuery = module && !/^(then|catch|finally)$/.test(name);
  const owner = module ? b.operator(isTypeQuery ? 'require' : 'import', [module]) : expression(x, object);
  if (name === 'constructor') return NO_EXPR;
  const isClassName = name === 'name' && tree.text(tree.field(object, 'property')) === 'constructor';
  const expr = b.member(isClassName ? x.standard('Function') : owner, name);
  x.site(property, expr, 'accesses-property', flags | (tree.type(object) === 'super' ? EdgeFlag.NamesBase : 0));
  return flags & EdgeFlag.Write ? expr : x.narrowing.current(node, name, expr);
}

/** Whether a value is called, or put in a variable. */
function mayBeCalled({ tree }: Context, node: Node): boolean {
  while (/^(parenthesized|non_null|as|binary)_expression$/.test(tree.type(tree.parent(node)))) node = tree.parent(node);
  const parent = tree.parent(node);
  if (tree.type(parent) === 'member_expression')
    return /^(call|apply|bind)$/.test(tree.text(tree.field(parent, 'property')));
  return tree.type(parent) === 'variable_declarator' || /^(function|constructor)$/.test(tree.fieldName(node));
}

function subscript(x: Context, node: Node, flags: number): ExprId {
  const { tree, b } = x;
  const object = expression(x, tree.field(node, 'object'));
  const index = tree.field(node, 'index');
  if (!x.isString(index)) {
    const key = expression(x, index);
    if (tree.type(index) !== 'number' && mayBeCalled(x, node)) b.computed(index, object, key);
    return b.operator('index', [object, key]);
  }
  const expr = b.member(object, x.nameOf(index));
  x.site(index, expr, 'accesses-property', flags);
  return expr;
}

/** Reads the target of an assignment, and gives its declared type. */
export function target(x: Context, wrapped: Node, flags: number): ExprId {
  const node = x.unwrap(wrapped);
  const kind = x.tree.type(node);
  if (kind === 'member_expression') return memberAccess(x, node, flags);
  if (kind === 'subscript_expression') return subscript(x, node, flags);
  const isName = kind === 'identifier' || kind === 'shorthand_property_identifier_pattern';
  return isName ? identifier(x, node, flags) : expression(x, node);
}

export const assignTo: Binder = (x, node, value) => {
  target(x, node, EdgeFlag.Write);
  x.narrowing.assigned(node);
  x.assignmentsTo(node)?.push(value);
};

function assignment(x: Context, node: Node): ExprId {
  const { tree } = x;
  const left = tree.field(node, 'left');
  const right = tree.field(node, 'right');
  if (tree.type(left).endsWith('_pattern')) {
    const value = expression(x, right);
    destructure(x, left, value, assignTo);
    return value;
  }
  const isPlain = tree.type(node) === 'assignment_expression';
  const declared = target(x, left, isPlain ? EdgeFlag.Write : EdgeFlag.Read | EdgeFlag.Write);
  const assigned = x.assignmentsTo(left);
  const value = expression(x, right, assigned ? NO_EXPR : declared);
  x.narrowing.assigned(left);
  assigned?.push(value);
  return isPlain ? value : declared;
}

function binary(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree, b, narrowing } = x;
  const left = tree.field(node, 'left');
  const right = tree.field(node, 'right');
  const operator = tree.type(tree.field(node, 'operator'));
  const isChoice = operator === '||' || operator === '??';
  const first = expression(x, left, isChoice ? expected : NO_EXPR);
  if (operator === '&&') return narrowing.assuming(left, true, () => expression(x, right, expected));
  if (isChoice) {
    const wanted = expected || (tree.type(right) === 'object' || isFunction(x, right) ? first : NO_EXPR);
    const read = () => expression(x, right, wanted);
    return b.operator('default', [first, operator === '||' ? narrowing.assuming(left, false, read) : read()]);
  }
  const second = expression(x, right);
  if (operator === 'in' && x.isString(left))
    x.site(left, b.member(second, x.nameOf(left)), 'accesses-property', EdgeFlag.Key | EdgeFlag.Read);
  if (operator === '+') return b.operator('plus', [first, second]);
  return b.primitive(ARITHMETIC.has(operator) ? 'number' : 'boolean');
}

function ternary(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree, narrowing } = x;
  const condition = tree.field(node, 'condition');
  expression(x, condition);
  return x.union([
    narrowing.assuming(condition, true, () => expression(x, tree.field(node, 'consequence'), expected)),
    narrowing.assuming(condition, false, () => expression(x, tree.field(node, 'alternative'), expected)),
  ]);
}

function unary(x: Context, node: Node): ExprId {
  const { tree, b } = x;
  const operator = tree.type(tree.first(node));
  const argument = tree.field(node, 'argument');
  if (operator === 'delete') target(x, argument, EdgeFlag.Write);
  else expression(x, argument);
  if (operator === '!' || operator === 'delete') return b.primitive('boolean');
  if (operator === 'typeof') return b.primitive('string');
  if (operator === 'void') return b.primitive('undefined');
  return b.primitive('number', tree.type(argument) === 'number' ? tree.text(node) : '');
}

function cast(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree } = x;
  const [first = 0, second = 0] = tree.children(node);
  const [value, annotation] = tree.type(node) === 'type_assertion' ? [second, first] : [first, second];
  if (!annotation || tree.text(annotation) === '<const>') return expression(x, value, expected);
  const declared = type(x, annotation);
  const actual = expression(x, value, declared);
  return tree.type(node) === 'satisfies_expression' ? actual : declared;
}

/** The grammar reads `a && b!.c` as `(a && b)!.c`, so what `!` applies to is the last operand. */
function lastOperand(x: Context, node: Node): Node {
  const { tree } = x;
  const kind = tree.type(node);
  if (kind === 'binary_expression') return lastOperand(x, tree.field(node, 'right'));
  return kind === 'unary_expression' ? lastOperand(x, tree.field(node, 'argument')) : node;
}

function read(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree, b } = x;
  const kind = tree.type(node);
  switch (kind) {
    case 'identifier': {
      const module = importedModule(x, node);
      return module ? b.operator('import', [module]) : identifier(x, node);
    }
    case 'member_expression':
      return memberAccess(x, node, EdgeFlag.Read);
    case 'subscript_expression':
      return subscript(x, node, EdgeFlag.Read);
    case 'call_expression':
    case 'new_expression':
      return call(x, node, expected);
    case 'string':
      return b.primitive('string', x.nameOf(node));
    case 'template_string':
      if (x.isString(node)) return b.primitive('string', x.nameOf(node).replaceAll('\r', ''));
      return b.operator(
        'template',
        templateParts(x, node, (part) => expression(x, tree.firstNamed(part))),
      );
    case 'number':
      return b.primitive('number', tree.text(node));
    case 'true':
    case 'false':
      return b.primitive('boolean', kind);
    case 'null':
    case 'undefined':
      return b.primitive(kind);
    case 'regex':
      return x.standard('RegExp');
    case 'meta_property':
      return b.operator('host', [], 'ImportMeta');
    case 'this':
      return x.narrowing.current(node, kind, x.receiver.self);
    case 'super':
      return x.receiver.base?.instance ?? NO_EXPR;
    case 'object':
      return objectLiteral(x, node, expected);
    case 'array':
      return arrayLiteral(x, node, expected);
    case 'arrow_function':
    case 'function_expression':
    case 'generator_function':
      return lambda(x, node, expected);
    case 'class':
      return classExpression(x, node);
    case 'jsx_element':
    case 'jsx_self_closing_element':
      return jsxElement(x, node);
    case 'binary_expression':
      return binary(x, node, expected);
    case 'ternary_expression':
      return ternary(x, node, expected);
    case 'unary_expression':
      return unary(x, node);
    case 'update_expression':
      target(x, tree.field(node, 'argument'), EdgeFlag.Read | EdgeFlag.Write);
      return b.primitive('number');
    case 'assignment_expression':
    case 'augmented_assignment_expression':
      return assignment(x, node);
    case 'await_expression':
      return b.operator('await', [
        expression(x, tree.firstNamed(node), expected && x.union([expected, x.standard('Promise', expected)])),
      ]);
    case 'yield_expression': {
      const isDelegated = tree.child(node, '*') !== 0;
      const value = expression(x, tree.firstNamed(node), isDelegated ? NO_EXPR : x.function?.expectedYield);
      x.function?.yields.push(isDelegated ? b.operator('item', [value]) : value);
      return NO_EXPR;
    }
    case 'as_expression':
    case 'satisfies_expression':
    case 'type_assertion':
      return cast(x, node, expected);
    case 'non_null_expression': {
      const inner = tree.firstNamed(node);
      expression(x, inner, expected);
      return b.operator('if truthy', [x.narrowing.exprOf(lastOperand(x, inner))]);
    }
    case 'instantiation_expression':
      return b.operator('instantiate', [expression(x, tree.firstNamed(node)), ...typeArguments(x, node)]);
    case 'parenthesized_expression':
    case 'jsx_expression': {
      const documented = kind === 'jsx_expression' ? NO_EXPR : x.docs?.tagged(tree.start(node), 'type');
      const wanted = documented || expected || x.docs?.tagged(tree.start(node), 'satisfies');
      const values = tree.children(node).map((child) => expression(x, child, wanted));
      return documented || (values[0] ?? NO_EXPR);
    }
    case 'spread_element':
      return b.add({ op: 'spread', of: expression(x, tree.firstNamed(node), expected) });
    case 'sequence_expression':
      return tree.children(node).reduce((_, child) => expression(x, child), NO_EXPR);
    case 'type_annotation':
    case 'type_arguments':
    case 'type_identifier':
      type(x, node);
      return NO_EXPR;
    default:
      // Whatever is damaged may still hold whole statements and expressions.
      for (const child of tree.children(node)) statement(x, child);
      return NO_EXPR;
  }
}

export function expression(x: Context, node: Node, expected: ExprId = NO_EXPR): ExprId {
  if (!node) return NO_EXPR;
  const value = read(x, node, expected);
  const expr = x.awaited.size > 0 && x.awaited.delete(node) ? x.b.operator('await', [value]) : value;
  if (x.tree !== x.b.tree) return expr;
  if (expected && PASSED.has(x.tree.type(node))) x.passings.value('fills', x.tree.start(node), expr, expected);
  else if (expected && x.tree.type(node) === 'string') x.passings.text(x.nameRange(node), expected);
  return x.narrowing.record(node, expr);
}

const USES_CONTEXT =
  /^(object|array|arrow_function|generator_function|spread_element|identifier|this|string)$|_expression$/;
const IGNORES_CONTEXT = /^(subscript|unary|update)_expression$/;

/** Reads a node, and makes the expression for its expected type only if it could matter. */
export function inContext(x: Context, node: Node, expected: () => ExprId): ExprId {
  const kind = x.tree.type(node);
  return expression(x, node, USES_CONTEXT.test(kind) && !IGNORES_CONTEXT.test(kind) ? expected() : NO_EXPR);
}
