// Breadth-first searches from up to 32 starts at once, each with a bit of its own. A change of many symbols asks
// the same question of each, and searches that meet at a node go on from there as one.
import type { Task } from '../../scheduler/task.ts';
import type { Adjacency } from './adjacency.ts';

const WIDTH = 32;
const ARRIVALS_PER_STEP = 4096;

/** As many at a time as one `Waves` takes. */
export const batchesOf = <T>(items: readonly T[]): T[][] =>
  Array.from({ length: Math.ceil(items.length / WIDTH) }, (_, at) => items.slice(at * WIDTH, (at + 1) * WIDTH));

/** The first of the searches in a mask. */
export const firstIn = (mask: number): number => 31 - Math.clz32(mask & -mask);

export function eachIn(mask: number, visit: (search: number) => unknown): void {
  for (let rest = mask; rest !== 0; rest &= rest - 1) visit(firstIn(rest));
}

export type Visitor = (node: number, mask: number, depth: number) => unknown;

/** Which searches have come to each node. */
export class Marks {
  /** Those that any has come to. */
  nodes: number[] = [];
  readonly masks: Int32Array;

  constructor(size: number) {
    this.masks = new Int32Array(size);
  }

  /** Returns the searches that are new there. */
  add(node: number, mask: number): number {
    const known = this.masks[node]!;
    if (known === 0 && mask !== 0) this.nodes.push(node);
    this.masks[node] = known | mask;
    return mask & ~known;
  }

  /** Marks all that some links lead to from a node, at any distance, and visits what is new. */
  flood(links: Adjacency, start: number, mask: number, visit: (node: number, mask: number) => unknown): void {
    const pending = [start, mask];
    for (let index = 0; index < pending.length; index += 2) {
      const node = pending[index]!;
      for (let at = links.offsets[node]!; at < links.offsets[node + 1]!; at++) {
        const fresh = this.add(links.targets[at]!, pending[index + 1]!);
        if (fresh === 0) continue;
        pending.push(links.targets[at]!, fresh);
        visit(links.targets[at]!, fresh);
      }
    }
  }

  /** For each search, how many of its nodes pass a test. */
  count(counts: (node: number) => boolean = () => true): Int32Array {
    const byMask = new Map<number, number>();
    for (const node of this.nodes)
      if (counts(node)) byMask.set(this.masks[node]!, (byMask.get(this.masks[node]!) ?? 0) + 1);
    const totals = new Int32Array(WIDTH);
    for (const [mask, count] of byMask) eachIn(mask, (search) => (totals[search]! += count));
    return totals;
  }

  clear(): void {
    for (const node of this.nodes) this.masks[node] = 0;
    this.nodes = [];
  }
}

export class Waves {
  readonly seen: Marks;
  /** In threes: a node, the searches that came to it together, and at what depth. Valid up to `end`. */
  private readonly arrivals: number[] = [];
  private end = 0;
  private depth = 0;
  /** Where the arrivals at that depth begin. */
  private level = 0;
  /** The end of each node's last arrival. */
  private readonly latest: Int32Array;

  /** What `along` leads to is reached in the same step. */
  constructor(
    size: number,
    private readonly along?: Adjacency,
  ) {
    this.seen = new Marks(size);
    this.latest = new Int32Array(size);
  }

  private readonly arrive = (node: number, mask: number): void => {
    const { arrivals, latest } = this;
    if (latest[node]! > this.level) arrivals[latest[node]! - 2]! |= mask;
    else {
      arrivals[this.end++] = node;
      arrivals[this.end++] = mask;
      arrivals[this.end++] = this.depth;
      latest[node] = this.end;
    }
  };

  /** Starts some searches at a node, or while they spread, leads them on to it. */
  add(node: number, mask: number): void {
    const fresh = this.seen.add(node, mask);
    if (fresh === 0) return;
    this.arrive(node, fresh);
    if (this.along?.degree(node)) this.seen.flood(this.along, node, fresh, this.arrive);
  }

  follow({ offsets, targets }: Adjacency, node: number, mask: number): void {
    for (let at = offsets[node]!; at < offsets[node + 1]!; at++) this.add(targets[at]!, mask);
  }

  /** `expand` adds the nodes that are one step on. */
  *spread(expand: Visitor, most = Infinity): Task<void> {
    const { arrivals } = this;
    for (let index = 0; index < this.end; index += 3) {
      if (index === this.level) {
        if (this.depth === most) return;
        this.level = this.end;
        this.depth++;
      }
      expand(arrivals[index]!, arrivals[index + 1]!, this.depth - 1);
      if (index % (3 * ARRIVALS_PER_STEP) === 0) yield;
    }
  }

  /** Nearest first. */
  replay(visit: Visitor): void {
    const { arrivals } = this;
    for (let index = 0; index < this.end; index += 3)
      visit(arrivals[index]!, arrivals[index + 1]!, arrivals[index + 2]!);
  }

  clear(): void {
    for (const node of this.seen.nodes) this.latest[node] = 0;
    this.seen.clear();
    this.end = this.depth = this.level = 0;
  }
}
