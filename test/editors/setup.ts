// Installs what the editors use, as the manual says to: the command from a git URL, and for their plugins a repository.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { snapshot } from '../../bench/install/snapshot.mjs';

export default function setup({ provide }) {
  const temp = fs.mkdtempSync(path.join(os.tmpdir(), 'knockon-editors-'));
  const prefix = process.env.KNOCKON_TEST_PREFIX ?? path.join(temp, 'prefix');
  const url = snapshot(path.join(temp, 'knockon'));
  if (!process.env.KNOCKON_TEST_PREFIX) execFileSync('npm', ['install', '--global', '--prefix', prefix, `git+${url}`]);
  provide('url', url);
  provide('bin', path.join(prefix, 'bin/knockon'));
  return () => fs.rmSync(temp, { recursive: true, force: true });
}
