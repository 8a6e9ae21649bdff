// The graph of a commit or of the index. It is derived from a graph that is already there, at the
// paths whose content differs, so it costs what differs. Those paths are found by comparing object
// ids with the graph's own text: that holds for unsaved buffers too, and git never reads the disk.
import type { Graph } from '../graph/graph.ts';
import type { Content, Project } from '../indexing/project.ts';
import { unique } from '../model/collections.ts';
import type { Input } from '../model/input.ts';
import { MAX_FILE_BYTES } from '../model/limits.ts';
import { ancestorsOf, CONFIG_FILE, isBuiltinPath } from '../model/paths.ts';
import { runTask, type Task } from '../model/task.ts';
import { blobId, blobSizes, listIgnored, readBlobs, type Listing } from '../workspace/revisions/objects.ts';

interface Snapshot {
  listing: Listing;
  graph: Graph;
}

/** Enough for HEAD, which every keystroke needs, beside both ends of a comparison. */
const MAX_KEPT = 3;

const kept = new WeakMap<Project, Map<string, Snapshot>>();
const knownIds = new WeakMap<Input, string>();

/** A checkout may have turned the blob's line endings into CRLF. */
function holds(input: Input, id: string): boolean {
  if (input.kind === 'asset' || knownIds.get(input) === id) return true;
  if (!input.facts) return false;
  const text = input.facts.readText();
  const isSame = blobId(text, id) === id || (text.includes('\r\n') && blobId(text.replaceAll('\r\n', '\n'), id) === id);
  if (isSame) knownIds.set(input, id);
  return isSame;
}

function* differingFromGraph(graph: Graph, { blobs, links }: Listing): Task<string[]> {
  const paths = [...blobs.keys()].filter((path) => !graph.entries.has(path));
  for (const [path, { input }] of graph.entries) {
    const id = blobs.get(path);
    const isOutside = () => isBuiltinPath(path) || [path, ...ancestorsOf(path)].some((each) => links.has(each));
    if (id === undefined ? !isOutside() : !holds(input, id)) paths.push(path);
    yield;
  }
  return paths;
}

function differingFromListing(a: Listing, b: Listing): string[] {
  const paths = [...b.blobs].flatMap(([path, id]) => (a.blobs.get(path) === id ? [] : path));
  return [...paths, ...[...a.blobs.keys()].filter((path) => !b.blobs.has(path))];
}

/** The blobs are read in one batch, when the first is asked for. */
async function contentsOf(root: string, listing: Listing, paths: string[]): Promise<Map<string, Content | undefined>> {
  const sizes = await blobSizes(root, unique(paths.flatMap((path) => listing.blobs.get(path) ?? [])));
  const wanted = [...sizes].flatMap(([id, size]) => (size > MAX_FILE_BYTES ? [] : id));
  let batch: Promise<Map<string, Buffer>> | undefined;
  const contentOf = (id: string): Content => ({
    size: sizes.get(id)!,
    read: async () => (await (batch ??= readBlobs(root, wanted))).get(id)!,
  });
  return new Map(
    paths.map((path) => [path, listing.blobs.has(path) ? contentOf(listing.blobs.get(path)!) : undefined]),
  );
}

export interface Revision {
  /** Equal for equal content; undefined for the index, which is not worth keeping. */
  key?: string;
  list(): Promise<Listing>;
}

/** Every revision is read with the knockon.toml of `current`, so that both sides exclude the same files. */
export async function graphAt(
  project: Project,
  current: Graph,
  revision: Revision,
  signal: AbortSignal,
): Promise<Graph> {
  const snapshots = kept.get(project) ?? new Map<string, Snapshot>();
  kept.set(project, snapshots);
  for (const [key, { graph }] of snapshots) {
    if (graph.configText(CONFIG_FILE) !== current.configText(CONFIG_FILE)) snapshots.delete(key);
  }

  let snapshot = snapshots.get(revision.key ?? '');
  if (!snapshot) {
    const listing = await revision.list();
    const differing = await runTask(differingFromGraph(current, listing), signal);
    // A config that git ignores, such as a compilation database, is in no revision and serves them all.
    const configs = differing.filter((path) => !listing.blobs.has(path) && current.configText(path) !== undefined);
    const fixed = new Set([CONFIG_FILE, ...(await listIgnored(project.root, configs))]);
    const isWanted = (path: string) => !fixed.has(path) && project.reads(path);
    const starts = [
      { graph: current, paths: differing },
      ...Array.from(snapshots.values(), (each) => ({ ...each, paths: differingFromListing(each.listing, listing) })),
    ].map(({ graph, paths }) => ({ graph, paths: paths.filter(isWanted) }));
    const { graph, paths } = starts.reduce((best, each) => (each.paths.length < best.paths.length ? each : best));
    snapshot = { listing, graph: await project.derive(graph, await contentsOf(project.root, listing, paths), signal) };
  }
  if (revision.key !== undefined) {
    snapshots.delete(revision.key);
    snapshots.set(revision.key, snapshot);
    if (snapshots.size > MAX_KEPT) snapshots.delete(snapshots.keys().next().value!);
  }
  return snapshot.graph;
}
