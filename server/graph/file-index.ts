// An index from a hash to the files that have it. It is built on first use, as a hash table in typed arrays,
// which the garbage collector never has to walk. The index of a derived graph shares that table, and
// lists beside it the hashes whose files have changed since.
import { cached, NONE } from '../model/collections.ts';
import { compareText } from '../model/hash.ts';
import { finish, type Task } from '../scheduler/task.ts';

/** Each derived index copies the list of changes, so past this many a new table is cheaper. */
const MAX_CHANGED_KEYS = 10_000;
const FILES_PER_STEP = 64;

type Keys = ArrayLike<number> | undefined;

class Table {
  /** For each bucket, its first item. Items count from 1, so that 0 ends a chain. */
  private readonly heads: Int32Array;
  private readonly next: Int32Array;
  private readonly keys: Int32Array;
  private readonly files: Int32Array;
  private size = 0;

  constructor(
    private readonly paths: readonly string[],
    capacity: number,
  ) {
    this.heads = new Int32Array(2 ** Math.ceil(Math.log2(capacity + 1)));
    this.next = new Int32Array(capacity + 1);
    this.keys = new Int32Array(capacity + 1);
    this.files = new Int32Array(capacity + 1);
  }

  private bucketOf(key: number): number {
    return (key ^ (key >>> 16)) & (this.heads.length - 1);
  }

  /** A chain has the newest item first, so add the files in reverse order. */
  add(file: number, keys: ArrayLike<number>): void {
    for (let index = 0; index < keys.length; index++) {
      const item = ++this.size;
      const bucket = this.bucketOf(keys[index]!);
      this.keys[item] = keys[index]!;
      this.files[item] = file;
      this.next[item] = this.heads[bucket]!;
      this.heads[bucket] = item;
    }
  }

  get(key: number): string[] {
    const found: string[] = [];
    let last = -1;
    for (let item = this.heads[this.bucketOf(key)]!; item !== 0; item = this.next[item]!) {
      if (this.keys[item] === key && this.files[item] !== last) found.push(this.paths[(last = this.files[item]!)]!);
    }
    return found;
  }
}

export class FileIndex<Entry> {
  private table?: Table;
  private changed: ReadonlyMap<number, readonly string[]> | undefined;

  constructor(
    private readonly entries: ReadonlyMap<string, Entry>,
    private readonly keysOf: (entry: Entry) => Keys,
  ) {}

  /** The paths that have the hash, sorted. */
  get(hash: number): readonly string[] {
    if (!this.table) finish(this.build());
    return this.changed?.get(hash) ?? this.table!.get(hash);
  }

  private keysIn(entry: Entry | undefined): ArrayLike<number> {
    return (entry && this.keysOf(entry)) ?? NONE;
  }

  *build(): Task<void> {
    if (this.table) return;
    const paths = [...this.entries.keys()].toSorted(compareText);
    const lists: ArrayLike<number>[] = [];
    for (const path of paths) if (lists.push(this.keysIn(this.entries.get(path))) % FILES_PER_STEP === 0) yield;
    const table = new Table(
      paths,
      lists.reduce((sum, { length }) => sum + length, 0),
    );
    for (let file = paths.length - 1; file >= 0; file--) {
      table.add(file, lists[file]!);
      if (file % FILES_PER_STEP === 0) yield;
    }
    this.table ??= table;
  }

  /** The index of `entries`, which differ from this one's only at the `changed` paths. */
  derive(entries: ReadonlyMap<string, Entry>, changed: readonly string[]): FileIndex<Entry> {
    const derived = new FileIndex(entries, this.keysOf);
    if (!this.table || changed.length > 16 + entries.size / 16) return derived;

    const edited = new Map<number, Set<string>>();
    const pathsOf = (key: number) => cached(edited, key, () => new Set(this.get(key)));
    for (const path of changed) {
      const [before, after] = [this.entries, entries].map((each) => new Set(Array.from(this.keysIn(each.get(path)))));
      for (const key of after!) if (!before!.delete(key)) pathsOf(key).add(path);
      for (const key of before!) pathsOf(key).delete(path);
    }
    if (edited.size + (this.changed?.size ?? 0) > MAX_CHANGED_KEYS) return derived;

    derived.table = this.table;
    derived.changed = this.changed;
    if (edited.size === 0) return derived;
    const all = new Map(this.changed);
    for (const [key, paths] of edited) all.set(key, [...paths].toSorted(compareText));
    derived.changed = all;
    return derived;
  }
}
