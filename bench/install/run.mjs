// Installs the working tree in each way that the manual gives, outside the checkout, and asks each copy some questions.
//
//   node bench/install/run.mjs [--way git|tarball]... [--compiler with|without]... [--node /path/to/node]... [--prefix DIR]
//
// Every way is tried with and without a compiler, on each Node (with the npm beside it) or else this one. With --prefix, the install is made there
// and kept.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { snapshot } from './snapshot.mjs';

const list = (...byDefault) => ({ type: 'string', multiple: true, default: byDefault });
const { values } = parseArgs({
  options: {
    way: list('git', 'tarball'),
    compiler: list('with', 'without'),
    node: list(process.execPath),
    prefix: { type: 'string' },
  },
});
const temp = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'knockon-install-')));
const sample = path.join(temp, 'sample');
const source = path.join(temp, 'source');

const SAMPLE = {
  'user.ts': 'export interface User { email: string }\n',
  'send.ts': "import type { User as Person } from './user';\nexport const send = (to: Person): string => to.email;\n",
  'main.go': 'package main\n\nfunc greet() {}\n\nfunc main() { greet() }\n',
  'Wave.swift': 'func wave() {}\nfunc leave() { wave() }\n',
  'go.mod': 'module sample\n',
};

function run(cwd, [command, ...args], { env, input, expected = 0 } = {}) {
  const options = { cwd, input, encoding: 'utf8', env: { ...process.env, ...env }, timeout: 30 * 60_000 };
  const { status, stdout, stderr, error } = spawnSync(command, args, options);
  if (status !== expected)
    throw new Error(`${command} ${args.join(' ')}: ${error?.message ?? `exit ${status}`}\n${stderr}`);
  return stdout;
}

/** The sample is committed, and then a field gets another type. */
function writeSample() {
  fs.mkdirSync(sample);
  for (const [file, text] of Object.entries(SAMPLE)) fs.writeFileSync(path.join(sample, file), text);
  const author = ['-c', 'user.name=knockon', '-c', 'user.email=knockon@example.com'];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Sample']]) run(sample, ['git', ...args]);
  fs.writeFileSync(path.join(sample, 'user.ts'), SAMPLE['user.ts'].replace('string', 'number'));
}

let tarball;
function pack() {
  run(source, ['npm', 'pack', '--pack-destination', temp]);
  fs.rmSync(path.join(source, 'node_modules'), { recursive: true });
  return path.join(
    temp,
    fs.readdirSync(temp).find((file) => file.endsWith('.tgz')),
  );
}

/** Asks in this process and through the daemon, each with an empty cache. Returns the graph's digest. */
function answers(bin, env) {
  const cached = () => ({ ...env, KNOCKON_CACHE_DIR: fs.mkdtempSync(path.join(temp, 'cache-')) });
  const own = cached();
  const ask = (args, options) => JSON.parse(run(sample, [bin, ...args, '--json'], { env: own, ...options }));
  try {
    assert.ok(ask(['usages', 'User']).consumers.some(({ name, renamed }) => name === 'Person' && renamed));
    assert.equal(ask(['usages', 'greet']).total, 1);
    assert.equal(ask(['usages', 'wave']).total, 1);
    assert.ok(ask(['diff'], { expected: 1 }).broken[0].code, 'the TypeScript compiler answers');
    assert.ok(ask(['init', '--agent', 'claude', 'codex']).files.length > 0);
    ask(['init', '--undo']);
    for (const server of ['mcp', 'lsp'])
      run(sample, [bin, server], { env: own, input: '', expected: server === 'lsp' ? 1 : 0 });
    const { digest } = ask(['status']);
    assert.equal(ask(['status', '--no-daemon'], { env: { ...cached(), KNOCKON_PARSER: 'wasm' } }).digest, digest);
    return digest;
  } finally {
    run(sample, [bin, 'daemon', 'stop'], { env: own });
  }
}

function megabytes(directory) {
  const sizes = fs
    .readdirSync(directory, { recursive: true })
    .map((file) => fs.lstatSync(path.join(directory, file)).size);
  return Math.round(sizes.reduce((sum, size) => sum + size, 0) / 1e6);
}

try {
  writeSample();
  const url = snapshot(source);
  const ways = { git: () => `git+${url}`, tarball: () => (tarball ??= pack()) };
  const digests = new Set();
  for (const node of values.node) {
    for (const way of values.way) {
      for (const compiler of values.compiler) {
        const prefix = path.resolve(values.prefix ?? path.join(temp, 'prefix'));
        const env = {
          PATH: path.dirname(node) + path.delimiter + process.env.PATH,
          ...(compiler === 'without' && { CC: 'false', CXX: 'false' }),
        };
        const [spec, npm] = [ways[way](), run(temp, ['npm', '--version'], { env }).trim()];
        const allowed = Number.parseInt(npm) >= 12 ? ['--allow-git=all', `--allow-scripts=${spec}`] : [];
        run(temp, ['npm', 'install', '--global', '--prefix', prefix, ...allowed, spec], { env });
        const installed = path.join(prefix, 'lib/node_modules/knockon');
        assert.ok(fs.lstatSync(installed).isDirectory(), 'it is no link to a checkout');
        const hasAddon = fs.existsSync(path.join(installed, 'workers/syntax/addon/build/Release/knockon.node'));
        assert.equal(hasAddon, compiler === 'with', 'the addon is compiled where it can be');
        digests.add(answers(path.join(prefix, 'bin/knockon'), env));
        const version = run(temp, [node, '--version']).trim();
        console.log(
          `ok  ${way.padEnd(7)}  Node ${version}  npm ${npm}  ${compiler} a compiler  ${megabytes(installed)} MB`,
        );
        if (values.prefix === undefined) fs.rmSync(prefix, { recursive: true });
      }
    }
  }
  assert.equal(digests.size, 1, 'every install gives the same graph');
} finally {
  fs.rmSync(temp, { recursive: true, force: true });
}
