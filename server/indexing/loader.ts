// Turns content into inputs: limits, decoding, and parsing of what has not been parsed before.
// Files on disk, unsaved buffers and git objects all come through here.
import { createHash } from 'node:crypto';
import type { Installed } from '../dependencies/index.ts';
import { formatOf } from '../graph/formats.ts';
import type { Graph } from '../graph/graph.ts';
import { UserError } from '../model/errors.ts';
import { Facts } from '../model/facts.ts';
import { ASSET, type Input, type SkippedInput, type TextInput } from '../model/input.ts';
import { MAX_FILE_BYTES, MAX_INSTALLED_BYTES } from '../model/limits.ts';
import { extensionOf, isInstalled } from '../model/paths.ts';
import { pacer, runTask } from '../scheduler/task.ts';
import { loadRulesFor, roleOf, roleOfText } from '../resolve/database/inputs.ts';
import { causeOf, UNREADABLE, type Content, type Obstacle } from '../workspace/finding.ts';
import { decodeText, isBinary, isLfsPointer, isMinified } from '../workspace/text.ts';
import { updateGraph, type Updated } from '../resolve/database/update.ts';
import type { PackageCache } from './package-cache.ts';
import { CRASHED, type Pool } from './pool.ts';
import type { Supplied } from './project.ts';

/** Text is a buffer's, already decoded. */
export type Loadable = Supplied | string;

export interface LoadOptions {
  signal?: AbortSignal;
  /** Awaited between steps, so that more urgent work can have the threads. */
  pause?(): Promise<unknown>;
  onProgress?(done: number, total: number): void;
  /** Facts from earlier runs, by hash. */
  stored?(hash: string): Promise<Uint8Array | undefined>;
}

export interface UpdateOptions extends LoadOptions {
  /** Look at every installed file that the graph has read, and not only at what an install would change. */
  everything?: boolean;
}

export interface Loaded {
  inputs: Map<string, Input | undefined>;
  /** How many files had to be parsed. */
  parsed: number;
}

/** A compilation database lists every file with all its flags. */
const MAX_CONFIG_BYTES = 8 * MAX_FILE_BYTES;
const MAX_RECENT_BYTES = 16 * 1024 * 1024;

/** Whether the same file might give another input the next time. */
export const isMishap = (input: Input): boolean =>
  input.kind === 'skipped' && [CRASHED, UNREADABLE].some((cause) => input.reason.startsWith(cause));

const skipped = (reason: string): SkippedInput => ({ kind: 'skipped', reason });

const hashOf = (dialect: string, text: string): string =>
  createHash('sha1').update(`${dialect}\0`).update(text).digest('base64url');

function sourceBytes(contents: ReadonlyMap<string, Loadable>): number {
  let bytes = 0;
  for (const [path, content] of contents)
    if (typeof content === 'object' && 'size' in content && roleOf(path).kind === 'source') bytes += content.size;
  return bytes;
}

export async function textContent(content: Content | Obstacle | string, limit: number): Promise<string | SkippedInput> {
  if (typeof content !== 'string' && 'obstacle' in content) return skipped(content.obstacle);
  const size = typeof content === 'string' ? Buffer.byteLength(content) : content.size;
  if (size > limit) return skipped(`larger than ${limit / 1024 / 1024} MiB`);
  try {
    const text = typeof content === 'string' ? content.replace(/^\uFEFF/, '') : decodeText(await content.read());
    return isBinary(text) ? skipped('binary') : text;
  } catch (error) {
    if (error instanceof UserError) throw error;
    return skipped(`${UNREADABLE} (${causeOf(error)})`);
  }
}

/** The real file is read by its own name, which may not make it source as the link's name does. */
function linkInput(path: string, target: string): Input {
  const isLost = roleOf(path).kind === 'source' && extensionOf(target) !== '' && roleOf(target).kind !== 'source';
  return isLost ? skipped('a symbolic link to a file of another kind') : { kind: 'link', target };
}

export class Loader {
  private readonly pool: Pool;
  private readonly installed: Installed;
  private readonly packages: PackageCache | undefined;
  /** Oldest first. Saving a buffer, undoing an edit or comparing with a revision again parses nothing. */
  private readonly recent = new Map<string, Facts>();
  private recentBytes = 0;

  constructor(pool: Pool, installed: Installed, packages?: PackageCache) {
    this.installed = installed;
    this.packages = packages;
    this.pool = pool;
  }

  /** The inputs for an update of `base`. */
  async load(
    base: Graph,
    contents: ReadonlyMap<string, Loadable | undefined>,
    { signal, onProgress, stored, pause }: LoadOptions = {},
  ): Promise<Loaded> {
    const loaded: Loaded = { inputs: new Map(), parsed: 0 };
    const replaced = new Map<string, Facts>();
    const present = new Map<string, Loadable>();
    for (const [path, content] of contents) {
      const input = base.entries.get(path)?.input;
      if (input && 'hash' in input) replaced.set(input.hash!, input.facts!);
      if (content === undefined) loaded.inputs.set(path, undefined);
      else present.set(path, content);
    }

    this.pool.expect(sourceBytes(present));

    const known = async (hash: string): Promise<Facts | undefined> => {
      const facts = replaced.get(hash) ?? this.recent.get(hash);
      const bytes = facts ? undefined : await stored?.(hash);
      return bytes ? new Facts(bytes) : facts;
    };
    const queue = present.entries();
    let done = 0;
    const pace = pacer();
    const work = async () => {
      for (const [path, content] of queue) {
        await pause?.();
        signal?.throwIfAborted();
        loaded.inputs.set(path, await this.inputOf(path, content, known, () => loaded.parsed++));
        onProgress?.(++done, present.size);
        // Files that need no parsing would otherwise never let go of the thread.
        await pace();
      }
    };
    const results = await Promise.allSettled(Array.from({ length: this.pool.capacity }, work));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
    for (const [hash, facts] of replaced) this.remember(hash, facts);
    return loaded;
  }

  /** Updates a graph, loading what the update wants. It goes on whenever something has arrived. */
  async update(
    base: Graph,
    inputs: ReadonlyMap<string, Input | undefined>,
    { signal, onProgress, stored, pause, everything = false }: UpdateOptions = {},
  ): Promise<Updated> {
    const stale = this.installed.staleIn(base, everything).map((path) => [path, undefined] as const);
    const changes = stale.length > 0 ? new Map([...inputs, ...stale]) : inputs;
    let update = await runTask(updateGraph(base, changes, { onProgress }), signal, pause);
    const loading = new Set<Promise<unknown>>();
    let arrived = new Map<string, Input>();
    const pace = pacer();
    while ('wanted' in update) {
      const { textOf } = update;
      const models = new Map(update.wanted.flatMap((path) => (isInstalled(path) ? [] : [[path, textOf(path)]])));
      for (const [path, input] of (await this.load(base, models, { signal, stored })).inputs) arrived.set(path, input!);
      for (const path of update.wanted.filter(isInstalled)) {
        const load: Promise<unknown> = this.installedInput(path).then(
          (input) => arrived.set(path, input) && loading.delete(load),
        );
        loading.add(load);
        // One that fails stays in the set, and the next wait throws.
        load.catch(() => {});
      }
      await pace();
      if (arrived.size === 0) await Promise.race(loading);
      const next = update.goOn(arrived);
      arrived = new Map();
      update = await runTask(next, signal, pause);
    }
    return update;
  }

  async installedInput(path: string): Promise<Input> {
    const { stamp, found } = await this.installed.find(path);
    if ('kind' in found) return { ...found, stamp };
    const text = await textContent(found, MAX_INSTALLED_BYTES);
    const role = roleOf(path);
    if (typeof text !== 'string' || role.kind === 'asset')
      return { ...(typeof text === 'string' ? ASSET : text), stamp };
    const hash = hashOf(role.dialect, text);
    const known = this.packages?.get(hash);
    const extraction = known ? { facts: known } : await this.pool.extract(role.dialect, text);
    if ('skipped' in extraction) return { ...skipped(extraction.skipped), stamp };
    if (!known) this.packages?.put(hash, extraction.facts);
    return { kind: role.kind, hash, facts: new Facts(extraction.facts), stamp };
  }

  private async inputOf(
    path: string,
    content: Loadable,
    known: (hash: string) => Promise<Facts | undefined>,
    onParse: () => void,
  ): Promise<Input> {
    if (typeof content !== 'string') {
      if ('input' in content) return content.input;
      if ('target' in content) return linkInput(path, content.target);
      if ('obstacle' in content && content.isFolder) return { ...skipped(content.obstacle), isFolder: true };
    }
    const role = roleOf(path);
    if (role.kind === 'asset') return role;
    const text = await textContent(content, role.kind === 'config' ? MAX_CONFIG_BYTES : MAX_FILE_BYTES);
    // What is of no known kind, and is huge or binary, is data.
    if (typeof text !== 'string')
      return role.kind === 'unread' && !isMishap(text) && !formatOf(path).name ? ASSET : text;
    const { kind, dialect, extension } = roleOfText(path, text) as typeof role & { extension?: string };
    const isTemplate = dialect.endsWith('/template');
    if (kind === 'source' && isLfsPointer(text)) return skipped('a Git LFS pointer');

    const extract = async (as: string): Promise<Omit<TextInput, 'kind'> | string> => {
      const hash = hashOf(as, text);
      const found = await known(hash);
      if (found) return { hash, facts: found };
      if (kind === 'source' && as === dialect && !isTemplate) onParse();
      const extracting = this.pool.extract(as, text);
      if (kind === 'source') loadRulesFor(dialect);
      const extraction = await extracting;
      return 'skipped' in extraction
        ? extraction.skipped
        : { hash, facts: this.remember(hash, new Facts(extraction.facts)) };
    };
    const isDense = kind === 'source' && !isTemplate && (/\.min\.\w+$/.test(path) || isMinified(text));
    const read = isDense ? 'minified' : await extract(dialect);
    if (typeof read !== 'string') return { kind, ...read, ...(extension && { extension }) };
    const words = read.startsWith(CRASHED) ? read : await extract('text/words');
    return typeof words === 'string' ? skipped(read) : { ...skipped(read), ...words };
  }

  private remember(hash: string, facts: Facts): Facts {
    if (!this.recent.delete(hash)) this.recentBytes += facts.bytes.length;
    this.recent.set(hash, facts);
    for (const [oldest, { bytes }] of this.recent) {
      if (this.recentBytes <= MAX_RECENT_BYTES) break;
      this.recent.delete(oldest);
      this.recentBytes -= bytes.length;
    }
    return facts;
  }
}
