// The edges from code to a schema: a use of what stands for a declaration, and a handler of an rpc.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap, NONE, uniqueBy } from '../../model/collections.ts';
import type { Site } from '../../model/facts.ts';
import { DeclFlag, EdgeFlag, type EdgeKind } from '../../model/kinds.ts';
import { shared } from '../database/memo.ts';
import type { Target } from '../evaluator/binding.ts';
import type { Evaluator } from '../evaluator/evaluator.ts';
import { selfType } from '../evaluator/generics.ts';
import { isDeclared, type Type } from '../evaluator/types.ts';
import { basesOf, findMember } from '../kit/members.ts';
import { counterpartOf, type Counterpart } from './counterparts.ts';

export interface SchemaLink {
  to: Decl;
  kind: EdgeKind;
  flags: number;
}

function kindOf(ev: Evaluator, site: Site, generated: Decl, { decl, side }: Counterpart): EdgeKind {
  if (site.kind === 'imports' || site.kind === 're-exports') return site.kind;
  if (decl.kind === 'field' || decl.kind === 'enum-member') return 'accesses-property';
  if (decl.kind !== 'method') return ev.language.symbols.edgeKind(site, generated);
  // A stub's method is also handed on uncalled, as to `promisify`.
  return (side === 'client' || side === 'either') && !(site.flags & EdgeFlag.Key) ? 'requests' : 'references';
}

export function schemaLinks(ev: Evaluator, site: Site, targets: readonly Target[]): readonly SchemaLink[] {
  let links: SchemaLink[] | undefined;
  for (const { decl, flags = 0 } of targets) {
    const found = counterpartOf(ev, decl);
    if (!found || found.isHolder || (!decl.parent && decl.file.isOurs)) continue;
    (links ??= []).push({ to: found.decl, kind: kindOf(ev, site, decl, found), flags: site.flags | flags });
  }
  if (!links) return NONE;
  // The overloads that tie stand for one declaration.
  const distinct = uniqueBy(links, ({ to }) => to);
  const mask = EdgeFlag.WrongArity | EdgeFlag.SecondName | (distinct.length === 1 ? EdgeFlag.Ambiguous : 0);
  for (const link of distinct) link.flags &= ~mask;
  return distinct;
}

/** The rpc that one serves who overrides a member. */
export function rpcBehind(ev: Evaluator, member: Decl): Decl | undefined {
  const found = counterpartOf(ev, member);
  return found?.decl.kind === 'method' && (found.side === 'server' || found.side === 'either') ? found.decl : undefined;
}

/** Whether a type stands for the server's side of a service. */
export function isServerType(ev: Evaluator, type: Type): boolean {
  const found = isDeclared(type) ? counterpartOf(ev, type.decl) : undefined;
  return found?.decl.kind === 'interface' && found.side !== 'client';
}

const serverBases = shared([], (ev: Evaluator, owner: Decl): readonly Type[] =>
  flatMap(basesOf(ev, ev.types.declared('named', owner, selfArguments(ev, owner))), (base) => {
    if (!isDeclared(base) || !(base.decl.file.isOursOrDerived || base.decl.file.generatedFrom)) return [];
    return !counterpartOf(ev, base.decl) ? serverBases(ev, base.decl) : isServerType(ev, base) ? [base] : [];
  }),
);

function selfArguments(ev: Evaluator, owner: Decl): readonly Type[] {
  const self = selfType(ev, owner);
  return isDeclared(self) ? self.args : NONE;
}

/**
 * The rpcs that a method serves by having the name of a generated base's. The types of its parameters are not
 * compared, since they are often a library's.
 */
export function rpcsThrough(ev: Evaluator, member: Decl, bases: readonly Type[]): readonly Decl[] {
  if (bases.length === 0 || member.flags & DeclFlag.Static) return NONE;
  const isOverloaded = ev.view.child(member.parent!, member.name).filter(({ key }) => key !== member.key).length > 0;
  const fits = ({ decl }: Target) =>
    member.qualifier !== '' || !isOverloaded || decl.params.length === member.params.length;
  const inherited = flatMap(bases, (base) => findMember(ev, base, member.name).targets).filter(fits);
  return flatMap(inherited, ({ decl }) => rpcBehind(ev, decl) ?? []);
}

export const rpcsServedBy = (ev: Evaluator, member: Decl, owner: Decl): readonly Decl[] =>
  member.kind === 'method' && owner.bases.length > 0 ? rpcsThrough(ev, member, serverBases(ev, owner)) : NONE;
