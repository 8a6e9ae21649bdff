// The facts of installed files, by content, for all of a user's repositories. A failure here costs only time.
import fs from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import { BUILD_ID } from '../model/version.ts';
import { cacheDirOf, makePrivateDir } from './cache-dir.ts';

/** A checksum follows the facts, since another process may be writing the file, or may have died while it did. */
const CHECKSUM_BYTES = 4;

export class PackageCache {
  private readonly dir: string;
  private isUsable?: boolean;

  constructor(home?: string) {
    this.dir = cacheDirOf(`packages ${BUILD_ID}`, home);
  }

  private fileOf(hash: string): string | undefined {
    if (this.isUsable === undefined) {
      this.isUsable = false;
      makePrivateDir(this.dir);
      fs.utimesSync(this.dir, new Date(), new Date());
      this.isUsable = true;
    }
    return this.isUsable ? path.join(this.dir, `facts.${Buffer.from(hash, 'base64url').toString('hex')}`) : undefined;
  }

  get(hash: string): Uint8Array | undefined {
    try {
      const stored = fs.readFileSync(this.fileOf(hash) ?? '');
      const facts = stored.subarray(0, -CHECKSUM_BYTES);
      return facts.length > 0 && crc32(facts) === stored.readUInt32LE(facts.length) ? facts : undefined;
    } catch {
      return undefined;
    }
  }

  put(hash: string, facts: Uint8Array): void {
    const checksum = Buffer.alloc(CHECKSUM_BYTES);
    checksum.writeUInt32LE(crc32(facts));
    try {
      fs.writeFileSync(this.fileOf(hash) ?? '', Buffer.concat([facts, checksum]));
    } catch {
      // The file is parsed again the next time.
    }
  }
}
