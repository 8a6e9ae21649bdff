// What a Go type is made of, behind its names.
import { Form, GoFlag } from '../../../workers/languages/go/terms.ts';
import { DeclFlag } from '../../model/kinds.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, envOf, expand, substitute } from '../../resolve/evaluator/generics.ts';
import { isObject } from '../../resolve/kit/fit.ts';
import { basesOf } from '../../resolve/kit/members.ts';
import { UNKNOWN, type AppliedType, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';

/** An instance of a generic type of another module. Unlike other external values, it may hand out the repository's. */
export const FOREIGN = 'foreign';

const MAX_STEPS = 20;

export const isForm = (type: Type, form: string): type is AppliedType & { name: typeof form } =>
  type.kind === 'applied' && type.name === form;

export const isInterface = (type: Type): boolean => isObject(type) && (type.decl.flags & GoFlag.Interface) !== 0;

export const isDistinct = (type: Type): boolean => type.kind === 'named' && (type.decl.flags & DeclFlag.Distinct) !== 0;

/** Applies a function to each build's variant of a type. */
export function eachVariant(ev: Evaluator, type: Type, change: (variant: Type) => Type): Type {
  return type.kind === 'union' ? ev.types.union(type.parts.map(change)) : change(type);
}

/** The `B` of `type A B`. */
const definitionOf = (ev: Evaluator, type: DeclaredType): Type =>
  expand(ev, substitute(ev, declaredType(ev, type.decl), envOf(type)));

/** The underlying type. That of a type parameter is the one its constraint allows, as in `~[]E`. */
export function underlying(ev: Evaluator, start: Type): Type {
  let type = apparent(ev, start);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    if (type.kind === 'union') return ev.memo.nested(() => eachVariant(ev, type, (part) => underlying(ev, part)));
    if (!isObject(type)) return type;
    const next = isDistinct(type) ? definitionOf(ev, type) : isInterface(type) ? termOf(ev, type) : undefined;
    if (!next) return type;
    type = next;
  }
  return UNKNOWN;
}

const termOf = (ev: Evaluator, constraint: DeclaredType): Type | undefined =>
  basesOf(ev, constraint).find((base) => (base.kind === 'applied' ? base.name !== FOREIGN : base.kind === 'function'));

/** What a pointer points to; any other type is left as it is. */
export function pointee(ev: Evaluator, start: Type): Type {
  const type = expand(ev, start);
  return type.kind === 'applied' && type.name === Form.Pointer ? expand(ev, type.args[0]!) : type;
}
