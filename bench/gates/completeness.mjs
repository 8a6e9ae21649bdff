// How often `diff` and `tests` cannot promise a complete answer about real commits, and why. Each commit is checked
// out and compared with its first parent. A cause counts once for a commit; `alone` is where it was the only one.
//   node bench/gates/completeness.mjs REPOSITORY [--head REV] [--count 100] [--list]
import path from 'node:path';
import { parseArgs } from 'node:util';
import { percent, scratchRepo } from './support.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    head: { type: 'string', default: 'HEAD' },
    count: { type: 'string', default: '100' },
    list: { type: 'boolean' },
  },
});
if (positionals.length !== 1) throw new Error('usage: completeness.mjs REPOSITORY [--head REV] [--count N] [--list]');

const kindOf = (file) => path.extname(file) || path.basename(file);

const CAUSES = [
  [/^(\S+?):? (?:changed|was added|was removed), and /, (match) => `a changed ${kindOf(match[1])} file`],
  [/^\S+ (\S+) changed; this use/, (match) => `an imported ${kindOf(match[1])} file lost its shape`],
  [/the (signature|type|inferred type) of .* changed;/, (match) => `a changed ${match[1]}`],
  [/the declaration of .* changed;/, () => 'a changed local type or function'],
  [/ was added; /, () => 'a new required member'],
  [/ may have to match it/, () => 'a namesake of a member that is gone'],
  [/ may mean it: | may be its path/, () => 'a spelling of what is gone'],
  [/ was bound to /, () => 'a site that is no longer bound'],
  [/^(\S+):\d+ may use /, (match) => `a spelling in a ${kindOf(match[1])} file`],
  [/any test may load it/, () => "a runner's or framework's own file"],
  [/may lead to more tests/, () => 'possible tests'],
  [/could not be parsed|syntax error|skipped: /, () => 'a file that could not be parsed'],
];

function causeOf(doubt) {
  const [pattern, name] = CAUSES.find(([each]) => each.test(doubt)) ?? [];
  return pattern ? name(pattern.exec(doubt)) : 'other';
}

const repo = scratchRepo(positionals[0]);
const commits = repo.git('rev-list', '--first-parent', `--max-count=${options.count}`, options.head).split('\n');
const tallies = { diff: { incomplete: 0, causes: {} }, tests: { incomplete: 0, causes: {} } };

function record(command, commit, doubts) {
  const tally = tallies[command];
  const causes = new Map(doubts.toReversed().map((doubt) => [causeOf(doubt), doubt]));
  tally.incomplete += Number(doubts.length > 0);
  for (const [cause, example] of causes) {
    const row = (tally.causes[cause] ??= { commits: 0, alone: 0 });
    row.commits++;
    row.alone += Number(causes.size === 1);
    if (options.list) console.log([commit.slice(0, 10), command, causes.size, cause, example].join('\t'));
  }
}

for (const commit of commits.toReversed()) {
  repo.git('checkout', '--quiet', '--detach', commit);
  const { possible } = repo.knockon('diff', '--base', `${commit}^`);
  const reasons = possible.map(({ file, line, reason }) => `${file}${line > 1 ? `:${line}` : ''} ${reason}`);
  record('diff', commit, reasons);
  record('tests', commit, repo.knockon('tests', '--base', `${commit}^`).doubts);
}

console.log(`${commits.length} commits up to ${commits[0].slice(0, 10)}`);
for (const [command, { incomplete, causes }] of Object.entries(tallies)) {
  console.log(`${command}: ${percent(incomplete, commits.length)} incomplete`);
  console.table(Object.fromEntries(Object.entries(causes).toSorted(([, a], [, b]) => b.commits - a.commits)));
}
