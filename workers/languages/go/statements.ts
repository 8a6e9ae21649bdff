// Statements, and the locals that they declare.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { Operator } from './terms.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { value } from './expressions.ts';
import { type, typeSpec } from './types.ts';

const READ_WRITE = EdgeFlag.Read | EdgeFlag.Write;

const values = (c: Context, list: Node, flags?: number): ExprId[] =>
  c.tree.children(list).map((each) => value(c, each, flags));

/** One value for each of `count` places: a lone value for several stands for its multiple results. */
export function distribute(c: Context, given: readonly ExprId[], count: number): readonly ExprId[] {
  if (given.length !== 1 || count === 1) return given;
  return Array.from({ length: count }, (_, index) => c.b.add({ op: 'element', of: given[0]!, index }));
}

/** The specs of a `const`, `var` or `type` declaration, each with the node that it spans. */
export function specsOf({ tree }: Context, node: Node): [spec: Node, whole: Node][] {
  const list = tree.child(node, 'var_spec_list') || node;
  const isGroup = tree.child(list, '(') !== 0;
  return tree.children(list).map((spec) => [spec, isGroup ? spec : node]);
}

function convertAll(c: Context, given: readonly ExprId[], types: readonly ExprId[]): void {
  distribute(c, given, types.length).forEach((each, index) => c.converts(each, types[index] ?? NO_EXPR));
}

/** `left = given` or `left := given`. A name that the scope already has keeps its type. */
function assign(c: Context, node: Node, given: readonly ExprId[]): void {
  const { tree } = c;
  const left = tree.field(node, 'left');
  if (!tree.child(node, ':='))
    return convertAll(c, given, values(c, left, tree.child(node, '=') ? EdgeFlag.Write : READ_WRITE));
  const names = tree.children(left);
  const types = distribute(c, given, names.length);
  names.forEach((name, index) => {
    const existing = c.scopes.getOwn(c.text(name));
    if (existing) c.converts(types[index] ?? NO_EXPR, existing.expr);
    else if (c.text(name) !== '_') c.bind(name, types[index] ?? NO_EXPR);
  });
}

function localVariables(c: Context, node: Node): void {
  const { tree } = c;
  let types: readonly ExprId[] = [];
  for (const [spec] of specsOf(c, node)) {
    const names = tree.fields(spec, 'name');
    const declared = type(c, tree.field(spec, 'type'));
    const given = distribute(c, values(c, tree.field(spec, 'value')), names.length);
    for (const each of given) c.converts(each, declared);
    if (declared !== NO_EXPR) types = names.map(() => declared);
    else if (given.length > 0) types = given;
    names.forEach((name, index) => c.bind(name, types[index] ?? NO_EXPR));
  }
}

function typeSwitch(c: Context, node: Node): void {
  const { tree } = c;
  statement(c, tree.field(node, 'initializer'));
  const operand = value(c, tree.field(node, 'value'));
  const alias = tree.firstNamed(tree.field(node, 'alias'));
  for (const clause of tree.children(node).filter((child) => tree.fieldName(child) === '')) {
    c.scopes.within(() => {
      const types = tree.fields(clause, 'type').map((each) => type(c, each));
      for (const each of types) c.converts(each, operand);
      if (alias) c.bind(alias, (types.length === 1 && types[0]) || operand);
      statement(c, tree.child(clause, 'statement_list'));
    });
  }
}

export function statements(c: Context, node: Node): void {
  for (let child = c.tree.firstNamed(node); child; child = c.tree.nextNamed(child)) statement(c, child);
}

export function statement(c: Context, node: Node): void {
  const { b, tree } = c;
  switch (tree.type(node)) {
    case 'statement_list':
    case 'expression_statement':
      return statements(c, node);
    case 'block':
    case 'if_statement':
    case 'for_statement':
    case 'expression_switch_statement':
    case 'expression_case':
    case 'communication_case':
    case 'default_case':
      c.scopes.enter();
      statements(c, node);
      return c.scopes.leave();
    case 'type_switch_statement':
      return c.scopes.within(() => typeSwitch(c, node));
    case 'short_var_declaration':
    case 'assignment_statement':
      return assign(c, node, values(c, tree.field(node, 'right')));
    case 'receive_statement':
      return assign(c, node, [value(c, tree.field(node, 'right'))]);
    case 'range_clause': {
      const operand = value(c, tree.field(node, 'right'));
      const variables = tree.children(tree.field(node, 'left'));
      return assign(
        c,
        node,
        variables.map((_, index) => b.operator(Operator.Range, [operand], `${index}`)),
      );
    }
    case 'return_statement':
      return convertAll(c, values(c, tree.child(node, 'expression_list')), c.results);
    case 'send_statement': {
      const channel = value(c, tree.field(node, 'channel'));
      return c.converts(value(c, tree.field(node, 'value')), b.operator(Operator.Range, [channel], '0'));
    }
    case 'inc_statement':
    case 'dec_statement':
      values(c, node, READ_WRITE);
      return;
    case 'var_declaration':
    case 'const_declaration':
      return localVariables(c, node);
    case 'type_declaration':
      for (const [spec, whole] of specsOf(c, node)) {
        if (tree.type(spec) === 'ERROR') statement(c, spec);
        else typeSpec(c, spec, whole);
      }
      return;
    case 'ERROR':
      return damaged(c, node);
    default:
      value(c, node);
  }
}

/** A loose name in damaged code could be anything, so only whole constructs are read. */
function damaged(c: Context, node: Node): void {
  for (const child of c.tree.children(node))
    if (c.tree.first(child) && c.tree.type(child) !== 'parameter_list') statement(c, child);
}
