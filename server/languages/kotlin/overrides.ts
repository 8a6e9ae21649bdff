// Which members override which. Kotlin marks each that does, so parameters only have to tell overloads apart.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, NONE } from '../../model/collections.ts';
import { isTypeKind } from '../../model/kinds.ts';
import { JavaFlag } from '../../../workers/languages/java/terms.ts';
import { KotlinFlag } from '../../../workers/languages/kotlin/terms.ts';
import { relationsOfEach } from '../../resolve/abandoned.ts';
import { NO_ENV } from '../../resolve/evaluator/binding.ts';
import { lookalikesIn } from '../../resolve/evaluator/crowds.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { ownParameters, selfType } from '../../resolve/evaluator/generics.ts';
import { basesThatMayHave } from '../../resolve/kit/many-bases.ts';
import type { Relation } from '../../resolve/rules.ts';
import { inheritedImplementations } from '../java/overrides.ts';
import { instanceMembers, sameParameters } from './members.ts';

/** The nearest that it overrides, along each of its class's supertypes. */
export function overridden(ev: Evaluator, member: Decl): Decl[] {
  const owner = member.parent!;
  if (!(member.flags & KotlinFlag.Override) || !isTypeKind(owner.kind)) return [];
  const own = ownParameters(member);
  return flatMap(basesThatMayHave(ev, selfType(ev, owner), member.name), (base) =>
    flatMap(lookalikesIn(ev, instanceMembers(ev, base, member.name).targets, member), ({ decl, env }) => {
      if (decl.space !== member.space || decl.flags & JavaFlag.Private) return [];
      const renamed = new Map([
        ...env,
        ...ownParameters(decl).flatMap((each, at) => (own[at] ? [[each, ev.types.parameter(own[at])] as const] : [])),
      ]);
      return sameParameters(ev, { decl: member, env: NO_ENV }, { decl, env: renamed }) ? decl : [];
    }),
  );
}

export const relations = (ev: Evaluator, file: SourceFile): Iterable<Relation> =>
  relationsOfEach(ev, file, file.decls, (at) => {
    if (isTypeKind(at.kind)) return at.bases.length > 1 ? inheritedImplementations(ev, selfType(ev, at)) : NONE;
    if (at.key === '' || !at.parent) return NONE;
    return flatMap(overridden(ev, at), (to): Relation | [] => (to.file.isOurs ? { at, kind: 'overrides', to } : []));
  });
