// An immutable map from paths, whose versions share what they have in common. All versions give a path the same number,
// from one native map, and each keeps its values by number in chunks. So a look-up is several times quicker than in
// a library's hash trie or search tree, and a change or a comparison touches only the chunks that differ.
//
// The numbers follow from history, so nothing shows them: iteration is in order of path.
import { cached } from '../model/collections.ts';
import { compareText } from '../model/hash.ts';

const CHUNK_BITS = 7;
const CHUNK_SIZE = 1 << CHUNK_BITS;
/** A number is never given again. Once the unused ones outnumber the others by this many, a table starts afresh. */
const MAX_SPARE_NUMBERS = 4096;

/** Only ever grows. */
class Numbering {
  readonly numbers = new Map<string, number>();
  readonly paths: string[] = [];
  private order: readonly number[] = [];

  numberOf(path: string): number {
    return cached(this.numbers, path, () => this.paths.push(path) - 1);
  }

  byPath(): readonly number[] {
    const { order, paths } = this;
    if (order.length === paths.length) return order;
    const added = Array.from({ length: paths.length - order.length }, (_, index) => order.length + index);
    return (this.order = [...order, ...added].toSorted((a, b) => compareText(paths[a]!, paths[b]!)));
  }
}

/** Must depend on the value alone. It is the key of its own result, so it must be the same function each time. */
export type Test<V> = (value: V) => unknown;

interface Selection<V> {
  paths: readonly string[];
  values?: readonly V[];
}

type Chunk<V> = (V | undefined)[];

export class PathTable<V extends object | string> {
  private readonly selections = new Map<Test<V>, Selection<V>>();

  private constructor(
    private readonly numbering: Numbering,
    private readonly chunks: readonly (Chunk<V> | undefined)[],
    readonly size: number,
  ) {}

  static of<V extends object | string>(pairs: Iterable<readonly [string, V]> = []): PathTable<V> {
    return new PathTable<V>(new Numbering(), [], 0).with(new Map(pairs));
  }

  private at(number: number): V | undefined {
    return this.chunks[number >> CHUNK_BITS]?.[number & (CHUNK_SIZE - 1)];
  }

  get(path: string): V | undefined {
    const number = this.numbering.numbers.get(path);
    return number === undefined ? undefined : this.at(number);
  }

  has(path: string): boolean {
    return this.get(path) !== undefined;
  }

  private list<T>(make: (path: string, value: V) => T): T[] {
    const items: T[] = [];
    for (const number of this.numbering.byPath()) {
      const value = this.at(number);
      if (value !== undefined) items.push(make(this.numbering.paths[number]!, value));
    }
    return items;
  }

  keys(): string[] {
    return this.list((path) => path);
  }

  values(): V[] {
    return this.list((_, value) => value);
  }

  [Symbol.iterator](): Iterator<[string, V]> {
    return this.list((path, value): [string, V] => [path, value]).values();
  }

  /** `undefined` removes a path. */
  with(changes: ReadonlyMap<string, V | undefined>): PathTable<V> {
    if (changes.size === 0) return this;
    const { numbering } = this;
    const chunks = [...this.chunks];
    let { size } = this;
    for (const [path, value] of changes) {
      if (this.get(path) === value) continue;
      const number = numbering.numberOf(path);
      const index = number >> CHUNK_BITS;
      if (chunks[index] === this.chunks[index])
        chunks[index] = chunks[index]?.slice() ?? Array.from({ length: CHUNK_SIZE });
      chunks[index]![number & (CHUNK_SIZE - 1)] = value;
      size += Number(value !== undefined) - Number(this.at(number) !== undefined);
    }
    let table = new PathTable(numbering, chunks, size);
    if (numbering.paths.length > 2 * size + MAX_SPARE_NUMBERS) table = PathTable.of(table);
    for (const [test, selection] of this.selections) table.selections.set(test, this.amend(selection, test, changes));
    return table;
  }

  private amend(selection: Selection<V>, test: Test<V>, changes: ReadonlyMap<string, V | undefined>): Selection<V> {
    const [added, removed] = [[] as string[], new Set<string>()];
    let isTouched = false;
    for (const [path, value] of changes) {
      const old = this.get(path);
      if (old === value) continue;
      const [was, is] = [old, value].map((each) => each !== undefined && test(each));
      if (was && !is) removed.add(path);
      if (is && !was) added.push(path);
      if (was || is) isTouched = true;
    }
    if (!isTouched) return selection;
    if (added.length + removed.size === 0) return { paths: selection.paths };
    return { paths: [...selection.paths.filter((path) => !removed.has(path)), ...added].toSorted(compareText) };
  }

  private selection(test: Test<V>): Selection<V> {
    return cached(this.selections, test, () => ({ paths: this.keys().filter((path) => test(this.get(path)!)) }));
  }

  /** Sorted. Later versions test only what changes, and give the same list for as long as it is right. */
  pathsWhere(test: Test<V>): readonly string[] {
    return this.selection(test).paths;
  }

  /** The values of `pathsWhere`. This list too is the same for as long as it is right, so it can key a cache. */
  where(test: Test<V>): readonly V[] {
    const selection = this.selection(test);
    return (selection.values ??= selection.paths.map((path) => this.get(path)!));
  }

  /** The paths whose values are not the same in the two tables, sorted. */
  changedSince(other: PathTable<V>): string[] {
    const changed: string[] = [];
    if (other.numbering !== this.numbering) {
      for (const [path, value] of this) if (other.get(path) !== value) changed.push(path);
      for (const path of other.keys()) if (!this.has(path)) changed.push(path);
      return changed.toSorted(compareText);
    }
    for (let index = 0; index < Math.max(this.chunks.length, other.chunks.length); index++) {
      if (this.chunks[index] === other.chunks[index]) continue;
      for (let number = index * CHUNK_SIZE; number < (index + 1) * CHUNK_SIZE; number++)
        if (this.at(number) !== other.at(number)) changed.push(this.numbering.paths[number]!);
    }
    return changed.toSorted(compareText);
  }
}
