// Statements, and the locals that they declare.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { Operator } from './terms.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { value } from './expressions.ts';
import { type, typeSpec } from './types.ts';

const READ_WRITE = EdgeFlag.Read | EdgeFlag.Write;

const values = (x: Context, list: Node, flags?: number): ExprId[] =>
  x.tree.children(list).map((each) => value(x, each, flags));

/** One value for each of `count` places: a lone value for several stands for its multiple results. */
export function distribute(x: Context, given: readonly ExprId[], count: number): readonly ExprId[] {
  if (given.length !== 1 || count === 1) return given;
  return Array.from({ length: count }, (_, index) => x.b.add({ op: 'element', of: given[0]!, index }));
}

/** The specs of a `const`, `var` or `type` declaration, each with the node that it spans. */
export function specsOf({ tree }: Context, node: Node): [spec: Node, whole: Node][] {
  const list = tree.child(node, 'var_spec_list') || node;
  const isGroup = tree.child(list, '(') !== 0;
  return tree.children(list).map((spec) => [spec, isGroup ? spec : node]);
}

function convertAll(x: Context, given: readonly ExprId[], types: readonly ExprId[]): void {
  distribute(x, given, types.length).forEach((each, index) => x.converts(each, types[index] ?? NO_EXPR));
}

/** `left = given` or `left := given`. A name that the scope already has keeps its type. */
function assign(x: Context, node: Node, given: readonly ExprId[]): void {
  const { tree } = x;
  const left = tree.field(node, 'left');
  if (!tree.child(node, ':='))
    return convertAll(x, given, values(x, left, tree.child(node, '=') ? EdgeFlag.Write : READ_WRITE));
  const names = tree.children(left);
  const types = distribute(x, given, names.length);
  names.forEach((name, index) => {
    const existing = x.scopes.getOwn(x.text(name));
    if (existing) x.converts(types[index] ?? NO_EXPR, existing.expr);
    else if (x.text(name) !== '_') x.bind(name, types[index] ?? NO_EXPR);
  });
}

function localVariables(x: Context, node: Node): void {
  const { tree } = x;
  let types: readonly ExprId[] = [];
  for (const [spec] of specsOf(x, node)) {
    const names = tree.fields(spec, 'name');
    const declared = type(x, tree.field(spec, 'type'));
    const given = distribute(x, values(x, tree.field(spec, 'value')), names.length);
    for (const each of given) x.converts(each, declared);
    if (declared !== NO_EXPR) types = names.map(() => declared);
    else if (given.length > 0) types = given;
    names.forEach((name, index) => x.bind(name, types[index] ?? NO_EXPR));
  }
}

function typeSwitch(x: Context, node: Node): void {
  const { tree } = x;
  statement(x, tree.field(node, 'initializer'));
  const operand = value(x, tree.field(node, 'value'));
  const alias = tree.firstNamed(tree.field(node, 'alias'));
  for (const clause of tree.children(node).filter((child) => tree.fieldName(child) === '')) {
    x.scopes.within(() => {
      const types = tree.fields(clause, 'type').map((each) => type(x, each));
      for (const each of types) x.converts(each, operand);
      if (alias) x.bind(alias, (types.length === 1 && types[0]) || operand);
      statement(x, tree.child(clause, 'statement_list'));
    });
  }
}

export function statements(x: Context, node: Node): void {
  for (let child = x.tree.firstNamed(node); child; child = x.tree.nextNamed(child)) statement(x, child);
}

export function statement(x: Context, node: Node): void {
  const { b, tree } = x;
  switch (tree.type(node)) {
    case 'statement_list':
    case 'expression_statement':
      return statements(x, node);
    case 'block':
    case 'if_statement':
    case 'for_statement':
    case 'expression_switch_statement':
    case 'expression_case':
    case 'communication_case':
    case 'default_case':
      x.scopes.enter();
      statements(x, node);
      return x.scopes.leave();
    case 'type_switch_statement':
      return x.scopes.within(() => typeSwitch(x, node));
    case 'short_var_declaration':
    case 'assignment_statement':
      return assign(x, node, values(x, tree.field(node, 'right')));
    case 'receive_statement':
      return assign(x, node, [value(x, tree.field(node, 'right'))]);
    case 'range_clause': {
      const operand = value(x, tree.field(node, 'right'));
      const variables = tree.children(tree.field(node, 'left'));
      return assign(
        x,
        node,
        variables.map((_, index) => b.operator(Operator.Range, [operand], `${index}`)),
      );
    }
    case 'return_statement':
      return convertAll(x, values(x, tree.child(node, 'expression_list')), x.results);
    case 'send_statement': {
      const channel = value(x, tree.field(node, 'channel'));
      return x.converts(value(x, tree.field(node, 'value')), b.operator(Operator.Range, [channel], '0'));
    }
    case 'inc_statement':
    case 'dec_statement':
      values(x, node, READ_WRITE);
      return;
    case 'var_declaration':
    case 'const_declaration':
      return localVariables(x, node);
    case 'type_declaration':
      for (const [spec, whole] of specsOf(x, node)) {
        if (tree.type(spec) === 'ERROR') statement(x, spec);
        else typeSpec(x, spec, whole);
      }
      return;
    case 'ERROR':
      return damaged(x, node);
    default:
      value(x, node);
  }
}

/** A loose name in damaged code could be anything, so only whole constructs are read. */
function damaged(x: Context, node: Node): void {
  for (const child of x.tree.children(node))
    if (x.tree.first(child) && x.tree.type(child) !== 'parameter_list') statement(x, child);
}
