// Memoisation that keeps results independent of evaluation order, and records what each one read.
//
// A *shared* value (a declaration's type, a module's exports) is computed in a frame of its own and
// kept for all files of one update, or longer (`lasting.ts`). Expressions are memoised in the scratch of the
// frame that evaluates them. A frame starts with empty scratch, so whatever happens inside it, cut cycles and
// all, is the same whoever asked. That leaves three ways in which order could leak, and all are closed:
//
// - A cycle between frames is cut where it closes, which depends on where it was entered. Every
//   frame that saw a cut is tainted and is forgotten after the file being resolved.
// - The depth limit depends on how deep the asker already was. A frame keeps its height, and reusing
//   it fails exactly when computing it again would. Failing abandons the whole site.
// - Each outermost evaluation, such as that of a site, has a budget of steps. Counting only fresh
//   work would depend on what other files had asked, and adding up the costs of reused frames would
//   count a diamond once for each path. So a file is charged as if the memo had been empty when it
//   began: once for each frame. A frame keeps a trace of its own steps, look-ups and inner frames,
//   and the first use in another file replays that. The replay runs out at the very step at which
//   computing would, with the same look-ups recorded and the same frames paid for.
//
// A file's sites are always taken in one order, so what follows from running out can be kept for the
// rest of that file: the budget shrinks, and whatever had used over half of the new one is refused.
import type { SourceFile } from '../../graph/source-file.ts';
import { distinctInts, NONE, tableIn } from '../../model/collections.ts';
import type { ExprId } from '../../model/expr.ts';
import type { Problem } from '../../model/resolution.ts';
import { isForeignKey, type Lasting } from './lasting.ts';

/** Levels of nested evaluation. Well within the stack of the main thread. */
const MAX_DEPTH = 320;

/** The budget of one outermost evaluation. The costliest sites of real repositories take about 30,000. */
export const MAX_STEPS = 2_000_000;
/** However much a file has wasted, its other sites get this many. */
const MIN_STEPS = 20_000;
/** The budget shrinks by this part of the steps of each evaluation that is abandoned. */
const PENALTY = 1 / 2;
/** Going through a list costs a step for each 2 ** this many items. */
const SCAN_SHIFT = 4;

/** Abandons the evaluation of one site. */
export const TOO_COMPLEX = new Error('too complex');

/** Abandons an evaluation that needs an installed path which is not loaded. No rule may catch it. */
export const NOT_LOADED = new Error('not loaded');

/** What is memoised about an expression. */
export enum Aspect {
  Type = 0,
  Binding = 1,
  Overload = 2,
}
const ASPECTS = 3;

export type Compute<Owner, T> = (owner: Owner, file: SourceFile, id: ExprId) => T;

const PENDING = Symbol('pending');
const REFUSED = Symbol('refused');
/** It needs what is not loaded. That holds for the rest of the file's pass, whose result is thrown away. */
const WAITING = Symbol('waiting');

/** The key of a look-up, a shared value, or a fault that was met. */
type Read = number | Frame | Problem;

class Frame {
  value: unknown = PENDING;
  height = 0;
  /** The number of items in its value. */
  length = 0;
  tainted = false;
  /** A declaration of the repository had a part in it. */
  isOurs = false;
  /** In pairs: a number of its own steps, and what it read after them. */
  trace: readonly Read[] = NONE;
  /** Its own steps after the last read. */
  lastSteps = 0;
  /** The serial number of the last frame to read it. Spares most repeats in the traces of others. */
  lastReader = 0;
  /** The last round that was charged for it. */
  paidIn = 0;
  /** The last round in which it was to blame for running out. */
  refusedIn = 0;
  /** In a lasting memo, the repository's files that its own look-ups gave. */
  met: SourceFile[] | undefined = undefined;

  constructor(
    readonly serial: number,
    /** The last update in which it was known to hold. */
    public holdsIn: number,
  ) {}
}

const OUTDATED = -1;

/** Whether computing a frame now would read the same, and so give the same value at the same cost. */
function holds(frame: Frame, lasting: Lasting): boolean {
  const { holdsIn, met, trace } = frame;
  if (holdsIn === lasting.update || holdsIn === OUTDATED) return holdsIn !== OUTDATED;
  frame.holdsIn = OUTDATED;
  if (met && lasting.anyReplaced(met)) return false;
  for (let index = 1; index < trace.length; index += 2) {
    const read = trace[index]!;
    if (typeof read === 'number' ? lasting.hasChanged(read, holdsIn) : read instanceof Frame && !holds(read, lasting))
      return false;
  }
  frame.holdsIn = lasting.update;
  return true;
}

/** Of a list, or of the targets of a binding. Either can double at each frame, in a few steps. */
function lengthOf(value: unknown): number {
  const list = Array.isArray(value) ? value : (value as { targets?: readonly unknown[] } | undefined)?.targets;
  return list?.length ?? 0;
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
  /** Whether a cycle has been cut or an evaluation abandoned, in a way that a file's other sites could have changed. */
  isTroubled = false;
  private frames = 0;
  private readonly tables: Table[] = [];
  private readonly pairTables: Map<unknown, Table>[] = [];
  /** Undefined outside all shared values. */
  private frame: Frame | undefined;
  private scratch: Scratch | undefined;
  /** Of the frames that are open, outermost first. A frame takes its own when it ends. */
  private readonly trace: Read[] = [];
  private keys: number[] = [];
  private problems: Problem[] = [];
  private depth = 0;
  private peak = 0;
  /** The entries that hold only for the file being resolved. */
  private passing: [Table, unknown][] = [];
  /** Numbers the files in the order of their resolution. */
  private round = 1;
  private budget = MAX_STEPS;
  private left = MAX_STEPS;
  /** What was left at the last entry of the trace. */
  private mark = 0;

  constructor(readonly lasting?: Lasting) {}

  /** Notes that a look-up has given a file of the repository, or a declaration in it. */
  meetOurs(file: SourceFile): void {
    if (!this.frame || !this.lasting) return;
    this.frame.isOurs = true;
    (this.frame.met ??= []).push(file);
  }

  record(key: number): void {
    this.spend(1);
    this.keys.push(key);
    this.note(key);
  }

  report(problem: Problem): void {
    this.problems.push(problem);
    this.note(problem);
  }

  private note(read: Read): void {
    if (!this.frame) return;
    this.trace.push(this.mark - this.left, read);
    this.mark = this.left;
  }

  /** Charges for work that grows with the size of a type. `steps` must not depend on what any cache holds. */
  spend(steps: number): void {
    if ((this.left -= steps) < 0 && this.depth > 0) this.abandon();
  }

  /** Charges for going through a list. */
  scan(length: number): void {
    this.spend(length >> SCAN_SHIFT);
  }

  private abandon(): never {
    this.isTroubled = true;
    const wasted = this.budget - Math.max(this.left, 0);
    this.budget = Math.max(MIN_STEPS, this.budget - Math.floor(wasted * PENALTY));
    throw TOO_COMPLEX;
  }

  /** Whether the steps have run out in something that began with `left` of them, and is not worth another try. */
  private isToBlame(left: number): boolean {
    return this.left < 0 && left * 2 > this.budget;
  }

  private reach(depth: number): void {
    if (depth > MAX_DEPTH) this.abandon();
    if (depth > this.peak) this.peak = depth;
  }

  private step(): void {
    if (this.depth === 0) this.left = this.budget;
    else if (--this.left < 0) this.abandon();
  }

  /** Counts a level of recursion towards the depth limit and the budget. Every recursion over types needs it. */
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
    this.step();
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

  /** For some sites of a file. Unless they are troubled, they get what they would among all the others. */
  beginSites(file: SourceFile): void {
    this.beginFile(file);
    this.budget = MIN_STEPS / 2;
    this.isTroubled = false;
  }

  /** Memoises one aspect of an expression in the current frame. `compute` gets arguments, so needs no closure. */
  once<T, O>(file: SourceFile, id: ExprId, aspect: number, onCycle: T, compute: Compute<O, T>, owner: O): T {
    const scratch = (this.scratch ??= new Scratch(file));
    const key = id * ASPECTS + aspect;
    const slots = scratch.home === file ? scratch.slots : undefined;
    const table = slots ? undefined : scratch.tableOf(file);
    const known = slots ? slots[key] : table!.get(key);
    if (known !== undefined) {
      this.step();
      if (known === REFUSED) this.abandon();
      if (known !== PENDING) return known as T;
      if (!this.frame) this.isTroubled = true;
      return onCycle;
    }
    this.descend();
    const { left } = this;
    if (slots) slots[key] = PENDING;
    else table!.set(key, PENDING);
    let value: T | undefined;
    try {
      return (value = compute(owner, file, id));
    } finally {
      const kept = value === undefined && this.isToBlame(left) ? REFUSED : value;
      if (slots) slots[key] = kept;
      else table!.set(key, kept);
      this.depth--;
    }
  }

  private read(child: Frame): void {
    const { frame } = this;
    if (!frame || child.lastReader === frame.serial) return;
    if (child.tainted) frame.tainted = true;
    if (child.isOurs) frame.isOurs = true;
    child.lastReader = frame.serial;
    this.note(child);
  }

  /** Charges and records what computing a frame would, given those that this file has paid for. */
  private replay(frame: Frame): void {
    const { left, round } = this;
    const { trace } = frame;
    try {
      for (let index = 0; index < trace.length; index += 2) {
        if ((this.left -= trace[index] as number) < 0) this.abandon();
        const read = trace[index + 1]!;
        if (typeof read === 'number') this.keys.push(read);
        else if (!(read instanceof Frame)) this.problems.push(read);
        else if (read.refusedIn === round) this.abandon();
        else if (read.paidIn !== round) this.replay(read);
      }
      if ((this.left -= frame.lastSteps) < 0) this.abandon();
      frame.paidIn = round;
    } catch (error) {
      if (this.isToBlame(left)) frame.refusedIn = round;
      throw error;
    }
  }

  table(slot: number): Table {
    return (this.tables[slot] ??= new Map<unknown, Frame>());
  }

  pairTable(slot: number, first: unknown): Table {
    const tables = (this.pairTables[slot] ??= new Map<unknown, Table>());
    const isNew = this.lasting && !tables.has(first);
    const table = tableIn(tables, first);
    if (isNew && !isForeignKey(first)) this.lasting!.noteOurs(tables, first);
    return table;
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
    this.step();
    let frame = table.get(key);
    if (frame && this.lasting && !holds(frame, this.lasting)) frame = undefined;
    if (frame?.refusedIn === this.round) this.abandon();
    if (frame?.value === WAITING) throw NOT_LOADED;
    if (frame?.value === PENDING) {
      this.frame!.tainted = this.isTroubled = true;
      return onCycle;
    }
    if (!frame || !this.reuse(frame)) frame = this.run(table, key, frame, compute, owner, a, b);
    this.scan(frame.length);
    return frame.value as T;
  }

  private reuse(frame: Frame): boolean {
    const isPaid = frame.paidIn === this.round;
    const depth = this.depth + frame.height;
    // A trace has no depths. A frame that is too high for its place is computed again, to fail where it would.
    if (depth > MAX_DEPTH && !isPaid) return false;
    this.reach(depth);
    this.read(frame);
    if (!isPaid) {
      this.replay(frame);
      this.mark = this.left;
    }
    return true;
  }

  private run<O, A, B>(
    table: Table,
    key: unknown,
    known: Frame | undefined,
    compute: (owner: O, a: A, b: B) => unknown,
    owner: O,
    a: A,
    b: B,
  ): Frame {
    const { frame: outer, peak: outerPeak, depth, scratch, left, trace } = this;
    this.reach(depth + 1);
    const frame = new Frame(++this.frames, this.lasting?.update ?? 0);
    this.read(frame);
    const start = trace.length;
    this.frame = frame;
    this.mark = left;
    this.scratch = undefined;
    this.peak = ++this.depth;
    table.set(key, frame);
    try {
      const value = compute(owner, a, b);
      this.spend((frame.length = lengthOf(value)));
      frame.value = value;
      frame.height = this.peak - depth;
      frame.paidIn = this.round;
      frame.lastSteps = this.mark - this.left;
      if (trace.length > start) frame.trace = trace.splice(start);
      if (this.lasting) this.sort(this.lasting, frame, table, key, a);
      if (frame.isOurs && outer) outer.isOurs = true;
      if (!frame.tainted) this.size += Number(!this.lasting || !frame.isOurs);
      else {
        this.passing.push([table, key]);
        if (outer) outer.tainted = true;
      }
      return frame;
    } catch (error) {
      trace.length = start;
      const isRefused = this.isToBlame(left);
      if (isRefused) (known ?? frame).refusedIn = this.round;
      // The traces of others lead to the frame that was known, so it stays the one for its key.
      if (known) table.set(key, known);
      else if (isRefused || error === NOT_LOADED) this.passing.push([table, key]);
      else table.delete(key);
      if (error === NOT_LOADED) frame.value = WAITING;
      throw error;
    } finally {
      this.mark = this.left;
      this.scratch = scratch;
      this.frame = outer;
      this.depth = depth;
      this.peak = Math.max(outerPeak, this.peak);
    }
  }

  private sort(lasting: Lasting, frame: Frame, table: Table, key: unknown, first: unknown): void {
    frame.isOurs ||= !isForeignKey(key) || !isForeignKey(first);
    if (frame.isOurs) lasting.noteOurs(table, key);
  }

  /** Ends the resolution of one file, and returns everything that it read, directly or not. */
  endFile(): Recording {
    const { keys, problems } = this;
    for (const [table, key] of this.passing) table.delete(key);
    this.passing = [];
    this.keys = [];
    this.problems = [];
    this.scratch = undefined;
    this.budget = MAX_STEPS;
    this.round++;
    return { dependencies: distinctInts(keys), problems };
  }
}

let slots = 0;

/** The most languages that a family may have. */
const LANES = 2;

interface Owned {
  memo: Memo;
  /** Owners of one memo share a value only if they have the same lane. */
  lane?: number;
}

/**
 * Defines a function whose result is computed once for each key and update. The key is compared by
 * identity, so it is a string, a declaration, a file or a type. `onCycle` is its value while it is
 * being computed. This is the only cache that rules may keep: any other would hide dependencies.
 */
export function shared<Owner extends Owned, K, V>(
  onCycle: NoInfer<V>,
  compute: (owner: Owner, key: K) => V,
): (owner: Owner, key: K) => V {
  const slot = LANES * slots++;
  return (owner, key) =>
    owner.memo.shared(owner.memo.table(slot + (owner.lane ?? 0)), key, onCycle, compute, owner, key, undefined);
}

/** Like `shared`, for two keys. Each value of the first gets a table, so it should be the one that has fewer. */
export function sharedPair<Owner extends Owned, A, B, V>(
  onCycle: NoInfer<V>,
  compute: (owner: Owner, a: A, b: B) => V,
): (owner: Owner, a: A, b: B) => V {
  const slot = LANES * slots++;
  return (owner, a, b) =>
    owner.memo.shared(owner.memo.pairTable(slot + (owner.lane ?? 0), a), b, onCycle, compute, owner, a, b);
}
