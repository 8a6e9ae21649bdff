// Go's extractors. `test` reads a `_test.go` file, in which functions can be tests.
import { FactsBuilder } from '../../facts/builder.ts';
import { parseRepairing } from '../../syntax/repair.ts';
import type { Extractor } from '../extractor.ts';
import { Context } from './context.ts';
import { sourceFile } from './file.ts';
import { outline } from './outline.ts';
import { REPAIRS } from './repairs.ts';
import { templateExtractor } from '../../templates/extractor.ts';
import { readTemplate } from './template.ts';

/** A pattern that starts with a look behind is tried at every character. */
const DIRECTIVE = /\/\/go:(?<=^\/\/go:)(?:embed|linkname) (.*)/gm;

const extractor = (isTestFile: boolean): Extractor => ({
  grammars: [{ package: 'tree-sitter-go', name: 'go' }],
  outline,
  extract(text, [parse]) {
    const builder = new FactsBuilder(parseRepairing(text, parse!, REPAIRS));
    const x = new Context(builder, isTestFile);
    sourceFile(x);
    x.renderings.finish();
    for (const { 0: line, 1: command, index } of text.matchAll(DIRECTIVE))
      builder.commands.push({ start: index + line.length - command!.length, end: index + line.length });
    return builder;
  },
});

export { SKETCH } from './sketch.ts';

export const extractors: Record<string, Extractor> = {
  source: extractor(false),
  test: extractor(true),
  template: templateExtractor(readTemplate),
};
