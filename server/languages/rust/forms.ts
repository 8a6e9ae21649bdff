// The forms that Rust's types take, and what can be said of a type without looking at impls.
import type { Decl } from '../../graph/source-file.ts';
import { isTypeKind } from '../../model/kinds.ts';
import { TUPLE } from '../../../workers/languages/rust/terms.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { expand } from '../../resolve/evaluator/generics.ts';
import {
  innerTypes,
  NEVER,
  UNKNOWN,
  type AppliedType,
  type DeclaredType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { isStandard, lastSegment, opaque } from './library.ts';

/** Before a name: the associated type of the only argument, as in `T::Item`. */
export const PROJECTION = '::';
/** A type from outside that is not modelled, then its arguments. It may hand out values of those. */
export const WRAPPER = 'wrapper';

/** `<T as Trait>`, before a `::`. */
export const QUALIFIED = 'as';

/** Types nest deeper than this only when they grow by themselves. */
const MAX_DEPTH = 6;

export const isTrait = (type: Type): type is DeclaredType & { decl: { kind: 'interface' } } =>
  type.kind === 'named' && type.decl.kind === 'interface';

export const isApplied = <Name extends string>(
  type: Type,
  name: Name,
): type is AppliedType & { name: `${Name}${string}` } => type.kind === 'applied' && type.name.startsWith(name);

export const isOutside = (type: Type): boolean => type.kind === 'external' || isStandard(type);

/** Expanded, and an instance where the name of a unit struct was used as a value. */
export function plain(ev: Evaluator, type: Type): Type {
  const isValue = type.kind === 'static' && isTypeKind(type.decl.kind);
  return expand(ev, isValue ? ev.types.declared('named', type.decl, type.args) : type);
}

/** What an impl is chosen by: a declaration, or the name of something that has none. */
export function headOf(type: Type): Decl | string | undefined {
  switch (type.kind) {
    case 'named':
      return type.decl;
    case 'primitive':
      return isStandard(type) ? lastSegment(type.value) || undefined : type.name === 'string' ? 'str' : type.name;
    case 'external':
      return type.name || undefined;
    case 'tuple':
      return TUPLE;
    case 'intersection':
      return type.parts[0] && headOf(type.parts[0]);
    case 'applied':
      return type.name === WRAPPER ? headOf(type.args[0]!) : type.name.startsWith(PROJECTION) ? undefined : type.name;
    default:
      return undefined;
  }
}

/** Whether no value of the repository's own types can come out of this one. */
export function isForeign(ev: Evaluator, start: Type, depth = 0): boolean {
  const type = plain(ev, start);
  if (type.kind === 'primitive' || type.kind === 'external') return true;
  const isPlain = type.kind === 'named' ? type.decl.file.isModel && !isTrait(type) : type.kind === 'tuple';
  const isContainer = isPlain || (type.kind === 'applied' && !isApplied(type, PROJECTION));
  return isContainer && depth < MAX_DEPTH && innerTypes(type).every((part) => isForeign(ev, part, depth + 1));
}

/** A type's own parameter is what a path such as `None` leaves open. */
function isHole(ev: Evaluator, type: Type): boolean {
  if (type.kind === 'parameter') return /^(struct|enum)$/.test(type.decl.parent!.kind);
  return type === UNKNOWN || type === NEVER || type === opaque(ev);
}

export function hasHoles(ev: Evaluator, start: Type, depth = 0): boolean {
  const type = plain(ev, start);
  if (isHole(ev, type)) return true;
  return (
    type.kind !== 'function' && depth < MAX_DEPTH && innerTypes(type).some((part) => hasHoles(ev, part, depth + 1))
  );
}

/** Two views of one type as one: the second fills in what the first leaves open. */
export function merge(ev: Evaluator, first: Type, second: Type, depth = 0): Type {
  const [a, b] = [plain(ev, first), plain(ev, second)];
  if (isHole(ev, a)) return b === NEVER || (b === UNKNOWN && a !== NEVER) ? a : b;
  if (a === b || depth >= MAX_DEPTH || a.kind !== b.kind || headOf(a) !== headOf(b)) return a;
  const parts = innerTypes(a).map((part, index) => merge(ev, part, innerTypes(b)[index] ?? UNKNOWN, depth + 1));
  if (a.kind === 'named') return ev.types.declared('named', a.decl, parts);
  return a.kind === 'tuple'
    ? ev.types.compound('tuple', parts)
    : a.kind === 'applied'
      ? ev.types.applied(a.name, parts)
      : a;
}

/** False only if the two are certainly different types. */
export function mayBeSame(ev: Evaluator, first: Type, second: Type, depth = 0): boolean {
  const [a, b] = [plain(ev, first), plain(ev, second)];
  const [x, y] = [headOf(a), headOf(b)];
  if (a === b || depth >= MAX_DEPTH) return true;
  if (x === undefined || y === undefined) {
    const isOwn = (type: Type) => type.kind === 'named' && type.decl.file.isOurs && !isTrait(type);
    return !((a === opaque(ev) && isOwn(b)) || (b === opaque(ev) && isOwn(a)));
  }
  if (x !== y) return depth > 0 && (isTrait(a) || isTrait(b));
  if (a.kind === 'external' || b.kind === 'external')
    return a.kind === 'external' && b.kind === 'external' ? a.package === b.package : !isOutside(a) || !isOutside(b);
  // Many modules have an `Error`. Any other name is one type, whichever module it is taken from.
  if (isStandard(a) && isStandard(b)) return x !== 'Error';
  if (a.kind === 'tuple' && innerTypes(a).length !== innerTypes(b).length) return false;
  return innerTypes(a).every((part, index) => mayBeSame(ev, part, innerTypes(b)[index] ?? UNKNOWN, depth + 1));
}
