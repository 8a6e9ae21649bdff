// Tells whether the files of one work tree hold given blobs. `git status` and `git diff` would run the
// repository's filters to find out, and would pass over a file that is marked as unchanged.
import { createHash, type Hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { MAX_FILE_BYTES } from '../../model/limits.ts';
import { dirOf } from '../../model/paths.ts';
import { pacer } from '../../scheduler/task.ts';
import { causeOf } from '../finding.ts';
import { git } from '../git.ts';
import { readBytes, statOf } from '../stamp.ts';
import { conversionsOf, convert, isOff, lfsPointer, readSettings, type Conversion } from './conversions.ts';
import { blobHash, blobId } from './objects.ts';
import { isRegular, Mode, readIndex, type IndexItem, type Item, type Tree } from './trees.ts';

const NANOSECONDS = 1_000_000_000n;
const timeOf = (time: bigint): string => `${time / NANOSECONDS}:${time % NANOSECONDS}`;

/** Larger files are only compared as they are. */
const MAX_CONVERTED_BYTES = 8 * MAX_FILE_BYTES;

async function digest(file: string, hash: Hash): Promise<string> {
  for await (const chunk of fs.createReadStream(file)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

const isUntouched = (stats: fs.BigIntStats, { seen }: IndexItem): boolean =>
  seen?.size === Number(BigInt.asUintN(32, stats.size)) &&
  seen.mtime === timeOf(stats.mtimeNs) &&
  seen.ctime === timeOf(stats.ctimeNs);

export class Checkout {
  /** Why a file could not be looked at, by path. */
  readonly obstacles = new Map<string, string>();
  private readonly directories = new Map([['', true]]);

  private constructor(
    readonly dir: string,
    readonly index: Tree<IndexItem>,
    private readonly settings: Map<string, string>,
    private readonly indexTime: bigint,
  ) {}

  static async open(dir: string): Promise<Checkout> {
    const [index, settings, indexFile] = await Promise.all([
      readIndex(dir),
      readSettings(dir),
      git(dir, ['rev-parse', '--git-path', 'index']),
    ]);
    const stats = fs.statSync(path.resolve(dir, indexFile.toString().trim()), { bigint: true, throwIfNoEntry: false });
    return new Checkout(dir, index, settings, stats?.mtimeNs ?? 0n);
  }

  /** Undefined for what is missing, or lies behind a link. */
  stat(file: string): fs.BigIntStats | undefined {
    if (!this.isReached(dirOf(file))) return undefined;
    try {
      return fs.lstatSync(`${this.dir}/${file}`, { bigint: true, throwIfNoEntry: false });
    } catch (error) {
      this.fail(file, error);
      return undefined;
    }
  }

  /** The mode that git would record. */
  modeOf(file: string, stats: fs.BigIntStats): string {
    const staged = this.index.get(file);
    if (stats.isSymbolicLink()) return Mode.link;
    if (staged?.mode === Mode.link && isOff(this.settings.get('core.symlinks'))) return Mode.link;
    if (isOff(this.settings.get('core.filemode'))) return staged && isRegular(staged) ? staged.mode : Mode.file;
    return stats.mode & 0o100n ? Mode.executable : Mode.file;
  }

  /** Those of the files that are on the disk and are known to hold their item's blob. */
  async holding(
    items: Iterable<readonly [string, Item]>,
    stat = (file: string) => this.stat(file),
  ): Promise<Set<string>> {
    const held = new Set<string>();
    const unsure = new Map<string, { id: string; stats: fs.BigIntStats }>();
    const pace = pacer();
    for (const [file, { id }] of items) {
      await pace();
      const stats = stat(file);
      if (!stats?.isFile() && !stats?.isSymbolicLink()) continue;
      const staged = this.index.get(file);
      // A file that is no older than the index may have changed again within the same tick of the clock.
      const isVouchedFor = staged?.id === id && isUntouched(stats, staged) && stats.mtimeNs < this.indexTime;
      if (isVouchedFor || (await this.attempt(file, () => this.isBlob(file, stats, id)))) held.add(file);
      else if (stats.isFile()) unsure.set(file, { id, stats });
    }
    for (const [file, conversion] of await conversionsOf(this.dir, [...unsure.keys()], this.settings)) {
      const { id, stats } = unsure.get(file)!;
      if (await this.attempt(file, () => this.becomesBlob(file, stats, id, conversion))) held.add(file);
    }
    return held;
  }

  private isReached(dir: string): boolean {
    let isReached = this.directories.get(dir);
    if (isReached === undefined) {
      isReached = this.isReached(dirOf(dir)) && !statOf(`${this.dir}/${dir}`)?.isSymbolicLink();
      this.directories.set(dir, isReached);
    }
    return isReached;
  }

  private async isBlob(file: string, stats: fs.BigIntStats, id: string): Promise<boolean> {
    const at = `${this.dir}/${file}`;
    if (stats.isSymbolicLink()) return blobId(fs.readlinkSync(at).replaceAll(path.sep, '/'), id) === id;
    if (stats.size <= MAX_FILE_BYTES) return blobId(readBytes(at), id) === id;
    return (await digest(at, blobHash(Number(stats.size), id))) === id;
  }

  private async becomesBlob(file: string, stats: fs.BigIntStats, id: string, conversion: Conversion): Promise<boolean> {
    const at = `${this.dir}/${file}`;
    if (conversion.isFiltered) {
      // The index is the only witness of what the filter made of this file.
      const staged = this.index.get(file);
      if (staged?.id === id && isUntouched(stats, staged)) return true;
      if (blobId(lfsPointer(await digest(at, createHash('sha256')), Number(stats.size)), id) === id) return true;
    }
    const isConverted = conversion.hasLineEndings || conversion.hasIdent || conversion.encoding !== undefined;
    return isConverted && stats.size <= MAX_CONVERTED_BYTES && blobId(convert(readBytes(at), conversion), id) === id;
  }

  private attempt(file: string, test: () => Promise<boolean>): Promise<boolean> {
    return test().catch((error: unknown) => {
      this.fail(file, error);
      return false;
    });
  }

  private fail(file: string, error: unknown): void {
    if (causeOf(error) !== 'ENOTDIR') this.obstacles.set(file, `it cannot be read (${causeOf(error)})`);
  }
}
