// What git adds to the ignore files below a root: the files that it tracks, which no pattern
// hides, and the patterns that are kept elsewhere. Git runs again only when one of its files changed.
import os from 'node:os';
import path from 'node:path';
import { ancestorsOf, dirOf, joinPath } from '../model/paths.ts';
import { git } from './git.ts';
import { IGNORE_FILE, IgnoreRules, readIgnoreFile } from './ignore-rules.ts';
import { enclosingRepository } from './root.ts';
import { stampAt } from './stamp.ts';

export interface GitView {
  /** Whether the root is part of a repository. */
  present: boolean;
  /** The root, relative to the top of the work tree. */
  prefix: string;
  /** The patterns from outside the root. */
  rules: IgnoreRules;
  /** Equal for two views that have the same patterns. */
  rulesKey: string;
  /** The tracked files and the directories that hold them, relative to the root. */
  tracked: ReadonlySet<string>;
  isCurrent(): boolean;
}

interface Places {
  index: string;
  config: string;
  /** Weakest first. */
  excludes: string[];
}

/** Without a git that works here, the usual places are the best guess. */
async function placesOf(top: string): Promise<Places> {
  const names = ['index', 'config', 'info/exclude'];
  const lines = (output: Buffer) => output.toString().trimEnd().split('\n');
  const userConfig = process.env.XDG_CONFIG_HOME || path.join(os.homedir(), '.config');
  const [own, user] = await Promise.all([
    git(top, ['rev-parse', ...names.flatMap((name) => ['--git-path', name])]).then(lines, () =>
      names.map((name) => `.git/${name}`),
    ),
    git(top, ['config', '--path', 'core.excludesFile']).then(lines, () => [path.join(userConfig, 'git/ignore')]),
  ]);
  const [index, config, ...excludes] = [...own, ...user].map((each) => path.resolve(top, each));
  return { index: index!, config: config!, excludes: excludes.toReversed() };
}

async function trackedIn(root: string): Promise<Set<string>> {
  const listing = await git(root, ['ls-files', '-z', '--stage']).then(String, () => '');
  const tracked = new Set<string>();
  for (const record of listing.split('\0')) {
    const isSubmodule = record.startsWith('160000');
    if (record === '' || isSubmodule) continue;
    for (let at = record.slice(record.indexOf('\t') + 1); !tracked.has(at); at = dirOf(at)) tracked.add(at);
  }
  return tracked;
}

export async function readGitView(root: string): Promise<GitView> {
  const top = enclosingRepository(root);
  const stamps = new Map<string, string>();
  const isCurrent = () =>
    enclosingRepository(root) === top && [...stamps].every(([file, stamp]) => stampAt(file) === stamp);
  const absent = {
    present: false,
    prefix: '',
    rules: new IgnoreRules(),
    rulesKey: '',
    tracked: new Set<string>(),
    isCurrent,
  };
  if (top === undefined) return absent;

  const prefix = path.relative(top, root).replaceAll(path.sep, '/');
  // Git lists its files while it is asked where its index is. The stamp of the index must be older than the list.
  const usualIndex = path.join(top, '.git', 'index');
  const usualStamp = stampAt(usualIndex);
  const listing = usualStamp === '' ? undefined : trackedIn(root);
  const { index, config, excludes } = await placesOf(top);
  const above = prefix === '' ? [] : ancestorsOf(prefix).toReversed();
  const sources = [
    ...excludes.map((file) => ({ dir: '', file })),
    ...above.map((dir) => ({ dir, file: path.join(top, joinPath(dir, IGNORE_FILE)) })),
  ];
  for (const file of [index, config, ...sources.map((source) => source.file)]) stamps.set(file, stampAt(file));

  const texts = sources.map(({ file }) => readIgnoreFile(file));
  const rules = sources.reduce((outer, { dir }, at) => outer.extend(dir, texts[at]!), new IgnoreRules());
  const tracked = await (listing && stamps.get(index) === usualStamp ? listing : trackedIn(root));
  // Whoever names a directory that the enclosing repository ignores still wants it read.
  if (prefix !== '' && tracked.size === 0 && rules.ignores(prefix, true)) return absent;
  return { present: true, prefix, rules, rulesKey: JSON.stringify([prefix, texts]), tracked, isCurrent };
}
