// The first overload that the arguments fit is the one that is called.
import type { SourceFile } from '../../graph/source-file.ts';
import { TsFlag } from '../../../workers/languages/typescript/terms.ts';
import type { Pairing } from '../../resolve/evaluator/arguments.ts';
import { MEMBER_NOT_FOUND } from '../../resolve/evaluator/binding.ts';
import { expectedOf } from '../../resolve/evaluator/calls.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { isPrimitive, type Type } from '../../resolve/evaluator/types.ts';
import { findMember } from '../../resolve/kit/members.ts';
import { firstOverload } from '../../resolve/kit/overloads.ts';
import type { Calls } from '../../resolve/rules.ts';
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

export const choose: Calls['choose'] = (ev, file, possible) => {
  for (let rest = possible; rest.length > 1;) {
    const [first] = firstOverload(ev, file, rest);
    if (!hasExcess(ev, file, first!)) return [first!];
    rest = rest.slice(rest.indexOf(first!) + 1);
    if (rest.length === 1 && !hasExcess(ev, file, rest[0]!)) return rest;
  }
  return firstOverload(ev, file, possible);
};
