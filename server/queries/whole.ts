// The uses of a value that take all of it, so that any of its keys may be read or called from there on.
import type { Edge } from '../graph/entry.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { EdgeFlag, isCallableKind, isTypeKind } from '../model/kinds.ts';
import { isImportLine, isModuleId } from './consumers.ts';

const MEMBER_FOLLOWS = /^(?:\([^()]*\))?\s*(?:[?!]?\.[^.[]|::)/;
/** `const { a, b } = use()`, with no rest. */
const IS_TAKEN_APART = /\{[^{}.]*\}\s*=\s*(?:await\s+)?(?:\w+\.)*$/;

/** The site neither imports the target nor goes on to members by name. Of a call, that is asked about the result. */
export function takesWhole(edge: Edge): boolean {
  const { file, start, end, site, flags } = edge;
  if (isImportLine(edge) || site < 0 || flags & (EdgeFlag.Write | EdgeFlag.Implicit)) return false;
  return (
    !MEMBER_FOLLOWS.test(file.facts.readRange(end, end + 80)) && !IS_TAKEN_APART.test(file.facts.readBefore(start, 200))
  );
}

/** The values that a symbol is a part of, nearest first. The last may be the function that returns them. */
export function valuesAround(graph: Graph, symbol: GraphSymbol): GraphSymbol[] {
  const found: GraphSymbol[] = [];
  for (let inner = symbol; ; inner = found.at(-1)!) {
    const outer = graph.symbol(graph.container(inner.id) ?? '');
    if (!outer || isModuleId(outer.id) || (isTypeKind(outer.kind) && outer.kind !== 'enum')) return found;
    if (isCallableKind(outer.kind)) return inner.decl!.parent!.kind === 'shape' ? [...found, outer] : found;
    found.push(outer);
  }
}
