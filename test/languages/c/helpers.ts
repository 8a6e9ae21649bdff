import { EdgeFlag } from '../../../server/model/kinds.ts';

const allEdges = (graph) => graph.files().flatMap((file) => graph.edgesIn(file.path));

/** The edges of a kind as `from -> to`, by id, sorted and without repeats. */
export const edges = (graph, kind) =>
  [...new Set(allEdges(graph).flatMap((edge) => (edge.kind === kind ? `${edge.from} -> ${edge.to}` : [])))].toSorted();

/** The lines, sorted and without repeats, of the edges that have a flag. */
export const linesWith = (graph, flag) => [
  ...new Set(
    allEdges(graph).flatMap((edge) => (edge.flags & EdgeFlag[flag] ? edge.file.facts.position(edge.start).line : [])),
  ),
];

export const unbound = (graph) =>
  graph.files().flatMap((file) => graph.unboundIn(file.path).map((site) => `${site.name}: ${site.reason}`));
