// Go's extractors. `test` reads a `_test.go` file, in which functions can be tests.
import { FactsBuilder } from '../../facts/builder.ts';
import { parseRepaired, type Extractor } from '../extractor.ts';
import { Context } from './context.ts';
import { sourceFile } from './file.ts';
import { outline } from './outline.ts';

/** The built-in `new` before anything but a plain type. */
const NEW_OF_VALUE = /(?<![\w.]|func |\) )new\((?![\w.*[\]]+\))/g;

const DIRECTIVE = /(?<=^\/\/go:(?:embed|linkname) ).*/gm;

/** The grammar wants a type after `new(`. Under another name of the same length it is an ordinary call. */
const repair = (text: string): string => text.replace(NEW_OF_VALUE, 'neW(');

const extractor = (isTestFile: boolean): Extractor => ({
  grammars: [{ package: 'tree-sitter-go', name: 'go' }],
  outline,
  extract(text, [parse]) {
    const builder = new FactsBuilder(parseRepaired(text, parse!, repair), text);
    sourceFile(new Context(builder, isTestFile));
    for (const { 0: line, index } of text.matchAll(DIRECTIVE))
      builder.commands.push({ start: index, end: index + line.length });
    return builder;
  },
});

export const extractors: Record<string, Extractor> = { source: extractor(false), test: extractor(true) };
