// Python's extractors. `package` reads an `__init__` file, and `test` a file in which functions can be tests.
import { FactsBuilder } from '../../facts/builder.ts';
import { ROOT } from '../../syntax/tree.ts';
import { parseRepaired, type Extractor } from '../extractor.ts';
import { settleVariables } from './assignments.ts';
import { Context, type Dialect } from './context.ts';
import { scanBindings } from './names.ts';
import { outline } from './outline.ts';
import { statements } from './statements.ts';

const TYPE_PARAMETERS = /\b(?:def|class|type) +\w+\[(?:[^[\]]|\[[^[\]]{0,200}\]){1,400}\]/g;

/** The grammar has no defaults for type parameters. Written as bounds, they say much the same. */
const repair = (text: string): string => text.replace(TYPE_PARAMETERS, (list) => list.replaceAll('=', ':'));

const extractor = (dialect: Dialect): Extractor => ({
  grammars: [{ package: 'tree-sitter-python', name: 'python' }],
  outline,
  extract(text, [parse]) {
    const x = new Context(new FactsBuilder(parseRepaired(text, parse!, repair), text), dialect);
    scanBindings(x, ROOT);
    statements(x, ROOT);
    settleVariables(x, x.module);
    return x.b;
  },
});

export const extractors: Record<string, Extractor> = {
  source: extractor('source'),
  package: extractor('package'),
  test: extractor('test'),
};
