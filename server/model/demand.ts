// What a piece of code requires of types. No resolution reads demands: they are checked when a change reaches them.
import type { ExprId } from './expr.ts';

export interface Demand {
  start: number;
  end: number;
  /** One of `Rule`, a language's own, or the sign of a binary operator, whose operands are `value` and `other`. */
  rule: string;
  value: ExprId;
  other: ExprId;
}

export const Rule = {
  /** `value` is assigned, returned or otherwise given the type `other`. */
  Value: 'value',
  Condition: 'condition',
  /** `value` is indexed by `other`. */
  Index: 'index',
  /** `value` is iterated over. */
  Items: 'items',
  /** `other` is a tuple of the cases of a match with no default, which must be all that `value` has. */
  Cases: 'cases',
  /** `other` is a tuple of what a literal or pattern gives for the fields of `value`, which must be all of them. */
  Fields: 'fields',
  /** `value` is a tuple of values, and `other` one of as many places. A lone value may stand for several. */
  Count: 'count',
} as const;
