// Python's extractors. `package` reads an `__init__` file, and `test` a file in which functions can be tests.
import { FactsBuilder } from '../../facts/builder.ts';
import { ROOT } from '../../syntax/tree.ts';
import { parseRepairing } from '../../syntax/repair.ts';
import { templateExtractor } from '../../templates/extractor.ts';
import type { Extractor } from '../extractor.ts';
import { settleVariables } from './assignments.ts';
import { Context, type Dialect } from './context.ts';
import { scanBindings } from './names.ts';
import { withNormalNames } from './normal-names.ts';
import { outline } from './outline.ts';
import { REPAIRS } from './repairs.ts';
import { statements } from './statements.ts';
import { readTemplate } from './template.ts';
import { PyFlag } from './terms.ts';

/** The namespace packages of pkgutil and of pkg_resources. */
const SHARES_PATH = /^[^#\n]*\b(?:extend_path|declare_namespace)\(/m;

const extractor = (dialect: Dialect): Extractor => ({
  grammars: [{ package: 'tree-sitter-python', name: 'python' }],
  outline,
  extract(text, [parse]) {
    const x = new Context(new FactsBuilder(withNormalNames(parseRepairing(text, parse!, REPAIRS))), dialect);
    scanBindings(x, ROOT);
    statements(x, ROOT);
    settleVariables(x, x.module);
    x.renderings.finish();
    if (dialect === 'package' && SHARES_PATH.test(text)) x.module.decl.flags |= PyFlag.Shared;
    return x.b;
  },
});

export { SKETCH } from './sketch.ts';

export const extractors: Record<string, Extractor> = {
  source: extractor('source'),
  package: extractor('package'),
  test: extractor('test'),
  template: templateExtractor(readTemplate),
};
