// Renames members where they are declared, one at a time, and counts what `diff` makes of it. A member is taken if its
// name is declared once and a file that matches `--used-in` spells it, so the choice owes nothing to the graph's edges.
//   node bench/frameworks/renames.mjs REPOSITORY --declared-in REGEX --used-in REGEX [--kinds method,field] [--count 40]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { percent, scratchRepo } from '../gates/support.mjs';
import { BIN } from '../performance/measure.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    'declared-in': { type: 'string' },
    'used-in': { type: 'string' },
    kinds: { type: 'string', default: 'method,field' },
    count: { type: 'string', default: '40' },
  },
});
if (positionals.length !== 1 || !options['declared-in'] || !options['used-in'])
  throw new Error('usage: renames.mjs REPOSITORY --declared-in REGEX --used-in REGEX [--kinds LIST] [--count N]');

const [declaredIn, usedIn] = [new RegExp(options['declared-in']), new RegExp(options['used-in'])];
const repo = scratchRepo(positionals[0]);
const read = (file) => fs.readFileSync(path.join(repo.root, file), 'utf8');
const users = repo
  .git('ls-files', '-z')
  .split('\0')
  .filter((file) => usedIn.test(file))
  .map((file) => ({ file, words: new Set(read(file).match(/[\w$]+/g)) }));

const propertyOf = (name) => name.replace(/^(?:get|is)([A-Z])/, (_, letter) => letter.toLowerCase());

const exported = spawnSync(process.execPath, [BIN, 'export'], { cwd: repo.root, env: repo.env, maxBuffer: 2 ** 30 });
const symbols = String(exported.stdout)
  .split('\n')
  .filter((line) => line.includes('"type":"symbol"'))
  .map((line) => JSON.parse(line))
  .filter(({ file, kind }) => declaredIn.test(file) && options.kinds.split(',').includes(kind));
const candidates = symbols
  .filter((symbol) => !symbols.some((other) => other !== symbol && other.name === symbol.name))
  .filter(({ name, file }) =>
    users.some((user) => user.file !== file && [name, propertyOf(name)].some((word) => user.words.has(word))),
  );
const count = Math.min(Number(options.count), candidates.length);
const chosen = Array.from({ length: count }, (_, index) => candidates[Math.floor((index * candidates.length) / count)]);

const tally = { broken: 0, possible: 0, unreported: 0 };
for (const { file, name, line, column } of chosen) {
  const text = read(file);
  const lines = text.split('\n');
  const end = column - 1 + name.length;
  lines[line - 1] = `${lines[line - 1].slice(0, end)}Renamed${lines[line - 1].slice(end)}`;
  fs.writeFileSync(path.join(repo.root, file), lines.join('\n'));
  const answer = repo.knockon('diff');
  fs.writeFileSync(path.join(repo.root, file), text);
  const outcome = ['broken', 'possible'].find((list) => answer[list].some((each) => usedIn.test(each.file)));
  tally[outcome ?? 'unreported']++;
  if (outcome !== 'broken') console.log(`${outcome ?? 'unreported'}\t${file}:${line}\t${name}`);
}
for (const [outcome, found] of Object.entries(tally)) console.log(`${outcome}: ${percent(found, count)}`);
