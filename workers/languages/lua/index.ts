// Lua's extractors. `test` reads a file in which calls can make up a suite.
import { FactsBuilder } from '../../facts/builder.ts';
import { parseRepairing, rewrite, type Repairs } from '../../syntax/repair.ts';
import { ROOT } from '../../syntax/tree.ts';
import type { Extractor } from '../extractor.ts';
import { readDoc } from './annotations.ts';
import { Context } from './context.ts';
import { statements } from './statements.ts';

/** The grammar knows no escape of a carriage return, nor the unknown ones that Lua 5.1 allows. */
const REPAIRS: Repairs = {
  onError: [rewrite(/(?<!\\)(?:\\\\)*(\\\r\n|\\[^\n\dabfnrtuvxz\\'"])/, (found) => ' '.repeat(found.length))],
};

const extractor = (isTest: boolean): Extractor => ({
  grammars: [{ package: '@tree-sitter-grammars/tree-sitter-lua', name: 'lua' }],
  extract(text, [parse]) {
    const x = new Context(new FactsBuilder(parseRepairing(text, parse!, REPAIRS)), isTest);
    statements(x, ROOT);
    for (const group of x.comments.waiting) readDoc(x, group);
    x.module.type = x.union(x.frame.returns.map(([value = x.nil]) => value));
    x.settle();
    return x.b;
  },
});

export const extractors: Record<string, Extractor> = { source: extractor(false), test: extractor(true) };
