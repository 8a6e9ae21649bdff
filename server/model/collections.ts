/** The empty list of objects. V8 takes `[]` for a list of numbers, and compiles again the code that then meets both. */
export const NONE = [null].slice(1) as readonly unknown[] as readonly never[];

/** Adds a value to the list under a key. */
export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const list = map.get(key);
  if (list) list.push(value);
  else map.set(key, [value]);
}

/** The map under a key, which is made if there is none. */
export function tableIn<A, B, V>(tables: Map<A, Map<B, V>>, key: A): Map<B, V> {
  let table = tables.get(key);
  if (!table) tables.set(key, (table = new Map<B, V>()));
  return table;
}

/** The value under a key, which is made if there is none. */
export function cached<K, V>(
  known: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  let value = known.get(key);
  if (value === undefined) known.set(key, (value = make()));
  return value;
}

export function groupBy<K, V>(values: Iterable<V>, keyOf: (value: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const value of values) append(groups, keyOf(value), value);
  return groups;
}

/** Like `Array.prototype.flatMap`, which V8 runs many times slower than a loop. Resolution uses this one. */
export function flatMap<T, U>(items: readonly T[], expand: (item: T, index: number) => U | readonly U[]): U[] {
  const all: U[] = [];
  for (let index = 0; index < items.length; index++) {
    const found = expand(items[index]!, index);
    if (!Array.isArray(found)) all.push(found as U);
    else for (let at = 0; at < found.length; at++) all.push(found[at]);
  }
  return all;
}

/** Without repeats, in order of first appearance. */
export const unique = <T>(values: Iterable<T>): T[] => [...new Set(values)];

/** Returns whether it is asked about a value for the first time. */
export function firstTime(): (value: unknown) => boolean {
  const seen = new Set<unknown>();
  return (value) => seen.size < seen.add(value).size;
}

/** The first value with each key. */
export function uniqueBy<T>(values: readonly T[], keyOf: (value: T) => unknown): T[] {
  return Array.from(groupBy(values, keyOf).values(), ([first]) => first!);
}

/** What some steps lead to from a start, nearest first and without the start. */
export function reachable<T>(start: T, step: (from: T) => readonly T[]): T[] {
  const found = new Set([start]);
  for (const each of found) for (const next of step(each)) found.add(next);
  return [...found].slice(1);
}

export function sameItems<T>(a: ArrayLike<T>, b: ArrayLike<T>): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

const RECENT_MASK = 0xfff;
/** Where the last value with these low bits was put. What an earlier call left is checked like the rest. */
const recentPlaces = new Int32Array(RECENT_MASK + 1);

/** Ascending and without repeats. For thousands of hashes, this is several times faster than a set. */
export function distinctInts(values: readonly number[]): Int32Array {
  const kept = new Int32Array(values.length);
  let length = 0;
  // Most are repeats, and dropping nearly all of those first leaves far fewer to sort.
  for (let index = 0; index < values.length; index++) {
    const value = values[index]!;
    const place = recentPlaces[value & RECENT_MASK]!;
    if (place >= length || kept[place] !== value) kept[(recentPlaces[value & RECENT_MASK] = length++)] = value;
  }
  const sorted = kept.subarray(0, length).sort();
  let count = 0;
  for (let index = 0; index < length; index++) {
    if (count === 0 || sorted[index] !== sorted[count - 1]) sorted[count++] = sorted[index]!;
  }
  return sorted.subarray(0, count);
}

/** The words of a text, for a list of names that is written as one. */
export const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));
