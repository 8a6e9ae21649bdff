// Reads blobs with git's plumbing, which runs no filter, and fetches none that the clone lacks.
import { createHash, type Hash } from 'node:crypto';
import { UserError } from '../../model/errors.ts';
import { git } from '../git.ts';

/** Give it a blob's content to get its id, by the same algorithm as the id `like`. */
export const blobHash = (size: number, like: string): Hash =>
  createHash(like.length === 40 ? 'sha1' : 'sha256').update(`blob ${size}\0`);

export const blobId = (content: string | Buffer, like: string): string =>
  blobHash(Buffer.byteLength(content), like).update(content).digest('hex');

export const LACKING = 'its content is not in this clone';

export const missingObject = (id: string): UserError =>
  new UserError(`git object ${id} is missing: the clone is partial or damaged`);

const asInput = (ids: readonly string[]) => ({ input: `${ids.join('\n')}\n` });

async function sizesOf(dir: string, ids: readonly string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const output = (await git(dir, ['cat-file', '--batch-check'], asInput(ids))).toString();
  return new Map(Array.from(output.matchAll(/^(\w+) blob (\d+)$/gm), ([, id, size]) => [id!, Number(size)]));
}

/** Of those that the clone has. */
export function blobSizes(dir: string, ids: readonly string[]): Promise<Map<string, number>> {
  // Kept from fetching an object of a partial clone, `cat-file` gives up on the whole batch.
  return sizesOf(dir, ids).catch(async () => {
    const args = ['rev-list', '--objects', '--missing=allow-any', '--ignore-missing', '--stdin'];
    return sizesOf(dir, (await git(dir, args, asInput(ids))).toString().match(/^\w+/gm) ?? []);
  });
}

export async function readBlobs(dir: string, ids: readonly string[]): Promise<Map<string, Buffer>> {
  if (ids.length === 0) return new Map();
  const output = await git(dir, ['cat-file', '--batch'], asInput(ids));
  const blobs = new Map<string, Buffer>();
  let offset = 0;
  for (const id of ids) {
    const start = output.indexOf('\n', offset) + 1;
    const [, type, size] = output.toString('latin1', offset, start - 1).split(' ');
    if (type !== 'blob') throw missingObject(id);
    blobs.set(id, output.subarray(start, start + Number(size)));
    offset = start + Number(size) + 1;
  }
  return blobs;
}
