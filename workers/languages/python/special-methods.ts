// Which special methods an operator or a built-in function calls, where there are several in the order of falling back.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';

export const ARITHMETIC: Record<string, string> = {
  '+': 'add',
  '-': 'sub',
  '*': 'mul',
  '/': 'truediv',
  '//': 'floordiv',
  '%': 'mod',
  '**': 'pow',
  '@': 'matmul',
  '|': 'or',
  '&': 'and',
  '^': 'xor',
  '<<': 'lshift',
  '>>': 'rshift',
};

const COMPARISONS: Record<string, string | undefined> = {
  '==': '__eq__',
  '!=': '__ne__|__eq__',
  '<': '__lt__',
  '<=': '__le__',
  '>': '__gt__',
  '>=': '__ge__',
};

export const UNARY: Record<string, string> = { '-': '__neg__', '+': '__pos__', '~': '__invert__' };

/** By the conversion in a formatted string, such as `!r`. */
export const FORMATS: Record<string, string | undefined> = {
  '': '__format__|__str__|__repr__',
  '!s': '__str__|__repr__',
  '!r': '__repr__',
  '!a': '__repr__',
};

export const BY_FUNCTION = new Map([
  ...'len repr hash iter next abs int float complex bytes round reversed'
    .split(' ')
    .map((name) => [name, `__${name}__`] as const),
  ['str', FORMATS['!s']!],
  ['print', FORMATS['!s']!],
  ['format', FORMATS['']!],
  ['bool', '__bool__|__len__'],
]);

/** `values` are those of the operands of a chain such as `a < b < c`. */
export function compared(x: Context, node: Node, values: readonly ExprId[]): void {
  const { tree } = x;
  let index = 0;
  for (let sign = tree.first(node); sign; sign = tree.next(sign)) {
    if (tree.isNamed(sign)) continue;
    const [left = NO_EXPR, right = NO_EXPR] = [values[index], values[++index]];
    const method = COMPARISONS[tree.type(sign)];
    if (method) x.special(sign, left, method);
    else if (tree.type(sign).endsWith('in')) x.special(sign, right, '__contains__|__iter__');
  }
}
