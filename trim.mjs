// Deletes what is never loaded from the packages that an installed knockon has to itself, as a global one has all of them.
// A checkout keeps its packages whole, and so does a project that shares them.
import fs from 'node:fs';
import path from 'node:path';

const { platform, arch, versions } = process;

/** Paths start at node_modules or at dist/grammars, and name files or folders. */
const UNUSED = [
  // The binaries of other platforms, and of other versions of Node: the one for Node-API serves them all.
  new RegExp(`/prebuilds/(?!${platform}-[^/]*${arch}[^/]*$)[^/]+$`),
  new RegExp(`/node\\.abi(?!${versions.modules}\\.)\\d+\\.[^/]*node$`),
  // What a grammar's binary and its wasm were made from.
  /(^|\/)tree-sitter-[^/]+\/(.*\/)?src\/(parser\.c|grammar\.json)$/,
  /\/build\/Release\/(obj\.target|\.deps|[^/]+\.a)$/,
  /\.map$/,
  /^(typescript\/dist|web-tree-sitter\/debug|npm-check-updates\/build)$/,
];

export const isUnused = (file) => UNUSED.some((pattern) => pattern.test(file));

function trim(modules, dir) {
  for (const entry of fs.readdirSync(path.join(modules, dir), { withFileTypes: true })) {
    const file = path.posix.join(dir, entry.name);
    if (isUnused(file)) fs.rmSync(path.join(modules, file), { recursive: true });
    else if (entry.isDirectory()) trim(modules, file);
  }
}

if (!fs.existsSync(path.join(import.meta.dirname, 'build.mjs'))) {
  for (const modules of ['node_modules', 'dist/grammars'].map((dir) => path.join(import.meta.dirname, dir)))
    if (fs.existsSync(modules)) trim(modules, '');
}
