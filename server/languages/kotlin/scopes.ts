// What is in scope at a place, innermost first: local declarations, implicit receivers, and the classes around it.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { DeclFlag, isTypeKind } from '../../model/kinds.ts';
import { KotlinField, KotlinFlag } from '../../../workers/languages/kotlin/terms.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { selfType } from '../../resolve/evaluator/generics.ts';
import { isPrimitive, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { lineage } from '../java/forms.ts';
import { companionOf, isExtension } from './forms.ts';

export type Scope =
  | { kind: 'receiver'; type: Type }
  /** The local functions and classes of a body, or the nested classes and static members of a class. */
  | { kind: 'locals' | 'statics'; decl: Decl };

/** The `this` of a function, a lambda or a block. */
function receiverOf(ev: Evaluator, decl: Decl): Type | undefined {
  if (isExtension(decl)) return ev.type(decl.file, decl.params[0]!);
  const id = decl.kind === 'function' || decl.kind === 'block' ? KotlinField.receiver.of(decl) : NO_EXPR;
  const type = id === NO_EXPR ? undefined : ev.type(decl.file, id);
  return type && !isPrimitive(type, 'void') ? type : undefined;
}

const companionsIn = (ev: Evaluator, decl: Decl): readonly Type[] =>
  flatMap(decl.bases.length > 0 ? lineage(ev, selfType(ev, decl)) : [selfType(ev, decl)], (base) =>
    base.kind === 'named' && (base.decl === decl || base.decl.kind !== 'interface')
      ? (companionOf(ev, base.decl) ?? [])
      : [],
  );

const sharedCompanions = shared([], companionsIn);

export function scopesAt(ev: Evaluator, start: Decl): Scope[] {
  const scopes: Scope[] = [];
  let hasInstance = true;
  for (let decl = start; decl.parent; decl = decl.parent) {
    if (isTypeKind(decl.kind)) {
      const isSingleton = decl.flags & KotlinFlag.Singleton;
      if (hasInstance || isSingleton) scopes.push({ kind: 'receiver', type: selfType(ev, decl) });
      scopes.push({ kind: 'statics', decl });
      for (const type of (decl.key === '' ? companionsIn : sharedCompanions)(ev, decl))
        scopes.push({ kind: 'receiver', type });
      hasInstance = (decl.flags & KotlinFlag.Inner) !== 0;
    } else {
      scopes.push({ kind: 'locals', decl });
      const type = receiverOf(ev, decl);
      if (type) scopes.push({ kind: 'receiver', type });
      // The arguments of a constructor and of an enum's entry are evaluated before there is an instance.
      if ((decl.kind === 'block' || decl.kind === 'enum-member') && decl.flags & DeclFlag.Static) hasInstance = false;
    }
  }
  return scopes;
}

/** `this`, or with a label `this@label`. */
export function selfAt(ev: Evaluator, start: Decl, label: string): Type {
  for (let decl = start; decl.parent; decl = decl.parent) {
    if (label !== '' && label !== (decl.name || (decl.kind === 'function' && KotlinField.label.of(decl)))) continue;
    const type = isTypeKind(decl.kind) ? selfType(ev, decl) : receiverOf(ev, decl);
    if (type) return type;
  }
  return UNKNOWN;
}
