// A jar's classes. Only its table of contents and the classes that are asked for are read, and no file stays open.
import fs from 'node:fs';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { tableIn } from '../../model/collections.ts';
import { MAX_FILE_BYTES } from '../../model/limits.ts';
import { baseOf, dirOf } from '../../model/paths.ts';
import { statOf } from '../../workspace/stamp.ts';

/** A jar with more is not read. */
const MAX_ENTRIES = 500_000;
const WINDOW_BYTES = 128 * 1024;

/** This leaves out `META-INF`, `module-info` and the unnamed package, which nothing can import. */
const CLASS = /^((?:[\p{L}\p{N}_$]+\/){1,64}[\p{L}\p{N}_$]+)\.class$/u;

/** Answers the many small reads of a table of contents from few large ones. */
class Reader extends yauzl.RandomAccessReader {
  private readonly file: string;
  private window = { start: 0, bytes: Buffer.alloc(0) };

  constructor(file: string) {
    super();
    this.file = file;
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return fs.createReadStream(this.file, { start, end: end - 1 });
  }

  override read(into: Buffer, offset: number, length: number, position: number, done: (error: Error | null) => void) {
    this.bytesAt(position, length).then((bytes) => {
      done(bytes.copy(into, offset) < length ? new Error('the archive is cut short') : null);
    }, done);
  }

  private async bytesAt(position: number, length: number): Promise<Buffer> {
    let { start, bytes } = this.window;
    if (position < start || position + length > start + bytes.length) {
      start = position;
      const space = Buffer.allocUnsafe(Math.max(length, WINDOW_BYTES));
      const handle = await fs.promises.open(this.file);
      const { bytesRead } = await handle.read(space, 0, space.length, start).finally(() => handle.close());
      bytes = space.subarray(0, bytesRead);
      this.window = { start, bytes };
    }
    return bytes.subarray(position - start, position - start + length);
  }
}

const openZip = promisify<Reader, number, yauzl.Options, ZipFile>(yauzl.fromRandomAccessReader);

interface Contents {
  zip?: ZipFile;
  /** By folder, and then by the class's name in it. */
  classes: Map<string, Map<string, Entry>>;
}

/** A jar that is damaged has no classes, which then count as not installed. */
async function contentsOf(file: string): Promise<Contents> {
  const stats = statOf(file, { follow: true });
  const classes: Contents['classes'] = new Map();
  if (!stats?.isFile()) return { classes };
  try {
    const zip = await openZip(new Reader(file), stats.size, {
      autoClose: false,
      lazyEntries: true,
      decodeStrings: false,
    });
    if (zip.entryCount > MAX_ENTRIES) return { classes };
    for await (const entry of zip.eachEntry()) {
      const name = CLASS.exec(entry.fileNameRaw.toString())?.[1];
      if (name) tableIn(classes, dirOf(name)).set(baseOf(name), entry);
    }
    return { zip, classes };
  } catch {
    return { classes: new Map() };
  }
}

/** A class goes by its binary name, such as `java/util/Map$Entry`. */
export class Jar {
  private readonly file: string;
  private contents?: Promise<Contents>;

  constructor(file: string) {
    this.file = file;
  }

  /** Most jars are asked nothing else, so this keeps nothing. */
  async folders(): Promise<string[]> {
    return [...(await contentsOf(this.file)).classes.keys()];
  }

  private open(): Promise<Contents> {
    return (this.contents ??= contentsOf(this.file));
  }

  async classesIn(dir: string): Promise<string[]> {
    return [...((await this.open()).classes.get(dir)?.keys() ?? [])];
  }

  async has(name: string): Promise<boolean> {
    return (await this.open()).classes.get(dirOf(name))?.has(baseOf(name)) ?? false;
  }

  /** The library stops inflating at the size that the entry states. */
  async read(name: string): Promise<Buffer | undefined> {
    const { zip, classes } = await this.open();
    const entry = classes.get(dirOf(name))?.get(baseOf(name));
    if (entry && entry.uncompressedSize > MAX_FILE_BYTES) throw new Error('the class is too large');
    return entry && buffer(await zip!.openReadStreamPromise(entry));
  }
}
