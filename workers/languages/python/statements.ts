// Statements, and how control flow shapes what variables hold.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { Op } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { assignment, assignTo, typeAlias, update } from './assignments.ts';
import { classDefinition } from './classes.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import type { Branch } from '../../facts/flow.ts';
import { functionDefinition, returnStatement } from './functions.ts';
import { importFrom, importStatement, nameList } from './imports.ts';
import { peek } from './names.ts';
import { assume } from './narrowing.ts';
import { pattern } from './patterns.ts';
import { ARITHMETIC } from './special-methods.ts';

export function statements(x: Context, parent: Node): void {
  for (let node = x.tree.firstNamed(parent); node; node = x.tree.nextNamed(node)) statement(x, node);
}

/** Indentation leaves no token, so the number of statements is what records where a block ends. */
function block(x: Context, node: Node): void {
  x.countInBody(String(x.tree.children(node).length));
  statements(x, node);
}

/** The block of a clause, and whatever the parser could not place in it. */
function bodyOf(x: Context, clause: Node): void {
  const { tree } = x;
  for (const part of tree.children(clause)) {
    if (tree.type(part) === 'block' || tree.type(part) === 'ERROR') statement(x, part);
  }
}

function ifStatement(x: Context, node: Node): void {
  const { tree, importFlags } = x;
  const { flow } = x.frame;
  const branches: Branch[] = [];
  expression(x, tree.field(node, 'condition'));
  const last = flow.branch(() => {
    for (const clause of [node, ...tree.fields(node, 'alternative')]) {
      const condition = tree.field(clause, 'condition');
      if (!condition) return bodyOf(x, clause);
      if (clause !== node) expression(x, condition);
      if (x.spelling(condition) === 'TYPE_CHECKING') x.importFlags = EdgeFlag.TypeOnly;
      const taken = () => {
        assume(x, condition, true);
        bodyOf(x, clause);
      };
      branches.push(flow.branch(taken));
      x.importFlags = importFlags;
      assume(x, condition, false);
    }
  });
  x.join([...branches, last]);
}

function loop(x: Context, node: Node, enter: () => void): void {
  const { frame } = x;
  frame.loops++;
  const left = frame.flow.collectExits(() =>
    x.maybe(() => {
      enter();
      bodyOf(x, node);
    }),
  );
  frame.loops--;
  x.join([frame.flow.branch(), ...left]);
  const otherwise = x.tree.field(node, 'alternative');
  if (otherwise) x.maybe(() => bodyOf(x, otherwise));
}

/** `value` or `value as target`, where the target gets what `bound` makes of the value. */
function aliased(x: Context, node: Node, bound: (value: ExprId) => ExprId): void {
  const { tree } = x;
  if (tree.type(node) === 'parenthesized_expression') aliased(x, tree.firstNamed(node), bound);
  else if (tree.type(node) !== 'as_pattern') bound(expression(x, node));
  else assignTo(x, tree.field(node, 'alias'), bound(expression(x, tree.first(node))));
}

function withStatement(x: Context, node: Node): void {
  const { tree } = x;
  const mode = tree.child(node, 'async') ? 'async' : '';
  const clause = tree.child(node, 'with_clause');
  const enter = (value: ExprId) => {
    x.special(tree.child(node, 'with'), value, mode ? '__aenter__ __aexit__' : '__enter__ __exit__');
    return x.b.operator(Op.Enter, [value], mode);
  };
  for (const item of tree.children(clause)) aliased(x, tree.firstNamed(item), enter);
  bodyOf(x, node);
  // A context manager such as `pytest.raises` may swallow what its body raises.
  x.frame.flow.exits &&= !/raises|suppress/i.test(tree.text(clause));
}

function tryStatement(x: Context, node: Node): void {
  const { tree } = x;
  const { flow } = x.frame;
  const attempt = flow.branch(() => bodyOf(x, node));
  const handler = (clause: Node) => () => {
    // The attempt may have stopped anywhere.
    x.join([{ ...attempt, exits: false }, flow.branch()]);
    for (const caught of tree.fields(clause, 'value'))
      aliased(x, caught, (classes) => x.b.operator(Op.Narrow, [NO_EXPR, classes]));
    bodyOf(x, clause);
  };
  const handlers = tree.childrenOfType(node, 'except_clause');
  const failures = handlers.map((clause) => flow.branch(handler(clause)));
  const success = flow.branch(() => {
    for (const [key, value] of attempt.values) flow.set(key, value, attempt.assigned.has(key));
    flow.exits = attempt.exits;
    bodyOf(x, tree.child(node, 'else_clause'));
  });
  x.join([success, ...failures]);
  bodyOf(x, tree.child(node, 'finally_clause'));
}

function matchStatement(x: Context, node: Node): void {
  const { tree, b } = x;
  const { flow } = x.frame;
  const together = (parts: ExprId[]) => (parts.length === 1 ? parts[0]! : b.tuple(parts));
  const subjects = tree.fields(node, 'subject');
  const subject = together(subjects.map((each) => expression(x, each)));
  const key = subjects.length === 1 ? peek(x, subjects[0]!)?.key : undefined;
  const clause = (each: Node) => () => {
    const patterns = tree.childrenOfType(each, 'case_pattern');
    patterns.forEach((part, index) => {
      if (patterns.length > 1) return void pattern(x, part, b.operator(Op.Unpack, [subject], String(index)));
      const matched = pattern(x, part, subject);
      if (key !== undefined && matched !== subject) flow.set(key, matched, false);
    });
    const guard = tree.firstNamed(tree.field(each, 'guard'));
    expression(x, guard);
    assume(x, guard, true);
    bodyOf(x, each);
  };
  x.join([...tree.children(tree.field(node, 'body')).map((each) => flow.branch(clause(each))), flow.branch()]);
}

function aliasStatement(x: Context, node: Node): void {
  const { tree } = x;
  const [left, right] = [tree.first(tree.field(node, 'left')), tree.field(node, 'right')];
  if (tree.type(left) === 'identifier') typeAlias(x, node, left, right);
  else if (tree.type(left) === 'generic_type') typeAlias(x, node, tree.first(left), right, tree.next(tree.first(left)));
  // The grammar also takes `type(a).b = c` for an alias.
  else assignTo(x, left, expression(x, right));
}

/** `__all__.extend([...])` and `__all__.append("a")`. */
function listCall(x: Context, node: Node): void {
  const { tree } = x;
  const target = tree.first(node);
  if (x.frame === x.module && /^(extend|append)$/.test(x.spelling(target)))
    nameList(x, tree.first(target), tree.field(node, 'arguments'), false);
}

export function statement(x: Context, node: Node): void {
  const { tree, b, frame } = x;
  switch (tree.type(node)) {
    case 'expression_statement':
      return statements(x, node);
    case 'block':
      return block(x, node);
    case 'assignment':
      return void assignment(x, node);
    case 'augmented_assignment': {
      const sign = tree.field(node, 'operator');
      const name = ARITHMETIC[tree.type(sign).slice(0, -1)];
      const target = update(x, tree.first(node), EdgeFlag.Read | EdgeFlag.Write);
      x.special(sign, target, `__i${name}__|__${name}__`);
      b.demand(node, tree.type(sign), target, expression(x, tree.field(node, 'right')));
      return nameList(x, tree.first(node), tree.field(node, 'right'), false);
    }
    case 'call':
      expression(x, node);
      return listCall(x, node);
    case 'decorated_definition':
    case 'function_definition':
    case 'class_definition': {
      const definition = tree.field(node, 'definition') || node;
      const read = tree.type(definition) === 'class_definition' ? classDefinition : functionDefinition;
      return read(x, definition, node);
    }
    case 'if_statement':
      return ifStatement(x, node);
    case 'for_statement': {
      const item = x.iterate(node, expression(x, tree.field(node, 'right')));
      return loop(x, node, () => assignTo(x, tree.field(node, 'left'), item));
    }
    case 'while_statement':
      return loop(x, node, () => {
        expression(x, tree.field(node, 'condition'));
        assume(x, tree.field(node, 'condition'), true);
      });
    case 'try_statement':
      return tryStatement(x, node);
    case 'with_statement':
      return withStatement(x, node);
    case 'match_statement':
      return matchStatement(x, node);
    case 'return_statement':
      returnStatement(x, tree.firstNamed(node));
      frame.flow.exits = true;
      return;
    case 'raise_statement':
    case 'continue_statement':
    case 'break_statement':
      statements(x, node);
      frame.flow.exits = true;
      return;
    case 'assert_statement':
      statements(x, node);
      b.assertion(node);
      return assume(x, tree.firstNamed(node), true);
    case 'delete_statement':
      return void update(x, tree.firstNamed(node), EdgeFlag.Write);
    case 'import_statement':
      return importStatement(x, node);
    case 'import_from_statement':
      return importFrom(x, node);
    case 'type_alias_statement':
      return aliasStatement(x, node);
    case 'global_statement':
      for (const name of tree.children(node)) expression(x, name);
      return;
    case 'nonlocal_statement':
    case 'future_import_statement':
      return;
    default:
      expression(x, node);
  }
}
