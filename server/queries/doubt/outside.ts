// With a root below the top of a repository, the rest of it is in no graph. Its text is searched for the names.
import { formatOf } from '../../graph/formats.ts';
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { Subject } from './subject.ts';

/** The words by which code outside the root could name a symbol. */
export function wordsOutside(graph: Graph, symbol: GraphSymbol): string[] {
  if (!symbol.decl || symbol.isTest) return [];
  const subject = new Subject(graph, symbol);
  return subject.isVisibleIn('../') ? [...subject.names] : [];
}

/** Whether a file there could use a symbol at all. */
export function canUse(path: string): boolean {
  const { nature } = formatOf(path);
  return nature === 'code' || nature === 'template' || nature === 'settings';
}
