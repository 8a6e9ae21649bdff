// Memoisation that keeps results independent of evaluation order, and records what each one read.
//
// A *shared* value (a declaration's type, a module's exports) is computed in a frame of its own and
// kept for all files of one update. Expressions are memoised in the scratch of the frame that
// evaluates them. A frame starts with empty scratch, so whatever happens inside it, cut cycles and
// all, is the same whoever asked. That leaves two ways in which order could leak, and both are closed:
//
// - A cycle between frames is cut where it closes, which depends on where it was entered. Every
//   frame that saw a cut is tainted and is forgotten after the file being resolved.
// - The depth limit depends on how deep the asker already was. A frame keeps its height, and reusing
//   it fails exactly when computing it again would. Failing abandons the whole site.
import type { Problem } from '../model/resolution.ts';

/** Levels of nested evaluation. Well within the stack of the main thread. */
const MAX_DEPTH = 320;

/** Abandons the evaluation of one site. */
export const TOO_COMPLEX = new Error('too complex');

const PENDING = Symbol('pending');

class Frame {
  value: unknown = PENDING;
  height = 0;
  tainted = false;
  keys: number[] | undefined;
  children: Frame[] | undefined;
  problems: Problem[] | undefined;
  scratch: Map<number, unknown> | undefined;
  /** Spares most repeats in `children`. */
  lastReader: Frame | undefined;
  visit = 0;
}

export interface Recording {
  dependencies: Set<number>;
  problems: Problem[];
}

export class Memo {
  /** How many shared values are held. */
  size = 0;
  private readonly tables: Map<unknown, Frame>[] = [];
  private frame = new Frame();
  private depth = 0;
  private peak = 0;
  private tainted: [Map<unknown, Frame>, unknown][] = [];
  private visits = 0;

  record(key: number): void {
    (this.frame.keys ??= []).push(key);
  }

  report(problem: Problem): void {
    (this.frame.problems ??= []).push(problem);
  }

  private reach(depth: number): void {
    if (depth > MAX_DEPTH) throw TOO_COMPLEX;
    if (depth > this.peak) this.peak = depth;
  }

  /** Counts a level of recursion towards the depth limit. */
  nested<T>(compute: () => T): T {
    this.reach(this.depth + 1);
    this.depth++;
    try {
      return compute();
    } finally {
      this.depth--;
    }
  }

  /** Memoises `compute(owner, a, b)` in the current frame. It takes arguments so that a hit allocates no closure. */
  scratch<T, O, A, B>(key: number, onCycle: T, compute: (owner: O, a: A, b: B) => T, owner: O, a: A, b: B): T {
    const scratch = (this.frame.scratch ??= new Map<number, unknown>());
    const known = scratch.get(key);
    if (known !== undefined) return known === PENDING ? onCycle : (known as T);
    this.reach(this.depth + 1);
    this.depth++;
    scratch.set(key, PENDING);
    let value: T | undefined;
    try {
      return (value = compute(owner, a, b));
    } finally {
      scratch.set(key, value);
      this.depth--;
    }
  }

  private read(child: Frame): void {
    if (child.tainted) this.frame.tainted = true;
    if (
      child.lastReader === this.frame ||
      (child.value !== PENDING && !child.keys && !child.children && !child.problems)
    )
      return;
    child.lastReader = this.frame;
    (this.frame.children ??= []).push(child);
  }

  shared<T, O, K>(slot: number, onCycle: T, compute: (owner: O, key: K) => T, owner: O, key: K): T {
    const table = (this.tables[slot] ??= new Map<unknown, Frame>());
    const known = table.get(key);
    if (known?.value === PENDING) {
      this.frame.tainted = true;
      return onCycle;
    }
    if (known) {
      this.read(known);
      this.reach(this.depth + known.height);
      return known.value as T;
    }

    this.reach(this.depth + 1);
    const { frame: outer, peak: outerPeak, depth } = this;
    const frame = (this.frame = new Frame());
    this.peak = ++this.depth;
    table.set(key, frame);
    try {
      frame.value = compute(owner, key);
      frame.height = this.peak - depth;
      if (frame.tainted) this.tainted.push([table, key]);
      else this.size++;
      return frame.value as T;
    } finally {
      if (frame.value === PENDING) table.delete(key);
      frame.scratch = undefined;
      this.frame = outer;
      this.depth = depth;
      this.peak = Math.max(outerPeak, this.peak);
      this.read(frame);
    }
  }

  /** Ends the resolution of one file, and returns everything that it read, directly or not. */
  endFile(): Recording {
    const recording: Recording = { dependencies: new Set(), problems: [] };
    const visit = ++this.visits;
    const pending = [this.frame];
    for (let frame = pending.pop(); frame; frame = pending.pop()) {
      if (frame.keys) for (const key of frame.keys) recording.dependencies.add(key);
      if (frame.problems) recording.problems.push(...frame.problems);
      if (!frame.children) continue;
      for (const child of frame.children) {
        if (child.visit !== visit) pending.push(child);
        child.visit = visit;
      }
    }
    for (const [table, key] of this.tainted) table.delete(key);
    this.tainted = [];
    // Shared frames still point at this one as their last reader.
    this.frame.scratch = this.frame.children = this.frame.keys = undefined;
    this.frame = new Frame();
    return recording;
  }
}

let slots = 0;

/**
 * Defines a function whose result is computed once for each key and update. The key is compared by
 * identity, so it is a string, a declaration, a file or a type. `onCycle` is its value while it is
 * being computed. This is the only cache that rules may keep: any other would hide dependencies.
 */
export function shared<Owner extends { memo: Memo }, K, V>(
  onCycle: NoInfer<V>,
  compute: (owner: Owner, key: K) => V,
): (owner: Owner, key: K) => V {
  const slot = slots++;
  return (owner, key) => owner.memo.shared(slot, onCycle, compute, owner, key);
}
