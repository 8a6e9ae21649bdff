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
import { graphAt } from './snapshots.ts';

const WORKTREE = 'worktree';
const STAGED = 'staged';
const EMPTY = 'empty';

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

export async function headSide({ project, signal }: Context, current: Graph, revisions: Revisions): Promise<Side> {
  const { root } = project;
  const { head = WORKTREE, staged, indexFile } = revisions;
  if (staged && revisions.head !== undefined) throw new UserError('--staged and --head cannot be used together');
  if (staged)
    return { name: STAGED, graph: await graphAt(project, current, { list: () => listIndex(root, indexFile) }, signal) };
  if (head === WORKTREE) return { name: WORKTREE, graph: current };
  const commit = await resolveCommit(root, head);
  if (!commit) throw new UserError(`${head} has no commit yet`);
  const revision = { key: commit, list: () => listCommit(root, commit) };
  return { name: commit, graph: await graphAt(project, current, revision, signal) };
}

const isUnseenFolder = ({ input }: Entry) => input.kind === 'skipped' && input.isFolder;

async function baseSide({ project, signal }: Context, current: Graph, base: string, head: Side): Promise<Side> {
  const { root } = project;
  const commit = await resolveBase(root, base, head.name === WORKTREE || head.name === STAGED ? 'HEAD' : head.name);
  // What the head cannot see into was not deleted.
  const unseen = head.graph.entries.pathsWhere(isUnseenFolder);
  const name = commit ?? EMPTY;
  const revision = { key: name, list: () => listCommit(root, commit), unseen };
  return { name, graph: await graphAt(project, current, revision, signal) };
}

/** What git knows of a change, beyond the two graphs. */
export interface Changed {
  /** Over the whole repository, sorted. The working tree is the disk, without unsaved buffers. */
  paths: ChangedPath[];
  /** The knockon.toml of the base. */
  formerConfig: Config;
}

async function changedBetween(root: string, names: Compared, { indexFile }: Revisions): Promise<Changed> {
  const base = names.base === EMPTY ? undefined : names.base;
  let head: Head = { kind: 'commit', commit: names.head };
  if (names.head === WORKTREE) head = { kind: 'worktree' };
  else if (names.head === STAGED) head = { kind: 'staged', indexFile };
  const [paths, formerConfig] = await Promise.all([changedPaths(root, base, head), configAt(root, base)]);
  return { paths, formerConfig };
}

/** `changed` runs git at its first call. */
export async function compareRevisions(
  context: Context,
  current: Graph,
  revisions: Revisions,
): Promise<{ names: Compared; comparison: Comparison; changed(): Promise<Changed> }> {
  const head = await headSide(context, current, revisions);
  const base = await baseSide(context, current, revisions.base ?? 'HEAD', head);
  const comparison = await runTask(compare(base.graph, head.graph), context.signal);
  const names = { base: base.name, head: head.name };
  let changed: Promise<Changed> | undefined;
  return { names, comparison, changed: () => (changed ??= changedBetween(context.project.root, names, revisions)) };
}
