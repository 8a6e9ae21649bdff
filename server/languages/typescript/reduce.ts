// Simplifies TypeScript's type operators one step at a time.
import { flatMap } from '../../model/collections.ts';
import type { Env } from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, envOf, expand, substitute } from '../../resolve/evaluator/generics.ts';
import { Inference } from '../../resolve/evaluator/inference.ts';
import {
  alternatives,
  isPrimitive,
  UNKNOWN,
  type AppliedType,
  type DeferredType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { Verdict } from '../../resolve/kit/fit.ts';
import { assignable } from './assignable.ts';
import { indexed, keysOf, reduceMapped } from './mapped.ts';
import { casesOf, isLiteral } from './unions.ts';

const MAX_TEMPLATES = 50;

const CHANGES_OF_CASE: Record<string, ((text: string) => string) | undefined> = {
  Uppercase: (text) => text.toUpperCase(),
  Lowercase: (text) => text.toLowerCase(),
  Capitalize: (text) => text.charAt(0).toUpperCase() + text.slice(1),
  Uncapitalize: (text) => text.charAt(0).toLowerCase() + text.slice(1),
};

/** Where the test cannot be decided the result is either branch, as it is to the compiler for an open type. */
function branch(ev: Evaluator, { operands }: DeferredType, outer: Env): Type {
  const [checked, wanted, inferred, then, otherwise] = operands as [Type, Type, Type, Type, Type];
  const actual = substitute(ev, checked, outer);
  const open =
    inferred.kind === 'tuple' ? flatMap(inferred.parts, (each) => (each.kind === 'parameter' ? each.decl : [])) : [];
  const env = new Map(outer);
  let pattern = substitute(ev, wanted, outer);
  if (open.length > 0) {
    // Nothing can be inferred, and a branch that recurses on what was inferred would never end.
    if (expand(ev, actual) === UNKNOWN) return UNKNOWN;
    const inference = new Inference(ev, open);
    inference.add(pattern, actual);
    const found = inference.found();
    // What was inferred from a place fits that place, so only a constraint is left to check.
    const bounds = open.map((each) => substitute(ev, declaredType(ev, each), outer));
    pattern = substitute(
      ev,
      pattern,
      new Map(open.map((each, i) => [each, bounds[i] === UNKNOWN ? ev.types.primitive('any') : bounds[i]!])),
    );
    open.forEach((each, index) => env.set(each, found.get(each) ?? bounds[index]!));
  }
  const holds = assignable(ev, actual, pattern);
  const branches = holds === Verdict.Yes ? [then] : holds === Verdict.No ? [otherwise] : [then, otherwise];
  return ev.types.union(branches.map((each) => substitute(ev, each, env)));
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

function template(ev: Evaluator, parts: readonly Type[]): Type {
  let texts = [''];
  for (const part of parts) {
    const cases = casesOf(ev, part);
    if (!cases.every(isLiteral) || texts.length * cases.length > MAX_TEMPLATES) return ev.types.primitive('string');
    texts = flatMap(texts, (text) => cases.map(({ value }) => text + value));
    // A text can double at each turn of a recursive type.
    for (const text of texts) ev.memo.scan(text.length);
  }
  return ev.types.union(texts.map((text) => ev.types.primitive('string', text)));
}

/** The prelude spells `Uppercase<S>` and its kin as `S['Uppercase']`. */
function changeOfCase(ev: Evaluator, text: Type, name: Type): Type | undefined {
  const change = isLiteral(name) && Object.hasOwn(CHANGES_OF_CASE, name.value) && CHANGES_OF_CASE[name.value];
  const cases = change ? casesOf(ev, text) : [];
  if (!change || !cases.every((each) => isPrimitive(each, 'string'))) return undefined;
  return ev.types.union(
    cases.map((each) => (isLiteral(each) ? ev.types.primitive('string', change(each.value)) : each)),
  );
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
      return changeOfCase(ev, first, second) ?? indexed(ev, first, second);
    case 'template':
      return template(ev, type.args);
    case 'is':
      return ev.types.primitive('boolean');
    default:
      return undefined;
  }
}
