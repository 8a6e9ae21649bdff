// The cases of a type: what is left to choose from once aliases are expanded and `&` is distributed over `|`.
import { flatMap } from '../../model/collections.ts';
import { ANY_NUMBER, ANY_TEXT } from '../../../workers/languages/typescript/terms.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { expand } from '../../resolve/evaluator/generics.ts';
import { shared } from '../../resolve/database/memo.ts';
import { isPrimitive, NEVER, UNKNOWN, type PrimitiveType, type Type } from '../../resolve/evaluator/types.ts';
import { fitsPattern } from './strings.ts';

const MAX_PRODUCT = 100;

/** What is expected of a value where anything will do. */
export const UNTYPED = 'untyped';

export const isNullish = (type: Type): boolean => isPrimitive(type, 'null', 'undefined', 'void');

export const isLiteral = (type: Type): type is PrimitiveType & { value: `${string}` } =>
  type.kind === 'primitive' && type.value !== '' && !type.value.includes(ANY_TEXT) && !type.value.includes(ANY_NUMBER);

/** The primitive that a case is, even if it is branded as in `string & { brand: 'id' }`. */
export const primitiveIn = (type: Type): PrimitiveType | undefined =>
  (type.kind === 'intersection' ? type.parts : [type]).find((each) => each.kind === 'primitive');

export const isEmptyType = (ev: Evaluator, type: Type): boolean =>
  type.kind === 'shape' && type.decl.bases.length === 0 && ev.view.children(type.decl).length === 0;

/** Both cases at once; undefined if no value can be. */
function meet(ev: Evaluator, a: Type, b: Type): Type | undefined {
  if (isPrimitive(a, 'unknown', UNTYPED) || isPrimitive(b, 'any')) return b;
  if (isPrimitive(b, 'unknown', UNTYPED) || isPrimitive(a, 'any')) return a;
  if (a.kind !== 'primitive' || b.kind !== 'primitive') {
    // `string & {}` only keeps an editor from forgetting the literals beside it, and `T & {}` only leaves out null.
    const rest = isEmptyType(ev, b) ? a : isEmptyType(ev, a) ? b : undefined;
    if (rest && rest.kind !== 'parameter') return isNullish(rest) ? undefined : rest;
    if (isPrimitive(a, 'object') || isPrimitive(b, 'object')) return a.kind === 'primitive' ? b : a;
    const isImpossible = (isNullish(a) && b.kind !== 'parameter') || (isNullish(b) && a.kind !== 'parameter');
    return isImpossible ? undefined : ev.types.compound('intersection', [a, b]);
  }
  if (a.name !== b.name) return undefined;
  if (a.value === '' || b.value === '') return a.value === '' ? b : a;
  return fitsPattern(a.value, b.value) ? a : fitsPattern(b.value, a.value) ? b : undefined;
}

const compoundCases = shared([UNKNOWN], (ev: Evaluator, type: Type & { parts: readonly Type[] }): readonly Type[] => {
  const lists = type.parts.map((part) => casesOf(ev, part));
  if (type.kind === 'union') return [...new Set(flatMap(lists, (list) => list))];
  // Keys are often narrowed as in `keyof T & string`, which never makes more of them.
  const mayGrow = lists.filter((list) => list.length > 1 && !list.every(({ kind }) => kind === 'primitive'));
  if (mayGrow.reduce((product, list) => product * list.length, 1) > MAX_PRODUCT) return [type];
  const meetAll = (all: readonly Type[], list: readonly Type[]) => {
    ev.memo.scan(all.length * list.length);
    return flatMap(all, (a) => flatMap(list, (b) => meet(ev, a, b) ?? []));
  };
  return [...new Set(lists.reduce(meetAll))];
});

export function casesOf(ev: Evaluator, start: Type): readonly Type[] {
  const type = expand(ev, start);
  if (type.kind === 'union' || type.kind === 'intersection') return compoundCases(ev, type);
  return type === NEVER ? [] : [type];
}

/** Keeps the type as it was written if every case stays. */
export function filterCases(ev: Evaluator, type: Type, keep: (each: Type) => boolean): Type {
  const cases = casesOf(ev, type);
  const kept = cases.filter(keep);
  return kept.length === cases.length ? type : ev.types.union(kept);
}

export const mapCases = (ev: Evaluator, type: Type, change: (each: Type) => Type): Type =>
  ev.memo.nested(() => ev.types.union(casesOf(ev, type).map(change)));
