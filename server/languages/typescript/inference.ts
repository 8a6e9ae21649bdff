// The steps of inference that are TypeScript's own: tuples, constructors, mapped and conditional types.
import { sameItems } from '../../model/collections.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { INDEX_MEMBER, TsFlag } from '../../../workers/languages/typescript/terms.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, envOf, expand, substitute } from '../../resolve/evaluator/generics.ts';
import type { Inference } from '../../resolve/evaluator/inference.ts';
import { findMember } from '../../resolve/kit/members.ts';
import {
  NEW_MEMBER,
  parameterAt,
  parametersOf,
  parameterType,
  resultOf,
  signaturesOf,
} from '../../resolve/evaluator/signatures.ts';
import {
  isAlias,
  isModelled,
  isPrimitive,
  UNKNOWN,
  type CompoundType,
  type DeferredType,
  type ParameterType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { Verdict } from '../../resolve/kit/fit.ts';
import { acceptsArgument } from './assignable.ts';
import { NEW_CALL } from './calls.ts';
import { asArray, isSpread, itemOf, tupleParts } from './lists.ts';
import { anyValueOf, isMapped, keysOf, Mapping, memberNamesOf } from './mapped.ts';
import { inferFromText } from './strings.ts';
import { casesOf, isNullish, primitiveIn } from './unions.ts';

function matchTuple(inference: Inference, pattern: CompoundType, actual: Type): void {
  const { ev } = inference;
  const spread = pattern.parts.findIndex(isSpread);
  const given = actual.kind === 'tuple' ? tupleParts(ev, actual.parts) : undefined;
  pattern.parts.forEach((part, index) => {
    const fromEnd = (given?.length ?? 0) - (pattern.parts.length - index);
    if (isSpread(part))
      inference.match(part.args[0]!, given ? ev.types.compound('tuple', given.slice(index, fromEnd + 1)) : actual);
    else inference.match(part, itemOf(ev, actual, spread >= 0 && index > spread ? fromEnd : index));
  });
}

function matchMapped(inference: Inference, pattern: DeferredType, actual: Type): void {
  const { ev } = inference;
  const mapping = new Mapping(ev, pattern);
  const { source, keys } = mapping;
  if (!source) {
    inference.match(keys, ev.types.union(keysOf(ev, actual)));
    return inference.match(mapping.valueAt(keys), anyValueOf(ev, actual));
  }
  if (!mapping.whole) inference.match(keys, ev.types.union(keysOf(ev, actual)));
  const value = pattern.operands[2]!;
  if (value.kind === 'applied' && value.name === 'index') return inference.match(source, actual);
  if (source.kind === 'parameter') return;
  for (const name of memberNamesOf(ev, actual)) {
    const wanted = expand(ev, typeOfBinding(ev, findMember(ev, pattern, name)));
    if (inference.wants(wanted)) inference.match(wanted, typeOfBinding(ev, findMember(ev, actual, name)));
  }
}

function matchConstructor(inference: Inference, pattern: Type, actual: Type): void {
  const { ev } = inference;
  const wanted = signaturesOf(ev, pattern, NEW_CALL)[0];
  const given = signaturesOf(ev, actual, NEW_CALL).at(-1);
  if (!wanted || !given) return;
  const erased = new Map(given.open.map((each) => [each, UNKNOWN]));
  inference.match(resultOf(ev, wanted), substitute(ev, resultOf(ev, given), erased));
  const [rest] = parametersOf(wanted);
  const types = parametersOf(given).map((_, index) => parameterAt(ev, given, index));
  if (rest) inference.match(parameterType(ev, wanted, rest), ev.types.compound('tuple', types));
}

/** `[]`, `{}` and `null` are where a value starts, and say little about what it becomes. */
function isEmpty(ev: Evaluator, type: Type): boolean {
  if (type.kind === 'tuple') return type.parts.length === 0;
  if (type.kind !== 'shape') return isNullish(type);
  return (
    !!(type.decl.flags & TsFlag.Literal) && type.decl.bases.length === 0 && ev.view.children(type.decl).length === 0
  );
}

/** Holds back the candidates that should not decide a parameter. */
function screen(inference: Inference, parameter: ParameterType, actual: Type): boolean {
  const { ev } = inference;
  if (isPrimitive(actual, 'unknown')) return true;
  if (isEmpty(ev, actual)) {
    inference.suggest(parameter.decl, actual);
    return true;
  }
  // In `get<T extends Shape>(key: T | T['id'])` an id is no candidate for T.
  if (parameter.decl.type === NO_EXPR || !casesOf(ev, actual).every((each) => primitiveIn(each))) return false;
  return acceptsArgument(ev, actual, parameter) === Verdict.No;
}

/** Returns true if the shared steps have nothing to add. */
export function infer(inference: Inference, pattern: Type, start: Type): boolean {
  const { ev } = inference;
  if (pattern.kind === 'parameter') return screen(inference, pattern, start);
  if (pattern.kind === 'union' || pattern.kind === 'intersection' || isAlias(pattern)) return false;
  if (pattern.kind === 'applied') {
    if (pattern.name === 'template') inferFromText(inference, pattern.args, start);
    // A part of a type that is itself generic, such as `Options<T>['onChange']`.
    const isSelection = pattern.name === 'index' && pattern.args[0]!.kind === 'named' && !pattern.args[1]!.generic;
    if (isSelection) inference.match(expand(ev, pattern), start);
    return isSelection || pattern.name === 'template';
  }
  if (pattern.kind === 'deferred') {
    if (start.kind === 'deferred' && sameItems(start.operands, pattern.operands)) {
      pattern.args.forEach((arg, index) => inference.match(arg, start.args[index]!));
    } else if (isMapped(pattern)) matchMapped(inference, pattern, start);
    else
      for (const branch of pattern.operands.slice(3))
        if (!isAlias(branch)) inference.match(substitute(ev, branch, envOf(pattern)), start);
    return true;
  }
  const actual = apparent(ev, start);
  if (pattern.kind === 'tuple') {
    for (const each of casesOf(ev, actual)) matchTuple(inference, pattern, each);
    return true;
  }
  if (actual.kind === 'tuple') {
    inference.match(pattern, asArray(ev, actual));
    return true;
  }
  if (isModelled(pattern, 'Iterable') || isModelled(pattern, 'AsyncIterable')) {
    inference.match(pattern.args[0]!, itemOf(ev, actual));
    return true;
  }
  if (pattern.kind === 'function' || actual.kind === 'union') return false;
  if (actual.kind === 'static' && findMember(ev, pattern, NEW_MEMBER).targets.length > 0)
    matchConstructor(inference, pattern, actual);
  const index = pattern.kind === 'shape' ? findMember(ev, pattern, INDEX_MEMBER) : undefined;
  if (index?.targets.length) inference.match(typeOfBinding(ev, index), anyValueOf(ev, actual));
  return false;
}
