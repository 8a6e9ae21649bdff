// Calls: which overload is meant, what its type parameters are, and what it expects and returns.
//
// An argument such as `x => x.id` gets its type from the call, so the call must not ask for it
// first. Overloads are chosen without such arguments, and each is given what the others, and
// those of its kind to its left, say about the type parameters.
import type { SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { NO_EXPR, type ExprId, type ExprOf } from '../../model/expr.ts';
import { EdgeFlag, isCallableKind, ParameterFlag } from '../../model/kinds.ts';
import { needsContext, pairArguments, Turn, turnOf, type Argument, type Pairing } from './arguments.ts';
import { bound, targetOf, withFlags, type Binding, type Env, type Target } from './binding.ts';
import type { Evaluator } from './evaluator.ts';
import { fit, Fit, fitOfLiteral } from '../kit/fit.ts';
import { defaultOf, expand, substitute } from './generics.ts';
import { Inference } from './inference.ts';
import { Aspect } from '../database/memo.ts';
import {
  declaredParameters,
  elementOf,
  parameterType,
  resultOf,
  signaturesOf,
  unpack,
  type Signature,
} from './signatures.ts';
import { UNKNOWN, type Type } from './types.ts';

type Call = ExprOf<'call'>;

export interface Choice {
  /** One for each member of a union that is called, or all the overloads that tied. */
  readonly pairings: readonly Pairing[];
  /** `Ambiguous` and `WrongArity`. */
  readonly flags: number;
}

const NO_CHOICE: Choice = { pairings: [], flags: 0 };

function expectedOf(
  ev: Evaluator,
  signature: Signature,
  { parameter, restIndex, isSpread }: Argument,
  env?: Env,
): Type {
  if (!parameter) return UNKNOWN;
  const open = parameterType(ev, signature, parameter);
  const type = env ? substitute(ev, open, env) : open;
  return parameter.flags & ParameterFlag.Packed && !isSpread ? unpack(ev, type, restIndex) : type;
}

function fitsOf(ev: Evaluator, file: SourceFile, { signature, args }: Pairing): number[] {
  return args.map((arg) => {
    if (arg.isSpread) return Fit.Unknown;
    const expected = expectedOf(ev, signature, arg);
    if (needsContext(file, arg.id)) return fitOfLiteral(ev, file, arg.id, expected);
    return fit(ev, ev.type(file, arg.id), expected);
  });
}

const isSubtler = ({ signature, args }: Pairing): boolean =>
  signature.open.length > 0 || args.some(({ parameter }) => (parameter?.flags ?? 0) & ParameterFlag.Rest);

/** Drops each overload that another beats on what is known. An argument of unknown type favours none. */
function best(ev: Evaluator, viable: readonly (readonly [Pairing, number[]])[]): Pairing[] {
  const beats = ([a, fitsA]: (typeof viable)[number], [b, fitsB]: (typeof viable)[number]): boolean => {
    if (a.signature.decl && ev.rules.isConditional?.(a.signature.decl)) return false;
    // A parameter of unknown type may suit better than anything but an exact match.
    if (fitsB.some((each, index) => each === Fit.Unknown && fitsA[index]! > each && fitsA[index]! < Fit.Exact))
      return false;
    // Where the two take different types, an argument of unknown type may not suit this one at all.
    const differ = (index: number) =>
      expectedOf(ev, a.signature, a.args[index]!) !== expectedOf(ev, b.signature, b.args[index]!);
    if (fitsA.some((each, index) => each === Fit.Unknown && differ(index))) return false;
    const gains = fitsA.map((each, index) => each - fitsB[index]!);
    if (gains.some((gain) => gain < 0)) return false;
    return gains.some((gain) => gain > 0) || (!fitsA.includes(Fit.Unknown) && !isSubtler(a) && isSubtler(b));
  };
  return viable.filter((each) => !viable.some((other) => beats(other, each))).map(([pairing]) => pairing);
}

function chooseAmong(ev: Evaluator, file: SourceFile, call: Call, signatures: readonly Signature[]): Choice {
  const all = signatures.map((signature) => pairArguments(file, call, signature));
  let possible = all.filter((pairing) => pairing.possible);
  if (possible.length === 0) return { pairings: all, flags: all.length > 0 ? EdgeFlag.WrongArity : 0 };
  if (possible.length > 1 && call.typeArgs.length > 0) {
    const generic = possible.filter(({ signature: { open } }) =>
      call.typeArgs.every(
        (id, at) => open[at] && fit(ev, ev.type(file, id), ev.types.parameter(open[at])) !== Fit.None,
      ),
    );
    if (generic.length > 0) possible = generic;
  }
  if (possible.length === 1) return { pairings: possible, flags: 0 };

  const ranked = ev.rules.rankOverloads?.(ev, file, possible);
  if (ranked) return { pairings: ranked, flags: ranked.length > 1 ? EdgeFlag.Ambiguous : 0 };
  if (ev.rules.overloads !== 'best') {
    const first = possible.find((pairing) => !fitsOf(ev, file, pairing).includes(Fit.None));
    return { pairings: [first ?? possible[0]!], flags: 0 };
  }
  const rated = possible.map((pairing) => [pairing, fitsOf(ev, file, pairing)] as const);
  const viable = rated.filter(([, fits]) => !fits.includes(Fit.None));
  const pairings = viable.length > 0 ? best(ev, viable) : possible;
  return { pairings, flags: pairings.length > 1 ? EdgeFlag.Ambiguous : 0 };
}

function choose(ev: Evaluator, file: SourceFile, id: ExprId): Choice {
  const call = file.facts.expr(id) as Call;
  const callee = expand(ev, ev.type(file, call.callee));
  const among = (type: Type) => chooseAmong(ev, file, call, signaturesOf(ev, type, call));
  return callee.kind === 'union'
    ? { pairings: flatMap(callee.parts, (part) => among(part).pairings), flags: 0 }
    : among(callee);
}

export const chooseOverload = (ev: Evaluator, file: SourceFile, id: ExprId): Choice =>
  ev.memo.once(file, id, Aspect.Overload, NO_CHOICE, choose, ev);

function inferFromArgument(inference: Inference, file: SourceFile, pairing: Pairing, arg: Argument): void {
  const { ev } = inference;
  const { signature, args } = pairing;
  if (!arg.parameter) return;
  const declared = parameterType(ev, signature, arg.parameter);
  if (!declared.generic) return;
  const { flags } = arg.parameter;
  if (flags & ParameterFlag.Packed && !arg.isSpread && declared.kind === 'parameter') {
    // `...args: T` takes the whole list, so it is known at the last argument.
    const list = args.filter(({ parameter }) => parameter === arg.parameter).map((each) => each.id);
    if (arg.id === list.at(-1)) inference.add(declared, ev.types.compound('tuple', ev.typesOf(file, list)));
    return;
  }
  const actual = ev.type(file, arg.id);
  const isItem = arg.isSpread && !(flags & ParameterFlag.Packed);
  inference.add(expectedOf(ev, signature, arg), isItem ? elementOf(ev, actual) : actual);
}

/** The type arguments of a call. With `upTo`, as far as they are known when that argument is about to be typed. */
export function typeArguments(ev: Evaluator, file: SourceFile, call: Call, pairing: Pairing, upTo?: number): Env {
  const { signature, args } = pairing;
  const given = new Map(
    signature.open.slice(0, call.typeArgs.length).map((each, i) => [each, ev.type(file, call.typeArgs[i]!)]),
  );
  const inference = new Inference(ev, signature.open, given);
  if (given.size > 0 && ev.rules.structural) {
    for (const each of inference.missing())
      inference.fix(each, defaultOf(ev, each, new Map([...signature.env, ...inference.found()])));
  }
  if (inference.missing().length === 0) return inference.found();

  const receiver = signature.decl && signature.self && declaredParameters(signature.decl)[0];
  if (receiver && receiver.flags & ParameterFlag.Receiver)
    inference.add(parameterType(ev, signature, receiver), signature.self!);
  const turns = args.map((arg) => turnOf(file, arg.id));
  const ownTurn = upTo === undefined ? Infinity : Math.max(turns[upTo]!, Turn.Call);
  for (const turn of [Turn.Plain, Turn.Call, Turn.Lambda]) {
    args.forEach((arg, index) => {
      const isReady = index !== upTo && (turn < ownTurn || (turn === ownTurn && index < upTo!));
      if (turns[index] === turn && isReady && inference.missing().length > 0)
        inferFromArgument(inference, file, pairing, arg);
    });
  }
  if (call.expected !== NO_EXPR && inference.missing().length > 0) {
    const result = resultOf(ev, signature);
    if (result.generic) inference.add(result, ev.type(file, call.expected));
  }
  return inference.complete(upTo === undefined ? 'default' : 'constraint', signature.env);
}

export function callResult(ev: Evaluator, file: SourceFile, id: ExprId, call: Call): Type {
  const { pairings, flags } = chooseOverload(ev, file, id);
  if (pairings.length === 0) {
    const callee = expand(ev, ev.type(file, call.callee));
    return callee.kind === 'external' && ev.rules.opaqueExternals ? callee : UNKNOWN;
  }
  const results = (flags & EdgeFlag.WrongArity ? pairings.slice(0, 1) : pairings).map((pairing) => {
    const result = resultOf(ev, pairing.signature);
    const isOpen = result.generic && pairing.signature.open.length > 0;
    return isOpen ? substitute(ev, result, typeArguments(ev, file, call, pairing)) : result;
  });
  return ev.types.union(results);
}

export function expectedArgument(ev: Evaluator, file: SourceFile, id: ExprId, index: number): Type {
  const call = file.facts.expr(id);
  if (call.op !== 'call') return UNKNOWN;
  const expected: Type[] = [];
  for (const pairing of chooseOverload(ev, file, id).pairings) {
    const { signature } = pairing;
    const arg = pairing.args[index];
    if (!arg?.parameter) continue;
    const isOpen = signature.open.length > 0 && parameterType(ev, signature, arg.parameter).generic;
    expected.push(expectedOf(ev, signature, arg, isOpen ? typeArguments(ev, file, call, pairing, index) : undefined));
  }
  return expected.length > 0 ? ev.types.union(expected) : UNKNOWN;
}

/** Narrows the callee's targets to the chosen overloads. Constructing a type also reaches its constructor. */
export function bindCall(ev: Evaluator, file: SourceFile, id: ExprId, call: Call): Binding {
  const callee = ev.bind(file, call.callee);
  if (callee.targets.length === 0) return callee;
  const choice = chooseOverload(ev, file, id);
  if (choice.flags === 0 && callee.targets.length === 1 && !callee.type && !choice.pairings[0]?.signature.result)
    return callee;
  const signatures = choice.pairings.map(({ signature }) => signature);
  const first = signatures[0]?.decl;
  const isLenient = !first || ev.rules.checksArity?.(ev, file, first, call) === false;
  const flags = isLenient ? choice.flags & ~EdgeFlag.WrongArity : choice.flags;

  const chosen = callee.targets.filter(({ decl }) => signatures.some((signature) => signature.decl === decl));
  if (chosen.length > 0) {
    const others = callee.targets.filter(({ decl }) => !isCallableKind(decl.kind));
    return bound([...chosen.map((target) => withFlags(target, flags)), ...others]);
  }
  const constructors = flatMap(signatures, ({ decl, env, result }): Target[] =>
    decl && result ? [withFlags(targetOf(decl, env), flags | EdgeFlag.Implicit)] : [],
  );
  const arity = flags & EdgeFlag.WrongArity;
  return bound([...callee.targets.map((target) => withFlags(target, arity)), ...constructors]);
}
