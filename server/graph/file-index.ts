// An index from a hash to the files that have it. It is built on first use, and the index of a
// derived graph shares all of it but the shards that a change touches.
import { append } from '../model/collections.ts';
import { compareText } from '../model/hash.ts';
import { finish, type Task } from '../model/task.ts';

const SHARDS = 512;
const NONE: readonly string[] = [];

type Shard = Map<number, string[]>;
type Keys = Iterable<number> | undefined;

const shardOf = (key: number): number => key & (SHARDS - 1);
// Keys this short stay small integers in every build of V8.
const shorten = (hash: number): number => hash >>> 2;

export class FileIndex<Entry> {
  private readonly entries: ReadonlyMap<string, Entry>;
  private readonly keysOf: (entry: Entry) => Keys;
  private shards?: Shard[];

  constructor(entries: ReadonlyMap<string, Entry>, keysOf: (entry: Entry) => Keys) {
    this.entries = entries;
    this.keysOf = keysOf;
  }

  /** The paths that may have the hash, sorted. */
  get(hash: number): readonly string[] {
    if (!this.shards) finish(this.build());
    const key = shorten(hash);
    return this.shards![shardOf(key)]!.get(key) ?? NONE;
  }

  private keysIn(entry: Entry | undefined): Set<number> {
    const keys = new Set<number>();
    for (const hash of (entry && this.keysOf(entry)) ?? []) keys.add(shorten(hash));
    return keys;
  }

  *build(): Task<void> {
    if (this.shards) return;
    const shards = Array.from({ length: SHARDS }, (): Shard => new Map());
    for (const path of [...this.entries.keys()].toSorted(compareText)) {
      for (const key of this.keysIn(this.entries.get(path))) append(shards[shardOf(key)]!, key, path);
      yield;
    }
    this.shards ??= shards;
  }

  /** The index of `entries`, which differ from this one's only at the `changed` paths. */
  derive(entries: ReadonlyMap<string, Entry>, changed: readonly string[]): FileIndex<Entry> {
    const derived = new FileIndex(entries, this.keysOf);
    if (!this.shards || changed.length > 16 + entries.size / 4) return derived;

    const edited = new Map<number, Set<string>>();
    const pathsOf = (key: number): Set<string> => {
      if (!edited.has(key)) edited.set(key, new Set(this.shards![shardOf(key)]!.get(key)));
      return edited.get(key)!;
    };
    for (const path of changed) {
      const before = this.keysIn(this.entries.get(path));
      for (const key of this.keysIn(entries.get(path))) if (!before.delete(key)) pathsOf(key).add(path);
      for (const key of before) pathsOf(key).delete(path);
    }

    const shards = [...this.shards];
    for (const [key, paths] of edited) {
      const index = shardOf(key);
      if (shards[index] === this.shards[index]) shards[index] = new Map(shards[index]);
      if (paths.size === 0) shards[index]!.delete(key);
      else shards[index]!.set(key, [...paths].toSorted(compareText));
    }
    derived.shards = shards;
    return derived;
  }
}
