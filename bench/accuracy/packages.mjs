// Downloads and unpacks pinned npm and Debian packages into the cache directory.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';

export const cacheDir = path.resolve(process.env.CORPUS_CACHE || path.join(os.homedir(), '.cache', 'code-corpora'));

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

/** Returns `dir`, first creating it atomically with `fill(scratchDir)` if it is missing. */
export function ensureDir(dir, fill) {
  if (fs.existsSync(dir)) return dir;
  fs.mkdirSync(path.dirname(dir), { recursive: true });
  const scratch = fs.mkdtempSync(`${dir}.partial-`);
  try {
    fill(scratch);
    fs.chmodSync(scratch, 0o755);
    if (!fs.existsSync(dir)) fs.renameSync(scratch, dir);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
  return dir;
}

const DEBIAN_12 = 'bookworm';
const aptOptions = new Map();

/** Runs apt-get on private state, with a release's binary and source lists from the system's Debian 12 mirror. */
function apt(cwd, release, ...args) {
  if (!aptOptions.has(release)) {
    const targets = run(
      cwd,
      'apt-get',
      'indextargets',
      '--no-release-info',
      '--format',
      '$(REPO_URI) $(RELEASE) $(COMPONENT)',
    );
    const mirror = targets.split('\n').find((line) => line.endsWith(' bookworm main'));
    if (!mirror) throw new Error('apt has no Debian 12 (bookworm main) source');
    const state = path.join(cacheDir, release === DEBIAN_12 ? '.apt' : `.apt-${release}`);
    const source = mirror.replace(/ bookworm main$/, ` ${release} main`);
    for (const dir of ['lists/partial', 'archives/partial', 'parts'])
      fs.mkdirSync(path.join(state, dir), { recursive: true });
    fs.writeFileSync(path.join(state, 'sources.list'), `deb ${source}\ndeb-src ${source}\n`);
    const options = [
      `Dir::Etc::SourceList=${state}/sources.list`,
      `Dir::Etc::SourceParts=${state}/parts`,
      `Dir::State::Lists=${state}/lists`,
      `Dir::Cache=${state}`,
      `APT::Sandbox::User=${os.userInfo().username}`,
    ].flatMap((option) => ['-o', option]);
    aptOptions.set(release, options);
    apt(cwd, release, 'update');
  }
  run(cwd, 'apt-get', '-qq', ...aptOptions.get(release), ...args);
}

const untar = (archive, dir) => run(dir, 'tar', '-xf', archive, '--strip-components=1', '--no-same-owner');

const fetchers = {
  npm(spec, downloads, dir) {
    run(downloads, 'npm', 'pack', '--loglevel=error', '--ignore-scripts', '--cache', path.join(cacheDir, '.npm'), spec);
    untar(path.join(downloads, fs.readdirSync(downloads)[0]), dir);
  },
  deb(spec, downloads, dir) {
    const [name, release = DEBIAN_12] = spec.split('/').toReversed();
    apt(downloads, release, 'download', name);
    run(downloads, 'dpkg-deb', '-x', fs.readdirSync(downloads)[0], dir);
  },
  // Only the upstream tarball is used, so the pin survives Debian's own revisions.
  debsrc(spec, downloads, dir) {
    const [pin, release = DEBIAN_12] = spec.split('/').toReversed();
    const [name, version] = pin.split('=');
    apt(downloads, release, 'source', '--download-only', '--only-source', name);
    const tarball = fs
      .readdirSync(downloads)
      .find((file) => file.startsWith(`${name}_${version}.orig.tar.`) && !file.endsWith('.asc'));
    if (!tarball) throw new Error(`Debian does not offer ${name} ${version}`);
    untar(path.join(downloads, tarball), dir);
  },
};

/** Returns the directory holding `npm:NAME@VERSION`, `deb:[RELEASE/]NAME[=VERSION]` or `debsrc:[RELEASE/]NAME=UPSTREAM_VERSION`. */
export function unpacked(id) {
  const [, kind, spec] = /^(\w+):(.+)$/.exec(id) ?? [];
  if (!fetchers[kind]) throw new Error(`unknown kind of package: ${id}`);
  return ensureDir(path.join(cacheDir, '.packages', id.replace(/[^\w.-]+/g, '_')), (dir) => {
    console.error(`fetching ${id}`);
    const downloads = fs.mkdtempSync(`${dir}.download-`);
    try {
      fetchers[kind](spec, downloads, dir);
    } finally {
      fs.rmSync(downloads, { recursive: true, force: true });
    }
  });
}

/** Gives `root` a node_modules with the `packages` of a lock file. None of their scripts runs. */
export function installLocked(lockFile, root) {
  const packages = JSON.parse(gunzipSync(fs.readFileSync(lockFile)));
  const scratch = fs.mkdtempSync(path.join(root, '.packages-'));
  const files = { 'package.json': packages[''], 'package-lock.json': { lockfileVersion: 3, packages } };
  for (const [name, json] of Object.entries(files)) fs.writeFileSync(path.join(scratch, name), JSON.stringify(json));
  run(
    scratch,
    'npm',
    'ci',
    '--ignore-scripts',
    '--legacy-peer-deps',
    '--no-audit',
    '--cache',
    path.join(cacheDir, '.npm'),
  );
  fs.renameSync(path.join(scratch, 'node_modules'), path.join(root, 'node_modules'));
  fs.rmSync(scratch, { recursive: true });
  fs.writeFileSync(path.join(root, '.gitignore'), 'node_modules\n');
}
