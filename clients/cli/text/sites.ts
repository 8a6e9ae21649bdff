// Lays out sites as rows. A terminal gets them under a heading for each file; piped output has the
// whole place on every row, so that it can be searched and followed line by line.
import { groupBy, unique } from '../../../server/model/collections.ts';
import type { Location, SymbolInfo } from '../../../server/queries/answers.ts';
import { color, fit, place, safe } from './style.ts';

export interface Row extends Location {
  /** What the site does: `calls`, `writes`. */
  verb: string;
  /** The symbol that it is in, made safe. */
  owner: string;
  context: string;
  /** Made safe. */
  notes: string[];
}

const MAX_PLACE = 48;
const MAX_OWNER = 32;

export const widest = (texts: readonly string[]): number =>
  texts.reduce((most, text) => Math.max(most, text.length), 0);

function aligned(rows: readonly Row[], indent: string, placeOf: (row: Row) => string): string[] {
  const placeWidth = Math.min(MAX_PLACE, widest(rows.map(placeOf)));
  const verbWidth = widest(rows.map(({ verb }) => verb));
  const ownerWidth = Math.min(MAX_OWNER, widest(rows.map(({ owner }) => owner)));
  return rows.map((row) => {
    const [at, verb] = [placeOf(row).padEnd(placeWidth), row.verb.padEnd(verbWidth)];
    const owner = ownerWidth > 0 ? `${row.owner.padEnd(ownerWidth)}  ` : '';
    const notes = row.notes.length > 0 ? `  [${row.notes.join('; ')}]` : '';
    const used = indent.length + at.length + verb.length + owner.length + notes.length + 4;
    const context = fit(safe(row.context), used);
    return `${indent}${color.dim(at)}  ${color.dim(verb)}  ${color.cyan(owner)}${context}${notes && color.yellow(notes)}`;
  });
}

/** Sites that would give the same row twice share one. */
function merged(rows: readonly Row[]): Row[] {
  const alike = groupBy(rows, ({ file, line, verb, owner }) => [file, line, verb, owner].join('\0'));
  return Array.from(alike.values(), (same) => {
    const notes = unique(same.flatMap((row) => row.notes));
    return { ...same[0]!, notes: same.length > 1 ? [`${same.length} sites`, ...notes] : notes };
  });
}

export function siteLines(rows: readonly Row[], indent: string): string[] {
  if (!process.stdout.isTTY) return aligned(merged(rows), indent, place);
  return [...groupBy(merged(rows), ({ file }) => file)].flatMap(([file, inFile]) => [
    indent + color.magenta(safe(file)),
    ...aligned(inFile, `${indent}  `, ({ line, column }) => `${line}:${column}`),
  ]);
}

/** `function parse  src/parse.ts:3:17`. */
export function targetLine(target: SymbolInfo): string {
  const hasPlace = target.kind !== 'package' && target.kind !== 'module';
  return `${target.kind} ${color.bold(safe(target.qualifiedName))}${hasPlace ? `  ${color.dim(place(target))}` : ''}`;
}

/** A blank line, a title and its lines; nothing if there are no lines. */
export const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? ['', color.bold(title), ...lines] : [];

/** The words for what is uncertain about a site. */
export const certaintyNotes = ({ dispatch, ambiguous }: { dispatch?: true; ambiguous?: true }): string[] => [
  ...(dispatch ? ['dispatch'] : []),
  ...(ambiguous ? ['ambiguous overload'] : []),
];
