// TypeScript, JavaScript, and the components that embed them.
import { FactsBuilder } from '../../facts/builder.ts';
import { damageOf } from '../../facts/damage.ts';
import type { Grammar, Parse } from '../../syntax/parser.ts';
import { ROOT, type Tree } from '../../syntax/tree.ts';
import { templateExtractor } from '../../templates/extractor.ts';
import type { Extractor } from '../extractor.ts';
import { readAngularTemplate } from './angular/template.ts';
import type { Framework } from './components/bindings.ts';
import { readComponent } from './components/index.ts';
import { Docs } from './jsdoc.ts';
import { publish, references } from './modules.ts';
import { parseScript } from './repairs.ts';
import { statements } from './statements.ts';
import { Context } from './context.ts';

const TYPESCRIPT: Grammar = { package: 'tree-sitter-typescript', name: 'typescript' };
const TSX: Grammar = { package: 'tree-sitter-typescript', name: 'tsx' };
const JAVASCRIPT: Grammar = { package: 'tree-sitter-javascript', name: 'javascript' };

interface ScriptOptions {
  /** Given for JavaScript: the TypeScript parser that its JSDoc types are read with. */
  parseDocs?: Parse;
  /** A declaration file, where everything is exported. */
  isAmbient?: boolean;
}

function readScript(tree: Tree, options: ScriptOptions = {}): FactsBuilder {
  const x = new Context(new FactsBuilder(tree), tree.source, !!options.parseDocs);
  if (options.parseDocs) x.docs = new Docs(x, options.parseDocs);
  x.isAmbient = !!options.isAmbient;
  x.docs?.declareAll();
  statements(x, ROOT, 0);
  if (x.isAmbient) references(x);
  x.docs?.readRest();
  publish(x);
  return x.b;
}

const typed = (grammar: Grammar, options?: ScriptOptions): Extractor => ({
  grammars: [grammar],
  extract: (text, [parse]) => readScript(parseScript(text, parse!, grammar === TSX), options),
});

const javascript: Extractor = {
  grammars: [JAVASCRIPT, TSX],
  extract(text, [parse, parseTyped]) {
    let tree = parseScript(text, parse!, true);
    if (tree.hasError) {
      // Flow's annotations are close enough to TypeScript's.
      const annotated = parseScript(text, parseTyped!, true);
      if (damageOf(annotated) < damageOf(tree)) tree = annotated;
    }
    return readScript(tree, { parseDocs: parseTyped });
  },
};

const component = (framework: Framework): Extractor => ({
  grammars: [TYPESCRIPT, TSX],
  extract: (text, [parseTs, parseTsx]) => readComponent(text, framework, parseTs!, parseTsx!),
});

export { SKETCH } from './sketch.ts';

export const extractors: Record<string, Extractor> = {
  ts: typed(TYPESCRIPT),
  dts: typed(TYPESCRIPT, { isAmbient: true }),
  tsx: typed(TSX),
  js: javascript,
  vue: component('vue'),
  svelte: component('svelte'),
  astro: component('astro'),
  template: templateExtractor(readAngularTemplate),
};
