// Fits an answer into an agent's context, a page at a time. The server keeps nothing between pages: a cursor says how far
// each list has been read, and holds a hash of what was read, so that it is refused once the answer has changed under it.
import { groupBy } from '../../server/model/collections.ts';
import { UserError } from '../../server/model/errors.ts';
import { hashText } from '../../server/model/hash.ts';

export const DEFAULT_LIMIT = 50;
const MAX_CHARACTERS = 24_000;

/** Rows that have a file are grouped under it. */
export interface Row {
  file?: string;
  value: unknown;
}

export interface List {
  rows: Row[];
  /** Where the request gave only the first rows. */
  total?: number;
  /** Makes it a side list, which has this many characters until the main lists are read, and is the first to shrink. */
  brief?: number;
}

export interface Layout {
  /** On the first page, and never cut. */
  head: Record<string, unknown>;
  /** On every page. */
  complete?: boolean;
  lists: Record<string, List>;
}

export interface Paging {
  limit?: number;
  cursor?: string;
}

function offsetsOf(cursor: string | undefined): number[] {
  if (cursor === undefined) return [];
  if (!/^[\da-z]+(\.\d{1,9})+$/.test(cursor)) throw new UserError('cursor must be the `next` of an earlier answer');
  return cursor.split('.').slice(1).map(Number);
}

/** How many rows of each list a request has to give for a page. */
export const rowsNeeded = ({ limit = DEFAULT_LIMIT, cursor }: Paging): number =>
  Math.max(0, ...offsetsOf(cursor)) + limit;

function cursorAt(lists: readonly List[], offsets: readonly number[]): string {
  const read = JSON.stringify(lists.map(({ rows }, index) => rows.slice(0, offsets[index])));
  return [(hashText(read) >>> 0).toString(36), ...offsets].join('.');
}

function shape(rows: readonly Row[]): unknown {
  if (rows[0]?.file === undefined) return rows.map(({ value }) => value);
  const byFile = groupBy(rows, ({ file }) => file);
  return Object.fromEntries(Array.from(byFile, ([file, own]) => [file, own.map(({ value }) => value)]));
}

/** The most rows, up to `most`, for which something holds. It must hold for fewer too. */
function mostThat(most: number, holds: (count: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (holds(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** One line of JSON. A list `x` that has more comes with `xOmitted`, and the page with `next`. */
export function page({ head, complete, lists: named }: Layout, { limit, cursor }: Paging): string {
  const [names, lists] = [Object.keys(named), Object.values(named)];
  const offsets = cursor === undefined ? lists.map(() => 0) : offsetsOf(cursor);
  if (cursor !== undefined && (offsets.length !== lists.length || cursor !== cursorAt(lists, offsets)))
    throw new UserError('the answer has changed since that page, or the arguments have: ask again without cursor');

  const unread = lists.map(({ rows }, index) => rows.slice(offsets[index]).slice(0, limit ?? DEFAULT_LIMIT));
  const hasMain = lists.some(({ brief }, index) => brief === undefined && unread[index]!.length > 0);
  const isBrief = hasMain || (cursor === undefined && limit === undefined);
  const offered = unread.map((rows, index) => {
    const room = (isBrief ? lists[index]!.brief : undefined) ?? Infinity;
    const count = mostThat(rows.length, (some) => JSON.stringify(shape(rows.slice(0, some))).length <= room);
    return rows.slice(0, count);
  });

  const fieldsWith = (main: number, side: number) => {
    const fields: Record<string, unknown> = { ...(cursor === undefined && head), complete };
    const ends = lists.map(({ rows, total = rows.length, brief }, index) => {
      const shown = offered[index]!.slice(0, brief === undefined ? main : side);
      const end = offsets[index]! + shown.length;
      // On the first page an empty main list is the answer.
      if (shown.length > 0 || (cursor === undefined && brief === undefined)) fields[names[index]!] = shape(shown);
      if (end < total) fields[`${names[index]}Omitted`] = total - end;
      return end;
    });
    return { fields, ends };
  };
  const fits = (main: number, side: number) =>
    JSON.stringify(fieldsWith(main, side).fields).length <= MAX_CHARACTERS - 100;
  const most = limit ?? DEFAULT_LIMIT;
  // Every page gets further, however long a row is.
  const main = mostThat(most, (count) => fits(count, 0)) || 1;
  const side = mostThat(most, (count) => fits(main, count)) || Number(!hasMain);
  const { fields, ends } = fieldsWith(main, side);
  const hasMore = names.some((name) => `${name}Omitted` in fields);
  return JSON.stringify({ ...fields, ...(hasMore && { next: cursorAt(lists, ends) }) });
}
