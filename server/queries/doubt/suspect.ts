import type { Entry } from '../../graph/entry.ts';
import { uniqueBy } from '../../model/collections.ts';
import { compareText } from '../../model/hash.ts';
import type { PossibleReason } from '../answers.ts';

/** How likely a place is to mean the symbol. */
export enum Likelihood {
  /** It names the symbol and where it is, or is in a file that does. */
  High,
  Medium,
  /** It only has the same word. */
  Low,
}

/** A place that may mean a symbol, and is not known to. */
export interface Suspect {
  entry: Entry;
  start: number;
  end: number;
  name: string;
  /** The id of the nearest enclosing symbol. A file that is no source stands for itself, as a module does. */
  from: string;
  reason: PossibleReason;
  likelihood: Likelihood;
  /** Why any test may come by this place. */
  anyTest?: string;
}

/** Likeliest first and then by position, with each place once. */
export function rankSuspects(suspects: readonly Suspect[]): Suspect[] {
  const sorted = suspects.toSorted(
    (a, b) => a.likelihood - b.likelihood || compareText(a.entry.path, b.entry.path) || a.start - b.start,
  );
  return uniqueBy(sorted, ({ entry, start }) => `${start} ${entry.path}`);
}
