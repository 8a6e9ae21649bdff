// The services of a repository as boxes, with an arrow from each to those that it requests.
import { groupBy, unique } from '../../../server/model/collections.ts';
import { plural } from '../../../server/model/text.ts';
import type { RoutesAnswer } from '../../../server/queries/routes.ts';
import { renderMermaid } from './render.ts';

/** An arrow with more routes than this shows their number. */
const MAX_NAMED = 4;

export function drawServices({ routes, total }: RoutesAnswer): string[] {
  const links = routes.flatMap(({ label, service: to, callers, possible }) => [
    ...callers.map(({ service: from }) => ({ from, to, label, isSure: true })),
    ...possible.map(({ service: from }) => ({ from, to, label, isSure: false })),
  ]);
  const between = links.filter(({ from, to, isSure }) => isSure || from !== to);
  const edges = Array.from(groupBy(between, ({ from, to }) => `${from}\0${to}`).values(), (all) => {
    const dashed = !all.some(({ isSure }) => isSure);
    const labels = unique(all.filter(({ isSure }) => dashed || isSure).map(({ label }) => label));
    return {
      from: all[0]!.from,
      to: all[0]!.to,
      dashed,
      label: labels.length > MAX_NAMED ? plural(labels.length, 'route') : labels.join('\n'),
    };
  });
  const served = groupBy(routes, ({ service }) => service);
  const nodes = unique([...served.keys(), ...edges.map(({ from }) => from)]).map((id) => ({
    id,
    file: '',
    label: served.has(id) ? `${id}\n${plural(served.get(id)!.length, 'route')}` : id,
  }));
  return [
    renderMermaid({ nodes, edges }),
    ...(routes.length < total ? [`  %% Only ${routes.length} of ${total} routes are drawn.`] : []),
  ];
}
