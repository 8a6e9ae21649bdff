// What a compiler's language server lists as references. Unlike `usages`, it stops at second names
// and has only the sites that spell the symbol, under its own name or an imported one.
import type { Edge } from '../graph/entry.ts';
import type { Graph } from '../graph/graph.ts';
import { reachable, unique } from '../model/collections.ts';
import { isPackageId } from '../model/ids.ts';
import { EdgeFlag, isMemberKind } from '../model/kinds.ts';
import type { Task } from '../scheduler/task.ts';
import { isInReach } from './consumers.ts';
import { comparePlaces } from './describe.ts';

/** The symbols, and the members that they override or are overridden by. A compiler relates none by a passing alone. */
export function withRelatives(graph: Graph, ids: readonly string[]): string[] {
  const towards = (id: string, end: 'from' | 'to') =>
    reachable(id, (each) => graph.statedOverrides(each).flatMap((edge) => (isPackageId(edge[end]) ? [] : edge[end])));
  const isMember = (id: string) => isMemberKind(graph.symbol(id)?.kind ?? 'module');
  return unique(ids.flatMap((id) => (isMember(id) ? [id, ...towards(id, 'to'), ...towards(id, 'from')] : id)));
}

/** One edge for each site, by file and position. Declarations are not included. */
export function* references(graph: Graph, ids: readonly string[]): Task<Edge[]> {
  const found: Edge[] = [];
  for (const id of withRelatives(graph, ids)) {
    const counts = (edge: Edge) => ids.includes(id) || ids.some((own) => isInReach(graph, own, edge));
    for (const entry of graph.naming(id)) {
      for (const edge of entry.edgesTo(id)) if (!(edge.flags & EdgeFlag.Implicit) && counts(edge)) found.push(edge);
      yield;
    }
  }
  found.sort(comparePlaces);
  return found.filter((edge, index) => index === 0 || comparePlaces(edge, found[index - 1]!) !== 0);
}
