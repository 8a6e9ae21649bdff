// Measures test selection on a copy of a checkout whose suite runs. It breaks random functions and files one at a time,
// runs the tests, and compares what failed with what `knockon tests --base HEAD` selects.
//   node bench/flows/selection.mjs --runner vitest|jest|pytest|go [--count 40] [--files 6] [--seed 1] [--verdicts FILE] CHECKOUT [-- ARGS]
// ARGS go to the runner. The suite's verdicts are written to FILE. If it is there already, only the selection is repeated.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { BIN, scratchDir } from '../performance/measure.mjs';
import { RUNNERS } from './runners.mjs';
import { Breaker, withEdits } from './verdicts.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runner: { type: 'string' },
    count: { type: 'string', default: '40' },
    files: { type: 'string', default: '6' },
    seed: { type: 'string', default: '1' },
    verdicts: { type: 'string' },
  },
});
const runner = RUNNERS[options.runner];
if (!runner || positionals.length === 0)
  throw new Error(`give one checkout, and --runner with one of ${Object.keys(RUNNERS).join(', ')}`);

const scratch = scratchDir('selection');
const root = path.join(scratch, 'copy');
const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();

function knockon(...args) {
  const env = { ...process.env, KNOCKON_CACHE_DIR: path.join(scratch, 'cache') };
  const result = spawnSync(process.execPath, [BIN, ...args, '--root', root], {
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (result.status !== 0 && result.status !== 3) throw new Error(`knockon ${args[0]}: ${result.stderr}`);
  return result;
}

/** With what git ignores, as a suite may need generated code. */
function copy(checkout) {
  const modules = path.resolve(checkout, 'node_modules');
  fs.cpSync(path.resolve(checkout), root, { recursive: true, verbatimSymlinks: true, filter: (at) => at !== modules });
  if (fs.existsSync(modules)) fs.symlinkSync(fs.realpathSync(modules), path.join(root, 'node_modules'), 'junction');
  fs.appendFileSync(path.join(root, '.git/info/exclude'), '\nnode_modules\n');
  if (git('status', '--porcelain')) throw new Error('the checkout has changes that are not committed');
}

/** A function or a file counts only if breaking it fails a test. */
function runSuites(file) {
  const symbols = knockon('export', '--no-daemon')
    .stdout.trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ type, kind }) => type === 'symbol' && ['function', 'method', 'constructor'].includes(kind));
  const breaker = new Breaker({ runner, root, scratch, seed: options.seed, args: positionals.slice(1) });
  const verdicts = { commit: git('rev-parse', 'HEAD'), suite: breaker.suite, trials: [] };
  const take = (trials, count) => {
    for (const trial of count > 0 ? trials : []) {
      verdicts.trials.push(trial);
      if (file) fs.writeFileSync(file, JSON.stringify(verdicts, null, 1));
      if (--count === 0) break;
    }
  };
  take(breaker.functions(symbols), Number(options.count));
  take(breaker.files(), Number(options.files));
  return verdicts;
}

function verdictsOf(file) {
  if (!file || !fs.existsSync(file)) return runSuites(file);
  const kept = JSON.parse(fs.readFileSync(file, 'utf8'));
  if (kept.commit !== git('rev-parse', 'HEAD')) throw new Error(`${file} is of the commit ${kept.commit}`);
  return kept;
}

function select(trial, suite) {
  const { name, edit, failed } = trial;
  const { stdout, status } = withEdits(root, [edit], () =>
    knockon('tests', '--base', 'HEAD', '--json', '--limit', '1000000'),
  );
  const answer = JSON.parse(stdout);
  const selected = suite.filter((each) => answer.files.includes(each));
  const isWidened = selected.some((file) => !answer.tests.some((test) => test.file === file));
  const missed = failed.filter((each) => !selected.includes(each));
  const notes = [
    `${failed.length} failed`,
    `${selected.length} selected`,
    ...(missed.length > 0 ? [`MISSED ${missed.join(' ')}`] : []),
    ...(status === 3 ? [`exit 3: ${answer.doubts[0]}`] : []),
  ];
  console.log(`${name}: ${notes.join(', ')}`);
  return { ...trial, selected, missed, isDoubted: status === 3, isWidened };
}

function report(kind, trials, suite) {
  const sum = (some, list) => some.reduce((total, each) => total + list(each).length, 0);
  const share = (part, whole) => `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
  const ofSuite = (some, list) =>
    share(
      sum(some, list),
      sum(some, () => suite),
    );
  const ofFailing = (some, field) =>
    share(
      sum(some, (each) => each.failed.filter((file) => each[field].includes(file))),
      sum(some, ({ failed }) => failed),
    );
  console.log(`\n${trials.length} broken ${kind}s, ${suite.length} test files`);
  if (trials.length === 0) return;
  console.log(`failing files selected: ${ofFailing(trials, 'selected')}`);
  console.log(`exit 3: ${share(trials.filter(({ isDoubted }) => isDoubted).length, trials.length)}`);
  console.log(`widened by a doubt: ${share(trials.filter(({ isWidened }) => isWidened).length, trials.length)}`);
  console.log(`suite failing: ${ofSuite(trials, ({ failed }) => failed)}`);
  console.log(`suite selected: ${ofSuite(trials, ({ selected }) => selected)}`);
  const compared = trials.filter(({ related }) => related);
  if (compared.length === 0) return;
  console.log(`by the runner itself: ${ofSuite(compared, ({ related }) => related)}`);
  console.log(`  of the failing files: ${ofFailing(compared, 'related')}`);
}

try {
  copy(positionals[0]);
  const { suite, trials } = verdictsOf(options.verdicts);
  const results = trials.map((trial) => select(trial, suite));
  for (const kind of ['function', 'file'])
    report(
      kind,
      results.filter((each) => each.kind === kind),
      suite,
    );
  if (results.some(({ missed }) => missed.length > 0)) process.exitCode = 1;
} finally {
  if (fs.existsSync(root)) knockon('daemon', 'stop');
  fs.rmSync(scratch, { recursive: true, force: true });
}
