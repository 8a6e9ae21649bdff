// What a gate has to say, apart from how it is printed. Text, Markdown and SARIF all render this.
import type { Doubt } from '../../../server/gates/answers.ts';
import type { Location } from '../../../server/queries/answers.ts';

export type Level = 'error' | 'warning';

export interface Item {
  at?: Location & { endColumn?: number };
  /** A word that the item is sorted under, such as the kind of a change. */
  label?: string;
  text: string;
  /** Shown as code, such as a source line. */
  detail?: string;
  /** Present for what a code scanner should list. */
  result?: { rule: string; level: Level; fingerprint?: string; suppressedBecause?: string };
}

export interface Section {
  title: string;
  level?: Level;
  items: Item[];
  /** How many items are worth reading, unless a limit is given. */
  most?: number;
  /** Its items tell what the gate could not see. */
  isDoubt?: boolean;
}

export interface Report {
  gate: string;
  /** The verdict in one sentence. */
  headline: string;
  sections: Section[];
  /** What each rule that a result can name means. */
  rules: Record<string, string>;
}

export const doubtSection = (title: string, doubts: readonly Doubt[]): Section => ({
  title,
  level: 'warning',
  items: doubts.map(({ reason, ...at }) => ({ at, text: reason })),
  most: 10,
  isDoubt: true,
});
