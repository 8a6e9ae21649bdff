// Compares `diff` for a one-file change, with a running daemon, to a cold index. Both are whole
// commands, timed from outside. Each round renames a function in another file.
//   node bench/gates/cost.mjs DIRECTORY [--rounds 10]
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { BIN, cpuOf, quantile, resources } from '../performance/measure.mjs';
import { scratchRepo } from './support.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '10' } },
});
if (positionals.length !== 1) throw new Error('usage: cost.mjs DIRECTORY [--rounds N]');

const FUNCTION = /^(?:export function|func) \w+/m;

const repo = scratchRepo(positionals[0]);
const where = { cwd: repo.root, env: repo.env };
const cold = resources(process.execPath, [BIN, 'index', '--no-daemon'], where);
repo.knockon('index');
const { pid } = repo.knockon('daemon', 'status');

const read = (file) => fs.readFileSync(path.join(repo.root, file), 'utf8');
const files = repo
  .git('ls-files', '-z', '*.ts', '*.go')
  .split('\0')
  .filter((file) => file && FUNCTION.test(read(file)));
const rounds = Array.from({ length: Number(options.rounds) + 1 }, (_, round) => {
  const file = files[Math.floor(((round + 0.5) * files.length) / (Number(options.rounds) + 1))];
  const original = read(file);
  fs.writeFileSync(path.join(repo.root, file), original.replace(FUNCTION, '$&Zq'));
  const before = cpuOf(pid);
  // Exit 1 only says that the rename broke something.
  const { wall, cpu } = resources('sh', ['-c', '"$0" "$1" diff --json || [ $? = 1 ]', process.execPath, BIN], where);
  const spent = { wall, cpu: cpu + cpuOf(pid) - before };
  fs.writeFileSync(path.join(repo.root, file), original);
  return spent;
});

const [first, ...rest] = rounds;
const at = (share) => ({
  wall: quantile(
    rest.map(({ wall }) => wall),
    share,
  ),
  cpu: quantile(
    rest.map(({ cpu }) => cpu),
    share,
  ),
});
const row = ({ wall, cpu }) => ({
  'wall s': wall.toFixed(2),
  'CPU s': cpu.toFixed(2),
  'of cold, wall': (wall / cold.wall).toFixed(3),
  'of cold, CPU': (cpu / cold.cpu).toFixed(3),
});
console.table({
  'cold index': row(cold),
  'first diff': row(first),
  'diff, median': row(at(0.5)),
  'diff, slowest': row(at(1)),
});
