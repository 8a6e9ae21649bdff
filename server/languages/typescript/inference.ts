// The steps of inference that are TypeScript's own: tuples, constructors, mapped and conditional types.
import { sameItems } from '../../model/collections.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { INDEX_MEMBER, TsFlag } from '../../../workers/languages/typescript/terms.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, envOf, expand, expandOnce, substitute } from '../../resolve/evaluator/generics.ts';
import { Inference } from '../../resolve/evaluator/inference.ts';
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
import { isComponent } from './components.ts';
import { asArray, isSpread, itemOf, tupleParts } from './lists.ts';
import { anyValueOf, isMapped, keysOf, Mapping, memberNamesOf } from './mapped.ts';
import { standard, standardDecl } from './standard.ts';
import { inferFromText } from './strings.ts';
import { casesOf, isLiteral, isNullish, primitiveIn, UNTYPED } from './unions.ts';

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

/** Whether `T[K]` is a result of the mapping as it is, so that T can be taken for the value that was mapped. */
function keepsValues(value: Type): boolean {
  if (value.kind === 'deferred') return value.name === 'conditional' && value.operands.slice(3).some(keepsValues);
  if (value.kind === 'union' || value.kind === 'intersection') return value.parts.some(keepsValues);
  return value.kind === 'applied' && value.name === 'index' && value.args[0]!.kind === 'parameter';
}

/** The T of which `{ [K in keyof T]: Box<T[K]> }` would make `actual`. Its members are worked out when they are read. */
function unmapped(ev: Evaluator, pattern: DeferredType, source: ParameterType, actual: Type): Type {
  const every = standard(ev, 'AllOf', ev.types.parameter(standardDecl(ev, 'AllOf')!.generics[0]!));
  const box = substitute(
    ev,
    new Mapping(ev, pattern).valueAt(ev.types.primitive('string', 'key')),
    new Map([[source.decl, every]]),
  );
  return standard(ev, 'Unmapped', actual, box);
}

/** One member of that. */
export function unboxed(ev: Evaluator, value: Type, box: Type): Type {
  const { generics } = standardDecl(ev, 'AllOf')!;
  const inference = new Inference(ev, generics);
  inference.add(box, value);
  return inference.found().get(generics[0]!) ?? UNKNOWN;
}

function matchMapped(inference: Inference, pattern: DeferredType, actual: Type): void {
  const { ev } = inference;
  if (casesOf(ev, actual).every(primitiveIn)) return;
  const mapping = new Mapping(ev, pattern);
  const { source, keys, whole } = mapping;
  const hasOpenKeys = inference.wants(keys);
  if (!whole && hasOpenKeys) inference.match(keys, ev.types.union(keysOf(ev, actual)));
  if (!source && (hasOpenKeys || !casesOf(ev, keys).every(isLiteral)))
    return inference.match(mapping.valueAt(keys), anyValueOf(ev, actual));
  if (source && keepsValues(pattern.operands[2]!)) return inference.match(source, actual);
  if (source?.kind === 'parameter')
    return inference.wants(source) && whole
      ? inference.suggest(source.decl, unmapped(ev, pattern, source, actual))
      : undefined;
  for (const name of memberNamesOf(ev, source ? actual : pattern)) {
    const member = typeOfBinding(ev, findMember(ev, pattern, name));
    const wanted = source ? expand(ev, member) : member;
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
  if (isPrimitive(actual, 'unknown', UNTYPED)) return true;
  if (isEmpty(ev, actual)) {
    inference.suggest(parameter.decl, actual);
    return true;
  }
  // In `get<T extends Shape>(key: T | T['id'])` an id is no candidate for T.
  if (parameter.decl.type === NO_EXPR || !casesOf(ev, actual).every((each) => primitiveIn(each))) return false;
  return acceptsArgument(ev, actual, parameter) === Verdict.No;
}

/** For a structural type: infers from each of its members, and the actual type's namesake. */
export function matchMembers(inference: Inference, pattern: Type, actual: Type): void {
  const { ev } = inference;
  // A literal has few of the options that it could have.
  const isWritten = actual.kind === 'shape' && actual.decl.flags & TsFlag.Literal;
  for (const name of memberNamesOf(ev, isWritten ? actual : pattern)) {
    const wanted = typeOfBinding(ev, findMember(ev, pattern, name));
    const member = inference.wants(wanted) ? findMember(ev, actual, name) : undefined;
    if (member && (member.targets.length > 0 || member.outcome === 'local'))
      inference.match(wanted, typeOfBinding(ev, member));
  }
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
    if (isSelection) inference.match(expandOnce(ev, pattern)!, start);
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
  const cases = actual.kind === 'intersection' ? casesOf(ev, actual) : undefined;
  if (cases && (cases.length > 1 || cases[0]?.kind !== 'intersection')) {
    for (const each of cases) inference.match(pattern, each);
    return true;
  }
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
  if (
    (actual.kind !== 'function' || isComponent(actual.decl)) &&
    findMember(ev, pattern, NEW_MEMBER).targets.length > 0
  )
    matchConstructor(inference, pattern, actual);
  const index = pattern.kind === 'shape' ? findMember(ev, pattern, INDEX_MEMBER) : undefined;
  if (index?.targets.length) inference.match(typeOfBinding(ev, index), anyValueOf(ev, actual));
  return false;
}
