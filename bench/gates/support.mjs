// What the benchmarks of the gates share: a scratch repository with its own cache and daemon.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { BIN, scratchDir, timed } from '../performance/measure.mjs';

const IDENTITY = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com'];

/** A clone of a git repository, or a copy of any other directory with all of it committed. */
export function scratchRepo(source) {
  const dir = scratchDir('gates');
  const root = path.join(dir, 'repo');
  const env = { ...process.env, KNOCKON_CACHE_DIR: path.join(dir, 'cache') };
  const git = (...args) => timed('git', ['-C', root, ...IDENTITY, ...args]).stdout.trim();
  if (['.git', 'HEAD'].some((name) => fs.existsSync(path.join(source, name))))
    timed('git', ['clone', '--quiet', '--shared', source, root]);
  else {
    fs.cpSync(source, root, { recursive: true });
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'base']]) git(...args);
  }

  /** The JSON answer of a command. One that fails or is incomplete still answers. */
  function knockon(...args) {
    const options = { cwd: root, env, encoding: 'utf8', maxBuffer: 2 ** 30 };
    const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args, '--json'], options);
    if (![0, 1, 3].includes(status)) throw new Error(`knockon ${args.join(' ')} failed: ${stderr}`);
    return JSON.parse(stdout);
  }

  process.on('exit', () => {
    knockon('daemon', 'stop');
    fs.rmSync(dir, { recursive: true, force: true });
  });
  return { root, env, git, knockon };
}

export const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}% (${part}/${whole})`;
