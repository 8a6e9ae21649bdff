// How classes stand to each other.
import type { Decl } from '../../graph/source-file.ts';
import { PhpField, PhpFlag, Published } from '../../../workers/languages/php/terms.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent } from '../../resolve/evaluator/generics.ts';
import { alternatives, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { ancestorsOf } from '../../resolve/kit/members.ts';
import { ownDecls } from './names.ts';

export const lineage = shared([], (ev: Evaluator, type: Type): readonly Type[] => ancestorsOf(ev, type));

/** The members of a union, through aliases and templates. */
export function casesOf(ev: Evaluator, type: Type): readonly Type[] {
  const plain = apparent(ev, type);
  return plain.kind === 'union' ? plain.parts.flatMap((part) => alternatives(apparent(ev, part))) : alternatives(plain);
}

/** The type as an instance of the class that has a full name, if it is one. */
export const asInstanceOf = (ev: Evaluator, type: Type, name: string): DeclaredType | undefined =>
  lineage(ev, type).find(
    (each): each is DeclaredType => each.kind === 'named' && PhpField.fullName.of(each.decl) === name,
  );

export const derives = (ev: Evaluator, type: Type, base: Type): boolean =>
  lineage(ev, type).some(
    (each) => each === base || (each.kind === 'named' && base.kind === 'named' && each.decl === base.decl),
  );

export const isTrait = ({ flags }: Decl): boolean => (flags & PhpFlag.Trait) !== 0;

const directHeirs = (ev: Evaluator, name: string): readonly Decl[] => ownDecls(ev, Published.heir(name));

/** The classes of the repository that derive from the one with a full name, at any distance. */
export const heirsNamed = shared([], (ev: Evaluator, name: string): readonly Decl[] => {
  const found = new Set(directHeirs(ev, name));
  for (const each of found) for (const heir of directHeirs(ev, PhpField.fullName.of(each))) found.add(heir);
  return [...found];
});

export const heirsOf = (ev: Evaluator, decl: Decl): readonly Decl[] => heirsNamed(ev, PhpField.fullName.of(decl));
