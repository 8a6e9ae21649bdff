import { cached } from '../model/collections.ts';
import type { Graph } from './graph.ts';

/** Keeps the answer for each key as long as its graph lives. It is for what many symbols ask about one file or type. */
export function perGraph<K, V>(find: (graph: Graph, key: K) => V): (graph: Graph, key: K) => V {
  const known = new WeakMap<Graph, Map<K, V>>();
  return (graph, key) =>
    cached(
      cached(known, graph, () => new Map<K, V>()),
      key,
      () => find(graph, key),
    );
}
