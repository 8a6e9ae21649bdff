// The text of `path`: each chain as its sites, from the start towards the end.
import type { Link, PathAnswer } from '../../../server/queries/answers.ts';
import { doubtSections, verdict } from './doubt.ts';
import { certaintyNotes, section, siteLines, type Row } from './sites.ts';
import { color, cutNotice, plural, safe, shortName } from './style.ts';

const rowOf = (link: Link): Row => ({ ...link, verb: link.kind, owner: '', notes: certaintyNotes(link) });

const titleOf = (links: readonly Link[]): string =>
  [links[0]!.from, ...links.map(({ to }) => to)].map(shortName).join(' → ');

export function renderPath(answer: PathAnswer): string[] {
  const { chains, total, deeper, complete, possibleTotal, blindSpots } = answer;
  const [from, to] = [safe(answer.from.qualifiedName), safe(answer.to.qualifiedName)];
  const doubt = possibleTotal + blindSpots.length > 0 ? verdict(answer) : [];
  if (total === 0) {
    return [
      complete ? `${from} does not depend on ${to}.` : `No chain from ${from} to ${to} was found.`,
      ...doubtSections(answer, 'Could hide one'),
      ...(deeper ? [color.yellow('A longer chain may lie beyond this depth.')] : []),
      ...doubt,
    ];
  }
  // Row by row, since a terminal's rows are grouped by file, and a chain may come back to one.
  const linesOf = (links: readonly Link[]) => links.flatMap((link) => siteLines([rowOf(link)], '  '));
  return [
    ...chains.flatMap((links) => section(titleOf(links), linesOf(links))).slice(1),
    ...cutNotice(chains.length, total),
    '',
    color.bold(`${from} depends on ${to}: ${plural(total, 'shortest chain')}.`),
    ...doubt,
  ];
}
