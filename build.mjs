// Bundles the entry points into dist/. Chunks are split so that each command loads only what it uses.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const root = import.meta.dirname;
const dist = path.join(root, 'dist');

const ENTRY_POINTS = {
  knockon: 'clients/cli/main.ts',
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

const { version } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));

fs.rmSync(dist, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: ENTRY_POINTS,
  outdir: dist,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  packages: 'external',
  define: { KNOCKON_VERSION: JSON.stringify(version), KNOCKON_BUILD: JSON.stringify(buildId()) },
  logLevel: 'warning',
});
fs.chmodSync(path.join(dist, 'knockon.js'), 0o755);
