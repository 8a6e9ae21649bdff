// An index from a hash to the files that have it. It is built on first use, as a hash table in typed arrays,
// which the garbage collector never has to walk. The index of a derived graph shares that table, and
// lists beside it the files that have gained or lost each hash since.
import { append, NONE, sameItems, unique } from '../model/collections.ts';
import { compareText } from '../model/hash.ts';
import { finish, type Task } from '../scheduler/task.ts';
import type { PathTable } from './path-table.ts';

/** Each derived index copies the list of changes, so past this many a new table is cheaper. */
const MAX_CHANGED_KEYS = 10_000;
const FILES_PER_STEP = 64;
const KEYS_PER_BUCKET = 8;
const FILTER_MASK = 0xffff;

type Keys = ArrayLike<number>;

/** The items of a bucket lie together, in order of file. */
class Table {
  /** Where each bucket starts, and so where the one before it ends. */
  private readonly starts: Int32Array;
  private readonly keys: Int32Array;
  private readonly files: Uint16Array | Int32Array;
  private readonly mask: number;

  private constructor(
    private readonly paths: readonly string[],
    size: number,
  ) {
    this.mask = 2 ** Math.ceil(Math.log2(size / KEYS_PER_BUCKET + 1)) - 1;
    this.starts = new Int32Array(this.mask + 2);
    this.keys = new Int32Array(size);
    this.files = paths.length <= 2 ** 16 ? new Uint16Array(size) : new Int32Array(size);
  }

  static *of(paths: readonly string[], lists: readonly Keys[]): Task<Table> {
    const size = lists.reduce((sum, { length }) => sum + length, 0);
    const table = new Table(paths, size);
    for (let file = 0; file < lists.length; file++) {
      table.count(lists[file]!);
      if (file % FILES_PER_STEP === 0) yield;
    }
    table.sumCounts();
    for (let file = lists.length - 1; file >= 0; file--) {
      table.prepend(file, lists[file]!);
      if (file % FILES_PER_STEP === 0) yield;
    }
    return table;
  }

  private bucketOf(key: number): number {
    return (key ^ (key >>> 16)) & this.mask;
  }

  private count(keys: Keys): void {
    for (let index = 0; index < keys.length; index++) this.starts[this.bucketOf(keys[index]!)]!++;
  }

  /** Leaves each bucket empty at its end, from where `prepend` fills it. */
  private sumCounts(): void {
    for (let bucket = 1; bucket < this.starts.length; bucket++) this.starts[bucket]! += this.starts[bucket - 1]!;
  }

  private prepend(file: number, keys: Keys): void {
    for (let index = 0; index < keys.length; index++) {
      const item = --this.starts[this.bucketOf(keys[index]!)]!;
      this.keys[item] = keys[index]!;
      this.files[item] = file;
    }
  }

  get(key: number): string[] {
    const found: string[] = [];
    const bucket = this.bucketOf(key);
    let last = -1;
    for (let item = this.starts[bucket]!; item < this.starts[bucket + 1]!; item++) {
      if (this.keys[item] === key && this.files[item] !== last) found.push(this.paths[(last = this.files[item]!)]!);
    }
    return found;
  }
}

/** What is in one list and not in the other. */
function eitherOf<T>(some: Iterable<T>, others: Iterable<T>): T[] {
  const found = new Set(some);
  for (const each of new Set(others)) if (!found.delete(each)) found.add(each);
  return [...found];
}

export class FileIndex<Entry extends object> {
  private table?: Table;
  /** For each hash, the paths that the table is wrong about. */
  private changed: ReadonlyMap<number, readonly string[]> | undefined;

  constructor(
    private readonly entries: PathTable<Entry>,
    private readonly keysOf: (entry: Entry) => Keys | undefined,
  ) {}

  /** The paths that have the hash, sorted. */
  get(hash: number): readonly string[] {
    if (!this.table) finish(this.build());
    const [paths, changed] = [this.table!.get(hash), this.changed?.get(hash)];
    return changed ? eitherOf(paths, changed).toSorted(compareText) : paths;
  }

  /** The paths that have any of the hashes, sorted. One search is quicker than a build, so this makes none. */
  getAny(hashes: ReadonlySet<number>): string[] {
    if (this.table || hashes.size === 0)
      return unique([...hashes].flatMap((hash) => this.get(hash))).toSorted(compareText);
    const filter = new Uint8Array(FILTER_MASK + 1);
    for (const hash of hashes) filter[hash & FILTER_MASK] = 1;
    return this.entries.keys().filter((path) => {
      const keys = this.keysAt(path);
      for (let index = 0; index < keys.length; index++) {
        if (filter[keys[index]! & FILTER_MASK] !== 0 && hashes.has(keys[index]!)) return true;
      }
      return false;
    });
  }

  private keysAt(path: string): Keys {
    const entry = this.entries.get(path);
    return (entry && this.keysOf(entry)) ?? NONE;
  }

  *build(): Task<void> {
    if (this.table) return;
    const paths = this.entries.keys();
    const lists: Keys[] = [];
    for (const path of paths) if (lists.push(this.keysAt(path)) % FILES_PER_STEP === 0) yield;
    const table = yield* Table.of(paths, lists);
    this.table ??= table;
  }

  /** The index of `entries`, which differ from this one's only at the `changed` paths. */
  derive(entries: PathTable<Entry>, changed: readonly string[]): FileIndex<Entry> {
    const derived = new FileIndex(entries, this.keysOf);
    if (!this.table || changed.length > 16 + entries.size / 16) return derived;

    const edited = new Map<number, string[]>();
    for (const path of changed) {
      const [before, after] = [this.keysAt(path), derived.keysAt(path)];
      if (!sameItems(before, after))
        for (const key of eitherOf(Array.from(before), Array.from(after))) append(edited, key, path);
    }
    if (edited.size + (this.changed?.size ?? 0) > MAX_CHANGED_KEYS) return derived;

    derived.table = this.table;
    derived.changed = this.changed;
    if (edited.size === 0) return derived;
    const all = new Map(this.changed);
    for (const [key, paths] of edited) {
      const wrong = eitherOf(all.get(key) ?? NONE, paths);
      if (wrong.length > 0) all.set(key, wrong);
      else all.delete(key);
    }
    derived.changed = all;
    return derived;
  }
}
