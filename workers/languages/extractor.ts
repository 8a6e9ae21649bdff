import type { FactsBuilder } from '../facts/builder.ts';
import type { Grammar, Parse } from '../syntax/parser.ts';

/** Turns one file of a dialect into facts. It is pure, sees no path, and takes time linear in the text. */
export interface Extractor {
  grammars: readonly Grammar[];
  /** `parsers` match `grammars`. Repairs to the text must keep its length, so that offsets hold. */
  extract(text: string, parsers: readonly Parse[]): FactsBuilder;
}
