// The tools that knockon is compared with. Those from npm are installed into the cache, not into the project.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { cacheDir, ensureDir } from '../accuracy/packages.mjs';
import { resources, scratchDir } from './measure.mjs';

const PACKAGES = ['@colbymchenry/codegraph@1.6.1', 'typescript@7.1.2', 'fallow@3.54.0'];

function peer(name) {
  const dir = ensureDir(path.join(cacheDir, '.peers', PACKAGES.join('+').replaceAll('/', '-')), (cwd) => {
    fs.writeFileSync(path.join(cwd, 'package.json'), '{}');
    execFileSync('npm', ['install', '--ignore-scripts', '--loglevel=error', ...PACKAGES], { cwd, stdio: 'ignore' });
  });
  return path.join(dir, 'node_modules/.bin', name);
}

export const isInstalled = (command) => !spawnSync(command, ['--help']).error;

export function codegraphIndex(root) {
  const env = { ...process.env, DO_NOT_TRACK: '1', CODEGRAPH_NO_DOWNLOAD: '1', HOME: scratchDir('home') };
  const figures = resources(peer('codegraph'), ['init', '--yes', root], { env, cwd: root });
  for (const dir of [path.join(root, '.codegraph'), env.HOME]) fs.rmSync(dir, { recursive: true });
  // It may also have written set-up files for coding agents.
  execFileSync('git', ['clean', '-fdxq'], { cwd: root });
  return figures;
}

/** Milliseconds for fallow to read a TypeScript repository and list what is unused. It exits 1 if it finds any. */
export function deadCodeTime(root) {
  const command = peer('fallow');
  const env = { ...process.env, DO_NOT_TRACK: '1', FALLOW_UPDATE_CHECK: 'off' };
  // Its first run verifies its own binary.
  execFileSync(command, ['--version'], { env, stdio: 'ignore' });
  const started = performance.now();
  const { status, stderr } = spawnSync(command, ['dead-code', '--no-cache'], { cwd: root, env, maxBuffer: 2 ** 30 });
  if (status !== 0 && status !== 1) throw new Error(`fallow failed: ${stderr}`);
  return performance.now() - started;
}

/** How to start the compiler's own server with an empty cache; undefined if there is none to compare with. */
export function compilerServer(language, cache) {
  if (language === 'go' && isInstalled('gopls')) {
    const offline = { GOPROXY: 'off', GOTOOLCHAIN: 'local', GOTELEMETRY: 'off', GOFLAGS: '-mod=mod' };
    return { command: 'gopls', args: [], env: { ...process.env, ...offline, GOPLSCACHE: cache } };
  }
  return language === 'typescript' ? { command: peer('tsc'), args: ['--lsp', '--stdio'] } : undefined;
}
