// Builds dist/ in a checkout, and in the clone that npm makes of a git URL.
//
// npm prepares that clone with an `npm install` that inherits `--global`. This installs no dependency, and puts a link to
// the clone, which is about to be deleted, where the package is about to be unpacked. Both are mended here. The one entry
// in `bundleDependencies` has npm unpack this package before its dependencies, which would otherwise go through that link.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = import.meta.dirname;
const { npm_execpath: npm, npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: clone } = process.env;

function install(dir, ...options) {
  const here = ['--global=false', '--location=project', `--prefix=${dir}`];
  // Standard output may be carrying the answer of `npm pack`.
  execFileSync(process.execPath, [npm, 'ci', ...here, '--ignore-scripts', ...options], { stdio: ['inherit', 2, 2] });
}

if (!fs.existsSync(path.join(root, 'node_modules/esbuild'))) install(root, '--include=dev');
// These depend on a package whose install script downloads a program, and on a parser that the others rule out.
install(path.join(root, 'grammars'), '--legacy-peer-deps', '--no-audit', '--no-fund');
await import('./build.mjs');

if (clone && prefix) {
  const installed = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/knockon');
  if (fs.existsSync(installed) && fs.realpathSync(installed) === root) {
    fs.unlinkSync(installed);
    fs.mkdirSync(installed);
  }
}
