// Bundles the entry points into CommonJS files in dist/. A restart, and a question to a running daemon, are mostly
// start-up time, and Node loads a few such files several times faster than the modules that they are made of.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';
import { asCommonJs, lazyFiles } from './chunks.mjs';
import { LIBRARIES } from './libraries.mjs';

const root = import.meta.dirname;
const dist = path.join(root, 'dist');

const isSource = (file) => /\.(ts|c|h)$/.test(file) && !file.includes('/addon/build/');

/** Keys the cache and the daemon's version check, so any change to the source or its dependencies starts afresh. */
function buildId() {
  const hash = createHash('sha256').update(LIBRARIES.KNOCKON_LIBRARIES);
  const sources = ['server', 'workers'].flatMap((dir) =>
    fs.readdirSync(path.join(root, dir), { recursive: true }).map((file) => `${dir}/${file.replaceAll('\\', '/')}`),
  );
  for (const file of ['package.json', 'grammars/package.json', ...sources.filter(isSource).toSorted()]) {
    hash.update(`${file}\0`).update(fs.readFileSync(path.join(root, file)));
  }
  return hash.digest('hex').slice(0, 16);
}

const { version } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));

/** These find their native code, wasm or worker beside their own files. What is bundled is a development dependency. */
const UNBUNDLED = ['lmdb', 'piscina', 'web-tree-sitter'];

/**
 * Each has a bundle of its own, since Node reads all of a file that it loads. An index needs none of the first three,
 * and the command line shares the last with a server in its own process.
 */
const APART = ['chokidar', 'yaml', 'vscode-languageserver', 'vscode-jsonrpc/node'];
const bundleOf = (name) => name.split('/')[0];

/** The language that reads YAML imports it at its start, and most repositories give it none to read. */
const LAZY_YAML = "export const parseDocument = (...args) => require('yaml').parseDocument(...args);";

const leaveApart = {
  name: 'leave some libraries apart',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: new RegExp(`^(${APART.map(bundleOf).join('|')})(/node)?$`) }, ({ path: name, kind }) => {
      if (kind === 'entry-point') return undefined;
      if (name === 'yaml' && kind === 'import-statement') return { path: name, namespace: 'lazy' };
      return { path: `./${bundleOf(name)}.js`, external: true };
    });
    onLoad({ filter: /./, namespace: 'lazy' }, () => ({ contents: LAZY_YAML }));
  },
};

const common = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  // Names are kept, for stack traces.
  minifyWhitespace: true,
  lineLimit: 160,
  banner: { js: "'use strict'; const meta = { dirname: __dirname, url: __filename };" },
  define: {
    ...LIBRARIES,
    KNOCKON_VERSION: JSON.stringify(version),
    KNOCKON_BUILD: JSON.stringify(buildId()),
    'import.meta': 'meta',
  },
  plugins: [leaveApart],
  logLevel: 'warning',
};

const ours = {
  ...common,
  format: 'esm',
  splitting: true,
  chunkNames: '[name]-[hash]',
  legalComments: 'inline',
  write: false,
  metafile: true,
  external: UNBUNDLED,
  plugins: [leaveApart, lazyFiles],
};

const server = {
  ...ours,
  entryPoints: { knockon: 'clients/cli/main.ts', daemon: 'server/daemon/main.ts' },
};

// A thread shares nothing with the main one, so its chunks are cut to its own needs.
const worker = { ...ours, entryPoints: { worker: 'workers/main.ts' } };

const libraries = { ...common, format: 'cjs', entryPoints: APART.map((name) => ({ in: name, out: bundleOf(name) })) };

/** Takes the binaries of the packages in grammars/, as their makers built them, and nothing that those depend on. */
function copyGrammars() {
  const require = createRequire(path.join(root, 'grammars/package.json'));
  for (const name of Object.keys(require('./package.json').dependencies)) {
    const from = path.dirname(require.resolve(`${name}/package.json`));
    for (const part of ['prebuilds', 'LICENSE', 'index.js'].filter((each) => fs.existsSync(path.join(from, each))))
      fs.cpSync(path.join(from, part), path.join(dist, 'grammars', name, part), { recursive: true });
  }
}

fs.rmSync(dist, { recursive: true, force: true });
const [, ...results] = await Promise.all([libraries, server, worker].map((options) => build(options)));
for (const { outputFiles, metafile } of results) {
  for (const { path: file, text } of outputFiles) {
    fs.writeFileSync(file, asCommonJs(text, metafile.outputs[`dist/${path.basename(file)}`]));
  }
}
copyGrammars();
fs.writeFileSync(path.join(dist, 'package.json'), '{ "type": "commonjs" }\n');
fs.chmodSync(path.join(dist, 'knockon.js'), 0o755);
