// Expressions: the sites in them, and a placeholder for the type of each.
import { Rule } from '../../../server/model/demand.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { Form, Meaning, Op } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { creation, functionCall, methodCall } from './calls.ts';
import type { Context, Test } from './context.ts';
import { closure } from './functions.ts';
import { arrayLiteral, inclusion, stringLiteral } from './literals.ts';
import { className, isName, lastRange, nameExpr } from './names.ts';
import { statements } from './statements.ts';
import { classString, keywordType } from './types.ts';
import { applyTests, assign, assume, eitherOf, narrowedPath, testsInstance, variable } from './variables.ts';

/** The instance whose members `::` asks for. */
export function scopeOf(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  if (!isName(tree.type(node))) return b.operator(Op.Instance, [expression(x, node)]);
  const { inClass } = x.place;
  if (inClass?.parent && x.text(node).toLowerCase() === 'parent')
    return b.applied(Form.Parent, inClass.parent, inClass.self);
  return className(x, node, 'references');
}

export const isProperty = (type: string): boolean =>
  type === 'member_access_expression' ||
  type === 'nullsafe_member_access_expression' ||
  type === 'scoped_property_access_expression';

export function property(x: Context, node: Node, flags: number): ExprId {
  const { b, tree } = x;
  const isStatic = tree.type(node) === 'scoped_property_access_expression';
  const object = isStatic ? scopeOf(x, tree.first(node)) : expression(x, tree.first(node));
  const written = tree.field(node, 'name');
  const name = isStatic && tree.type(written) === 'variable_name' ? x.nameOf(written) : written;
  if (tree.type(name) !== 'name') {
    if (name) b.computed(name, object, expression(x, name));
    return NO_EXPR;
  }
  const member = b.member(object, x.text(name), Meaning.Property);
  b.site(name, member, 'accesses-property', flags);
  return member;
}

function classConstant(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  const [scope = 0, name = 0] = tree.children(node);
  const owner = scopeOf(x, scope);
  const computed = tree.firstNamed(name);
  if (computed || !name) {
    if (name) b.inert.push(b.rangeOf(name));
    expression(x, computed);
    return NO_EXPR;
  }
  if (x.text(name).toLowerCase() === 'class') {
    b.inert.push(b.rangeOf(name));
    return classString(x, owner);
  }
  const member = b.member(owner, x.text(name), Meaning.Constant);
  b.site(name, member, 'references', EdgeFlag.Read);
  return member;
}

function constant(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  const written = x.text(node);
  const isKey =
    tree.type(tree.parent(tree.parent(node))) === 'encapsed_string' ||
    tree.type(tree.parent(tree.parent(node))) === 'heredoc_body';
  // `"$a[key]"` and `"${name}"` name no constant.
  if (
    isKey ||
    tree.type(tree.parent(node)) === 'dynamic_variable_name' ||
    /^(__[A-Z]+__|exit|die|\\?(true|false|null))$/i.test(written)
  ) {
    b.inert.push(b.rangeOf(node));
    return written === '__CLASS__' ? classString(x, x.place.inClass?.self ?? NO_EXPR) : NO_EXPR;
  }
  const name = nameExpr(x, written, Meaning.Constant);
  b.site(lastRange(x, node), name, 'references', EdgeFlag.Read);
  return name;
}

const NO_TESTS: readonly [Test[], Test[]] = [[], []];

/** The right side runs only where the left one has not decided. */
function logical(x: Context, node: Node, left: Node, right: Node, isAnd: boolean): void {
  const { flow, tests } = x;
  expression(x, left);
  const rest = flow.branch(() => {
    assume(x, left, isAnd);
    expression(x, right);
  });
  if (rest.assigned.size > 0) flow.join([rest, flow.branch()], x.union);
  if (!tests.has(left) && !tests.has(right)) return;
  const [a, c] = [tests.get(left) ?? NO_TESTS, tests.get(right) ?? NO_TESTS];
  const [all, some] = isAnd ? [0, 1] : [1, 0];
  const [both, either] = [[...a[all]!, ...c[all]!].slice(0, MAX_TESTS), eitherOf(x, a[some]!, c[some]!)];
  tests.set(node, isAnd ? [both, either] : [either, both]);
}

const MAX_TESTS = 16;

/** `negates` is for `!`, and for a comparison with `false`. */
function passTests({ tests }: Context, node: Node, inner: Node, negates: boolean): void {
  const found = tests.get(inner);
  if (found) tests.set(node, negates ? [found[1], found[0]] : found);
}

function binary(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  const [left, right] = [tree.field(node, 'left'), tree.field(node, 'right')];
  const operator = tree.type(tree.field(node, 'operator'));
  if (operator === '&&' || operator === 'and' || operator === '||' || operator === 'or') {
    logical(x, node, left, right, operator === '&&' || operator === 'and');
    return b.primitive('bool');
  }
  const value = expression(x, left);
  if (operator === 'instanceof') {
    const isNamed = isName(tree.type(right));
    testsInstance(x, node, left, value, isNamed ? className(x, right, 'references') : scopeOf(x, right));
    return b.primitive('bool');
  }
  const other = expression(x, right);
  if (operator === '??') return x.union([value, other]);
  if (operator === '.') return b.primitive('string');
  if (operator === '|>') return b.call(other, [value]);
  if (!/^(?:[=!]==?|[<>]=?|<>|xor)$/.test(operator))
    return operator === '+' && b.exprs[value]!.op !== 'primitive' ? x.union([value, other, NO_EXPR]) : NO_EXPR;
  const flag = [left, right].find((each) => tree.type(each) === 'boolean');
  if (flag) passTests(x, node, left + right - flag, (operator[0] === '!') !== /^false$/i.test(x.text(flag)));
  return b.primitive('bool');
}

/** The union of the arms of a condition or a match, each read where its tests hold. */
function arms(x: Context, list: readonly (readonly [readonly Test[], Node])[]): ExprId {
  const values: ExprId[] = [];
  const branches = list.map(([tests, node]) =>
    x.flow.branch(() => {
      applyTests(x, tests);
      if (node) values.push(expression(x, node));
    }),
  );
  x.flow.join(branches, x.union);
  return x.union(values);
}

function conditional(x: Context, node: Node): ExprId {
  const { tree } = x;
  const [condition, body] = [tree.field(node, 'condition'), tree.field(node, 'body')];
  const tested = expression(x, condition);
  const [yes, no] = x.tests.get(condition) ?? NO_TESTS;
  const value = arms(x, [
    [yes, body],
    [no, tree.field(node, 'alternative')],
  ]);
  return body ? value : x.union([tested, value]);
}

function match(x: Context, node: Node): ExprId {
  const { tree } = x;
  const subject = tree.field(node, 'condition');
  const value = expression(x, subject);
  const labels: ExprId[] = [];
  const clauses = tree.children(tree.field(node, 'body'));
  const list = clauses.map((arm) => {
    const conditions = tree.children(tree.field(arm, 'conditional_expressions'));
    for (const each of conditions) labels.push(expression(x, each));
    const [first = [], ...rest] = conditions.map((each) => x.tests.get(each)?.[0] ?? []);
    return [rest.reduce((a, c) => eitherOf(x, a, c), first), tree.field(arm, 'return_expression')] as const;
  });
  if (!clauses.some((arm) => tree.type(arm) === 'match_default_expression'))
    x.b.demand(subject, Rule.Cases, value, x.b.tuple(labels));
  return list.length > 0 ? arms(x, list) : NO_EXPR;
}

function update(x: Context, target: Node): ExprId {
  return isProperty(x.tree.type(target)) ? property(x, target, EdgeFlag.Read | EdgeFlag.Write) : expression(x, target);
}

function augmented(x: Context, node: Node): ExprId {
  const { tree } = x;
  const target = tree.field(node, 'left');
  const value = expression(x, tree.field(node, 'right'));
  if (tree.type(tree.field(node, 'operator')) !== '??=') {
    update(x, target);
    return NO_EXPR;
  }
  if (isProperty(tree.type(target))) return x.union([assign(x, target, value, EdgeFlag.Read), value]);
  if (tree.type(target) !== 'variable_name') return x.union([expression(x, target), value]);
  const either = x.union([expression(x, target), value]);
  assign(x, target, either);
  return either;
}

/** `expected` is the type that a closure takes its parameters from. */
export function expression(x: Context, node: Node, expected = NO_EXPR): ExprId {
  const { b, tree } = x;
  const type = tree.type(node);
  switch (type) {
    case '':
      return NO_EXPR;
    case 'variable_name':
      return variable(x, tree.slice(tree.start(node) + 1, tree.end(node)));
    case 'member_access_expression':
    case 'nullsafe_member_access_expression':
    case 'scoped_property_access_expression':
      return narrowedPath(x, node, property(x, node, EdgeFlag.Read));
    case 'member_call_expression':
    case 'nullsafe_member_call_expression':
    case 'scoped_call_expression':
      return narrowedPath(x, node, methodCall(x, node));
    case 'function_call_expression':
      return functionCall(x, node);
    case 'object_creation_expression':
      return creation(x, node);
    case 'class_constant_access_expression':
      return classConstant(x, node);
    case 'name':
    case 'qualified_name':
    case 'relative_name':
      return constant(x, node);
    case 'string':
    case 'encapsed_string':
    case 'heredoc':
    case 'nowdoc':
      return stringLiteral(x, node);
    case 'integer':
      return b.primitive('int', x.text(node));
    case 'float':
      return b.primitive('float');
    case 'boolean':
      return b.primitive('bool');
    case 'null':
      return x.nothing;
    case 'array_creation_expression':
      return arrayLiteral(x, node);
    case 'subscript_expression': {
      const array = expression(x, tree.firstNamed(node));
      const key = expression(x, tree.nextNamed(tree.firstNamed(node)));
      return narrowedPath(x, node, array && b.operator(Op.Index, [array, key]));
    }
    case 'anonymous_function':
    case 'arrow_function':
      return closure(x, node, expected);
    case 'assignment_expression':
    case 'reference_assignment_expression': {
      const right = tree.field(node, 'right');
      const value = expression(x, right);
      return b.gives(right, value, assign(x, tree.field(node, 'left'), value));
    }
    case 'augmented_assignment_expression':
      return augmented(x, node);
    case 'update_expression':
      return update(x, tree.firstNamed(node));
    case 'binary_expression':
      return binary(x, node);
    case 'conditional_expression':
      return conditional(x, node);
    case 'match_expression':
      return match(x, node);
    case 'unary_op_expression': {
      const operand = tree.firstNamed(node);
      expression(x, operand);
      if (tree.type(tree.first(node)) !== '!') return NO_EXPR;
      passTests(x, node, operand, true);
      return b.primitive('bool');
    }
    case 'parenthesized_expression':
    case 'clone_expression':
    case 'error_suppression_expression':
    case 'by_ref': {
      const inner = tree.firstNamed(node);
      const value = expression(x, inner, expected);
      for (let rest = tree.nextNamed(inner); rest; rest = tree.nextNamed(rest)) expression(x, rest);
      passTests(x, node, inner, false);
      return value;
    }
    case 'cast_expression':
      expression(x, tree.field(node, 'value'));
      return keywordType(x, x.text(tree.field(node, 'type')).toLowerCase()) ?? NO_EXPR;
    case 'throw_expression':
      statements(x, node);
      return x.nothing;
    case 'yield_expression': {
      const inner = tree.firstNamed(node);
      const isElement = tree.type(inner) === 'array_element_initializer';
      const value = (isElement ? tree.children(inner) : [inner]).map((each) => expression(x, each)).at(-1)!;
      x.place.returns?.yields.push(isElement ? value : b.operator(Op.Item, [value]));
      return NO_EXPR;
    }
    case 'include_expression':
    case 'include_once_expression':
    case 'require_expression':
    case 'require_once_expression':
      return inclusion(x, tree.firstNamed(node));
    default:
      statements(x, node);
      return NO_EXPR;
  }
}
