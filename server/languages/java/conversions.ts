// Whether a value of one erased type can be passed as another.
import type { Decl } from '../../graph/source-file.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { isPrimitive, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { Verdict, verdict } from '../../resolve/kit/fit.ts';
import {
  boxed,
  builtinName,
  isOpaque,
  isSameErasure,
  isValueType,
  itemOf,
  langType,
  lineage,
  NUMBERS,
  unboxed,
} from './forms.ts';
import { isPlatformPackage, packageOf } from './packages.ts';

function widens(from: string, to: string): boolean {
  if (from === to) return true;
  return to !== 'char' && NUMBERS.includes(from) && NUMBERS.indexOf(from) < NUMBERS.indexOf(to);
}

/** No class of the platform, and hardly any of a library, extends these. */
const LEAVES =
  /^(String(Builder|Buffer)?|Class|File|UR[IL]|UUID|Optional|Pattern|Big\w+|Instant|Duration|\w+Date(Time)?)$/;

const isFinal = (type: Type): boolean => LEAVES.test(builtinName(type)) || unboxed(type) !== undefined;

const isMarker = (type: Type): boolean => /^(Serializable|Cloneable)$/.test(builtinName(type));

/** Whether the model of a class may have left out a supertype. */
function mayOmit(model: Decl, target: Type): boolean {
  if (target.kind === 'external') return !isPlatformPackage(packageOf(model.file));
  return model.kind === 'class' && packageOf(model.file) !== 'java.lang' && isMarker(target);
}

function classIsSubtype(ev: Evaluator, type: Type, target: Type): number {
  const isOurs = target.kind === 'named' && target.decl.file.isOurs;
  let result: number = Verdict.No;
  for (const base of lineage(ev, type)) {
    if (base.kind === 'named') {
      if (target.kind === 'named' && base.decl === target.decl) return Verdict.Yes;
      if (base.decl.file.isModel && mayOmit(base.decl, target)) result = Verdict.Maybe;
    } else if (isSameErasure(base, target)) return Verdict.Yes;
    else if (base === UNKNOWN) result = Verdict.Maybe;
    else if (isOpaque(base) && !isOurs && !isFinal(target)) result = Verdict.Maybe;
  }
  return result;
}

/** Without boxing. */
export function isSubtype(ev: Evaluator, type: Type, target: Type): number {
  if (type === UNKNOWN || target === UNKNOWN) return Verdict.Maybe;
  if (type === target) return Verdict.Yes;
  if (isValueType(type) || isValueType(target))
    return verdict(isValueType(type) && isValueType(target) && widens(type.name, target.name));
  if (isPrimitive(type, 'null') || builtinName(target) === 'Object') return Verdict.Yes;
  const [item, wanted] = [itemOf(type), itemOf(target)];
  if (item && wanted) {
    const isKnown = item !== UNKNOWN && wanted !== UNKNOWN;
    return isKnown && (isValueType(item) || isValueType(wanted))
      ? verdict(item === wanted)
      : isSubtype(ev, item, wanted);
  }
  if (item || wanted) return verdict(!!item && isMarker(target));
  return classIsSubtype(ev, type, target);
}

/** With boxing or unboxing. */
export function isConvertible(ev: Evaluator, type: Type, target: Type): number {
  if (isValueType(type) === isValueType(target) || type === UNKNOWN) return isSubtype(ev, type, target);
  if (!isValueType(target)) return isSubtype(ev, boxed(ev, type), target);
  const held = unboxed(type);
  return verdict(held !== undefined && widens(held, target.name));
}

/** The nearest type that both have. */
export function commonType(ev: Evaluator, a: Type, b: Type): Type {
  if (a === b || isPrimitive(b, 'null')) return a;
  if (isPrimitive(a, 'null')) return b;
  if (isValueType(a) || isValueType(b)) {
    const [x, y] = [unboxed(a), unboxed(b)];
    if (x && y) return ev.types.primitive(widens(x, y) ? y : x);
  }
  const [ours, theirs] = [lineage(ev, boxed(ev, a)), lineage(ev, boxed(ev, b))];
  const isTheirs = (type: Type) =>
    theirs.some((each) => each === type || (each.kind === 'named' && type.kind === 'named' && each.decl === type.decl));
  const both = ours.filter(isTheirs);
  const nearest = both.filter((type) => !both.some((other) => other !== type && lineage(ev, other).includes(type)));
  if (nearest.length > 0) return ev.types.compound('intersection', nearest);
  return [...ours, ...theirs].every(({ kind }) => kind === 'named') ? langType(ev, 'Object') : UNKNOWN;
}
