import type { Graph } from '../../graph/graph.ts';
import { DeclFlag } from '../../model/kinds.ts';
import type { SymbolPlace } from './answers.ts';

/** Where a symbol's code is: its definition rather than a prototype. An external package has no file. */
export function placeOf(graph: Graph, id: string): SymbolPlace {
  const { qualifiedName: name, kind, decl: first } = graph.symbol(id)!;
  if (!first) return { id, name, kind, file: '', line: 0 };
  const hasBody = ({ flags }: { flags: number }) => !(flags & DeclFlag.Bodiless);
  const { file, nameStart } = hasBody(first) ? first : (graph.declarations(id).find(hasBody) ?? first);
  return { id, name, kind, file: file.path, line: file.facts.position(nameStart).line };
}
