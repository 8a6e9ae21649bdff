// The bases and subtypes of a type, and above all the bases that are not the repository's.
import type { Edge, Entry } from '../graph/entry.ts';
import type { Graph } from '../graph/graph.ts';
import { perGraph } from '../graph/per-graph.ts';
import type { Decl } from '../graph/source-file.ts';
import { append, cached, flatMap, reachable } from '../model/collections.ts';
import type { DeclId } from '../model/expr.ts';
import { isPackageId } from '../model/ids.ts';
import { isTypeKind } from '../model/kinds.ts';

export interface ForeignBase {
  /** Its last name, as spelled. */
  name: string;
  /** It is of the standard library, which calls what it declares and looks for nothing else. */
  isStandard: boolean;
}

const heritage = new WeakMap<Entry, Map<DeclId, ForeignBase[]>>();

function basesIn({ source, resolution }: Entry): Map<DeclId, ForeignBase[]> {
  const found = new Map<DeclId, ForeignBase[]>();
  for (let site = 0; site < source!.facts.siteCount; site++) {
    const outcome = resolution!.outcome(site);
    if (outcome === 'bound' || outcome === 'local') continue;
    const { kind, name, owner } = source!.facts.site(site);
    if (kind === 'extends' || kind === 'implements') append(found, owner, { name, isStandard: outcome === 'builtin' });
  }
  return found;
}

function writtenOn(graph: Graph, { file, index }: Decl): ForeignBase[] {
  const entry = graph.entries.get(file.path)!;
  return cached(heritage, entry, () => basesIn(entry)).get(index) ?? [];
}

const isRoot = ({ name, isStandard }: ForeignBase): boolean => isStandard && /^object$/i.test(name);

/** How many bases are written on a declaration. The one that every class has is left out, as it adds nothing. */
export const countBases = (graph: Graph, decl: Decl): number =>
  decl.bases.length && decl.bases.length - writtenOn(graph, decl).filter(isRoot).length;

const isClause = ({ kind }: Edge): boolean => kind === 'extends' || kind === 'implements';

const above = perGraph((graph, id: string) =>
  graph.outgoing(id).flatMap((edge) => (isClause(edge) && !isPackageId(edge.to) ? edge.to : [])),
);

const below = perGraph((graph, id: string) => graph.incoming(id).flatMap((edge) => (isClause(edge) ? edge.from : [])));

/** Those that are the repository's, at any distance. */
export const ownBases = (graph: Graph, id: string): string[] => reachable(id, (each) => above(graph, each));

/** The repository's types that one extends itself, in the order in which they are written. */
export function extendedBy(graph: Graph, id: string): string[] {
  const edges = graph.symbol(id)?.decl?.bases.length ? graph.outgoing(id) : [];
  return edges.flatMap(({ kind, to }) => (kind === 'extends' && !isPackageId(to) ? to : []));
}

/** Like `ownBases`, without what is only implemented. */
export const supertypesOf = (graph: Graph, id: string): string[] => reachable(id, (each) => extendedBy(graph, each));

export const subtypesOf = (graph: Graph, id: string): string[] => reachable(id, (each) => below(graph, each));

const writtenOnType = perGraph((graph, id: string) =>
  graph.declarations(id).flatMap((decl) => writtenOn(graph, decl).filter((base) => !isRoot(base))),
);

/** At any distance. A base that was not found counts. */
export const foreignBases = perGraph((graph, id: string): ForeignBase[] =>
  isTypeKind(graph.symbol(id)?.kind ?? 'module')
    ? flatMap([id, ...ownBases(graph, id)], (each) => writtenOnType(graph, each))
    : [],
);
