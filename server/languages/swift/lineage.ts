// A type's extensions and supertypes, and the declarations of a name in all of those.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap, groupBy, NONE, unique } from '../../model/collections.ts';
import { isTypeKind } from '../../model/kinds.ts';
import { Published } from '../../../workers/languages/swift/terms.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import { NO_ENV, type Env } from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { envOf, selfType, substitute } from '../../resolve/evaluator/generics.ts';
import { CROWD, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { symbolBases } from '../../resolve/kit/members.ts';
import { builtin, headOf, isLibrary, isOpen, isProtocol, library, type Head } from './forms.ts';

/** More than this means a generic that inherits from ever larger versions of itself. */
const MAX_ANCESTORS = 200;

export const isExtension = (decl: Decl | undefined): boolean => decl?.kind === 'block' && decl.qualifier !== '';

export const extendedBy = shared(UNKNOWN, (ev: Evaluator, block: Decl): Type => ev.type(block.file, block.type));

/** The type that a declaration is a member of. */
export function ownerOf(ev: Evaluator, { parent }: Decl): Type {
  if (isExtension(parent)) return extendedBy(ev, parent!);
  return parent && isTypeKind(parent.kind) ? selfType(ev, parent) : UNKNOWN;
}

/** Its declaration and then its extensions, which may be written under an alias. */
export const partsOf = shared(NONE, (ev: Evaluator, head: Head): readonly Decl[] => {
  const name = typeof head === 'string' ? head.slice(head.lastIndexOf('.') + 1) : head.name;
  const aliases = ev.view.published(Published.alias(name)).map((alias) => alias.name);
  const blocks = flatMap(unique([name, ...aliases]), (each) => ev.view.published(Published.extension(each)));
  const own = blocks.filter((block) => headOf(extendedBy(ev, block)) === head);
  return typeof head === 'string' ? own : [head, ...own];
});

const split = (type: Type): readonly Type[] => (type.kind === 'intersection' ? flatMap(type.parts, split) : [type]);

/** The type of an enum's raw values, if it has them. */
export function rawTypeOf(ev: Evaluator, decl: Decl): Type | undefined {
  const first = decl.kind === 'enum' ? symbolBases(ev, decl)[0] : undefined;
  const isRaw =
    first?.kind === 'named'
      ? !isProtocol(first)
      : first && isLibrary(first) && /^@(U?Int\d*|\w*Float\d*)$/.test(first.name);
  return isRaw ? first : undefined;
}

export const basesIn = (ev: Evaluator, part: Decl): readonly Type[] =>
  part.bases.length === 0 ? NONE : flatMap(symbolBases(ev, part), split);

const basesOf = shared(NONE, (ev: Evaluator, head: Head): readonly Type[] => {
  const bases = flatMap(partsOf(ev, head), (part) => basesIn(ev, part));
  if (typeof head === 'string' || head.kind !== 'enum') return bases;
  // An enum with no payloads is hashable without saying so.
  if (!rawTypeOf(ev, head)) return [...bases, builtin(ev, 'Hashable')];
  return [builtin(ev, 'RawRepresentable'), ...bases.slice(1), builtin(ev, 'Hashable')];
});

export interface Lineage {
  /** The type itself, its superclasses and then its protocols, in terms of its own type parameters. */
  types: ReadonlyMap<Head, Type>;
  /** Whether it may have members that are not known. */
  isOpen: boolean;
  /** Whether it may have supertypes that are not. */
  isForeign: boolean;
}

export const lineageOf = shared(
  { types: new Map(), isOpen: true, isForeign: true },
  (ev: Evaluator, start: Head): Lineage => {
    const found = new Map<Head, Type>([[start, typeof start === 'string' ? library(ev, start) : selfType(ev, start)]]);
    let isBroken = false;
    for (const [head, type] of found) {
      for (const base of found.size > MAX_ANCESTORS ? NONE : basesOf(ev, head)) {
        const next = headOf(base);
        if (next === undefined) isBroken = true;
        else if (!found.has(next)) found.set(next, type.kind === 'named' ? substitute(ev, base, envOf(type)) : base);
      }
    }
    const isLate = ([head, type]: [Head, Type]) => Number(head !== start && isProtocol(type));
    const types = new Map([...found].toSorted((a, b) => isLate(a) - isLate(b)));
    const all = [...found.values()];
    return { types, isOpen: isBroken || all.some(isOpen), isForeign: isBroken || all.some(isLibrary) };
  },
);

export const inherits = (ev: Evaluator, head: Head, base: Head): boolean => lineageOf(ev, head).types.has(base);

/** The parameter of a protocol only repeats the name of an associated type. */
const isMember = (decl: Decl): boolean =>
  decl.kind !== 'type-parameter' || decl.parent!.kind !== 'interface' || !decl.parent!.generics.includes(decl);

export const ownMembers = sharedPair(NONE, (ev: Evaluator, head: Head, name: string): readonly Decl[] =>
  flatMap(partsOf(ev, head), (part) => ev.view.child(part, name)).filter(isMember),
);

/** It depends on every member, so it is only for a crowd of supertypes, in which each name would be sought in all. */
const membersByName = shared(new Map(), (ev: Evaluator, head: Head): ReadonlyMap<string, readonly Decl[]> => {
  const parts = flatMap([...lineageOf(ev, head).types.keys()], (each) => partsOf(ev, each));
  return groupBy(flatMap(parts, (part) => ev.view.children(part)).filter(isMember), ({ name }) => name);
});

/** Nearest first. */
export const allMembers = sharedPair(NONE, (ev: Evaluator, head: Head, name: string): readonly Decl[] => {
  const { types } = lineageOf(ev, head);
  if (types.size > CROWD) return membersByName(ev, head).get(name) ?? NONE;
  return flatMap([...types.keys()], (each) => ownMembers(ev, each, name));
});

/** A type as an instance of one of its supertypes. */
export function seenAs(ev: Evaluator, type: Type, base: Head): Type | undefined {
  const head = headOf(type);
  if (head === base) return type;
  const open = head === undefined ? undefined : lineageOf(ev, head).types.get(base);
  return open && type.kind === 'named' ? substitute(ev, open, envOf(type)) : open;
}

/** The arguments for the type parameters that a member of a type can mention. */
export function envFor(ev: Evaluator, type: Type, member: Decl): Env {
  const owner = isExtension(member.parent) ? headOf(extendedBy(ev, member.parent!)) : member.parent;
  if (typeof owner !== 'object' || owner.generics.length === 0 || owner.kind === 'interface') return NO_ENV;
  const seen = seenAs(ev, type, owner);
  return seen?.kind === 'named' ? envOf(seen) : NO_ENV;
}

/** The type that `Self` is in a type or an extension. In a protocol that is a parameter, with the extension's bounds. */
export const selfIn = shared(UNKNOWN, (ev: Evaluator, scope: Decl): Type => {
  const type = isExtension(scope) ? extendedBy(ev, scope) : selfType(ev, scope);
  const parameter = type.kind === 'named' && isProtocol(type) ? ev.view.child(type.decl, 'Self')[0] : undefined;
  const bounds = flatMap(ev.typesOf(scope.file, scope.params), split);
  const exact = bounds.find((each) => each.kind === 'named' && /^(struct|enum)$/.test(each.decl.kind));
  return exact ?? ev.types.compound('intersection', [parameter ? ev.types.parameter(parameter) : type, ...bounds]);
});

export const boundsOfParameter = (ev: Evaluator, parameter: Decl): readonly Type[] => {
  const type = declaredType(ev, parameter);
  return type === UNKNOWN ? NONE : split(type);
};
