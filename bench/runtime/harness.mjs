// What the benchmarks of the update loop share: the server's own code, bundled, and a live project.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { LIBRARIES } from '../../libraries.mjs';

const repository = path.resolve(import.meta.dirname, '../..');

const MODULES = [
  'contracts/index',
  'dependencies/index',
  'graph/graph',
  'indexing/disk',
  'indexing/loader',
  'indexing/open',
  'indexing/package-cache',
  'indexing/pool',
  'model/input',
  'model/paths',
  'scheduler/task',
  'resolve/database/update',
];

export const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'knockon-bench-')));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

for (const dir of ['node_modules', 'workers'])
  fs.symlinkSync(path.join(repository, dir), path.join(scratch, dir), 'junction');
fs.writeFileSync(path.join(scratch, 'package.json'), '{ "type": "module" }');
const exports = MODULES.map((name) => `export * from ${JSON.stringify(`${repository}/server/${name}.ts`)};`);
fs.writeFileSync(path.join(scratch, 'server.ts'), exports.join('\n'));
await build({
  entryPoints: { server: path.join(scratch, 'server.ts'), worker: path.join(repository, 'workers/main.ts') },
  outdir: path.join(scratch, 'dist'),
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  define: { ...LIBRARIES, KNOCKON_BUILD: '"bench"' },
});
// The build puts the binaries of some grammars beside the bundle.
fs.symlinkSync(path.join(repository, 'dist/grammars'), path.join(scratch, 'dist/grammars'), 'junction');
const server = await import(pathToFileURL(path.join(scratch, 'dist/server.js')));

export const cacheDir = path.join(scratch, 'cache');

export const openLive = (root) => server.openProject(root, { watch: true, cacheDir });

/** Of its input and its resolution, with the look-ups that it recorded. Its own part of the export follows from them. */
function sameEntries(ours, theirs) {
  if (!server.sameInput(ours?.input, theirs?.input) || !ours.resolution !== !theirs.resolution) return false;
  return !ours.resolution || Buffer.compare(ours.resolution.bytes, theirs.resolution.bytes) === 0;
}

/** What the indexes and the contracts say of a file, which no entry holds. */
function joinedTo(graph, file) {
  const uses = graph.symbolsIn(file).map(({ id }) => graph.candidatePaths('mention', id));
  const requests = server.finish(server.requestsIn(graph, file)).map(({ start, to }) => [start, to]);
  return JSON.stringify([uses, requests]);
}

/**
 * Compares a live graph with a clean one: a fresh walk, every file read, and every file resolved
 * from the empty graph. Only parsing is not repeated for text that the last clean build had.
 */
export function cleanBuilder(root) {
  const { Disk, Graph, Installed, Loader, originOf, PackageCache, Pool } = server;
  let disk;
  const loader = new Loader(
    new Pool({ workers: 1 }),
    new Installed({
      root,
      ignores: (file) => disk.tree.ignores(file),
      matching: (pattern) => disk.tree.matching(pattern),
    }),
    new PackageCache(path.join(scratch, 'clean-cache')),
  );
  let clean = Graph.of();

  /** Resolves to the files that differ. */
  return async function differences(live) {
    disk = new Disk(root);
    await disk.scan();
    const { contents } = disk.changesSince(new Map());
    const { inputs } = await loader.load(clean, contents);
    clean = (await loader.update(Graph.of(), inputs)).graph;
    const files = new Set([...live.entries.keys(), ...clean.entries.keys()]);
    const differs = (file) =>
      !sameEntries(live.entries.get(file), clean.entries.get(file)) || joinedTo(live, file) !== joinedTo(clean, file);
    return [...files].filter((file) => originOf(file) === 'repository' && differs(file));
  };
}
