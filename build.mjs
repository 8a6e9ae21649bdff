// Bundles the entry points into dist/. The server is split into chunks, so that it loads only what it
// uses. The command line is one file, since a question to a running daemon is mostly start-up time.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const root = import.meta.dirname;
const dist = path.join(root, 'dist');

const ENTRY_POINTS = {
  local: 'server/daemon/local.ts',
  daemon: 'server/daemon/main.ts',
  worker: 'workers/main.ts',
};

/** Keys the cache and the daemon's version check, so any change to the source or its dependencies starts afresh. */
function buildId() {
  const hash = createHash('sha256');
  const sources = ['server', 'workers'].flatMap((dir) =>
    fs.readdirSync(path.join(root, dir), { recursive: true }).map((file) => `${dir}/${file.replaceAll('\\', '/')}`),
  );
  for (const file of ['package.json', ...sources.filter((each) => each.endsWith('.ts')).toSorted()]) {
    hash.update(`${file}\0`).update(fs.readFileSync(path.join(root, file)));
  }
  return hash.digest('hex').slice(0, 16);
}

const { version, dependencies } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));

const common = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  define: { KNOCKON_VERSION: JSON.stringify(version), KNOCKON_BUILD: JSON.stringify(buildId()) },
  logLevel: 'warning',
};

const server = { ...common, entryPoints: ENTRY_POINTS, format: 'esm', splitting: true, packages: 'external' };

// `require` loads a package when its code first runs, and a built-in module faster than `import` does.
const commandLine = {
  ...common,
  entryPoints: { knockon: 'clients/cli/main.ts' },
  format: 'iife',
  external: Object.keys(dependencies).filter((name) => name !== 'commander' && name !== 'picocolors'),
  banner: { js: "const meta = import.meta, require = process.getBuiltinModule('module').createRequire(meta.url);" },
  define: { ...common.define, 'import.meta': 'meta' },
  plugins: [
    {
      name: 'leave the server out',
      setup: ({ onResolve }) =>
        onResolve({ filter: /^\.\/local\.ts$/ }, () => ({ path: './local.js', external: true })),
    },
  ],
};

fs.rmSync(dist, { recursive: true, force: true });
await Promise.all([build(server), build(commandLine)]);
fs.chmodSync(path.join(dist, 'knockon.js'), 0o755);
