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
import type { SourceFile } from '../graph/source-file.ts';
import { distinctInts, NONE, tableIn } from '../model/collections.ts';
import type { ExprId } from '../model/expr.ts';
import type { Problem } from '../model/resolution.ts';

/** Levels of nested evaluation. Well within the stack of the main thread. */
const MAX_DEPTH = 320;

/** Abandons the evaluation of one site. */
export const TOO_COMPLEX = new Error('too complex');

/** What is memoised about an expression. */
export enum Aspect {
  Type = 0,
  Binding = 1,
  Overload = 2,
}
const ASPECTS = 3;

export type Compute<Owner, T> = (owner: Owner, file: SourceFile, id: ExprId) => T;

const PENDING = Symbol('pending');

/** The key of a look-up, a shared value, or a fault that was met. */
type Read = number | Frame | Problem;

class Frame {
  value: unknown = PENDING;
  height = 0;
  tainted = false;
  reads: readonly Read[] = NONE;
  /** Spares most repeats among the reads of others. */
  lastReader: Frame | undefined;
  visit = 0;
}

/** The expressions that the current frame has evaluated. Most are of one file, its home. */
class Scratch {
  readonly home: SourceFile;
  /** For the file being resolved, whose sites need most of its expressions. */
  slots: unknown[] | undefined;
  private table: Map<number, unknown> | undefined;
  private others: Map<SourceFile, Map<number, unknown>> | undefined;

  constructor(home: SourceFile) {
    this.home = home;
  }

  tableOf(file: SourceFile): Map<number, unknown> {
    return file === this.home ? (this.table ??= new Map()) : tableIn((this.others ??= new Map()), file);
  }
}

type Table = Map<unknown, Frame>;

export interface Recording {
  /** Sorted, since the order in which they were met depends on what other files had already asked. */
  dependencies: Int32Array;
  problems: Problem[];
}

export class Memo {
  /** How many shared values are held. */
  size = 0;
  private readonly tables: Table[] = [];
  private readonly pairTables: Map<unknown, Table>[] = [];
  private frame = new Frame();
  private scratch: Scratch | undefined;
  /** Of the frames that are open, outermost first. A frame takes its own when it ends. */
  private reads: Read[] = [];
  private depth = 0;
  private peak = 0;
  private tainted: [Table, unknown][] = [];
  private visits = 0;

  record(key: number): void {
    this.reads.push(key);
  }

  report(problem: Problem): void {
    this.reads.push(problem);
  }

  private reach(depth: number): void {
    if (depth > MAX_DEPTH) throw TOO_COMPLEX;
    if (depth > this.peak) this.peak = depth;
  }

  /** Counts a level of recursion towards the depth limit. */
  nested<T>(compute: () => T): T {
    this.descend();
    try {
      return compute();
    } finally {
      this.ascend();
    }
  }

  /** With `ascend` in a `finally`, does what `nested` does without a closure. For what runs at every site. */
  descend(): void {
    this.reach(this.depth + 1);
    this.depth++;
  }

  ascend(): void {
    this.depth--;
  }

  beginFile(file: SourceFile): void {
    this.scratch = new Scratch(file);
    this.scratch.slots = Array<unknown>(file.facts.exprCount * ASPECTS);
  }

  /** Memoises one aspect of an expression in the current frame. `compute` gets arguments, so needs no closure. */
  once<T, O>(file: SourceFile, id: ExprId, aspect: number, onCycle: T, compute: Compute<O, T>, owner: O): T {
    const scratch = (this.scratch ??= new Scratch(file));
    const key = id * ASPECTS + aspect;
    const slots = scratch.home === file ? scratch.slots : undefined;
    const table = slots ? undefined : scratch.tableOf(file);
    const known = slots ? slots[key] : table!.get(key);
    if (known !== undefined) return known === PENDING ? onCycle : (known as T);
    this.descend();
    if (slots) slots[key] = PENDING;
    else table!.set(key, PENDING);
    let value: T | undefined;
    try {
      return (value = compute(owner, file, id));
    } finally {
      if (slots) slots[key] = value;
      else table!.set(key, value);
      this.depth--;
    }
  }

  private read(child: Frame): void {
    if (child.tainted) this.frame.tainted = true;
    const { reads } = child;
    if (reads.length === 0 || child.lastReader === this.frame) return;
    child.lastReader = this.frame;
    this.reads.push(reads.length === 1 ? reads[0]! : child);
  }

  table(slot: number): Table {
    return (this.tables[slot] ??= new Map<unknown, Frame>());
  }

  pairTable(slot: number, first: unknown): Table {
    return tableIn((this.pairTables[slot] ??= new Map<unknown, Table>()), first);
  }

  /** Memoises `compute(owner, a, b)` for the whole update. */
  shared<T, O, A, B>(
    table: Table,
    key: unknown,
    onCycle: T,
    compute: (owner: O, a: A, b: B) => T,
    owner: O,
    a: A,
    b: B,
  ): T {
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
    const { frame: outer, peak: outerPeak, depth, scratch } = this;
    const frame = (this.frame = new Frame());
    const firstRead = this.reads.length;
    this.scratch = undefined;
    this.peak = ++this.depth;
    table.set(key, frame);
    try {
      frame.value = compute(owner, a, b);
      frame.height = this.peak - depth;
      if (frame.tainted) this.tainted.push([table, key]);
      else this.size++;
      return frame.value as T;
    } finally {
      if (frame.value === PENDING) table.delete(key);
      if (this.reads.length > firstRead) frame.reads = this.reads.splice(firstRead);
      this.scratch = scratch;
      this.frame = outer;
      this.depth = depth;
      this.peak = Math.max(outerPeak, this.peak);
      this.read(frame);
    }
  }

  /** Ends the resolution of one file, and returns everything that it read, directly or not. */
  endFile(): Recording {
    const keys: number[] = [];
    const problems: Problem[] = [];
    const visit = ++this.visits;
    const pending: (readonly Read[])[] = [this.reads];
    for (let reads = pending.pop(); reads; reads = pending.pop()) {
      for (let index = 0; index < reads.length; index++) {
        const read = reads[index]!;
        if (typeof read === 'number') keys.push(read);
        else if (!(read instanceof Frame)) problems.push(read);
        else if (read.visit !== visit) {
          read.visit = visit;
          pending.push(read.reads);
        }
      }
    }
    for (const [table, key] of this.tainted) table.delete(key);
    this.tainted = [];
    this.reads = [];
    this.scratch = undefined;
    this.frame = new Frame();
    return { dependencies: distinctInts(keys), problems };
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
  return (owner, key) => owner.memo.shared(owner.memo.table(slot), key, onCycle, compute, owner, key, undefined);
}

/** Like `shared`, for two keys. Each value of the first gets a table, so it should be the one that has fewer. */
export function sharedPair<Owner extends { memo: Memo }, A, B, V>(
  onCycle: NoInfer<V>,
  compute: (owner: Owner, a: A, b: B) => V,
): (owner: Owner, a: A, b: B) => V {
  const slot = slots++;
  return (owner, a, b) => owner.memo.shared(owner.memo.pairTable(slot, a), b, onCycle, compute, owner, a, b);
}
