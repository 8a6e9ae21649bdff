// What the protocol layers and the gates see of one indexed root.
import type { Extent, Ruling } from '../graph/rulings.ts';
import type { Task } from '../scheduler/task.ts';
import type { Graph } from '../graph/graph.ts';
import type { Input } from '../model/input.ts';
import type { FileKind } from '../workspace/scan.ts';
import type { Finding } from '../workspace/finding.ts';

export interface Progress {
  phase: 'scanning' | 'parsing' | 'resolving';
  done: number;
  total: number;
}

/** The work that bringing a graph up to date took. */
export interface Work {
  parsed: number;
  resolved: number;
  milliseconds: number;
}

export type Unsubscribe = () => void;

export type Question<T> = (graph: Graph) => Promise<T>;

/** A graph that follows changing content. */
export interface LiveGraph {
  /** A graph that has every change made before the call. */
  current(signal?: AbortSignal): Promise<Graph>;
  /**
   * Asks a question of `current`. Before the first graph, it may be asked several times of one that is not whole,
   * and has the same answer. It must have no effect, and catch nothing that the graph throws.
   */
  ask<T>(question: Question<T>, signal: AbortSignal): Promise<T>;
  /** The newest finished graph, at once; undefined before the first. */
  latest(): Graph | undefined;
  /** Called after each update that changed the graph. */
  onUpdate(listener: (graph: Graph, work: Work) => void): Unsubscribe;
}

/** The disk plus one editor's unsaved buffers, which no other client sees and which are never stored. */
export interface Overlay extends LiveGraph {
  /** `undefined` drops the buffer. */
  setBuffer(path: string, text: string | undefined): void;
  close(): void;
}

/** What is found at a path, or the input that another graph has there. */
export type Supplied = Finding | { input: Input };

export interface Project extends LiveGraph {
  /** Absolute, with symbolic links resolved. */
  readonly root: string;
  /** What is being done right now; undefined when idle. */
  readonly progress: Progress | undefined;
  onProgress(listener: (progress: Progress | undefined) => void): Unsubscribe;
  /** Called when an update fails, as it does while knockon.toml is broken. */
  onFailure(listener: (error: unknown) => void): Unsubscribe;
  /** Facts about the process that the user should know, such as a cache that cannot be written. */
  notices(): string[];
  /** Looks at every file again, whatever the watcher said. Its work includes any indexing that it had to wait for. */
  refresh(signal?: AbortSignal): Promise<{ graph: Graph; work: Work }>;
  /** A graph of the disk built from nothing, with no use of the cache. */
  rebuild(signal?: AbortSignal): Promise<Graph>;
  openOverlay(): Overlay;
  /** Whether `derive` has a use for content at a path. */
  reads(path: string): boolean;
  /** What a file at a path would be read as. */
  kindOf(path: string): FileKind;
  /** Whether a file at a path would be source, and no test file. */
  isProgram(path: string): boolean;
  /** The configs that are read though git ignores them, and so serve every revision, and knockon.toml. */
  sharedConfigs(): string[];
  /**
   * The graph that `base` would be with other content at some paths; `undefined` deletes one.
   * Content goes through the same decoding, limits and exclusions as files on disk.
   */
  derive(base: Graph, changes: ReadonlyMap<string, Supplied | undefined>, signal?: AbortSignal): Promise<Graph>;
  /** The inputs that `derive` would put at those paths. */
  load(
    changes: ReadonlyMap<string, Supplied | undefined>,
    signal?: AbortSignal,
  ): Promise<ReadonlyMap<string, Input | undefined>>;
  /** What the languages' own checks say of parts of a graph. */
  readonly check: (graph: Graph, extent: Extent) => Task<Map<string, Ruling[]>>;
  /** What `remember` was last given, in this run or an earlier one. It may be of any graph, or lost. */
  recall(name: 'flows'): Uint8Array | undefined;
  remember(name: 'flows', bytes: Uint8Array): void;
  /** Writes the cache and lets the threads finish. */
  close(): Promise<void>;
}
