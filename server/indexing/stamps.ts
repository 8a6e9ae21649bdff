// The stamp that each file had when it was read.
import { PathTable } from '../graph/path-table.ts';

export class Stamps extends Map<string, string> {
  private table = PathTable.of<string>();
  private changed = new Map<string, string | undefined>();

  override set(path: string, stamp: string): this {
    this.changed.set(path, stamp);
    return super.set(path, stamp);
  }

  override delete(path: string): boolean {
    this.changed.set(path, undefined);
    return super.delete(path);
  }

  /** As they are now, at the cost of what has changed since the last call. */
  frozen(): PathTable<string> {
    this.table = this.table.with(this.changed);
    this.changed = new Map();
    return this.table;
  }
}
