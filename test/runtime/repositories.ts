// Repositories with submodules, links and filters, and comparisons of them.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { findBroken } from '../../server/gates/diff/broken.ts';
import { Sides } from '../../server/gates/sides.ts';
import { openProject } from '../../server/indexing/open.ts';
import { UserError } from '../../server/model/errors.ts';
import { originOf } from '../../server/model/paths.ts';
import { finish } from '../../server/scheduler/task.ts';
import { knockon, tempRepo } from '../support/process.ts';
import { exportOf, open, watched } from './support.ts';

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
  const sides = new Sides(setting, revisions);
  return { ...(await sides.compare(await project.current())), changed: () => sides.changed() };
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

/** The files that use the `price` of a file. */
export const usersIn = (graph, home) =>
  [...new Set(graph.incoming(`${home}::price::function`).map(({ file }) => file.path))].toSorted();

/** Every input and edge of a graph. */
function contentOf(graph) {
  const inputs = [...graph.entries].flatMap(([file, { input }]) =>
    originOf(file) !== 'repository' ? [] : JSON.stringify([file, { ...input, facts: undefined }]),
  );
  return { inputs: inputs.toSorted(), edges: exportOf(graph) };
}

async function viewOf(project, revisions) {
  try {
    const { names, comparison, changed } = await compared(project, revisions);
    const { paths } = await changed();
    return { names, base: contentOf(comparison.base), head: contentOf(comparison.head), paths };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return error.message;
  }
}

/** A project that has been running must see the disk, and both sides of each comparison, as a new one does. */
export async function expectFresh(project, comparisons = [{}, { staged: true }]) {
  const fresh = await openProject(project.root, { cacheDir: tempRepo().cacheDir, workers: 1 });
  try {
    expect(contentOf(await project.current())).toEqual(contentOf(await fresh.current()));
    for (const revisions of comparisons)
      expect(await viewOf(project, revisions)).toEqual(await viewOf(fresh, revisions));
  } finally {
    await fresh.close();
  }
}

/** A project that follows the disk by its watcher's hints alone. */
export async function following(repo) {
  const project = await open(repo, { watch: true });
  await watched(project);
  return project;
}

/** The files that an edit breaks. They must be the same in the work tree, once staged and once committed. */
export async function brokenAtEachStage(project, ...submodules) {
  const broken = await brokenIn(project);
  expect(await brokenIn(project, { staged: true })).toEqual([]);
  await expectFresh(project);
  commitIn(...submodules);
  gitIn(project.root, 'add', '-A');
  expect(await brokenIn(project, { staged: true })).toEqual(broken);
  gitIn(project.root, 'commit', '-qm', 'step');
  const committed = [{ base: 'HEAD~1' }, { base: 'HEAD~1', head: 'HEAD' }];
  for (const revisions of committed) expect(await brokenIn(project, revisions)).toEqual(broken);
  expect(await editedIn(project)).toEqual([]);
  await expectFresh(project, committed);
  return broken;
}

export const editedIn = async (project, revisions) => (await compared(project, revisions)).comparison.edited;

/** What is skipped in the base, then in the head. */
export async function skippedOnBothSides(project, revisions) {
  const { base, head } = (await compared(project, revisions)).comparison;
  return [skippedIn(base), skippedIn(head)];
}

/** What the command line says of a name's uses. */
export async function usagesIn(repo, name, options?) {
  const { json } = await knockon(repo, ['usages', name, '--json', '--no-daemon'], options);
  return { files: [...new Set(json.consumers.map(({ file }) => file))], complete: json.complete };
}
