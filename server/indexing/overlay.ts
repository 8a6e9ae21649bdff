// One editor's graph: the disk's, with its unsaved buffers in place of their files.
import type { Graph } from '../graph/graph.ts';
import { sameInput, type Input } from '../model/input.ts';
import { realPath } from '../model/links.ts';
import { linksOf } from '../resolve/database/links.ts';
import type { Buffers } from './first-answers.ts';
import type { Loader } from './loader.ts';
import type { LiveGraph, Overlay, Question, Unsubscribe, Work } from './project.ts';
import { Listeners, Serial, unlessAborted } from './serial.ts';

export interface Underlay extends LiveGraph {
  /** Undefined if there is a graph already, or the question takes all of one. */
  askEarly<T>(question: Question<T>, buffers: Buffers, signal: AbortSignal): Promise<{ answer: T } | undefined>;
}

/** Lets a burst of keystrokes become one update. */
const TYPING_DELAY_MS = 40;

export class BufferOverlay implements Overlay {
  private readonly disk: Underlay;
  private readonly loader: Loader;
  private readonly admits: (path: string) => boolean;
  private readonly buffers = new Map<string, { text: string; input?: Input }>();
  private readonly updates = new Serial(() => this.update());
  private readonly listeners = new Listeners<[Graph, Work]>();
  private readonly closing = new AbortController();
  private readonly unsubscribe: Unsubscribe;
  /** The newest graph, the disk's graph that it came from, and the paths where their inputs differ. */
  private state?: { graph: Graph; base: Graph; unsaved: string[] };

  constructor(disk: Underlay, loader: Loader, admits: (path: string) => boolean) {
    this.disk = disk;
    this.loader = loader;
    this.admits = admits;
    this.unsubscribe = disk.onUpdate(() => this.updates.schedule(0));
  }

  setBuffer(path: string, text: string | undefined): void {
    if (this.buffers.get(path)?.text === text) return;
    if (text === undefined) this.buffers.delete(path);
    else this.buffers.set(path, { text });
    this.updates.schedule(TYPING_DELAY_MS);
  }

  current(signal?: AbortSignal): Promise<Graph> {
    return unlessAborted(this.updates.run(), signal);
  }

  async ask<T>(question: Question<T>, signal: AbortSignal): Promise<T> {
    const buffers = new Map(Array.from(this.buffers, ([path, { text }]) => [path, text]));
    const early = await this.disk.askEarly(question, buffers, signal);
    return early ? early.answer : question(await this.current(signal));
  }

  latest(): Graph | undefined {
    return this.state?.unsaved.length ? this.state.graph : this.disk.latest();
  }

  onUpdate(listener: (graph: Graph, work: Work) => void): Unsubscribe {
    return this.listeners.add(listener);
  }

  close(): void {
    this.unsubscribe();
    this.closing.abort();
    void this.updates.settle();
  }

  private async update(): Promise<Graph> {
    const { signal } = this.closing;
    signal.throwIfAborted();
    const base = await this.disk.current(signal);
    const started = performance.now();
    const before = this.state;
    const previous = before?.base === base ? before : { graph: base, unsaved: [] };

    // A file that was opened through a link is the real one.
    const { targets } = linksOf(base);
    const real = new Map(Array.from(this.buffers, ([path, buffer]) => [realPath(targets, path), buffer]));
    const buffers = [...real].filter(([path]) => this.admits(path));
    const edited = new Map(buffers.flatMap(([path, { text, input }]) => (input ? [] : [[path, text] as const])));
    const { inputs, parsed } = await this.loader.load(previous.graph, edited, { signal });
    for (const [path, buffer] of buffers) buffer.input ??= inputs.get(path);

    const differing = buffers.filter(([path, { input }]) => !sameInput(input, base.entries.get(path)?.input));
    const changes = new Map<string, Input | undefined>();
    for (const path of previous.unsaved) changes.set(path, base.entries.get(path)?.input);
    for (const [path, { input }] of differing) changes.set(path, input);
    const { graph, resolved } =
      differing.length === 0
        ? { graph: base, resolved: [] }
        : await this.loader.update(previous.graph, changes, { signal });

    this.state = { graph, base, unsaved: differing.map(([path]) => path) };
    const work = { parsed, resolved: resolved.length, milliseconds: performance.now() - started };
    if (graph !== before?.graph) this.listeners.emit(graph, work);
    return graph;
  }
}
