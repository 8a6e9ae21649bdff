// A `TypeVarTuple` holds one type as itself, and several as a `Form.Pack`.
import { Form, PyFlag } from '../../../workers/languages/python/terms.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { ownParameters } from '../../resolve/evaluator/generics.ts';
import { UNKNOWN, type AppliedType, type DeferredType, type Type } from '../../resolve/evaluator/types.ts';
import { standard } from './standard.ts';

export const isPack = (type: Type): boolean => type.kind === 'applied' && type.name === Form.Pack;

/** `type` was given its arguments one by one. If its last parameter is variadic, that takes all the rest. */
export function packed(ev: Evaluator, type: Type, written: readonly Type[]): Type {
  if (type.kind !== 'named') return type;
  const own = ownParameters(type.decl);
  if (!((own.at(-1)?.flags ?? 0) & PyFlag.Variadic) || written.length <= own.length) return type;
  const pack = ev.types.applied(Form.Pack, written.slice(own.length - 1));
  return ev.types.declared('named', type.decl, type.args.with(-1, pack));
}

export const isReducible = ({ name }: AppliedType | DeferredType): boolean => name === Form.TupleOf;

/** `tuple[*Ts]`, once `Ts` is known. */
export function reduce(ev: Evaluator, type: AppliedType | DeferredType): Type | undefined {
  if (!isReducible(type)) return undefined;
  const held = type.args[0]!;
  if (held === UNKNOWN || held.kind === 'parameter') return standard(ev, 'tuple');
  return ev.types.compound('tuple', held.kind === 'applied' && isPack(held) ? held.args : [held]);
}
