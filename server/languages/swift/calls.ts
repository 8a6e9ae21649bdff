// What a call is a use of, what it gives, and what it expects of its arguments.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, NONE } from '../../model/collections.ts';
import { NO_EXPR, type ExprId } from '../../model/expr.ts';
import { EdgeFlag } from '../../model/kinds.ts';
import { Meaning, Operator, Published, SwiftCall, SwiftFlag } from '../../../workers/languages/swift/terms.ts';
import {
  bound,
  RECEIVER_UNKNOWN,
  targetOf,
  withFlags,
  type Binding,
  type Env,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { ownParameters } from '../../resolve/evaluator/generics.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { argumentAt } from './fit.ts';
import { isFunction, isLibrary, isOptional, unwrapped } from './forms.ts';
import { constraintsOf, instantiate, isOpenEnded, Solution, viewsOf } from './generics.ts';
import { labelsOf } from './labels.ts';
import { isCallable, lacking, PRESUMED, resultOf, typeOfTarget } from './members.ts';
import { seesLibrary } from './modules.ts';
import { calleeOf, choiceOf, wantedBy, type Call, type Choice, type Overload } from './overloads.ts';

/** The parameters of a type that is made with no arguments for them. */
const leftOpen = (type: Type | undefined): readonly Decl[] =>
  type?.kind === 'named'
    ? ownParameters(type.decl).filter((each) => type.args.some((arg) => arg.kind === 'parameter' && arg.decl === each))
    : NONE;

const TURNS = ['', Operator.Literal, Operator.Leaning];

/** The type arguments of a call. With `upTo`, as far as they are known when that argument is about to be typed. */
function solve(ev: Evaluator, file: SourceFile, call: Call, overload: Overload, upTo = Infinity): Env | undefined {
  const { target } = overload;
  const { decl, receiver } = target;
  const isMaker = decl.kind === 'constructor' || decl.kind === 'enum-member';
  const ofType = isMaker ? leftOpen(receiver) : NONE;
  if (ofType.length + decl.typeParams.length === 0) return undefined;
  const solution = new Solution(ev, [...ofType, ...ownParameters(decl)], new Map());

  const args = call.args.map((id) => argumentAt(file, id));
  const result = isMaker ? receiver! : instantiate(ev, resultOf(ev, target), target.env, receiver);
  const expected = call.expected !== NO_EXPR && solution.wants(result) ? ev.type(file, call.expected) : UNKNOWN;
  for (const turn of TURNS) {
    if (turn === Operator.Literal) solution.match(result, isOptional(result) ? expected : unwrapped(expected));
    args.forEach(({ id, form }, at) => {
      if (form !== turn || at === upTo || (form === Operator.Leaning && at > upTo)) return;
      const wanted = wantedBy(ev, overload, at);
      if (solution.wants(wanted)) solution.match(wanted, ev.type(file, id));
    });
    solution.follow(constraintsOf(ev, decl), receiver);
  }
  const wanted = upTo < args.length ? unwrapped(wantedBy(ev, overload, upTo)) : UNKNOWN;
  // `.plain` is looked for in the protocol that the parameter is bounded by.
  if (wanted.kind === 'parameter') solution.match(wanted, viewsOf(ev, wanted)[0] ?? UNKNOWN);
  return solution.finished();
}

/** The type that is made, where no initializer says more. */
function madeBy(ev: Evaluator, file: SourceFile, call: Call, made: Type): Type {
  if (call.typeArgs.length > 0 && isLibrary(made)) return ev.types.applied(made.name, ev.typesOf(file, call.typeArgs));
  const open = leftOpen(made);
  if (open.length === 0) return made;
  const solution = new Solution(ev, open, new Map());

  solution.match(made, ev.type(file, call.expected));
  return instantiate(ev, made, solution.finished());
}

/** Whether a library may have what the call means, if none of the repository's suits it. */
export function mayBeForeign(ev: Evaluator, file: SourceFile, { named, made }: Choice): boolean {
  if (named.some(({ decl }) => decl.file.isModel && decl.kind !== 'constructor')) return true;
  const { decl, receiver = made } = named[0]!;
  if (receiver) return viewsOf(ev, receiver).some((view) => isOpenEnded(ev, view));
  return decl.key !== '' && seesLibrary(ev, file);
}

export function result(ev: Evaluator, file: SourceFile, id: ExprId, call: Call): Type {
  const choice = choiceOf(ev, file, id);
  const { named, chosen, made, value } = choice;
  if (chosen.length === 0 || (choice.isMisfit && mayBeForeign(ev, file, choice))) {
    if (made) return madeBy(ev, file, call, made);
    // The model leaves out the parameters of much that it lists.
    const loose = named.find(({ decl }) => decl.file.isModel && decl.typeParams.length === 0);
    if (loose) return instantiate(ev, resultOf(ev, loose), loose.env, loose.receiver);
    return isFunction(value) ? value.args[0]! : UNKNOWN;
  }
  const isModel = chosen.every(({ target }) => target.decl.file.isModel);
  const [first, ...others] = (isModel ? chosen.slice(0, 1) : chosen).map((overload) => {
    const { target } = overload;
    if (call.flags & SwiftCall.Reference) return typeOfTarget(ev, target, Meaning.Value);
    const open = resultOf(ev, target);
    const type = made || target.decl.kind === 'enum-member' ? open : instantiate(ev, open, target.env, target.receiver);
    const env = type.generic ? solve(ev, file, call, overload) : undefined;
    return env ? instantiate(ev, type, env) : type;
  });
  if (others.every((each) => each === first)) return first!;
  return made
    ? madeBy(ev, file, call, made)
    : others.every((each) => unwrapped(each) === unwrapped(first!))
      ? first!
      : UNKNOWN;
}

export function expected(ev: Evaluator, file: SourceFile, id: ExprId, index: number): Type {
  const call = file.facts.expr(id);
  if (call.op !== 'call') return UNKNOWN;
  const choice = choiceOf(ev, file, id);
  if (choice.chosen.length === 0) return (isFunction(choice.value) && choice.value.args[index + 1]) || UNKNOWN;
  if (choice.isMisfit && mayBeForeign(ev, file, choice)) return UNKNOWN;
  const types = choice.chosen.map((overload) => {
    const wanted = wantedBy(ev, overload, index);
    const env = wanted.generic ? solve(ev, file, call, overload, index) : undefined;
    return env ? instantiate(ev, wanted, env) : wanted;
  });
  return ev.types.union(types);
}

export function bindCall(ev: Evaluator, file: SourceFile, id: ExprId, call: Call): Binding {
  const callee = calleeOf(ev, file, call);
  const isMade = (decl: Decl) => decl.kind === 'constructor' || !isCallable(decl);
  if (callee.targets.length > 0 && callee.targets.every(({ decl }) => decl.file.isModel && !isMade(decl)))
    return bound(callee.targets.slice(0, 1));
  const choice = choiceOf(ev, file, id);
  const { named, chosen, isMisfit } = choice;
  const isDirect = named.length > 0 && callee.targets.includes(named[0]!);
  const spelled = isDirect ? NONE : callee.targets.filter(({ decl }) => !isCallable(decl));
  const otherwise = spelled.length > 0 ? bound(spelled) : callee;
  if (named.length === 0) return otherwise;

  const isLost = chosen.length === 0 || isMisfit;
  if (isLost && mayBeForeign(ev, file, choice)) {
    if (!isDirect) return otherwise;
    // The types that ruled it out may have been misjudged.
    if (isMisfit && chosen.some(({ target }) => target.decl.file.isOurs)) return RECEIVER_UNKNOWN;
    const { receiver, decl } = named[0]!;
    return receiver &&
      lacking(ev, receiver, decl.name) === RECEIVER_UNKNOWN &&
      named.length < ev.view.published(Published.added(decl.name)).length
      ? RECEIVER_UNKNOWN
      : PRESUMED;
  }
  const meant = chosen.length > 0 ? chosen.map(({ target }) => target) : named.filter(({ decl }) => decl.file.isOurs);
  // A class with no initializer of its own is given `init()`.
  if (
    meant.length === 0 ||
    (chosen.length === 0 &&
      call.args.length === 0 &&
      choice.made?.kind === 'named' &&
      !meant.some(({ decl }) => decl.parent === (choice.made as { decl: Decl }).decl))
  )
    return isDirect ? PRESUMED : otherwise;
  // A label that no property has any more is a fault of its own site.
  const isMislabelled = ({ decl }: Target) =>
    decl.flags & SwiftFlag.Memberwise &&
    labelsOf(file, call).some((label) => /^\w/.test(label) && ev.view.child(decl.parent!, label).length === 0);
  const isWrong = chosen.length === 0 && !meant.some(isMislabelled);
  const flags = isWrong ? EdgeFlag.WrongArity : meant.length > 1 ? EdgeFlag.Ambiguous : 0;
  const targets = flatMap(meant, (target): Target | readonly Target[] => {
    if (!(target.decl.flags & SwiftFlag.Memberwise))
      return withFlags(target, isDirect ? flags : flags | EdgeFlag.Implicit);
    return spelled.length > 0 ? NONE : withFlags(targetOf(target.decl.parent!), flags | EdgeFlag.Implicit);
  });
  return bound([...spelled.map((each) => withFlags(each, flags & EdgeFlag.WrongArity)), ...targets]);
}
