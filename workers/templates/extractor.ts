// A template has no grammar. Its facts are the spellings of a file that is not read, and the sites that a reader leaves.
import { hashText } from '../../server/model/hash.ts';
import { FactsBuilder, MODULE } from '../facts/builder.ts';
import type { Extractor } from '../languages/extractor.ts';
import { Slot, Tree } from '../syntax/tree.ts';

export const templateExtractor = (read: (b: FactsBuilder) => void, scanner = 'template'): Extractor => ({
  grammars: [],
  extract(text) {
    const vocabulary = { types: [''], named: [false], fields: [''] };
    const b = new FactsBuilder(new Tree(text, new Int32Array(2 * Slot.Size), vocabulary, [], false));
    b.scanner = scanner;
    b.decls[MODULE]!.bodyHash = hashText(text.replaceAll(/\s+/g, ' ')) | 0;
    read(b);
    return b;
  },
});
