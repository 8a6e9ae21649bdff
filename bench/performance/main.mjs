// Runs knockon and its peers in turn on each corpus, and prints the figures and their ratios.
//   npm run bench -- [--corpus NAME]... [--no-peers] [--cold-only] [--rounds N]
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { checkOut, CORPORA } from './corpora.mjs';
import { measureLive } from './live.mjs';
import { BIN, quantile, resources, scratchDir, timed } from './measure.mjs';
import { codegraphIndex, isInstalled } from './peers.mjs';
import { measureRename } from './rename.mjs';

const { values: options } = parseArgs({
  options: {
    corpus: { type: 'string', multiple: true, default: Object.keys(CORPORA) },
    'no-peers': { type: 'boolean' },
    'cold-only': { type: 'boolean' },
    rounds: { type: 'string', default: '3' },
  },
});

// Node reads these certificates at every start, which would flatter the ratio to `node -e 0`.
delete process.env.NODE_EXTRA_CA_CERTS;

/** The machine's speed drifts, so the three that are compared take turns, and each ratio is of one round. */
function coldRound({ root, files }, env) {
  const parse = timed(process.execPath, [path.join(import.meta.dirname, 'bare-parse.mjs')], {
    cwd: root,
    input: files.join('\n'),
  });
  return {
    parse: Number(parse.stdout),
    cold: resources(process.execPath, [BIN, 'index', '--no-daemon'], { cwd: root, env }),
    codegraph: options['no-peers'] ? undefined : codegraphIndex(root),
  };
}

async function measure(name, scratch) {
  const corpus = checkOut(name, path.join(scratch, name));
  const envWith = (cache) => ({ ...process.env, KNOCKON_CACHE_DIR: path.join(scratch, cache) });
  const rounds = Array.from({ length: Number(options.rounds) }, (_, round) =>
    coldRound(corpus, envWith(`cold${round}`)),
  );
  const figures = { lines: corpus.lines, median: (pick) => quantile(rounds.map(pick), 0.5) };
  if (options['cold-only']) return figures;
  return {
    ...figures,
    ...(await measureLive(corpus, envWith('live'))),
    rename: await measureRename(corpus, envWith('live')),
  };
}

const cold = (pick) => (figures) => figures.median(pick);
const wall = cold((r) => r.cold.wall);
const memory = cold((r) => r.cold.memory);

const ROWS = [
  ['Lines', 0, (f) => f.lines],
  ['Cold index, wall s', 1, wall],
  ['codegraph, wall s', 1, cold((r) => r.codegraph?.wall)],
  ['codegraph / knockon', 1, cold((r) => r.codegraph?.wall / r.cold.wall)],
  ['Cold index, peak MB', 0, memory],
  ['codegraph, peak MB', 0, cold((r) => r.codegraph?.memory)],
  ['Cold index, CPU s', 1, cold((r) => r.cold.cpu)],
  ['codegraph, CPU s', 1, cold((r) => r.codegraph?.cpu)],
  ['Bare parse, CPU s', 1, cold((r) => r.parse)],
  ['Cold index / bare parse', 1, cold((r) => r.cold.cpu / r.parse)],
  ['Daemon after all measures, peak MB', 0, (f) => f.daemonMemory],
  ['Restart to first answer, ms', 0, (f) => f.restart],
  ['Restart / cold index, %', 0, (f) => f.restart / wall(f) / 10],
  ['Body edit to fresh answer, p95 ms', 0, (f) => f.edit],
  ['Rename to 100 diagnostics, median ms', 0, (f) => f.rename],
  ['Hover, p95 ms', 1, (f) => f.hover],
  ['Hover while indexing, slowest ms', 0, (f) => f.hoverIndexing],
  ['References, p95 ms', 1, (f) => f.references],
  ['Impact to depth 3, p95 ms', 1, (f) => f.impact],
  ['rg -w, p95 ms', 1, (f) => f.ripgrep],
  ['Command-line query / node -e 0', 1, (f) => f.command / f.node],
  ['Idle daemon, CPU s in 10 s', 2, (f) => f.idle],
];

const missing = ['time', 'rg', 'git'].filter((command) => !isInstalled(command));
const unknown = options.corpus.filter((name) => !CORPORA[name]);
if (missing.length > 0) throw new Error(`install ${missing.join(' and ')} first`);
if (unknown.length > 0) throw new Error(`no corpus ${unknown[0]}; there are ${Object.keys(CORPORA).join(', ')}`);
if (!/^[1-9]\d*$/.test(options.rounds)) throw new Error(`--rounds must be 1 or more, not ${options.rounds}`);

const results = [];
for (const name of options.corpus) {
  console.error(`measuring ${name}`);
  const scratch = scratchDir('bench');
  try {
    results.push(await measure(name, scratch));
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

const row = (cells) => console.log(`| ${cells.join(' | ')} |`);
row(['', ...options.corpus]);
row(['---', ...results.map(() => '--:')]);
for (const [label, digits, pick] of ROWS) {
  const values = results.map(pick);
  if (values.some(Number.isFinite))
    row([label, ...values.map((value) => (Number.isFinite(value) ? value.toFixed(digits) : '–'))]);
}
const [small, large] = ['go-libs', 'go-std'].map((name) => results[options.corpus.indexOf(name)]);
if (small && large) {
  const times = (pick) => `${(pick(large) / pick(small)).toFixed(1)}×`;
  const growth = `${times(wall)} the time and ${times(memory)} the memory`;
  console.log(`\nFrom go-libs to go-std, ${times((f) => f.lines)} the lines take ${growth}.`);
}
