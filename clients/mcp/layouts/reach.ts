// The answers about flows, routes and tests, as an agent reads them.
import { plural } from '../../../server/model/text.ts';
import type { Flow, FlowsAnswer, ReachingTest, TestsAnswer } from '../../../server/queries/flows/answers.ts';
import type { RoutesAnswer } from '../../../server/queries/routes.ts';
import type { Layout } from '../pages.ts';
import { nameOf, phrase, plainRows, row, symbolRow } from '../rows.ts';

const flowValue = ({ label, entryPoint, line, criticality, nodeCount, fileCount }: Flow) => ({
  name: label,
  entryPoint,
  line,
  criticality: Number(criticality.toFixed(2)),
  size: `${plural(nodeCount, 'step')} in ${plural(fileCount, 'file')}`,
});

export const flowsLayout = ({ flows, total }: FlowsAnswer): Layout => ({
  head: { total },
  lists: { flows: { rows: plainRows(flows.map(flowValue)), total } },
});

/** Needs the flow's tree. */
export function stepsLayout(flow: Flow): Layout {
  const { path, steps = [] } = flow;
  const rows = steps.map(({ file, line, parent, dispatch }, index) => ({
    file,
    value: phrase([
      `${line} ${nameOf(path[index]!)}`,
      parent >= 0 && `from ${nameOf(path[parent]!)}`,
      dispatch && 'dispatch',
    ]),
  }));
  return { head: flowValue(flow), lists: { steps: { rows } } };
}

const routeRow = (route: RoutesAnswer['routes'][number]) =>
  row(route, [
    route.label,
    route.partial && 'prefix unknown',
    route.handler ? `handled by ${route.handler.qualifiedName} in ${route.handler.file}` : 'no known handler',
    plural(route.callers.length, 'known caller'),
    plural(route.tests.length, 'test'),
    route.possible.length > 0 && `${route.possible.length} possible`,
  ]);

export const routesLayout = ({ routes, total, unmatched, unmatchedTotal, unknown }: RoutesAnswer): Layout => ({
  head: { total, requestsWithUnknownPath: unknown },
  lists: {
    routes: { rows: routes.map(routeRow), total },
    unmatched: { rows: unmatched.map((at) => row(at, [at.request])), total: unmatchedTotal, brief: 1000 },
  },
});

const testRow = (test: ReachingTest) => symbolRow(test, `distance ${test.distance}`);

export function testsLayout(answer: TestsAnswer): Layout {
  const { files, tests, total, possible, possibleTotal, doubts, unreached, complete } = answer;
  return {
    // A part of the files would be run as if it were all of them.
    head: { files, total },
    complete,
    lists: {
      tests: { rows: tests.map(testRow), total },
      possible: { rows: possible.map(testRow), total: possibleTotal, brief: 500 },
      doubts: { rows: plainRows(doubts), brief: 1000 },
      unreached: { rows: unreached.map((symbol) => symbolRow(symbol)), brief: 500 },
    },
  };
}
