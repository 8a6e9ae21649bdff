// Ruby's extractors. `test` reads a file in which calls can make up a suite, `schema` the tables of a database,
// and `routes` those of Rails.
import { FactsBuilder } from '../../facts/builder.ts';
import { parseRepairing } from '../../syntax/repair.ts';
import { ROOT } from '../../syntax/tree.ts';
import type { Extractor } from '../extractor.ts';
import { settleVariables } from './assignments.ts';
import { Context, type Dialect } from './context.ts';
import { separateSides } from './definitions.ts';
import { expression } from './expressions.ts';
import { REPAIRS } from './repairs.ts';
import { Mapper } from './routes.ts';
import { bindRoutes, sketchOf } from './sketch.ts';
import { MAPPER } from './terms.ts';

export { SKETCH } from './sketch.ts';

const extractor = (dialect: Dialect): Extractor => ({
  grammars: [{ package: 'tree-sitter-ruby', name: 'ruby' }],
  extract(text, [parse]) {
    const x = new Context(new FactsBuilder(parseRepairing(text, parse!, REPAIRS)), dialect);
    const mapper = dialect === 'routes' ? new Mapper(x) : undefined;
    if (mapper) {
      bindRoutes(x, mapper);
      x.frame = { ...x.frame, self: x.b.primitive(MAPPER), selfSide: undefined };
    }
    expression(x, ROOT);
    x.b.resketch = (plain) => sketchOf(x, mapper, plain);
    settleVariables(x);
    separateSides(x);
    return x.b;
  },
});

export const extractors: Record<string, Extractor> = {
  source: extractor('source'),
  test: extractor('test'),
  schema: extractor('schema'),
  routes: extractor('routes'),
};
