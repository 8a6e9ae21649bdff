// The graph of the disk, kept between runs. Facts and resolutions are stored as the buffers that
// they are. Any failure here costs only time: the store says so, and the graph lives in memory.
//
//   f/HASH   facts, by content hash
//   r/KEY    the resolution of a file
//   m/NAME   a memo
//   index    every path with its input, its stamp and the key of its resolution
//   changes  what differs from the index, so that a small update is a small write
import { randomUUID } from 'node:crypto';
import type { Entry } from '../graph/entry.ts';
import { Graph } from '../graph/graph.ts';
import type { PathTable } from '../graph/path-table.ts';
import { unique } from '../model/collections.ts';
import { messageOf } from '../model/errors.ts';
import { Facts } from '../model/facts.ts';
import type { Input } from '../model/input.ts';
import { Resolution } from '../model/resolution.ts';
import { runTask, type Task } from '../scheduler/task.ts';
import { makeEntry } from '../resolve/database/inputs.ts';
import { isMishap } from './loader.ts';
import { Stamps } from './stamps.ts';
import { loadLmdb, SealedDatabase, type Database } from './sealed-db.ts';

export interface Snapshot {
  graph: Graph;
  stamps: Stamps;
  /** What the upper layers have worked out and want kept, by name. */
  memos: Map<string, Uint8Array>;
}

/** A snapshot at one moment. */
interface State {
  graph: Graph;
  stamps: PathTable<string>;
  memos: ReadonlyMap<string, Uint8Array>;
}

const stateOf = ({ graph, stamps, memos }: Snapshot): State => ({
  graph,
  stamps: stamps.frozen(),
  memos: new Map(memos),
});

interface StoredEntry {
  path: string;
  stamp: string | undefined;
  /** Less its facts, which are stored under its hash. */
  input: { hash?: string };
  resolution: string | undefined;
}

interface Index {
  entries: StoredEntry[];
  /** The size of all stored facts by hash, least recently used first. */
  facts: [hash: string, size: number][];
}

interface Changes {
  /** New at each write, so that a process can tell whether the last one was its own. */
  version: string;
  /** `null` for a path that is gone. */
  entries: [path: string, entry: StoredEntry | null][];
  facts: Index['facts'];
  /** How many more bytes of facts may be added before the spare ones are counted again. */
  room: number;
}

/** Past this many paths and facts, the index is written again. */
const MAX_CHANGES = 1000;
/** The room, as a share of the limit on spare facts. */
const ROOM_SHARE = 1 / 4;
/** Facts that no file has now are kept for a branch switch: this much, or half the size of the others if that is more. */
const MIN_SPARE_BYTES = 4 * 1024 * 1024;
/** A transaction holds the thread, and its pages in memory. */
const TRANSACTION_BYTES = 2 * 1024 * 1024;

type Records = Map<string, Uint8Array>;

const factsKey = (hash: string): string => `f/${hash}`;

const encode = (value: Index | Changes): Uint8Array => Buffer.from(JSON.stringify(value));

function decode<T>(db: Database, key: string): T | undefined {
  const bytes = db.getBinary(key);
  return bytes && (JSON.parse(bytes.toString()) as T);
}

function readIndex(db: Database): Index {
  const index = decode<Index>(db, 'index');
  const changes = decode<Changes>(db, 'changes');
  if (!index || !changes) return { entries: [], facts: [] };
  const changed = new Map(changes.entries);
  return {
    entries: [
      ...index.entries.filter(({ path }) => !changed.has(path)),
      ...changes.entries.flatMap(([, entry]) => entry ?? []),
    ],
    facts: [...index.facts, ...changes.facts],
  };
}

function storedOf({ path, input }: Entry, stamps: State['stamps'], resolution: string | undefined): StoredEntry {
  const { facts: _, ...stored } = input as { hash?: string; facts?: Facts };
  if (isMishap(input) && input.stamp) Object.assign(stored, { stamp: 'unread' });
  return { path, stamp: isMishap(input) && !input.stamp ? '' : stamps.get(path), input: stored, resolution };
}

const entryAt = (graph: Graph, path: string): Entry | undefined => graph.entries.get(path) ?? graph.installed.get(path);

function* putAll(db: Database, records: Records): Task<void> {
  const queue = [...records].toReversed();
  while (queue.length > 0) {
    db.transactionSync(() => {
      for (let size = 0; size < TRANSACTION_BYTES && queue.length > 0;) {
        const [key, bytes] = queue.pop()!;
        db.putSync(key, bytes);
        size += bytes.length;
      }
    });
    yield;
  }
}

export class Store {
  private readonly dir: string;
  private readonly database: SealedDatabase;
  /** A key is never used for other bytes, so one that is in the database needs no writing, whoever wrote last. */
  private readonly keys = new WeakMap<Resolution, string>();
  /** What the database holds for as long as it has this version. */
  private known?: State & { version: string };
  /** Set while the cache cannot be used. */
  notice: string | undefined;

  constructor(dir: string) {
    this.dir = dir;
    this.database = new SealedDatabase(dir);
  }

  get isEmpty(): boolean {
    return !this.database.isSealed();
  }

  async load(): Promise<Snapshot> {
    const snapshot = await this.database.read((db) => runTask(this.read(db))).catch((error) => this.fail(error));
    return snapshot ?? { graph: Graph.of(), stamps: new Stamps(), memos: new Map() };
  }

  /** The stored facts that no file of the stored graph has, by hash. */
  async spareFacts(): Promise<Map<string, Uint8Array>> {
    const spare = new Map<string, Uint8Array>();
    function* read(db: Database): Task<void> {
      const { entries, facts } = readIndex(db);
      const used = new Set(entries.map(({ input }) => input.hash));
      for (const [hash] of facts) {
        if (!used.has(hash)) spare.set(hash, db.getBinary(factsKey(hash))!);
        yield;
      }
    }
    await this.database.read((db) => runTask(read(db))).catch((error) => this.fail(error));
    return spare;
  }

  /** Loads what a save needs, for when the thread would otherwise only wait. */
  prepare(): void {
    try {
      loadLmdb();
    } catch {
      // The save will say so.
    }
  }

  async save(snapshot: Snapshot, run = runTask): Promise<void> {
    const state = stateOf(snapshot);
    try {
      await this.database.write((db) => run(this.write(db, state)));
      this.notice = undefined;
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): undefined {
    this.notice = `The cache in ${this.dir} cannot be used, so the next start will index again: ${messageOf(error)}`;
  }

  private *read(db: Database): Task<Snapshot> {
    const entries: Entry[] = [];
    const stamps = new Stamps();
    for (const { path, stamp, input, resolution: key } of readIndex(db).entries) {
      const resolution = key === undefined ? undefined : new Resolution(db.getBinary(key)!);
      if (resolution) this.keys.set(resolution, key!);
      const whole =
        input.hash === undefined ? input : { ...input, facts: new Facts(db.getBinary(factsKey(input.hash))!) };
      entries.push(makeEntry(path, whole as Input, resolution));
      if (stamp !== undefined) stamps.set(path, stamp);
      yield;
    }
    const memoKeys = [...db.getKeys({ start: 'm/', end: 'n' })];
    const memos = new Map(memoKeys.map((key) => [key.slice(2), db.getBinary(key)!]));
    const snapshot = { graph: Graph.of(entries), stamps, memos };
    this.known = { ...stateOf(snapshot), version: decode<Changes>(db, 'changes')?.version ?? '' };
    return snapshot;
  }

  private *write(db: Database, state: State): Task<void> {
    const version = randomUUID();
    const records = this.amend(db, state, version) ?? (yield* this.rewrite(db, state, version));
    yield* putAll(db, records);
    this.known = { ...state, version };
  }

  /** Removes what is replaced, and returns the records to put. Undefined if the index has to be written again. */
  private amend(db: Database, { graph, stamps, memos }: State, version: string): Records | undefined {
    const { known } = this;
    const before = decode<Changes>(db, 'changes');
    if (!known || before?.version !== known.version) return undefined;
    const paths = unique([
      ...graph.changedSince(known.graph),
      ...graph.installed.changedSince(known.graph.installed),
      ...stamps.changedSince(known.stamps),
    ]);
    if (paths.length + before.entries.length + before.facts.length > MAX_CHANGES) return undefined;

    const records: Records = new Map();
    let { room } = before;
    for (const path of paths) {
      const { hash, facts } = (entryAt(graph, path)?.input ?? {}) as { hash?: string; facts?: Facts };
      if (!facts || records.has(factsKey(hash!)) || db.doesExist(factsKey(hash!))) continue;
      records.set(factsKey(hash!), facts.bytes);
      before.facts.push([hash!, facts.bytes.length]);
      room -= facts.bytes.length;
    }
    if (room < 0) return undefined;

    const entries = new Map(before.entries);
    const unused: string[] = [];
    for (const path of paths) {
      const [old, entry] = [entryAt(known.graph, path)?.resolution, entryAt(graph, path)];
      const resolution = entry?.resolution;
      if (old && old !== resolution) unused.push(this.keys.get(old)!);
      if (resolution && old !== resolution) this.add(resolution, records, version);
      entries.set(path, entry ? storedOf(entry, stamps, resolution && this.keys.get(resolution)) : null);
    }
    db.transactionSync(() => unused.forEach((key) => db.removeSync(key)));
    for (const [name, bytes] of memos) if (bytes !== known.memos.get(name)) records.set(`m/${name}`, bytes);
    return records.set('changes', encode({ version, entries: [...entries], facts: before.facts, room }));
  }

  private add(resolution: Resolution, records: Records, version: string): void {
    const key = `r/${version}/${records.size}`;
    this.keys.set(resolution, key);
    records.set(key, resolution.bytes);
  }

  private *rewrite(db: Database, { graph, stamps, memos }: State, version: string): Task<Records> {
    const before = readIndex(db);
    const spare = new Map(before.facts);
    const unused = new Set(before.entries.flatMap(({ resolution }) => resolution ?? []));
    const used = new Map<string, number>();
    const records: Records = new Map();
    const entries: StoredEntry[] = [];
    for (const entry of [...graph.entries.values(), ...graph.installed.values()]) {
      const { resolution } = entry;
      const { hash, facts } = entry.input as { hash?: string; facts?: Facts };
      if (facts && !used.has(hash!)) {
        used.set(hash!, facts.bytes.length);
        if (!spare.delete(hash!)) records.set(factsKey(hash!), facts.bytes);
      }
      if (resolution && !unused.delete(this.keys.get(resolution) ?? '')) this.add(resolution, records, version);
      entries.push(storedOf(entry, stamps, resolution && this.keys.get(resolution)));
      yield;
    }

    const total = (sizes: Map<string, number>) => [...sizes.values()].reduce((sum, size) => sum + size, 0);
    const limit = Math.max(MIN_SPARE_BYTES, total(used) / 2);
    let excess = total(spare) - limit;
    for (const [hash, size] of spare) {
      if (excess <= 0) break;
      excess -= size;
      spare.delete(hash);
      unused.add(factsKey(hash));
    }
    db.transactionSync(() => unused.forEach((key) => db.removeSync(key)));
    for (const [name, bytes] of memos) records.set(`m/${name}`, bytes);
    records.set('index', encode({ entries, facts: [...spare, ...used] }));
    return records.set('changes', encode({ version, entries: [], facts: [], room: limit * ROOM_SHARE }));
  }
}
