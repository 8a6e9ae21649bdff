// What a name, a member access or a call refers to.
import type { Decl } from '../../graph/source-file.ts';
import { NONE } from '../../model/collections.ts';
import type { Failure, Outcome } from '../../model/kinds.ts';
import type { Hop } from '../../model/resolution.ts';
import type { ExternalType, Type } from './types.ts';

/** The arguments of type parameters. One that is missing stands for itself. */
export type Env = ReadonlyMap<Decl, Type>;

export const NO_ENV: Env = new Map();

export interface Target {
  readonly decl: Decl;
  readonly env: Env;
  /** The value that a member was read from. */
  readonly receiver?: Type;
  /** The imports and exports passed on the way, nearest first. */
  readonly route?: readonly Hop[];
  /** `EdgeFlag` bits for the edge to this target. */
  readonly flags?: number;
}

export interface Binding {
  /** Several for overloads, merged declarations and the members of a union. Never an import or export. */
  readonly targets: readonly Target[];
  /** What became of it if there are no targets. */
  readonly outcome?: Outcome;
  /** If the targets are files of one package: those that an import needs, given the paths that its file uses. */
  readonly needed?: (used: ReadonlySet<string>) => readonly Target[];
  readonly external?: ExternalType;
  /** Its type, when that is not simply the type of its targets. Called on demand, so it must keep no state. */
  readonly type?: () => Type;
}

// Bindings and targets are made by the functions below, so that each has one layout. V8 reads a field fastest where
// it meets only one, and a spread that adds a property gives every copy a layout of its own.

function binding(
  targets: Binding['targets'],
  outcome?: Outcome,
  type?: () => Type,
  owner?: ExternalType,
  needed?: Binding['needed'],
): Binding {
  return { targets, outcome, needed, external: owner, type };
}

export const bound = (targets: readonly Target[], type?: () => Type): Binding => binding(targets, undefined, type);

/** An import of a package stands for the files of it that are used. If none is, it is there for the side effects of all. */
function usedOrAll(modules: readonly Target[], used: ReadonlySet<string>): readonly Target[] {
  const some = modules.filter(({ decl }) => used.has(decl.file.path));
  return some.length > 0 ? some : modules;
}

/** With `needed`, any two of the modules stand for all. */
export const boundToPackage = (
  modules: readonly Target[],
  needed: Binding['needed'] = (used) => usedOrAll(modules, used),
): Binding => binding(modules, undefined, undefined, undefined, needed);

export const failed = (outcome: Failure): Binding => binding(NONE, outcome);

export const NAME_NOT_FOUND = failed('name not found');
export const MEMBER_NOT_FOUND = failed('member not found');
export const MODULE_NOT_FOUND = failed('module not found');
export const RECEIVER_UNKNOWN = failed('receiver type unknown');

/** Part of the language or its standard library, whose model need not have it. */
export const BUILTIN: Binding = binding(NONE, 'builtin');

/** Certainly no symbol: a local, an index signature, a value that is not a name. */
export const LOCAL: Binding = binding(NONE, 'local');

/** The type is known and has no such member, which at this site is no fault. */
export const ABSENT: Binding = binding(NONE, 'absent');

export const external = (type: ExternalType): Binding => binding(NONE, 'external', undefined, type);

/** A binding to something that is no symbol but has a known type. */
export const typed = (type: Type, outcome?: Outcome): Binding => lazilyTyped(() => type, outcome);

export const lazilyTyped = (type: () => Type, outcome: Outcome = 'local'): Binding => binding(NONE, outcome, type);

export const withType = (of: Binding, type: () => Type): Binding =>
  binding(of.targets, of.outcome, type, of.external, of.needed);

export const withTargets = (of: Binding, targets: readonly Target[]): Binding =>
  binding(targets, of.outcome, of.type, of.external, of.needed && ((used) => usedOrAll(targets, used)));

export const withOutcome = (of: Binding, outcome: Outcome | undefined): Binding =>
  binding(of.targets, outcome, of.type, of.external, of.needed);

export const targetOf = (decl: Decl, env = NO_ENV, receiver?: Type): Target => ({
  decl,
  env,
  receiver,
  route: undefined,
  flags: 0,
});

export const withFlags = ({ decl, env, receiver, route, flags = 0 }: Target, more: number): Target => ({
  decl,
  env,
  receiver,
  route,
  flags: flags | more,
});

/** A member as it is read from a value. */
export const readFrom = ({ decl, route, flags }: Target, env: Env, receiver: Type | undefined): Target => ({
  decl,
  env,
  receiver,
  route,
  flags,
});

/** What a binding is to one who reaches it through these imports and exports. */
export function reachedBy(hops: readonly Hop[], found: Binding): Binding {
  const targets = found.targets.map(({ decl, env, receiver, route, flags }) => ({
    decl,
    env,
    receiver,
    route: route ? hops.concat(route) : hops,
    flags,
  }));
  return withTargets(found, targets);
}
