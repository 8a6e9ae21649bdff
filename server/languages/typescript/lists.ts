// Arrays, tuples, iterables and promises: what they hold.
import { flatMap } from '../../model/collections.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent } from '../../resolve/evaluator/generics.ts';
import { ancestorsOf, findMember } from '../../resolve/kit/members.ts';
import { parameterAt, resultOf, signaturesOf } from '../../resolve/evaluator/signatures.ts';
import {
  isModelled,
  isPrimitive,
  SPREAD,
  UNKNOWN,
  type AppliedType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { standard } from './standard.ts';
import { casesOf, isNullish, mapCases, UNTYPED } from './unions.ts';

export const isSpread = (type: Type): type is AppliedType & { name: typeof SPREAD } =>
  type.kind === 'applied' && type.name === SPREAD;

/** The parts of a tuple, with the tuples that are spread into it laid out. */
export function tupleParts(ev: Evaluator, parts: readonly Type[]): Type[] {
  ev.memo.spend(parts.length);
  return flatMap(parts, (part) => {
    const inner = isSpread(part) ? apparent(ev, part.args[0]!) : part;
    return inner !== part && inner.kind === 'tuple' ? ev.memo.nested(() => tupleParts(ev, inner.parts)) : part;
  });
}

export const asArray = (ev: Evaluator, tuple: Type): Type => standard(ev, 'Array', itemOf(ev, tuple));

const firstArgumentOf = (ev: Evaluator, type: Type, ...names: string[]): Type | undefined => {
  const found = ancestorsOf(ev, type).find((each) => names.some((name) => isModelled(each, name)));
  return found?.kind === 'named' ? found.args[0] : undefined;
};

const methodOf = (ev: Evaluator, type: Type, name: string) =>
  signaturesOf(ev, typeOfBinding(ev, findMember(ev, type, name)))[0];

function iterated(ev: Evaluator, type: Type): Type {
  if (isPrimitive(type, 'any', UNTYPED)) return type;
  if (isPrimitive(type, 'string') || isModelled(type, 'Host'))
    return type.kind === 'primitive' ? ev.types.primitive('string') : type;
  const known = firstArgumentOf(ev, type, 'Iterable', 'AsyncIterable', 'ArrayLike', 'Iterator', 'AsyncIterator');
  if (known) return known;
  const method = methodOf(ev, type, '[Symbol.iterator]') ?? methodOf(ev, type, '[Symbol.asyncIterator]');
  const iterator = method && apparent(ev, resultOf(ev, method));
  return (iterator && firstArgumentOf(ev, iterator, 'Iterator', 'AsyncIterator')) ?? UNKNOWN;
}

/** The item at a position, or with none, any item. */
export function itemOf(ev: Evaluator, list: Type, index?: number): Type {
  return mapCases(ev, apparent(ev, list), (each) => {
    if (isNullish(each)) return ev.types.union([]);
    const type = apparent(ev, each);
    if (type.kind !== 'tuple') return isModelled(type, 'Array') ? type.args[0]! : iterated(ev, type);
    const parts = tupleParts(ev, type.parts);
    const spread = parts.findIndex(isSpread);
    if (index !== undefined && (spread < 0 || index < spread)) return parts[index] ?? UNKNOWN;
    const open = index === undefined ? parts : parts.slice(spread);
    return ev.types.union(open.map((part) => (isSpread(part) ? itemOf(ev, part.args[0]!) : part)));
  });
}

function promised(ev: Evaluator, type: Type): Type | undefined {
  if (type.kind !== 'named' && type.kind !== 'shape' && type.kind !== 'intersection' && type.kind !== 'deferred')
    return undefined;
  const known = firstArgumentOf(ev, type, 'PromiseLike');
  if (known || isModelled(type, 'Host')) return known;
  const then = methodOf(ev, type, 'then');
  const callback = then && signaturesOf(ev, parameterAt(ev, then, 0))[0];
  return callback && parameterAt(ev, callback, 0);
}

export function awaited(ev: Evaluator, type: Type): Type {
  const cases = casesOf(ev, type);
  const values = cases.map((each) => promised(ev, each));
  if (values.every((each) => !each)) return type;
  return ev.memo.nested(() => ev.types.union(values.map((each, index) => (each ? awaited(ev, each) : cases[index]!))));
}
