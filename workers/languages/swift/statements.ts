// Statements and conditions.
import { Rule } from '../../../server/model/demand.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context, Sink } from './context.ts';
import { declaration } from './declarations.ts';
import { expression, given, valueNamed } from './expressions.ts';
import { match, siblings, type Bind } from './patterns.ts';
import { localVariables } from './properties.ts';
import { Operator } from './terms.ts';
import { annotated } from './types.ts';

const local =
  (x: Context): Bind =>
  (name, value) =>
    x.declareLocal(name, value);

function condition(x: Context, parts: Node[]): void {
  const { tree } = x;
  const first = tree.type(parts[0]!);
  if (first !== 'case' && first !== 'value_binding_pattern') return void expression(x, parts[0]!);
  const sign = parts.findIndex((each) => tree.type(each) === '=');
  const pattern = sign < 0 ? parts : parts.slice(0, sign);
  const written = tree.type(pattern.at(-1)!) === 'type_annotation' ? annotated(x, pattern.pop()!) : NO_EXPR;
  // `if let name` reads the name that it hides.
  const value = sign < 0 ? valueNamed(x, pattern.at(-1)!) : expression(x, parts[sign + 1] ?? 0, written);
  match(x, pattern, written || (first === 'case' ? value : x.of(Operator.Unwrap, value)));
  const hidden =
    sign < 0 &&
    (x.b.exprs[value]!.op === 'name' && tree.text(pattern.at(-1)!) !== 'self' ? value : x.shadowed.get(value));
  if (hidden) x.shadowed.set(x.locals.get(x.text(pattern.at(-1)!))!, hidden);
}

/** Reads the conditions after a keyword, and returns what follows them. */
function conditions(x: Context, keyword: Node): Node {
  const { tree } = x;
  const { leanings } = x;
  let parts: Node[] = [];
  let depth = 0;
  let each = tree.next(keyword);
  for (; ; each = tree.next(each)) {
    const type = tree.type(each);
    const isEnd = !each || type === '{' || type === 'else';
    if (isEnd || (type === ',' && depth === 0)) {
      if (parts.length > 0) condition(x, parts);
      if (isEnd) break;
      parts = [];
    } else parts.push(each);
    depth += type === '(' ? 1 : type === ')' ? -1 : 0;
  }
  x.leanings = leanings;
  return each;
}

/** The block that a brace opens. */
function block(x: Context, brace: Node, expected: ExprId = NO_EXPR): ExprId {
  const list = x.tree.next(brace);
  return x.tree.type(list) === 'statements' ? x.within(() => statements(x, list, expected)) : NO_EXPR;
}

export function ifStatement(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree } = x;
  const yes = x.within(() => block(x, conditions(x, tree.first(node)), expected));
  const other = tree.next(tree.child(node, 'else'));
  const no = tree.type(other) === 'if_statement' ? ifStatement(x, other, expected) : block(x, other, expected);
  return x.either([yes, no]);
}

export function switchStatement(x: Context, node: Node, expected: ExprId): ExprId {
  const { b, tree } = x;
  const { leanings } = x;
  const subject = expression(x, tree.field(node, 'expr'));
  const cases: ExprId[] = [];
  const values: ExprId[] = [];
  let isLeaning = false;
  for (const entry of tree.childrenOfType(node, 'switch_entry')) {
    x.within(() => {
      for (let each = tree.firstNamed(entry); each; each = tree.nextNamed(each)) {
        const type = tree.type(each);
        const before = x.leanings;
        if (type === 'switch_pattern') cases.push(match(x, [tree.first(each)], subject));
        else if (type === 'default_keyword') cases.push(NO_EXPR);
        else if (type === 'modifiers') b.inert.push(b.rangeOf(each));
        else if (type === 'statements') {
          values.push(statements(x, each, expected));
          isLeaning ||= x.leanings !== before;
        } else expression(x, each);
      }
    });
  }
  if (!cases.includes(NO_EXPR)) b.demand(tree.first(node), Rule.Cases, subject, b.tuple(cases));
  x.leanings = leanings + Number(isLeaning);
  return x.either(values);
}

function whereOf(x: Context, node: Node): void {
  expression(x, x.tree.next(x.tree.first(x.tree.child(node, 'where_clause'))));
}

function forStatement(x: Context, node: Node): void {
  const { tree } = x;
  const item = x.of(Operator.Project, x.scoped(expression(x, tree.field(node, 'collection'))), 'Element');
  const pattern = tree.field(node, 'item');
  match(
    x,
    [pattern],
    annotated(x, tree.child(node, 'type_annotation')) || item,
    tree.child(pattern, 'case') ? undefined : local(x),
  );
  whereOf(x, node);
  block(x, tree.child(node, '{'));
}

function doStatement(x: Context, node: Node): void {
  const { tree } = x;
  block(x, tree.child(node, '{'));
  for (const each of tree.childrenOfType(node, 'catch_block')) {
    x.within(() => {
      const pattern = tree.field(each, 'error');
      if (pattern) match(x, siblings(x, tree.first(pattern)), x.builtin('Error'));
      else x.declareLocal('error', x.builtin('Error'));
      whereOf(x, each);
      block(x, tree.child(each, '{'));
    });
  }
}

function transfer(x: Context, node: Node): void {
  const { tree } = x;
  const keyword = tree.type(tree.first(node));
  const value = tree.next(tree.first(node));
  const { returns } = x.place;
  if (!value) return;
  if (keyword === 'return' && returns) returns.values.push(given(x, value, returns.expected));
  else if (keyword === 'break' || keyword === 'continue') x.b.inert.push(x.rangeOf(value));
  else expression(x, value);
}

/** Returns its value, if it is an expression. */
export function statement(x: Context, node: Node, expected: ExprId = NO_EXPR): ExprId {
  const { tree } = x;
  switch (tree.type(node)) {
    case 'property_declaration':
      localVariables(x, node);
      break;
    case 'control_transfer_statement':
      transfer(x, node);
      break;
    case 'guard_statement': {
      // What the conditions bind is not in scope where they fail.
      block(x, tree.next(tree.child(node, 'else')));
      conditions(x, tree.first(node));
      break;
    }
    case 'for_statement':
      x.within(() => forStatement(x, node));
      break;
    case 'while_statement':
      x.within(() => block(x, conditions(x, tree.first(node))));
      break;
    case 'repeat_while_statement':
      block(x, tree.child(node, '{'));
      conditions(x, tree.child(node, 'while'));
      break;
    case 'do_statement':
      doStatement(x, node);
      break;
    case 'statements':
      statements(x, node);
      break;
    default:
      if (!declaration(x, node)) return expected === NO_EXPR ? expression(x, node) : given(x, node, expected);
  }
  return NO_EXPR;
}

const isHoisted = (type: string): boolean =>
  type === 'function_declaration' || type === 'class_declaration' || type === 'typealias_declaration';

/** Returns the value of a lone expression. Local functions and types can be named before they are declared. */
export function statements(x: Context, list: Node, expected: ExprId = NO_EXPR): ExprId {
  const { tree, place } = x;
  const first = tree.first(list);
  let each = first;
  while (each && !isHoisted(tree.type(each))) each = tree.next(each);
  if (each) {
    const start = tree.start(list);
    const { index } = x.declare({ kind: 'block', node: { start, end: start }, flags: DeclFlag.Local });
    x.place = { ...place, owner: index, scope: index };
  }
  let value = NO_EXPR;
  if (first && !tree.nextNamed(first)) value = statement(x, first, expected);
  else for (each = tree.firstNamed(list); each; each = tree.nextNamed(each)) statement(x, each);
  x.place = place;
  return value;
}

/** The statements of a function, an accessor or a closure. A lone expression is its result. */
export function body(x: Context, node: Node, returns: Sink): void {
  const value = statements(x, x.tree.child(node, 'statements'), returns.expected);
  if (value !== NO_EXPR) returns.values.push(value);
  if (x.tree.hasError) for (const each of x.tree.childrenOfType(node, 'ERROR')) statements(x, each);
}
