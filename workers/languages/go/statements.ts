// Statements, and the locals that they declare.
import { Rule } from '../../../server/model/demand.ts';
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

/** `list` holds the values. A variable that is being declared has no type among `types`. */
function demandAll({ b, tree }: Context, list: Node, given: readonly ExprId[], types: readonly ExprId[]): void {
  const isCall = b.exprs[given[0] ?? NO_EXPR]!.op === 'call';
  if (given.length === types.length) tree.children(list).forEach((node, at) => b.gives(node, given[at]!, types[at]!));
  // A look-up, an assertion and a receive may each give one value or two.
  const isOpen = given.length === 1 && !isCall && tree.type(tree.parent(list)) !== 'return_statement';
  if (given.length === types.length ? given.length === 1 && isCall && !types[0] : !isOpen)
    b.demand(list, Rule.Count, b.tuple([...given]), b.tuple([...types]));
}

function convertAll(x: Context, given: readonly ExprId[], types: readonly ExprId[]): void {
  distribute(x, given, types.length).forEach((each, index) => x.converts(each, types[index] ?? NO_EXPR));
}

/** `left = given` or `left := given`. A name that the scope already has keeps its type. */
function assign(x: Context, node: Node, given: readonly ExprId[]): void {
  const { tree } = x;
  const left = tree.field(node, 'left');
  const right = tree.field(node, 'right');
  const isList = tree.type(right) === 'expression_list';
  if (!tree.child(node, ':=')) {
    const places = values(x, left, tree.child(node, '=') ? EdgeFlag.Write : READ_WRITE);
    if (isList && tree.child(node, '=')) demandAll(x, right, given, places);
    else if (isList) x.b.demand(node, tree.type(tree.field(node, 'operator')).slice(0, -1), places[0]!, given[0]);
    return convertAll(x, given, places);
  }
  const names = tree.children(left);
  if (isList)
    demandAll(
      x,
      right,
      given,
      names.map((name) => x.scopes.getOwn(x.text(name))?.expr ?? NO_EXPR),
    );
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
    const list = tree.field(spec, 'value');
    const written = values(x, list);
    if (list)
      demandAll(
        x,
        list,
        written,
        names.map(() => declared),
      );
    const given = distribute(x, written, names.length);
    for (const each of given) x.converts(each, declared);
    if (declared !== NO_EXPR) types = names.map(() => declared);
    else if (given.length > 0) types = given;
    const isUntyped = tree.type(spec) === 'const_spec' && declared === NO_EXPR;
    names.forEach((name, index) => {
      const expr = types[index] ?? NO_EXPR;
      // An untyped constant stands for its value.
      if (isUntyped) x.scopes.set(x.text(name), { expr, kind: 'value' });
      else x.bind(name, expr);
    });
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

/** An `if`, a `for`, a `switch` on values, or a part of one. `subject` is what the cases are compared with. */
function control(x: Context, node: Node, subject: ExprId): void {
  const { b, tree } = x;
  for (const child of tree.children(node)) {
    const field = tree.fieldName(child);
    if (field === 'condition') b.demand(child, Rule.Condition, value(x, child));
    else if (tree.type(child) === 'expression_case') x.scopes.within(() => control(x, child, subject));
    else if (field !== 'value') statement(x, child);
    else if (tree.type(child) !== 'expression_list') subject = value(x, child);
    else for (const each of tree.children(child)) b.demand(each, '==', value(x, each), subject);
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
    case 'for_clause':
      return control(x, node, NO_EXPR);
    case 'if_statement':
    case 'expression_switch_statement':
      return x.scopes.within(() => control(x, node, NO_EXPR));
    case 'block':
    case 'for_statement':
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
      b.demand(tree.field(node, 'right'), Rule.Items, operand);
      return assign(
        x,
        node,
        variables.map((_, index) => b.operator(Operator.Range, [operand], `${index}`)),
      );
    }
    case 'return_statement': {
      const list = tree.child(node, 'expression_list');
      const given = values(x, list);
      if (list || !x.hasNamedResults) demandAll(x, list || node, given, x.results);
      return convertAll(x, given, x.results);
    }
    case 'send_statement': {
      const channel = value(x, tree.field(node, 'channel'));
      const [sent, item] = [tree.field(node, 'value'), b.operator(Operator.Range, [channel], '0')];
      return x.converts(b.gives(sent, value(x, sent), item), item);
    }
    case 'inc_statement':
    case 'dec_statement':
      return b.demand(node, '-', values(x, node, READ_WRITE)[0] ?? NO_EXPR, b.primitive('int'));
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
