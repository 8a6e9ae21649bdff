// Measures test selection on a copy of a git repository. It breaks random functions one at a time, asks
// `knockon tests --base HEAD` what to run, runs the whole suite, and compares the two.
//   node bench/flows/selection.mjs --runner vitest|go [--count 30] [--seed 1] REPOSITORY
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { BIN, scratchDir } from '../performance/measure.mjs';
import { RUNNERS } from './runners.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runner: { type: 'string' },
    count: { type: 'string', default: '30' },
    seed: { type: 'string', default: '1' },
  },
});
const runner = RUNNERS[options.runner];
if (!runner || positionals.length !== 1) throw new Error('give --runner vitest or --runner go, and one repository');

const scratch = scratchDir('selection');
const root = path.join(scratch, 'copy');

function knockon(...args) {
  const env = { ...process.env, KNOCKON_CACHE_DIR: path.join(scratch, 'cache') };
  const result = spawnSync(process.execPath, [BIN, ...args, '--root', root], {
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (result.status !== 0 && result.status !== 3) throw new Error(`knockon ${args[0]}: ${result.stderr}`);
  return result.stdout;
}

/** The text with a fault as the first statement of a function; undefined if it has no block that starts a line. */
function withFault(text, { line }) {
  const lines = text.split('\n');
  let open = 0;
  for (let index = line - 1; index < lines.length; index++) {
    open += lines[index].split('(').length - lines[index].split(')').length;
    if (open > 0) continue;
    // A brace after a colon or inside angle brackets opens a result type, not the body.
    if (!/\).*\{\s*$/.test(lines[index]) || /[:<|&,]\s*\{\s*$/.test(lines[index])) return undefined;
    return lines.with(index, `${lines[index]} ${runner.fault}`).join('\n');
  }
}

function functionsInRandomOrder(suite) {
  const rank = ({ id }) => createHash('sha1').update(`${options.seed} ${id}`).digest('hex');
  return knockon('export')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ type, kind }) => type === 'symbol' && ['function', 'method', 'constructor'].includes(kind))
    .filter(({ file }) => !suite.includes(file))
    .toSorted((a, b) => (rank(a) < rank(b) ? -1 : 1));
}

function trial(symbol, suite) {
  const file = path.join(root, symbol.file);
  const text = fs.readFileSync(file, 'utf8');
  const broken = withFault(text, symbol);
  if (!broken) return undefined;
  fs.writeFileSync(file, broken);
  const answer = JSON.parse(knockon('tests', '--base', 'HEAD', '--json'));
  const outcomes = runner.outcomes(root, scratch);
  fs.writeFileSync(file, text);
  if (!outcomes) return undefined;
  const failed = suite.filter((each) => !outcomes.get(each));
  const selected = suite.filter((each) => answer.files.includes(each));
  const missed = failed.filter((each) => !selected.includes(each));
  const certain = failed.filter((each) => answer.tests.some((test) => test.file === each));
  const note = `${missed.length > 0 ? `, missed ${missed.join(' ')}` : ''}${answer.complete ? '' : ' (exit 3)'}`;
  console.log(`${symbol.id}: ${failed.length} failed, ${selected.length} selected${note}`);
  return { failed, selected, missed, certain };
}

function measure() {
  execFileSync('git', ['clone', '--quiet', positionals[0], root]);
  const modules = path.resolve(positionals[0], 'node_modules');
  if (fs.existsSync(modules)) fs.symlinkSync(modules, path.join(root, 'node_modules'), 'junction');
  fs.appendFileSync(path.join(root, '.git/info/exclude'), '\nnode_modules\n');

  // Files that fail with nothing broken say nothing. A function counts only if breaking it fails a test.
  const suite = [...runner.outcomes(root, scratch)].flatMap(([file, passed]) => (passed ? file : []));
  const trials = [];
  for (const symbol of functionsInRandomOrder(suite)) {
    const result = trial(symbol, suite);
    if (result?.failed.length > 0 && trials.push(result) >= Number(options.count)) break;
  }
  const sum = (field) => trials.reduce((total, each) => total + each[field].length, 0);
  const share = (part, whole) => `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
  console.log(`\n${trials.length} broken functions, ${suite.length} test files`);
  console.log(`failing files selected: ${share(sum('failed') - sum('missed'), sum('failed'))}`);
  console.log(`  without the possible tests: ${share(sum('certain'), sum('failed'))}`);
  console.log(`suite selected: ${share(sum('selected'), trials.length * suite.length)}`);
  console.log(`suite failing: ${share(sum('failed'), trials.length * suite.length)}`);
}

try {
  measure();
} finally {
  knockon('daemon', 'stop');
  fs.rmSync(scratch, { recursive: true, force: true });
}
