// Members that are related by `overrides` edges, at any distance.
import type { Graph } from '../graph/graph.ts';
import { reachable } from '../model/collections.ts';
import { isPackageId } from '../model/ids.ts';
import { isMemberKind } from '../model/kinds.ts';

function closure(graph: Graph, id: string, step: (graph: Graph, id: string) => string[]): string[] {
  const symbol = graph.symbol(id);
  if (!symbol || !isMemberKind(symbol.kind)) return [];
  return reachable(id, (each) => step(graph, each).filter((next) => !isPackageId(next)));
}

/** `unless` holds `EdgeFlag` bits: an edge with one of them is not followed. */
const above = (graph: Graph, id: string, unless = 0): string[] =>
  graph.outgoing(id).flatMap((edge) => (edge.kind === 'overrides' && !(edge.flags & unless) ? edge.to : []));

const below = (graph: Graph, id: string, unless = 0): string[] =>
  graph.incoming(id).flatMap((edge) => (edge.kind === 'overrides' && !(edge.flags & unless) ? edge.from : []));

/** The interface and base members that a member overrides, nearest first. */
export const overridden = (graph: Graph, id: string, unless?: number): string[] =>
  closure(graph, id, (_, each) => above(graph, each, unless));

/** The members that override or implement a member, nearest first. */
export const overriders = (graph: Graph, id: string, unless?: number): string[] =>
  closure(graph, id, (_, each) => below(graph, each, unless));

/** The members that have to keep the same name as a member: its bases, all their overriders, and so on. */
export const namesakes = (graph: Graph, id: string, unless?: number): string[] =>
  closure(graph, id, (_, each) => [...above(graph, each, unless), ...below(graph, each, unless)]);
