// Repositories with submodules, links and filters, and comparisons of them.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { findBroken } from '../../server/gates/diff/broken.ts';
import { compareRevisions } from '../../server/gates/sides.ts';
import { finish } from '../../server/model/task.ts';
import { tempRepo } from '../support/process.ts';

export const PRICE = 'export function price() {\n  return 1;\n}\n';
export const RENAMED = PRICE.replace('price', 'cost');
export const userOf = (from) => `import { price } from '${from}';\nexport const total = price();\n`;

const SETTINGS = ['user.name=t', 'user.email=t@example.com', 'protocol.file.allow=always', 'commit.gpgsign=false'];

export const gitIn = (dir, ...args) =>
  execFileSync('git', [...SETTINGS.flatMap((each) => ['-c', each]), ...args], { cwd: dir, stdio: 'pipe' })
    .toString()
    .trim();

/** Commits everything in each directory, in turn. */
export function commitIn(...dirs) {
  for (const dir of dirs) {
    gitIn(dir, 'add', '-A');
    gitIn(dir, 'commit', '-qm', 'step');
  }
}

export const repository = (files) => tempRepo(files, { git: true });

export function addSubmodule(outer, at, inner) {
  gitIn(outer.root, 'submodule', 'add', '-q', inner.root, at);
  gitIn(outer.root, 'submodule', 'update', '-q', '--init', '--recursive');
  commitIn(outer.root);
  return outer;
}

export function link(repo, at, target) {
  fs.rmSync(repo.path(at), { force: true });
  fs.mkdirSync(path.dirname(repo.path(at)), { recursive: true });
  fs.symlinkSync(target, repo.path(at));
}

/** Stores the matching files in ROT13. Each run of the filter leaves `.git/ran`. */
export function scramble(repo, pattern) {
  for (const way of ['clean', 'smudge'])
    repo.git('config', `filter.rot.${way}`, 'touch .git/ran; tr a-zA-Z n-za-mN-ZA-M');
  repo.write({ '.gitattributes': `${pattern} filter=rot\n` });
  gitIn(repo.root, 'add', '--renormalize', '.');
  commitIn(repo.root);
  fs.rmSync(repo.path('.git/ran'));
}

export async function compared(project, revisions = {}) {
  const setting = { project, graph: () => project.current(), signal: new AbortController().signal };
  return compareRevisions(setting, await project.current(), revisions);
}

/** The files with a broken site. */
export async function brokenIn(project, revisions) {
  const { comparison } = await compared(project, revisions);
  return [...new Set(finish(findBroken(comparison)).broken.map(({ file }) => file))];
}

export async function changedIn(project, revisions) {
  const { paths } = await (await compared(project, revisions)).changed();
  return paths.map(({ path, change, obstacle }) => `${change} ${path}${obstacle ? `: ${obstacle}` : ''}`);
}

export const skippedIn = (graph) =>
  Object.fromEntries([...graph.entries].flatMap(([file, { input }]) => (input.reason ? [[file, input.reason]] : [])));
