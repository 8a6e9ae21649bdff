// Calls that operators and formatting make of the methods of standard traits.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Range } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';

const ARITHMETIC: Record<string, string | undefined> = {
  '+': 'Add',
  '-': 'Sub',
  '*': 'Mul',
  '/': 'Div',
  '%': 'Rem',
  '&': 'BitAnd',
  '|': 'BitOr',
  '^': 'BitXor',
  '<<': 'Shl',
  '>>': 'Shr',
};
const UNARY: Record<string, string | undefined> = { '-': 'Neg', '!': 'Not', '*': 'Deref' };
const FORMATS: Record<string, string | undefined> = {
  '?': 'Debug',
  x: 'LowerHex',
  X: 'UpperHex',
  b: 'Binary',
  o: 'Octal',
  e: 'LowerExp',
  E: 'UpperExp',
  p: 'Pointer',
};
const PLACEHOLDER = /\{\{|\{(\w*)(?::([^{}]*))?\}/g;

export function callTrait(x: Context, at: Range, value: ExprId, trait: string, method = trait.toLowerCase()): void {
  if (value === NO_EXPR || x.b.exprs[value]!.op === 'primitive') return;
  x.b.site(at, x.operator('trait', [value], `${trait} ${method}`), 'calls', EdgeFlag.Implicit | EdgeFlag.Tentative);
}

/** `left` is the operand before a binary or an assigning operator. */
export function binaryOperator(x: Context, sign: Node, left: ExprId): void {
  const [text, at] = [x.tree.type(sign), x.range(sign)];
  const assigning = ARITHMETIC[text.slice(0, -1)];
  if (ARITHMETIC[text]) callTrait(x, at, left, ARITHMETIC[text]);
  else if (/^[=!]=$/.test(text)) callTrait(x, at, left, 'PartialEq', 'eq');
  else if (/^[<>]=?$/.test(text)) callTrait(x, at, left, 'PartialOrd', 'partial_cmp');
  else if (assigning && text.endsWith('='))
    callTrait(x, at, left, `${assigning}Assign`, `${assigning.toLowerCase()}_assign`);
}

export function unaryOperator(x: Context, sign: Node, operand: ExprId): void {
  const trait = UNARY[x.tree.type(sign)];
  if (trait) callTrait(x, x.range(sign), operand, trait);
}

/** `values` are the arguments after a format string, and `named` those of them that have names. */
export function formatted(x: Context, literal: Node, values: readonly ExprId[], named: Map<string, ExprId>): void {
  let next = 0;
  for (const { 0: whole, 1: name, 2: format = '', index } of x.tree.text(literal).matchAll(PLACEHOLDER)) {
    if (name === undefined) continue;
    // `.*` takes the precision from the next argument.
    if (format.includes('.*')) next++;
    const byName = named.get(name) ?? x.locals.get(name)?.expr;
    const value = name === '' ? values[next++] : (byName ?? values[Number(name)]);
    const start = x.range(literal).start + index;
    callTrait(x, { start, end: start + whole.length }, value ?? NO_EXPR, FORMATS[format.at(-1)!] ?? 'Display', 'fmt');
  }
}
