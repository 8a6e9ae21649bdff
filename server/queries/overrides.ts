// Members that are related by `overrides` edges, at any distance.
import type { Edge } from '../graph/entry.ts';
import type { Graph } from '../graph/graph.ts';
import { cached, NONE, reachable, tableIn } from '../model/collections.ts';
import { isPackageId } from '../model/ids.ts';
import { isMemberKind } from '../model/kinds.ts';

/** `unless` holds `EdgeFlag` bits: an edge with one of them is not followed. */
type Step = (graph: Graph, id: string, unless?: number) => readonly string[];

/** Each member of a hierarchy asks about the others, so a graph keeps the steps that were taken. */
function stepAlong(edgesOf: (graph: Graph, id: string) => Edge[], end: 'from' | 'to'): Step {
  const known = new WeakMap<Graph, Map<number, Map<string, readonly string[]>>>();
  return (graph, id, unless = 0) => {
    const steps = tableIn(
      cached(known, graph, () => new Map()),
      unless,
    );
    return cached(steps, id, () => {
      const edges = edgesOf(graph, id).filter(({ kind, flags }) => kind === 'overrides' && !(flags & unless));
      return edges.map((edge) => edge[end]).filter((next) => !isPackageId(next));
    }) as readonly string[];
  };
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

/** The interface and base members that a member overrides, nearest first. */
export const overridden = (graph: Graph, id: string, unless?: number): string[] =>
  closure(graph, id, (each) => above(graph, each, unless));

/** The members that override or implement a member, nearest first. */
export const overriders = (graph: Graph, id: string, unless?: number): string[] =>
  closure(graph, id, (each) => below(graph, each, unless));

/** The members that have to keep the same name as a member: its bases, all their overriders, and so on. */
export const namesakes = (graph: Graph, id: string, unless?: number): string[] =>
  closure(graph, id, (each) => [...above(graph, each, unless), ...below(graph, each, unless)]);
