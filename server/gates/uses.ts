// Whether anything uses a symbol, for the gates that report what is not used.
import type { Edge } from '../graph/entry.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { isPackageId } from '../model/ids.ts';
import { DeclFlag } from '../model/kinds.ts';
import type { Task } from '../scheduler/task.ts';
import { directUses, memberUses, partsOf } from '../queries/consumers.ts';
import { doubtAbout } from '../queries/doubt/index.ts';
import { rpcsOf } from '../contracts/rpcs.ts';
import type { Doubt } from './answers.ts';
import { doubtOfFault, doubtOfPossible } from './places.ts';

/** The sites outside a symbol that lead to it or to its members. */
export function* outsideUses(graph: Graph, symbol: GraphSymbol): Task<Edge[]> {
  const parts = yield* partsOf(graph, symbol);
  const inside = new Set([symbol.id, ...parts.map((part) => part.symbol.id)]);
  const uses = [...(yield* directUses(graph, symbol.id)), ...(yield* memberUses(graph, symbol.id, parts))];
  return uses.map(({ edge }) => edge).filter(({ from }) => !inside.has(from));
}

/** What the language, a base type or a library calls needs no site of its own. */
export function isCalledImplicitly(graph: Graph, { id, kind, decl }: GraphSymbol): boolean {
  if (decl!.flags & (DeclFlag.Implicit | DeclFlag.Handler)) return true;
  if (rpcsOf(graph, id).length > 0) return true;
  if (kind !== 'method' && kind !== 'field') return false;
  const isForeignBase = (edge: Edge) => (edge.kind === 'extends' || edge.kind === 'implements') && isPackageId(edge.to);
  return (
    graph.outgoing(id).some((edge) => edge.kind === 'overrides') ||
    graph.outgoing(graph.container(id)!).some(isForeignBase)
  );
}

/** The places and unread files that could hold a use of a symbol. */
export function* hiddenUses(graph: Graph, symbol: GraphSymbol): Task<Doubt[]> {
  const { possible, blindSpots } = yield* doubtAbout(graph, symbol);
  return [...possible.map(doubtOfPossible), ...blindSpots.map(doubtOfFault)];
}
