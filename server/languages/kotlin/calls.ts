// What a call is a use of, what it gives, and what its arguments say about type parameters.
import type { SourceFile } from '../../graph/source-file.ts';
import { flatMap, NONE } from '../../model/collections.ts';
import type { ExprId, ExprOf } from '../../model/expr.ts';
import { EdgeFlag, ParameterFlag } from '../../model/kinds.ts';
import {
  bound,
  NO_ENV,
  RECEIVER_UNKNOWN,
  targetOf,
  withFlags,
  withTargets,
  type Binding,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import { callResult, chooseOverload, expectedOf, typeArguments, undecided } from '../../resolve/evaluator/calls.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { substitute } from '../../resolve/evaluator/generics.ts';
import { Inference } from '../../resolve/evaluator/inference.ts';
import { resultOf } from '../../resolve/evaluator/signatures.ts';
import { isPrimitive, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { boxed, itemOf, lineage } from '../java/forms.ts';
import { allParameters, common, isFunctionType, projected, shapeOf, shapeOfFunction, valueOf } from './forms.ts';
import { candidateOf } from './overloads.ts';

type Call = ExprOf<'call'>;

export function bindCall(ev: Evaluator, file: SourceFile, id: ExprId, call: Call): Binding {
  const callee = ev.bind(file, call.callee);
  const isConstructed = file.facts.op(call.callee) === 'operator';
  if (callee.targets.length === 0 && !isConstructed) return callee;
  // Which of a library's overloads is meant makes no difference to the edge.
  const isForeign = !isConstructed && !callee.targets.some(({ decl }) => decl.file.isOursOrDerived);
  if (isForeign && callee.outcome !== RECEIVER_UNKNOWN.outcome) return bound(callee.targets.slice(0, 1));
  const { pairings, flags, crowd } = chooseOverload(ev, file, id);
  if (crowd) return undecided(file, call, callee, crowd);
  // Nothing of this name can be called.
  if (pairings.length === 0) return callee.targets.length > 0 ? bound(callee.targets.slice(0, 1)) : callee;
  const all = pairings.map(candidateOf);
  const nearest = flags & EdgeFlag.WrongArity ? all.filter(({ level }) => level === all[0]!.level) : all;
  const targets = flatMap(nearest, ({ decl, via, env }): Target[] => {
    const own = decl?.file.isOurs ? flags : flags & ~EdgeFlag.WrongArity;
    const named = callee.targets.find((each) => each.decl === (via ?? decl));
    const isOneClass = via && nearest.every((each) => each.via === via);
    const spelled = named ? [withFlags(named, isOneClass ? own & ~EdgeFlag.Ambiguous : own)] : [];
    return decl && named?.decl !== decl && decl.file.isOurs
      ? [...spelled, withFlags(targetOf(decl, env), own | EdgeFlag.Implicit)]
      : spelled;
  });
  if (targets.length > 0) return bound(targets);
  // What is taken for a library's only because none of the repository's seemed to suit may be one of those after all.
  return callee.targets.some(({ decl }) => decl.file.isOurs && decl.key !== '') && callee.outcome !== 'local'
    ? RECEIVER_UNKNOWN
    : withTargets(callee, NONE);
}

/** In `listOf(dog, cat)` all the arguments decide the type of the items, not the first alone. */
export function result(ev: Evaluator, file: SourceFile, id: ExprId, call: Call): Type {
  const { pairings, flags } = chooseOverload(ev, file, id);
  const [pairing] = pairings;
  const items =
    pairing?.args.filter(({ parameter, isSpread }) => !isSpread && (parameter?.flags ?? 0) & ParameterFlag.Rest) ??
    NONE;
  if (items.length < 2 || flags !== 0 || call.typeArgs.length > 0 || pairing!.signature.open.length === 0) {
    const type = callResult(ev, file, id, call);
    // Overloads that tie and give different types say nothing.
    return type.kind === 'union' ? UNKNOWN : type;
  }
  const { signature } = pairing!;
  const inference = new Inference(ev, signature.open, NO_ENV);
  inference.add(
    expectedOf(ev, signature, items[0]!),
    items.map((each) => ev.type(file, each.id)).reduce((a, b) => common(ev, a, b)),
  );
  return substitute(
    ev,
    resultOf(ev, signature),
    typeArguments(ev, file, call, pairing!, undefined, { known: inference.found() }),
  );
}

function inferFromFunction(inference: Inference, pattern: Type, actual: Type): boolean {
  const { ev } = inference;
  const own =
    actual.kind === 'function'
      ? actual
      : actual.kind === 'named'
        ? lineage(ev, actual).find(isFunctionType)
        : undefined;
  const wanted = own && shapeOf(ev, pattern);
  if (!own || !wanted) return actual.kind === 'function';
  const isLambda = own.kind === 'function';
  const given = isLambda ? shapeOfFunction(ev, own, UNKNOWN) : shapeOf(ev, own)!;
  const parameters = isLambda ? wanted.parameters : allParameters(wanted);
  allParameters(given).forEach((type, at) => {
    const parameter = parameters[at];
    if (parameter?.kind === 'parameter' && type !== UNKNOWN && inference.wants(parameter))
      inference.suggest(parameter.decl, type);
  });
  if (inference.wants(wanted.result))
    inference.match(wanted.result, isLambda ? declaredType(ev, own.decl) : given.result);
  return true;
}

export function infer(inference: Inference, pattern: Type, written: Type): void {
  const { ev } = inference;
  const value = valueOf(ev, written);
  if (value === UNKNOWN || isPrimitive(value, 'null')) return;
  const actual =
    value.kind === 'primitive' && value.name === 'int'
      ? ev.types.primitive('int')
      : isPrimitive(value, 'string')
        ? boxed(ev, value)
        : value;
  if (pattern.kind === 'parameter') return inference.step(pattern, actual);
  if (pattern.kind === 'union')
    return inference.match(pattern.parts[itemOf(actual) ? 0 : pattern.parts.length - 1]!, actual);
  if (!inferFromFunction(inference, pattern, actual)) inference.step(pattern, projected(ev, boxed(ev, actual)));
}
