// What git adds to the ignore files below a root: the files that it tracks, which no pattern hides, the
// patterns that are kept elsewhere, the submodules, and what a sparse checkout leaves off the disk.
// Git runs again only when one of its files changed.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { messageOf } from '../model/errors.ts';
import { ancestorsOf, dirOf, joinPath } from '../model/paths.ts';
import { git } from './git.ts';
import { IGNORE_FILE, IgnoreRules, readIgnoreFile } from './ignore-rules.ts';
import type { Blob } from './revisions/blobs.ts';
import { isCheckedOut, submoduleObstacle } from './revisions/submodules.ts';
import { Mode } from './revisions/trees.ts';
import { enclosingRepository, pathFrom } from './root.ts';
import { stampAt, statOf } from './stamp.ts';

/** Paths are relative to the root, and reach into submodules. */
export interface GitView {
  /** Whether the root is part of a repository. */
  present: boolean;
  /** The root, relative to the top of the work tree. */
  prefix: string;
  /** The patterns from outside the root. */
  rules: IgnoreRules;
  /** The patterns that each readable submodule starts with. Those around it do not apply. */
  submodules: ReadonlyMap<string, IgnoreRules>;
  /** Equal for two views that have the same patterns and submodules. */
  rulesKey: string;
  /** The tracked files and the directories that hold them. */
  tracked: ReadonlySet<string>;
  /** The tracked files that may be off the disk without being deleted. */
  sparse: ReadonlyMap<string, Blob>;
  /** The submodules that cannot be read, and `.git` if git cannot list the root's files, each with the reason. */
  obstacles: ReadonlyMap<string, string>;
  /** The root's repository under '', and those of the submodules. */
  repositories: ReadonlyMap<string, Repository>;
  isCurrent(): boolean;
}

interface Places {
  index: string;
  /** What the content of a sparse file depends on: a fetch may bring it, and an attribute may give it a filter. */
  forSparse: string[];
  configs: string[];
  /** Weakest first. */
  excludes: string[];
}

/** Paths are relative to the directory that was listed. */
interface Tracking {
  tracked: Set<string>;
  sparse: Blob[];
  submodules: Set<string>;
  failure?: unknown;
}

interface Repository extends Tracking {
  /** The ignore files from outside the directory, each with where it applies, from the top of the work tree. */
  ignores: { dir: string; text: string }[];
  isCurrent(): boolean;
}

/** Without a git that works here, the usual places are the best guess. */
async function placesOf(top: string): Promise<Places> {
  const names = ['index', 'objects/pack', 'info/attributes', 'config', 'info/exclude'];
  const lines = (output: Buffer) => output.toString().trimEnd().split('\n');
  const userConfig = process.env.XDG_CONFIG_HOME || path.join(os.homedir(), '.config');
  const [own, user] = await Promise.all([
    git(top, ['rev-parse', ...names.flatMap((name) => ['--git-path', name])]).then(lines, () =>
      names.map((name) => `.git/${name}`),
    ),
    git(top, ['config', '--path', 'core.excludesFile']).then(lines, () => [path.join(userConfig, 'git/ignore')]),
  ]);
  const [index, packs, attributes, config, ...excludes] = [...own, ...user].map((each) => path.resolve(top, each));
  const configs = [config!, path.join(os.homedir(), '.gitconfig'), path.join(userConfig, 'git/config')];
  return { index: index!, forSparse: [packs!, attributes!], configs, excludes: excludes.toReversed() };
}

async function trackingIn(dir: string): Promise<Tracking> {
  const tracking: Tracking = { tracked: new Set(), sparse: [], submodules: new Set() };
  const { tracked, sparse, submodules } = tracking;
  const listing = await git(dir, ['ls-files', '-z', '-t', '--stage']).then(String, (error: unknown) => {
    tracking.failure = error;
    return '';
  });
  for (const record of listing.split('\0').slice(0, -1)) {
    const file = record.slice(record.indexOf('\t') + 1);
    if (record.startsWith(Mode.submodule, 2)) submodules.add(file);
    else if (record.startsWith('S')) {
      const [, mode, id] = record.split(' ', 3);
      sparse.push({ mode: mode!, id: id!, dir, file });
    }
    for (let at = file; !tracked.has(at); at = dirOf(at)) tracked.add(at);
  }
  return tracking;
}

/** `dir` is the top of the work tree or a directory in it. */
async function readRepository(top: string, dir: string): Promise<Repository> {
  // Git lists its files while it is asked where its index is. The stamp of the index must be older than the list.
  const usualStamp = stampAt(path.join(top, '.git', 'index'));
  const early = usualStamp === '' ? undefined : trackingIn(dir);
  const { index, forSparse, configs, excludes } = await placesOf(top);
  const above = dir === top ? [] : ancestorsOf(pathFrom(top, dir)).toReversed();
  const sources = [
    ...excludes.map((file) => ({ dir: '', file })),
    ...above.map((each) => ({ dir: each, file: path.join(top, joinPath(each, IGNORE_FILE)) })),
  ];
  // In a submodule or a linked work tree, `.git` is a file that says where the rest is.
  const pointer = [path.join(top, '.git')].filter((file) => statOf(file)?.isFile());
  const watched = [...pointer, index, ...forSparse, ...configs, ...sources.map((source) => source.file)];
  const stamps = new Map(watched.map((file) => [file, stampAt(file)]));
  const ignores = sources.map((source) => ({ dir: source.dir, text: readIgnoreFile(source.file) }));
  const tracking = await (early && stamps.get(index) === usualStamp ? early : trackingIn(dir));
  if (tracking.sparse.length === 0) for (const file of forSparse) stamps.delete(file);
  // What mends a failure, such as a change of owner, need not touch any of these files.
  const hasFailed = tracking.failure !== undefined;
  return {
    ...tracking,
    ignores,
    isCurrent: () => !hasFailed && [...stamps].every(([file, was]) => stampAt(file) === was),
  };
}

const rulesOf = ({ ignores }: Repository, top: string): IgnoreRules =>
  ignores.reduce((outer, { dir, text }) => outer.extend(joinPath(top, dir), text), new IgnoreRules());

/** A `.git` directory with no index in it tracks nothing, whatever else is wrong with it. */
function tracksNothing(top: string): boolean {
  try {
    return !fs.readdirSync(path.join(top, '.git')).includes('index');
  } catch {
    return false;
  }
}

/** Takes over what is still current in the view `before`. */
export async function readGitView(root: string, before?: GitView): Promise<GitView> {
  const top = enclosingRepository(root);
  const repositories = new Map<string, Repository>();
  const checkedOut = new Map<string, boolean>();
  const view = {
    present: false,
    prefix: '',
    rules: new IgnoreRules(),
    submodules: new Map<string, IgnoreRules>(),
    rulesKey: '',
    tracked: new Set<string>(),
    sparse: new Map<string, Blob>(),
    obstacles: new Map<string, string>(),
    repositories,
    isCurrent: () =>
      enclosingRepository(root) === top &&
      [...repositories.values()].every((each) => each.isCurrent()) &&
      [...checkedOut].every(([dir, was]) => isCheckedOut(dir) === was),
  };
  if (top === undefined) return view;

  const prefix = pathFrom(top, root);
  const own = await readRepository(top, root);
  repositories.set('', own);
  const rules = rulesOf(own, '');
  if (own.failure !== undefined && !tracksNothing(top)) {
    view.obstacles.set('.git', `the tracked files are unknown (${messageOf(own.failure).split('\n')[0]})`);
  }
  // Whoever names a directory that the enclosing repository ignores still wants it read.
  if (prefix !== '' && own.tracked.size === 0 && rules.ignores(prefix, true)) return view;

  const tracked = own.submodules.size === 0 ? own.tracked : new Set(own.tracked);
  // The map grows while it is walked, which reaches nested submodules.
  for (const [outer, { sparse, submodules, failure }] of repositories) {
    if (failure !== undefined) continue;
    for (const blob of sparse) view.sparse.set(joinPath(outer, blob.file), blob);
    for (const at of Array.from(submodules, (each) => joinPath(outer, each) || '.')) {
      const dir = path.join(root, at);
      checkedOut.set(dir, isCheckedOut(dir));
      const known = before?.repositories.get(at);
      const inner = checkedOut.get(dir) ? (known?.isCurrent() ? known : await readRepository(dir, dir)) : undefined;
      if (inner) repositories.set(at, inner);
      if (!inner || inner.failure !== undefined) {
        view.obstacles.set(at, submoduleObstacle(inner?.failure));
        continue;
      }
      view.submodules.set(at, rulesOf(inner, joinPath(prefix, at)));
      for (const file of inner.tracked) tracked.add(joinPath(at, file));
    }
  }
  const patterns = Array.from(repositories, ([at, { ignores }]) => [at, ignores]);
  const rulesKey = JSON.stringify([prefix, patterns, [...view.obstacles.keys()]]);
  return { ...view, present: true, prefix, rules, rulesKey, tracked };
}
