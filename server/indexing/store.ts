// The graph of the disk, kept between runs. Facts and resolutions are stored as the buffers that
// they are. Any failure here costs only time: the store says so, and the graph lives in memory.
//
//   f/HASH   facts, by content hash
//   r/KEY    the resolution of a file
//   m/NAME   a memo
//   index    every path with its input, its stamp and the key of its resolution
import { randomUUID } from 'node:crypto';
import type { Entry } from '../graph/entry.ts';
import { Graph } from '../graph/graph.ts';
import { messageOf } from '../model/errors.ts';
import { Facts } from '../model/facts.ts';
import type { Input } from '../model/input.ts';
import { Resolution } from '../model/resolution.ts';
import { runTask, type Task } from '../scheduler/task.ts';
import { makeEntry } from '../resolve/database/inputs.ts';
import { isMishap } from './loader.ts';
import { SealedDatabase, type Database } from './sealed-db.ts';

export interface Snapshot {
  graph: Graph;
  /** The stamp that each file had when it was read. */
  stamps: Map<string, string>;
  /** What the upper layers have worked out and want kept, by name. */
  memos: Map<string, Uint8Array>;
}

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

/** Facts that no file has now are kept for a branch switch: this much, or half the size of the others if that is more. */
const MIN_SPARE_BYTES = 4 * 1024 * 1024;
/** A transaction holds the thread, and its pages in memory. */
const TRANSACTION_BYTES = 2 * 1024 * 1024;

const factsKey = (hash: string): string => `f/${hash}`;

function readIndex(db: Database): Index {
  const bytes = db.getBinary('index');
  return bytes ? (JSON.parse(bytes.toString()) as Index) : { entries: [], facts: [] };
}

function* putAll(db: Database, records: Iterable<[string, Uint8Array]>): Task<void> {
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
  /** Set while the cache cannot be used. */
  notice: string | undefined;

  constructor(dir: string) {
    this.dir = dir;
    this.database = new SealedDatabase(dir);
  }

  async load(): Promise<Snapshot> {
    const snapshot = await this.database.read((db) => runTask(this.read(db))).catch((error) => this.fail(error));
    return snapshot ?? { graph: Graph.of(), stamps: new Map(), memos: new Map() };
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

  async save(snapshot: Snapshot, run = runTask): Promise<void> {
    try {
      await this.database.write((db) => run(this.write(db, snapshot)));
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
    const stamps = new Map<string, string>();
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
    return { graph: Graph.of(entries), stamps, memos };
  }

  private *write(db: Database, { graph, stamps, memos }: Snapshot): Task<void> {
    const before = readIndex(db);
    const spare = new Map(before.facts);
    const unused = new Set(before.entries.flatMap(({ resolution }) => resolution ?? []));
    const used = new Map<string, number>();
    const records = new Map<string, Uint8Array>();
    const entries: StoredEntry[] = [];
    const batch = randomUUID();
    for (const { path, input, resolution } of [...graph.entries.values(), ...graph.installed.values()]) {
      const { facts, ...stored } = input as { hash?: string; facts?: Facts };
      if (facts && !used.has(stored.hash!)) {
        used.set(stored.hash!, facts.bytes.length);
        if (!spare.delete(stored.hash!)) records.set(factsKey(stored.hash!), facts.bytes);
      }
      let key = resolution && this.keys.get(resolution);
      if (resolution && !(key && unused.delete(key))) {
        this.keys.set(resolution, (key = `r/${batch}/${records.size}`));
        records.set(key, resolution.bytes);
      }
      if (isMishap(input) && input.stamp) Object.assign(stored, { stamp: 'unread' });
      entries.push({
        path,
        stamp: isMishap(input) && !input.stamp ? '' : stamps.get(path),
        input: stored,
        resolution: key,
      });
      yield;
    }

    const total = (sizes: Map<string, number>) => [...sizes.values()].reduce((sum, size) => sum + size, 0);
    let excess = total(spare) - Math.max(MIN_SPARE_BYTES, total(used) / 2);
    for (const [hash, size] of spare) {
      if (excess <= 0) break;
      excess -= size;
      spare.delete(hash);
      unused.add(factsKey(hash));
    }
    db.transactionSync(() => unused.forEach((key) => db.removeSync(key)));
    for (const [name, bytes] of memos) records.set(`m/${name}`, bytes);
    const index: Index = { entries, facts: [...spare, ...used] };
    yield* putAll(db, records.set('index', Buffer.from(JSON.stringify(index))));
  }
}
