// The rpcs of a graph. A client `requests` one and a handler `implements` it, so the rpc is what joins the two.
import type { Edge } from '../graph/entry.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { unique, uniqueBy } from '../model/collections.ts';
import { compareText } from '../model/hash.ts';
import { dotted, isRpcId, packageOfSchema, SchemaKey } from '../model/schema.ts';

export interface Rpc {
  symbol: GraphSymbol;
  /** As on the wire: `package.Service/Method`. */
  name: string;
  handlers: GraphSymbol[];
  /** The sites that call it through a stub, by file and position. */
  callers: Edge[];
}

/** Whether an edge runs from a handler to its rpc. */
export const isServing = ({ kind, to }: Pick<Edge, 'kind' | 'to'>): boolean => kind === 'implements' && isRpcId(to);

export const hasServices = (graph: Graph): boolean => graph.candidatePaths('published', SchemaKey.services).length > 0;

/** The rpcs that a symbol handles. */
export const rpcsOf = (graph: Graph, id: string): string[] =>
  hasServices(graph) ? unique(graph.outgoing(id).flatMap((edge) => (isServing(edge) ? edge.to : []))) : [];

export const handlersOf = (graph: Graph, id: string): string[] =>
  isRpcId(id) ? unique(graph.incoming(id).flatMap((edge) => (isServing(edge) ? edge.from : []))) : [];

/** What runs for a route's handler: an rpc's own handlers if any is known outside tests, and else itself. */
export function serversOf(graph: Graph, id: string): string[] {
  const real = handlersOf(graph, id).filter((each) => !graph.symbol(each)?.isTest);
  return real.length > 0 ? real : [id];
}

export const callersOf = (graph: Graph, rpc: string): Edge[] =>
  graph.incoming(rpc).filter(({ kind }) => kind === 'requests');

const wireName = ({ decl, name }: GraphSymbol): string =>
  `${dotted(packageOfSchema(decl!.file), decl!.parent!.name)}/${name}`;

/** The rpcs that a target such as `RPC /depot.Tariffs/Quote` names. The word and the first slash may be left out. */
export function rpcsNamed(graph: Graph, target: string): GraphSymbol[] {
  const [, wanted, name] = /^(?:RPC )?\/?([\w.]+\/(\w+))$/.exec(target) ?? [];
  return name ? graph.symbolsNamed(name).filter((each) => isRpcId(each.id) && wireName(each) === wanted) : [];
}

/** By name. One that several copies of a schema declare is there once. */
export function listRpcs(graph: Graph): Rpc[] {
  const symbols = graph.candidatePaths('published', SchemaKey.services).flatMap((path) => graph.symbolsIn(path));
  const rpcs = uniqueBy(symbols, ({ id }) => id).filter(({ id }) => isRpcId(id));
  return rpcs
    .map((symbol) => ({
      symbol,
      name: wireName(symbol),
      handlers: handlersOf(graph, symbol.id).flatMap((id) => graph.symbol(id) ?? []),
      callers: callersOf(graph, symbol.id),
    }))
    .toSorted((a, b) => compareText(a.name, b.name) || compareText(a.symbol.id, b.symbol.id));
}
