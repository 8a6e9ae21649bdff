import type { FactsBuilder } from '../facts/builder.ts';
import type { Grammar, Parse } from '../syntax/parser.ts';
import type { Tree } from '../syntax/tree.ts';

/** Turns one file of a dialect into facts. It is pure, sees no path, and takes time linear in the text. */
export interface Extractor {
  grammars: readonly Grammar[];
  /** `parsers` match `grammars`. */
  extract(text: string, parsers: readonly Parse[]): FactsBuilder;
  /** Cuts an installed file down to what other files can read, so that there is less to parse. */
  outline?(text: string): string;
}

/** Parses a text, and again after `repair` if it has an error. */
export function parseRepaired(text: string, parse: Parse, repair: (text: string) => string): Tree {
  const tree = parse(text);
  const repaired = tree.hasError ? repair(text) : text;
  return repaired === text ? tree : parse(repaired);
}
