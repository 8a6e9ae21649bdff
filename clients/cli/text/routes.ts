// Each service's routes, with who requests them.
import { groupBy } from '../../../server/model/collections.ts';
import type { Caller, RouteInfo } from '../../../server/queries/route-answers.ts';
import type { RoutesAnswer } from '../../../server/queries/routes.ts';
import { color, cutNotice, isModule, number, place, plural, safe, shortName } from './style.ts';

const MAX_CALLERS = 5;

const nameOf = ({ symbol }: Caller): string => (isModule(symbol) ? '(top level)' : shortName(symbol));

/** A count, and the first of them. */
const folded = (callers: readonly Caller[], what: string): string[] =>
  callers.length > 0
    ? [
        `    ${what}: ${color.dim(place(callers[0]!) + (callers.length > 1 ? ` and ${number(callers.length - 1)} more` : ''))}`,
      ]
    : [];

function renderRoute(route: RouteInfo): string[] {
  const { label, handler, callers, tests, possible, partial } = route;
  // An inline handler is named after its route.
  const name = !handler
    ? route.method === 'RPC'
      ? '(no known handler)'
      : '(a library)'
    : label.startsWith(handler.name.split(' ')[0]!) && handler.name.includes(' ')
      ? ''
      : safe(handler.qualifiedName);
  const hidden = callers.length - MAX_CALLERS;
  return [
    `  ${[color.bold(safe(label)) + (partial ? ' (mount not found)' : ''), name, color.dim(place(handler ?? route))].filter(Boolean).join('  ')}`,
    ...(route.otherHandlers ?? []).map((each) => `    also ${safe(each.qualifiedName)}  ${color.dim(place(each))}`),
    ...callers.slice(0, MAX_CALLERS).map((caller) => `    ← ${nameOf(caller)}  ${color.dim(place(caller))}`),
    ...(hidden > 0 ? [color.dim(`    … ${number(hidden)} more; --json shows all`)] : []),
    ...folded(tests, 'in tests'),
    ...folded(possible, 'possible'),
  ];
}

export function renderRoutes({ routes, total, unmatched, unmatchedTotal, unknown }: RoutesAnswer): string[] {
  const services = [...groupBy(routes, ({ service }) => service)];
  const lost = unmatched.map((caller) => `  ${safe(caller.request)}  ${nameOf(caller)}  ${color.dim(place(caller))}`);
  const totals = [
    plural(total, 'route'),
    ...(unmatchedTotal > 0 ? [`${plural(unmatchedTotal, 'request')} with no route`] : []),
    ...(unknown > 0 ? [`${plural(unknown, 'request')} whose path is not known`] : []),
  ];
  return [
    ...services.flatMap(([service, own]) => [color.bold(safe(service)), ...own.flatMap(renderRoute), '']),
    ...cutNotice(routes.length, total),
    ...(lost.length > 0
      ? [color.bold('Requests that match no route'), ...lost, ...cutNotice(lost.length, unmatchedTotal, '  '), '']
      : []),
    totals.join(', '),
  ];
}
