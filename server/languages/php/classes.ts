// How classes stand to each other.
import type { Decl } from '../../graph/source-file.ts';
import { reachable } from '../../model/collections.ts';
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

/** The classes of the repository that extend a class or use a trait, at any distance. */
export const heirsOf = shared([], (ev: Evaluator, decl: Decl): readonly Decl[] =>
  reachable(decl, (each) => ownDecls(ev, Published.heir(PhpField.fullName.of(each)))),
);
