// The types of Lua's values. A table is the declaration that stands for it, whichever kind of type holds that.
import { MAP } from '../../../workers/languages/lua/terms.ts';
import type { Decl } from '../../graph/source-file.ts';
import { flatMap, NONE } from '../../model/collections.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { alternatives, isDeclared, isPrimitive, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';

/** A primitive whose value is a path into the standard library or the host's, such as `vim.api`. */
export const LIBRARY = 'library';

export const isMap = (type: Type): boolean => type.kind === 'applied' && type.name === MAP;

export const tableOf = (type: Type): Decl | undefined =>
  isDeclared(type) && type.kind !== 'function' ? type.decl : undefined;

export const typeOfTable = (ev: Evaluator, decl: Decl): Type => ev.types.declared('static', decl, NONE);

/** What a value may be, with aliases expanded, and without nil and booleans. */
export function casesOf(ev: Evaluator, type: Type, seen?: Set<Decl>): readonly Type[] {
  return flatMap(alternatives(type), (each) => {
    const alias = tableOf(each);
    if (alias?.kind !== 'type') return isPrimitive(each, 'nil', 'boolean') ? NONE : each;
    if ((seen ??= new Set()).has(alias)) return NONE;
    return ev.memo.nested(() => casesOf(ev, declaredType(ev, alias), seen!.add(alias)));
  });
}

export function unionOf(ev: Evaluator, types: readonly Type[]): Type {
  return types.length === 0 || types.includes(UNKNOWN) ? UNKNOWN : ev.types.union(types);
}
