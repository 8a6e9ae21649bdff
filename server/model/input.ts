// What a view holds for one path. Two inputs of one kind with the same hash are the same input.
import type { Facts } from './facts.ts';

export interface SourceInput {
  kind: 'source';
  /** Of the dialect and the content. */
  hash: string;
  facts: Facts;
}

/** A file that steers resolution or the queries: tsconfig.json, go.mod, knockon.toml. */
export interface ConfigInput {
  kind: 'config';
  hash: string;
  text: string;
}

/** A source or config file that was not read, so it could hide consumers. */
export interface SkippedInput {
  kind: 'skipped';
  reason: string;
  /** Of a source file. Its entry in a graph has this filled in. */
  language?: string;
}

/** Source in a language that knockon does not read. It is only counted. */
export interface UnreadInput {
  kind: 'unread';
  language: string;
}

export type Input = SourceInput | ConfigInput | SkippedInput | UnreadInput;

export function sameInput(a: Input | undefined, b: Input | undefined): boolean {
  if (!a || !b) return a === b;
  if (a.kind === 'skipped') return b.kind === 'skipped' && a.reason === b.reason;
  if (a.kind === 'unread') return b.kind === 'unread' && a.language === b.language;
  return b.kind === a.kind && a.hash === b.hash;
}
