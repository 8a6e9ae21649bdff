// The operations that the extractor leaves to the rules.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, NONE, uniqueBy } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { DeclFlag, EdgeFlag } from '../../model/kinds.ts';
import { Meaning, Operator, Published, SwiftFlag } from '../../../workers/languages/swift/terms.ts';
import { shared } from '../../resolve/database/memo.ts';
import {
  ABSENT,
  bound,
  lazilyTyped,
  RECEIVER_UNKNOWN,
  targetOf,
  typed,
  withFlags,
  type Binding,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { ownParameters } from '../../resolve/evaluator/generics.ts';
import {
  alternatives,
  argsOf,
  innerTypes,
  isModelled,
  UNKNOWN,
  type AppliedType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { argumentAt, fitArgument, Rank } from './fit.ts';
import {
  builtin,
  instanceOf,
  isAbstract,
  isFunction,
  isKeyPath,
  isLibrary,
  isMeta,
  isOptional,
  isTuple,
  metatype,
  optional,
  unwrapped,
} from './forms.ts';
import { instantiate, itemOf, parameterTypes, project, refined, Solution } from './generics.ts';
import { visibleMembers } from './members.ts';
import { Sight, sightOf } from './modules.ts';
import { choiceOf } from './overloads.ts';
import { preferred } from './precedence.ts';

type Operation = ExprOf<'operator'>;

function applied(ev: Evaluator, file: SourceFile, { args: [of, ...written] }: Operation): Type {
  const outer = ev.type(file, of!);
  const type = isMeta(outer) ? instanceOf(outer) : outer;
  const args = ev.typesOf(file, written);
  const named = file.facts.expr(of!);
  const decl = ev.bind(file, named.op === 'operator' && named.name === Operator.Nested ? named.args[1]! : of!)
    .targets[0]?.decl;
  const env = new Map(decl && ownParameters(decl).map((each, at) => [each, args[at] ?? UNKNOWN]));
  const result = isLibrary(type) && env.size === 0 ? ev.types.applied(type.name, args) : instantiate(ev, type, env);
  return isMeta(outer) ? metatype(ev, result) : result;
}

/** What all the overloads that tie agree on. */
function agreed(type: Type, pick: (each: Type) => Type | undefined): Type {
  const [first = UNKNOWN, ...others] = flatMap(alternatives(type), (each) => pick(unwrapped(each)) ?? NONE);
  return others.every((each) => each === first) ? first : UNKNOWN;
}

/** One of several values, which may come as one tuple. One name may also take them all. */
function positioned(ev: Evaluator, types: readonly Type[], text: string): Type {
  const [index, count] = text.split('/').map(Number) as [number, number];
  const [first = UNKNOWN] = types;
  if (types.length === 1 && count > 1) return (isTuple(first) && first.args[index]) || UNKNOWN;
  return types.length > 1 && count === 1 ? ev.types.applied('(', types) : (types[index] ?? UNKNOWN);
}

function payload(ev: Evaluator, file: SourceFile, { args, text }: Operation): Type {
  const [target] = ev.bind(file, args[0]!).targets;
  if (target?.decl.kind !== 'enum-member') return UNKNOWN;
  return instantiate(ev, positioned(ev, parameterTypes(ev, target.decl), text), target.env, target.receiver);
}

function typeOf(ev: Evaluator, file: SourceFile, expr: Operation): Type {
  const { name, args, text } = expr;
  if (name === Operator.Builtin || name === Operator.Literal) return builtin(ev, text, ev.typesOf(file, args));
  if (name === Operator.Apply) return applied(ev, file, expr);
  if (name === Operator.Payload) return payload(ev, file, expr);
  const first = ev.type(file, args[0]!);
  switch (name) {
    case Operator.Nested:
      return isAbstract(first) ? project(ev, first, text) : ev.type(file, args[1]!);
    case Operator.Project:
      return project(ev, first, text);
    case Operator.Instance:
      return instanceOf(first);
    case Operator.Unwrap:
      return isOptional(first) ? argsOf(first)[0]! : first;
    case Operator.Wrap:
      return optional(ev, first);
    case Operator.Scoped:
      return first.generic
        ? refined(ev, first, flatMap(ev.typesOf(file, args.slice(1)), innerTypes) as AppliedType[])
        : first;
    case Operator.Either:
      return first !== UNKNOWN && !argsOf(first).includes(UNKNOWN)
        ? first
        : (ev.typesOf(file, args).findLast((each) => each !== UNKNOWN) ?? UNKNOWN);
    case Operator.Coalesce: {
      const other = ev.type(file, args[1]!);
      const type = unwrapped(first);
      return type === UNKNOWN || argsOf(type).includes(UNKNOWN) ? other : isOptional(other) ? optional(ev, type) : type;
    }
    case Operator.Parameter:
      return agreed(first, (each) =>
        isFunction(each) ? positioned(ev, each.args.slice(1), text) : isKeyPath(each) ? each.args[0] : undefined,
      );
    case Operator.Result:
      return agreed(first, (each) => (isFunction(each) ? each.args[0] : isKeyPath(each) ? each.args[1] : undefined));
    case Operator.Part:
      return agreed(first, (each) => (isTuple(each) ? each.args[Number.parseInt(text)] : undefined));
    case Operator.Item:
      return ev.types.union(alternatives(first).map((each) => itemOf(ev, unwrapped(each), text)));
    default:
      return first;
  }
}

const freeFunctions = shared(NONE, (ev: Evaluator, sign: string): readonly Decl[] =>
  ev.view.published(Published.top(sign)),
);

/** The function that a sign calls, if that is surely one of the repository's. */
function signed(ev: Evaluator, file: SourceFile, { args, text }: Operation): Binding {
  const types = ev.typesOf(file, args);
  const free = flatMap(freeFunctions(ev, text), (decl) =>
    sightOf(ev, file, decl) > Sight.Standard ? targetOf(decl) : NONE,
  );
  const members = flatMap(types, (type, at) =>
    type === UNKNOWN || (at > 0 && type === types[0])
      ? NONE
      : visibleMembers(ev, file, unwrapped(type), text, Meaning.Value, true),
  );
  const usual = () => {
    const [left = UNKNOWN, right = UNKNOWN] = types;
    if (!/^&?([-+*/%|&^~]|<<|>>)$/.test(text)) return UNKNOWN;
    // A shifted literal takes its type from the context.
    if (/<<|>>/.test(text)) return argumentAt(file, args[0]!).form ? UNKNOWN : left;
    const isVague = left === UNKNOWN || argsOf(left).includes(UNKNOWN) || isModelled(left, 'Int');
    return isVague && right !== UNKNOWN && !(left === UNKNOWN && isModelled(right, 'Int')) ? right : left;
  };
  if (free.length + members.length === 0) return lazilyTyped(usual, 'builtin');
  const wanted = ({ decl, env, receiver }: Target) =>
    parameterTypes(ev, decl).map((each) => instantiate(ev, each, env, receiver));
  const rated = uniqueBy([...members, ...free], ({ decl }) => decl).map((target) => {
    const ranks =
      target.decl.params.length === args.length
        ? wanted(target).map((type, at) => fitArgument(ev, file, args[at]!, type))
        : [Rank.None];
    const isSure =
      !ranks.includes(Rank.None) &&
      Math.max(...ranks) > Rank.Unknown &&
      (target.receiver || !ranks.includes(Rank.Unknown));
    return { target, score: isSure ? ranks.reduce((sum, rank) => sum + rank) : 0 };
  });
  const top = Math.max(1, ...rated.map(({ score }) => score));
  const best = flatMap(rated, ({ target, score }) => (score === top ? target : NONE));
  if (best.length === 0) return lazilyTyped(usual, 'builtin');
  const targets = preferred(ev, file, best);
  return bound(
    targets.map((each) => withFlags(each, targets.length > 1 ? EdgeFlag.Ambiguous : 0)),
    () => {
      const { decl, env, receiver } = targets[0]!;
      const solution = new Solution(ev, ownParameters(decl), env);
      wanted(targets[0]!).forEach((each, at) => solution.match(each, types[at]!));
      return instantiate(ev, declaredType(ev, decl), solution.finished(), receiver);
    },
  );
}

/** A label of the initializer that is made of a struct's properties is a use of one of those. */
function labelled(ev: Evaluator, file: SourceFile, { args: [call], text }: Operation): Binding {
  const { named, chosen, made } = choiceOf(ev, file, call!);
  if (named.length === 0 && !made)
    return ev.bind(file, call!).outcome === 'receiver type unknown' ? RECEIVER_UNKNOWN : ABSENT;
  const meant = chosen.length > 0 ? chosen.map(({ target }) => target) : named;
  const struct = meant.find(({ decl }) => decl.flags & SwiftFlag.Memberwise)?.decl.parent;
  const field =
    struct && ev.view.child(struct, text).find(({ kind, flags }) => kind === 'field' && !(flags & DeclFlag.Static));
  return field ? bound([withFlags(targetOf(field), chosen.length > 1 ? EdgeFlag.Ambiguous : 0)]) : ABSENT;
}

function hooks(ev: Evaluator, file: SourceFile, { args, text }: Operation): Binding {
  const self = ev.type(file, args[0]!);
  const found = [false, true].flatMap((isStatic) => visibleMembers(ev, file, self, text, Meaning.Value, isStatic));
  const own = uniqueBy(found, ({ decl }) => decl).filter(({ decl }) => decl.file.isOurs && decl.params.length === 0);
  return own.length > 0 ? bound(own) : ABSENT;
}

export function operator(ev: Evaluator, file: SourceFile, expr: Operation): Binding {
  if (expr.name === Operator.Sign) return signed(ev, file, expr);
  if (expr.name === Operator.Hook) return hooks(ev, file, expr);
  return expr.name === Operator.Label ? labelled(ev, file, expr) : typed(typeOf(ev, file, expr));
}
