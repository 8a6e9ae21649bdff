// Members that are related by `overrides` edges, at any distance.
import type { Edge } from '../graph/entry.ts';
import type { Graph } from '../graph/graph.ts';
import { perGraph } from '../graph/per-graph.ts';
import { cached, NONE, reachable } from '../model/collections.ts';
import { isPackageId } from '../model/ids.ts';
import { isMemberKind } from '../model/kinds.ts';

/** `unless` holds `EdgeFlag` bits: an edge with one of them is not followed. */
type Step = (graph: Graph, id: string, unless?: number) => readonly string[];

/** Each member of a hierarchy asks about the others, so a graph keeps the steps that were taken. */
function stepAlong(edgesOf: (graph: Graph, id: string) => readonly Edge[], end: 'from' | 'to'): Step {
  const stepsUnless = perGraph((graph, unless: number) => {
    const known = new Map<string, readonly string[]>();
    const isFollowed = ({ kind, flags }: Edge) => kind === 'overrides' && !(flags & unless);
    const next = (id: string) =>
      edgesOf(graph, id).flatMap((edge) => (isFollowed(edge) && !isPackageId(edge[end]) ? edge[end] : []));
    return (id: string) => known.get(id) ?? cached(known, id, () => next(id));
  });
  return (graph, id, unless = 0) => stepsUnless(graph, unless)(id);
}

const above = stepAlong((graph, id) => graph.outgoing(id), 'to');
const below = stepAlong((graph, id) => graph.incoming(id), 'from');

function isMember(graph: Graph, id: string): boolean {
  const symbol = graph.symbol(id);
  return symbol !== undefined && isMemberKind(symbol.kind);
}

const closure = (graph: Graph, id: string, step: (id: string) => readonly string[]): string[] =>
  isMember(graph, id) ? reachable(id, step) : [];

/** The members that a member overrides with none between. */
export const basesOf = (graph: Graph, id: string): readonly string[] => (isMember(graph, id) ? above(graph, id) : NONE);

/** Which members a search goes to, and on from. */
type Admits = (id: string) => boolean;

const admitted = (ids: readonly string[], admits?: Admits): readonly string[] => (admits ? ids.filter(admits) : ids);

/** The interface and base members that a member overrides, nearest first. */
export const overridden = (graph: Graph, id: string, admits?: Admits): string[] =>
  closure(graph, id, (each) => admitted(above(graph, each), admits));

/** The members that override or implement a member, nearest first. */
export const overriders = (graph: Graph, id: string, admits?: Admits): string[] =>
  closure(graph, id, (each) => admitted(below(graph, each), admits));

/** The members that have to keep the same name as a member: its bases, all their overriders, and so on. */
export const namesakes = (graph: Graph, id: string, unless?: number): string[] =>
  closure(graph, id, (each) => [...above(graph, each, unless), ...below(graph, each, unless)]);
