// Answers `routes`: what each service serves, who requests it, and the requests that nothing here serves.
import { linksOf, type Link } from '../contracts/http/join.ts';
import { describeNeed } from '../contracts/http/needs.ts';
import { REST } from '../contracts/http/paths.ts';
import { labelOf, routesOf, type Route } from '../contracts/http/routes.ts';
import { serversOf } from '../contracts/rpcs.ts';
import type { Service } from '../contracts/services.ts';
import type { Graph } from '../graph/graph.ts';
import { append, uniqueBy } from '../model/collections.ts';
import { compareText } from '../model/hash.ts';
import type { Task } from '../scheduler/task.ts';
import { describeSymbol, locate } from './describe.ts';
import type { Caller, RouteInfo } from './route-answers.ts';
import { rpcRoutes } from './rpc-routes.ts';

export interface RoutesAnswer {
  routes: RouteInfo[];
  total: number;
  /** The requests that match no route. Those to another host, and those whose path is not known, are left out. */
  unmatched: Caller[];
  unmatchedTotal: number;
  /** How many requests have a path that is not known. */
  unknown: number;
}

export const nameOfService = ({ directory, family }: Service): string => `${directory || '.'} (${family})`;

export function* listRoutes(graph: Graph, { limit }: { limit?: number } = {}): Task<RoutesAnswer> {
  const { all, services } = yield* routesOf(graph);
  const links = (yield* linksOf(graph)).all;
  const callerOf = ({ need, file, from }: Link): Caller => ({
    ...locate(file, need.start),
    request: describeNeed(need),
    symbol: from,
    service: nameOfService(services.of(file)),
  });
  const byRoute = new Map<Route, Link[]>();
  // A URL that the program makes for its own route is no request.
  const requests = links.filter(({ need, file }) => need.kind !== 'link' || file.isTest);
  for (const link of requests) for (const route of link.routes) append(byRoute, route, link);

  const routes = all.map((route): RouteInfo => {
    // One call may have several URLs that come to the same.
    const bySureness = (byRoute.get(route) ?? []).toSorted((a, b) => +b.isSure - +a.isSure);
    const own = uniqueBy(bySureness, ({ file, need }) => `${need.start} ${file.path}`);
    const [handler, ...others] = serversOf(graph, route.handler).flatMap((id) => graph.symbol(id) ?? []);
    const label = labelOf(route);
    return {
      label,
      method: route.method,
      path: label.slice(route.method.length + 1),
      service: nameOfService(route.service),
      ...locate(route.file, route.start),
      handler: handler ? describeSymbol(handler) : null,
      ...(others.length > 0 && { otherHandlers: others.map(describeSymbol) }),
      ...(route.isPartial && { partial: true }),
      callers: own.filter(({ isSure, file }) => isSure && !file.isTest).map(callerOf),
      tests: own.filter(({ isSure, file }) => isSure && file.isTest).map(callerOf),
      possible: own.filter(({ isSure }) => !isSure).map(callerOf),
    };
  });
  for (const rpc of yield* rpcRoutes(graph, (file) => nameOfService(services.of(file)))) routes.push(rpc);
  routes.sort(
    (a, b) => compareText(a.service, b.service) || compareText(a.path, b.path) || compareText(a.method, b.method),
  );
  const lost = requests.filter(({ need, routes: served }) => served.length === 0 && need.isSure && !need.isOneOfMany);
  const unmatched = lost.filter(
    ({ isVague, need }) => !isVague && !(need.isOpen && need.address.segments.join('').includes(REST)),
  );
  return {
    routes: routes.slice(0, limit),
    total: routes.length,
    unmatched: unmatched.slice(0, limit).map(callerOf),
    unmatchedTotal: unmatched.length,
    unknown: lost.length - unmatched.length,
  };
}
