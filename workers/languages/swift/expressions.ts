// Expressions. The grammar's precedence is not Swift's: it reads `a + b.c()` as a call on the sum. So an expression is
// first laid out as the row of its parts, which is then folded.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { chain } from './chains.ts';
import type { Context } from './context.ts';
import { Meaning, Operator } from './terms.ts';
import { nested, typeIn, typeOf } from './types.ts';

/** What a part is. An operator between two operands is its precedence. */
export enum Part {
  Assignment,
  Ternary,
  Custom,
  Or,
  And,
  Comparison,
  Coalescing,
  Cast,
  Range,
  Sum,
  Product,
  Shift,
  Prefix,
  Operand,
  Suffix,
}

/** Each part is a kind and then a node. */
export type Row = number[];

const SIGNS: [Part, string][] = [
  [Part.Assignment, '= += -= *= /= %= &= |= ^= <<= >>= &+= &-= &*= ??='],
  [Part.Or, '||'],
  [Part.And, '&&'],
  [Part.Comparison, '< <= > >= == != === !== ~='],
  [Part.Coalescing, '??'],
  [Part.Range, '... ..<'],
  [Part.Sum, '+ - &+ &- | ^'],
  [Part.Product, '* / % &* &'],
  [Part.Shift, '<< >> &<< &>>'],
];
const PRECEDENCE = new Map(SIGNS.flatMap(([part, signs]) => signs.split(' ').map((sign) => [sign, part])));

/** Lays out a node, and the `?` that may follow it. Returns the next sibling. */
function layOutWithMark(x: Context, node: Node, row: Row): Node {
  const { tree } = x;
  layOut(x, node, row);
  let next = tree.next(node);
  for (; tree.type(next) === '?' && tree.start(next) === tree.end(node); next = tree.next(next))
    row.push(Part.Suffix, next);
  return next;
}

function layOut(x: Context, node: Node, row: Row): void {
  const { tree } = x;
  const first = tree.first(node);
  switch (tree.type(node)) {
    case 'navigation_expression':
    case 'call_expression':
    case 'constructor_expression':
    case 'postfix_expression':
    case 'open_end_range_expression':
    case 'directly_assignable_expression':
    case 'user_type': {
      // `(any P).self`
      const head = tree.type(first) === '(' ? tree.next(first) : first;
      if (head) layOut(x, head, row);
      else row.push(Part.Operand, node);
      for (let each = tree.next(head); each; each = tree.next(each))
        if (tree.type(each) !== '.' && tree.type(each) !== ')') row.push(Part.Suffix, each);
      return;
    }
    case 'prefix_expression':
    case 'open_start_range_expression':
    case 'try_expression':
    case 'await_expression':
    case 'value_parameter_pack':
    case 'value_pack_expansion':
      row.push(Part.Prefix, first);
      layOutWithMark(x, tree.next(first), row);
      return;
    case 'key_path_expression':
      row.push(Part.Operand, node);
      for (let each = tree.first(node); each; each = tree.next(each))
        if (tree.type(each) === 'simple_identifier') row.push(Part.Suffix, each);
      return;
    case 'as_expression':
    case 'check_expression':
      layOutWithMark(x, first, row);
      row.push(Part.Cast, node);
      return;
    case 'ternary_expression':
      layOut(x, first, row);
      row.push(Part.Ternary, node);
      layOutWithMark(x, tree.field(node, 'if_false'), row);
      return;
    case 'assignment':
    case 'additive_expression':
    case 'multiplicative_expression':
    case 'range_expression':
    case 'infix_expression':
    case 'nil_coalescing_expression':
    case 'equality_expression':
    case 'comparison_expression':
    case 'conjunction_expression':
    case 'disjunction_expression':
    case 'bitwise_operation': {
      const sign = layOutWithMark(x, first, row);
      row.push(PRECEDENCE.get(tree.text(sign)) ?? Part.Custom, sign);
      layOutWithMark(x, tree.next(sign), row);
      return;
    }
    default:
      row.push(Part.Operand, node);
  }
}

/** A sign may be a call of one of the repository's functions. */
export function signed(x: Context, sign: Node, operands: ExprId[]): ExprId {
  const text = x.tree.text(sign);
  return x.unnamedSite(sign, text, x.b.operator(Operator.Sign, operands, text));
}

function assignment(x: Context, row: Row, from: number, at: number, to: number): ExprId {
  const sign = row[at + 1]!;
  const isPlain = x.tree.end(sign) - x.tree.start(sign) === 1;
  const target = fold(x, row, from, at, NO_EXPR, isPlain ? EdgeFlag.Write : EdgeFlag.Read | EdgeFlag.Write);
  const { leanings } = x;
  const value = fold(x, row, at + 2, to, target);
  const isLeaning = x.leanings !== leanings;
  if (!isPlain) signed(x, sign, [target, isLeaning ? target : value]);
  else if (!isLeaning)
    x.b.gives({ start: x.tree.start(row[at + 3] ?? sign), end: x.tree.end(row[to - 1]!) }, value, target);
  x.leanings = leanings;
  return NO_EXPR;
}

function ternary(x: Context, row: Row, from: number, at: number, to: number, expected: ExprId): ExprId {
  const { leanings } = x;
  fold(x, row, from, at, NO_EXPR);
  x.leanings = leanings;
  const yes = expression(x, x.tree.field(row[at + 1]!, 'if_true'), expected);
  return x.either([yes, fold(x, row, at + 2, to, expected || yes)]);
}

function cast(x: Context, row: Row, from: number, at: number, to: number): ExprId {
  const node = row[at + 1]!;
  const { leanings } = x;
  let type = typeOf(x, typeIn(x, node));
  // The grammar may end the type at its first dot.
  let rest = at + 2;
  for (; rest < to && x.tree.type(row[rest + 1]!) === 'navigation_suffix'; rest += 2)
    type = nested(x, type, x.tree.next(x.tree.first(row[rest + 1]!)));
  const word = x.tree.text(x.tree.child(node, 'as_operator'));
  fold(x, row, from, at, word === 'as' ? type : NO_EXPR);
  fold(x, row, rest, to, NO_EXPR);
  x.leanings = leanings;
  return word === '' ? x.builtin('Bool') : word === 'as?' ? x.of(Operator.Wrap, type) : type;
}

/** Operands with operators of one precedence between them. Each side tells the other what to be. */
function binary(x: Context, row: Row, from: number, to: number, level: Part, expected: ExprId): ExprId {
  const { b } = x;
  const next = (start: number) => {
    while (start < to && row[start] !== level) start += 2;
    return start;
  };
  const isTest = level === Part.Or || level === Part.And || level === Part.Comparison;
  const { leanings } = x;
  let at = next(from);
  const isMirrored = level === Part.Comparison && row[from] === Part.Prefix && x.tree.type(row[from + 1]!) === '.';
  const mirror = isMirrored ? b.reserve() : NO_EXPR;
  let left = fold(x, row, from, at, isTest || level === Part.Range ? mirror : expected);
  const isLeaning = x.leanings !== leanings;
  while (at < to) {
    const sign = row[at + 1]!;
    const start = at + 2;
    at = next(start);
    const before = x.leanings;
    const isAlike = level !== Part.Or && level !== Part.And && level !== Part.Custom && !isMirrored;
    const right = fold(x, row, start, at, !isAlike ? NO_EXPR : isLeaning ? expected : left);
    const operands = [isMirrored ? right : left, x.leanings === before ? right : left];
    x.leanings = before;
    if (isMirrored) b.define(mirror, { op: 'same', of: right });
    if (level === Part.Or || level === Part.And) left = x.builtin('Bool');
    else if (level === Part.Coalescing) left = b.operator(Operator.Coalesce, [left, right]);
    else if (level === Part.Range)
      left = x.builtin(x.tree.text(sign) === '...' ? 'ClosedRange' : 'Range', x.either(operands));
    else if (isTest || !x.isLiteral(left) || !x.isLiteral(right) || left !== right) left = signed(x, sign, operands);
  }
  if (isTest) x.leanings = leanings;
  else if (isLeaning) x.hint = '';
  return isTest ? x.builtin('Bool') : left;
}

function fold(
  x: Context,
  row: Row,
  from: number,
  to: number,
  expected: ExprId,
  access: number = EdgeFlag.Read,
): ExprId {
  let level = Part.Prefix;
  let at = from;
  for (let index = from; index < to; index += 2) {
    // Casts are the only ones that are taken from the right.
    if (row[index]! < level || (row[index] === Part.Cast && level === Part.Cast)) level = row[(at = index)]!;
  }
  if (level === Part.Prefix) return chain(x, row, from, to, expected, access);
  if (level === Part.Assignment) return assignment(x, row, from, at, to);
  if (level === Part.Ternary) return ternary(x, row, from, at, to, expected);
  return level === Part.Cast ? cast(x, row, from, at, to) : binary(x, row, from, to, level, expected);
}

/** Makes a call of `A.B<C>(d).e`, which the grammar takes for two comparisons. */
function mendGenerics(x: Context, row: Row): void {
  const { tree } = x;
  for (let open = 2; open < row.length; open += 2) {
    const sign = row[open + 1]!;
    if (row[open] !== Part.Comparison || tree.type(sign) !== '<' || tree.end(row[open - 1]!) !== tree.start(sign))
      continue;
    let close = open + 2;
    while (row[close]! >= Part.Operand) close += 2;
    const [end = 0, next = 0] = [row[close + 1], row[close + 3]];
    if (tree.type(end) !== '>' || tree.type(next) !== 'tuple_expression' || tree.end(end) !== tree.start(next))
      continue;
    x.typeArguments.set(sign, [x.of(Operator.Instance, fold(x, row, open + 2, close, NO_EXPR))]);
    row.splice(open, close + 4 - open, Part.Suffix, sign, Part.Suffix, next);
  }
}

/** A name that is read, with its site if it is no local. */
export function valueNamed(x: Context, name: Node): ExprId {
  if (x.tree.text(name) === 'self') return x.locals.get('self') ?? x.name('self', Meaning.Value);
  return chain(x, [Part.Operand, name], 0, 2, NO_EXPR, EdgeFlag.Read);
}

export function expression(x: Context, node: Node, expected: ExprId = NO_EXPR): ExprId {
  if (!node) return NO_EXPR;
  const row: Row = [];
  layOut(x, node, row);
  if (row.length > 6) mendGenerics(x, row);
  return fold(x, row, 0, row.length, expected);
}

/** The same, where the value has to be of the expected type. */
export function given(x: Context, node: Node, expected: ExprId): ExprId {
  const { leanings } = x;
  const value = expression(x, node, expected);
  const wanted = x.b.exprs[expected]!;
  const isWritten = wanted.op !== 'operator' || wanted.name !== Operator.Result;
  if (x.leanings === leanings && isWritten) x.b.gives(node, value, expected);
  return value;
}
