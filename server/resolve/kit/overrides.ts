// Relates each member of a file's types to the members of their bases that it overrides.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap, NONE } from '../../model/collections.ts';
import { isOwner } from '../../model/declaration.ts';
import { DeclFlag, isMemberKind, Space } from '../../model/kinds.ts';
import { NO_ENV, type Target } from '../evaluator/binding.ts';
import { lookalikesIn } from '../evaluator/crowds.ts';
import type { Evaluator } from '../evaluator/evaluator.ts';
import { argumentsOf } from '../evaluator/generics.ts';
import { parameterType } from '../evaluator/signatures.ts';
import type { Type } from '../evaluator/types.ts';
import { basesThatMayHave } from './many-bases.ts';
import { findMember, partsOf } from './members.ts';
import type { Relation } from '../rules.ts';

export function overridesOf(ev: Evaluator, member: Decl): Relation[] {
  const owner = member.parent;
  if (!isOwner(member) || !owner || !isMemberKind(member.kind)) return [];
  if (partsOf(ev, owner).every(({ bases }) => bases.length === 0)) return [];
  const side = member.flags & DeclFlag.Static ? 'static' : 'named';
  const type = ev.types.declared(side, owner, argumentsOf(ev, owner, NO_ENV));
  const inherited = flatMap(basesThatMayHave(ev, type, member.name), (base) => {
    const { targets } = findMember(ev, base, member.name, Space.Value);
    return ev.language.calls.ranksOverloads ? lookalikesIn(ev, targets, member) : targets;
  });
  return inherited
    .filter(({ decl }) => ev.language.symbols.overrides(ev, member, decl))
    .map(({ decl }) => ({ at: member, kind: 'overrides', to: decl }));
}

export type Method = Pick<Target, 'decl' | 'env'>;

/** With the arguments of the method's type put in. */
export function parameterTypes(ev: Evaluator, { decl, env }: Method): Type[] {
  const signature = { decl, env, self: undefined, open: NONE };
  return decl.file.parametersOf(decl).map((parameter) => parameterType(ev, signature, parameter));
}

/** Whether one method would override or hide the other, given when the types at one position count as the same. */
export function sameSignature(
  ev: Evaluator,
  a: Method,
  b: Method,
  isSame: (x: Type, y: Type, index: number) => boolean,
): boolean {
  if (a.decl.params.length !== b.decl.params.length) return false;
  const theirs = parameterTypes(ev, b);
  return parameterTypes(ev, a).every((type, index) => isSame(type, theirs[index]!, index));
}
