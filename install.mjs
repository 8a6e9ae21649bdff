// Compiles the parser addon. It only adds speed, so a failure is no failure of the install.
import { spawnSync } from 'node:child_process';
import path from 'node:path';

// The clone that npm makes of a git URL is only packed.
if (process.env['_PACOTE_NO_PREPARE_']) process.exit();

const options = { cwd: path.join(import.meta.dirname, 'workers/syntax/addon'), encoding: 'utf8', windowsHide: true };
// npm names its own node-gyp; other package managers put one on the PATH.
const gyp = process.env.npm_config_node_gyp;
const { status, stderr, error } = gyp
  ? spawnSync(process.execPath, [gyp, 'rebuild'], options)
  : spawnSync('node-gyp rebuild', { ...options, shell: true });
if (status !== 0) {
  console.warn(`knockon could not compile its parser addon, and will be slower.\n${error?.message ?? stderr}`);
}
