// Java's extractor.
import { FactsBuilder } from '../../facts/builder.ts';
import { parseRepairing } from '../../syntax/repair.ts';
import type { Extractor } from '../extractor.ts';
import { Context } from './context.ts';
import { sourceFile } from './file.ts';
import { REPAIRS } from './repairs.ts';
import { templateExtractor } from '../../templates/extractor.ts';
import { readTemplate } from './template.ts';

export { SKETCH } from './sketch.ts';

export const extractors: Record<string, Extractor> = {
  template: templateExtractor(readTemplate),
  source: {
    grammars: [{ package: 'tree-sitter-java', name: 'java' }],
    extract(text, [parse]) {
      const builder = new FactsBuilder(parseRepairing(text, parse!, REPAIRS));
      sourceFile(new Context(builder));
      return builder;
    },
  },
};
