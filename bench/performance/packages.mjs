// What reading an npm application's installed packages costs.
//   node bench/performance/packages.mjs [--corpus NAME]... [--rounds N]
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { layOut, listFiles, selectCorpora } from '../accuracy/corpus.mjs';
import { commitAll } from './corpora.mjs';
import { knockonServer, sampleSymbols, startEditor } from './editor.mjs';
import { BIN, elapsed, quantile, resources, scratchDir, timed } from './measure.mjs';

const { values: options } = parseArgs({
  options: {
    corpus: { type: 'string', multiple: true, default: ['medusa-admin', 'ponder'] },
    rounds: { type: 'string', default: '3' },
  },
});

const EDITS = 40;

/** A copy of the application with each of its packages `times` times, the others under names that nothing imports. */
function copyOf(source, root, times) {
  const modules = path.join(source, 'node_modules');
  fs.cpSync(source, root, { recursive: true, filter: (file) => file !== modules });
  commitAll(root);
  if (times > 0) fs.mkdirSync(path.join(root, 'node_modules'));
  for (let copy = 0; copy < times; copy++) {
    for (const name of fs.readdirSync(modules))
      fs.symlinkSync(path.join(modules, name), path.join(root, 'node_modules', copy === 0 ? name : `${name}-${copy}`));
  }
  return root;
}

/** From saving a file with one more line to a fresh answer. Each file is edited for the first time. */
async function editTimes(root, env) {
  const editor = await startEditor(root, knockonServer(env));
  try {
    const times = [];
    const files = listFiles(root).filter((file) => /\.tsx?$/.test(file));
    for (const place of await sampleSymbols(editor, files, EDITS)) {
      await editor.references(place);
      fs.appendFileSync(path.join(root, place.file), '// saved\n');
      times.push(await elapsed(() => editor.references(place)));
    }
    return times;
  } finally {
    await editor.client.close();
    timed(process.execPath, [BIN, 'daemon', 'stop'], { cwd: root, env });
  }
}

async function measure(source, scratch) {
  const envOf = (cache) => ({ ...process.env, KNOCKON_CACHE_DIR: path.join(scratch, cache) });
  const at = (name, times) => copyOf(source, path.join(scratch, name), times);
  // The third shares its cache directory with the second, which has just filled it from another root.
  const variants = [
    ['None installed', at('none', 0), 'none'],
    ['Installed', at('first', 1), 'shared'],
    ["Installed, and in the user's cache", at('second', 1), 'shared'],
    ['Installed, with ten times as many', at('many', 10), 'many'],
  ];
  const rounds = Array.from({ length: Number(options.rounds) }, (_, round) =>
    variants.map(([, cwd, cache]) =>
      resources(process.execPath, [BIN, 'index', '--no-daemon'], { cwd, env: envOf(cache + round) }),
    ),
  );
  const rows = {};
  for (const [index, [title, root, cache]] of variants.entries()) {
    const median = (figure) =>
      quantile(
        rounds.map((round) => round[index][figure]),
        0.5,
      );
    const edits = index < 2 ? await editTimes(root, envOf(`${cache}0`)) : undefined;
    rows[title] = {
      'Wall s': median('wall'),
      'CPU s': Number(median('cpu').toFixed(1)),
      'Peak MB': Math.round(median('memory')),
      ...(edits && {
        'Edit, median ms': Math.round(quantile(edits, 0.5)),
        'p95 ms': Math.round(quantile(edits, 0.95)),
      }),
    };
  }
  return rows;
}

for (const corpus of selectCorpora({
  from: path.resolve(import.meta.dirname, '../accuracy'),
  corpus: options.corpus,
})) {
  const scratch = scratchDir('packages');
  try {
    console.log(corpus.name);
    console.table(await measure(layOut(corpus), scratch));
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
