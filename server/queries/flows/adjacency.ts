// The links of one relation in one direction, as two flat arrays.

export class Adjacency {
  /** The neighbours of node `n` are `targets[offsets[n]]` up to `targets[offsets[n + 1]]`. */
  readonly offsets: Int32Array;
  readonly targets: Int32Array;

  /** Each list holds pairs. Neighbours keep the order of the lists. */
  constructor(size: number, lists: readonly Int32Array[], reversed: boolean) {
    const [source, target] = reversed ? [1, 0] : [0, 1];
    const offsets = new Int32Array(size + 2);
    for (const pairs of lists) for (let at = 0; at < pairs.length; at += 2) offsets[pairs[at + source]! + 2]!++;
    for (let node = 2; node < offsets.length; node++) offsets[node]! += offsets[node - 1]!;
    const targets = new Int32Array(offsets[size + 1]!);
    for (const pairs of lists) {
      for (let at = 0; at < pairs.length; at += 2) targets[offsets[pairs[at + source]! + 1]!++] = pairs[at + target]!;
    }
    this.offsets = offsets;
    this.targets = targets;
  }

  of(node: number): Int32Array {
    return this.targets.subarray(this.offsets[node], this.offsets[node + 1]);
  }

  degree(node: number): number {
    return this.offsets[node + 1]! - this.offsets[node]!;
  }
}
