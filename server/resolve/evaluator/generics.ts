// Type parameters: which are in scope, substituting for them, and expanding what was left lazy.
import type { Decl } from '../../graph/source-file.ts';
import { NONE } from '../../model/collections.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { DeclField } from '../../model/declaration.ts';
import { NO_ENV, type Env } from './binding.ts';
import { declaredType } from './declarations.ts';
import type { Evaluator } from './evaluator.ts';
import { shared } from '../database/memo.ts';
import { isAlias, isDeclared, SELF, UNKNOWN, type DeclaredType, type DeferredType, type Type } from './types.ts';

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

/** The same list if nothing in it changes. */
function substituteAll(ev: Evaluator, types: readonly Type[], env: Env, self: Type | undefined): readonly Type[] {
  ev.memo.descend();
  try {
    ev.memo.scan(types.length);
    let changed: Type[] | undefined;
    for (let index = 0; index < types.length; index++) {
      const type = substitute(ev, types[index]!, env, self);
      if (type !== types[index]) (changed ??= types.slice())[index] = type;
    }
    return changed ?? types;
  } finally {
    ev.memo.ascend();
  }
}

export function substitute(ev: Evaluator, type: Type, env: Env, self?: Type): Type {
  if (!type.generic || (env.size === 0 && !self)) return type;
  const { types } = ev;
  switch (type.kind) {
    case 'parameter':
      return env.get(type.decl) ?? type;
    case 'primitive':
      return type === SELF && self ? self : type;
    case 'named':
    case 'static':
    case 'shape':
    case 'function': {
      const args = substituteAll(ev, type.args, env, self);
      const receiver = type.self && substitute(ev, type.self, env, self);
      return args === type.args && receiver === type.self ? type : types.declared(type.kind, type.decl, args, receiver);
    }
    case 'applied':
    case 'deferred': {
      const args = substituteAll(ev, type.args, env, self);
      if (args === type.args) return type;
      return type.kind === 'applied'
        ? types.applied(type.name, args)
        : types.deferred(type.name, type.operands, type.decl, args);
    }
    case 'union':
    case 'intersection':
    case 'tuple':
    case 'overloads': {
      const parts = substituteAll(ev, type.parts, env, self);
      return parts === type.parts ? type : types.compound(type.kind, parts);
    }
    default:
      return type;
  }
}

const openDefault = shared(UNKNOWN, (ev: Evaluator, parameter: Decl): Type =>
  ev.type(parameter.file, DeclField.default.of(parameter)),
);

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
