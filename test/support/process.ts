// Runs the real bundle on temporary repositories. Each has its own cache, and so its own daemon.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';

export const BIN = path.resolve(import.meta.dirname, '../../dist/knockon.js');

const GIT_ENV = {
  GIT_CONFIG_GLOBAL: os.devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

const made = [];

// A daemon exits by itself once its root is gone, but may be writing its cache. Only this form of `rm` then lists again.
afterAll(async () => {
  for (const dir of made) await fs.promises.rm(dir, { recursive: true, force: true, maxRetries: 5 });
});

/** A directory with `{ path: content }` in it, removed when the test file ends. With `git`, all is committed on `main`. */
export function tempRepo(files = {}, { git = false } = {}) {
  const dir = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'knockon-')));
  made.push(dir);
  const root = path.join(dir, 'repo');
  const cacheDir = path.join(dir, 'cache');
  const repo = {
    root,
    cacheDir,
    /** For a process that is to work on this repository. */
    env: { ...process.env, ...GIT_ENV, KNOCKON_CACHE_DIR: cacheDir, NO_COLOR: '1' },
    path: (file) => path.join(root, file),
    /** `undefined` deletes a file or directory. */
    write(changes) {
      for (const [file, content] of Object.entries(changes)) {
        if (content === undefined) fs.rmSync(repo.path(file), { recursive: true, force: true });
        else {
          fs.mkdirSync(path.dirname(repo.path(file)), { recursive: true });
          fs.writeFileSync(repo.path(file), content);
        }
      }
    },
    git: (...args) => execFileSync('git', args, { cwd: root, env: repo.env, encoding: 'utf8', stdio: 'pipe' }).trim(),
    commit(message = 'change') {
      repo.git('add', '-A');
      repo.git('commit', '-q', '--allow-empty', '-m', message);
    },
  };
  fs.mkdirSync(root);
  repo.write(files);
  if (git) {
    repo.git('init', '-q', '-b', 'main');
    repo.commit('initial');
  }
  return repo;
}

/** Makes this build the `knockon` of the repository's environment. */
export function putOnPath(repo) {
  const bin = path.join(repo.root, '../bin');
  fs.mkdirSync(bin);
  fs.writeFileSync(path.join(bin, 'knockon'), `#!/bin/sh\nexec '${process.execPath}' '${BIN}' "$@"\n`, { mode: 0o755 });
  repo.env.PATH = bin + path.delimiter + repo.env.PATH;
}

/** Starts the command line and returns the child process. */
export function startKnockon(repo, args, { env, cwd = repo.root } = {}) {
  return spawn(process.execPath, [BIN, ...args], { cwd, env: { ...repo.env, ...env } });
}

/** Runs the command line to its end. Resolves to `{ code, stdout, stderr, json }`, where `json` parses the output. */
export function knockon(repo, args, { input, ...options } = {}) {
  const child = startKnockon(repo, args, options);
  let stdout = '';
  let stderr = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text));
  child.stdin.on('error', () => {}).end(input);
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code) => {
      const result = { code, stdout, stderr };
      resolve(Object.defineProperty(result, 'json', { get: () => JSON.parse(stdout) }));
    });
  });
}
