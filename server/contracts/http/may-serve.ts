// Rules a function out as a handler from the files that name it, without reading all routes.
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { isPackageId } from '../../model/ids.ts';
import { EdgeFlag } from '../../model/kinds.ts';
import { bindingsOf, isRpcId } from '../../model/schema.ts';
import type { Term } from '../../model/sketch.ts';
import { unitOf } from '../units.ts';
import { isRoutedByPath } from './provides.ts';

const termsOf = (file: SourceFile) => unitOf(file)?.sketch.terms ?? [];

/** A route gets its handler from a path, an annotation, or a sketch's term: a name, or a function that is written in place. */
export function mayServe(graph: Graph, id: string): boolean {
  const decl = graph.symbol(id)?.decl;
  if (!decl) return isPackageId(id);
  if (isRpcId(id)) return graph.declarations(id).some((each) => bindingsOf(each).length > 0);
  const { file, start, end, annotations } = decl;
  if (annotations.length > 0 || isRoutedByPath(graph, file)) return true;
  // Its own term is reached only through its name.
  const own = decl.kind === 'function' && decl.name !== 'default' ? unitOf(file)?.at('values', decl.nameStart) : [];
  const isInside = (term: Term, at: number) =>
    term.op === 'function' && start <= term.at && term.at < end && !own?.some((each) => each.id === at);
  if (termsOf(file).some(isInside)) return true;
  return graph
    .incoming(id)
    .some(
      (edge) =>
        edge.flags & EdgeFlag.SecondName ||
        isRoutedByPath(graph, edge.file) ||
        termsOf(edge.file).some((term) => term.op === 'name' && term.at === edge.start),
    );
}
