// From starting a language server to its first references, beside the compiler's own server.
//   node bench/performance/first.mjs [--corpus NAME]... [--functions N]
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { layOut, listFiles, selectCorpora } from '../accuracy/corpus.mjs';
import { checkOut, commitAll, CORPORA } from './corpora.mjs';
import { isFunction, knockonServer, sampleSymbols, startEditor } from './editor.mjs';
import { BIN, elapsed, quantile, scratchDir, timed } from './measure.mjs';
import { compilerServer, deadCodeTime } from './peers.mjs';

const { values: options } = parseArgs({
  options: {
    corpus: { type: 'string', multiple: true, default: ['medusa-admin', 'ponder', 'go-std'] },
    functions: { type: 'string', default: '5' },
  },
});

// Node reads these certificates at every start.
delete process.env.NODE_EXTRA_CA_CERTS;

/** An application comes with its installed packages. */
function corpusAt(name, root) {
  if (CORPORA[name]) return checkOut(name, root);
  const [source] = selectCorpora({ from: path.resolve(import.meta.dirname, '../accuracy'), corpus: [name] });
  fs.cpSync(layOut(source), root, { recursive: true, verbatimSymlinks: true });
  fs.writeFileSync(path.join(root, '.gitignore'), 'node_modules\n');
  commitAll(root);
  return { root, language: 'typescript', files: listFiles(root).filter((file) => /\.tsx?$/.test(file)) };
}

const isElsewhere = (editor, place, locations) => (locations ?? []).some(({ uri }) => uri !== editor.uri(place.file));

/** Functions that another file uses, evenly spread, each with its references in the whole graph. */
async function sampleFunctions({ root, files }, env) {
  const editor = await startEditor(root, knockonServer(env));
  const used = [];
  for (const place of await sampleSymbols(editor, files, 200, isFunction)) {
    const references = await editor.references(place);
    if (isElsewhere(editor, place, references)) used.push({ ...place, references });
  }
  await editor.client.close();
  const count = Math.min(Number(options.functions), used.length);
  return Array.from({ length: count }, (_, index) => used[Math.floor(((index + 0.5) * used.length) / count)]);
}

/** Until an answer has a reference in another file. */
async function firstReferences(corpus, server, place) {
  let [editor, references] = [];
  const ms = await elapsed(async () => {
    editor = await startEditor(corpus.root, server);
    editor.open(place.file, place.file.endsWith('.tsx') ? 'typescriptreact' : corpus.language);
    for (let attempt = 0; attempt < 100; attempt++) {
      references = await editor.references(place).catch(() => []);
      if (isElsewhere(editor, place, references)) return;
      await sleep(20);
    }
    references = undefined;
  });
  await editor.client.close();
  return { ms: references ? ms : NaN, references };
}

/** Adds a statement to a function's body. */
function withEdit({ root }, { file, position }, work) {
  const text = fs.readFileSync(path.join(root, file), 'utf8');
  const lines = text.split('\n');
  const opening = lines.findIndex((line, index) => index >= position.line && /\)[^()]*\{$/.test(line));
  fs.writeFileSync(path.join(root, file), lines.toSpliced(opening + 1, 0, '{ }').join('\n'));
  try {
    return work();
  } finally {
    fs.writeFileSync(path.join(root, file), text);
  }
}

async function measure(corpus, scratch) {
  const envOf = (cache) => ({ ...process.env, KNOCKON_CACHE_DIR: path.join(scratch, cache) });
  const command = (cache, ...args) => timed(process.execPath, [BIN, ...args], { cwd: corpus.root, env: envOf(cache) });
  const run = (...args) => command(...args).ms;
  async function knockon(cache, place) {
    const { ms, references } = await firstReferences(corpus, knockonServer(envOf(cache)), place);
    run(cache, 'daemon', 'stop');
    if (JSON.stringify(references) !== JSON.stringify(place.references))
      throw new Error(`the first references of ${place.name} are not those of the whole graph`);
    return ms;
  }

  function coldDiff(cache, place) {
    const diff = (at) => command(at, 'diff', '--no-risk', '--no-daemon', '--json');
    const [first, whole] = withEdit(corpus, place, () => [diff(cache), diff('warm')]);
    if (first.stdout !== whole.stdout)
      throw new Error(`the first diff of ${place.name} is not that of the whole graph`);
    return first.ms;
  }

  const index = run('warm', 'index', '--no-daemon');
  const places = await sampleFunctions(corpus, envOf('warm'));
  run('warm', 'daemon', 'stop');
  const rows = {};
  for (const [number, place] of places.entries()) {
    const { file, position } = place;
    const peer = compilerServer(corpus.language, path.join(scratch, `peer${number}`));
    rows[`${number + 1} ${place.name}`] = {
      Cold: await knockon(`cold${number}`, place),
      Warm: await knockon('warm', place),
      Compiler: peer ? (await firstReferences(corpus, peer, place)).ms : NaN,
      'Cold usages': run(
        `usages${number}`,
        'usages',
        `${file}:${position.line + 1}:${position.character + 1}`,
        '--no-daemon',
      ),
    };
  }
  const all = Object.values(rows);
  // These come last, since they leave the warm cache with other files than the disk has.
  for (const [number, place] of places.entries()) all[number]['Cold diff'] = coldDiff(`diff${number}`, place);
  // A compiler's server finds nothing in the files of another platform.
  rows.Median = Object.fromEntries(
    Object.keys(all[0]).map((key) => [key, quantile(all.map((row) => row[key]).filter(Number.isFinite), 0.5)]),
  );
  for (const row of Object.values(rows)) for (const key of Object.keys(row)) row[key] = Math.round(row[key]);
  console.table(rows);
  const diff = withEdit(corpus, places[0], () => run('diff', 'diff', '--no-daemon'));
  console.log(
    `Whole cold index ${Math.round(index)} ms; cold diff of one edited body, with its risk, ${Math.round(diff)} ms`,
  );
  if (corpus.language === 'typescript') console.log(`fallow dead-code ${Math.round(deadCodeTime(corpus.root))} ms`);
}

for (const name of options.corpus) {
  const scratch = scratchDir('first');
  try {
    console.log(`${name}, in ms`);
    await measure(corpusAt(name, path.join(scratch, name)), scratch);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
