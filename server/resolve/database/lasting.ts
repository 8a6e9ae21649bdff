// What a memo needs to outlive its update. An edit would otherwise work through all the declarations that its file
// uses again, and those are more in a larger repository. A value is kept for as long as none of its look-ups has
// another answer, and no file that one of them gave has been replaced. That is checked when the value is next needed.
//
// The values that nobody needs again would keep replaced files alive. So all in which the repository had a part are
// dropped now and then, and only those of packages and models stay.
import type { SourceFile } from '../../graph/source-file.ts';
import { Key } from './keys.ts';

/** These bound memory, and cannot change a result. */
const MAX_OUR_VALUES = 50_000;
const MAX_CHANGED_KEYS = 50_000;

/** Of the facts of replaced files. A larger graph has more to work out again. */
const allowanceFor = (files: number): number => Math.min(8192, 512 + 2 * files) * 1024;

/** Whether a key of the memo is plain data, or a type, declaration or file with nothing of the repository in it. */
export function isForeignKey(key: unknown): boolean {
  if (typeof key !== 'object') return true;
  const { isOursOrDerived, isOurs, file } = key as {
    isOursOrDerived?: boolean;
    isOurs?: boolean;
    file?: { isOursOrDerived: boolean };
  };
  return (isOursOrDerived ?? isOurs ?? file?.isOursOrDerived) === false;
}

export class Lasting {
  /** Numbers the updates. */
  update = 0;
  /** For each look-up, the last update that could change its answer. */
  private readonly changedIn = new Map<number, number>();
  private readonly replaced = new Set<SourceFile>();
  private replacedBytes = 0;
  private ours: [table: Map<unknown, unknown>, key: unknown, value: unknown][] = [];

  /** Begins an update. Returns whether the memo is still worth keeping. */
  advance(keys: ReadonlySet<number>, replaced: readonly SourceFile[]): boolean {
    if (keys.has(Key.installed) || this.changedIn.size + keys.size > MAX_CHANGED_KEYS) return false;
    this.update++;
    for (const key of keys) this.changedIn.set(key, this.update);
    for (const file of replaced) {
      this.replaced.add(file);
      this.replacedBytes += file.facts.bytes.length;
    }
    return true;
  }

  hasChanged(key: number, since: number): boolean {
    return (this.changedIn.get(key) ?? 0) > since;
  }

  anyReplaced(files: readonly SourceFile[]): boolean {
    return files.some((file) => this.replaced.has(file));
  }

  /** Notes an entry of a table in which the repository had a part. */
  noteOurs(table: Map<unknown, unknown>, key: unknown): void {
    this.ours.push([table, key, table.get(key)]);
  }

  /** Drops those entries if it is time to, and says whether it was. */
  sweep(files: number): boolean {
    if (this.ours.length <= MAX_OUR_VALUES && this.replacedBytes <= allowanceFor(files)) return false;
    for (const [table, key, value] of this.ours) if (table.get(key) === value) table.delete(key);
    this.ours = [];
    this.replaced.clear();
    this.replacedBytes = 0;
    return true;
  }
}
