// Which files a root has: those that git tracks or would offer to add, found by walking, so that
// the same code serves with and without git and for one changed directory as for all.
//
// A scan looks at what the watcher hinted at and at every directory that the watcher does not
// vouch for. With no watcher that is everything, so correctness never rests on an event.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../model/errors.ts';
import { ancestorsOf, baseOf, dirOf, extensionOf, joinPath } from '../model/paths.ts';
import { runTask, type Task } from '../scheduler/task.ts';
import { isEnvironment, isEnvironmentMark } from './environments.ts';
import { causeOf, linkAt, realPathIn, UNREADABLE } from './finding.ts';
import { readGitView, type GitView } from './git-view.ts';
import { IGNORE_FILE, readIgnoreFile, type IgnoreRules } from './ignore-rules.ts';
import type { Blob } from './revisions/blobs.ts';
import { isLinkedWorkTree } from './revisions/head.ts';
import type { FileChanges, FoundFile, Selection } from './scan.ts';
import { isRacy, stampOf, statOf } from './stamp.ts';
import { foundAs, StandIns } from './stand-ins.ts';
import type { Watcher } from './watcher.ts';

interface Directory {
  path: string;
  /** Tells a directory from another that has taken its name, and from itself with other permissions. */
  identity: string;
  ignoreText: string;
  rules: IgnoreRules;
  /** Stamps, by path. A directory that cannot be listed is its own only file. */
  files: Map<string, string>;
  children: Set<string>;
  /** Something here could not be looked at. No event tells when that is over. */
  hasFailed: boolean;
}

const identityOf = (stats: fs.Stats): string => `${stats.dev} ${stats.ino} ${stats.mode} ${stats.uid} ${stats.gid}`;
const childOf = (dir: string, name: string): string => (dir === '' ? name : `${dir}/${name}`);
const isAbsence = (error: unknown): boolean => ['ENOENT', 'ENOTDIR'].includes(causeOf(error));

export class FileTree {
  private readonly directories = new Map<string, Directory>();
  /** The directories that were new, had failed or were not vouched for at the last scan. */
  private readonly doubtful = new Set<string>();
  /** Files whose changes raise no event in a watched directory. */
  private readonly links = new Set<string>();
  private readonly alwaysStamps = new Map<string, string>();
  private readonly matches = new Map<RegExp, Set<string>>();
  private readonly standIns: StandIns;
  private selection!: Selection;
  private git!: GitView;
  /** What scans have found. Whoever has dealt with the changes clears them. */
  readonly changes: FileChanges = new Map();

  constructor(
    private readonly root: string,
    private readonly watcher?: Watcher,
  ) {
    this.standIns = new StandIns(root);
  }

  /** Adds what differs from the last scan to `changes`. */
  async scan(selection: Selection, { everything = false } = {}): Promise<void> {
    const hints = (await this.watcher?.drain()) ?? new Map<string, boolean>();
    const stats = statOf(this.root);
    if (!stats?.isDirectory()) {
      this.forget('');
      throw new UserError(`${this.root} no longer exists`);
    }
    const before = this.git as GitView | undefined;
    if (!before?.isCurrent()) this.git = await readGitView(this.root, before);
    const sameRules = selection === this.selection && before?.rulesKey === this.git.rulesKey;
    if (!sameRules || hints.get('') || this.directories.get('')?.identity !== identityOf(stats)) this.forget('');
    else if (before !== this.git) this.hintAtTracking(before.tracked, this.git.tracked, hints);
    this.selection = selection;
    await runTask(this.walk(stats, hints, everything));
    const isOnDisk = (file: string) =>
      this.alwaysStamps.has(file) || this.directories.get(dirOf(file))?.files.has(file) === true;
    await this.standIns.update(this.git, selection, isOnDisk, this.changes);
    const failure = this.directories.get('')?.files.has('') && this.changes.get('')?.finding;
    if (failure && 'obstacle' in failure) throw new UserError(`${this.root} ${failure.obstacle}`);
  }

  has(dir: string): boolean {
    return this.directories.has(dir);
  }

  /** Whether a file at this path would be found, were it there. */
  admits(file: string): boolean {
    if (this.selection.always.includes(file)) return true;
    const dirs = ancestorsOf(file);
    const known = dirs.findIndex((dir) => this.directories.has(dir));
    if (known < 0) return false;
    const { rules } = this.directories.get(dirs[known]!)!;
    const admitsDirectory = (dir: string) => this.admitsDirectory(dir, rules);
    return dirs.slice(0, known).every(admitsDirectory) && this.admitsFile(file, rules);
  }

  /** Whether git ignores a file at this path. */
  ignores(file: string): boolean {
    const dir = ancestorsOf(file).find((each) => this.directories.has(each));
    return dir !== undefined && this.isIgnored(file, false, this.directories.get(dir)!.rules);
  }

  /** The files whose paths match, sorted. The answer is kept up to date from the first time that it is asked for. */
  matching(pattern: RegExp): string[] {
    if (!this.matches.has(pattern)) {
      const files = [...this.directories.values()].flatMap((dir) => [...dir.files.keys()]);
      this.matches.set(pattern, new Set(files.filter((file) => pattern.test(file))));
    }
    return [...this.matches.get(pattern)!].toSorted();
  }

  /** What git has for a file that a sparse checkout may leave off the disk. */
  sparseBlob(file: string): Blob | undefined {
    return (this.git as GitView | undefined)?.sparse.get(file);
  }

  private hintAtTracking(before: ReadonlySet<string>, after: ReadonlySet<string>, hints: Map<string, boolean>): void {
    const differing = [...before, ...after].filter((file) => before.has(file) !== after.has(file));
    for (const file of differing) if (!hints.has(file)) hints.set(file, false);
  }

  private *walk(root: fs.Stats, hints: ReadonlyMap<string, boolean>, everything: boolean): Task<void> {
    const toList = new Set<Directory>();
    for (const at of everything ? this.directories.keys() : [...this.doubtful, ...(this.watcher?.failed ?? [])]) {
      const dir = this.directories.get(at);
      if (dir && (everything || dir.hasFailed || !this.watcher?.vouchesFor(at))) toList.add(dir);
      else this.doubtful.delete(at);
    }
    if (!this.directories.has('')) yield* this.enter('', root, this.git.rules);

    for (const [hinted, replaced] of hints) {
      const dir = this.directories.get(dirOf(hinted));
      if (hinted === '' || !dir) continue;
      if (baseOf(hinted) === IGNORE_FILE) toList.add(dir);
      // A new directory may get the inode of the one that it replaces.
      if (replaced) this.forget(hinted);
      const decidesOnDirectory = baseOf(hinted) === '.git' || isEnvironmentMark(hinted);
      if (decidesOnDirectory && dir.path !== '') yield* this.look(this.parentOf(dir), dir.path);
      if (this.directories.get(dir.path) === dir) yield* this.look(dir, hinted);
    }
    for (const dir of toList) if (this.directories.get(dir.path) === dir) yield* this.list(dir);
    for (const link of Array.from(this.links)) {
      const dir = this.directories.get(dirOf(link));
      if (dir) yield* this.look(dir, link);
      else this.links.delete(link);
    }
    for (const file of this.selection.always) this.note(this.alwaysStamps, file, this.describeAlways(file));
  }

  private parentOf(dir: Directory): Directory {
    return this.directories.get(dirOf(dir.path))!;
  }

  private stat(relative: string): fs.Stats | undefined {
    return statOf(`${this.root}/${relative}`);
  }

  /** Git follows no link to one. */
  private ignoreTextOf(dir: string): string {
    const file = path.join(this.root, dir, IGNORE_FILE);
    return statOf(file)?.isFile() ? readIgnoreFile(file) : '';
  }

  private *enter(at: string, stats: fs.Stats, outer: IgnoreRules): Task<void> {
    const ignoreText = this.ignoreTextOf(at);
    const dir: Directory = {
      path: at,
      identity: identityOf(stats),
      ignoreText,
      rules: (this.git.submodules.get(at) ?? outer).extend(joinPath(this.git.prefix, at), ignoreText),
      files: new Map(),
      children: new Set(),
      hasFailed: false,
    };
    this.directories.set(at, dir);
    this.doubtful.add(at);
    this.watcher?.add(at);
    yield* this.lookAtAll(dir);
  }

  private *list(dir: Directory): Task<void> {
    if (this.ignoreTextOf(dir.path) === dir.ignoreText) return yield* this.lookAtAll(dir);
    const parent = dir.path === '' ? undefined : this.parentOf(dir);
    const stats = this.stat(dir.path);
    this.forget(dir.path);
    if (parent) yield* this.look(parent, dir.path);
    else if (stats) yield* this.enter('', stats, this.git.rules);
  }

  private *lookAtAll(dir: Directory): Task<void> {
    this.watcher?.listing(dir.path);
    const present = new Set<string>();
    let failure = '';
    dir.hasFailed = false;
    try {
      for (const entry of fs.readdirSync(path.join(this.root, dir.path), { withFileTypes: true })) {
        const child = childOf(dir.path, entry.name);
        if (!entry.isFile() || this.selection.wantsFile(child)) present.add(child);
      }
    } catch (error) {
      // A directory that has just gone is forgotten when its parent is looked at.
      if (!isAbsence(error)) this.fail(dir);
      failure = causeOf(error);
    }
    for (const file of dir.files.keys()) if (!present.has(file)) this.note(dir.files, file, undefined);
    for (const child of dir.children) if (!present.has(child)) this.forget(child);
    if (dir.hasFailed)
      this.note(dir.files, dir.path, foundAs({ obstacle: `cannot be listed (${failure})`, isFolder: true }));
    for (const child of present) yield* this.look(dir, child);
  }

  /** Brings one entry of a directory up to date. A directory that is already known is not entered. */
  private *look(dir: Directory, child: string): Task<void> {
    if (this.selection.always.includes(child)) return;
    yield;
    const stats = this.stat(child);
    const isEntered = stats?.isDirectory() === true && this.admitsDirectory(child, dir.rules);
    const isKnown = isEntered && this.directories.get(child)?.identity === identityOf(stats);
    if (!isKnown) this.forget(child);
    const isFile = !stats?.isDirectory() && this.admitsFile(child, dir.rules);
    const found = isFile ? (stats ? this.describe(child, stats) : this.describeFailure(dir, child)) : undefined;
    // A pattern for a directory is meant for a link that stands in its place too.
    const isFolder = found?.finding && 'isFolder' in found.finding && found.finding.isFolder;
    this.note(dir.files, child, isFolder && this.isIgnored(child, true, dir.rules) ? undefined : found);
    if (isFile && stats?.isSymbolicLink()) this.links.add(child);

    if (!isEntered || isKnown) return;
    dir.children.add(child);
    yield* this.enter(child, stats, dir.rules);
  }

  private isIgnored(relative: string, isDirectory: boolean, rules: IgnoreRules): boolean {
    return !this.git.tracked.has(relative) && rules.ignores(childOf(this.git.prefix, relative), isDirectory);
  }

  private admitsFile(file: string, rules: IgnoreRules): boolean {
    return this.selection.wantsFile(file) && !this.isIgnored(file, false, rules);
  }

  private admitsDirectory(dir: string, rules: IgnoreRules): boolean {
    if (baseOf(dir) === '.git' || !this.selection.wantsDirectory(dir) || this.isIgnored(dir, true, rules)) return false;
    if (this.git.obstacles.has(dir)) return false;
    // What git tracks is the repository's, whatever lies beside it.
    if (!this.git.tracked.has(dir) && isEnvironment(path.join(this.root, dir))) return false;
    const nested = this.git.tracked.has(dir) ? undefined : this.stat(`${dir}/.git`);
    // A plain folder of repositories is read whole, but a linked work tree would be a second copy.
    return !nested || (!this.git.present && !isLinkedWorkTree(path.join(this.root, dir)));
  }

  private describe(file: string, stats: fs.Stats): FoundFile | undefined {
    if (stats.isFile()) return { stamp: isRacy(stats) ? '' : stampOf(stats), size: stats.size };
    if (!stats.isSymbolicLink()) return stats.isDirectory() ? undefined : foundAs({ obstacle: 'not a regular file' });
    const absolute = path.join(this.root, file);
    // The paths in a config are relative to the link, so it is a file of its own.
    const real = this.selection.kindOf(file) === 'config' ? realPathIn(this.root, absolute) : undefined;
    const target = real === undefined ? undefined : this.stat(real);
    if (target?.isFile()) return this.describe(file, target);
    try {
      return foundAs(linkAt(this.root, file, fs.readlinkSync(absolute)));
    } catch (error) {
      return isAbsence(error) ? undefined : foundAs({ obstacle: `${UNREADABLE} (${causeOf(error)})` });
    }
  }

  /** No walk leads to these, so a link on the way could leave the root. */
  private describeAlways(file: string): FoundFile | undefined {
    const stats = this.stat(file);
    const isInside = stats && realPathIn(this.root, path.join(this.root, dirOf(file))) !== undefined;
    return isInside ? this.describe(file, stats) : undefined;
  }

  /** For a name that `stat` found nothing at. Undefined if that is because nothing is there. */
  private describeFailure(dir: Directory, child: string): FoundFile | undefined {
    let cause: string | undefined;
    try {
      fs.lstatSync(`${this.root}/${child}`);
    } catch (error) {
      if (!isAbsence(error)) cause = causeOf(error);
      else if (baseOf(child).includes('\uFFFD')) cause = 'its name is not UTF-8';
    }
    if (cause === undefined) return undefined;
    this.fail(dir);
    return foundAs({ obstacle: `${UNREADABLE} (${cause})`, isFolder: extensionOf(child) === '' || undefined });
  }

  private fail(dir: Directory): void {
    dir.hasFailed = true;
    this.doubtful.add(dir.path);
  }

  private note(stamps: Map<string, string>, file: string, found: FoundFile | undefined): void {
    this.links.delete(file);
    if (found ? found.stamp !== '' && found.stamp === stamps.get(file) : !stamps.has(file)) return;
    if (found) stamps.set(file, found.stamp);
    else stamps.delete(file);
    for (const [pattern, files] of this.matches) {
      if (!found) files.delete(file);
      else if (pattern.test(file)) files.add(file);
    }
    this.changes.set(file, found);
  }

  private forget(at: string): void {
    const dir = this.directories.get(at);
    if (!dir) return;
    for (const file of dir.files.keys()) this.note(dir.files, file, undefined);
    for (const child of dir.children) this.forget(child);
    this.directories.delete(at);
    this.doubtful.delete(at);
    this.directories.get(dirOf(at))?.children.delete(at);
    this.watcher?.remove(at);
  }
}
