// Enforces the table of layers in docs/architecture.md.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';

const root = path.resolve(import.meta.dirname, '..');

// What each layer may import besides itself, server/model and server/scheduler. Importing only a type is allowed more widely.
const LAYERS = {
  'server/model': { pure: true, uses: [] },
  'server/scheduler': { pure: true, uses: [] },
  'server/frameworks': { pure: true, uses: [] },
  workers: { uses: ['server/frameworks'] },
  'server/graph': { pure: true, uses: [] },
  'server/resolve': { pure: true, uses: ['server/graph'] },
  'server/languages': { pure: true, uses: ['server/graph', 'server/resolve', 'server/frameworks'] },
  'server/config': { pure: true, uses: [] },
  'server/contracts': { pure: true, uses: ['server/graph', 'server/config', 'server/frameworks'] },
  'server/queries': { pure: true, uses: ['server/contracts', 'server/graph', 'server/config', 'server/frameworks'] },
  'server/early': { pure: true, uses: ['server/graph', 'server/resolve', 'server/frameworks'] },
  'server/workspace': { uses: ['server/config'] },
  'server/dependencies': { uses: ['server/workspace'], types: ['server/graph'] },
  'server/indexing': {
    uses: [
      'server/graph',
      'server/resolve',
      'server/early',
      'server/config',
      'server/workspace',
      'server/dependencies',
    ],
    types: ['workers'],
  },
  'server/checkers': { uses: ['server/graph'] },
  'server/gates': {
    uses: [
      'server/checkers',
      'server/contracts',
      'server/graph',
      'server/config',
      'server/frameworks',
      'server/queries',
      'server/workspace',
    ],
    types: ['server/indexing'],
  },
  'server/requests': {
    uses: ['server/graph', 'server/config', 'server/queries', 'server/gates'],
    types: ['server/indexing'],
  },
  'server/lsp/common': { uses: [], types: ['server/requests'] },
  'server/lsp': {
    uses: [
      'server/lsp/common',
      'server/config',
      'server/contracts',
      'server/graph',
      'server/queries',
      'server/gates',
      'server/requests',
    ],
    types: ['server/indexing'],
  },
  'server/daemon': {
    uses: ['server/workspace', 'server/indexing', 'server/requests', 'server/lsp', 'server/lsp/common'],
    types: ['server/graph'],
  },
  clients: {
    uses: ['server/daemon', 'server/workspace', 'server/lsp/common', 'server/frameworks'],
    types: ['server/queries', 'server/gates', 'server/requests', 'server/indexing', 'server/lsp'],
  },
};

/** A language may know the one whose types it uses. */
const BUILDS_ON = { kotlin: 'java' };

const layerOf = (file) => Object.keys(LAYERS).find((layer) => file.startsWith(`${layer}/`));
const languageOf = (file) => /\/languages\/([^/]+)\//.exec(file)?.[1];

function brokenRule(file, specifier, typeOnly) {
  const layer = layerOf(file);
  if (!layer) return 'is in no layer';
  const { pure, uses, types = [] } = LAYERS[layer];
  if (!specifier.startsWith('.')) {
    if (pure && /^node:(?!crypto$)|^(lmdb|chokidar|piscina)$/.test(specifier)) return 'may do no I/O';
    const knowsLsp = layer.startsWith('server/lsp') || layer === 'clients';
    return specifier.startsWith('vscode-languageserver') && !knowsLsp ? 'may not know LSP' : undefined;
  }
  const target = path.posix.join(path.posix.dirname(file), specifier);
  const isRegistry = /\/languages\/(index|lazy)\.ts$/.test(file);
  const known = [languageOf(file), BUILDS_ON[languageOf(file)]];
  if (languageOf(target) && !known.includes(languageOf(target)) && !isRegistry) return 'may not know that language';
  if (layer === 'server/languages' && known.some((name) => target === `workers/languages/${name}/terms.ts`))
    return undefined;
  if (layer === 'server/resolve' && target === 'server/languages/index.ts') return undefined;
  const basics = layer === 'server/model' ? [] : ['server/model', 'server/scheduler'];
  const allowed = [layer, ...basics, ...uses, ...(typeOnly ? types : [])];
  return allowed.includes(layerOf(target)) ? undefined : `may not know ${layerOf(target)}`;
}

const IMPORT = /^(?:import|export)( type)? [^;'=]*?(?:from )?'([^']+)';|\bimport\('([^']+)'\)/gm;

const importsIn = (text) =>
  Array.from(text.matchAll(IMPORT), ([, typeOnly, specifier, lazy]) => [specifier ?? lazy, !!typeOnly]);

const violations = (file, text) =>
  importsIn(text).flatMap(([specifier, typeOnly]) => {
    const rule = brokenRule(file, specifier, typeOnly);
    return rule ? `${file} ${rule}: ${specifier}` : [];
  });

function sources(dir) {
  return fs.readdirSync(path.join(root, dir), { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return /^(node_modules|library)$/.test(entry.name) ? [] : sources(`${dir}/${entry.name}`);
    return entry.name.endsWith('.ts') ? `${dir}/${entry.name}` : [];
  });
}

const read = (file) => fs.readFileSync(path.join(root, file), 'utf8').replaceAll(/^\s*(\/\/|\/?\*).*$/gm, '');
/** The text of each source file, without comments. */
const CODE = new Map(['server', 'workers', 'clients'].flatMap(sources).map((file) => [file, read(file)]));

describe('layers', () => {
  it('are respected by every source file', () => {
    expect([...CODE].flatMap(([file, text]) => violations(file, text))).toEqual([]);
  });

  it.each([
    ['server/resolve/a.ts', "import fs from 'node:fs';", 'may do no I/O'],
    ['server/queries/a.ts', "import { x } from '../resolve/update.ts';", 'may not know server/resolve'],
    ['server/resolve/a.ts', "const go = import('../languages/go/index.ts');", 'may not know that language'],
    ['server/daemon/a.ts', "import type { Hover } from 'vscode-languageserver';", 'may not know LSP'],
    ['clients/cli/a.ts', "import {\n  x,\n} from '../../server/queries/walk.ts';", 'may not know server/queries'],
  ])('are checked: %s, %s', (file, text, rule) => {
    expect(violations(file, text)).toEqual([expect.stringContaining(rule)]);
  });
});

const namesIn = (dir) =>
  fs
    .readdirSync(path.join(root, dir))
    .flatMap((name) => (/^(index|lazy|library|kit)\b/.test(name) ? [] : name.replace('.ts', '')));

/** These are everyday words too. */
const WORDS = new Set(['c', 'go', 'click', 'commander', 'dom', 'echo', 'lambda', 'nest', 'next', 'node', 'vscode']);
const NAMES = [...namesIn('server/languages'), ...namesIn('server/frameworks')].filter((name) => !WORDS.has(name));
const NAMED = new RegExp(String.raw`\b(?:${NAMES.join('|')})\b|'go'|\.(?:go|py|rs|cs)\b|__init__|conftest`, 'i');
/** The folders and files of languages and frameworks, and what knows the formats that are not read or the editors' file types. */
const MAY_NAME =
  /\/languages\/|^server\/dependencies\/|^server\/frameworks\/[^/]+$|^server\/graph\/formats.ts$|^workers\/spellings\/(unread|blade).ts$|^clients\/vscode\//;

const strayName = (file, text) => (MAY_NAME.test(file) ? undefined : NAMED.exec(text.replaceAll(/ \/\/ .*/g, ''))?.[0]);

describe('shared code', () => {
  it('names no language and no framework', () => {
    expect(
      [...CODE].flatMap(([file, text]) => (strayName(file, text) ? `${file}: ${strayName(file, text)}` : [])),
    ).toEqual([]);
  });

  it.each(["language === 'go'", "path.endsWith('.py')", 'if (isDjango || django)'])('is checked: %s', (text) => {
    expect(strayName('server/queries/a.ts', text)).toBeDefined();
  });
});

/** Types and syntax are recursive, so the evaluator may have circles, and so may each of a language's folders. */
const groupOf = (file) =>
  /^server\/resolve\/(evaluator\/|kit\/|rules.ts|checks\/inspection.ts)/.test(file)
    ? 'evaluator'
    : (/^.*\/languages\/[^/]+\//.exec(file)?.[0] ?? file);

/** The files and groups that import themselves at some distance, for a type or a value. */
function inCircles(code) {
  const imports = new Map();
  for (const [file, text] of code) {
    const group = groupOf(file);
    const targets = importsIn(text).map(([specifier]) => groupOf(path.posix.join(file, '..', specifier)));
    imports.set(group, [...(imports.get(group) ?? []), ...targets.filter((each) => each !== group)]);
  }
  return [...imports.keys()].filter((start) => {
    const reached = new Set(imports.get(start));
    for (const each of reached) for (const next of imports.get(each) ?? []) reached.add(next);
    return reached.has(start);
  });
}

describe('imports', () => {
  it('make no circle', () => expect(inCircles(CODE)).toEqual([]));

  it('are checked', () => {
    const code = { 'server/a.ts': "import type { B } from './b.ts';", 'server/b.ts': "import { a } from './a.ts';" };
    expect(inCircles(Object.entries(code))).toEqual(['server/a.ts', 'server/b.ts']);
  });
});
