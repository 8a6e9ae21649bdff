// Which members override a superclass's or satisfy a protocol's, and the conformances that extensions declare.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, NONE } from '../../model/collections.ts';
import { DeclFlag, isCallableKind, isMemberKind, isTypeKind } from '../../model/kinds.ts';
import { SwiftFlag } from '../../../workers/languages/swift/terms.ts';
import { NO_ENV } from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import type { Relation } from '../../resolve/rules.ts';
import { fit, Rank } from './fit.ts';
import { headOf, isProtocol, type Head } from './forms.ts';
import { instantiate, parameterTypes } from './generics.ts';
import {
  allMembers,
  basesIn,
  envFor,
  extendedBy,
  inherits,
  isExtension,
  lineageOf,
  ownerOf,
  selfIn,
} from './lineage.ts';
import { declaresType } from './members.ts';
import { byOwner } from './precedence.ts';

export const isRequirement = ({ parent, kind, flags }: Decl): boolean =>
  parent?.kind === 'interface' &&
  (isMemberKind(kind) || kind === 'constructor' || (flags & SwiftFlag.Associated) !== 0);

const labelsOf = (decl: Decl): string =>
  decl.file
    .parametersOf(decl)
    .map(({ name }) => `${name}:`)
    .join('');

/** Whether a member of `self` has the name, the labels and, as far as is known, the types of another. */
export function agrees(ev: Evaluator, self: Type, member: Decl, wanted: Decl): boolean {
  if (declaresType(member) || declaresType(wanted)) return declaresType(member) && declaresType(wanted);
  if ((member.flags ^ wanted.flags) & DeclFlag.Static || labelsOf(member) !== labelsOf(wanted)) return false;
  if (member.kind !== 'enum-member' && isCallableKind(member.kind) !== isCallableKind(wanted.kind)) return false;
  if (member.flags & ~wanted.flags & SwiftFlag.Async) return false;
  const typesOf = (decl: Decl) =>
    [decl.kind === 'constructor' ? UNKNOWN : declaredType(ev, decl), ...parameterTypes(ev, decl)].map((each) =>
      instantiate(ev, each, self.kind === 'named' ? envFor(ev, self, decl) : NO_ENV, self),
    );
  const theirs = typesOf(wanted);
  return typesOf(member).every((type, at) => {
    const other = theirs[at] ?? UNKNOWN;
    // An override may take more, and give less.
    const rank = Math.max(fit(ev, type, other), fit(ev, other, type));
    return (
      rank !== Rank.None &&
      (at === 0 ||
        member.flags & SwiftFlag.Override ||
        rank === Rank.Unknown ||
        (rank >= Rank.Unbounded && (rank !== Rank.Subtype || type.generic || other.generic)))
    );
  });
}

/** What a member overrides or satisfies. */
export function overridden(ev: Evaluator, member: Decl): Decl[] {
  const head = headOf(ownerOf(ev, member));
  if (head === undefined) return [];
  const self = selfIn(ev, member.parent!);
  return allMembers(ev, head, member.name).filter((other) => {
    if (other === member || other.parent === member.parent) return false;
    const isOwn = headOf(ownerOf(ev, other)) === head;
    const isMeant =
      isRequirement(other) || (!isOwn && member.flags & SwiftFlag.Override && !isProtocol(ownerOf(ev, other)));
    return isMeant && agrees(ev, self, member, other);
  });
}

/** The repository's protocols that a type or an extension declares, with all that those refine. */
export function promisedBy(ev: Evaluator, part: Decl): Decl[] {
  const heads = flatMap(basesIn(ev, part), (base): Head[] =>
    isProtocol(base) ? [...lineageOf(ev, headOf(base)!).types.keys()] : [],
  );
  return [...new Set(heads)].filter(
    (head): head is Decl => typeof head !== 'string' && head.kind === 'interface' && head.file.isOurs,
  );
}

/** The members of a type that could satisfy a requirement, the likeliest first. */
export function witnessesOf(ev: Evaluator, self: Type, requirement: Decl): Decl[] {
  const all = allMembers(ev, headOf(self)!, requirement.name);
  const found = all.filter((each) => !isRequirement(each) && agrees(ev, self, each, requirement));
  return found.filter((each) => found.every((other) => byOwner(ev, other, each) <= 0));
}

/** A witness may come from a superclass or another protocol that knows nothing of the requirement. */
function* borrowed(ev: Evaluator, part: Decl, self: Type): Iterable<Relation> {
  for (const protocol of promisedBy(ev, part)) {
    for (const to of ev.view.children(protocol)) {
      for (const from of isRequirement(to) && !declaresType(to) ? witnessesOf(ev, self, to) : NONE) {
        const home = headOf(ownerOf(ev, from));
        if (home !== undefined && from.key !== '' && !inherits(ev, home, protocol))
          yield { at: part, from, kind: 'overrides', to };
      }
    }
  }
}

export function* relations(ev: Evaluator, file: SourceFile): Iterable<Relation> {
  for (const decl of file.decls) {
    const { parent, bases } = decl;
    if (decl.key !== '' && parent && (isExtension(parent) || isTypeKind(parent.kind)))
      for (const to of overridden(ev, decl)) yield { at: decl, kind: 'overrides', to };
    if (bases.length === 0 || decl.kind === 'interface' || decl.kind === 'type') continue;
    const self = isExtension(decl) ? extendedBy(ev, decl) : selfIn(ev, decl);
    if (headOf(self) !== undefined) yield* borrowed(ev, decl, self);
    if (!isExtension(decl) || self.kind !== 'named') continue;
    // After its type, an extension has sites for this.
    if (self.decl.parent === parent && self.decl.index < decl.index && self.decl.name === decl.qualifier) continue;
    for (const base of basesIn(ev, decl))
      if (base.kind === 'named') yield { at: decl, from: self.decl, kind: 'implements', to: base.decl };
  }
}
