// What blobs would be as files, as far as that can be told without running a filter.
import path from 'node:path';
import { groupBy, unique } from '../../model/collections.ts';
import { MAX_FILE_BYTES } from '../../model/limits.ts';
import { UNREADABLE, type Content, type Obstacle } from '../finding.ts';
import { readBytes, statOf } from '../stamp.ts';
import { decodeText } from '../text.ts';
import { Checkout } from './checkout.ts';
import { conversionsOf, FILTERED } from './conversions.ts';
import { blobSizes, LACKING, readBlobs } from './objects.ts';
import { Mode, type Item } from './trees.ts';

export interface Blob extends Item {
  /** The directory in which git finds it: the root, or a submodule. */
  dir: string;
  /** Its path from there. */
  file: string;
}

export const NOT_IN_CLONE: Obstacle = { obstacle: `${UNREADABLE} (${LACKING})` };
const IN_FILTERED_FORM: Obstacle = { obstacle: `${UNREADABLE} (${FILTERED})` };

const BATCH_BYTES = 8 * MAX_FILE_BYTES;

/** A batch is read when the first of its blobs is asked for. */
function contentsOf(dir: string, sizes: ReadonlyMap<string, number>): Map<string, Content> {
  const contents = new Map<string, Content>();
  let open: { ids: string[]; bytes: number; blobs?: Promise<Map<string, Buffer>> } | undefined;
  for (const [id, size] of sizes) {
    const isLarge = size > MAX_FILE_BYTES;
    if (!open || open.bytes > BATCH_BYTES) open = { ids: [], bytes: 0 };
    const batch: typeof open = isLarge ? { ids: [], bytes: 0 } : open;
    batch.ids.push(id);
    batch.bytes += size;
    contents.set(id, { size, read: async () => (await (batch.blobs ??= readBlobs(dir, batch.ids))).get(id)! });
  }
  return contents;
}

function onDisk({ dir, file }: Blob): Content | undefined {
  const stats = statOf(path.join(dir, file));
  return stats?.isFile() ? { size: stats.size, read: async () => readBytes(path.join(dir, file)) } : undefined;
}

/** A filter that only tidies leaves a blob that can be read. One that encrypts, or stores a pointer, shares few words with the file. */
async function resembles(stored: Content, file: Content | undefined): Promise<boolean> {
  if (!file || Math.max(stored.size, file.size) > MAX_FILE_BYTES) return false;
  const wordsOf = async (content: Content) => new Set(decodeText(await content.read()).match(/\w{2,}/g));
  const [words, known] = await Promise.all([wordsOf(stored), wordsOf(file).catch(() => new Set())]);
  return [...words].filter((word) => known.has(word)).length * 2 >= words.size;
}

export interface OpenedBlobs {
  found: Map<Blob, Content | Obstacle>;
  /** Those that go through a filter. What is found for them depends on the disk. */
  filtered: Set<Blob>;
}

async function openIn(dir: string, blobs: readonly Blob[], { found, filtered }: OpenedBlobs): Promise<void> {
  const files = blobs.flatMap(({ file, mode }) => (mode === Mode.link ? [] : file));
  const [sizes, conversions] = await Promise.all([
    blobSizes(dir, unique(blobs.map(({ id }) => id))),
    conversionsOf(dir, files),
  ]);
  const contents = contentsOf(dir, sizes);
  for (const blob of blobs) found.set(blob, contents.get(blob.id) ?? NOT_IN_CLONE);

  const hidden = blobs.filter(({ file }) => conversions.get(file)?.isFiltered);
  if (hidden.length === 0) return;
  const checkout = await Checkout.open(dir);
  const held = await checkout.holding(hidden.map((blob) => [blob.file, blob]));
  for (const blob of hidden) {
    filtered.add(blob);
    const stored = contents.get(blob.id);
    const file = checkout.stat(blob.file) && onDisk(blob);
    if (file && held.has(blob.file)) found.set(blob, file);
    else if (stored && !(await resembles(stored, file))) found.set(blob, IN_FILTERED_FORM);
  }
}

export async function openBlobs(blobs: Iterable<Blob>): Promise<OpenedBlobs> {
  const opened: OpenedBlobs = { found: new Map(), filtered: new Set() };
  for (const [dir, group] of groupBy([...blobs], (blob) => blob.dir)) await openIn(dir, group, opened);
  return opened;
}
