// What a name, a member access or a call refers to.
import type { Decl } from '../graph/source-file.ts';
import type { Failure, Outcome } from '../model/kinds.ts';
import type { Hop } from '../model/resolution.ts';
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
  /** The targets are the files of one package, of which an import needs only those that it uses. */
  readonly isPackage?: boolean;
  readonly external?: ExternalType;
  /** Its type, when that is not simply the type of its targets. Called on demand, so it must keep no state. */
  readonly type?: () => Type;
}

export const failed = (outcome: Failure): Binding => ({ targets: [], outcome });

export const NAME_NOT_FOUND = failed('name not found');
export const MEMBER_NOT_FOUND = failed('member not found');
export const MODULE_NOT_FOUND = failed('module not found');
export const RECEIVER_UNKNOWN = failed('receiver type unknown');

/** Part of the language or its standard library, whose model need not have it. */
export const BUILTIN: Binding = { targets: [], outcome: 'builtin' };

/** Certainly no symbol: a local, an index signature, a value that is not a name. */
export const LOCAL: Binding = { targets: [], outcome: 'local' };

export const external = (type: ExternalType): Binding => ({ targets: [], outcome: 'external', external: type });

/** A binding to something that is no symbol but has a known type. */
export const typed = (type: Type, outcome: Outcome = 'local'): Binding => ({ targets: [], outcome, type: () => type });

// Copies are made by the functions below, never by spreading. A spread that adds a property takes V8 a
// microsecond and gives the copy a hidden class of its own, which slows down all code that then reads it.

function copyOf(binding: Binding, targets: readonly Target[], type: Binding['type']): Binding {
  return { targets, outcome: binding.outcome, isPackage: binding.isPackage, external: binding.external, type };
}

export const withType = (binding: Binding, type: () => Type): Binding => copyOf(binding, binding.targets, type);

export const withTargets = (binding: Binding, targets: readonly Target[]): Binding =>
  copyOf(binding, targets, binding.type);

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
export function reachedBy(hops: readonly Hop[], binding: Binding): Binding {
  const targets = binding.targets.map(({ decl, env, receiver, route, flags }) => ({
    decl,
    env,
    receiver,
    route: route ? hops.concat(route) : hops,
    flags,
  }));
  return withTargets(binding, targets);
}
