// A library that gives a class its base may read that class's fields and call its methods, with no site in the repository.
import { is } from '../../frameworks/kit/known.ts';
import type { Graph } from '../../graph/graph.ts';
import { perGraph } from '../../graph/per-graph.ts';
import { unique } from '../../model/collections.ts';
import { isPackageId } from '../../model/ids.ts';
import { DeclFlag, EdgeFlag } from '../../model/kinds.ts';
import type { Subject } from '../doubt/subject.ts';
import { foreignBases } from '../foreign.ts';

/** Whether it is marked as an override, and of nothing in the repository. */
function overridesUnseen(graph: Graph, { symbol, decl, file: { facts } }: Subject): boolean {
  const before = facts.readBefore(decl.nameStart, decl.nameStart - decl.start + 1).slice(1);
  const after = facts.readRange(decl.nameEnd, decl.nameEnd + 200);
  const isMarked = /\boverride\b/i.test(before) || /^\([^{;]*\)[\w ]* override\b/.test(after);
  return isMarked && !graph.outgoing(symbol.id).some(({ kind, to }) => kind === 'overrides' && !isPackageId(to));
}

/**
 * A method that the repository calls is taken to be its own, unless it is an override or passes the call on. Standard bases are
 * far commoner and use far less, so for them that goes for a field too, and for what tests call where overrides are marked.
 */
function mayBeForBase(graph: Graph, subject: Subject, isStandard: boolean): boolean {
  const { symbol, decl, file } = subject;
  const isDynamic = file.exposure.isDynamic?.(file);
  if (symbol.kind === 'field' && isDynamic && !isStandard) return true;
  const passesOn = (site: number) => {
    const { flags, owner, name } = file.facts.site(site);
    return owner === decl.index && name === decl.name && (flags & EdgeFlag.NamesBase) !== 0;
  };
  const sparesTests = !isStandard || isDynamic || file.exposure.isStructural;
  return (
    graph.incoming(symbol.id).every((edge) => sparesTests && edge.file.isTest) ||
    file.facts.sitesIn(decl.start, decl.end).some(passesOn) ||
    overridesUnseen(graph, subject)
  );
}

/** Whether a type has a base that is standard, and one that is not. It may have a base for each of its members. */
const kindsOfBases = perGraph((graph, id: string): boolean[] => {
  const bases = foreignBases(graph, id).filter(({ name, isStandard }) => !(isStandard && is('markerBases', name)));
  return unique(bases.map(({ isStandard }) => isStandard));
});

/** The class through whose base a library may use a member: its own, or one around that, as for `class Meta`. */
export function openedBy(graph: Graph, subject: Subject): string[] {
  const { symbol, decl } = subject;
  if (symbol.isTest || !subject.isMember() || decl.flags & DeclFlag.Key) return [];
  if (!(decl.flags & (DeclFlag.Exported | DeclFlag.Protected)) && !decl.file.exposure.isDynamic?.(decl.file)) return [];
  const opens = (isStandard: boolean) => mayBeForBase(graph, subject, isStandard);
  const heir = subject.containers().find(({ id }) => kindsOfBases(graph, id).some(opens));
  return heir ? [heir.id] : [];
}
