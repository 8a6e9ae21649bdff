// What a compiler's language server lists as references. Unlike `usages`, it stops at second names
// and has only the sites that spell the symbol, under its own name or an imported one.
import type { Edge } from '../graph/entry.ts';
import type { Graph } from '../graph/graph.ts';
import { unique } from '../model/collections.ts';
import { EdgeFlag } from '../model/kinds.ts';
import type { Task } from '../scheduler/task.ts';
import { eachIncoming, isInReach } from './consumers.ts';
import { comparePlaces } from './describe.ts';
import { overridden, overriders } from './overrides.ts';

/** The symbols, and the members that they override or are overridden by. A compiler relates none by a passing alone. */
export const withRelatives = (graph: Graph, ids: readonly string[]): string[] =>
  unique(
    ids.flatMap((id) => [id, ...overridden(graph, id, EdgeFlag.Passed), ...overriders(graph, id, EdgeFlag.Passed)]),
  );

/** One edge for each site, by file and position. Declarations are not included. */
export function* references(graph: Graph, ids: readonly string[]): Task<Edge[]> {
  const found: Edge[] = [];
  for (const id of withRelatives(graph, ids)) {
    const counts = (edge: Edge) => ids.includes(id) || ids.some((own) => isInReach(graph, own, edge));
    yield* eachIncoming(graph, id, (edge) => !(edge.flags & EdgeFlag.Implicit) && counts(edge) && found.push(edge));
  }
  found.sort(comparePlaces);
  return found.filter((edge, index) => index === 0 || comparePlaces(edge, found[index - 1]!) !== 0);
}
