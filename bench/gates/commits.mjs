// Runs `diff` on consecutive commits of a repository, each against its first parent. Prints every broken site, so that
// it can be read, and how the commits spread over the levels of risk.
//   node bench/gates/commits.mjs REPOSITORY [--head REV] [--count 100] [--answers FILE] [--touching PATHSPEC]...
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { scratchRepo } from './support.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    head: { type: 'string', default: 'HEAD' },
    count: { type: 'string', default: '100' },
    touching: { type: 'string', multiple: true, default: [] },
    answers: { type: 'string' },
  },
});
if (positionals.length !== 1)
  throw new Error('usage: commits.mjs REPOSITORY [--head REV] [--count N] [--answers FILE] [--touching PATHSPEC]');

const repo = scratchRepo(positionals[0]);
const commits = repo
  .git('rev-list', '--first-parent', `--max-count=${options.count}`, options.head, '--', ...options.touching)
  .split('\n');
const levels = { none: 0, low: 0, medium: 0, high: 0 };
let [breaking, incomplete] = [0, 0];

for (const commit of commits) {
  const answer = repo.knockon('diff', '--base', `${commit}^`, '--head', commit);
  for (const { file, line, cause, code = '', message } of answer.broken)
    console.log([commit.slice(0, 10), `${file}:${line}`, cause, code, message].join('\t'));
  levels[answer.risk.level]++;
  breaking += Number(answer.broken.length > 0);
  incomplete += Number(!answer.complete);
  if (options.answers) fs.appendFileSync(path.resolve(options.answers), `${JSON.stringify(answer)}\n`);
}
console.log(
  `${commits.length} commits up to ${commits[0].slice(0, 10)}: ${breaking} break a site, ${incomplete} are incomplete`,
);
console.table(levels);
