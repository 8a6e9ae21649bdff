// Compares `diff` for a changed field type, with a running daemon, to the native compiler's check of the whole project.
// Both are whole commands, timed from outside. Each round changes a field in another file.
//   node bench/gates/types.mjs DIRECTORY [--rounds 10]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { elapsed, peakMemoryOf, quantile } from '../performance/measure.mjs';
import { scratchRepo } from './support.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '10' } },
});
if (positionals.length !== 1) throw new Error('usage: types.mjs DIRECTORY [--rounds N]');

const IDLE_SECONDS = 20;
const FIELD = /^(export (?:interface \w+|type \w+ =) \{\n(?: .*\n)*? +\w+\??: )string\b/m;
const BODY = /^export (?:async )?function \w+\(.*\): .* \{$/m;
const TSC = path.resolve(
  import.meta.dirname,
  `../../node_modules/@typescript/typescript-${process.platform}-${process.arch}/lib/tsc`,
);

const repo = scratchRepo(positionals[0]);
repo.env.KNOCKON_COMPILER_IDLE_SECONDS = String(IDLE_SECONDS);
// A clone has no packages.
const [installed, linked] = [positionals[0], repo.root].map((dir) => path.resolve(dir, 'node_modules'));
if (fs.existsSync(installed) && !fs.existsSync(linked)) {
  fs.symlinkSync(installed, linked);
  fs.appendFileSync(path.join(repo.root, '.git/info/exclude'), '\nnode_modules\n');
}

const whole = [];
while (whole.length < 3)
  whole.push(await elapsed(() => spawnSync(TSC, ['--noEmit'], { cwd: repo.root, stdio: 'ignore' })));

repo.knockon('index');
repo.knockon('diff');
const { pid } = repo.knockon('daemon', 'status');
const compilers = () => fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);

const read = (file) => fs.readFileSync(path.join(repo.root, file), 'utf8');
const sources = repo.git('ls-files', '-z', '*.ts', '*.tsx').split('\0');

/** The times of `diff` for one edit in each of some files, spread over the project. */
async function rounds(pattern, replacement, count) {
  const files = sources.filter((file) => file && pattern.test(read(file)));
  const times = [];
  for (let round = 0; round < count && files.length > 0; round++) {
    const file = files[Math.floor(((round + 0.5) * files.length) / count)];
    const original = read(file);
    fs.writeFileSync(path.join(repo.root, file), original.replace(pattern, replacement));
    times.push(await elapsed(() => repo.knockon('diff')));
    fs.writeFileSync(path.join(repo.root, file), original);
  }
  return times;
}

const bodies = await rounds(BODY, '$&\n  void 0;', Number(options.rounds));
console.log(`compilers running after edits of bodies: ${compilers().length}`);
const [first, ...rest] = await rounds(FIELD, '$1number', Number(options.rounds) + 1);
console.log(`peak memory of the compiler: ${compilers().map((each) => Math.round(peakMemoryOf(each)))} MB`);
await sleep((IDLE_SECONDS + 2) * 1000);
console.log(`compilers running after ${IDLE_SECONDS} idle seconds: ${compilers().length}`);

const row = (ms) => ({ ms: Math.round(ms), 'of tsc': (ms / quantile(whole, 0.5)).toFixed(2) });
console.table({
  'tsc --noEmit': row(quantile(whole, 0.5)),
  'diff of a body, median': row(quantile(bodies, 0.5)),
  'first diff of a type': row(first),
  'diff of a type, median': row(quantile(rest, 0.5)),
  'diff of a type, slowest': row(quantile(rest, 1)),
});
