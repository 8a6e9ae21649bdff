import type { Graph } from '../../graph/graph.ts';
import type { Decl } from '../../graph/source-file.ts';
import { DeclFlag } from '../../model/kinds.ts';
import type { SymbolInfo } from '../answers.ts';
import { describeSymbol } from '../describe.ts';

const hasBody = ({ flags }: Decl): boolean => !(flags & DeclFlag.Bodiless);

/** A symbol where its code is: at its definition rather than a prototype. */
export function placeOf(graph: Graph, id: string): SymbolInfo {
  const symbol = graph.symbol(id)!;
  const definition = symbol.decl && !hasBody(symbol.decl) ? graph.declarations(id).find(hasBody) : undefined;
  return describeSymbol({ ...symbol, decl: definition ?? symbol.decl });
}
