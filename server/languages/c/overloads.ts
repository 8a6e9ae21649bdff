// What can be called, how well an argument suits a parameter, and what overrides what.
// Constness and references are not tracked, so overloads that differ only in those tie.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { CallFlag, DeclFlag } from '../../model/kinds.ts';
import { CField, CFlag, plainName } from '../../../workers/languages/c/terms.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { Fit } from '../../resolve/kit/fit.ts';
import { envOf, expand, ownParameters } from '../../resolve/evaluator/generics.ts';
import { ancestorsOf, basesOf, denoted, typeOfMember } from '../../resolve/kit/members.ts';
import { takesCount } from '../../resolve/kit/overloads.ts';
import { overridesOf } from '../../resolve/kit/overrides.ts';
import {
  parameterAt,
  plainSignatures,
  resultOf,
  signatureOf,
  signaturesOf,
  type Signature,
} from '../../resolve/evaluator/signatures.ts';
import {
  isDeclared,
  isPrimitive,
  UNKNOWN,
  type DeclaredType,
  type PrimitiveType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { isRecord, partsOf } from './linkage.ts';
import { isDependent, pointee } from './operators.ts';
import { sameType, specialized } from './specializations.ts';
import { canonicalNumber, isArithmetic } from './standard.ts';

/** Through a constructor or a conversion operator: worse than any standard conversion. */
const USER_DEFINED = 1.5;

function constructorsOf(ev: Evaluator, type: DeclaredType, result: Type = type): Signature[] {
  const parts = partsOf(ev, type.decl);
  const written = flatMap(parts, (part) => ev.view.child(part, plainName(part.name))).filter(
    ({ kind }) => kind === 'constructor',
  );
  const own = written.map((decl) => ({
    decl,
    env: envOf(type, decl.parent),
    self: result,
    open: ownParameters(decl),
    result,
  }));
  // `using Base::Base`
  const inherits = (base: Type): base is DeclaredType =>
    base.kind === 'named' &&
    base.decl !== type.decl &&
    parts.some((part) => ev.view.child(part, base.decl.name).some(({ kind }) => kind === 'import'));
  return [
    ...own,
    ...flatMap(basesOf(ev, type).filter(inherits), (base) => ev.memo.nested(() => constructorsOf(ev, base, result))),
  ];
}

function constructions(ev: Evaluator, type: DeclaredType, call: ExprOf<'call'>): Signature[] {
  const written = constructorsOf(ev, type);
  const implicit = { decl: undefined, env: envOf(type), self: type, open: [], result: type };
  const takesOne = written.some(({ decl }) => takesCount(decl!, 1));
  // The copy constructor is there without being written.
  return written.length === 0 || (call.args.length === 1 && !takesOne) ? [implicit] : written;
}

export function signatures(ev: Evaluator, callee: Type, call: ExprOf<'call'>): readonly Signature[] {
  if (callee.kind === 'union') return plainSignatures(ev, callee, call);
  if (callee.kind === 'static' || call.flags & CallFlag.New) {
    const type = specialized(ev, expand(ev, denoted(ev, callee)));
    return type.kind === 'named' && isRecord(type.decl) ? constructions(ev, type, call) : [];
  }
  const target = pointee(ev, callee);
  if (target) return signaturesOf(ev, target, call);
  if (callee.kind !== 'named') return plainSignatures(ev, callee, call);
  if (callee.decl.file.isModel && callee.decl.name === 'function')
    return signaturesOf(ev, callee.args[0] ?? UNKNOWN, call);
  return signaturesOf(ev, typeOfMember(ev, callee, 'operator()'), call);
}

/** `T(x)` has the type `T`, whether or not that is a class. */
export function conversionResult(ev: Evaluator, file: SourceFile, call: ExprOf<'call'>): Type | undefined {
  const callee = ev.type(file, call.callee);
  if (callee.kind === 'static' || isNumber(callee)) return denoted(ev, callee);
  const isTypeParameter =
    callee.kind === 'parameter' &&
    file.facts.expr(call.callee).op === 'declaration' &&
    callee.decl.parent?.kind !== 'macro';
  return isTypeParameter ? callee : undefined;
}

const isNumber = (type: Type): type is PrimitiveType => type.kind === 'primitive' && isArithmetic(type.name);
const isEnum = (type: Type): boolean => type.kind === 'named' && type.decl.kind === 'enum';
const isOpaque = (type: Type): boolean =>
  type === UNKNOWN ||
  type.kind === 'external' ||
  isDependent(type) ||
  (type.kind === 'primitive' && !isArithmetic(type.name) && !/^(?:void|string|null)$/.test(type.name));

function fitNumber(argument: PrimitiveType, parameter: PrimitiveType): number {
  if (argument.name === 'number') return Fit.Converted;
  const from = canonicalNumber(argument.name);
  const to = canonicalNumber(parameter.name);
  if (from === to) return Fit.Exact;
  const isPromoted = to === 'int' ? /char|short|bool/.test(from) : to === 'double' && from === 'float';
  return isPromoted ? Fit.Subtype : Fit.Converted;
}

/** The same class, or one derived from it. */
function fitClass(ev: Evaluator, argument: Type, parameter: DeclaredType): number {
  const ancestors = argument.kind === 'named' ? ancestorsOf(ev, argument) : [];
  const index = ancestors.findIndex((each) => each.kind === 'named' && each.decl === parameter.decl);
  if (index < 0) return ancestors.some(isOpaque) ? Fit.Unknown : Fit.None;
  if (!sameType(ev, ancestors[index]!, parameter, true)) return parameter.decl.file.isModel ? USER_DEFINED : Fit.None;
  return index === 0 ? Fit.Exact : Fit.Converted + 0.5 / index;
}

function fitPointer(ev: Evaluator, argument: Type, wanted: Type): number {
  const isNull = isPrimitive(argument, 'null') || (argument.kind === 'primitive' && argument.value === '0');
  if (isNull) return Fit.Converted;
  if (argument.kind === 'function' || argument.kind === 'overloads')
    return wanted.kind === 'function' ? Fit.Exact : Fit.Unknown;
  const target = pointee(ev, argument);
  if (!target) return Fit.None;
  const given = expand(ev, target);
  if (wanted.kind === 'parameter') return Fit.Exact;
  if (isOpaque(given) || isOpaque(wanted) || given.kind === 'union' || wanted.kind === 'union') return Fit.Unknown;
  if (isNumber(given) && isNumber(wanted)) return fitNumber(given, wanted) === Fit.Exact ? Fit.Exact : Fit.None;
  if (sameType(ev, given, wanted, true)) return Fit.Exact;
  if (isPrimitive(wanted, 'void')) return Fit.Converted;
  return wanted.kind === 'named' ? fitClass(ev, given, wanted) : Fit.None;
}

function fitStandard(ev: Evaluator, argument: Type, parameter: Type): number {
  if (parameter.kind === 'parameter') return Fit.Exact;
  if (isOpaque(argument) || isOpaque(parameter) || argument.kind === 'union' || parameter.kind === 'union')
    return Fit.Unknown;
  if (isNumber(parameter)) {
    if (isNumber(argument)) return fitNumber(argument, parameter);
    const isConverted =
      isEnum(argument) || (parameter.name === 'bool' && (pointee(ev, argument) || argument.kind === 'function'));
    return isConverted ? Fit.Converted : Fit.None;
  }
  const wanted = pointee(ev, parameter);
  if (wanted) return fitPointer(ev, argument, expand(ev, wanted));
  if (parameter.kind === 'named')
    return isEnum(parameter) && isPrimitive(argument, 'number') ? Fit.Unknown : fitClass(ev, argument, parameter);
  return Fit.Unknown;
}

function converts(ev: Evaluator, argument: Type, parameter: Type): boolean {
  const suits = (from: Type, to: Type) => fitStandard(ev, expand(ev, from), expand(ev, to)) !== Fit.None;
  const isImplicit = (decl: Decl) => !(decl.flags & CFlag.Explicit);
  if (parameter.kind === 'named') {
    const constructors = constructorsOf(ev, parameter);
    // The model of the standard library leaves most constructors out.
    if (constructors.length === 0 && parameter.decl.file.isModel)
      return !isNumber(argument) || !parameter.decl.typeParams.length;
    const takes = (each: Signature) => takesCount(each.decl!, 1) && suits(argument, parameterAt(ev, each, 0));
    if (constructors.some((each) => isImplicit(each.decl!) && takes(each))) return true;
  }
  return (argument.kind === 'named' ? ancestorsOf(ev, argument).filter(isDeclared) : []).some((owner) => {
    const operators = ev.view
      .children(owner.decl)
      .filter((decl) => decl.name.startsWith('operator ') && isImplicit(decl));
    return operators.some((decl) => suits(resultOf(ev, { ...signatureOf(ev, owner), decl }), parameter));
  });
}

export function fit(ev: Evaluator, argument: Type, parameter: Type): number | undefined {
  if (argument.kind === 'union' || parameter.kind === 'union') return undefined;
  const standard = fitStandard(ev, argument, parameter);
  return standard === Fit.None && converts(ev, argument, parameter) ? USER_DEFINED : standard;
}

const isConstMethod = (decl: Decl): boolean => /\)const&*$/.test(CField.signature.of(decl));

/** Whether two functions may have the same parameters, though these are spelled differently. */
export function sameParameters(ev: Evaluator, a: Decl, b: Decl): boolean {
  if (CField.signature.of(a) === CField.signature.of(b)) return true;
  if (a.params.length !== b.params.length || isConstMethod(a) !== isConstMethod(b)) return false;
  return a.params.every((id, index) => {
    const x = expand(ev, ev.type(a.file, id));
    const y = expand(ev, ev.type(b.file, b.params[index]!));
    return isNumber(x) && isNumber(y) ? fitNumber(x, y) === Fit.Exact : sameType(ev, x, y, true);
  });
}

/** A method is virtual if it says so, or if it overrides one that is. */
export function overrides(ev: Evaluator, method: Decl, inherited: Decl): boolean {
  if (method.kind !== 'method' || inherited.kind !== 'method' || !sameParameters(ev, method, inherited)) return false;
  return (
    (inherited.flags & DeclFlag.Virtual) !== 0 ||
    (inherited !== method && ev.memo.nested(() => overridesOf(ev, inherited).length > 0))
  );
}
