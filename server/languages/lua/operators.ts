// The operators of Lua's placeholders.
import { Op } from '../../../workers/languages/lua/terms.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import type { ExprOf } from '../../model/expr.ts';
import { typed, type Binding } from '../../resolve/evaluator/binding.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { lambdaParameter, resultAt, stepOf } from './calls.ts';
import { entryOf, findMember, replacedBy } from './members.ts';
import { returnedBy } from './modules.ts';
import { casesOf, typeOfTable, unionOf } from './values.ts';

/** A function in `__index` may answer anything. */
function fallback(ev: Evaluator, index: Type): Type {
  const cases = casesOf(ev, index);
  return cases.some(({ kind }) => kind === 'function') ? UNKNOWN : unionOf(ev, cases);
}

export function operator(
  ev: Evaluator,
  file: SourceFile,
  { name, args: [first = 0], text }: ExprOf<'operator'>,
): Binding {
  const decl = () => file.decls[(file.facts.expr(first) as ExprOf<'declaration'>).decl]!;
  const value = () => ev.type(file, first);
  switch (name as Op) {
    case Op.Table:
      return typed(typeOfTable(ev, decl()));
    case Op.Required:
      return returnedBy(ev, ev.bind(file, first));
    case Op.Index:
      return typed(fallback(ev, typeOfBinding(ev, findMember(ev, file, value(), '__index'))));
    case Op.Fallback:
      return typed(fallback(ev, value()));
    case Op.Result:
      return typed(resultAt(ev, file, file.facts.expr(first) as ExprOf<'call'>, Number(text)));
    case Op.Parameter:
      return typed(lambdaParameter(ev, file, first, Number(text)));
    case Op.Item:
      return typed(entryOf(ev, value(), 1));
    case Op.Key:
      return typed(entryOf(ev, value(), 0));
    case Op.Step:
      return typed(stepOf(ev, value(), Number(text)));
    case Op.Replaced:
      return replacedBy(ev, decl());
  }
}
