// Which members stand in for which: also properties and constants, and the methods that a class takes from elsewhere.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { DeclFlag, isTypeKind } from '../../model/kinds.ts';
import { Meaning, PhpFlag } from '../../../workers/languages/php/terms.ts';
import { relationsOfEach } from '../../resolve/abandoned.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { selfType } from '../../resolve/evaluator/generics.ts';
import { basesOf, findMember } from '../../resolve/kit/members.ts';
import type { Relation } from '../../resolve/rules.ts';
import { derives, isTrait, lineage } from './classes.ts';

/** What a trait keeps private is the class's own, which may declare it again. */
const isOpen = ({ flags, parent }: Decl): boolean =>
  !(flags & PhpFlag.Documented) && (!(flags & PhpFlag.Private) || isTrait(parent!));

export const overrides = (_: Evaluator, member: Decl, inherited: Decl): boolean =>
  member.kind === 'method' && !(member.flags & PhpFlag.Documented) && inherited.kind === 'method' && isOpen(inherited);

/** Code in a base reads the property or the constant that a subclass declares again. */
function* redeclared(ev: Evaluator, member: Decl): Iterable<Relation> {
  if (!isOpen(member)) return;
  for (const base of basesOf(ev, selfType(ev, member.parent!)))
    for (const { decl } of findMember(ev, base, member.name, member.space).targets)
      if (isOpen(decl)) yield { at: member, kind: 'overrides', to: decl };
}

/** The method of a trait or of a parent may implement one that it knows nothing of. */
function* borrowed(ev: Evaluator, owner: Decl): Iterable<Relation> {
  const type = selfType(ev, owner);
  const [first] = basesOf(ev, type);
  for (const base of lineage(ev, type)) {
    if (base === type || base.kind !== 'named' || !base.decl.file.isOurs) continue;
    // What the first base inherits is settled there, except for what a trait asks of its class.
    const isSettled = derives(ev, first!, base);
    if (isSettled && !isTrait(base.decl)) continue;
    for (const to of ev.view.children(base.decl)) {
      if (!(to.flags & (isSettled ? DeclFlag.Abstract : DeclFlag.Virtual))) continue;
      const from = findMember(ev, type, to.name).targets[0]?.decl;
      if (!from || from.parent === owner || from.flags & DeclFlag.Bodiless) continue;
      if (!derives(ev, selfType(ev, from.parent!), base)) yield { at: owner, from, kind: 'overrides', to };
    }
  }
}

export const relations = (ev: Evaluator, file: SourceFile): Iterable<Relation> =>
  relationsOfEach(ev, file, file.decls, (decl) => {
    if (isTypeKind(decl.kind)) return decl.bases.length > 1 && decl.key !== '' ? borrowed(ev, decl) : [];
    const isData = decl.space === Meaning.Property || decl.space === Meaning.Constant;
    return isData && decl.key !== '' && decl.parent!.bases.length > 0 ? redeclared(ev, decl) : [];
  });
