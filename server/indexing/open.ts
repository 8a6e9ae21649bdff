// The update loop of one root: scan, load, resolve, publish, and store a little later.
// Updates run one at a time, and every question waits for one that began after it was asked.
import fs from 'node:fs';
import { Installed } from '../dependencies/index.ts';
import { checkAny } from '../early/index.ts';
import { Graph } from '../graph/graph.ts';
import { CONFIG_FILE } from '../model/paths.ts';
import { isProgramAt } from '../resolve/database/inputs.ts';
import { runInBackground, runTask } from '../scheduler/task.ts';
import type { FileKind } from '../workspace/scan.ts';
import { Watcher } from '../workspace/watcher.ts';
import { cacheDirOf } from './cache-dir.ts';
import { Disk } from './disk.ts';
import { limitHeapGrowth } from './engine.ts';
import { FirstAnswers, type Buffers } from './first-answers.ts';
import { Loader, type Loadable } from './loader.ts';
import { BufferOverlay } from './overlay.ts';
import { PackageCache } from './package-cache.ts';
import { Pool, type PoolOptions } from './pool.ts';
import type { Overlay, Progress, Project, Question, Supplied, Unsubscribe, Work } from './project.ts';
import { Listeners, Serial, unlessAborted } from './serial.ts';
import { Store, type Snapshot } from './store.ts';

export interface ProjectOptions extends PoolOptions {
  /** Follow the disk in the background. Without it, each question looks at every file. */
  watch?: boolean;
  /** Default: `KNOCKON_CACHE_DIR`, else the user's cache directory. */
  cacheDir?: string;
}

/** Lets the events of one save or checkout become one update. A question does not wait for it. */
const WATCH_DELAY_MS = 25;
/** Git removes the files of a sparse checkout before it writes the index that says why, which raises no event. */
const SECOND_LOOK_MS = 1000;
const SAVE_DELAY_MS = 2000;
/** Fewer files are parsed sooner than the store is opened. */
const MIN_FILES_FOR_STORE = 8;
const MIN_FILES_FOR_LARGE_HEAP = 1500;
const MAX_QUESTIONS_AHEAD = 8;
const PROGRESS_INTERVAL_MS = 50;
/** An install is noticed at once. An installed file that is patched in place is, after this long. */
const PATCH_DELAY_MS = 10_000;

const installedFor = (root: string, { tree }: Disk): Installed =>
  new Installed({ root, ignores: (file) => tree.ignores(file), matching: (pattern) => tree.matching(pattern) });

class DiskProject implements Project {
  readonly root: string;
  progress: Progress | undefined;
  private readonly pool: Pool;
  private readonly loader: Loader;
  private readonly packages: PackageCache;
  private readonly store: Store;
  private readonly watcher: Watcher | undefined;
  private readonly disk: Disk;
  private readonly updates = new Serial(() => this.attemptUpdate());
  private readonly saves = new Serial(() => this.save());
  private readonly updateListeners = new Listeners<[Graph, Work]>();
  private readonly progressListeners = new Listeners<[Progress | undefined]>();
  private readonly failureListeners = new Listeners<[unknown]>();
  private readonly closing = new AbortController();
  private readonly total = { parsed: 0, resolved: 0 };
  private loading?: Promise<Snapshot>;
  private snapshot?: Snapshot;
  /** Undefined until the snapshot has been compared with the disk. */
  private graph?: Graph;
  private firstAnswers: FirstAnswers | undefined;
  /** Whether the cache had no graph at the start. */
  private readonly isCold: boolean;
  private earlyQuestions = 0;
  /** The last early question. */
  private urgent: Promise<unknown> = Promise.resolve();
  private unsaved = false;
  private isSaveAwaited = false;
  private lookAtEverything = false;
  private reportedAt = 0;
  private installedSeenAt = -Infinity;

  constructor(root: string, options: ProjectOptions) {
    this.root = root;
    this.pool = new Pool(options);
    this.store = new Store(cacheDirOf(root, options.cacheDir));
    // Everything will have to be parsed, and a thread can start while this one loads the rest of its code.
    this.isCold = this.store.isEmpty;
    if (this.isCold) this.pool.warm();
    this.watcher = options.watch ? new Watcher(root, (dir) => this.heed(dir)) : undefined;
    this.disk = new Disk(root, this.watcher);
    this.packages = new PackageCache(options.cacheDir);
    this.loader = this.loaderFor(this.disk);
  }

  current(signal?: AbortSignal): Promise<Graph> {
    return unlessAborted(this.updates.run(), signal);
  }

  async ask<T>(question: Question<T>, signal: AbortSignal): Promise<T> {
    const early = await this.askEarly(question, new Map(), signal);
    return early ? early.answer : question(await this.current(signal));
  }

  async askEarly<T>(question: Question<T>, buffers: Buffers, signal: AbortSignal) {
    if (this.graph || !this.isCold) return undefined;
    this.firstAnswers ??= new FirstAnswers(this.root, (disk) => this.loaderFor(disk));
    const asked = this.firstAnswers.ask(question, buffers, signal);
    // The index stands aside, but not for an endless run of questions.
    if (++this.earlyQuestions <= MAX_QUESTIONS_AHEAD) this.urgent = asked.catch(() => {});
    if (this.watcher) this.updates.schedule(0);
    return asked;
  }

  latest(): Graph | undefined {
    return this.graph;
  }

  onUpdate(listener: (graph: Graph, work: Work) => void): Unsubscribe {
    return this.updateListeners.add(listener);
  }

  onProgress(listener: (progress: Progress | undefined) => void): Unsubscribe {
    return this.progressListeners.add(listener);
  }

  onFailure(listener: (error: unknown) => void): Unsubscribe {
    return this.failureListeners.add(listener);
  }

  notices(): string[] {
    return [this.store.notice ?? [], this.watcher?.notice ?? []].flat();
  }

  async refresh(signal?: AbortSignal): Promise<{ graph: Graph; work: Work }> {
    const started = performance.now();
    const { parsed, resolved } = this.total;
    this.lookAtEverything = true;
    const graph = await this.current(signal);
    this.isSaveAwaited = true;
    await unlessAborted(this.saves.run(), signal);
    const milliseconds = performance.now() - started;
    return {
      graph,
      work: { parsed: this.total.parsed - parsed, resolved: this.total.resolved - resolved, milliseconds },
    };
  }

  async rebuild(signal?: AbortSignal): Promise<Graph> {
    const disk = new Disk(this.root);
    await disk.scan();
    return this.build(
      new Loader(this.pool, installedFor(this.root, disk)),
      Graph.of(),
      disk.changesSince(new Map()).contents,
      signal,
    );
  }

  openOverlay(): Overlay {
    return new BufferOverlay(this, this.loader, (path) => this.disk.tree.admits(path));
  }

  reads(path: string): boolean {
    return this.scanned.selection.selects(path);
  }

  kindOf(path: string): FileKind {
    return this.scanned.selection.kindOf(path);
  }

  sharedConfigs(): string[] {
    const { selection, tree } = this.scanned;
    return selection.always.filter((path) => path === CONFIG_FILE || tree.ignores(path));
  }

  derive(base: Graph, changes: ReadonlyMap<string, Supplied | undefined>, signal?: AbortSignal): Promise<Graph> {
    return this.build(this.loader, base, this.selected(changes), signal);
  }

  async load(changes: ReadonlyMap<string, Supplied | undefined>, signal?: AbortSignal) {
    return (await this.loader.load(Graph.of(), this.selected(changes), { signal })).inputs;
  }

  readonly check = checkAny;
  readonly isProgram = isProgramAt;

  recall(name: string): Uint8Array | undefined {
    return this.snapshot?.memos.get(name);
  }

  remember(name: string, bytes: Uint8Array): void {
    if (!this.snapshot) return;
    this.snapshot.memos.set(name, bytes);
    this.saveLater();
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.updates.settle();
    this.watcher?.close();
    await Promise.all([this.saves.run(), this.pool.close()]);
  }

  /** Until there is a graph, only an early question has looked at the disk. */
  private get scanned(): Disk {
    return this.firstAnswers?.disk ?? this.disk;
  }

  private selected(changes: ReadonlyMap<string, Supplied | undefined>): Map<string, Supplied | undefined> {
    return new Map([...changes].filter(([path, content]) => !content || this.reads(path)));
  }

  private loaderFor(disk: Disk): Loader {
    return new Loader(this.pool, installedFor(this.root, disk), this.packages);
  }

  private async build(
    loader: Loader,
    base: Graph,
    contents: ReadonlyMap<string, Loadable | undefined>,
    signal = this.closing.signal,
  ): Promise<Graph> {
    const { inputs } = await loader.load(base, contents, { signal });
    // A graph that shares what is installed with the disk's has been looked at with that one.
    const everything = base.installed !== this.graph?.installed;
    return (await loader.update(base, inputs, { signal, everything })).graph;
  }

  /** A watcher of the whole tree also reports what is written in ignored directories. */
  private heed(dir: string): void {
    if (dir === '' || this.disk.tree.has(dir)) this.updates.schedule(WATCH_DELAY_MS);
  }

  private async attemptUpdate(): Promise<Graph> {
    try {
      return await this.update();
    } catch (error) {
      if (!this.closing.signal.aborted) this.failureListeners.emit(error);
      throw error;
    } finally {
      this.report(undefined);
    }
  }

  private async update(): Promise<Graph> {
    const { signal } = this.closing;
    const pause = this.graph ? undefined : () => this.urgent;
    await pause?.();
    signal.throwIfAborted();
    const started = performance.now();
    const everything = this.lookAtEverything;
    this.lookAtEverything = false;
    if (!this.graph) this.report({ phase: 'scanning', done: 0, total: 0 });
    // The cache is read while git lists its files.
    const [snapshot] = await Promise.all([(this.loading ??= this.store.load()), this.disk.scan(everything)]);
    this.snapshot = snapshot;
    const { contents, commit } = this.disk.changesSince(snapshot.stamps);

    let spare: Promise<Map<string, Uint8Array>> | undefined;
    const stored = async (hash: string) =>
      contents.size < MIN_FILES_FOR_STORE ? undefined : (await (spare ??= this.store.spareFacts())).get(hash);
    const { inputs, parsed } = await this.loader.load(snapshot.graph, contents, {
      signal,
      stored,
      pause,
      onProgress: (done, total) => {
        if (done === total >> 1) this.store.prepare();
        this.reportAfter(started, { phase: 'parsing', done, total });
      },
    });
    if (inputs.size >= MIN_FILES_FOR_LARGE_HEAP) limitHeapGrowth();
    const onProgress = (done: number, total: number) => this.reportAfter(started, { phase: 'resolving', done, total });
    const isDue = everything || !this.watcher || started - this.installedSeenAt > PATCH_DELAY_MS;
    const { graph, resolved } = await this.loader.update(snapshot.graph, inputs, {
      signal,
      stored,
      pause,
      onProgress,
      everything: isDue,
    });
    if (isDue) this.installedSeenAt = started;

    if (commit() || graph !== snapshot.graph) this.saveLater();
    snapshot.graph = graph;
    this.total.parsed += parsed;
    this.total.resolved += resolved.length;
    if (graph !== this.graph) {
      this.graph = graph;
      if (this.firstAnswers) this.firstAnswers.isOver = true;
      this.firstAnswers = undefined;
      this.updateListeners.emit(graph, {
        parsed,
        resolved: resolved.length,
        milliseconds: performance.now() - started,
      });
    }
    if (this.watcher) setImmediate(() => void this.prepare(graph));
    if (this.watcher && [...contents.values()].includes(undefined))
      setTimeout(() => this.heed(''), SECOND_LOOK_MS).unref();
    return graph;
  }

  /** Work that makes later questions quick, and that no question waits for. */
  private async prepare(graph: Graph): Promise<void> {
    const { signal } = this.closing;
    await runInBackground(graph.warm(), signal).catch(() => {});
    if (!signal.aborted) await this.watcher!.start();
    limitHeapGrowth();
  }

  private saveLater(): void {
    this.unsaved = true;
    this.saves.schedule(SAVE_DELAY_MS);
  }

  private async save(): Promise<void> {
    const run = this.isSaveAwaited ? runTask : runInBackground;
    this.isSaveAwaited = false;
    if (!this.unsaved || !fs.existsSync(this.root)) return;
    this.unsaved = false;
    await this.store.save(this.snapshot!, run);
  }

  /** A quick update shows no progress at all. */
  private reportAfter(started: number, progress: Progress): void {
    if (performance.now() - Math.max(started, this.reportedAt) >= PROGRESS_INTERVAL_MS) this.report(progress);
  }

  private report(progress: Progress | undefined): void {
    if (progress === this.progress) return;
    this.progress = progress;
    this.reportedAt = performance.now();
    this.progressListeners.emit(progress);
  }
}

/** `root` comes from `findRoot`. Nothing is read until the first question. */
export async function openProject(root: string, options: ProjectOptions = {}): Promise<Project> {
  return new DiskProject(root, options);
}
