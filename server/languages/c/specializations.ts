// Chooses the specialization of a class template that a set of arguments selects.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { CFlag, Published } from '../../../workers/languages/c/terms.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { argumentsOf, expand, ownParameters, substitute } from '../../resolve/evaluator/generics.ts';
import { Inference } from '../../resolve/evaluator/inference.ts';
import { shared } from '../../resolve/database/memo.ts';
import { argsOf, isDeclared, UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { highest } from './files.ts';
import { isForward } from './linkage.ts';

export const specializationsOf = shared([], (ev: Evaluator, primary: Decl): readonly Decl[] =>
  ev.view.published(Published.specialization(primary.name)).filter((each) => {
    return !isForward(each) && ev.bind(each.file, each.type).targets.some(({ decl }) => decl === primary);
  }),
);

/** Whether two types are certainly the same. `lenient` also accepts what is not known. */
export function sameType(ev: Evaluator, first: Type, second: Type, lenient: boolean): boolean {
  const a = expand(ev, first);
  const b = expand(ev, second);
  if (a === UNKNOWN || b === UNKNOWN) return lenient;
  if (a === b) return true;
  if (lenient && (a.kind === 'parameter' || b.kind === 'parameter' || a.kind === 'union' || b.kind === 'union'))
    return true;
  const sameHead =
    a.kind === 'applied'
      ? b.kind === 'applied' && a.name === b.name
      : isDeclared(a) && isDeclared(b) && (a.decl === b.decl || (lenient && a.kind === 'function'));
  if (!sameHead) return false;
  const others = argsOf(b);
  return ev.memo.nested(() => argsOf(a).every((arg, index) => sameType(ev, arg, others[index] ?? UNKNOWN, lenient)));
}

function match(ev: Evaluator, type: DeclaredType, candidate: Decl): Type[] {
  const pattern = declaredType(ev, candidate);
  if (pattern.kind !== 'named') return [];
  const inference = new Inference(ev, ownParameters(candidate));
  inference.match(pattern, ev.types.declared('named', type.decl, type.args));
  const env = inference.found();
  const isSame = (arg: Type, index: number) =>
    arg === type.args[index] || sameType(ev, substitute(ev, arg, env), type.args[index] ?? UNKNOWN, false);
  return pattern.args.every(isSame) ? [ev.types.declared(type.kind, candidate, argumentsOf(ev, candidate, env))] : [];
}

const select = shared(UNKNOWN, (ev: Evaluator, type: DeclaredType): Type => {
  const matches = flatMap(specializationsOf(ev, type.decl), (candidate) => match(ev, type, candidate));
  return highest(matches, (each) => -(each as DeclaredType).decl.typeParams.length)[0] ?? type;
});

/** The type itself unless a specialization certainly matches. */
export function specialized(ev: Evaluator, type: Type): Type {
  if ((type.kind !== 'named' && type.kind !== 'static') || type.decl.typeParams.length === 0) return type;
  if (type.decl.flags & CFlag.Specialization || type.decl.kind === 'type') return type;
  return specializationsOf(ev, type.decl).length > 0 ? select(ev, type) : type;
}
