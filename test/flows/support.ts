import { changesIn } from '../../server/gates/diff/comparison.ts';
import { flowsOf, traceFlows } from '../../server/queries/flows/flow-set.ts';
import { listFlows } from '../../server/queries/flows/list.ts';
import { testsOfChange } from '../../server/queries/flows/selection.ts';
import { parseId } from '../../server/model/ids.ts';
import { finish } from '../../server/scheduler/task.ts';
import { comparisonOf } from '../gates/support.ts';
import { load } from '../support/fixture.ts';

export const describeSet = (set) => set.ranked.map((entry) => set.flow(entry, true));

/** Every flow in full. They are derived from the last ones asked for, unless `fresh` is set. */
export const describeFlows = (graph, { fresh = false } = {}) =>
  describeSet(finish(fresh ? traceFlows(graph) : flowsOf(graph)));

export const nameOf = (id) => parseId(id).qualifiedName;

export async function flowsIn(fixture, options) {
  return finish(listFlows((await load(fixture)).graph, options)).flows;
}

/** The files that `tests` selects for some edits, and whether it is sure of them. */
export async function select(files, edits) {
  const comparison = await comparisonOf(files, edits);
  const listed = Object.keys(edits).map((path) => ({ path, change: 'modified' }));
  const { files: selected, complete } = finish(
    testsOfChange({ ...comparison, listed, changes: finish(changesIn(comparison)) }),
  );
  return [selected, complete];
}
