// Simplifies TypeScript's type operators one step at a time.
import { flatMap } from '../../model/collections.ts';
import type { Env } from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, envOf, expand, substitute } from '../../resolve/evaluator/generics.ts';
import { Inference } from '../../resolve/evaluator/inference.ts';
import {
  alternatives,
  argsOf,
  innerTypes,
  isAlias,
  isPrimitive,
  UNKNOWN,
  type AppliedType,
  type DeferredType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { Verdict } from '../../resolve/kit/fit.ts';
import { assignable, isOpaque } from './assignable.ts';
import { unboxed } from './inference.ts';
import { indexed, keysOf, reduceMapped } from './mapped.ts';
import { changeOfCase, template } from './strings.ts';
import { casesOf } from './unions.ts';

/** Whether it hands a part of a type to an alias. That may recurse, and would never come to the end of what is not known. */
function descends(ev: Evaluator, type: Type): boolean {
  if (!type.generic) return false;
  if (
    type.kind === 'named' &&
    isAlias(type) &&
    !type.decl.file.isModel &&
    argsOf(type).some((arg) => arg.kind === 'applied' && arg.name === 'index' && arg.args[1]!.generic)
  )
    return true;
  const inner = type.kind === 'deferred' ? type.operands : innerTypes(type);
  return ev.memo.nested(() => inner.some((each) => descends(ev, each)));
}

/** Where the test cannot be decided the result is either branch, as it is to the compiler for an open type. */
function branch(ev: Evaluator, { operands }: DeferredType, outer: Env): Type {
  const [checked, wanted, inferred, then, otherwise] = operands as [Type, Type, Type, Type, Type];
  const actual = substitute(ev, checked, outer);
  const open =
    inferred.kind === 'tuple' ? flatMap(inferred.parts, (each) => (each.kind === 'parameter' ? each.decl : [])) : [];
  const env = new Map(outer);
  const pattern = substitute(ev, wanted, outer);
  let holds: number;
  if (open.length > 0) {
    // Nothing can be inferred, and a branch that recurses on what was inferred would never end.
    if (isOpaque(expand(ev, actual))) return UNKNOWN;
    // What was inferred from a place fits that place, so only a constraint is left to check.
    const any = ev.types.primitive('any');
    const bounds = open.map((each) => substitute(ev, declaredType(ev, each), outer));
    const loose = substitute(
      ev,
      pattern,
      new Map(open.map((each, i) => [each, bounds[i] === UNKNOWN ? any : bounds[i]!])),
    );
    holds = assignable(ev, actual, loose);
    if (holds === Verdict.No) return substitute(ev, otherwise, outer);
    const inference = new Inference(ev, open);
    inference.usesConstraints = true;
    inference.add(pattern, actual);
    const found = inference.found('intersection');
    const isAny = isPrimitive(expand(ev, actual), 'any');
    open.forEach((each, index) => env.set(each, found.get(each) ?? (isAny ? any : bounds[index]!)));
  } else holds = assignable(ev, actual, pattern);
  if (holds !== Verdict.Maybe) return substitute(ev, holds === Verdict.Yes ? then : otherwise, env);
  const isBlind = casesOf(ev, actual).some((each) => isOpaque(apparent(ev, each)) || isPrimitive(each, 'any'));
  return ev.types.union(
    [then, otherwise].map((each) => (isBlind && descends(ev, each) ? UNKNOWN : substitute(ev, each, env))),
  );
}

function conditional(ev: Evaluator, type: DeferredType): Type {
  const env = envOf(type);
  const checked = type.operands[0]!;
  if (checked.kind !== 'parameter') return branch(ev, type, env);
  const argument = substitute(ev, checked, env);
  const constraint = apparent(ev, argument);
  const cases = casesOf(ev, constraint.kind === 'union' ? constraint : argument);
  if (cases.length === 1) return branch(ev, type, env);
  return ev.types.union(cases.map((each) => branch(ev, type, new Map(env).set(checked.decl, each))));
}

export function reduce(ev: Evaluator, type: AppliedType | DeferredType): Type | undefined {
  if (type.kind === 'deferred') return type.name === 'mapped' ? reduceMapped(ev, type) : conditional(ev, type);
  const [first = UNKNOWN, second = UNKNOWN] = type.args;
  switch (type.name) {
    case 'keyof':
      return isPrimitive(expand(ev, first), 'any')
        ? ev.types.primitive('string')
        : ev.types.union(flatMap(keysOf(ev, first), alternatives));
    case 'index':
      if (first.kind === 'tuple' && second === ev.types.primitive('string', 'unboxed'))
        return unboxed(ev, first.parts[0]!, first.parts[1]!);
      return changeOfCase(ev, first, second) ?? indexed(ev, first, second, ev.types.primitive('unknown'));
    case 'template':
      return template(ev, type.args);
    case 'is':
      return ev.types.primitive('boolean');
    default:
      return undefined;
  }
}
