// Audits consecutive commits of a repository, each against its first parent. Prints every finding,
// so that it can be read, and how often each detector fired.
//   node bench/gates/history.mjs REPOSITORY [--head REV] [--count 100]
import { parseArgs } from 'node:util';
import { scratchRepo } from './support.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { head: { type: 'string', default: 'HEAD' }, count: { type: 'string', default: '100' } },
});
if (positionals.length !== 1) throw new Error('usage: history.mjs REPOSITORY [--head REV] [--count N]');

const repo = scratchRepo(positionals[0]);
const commits = repo.git('rev-list', '--first-parent', `--max-count=${options.count}`, options.head).split('\n');
const DETECTORS = ['contract-erosion', 'test-tampering', 'assertion-removal', 'dead-on-arrival'];
const fired = Object.fromEntries(DETECTORS.map((detector) => [detector, { commits: 0, findings: 0 }]));
let incomplete = 0;

for (const commit of commits) {
  const { findings, possible } = repo.knockon('audit', '--base', `${commit}^`, '--head', commit);
  const print = (kind, { file, line }, text) =>
    console.log([commit.slice(0, 10), kind, `${file}:${line}`, text].join('\t'));
  for (const finding of findings) print(finding.detector, finding, finding.message);
  if (possible.length > 0) print('incomplete', possible[0], `${possible[0].reason} (${possible.length} in all)`);
  incomplete += Number(possible.length > 0);
  for (const detector of DETECTORS) {
    const { length } = findings.filter((finding) => finding.detector === detector);
    fired[detector].commits += Number(length > 0);
    fired[detector].findings += length;
  }
}
console.log(`${commits.length} commits up to ${commits[0].slice(0, 10)}; ${incomplete} could not be wholly checked`);
console.table(fired);
