// Relates each member of a file's types to the members of their bases that it overrides.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { DeclFlag, isMemberKind, Space } from '../../model/kinds.ts';
import { NO_ENV } from '../evaluator/binding.ts';
import type { Evaluator } from '../evaluator/evaluator.ts';
import { argumentsOf } from '../evaluator/generics.ts';
import { basesOf, findMember, partsOf } from './members.ts';
import type { Relation } from '../rules.ts';

export function overridesOf(ev: Evaluator, member: Decl): Relation[] {
  const owner = member.parent;
  if (member.key === '' || !owner || !isMemberKind(member.kind)) return [];
  if (partsOf(ev, owner).every(({ bases }) => bases.length === 0)) return [];
  const side = member.flags & DeclFlag.Static ? 'static' : 'named';
  const inherited = flatMap(
    basesOf(ev, ev.types.declared(side, owner, argumentsOf(ev, owner, NO_ENV))),
    (base) => findMember(ev, base, member.name, Space.Value).targets,
  );
  return inherited
    .filter(({ decl }) => ev.language.symbols.overrides(ev, member, decl))
    .map(({ decl }) => ({ at: member, kind: 'overrides', to: decl }));
}
