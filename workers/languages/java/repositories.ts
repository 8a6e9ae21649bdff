// The properties that Spring Data reads out of the name of a repository's method: `findByLastNameOrderByAgeDesc`.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag } from '../../../server/model/kinds.ts';
import type { Draft, FactsBuilder } from '../../facts/builder.ts';
import type { Context } from './context.ts';
import { hasAnnotation } from './modifiers.ts';
import { Operator } from './terms.ts';

const SUBJECT = /^(?:find|read|get|query|search|stream|count|exists|delete|remove)(?:\p{Lu}.*?)??By(?=\P{Ll})/u;
const SEPARATOR = /((?:And|Or|OrderBy|(?<=OrderBy.+)(?:Asc|Desc))(?=\P{Ll}|$))/u;
const CONDITION =
  /(?:(?:Is)?(?:Between|NotNull|Null|(?:Less|Greater)Than(?:Equal)?|Before|After|(?:Not)?(?:Like|Empty|Containing|In)|StartingWith|EndingWith|Near|Within|True|False|Not)|StartsWith|EndsWith|(?:Not)?Contains|(?:Matches)?Regex|Matches|Exists|Is|Equals)?(?:(?:All)?Ignor(?:ing|e)Case)?$/;

/** Once the interface is read. */
export function repository({ b }: Context, decl: Draft, self: ExprId, members: readonly Draft[]): void {
  if (decl.kind !== 'interface' || decl.bases.length === 0) return;
  const [stated = NO_EXPR] = decl.bases
    .map((id) => b.exprs[id]!)
    .flatMap((base) => (base.op === 'apply' ? base.args : []));
  derivedQueries(b, self, stated, members);
}

/** `stated` is the first type argument of its bases. */
export function derivedQueries(b: FactsBuilder, self: ExprId, stated: ExprId, members: readonly Draft[]): void {
  for (const method of members) {
    const subject =
      method.flags & DeclFlag.Bodiless &&
      !hasAnnotation(method, /Query$|^(Procedure|Aggregation)$/) &&
      SUBJECT.exec(method.name)?.[0];
    if (!subject) continue;
    let start = method.nameStart + subject.length;
    for (const [index, part] of method.name.slice(subject.length).split(SEPARATOR).entries()) {
      const path = index % 2 === 0 ? part.replace(CONDITION, '') : '';
      if (path !== '') {
        const expr = b.operator(Operator.Property, [self, stated], path);
        const flags = EdgeFlag.Passed | EdgeFlag.Implicit | EdgeFlag.Read;
        b.site({ start, end: start + path.length }, expr, 'accesses-property', flags).owner = method.index;
      }
      start += part.length;
    }
  }
}
