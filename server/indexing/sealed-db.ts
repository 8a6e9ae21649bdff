// An LMDB file that is opened only when it is known to be whole.
//
// LMDB maps its file and trusts it, so reading a truncated or overwritten one kills the process.
// After each write the file's stamp goes into a seal beside it, with the build that wrote it. A
// file that does not match its seal was damaged, half written or made by another build, and is
// deleted unread. The file is mapped only during a visit, under a lock that all processes take.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { RootDatabase } from 'lmdb';
import { BUILD_ID } from '../model/version.ts';
import { stampAt } from '../workspace/stamp.ts';
import { makePrivateDir } from './cache-dir.ts';
import { withLock } from './lock.ts';

export type Database = RootDatabase<Uint8Array, string>;

/** Address space, not disk. A map that had to grow would stay in memory at each of its sizes. */
const MAP_BYTES = 2 ** 30;
/** What creating an empty database takes, with room to spare. */
const MIN_FREE_BYTES = 256 * 1024;

/** The CommonJS build is one file, and loads in half the time. */
export const loadLmdb = () => createRequire(import.meta.url)('lmdb') as typeof import('lmdb');

export class SealedDatabase {
  private readonly dir: string;
  private readonly file: string;
  private readonly sealFile: string;

  constructor(dir: string) {
    this.dir = dir;
    this.file = path.join(dir, 'graph.mdb');
    this.sealFile = path.join(dir, 'graph.seal');
  }

  /** Undefined if there is no sound database. */
  async read<T>(visit: (db: Database) => Promise<T>): Promise<T | undefined> {
    if (!fs.existsSync(this.sealFile)) return undefined;
    return this.locked(async () => (this.isSealed() ? this.opened(visit) : undefined));
  }

  /** Starts from an empty database if there is no sound one. */
  write(visit: (db: Database) => Promise<void>): Promise<void> {
    return this.locked(async () => {
      if (!this.isSealed()) this.discard();
      fs.rmSync(this.sealFile, { force: true });
      try {
        await this.opened(visit);
        const handle = await fs.promises.open(this.file, 'r+');
        await handle.sync().finally(() => handle.close());
        fs.writeFileSync(this.sealFile, this.seal(), { mode: 0o600 });
      } catch (error) {
        this.discard();
        throw error;
      }
    });
  }

  private locked<T>(work: () => Promise<T>): Promise<T> {
    makePrivateDir(this.dir);
    return withLock(path.join(this.dir, 'graph.lock'), work);
  }

  private seal(): string {
    return `${BUILD_ID} ${stampAt(this.file)}`;
  }

  isSealed(): boolean {
    try {
      return fs.readFileSync(this.sealFile, 'utf8') === this.seal();
    } catch {
      return false;
    }
  }

  private discard(): void {
    for (const file of [this.sealFile, this.file]) fs.rmSync(file, { force: true, recursive: true });
  }

  private async opened<T>(visit: (db: Database) => Promise<T>): Promise<T> {
    // LMDB's table of readers is mapped too: start with a new one, and never where there is no room for it.
    const readers = `${this.file}-lock`;
    fs.rmSync(readers, { force: true, recursive: true });
    fs.writeFileSync(readers, new Uint8Array(MIN_FREE_BYTES), { mode: 0o600 });
    fs.truncateSync(readers);
    fs.closeSync(fs.openSync(this.file, 'a', 0o600));

    const db: Database = loadLmdb().open({ path: this.file, encoding: 'binary', noSync: true, mapSize: MAP_BYTES });
    try {
      return await visit(db);
    } finally {
      await db.close();
    }
  }
}
