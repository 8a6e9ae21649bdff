// Runs `diff --no-risk` with an empty cache on consecutive commits of a repository, as CI would. Fails if an answer is
// not the one that a daemon with the whole graph gives, and says how many were given before the index.
//   node bench/gates/early.mjs REPOSITORY [--head REV] [--count 30]
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { elapsed, quantile } from '../performance/measure.mjs';
import { scratchRepo } from './support.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { head: { type: 'string', default: 'HEAD' }, count: { type: 'string', default: '30' } },
});
if (positionals.length !== 1) throw new Error('usage: early.mjs REPOSITORY [--head REV] [--count N]');

const repo = scratchRepo(positionals[0]);
const warm = repo.env.KNOCKON_CACHE_DIR;
const cold = path.join(warm, '../cold');
const commits = repo.git('rev-list', '--first-parent', `--max-count=${options.count}`, options.head).split('\n');
const times = { early: [], late: [] };

for (const commit of commits) {
  repo.git('checkout', '--quiet', commit);
  const diff = (...args) => repo.knockon('diff', '--no-risk', '--base', 'HEAD^', ...args);
  let answer;
  repo.env.KNOCKON_CACHE_DIR = cold;
  const ms = await elapsed(() => (answer = diff('--no-daemon')));
  repo.env.KNOCKON_CACHE_DIR = warm;
  // Only a whole graph is stored.
  const isStored = fs.existsSync(cold) && fs.readdirSync(cold, { recursive: true }).some((file) => /graph/.test(file));
  fs.rmSync(cold, { recursive: true, force: true });
  times[isStored ? 'late' : 'early'].push(ms);
  if (isDeepStrictEqual(answer, diff())) continue;
  console.log(`${commit}: the first answer is not that of the whole graph`);
  process.exitCode = 1;
}
for (const [when, all] of Object.entries(times))
  console.log(`${when}: ${all.length} commits, median ${all.length > 0 ? Math.round(quantile(all, 0.5)) : 0} ms`);
