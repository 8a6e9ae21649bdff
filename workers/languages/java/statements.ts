// Statements, and the locals and pattern variables that they declare.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { Meaning, Operator } from './terms.ts';
import { MODULE } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { constructorInvocation } from './calls.ts';
import { TYPE_KINDS, typeDeclaration } from './classes.ts';
import type { Context, Sink } from './context.ts';
import { common, expression } from './expressions.ts';
import { field, method } from './members.ts';
import { readModifiers } from './modifiers.ts';
import { declaredTypeOf, typeArguments, typeOf, withDimensions } from './types.ts';

export function statements(c: Context, parent: Node): void {
  for (let node = c.tree.firstNamed(parent); node; node = c.tree.nextNamed(node)) statement(c, node);
}

/** Lombok's `val` is inferred, as `var` is. */
const isLombokVal = (c: Context, node: Node): boolean => c.usesLombok && c.text(c.tree.field(node, 'type')) === 'val';

function variable(c: Context, node: Node, type: ExprId): void {
  const [name, value] = [c.tree.field(node, 'name'), c.tree.field(node, 'value')];
  if (type === NO_EXPR) c.declareLocal(name, expression(c, value));
  else {
    c.declareLocal(name, type);
    expression(c, value, type);
  }
}

function localVariables(c: Context, node: Node): void {
  const { tree } = c;
  readModifiers(c, node);
  const type = isLombokVal(c, node) ? NO_EXPR : typeOf(c, tree.field(node, 'type'));
  for (const each of tree.fields(node, 'declarator'))
    variable(c, each, withDimensions(c, type, tree.field(each, 'dimensions')));
}

function forEach(c: Context, node: Node): void {
  const { tree } = c;
  readModifiers(c, node);
  const items = expression(c, tree.field(node, 'value'));
  const type = isLombokVal(c, node) ? NO_EXPR : declaredTypeOf(c, node);
  c.declareLocal(tree.field(node, 'name'), type || c.b.operator(Operator.Item, [items]));
  statement(c, tree.field(node, 'body'));
}

export function patternVariable(c: Context, name: Node, type: ExprId): void {
  const { tree } = c;
  const local = c.declareLocal(name, type);
  let isNegated = false;
  for (let node = tree.parent(name); /_(expression|pattern\w*)$/.test(tree.type(node)); node = tree.parent(node)) {
    if (tree.type(node) === 'unary_expression') isNegated = !isNegated;
  }
  if (isNegated) c.negatedPatterns.push([c.text(name), local]);
}

/** `matched` is the type of the value, which `var` takes. */
export function pattern(c: Context, node: Node, matched: ExprId): void {
  const { tree } = c;
  if (tree.type(node) === 'pattern') return pattern(c, tree.firstNamed(node), matched);
  const [typeNode = 0, rest = 0] = tree.children(node);
  const type = typeOf(c, typeNode) || matched;
  if (tree.type(rest) === 'identifier') return patternVariable(c, rest, type);
  for (const [index, each] of tree.children(rest).entries())
    pattern(c, each, c.b.operator(Operator.Component, [type, matched], String(index)));
}

/** A loop over `else if`, since such chains can be very long. */
function conditional(c: Context, first: Node): void {
  const { tree } = c;
  let node = first;
  for (; /^(if|while)_statement$/.test(tree.type(node)); node = tree.field(node, 'alternative')) {
    const before = c.negatedPatterns.length;
    const negated = c.within(() => {
      expression(c, tree.field(node, 'condition'));
      const found = c.negatedPatterns.splice(before);
      statement(c, tree.field(node, 'consequence') || tree.field(node, 'body'));
      return found;
    });
    for (const [name, local] of negated) c.locals.set(name, local);
  }
  statement(c, node);
}

function caseLabel(c: Context, label: Node, subject: ExprId): void {
  for (const node of c.tree.children(label)) {
    const type = c.tree.type(node);
    const name = type === 'identifier' ? c.text(node) : '';
    if (type === 'pattern') pattern(c, node, subject);
    else if (name === '') statement(c, node);
    else if (name !== 'default') {
      const plain = c.locals.get(name)?.value ?? c.name(name, Meaning.Variable);
      c.b.site(node, c.b.operator(Operator.Case, [subject, plain], name), 'references');
    }
  }
}

export function switchExpression(c: Context, node: Node, expected: ExprId): ExprId {
  const { tree } = c;
  const subject = expression(c, tree.field(node, 'condition'));
  const yields: Sink = { expected, values: [] };
  const visit = (arm: Node) => {
    for (const part of tree.children(arm)) {
      if (tree.type(part) === 'switch_label') caseLabel(c, part, subject);
      else if (tree.type(part) === 'expression_statement' && tree.type(arm) === 'switch_rule') give(c, part, yields);
      else statement(c, part);
    }
  };
  const arms = () => {
    for (const arm of tree.children(tree.field(node, 'body'))) {
      if (tree.type(arm) === 'switch_rule') c.within(() => visit(arm));
      else visit(arm);
    }
  };
  // A `yield` in a switch statement belongs to the switch expression around it.
  const isStatement = /^(block|switch_block_statement_group|\w+_body)$/.test(tree.type(tree.parent(node)));
  c.within(arms, isStatement ? undefined : { yields });
  return common(c, yields.values);
}

function give(c: Context, node: Node, sink: Sink | undefined): void {
  const value = c.tree.firstNamed(node);
  const type = expression(c, value, sink?.expected);
  if (value) sink?.values.push(type);
}

export function statement(c: Context, node: Node): void {
  const { tree } = c;
  const type = tree.type(node);
  switch (type) {
    case 'expression_statement':
      return void expression(c, tree.firstNamed(node));
    case 'local_variable_declaration':
      // A compact source file has fields and methods outside any class.
      return c.place.owner === MODULE && tree.type(tree.parent(node)) === 'program'
        ? void field(c, node)
        : localVariables(c, node);
    case 'method_declaration':
      return void method(c, node);
    case 'block':
    case 'constructor_body':
    case 'for_statement':
    case 'catch_clause':
      return c.within(() => statements(c, node));
    case 'try_with_resources_statement':
      c.within(() => ['resources', 'body'].forEach((part) => statement(c, tree.field(node, part))));
      return tree.children(node).forEach((clause) => tree.fieldName(clause) === '' && statement(c, clause));
    case 'if_statement':
    case 'while_statement':
      return conditional(c, node);
    case 'enhanced_for_statement':
      return c.within(() => forEach(c, node));
    case 'return_statement':
      return give(c, node, c.place.returns);
    case 'yield_statement':
      return give(c, node, c.place.yields);
    case 'resource':
      if (!tree.field(node, 'name')) return statements(c, node);
      readModifiers(c, node);
      return variable(c, node, declaredTypeOf(c, node));
    case 'catch_formal_parameter':
      readModifiers(c, node);
      return void c.declareLocal(tree.field(node, 'name'), common(c, typeArguments(c, tree.child(node, 'catch_type'))));
    case 'explicit_constructor_invocation':
      return constructorInvocation(c, node);
    case 'labeled_statement':
      return statement(c, tree.nextNamed(tree.firstNamed(node)));
    case '':
    case 'break_statement':
    case 'continue_statement':
      return;
    default:
      if (TYPE_KINDS.has(type)) typeDeclaration(c, node);
      else expression(c, node);
  }
}
