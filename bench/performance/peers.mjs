// The tools that knockon is compared with. Those from npm are installed into the cache, not into the project.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { cacheDir, ensureDir } from '../accuracy/packages.mjs';
import { resources, scratchDir } from './measure.mjs';

const PACKAGES = ['@colbymchenry/codegraph@1.6.1', 'typescript-language-server@4.4.0', 'typescript@5.9.3'];

function peer(name) {
  const dir = ensureDir(path.join(cacheDir, '.peers'), (cwd) => {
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

/** How to start the compiler's own server for a language; undefined if there is none to compare with. */
export function compilerServer(language) {
  if (language === 'go' && isInstalled('gopls')) {
    return {
      command: 'gopls',
      args: [],
      env: { ...process.env, GOPROXY: 'off', GOTOOLCHAIN: 'local', GOFLAGS: '-mod=mod' },
    };
  }
  if (language !== 'typescript') return undefined;
  return {
    command: peer('typescript-language-server'),
    args: ['--stdio'],
    options: { disableAutomaticTypingAcquisition: true, tsserver: { useSyntaxServer: 'never' } },
  };
}
