// Swift's extractor.
import { FactsBuilder } from '../../facts/builder.ts';
import { parseRepairing } from '../../syntax/repair.ts';
import { ROOT } from '../../syntax/tree.ts';
import type { Extractor } from '../extractor.ts';
import { Context } from './context.ts';
import { members } from './declarations.ts';
import { trimStorageNames } from './properties.ts';
import { REPAIRS } from './repairs.ts';

export const extractors: Record<string, Extractor> = {
  source: {
    grammars: [{ package: 'tree-sitter-swift', name: 'swift', isCarried: true, hasDottedNames: true }],
    extract(text, [parse]) {
      const builder = new FactsBuilder(parseRepairing(text, parse!, REPAIRS));
      const x = new Context(builder);
      members(x, ROOT);
      trimStorageNames(x);
      return builder;
    },
  },
};
