// The graph of a commit or of the index. It is derived from a graph that is already there, at the
// paths whose content differs, so it costs what differs. Those paths are found by comparing object
// ids with the graph's own text, which holds for unsaved buffers too.
//
// What a revision has at a path depends on its listing and on the current graph, and for a link or a filtered
// file on the disk too. A kept snapshot is brought up to date wherever one of those may have changed, so it
// equals one that is made afresh.
import type { Graph } from '../graph/graph.ts';
import type { Project, Supplied } from '../indexing/project.ts';
import type { Facts } from '../model/facts.ts';
import { ASSET, factsOf, sameInput, type Input } from '../model/input.ts';
import { realPath, type Links } from '../model/links.ts';
import { ancestorsOf, CONFIG_FILE, originOf } from '../model/paths.ts';
import { runTask, type Task } from '../scheduler/task.ts';
import { linkAt, type Link, type Obstacle } from '../workspace/finding.ts';
import { NOT_IN_CLONE, openBlobs, type Blob } from '../workspace/revisions/blobs.ts';
import { attributesStamp } from '../workspace/revisions/conversions.ts';
import type { Listing } from '../workspace/revisions/listing.ts';
import { blobId, missingObject } from '../workspace/revisions/objects.ts';

export interface Revision {
  /** Equal for equal content; undefined for the index, which is not worth keeping. */
  key?: string;
  list(): Promise<Listing>;
  /** Folders to leave out, because the other side of a comparison cannot see into them. */
  unseen?: readonly string[];
}

/** All that decides what a revision has at each path. */
interface Sources {
  project: Project;
  listing: Listing;
  /** What each link of the listing is. Whether one leaves the root, and for what, depends on the disk. */
  links: ReadonlyMap<string, Link | Obstacle>;
  targets: Links;
  current: Graph;
  /** The configs that are the same for all revisions. */
  shared: readonly string[];
  unseen: readonly string[];
  /** The text of a file that `current` has not parsed yet. */
  textLeft?(path: string): string | undefined;
}

interface Start {
  graph: Graph;
  /** The paths that were read from blobs that no filter applies to. */
  loaded: ReadonlyMap<string, Blob>;
}

interface Snapshot extends Start {
  sources: Sources;
  /** The paths that were read from blobs with the help of the disk, or could not be read. */
  unsettled: readonly string[];
  /** Of the files that say which of the loaded paths have a filter. */
  attributes: string;
}

type Wanted = Blob | Link | Obstacle | { input: Input } | undefined;

/** Enough for HEAD, which every keystroke needs, beside both ends of a comparison. */
const MAX_KEPT = 3;
/** More files would hardly all be changed in the few ways that need no whole graph. */
const MAX_EARLY_CHANGES = 24;

const kept = new WeakMap<Project, Map<string, Snapshot>>();
const knownIds = new WeakMap<Facts, string[]>();

/** The id of a text, then that of the text with LF for CRLF, which a checkout may have put in. */
const idsOfText = (text: string, like: string): string[] =>
  (text.includes('\r\n') ? [text, text.replaceAll('\r\n', '\n')] : [text]).map((each) => blobId(each, like));

function idsOf(input: Input | undefined, like: string): readonly string[] {
  const facts = factsOf(input);
  if (!facts) return [];
  if (knownIds.get(facts)?.[0]!.length !== like.length) knownIds.set(facts, idsOfText(facts.readText(), like));
  return knownIds.get(facts)!;
}

/** A config is read through a link, as it is on the disk. Its target may be in no revision, as a build's output is not. */
function linkedConfig({ listing, targets, current }: Sources, path: string): Wanted {
  const real = realPath(targets, path);
  const input = current.entries.get(path)?.input;
  // It stays a link where a sparse checkout leaves either end off the disk.
  const isKeptAsLink = input?.kind === 'link' && input.target === targets.get(path) && current.entries.has(real);
  if (isKeptAsLink || listing.links.has(real)) return undefined;
  return listing.blobs.get(real) ?? (input?.kind === 'config' ? { input } : undefined);
}

function wantedAt(sources: Sources, path: string): Wanted {
  const { project, listing, current, shared, unseen } = sources;
  const input = current.entries.get(path)?.input;
  const blob = listing.blobs.get(path);
  if (path === CONFIG_FILE || (!blob && shared.includes(path))) return input && { input };
  if (!input && !project.reads(path)) return undefined;
  if (unseen.length > 0 && ancestorsOf(path).some((dir) => unseen.includes(dir))) return undefined;
  if (!blob || listing.obstacles.has(path)) return project.reads(path) ? listing.obstacles.get(path) : undefined;
  // That holds for a link too, where the system has none and git writes its text into a file.
  const text = sources.textLeft?.(path);
  const ids = text === undefined ? idsOf(input, blob.id) : idsOfText(text, blob.id);
  if (input && ids.includes(blob.id)) return { input };

  const link = sources.links.get(path);
  if (!link)
    return (input?.kind === 'asset' && text === undefined) || project.kindOf(path) === 'asset'
      ? { input: ASSET }
      : blob;
  const config = project.kindOf(path) === 'config' ? linkedConfig(sources, path) : undefined;
  const isHeld = config && 'id' in config && idsOf(input, config.id).includes(config.id);
  return isHeld ? { input: input! } : (config ?? link);
}

function isThere({ graph, loaded }: Start, path: string, wanted: Wanted): boolean {
  const input = graph.entries.get(path)?.input;
  if (!wanted || 'input' in wanted) return sameInput(input, wanted?.input);
  // Equal text is not enough, since only git knows whether the blob has a filter.
  if ('id' in wanted) return loaded.get(path)?.id === wanted.id;
  return 'target' in wanted && input?.kind === 'link' && input.target === wanted.target;
}

interface Plan {
  start: Start;
  changes: Map<string, Wanted>;
}

function* plan(sources: Sources, start: Start, paths: Iterable<string>): Task<Plan> {
  const changes = new Map<string, Wanted>();
  for (const path of paths) {
    if (originOf(path) !== 'repository') continue;
    const wanted = wantedAt(sources, path);
    if (!isThere(start, path, wanted)) changes.set(path, wanted);
    yield;
  }
  return { start, changes };
}

/** From the start that needs the fewest changes. */
function* bestPlan(sources: Sources, starts: readonly Start[]): Task<Plan> {
  const { blobs, obstacles } = sources.listing;
  let best: Plan | undefined;
  for (const start of starts) {
    const paths = new Set([...blobs.keys(), ...obstacles.keys(), ...sources.shared, ...start.graph.entries.keys()]);
    const each = yield* plan(sources, start, paths);
    if (!best || each.changes.size < best.changes.size) best = each;
    if (best.changes.size === 0) break;
  }
  return best!;
}

async function readBlobs({ current, textLeft }: Sources, { start, changes }: Plan) {
  const blobs = [...changes.values()].filter((wanted) => wanted !== undefined && 'id' in wanted);
  const { found, filtered } = await openBlobs(blobs);
  const loaded = new Map(start.loaded);
  const unsettled: string[] = [];
  const supplied = new Map<string, Supplied | undefined>();
  for (const [path, wanted] of changes) {
    loaded.delete(path);
    if (!wanted || !('id' in wanted)) {
      supplied.set(path, wanted);
      continue;
    }
    const finding = found.get(wanted)!;
    // A partial clone never fetches what its sparse checkout leaves out, so that is a blind spot and no error.
    if (finding === NOT_IN_CLONE && (current.entries.get(path)?.facts || textLeft?.(path) !== undefined))
      throw missingObject(wanted.id);
    supplied.set(path, finding);
    if (filtered.has(wanted) || finding === NOT_IN_CLONE) unsettled.push(path);
    else loaded.set(path, wanted);
  }
  return { supplied, loaded, unsettled };
}

async function carryOut(sources: Sources, planned: Plan, signal: AbortSignal): Promise<Snapshot> {
  const { project, current } = sources;
  const { start } = planned;
  const { supplied, loaded, unsettled } = await readBlobs(sources, planned);
  const isCurrent = supplied.size === 0 && start.graph.installed === current.installed;
  const graph = isCurrent ? start.graph : await project.derive(start.graph, supplied, signal);
  return { sources, graph, loaded, unsettled, attributes: attributesStamp(loaded.values()) };
}

function sourcesOf(project: Project, current: Graph, listing: Listing, { unseen = [] }: Revision): Sources {
  const links = new Map(Array.from(listing.links, ([path, text]) => [path, linkAt(project.root, path, text)]));
  const targets = new Map([...links].flatMap(([path, link]) => ('target' in link ? [[path, link.target]] : [])));
  return { project, listing, links, targets, current, shared: project.sharedConfigs(), unseen };
}

function earlyGraphAt(project: Project, current: Graph, revision: Revision, signal: AbortSignal): Graph {
  return current.revised!(revision, async (loaded) => {
    const { view } = loaded;
    const textLeft = (path: string) => loaded.textLeft(path);
    const sources = { ...sourcesOf(project, view, await revision.list(), revision), textLeft };
    const planned = await runTask(bestPlan(sources, [{ graph: view, loaded: new Map() }]), signal);
    if (planned.changes.size > MAX_EARLY_CHANGES) current.requireWhole();
    return project.load((await readBlobs(sources, planned)).supplied, signal);
  });
}

/** Every revision is read with the knockon.toml of `current`, so that both sides exclude the same files. */
export async function graphAt(
  project: Project,
  current: Graph,
  revision: Revision,
  signal: AbortSignal,
): Promise<Graph> {
  if (!current.isWhole) return earlyGraphAt(project, current, revision, signal);
  const snapshots = kept.get(project) ?? new Map<string, Snapshot>();
  kept.set(project, snapshots);
  for (const [key, { graph, loaded, attributes }] of snapshots) {
    const isSame = graph.configText(CONFIG_FILE) === current.configText(CONFIG_FILE);
    if (!isSame || attributes !== attributesStamp(loaded.values())) snapshots.delete(key);
  }

  const { key, unseen = [] } = revision;
  const known = snapshots.get(key ?? '');
  const listing = known?.sources.listing.isCurrent() ? known.sources.listing : await revision.list();
  const sources = sourcesOf(project, current, listing, revision);
  let planning: Task<Plan>;
  if (known?.sources.listing === listing && String(known.sources.unseen) === String(unseen)) {
    const before = known.sources;
    const doubtful = [...known.unsettled, ...sources.links.keys(), ...before.shared, ...sources.shared];
    planning = plan(sources, known, [...current.changedSince(before.current), ...doubtful]);
  } else planning = bestPlan(sources, [{ graph: current, loaded: new Map() }, ...snapshots.values()]);
  const snapshot = await carryOut(sources, await runTask(planning, signal), signal);

  if (key !== undefined) {
    snapshots.delete(key);
    snapshots.set(key, snapshot);
    if (snapshots.size > MAX_KEPT) snapshots.delete(snapshots.keys().next().value!);
  }
  return snapshot.graph;
}
