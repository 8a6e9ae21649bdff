// Makes everyday changes to real code, one at a time, and compares `diff` with the language's compiler.
//   node bench/gates/breakage.mjs [--language NAME]... [--count 63] [--seed 1] [--misses]
// The compiler's verdict on each change is kept beside the corpora, so only the first run needs the compilers.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { listFiles } from '../accuracy/corpus.mjs';
import { cacheDir } from '../accuracy/packages.mjs';
import { scratchDir } from '../performance/measure.mjs';
import { importSource } from '../syntax/source.mjs';
import { CHANGES } from './breakage/changes.mjs';
import { SUBJECTS } from './breakage/subjects.mjs';

const { values: options } = parseArgs({
  options: {
    language: { type: 'string', multiple: true, default: Object.keys(SUBJECTS) },
    count: { type: 'string', default: '63' },
    seed: { type: 'string', default: '1' },
    misses: { type: 'boolean' },
  },
});
const unknown = options.language.find((name) => !SUBJECTS[name]);
if (unknown) throw new Error(`no language "${unknown}"; there are ${Object.keys(SUBJECTS).join(', ')}`);

const { edit, graphOf, diffBetween } = await importSource('test/support/graph.ts', 'test/gates/support.ts');

const digest = (text) => createHash('sha1').update(text).digest('hex');
const SOURCE = /(?<!_test)\.(go|java|cs|rs|cc?|h|py)$/;

/** The files by path, and a folder with a copy of them for the compiler. */
function checkOut({ source, keeps }) {
  const [from, scratch] = [source(), scratchDir('breakage')];
  process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
  const root = path.join(scratch, 'repo');
  const paths = listFiles(from).filter((file) => keeps.test(file));
  for (const file of paths) fs.cpSync(path.join(from, file), path.join(root, file));
  return {
    root,
    files: Object.fromEntries(paths.map((file) => [file, fs.readFileSync(path.join(root, file), 'utf8')])),
  };
}

/** The kinds of change take turns. Within a kind the order depends on the seed alone. */
function sample(files, language) {
  const texts = Object.entries(files).filter(([file]) => SOURCE.test(file));
  const all = Object.entries(CHANGES[language]).flatMap(([kind, [pattern, replacement]]) => {
    const sticky = new RegExp(pattern, 'my');
    const found = texts.flatMap(([file, original]) => {
      // Rust's unit tests are not compiled.
      const compiled = original.split('\n#[cfg(test)]\nmod ')[0];
      return Array.from(compiled.matchAll(pattern), ({ index }) => {
        const where = `${file}:${original.slice(0, index).split('\n').length}`;
        const edited = () => ((sticky.lastIndex = index), original.replace(sticky, replacement));
        const [, word] = /(\w+)[(;]/.exec(original.slice(index)) ?? [];
        return { kind, file, original, edited, where, word, rank: digest(`${options.seed} ${kind} ${where}`) };
      });
    });
    return found.toSorted((a, b) => (a.rank < b.rank ? -1 : 1)).map((change, turn) => ({ ...change, turn }));
  });
  return all.toSorted((a, b) => a.turn - b.turn).slice(0, Number(options.count));
}

const BATCH = 16;
const verdictFile = (key) => path.join(cacheDir, '.verdicts', `${digest(key)}.json`);
const recall = (key) => JSON.parse(fs.readFileSync(verdictFile(key), 'utf8'));

/** Asks the compiler about the code as it is, and about each change, unless it was asked before. */
async function compileAll(subject, root, changes) {
  const isNew = (key) => !fs.existsSync(verdictFile(key));
  const remember = (key, errors) => fs.writeFileSync(verdictFile(key), JSON.stringify(errors ?? null));
  const pending = changes.filter(({ key }) => isNew(key));
  if (pending.length === 0 && !isNew(subject.name)) return;
  fs.mkdirSync(path.dirname(verdictFile('')), { recursive: true });
  const compiler = await subject.open(root);
  if (isNew(subject.name)) remember(subject.name, await compiler.errors());
  while (compiler.errorsOfEach && pending.length > 0) {
    const batch = pending.splice(0, BATCH);
    compiler.errorsOfEach(batch).forEach((errors, index) => remember(batch[index].key, errors));
  }
  for (const { key, file, original, text, word } of pending) {
    fs.writeFileSync(path.join(root, file), text);
    remember(key, await compiler.errors(file, word));
    fs.writeFileSync(path.join(root, file), original);
  }
  compiler.close?.();
}

async function trials(language) {
  const subject = SUBJECTS[language];
  const { root, files } = checkOut(subject);
  const changes = sample(files, language).map((change) => {
    const text = change.edited();
    return { ...change, text, key: `${subject.name} ${change.file} ${text}` };
  });
  await compileAll(subject, root, changes);
  const [known, base] = [recall(subject.name), await graphOf(files)];
  const count = (errors, file) => errors.filter(([each]) => each === file).length;
  const rows = [];
  for (const { key, kind, file, text, where } of changes) {
    const errors = recall(key);
    // It does not parse.
    if (!errors) continue;
    const { broken, complete } = diffBetween(base, (await edit(base, { [file]: text })).graph);
    const fresh = errors.filter(([each]) => count(errors, each) > count(known, each));
    const error = fresh.find((each) => !known.some((old) => String(old) === String(each))) ?? fresh[0];
    rows.push({ kind, where, error, alarm: broken[0], isSafe: broken.length === 0 && complete });
  }
  return rows;
}

function tally(rows) {
  const [rejected, accepted] = [rows.filter(({ error }) => error), rows.filter(({ error }) => !error)];
  const share = (among, field) => `${among.filter((row) => row[field]).length} of ${among.length}`;
  return {
    caught: share(rejected, 'alarm'),
    'false safe': share(rejected, 'isSafe'),
    'false alarm': share(accepted, 'alarm'),
    cleared: share(accepted, 'isSafe'),
  };
}

const totals = {};
for (const language of options.language) {
  const rows = await trials(language);
  totals[`${language} (${SUBJECTS[language].name})`] = tally(rows);
  for (const { kind, where, error, alarm, isSafe } of options.misses ? rows : []) {
    if (error && !alarm) console.log(`${isSafe ? 'false safe' : 'missed'}\t${kind}\t${where}\t${error.join(': ')}`);
    if (alarm && !error) console.log(`false alarm\t${kind}\t${where}\t${alarm.file}:${alarm.line}: ${alarm.message}`);
  }
}
console.table(totals);
