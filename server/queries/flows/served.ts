// What routes and requests add to the network. It depends on many files, so it is outlined for each graph.
import { edgesOf } from '../../contracts/http/join.ts';
import { labelOf, routesOf } from '../../contracts/http/routes.ts';
import { linksIn } from '../../contracts/index.ts';
import { serversOf } from '../../contracts/rpcs.ts';
import type { Graph } from '../../graph/graph.ts';
import { unique } from '../../model/collections.ts';
import type { Annotation } from '../../model/declaration.ts';
import { isRpcId } from '../../model/schema.ts';
import type { Task } from '../../scheduler/task.ts';
import type { Catalog } from './catalog.ts';
import type { LinkKind } from './outline.ts';

export interface Served {
  links: Partial<Record<LinkKind, Int32Array>>;
  /** Pairs of what may request a route, and a symbol that then runs. */
  guesses: Int32Array;
  triggers: [number, Annotation][];
  /** The handlers and the middleware of all routes. */
  nodes: ReadonlySet<number>;
  /** Test code with a request that leads nowhere known, and so may lead anywhere. */
  strays: number[];
}

export function* outlineServed(graph: Graph, catalog: Catalog): Task<Served> {
  const { all } = yield* routesOf(graph);
  const [calls, uses, guesses, strays]: [number[], number[], number[], number[]] = [[], [], [], []];
  const linked = new Set<string>();
  const add = (pairs: number[], from: string, to: string) => {
    const key = `${pairs === guesses} ${pairs === calls} ${from} ${to}`;
    if (to && to !== from && !linked.has(key) && linked.add(key)) pairs.push(catalog.add(from), catalog.add(to));
  };
  for (const link of (yield* linksIn(graph)).all) {
    const { from, routes, isSure, file, need } = link;
    for (const { kind, to } of edgesOf(link)) add(kind === 'requests' ? calls : uses, from, to);
    for (const { handler, middleware } of routes)
      for (const id of isSure ? middleware : [handler, ...middleware]) add(isSure ? uses : guesses, from, id);
    if (file.isTest && routes.length === 0 && need.kind !== 'text') strays.push(catalog.add(from));
  }
  const handled = all.filter(({ handler }) => handler !== '');
  const ids = unique(all.flatMap(({ handler, middleware }) => [handler, ...middleware])).filter(Boolean);
  return {
    links: { calls: Int32Array.from(calls), uses: Int32Array.from(uses) },
    guesses: Int32Array.from(guesses),
    triggers: handled.flatMap((route) => {
      const trigger = { name: route.method, argument: labelOf(route).slice(route.method.length + 1) };
      const servers = serversOf(graph, route.handler).filter((id) => !isRpcId(id));
      return servers.map((id): [number, Annotation] => [catalog.add(id), trigger]);
    }),
    nodes: new Set(ids.map((id) => catalog.add(id))),
    strays: unique(strays),
  };
}
