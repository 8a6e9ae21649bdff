// What the census and the fuzz run share: knockon's own code, bundled, and the files of a directory.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { LIBRARIES } from '../../libraries.mjs';

const repository = path.resolve(import.meta.dirname, '../..');

/** Imports TypeScript modules of this repository as one. */
export async function importSource(...modules) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'knockon-syntax-'));
  process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
  for (const dir of ['node_modules', 'workers'])
    fs.symlinkSync(path.join(repository, dir), path.join(scratch, dir), 'junction');
  fs.mkdirSync(path.join(scratch, 'dist'));
  fs.symlinkSync(path.join(repository, 'dist/grammars'), path.join(scratch, 'dist/grammars'), 'junction');
  const outfile = path.join(scratch, 'dist/bundle.mjs');
  await build({
    stdin: { contents: modules.map((name) => `export * from './${name}';`).join('\n'), resolveDir: repository },
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    define: { ...LIBRARIES, KNOCKON_BUILD: '"bench"' },
  });
  return import(pathToFileURL(outfile));
}

/** The regular files under `root`, as sorted relative paths. Links are not followed. */
export function filesUnder(root, dir = '') {
  const entries = fs.readdirSync(path.join(root, dir), { withFileTypes: true });
  return entries
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      if (entry.isDirectory()) return entry.name === '.git' ? [] : filesUnder(root, `${dir}${entry.name}/`);
      return entry.isFile() ? [dir + entry.name] : [];
    });
}
