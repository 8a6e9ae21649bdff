// Type parameters: which are in scope, substituting for them, and expanding what was left lazy.
import type { Decl } from '../../graph/source-file.ts';
import { NONE } from '../../model/collections.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { DeclField } from '../../model/declaration.ts';
import { NO_ENV, type Env } from './binding.ts';
import { declaredType } from './declarations.ts';
import type { Evaluator } from './evaluator.ts';
import { shared } from '../database/memo.ts';
import { isAlias, isDeclared, UNKNOWN, type DeclaredType, type DeferredType, type Type } from './types.ts';

const MAX_EXPANSIONS = 40;

export const ownParameters = (decl: Decl): readonly Decl[] =>
  decl.typeParams.length === 0 ? NONE : decl.typeParams.map((index) => decl.file.decls[index]!);

export function argumentsOf(ev: Evaluator, decl: Decl, env: Env): readonly Type[] {
  const { generics } = decl;
  return generics.length === 0 ? NONE : generics.map((each) => env.get(each) ?? ev.types.parameter(each));
}

/** An instance of a type as its own body sees it. */
export const selfType = (ev: Evaluator, decl: Decl): DeclaredType =>
  ev.types.declared('named', decl, argumentsOf(ev, decl, NO_ENV));

/** An instance with one argument for each of its type parameters, unknown where none is given. */
export function instanceWith(ev: Evaluator, decl: Decl | undefined, args: readonly Type[]): Type {
  const all = decl?.typeParams.map((_, index) => args[index] ?? UNKNOWN);
  return decl ? ev.types.declared('named', decl, all!) : UNKNOWN;
}

/** Pairs a type's arguments with the parameters in scope at `decl`, which may be another part of the same type. */
export function envOf(type: DeclaredType | DeferredType, decl: Decl = type.decl): Env {
  if (type.args.length === 0) return NO_ENV;
  const isOwn = decl.generics === type.decl.generics;
  if (isOwn && type.env) return type.env;
  const env = new Map<Decl, Type>();
  for (const each of decl.generics) env.set(each, type.args[env.size] ?? UNKNOWN);
  if (isOwn) type.env = env;
  return env;
}

/** A type can hold another many times over, as a builder's does. Past this many parts, each is visited only once. */
const MAX_REVISITS = 24;

class Substitution {
  private visits = 0;
  private done: Map<Type, Type> | undefined;

  constructor(
    private readonly ev: Evaluator,
    private readonly env: Env,
    private readonly self: Type | undefined,
  ) {}

  of(type: Type): Type {
    if (!type.generic) return type;
    if (type.kind === 'parameter') return this.env.get(type.decl) ?? type;
    if (++this.visits <= MAX_REVISITS) return this.inside(type);
    let result = (this.done ??= new Map()).get(type);
    if (!result) this.done.set(type, (result = this.inside(type)));
    return result;
  }

  /** The same list if nothing in it changes. */
  private all(types: readonly Type[]): readonly Type[] {
    const { memo } = this.ev;
    memo.descend();
    try {
      memo.scan(types.length);
      let changed: Type[] | undefined;
      for (let index = 0; index < types.length; index++) {
        const type = this.of(types[index]!);
        if (type !== types[index]) (changed ??= types.slice())[index] = type;
      }
      return changed ?? types;
    } finally {
      memo.ascend();
    }
  }

  private inside(type: Type): Type {
    const { types } = this.ev;
    switch (type.kind) {
      case 'primitive':
        return this.self ?? type;
      case 'named':
      case 'static':
      case 'shape':
      case 'function': {
        const args = this.all(type.args);
        const receiver = type.self && this.of(type.self);
        return args === type.args && receiver === type.self
          ? type
          : types.declared(type.kind, type.decl, args, receiver);
      }
      case 'applied':
      case 'deferred': {
        const args = this.all(type.args);
        if (args === type.args) return type;
        return type.kind === 'applied'
          ? types.applied(type.name, args)
          : types.deferred(type.name, type.operands, type.decl, args);
      }
      case 'union':
      case 'intersection':
      case 'tuple':
      case 'overloads': {
        const parts = this.all(type.parts);
        return parts === type.parts ? type : types.compound(type.kind, parts);
      }
      default:
        return type;
    }
  }
}

export function substitute(ev: Evaluator, type: Type, env: Env, self?: Type): Type {
  if (!type.generic || (env.size === 0 && !self)) return type;
  return type.kind === 'parameter' ? (env.get(type.decl) ?? type) : new Substitution(ev, env, self).of(type);
}

/** An anonymous type holds all parameters in scope. A default can use only the earlier ones, so the rest must not stay open. */
const openDefault = shared(UNKNOWN, (ev: Evaluator, parameter: Decl): Type => {
  const later = parameter.parent!.generics.filter(
    ({ parent, index }) => parent === parameter.parent && index >= parameter.index,
  );
  const type = ev.type(parameter.file, DeclField.default.of(parameter));
  return substitute(ev, type, new Map(later.map((each) => [each, UNKNOWN])));
});

/** The default of a type parameter, given the arguments so far; undefined if it has none. */
export const defaultOf = (ev: Evaluator, parameter: Decl, env: Env): Type | undefined =>
  DeclField.default.of(parameter) === NO_EXPR ? undefined : substitute(ev, openDefault(ev, parameter), env);

/** Gives a type's own parameters their defaults, from the one at `first` on. */
export function withDefaults(ev: Evaluator, type: DeclaredType, first: number): Type {
  const open = ownParameters(type.decl).slice(first);
  if (open.every((each) => DeclField.default.of(each) === NO_EXPR)) return type;
  const env = new Map(envOf(type));
  for (const parameter of open) env.set(parameter, defaultOf(ev, parameter, env) ?? env.get(parameter)!);
  return ev.types.declared(type.kind, type.decl, argumentsOf(ev, type.decl, env), type.self);
}

/** `Type<A, B>` or `f<A, B>`. */
export function applyArguments(ev: Evaluator, type: Type, explicit: readonly Type[]): Type {
  if (type.kind === 'overloads') {
    return ev.types.compound(
      'overloads',
      type.parts.map((part) => applyArguments(ev, part, explicit)),
    );
  }
  if (!isDeclared(type) || type.decl.typeParams.length === 0) return type;
  const outer = type.args.length - type.decl.typeParams.length;
  const args = type.args.map((arg, index) => explicit[index - outer] ?? arg);
  const applied = ev.types.declared(type.kind, type.decl, args, type.self);
  return type.kind === 'function' ? applied : withDefaults(ev, applied, explicit.length);
}

/** One step towards what a type stands for: an alias's target, or an operator's result. */
export function expandOnce(ev: Evaluator, type: Type): Type | undefined {
  if (type.kind === 'applied' || type.kind === 'deferred') return ev.language.types.reduce(ev, type);
  if (type.kind !== 'named' || !isAlias(type)) return undefined;
  return substitute(ev, declaredType(ev, type.decl), envOf(type));
}

const expandLazy = shared(UNKNOWN, (ev: Evaluator, start: Type): Type => {
  let type = start;
  for (let steps = 0; steps < MAX_EXPANSIONS; steps++) {
    const next = expandOnce(ev, type);
    if (!next || next === type) return type;
    type = next;
  }
  return UNKNOWN;
});

/** Strips aliases and reduces operators at the top. The parts of a union are left as they are. */
export function expand(ev: Evaluator, type: Type): Type {
  if (isAlias(type) || ((type.kind === 'applied' || type.kind === 'deferred') && ev.language.types.isReducible(type)))
    return expandLazy(ev, type);
  // Nearly every walk over types comes here, so one that limits only its depth still pays for its breadth.
  ev.memo.spend(1);
  return type;
}

/** Like `expand`, and an open type parameter stands for its constraint. */
export function apparent(ev: Evaluator, start: Type): Type {
  let type = expand(ev, start);
  for (let steps = 0; type.kind === 'parameter'; steps++) {
    type = steps < MAX_EXPANSIONS ? expand(ev, declaredType(ev, type.decl)) : UNKNOWN;
  }
  return type;
}
