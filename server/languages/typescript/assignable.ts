// Whether one type is assignable to another, as far as conditional types, narrowing and the choice
// of an overload need to know. It looks a few levels deep, and says `Maybe` for what it cannot see.
import type { Decl } from '../../graph/source-file.ts';
import { ParameterFlag } from '../../model/kinds.ts';
import { INDEX_MEMBER, TsFlag } from '../../../workers/languages/typescript/terms.ts';
import { MEMBER_NOT_FOUND } from '../../resolve/evaluator/binding.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, envOf, expand, substitute } from '../../resolve/evaluator/generics.ts';
import { ancestorsOf, findMember } from '../../resolve/kit/members.ts';
import { shared } from '../../resolve/database/memo.ts';
import {
  CALL_MEMBER,
  NEW_MEMBER,
  parameterAt,
  parametersOf,
  resultOf,
  signaturesOf,
  type Signature,
} from '../../resolve/evaluator/signatures.ts';
import {
  isModelled,
  isPrimitive,
  NEVER,
  SELF,
  UNKNOWN,
  type CompoundType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { Verdict, verdict } from '../../resolve/kit/fit.ts';
import { NEW_CALL } from './calls.ts';
import { isClassName } from './globals.ts';
import { asArray, isSpread, itemOf, tupleParts } from './lists.ts';
import { isMapped, isOptional, keysOf, memberNamesOf } from './mapped.ts';
import { fitsPattern } from './strings.ts';
import { casesOf, isEmptyType, isLiteral, isNullish, UNTYPED } from './unions.ts';

const { No, Maybe, Yes } = Verdict;

/** Levels of members and signatures that are compared. What lies deeper is taken to agree. */
const MAX_DEPTH = 2;

function every<T>(items: readonly T[], judge: (item: T, index: number) => number): number {
  let least: number = Yes;
  for (let index = 0; index < items.length && least !== No; index++)
    least = Math.min(least, judge(items[index]!, index));
  return least;
}

const some = <T>(items: readonly T[], judge: (item: T) => number): number =>
  Yes - every(items, (item) => Yes - judge(item));

export const isOpaque = (type: Type): boolean =>
  type === UNKNOWN ||
  type === SELF ||
  isPrimitive(type, UNTYPED) ||
  type.kind === 'external' ||
  type.kind === 'applied' ||
  isModelled(type, 'Host');

/** One of the platform's classes, which nothing else stands in for. */
function isHostClass(type: Type): boolean {
  const tag = isModelled(type, 'Host') ? type.args[0] : undefined;
  return tag?.kind === 'primitive' && isClassName(tag.value);
}

/** For `<G>() => G extends T ? 1 : 2`, the T. Two such fit each other only if their T are the same. */
function equalityOperand(ev: Evaluator, signature: Signature): Type | undefined {
  const result = resultOf(ev, signature);
  const checked = result.kind === 'deferred' && result.name === 'conditional' ? result.operands[0]! : UNKNOWN;
  const isProbe = result.kind === 'deferred' && checked.kind === 'parameter' && signature.open.includes(checked.decl);
  return isProbe && parametersOf(signature).length === 0
    ? substitute(ev, result.operands[1]!, envOf(result))
    : undefined;
}

const PLAIN_VALUES = new Set(['primitive', 'declaration', 'name', 'member', 'same']);

/** Whether the type of a literal's member can be had without asking the call that the literal is passed to. */
const isSettled = (decl: Decl): boolean =>
  decl.kind !== 'field' ||
  !(decl.parent!.flags & TsFlag.Literal) ||
  PLAIN_VALUES.has(decl.file.facts.expr(decl.type).op);

class Comparison {
  private readonly ev: Evaluator;
  /** For an argument: any case of it may be the one that is passed, and open parameters take what their constraints do. */
  private readonly isArgument: boolean;
  private depth = 0;

  constructor(ev: Evaluator, isArgument: boolean) {
    this.ev = ev;
    this.isArgument = isArgument;
  }

  compare(from: Type, to: Type): number {
    if (from === to && from !== UNKNOWN) return Yes;
    return this.ev.memo.nested(() => this.expanded(expand(this.ev, from), expand(this.ev, to)));
  }

  private deeper(judge: () => number): number {
    if (this.depth >= MAX_DEPTH) return Yes;
    this.depth++;
    const result = judge();
    this.depth--;
    return result;
  }

  private expanded(from: Type, to: Type): number {
    const { ev } = this;
    if (from === NEVER || isPrimitive(to, 'any', 'unknown') || (from === to && from !== UNKNOWN)) return Yes;
    const targets = casesOf(ev, to);
    if (targets.length === 1 && targets[0] !== to) return this.compare(from, targets[0]!);
    if (targets.some((each) => isPrimitive(each, 'any', 'unknown'))) return Yes;
    const cases = casesOf(ev, from);
    if (cases[0] !== from && cases.length > 0)
      return (this.isArgument ? some : every)(cases, (each) => this.compare(each, to));
    if (cases.length === 0) return Yes;
    if (targets.length === 0)
      return from === UNKNOWN || from.kind === 'parameter' || isPrimitive(from, UNTYPED) ? Maybe : No;
    if (isPrimitive(from, 'any')) return this.depth > 0 ? Yes : Maybe;
    if (to.kind === 'parameter') {
      if (from.kind === 'intersection' && from.parts.includes(to)) return Yes;
      return this.isArgument ? this.compare(from, apparent(ev, to)) : Maybe;
    }
    if (from.kind === 'parameter') return Math.max(this.compare(apparent(ev, from), to), this.isArgument ? No : Maybe);
    if (targets.length > 1) {
      if (targets.includes(from) && from !== UNKNOWN) return Yes;
      const isBoolean = from === ev.types.primitive('boolean');
      if (isBoolean) return every(['true', 'false'], (value) => this.compare(ev.types.primitive('boolean', value), to));
      ev.memo.scan(targets.length);
      return some(targets, (each) =>
        from.kind === 'primitive' && each.kind === 'primitive' ? this.primitive(from, each) : this.compare(from, each),
      );
    }
    // What sets a type apart is usually written last, so that is where to find a mismatch soonest.
    if (to.kind === 'intersection') return every(to.parts.toReversed(), (part) => this.part(from, part));
    if (isHostClass(to) && !ancestorsOf(ev, from).some(isOpaque)) return No;
    if (
      isHostClass(from) &&
      (to.kind === 'primitive' || to.kind === 'function' || to.kind === 'tuple' || isModelled(to, 'Array'))
    )
      return verdict(isPrimitive(to, 'object'));
    if (from !== UNKNOWN && isOpaque(from) && isEmptyType(ev, to)) return Yes;
    if (isOpaque(from) || isOpaque(to)) return isNullish(to) && from !== UNKNOWN ? No : Maybe;
    if (to.kind === 'primitive') return this.primitive(from, to);
    if (isNullish(from) || isPrimitive(from, 'unknown')) return No;
    if (to.kind === 'tuple') return this.tuple(from, to);
    if (to.kind === 'function' || to.kind === 'overloads') return this.signatures(from, to);
    return to.kind === 'static' ? Maybe : this.object(from, to, true);
  }

  /** One part of an intersection may have only optional members, and none in common with the value. */
  private part(from: Type, part: Type): number {
    const to = expand(this.ev, part);
    if (from === to || (from.kind === 'intersection' && from.parts.includes(to))) return Yes;
    const isPlain =
      (to.kind === 'shape' || to.kind === 'named' || isMapped(to)) &&
      !isOpaque(to) &&
      !isOpaque(from) &&
      !isNullish(from);
    return isPlain ? this.object(from, to, false) : this.compare(from, to);
  }

  private primitive(from: Type, to: Type & { kind: 'primitive' }): number {
    if (from.kind === 'intersection') return some(from.parts, (part) => this.compare(part, to));
    if (from.kind === 'named' && from.decl.kind === 'enum') return Maybe;
    if (from.kind !== 'primitive') return verdict(to.name === 'object');
    if (from.name !== to.name) return verdict(from.name === 'undefined' && to.name === 'void');
    // The type of a literal may have been widened on its way into an argument.
    if (to.value === '' || from.value === '') return to.value === '' ? Yes : this.isArgument ? Maybe : No;
    return verdict(fitsPattern(from.value, to.value)) || (this.isArgument && !isLiteral(from) ? Maybe : No);
  }

  private tuple(from: Type, to: CompoundType): number {
    const { ev } = this;
    if (from.kind === 'intersection') return some(from.parts, (part) => this.compare(part, to));
    const wanted = tupleParts(ev, to.parts);
    if (from.kind !== 'tuple')
      return isModelled(from, 'Array') && (this.isArgument || wanted.every(isSpread)) ? Maybe : No;
    const given = tupleParts(ev, from.parts);
    const fixed = wanted.filter((part) => !isSpread(part));
    if (given.some(isSpread)) return Maybe;
    if (fixed.length < wanted.length)
      return given.length < fixed.length
        ? No
        : every(wanted.slice(0, wanted.findIndex(isSpread)), (part, index) => this.compare(given[index]!, part));
    if (given.length > wanted.length) return No;
    return every(wanted, (part, index) => this.compare(given[index] ?? ev.types.primitive('undefined'), part));
  }

  private signatures(from: Type, to: Type, call?: typeof NEW_CALL): number {
    const { ev } = this;
    const [wanted] = signaturesOf(ev, to, call);
    const given = from.kind === 'static' && !call ? [] : signaturesOf(ev, from, call);
    return wanted ? some(given, (each) => this.signature(each, wanted)) : Maybe;
  }

  private signature(given: Signature, wanted: Signature): number {
    const { ev } = this;
    const taken = parametersOf(wanted);
    const required = parametersOf(given).filter(
      ({ flags }) => !(flags & (ParameterFlag.Optional | ParameterFlag.Rest)),
    );
    if (required.length > taken.length && !taken.some(({ flags }) => flags & ParameterFlag.Rest)) return No;
    const result = resultOf(ev, wanted);
    if (this.isArgument) return isPredicate(result) && !mayGuard(given.decl) ? No : Maybe;
    const [a, b] = [equalityOperand(ev, given), equalityOperand(ev, wanted)];
    if (a && b)
      return isPrimitive(expand(ev, a), 'any') === isPrimitive(expand(ev, b), 'any')
        ? Math.min(this.compare(a, b), this.compare(b, a))
        : No;
    const any = ev.types.primitive('any');
    const erased = new Map([...given.open, ...wanted.open].map((each) => [each, any]));
    const plain = (type: Type) => substitute(ev, type, erased);
    return this.deeper(() => {
      const parameters = every(required, (_, index) => {
        const takes = plain(parameterAt(ev, given, index));
        const gets = plain(parameterAt(ev, wanted, index));
        return this.compare(gets, takes) || this.compare(takes, gets);
      });
      return (
        parameters &&
        (isPrimitive(result, 'void')
          ? parameters
          : Math.min(parameters, this.compare(plain(resultOf(ev, given)), plain(result))))
      );
    });
  }

  private object(start: Type, to: Type, mustOverlap: boolean): number {
    const { ev } = this;
    const from = start.kind === 'tuple' ? asArray(ev, start) : start;
    const ancestors = ancestorsOf(ev, from);
    if (to.kind === 'named') {
      if (to.decl.kind === 'enum') return from === to ? Yes : isPrimitive(from, 'string', 'number') ? Maybe : No;
      if (isModelled(to, 'Function')) return verdict(signaturesOf(ev, from).length > 0);
      if (isModelled(to, 'Object')) return Yes;
      if (isPrimitive(from, 'string') && (isModelled(to, 'Iterable') || isModelled(to, 'ArrayLike'))) return Yes;
      const same = ancestors.find((each) => each.kind === 'named' && each.decl === to.decl);
      if (same?.kind === 'named') {
        if (start.kind === 'tuple' && this.isArgument) return Maybe;
        // Variance is not known, so an argument that fits the other way round may be right.
        const argument = (arg: Type, index: number) =>
          this.compare(arg, to.args[index]!) || Math.min(Maybe, this.compare(to.args[index]!, arg));
        return isModelled(to, 'Array')
          ? this.compare(itemOf(ev, same), to.args[0]!)
          : this.deeper(() => every(same.args, argument));
      }
    }
    if (isModelled(to, 'Array')) return ancestors.some(isOpaque) ? Maybe : No;
    const indexed = this.indexed(from, to);
    const members = indexed && Math.min(indexed, this.members(from, to, mustOverlap && !ancestors.some(isOpaque)));
    if (members === No) return No;
    const has = (name: string) => findMember(ev, to, name).targets.length > 0;
    if (has(CALL_MEMBER)) return Math.min(members, this.signatures(from, to));
    return has(NEW_MEMBER) ? Math.min(members, this.signatures(from, to, NEW_CALL)) : members;
  }

  /** An index signature takes the members of a literal or an inline type, and those of nothing else unless it is of `any`. */
  private indexed(from: Type, to: Type): number {
    const { ev } = this;
    const isIndexed = (to.kind === 'shape' || isMapped(to)) && keysOf(ev, to).includes(ev.types.primitive('string'));
    if (!isIndexed) return Yes;
    if (from.kind === 'primitive') return No;
    const value = typeOfBinding(ev, findMember(ev, to, INDEX_MEMBER));
    if (isPrimitive(expand(ev, value), 'any')) return Yes;
    if (from.kind === 'function' || from.kind === 'overloads' || isModelled(from, 'Array')) return No;
    const own = findMember(ev, from, INDEX_MEMBER);
    if (own.targets.length > 0 || own.type) return this.deeper(() => this.compare(typeOfBinding(ev, own), value));
    if (from.kind === 'named') return No;
    if (this.isArgument || isPrimitive(expand(ev, value), 'unknown')) return Yes;
    const member = (name: string) => {
      const found = findMember(ev, from, name);
      return found.targets[0] && !isSettled(found.targets[0].decl)
        ? Yes
        : this.compare(typeOfBinding(ev, found), value);
    };
    return this.deeper(() => every(memberNamesOf(ev, from), member));
  }

  private members(from: Type, to: Type, mustOverlap: boolean): number {
    const { ev } = this;
    const names = memberNamesOf(ev, to);
    const present: [string, ReturnType<typeof findMember>][] = [];
    let presence: number = Yes;
    for (const name of names) {
      const found = findMember(ev, from, name);
      const isKey = found.type && found.outcome === 'local';
      if (found.targets.length > 0 || (isKey && memberNamesOf(ev, from).includes(name))) present.push([name, found]);
      else if (!isOptional(ev, to, name)) {
        // An index signature does not stand in for a required member.
        if (isKey || found === MEMBER_NOT_FOUND) return No;
        if (found.outcome === 'builtin' && name !== 'length' && name !== 'name') return No;
        presence = Maybe;
      }
    }
    const isWeakMiss = mustOverlap && names.length > 0 && present.length === 0 && presence === Yes;
    if (isWeakMiss && (from.kind === 'primitive' || from.kind === 'function' || memberNamesOf(ev, from).length > 0))
      return No;
    const member = ([name, found]: (typeof present)[number]): number => {
      const wanted = findMember(ev, to, name);
      const [first] = found.targets;
      const isSame = !found.type && !wanted.type && wanted.targets[0]?.decl === first?.decl;
      if (isSame && first?.env.size === 0) return Yes;
      if (!this.isArgument && isOptional(ev, from, name) && !isOptional(ev, to, name)) return No;
      if (first && this.isArgument && !isSettled(first.decl)) return Maybe;
      if (isPrimitive(typeOfBinding(ev, wanted), 'any', 'unknown')) return Yes;
      const given = typeOfBinding(ev, found);
      const defined = casesOf(ev, given).filter((each) => !isPrimitive(each, 'undefined'));
      const mayBeLeftOut = defined.length < casesOf(ev, given).length && isOptional(ev, to, name);
      if (mayBeLeftOut && defined.length === 0) return Yes;
      // A type that is written in place ends where its text does, so it is followed all the way.
      const inner = typeOfBinding(ev, wanted);
      const isFree = to.kind === 'shape' && inner.kind === 'shape' && inner.decl.parent?.parent === to.decl;
      this.depth -= Number(isFree);
      const holds = this.compare(mayBeLeftOut ? ev.types.union(defined) : given, inner);
      this.depth += Number(isFree);
      return holds;
    };
    return Math.min(
      presence,
      this.deeper(() => every(present, member)),
    );
  }
}

export const isPredicate = (type: Type): type is Type & { kind: 'applied'; name: 'is' } =>
  type.kind === 'applied' && type.name === 'is';

/** Judged by form, since the body of a lambda cannot be typed before its call is chosen. */
function mayGuard(decl: Decl | undefined): boolean {
  const result = decl?.file.facts.expr(decl.type);
  return (result?.op === 'applied' && result.name === 'is') || (result?.op === 'operator' && result.name === 'guard');
}

const verdictOn = shared(Maybe, (ev: Evaluator, { parts }: CompoundType): number =>
  new Comparison(ev, false).compare(parts[0]!, parts[1]!),
);

export function assignable(ev: Evaluator, from: Type, to: Type): number {
  const isSimple = from === to || from.kind === 'primitive' || to.kind === 'primitive';
  return isSimple
    ? new Comparison(ev, false).compare(from, to)
    : verdictOn(ev, ev.types.compound('tuple', [from, to]) as CompoundType);
}

export const acceptsArgument = (ev: Evaluator, argument: Type, parameter: Type): number =>
  new Comparison(ev, true).compare(argument, parameter);
