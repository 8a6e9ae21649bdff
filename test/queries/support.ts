// Asks questions of a marked fixture, and words the answers in the fixture's own labels.
import { finish } from '../../server/scheduler/task.ts';
import { impact, usages } from '../../server/queries/impact.ts';
import { load } from '../support/fixture.ts';

export async function project(fixture) {
  const loaded = await load(fixture);
  const { graph, markers, id } = loaded;
  const symbol = (label) => graph.symbol(id(label));
  const labelOf = ({ file, line, column }) =>
    markers
      .find((each) => each.path === file && each.line === line && each.column === column)
      ?.label.replace('=', '') ?? `${file}:${line}:${column}`;
  return {
    ...loaded,
    symbol,
    /** The labels of the markers at some places; a place with no marker is spelled out. */
    labels: (places) => places.map(labelOf),
    at: (places, label) => places.find((place) => labelOf(place) === label),
    usages: (label, options) => finish(usages(graph, symbol(label), options)),
    impact: (label, options) => finish(impact(graph, symbol(label), options)),
  };
}
