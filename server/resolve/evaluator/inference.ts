// Infers type arguments by matching a declared type, the pattern, against an actual one.
// The first source that says something about a parameter decides it.
import type { Decl } from '../../graph/source-file.ts';
import { append } from '../../model/collections.ts';
import { ParameterFlag } from '../../model/kinds.ts';
import type { Calls } from '../rules.ts';
import { NO_ENV, type Env } from './binding.ts';
import { declaredType } from './declarations.ts';
import type { Evaluator } from './evaluator.ts';
import { apparent, defaultOf, expand, expandOnce, substitute } from './generics.ts';
import { ancestorsOf } from '../kit/members.ts';
import { contextualSignature, parameterAt, parametersOf, parameterType, resultOf, signaturesOf } from './signatures.ts';
import {
  alternatives,
  innerTypes,
  isAlias,
  isDeclared,
  isPrimitive,
  NEVER,
  UNKNOWN,
  type CompoundType,
  type DeclaredType,
  type Type,
} from './types.ts';

/** How far matching goes into members and signatures. It bounds the work on recursive types. */
const MAX_STRUCTURE_DEPTH = 4;

function sameHead(a: Type, b: Type): boolean {
  if (a.kind === 'applied') return b.kind === 'applied' && a.name === b.name;
  return isDeclared(a) && isDeclared(b) && a.kind === b.kind && a.decl === b.decl;
}

/** What stands for a type parameter of which nothing is known: in a result, for an argument, and for a lambda. */
type Fallback = 'default' | 'constraint' | 'either';

export class Inference {
  readonly ev: Evaluator;
  private readonly open: readonly Decl[];
  private readonly fixed: Map<Decl, Type>;
  private readonly candidates = new Map<Decl, Type[]>();
  /** From the parameters of a callback. They count only where nothing else is known. */
  private readonly weak = new Map<Decl, Type[]>();
  private readonly seen = new Set<string>();
  /** Whether a generic function is taken at the constraints of its type parameters. */
  usesConstraints = false;
  private isWeak = false;
  private depth = 0;

  constructor(ev: Evaluator, open: readonly Decl[], given: Env = NO_ENV) {
    this.ev = ev;
    this.open = open;
    this.fixed = new Map(given);
  }

  /** The parameters that are not decided yet. */
  missing(): Decl[] {
    return this.open.filter((each) => !this.fixed.has(each));
  }

  /** Offers a type that counts only where nothing else is known. */
  suggest(parameter: Decl, type: Type): void {
    append(this.weak, parameter, type);
  }

  /** Matches one source, such as an argument, and decides what it speaks of. */
  add(pattern: Type, actual: Type): void {
    this.match(pattern, actual);
    this.settle();
  }

  private settle(): void {
    for (const [parameter, types] of this.candidates) this.fixed.set(parameter, this.ev.types.union(types));
    this.candidates.clear();
  }

  /** Of several suggestions the first counts, or all of them together. */
  found(suggested: 'first' | 'intersection' = 'first'): Env {
    this.settle();
    const env = new Map<Decl, Type>();
    for (const [each, types] of this.weak)
      env.set(each, suggested === 'first' ? types[0]! : this.ev.types.compound(suggested, types));
    for (const [each, type] of this.fixed) env.set(each, type);
    return env;
  }

  /** Gives every parameter an argument: for those still open, the preferred fallback, the other, or unknown. */
  complete(prefer: Fallback, outer: Env = NO_ENV): Env {
    const env = new Map(this.found());
    const rest = this.open.filter((each) => !env.has(each));
    for (const each of rest) env.set(each, UNKNOWN);
    for (const each of rest) {
      // A constraint or a default may mention the parameters of the enclosing type, which `outer` has.
      const scope = new Map([...outer, ...env]);
      const constraint = substitute(this.ev, declaredType(this.ev, each), scope);
      const isEnough =
        prefer !== 'default' && constraint !== UNKNOWN && !this.hasBetterDefault(each, constraint, prefer);
      env.set(each, isEnough ? constraint : (defaultOf(this.ev, each, scope) ?? constraint));
    }
    return env;
  }

  /** One that is made from other parameters always says more. A lambda is given any that says something. */
  private hasBetterDefault(parameter: Decl, constraint: Type, prefer: Fallback): boolean {
    const open = defaultOf(this.ev, parameter, NO_ENV);
    if (!open || isPrimitive(open, 'any', 'unknown')) return false;
    return (open.generic && open.kind !== 'shape') || (prefer === 'either' && !constraint.isOurs);
  }

  /** Whether a type has a parameter in it that is still to be decided. */
  wants(type: Type, seen?: Set<Type>): boolean {
    if (!type.generic || seen?.has(type)) return false;
    if (type.kind === 'parameter') return this.open.includes(type.decl) && !this.fixed.has(type.decl);
    const inner = innerTypes(type);
    // A type can hold another many times over.
    if (inner.length > 2) seen ??= new Set();
    seen?.add(type);
    return this.ev.memo.nested(() => inner.some((each) => this.wants(each, seen)));
  }

  match(pattern: Type, actual: Type): void {
    if (actual === UNKNOWN || actual === NEVER || !this.wants(pattern)) return;
    const key = `${pattern.id} ${actual.id} ${this.isWeak}`;
    if (this.seen.has(key)) return;
    this.seen.add(key);
    this.ev.memo.nested(() => this.ev.language.calls.infer(this, pattern, actual));
  }

  private matchAll(patterns: readonly Type[], actuals: readonly Type[]): void {
    patterns.forEach((pattern, index) => this.match(pattern, actuals[index] ?? UNKNOWN));
  }

  /** Matches by form. `inside` goes on with a pattern that the actual type does not inherit from. */
  step(pattern: Type, actual: Type, inside?: Calls['infer']): void {
    const { ev } = this;
    if (pattern.kind === 'parameter') {
      if (!this.isWeak) append(this.candidates, pattern.decl, actual);
      else this.suggest(pattern.decl, actual);
      return;
    }
    if (sameHead(pattern, actual)) return this.matchAll((pattern as DeclaredType).args, (actual as DeclaredType).args);
    // Either alias may lead to the other, so every step of the actual type is tried before the pattern moves on.
    if (isAlias(pattern)) {
      const same = this.aliasChain(actual).find((each) => sameHead(pattern, each));
      return this.match(same ? pattern : (expandOnce(ev, pattern) ?? UNKNOWN), same ?? actual);
    }
    if (pattern.kind === 'union') return this.matchUnion(pattern, actual);
    if (pattern.kind === 'intersection') return pattern.parts.forEach((part) => this.match(part, actual));

    const plain = apparent(ev, actual);
    if (plain !== actual) return this.match(pattern, plain);
    if (actual.kind === 'union') return actual.parts.forEach((part) => this.match(pattern, part));
    if (pattern.kind === 'tuple') return this.matchAll(pattern.parts, actual.kind === 'tuple' ? actual.parts : []);
    if (isDeclared(pattern)) this.matchDeclared(pattern, actual, inside);
  }

  private aliasChain(start: Type): Type[] {
    const chain = [start];
    while (chain.length < 8 && isAlias(chain.at(-1)!)) chain.push(expandOnce(this.ev, chain.at(-1)!)!);
    return chain;
  }

  /** In `T | Promise<T> | null`, the bare `T` gets what the other members do not account for. */
  private matchUnion(pattern: CompoundType, actual: Type): void {
    const { ev } = this;
    const bare = pattern.parts.filter((part) => part.kind === 'parameter' && this.wants(part));
    const others = pattern.parts.filter((part) => !bare.includes(part));
    const expanded = expand(ev, actual);
    const left: Type[] = [];
    for (const part of expanded.kind === 'union' ? expanded.parts : [actual]) {
      const plain = expand(ev, part);
      const isCallback = (other: Type) => other.kind === 'function' && plain.kind === 'function';
      const twins = others.filter((other) =>
        alternatives(isAlias(other) ? expand(ev, other) : other).some(
          (each) => each === plain || sameHead(each, plain) || isCallback(each),
        ),
      );
      for (const other of twins.length > 0 ? twins : others) this.match(other, part);
      if (twins.length === 0) left.push(part);
    }
    if (bare.length > 0 && left.length > 0) this.match(bare[0]!, ev.types.union(left));
  }

  private matchDeclared(pattern: DeclaredType, actual: Type, inside?: Calls['infer']): void {
    const { ev } = this;
    const ancestor = pattern.kind === 'named' && ancestorsOf(ev, actual).find((each) => sameHead(pattern, each));
    if (ancestor) return this.match(pattern, ancestor);
    if (this.depth >= MAX_STRUCTURE_DEPTH || actual.kind === 'primitive') return;
    this.depth++;
    this.matchSignatures(pattern, actual);
    if (pattern.kind !== 'function') inside?.(this, pattern, actual);
    this.depth--;
  }

  private matchSignatures(pattern: Type, actual: Type): void {
    const { ev } = this;
    const wanted = contextualSignature(ev, pattern);
    const given = wanted && signaturesOf(ev, actual).at(-1);
    if (!wanted || !given) return;
    // The callback's own type parameters mean nothing to the caller.
    const unknown: Env = new Map(given.open.map((each) => [each, UNKNOWN]));
    const constraintOf = (each: Decl) => substitute(ev, declaredType(ev, each), new Map([...given.env, ...unknown]));
    const erased = this.usesConstraints ? new Map(given.open.map((each) => [each, constraintOf(each)])) : unknown;
    const parameters = parametersOf(given);
    const typeOf = (index: number) =>
      parameters[index]!.flags & ParameterFlag.Contextual
        ? UNKNOWN
        : substitute(ev, parameterType(ev, given, parameters[index]!), erased);

    const wasWeak = this.isWeak;
    this.isWeak = true;
    const rest = parametersOf(wanted).find(({ flags }) => flags & ParameterFlag.Packed);
    const list = rest && parameterType(ev, wanted, rest);
    if (rest && list?.kind === 'parameter') {
      const types = parameters.map((_, index) => typeOf(index)).slice(rest.index);
      const isPacked = types.length === 1 && parameters.at(-1)!.flags & ParameterFlag.Packed;
      this.match(list, isPacked ? types[0]! : ev.types.compound('tuple', types));
    }
    parameters.forEach((_, index) => {
      const expected = parameterAt(ev, wanted, index);
      if (this.wants(expected)) this.match(expected, typeOf(index));
    });
    this.isWeak = wasWeak;

    const result = resultOf(ev, wanted);
    if (this.wants(result)) this.match(result, substitute(ev, resultOf(ev, given), erased));
  }
}
