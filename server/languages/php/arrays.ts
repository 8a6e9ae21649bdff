// What arrays and iterable objects hold.
import { Form, Meaning } from '../../../workers/languages/php/terms.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { expand } from '../../resolve/evaluator/generics.ts';
import { resultOf, signaturesOf } from '../../resolve/evaluator/signatures.ts';
import { NEVER, UNKNOWN, type AppliedType, type Type } from '../../resolve/evaluator/types.ts';
import { typeOfMember } from '../../resolve/kit/members.ts';
import { asInstanceOf, casesOf } from './classes.ts';

export const isArray = (type: Type): type is AppliedType =>
  type.kind === 'applied' && (type.name === Form.Array || type.name === Form.Shape || type.name === Form.Iterable);

/** A template that nothing decided says as little as an unknown type. */
const isKnown = (type: Type | undefined): type is Type =>
  !!type && type !== UNKNOWN && !(type.kind === 'parameter' && type.decl.file.isModel);

function resultOfCall(ev: Evaluator, object: Type, name: string): Type {
  const [signature] = signaturesOf(ev, typeOfMember(ev, object, name, Meaning.Function));
  return signature ? resultOf(ev, signature) : UNKNOWN;
}

const isObject = ({ kind }: Type): boolean => kind === 'named' || kind === 'intersection';

/** How often an iterator may hand over to another. */
const MAX_HOPS = 4;

function iterated(ev: Evaluator, type: Type, side: number, hops: number): Type {
  if (isArray(type)) return ev.types.union(type.args.filter((_, index) => index % 2 === side));
  if (!isObject(type)) return type.kind === 'primitive' ? NEVER : UNKNOWN;
  const declared = asInstanceOf(ev, type, 'Traversable')?.args[side];
  if (isKnown(declared) || hops === MAX_HOPS) return declared ?? UNKNOWN;
  if (asInstanceOf(ev, type, 'IteratorAggregate'))
    return itemOf(ev, resultOfCall(ev, type, 'getIterator'), side, hops + 1);
  return resultOfCall(ev, type, side === 0 ? 'key' : 'current');
}

/** The values that iteration gives; with `side` 0, the keys. */
export const itemOf = (ev: Evaluator, type: Type, side = 1, hops = 0): Type =>
  ev.types.union(casesOf(ev, type).map((each) => iterated(ev, each, side, hops)));

const literalOf = (key: Type): string => (key.kind === 'primitive' ? key.value : '');

const positionOf = ({ args }: AppliedType, key: string): number =>
  args.findIndex((each, index) => index % 2 === 0 && literalOf(each) === key);

export function elementAt(ev: Evaluator, array: Type, key: Type): Type {
  const cases = casesOf(ev, array).map((type) => {
    if (isObject(type)) return resultOfCall(ev, type, 'offsetGet');
    if (!isArray(type) || type.name !== Form.Shape || literalOf(key) === '') return itemOf(ev, type);
    const at = positionOf(type, literalOf(key));
    return at < 0 ? UNKNOWN : type.args[at + 1]!;
  });
  return ev.types.union(cases);
}

const MAX_KEYS = 24;

/** An array after `$array[$key] = $value`. */
export function withElement(ev: Evaluator, array: Type, key: Type, value: Type): Type {
  const { types } = ev;
  const type = expand(ev, array);
  if (casesOf(ev, type).some(isObject)) return array;
  if (type.kind === 'applied' && type.name === Form.Shape && literalOf(key) !== '' && type.args.length < 2 * MAX_KEYS) {
    const at = positionOf(type, literalOf(key));
    if (at < 0) return types.applied(Form.Shape, [...type.args, key, value]);
    return types.applied(Form.Shape, type.args.with(at + 1, types.union([type.args[at + 1]!, value])));
  }
  const plain = value.kind === 'primitive' && value.value !== '' ? types.primitive(value.name) : value;
  // Values under named keys are not of one kind, and others may join them through a reference.
  const others = literalOf(key) === '' ? NEVER : UNKNOWN;
  return types.applied(Form.Array, [UNKNOWN, types.union([itemOf(ev, type), plain, others])]);
}
