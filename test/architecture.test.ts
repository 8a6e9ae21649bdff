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
  'server/languages': { pure: true, uses: ['server/graph', 'server/resolve'] },
  'server/config': { pure: true, uses: [] },
  'server/queries': { pure: true, uses: ['server/graph', 'server/config', 'server/frameworks'] },
  'server/workspace': { uses: ['server/config'] },
  'server/indexing': {
    uses: ['server/graph', 'server/resolve', 'server/config', 'server/workspace'],
    types: ['workers'],
  },
  'server/gates': {
    uses: ['server/graph', 'server/config', 'server/queries', 'server/workspace'],
    types: ['server/indexing'],
  },
  'server/requests': {
    uses: ['server/graph', 'server/config', 'server/queries', 'server/gates'],
    types: ['server/indexing'],
  },
  'server/lsp/common': { uses: [], types: ['server/requests'] },
  'server/lsp': {
    uses: ['server/lsp/common', 'server/config', 'server/graph', 'server/queries', 'server/gates', 'server/requests'],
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
  const isRegistry = file.endsWith('/languages/index.ts');
  if (languageOf(target) && languageOf(target) !== languageOf(file) && !isRegistry) return 'may not know that language';
  if (layer === 'server/languages' && target === `workers/languages/${languageOf(file)}/terms.ts`) return undefined;
  if (layer === 'server/resolve' && target === 'server/languages/index.ts') return undefined;
  const basics = layer === 'server/model' ? [] : ['server/model', 'server/scheduler'];
  const allowed = [layer, ...basics, ...uses, ...(typeOnly ? types : [])];
  return allowed.includes(layerOf(target)) ? undefined : `may not know ${layerOf(target)}`;
}

const IMPORT = /^(?:import|export)( type)? [^;'=]*?(?:from )?'([^']+)';|\bimport\('([^']+)'\)/gm;

function violations(file, text) {
  // Preludes are source text in template strings, with imports of their own.
  return [...text.replaceAll(/^(?:export )?const \w+ = (?:String\.raw)?`[^]*?[^\\]`/gm, '').matchAll(IMPORT)].flatMap(
    ([, typeOnly, specifier, lazy]) => {
      const rule = brokenRule(file, specifier ?? lazy, !!typeOnly);
      return rule ? `${file} ${rule}: ${specifier ?? lazy}` : [];
    },
  );
}

function sources(dir) {
  return fs.readdirSync(path.join(root, dir), { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return entry.name === 'node_modules' ? [] : sources(`${dir}/${entry.name}`);
    return entry.name.endsWith('.ts') ? `${dir}/${entry.name}` : [];
  });
}

describe('layers', () => {
  it('are respected by every source file', () => {
    const read = (file) => fs.readFileSync(path.join(root, file), 'utf8').replaceAll(/^\s*(\/\/|\/?\*).*$/gm, '');
    expect(['server', 'workers', 'clients'].flatMap(sources).flatMap((file) => violations(file, read(file)))).toEqual(
      [],
    );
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
