import { expect } from 'vitest';
import { mayServe } from '../../server/contracts/http/may-serve.ts';
import { routesOf } from '../../server/contracts/http/routes.ts';
import { listRoutes } from '../../server/queries/routes.ts';
import { finish } from '../../server/scheduler/task.ts';
import { load } from '../support/fixture.ts';

export async function answerFor(fixture) {
  const { graph } = await load(fixture);
  const isNamed = ({ decl } = {}) => decl?.file.exposure.isAlwaysNamed?.(decl);
  const handlers = [...finish(routesOf(graph)).byHandler.keys()].filter((id) => isNamed(graph.symbol(id)));
  expect(
    handlers.filter((id) => !mayServe(graph, id)),
    'the handlers that are ruled out',
  ).toEqual([]);
  return finish(listRoutes(graph));
}

/** Each route as its label and its handler's name. An inline handler has none. */
export async function routesIn(fixture) {
  const { routes } = await answerFor(fixture);
  const nameOf = ({ handler }) =>
    !handler ? ' → library' : handler.name.includes(' ') ? '' : ` → ${handler.qualifiedName}`;
  return routes.map((route) => route.label + nameOf(route)).toSorted();
}

/** What became of each request: `→` a route that serves it, `?` one that may, or `✗`. It goes by its file and line. */
export async function requestsIn(fixture) {
  const { routes, unmatched } = await answerFor(fixture);
  const at = ({ file, line }) => `${file.replace(/.*\//, '')}:${line}`;
  const found = routes.flatMap(({ label, callers, tests, possible }) => [
    ...[...callers, ...tests].map((each) => `${at(each)} → ${label}`),
    ...possible.map((each) => `${at(each)} ? ${label}`),
  ]);
  const all = new Set([...found, ...unmatched.map((each) => `${at(each)} ✗ ${each.request}`)]);
  return [...all].toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}
