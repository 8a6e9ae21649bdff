// Positions as the gates report them.
import type { Decl, SourceFile } from '../graph/source-file.ts';
import { compareText } from '../model/hash.ts';
import { parseId } from '../model/ids.ts';
import type { Diagnostic, Location, Possible } from '../queries/answers.ts';
import { locate } from '../queries/describe.ts';
import type { Doubt, Place } from './answers.ts';

export interface Span {
  file: SourceFile;
  start: number;
  end: number;
}

export function placeOf({ file, start, end }: Span): Place {
  const location = locate(file, start);
  return { ...location, endColumn: location.column + end - start };
}

export const placeOfName = ({ file, nameStart, nameEnd }: Decl): Place =>
  placeOf({ file, start: nameStart, end: nameEnd });

export const topOf = (file: string): Place => ({ file, line: 1, column: 1, endColumn: 1 });

export const byLocation = (a: Location, b: Location): number =>
  compareText(a.file, b.file) || a.line - b.line || a.column - b.column;

export const locationKey = ({ file, line, column }: Location): string => `${line}:${column}:${file}`;

export const doubtAt = ({ file, line, column }: Location, reason: string): Doubt => ({ file, line, column, reason });

/** By position, each once. */
export const distinctDoubts = (doubts: readonly Doubt[]): Doubt[] =>
  [...new Map(doubts.map((doubt) => [JSON.stringify(doubt), doubt])).values()].toSorted(byLocation);

/** `Container.name`; a module goes by its path. */
export function nameOfId(id: string): string {
  const parsed = parseId(id)!;
  return parsed.qualifiedName || parsed.path;
}

export const doubtOfPossible = (site: Possible): Doubt => doubtAt(site, `${site.name}: ${site.reason}`);

export const doubtOfFault = ({ file, line = 1, message }: Diagnostic): Doubt => ({
  file,
  line,
  column: 1,
  reason: message,
});

export function asBlindSpot({ file, line, reason }: { file: string; line?: number; reason: string }): Diagnostic {
  return { severity: 'warning', category: 'skip', file, line, message: reason };
}
