// A package that gives a class its base may read that class's fields and call its methods, with no site in the repository.
import type { Graph } from '../../graph/graph.ts';
import { DeclFlag, EdgeFlag } from '../../model/kinds.ts';
import type { Subject } from '../doubt/subject.ts';
import { foreignBases } from '../foreign.ts';

/** A method that the repository calls is taken to be its own, unless it passes the call on to a base. */
function mayBeForBase(graph: Graph, { symbol, decl, file }: Subject): boolean {
  if (symbol.kind === 'field' && file.exposure.isDynamic?.(file)) return true;
  const passesOn = (site: number) => {
    const { flags, owner } = file.facts.site(site);
    return owner === decl.index && (flags & EdgeFlag.NamesBase) !== 0;
  };
  return (
    graph.incoming(symbol.id).every((edge) => edge.file.isTest) || file.facts.sitesNamed([decl.name]).some(passesOn)
  );
}

/** The class through whose base a package may use a member: its own, or one around that, as for `class Meta`. */
export function openedBy(graph: Graph, subject: Subject): string[] {
  const { symbol, decl } = subject;
  if (symbol.isTest || !subject.isMember() || decl.flags & DeclFlag.Key) return [];
  if (!(decl.flags & (DeclFlag.Exported | DeclFlag.Protected)) && !decl.file.exposure.isDynamic?.(decl.file)) return [];
  const heir = subject.containers().find(({ id }) => foreignBases(graph, id).some(({ isStandard }) => !isStandard));
  return heir && mayBeForBase(graph, subject) ? [heir.id] : [];
}
