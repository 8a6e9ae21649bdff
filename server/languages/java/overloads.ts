// Chooses among overloads as the compiler does: first those that need no boxing, then those that
// do, then those with a variable number of arguments, and of each phase the most specific.
// An overload is dropped only for one that certainly applies if it does, so doubt ends in a tie.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { NO_EXPR, type ExprId } from '../../model/expr.ts';
import { EdgeFlag, ParameterFlag } from '../../model/kinds.ts';
import { JavaFlag, Operator } from '../../../workers/languages/java/terms.ts';
import { needsContext, type Pairing } from '../../resolve/evaluator/arguments.ts';
import { targetOf } from '../../resolve/evaluator/binding.ts';
import { chooseOverload } from '../../resolve/evaluator/calls.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { contextualSignature, resultOf, type Signature } from '../../resolve/evaluator/signatures.ts';
import { isPrimitive, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { Verdict } from '../../resolve/kit/fit.ts';
import { takesCount } from '../../resolve/kit/overloads.ts';
import { isConvertible, isSubtype } from './conversions.ts';
import { erase, isOpaque, isSameErasure, isValueType, itemOf } from './forms.ts';
import { erasedParameters, isAccessible } from './members.ts';
import { ANY_METHOD } from './platform.ts';

/** A lambda or a method reference. What is not known of it is undefined. */
interface FunctionArgument {
  kind: 'function argument';
  takes(count: number): boolean;
  returnsValue?: boolean;
  result?: Type;
}

type Argument = Type | FunctionArgument;

const Phase = { Strict: 0, Boxing: 1, Variable: 2 } as const;

interface Candidate {
  index: number;
  phase: number;
  /** One for each argument, and one more if a `T...` gets none. */
  parameters: readonly Type[];
  verdicts: readonly number[];
}

const isVariadic = (decl: Decl): boolean =>
  ((decl.file.parametersOf(decl).at(-1)?.flags ?? 0) & ParameterFlag.Rest) !== 0;

function functionFits(ev: Evaluator, argument: FunctionArgument, parameter: Type): number {
  if (parameter === UNKNOWN || isOpaque(parameter)) return Verdict.Maybe;
  const method = contextualSignature(ev, parameter);
  if (!method || !argument.takes(method.decl!.params.length)) return Verdict.No;
  const isVoid = isPrimitive(resultOf(ev, method), 'void');
  return argument.returnsValue === isVoid ? Verdict.No : Verdict.Yes;
}

function rate(
  ev: Evaluator,
  { decl, env }: Signature,
  args: readonly Argument[],
  index: number,
): Candidate | undefined {
  const declared = erasedParameters(ev, targetOf(decl!, env));
  const attempt = (phase: number, parameters: readonly Type[]): Candidate | undefined => {
    const test = phase === Phase.Strict ? isSubtype : isConvertible;
    const verdicts = args.map((arg, at) =>
      arg.kind === 'function argument' ? functionFits(ev, arg, parameters[at]!) : test(ev, arg, parameters[at]!),
    );
    return verdicts.includes(Verdict.No) ? undefined : { index, phase, parameters, verdicts };
  };
  if (declared.length === args.length) {
    const fixed = attempt(Phase.Strict, declared) ?? attempt(Phase.Boxing, declared);
    if (fixed) return fixed;
  }
  if (!isVariadic(decl!)) return undefined;
  const item = itemOf(declared.pop()!) ?? UNKNOWN;
  do declared.push(item);
  while (declared.length < args.length);
  return attempt(Phase.Variable, declared);
}

/** Of two unrelated functional interfaces, one with a result is preferred, and one whose result needs no boxing. */
function suitsBetter(ev: Evaluator, { result }: FunctionArgument, a: Type, b: Type): boolean {
  const [ours, theirs] = [a, b].map((type) => {
    const method = contextualSignature(ev, type);
    return method ? erase(ev, resultOf(ev, method)) : UNKNOWN;
  }) as [Type, Type];
  if (!result || result === UNKNOWN || ours === UNKNOWN || isPrimitive(ours, 'void')) return false;
  if (isConvertible(ev, result, ours) !== Verdict.Yes) return false;
  if (isPrimitive(theirs, 'void')) return true;
  if (isValueType(ours) !== isValueType(theirs)) return isValueType(ours) === isValueType(result);
  return isSubtype(ev, theirs, ours) === Verdict.No;
}

function beats(ev: Evaluator, args: readonly Argument[], a: Candidate, b: Candidate): boolean {
  const isSame = (at: number) => isSameErasure(a.parameters[at]!, b.parameters[at]!);
  if (a.verdicts.some((each, at) => each === Verdict.Maybe && !isSame(at))) return false;
  if (a.phase !== b.phase) return a.phase < b.phase;
  // Code that compiles has a most specific overload, so it is enough that the other cannot be it.
  return a.parameters.some((ours, at) => {
    const [arg, theirs] = [args[at], b.parameters[at]];
    if (!theirs || isSame(at)) return false;
    if (arg?.kind !== 'function argument')
      return (!!arg && isSameErasure(arg, ours)) || isSubtype(ev, theirs, ours) === Verdict.No;
    return isSubtype(ev, ours, theirs) === Verdict.Yes || suitsBetter(ev, arg, ours, theirs);
  });
}

/** The positions of the best signatures. Each must take this many arguments. */
export function mostSpecific(ev: Evaluator, signatures: readonly Signature[], args: readonly Argument[]): number[] {
  const viable: Candidate[] = [];
  const unlisted = signatures.findIndex(({ decl }) => decl!.name === ANY_METHOD);
  signatures.forEach((signature, index) => {
    const candidate = index === unlisted ? undefined : rate(ev, signature, args, index);
    if (candidate) viable.push(candidate);
  });
  if (viable.length === 0) return unlisted >= 0 ? [unlisted] : [...signatures.keys()];
  const best = viable.filter((each) => !viable.some((other) => other !== each && beats(ev, args, other, each)));
  return (best.length > 0 ? best : viable).map(({ index }) => index);
}

function lambdaArgument(ev: Evaluator, file: SourceFile, id: ExprId, decl: Decl): FunctionArgument {
  const takes = (count: number) => count === decl.params.length;
  // The body of a lambda whose parameters come from this call cannot be typed yet.
  const result = needsContext(file, id) ? undefined : erasedType(ev, file, decl.type);
  const isVoid = isPrimitive(
    result ?? (file.facts.op(decl.type) === 'primitive' ? declaredType(ev, decl) : UNKNOWN),
    'void',
  );
  const couldBeEither = decl.flags & JavaFlag.Statement || decl.type === NO_EXPR;
  return { kind: 'function argument', takes, result, returnsValue: isVoid ? false : couldBeEither ? undefined : true };
}

function referenceArgument(ev: Evaluator, file: SourceFile, qualifier: ExprId, member: ExprId): FunctionArgument {
  const methods = ev.bind(file, member).targets.map(({ decl }) => decl);
  const mayPassReceiver = ev.type(file, qualifier).kind === 'static';
  const takes = (count: number) =>
    methods.length === 0 ||
    methods.some((decl) => takesCount(decl, count) || (mayPassReceiver && takesCount(decl, count - 1)));
  const result = methods.length === 1 ? erase(ev, declaredType(ev, methods[0]!)) : undefined;
  return {
    kind: 'function argument',
    takes,
    result,
    returnsValue: result && isPrimitive(result, 'void') ? false : undefined,
  };
}

/** The erasure of a call's result seldom depends on inference, which may in turn depend on the call that asks. */
function erasedType(ev: Evaluator, file: SourceFile, id: ExprId): Type {
  const choice = file.facts.op(id) === 'call' ? chooseOverload(ev, file, id) : undefined;
  if (choice?.pairings.length && !(choice.flags & EdgeFlag.Ambiguous)) {
    const result = resultOf(ev, choice.pairings[0]!.signature);
    if ((itemOf(result) ?? result).kind !== 'parameter') return erase(ev, result);
  }
  const dependsOnCall = needsContext(file, id) && !(choice && ev.bind(file, id).targets.length === 0);
  if (dependsOnCall) return UNKNOWN;
  const type = ev.type(file, id);
  const erased = type.kind === 'union' ? ev.types.union(type.parts.map((part) => erase(ev, part))) : type;
  return erased.kind === 'intersection' ? erased : erase(ev, erased);
}

function argumentAt(ev: Evaluator, file: SourceFile, id: ExprId): Argument {
  const expr = file.facts.expr(id);
  if (expr.op === 'declaration' && file.decls[expr.decl]!.kind === 'function')
    return lambdaArgument(ev, file, id, file.decls[expr.decl]!);
  if (expr.op === 'operator' && expr.name === Operator.MethodReference)
    return referenceArgument(ev, file, expr.args[0]!, expr.args[1]!);
  return erasedType(ev, file, expr.op === 'operator' && expr.name === Operator.Late ? expr.args[0]! : id);
}

export function earlyType(ev: Evaluator, file: SourceFile, id: ExprId): Type | undefined {
  const argument = argumentAt(ev, file, id);
  return argument.kind === 'function argument' || (argument === UNKNOWN && needsContext(file, id))
    ? undefined
    : argument;
}

export function rankOverloads(ev: Evaluator, file: SourceFile, possible: readonly Pairing[]): readonly Pairing[] {
  const accessible = possible.filter(({ signature }) => isAccessible(file, signature.decl!));
  const pairings = accessible.length > 0 ? accessible : possible;
  if (pairings.length === 1) return pairings;
  const args = pairings[0]!.args.map(({ id }) => argumentAt(ev, file, id));
  const signatures = pairings.map(({ signature }) => signature);
  return mostSpecific(ev, signatures, args).map((index) => pairings[index]!);
}
