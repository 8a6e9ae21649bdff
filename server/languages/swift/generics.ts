// Associated types, constraints, and the arguments of type parameters.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap, NONE } from '../../model/collections.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { isTypeKind } from '../../model/kinds.ts';
import { Shape, SwiftField, SwiftFlag } from '../../../workers/languages/swift/terms.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import { NO_ENV, type Env } from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { argumentsOf, envOf, selfType } from '../../resolve/evaluator/generics.ts';
import { argsOf, innerTypes, UNKNOWN, type AppliedType, type Type } from '../../resolve/evaluator/types.ts';
import {
  headOf,
  isAbstract,
  isFunction,
  isKeyPath,
  isOptional,
  isProjection,
  isProtocol,
  isSelf,
  mapped,
  unwrapped,
} from './forms.ts';
import {
  allMembers,
  basesIn,
  boundsOfParameter,
  envFor,
  extendedBy,
  isExtension,
  lineageOf,
  ownerOf,
  rawTypeOf,
  seenAs,
  selfIn,
} from './lineage.ts';

/** Puts in the arguments of type parameters, and `self` for a protocol's `Self`. */
export function instantiate(ev: Evaluator, type: Type, env: Env, self?: Type): Type {
  if (!type.generic) return type;
  if (type.kind === 'parameter') return env.get(type.decl) ?? (self && isSelf(type) ? self : type);
  return ev.memo.nested(() => {
    const inner = (each: Type) => instantiate(ev, each, env, self);
    if (isProjection(type)) return project(ev, inner(type.args[0]!), type.name.slice(1));
    return type.kind === 'intersection' && self && isSelf(type.parts[0]!) ? self : mapped(ev, type, inner);
  });
}

export const parameterTypes = shared(NONE, (ev: Evaluator, decl: Decl): readonly Type[] =>
  ev.typesOf(decl.file, decl.params),
);

/** `extension [Tag]` asks as much as `where Element == Tag`. */
function argumentsAsked(ev: Evaluator, block: Decl): AppliedType[] {
  const type = extendedBy(ev, block);
  if (type.kind !== 'named') return [];
  return flatMap(type.decl.generics, (each, at) => {
    const own = ev.types.parameter(each);
    if (type.args[at] === own) return NONE;
    const subject = isProtocol(type) ? project(ev, selfIn(ev, type.decl), each.name) : own;
    return ev.types.applied(Shape.Equals, [subject, type.args[at]!]) as AppliedType;
  });
}

export const constraintsOf = shared(NONE, (ev: Evaluator, decl: Decl): readonly AppliedType[] => {
  const written = innerTypes(ev.type(decl.file, SwiftField.constraints.of(decl))) as AppliedType[];
  return isExtension(decl) ? [...written, ...argumentsAsked(ev, decl)] : written;
});

/** What a declaration of a type denotes, as a member of `self`. */
export function denotation(ev: Evaluator, decl: Decl, env: Env, self?: Type): Type {
  if (decl.kind === 'type-parameter') return env.get(decl) ?? ev.types.parameter(decl);
  if (decl.flags & SwiftFlag.Associated) return project(ev, self ?? UNKNOWN, decl.name);
  if (decl.kind === 'type') return instantiate(ev, declaredType(ev, decl), env, self);
  return ev.types.declared('named', decl, argumentsOf(ev, decl, env));
}

const signatureOf = (ev: Evaluator, decl: Decl): Type[] => [declaredType(ev, decl), ...parameterTypes(ev, decl)];

/** The part of a witness's type that stands where the requirement's has the associated type. */
function counterpart(wanted: Type, actual: Type, name: string): Type | undefined {
  if (isProjection(wanted)) return isSelf(wanted.args[0]!) && wanted.name.slice(1) === name ? actual : undefined;
  if (!wanted.generic || wanted.kind !== actual.kind || headOf(wanted) !== headOf(actual)) return undefined;
  return argsOf(wanted)
    .map((each, at) => counterpart(each, argsOf(actual)[at] ?? UNKNOWN, name))
    .find(Boolean);
}

function inferredFromWitnesses(ev: Evaluator, self: Type, protocol: Decl, name: string): Type | undefined {
  for (const requirement of ev.view.children(protocol)) {
    const wanted =
      isTypeKind(requirement.kind) || requirement.kind === 'type-parameter' ? NONE : signatureOf(ev, requirement);
    const at = wanted.findIndex((each) => counterpart(each, each, name));
    for (const witness of at < 0 ? NONE : allMembers(ev, headOf(self)!, requirement.name)) {
      if (isProtocol(ownerOf(ev, witness)) || SwiftField.labels.of(witness) !== SwiftField.labels.of(requirement))
        continue;
      const found = counterpart(wanted[at]!, signatureOf(ev, witness)[at] ?? UNKNOWN, name);
      if (found) return instantiate(ev, found, envFor(ev, self, witness), self);
    }
  }
  return undefined;
}

/** A type says what it is by a namesake, by the types in its members, or not at all. */
const associated = sharedPair(UNKNOWN, (ev: Evaluator, decl: Decl, name: string): Type => {
  const self = selfType(ev, decl);
  const all = allMembers(ev, decl, name).filter(({ kind }) => isTypeKind(kind) || kind === 'type-parameter');
  const named = all.find(({ flags }) => !(flags & SwiftFlag.Associated));
  if (named) return denotation(ev, named, envFor(ev, self, named), self);
  const raw = name === 'RawValue' && rawTypeOf(ev, decl);
  if (raw) return raw;
  for (const { parent } of all) {
    const found = inferredFromWitnesses(ev, self, parent!, name);
    if (found) return found;
  }
  const usual = all.find(({ type }) => type !== NO_EXPR);
  return usual ? instantiate(ev, declaredType(ev, usual), NO_ENV, self) : UNKNOWN;
});

/** The `Item` of `Sequence<Item>`. */
function primaryArgument(type: Type, name: string): Type | undefined {
  if (type.kind !== 'named' || !isProtocol(type)) return undefined;
  const at = type.decl.generics.findIndex((each) => each.name === name);
  const arg = type.args[at];
  return arg?.kind === 'parameter' && arg.decl === type.decl.generics[at] ? undefined : arg;
}

/** The type that a type has under a name. */
export function project(ev: Evaluator, base: Type, name: string): Type {
  if (base.kind === 'named' && !isProtocol(base)) {
    const own = isOptional(base) && name !== 'Wrapped' ? project(ev, unwrapped(base), name) : undefined;
    return own ?? instantiate(ev, associated(ev, base.decl, name), envOf(base));
  }
  if (base.kind === 'intersection') {
    const all = base.parts.map((part) => project(ev, part, name));
    return all.find((each) => each !== UNKNOWN && !isProjection(each)) ?? all[0]!;
  }
  if (!isAbstract(base) && !isProtocol(base)) return UNKNOWN;
  if (name === 'Element' && isProjection(base) && /^\.(Iterator|SubSequence)$/.test(base.name))
    return project(ev, base.args[0]!, name);
  for (const each of base.kind === 'parameter' && !isSelf(base) ? boundsOfParameter(ev, base.decl) : [base]) {
    const given = primaryArgument(each, name);
    if (given) return given;
  }
  return ev.types.applied(Shape.Projection + name, [base]);
}

/** What a literal of a type is made of. */
export function itemOf(ev: Evaluator, type: Type, role: string): Type {
  const own = role === 'Element' ? project(ev, type, 'ArrayLiteralElement') : UNKNOWN;
  return own === UNKNOWN || isAbstract(own) ? project(ev, type, role) : own;
}

/** A type as some constraints let it be used. */
export function refined(ev: Evaluator, type: Type, constraints: readonly AppliedType[]): Type {
  if (!type.generic || constraints.length === 0) return type;
  if (!isAbstract(type) || type.kind === 'intersection')
    return mapped(ev, type, (each) => refined(ev, each, constraints));
  const about = constraints.filter(({ args }) => args[0] === type);
  const same = about.find(({ name, args }) => name === Shape.Equals && !isAbstract(args[1]!));
  if (same) return same.args[1]!;
  const mirrored = constraints.filter(({ name, args }) => name === Shape.Equals && args[1] === type);
  return ev.types.compound('intersection', [
    type,
    ...about.map(({ args }) => args[1]!),
    ...mirrored.map(({ args }) => args[0]!),
  ]);
}

const MAX_VIEW_DEPTH = 4;

/** The types whose members a value of a type has. */
export function viewsOf(ev: Evaluator, type: Type, depth = 0): readonly Type[] {
  if (type.kind !== 'intersection' && !isAbstract(type)) return [type];
  if (depth > MAX_VIEW_DEPTH) return NONE;
  const inner = (each: Type) => (each === type ? NONE : viewsOf(ev, each, depth + 1));
  if (type.kind === 'intersection') return flatMap(type.parts, inner);
  let root = type;
  while (isProjection(root)) root = root.args[0]!;
  const constraints = root.kind === 'parameter' ? constraintsOf(ev, root.decl.parent!) : NONE;
  const stated = flatMap(constraints, ({ args }) => (args[0] === type ? args[1]! : NONE));
  if (type.kind === 'parameter') return flatMap([...boundsOfParameter(ev, type.decl), ...stated], inner);
  const { name, args } = type as AppliedType;
  const decls = flatMap(inner(args[0]!), (each) =>
    headOf(each) ? allMembers(ev, headOf(each)!, name.slice(1)) : NONE,
  );
  const declared = flatMap(decls, (decl) =>
    decl.flags & SwiftFlag.Associated ? basesIn(ev, decl) : decl.kind === 'type' ? declaredType(ev, decl) : NONE,
  );
  return flatMap([...declared, ...stated], inner);
}

/** Works out type arguments. The first source that says something about a parameter decides it. */
export class Solution {
  readonly env: Map<Decl, Type>;

  constructor(
    private readonly ev: Evaluator,
    private readonly open: readonly Decl[],
    known: Env,
  ) {
    this.env = new Map(known);
    for (const each of open) this.env.delete(each);
  }

  wants(type: Type): boolean {
    if (!type.generic) return false;
    if (type.kind === 'parameter') return this.open.includes(type.decl) && !this.env.has(type.decl);
    this.ev.memo.spend(1);
    return innerTypes(type).some((each) => this.wants(each));
  }

  match(pattern: Type, actual: Type): void {
    const { ev } = this;
    if (actual === UNKNOWN || actual.kind === 'union' || !this.wants(pattern)) return;
    if (pattern.kind === 'parameter') {
      this.env.set(pattern.decl, actual);
      for (const bound of boundsOfParameter(ev, pattern.decl)) this.match(bound, actual);
    } else if (isOptional(pattern)) this.match(argsOf(pattern)[0]!, unwrapped(actual));
    else if (pattern.kind === 'union') this.match(pattern.parts[0]!, actual);
    else if (pattern.kind === 'named' && isProtocol(pattern)) {
      for (const { name } of pattern.decl.generics)
        this.match(primaryArgument(pattern, name) ?? UNKNOWN, project(ev, actual, name));
    } else if (!isProjection(pattern)) {
      const value = unwrapped(actual);
      const head = headOf(pattern);
      const same = head ? seenAs(ev, value, head) : value.kind === 'applied' ? value : undefined;
      const inner = argsOf(same ?? UNKNOWN);
      // A key path is given as a function.
      if (!same && isFunction(value) && isKeyPath(pattern)) this.match(argsOf(pattern)[1] ?? UNKNOWN, value.args[0]!);
      argsOf(pattern).forEach((each, at) => this.match(each, inner[at] ?? UNKNOWN));
    }
  }

  /** `where S.Element == T` decides one side by the other. */
  follow(constraints: readonly AppliedType[], self: Type | undefined): void {
    for (const { name, args } of constraints) {
      const [a, b] = this.wants(args[1]!) ? args : args.toReversed();
      if (name === Shape.Equals && !this.wants(a!)) this.match(b!, instantiate(this.ev, a!, this.env, self));
    }
  }

  /** With nothing known of those that are still open. */
  finished(): Env {
    for (const each of this.open) if (!this.env.has(each)) this.env.set(each, UNKNOWN);
    return this.env;
  }
}

export const isOpenEnded = (ev: Evaluator, type: Type): boolean => {
  const head = headOf(type);
  return head === undefined || lineageOf(ev, head).isOpen;
};
