// Compares the target of every import with the one that the TypeScript compiler's `resolveModuleName` gives.
//
//   node bench/modules/compare.mjs --typescript PACKAGE_DIR [--list KIND,...] DIRECTORY...
//
// The package must be of TypeScript 5, which has that API. Nothing need be installed or built in a directory: the
// compiler is shown the links that an install would make to the workspace's members, and knockon is not.
// Exits 1 if an import differs.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { openLive } from '../runtime/harness.mjs';
import { importSource } from '../syntax/source.mjs';
import { compilerFor } from './compiler.mjs';

const KINDS = {
  same: 'the same file',
  source: 'the script beside the declarations that the compiler takes',
  package: 'outside the repository for both',
  neither: 'no source for either',
  beyond: 'a file where the compiler finds none',
  differs: 'differ',
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { typescript: { type: 'string' }, list: { type: 'string', default: 'differs' } },
});
if (!values.typescript || positionals.length === 0) throw new Error('give --typescript and at least one directory');
const ts = createRequire(import.meta.url)(path.resolve(values.typescript));
const { EdgeFlag } = await importSource('server/model/kinds.ts');

const stemOf = (file) => file.replace(/(\.d)?\.[cm]?[jt]sx?$/, '');

/** `theirs` is a path from the root, and `ours` a source file of the repository. */
function kindOf(graph, theirs, ours, isPackage) {
  if (theirs === undefined) return ours ? 'beyond' : 'neither';
  if (/^\.\.\/|(^|\/)node_modules\//.test(theirs)) return !ours && isPackage ? 'package' : 'differs';
  // JSON, and what is ignored or minified.
  if (!ours) return graph.file(theirs) ? 'differs' : 'neither';
  if (ours === theirs) return 'same';
  return /\.d\.[cm]?ts$/.test(theirs) && stemOf(ours) === stemOf(theirs) ? 'source' : 'differs';
}

for (const dir of positionals) {
  const root = fs.realpathSync(dir);
  const project = await openLive(root);
  const graph = await project.current();
  const importsOf = compilerFor(ts, root, [...graph.entries.keys()]);
  const counts = Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, 0]));
  for (const file of graph.files().filter((each) => each.isOurs && /\.[cm]?[jt]sx?$/.test(each.path))) {
    const edges = graph.edgesIn(file.path);
    for (const { specifier, offset, target } of importsOf(file.path, file.facts.readText())) {
      // A twin for another platform is ambiguous.
      const edge = edges.find(({ start, flags }) => start === offset && !(flags & EdgeFlag.Ambiguous));
      const home = edge && graph.symbol(edge.to)?.decl;
      const ours = home?.kind === 'module' && home.file.isOurs ? home.file.path : undefined;
      const kind = kindOf(graph, target, ours, edge !== undefined);
      counts[kind]++;
      if (values.list.split(',').includes(kind))
        console.log(
          `  ${kind} ${file.path} ${JSON.stringify(specifier)}: compiler ${target}, knockon ${ours ?? edge?.to}`,
        );
    }
  }
  await project.close();
  const total = Object.values(counts).reduce((a, b) => a + b);
  const parts = Object.entries(KINDS).map(([kind, meaning]) => `${counts[kind]} ${meaning}`);
  console.log(`${dir}: ${total} imports: ${parts.join(', ')}`);
  if (counts.differs > 0) process.exitCode = 1;
}
