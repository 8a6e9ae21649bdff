// Compiles what is particular to this machine: the parser addon, and the bundles' bytecode.
// Both only add speed, so a failure is no failure of the install.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = import.meta.dirname;

function attempt(what, command, args, options) {
  const { status, stderr, error } = spawnSync(command, args, { encoding: 'utf8', windowsHide: true, ...options });
  if (status !== 0) console.warn(`knockon could not compile ${what}, and will be slower.\n${error?.message ?? stderr}`);
}

function compileAddon() {
  // npm names its own node-gyp; other package managers put one on the PATH.
  const gyp = process.env.npm_config_node_gyp;
  const cwd = path.join(root, 'workers/syntax/addon');
  if (gyp) attempt('its parser addon', process.execPath, [gyp, 'rebuild'], { cwd });
  else attempt('its parser addon', 'node-gyp rebuild', [], { cwd, shell: true });
}

function compileBytecode() {
  const cwd = path.join(root, 'dist');
  const script = "require('./compiled.js').compileAll(process.cwd())";
  // A checkout has no bundles yet. Its build comes back here.
  if (fs.existsSync(path.join(cwd, 'compiled.js'))) attempt('its bytecode', process.execPath, ['-e', script], { cwd });
}

if (!process.argv.includes('--bytecode-only')) compileAddon();
compileBytecode();
