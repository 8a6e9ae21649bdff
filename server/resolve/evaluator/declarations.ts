// From declarations to bindings, through imports and exports, and from bindings to types.
import type { Decl } from '../../graph/source-file.ts';
import { groupBy } from '../../model/collections.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { DeclFlag, isCallableKind, isTypeKind, Space } from '../../model/kinds.ts';
import { bound, NAME_NOT_FOUND, reachedBy, targetOf, type Binding, type Target } from './binding.ts';
import type { Evaluator } from './evaluator.ts';
import { argumentsOf, substitute } from './generics.ts';
import { shared } from '../database/memo.ts';
import { CROWD, UNKNOWN, type Type } from './types.ts';

export const isForwarding = (decl: Decl): boolean => decl.kind === 'import' || decl.kind === 'export';

/** What an import, export or wildcard names, with this hop added to each route. */
export const forwarded = shared(NAME_NOT_FOUND, (ev: Evaluator, decl: Decl): Binding => {
  return reachedBy([{ file: decl.file.path, name: decl.name }], ev.bind(decl.file, decl.type));
});

/** Binds to the declarations that have one of the meanings in `space`, passing through imports and exports. */
export function bindDecls(ev: Evaluator, decls: readonly Decl[], space: number): Binding {
  const targets: Target[] = [];
  let otherwise = NAME_NOT_FOUND;
  for (const decl of decls) {
    if (!(decl.space & space)) continue;
    if (!isForwarding(decl)) {
      targets.push(targetOf(decl));
      continue;
    }
    const binding = forwarded(ev, decl);
    if (binding.targets.length === 0) otherwise = binding;
    else if (binding.type && decls.length === 1) return binding;
    for (const target of binding.targets) if (target.decl.space & space) targets.push(target);
  }
  return targets.length > 0 ? bound(targets) : otherwise;
}

const symbolType = shared(UNKNOWN, (ev: Evaluator, decl: Decl): Type => ev.type(decl.file, decl.type));

/** What is local is worked out in the current frame, which already knows the expressions around it. */
export const isInFrame = ({ key, flags, file }: Decl): boolean =>
  key === '' ? file.origin !== 'dependency' || (flags & DeclFlag.Inferred) !== 0 : (flags & DeclFlag.InContext) !== 0;

/** The type in a declaration's `type`, with its type parameters left open. */
export function declaredType(ev: Evaluator, decl: Decl): Type {
  if (decl.type === NO_EXPR) return UNKNOWN;
  return isInFrame(decl) ? ev.type(decl.file, decl.type) : symbolType(ev, decl);
}

const NOT_A_TYPE = Space.Value | Space.Namespace;

/** A type's name denotes its instances only where nothing but a type could stand. */
export function typeOfTarget(ev: Evaluator, { decl, env, receiver }: Target, space: number = Space.Value): Type {
  const { types } = ev;
  const { kind } = decl;
  if (kind === 'type-parameter') return env.get(decl) ?? types.parameter(decl);
  if (isCallableKind(kind)) return types.declared('function', decl, argumentsOf(ev, decl, env), receiver);
  if (kind === 'shape') return types.declared('shape', decl, argumentsOf(ev, decl, env));
  if (kind === 'module' || kind === 'namespace' || isTypeKind(kind)) {
    return types.declared(
      isTypeKind(kind) && !(space & NOT_A_TYPE) ? 'named' : 'static',
      decl,
      argumentsOf(ev, decl, env),
    );
  }
  if (kind === 'enum-member' && decl.type === NO_EXPR) {
    return types.declared('named', decl.parent!, argumentsOf(ev, decl.parent!, env));
  }
  return substitute(ev, declaredType(ev, decl), env, receiver);
}

/** The type of a function reads nothing, so this hides no dependency. */
const crowdTypes = new WeakMap<readonly Target[], Type>();

function typeOfCrowd(ev: Evaluator, targets: readonly Target[]): Type {
  const known = crowdTypes.get(targets);
  // What making it costs.
  if (known) ev.memo.scan(targets.length);
  const type =
    known ??
    ev.types.compound(
      'overloads',
      targets.map((target) => typeOfTarget(ev, target)),
    );
  crowdTypes.set(targets, type);
  return type;
}

/** Functions form an overload set. Otherwise the first declaration speaks for its namesakes. */
export function typeOfBinding(ev: Evaluator, binding: Binding, space: number = Space.Value): Type {
  const { targets } = binding;
  if (binding.type) {
    // It may ask for the types of other bindings, and nothing keeps those.
    ev.memo.spend(1);
    return binding.type();
  }
  if (targets.length === 0) return binding.external ?? UNKNOWN;
  if (targets.length === 1) return typeOfTarget(ev, targets[0]!, space);
  if (targets.length > CROWD && (crowdTypes.has(targets) || targets.every(({ decl }) => isCallableKind(decl.kind))))
    return typeOfCrowd(ev, targets);

  const byCallable = groupBy(targets, ({ decl }) => isCallableKind(decl.kind));
  const functions = byCallable.get(true)?.map((target) => typeOfTarget(ev, target, space));
  if (functions) return ev.types.compound('overloads', functions);
  for (const target of targets) {
    const type = typeOfTarget(ev, target, space);
    if (type !== UNKNOWN) return type;
  }
  return UNKNOWN;
}
