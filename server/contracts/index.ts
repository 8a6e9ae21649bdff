// The edges that run between services. They are no part of any file's resolution: they are joined from what files
// provide and need, when a question first asks, and only the files that read something which changed are read again.
import type { Edge } from '../graph/entry.ts';
import type { Graph } from '../graph/graph.ts';
import type { Task } from '../scheduler/task.ts';
import { edgesOf, Links, linksOf, type Link } from './http/join.ts';
import { mayServe } from './http/may-serve.ts';
import { routesOf } from './http/routes.ts';

const NO_LINKS = new Links(() => ({ routes: [], isSure: false }));

/** Reads no request of a repository that has no route. */
export function* linksIn(graph: Graph): Task<Links> {
  return (yield* routesOf(graph)).all.length > 0 ? yield* linksOf(graph) : NO_LINKS;
}

/** The requests that a handler serves, and those that it may. */
export function* linksTo(graph: Graph, id: string): Task<readonly Link[]> {
  const decl = graph.symbol(id)?.decl;
  // Most functions are ruled out sooner than all routes are read.
  const isQuicker = !graph.isWhole || (!routesOf.isBegun(graph) && decl?.file.exposure.isAlwaysNamed?.(decl));
  if (isQuicker && !mayServe(graph, id)) return [];
  return (yield* routesOf(graph)).byHandler.has(id) ? (yield* linksOf(graph)).to(id) : [];
}

export function* requestsTo(graph: Graph, id: string): Task<Edge[]> {
  return (yield* linksTo(graph, id)).flatMap(edgesOf).filter(({ to }) => to === id);
}

export function* requestsFrom(graph: Graph, id: string): Task<Edge[]> {
  return (yield* linksIn(graph)).from(id).flatMap(edgesOf);
}

export function* requestsIn(graph: Graph, path: string): Task<Edge[]> {
  return (yield* linksIn(graph)).in(path).flatMap(edgesOf);
}

/** Whether an edge comes from here. No site spells its target, and no compiler checks it. */
export const isJoined = ({ kind, site }: Edge): boolean => site < 0 && (kind === 'requests' || kind === 'references');
