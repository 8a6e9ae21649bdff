// The rpcs as `routes` lists them: once for each service that has a handler.
import type { Graph } from '../graph/graph.ts';
import type { SourceFile } from '../graph/source-file.ts';
import { groupBy } from '../model/collections.ts';
import type { Task } from '../scheduler/task.ts';
import { describeSymbol, locate } from './describe.ts';
import { suspectsOf } from './doubt/index.ts';
import { Subject } from './doubt/subject.ts';
import type { Caller, RouteInfo } from './route-answers.ts';
import { listRpcs } from '../contracts/rpcs.ts';

export function* rpcRoutes(graph: Graph, serviceOf: (file: SourceFile) => string): Task<RouteInfo[]> {
  const routes: RouteInfo[] = [];
  for (const { symbol, name, handlers, callers } of listRpcs(graph)) {
    const label = `RPC /${name}`;
    const callerOf = ({ file, start, from }: { file: SourceFile; start: number; from: string }): Caller => ({
      ...locate(file, start),
      request: label,
      symbol: from,
      service: serviceOf(file),
    });
    const suspects = yield* suspectsOf(graph, new Subject(graph, symbol));
    const row = {
      label,
      method: 'RPC',
      path: `/${name}`,
      ...locate(symbol.decl!.file, symbol.decl!.nameStart),
      callers: callers.filter(({ file }) => !file.isTest).map(callerOf),
      tests: callers.filter(({ file }) => file.isTest).map(callerOf),
      possible: suspects.flatMap(({ entry: { source: file }, start, from, reason }) =>
        file && reason.endsWith('type unknown') ? callerOf({ file, start, from }) : [],
      ),
    };
    const served = groupBy(
      handlers.filter(({ isTest }) => !isTest),
      ({ decl }) => serviceOf(decl!.file),
    );
    if (served.size === 0) routes.push({ ...row, service: serviceOf(symbol.decl!.file), handler: null });
    for (const [service, [first, ...others]] of served) {
      const more = others.length > 0 && { otherHandlers: others.map(describeSymbol) };
      routes.push({ ...row, service, handler: describeSymbol(first!), ...more });
    }
  }
  return routes;
}
