// The usual answers. A language spreads these into its parts, and writes what is its own after them.
import type { Decl } from '../../graph/source-file.ts';
import { NONE } from '../../model/collections.ts';
import type { Site } from '../../model/facts.ts';
import { DeclFlag, EdgeFlag, isTypeKind, type EdgeKind } from '../../model/kinds.ts';
import { shared } from '../database/memo.ts';
import { needsContext } from '../evaluator/arguments.ts';
import { bindCall, callResult, expectedArgument } from '../evaluator/calls.ts';
import { parameterAt } from '../evaluator/signatures.ts';
import { UNKNOWN } from '../evaluator/types.ts';
import type { Calls, Names, Symbols, Types } from '../rules.ts';
import type { Evaluator } from '../evaluator/evaluator.ts';
import { firstOverload } from './overloads.ts';

export const NAMES: Omit<Names, 'lookup' | 'module'> = {
  assetOf: () => undefined,
  isDeclaredPackage: () => true,
  isAwaited: () => false,
};

export const TYPES: Omit<Types, 'operator'> = {
  isReducible: () => false,
  reduce: () => undefined,
  parts: (_, decl) => [decl],
  elementOf: () => UNKNOWN,
  isUntyped: () => true,
};

export const CALLS: Omit<Calls, 'signatures'> = {
  choose: firstOverload,
  ranksOverloads: false,
  earlyType: (ev, file, id) => (needsContext(file, id) ? undefined : ev.type(file, id)),
  bind: bindCall,
  result: callResult,
  expected: expectedArgument,
  given: (_, { open }, written) => new Map(written.map((type, index) => [open[index]!, type])),
  infer: (inference, pattern, actual) => inference.step(pattern, actual),
  lambdaParameter: (ev, [first], index) => (first ? parameterAt(ev, first, index) : UNKNOWN),
  unconstrained: () => UNKNOWN,
  checksArity: () => true,
};

/** A worker cannot tell `namespace.f` from `value.field`, or a call from a construction. The target can. */
export function plainEdgeKind(site: Site, { kind }: Decl): EdgeKind {
  if (site.kind === 'calls') return kind === 'class' || kind === 'struct' ? 'instantiates' : 'calls';
  if (site.kind === 'instantiates') return kind === 'constructor' ? 'calls' : site.kind;
  if (site.kind !== 'accesses-property' && site.kind !== 'references') return site.kind;
  if (kind === 'field' || kind === 'enum-member' || site.flags & EdgeFlag.Key) return 'accesses-property';
  return isTypeKind(kind) && kind !== 'class' && kind !== 'enum' ? 'uses-type' : 'references';
}

export const SYMBOLS: Symbols = {
  homeOf: (_, decl) => decl,
  container: () => undefined,
  packageOf: () => undefined,
  edgeKind: plainEdgeKind,
  overrides: (_, __, inherited) => (inherited.flags & DeclFlag.Virtual) !== 0,
  relations: () => NONE,
};

/** Memoises the search for a symbol's home. `find` must return the home itself for the home. */
export function homeBy(find: Symbols['homeOf']): Symbols['homeOf'] {
  const found = shared(undefined, (ev: Evaluator, decl: Decl): Decl | undefined => find(ev, decl));
  return (ev, decl) => (decl.key !== '' && found(ev, decl)) || decl;
}
