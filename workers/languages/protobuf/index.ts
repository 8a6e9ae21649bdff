// Protocol Buffers. No grammar comes from its makers as a package, and the language is small, so it is parsed here.
import { FactsBuilder } from '../../facts/builder.ts';
import type { Extractor } from '../extractor.ts';
import { Parser } from './parser.ts';
import { tokenize } from './tokens.ts';

export const extractors: Record<string, Extractor> = {
  source: {
    grammars: [],
    extract(text) {
      const b = new FactsBuilder(tokenize(text));
      new Parser(b).file();
      return b;
    },
  },
};
