// Bundles each entry point into one CommonJS file in dist/. A restart, and a question to a running daemon, are
// mostly start-up time, and Node loads one such file several times faster than the modules that it is made of.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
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
  for (const file of ['package.json', ...sources.filter(isSource).toSorted()]) {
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
  format: 'cjs',
  mainFields: ['module', 'main'],
  // `import()` then runs a module when it is first needed, without starting Node's loader of ES modules.
  supported: { 'dynamic-import': false },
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

const server = {
  ...common,
  entryPoints: { local: 'server/daemon/local.ts', daemon: 'server/daemon/main.ts', worker: 'workers/main.ts' },
  external: UNBUNDLED,
};

const libraries = { ...common, entryPoints: APART.map((name) => ({ in: name, out: bundleOf(name) })) };

// Only one command needs the MCP SDK.
const sdk = { ...common, entryPoints: { mcp: 'clients/mcp/server.ts' } };

// It holds only what every command needs.
const commandLine = {
  ...common,
  entryPoints: { knockon: 'clients/cli/main.ts' },
  plugins: [
    leaveApart,
    {
      name: 'leave the servers out',
      setup({ onResolve }) {
        onResolve({ filter: /^\.\/local\.ts$/ }, () => ({ path: './local.js', external: true }));
        onResolve({ filter: /\/mcp\/server\.ts$/ }, () => ({ path: './mcp.js', external: true }));
      },
    },
  ],
};

fs.rmSync(dist, { recursive: true, force: true });
await Promise.all([server, libraries, sdk, commandLine].map((options) => build(options)));
fs.writeFileSync(path.join(dist, 'package.json'), '{ "type": "commonjs" }\n');
fs.chmodSync(path.join(dist, 'knockon.js'), 0o755);
