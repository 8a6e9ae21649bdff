// Calls that the syntax makes with no name: operators, conversions, and the methods that a statement looks for.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { ARGUMENTS, INVOKED } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';

const UNNAMED = EdgeFlag.Implicit | EdgeFlag.Tentative;

/** Whether the file alone shows that a value is of a built-in type, or nothing can be known of it. */
function isPlain({ b }: Context, id: ExprId): boolean {
  const local = b.exprs[id]!;
  return id === NO_EXPR || (local.op === 'same' ? b.exprs[local.of]! : local).op === 'primitive';
}

/** Returns the operator's binding, if the repository could define one. */
export function applyOperator(x: Context, sign: Node, operands: ExprId[]): ExprId {
  const text = x.tree.type(sign);
  if (/^(=|\?\?=?|&&|\|\||)$/.test(text) || operands.every((id) => isPlain(x, id))) return NO_EXPR;
  return x.b.site(sign, x.b.operator('overloaded', operands, text), 'calls', UNNAMED).expr;
}

export function convert(x: Context, at: Node, value: ExprId, type: ExprId, mode: 'implicit' | 'explicit'): void {
  if (!at || value === NO_EXPR || type === NO_EXPR || (isPlain(x, value) && isPlain(x, type))) return;
  x.b.site(at, x.b.operator('conversion', [value, type], mode), 'calls', UNNAMED);
}

export const methodOf = (x: Context, value: ExprId, name: string, count: number): ExprId =>
  x.b.member(value, name, Space.Value | INVOKED | (count << ARGUMENTS));

/** Leaves the site of a call on a token. */
export function callAt(x: Context, at: Node, name: string, call: ExprId): void {
  if (at) x.b.site(at, call, 'calls', UNNAMED).name = name;
}

/** `count` is the number of arguments, whose types are not known. */
export function callMethod(x: Context, at: Node, value: ExprId, name: string, count = 0): void {
  if (isPlain(x, value)) return;
  const args = Array.from({ length: count }, () => NO_EXPR);
  callAt(x, at, name, x.b.call(methodOf(x, value, name, count), args));
}
