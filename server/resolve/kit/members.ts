// Finds the members of a type, through aliases, unions, inheritance and embedding.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap, unique } from '../../model/collections.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { DeclFlag, isCallableKind, isFailure, Space } from '../../model/kinds.ts';
import {
  bound,
  BUILTIN,
  external,
  MEMBER_NOT_FOUND,
  NAME_NOT_FOUND,
  NO_ENV,
  readFrom,
  RECEIVER_UNKNOWN,
  withOutcome,
  withType,
  type Binding,
  type Env,
  type Target,
} from '../evaluator/binding.ts';
import { bindDecls, declaredType, isInFrame, typeOfBinding } from '../evaluator/declarations.ts';
import type { Evaluator } from '../evaluator/evaluator.ts';
import { apparent, envOf, expand, substitute } from '../evaluator/generics.ts';
import { Inference } from '../evaluator/inference.ts';
import { shared, sharedPair } from '../database/memo.ts';
import {
  declaresAlias,
  isDeclared,
  UNKNOWN,
  type CompoundType,
  type DeclaredType,
  type ExternalType,
  type Type,
} from '../evaluator/types.ts';
import type { Members } from '../rules.ts';
import { CALL_MEMBER } from '../evaluator/signatures.ts';
import { DeclField } from '../../model/declaration.ts';

/** More supertypes than this means a generic that inherits from ever larger versions of itself. */
export const MAX_ANCESTORS = 200;

export const partsOf = (ev: Evaluator, decl: Decl): readonly Decl[] => ev.language.types.parts(ev, decl);

/** The declarations of a name that are written in any part of a type. */
export function writtenIn(ev: Evaluator, { decl }: DeclaredType, name: string): readonly Decl[] {
  const parts = partsOf(ev, decl);
  return parts.length === 1 ? ev.view.child(parts[0]!, name) : flatMap(parts, (part) => ev.view.child(part, name));
}

/** Those of an instance, in order of declaration. */
export const fieldsOf = (ev: Evaluator, owner: Decl): Decl[] =>
  ev.view.children(owner).filter(({ kind, flags }) => kind === 'field' && !(flags & DeclFlag.Static));

/** The type of the field that a position stands for, in a literal or a pattern. */
export function fieldAt(ev: Evaluator, type: DeclaredType, index: number, fields = fieldsOf(ev, type.decl)): Type {
  const field = fields[index];
  return field ? substitute(ev, declaredType(ev, field), envOf(type, field.parent)) : UNKNOWN;
}

export const symbolBases = shared([], (ev: Evaluator, decl: Decl): readonly Type[] =>
  ev.typesOf(decl.file, decl.bases),
);

/** The direct supertypes, with the type's arguments put in. Those of a class object are class objects. */
export function basesOf(ev: Evaluator, type: DeclaredType): Type[] {
  const bases: Type[] = [];
  for (const part of partsOf(ev, type.decl)) {
    if (part.bases.length === 0) continue;
    const env = envOf(type, part);
    for (const open of part.key === '' ? ev.typesOf(part.file, part.bases) : symbolBases(ev, part)) {
      const base = apparent(ev, substitute(ev, open, env));
      const isStatic = type.kind === 'static' && base.kind === 'named';
      bases.push(isStatic ? ev.types.declared('static', base.decl, base.args) : base);
    }
  }
  return bases;
}

/** The type and all its supertypes, nearest first. */
export function ancestorsOf(ev: Evaluator, type: Type): Type[] {
  const found = new Set([type]);
  for (const each of found) {
    if (found.size > MAX_ANCESTORS) break;
    const next = each.kind === 'intersection' ? each.parts : isDeclared(each) ? basesOf(ev, each) : [];
    for (const base of next) found.add(apparent(ev, base));
  }
  return [...found];
}

/** A member written outside its type has type parameters of its own, which its receiver type ties to the type's. */
function memberEnv(ev: Evaluator, owner: DeclaredType, member: Decl): Env {
  const holder = member.parent?.kind === 'block' ? member.parent : member;
  const isOutside = DeclField.owner.of(holder) !== NO_EXPR && (holder.kind === 'block' || holder.qualifier !== '');
  if (!isOutside) return envOf(owner, member.parent);
  if (holder.generics.length === 0) return NO_ENV;
  const inference = new Inference(ev, holder.generics);
  inference.match(ev.type(holder.file, DeclField.owner.of(holder)), ev.types.declared('named', owner.decl, owner.args));
  return inference.found();
}

/** A member that the type has without inheriting it, read from `self`. */
export function declaredMember(ev: Evaluator, owner: DeclaredType, name: string, space: number, self: Type): Binding {
  const decls = ev.language.member.own(ev, owner, name, space);
  if (decls.length === 0) return NAME_NOT_FOUND;
  const binding = bindDecls(ev, decls, space);
  if (binding.targets.length === 0 || owner.decl.kind === 'module' || owner.decl.kind === 'namespace') return binding;
  const receiver = self.kind === 'static' ? undefined : self;
  const read = (target: Target) => readFrom(target, memberEnv(ev, owner, target.decl), receiver);
  return bound(binding.targets.map(read));
}

/** Of two ways to find nothing, the one that leaves more doubt. */
function lessCertain(a: Binding, b: Binding): Binding {
  return a === MEMBER_NOT_FOUND || b.outcome === 'receiver type unknown' || (b.type && !a.type) ? b : a;
}

interface Walk {
  /** Asked first, of the expanded receiver and of each base: pointers, primitives, modules, mapped types. */
  special(ev: Evaluator, type: Type, name: string, space: number, self: Type): Binding | undefined;
  /** Whether the first base that has a name wins, or the methods of all are overloads of each other. */
  mode: 'first' | 'all';
}

function inheritedMember(
  ev: Evaluator,
  start: DeclaredType,
  name: string,
  space: number,
  self: Type,
  { special, mode }: Walk,
): Binding {
  const seen = new Set<Decl>();
  const pending: Type[] = [start];
  const targets: Target[] = [];
  let otherwise = MEMBER_NOT_FOUND;
  for (let type = pending.shift(); type; type = pending.shift()) {
    let found = type === start ? undefined : special(ev, type, name, space, self);
    if (!found && isDeclared(type) && type.kind !== 'function') {
      if (seen.has(type.decl)) continue;
      seen.add(type.decl);
      found = declaredMember(ev, type, name, space, self);
      if (found === NAME_NOT_FOUND || (mode === 'all' && found.targets.length > 0)) {
        if (mode === 'first') pending.unshift(...basesOf(ev, type));
        else pending.push(...basesOf(ev, type));
      }
      if (found === NAME_NOT_FOUND) found = type.decl.file.isModel ? BUILTIN : MEMBER_NOT_FOUND;
    }
    found ??= findMember(ev, type, name, space, self);
    if (found.targets.length === 0) otherwise = lessCertain(otherwise, found);
    else if (mode === 'all' && isCallableKind(found.targets[0]!.decl.kind)) targets.push(...found.targets);
    else if (targets.length === 0) return found;
  }
  return targets.length > 0 ? bound(targets) : otherwise;
}

function compoundMember(ev: Evaluator, type: CompoundType, name: string, space: number, self: Type): Binding {
  const all = type.parts.map((part) => findMember(ev, part, name, space, type.kind === 'union' ? undefined : self));
  const found = all.filter((each) => each.targets.length > 0 || each.type);
  if (found.length === 0) return all.reduce(lessCertain, MEMBER_NOT_FOUND);
  if (found.length === 1) return found[0]!;
  const kind = type.kind === 'union' ? 'union' : 'intersection';
  const typeOf = (each: Binding) => typeOfBinding(ev, each, space);
  const joined = bound(unique(flatMap(found, (each) => each.targets)), () =>
    ev.types.compound(kind, found.map(typeOf)),
  );
  return withOutcome(joined, found.find(({ outcome }) => outcome && !isFailure(outcome))?.outcome);
}

/** What an external value holds may be the repository's own, so only a package's direct members keep their type. */
function externalMember(ev: Evaluator, type: ExternalType, name: string): Binding {
  const binding = external(ev.types.external(type.package, name));
  return type.name === '' ? binding : withType(binding, () => UNKNOWN);
}

/** `self` is the value that the member is read from, when `receiver` is only a part or a base of it. */
export function findMember(
  ev: Evaluator,
  receiver: Type,
  name: string,
  space: number = Space.Value,
  self?: Type,
): Binding {
  if (receiver === UNKNOWN) return RECEIVER_UNKNOWN;
  if (!self && space === Space.Value && isWorthSharing(receiver)) return sharedMember(ev, receiver, name);
  ev.memo.descend();
  try {
    return ev.language.member.find(ev, receiver, name, space, self);
  } finally {
    ev.memo.ascend();
  }
}

export const typeOfMember = (ev: Evaluator, owner: Type, name: string, space: number = Space.Value): Type =>
  typeOfBinding(ev, findMember(ev, owner, name, space), space);

/** A local type is left to the current frame, which already knows the expressions around it. */
const isWorthSharing = (type: Type): boolean => (isDeclared(type) ? !isInFrame(type.decl) : type.kind !== 'parameter');

const sharedMember = sharedPair(RECEIVER_UNKNOWN, (ev: Evaluator, receiver: Type, name: string): Binding =>
  ev.language.member.find(ev, receiver, name, Space.Value, undefined),
);

/** Finds members through aliases, unions and bases. */
export function memberWalk(special: Walk['special'], mode: Walk['mode'] = 'first'): Members['find'] {
  const walk = { special, mode };
  return (ev, receiver, name, space, self) => walkTo(ev, receiver, name, space, self, walk);
}

function walkTo(
  ev: Evaluator,
  receiver: Type,
  name: string,
  space: number,
  self: Type | undefined,
  walk: Walk,
): Binding {
  const type = apparent(ev, receiver);
  const custom = walk.special(ev, type, name, space, self ?? type);
  if (custom) return custom;
  switch (type.kind) {
    case 'static':
      if (declaresAlias(type.decl)) return findMember(ev, staticSideOf(ev, type), name, space);
      return inheritedMember(ev, type, name, space, type, walk);
    case 'named':
    case 'shape':
      return inheritedMember(ev, type, name, space, self ?? (receiver.kind === 'parameter' ? receiver : type), walk);
    case 'union':
    case 'intersection':
      return compoundMember(ev, type, name, space, self ?? type);
    case 'external':
      return externalMember(ev, type, name);
    case 'primitive':
    case 'function':
    case 'overloads':
    case 'tuple':
      return BUILTIN;
    default:
      return RECEIVER_UNKNOWN;
  }
}

/** The type that was named where a value could stand. */
export function denoted(ev: Evaluator, type: Type): Type {
  if (type.kind === 'union') return ev.types.union(type.parts.map((part) => denoted(ev, part)));
  return type.kind === 'static' ? ev.types.declared('named', type.decl, type.args) : type;
}

/** What an alias stands for, as a qualifier or a callee. */
export function staticSideOf(ev: Evaluator, alias: DeclaredType): Type {
  const target = expand(ev, ev.types.declared('named', alias.decl, alias.args));
  return target.kind === 'named' ? ev.types.declared('static', target.decl, target.args) : target;
}

/** The names of a type's own and inherited members, in order of declaration. Depends on all of them. */
export function memberNames(ev: Evaluator, type: Type): string[] {
  const owners = flatMap(ancestorsOf(ev, apparent(ev, type)), (each) =>
    isDeclared(each) ? partsOf(ev, each.decl) : [],
  );
  const members = flatMap(owners, (owner) => ev.view.children(owner));
  const isInstanceMember = ({ kind, flags }: Decl) =>
    (kind === 'field' || kind === 'method') && !(flags & DeclFlag.Static);
  return unique(members.filter(isInstanceMember).map(({ name }) => name));
}

/** For a structural type: infers from each of its members, and the actual type's namesake. */
export function matchMembers(inference: Inference, pattern: Type, actual: Type): void {
  const { ev } = inference;
  for (const name of memberNames(ev, pattern)) {
    if (name === CALL_MEMBER) continue;
    const member = findMember(ev, actual, name);
    if (member.targets.length === 0) continue;
    const wanted = typeOfMember(ev, pattern, name);
    if (inference.wants(wanted)) inference.match(wanted, typeOfBinding(ev, member));
  }
}
