// `a == b`, `a[i]` and `a(x)` as calls of the operators that the repository defines.
import type { SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { EdgeFlag, Space } from '../../model/kinds.ts';
import { bound, BUILTIN, withFlags, type Binding, type Target } from '../../resolve/evaluator/binding.ts';
import { takers } from '../../resolve/evaluator/crowds.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { fit, Fit } from '../../resolve/kit/fit.ts';
import { expand, ownParameters } from '../../resolve/evaluator/generics.ts';
import { findMember } from '../../resolve/kit/members.ts';
import { parameterAt } from '../../resolve/evaluator/signatures.ts';
import { highest } from './files.ts';
import { findGlobal } from './globals.ts';
import { byArguments } from './lookup.ts';
import { enclosingPaths, pathOf } from './namespaces.ts';

export function bindOperator(ev: Evaluator, file: SourceFile, { args, text: name }: ExprOf<'operator'>): Binding {
  const [scope, ...operands] = args;
  const types = ev.typesOf(file, operands).map((type) => expand(ev, type));
  const isOwn = types.map((type) => type.kind === 'named' && type.decl.file.isOurs);
  if (!isOwn.includes(true)) return BUILTIN;

  const members = isOwn[0] ? findMember(ev, types[0]!, name).targets : [];
  const paths = enclosingPaths(pathOf(ev, ev.bind(file, scope!).targets[0]?.decl ?? file.module));
  const ordinary = findGlobal(ev, { file, name, space: Space.Value, paths })?.targets ?? [];
  const found = ordinary.map(({ decl }) => decl);
  const rate = (target: Target, first: number) => {
    const signature = { decl: target.decl, env: target.env, self: undefined, open: ownParameters(target.decl) };
    if (target.decl.params.length !== types.length - first) return [];
    const fits = types.map((type, index) =>
      index < first ? Fit.Exact : fit(ev, type, parameterAt(ev, signature, index - first)),
    );
    // An operand of unknown type may suit anything, so one of the repository's own types must be sure to.
    const isViable = !fits.includes(Fit.None) && fits.some((each, index) => isOwn[index] && each >= Fit.Converted);
    return isViable ? [{ target, score: fits.reduce((a, b) => a + b) }] : [];
  };
  const free = [...ordinary, ...byArguments(ev, file, name, found, () => types)];
  const likeliest = (all: readonly Target[], first: number) =>
    types.slice(first).reduce((some, type, at) => takers(ev, some, ({ decl }) => decl, at, type), all);
  const rateAll = (own: readonly Target[], others: readonly Target[]) => [
    ...flatMap(own, (each) => rate(each, 1)),
    ...flatMap(others, (each) => rate(each, 0)),
  ];
  const [own, others] = [likeliest(members, 1), likeliest(free, 0)];
  const rated = rateAll(own, others);
  const needsConversion = rated.length === 0 && own.length + others.length < members.length + free.length;
  const best = highest(needsConversion ? rateAll(members, free) : rated, ({ score }) => score);
  const flags = best.length > 1 ? EdgeFlag.Ambiguous : 0;
  return best.length > 0 ? bound(best.map(({ target }) => withFlags(target, flags))) : BUILTIN;
}
