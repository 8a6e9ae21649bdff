// How well an argument suits a parameter. It says `None` only when it is sure.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import type { ExprId, ExprOf } from '../../model/expr.ts';
import { Hint, Meaning, Operator, Shape } from '../../../workers/languages/swift/terms.ts';
import type { Env } from '../../resolve/evaluator/binding.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { envOf } from '../../resolve/evaluator/generics.ts';
import { argsOf, isModelled, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import {
  builtin,
  headOf,
  isAbstract,
  isFunction,
  isKeyPath,
  isLibrary,
  isMeta,
  isOptional,
  isProtocol,
  isTuple,
  metatype,
  optional,
  unwrapped,
  type Head,
} from './forms.ts';
import { constraintsOf, instantiate, isOpenEnded, itemOf, viewsOf } from './generics.ts';
import { basesIn, isExtension, lineageOf, partsOf, seenAs } from './lineage.ts';
import { memberOf } from './members.ts';

export enum Rank {
  None,
  Unknown,
  Any,
  /** A literal that becomes another type than its usual one. */
  Converted,
  Wrapped,
  Unbounded,
  Bounded,
  Subtype,
  Exact,
}

function worst(ev: Evaluator, from: readonly Type[], to: readonly Type[]): Rank {
  let rank = Rank.Exact;
  for (let at = 0; at < to.length; at++) rank = Math.min(rank, fit(ev, from[at] ?? UNKNOWN, to[at]!));
  return rank;
}

/** Conformances that the model leaves out. */
const UNLISTED = /codable$|Convertible$|^(Comparable|Error|Identifiable|RawRepresentable|CaseIterable|\w+Collection)$/;
/** Those that a collection has if its items do. */
const CONDITIONAL = /^(Equatable|Hashable|Encodable|Decodable|Sendable)$/;
/** Those that the compiler gives unasked. */
const TACIT = /^(AnyObject|Sendable|Copyable|AnyHashable|Equatable|Hashable)$/;

/** How surely a type has what the `where` clause of an extension or a function asks. */
export function fitConstraints(ev: Evaluator, block: Decl, env: Env, self: Type): Rank {
  const bounds = isExtension(block) ? block.params : [];
  let lowest = Math.min(Rank.Exact, ...bounds.map((id) => fit(ev, self, ev.type(block.file, id))));
  for (const { name, args } of constraintsOf(ev, block)) {
    const [left, right] = args.map((each) => instantiate(ev, each, env, self));
    const rank = fit(ev, left!, right!);
    lowest = Math.min(lowest, name === Shape.Equals && rank === Rank.Subtype && !isAbstract(left!) ? Rank.None : rank);
  }
  return lowest;
}

/** A generic type may conform to a protocol only for some arguments. */
function conformance(ev: Evaluator, type: Type, protocol: Head): Rank {
  if (type.kind !== 'named' || type.args.length === 0 || isProtocol(type)) return Rank.Exact;
  const brings = (base: Type) => seenAs(ev, base, protocol) !== undefined;
  const parts = partsOf(ev, type.decl).filter((part) => basesIn(ev, part).some(brings));
  return Math.max(
    ...parts.map((part) => (isExtension(part) ? fitConstraints(ev, part, envOf(type), type) : Rank.Exact)),
    Rank.None,
  );
}

function fitNominal(ev: Evaluator, from: Type, to: Type): Rank {
  const head = headOf(to)!;
  const views = viewsOf(ev, from);
  for (const view of views) {
    const seen = seenAs(ev, view, head);
    if (!seen) continue;
    const inner = isProtocol(to) ? conformance(ev, view, head) : worst(ev, argsOf(seen), argsOf(to));
    return Math.min(inner, seen === from ? Rank.Exact : Rank.Subtype);
  }
  if (isAbstract(from)) return Rank.Unknown;
  const name = typeof head === 'string' ? head : head.file.isModel ? head.name : undefined;
  if (
    name !== undefined &&
    CONDITIONAL.test(name) &&
    from.kind === 'named' &&
    from.decl.file.isModel &&
    from.args.length > 0
  )
    return Math.min(Rank.Subtype, ...from.args.map((each) => fit(ev, each, to)));
  if (name !== undefined && TACIT.test(name)) return isFunction(from) ? Rank.None : Rank.Unknown;
  // A library's name may be an alias of anything, and its types inherit unseen.
  const isForeign = (type: Type) => type.kind !== 'named' || !type.decl.file.isOurs;
  if (isLibrary(to)) return views.some((each) => isForeign(each) || isOpenEnded(ev, each)) ? Rank.Unknown : Rank.None;
  if (name === undefined) return isProtocol(to) && isLibrary(from) ? Rank.Unknown : Rank.None;
  const mayConform = (type: Type) =>
    headOf(type) !== undefined && (lineageOf(ev, headOf(type)!).isForeign || (isForeign(type) && UNLISTED.test(name)));
  if (isProtocol(to)) return views.some(mayConform) ? Rank.Unknown : Rank.None;
  return isLibrary(from) && /^(Double|Float|Bool|U?Int\d*)$/.test(name) ? Rank.Unknown : Rank.None;
}

function fitKnown(ev: Evaluator, from: Type, to: Type): Rank {
  if (isModelled(to, 'Any')) return Rank.Any;
  if (to.kind === 'union') return Math.max(...to.parts.map((part) => fit(ev, from, part)));
  if (isAbstract(to)) {
    const bounds = viewsOf(ev, to);
    return bounds.length === 0 ? Rank.Unbounded : Math.min(Rank.Bounded, ...bounds.map((each) => fit(ev, from, each)));
  }
  if (to.kind === 'intersection') return Math.min(...to.parts.map((part) => fit(ev, from, part)));
  if (isOptional(to) && !isOptional(from)) return Math.min(Rank.Wrapped, fit(ev, from, argsOf(to)[0]!));
  // Whether a value is optional is not followed everywhere.
  if (isOptional(from) && !isOptional(to))
    return Math.max(
      Math.min(Rank.Any, fit(ev, unwrapped(from), to)),
      isProtocol(to) ? fitNominal(ev, from, to) : Rank.None,
    );
  if (isKeyPath(to) && isFunction(from)) return fit(ev, from.args[0]!, to.args[1] ?? UNKNOWN);
  if (headOf(to) !== undefined) return fitNominal(ev, from, to);
  if (isLibrary(from) || isAbstract(from)) return Rank.Unknown;
  if (isMeta(to)) return isMeta(from) ? fit(ev, from.args[0]!, to.args[0]!) : Rank.None;
  if (isFunction(to)) {
    if (!isFunction(from)) return Rank.None;
    if (from.args.length !== to.args.length) return Rank.Unknown;
    const isFree = isModelled(to.args[0]!, 'Void') || isModelled(from.args[0]!, 'Never');
    return isFree ? Rank.Bounded : Math.min(Rank.Bounded, fit(ev, from.args[0]!, to.args[0]!));
  }
  if (!isTuple(to)) return Rank.Unknown;
  return isTuple(from) && from.args.length === to.args.length ? worst(ev, from.args, to.args) : Rank.None;
}

export function fit(ev: Evaluator, from: Type, to: Type): Rank {
  if (from === UNKNOWN || to === UNKNOWN || from.kind === 'union') return Rank.Unknown;
  return from === to ? Rank.Exact : ev.memo.nested(() => fitKnown(ev, from, to));
}

const LITERALS: Record<string, RegExp> = {
  String: /^ExpressibleBy(String|Unicode|ExtendedGrapheme)/,
  Int: /^ExpressibleByInteger/,
  Double: /^ExpressibleByFloat/,
  Bool: /^ExpressibleByBoolean/,
  Array: /^ExpressibleByArray/,
  Dictionary: /^ExpressibleByDictionary/,
  nil: /^ExpressibleByNil/,
};

function fitLiteral(ev: Evaluator, kind: string, usual: Type, to: Type): Rank {
  if (kind === 'nil' && isOptional(to)) return Rank.Exact;
  const bare = unwrapped(to);
  const own = kind === 'nil' ? Rank.None : fit(ev, usual, to);
  if (own > Rank.Unknown || isAbstract(bare) || headOf(bare) === undefined) return own || Number(!isFunction(bare));
  // The items may be literals too.
  if (isModelled(bare, kind))
    return argsOf(usual).some((each) => each.kind !== 'named' || !each.decl.file.isOurs) ? Rank.Unknown : own;
  const heads = [...lineageOf(ev, headOf(bare)!).types.keys()];
  if (flatMap(heads, (each) => (typeof each === 'string' ? [] : each.name)).some((name) => LITERALS[kind]!.test(name)))
    return Rank.Converted;
  return heads.some((each) => typeof each === 'string') ? Rank.Unknown : own;
}

/** What a key path gives of a value. */
function followed(ev: Evaluator, file: SourceFile, root: Type, path: string): Type {
  const names = path.match(/\w+/g)?.filter((name) => name !== 'self') ?? [];
  const type = names.reduce((of, name) => typeOfBinding(ev, memberOf(ev, file, of, name, Meaning.Value)), root);
  return path.includes('?') ? optional(ev, type) : type;
}

function fitLeaning(ev: Evaluator, file: SourceFile, hint: string, to: Type): Rank {
  const bare = unwrapped(to);
  if (hint === '' || bare === UNKNOWN || bare.kind === 'union') return Rank.Unknown;
  if (hint[0] === Hint.Member) {
    const { targets, outcome } = memberOf(ev, file, metatype(ev, to), hint.slice(1), Meaning.Value);
    if (targets.length > 0) return bare === to ? Rank.Exact : Rank.Wrapped;
    return outcome === 'member not found' || (isAbstract(bare) && viewsOf(ev, bare).length === 0)
      ? Rank.None
      : Rank.Unknown;
  }
  if (
    hint[0] === Hint.KeyPath &&
    hint.length > 1 &&
    (isKeyPath(bare) || (isFunction(bare) && bare.args.length === 2))
  ) {
    const [root, value] = isFunction(bare) ? bare.args.toReversed() : bare.args;
    return fit(ev, followed(ev, file, root!, hint), value ?? UNKNOWN);
  }
  if (isAbstract(bare) || isLibrary(bare) || isModelled(bare, 'Any')) return Rank.Unknown;
  if (hint.startsWith(Hint.Array)) {
    const isList = isModelled(bare, Hint.Array) || isProtocol(bare);
    const outer = isList
      ? isProtocol(bare)
        ? Rank.Bounded
        : Rank.Exact
      : fitLiteral(ev, Hint.Array, builtin(ev, Hint.Array), to);
    return outer && Math.min(outer, fitLeaning(ev, file, hint.slice(Hint.Array.length), itemOf(ev, bare, 'Element')));
  }
  if (hint === Hint.Dictionary)
    return isModelled(bare, hint) ? Rank.Unknown : Math.min(Rank.Unknown, fitLiteral(ev, hint, builtin(ev, hint), to));
  if (!isFunction(bare)) return Rank.None;
  const [count, wanted] = [hint[0] === Hint.KeyPath ? 1 : Number(hint.slice(1)), bare.args.length - 1];
  // One tuple may stand for several parameters, and `$0` for all.
  return count === wanted
    ? Rank.Subtype
    : wanted === 1 && count > 1
      ? Rank.Unknown
      : count === 1 && wanted > 1
        ? Rank.Any
        : Rank.None;
}

/** The value of an argument, and whether it is a `Literal` or `Leaning`. */
export function argumentAt(file: SourceFile, id: ExprId): { id: ExprId; form: string; text: string } {
  const outer = file.facts.expr(id);
  const expr = outer.op === 'named' ? file.facts.expr((id = outer.of)) : outer;
  const isSpecial = expr.op === 'operator' && (expr.name === Operator.Literal || expr.name === Operator.Leaning);
  return isSpecial ? { id, form: expr.name, text: expr.text } : { id, form: '', text: '' };
}

/** It never asks for the type of a value that leans on the parameter. */
export function fitArgument(ev: Evaluator, file: SourceFile, argument: ExprId, to: Type): Rank {
  const { id, form, text } = argumentAt(file, argument);
  if (form === Operator.Leaning) {
    const [, stated] = (file.facts.expr(id) as ExprOf<'operator'>).args;
    const wanted = unwrapped(to);
    const isOther = stated && isFunction(wanted) && fit(ev, ev.type(file, stated), wanted.args[0]!) === Rank.None;
    return isOther ? Rank.None : fitLeaning(ev, file, text, to);
  }
  return form === Operator.Literal ? fitLiteral(ev, text, ev.type(file, id), to) : fit(ev, ev.type(file, id), to);
}
