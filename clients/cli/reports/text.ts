// A report for a terminal.
import { color, cutNotice, fit, place, safe } from '../text/style.ts';
import type { Report, Section } from './report.ts';

const PAINT = { error: color.red, warning: color.yellow, plain: String };

function renderSection({ title, level, items, most }: Section, limit: number | undefined): string[] {
  const shown = items.slice(0, limit ?? most);
  const width = shown.reduce((widest, { label = '' }) => Math.max(widest, label.length), 0);
  const lines = shown.flatMap(({ at, label, text, detail }) => [
    `  ${[label?.padEnd(width), at && color.cyan(place(at)), safe(text)].filter(Boolean).join('  ')}`,
    ...(detail ? [color.dim(`      ${fit(safe(detail), 6)}`)] : []),
  ]);
  return [
    color.bold(PAINT[level ?? 'plain'](safe(title))),
    ...lines,
    ...cutNotice(shown.length, items.length, '  '),
    '',
  ];
}

/** The verdict comes last, where it is still on the screen. */
export function renderText({ headline, sections }: Report, limit?: number): string[] {
  const filled = sections.filter(({ items }) => items.length > 0);
  return [...filled.flatMap((section) => renderSection(section, limit)), color.bold(safe(headline))];
}
