// Chooses among the candidates of a call: the nearest level that has one that suits, and of those the most specific.
// One is dropped only for another that certainly applies if it does, so doubt ends in a tie.
import type { Decl, Parameter, SourceFile } from '../../graph/source-file.ts';
import { NO_EXPR, type ExprId } from '../../model/expr.ts';
import { EdgeFlag, ParameterFlag } from '../../model/kinds.ts';
import { KotlinFlag, LITERAL, NULLABLE_PARAMETER, Operator } from '../../../workers/languages/kotlin/terms.ts';
import type { Argument, Pairing } from '../../resolve/evaluator/arguments.ts';
import { chooseOverload, expectedOf } from '../../resolve/evaluator/calls.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { substitute } from '../../resolve/evaluator/generics.ts';
import { parametersOf, parameterType, resultOf } from '../../resolve/evaluator/signatures.ts';
import { isPrimitive, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { Verdict, verdict } from '../../resolve/kit/fit.ts';
import { boxed, builtinName, erase, isOpaque, isSameErasure, itemOf } from '../java/forms.ts';
import { isAccessible } from '../java/members.ts';
import type { Candidate } from './callees.ts';
import { Fitting } from './fit.ts';
import { isExtension, isFunctionType, isKotlin, modelName, shapeOf, valueOf } from './forms.ts';

/** A lambda or a reference. Its type waits for the choice. */
interface Literal {
  kind: 'literal';
  lambda?: Decl;
}

type Given = Type | Literal;

interface Rated {
  pairing: Pairing;
  candidate: Candidate;
  /** One for each argument. */
  parameters: readonly Type[];
  verdicts: readonly number[];
}

export const candidateOf = ({ signature }: Pairing): Candidate => signature as Candidate;

/** The result of a call that draws on what is expected of it, as far as it is known before that. */
function earlyResult(ev: Evaluator, file: SourceFile, id: ExprId): Type {
  const { pairings, flags } = chooseOverload(ev, file, id);
  const signature = flags & EdgeFlag.Ambiguous ? undefined : pairings[0]?.signature;
  return signature
    ? substitute(ev, resultOf(ev, signature), new Map(signature.open.map((each) => [each, UNKNOWN])))
    : UNKNOWN;
}

export function givenAt(ev: Evaluator, file: SourceFile, id: ExprId): Given {
  const expr = file.facts.expr(id);
  if (expr.op === 'named') return givenAt(ev, file, expr.of);
  if (expr.op === 'declaration' && file.decls[expr.decl]!.kind === 'function')
    return { kind: 'literal', lambda: file.decls[expr.decl] };
  if (expr.op === 'operator' && expr.name === Operator.Reference) return { kind: 'literal' };
  return expr.op === 'call' && expr.expected !== NO_EXPR ? earlyResult(ev, file, id) : valueOf(ev, ev.type(file, id));
}

export function earlyType(ev: Evaluator, file: SourceFile, id: ExprId): Type | undefined {
  const given = givenAt(ev, file, id);
  return given.kind === 'literal' ? undefined : given;
}

function literalFits(ev: Evaluator, fitting: Fitting, { lambda }: Literal, parameter: Type): number {
  if (fitting.isOpen(parameter) || builtinName(parameter) === 'Object') return fitting.fits(UNKNOWN, parameter);
  if (parameter.kind === 'union' || parameter === UNKNOWN || isOpaque(parameter)) return Verdict.Maybe;
  if (/^K(Mutable)?(Property|Function|Callable)/.test(modelName(parameter))) return verdict(!lambda);
  const shape = shapeOf(ev, parameter);
  if (!shape)
    return parameter.kind === 'named' &&
      parameter.decl.kind === 'interface' &&
      parameter.decl.file.origin === 'dependency'
      ? Verdict.Maybe
      : Verdict.No;
  if (!lambda) return Verdict.Yes;
  const written = lambda.file
    .parametersOf(lambda)
    .filter(({ flags }) => !(flags & (ParameterFlag.Optional | ParameterFlag.Receiver)));
  return verdict(
    lambda.flags & KotlinFlag.TakesIt ? shape.parameters.length <= 1 : shape.parameters.length === written.length,
  );
}

function argumentFits(
  ev: Evaluator,
  fitting: Fitting,
  { decl }: Candidate,
  arg: Argument,
  given: Given,
  parameter: Type,
): number {
  if (given.kind === 'literal') return literalFits(ev, fitting, given, parameter);
  const isRest = (arg.parameter?.flags ?? 0) & ParameterFlag.Rest;
  if (arg.isSpread) return isRest ? fitting.fits(itemOf(given) ?? UNKNOWN, parameter) : Verdict.No;
  if (isPrimitive(given, 'null') && isKotlin(decl!) && !fitting.isOpen(parameter))
    return (arg.parameter?.flags ?? 0) & NULLABLE_PARAMETER ? Verdict.Yes : Verdict.Maybe;
  return Math.max(fitting.fits(given, parameter), isRest && itemOf(given) ? Verdict.Maybe : Verdict.No);
}

const receiverOf = (ev: Evaluator, candidate: Candidate): Type | undefined =>
  candidate.decl && isExtension(candidate.decl)
    ? parameterType(ev, candidate, candidate.decl.file.parametersOf(candidate.decl)[0]!)
    : undefined;

export function rate(ev: Evaluator, pairing: Pairing, given: readonly Given[]): Rated {
  const candidate = candidateOf(pairing);
  const fitting = new Fitting(ev, candidate.open);
  const receiver = receiverOf(ev, candidate);
  if (receiver && candidate.self) fitting.fits(candidate.self, receiver);
  // Java's `T...` is the union of the array and its item.
  const parameters = pairing.args
    .map((arg) => expectedOf(ev, candidate, arg))
    .map((type) => (type.kind === 'union' ? type.parts.at(-1)! : type));
  const verdicts = pairing.args.map((arg, at) =>
    candidate.decl ? argumentFits(ev, fitting, candidate, arg, given[at]!, parameters[at]!) : Verdict.Yes,
  );
  // A spread fills only a `vararg`, though it lets any signature through the count of arguments.
  const isMissing = (each: Parameter) =>
    !(each.flags & (ParameterFlag.Optional | ParameterFlag.Rest)) &&
    !pairing.args.some(({ parameter }) => parameter === each);
  if (pairing.args.some(({ isSpread }) => isSpread) && parametersOf(candidate).some(isMissing))
    verdicts.push(Verdict.No);
  return { pairing, candidate, parameters, verdicts };
}

/** Positive if the first is the better for an argument, and NaN if neither is. */
function compare(ev: Evaluator, a: Rated, b: Rated, ours: Type, theirs: Type, given: Given | undefined): number {
  if (ours === theirs) return 0;
  if (
    given?.kind === 'literal' &&
    isFunctionType(ours) !== isFunctionType(theirs) &&
    shapeOf(ev, ours) &&
    shapeOf(ev, theirs)
  )
    return isFunctionType(ours) ? 1 : -1;
  // A number that cannot be null goes to the parameter that cannot.
  if (given?.kind === 'primitive' && given.name !== 'null' && boxed(ev, ours) === boxed(ev, theirs))
    return ours.kind === 'primitive' ? 1 : -1;
  const within = new Fitting(ev, b.candidate.open).fits(ours, theirs) === Verdict.Yes;
  const around = new Fitting(ev, a.candidate.open).fits(theirs, ours) === Verdict.Yes;
  if (within || around) return Number(within) - Number(around);
  if (!given || given.kind === 'literal') return given ? 0 : NaN;
  const plain = (type: Type) => boxed(ev, erase(ev, type));
  const isExact = (type: Type) => isSameErasure(plain(given), plain(type));
  const isLong = (type: Type) => given.kind === 'primitive' && given.value === LITERAL && isPrimitive(type, 'long');
  return Number(isExact(ours)) - Number(isExact(theirs)) || Number(isLong(ours)) - Number(isLong(theirs)) || NaN;
}

/** Among those that are as specific: one that has no `vararg`, needs fewer defaults, and is not generic. */
function plainness({ pairing, candidate }: Rated): number[] {
  const parameters = parametersOf(candidate);
  const unused = parameters.filter((each) => !pairing.args.some(({ parameter }) => parameter === each));
  return [
    Number(parameters.some(({ flags }) => flags & ParameterFlag.Rest)),
    unused.length,
    Number(candidate.open.length > 0),
    Number(!!candidate.via && !candidate.result),
  ];
}

function beats(ev: Evaluator, a: Rated, b: Rated, given: readonly Given[]): boolean {
  const gains = a.parameters.map((ours, at) => compare(ev, a, b, ours, b.parameters[at]!, given[at]));
  const isNull = (at: number) => given[at]!.kind !== 'literal' && isPrimitive(given[at] as Type, 'null');
  for (const at of gains.keys())
    if (isNull(at) && a.verdicts[at] !== b.verdicts[at]) gains[at] = a.verdicts[at]! - b.verdicts[at]!;
  if (a.verdicts.some((each, at) => each === Verdict.Maybe && gains[at] !== 0)) return false;
  const [ours, theirs] = [receiverOf(ev, a.candidate), receiverOf(ev, b.candidate)];
  if (ours && theirs) gains.push(compare(ev, a, b, ours, theirs, undefined));
  if (gains.some((gain) => !(gain >= 0))) return false;
  if (gains.some((gain) => gain > 0)) return true;
  const other = plainness(b);
  return (
    (plainness(a)
      .map((each, at) => each - other[at]!)
      .find(Boolean) ?? 0) < 0
  );
}

export function choose(ev: Evaluator, file: SourceFile, possible: readonly Pairing[]): readonly Pairing[] {
  const isKnown = (each: Pairing) => !candidateOf(each).isOpen;
  const reachable = possible.filter(
    (each) => isKnown(each) && (!each.signature.decl || isAccessible(file, each.signature.decl)),
  );
  const known = reachable.length > 0 ? reachable : possible.filter(isKnown);
  const open = possible.find((each) => !isKnown(each));
  if (known.length === 0) return [open!];
  const given = known[0]!.args.map(({ id }) => givenAt(ev, file, id));
  const chosen: Rated[] = [];
  for (const level of new Set(known.map((each) => candidateOf(each).level))) {
    const rated = known.filter((each) => candidateOf(each).level === level).map((each) => rate(ev, each, given));
    // After a level that may suit, a model's function is not worth a tie.
    const viable = rated.filter(
      ({ verdicts, candidate }) =>
        !verdicts.includes(Verdict.No) && (chosen.length === 0 || candidate.decl?.file.isOurs),
    );
    const best = viable.filter((each) => !viable.some((other) => other !== each && beats(ev, other, each, given)));
    chosen.push(...best.filter((each) => !chosen.some(({ candidate }) => candidate.decl === each.candidate.decl)));
    if (best.some(({ verdicts }) => !verdicts.includes(Verdict.Maybe))) break;
  }
  if (chosen.length === 0)
    return open ? [open] : known.filter((each) => candidateOf(each).level === candidateOf(known[0]!).level);
  // The overloads of a model that tie are not told apart by anything that is kept of them.
  return (chosen.every(({ candidate }) => candidate.decl?.file.isModel) ? chosen.slice(0, 1) : chosen).map(
    ({ pairing }) => pairing,
  );
}
