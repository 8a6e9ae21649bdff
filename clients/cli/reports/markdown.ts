// A report for a pull-request comment. Nothing from the repository can become markup, a link or a mention.
import { markdownCode as code } from '../../../server/model/text.ts';
import { place, safe } from '../text/style.ts';
import type { Item, Report, Section } from './report.ts';

const MOST_ITEMS = 50;
/** GitHub refuses a comment of more than 65,536 characters. */
const MOST_CHARACTERS = 60_000;

const PLAIN_WORD = /^[("]?[\p{L}\p{N}→]+(?:-\p{L}+)*[)":;,]*$|^\(?\d+\.\d+[);]*$/u;

/** A word that is more than letters is a name, a path or a pattern, and is set as code. */
const prose = (text: string): string =>
  safe(text).replaceAll(/\S+/g, (word) => {
    if (PLAIN_WORD.test(word)) return word;
    const name = word.replace(/(?<=.)[:;,]$/, '');
    return code(name) + word.slice(name.length);
  });

function renderItem({ at, label, text, detail }: Item): string {
  const head = [label && `**${label}**`, at && code(place(at)), prose(text)].filter(Boolean).join(' ');
  return `- ${head}${detail ? `<br>${code(detail)}` : ''}`;
}

function renderSection({ title, items, most }: Section, limit: number | undefined): string[] {
  const shown = items.slice(0, limit ?? most ?? MOST_ITEMS);
  const rest = shown.length < items.length ? [`- … and ${items.length - shown.length} more`] : [];
  return ['', `### ${prose(title)} (${items.length})`, '', ...shown.map(renderItem), ...rest];
}

export function renderMarkdown({ gate, headline, sections }: Report, limit?: number): string[] {
  const filled = sections.filter(({ items }) => items.length > 0);
  const lines = [`## knockon ${gate}`, '', prose(headline), ...filled.flatMap((each) => renderSection(each, limit))];
  let size = 0;
  const fitting = lines.filter((line) => (size += line.length + 1) <= MOST_CHARACTERS || limit !== undefined);
  return fitting.length < lines.length
    ? [...fitting, '', `Cut to fit a comment; run \`knockon ${gate}\` for all.`]
    : lines;
}
