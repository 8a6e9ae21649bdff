// What the benchmarks of the update loop share: the server's own code, bundled, and a live project.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { LIBRARIES } from '../../libraries.mjs';

const repository = path.resolve(import.meta.dirname, '../..');

const MODULES = [
  'dependencies/index',
  'graph/graph',
  'indexing/disk',
  'indexing/loader',
  'indexing/open',
  'indexing/pool',
  'scheduler/task',
  'queries/export',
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
const server = await import(pathToFileURL(path.join(scratch, 'dist/server.js')));

export const cacheDir = path.join(scratch, 'cache');

export const openLive = (root) => server.openProject(root, { watch: true, cacheDir });

/** A file's part of the export follows from its facts and its resolution, and comparing those is far quicker. */
function sameBuffers(a, b, file) {
  const [ours, theirs] = [a, b].map((graph) => graph.entries.get(file));
  if (!ours?.resolution || !theirs?.resolution || ours.input.hash !== theirs.input.hash) return false;
  return Buffer.compare(ours.resolution.bytes, theirs.resolution.bytes) === 0;
}

/**
 * Compares a live graph with a clean one: a fresh walk, every file read, and every file resolved
 * from the empty graph. Only parsing is not repeated for text that the last clean build had.
 */
export function cleanBuilder(root) {
  const { Disk, exportSections, finish, Graph, Installed, Loader, Pool } = server;
  let disk;
  const loader = new Loader(
    new Pool({ workers: 1 }),
    new Installed({
      root,
      ignores: (file) => disk.tree.ignores(file),
      matching: (pattern) => disk.tree.matching(pattern),
    }),
  );
  let clean = Graph.of();
  const sectionsOf = (graph) => new Map(finish(exportSections(graph)).map((section) => [section.file, section]));

  /** Resolves to the files whose part of the export differs. */
  return async function differences(live) {
    disk = new Disk(root);
    await disk.scan();
    const { contents } = disk.changesSince(new Map());
    const { inputs } = await loader.load(clean, contents);
    clean = (await loader.update(Graph.of(), inputs)).graph;
    const [ours, theirs] = [sectionsOf(live), sectionsOf(clean)];
    const files = [...new Set([...ours.keys(), ...theirs.keys()])];
    return files.filter(
      (file) => !sameBuffers(live, clean, file) && ours.get(file)?.text() !== theirs.get(file)?.text(),
    );
  };
}
