// Fits an answer into an agent's context. Field names stay those of `--json`; lists are cut, and each cut is told.

const MAX_CHARACTERS = 24_000;
/** For lists inside the items of a list, such as a flow's path. */
const MAX_INNER_ITEMS = 10;

function cut(value: unknown, limit: number, inList: boolean): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value))
    return value.slice(0, limit).map((item) => cut(item, Math.min(limit, MAX_INNER_ITEMS), true));
  const kept: Record<string, unknown> = {};
  for (const [key, field] of Object.entries(value)) {
    // At the top an empty list is the answer; in each item of a list it is only noise.
    if (inList && Array.isArray(field) && field.length === 0) continue;
    kept[key] = cut(field, limit, inList);
    if (Array.isArray(field) && field.length > limit) kept[`${key}Omitted`] = field.length - limit;
  }
  return kept;
}

/** The lists that a request may have cut by itself, each with the field that counts all of it. */
const TOTALS = {
  consumers: 'total',
  dependencies: 'total',
  flows: 'total',
  tests: 'total',
  impactedNodes: 'total',
  possible: 'possibleTotal',
};

/** One line of JSON. A list `x` that was cut has `xOmitted` beside it. */
export function compact(answer: object, limit: number): string {
  const kept = cut(answer, limit, false) as Record<string, unknown>;
  for (const [key, totalKey] of Object.entries(TOTALS)) {
    const [list, total] = [kept[key], kept[totalKey]];
    if (Array.isArray(list) && typeof total === 'number' && total > list.length)
      kept[`${key}Omitted`] = total - list.length;
  }
  const text = JSON.stringify(kept);
  return text.length > MAX_CHARACTERS && limit > 1 ? compact(answer, Math.floor(limit * 0.75)) : text;
}
