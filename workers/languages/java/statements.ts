// Statements, and the locals and pattern variables that they declare.
import { Rule } from '../../../server/model/demand.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { Meaning, Operator } from './terms.ts';
import { MODULE } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { constructorInvocation, invokesConstructor } from './calls.ts';
import { TYPE_KINDS, typeDeclaration } from './classes.ts';
import type { Context, Sink } from './context.ts';
import { common, condition, expression, given } from './expressions.ts';
import { field, method } from './members.ts';
import { readModifiers } from './modifiers.ts';
import { declaredTypeOf, typeArguments, typeOf, withDimensions } from './types.ts';

export function statements(x: Context, parent: Node): void {
  for (let node = x.tree.firstNamed(parent); node; node = x.tree.nextNamed(node)) statement(x, node);
}

/** Lombok's `val` is inferred, as `var` is. */
const isLombokVal = (x: Context, node: Node): boolean => x.usesLombok && x.text(x.tree.field(node, 'type')) === 'val';

function variable(x: Context, node: Node, type: ExprId): void {
  const [name, value] = [x.tree.field(node, 'name'), x.tree.field(node, 'value')];
  if (type === NO_EXPR) x.declareLocal(name, expression(x, value));
  else {
    x.declareLocal(name, type);
    given(x, value, type);
  }
}

function localVariables(x: Context, node: Node): void {
  const { tree } = x;
  readModifiers(x, node);
  const type = isLombokVal(x, node) ? NO_EXPR : typeOf(x, tree.field(node, 'type'));
  for (const each of tree.fields(node, 'declarator'))
    variable(x, each, withDimensions(x, type, tree.field(each, 'dimensions')));
}

function forEach(x: Context, node: Node): void {
  const { tree } = x;
  readModifiers(x, node);
  const items = expression(x, tree.field(node, 'value'));
  x.callsUnnamed(tree.child(node, ':'), items, 'iterator');
  const type = isLombokVal(x, node) ? NO_EXPR : declaredTypeOf(x, node);
  const item = x.b.operator(Operator.Item, [items]);
  x.b.demand(tree.field(node, 'value'), Rule.Items, items);
  x.b.gives(tree.field(node, 'value'), item, type);
  x.declareLocal(tree.field(node, 'name'), type || item);
  statement(x, tree.field(node, 'body'));
}

export function patternVariable(x: Context, name: Node, type: ExprId): void {
  const { tree } = x;
  const local = x.declareLocal(name, type);
  let isNegated = false;
  for (let node = tree.parent(name); /_(expression|pattern\w*)$/.test(tree.type(node)); node = tree.parent(node)) {
    if (tree.type(node) === 'unary_expression') isNegated = !isNegated;
  }
  if (isNegated) x.negatedPatterns.push([x.text(name), local]);
}

/** `matched` is the type of the value, which `var` takes. */
export function pattern(x: Context, node: Node, matched: ExprId): void {
  const { tree } = x;
  if (tree.type(node) === 'pattern') return pattern(x, tree.firstNamed(node), matched);
  const [typeNode = 0, rest = 0] = tree.children(node);
  if (tree.added.has(typeNode)) return tree.children(rest).forEach((each) => pattern(x, each, matched));
  const type = typeOf(x, typeNode) || matched;
  if (tree.type(rest) === 'identifier') return patternVariable(x, rest, type);
  for (const [index, each] of tree.children(rest).entries())
    pattern(x, each, x.b.operator(Operator.Component, [type, matched], String(index)));
}

/** A loop over `else if`, since such chains can be very long. */
function conditional(x: Context, first: Node): void {
  const { tree } = x;
  let node = first;
  for (; /^(if|while)_statement$/.test(tree.type(node)); node = tree.field(node, 'alternative')) {
    const before = x.negatedPatterns.length;
    const negated = x.within(() => {
      condition(x, tree.field(node, 'condition'));
      const found = x.negatedPatterns.splice(before);
      statement(x, tree.field(node, 'consequence') || tree.field(node, 'body'));
      return found;
    });
    for (const [name, local] of negated) x.locals.set(name, local);
  }
  statement(x, node);
}

/** Adds each plain label to `cases`, and an unknown for any other. */
function caseLabel(x: Context, label: Node, subject: ExprId, cases: ExprId[]): void {
  const names = x.tree.children(label);
  if (names.length === 0 || names.some((each) => x.tree.type(each) !== 'identifier' || x.text(each) === 'default'))
    cases.push(NO_EXPR);
  for (const node of x.tree.children(label)) {
    const type = x.tree.type(node);
    const name = type === 'identifier' ? x.text(node) : '';
    if (type === 'pattern') pattern(x, node, subject);
    else if (name === '') statement(x, node);
    else if (name !== 'default') {
      const plain = x.locals.get(name)?.value ?? x.name(name, Meaning.Variable);
      cases.push(x.b.site(node, x.b.operator(Operator.Case, [subject, plain], name), 'references').expr);
    }
  }
}

export function switchExpression(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree } = x;
  const subject = expression(x, tree.field(node, 'condition'));
  const yields: Sink = { expected, values: [] };
  const cases: ExprId[] = [];
  const visit = (arm: Node) => {
    for (const part of tree.children(arm)) {
      if (tree.type(part) === 'switch_label') caseLabel(x, part, subject, cases);
      else if (tree.type(part) === 'expression_statement' && tree.type(arm) === 'switch_rule') give(x, part, yields);
      else statement(x, part);
    }
  };
  const arms = () => {
    for (const arm of tree.children(tree.field(node, 'body'))) {
      if (tree.type(arm) === 'switch_rule') x.within(() => visit(arm));
      else visit(arm);
    }
  };
  // A `yield` in a switch statement belongs to the switch expression around it.
  const isStatement = /^(block|switch_block_statement_group|\w+_body)$/.test(tree.type(tree.parent(node)));
  x.within(arms, isStatement ? undefined : { yields });
  const isUsed =
    !isStatement && !/^(expression|labeled|if|while|for|enhanced_for|do)_statement$/.test(tree.type(tree.parent(node)));
  if (isUsed && !cases.includes(NO_EXPR)) x.b.demand(node, Rule.Cases, subject, x.b.tuple(cases));
  return common(x, yields.values);
}

function give(x: Context, node: Node, sink: Sink | undefined): void {
  const value = x.tree.firstNamed(node);
  const isReturn = x.tree.type(node) === 'return_statement';
  const type = (isReturn ? given : expression)(x, value, sink?.expected ?? NO_EXPR);
  if (value) sink?.values.push(type);
}

export function statement(x: Context, node: Node): void {
  const { tree } = x;
  const type = tree.type(node);
  switch (type) {
    case 'expression_statement':
      if (invokesConstructor(x, node)) return constructorInvocation(x, tree.firstNamed(node));
      return void expression(x, tree.firstNamed(node));
    case 'local_variable_declaration':
      // A compact source file has fields and methods outside any class.
      return x.place.owner === MODULE && tree.type(tree.parent(node)) === 'program'
        ? void field(x, node)
        : localVariables(x, node);
    case 'method_declaration':
      return void method(x, node);
    case 'block':
    case 'constructor_body':
    case 'for_statement':
    case 'catch_clause':
      return x.within(() => statements(x, node));
    case 'try_with_resources_statement':
      x.within(() => ['resources', 'body'].forEach((part) => statement(x, tree.field(node, part))));
      return tree.children(node).forEach((clause) => tree.fieldName(clause) === '' && statement(x, clause));
    case 'if_statement':
    case 'while_statement':
      return conditional(x, node);
    case 'enhanced_for_statement':
      return x.within(() => forEach(x, node));
    case 'return_statement':
      return give(x, node, x.place.returns);
    case 'yield_statement':
      return give(x, node, x.place.yields);
    case 'resource': {
      const name = tree.field(node, 'name');
      readModifiers(x, node);
      if (name) variable(x, node, declaredTypeOf(x, node));
      const value = name ? x.locals.get(x.text(name))!.value : expression(x, tree.firstNamed(node));
      return x.callsUnnamed(tree.next(node), value, 'close');
    }
    case 'catch_formal_parameter':
      readModifiers(x, node);
      return void x.declareLocal(tree.field(node, 'name'), common(x, typeArguments(x, tree.child(node, 'catch_type'))));
    case 'explicit_constructor_invocation':
      return constructorInvocation(x, node);
    case 'labeled_statement':
      return statement(x, tree.nextNamed(tree.firstNamed(node)));
    case '':
    case 'break_statement':
    case 'continue_statement':
      return;
    default:
      if (TYPE_KINDS.has(type)) typeDeclaration(x, node);
      else expression(x, node);
  }
}
