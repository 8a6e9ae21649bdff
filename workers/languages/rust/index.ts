// Rust's extractor.
import { FactsBuilder } from '../../facts/builder.ts';
import { ROOT } from '../../syntax/tree.ts';
import { parseRepairing } from '../../syntax/repair.ts';
import type { Extractor } from '../extractor.ts';
import { Context } from './context.ts';
import { creditImplsToTypes } from './impls.ts';
import { REPAIRS } from './repairs.ts';
import { statements } from './statements.ts';

const source: Extractor = {
  grammars: [{ package: 'tree-sitter-rust', name: 'rust' }],
  extract(text, [parse]) {
    const read = (code: string) => parseRepairing(code, parse!, REPAIRS);
    const x = new Context(new FactsBuilder(read(text)), read);
    statements(x, ROOT);
    creditImplsToTypes(x);
    return x.b;
  },
};

export { SKETCH } from './sketch.ts';

export const extractors: Record<string, Extractor> = { source };
