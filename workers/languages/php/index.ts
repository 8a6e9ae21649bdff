// PHP's extractor.
import { FactsBuilder } from '../../facts/builder.ts';
import { parseRepairing } from '../../syntax/repair.ts';
import { ROOT } from '../../syntax/tree.ts';
import type { Extractor } from '../extractor.ts';
import { Context } from './context.ts';
import { leaveNamespace } from './names.ts';
import { outline } from './outline.ts';
import { REPAIRS } from './repairs.ts';
import { statements } from './statements.ts';

export { SKETCH } from './sketch.ts';

export const extractors: Record<string, Extractor> = {
  source: {
    grammars: [{ package: 'tree-sitter-php', name: 'php' }],
    outline,
    extract(text, [parse]) {
      const x = new Context(new FactsBuilder(parseRepairing(text, parse!, REPAIRS)));
      statements(x, ROOT);
      leaveNamespace(x);
      return x.b;
    },
  },
};
