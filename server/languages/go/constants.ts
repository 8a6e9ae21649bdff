// Untyped constants, which take the type of the place that they are put in.
import { Operator } from '../../../workers/languages/go/terms.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import type { ExprId } from '../../model/expr.ts';
import { DeclFlag } from '../../model/kinds.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';

/** Whether a value of a basic type may be one. */
export function isConstant(ev: Evaluator, file: SourceFile, id: ExprId): boolean {
  const expr = file.facts.expr(id);
  const every = (ids: readonly ExprId[]) => ev.memo.nested(() => ids.every((each) => isConstant(ev, file, each)));
  if (expr.op === 'operator') return expr.name === Operator.Arithmetic && every(expr.args);
  if (expr.op === 'call') {
    const callee = ev.type(file, expr.callee);
    return callee.kind === 'primitive' && /^(min|max|real|imag|complex)$/.test(callee.value) && every(expr.args);
  }
  if (expr.op !== 'name' && expr.op !== 'member') return expr.op === 'primitive';
  return ev.bind(file, id).targets.some(({ decl }) => decl.kind === 'constant' && decl.flags & DeclFlag.Inferred);
}
