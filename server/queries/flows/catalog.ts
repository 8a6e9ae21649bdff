// Gives each symbol a small number that stays the same from one graph to the next, so that what was
// worked out for a file can be kept for as long as the file's entry is.
import { hashText, mix } from '../../model/hash.ts';
import type { Patterns } from './patterns.ts';

/** A second hash that is independent of `hashText`. */
function rehash(text: string): number {
  let hash = text.length;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

/** Numbers depend on the order in which files were seen, so no answer may be sorted by them. */
export class Catalog {
  /** Symbol ids, and the other things that are linked: files, external callees and unbound names. */
  readonly keys: string[] = [];
  /** Two hashes of each key, which unlike its number are the same in every process. */
  readonly low: number[] = [];
  readonly high: number[] = [];
  private readonly numbers = new Map<string, number>();

  constructor(readonly patterns: Patterns) {}

  add(key: string): number {
    let node = this.numbers.get(key);
    if (node === undefined) {
      this.numbers.set(key, (node = this.keys.push(key) - 1));
      this.low.push(hashText(key));
      this.high.push(rehash(key));
    }
    return node;
  }

  find(key: string): number | undefined {
    return this.numbers.get(key);
  }
}
