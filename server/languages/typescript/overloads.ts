// The first overload that the arguments fit is the one that is called.
import type { SourceFile } from '../../graph/source-file.ts';
import { TsFlag } from '../../../workers/languages/typescript/terms.ts';
import { ParameterFlag } from '../../model/kinds.ts';
import { needsContext, type Pairing } from '../../resolve/evaluator/arguments.ts';
import { MEMBER_NOT_FOUND } from '../../resolve/evaluator/binding.ts';
import { expectedOf } from '../../resolve/evaluator/calls.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { expand } from '../../resolve/evaluator/generics.ts';
import { parametersOf, parameterType } from '../../resolve/evaluator/signatures.ts';
import { isPrimitive, type Type } from '../../resolve/evaluator/types.ts';
import { Verdict } from '../../resolve/kit/fit.ts';
import { findMember } from '../../resolve/kit/members.ts';
import { firstOverload } from '../../resolve/kit/overloads.ts';
import type { Calls } from '../../resolve/rules.ts';
import { acceptsArgument } from './assignable.ts';
import { isSpread } from './lists.ts';
import { keysOf } from './mapped.ts';
import { casesOf, isLiteral } from './unions.ts';

/** Whether a type is known to have some members, and none of this name. */
function rulesOut(ev: Evaluator, type: Type, name: string): boolean {
  if (type.kind === 'primitive') return !isPrimitive(type, 'any', 'unknown', 'object');
  const isOpen = [type, ...(type.kind === 'intersection' ? type.parts : [])].some(({ kind }) => kind === 'parameter');
  if (isOpen || findMember(ev, type, name) !== MEMBER_NOT_FOUND) return false;
  const keys = keysOf(ev, type);
  return keys.length > 0 && keys.every(isLiteral);
}

/** A literal that is written as an argument may have no key that the parameter lacks. */
function hasExcess(ev: Evaluator, file: SourceFile, { signature, args }: Pairing): boolean {
  return args.some((arg) => {
    const expr = file.facts.expr(arg.id);
    const literal = expr.op === 'declaration' ? file.decls[expr.decl]! : undefined;
    if (!literal || !(literal.flags & TsFlag.Literal)) return false;
    const cases = casesOf(ev, expectedOf(ev, signature, arg));
    return ev.view
      .children(literal)
      .some(({ name }) => /^\w+$/.test(name) && cases.every((each) => rulesOut(ev, each, name)));
  });
}

/** `...args: [...Items, Last]` takes its last parts from the end of the arguments. */
function lacksEnding(ev: Evaluator, file: SourceFile, { signature, args }: Pairing): boolean {
  const rest = parametersOf(signature).find(({ flags }) => flags & ParameterFlag.Packed);
  const list = rest && expand(ev, parameterType(ev, signature, rest));
  if (list?.kind !== 'tuple' || args.some((arg) => arg.isSpread)) return false;
  const given = args.filter(({ parameter }) => parameter === rest);
  const spread = list.parts.findLastIndex(isSpread);
  if (spread < 0) return given.length > list.parts.length;
  const ending = list.parts.slice(spread + 1);
  return ending.some((part, index) => {
    const arg = given[given.length - ending.length + index];
    return !arg || (!needsContext(file, arg.id) && acceptsArgument(ev, ev.type(file, arg.id), part) === Verdict.No);
  });
}

const isRefused = (ev: Evaluator, file: SourceFile, pairing: Pairing): boolean =>
  lacksEnding(ev, file, pairing) || hasExcess(ev, file, pairing);

export const choose: Calls['choose'] = (ev, file, possible) => {
  for (let rest = possible; rest.length > 1;) {
    const [first] = firstOverload(ev, file, rest);
    if (!isRefused(ev, file, first!)) return [first!];
    rest = rest.slice(rest.indexOf(first!) + 1);
    if (rest.length === 1 && !isRefused(ev, file, rest[0]!)) return rest;
  }
  return firstOverload(ev, file, possible);
};
