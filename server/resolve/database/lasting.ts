// What a memo needs to outlive its update. An edit to a file that uses a large package would otherwise work through
// that package's declarations again. A value is kept if no declaration of the repository had a part in it, and for as
// long as none of the look-ups of the kept values has another answer.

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
  /** The look-ups that the kept values made. */
  readonly keys = new Set<number>();
  private passing: [Map<unknown, unknown>, unknown][] = [];

  /** Marks an entry of a table as good for this update only. */
  drop(table: Map<unknown, unknown>, key: unknown): void {
    this.passing.push([table, key]);
  }

  /** Ends an update. */
  sweep(): void {
    for (const [table, key] of this.passing) table.delete(key);
    this.passing = [];
  }

  survives(changed: ReadonlySet<number>): boolean {
    for (const key of changed) if (this.keys.has(key)) return false;
    return true;
  }
}
