// Statements, and the flow of values through them.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { Op, PhpFlag } from './terms.ts';
import { MODULE } from '../../facts/builder.ts';
import type { Branch } from '../../facts/flow.ts';
import type { Node } from '../../syntax/tree.ts';
import { CLASS_KINDS, classDeclaration, constants } from './classes.ts';
import type { Context, Test } from './context.ts';
import { expression } from './expressions.ts';
import { namedFunction } from './functions.ts';
import { enterNamespace, useDeclaration } from './names.ts';
import { typesIn } from './tags.ts';
import { typeOf } from './types.ts';
import { applyTests, assign, assume, eitherOf, looping, setVariable } from './variables.ts';

export function statements(x: Context, parent: Node): void {
  for (let node = x.tree.firstNamed(parent); node; node = x.tree.nextNamed(node)) statement(x, node);
}

const OWN_INSTANCE = /^(\$this|new static\b.*|clone \$this)$/s;

export function returned(x: Context, node: Node): void {
  const value = expression(x, node);
  const { returns } = x.place;
  if (!returns || !node) return;
  if (returns.yields.length === 0) x.b.gives(node, value, returns.declared);
  returns.values.push(x.place.inClass && OWN_INSTANCE.test(x.text(node)) ? x.b.primitive('self') : value);
}

function ifStatement(x: Context, node: Node): void {
  const { tree, flow } = x;
  const branches: Branch[] = [];
  // Each clause runs where all before it have failed.
  const failed: Node[] = [];
  let hasElse = false;
  for (const clause of [node, ...tree.fields(node, 'alternative')]) {
    const condition = tree.field(clause, 'condition');
    expression(x, condition);
    hasElse = !condition;
    branches.push(
      flow.branch(() => {
        for (const each of failed) assume(x, each, false);
        assume(x, condition, true);
        statement(x, tree.field(clause, 'body'));
      }),
    );
    if (x.tests.has(condition) && failed.length < MAX_FAILED) failed.push(condition);
  }
  if (!hasElse) branches.push(flow.branch(() => failed.forEach((each) => assume(x, each, false))));
  flow.join(branches, x.union);
}

/** How many of the failed conditions of an `if` are kept in mind. */
const MAX_FAILED = 8;

function switchStatement(x: Context, node: Node): void {
  const { tree, flow } = x;
  expression(x, tree.field(node, 'condition'));
  const branches = [flow.branch()];
  let fallen: Test[] | undefined;
  const exits = flow.collectExits(() => {
    for (const clause of tree.children(tree.field(node, 'body'))) {
      const label = tree.field(clause, 'value');
      expression(x, label);
      const own = x.tests.get(label)?.[0] ?? [];
      const tests = fallen ? eitherOf(x, fallen, own) : own;
      const branch = flow.branch(() => {
        applyTests(x, tests);
        for (const each of tree.children(clause)) if (each !== label) statement(x, each);
      });
      fallen = branch.exits ? undefined : tests;
      branches.push({ ...branch, exits: false });
    }
  });
  flow.join([...branches, ...exits], x.union);
}

function tryStatement(x: Context, node: Node): void {
  const { tree, flow } = x;
  const branches = [flow.branch(() => statement(x, tree.field(node, 'body')))];
  /** A handler may run after any part of the body. */
  const afterPart = () => flow.join([{ ...branches[0]!, exits: false }, flow.branch()], x.union);
  for (const clause of tree.childrenOfType(node, 'catch_clause')) {
    const handler = () => {
      afterPart();
      assign(x, tree.field(clause, 'name'), typeOf(x, tree.field(clause, 'type')));
      statement(x, tree.field(clause, 'body'));
    };
    branches.push(flow.branch(handler));
  }
  const last = tree.child(node, 'finally_clause');
  if (last && branches.every(({ exits }) => exits)) afterPart();
  flow.join(branches, x.union);
  statements(x, last);
}

function foreachStatement(x: Context, node: Node, docs: ReadonlyMap<string, ExprId>): void {
  const { b, tree } = x;
  const [subject = 0, target = 0, ...rest] = tree.children(node);
  const items = expression(x, subject);
  const [key = 0, value = 0] = tree.type(target) === 'pair' ? tree.children(target) : [0, target];
  looping(x, () => {
    if (key) assign(x, key, b.operator(Op.Key, [items]));
    assign(x, value, b.operator(Op.Item, [items]));
    declareVariables(x, docs);
    for (const each of rest) statement(x, each);
  });
}

function loop(x: Context, node: Node): void {
  const { tree } = x;
  const start = tree.field(node, 'initialize');
  const condition = tree.field(node, 'condition');
  const update = tree.field(node, 'update');
  expression(x, start);
  looping(x, () => {
    for (const each of tree.children(node)) {
      if (each !== start && each !== update) statement(x, each);
      if (each === condition) assume(x, condition, true);
    }
    expression(x, update);
  });
}

function declareVariables(x: Context, docs: ReadonlyMap<string, ExprId>): void {
  for (const [name, type] of docs) if (name !== '') setVariable(x, name, type);
}

const NO_DOCS: ReadonlyMap<string, ExprId> = new Map();

/** `@var` holds for what the statement reads and for what it assigns. */
function code(x: Context, node: Node, type: string): void {
  const { tree } = x;
  const tags = x.docblocks.take(node);
  const docs = tags.length > 0 ? typesIn(x, tags, 'var') : NO_DOCS;
  const first = tree.firstNamed(node);
  const isAssignment = /^expression_statement$/.test(type) && tree.type(first).endsWith('assignment_expression');
  const target = isAssignment && docs.size > 0 ? tree.first(first) : 0;
  const name = tree.type(target) === 'variable_name' ? x.text(x.nameOf(target)) : '';
  for (const [each, doc] of docs) if (each !== '' && each !== name) setVariable(x, each, doc);
  switch (type) {
    case 'if_statement':
      return ifStatement(x, node);
    case 'switch_statement':
      return switchStatement(x, node);
    case 'try_statement':
      return tryStatement(x, node);
    case 'foreach_statement':
      return foreachStatement(x, node, docs);
    case 'for_statement':
    case 'while_statement':
    case 'do_statement':
      return loop(x, node);
    case 'return_statement':
      returned(x, first);
      x.flow.exits = true;
      return;
    case 'break_statement':
    case 'continue_statement':
    case 'exit_statement':
      statements(x, node);
      x.flow.exits = true;
      return;
    case 'expression_statement':
      expression(x, first);
      x.flow.exits ||= tree.type(first) === 'throw_expression';
      break;
    case 'global_declaration':
      for (const each of tree.children(node)) assign(x, each, NO_EXPR);
      break;
    case 'function_static_declaration':
      // An earlier call may have left anything there.
      for (const each of tree.children(node))
        assign(x, tree.first(each), x.union([expression(x, tree.field(each, 'value')), NO_EXPR]));
      break;
    default:
      return statements(x, node);
  }
  declareVariables(x, docs);
  if (name && docs.has('')) setVariable(x, name, docs.get('')!);
}

export function statement(x: Context, node: Node): void {
  const { tree } = x;
  const type = tree.type(node);
  switch (type) {
    case 'namespace_definition':
      enterNamespace(x, x.text(tree.field(node, 'name')));
      return statements(x, tree.field(node, 'body'));
    case 'namespace_use_declaration':
      return useDeclaration(x, node);
    case 'function_definition':
      return namedFunction(x, node);
    case 'const_declaration':
      return constants(x, node, false);
    case 'declare_directive':
      if (/^strict_types\s*=\s*1/.test(x.text(node))) x.b.decls[MODULE]!.flags |= PhpFlag.Strict;
      return;
    case 'goto_statement':
    case 'named_label_statement':
      x.b.inert.push(x.b.rangeOf(node));
      return;
    case 'colon_block':
    case 'ERROR':
      return statements(x, node);
    default:
      if (CLASS_KINDS.has(type)) classDeclaration(x, node);
      else if (type.endsWith('_statement') || type.endsWith('_declaration')) code(x, node, type);
      else expression(x, node);
  }
}
