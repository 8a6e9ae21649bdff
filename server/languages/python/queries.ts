// What Django's stubs leave to a plugin of the type checker: the rows of a query, and the class at the end of a relation.
import type { Decl } from '../../graph/source-file.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { instanceWith } from '../../resolve/evaluator/generics.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { instanceOf, resolutionOrder } from './classes.ts';
import { packageOf } from './standard.ts';

const isDjangos = (decl: Decl, names: RegExp): boolean => names.test(decl.name) && packageOf(decl) === 'django';

/** What a query set or a manager holds; undefined for any other type. */
export function rowsOf(ev: Evaluator, type: Type): Type | undefined {
  for (const each of resolutionOrder(ev, type))
    if (each.kind === 'named' && isDjangos(each.decl, /(QuerySet|Manager)$/) && each.args[0]) return each.args[0];
  return undefined;
}

/** What `ForeignKey(User)` makes, given its callee and its first argument; undefined for any other call. */
export function relationField(ev: Evaluator, callee: Type, to: () => Type): Type | undefined {
  if (callee.kind !== 'static' || !isDjangos(callee.decl, /^(ForeignKey|OneToOneField)$/)) return undefined;
  const target = instanceOf(ev, to());
  // A string names a class that is not looked for.
  const row = target.kind === 'named' ? target : UNKNOWN;
  return instanceWith(ev, callee.decl, [row, row]);
}
