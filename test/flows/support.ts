import { flowsOf, traceFlows } from '../../server/queries/flows/flow-set.ts';
import { listFlows } from '../../server/queries/flows/list.ts';
import { parseId } from '../../server/model/ids.ts';
import { finish } from '../../server/scheduler/task.ts';
import { load } from '../support/fixture.ts';

export const describeSet = (set) => set.ranked.map((entry) => set.flow(entry, true));

/** Every flow in full. They are derived from the last ones asked for, unless `fresh` is set. */
export const describeFlows = (graph, { fresh = false } = {}) =>
  describeSet(finish(fresh ? traceFlows(graph) : flowsOf(graph)));

export const nameOf = (id) => parseId(id).qualifiedName;

export async function flowsIn(fixture, options) {
  return finish(listFlows((await load(fixture)).graph, options)).flows;
}
