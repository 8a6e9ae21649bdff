// The shapes of code and of change that make a tool quadratic. Each goes through four commands at a size and at ten
// times that size. Exits 1 if CPU time or peak memory grows more than twelvefold, or an answer lacks what it must have.
//   node bench/performance/shapes.mjs [--scale FACTOR] [--keep] [NAME]...
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { BIN, scratchDir, timed } from './measure.mjs';
import { CHANGES } from './shapes/changes.mjs';
import { DEPTH } from './shapes/depth.mjs';
import { NAMES } from './shapes/names.mjs';

const SHAPES = { ...NAMES, ...DEPTH, ...CHANGES };
const [GROWTH, MOST] = [10, 12];

/** What each answer has a number of. `index` runs first, so the others find the working tree in the cache. */
const COMMANDS = {
  index: () => ({}),
  diff: ({ changes, broken }) => ({ changes: changes.length, broken: broken.length }),
  audit: ({ findings }) => ({ findings: findings.length }),
  tests: ({ total }) => ({ tests: total }),
};

const { values: options, positionals } = parseArgs({
  options: { scale: { type: 'string', default: '1' }, keep: { type: 'boolean' } },
  allowPositionals: true,
});

function write(cwd, contents) {
  for (const [file, text] of Object.entries(contents)) {
    fs.mkdirSync(path.dirname(path.join(cwd, file)), { recursive: true });
    fs.writeFileSync(path.join(cwd, file), text);
  }
}

/** A repository with the shape committed, and its change in the working tree. */
function layOut(cwd, { make }, n) {
  const [before, after] = [make(n, false), make(n, true)];
  write(cwd, before);
  for (const args of ['init -q', 'add -A', '-c user.name=b -c user.email=b@example.com -c gc.auto=0 commit -qm base'])
    timed('git', args.split(' '), { cwd });
  for (const file of Object.keys(before)) if (!(file in after)) fs.rmSync(path.join(cwd, file));
  write(cwd, Object.fromEntries(Object.entries(after).filter(([file, text]) => before[file] !== text)));
}

/** A gate that finds something exits 1, so only the lack of an answer is a failure. */
function ask(command, cwd, env) {
  const args = ['-f', '\n%U %S %M', process.execPath, BIN, command, '--json', '--no-daemon'];
  const { stdout, stderr } = spawnSync('time', args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (!stdout) throw new Error(`${command} gave no answer in ${cwd}: ${stderr}`);
  const [user, system, kilobytes] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return { cpu: user + system, memory: kilobytes / 1024, counts: COMMANDS[command](JSON.parse(stdout)) };
}

const faults = [];

function run(name, n) {
  const scratch = scratchDir(`${name}-${n}`);
  const cwd = path.join(scratch, 'repo');
  layOut(cwd, SHAPES[name], n);
  const env = { ...process.env, KNOCKON_CACHE_DIR: path.join(scratch, 'cache') };
  const results = Object.keys(COMMANDS).map((command) => ask(command, cwd, env));
  if (!options.keep) fs.rmSync(scratch, { recursive: true });
  const counts = Object.assign({}, ...results.map((each) => each.counts));
  for (const [what, least] of Object.entries(SHAPES[name].counts(n)))
    if (counts[what] < least) faults.push(`${name} at ${n}: ${counts[what]} ${what}, not ${least} or more`);
  return results;
}

const unknown = positionals.find((name) => !(name in SHAPES));
if (unknown) throw new Error(`no shape is called ${unknown}; there are: ${Object.keys(SHAPES).join(', ')}`);

console.log(
  `| Shape | What it is | n | ${Object.keys(COMMANDS)
    .map((command) => `\`${command}\``)
    .join(' | ')} |`,
);
console.log('| --- | --- | --: | --: | --: | --: | --: |');
for (const name of positionals.length > 0 ? positionals : Object.keys(SHAPES)) {
  const n = Math.round(SHAPES[name].size * Number(options.scale));
  const [small, large] = [run(name, n), run(name, n * GROWTH)];
  const cells = Object.keys(COMMANDS).map((command, at) => {
    const { cpu, memory } = large[at];
    const [time, space] = [cpu / small[at].cpu, memory / small[at].memory];
    if (Math.max(time, space) > MOST) faults.push(`${name}: ${command} grows more than ${MOST} times`);
    return `${cpu.toFixed(1)} s ×${time.toFixed(1)}, ${memory.toFixed(0)} MB ×${space.toFixed(1)}`;
  });
  console.log(`| \`${name}\` | ${SHAPES[name].about} | ${n * GROWTH} | ${cells.join(' | ')} |`);
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
