// Statements: the scopes that they open, and what their conditions narrow.
import { NO_EXPR } from '../../../server/model/expr.ts';
import { DeclFlag, Space } from '../../../server/model/kinds.ts';
import { TsFlag } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { declaringAssignment } from './commonjs.ts';
import {
  aliasDeclaration,
  classDeclaration,
  enumDeclaration,
  interfaceDeclaration,
  namespaceBody,
  namespaceDeclaration,
} from './declarations.ts';
import { assignTo, expression } from './expressions.ts';
import { functionDeclaration } from './functions.ts';
import { nameMembers } from './literals.ts';
import { exportStatement, importAlias, importStatement } from './modules.ts';
import type { Facts } from './narrowing.ts';
import { noteTags } from './passings.ts';
import { bindLocal, destructure } from './patterns.ts';
import { type } from './types.ts';
import { reserveLocals, variables } from './variables.ts';
import type { Placement, Context } from './context.ts';

const DECLARED_SPACES: Record<string, number | undefined> = {
  function_declaration: Space.Value,
  generator_function_declaration: Space.Value,
  class_declaration: Space.Value | Space.Type,
  abstract_class_declaration: Space.Value | Space.Type,
  enum_declaration: Space.Value | Space.Type,
  interface_declaration: Space.Type,
  type_alias_declaration: Space.Type,
};
const HOLDS_STATEMENTS = /^(?!expression|return|throw).*_(statement|block|clause)$|^switch_/;
const EXITS = new Set(['return_statement', 'throw_statement', 'break_statement', 'continue_statement']);

function hoist(x: Context, nodes: readonly Node[]): void {
  const { tree, b } = x;
  for (const node of nodes) {
    const kind = tree.type(node);
    if (kind === 'lexical_declaration' || kind === 'using_declaration') reserveLocals(x, node);
    const space = DECLARED_SPACES[kind];
    if (!space) continue;
    const name = tree.text(tree.field(node, 'name'));
    if (space & Space.Value) x.values.set(name, { expr: b.name(name, x.parent, Space.Value), isSymbol: true });
    if (space & Space.Type) x.types.set(name, { expr: b.name(name, x.parent, Space.Type), isSymbol: true });
  }
}

function hoistVars(x: Context, node: Node): void {
  const { tree } = x;
  for (let child = tree.firstNamed(node); child; child = tree.nextNamed(child)) {
    const kind = tree.type(child);
    if (kind === 'variable_declaration') reserveLocals(x, child);
    else if (HOLDS_STATEMENTS.test(kind)) hoistVars(x, child);
  }
}

/** The statements of a module or a namespace. `flags` go to all that they declare. */
export function statements(x: Context, body: Node, flags: number): void {
  for (const node of x.tree.children(body)) statement(x, node, { ...x.placement(node), flags }, true);
}

function localStatements(x: Context, nodes: readonly Node[]): void {
  hoist(x, nodes);
  for (const node of nodes) statement(x, node);
}

export function functionBody(x: Context, body: Node): void {
  hoistVars(x, body);
  localStatements(x, x.tree.children(body));
}

export function returned(x: Context, node: Node): void {
  const state = x.function;
  if (state?.decl.name && !(state.decl.flags & DeclFlag.Local)) nameMembers(x, node, 'methods');
  const value = expression(x, node, state?.expectedReturn);
  const isSelf = x.tree.type(node) === 'this' && state?.decl.kind === 'method';
  if (node) state?.returns.push(isSelf ? x.b.primitive('self') : value);
}

/** Whether control never reaches the end of a statement. */
function exits(x: Context, node: Node): boolean {
  const { tree } = x;
  const kind = tree.type(node);
  if (kind === 'if_statement') {
    return exits(x, tree.field(node, 'consequence')) && exits(x, tree.field(node, 'alternative'));
  }
  const isList = kind === 'statement_block' || kind === 'else_clause' || kind.startsWith('switch_');
  return isList ? exits(x, tree.children(node).at(-1) ?? 0) : EXITS.has(kind);
}

function ifStatement(x: Context, node: Node): void {
  const { tree, narrowing } = x;
  const condition = tree.field(node, 'condition');
  const then = tree.field(node, 'consequence');
  const otherwise = tree.firstNamed(tree.field(node, 'alternative'));
  expression(x, condition);
  // Both are worked out before a branch can assign to what they speak of.
  const whenTrue = narrowing.factsOf(condition, true);
  const whenFalse = narrowing.factsOf(condition, false);
  narrowing.assuming(condition, true, () => statement(x, then));
  if (exits(x, then)) {
    narrowing.apply(whenFalse);
    return statement(x, otherwise);
  }
  if (otherwise) narrowing.assuming(condition, false, () => statement(x, otherwise));
  if (exits(x, otherwise)) narrowing.apply(whenTrue);
}

function switchStatement(x: Context, node: Node): void {
  const { tree, narrowing } = x;
  const subject = tree.field(node, 'value');
  expression(x, subject);
  const clauses = tree.children(tree.field(node, 'body'));
  const labels = clauses.map((clause) => tree.field(clause, 'value'));
  const bodies = clauses.map((clause, index) => tree.children(clause).filter((each) => each !== labels[index]));
  const isOnTrue = tree.type(x.unwrap(subject)) === 'true';
  hoist(x, bodies.flat());
  noteTags(x.b, tree.text(x.unwrap(subject)), labels.filter(Boolean));
  const values = labels.filter(Boolean).map((label) => expression(x, label));
  let fallen: Facts | undefined;
  clauses.forEach((clause, index) => {
    const label = labels[index]!;
    let facts = narrowing.comparison(subject, label ? [narrowing.exprOf(label)] : values, label !== 0);
    if (isOnTrue && label) facts = narrowing.factsOf(label, true);
    if (fallen) facts = narrowing.either(fallen, facts);
    narrowing.within(() => {
      narrowing.apply(facts);
      for (const each of bodies[index]!) statement(x, each);
    });
    fallen = exits(x, clause) ? undefined : facts;
  });
}

function forEachStatement(x: Context, node: Node): void {
  const { tree, b } = x;
  const list = expression(x, tree.field(node, 'right'));
  let item = tree.child(node, 'of') ? b.operator('item', [list]) : b.primitive('string');
  if (tree.child(node, 'await')) item = b.operator('await', [item]);
  destructure(x, tree.field(node, 'left'), item, tree.field(node, 'kind') ? bindLocal : assignTo);
  statement(x, tree.field(node, 'body'));
}

function loop(x: Context, node: Node): void {
  const { tree } = x;
  const condition = tree.field(node, 'condition');
  localStatements(x, tree.fields(node, 'initializer'));
  expression(x, condition);
  x.narrowing.assuming(condition, true, () => statement(x, tree.field(node, 'body')));
  expression(x, tree.field(node, 'increment'));
}

function expressionStatement(x: Context, node: Node, at: Placement, isTopLevel: boolean): void {
  const { tree, narrowing } = x;
  const inner = tree.firstNamed(node);
  if (tree.type(inner) === 'internal_module') return namespaceDeclaration(x, inner, at);
  if (declaringAssignment(x, inner, isTopLevel)) return;
  for (const each of tree.children(node)) expression(x, each);
  // Any call could be to an assertion function. Those that are named like one are worth the look.
  const callee = tree.type(inner) === 'call_expression' ? tree.field(inner, 'function') : 0;
  if (!/^(assert|invariant|ensure)/.test(tree.text(tree.field(callee, 'property') || callee))) return;
  narrowing.apply(narrowing.guards(inner, true));
  if (/^(assert|invariant)$/.test(tree.text(callee))) {
    narrowing.apply(narrowing.factsOf(tree.firstNamed(tree.field(inner, 'arguments')), true));
  }
}

function ambientDeclaration(x: Context, node: Node, at: Placement, isTopLevel: boolean): void {
  const { tree, isAmbient } = x;
  const inner = tree.firstNamed(node);
  x.isAmbient = true;
  if (tree.child(node, 'global')) {
    namespaceBody(x, x.declare('namespace', node, 0, { flags: DeclFlag.Local | TsFlag.Global }), inner);
  } else statement(x, inner, { ...at, flags: at.flags | TsFlag.Ambient }, isTopLevel);
  x.isAmbient = isAmbient;
}

export function statement(x: Context, node: Node, at?: Placement, isTopLevel = false): void {
  const { tree } = x;
  if (!node) return;
  at ??= x.placement(node);
  switch (tree.type(node)) {
    case 'expression_statement':
      return expressionStatement(x, node, at, isTopLevel);
    case 'variable_declaration':
      return variables(x, node, at, isTopLevel || !x.function);
    case 'lexical_declaration':
    case 'using_declaration':
      return variables(x, node, at, isTopLevel);
    case 'return_statement':
      return returned(x, tree.firstNamed(node));
    case 'if_statement':
      return ifStatement(x, node);
    case 'statement_block':
      return x.block(() => localStatements(x, tree.children(node)));
    case 'switch_statement':
      return x.block(() => switchStatement(x, node));
    case 'for_in_statement':
      return x.block(() => forEachStatement(x, node));
    case 'for_statement':
    case 'while_statement':
      return x.block(() => loop(x, node));
    case 'catch_clause':
      return x.block(() => {
        destructure(x, tree.field(node, 'parameter'), type(x, tree.field(node, 'type')) || NO_EXPR, bindLocal);
        statement(x, tree.field(node, 'body'));
      });
    case 'function_declaration':
    case 'generator_function_declaration':
    case 'function_signature':
      return void functionDeclaration(x, node, at);
    case 'class_declaration':
    case 'abstract_class_declaration':
      return void classDeclaration(x, node, at);
    case 'interface_declaration':
      return void interfaceDeclaration(x, node, at);
    case 'type_alias_declaration':
      return void aliasDeclaration(x, node, at);
    case 'enum_declaration':
      return void enumDeclaration(x, node, at);
    case 'module':
    case 'internal_module':
      return namespaceDeclaration(x, node, at);
    case 'ambient_declaration':
      return ambientDeclaration(x, node, at, isTopLevel);
    case 'import_statement':
      return importStatement(x, node, at);
    case 'import_alias':
      return importAlias(x, node, at);
    case 'export_statement':
      return exportStatement(x, node);
    case 'ERROR':
      if (isTopLevel) return statements(x, node, 0);
      return localStatements(x, tree.children(node));
    case 'try_statement':
    case 'finally_clause':
    case 'do_statement':
    case 'labeled_statement':
    case 'with_statement':
    case 'throw_statement':
    case 'class_static_block':
      for (const child of tree.children(node)) statement(x, child);
      return;
    default:
      expression(x, node);
  }
}
