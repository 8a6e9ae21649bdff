// Members that are related by `overrides` edges, at any distance.
import type { Graph } from '../graph/graph.ts';
import { isPackageId } from '../model/ids.ts';
import { isMemberKind } from '../model/kinds.ts';

function closure(graph: Graph, id: string, step: (id: string) => string[]): string[] {
  const symbol = graph.symbol(id);
  if (!symbol || !isMemberKind(symbol.kind)) return [];
  const found = new Set([id]);
  for (const each of found) for (const next of step(each)) if (!isPackageId(next)) found.add(next);
  return [...found].slice(1);
}

const above = (graph: Graph, id: string): string[] =>
  graph.outgoing(id).flatMap((edge) => (edge.kind === 'overrides' ? edge.to : []));

const below = (graph: Graph, id: string): string[] =>
  graph.incoming(id).flatMap((edge) => (edge.kind === 'overrides' ? edge.from : []));

/** The interface and base members that a member overrides, nearest first. */
export const overridden = (graph: Graph, id: string): string[] => closure(graph, id, (each) => above(graph, each));

/** The members that override or implement a member, nearest first. */
export const overriders = (graph: Graph, id: string): string[] => closure(graph, id, (each) => below(graph, each));

/** The members that have to keep the same name as a member: its bases, all their overriders, and so on. */
export const namesakes = (graph: Graph, id: string): string[] =>
  closure(graph, id, (each) => [...above(graph, each), ...below(graph, each)]);
