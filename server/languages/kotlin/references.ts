// `::name`, `value::name` and `Type::name`.
import type { SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { EdgeFlag, isCallableKind, isTypeKind, ParameterFlag } from '../../model/kinds.ts';
import { Meaning } from '../../../workers/languages/java/terms.ts';
import { KotlinFlag } from '../../../workers/languages/kotlin/terms.ts';
import {
  bound,
  MEMBER_NOT_FOUND,
  NAME_NOT_FOUND,
  withFlags,
  withType,
  type Binding,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import { typeOfTarget } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { substitute } from '../../resolve/evaluator/generics.ts';
import { Inference } from '../../resolve/evaluator/inference.ts';
import { parametersOf, parameterType, resultOf } from '../../resolve/evaluator/signatures.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { Verdict } from '../../resolve/kit/fit.ts';
import { asInstanceOf } from '../java/forms.ts';
import { signatures } from './callees.ts';
import { Fitting } from './fit.ts';
import { allParameters, functionType, isKotlin, modelType, qualifierOf, shapeOf } from './forms.ts';
import { scopeOfSelf } from './names.ts';
import { Search } from './search.ts';

/** One way to read a reference. */
interface Reading {
  target: Target;
  fits: number;
  /** Whether it takes just the arguments that it would get, with no defaults. */
  isExact: boolean;
  type(): Type;
}

/** `receiver` is set if the first argument is one. `given` are the others, if they are known. */
function readingsOf(
  ev: Evaluator,
  target: Target,
  receiver: Type | undefined,
  given: readonly Type[] | undefined,
): Reading[] {
  const first = receiver ? [receiver] : [];
  if (!isCallableKind(target.decl.kind) && !isTypeKind(target.decl.kind)) {
    const type = () =>
      modelType(ev, `KProperty${first.length}`, [...first, typeOfTarget(ev, target)], 'kotlin.reflect');
    return [{ target, fits: given?.length ? Verdict.No : Verdict.Yes, isExact: true, type }];
  }
  return signatures(ev, typeOfTarget(ev, target)).map((signature) => {
    const parameters = parametersOf(signature);
    const types = parameters.map((each) => parameterType(ev, signature, each));
    const needed = parameters.filter(({ flags }) => !(flags & (ParameterFlag.Optional | ParameterFlag.Rest))).length;
    const takes =
      !given ||
      !signature.decl ||
      (given.length >= needed &&
        (given.length <= types.length || parameters.some(({ flags }) => flags & ParameterFlag.Rest)));
    const fitting = new Fitting(ev, signature.open);
    const verdicts = given?.map((each, at) => fitting.fits(each, types[at] ?? UNKNOWN)) ?? [];
    const type = () => {
      const inference = new Inference(ev, signature.open);
      given?.forEach((each, at) => inference.add(types[at] ?? UNKNOWN, each));
      const made = functionType(ev, {
        parameters: [...first, ...types.slice(0, given?.length)],
        result: resultOf(ev, signature),
      });
      return substitute(ev, made, inference.complete('default', signature.env));
    };
    const isExact = given?.length === types.length && given.every((each, at) => each === types[at]);
    return { target, fits: takes ? Math.min(Verdict.Yes, ...verdicts) : Verdict.No, isExact, type };
  });
}

export function reference(ev: Evaluator, file: SourceFile, { args, text }: ExprOf<'operator'>): Binding {
  const [self, expected, qualifier] = args;
  const search = (space: number = Meaning.Method) => new Search(ev, scopeOfSelf(file, self!), text, space);
  const shape = shapeOf(ev, ev.type(file, expected!));
  const given = shape && allParameters(shape);
  const written = qualifier === undefined ? undefined : ev.type(file, qualifier);
  const type = written?.kind === 'static' ? qualifierOf(ev, written) : written;
  const ways: [Search, Type?][] = [[type ? search().after(type) : search().alone()]];
  if (type?.kind === 'static' && !(isKotlin(type.decl) && type.decl.flags & KotlinFlag.Singleton)) {
    // The first argument has the type arguments that `Map.Entry::key` leaves out.
    const instance =
      (given?.[0] && asInstanceOf(ev, given[0], type.decl)) ?? ev.types.declared('named', type.decl, type.args);
    ways.unshift([search().on(instance), instance]);
  }
  const levels = ways
    .flatMap(([found, receiver]) =>
      found.levels.map((level) =>
        flatMap(level, (target) => readingsOf(ev, target, receiver, receiver ? given?.slice(1) : given)),
      ),
    )
    .filter((level) => level.length > 0);
  const otherwise = ways.find(([found]) => found.otherwise)?.[0].otherwise;
  const suiting =
    levels.map((level) => level.filter(({ fits }) => fits !== Verdict.No)).find((level) => level.length > 0) ??
    (otherwise ? undefined : levels[0]);
  if (!suiting) return withType(otherwise ?? (type ? MEMBER_NOT_FOUND : NAME_NOT_FOUND), () => UNKNOWN);
  const chosen = suiting.some(({ isExact }) => isExact) ? suiting.filter(({ isExact }) => isExact) : suiting;
  const targets = [...new Set(chosen.map(({ target }) => target))];
  const flags = targets.length > 1 ? EdgeFlag.Ambiguous : 0;
  return bound(
    targets.map((each) => withFlags(each, flags)),
    () => (targets.length === 1 ? chosen[0]!.type() : UNKNOWN),
  );
}
