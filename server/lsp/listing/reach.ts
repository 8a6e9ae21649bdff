// The listings of flows and of tests.
import { number, plural } from '../../model/text.ts';
import { describeSymbol } from '../../queries/describe.ts';
import type { Flow, FlowsAnswer, ReachingTest, TestsAnswer } from '../../queries/flows/answers.ts';
import type { Listing, Row } from '../common/listing.ts';
import type { EditorView } from '../view.ts';
import { plain } from '../wording.ts';
import { cutNotice, listing, phrase, symbolRow } from './rows.ts';

/** Steps come breadth-first, so those that are kept have their callers. */
const MAX_STEPS = 200;

function flowRow(view: EditorView, { label, path, steps = [], criticality, nodeCount, fileCount }: Flow): Row {
  const rowAt = (index: number, note: string) =>
    symbolRow(view, describeSymbol(view.graph.symbol(path[index]!)!), note);
  const size = `${plural(nodeCount, 'step')} in ${plural(fileCount, 'file')}`;
  const note = phrase([criticality.toFixed(2), size, steps.length > MAX_STEPS && `${MAX_STEPS} listed`]);
  const rows = [{ ...rowAt(0, note), label: plain(label) }];
  for (const { parent, dispatch } of steps.slice(1, MAX_STEPS)) {
    const row = rowAt(rows.length, dispatch ? 'dispatch' : '');
    (rows[parent]!.children ??= []).push(row);
    rows.push(row);
  }
  return rows[0]!;
}

export const listFlows = (view: EditorView, { flows, total }: FlowsAnswer): Listing =>
  listing(
    'Flows',
    [total === 0 ? 'No flows' : `${plural(total, 'flow')}, most critical first`, cutNotice(flows.length, total)],
    [{ role: 'symbols', title: 'Flows', rows: flows.map((flow) => flowRow(view, flow)) }],
  );

export function listTests(view: EditorView, answer: TestsAnswer): Listing {
  const { targets, tests, total, possible, unreached, complete, doubts } = answer;
  const rows = (list: ReachingTest[], prefix?: string) =>
    list.map((test) => symbolRow(view, test, phrase([prefix, `distance ${test.distance}`])));
  const more = doubts.length > 1 && `and ${number(doubts.length - 1)} more`;
  const target = targets.length === 1 ? targets[0] : undefined;
  const laidOut = listing(
    `Tests that reach ${target ? target.qualifiedName || target.file : 'the change'}`,
    [
      total === 0 && !complete ? 'No known tests' : plural(total, 'test'),
      cutNotice(tests.length, total),
      !complete && phrase(['May be incomplete', phrase([doubts[0], more])], ': '),
    ],
    [
      { role: 'symbols', title: 'Tests', rows: rows(tests) },
      { role: 'doubt', title: 'Possible', rows: rows(possible, 'possible') },
      { role: 'symbols', title: 'Not reached', rows: unreached.map((each) => symbolRow(view, each, 'not reached')) },
    ],
  );
  return { ...laidOut, target: target?.id };
}
