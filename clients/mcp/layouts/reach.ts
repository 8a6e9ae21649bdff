// The answers about flows and tests, as an agent reads them.
import { plural } from '../../../server/model/text.ts';
import type { Flow, FlowsAnswer, ReachingTest, TestsAnswer } from '../../../server/queries/flows/answers.ts';
import type { Layout } from '../pages.ts';
import { nameOf, phrase, plainRows, symbolRow } from '../rows.ts';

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
