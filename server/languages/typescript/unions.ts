// The cases of a type: what is left to choose from once aliases are expanded and `&` is distributed over `|`.
import { flatMap } from '../../model/collections.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { expand } from '../../resolve/evaluator/generics.ts';
import { shared } from '../../resolve/database/memo.ts';
import { isPrimitive, NEVER, UNKNOWN, type PrimitiveType, type Type } from '../../resolve/evaluator/types.ts';

const MAX_PRODUCT = 100;

export const isNullish = (type: Type): boolean => isPrimitive(type, 'null', 'undefined', 'void');

export const isLiteral = (type: Type): type is PrimitiveType & { value: `${string}` } =>
  type.kind === 'primitive' && type.value !== '';

/** The primitive that a case is, even if it is branded as in `string & { brand: 'id' }`. */
export const primitiveIn = (type: Type): PrimitiveType | undefined =>
  (type.kind === 'intersection' ? type.parts : [type]).find((each) => each.kind === 'primitive');

/** Both cases at once; undefined if no value can be. */
function meet(ev: Evaluator, a: Type, b: Type): Type | undefined {
  if (isPrimitive(a, 'unknown') || isPrimitive(b, 'any')) return b;
  if (isPrimitive(b, 'unknown') || isPrimitive(a, 'any')) return a;
  if (a.kind !== 'primitive' || b.kind !== 'primitive') {
    const isImpossible = (isNullish(a) && b.kind !== 'parameter') || (isNullish(b) && a.kind !== 'parameter');
    return isImpossible ? undefined : ev.types.compound('intersection', [a, b]);
  }
  if (a.name !== b.name) return undefined;
  return a.value === '' ? b : b.value === '' || a === b ? a : undefined;
}

const compoundCases = shared([UNKNOWN], (ev: Evaluator, type: Type & { parts: readonly Type[] }): readonly Type[] => {
  const lists = type.parts.map((part) => casesOf(ev, part));
  if (type.kind === 'union') return [...new Set(flatMap(lists, (list) => list))];
  if (lists.reduce((product, list) => product * list.length, 1) > MAX_PRODUCT) return [type];
  return [...new Set(lists.reduce((all, list) => flatMap(all, (a) => flatMap(list, (b) => meet(ev, a, b) ?? []))))];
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
