// Turns the places and symbols of answers into rows with an editor's URIs and ranges.
import { groupBy } from '../../model/collections.ts';
import { number, safe } from '../../model/text.ts';
import type { Location, SymbolInfo } from '../../queries/answers.ts';
import type { Listing, Row, Section } from '../common/listing.ts';
import { nameRangeOf, zeroBased, type EditorView } from '../view.ts';

type Words = (string | false | undefined)[];

export const phrase = (words: Words, separator = ', '): string => words.filter(Boolean).join(separator);

export function placeRow({ uris }: EditorView, place: Location, length: number, label: string, note: string): Row {
  const range = { start: zeroBased(place), end: zeroBased({ ...place, column: place.column + length }) };
  return { label: safe(label), note: safe(note), file: safe(place.file), uri: uris.uriOf(place.file), range };
}

export function siteRow(view: EditorView, site: Location & { name: string; context: string }, note: string): Row {
  return { ...placeRow(view, site, site.name.length, site.context.trim(), note), name: safe(site.name) };
}

export function symbolRow(view: EditorView, symbol: SymbolInfo, note: string): Row {
  const isFile = symbol.kind === 'module';
  const row = placeRow(view, symbol, 0, isFile ? symbol.file : symbol.qualifiedName, note);
  const decl = view.graph.symbol(symbol.id)?.decl;
  const range = decl?.file.path === symbol.file && !isFile ? nameRangeOf(decl) : row.range;
  return { ...row, range, kind: symbol.kind };
}

/** Sites on one line would look like the same row twice. */
export const oncePerLine = (rows: readonly Row[]): Row[] =>
  Array.from(groupBy(rows, ({ uri, range }) => `${range.start.line} ${uri}`).values(), ([first, ...rest]) => ({
    ...first!,
    note: phrase([first!.note, rest.length > 0 && `${rest.length + 1} on this line`]),
  }));

export const cutNotice = (shown: number, total: number): string | false =>
  shown < total && `The first ${number(shown)} are listed`;

export const listing = (title: string, sentences: Words, sections: Section[]): Listing => ({
  title: safe(title),
  summary: safe(`${phrase(sentences, '. ')}.`),
  sections: sections.filter(({ rows }) => rows.length > 0),
});
