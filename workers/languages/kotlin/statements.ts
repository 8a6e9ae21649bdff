// Statements, the locals that they declare, and the branches of `if`, `when` and `try`.
import { Rule } from '../../../server/model/demand.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { MODULE } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { classDeclaration, typeAlias } from './classes.ts';
import type { Context, Fact } from './context.ts';
import { common, expression, given } from './expressions.ts';
import { delegated, functionDeclaration, property, widened } from './members.ts';
import { annotationsIn, modifiersOf } from './modifiers.ts';
import { assignment, factOf } from './operators.ts';
import { typeIn, typeOf } from './types.ts';

/** Returns the value of the last. */
export function lastOf(x: Context, nodes: readonly Node[], expected: ExprId): ExprId {
  let value = x.b.primitive('void');
  for (const [index, node] of nodes.entries())
    value = statement(x, node, index === nodes.length - 1 ? expected : NO_EXPR);
  return value;
}

export const statements = (x: Context, parent: Node, expected = NO_EXPR): ExprId =>
  lastOf(x, x.tree.children(parent), expected);

/** Declares one variable, or several that take a value apart. Returns the type of the whole. */
export function bindVariables(x: Context, node: Node, value: ExprId): ExprId {
  const { tree } = x;
  if (tree.type(node) === 'multi_variable_declaration') {
    tree.children(node).forEach((each, index) => {
      const [name, start] = [`component${index + 1}`, tree.start(each)];
      const isSkipped = tree.text(tree.firstNamed(each)) === '_';
      bindVariables(
        x,
        each,
        isSkipped ? NO_EXPR : x.unnamedSite({ start, end: start }, name, x.unnamedCall(value, name)),
      );
    });
    return value;
  }
  for (const each of tree.childrenOfType(node, 'annotation')) annotationsIn(x, each);
  const type = typeIn(x, node) ? typeOf(x, typeIn(x, node)) : value;
  x.declareLocal(tree.child(node, 'identifier'), type);
  return type;
}

const variablesIn = ({ tree }: Context, node: Node): Node =>
  tree.child(node, 'variable_declaration') || tree.child(node, 'multi_variable_declaration');

function localVariable(x: Context, node: Node): void {
  const { tree } = x;
  modifiersOf(x, node);
  const [variables, delegate] = [variablesIn(x, node), tree.child(node, 'property_delegate')];
  const written = typeOf(x, typeIn(x, variables));
  const value = delegate
    ? delegated(x, delegate, tree.child(node, 'var') !== 0)
    : given(x, x.after(node, '='), written);
  if (written) x.declareLocal(tree.child(variables, 'identifier'), written);
  else bindVariables(x, variables, widened(x, value));
}

function forLoop(x: Context, node: Node): void {
  const { tree } = x;
  const token = tree.child(node, 'in');
  const items = x.unnamedSite(token, 'iterator', x.unnamedCall(expression(x, tree.nextNamed(token)), 'iterator'));
  bindVariables(x, variablesIn(x, node), x.unnamedSite(token, 'next', x.unnamedCall(items, 'next')));
  x.unnamedSite(token, 'hasNext', x.unnamedCall(items, 'hasNext'));
  statement(x, x.after(node, ')'));
}

function branch(x: Context, facts: readonly Fact[] | undefined, node: Node, expected: ExprId): ExprId {
  return x.within(() => {
    x.assume(facts);
    return statement(x, node, expected);
  });
}

/** A loop over `else if`, since such chains can be very long. */
export function conditional(x: Context, first: Node, expected: ExprId): ExprId {
  const { tree } = x;
  const values: ExprId[] = [];
  const after: Fact[] = [];
  let hasElse = true;
  x.within(() => {
    let node = first;
    for (let allExit = true; tree.type(node) === 'if_expression'; node = x.after(node, 'else')) {
      const test = x.tests.get(expression(x, tree.field(node, 'condition')));
      const next = tree.next(tree.child(node, ')'));
      values.push(branch(x, test?.yes, tree.isNamed(next) ? next : 0, expected));
      if ((allExit &&= x.exits.has(values.at(-1)!))) after.push(...(test?.no ?? []));
      x.assume(test?.no);
      hasElse = tree.child(node, 'else') !== 0;
      const last = x.after(node, 'else');
      if (!last || tree.type(last) === 'if_expression') continue;
      values.push(statement(x, last, expected));
      if (node === first && x.exits.has(values.at(-1)!)) after.push(...(test?.yes ?? []));
    }
  });
  x.assume(after);
  return hasElse ? common(x, values) : x.b.primitive('void');
}

/** Reads one condition of a `when`, and adds to `cases` the value or the type that it covers. */
function whenCondition(x: Context, node: Node, subject: ExprId | undefined, cases: ExprId[]): [Fact[], Fact[]] {
  const { tree } = x;
  if (tree.type(node) === 'type_test') {
    const type = typeOf(x, typeIn(x, node));
    const facts = factOf(x, subject ?? NO_EXPR, type);
    cases.push(tree.child(node, 'is') ? type : NO_EXPR);
    return tree.child(node, 'is') ? [facts, []] : [[], facts];
  }
  const isRange = tree.type(node) === 'range_test';
  const value = expression(x, isRange ? tree.firstNamed(node) : node);
  if (isRange) x.unnamedSite(tree.first(node), 'contains', x.unnamedCall(value, 'contains', [subject ?? NO_EXPR]));
  cases.push(isRange ? NO_EXPR : value);
  const test = x.tests.get(value);
  return [[...(test?.yes ?? [])], [...(test?.no ?? [])]];
}

function whenSubject(x: Context, node: Node): ExprId {
  const value = expression(x, x.tree.children(node).at(-1) ?? 0);
  const variable = x.tree.child(node, 'variable_declaration');
  if (!variable) return value;
  bindVariables(x, variable, value);
  return x.locals.get(x.text(x.tree.child(variable, 'identifier')))!.value;
}

export function whenExpression(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree } = x;
  const header = tree.child(node, 'when_subject');
  const subject = header ? whenSubject(x, header) : undefined;
  const cases: ExprId[] = [];
  const values = tree.children(node).flatMap((entry) => {
    if (entry === header) return [];
    if (tree.type(entry) !== 'when_entry') return statement(x, entry);
    const conditions = tree.fields(entry, 'condition');
    // A repair shows a guard as one more condition.
    const guard =
      conditions.length > 1 && tree.source[tree.start(tree.next(conditions.at(-2)!))] === 'i' ? conditions.pop()! : 0;
    const isElse = conditions.length === 0 || tree.text(conditions[0]!) === 'else';
    if (isElse) cases.push(NO_EXPR);
    const tests = isElse ? [] : conditions.map((each) => whenCondition(x, each, subject, guard ? [] : cases));
    const value = x.within(() => {
      if (tests.length === 1) x.assume(tests[0]![0]);
      if (guard) x.assume(x.tests.get(expression(x, guard))?.yes);
      return statement(x, x.after(entry, '->'), expected);
    });
    if (!guard) for (const [, no] of tests) x.assume(no);
    return value;
  });
  if (subject && !cases.includes(NO_EXPR)) x.b.demand(tree.first(node), Rule.Cases, subject, x.b.tuple(cases));
  const isWhole = subject !== undefined || cases.includes(NO_EXPR);
  return isWhole && values.length > 0 ? common(x, values) : x.b.primitive('void');
}

export function tryExpression(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree } = x;
  const values = tree.children(node).flatMap((part) => {
    if (tree.type(part) === 'block') return statement(x, part, expected);
    const value = x.within(() => {
      if (tree.type(part) === 'catch_block') bindVariables(x, part, NO_EXPR);
      return statement(x, tree.child(part, 'block'), expected);
    });
    return tree.type(part) === 'catch_block' ? value : [];
  });
  return common(x, values);
}

export function jump(x: Context, node: Node): ExprId {
  const { tree } = x;
  const label = tree.field(node, 'label');
  const value = tree.children(node).find((each) => each !== label) ?? 0;
  let sink = tree.type(node) === 'return_expression' ? x.place.returns : undefined;
  while (sink && (label ? sink.label !== x.text(label) : sink.isLambda)) sink = sink.outer;
  if (label) x.b.inert.push(x.rangeOf(label));
  const type = sink?.isLambda ? expression(x, value, sink.expected) : given(x, value, sink?.expected ?? NO_EXPR);
  sink?.values.push(value ? type : x.b.primitive('void'));
  return x.never;
}

/** Returns its value, if it is an expression or a block. */
export function statement(x: Context, node: Node, expected = NO_EXPR): ExprId {
  const { tree } = x;
  switch (tree.type(node)) {
    case 'block':
      return x.within(() => statements(x, node, expected));
    case 'property_declaration':
      if (x.place.owner === MODULE) property(x, node);
      else localVariable(x, node);
      break;
    case 'function_declaration':
      functionDeclaration(x, node);
      break;
    case 'class_declaration':
    case 'object_declaration':
    case 'companion_object':
      classDeclaration(x, node);
      break;
    case 'type_alias':
      typeAlias(x, node);
      break;
    case 'assignment':
      assignment(x, node);
      break;
    case 'for_statement':
      x.within(() => forLoop(x, node));
      break;
    case 'while_statement':
      branch(x, x.tests.get(expression(x, tree.field(node, 'condition')))?.yes, x.after(node, ')'), NO_EXPR);
      break;
    case 'do_while_statement':
      // The condition sees what the body declares.
      x.within(() =>
        tree.children(node).forEach((each) => (tree.type(each) === 'block' ? statements : statement)(x, each)),
      );
      break;
    case 'user_type':
    case 'nullable_type':
      typeOf(x, node);
      break;
    case '':
    case 'label':
    case 'shebang':
      break;
    default:
      return expression(x, node, expected);
  }
  return x.b.primitive('void');
}
