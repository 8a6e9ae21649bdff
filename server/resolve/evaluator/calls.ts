// Calls: which overload is meant, what its type parameters are, and what it expects and returns.
//
// An argument such as `x => x.id` gets its type from the call, so the call must not ask for it
// first. Overloads are chosen without such arguments, and each is given what the others, and
// those of its kind to its left, say about the type parameters.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, NONE, uniqueBy } from '../../model/collections.ts';
import { NO_EXPR, type ExprId, type ExprOf } from '../../model/expr.ts';
import { EdgeFlag, isCallableKind, ParameterFlag } from '../../model/kinds.ts';
import { pairArguments, Turn, turnOf, type Argument, type Pairing } from './arguments.ts';
import { bound, failed, NO_ENV, targetOf, withFlags, type Binding, type Env, type Target } from './binding.ts';
import { isCrowd, shortlist } from './crowds.ts';
import type { Evaluator } from './evaluator.ts';
import { expand, substitute } from './generics.ts';
import { Inference } from './inference.ts';
import { Aspect, shared } from '../database/memo.ts';
import { parameterType, resultOf, signaturesOf, unpack, type Signature } from './signatures.ts';
import { SPREAD, UNKNOWN, type Type } from './types.ts';

type Call = ExprOf<'call'>;

export interface Choice {
  /** One for each member of a union that is called, or all the overloads that tied. */
  readonly pairings: readonly Pairing[];
  /** `Ambiguous` and `WrongArity`. */
  readonly flags: number;
  /** If so many tied that `pairings` has only one for each result that they can give. */
  readonly crowd?: readonly Signature[];
}

const ANY_OVERLOAD = failed('too complex');

const NO_CHOICE: Choice = { pairings: [], flags: 0 };

export function expectedOf(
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

function chooseAmong(ev: Evaluator, file: SourceFile, call: Call, signatures: readonly Signature[]): Choice {
  const all = signatures.map((signature) => pairArguments(file, call, signature));
  let possible = all.filter((pairing) => pairing.possible);
  if (possible.length === 0) return { pairings: all, flags: all.length > 0 ? EdgeFlag.WrongArity : 0 };
  if (possible.length > 1 && call.typeArgs.length > 0) {
    const generic = possible.filter(({ signature: { open } }) =>
      call.typeArgs.every(
        (id, at) => open[at] && ev.language.relate(ev, ev.type(file, id), ev.types.parameter(open[at])).holds !== 'no',
      ),
    );
    if (generic.length > 0) possible = generic;
  }
  const pairings = possible.length === 1 ? possible : ev.language.calls.choose(ev, file, possible);
  return { pairings, flags: pairings.length > 1 ? EdgeFlag.Ambiguous : 0 };
}

/** Keyed by a `shortlist`. */
const oneForEachResult = shared([], (ev: Evaluator, signatures: readonly Signature[]): readonly Signature[] =>
  uniqueBy(signatures, (each) => resultOf(ev, each)),
);

function chooseInCrowd(ev: Evaluator, file: SourceFile, call: Call, callee: Type): Choice | undefined {
  const { suiting, isTie } = shortlist(ev, file, call, callee);
  if (suiting.length === 0) return undefined;
  if (!isTie) return chooseAmong(ev, file, call, suiting);
  const pairings = oneForEachResult(ev, suiting).map((signature) => pairArguments(file, call, signature));
  return { pairings, flags: EdgeFlag.Ambiguous, crowd: suiting };
}

function choose(ev: Evaluator, file: SourceFile, id: ExprId): Choice {
  const call = file.facts.expr(id) as Call;
  const callee = expand(ev, ev.type(file, call.callee));
  const among = (type: Type) => chooseAmong(ev, file, call, signaturesOf(ev, type, call));
  const narrowed = isCrowd(callee) && ev.language.calls.ranksOverloads && chooseInCrowd(ev, file, call, callee);
  if (narrowed) return narrowed;
  return callee.kind === 'union'
    ? { pairings: flatMap(callee.parts, (part) => among(part).pairings), flags: 0 }
    : among(callee);
}

export const chooseOverload = (ev: Evaluator, file: SourceFile, id: ExprId): Choice =>
  ev.memo.once(file, id, Aspect.Overload, NO_CHOICE, choose, ev);

const isVariadic = (list: Type): boolean =>
  list.kind === 'tuple' &&
  list.parts.some((part) => part.kind === 'applied' && part.name === SPREAD && part.args[0]!.kind === 'parameter');

function isFunctionLiteral(file: SourceFile, id: ExprId): boolean {
  const expr = file.facts.expr(id);
  return expr.op === 'declaration' && isCallableKind(file.decls[expr.decl]!.kind);
}

function inferFromArgument(inference: Inference, file: SourceFile, pairing: Pairing, arg: Argument): void {
  const { ev } = inference;
  const { signature, args } = pairing;
  if (!arg.parameter) return;
  const declared = parameterType(ev, signature, arg.parameter);
  if (!declared.generic) return;
  const { flags } = arg.parameter;
  if (flags & ParameterFlag.Packed && !arg.isSpread && (declared.kind === 'parameter' || isVariadic(declared))) {
    // `...args: T` takes the whole list, so it is known at the last argument.
    const list = args.filter(({ parameter }) => parameter === arg.parameter).map((each) => each.id);
    if (arg.id === list.at(-1)) inference.add(declared, ev.types.compound('tuple', ev.typesOf(file, list)));
    return;
  }
  const actual = ev.type(file, arg.id);
  const isItem = arg.isSpread && !(flags & ParameterFlag.Packed);
  inference.add(expectedOf(ev, signature, arg), isItem ? ev.language.types.elementOf(ev, actual) : actual);
}

/** The type arguments of a call. With `upTo`, as far as they are known when that argument is about to be typed. */
export function typeArguments(
  ev: Evaluator,
  file: SourceFile,
  call: Call,
  pairing: Pairing,
  upTo?: number,
  { known = NO_ENV, isLambda = false } = {},
): Env {
  const { signature, args } = pairing;
  const written = ev.typesOf(file, call.typeArgs.slice(0, signature.open.length));
  const given = written.length > 0 ? ev.language.calls.given(ev, signature, written) : known;
  const inference = new Inference(ev, signature.open, given);
  if (inference.missing().length === 0) return inference.found();

  const receiver = signature.decl && signature.self && signature.decl.file.parametersOf(signature.decl)[0];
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
  if (upTo === undefined) return inference.complete('default', signature.env);
  const env = new Map(
    inference.complete(isLambda || isFunctionLiteral(file, args[upTo]!.id) ? 'either' : 'constraint', signature.env),
  );
  for (const each of inference.missing())
    if (env.get(each) === UNKNOWN && each.type === NO_EXPR)
      env.set(each, leftOpen(ev, file, call, pairing, each, upTo));
  return env;
}

/** What an argument is told of a type parameter that has no constraint. Unknown if another argument has a say in it. */
function leftOpen(
  ev: Evaluator,
  file: SourceFile,
  call: Call,
  { signature, args }: Pairing,
  open: Decl,
  index: number,
): Type {
  const probe = new Inference(ev, [open]);
  const hasSay = ({ parameter }: Argument, at: number) =>
    at !== index && !!parameter && probe.wants(parameterType(ev, signature, parameter));
  if (args.some(hasSay)) return UNKNOWN;
  const isExpected = call.expected !== NO_EXPR && probe.wants(resultOf(ev, signature));
  return ev.language.calls.unconstrained(ev, isExpected ? ev.type(file, call.expected) : undefined);
}

export function callResult(ev: Evaluator, file: SourceFile, id: ExprId, call: Call): Type {
  const { pairings, flags } = chooseOverload(ev, file, id);
  if (pairings.length === 0) return UNKNOWN;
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
  const { pairings, crowd } = chooseOverload(ev, file, id);
  for (const pairing of crowd ? NONE : pairings) {
    const { signature } = pairing;
    const arg = pairing.args[index];
    if (!arg?.parameter) continue;
    const isOpen = signature.open.length > 0 && parameterType(ev, signature, arg.parameter).generic;
    expected.push(expectedOf(ev, signature, arg, isOpen ? typeArguments(ev, file, call, pairing, index) : undefined));
  }
  return expected.length > 0 ? ev.types.union(expected) : UNKNOWN;
}

/** For a call that may mean any of a crowd. An unbound site is `possible` for all that have the name which it spells. */
export function undecided(file: SourceFile, call: Call, { targets }: Binding, crowd: readonly Signature[]): Binding {
  const callee = file.facts.expr(call.callee);
  const name = callee.op === 'name' || callee.op === 'member' ? callee.name : '';
  if (name === crowd[0]!.decl!.name && /^[\w$]+$/.test(name)) return ANY_OVERLOAD;
  const tied = new Set(crowd.map(({ decl }) => decl));
  return bound(flatMap(targets, (each) => (tied.has(each.decl) ? withFlags(each, EdgeFlag.Ambiguous) : NONE)));
}

/** Narrows the callee's targets to the chosen overloads. Constructing a type also reaches its constructor. */
export function bindCall(ev: Evaluator, file: SourceFile, id: ExprId, call: Call): Binding {
  const callee = ev.bind(file, call.callee);
  // Which of a package's overloads is meant makes no difference to the edge.
  if (callee.targets.every(({ decl }) => decl.file.origin === 'dependency')) return callee;
  const choice = chooseOverload(ev, file, id);
  if (choice.crowd) return undecided(file, call, callee, choice.crowd);
  if (choice.flags === 0 && callee.targets.length === 1 && !callee.type && !choice.pairings[0]?.signature.result)
    return callee;
  const signatures = choice.pairings.map(({ signature }) => signature);
  const first = signatures[0]?.decl;
  const isLenient =
    !first ||
    first.file.isModel ||
    first.file.origin === 'derived' ||
    !ev.language.calls.checksArity(ev, file, first, call);
  const flags = isLenient ? choice.flags & ~EdgeFlag.WrongArity : choice.flags;

  const chosen = callee.targets.filter(
    ({ decl }) => decl === first || (signatures.length > 1 && signatures.some((signature) => signature.decl === decl)),
  );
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
