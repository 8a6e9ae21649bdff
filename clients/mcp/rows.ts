// A place as one short line of an answer: `12:5 calls in send, as Account | return greet(to);`.
import { parseId } from '../../server/model/ids.ts';
import type { Completeness, Location, SymbolInfo } from '../../server/queries/answers.ts';
import type { List, Row } from './pages.ts';

type Words = (string | false | undefined)[];

/** Enough to tell what a site does. The agent reads the file for more. */
const MAX_SOURCE = 48;

export const phrase = (words: Words): string => words.filter(Boolean).join(', ');

/** `Container.name` of an id; a module goes by its path. */
export const nameOf = (id: string): string => parseId(id)?.qualifiedName || parseId(id)?.path || id;

export const inside = (id: string): string => (parseId(id)?.qualifiedName ? ` in ${nameOf(id)}` : '');

/** Of a long line, the part around a name. */
export function excerpt({ context, name }: { context: string; name: string }): string {
  const text = context.replaceAll(/\s+/g, ' ');
  if (text.length <= MAX_SOURCE) return text;
  const before = Math.max(0, MAX_SOURCE - name.length) >> 1;
  const from = Math.max(0, Math.min(text.indexOf(name) - before, text.length - MAX_SOURCE));
  // The cut may fall inside a surrogate pair.
  const part = text.slice(from, from + MAX_SOURCE).replace(/\p{Surrogate}/gu, '');
  return `${from > 0 ? '…' : ''}${part}${from + MAX_SOURCE < text.length ? '…' : ''}`;
}

export const row = ({ file, line, column }: Location, words: Words, source?: string): Row => ({
  file,
  value: `${line}:${column} ${phrase(words)}${source ? ` | ${source}` : ''}`,
});

export const symbolRow = (symbol: SymbolInfo, ...notes: Words): Row =>
  row(symbol, [symbol.kind === 'module' ? 'module' : `${symbol.kind} ${symbol.qualifiedName}`, ...notes]);

export const certainty = ({ dispatch, ambiguous }: { dispatch?: true; ambiguous?: true }): Words => [
  dispatch && 'dispatch',
  ambiguous && 'ambiguous overload',
];

export const plainRows = (values: readonly unknown[]): Row[] => values.map((value) => ({ value }));

export const doubtLists = ({ possible, possibleTotal, blindSpots }: Completeness): Record<string, List> => ({
  possible: {
    rows: possible.map((site) => row(site, [site.reason], excerpt(site))),
    total: possibleTotal,
    brief: 1000,
  },
  blindSpots: { rows: blindSpots.map(({ file, message }) => ({ file, value: message })), brief: 500 },
});
