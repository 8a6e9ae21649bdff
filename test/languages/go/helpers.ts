import { EdgeFlag } from '../../../server/model/kinds.ts';

/** Opens a fixture whose root is the module `example.com/app`. */
export const inModule = (fixture) => {
  const [, indent] = /^([ \t]*)\/\/- /m.exec(fixture);
  return `${indent}//- go.mod\n${indent}module example.com/app\n${fixture}`;
};

const shortName = (graph, id) => graph.symbol(id).qualifiedName;

/** The edges of some kinds as `from kind to`, sorted, without repeats. */
export function edges(graph, ...kinds) {
  const all = graph.files().flatMap((file) => graph.edgesIn(file.path));
  const chosen = all.filter((edge) => kinds.includes(edge.kind));
  const lines = chosen.map(({ from, kind, to }) => `${shortName(graph, from)} ${kind} ${shortName(graph, to)}`);
  return [...new Set(lines)].toSorted();
}

export const unbound = (graph) =>
  graph.files().flatMap((file) => graph.unboundIn(file.path).map((site) => `${site.name}: ${site.reason}`));

export const wrongCalls = (graph) =>
  graph.files().flatMap((file) => graph.edgesIn(file.path).filter((edge) => edge.flags & EdgeFlag.WrongArity));
