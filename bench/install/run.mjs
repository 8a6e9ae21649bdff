// Installs this checkout into empty projects the ways that users do, and asks each copy a question.
//
//   node bench/install/run.mjs [--node /path/to/another/node]...
//
// It installs the committed state, not the working tree. Each --node also runs every installed copy.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';

const { values } = parseArgs({ options: { node: { type: 'string', multiple: true, default: [] } } });
const checkout = path.resolve(import.meta.dirname, '../..');
const temp = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'knockon-install-')));

const SAMPLE = {
  'user.ts': 'export interface User { email: string }\n',
  'send.ts': "import type { User as Person } from './user';\nexport const send = (to: Person) => to.email;\n",
  'main.go': 'package main\n\nfunc greet() {}\n\nfunc main() { greet() }\n',
  'go.mod': 'module sample\n',
};

function run(cwd, command, args, env = {}) {
  // On Windows, npm is a script that only a shell can start.
  const shell = process.platform === 'win32' && command === 'npm';
  const options = { cwd, shell, encoding: 'utf8', env: { ...process.env, ...env }, timeout: 15 * 60_000 };
  const { status, stdout, stderr, error } = spawnSync(command, args, options);
  if (status !== 0) throw new Error(`${command} ${args.join(' ')}: ${error?.message ?? `exit ${status}`}\n${stderr}`);
  return stdout;
}

function directory(name, files) {
  const dir = path.join(temp, name);
  fs.mkdirSync(dir);
  for (const [file, text] of Object.entries(files)) fs.writeFileSync(path.join(dir, file), text);
  return dir;
}

/** Asks in this process and through the daemon, each with an empty cache. Returns the graph's digest. */
function answers(project, node, sample) {
  const bin = path.join(project, 'node_modules/knockon/dist/knockon.js');
  const digests = [['--no-daemon'], []].map((mode) => {
    const env = { KNOCKON_CACHE_DIR: fs.mkdtempSync(path.join(temp, 'cache-')) };
    const knockon = (...args) => run(sample, node, [bin, ...args], env);
    const ask = (...args) => JSON.parse(knockon(...args, '--json', ...mode));
    try {
      assert.ok(ask('usages', 'User').consumers.some(({ name, renamed }) => name === 'Person' && renamed));
      assert.equal(ask('usages', 'greet').total, 1);
      return ask('status').digest;
    } finally {
      if (mode.length === 0) knockon('daemon', 'stop');
    }
  });
  assert.equal(digests[0], digests[1]);
  return digests[0];
}

try {
  const sample = directory('sample', SAMPLE);
  const clone = path.join(temp, 'clone');
  run(temp, 'git', ['clone', '--quiet', checkout, clone]);
  run(clone, 'npm', ['ci', '--ignore-scripts', '--no-audit']);
  const [{ filename }] = JSON.parse(run(clone, 'npm', ['pack', '--json', '--pack-destination', temp]));
  const tarball = path.join(temp, filename);

  const ways = {
    'ignore-scripts': ['--ignore-scripts', tarball],
    tarball: [tarball],
    git: [`git+${pathToFileURL(clone)}`],
  };
  const digests = new Set();
  for (const [way, args] of Object.entries(ways)) {
    const project = directory(way, { 'package.json': '{ "private": true }\n' });
    run(project, 'npm', ['install', '--no-audit', '--no-fund', ...args]);
    assert.match(run(project, 'npm', ['exec', '--no', '--', 'knockon', '--version']), /^\d+\.\d+/);
    for (const node of [process.execPath, ...values.node]) {
      digests.add(answers(project, node, sample));
      console.log(`ok  ${way.padEnd(14)}  Node ${run(temp, node, ['--version']).trim()}`);
    }
  }
  assert.equal(digests.size, 1, 'every install gives the same graph');
} finally {
  fs.rmSync(temp, { recursive: true, force: true });
}
