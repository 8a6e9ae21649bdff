import type { FactsBuilder } from '../facts/builder.ts';
import type { Grammar, Parse } from '../syntax/parser.ts';

/** Turns one file of a dialect into facts. It is pure, sees no path, and takes time linear in the text. */
export interface Extractor {
  grammars: readonly Grammar[];
  /** `parsers` match `grammars`. */
  extract(text: string, parsers: readonly Parse[]): FactsBuilder;
  /** Cuts an installed file down to what other files can read, so that there is less to parse. */
  outline?(text: string): string;
}
