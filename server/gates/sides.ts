// The two sides of a comparison, from the revisions that a user named.
import type { Config } from '../config/config.ts';
import type { Entry } from '../graph/entry.ts';
import type { Graph } from '../graph/graph.ts';
import type { LiveGraph, Project, Question } from '../indexing/project.ts';
import type { ChangedPath } from '../model/changed-path.ts';
import { UserError } from '../model/errors.ts';
import { runTask } from '../scheduler/task.ts';
import { changedPaths, configAt, type Head } from '../workspace/revisions/changed.ts';
import { resolveBase, resolveCommit } from '../workspace/revisions/commits.ts';
import { listCommit, listIndex } from '../workspace/revisions/listing.ts';
import type { Compared } from './answers.ts';
import { compare, type Comparison } from './diff/comparison.ts';
import { graphAt, type Revision } from './snapshots.ts';

const WORKTREE = 'worktree';
const STAGED = 'staged';
const EMPTY = 'empty';

const commitOf = (name: string): string | undefined => (name === EMPTY ? undefined : name);

/** What a request runs in. */
export interface Context {
  project: Project;
  /** The asking client's current graph: the disk, plus an editor's own buffers. */
  graph(): Promise<Graph>;
  /** Asks something of that graph, perhaps before it is whole. See `LiveGraph.ask`. */
  ask<T>(question: Question<T>): Promise<T>;
  /** Aborted when the client cancels or leaves. */
  signal: AbortSignal;
}

export const contextOf = (
  project: Project,
  live: Pick<LiveGraph, 'current' | 'ask'>,
  signal: AbortSignal,
): Context => ({
  project,
  signal,
  graph: () => live.current(signal),
  ask: (question) => live.ask(question, signal),
});

/** For a graph that is at hand. */
export const contextAt = (project: Project, graph: Graph, signal: AbortSignal): Context =>
  contextOf(project, { current: async () => graph, ask: (question) => question(graph) }, signal);

export interface Revisions {
  base?: string;
  head?: string;
  staged?: boolean;
  indexFile?: string;
}

export interface Side {
  /** A commit's hash, or `worktree`, `staged` or `empty`. */
  name: string;
  graph: Graph;
}

/** What git knows of a change, beyond the two graphs. */
export interface Changed {
  /** Over the whole repository, sorted. The working tree is the disk, without unsaved buffers. */
  paths: ChangedPath[];
  /** The knockon.toml of the base. */
  formerConfig: Config;
}

const isUnseenFolder = ({ input }: Entry) => input.kind === 'skipped' && input.isFolder;

/** Asks git each thing once, however often a graph that is not whole has its question asked. */
export class Sides {
  private headName?: Promise<string>;
  private namesOfBoth?: Promise<Compared>;
  private changes?: Promise<Changed>;
  private readonly listings: { base?: Revision; head?: Revision } = {};

  constructor(
    private readonly context: Context,
    private readonly revisions: Revisions,
  ) {}

  private async findHead(): Promise<string> {
    const { head = WORKTREE, staged } = this.revisions;
    if (staged && this.revisions.head !== undefined) throw new UserError('--staged and --head cannot be used together');
    if (staged || head === WORKTREE) return staged ? STAGED : WORKTREE;
    const commit = await resolveCommit(this.context.project.root, head);
    if (!commit) throw new UserError(`${head} has no commit yet`);
    return commit;
  }

  private async findNames(): Promise<Compared> {
    const head = await (this.headName ??= this.findHead());
    const tip = head === WORKTREE || head === STAGED ? 'HEAD' : head;
    return { base: (await resolveBase(this.context.project.root, this.revisions.base ?? 'HEAD', tip)) ?? EMPTY, head };
  }

  private names(): Promise<Compared> {
    return (this.namesOfBoth ??= this.findNames());
  }

  private async findChanged(): Promise<Changed> {
    const { root } = this.context.project;
    const names = await this.names();
    const base = commitOf(names.base);
    let head: Head = { kind: 'commit', commit: names.head };
    if (names.head === WORKTREE) head = { kind: 'worktree' };
    else if (names.head === STAGED) head = { kind: 'staged', indexFile: this.revisions.indexFile };
    const [paths, formerConfig] = await Promise.all([changedPaths(root, base, head), configAt(root, base)]);
    return { paths, formerConfig };
  }

  changed(): Promise<Changed> {
    return (this.changes ??= this.findChanged());
  }

  async head(current: Graph): Promise<Side> {
    const { project, signal } = this.context;
    const name = await (this.headName ??= this.findHead());
    if (name === WORKTREE) return { name, graph: current };
    this.listings.head ??=
      name === STAGED
        ? { list: () => listIndex(project.root, this.revisions.indexFile) }
        : { key: name, list: () => listCommit(project.root, name) };
    return { name, graph: await graphAt(project, current, this.listings.head, signal) };
  }

  async compare(current: Graph): Promise<{ names: Compared; comparison: Comparison }> {
    const { project, signal } = this.context;
    const { graph: head } = await this.head(current);
    const names = await this.names();
    this.listings.base ??= {
      key: names.base,
      list: () => listCommit(project.root, commitOf(names.base)),
      // What the head cannot see into was not deleted.
      unseen: head.faultyEntries().flatMap((entry) => (isUnseenFolder(entry) ? entry.path : [])),
    };
    const base = await graphAt(project, current, this.listings.base, signal);
    return { names, comparison: await runTask(compare(base, head), signal) };
  }
}
