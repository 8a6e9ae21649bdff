// Small helpers for text that people read. Whatever comes from a repository goes through `safe`.
import picocolors from 'picocolors';
import { parseId } from '../../../server/model/ids.ts';
import { number, plural, safe } from '../../../server/model/text.ts';
import type { Count, Location } from '../../../server/queries/answers.ts';

const { env, stdout } = process;

/** Does nothing unless standard output is a terminal that wants colour. */
export const color = picocolors.createColors(stdout.isTTY === true && !env.NO_COLOR && env.TERM !== 'dumb');

export { number, plural, safe };

/** In the form that terminals and editors turn into a link. */
export const place = ({ file, line, column }: Location): string => `${safe(file)}:${line}:${column}`;

export const isModule = (id: string): boolean => parseId(id)?.kind === 'module';

/** `Container.name` of an id; a module goes by its path. */
export function shortName(id: string): string {
  const parsed = parseId(id);
  return safe(parsed ? parsed.qualifiedName || parsed.path : id);
}

/** `email (3), name (1) and 2 more`. */
export function countList(counts: readonly Count[], most = 8): string {
  const shown = counts.slice(0, most).map(({ name, count }) => `${safe(name)} (${number(count)})`);
  return shown.join(', ') + (counts.length > most ? ` and ${number(counts.length - most)} more` : '');
}

/** The line that says a list was cut; none if it was not. */
export const cutNotice = (shown: number, total: number, indent = ''): string[] =>
  shown < total ? [color.dim(`${indent}… ${number(total - shown)} more; --limit ${total} shows all`)] : [];

/** Cuts a line to fit what is left of a terminal's width. Piped output is left whole. */
export function fit(text: string, used: number): string {
  const room = Math.max(40, (stdout.isTTY && stdout.columns ? stdout.columns : Infinity) - used);
  return text.length > room ? `${[...text].slice(0, room - 1).join('')}…` : text;
}
