/** Every site that could not be bound, with its cause. */
export const unboundOf = (graph) =>
  graph.files().flatMap(({ path }) => graph.unboundIn(path).map(({ name, reason }) => `${name}: ${reason}`));
