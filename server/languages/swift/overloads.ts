// Which declarations a call can mean, and which of those it does.
import type { Parameter, SourceFile } from '../../graph/source-file.ts';
import { NONE } from '../../model/collections.ts';
import { NO_EXPR, type ExprId, type ExprOf } from '../../model/expr.ts';
import { DeclFlag } from '../../model/kinds.ts';
import { INIT, Meaning, Operator, SwiftCall, SwiftFlag } from '../../../workers/languages/swift/terms.ts';
import { Aspect } from '../../resolve/database/memo.ts';
import { LOCAL, type Binding, type Target } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { ownParameters } from '../../resolve/evaluator/generics.ts';
import { CROWD, UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { argumentAt, fit, fitArgument, fitConstraints, Rank } from './fit.ts';
import { headOf, instanceOf, isAbstract, isFunction, isMeta, metatype, unwrapped } from './forms.ts';
import { instantiate, parameterTypes, Solution } from './generics.ts';
import { labelsOf, pair } from './labels.ts';
import { lineageOf } from './lineage.ts';
import { isCallable, memberOf, resultOf, typeOfTarget } from './members.ts';
import { applies, byOwner, bySight } from './precedence.ts';

export type Call = ExprOf<'call'>;

export interface Overload {
  target: Target;
  /** One for each argument. */
  parameters: readonly Parameter[];
}

export interface Choice {
  /** All that have the name. */
  named: readonly Target[];
  /** Several are a tie. */
  chosen: readonly Overload[];
  /** The labels suit those that are chosen, and the types of the arguments do not. */
  isMisfit: boolean;
  /** The type that is called, if one is. */
  made: Type | undefined;
  /** The value that is called, if no declaration is. */
  value: Type;
}

const NO_CHOICE: Choice = { named: NONE, chosen: NONE, isMisfit: false, made: undefined, value: UNKNOWN };

/** What an argument is given to, with the function's own type parameters still in it. */
export const wantedBy = (
  ev: Evaluator,
  { target: { decl, env, receiver }, parameters }: Overload,
  index: number,
): Type => instantiate(ev, parameterTypes(ev, decl)[parameters[index]!.index] ?? UNKNOWN, env, receiver);

interface Rated extends Overload {
  types: Type[];
  ranks: Rank[];
}

/** Positive if the first takes only what the second does too. */
function bySpeciality(ev: Evaluator, a: Rated, b: Rated): number {
  const covers = (x: Rated, y: Rated) => x.types.every((type, at) => fit(ev, type, y.types[at]!) > Rank.Wrapped);
  return Number(covers(a, b)) - Number(covers(b, a));
}

/** The body of a closure decides between two that want different results of it, and is not looked at yet. */
function differInResult(file: SourceFile, call: Call, a: Rated, b: Rated, at: number): boolean {
  const [x, y] = [unwrapped(a.types[at]!), unwrapped(b.types[at]!)];
  if (!isFunction(x) || !isFunction(y) || !a.target.decl.file.isOurs || !argumentAt(file, call.args[at]!).form)
    return false;
  return headOf(x.args[0]!) !== headOf(y.args[0]!);
}

function beats(ev: Evaluator, file: SourceFile, call: Call, a: Rated, b: Rated): boolean {
  let isBetter = false;
  const favour = (b.target.decl.flags & SwiftFlag.Disfavoured) - (a.target.decl.flags & SwiftFlag.Disfavoured);
  for (let at = 0; at < a.ranks.length; at++) {
    const [mine, theirs] = [a.ranks[at]!, b.ranks[at]!];
    if (a.types[at] === b.types[at]) continue;
    // What is not known to suit one may not, and may suit the other better than anything but an exact match.
    if (mine === Rank.Unknown || (mine === theirs && differInResult(file, call, a, b, at))) return false;
    if (favour > 0) continue;
    if (mine < theirs || (theirs === Rank.Unknown && mine < Rank.Bounded)) return false;
    isBetter ||= mine > theirs;
  }
  if (favour !== 0 || isBetter) return favour >= 0;
  const [x, y] = [a.target.decl, b.target.decl];
  const suitsAwait = (flags: number) => Number(!(flags & SwiftFlag.Async) === !(call.flags & SwiftCall.Awaited));
  const order =
    suitsAwait(x.flags) - suitsAwait(y.flags) ||
    bySpeciality(ev, a, b) ||
    byOwner(ev, x, y, a.target.receiver) ||
    Math.sign(y.typeParams.length) - Math.sign(x.typeParams.length) ||
    y.params.length - x.params.length ||
    bySight(ev, file, x, y);
  return order > 0;
}

function suitingResult(ev: Evaluator, file: SourceFile, call: Call, all: Rated[]): Rated[] {
  const expected = call.expected === NO_EXPR || all.length < 2 ? UNKNOWN : ev.type(file, call.expected);
  if (expected === UNKNOWN) return all;
  const gives = ({ target }: Rated) => instantiate(ev, resultOf(ev, target), target.env, target.receiver);
  const suiting = all.filter((each) => fit(ev, gives(each), expected) !== Rank.None);
  return suiting.length > 0 ? suiting : all;
}

/** Judges a function's own constraints by the arguments whose types do not depend on it. */
function fitWhereClause(
  ev: Evaluator,
  file: SourceFile,
  call: Call,
  { decl, env, receiver }: Target,
  types: readonly Type[],
): Rank {
  if (decl.extra === NO_EXPR || decl.file.isModel) return Rank.Exact;
  const solution = new Solution(ev, ownParameters(decl), env);
  call.args.forEach((each, at) => {
    const { id, form } = argumentAt(file, each);
    if (form !== Operator.Leaning) solution.match(types[at]!, ev.type(file, id));
  });
  return fitConstraints(ev, decl, solution.finished(), receiver ?? UNKNOWN);
}

const isOwnType = (type: Type | undefined): type is DeclaredType => type?.kind === 'named' && type.decl.file.isOurs;

/** Thins a crowd more cheaply than by rating it. One of the repository's types suits another only if it inherits from that. */
function withoutStrangers(ev: Evaluator, file: SourceFile, call: Call, all: readonly Overload[]): readonly Overload[] {
  return call.args.reduce((left, argument, at) => {
    const { id, form } = argumentAt(file, argument);
    const given = form === '' && left.length > CROWD ? ev.type(file, id) : undefined;
    if (!isOwnType(given)) return left;
    const { types } = lineageOf(ev, given.decl);
    return left.filter(({ target, parameters }) => {
      const wanted = parameterTypes(ev, target.decl)[parameters[at]!.index];
      return !isOwnType(wanted) || types.has(wanted.decl);
    });
  }, all);
}

function best(ev: Evaluator, file: SourceFile, call: Call, possible: readonly Overload[]): Overload[] {
  const thinned = possible.length > CROWD ? withoutStrangers(ev, file, call, possible) : possible;
  const rated = thinned.map(({ target, parameters }): Rated => {
    const types = parameters.map((_, at) => wantedBy(ev, { target, parameters }, at));
    const limit = fitWhereClause(ev, file, call, target, types);
    const rank = (type: Type, at: number) => {
      const found = fitArgument(ev, file, call.args[at]!, type);
      return isAbstract(type) && argumentAt(file, call.args[at]!).form ? Math.min(found, limit) : found;
    };
    return { target, parameters, types, ranks: types.map(rank) };
  });
  const viable = suitingResult(
    ev,
    file,
    call,
    rated.filter(({ target, ranks }) => !ranks.includes(Rank.None) && applies(ev, target)),
  );
  ev.memo.spend(viable.length ** 2);
  const left = viable.filter((each) => !viable.some((other) => other !== each && beats(ev, file, call, other, each)));
  return left.length > 0 ? left : viable;
}

/** What is called by its name. Anything else is a value. */
export function calleeOf(ev: Evaluator, file: SourceFile, { callee }: Call): Binding {
  const expr = file.facts.expr(callee);
  return (expr.op === 'name' || expr.op === 'member') && expr.space & Meaning.Called ? ev.bind(file, callee) : LOCAL;
}

function choose(ev: Evaluator, file: SourceFile, id: ExprId): Choice {
  const call = file.facts.expr(id) as Call;
  const { targets } = calleeOf(ev, file, call);
  let named: readonly Target[] = targets.filter(({ decl }) => isCallable(decl));
  let made: Type | undefined;
  let value = UNKNOWN;
  const labels = labelsOf(file, call);
  const pairAll = (some: readonly Target[]) => {
    const found: Overload[] = [];
    for (const target of some) {
      const parameters = pair(ev, target.decl, labels, call.flags);
      if (parameters) found.push({ target, parameters });
    }
    return found;
  };
  let possible = pairAll(named);
  if (possible.length === 0 && (named.length === 0 || named.length < targets.length)) {
    const other = targets.find(({ decl }) => !isCallable(decl));
    value = unwrapped(named.length === 0 ? ev.type(file, call.callee) : typeOfTarget(ev, other!, Meaning.Value));
    if (isMeta(value)) {
      const [type] = value.args;
      if (call.typeArgs.length > 0 && type!.kind === 'named') {
        const args = [...type!.args.slice(0, -call.typeArgs.length), ...ev.typesOf(file, call.typeArgs)];
        if (args.length === type!.args.length) value = metatype(ev, ev.types.declared('named', type!.decl, args));
      }
      made = instanceOf(value);
      possible = pairAll((named = memberOf(ev, file, value, INIT, Meaning.Value | Meaning.Called).targets));
    } else if (headOf(value) !== undefined) {
      const own = memberOf(ev, file, value, 'callAsFunction', Meaning.Value | Meaning.Called).targets;
      if (own.length > 0) possible = pairAll((named = own));
    } else if (labels.every((label) => !/^\w/.test(label))) named = NONE;
  } else if (named[0]!.decl.kind === 'constructor') made = named[0]!.receiver;
  // A lone candidate needs no types, unless a library may have another.
  const isAlone =
    possible.length === 1 && !(possible[0]!.target.decl.parent!.kind === 'block' && !isLocal(possible[0]!));
  const chosen = isAlone || possible.length === 0 ? possible : best(ev, file, call, possible);
  return {
    named,
    chosen: chosen.length > 0 ? chosen : possible,
    isMisfit: chosen.length < Math.sign(possible.length),
    made,
    value,
  };
}

const isLocal = ({ target: { decl } }: Overload): boolean => (decl.flags & DeclFlag.Local) !== 0 || decl.file.isModel;

export const choiceOf = (ev: Evaluator, file: SourceFile, id: ExprId): Choice =>
  ev.memo.once(file, id, Aspect.Overload, NO_CHOICE, choose, ev);
