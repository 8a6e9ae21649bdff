// `a + b` and `(T)a` as calls of the operators that the repository defines.
import type { SourceFile } from '../../graph/source-file.ts';
import { flatMap, unique } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { DeclFlag, EdgeFlag } from '../../model/kinds.ts';
import { Published } from '../../../workers/languages/csharp/terms.ts';
import { bound, BUILTIN, withFlags, type Binding, type Target } from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { substitute } from '../../resolve/evaluator/generics.ts';
import type { Type } from '../../resolve/evaluator/types.ts';
import { fit, Fit } from '../../resolve/kit/fit.ts';
import { findMember } from '../../resolve/kit/members.ts';
import { parameterTypes } from '../../resolve/kit/overrides.ts';

export const resultOfOperator = (ev: Evaluator, { decl, env }: Target): Type =>
  substitute(ev, declaredType(ev, decl), env);

/** Most repositories declare few operators, and no operand need be typed for the others. */
const inUse = (ev: Evaluator, names: readonly string[]): string[] =>
  names.filter((name) => ev.view.published(Published.operator(name)).length > 0);

/** The operators of these names that the types declare or inherit. */
function declaredBy(ev: Evaluator, types: readonly Type[], names: readonly string[]): Target[] {
  const own = unique(types).filter((type) => type.kind === 'named' && type.decl.file.isOurs);
  const all = flatMap(own, (type) => flatMap(names, (name) => findMember(ev, type, name).targets));
  return all.filter(({ decl }, index) => all.findIndex((each) => each.decl === decl) === index);
}

function best(ev: Evaluator, candidates: readonly Target[], operands: readonly Type[]): Binding {
  const rated = flatMap(candidates, (target) => {
    // A compound assignment may be an instance method, whose first operand is `this`.
    const given = target.decl.flags & DeclFlag.Static ? operands : operands.slice(1);
    const wanted = parameterTypes(ev, target);
    const fits =
      wanted.length === given.length ? given.map((type, index) => fit(ev, type, wanted[index]!)) : [Fit.None];
    return fits.includes(Fit.None) ? [] : [{ target, score: fits.reduce((a, b) => a + b, 0) }];
  });
  const top = Math.max(...rated.map(({ score }) => score));
  const targets = rated.filter(({ score }) => score === top).map(({ target }) => target);
  if (targets.length === 0) return BUILTIN;
  return bound(targets.map((target) => withFlags(target, targets.length > 1 ? EdgeFlag.Ambiguous : 0)));
}

/** The text is the sign. */
export function bindOperator(ev: Evaluator, file: SourceFile, { args, text }: ExprOf<'operator'>): Binding {
  const isCompound = /^([^=!<>]|<<|>>+)=$/.test(text);
  const names = inUse(ev, isCompound ? [`operator${text}`, `operator${text.slice(0, -1)}`] : [`operator${text}`]);
  if (names.length === 0) return BUILTIN;
  const operands = ev.typesOf(file, args);
  const candidates = names.map((name) => declaredBy(ev, operands, [name])).find((each) => each.length > 0);
  return best(ev, candidates ?? [], operands);
}

/** The operands are the value and the type that it becomes. The text is `explicit` for a cast. */
export function bindConversion(ev: Evaluator, file: SourceFile, { args, text }: ExprOf<'operator'>): Binding {
  const names = inUse(ev, unique(['implicit operator', `${text} operator`]));
  if (names.length === 0) return BUILTIN;
  const [from, to] = ev.typesOf(file, args) as [Type, Type];
  if (from === to) return BUILTIN;
  const all = declaredBy(ev, [from, to], names);
  const exact = all.filter((target) => resultOfOperator(ev, target) === to);
  const widened = () =>
    all.filter(
      (each) =>
        to.kind === 'primitive' && to.name !== 'object' && fit(ev, resultOfOperator(ev, each), to) >= Fit.Converted,
    );
  const binding = best(ev, exact.length > 0 ? exact : widened(), [from]);
  const isKnown = ({ decl, env }: Target) => fit(ev, from, parameterTypes(ev, { decl, env })[0]!) > Fit.Unknown;
  return binding.targets.every(isKnown) ? binding : BUILTIN;
}
