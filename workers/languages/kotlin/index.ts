// Kotlin's extractor.
import { FactsBuilder } from '../../facts/builder.ts';
import { parseRepairing } from '../../syntax/repair.ts';
import type { Extractor } from '../extractor.ts';
import { Context } from './context.ts';
import { sourceFile } from './file.ts';
import { REPAIRS } from './repairs.ts';
import { withFields } from './sketch.ts';

export { SKETCH } from './sketch.ts';

export const extractors: Record<string, Extractor> = {
  source: {
    grammars: [{ package: '@tree-sitter-grammars/tree-sitter-kotlin', name: 'kotlin' }],
    extract(text, [parse]) {
      const builder = new FactsBuilder(withFields(parseRepairing(text, parse!, REPAIRS)));
      sourceFile(new Context(builder));
      return builder;
    },
  },
};
