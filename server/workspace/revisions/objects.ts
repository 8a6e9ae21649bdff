// Reads trees, the index and blobs with git's plumbing. None of these commands reads a checked-out
// file, so no filter, diff driver or file monitor from the repository's config can run.
import { createHash, type Hash } from 'node:crypto';
import { UserError } from '../../model/errors.ts';
import { git } from '../git.ts';

/** What a revision holds under the root, by path from the root. */
export interface Listing {
  /** The object id of each regular file. */
  blobs: ReadonlyMap<string, string>;
  /** Symbolic links and submodules, whose content a revision does not hold. */
  links: ReadonlySet<string>;
}

export const EMPTY_LISTING: Listing = { blobs: new Map(), links: new Set() };

/** Splits records of the form `field field field<tab>path`. */
function recordsOf(output: Buffer): { fields: string[]; path: string }[] {
  const records = output.toString().split('\0').slice(0, -1);
  return records.map((record) => {
    const tab = record.indexOf('\t');
    return { fields: record.slice(0, tab).split(' '), path: record.slice(tab + 1) };
  });
}

function listingOf(records: ReturnType<typeof recordsOf>, idField: number): Listing {
  const blobs = new Map<string, string>();
  const links = new Set<string>();
  for (const { fields, path } of records) {
    if (fields[0]!.startsWith('100')) blobs.set(path, fields[idField]!);
    else links.add(path);
  }
  return { blobs, links };
}

export async function listCommit(root: string, commit: string): Promise<Listing> {
  return listingOf(recordsOf(await git(root, ['ls-tree', '-r', '-z', commit])), 2);
}

/** `git commit -a` and `git commit PATH` stage into an index of their own, which a hook is told as `indexFile`. */
export async function listIndex(root: string, indexFile?: string): Promise<Listing> {
  const env = indexFile === undefined ? undefined : { GIT_INDEX_FILE: indexFile };
  const records = recordsOf(await git(root, ['ls-files', '--stage', '-z'], { env }));
  const conflict = records.find(({ fields }) => fields[2] !== '0');
  if (conflict) throw new UserError(`cannot read what is staged: ${conflict.path} has an unresolved conflict`);
  return listingOf(records, 1);
}

/** The tracked paths that a sparse checkout may leave off the disk. */
export async function listSparse(root: string): Promise<string[]> {
  const records = (await git(root, ['ls-files', '-t', '-z'])).toString().split('\0');
  return records.flatMap((record) => (record.startsWith('S ') ? record.slice(2) : []));
}

/** Those of the paths that git ignores. It exits with 1 when there are none. */
export async function listIgnored(root: string, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const output = await git(root, ['check-ignore', '-z', '--stdin'], { input: paths.join('\0') }).then(String, () => '');
  return output.split('\0').slice(0, -1);
}

/** Give it a blob's content to get its id, by the same algorithm as the id `like`. */
export const blobHash = (size: number, like: string): Hash =>
  createHash(like.length === 40 ? 'sha1' : 'sha256').update(`blob ${size}\0`);

export const blobId = (content: string | Buffer, like: string): string =>
  blobHash(Buffer.byteLength(content), like).update(content).digest('hex');

/** Reads the line `id type size` that git prints for each object. */
function sizeIn(header: string): number {
  const [id, type, size] = header.split(' ');
  if (type !== 'blob') throw new UserError(`git object ${id} is missing: the clone is partial or damaged`);
  return Number(size);
}

const asInput = (ids: readonly string[]) => ({ input: `${ids.join('\n')}\n` });

export async function blobSizes(root: string, ids: readonly string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const headers = (await git(root, ['cat-file', '--batch-check'], asInput(ids))).toString().split('\n');
  return new Map(ids.map((id, index) => [id, sizeIn(headers[index]!)]));
}

export async function readBlobs(root: string, ids: readonly string[]): Promise<Map<string, Buffer>> {
  if (ids.length === 0) return new Map();
  const output = await git(root, ['cat-file', '--batch'], asInput(ids));
  const blobs = new Map<string, Buffer>();
  let offset = 0;
  for (const id of ids) {
    const start = output.indexOf('\n', offset) + 1;
    const end = start + sizeIn(output.toString('latin1', offset, start - 1));
    blobs.set(id, output.subarray(start, end));
    offset = end + 1;
  }
  return blobs;
}
