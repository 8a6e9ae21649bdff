// Rust's extractor.
import { FactsBuilder } from '../../facts/builder.ts';
import { ROOT } from '../../syntax/tree.ts';
import type { Extractor } from '../extractor.ts';
import { Context } from './context.ts';
import { creditImplsToTypes } from './impls.ts';
import { statements } from './statements.ts';

const source: Extractor = {
  grammars: [{ package: 'tree-sitter-rust', name: 'rust' }],
  extract(text, [parse]) {
    const x = new Context(new FactsBuilder(parse!(text)), parse!);
    statements(x, ROOT);
    creditImplsToTypes(x);
    return x.b;
  },
};

export const extractors: Record<string, Extractor> = { source };
