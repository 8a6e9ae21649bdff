/** A set of nodes at one bit each. Making one costs next to nothing, even in a network of a million. */
export class NodeSet {
  /** In the order they were added in. */
  nodes: number[] = [];
  private readonly bits: Int32Array;

  constructor(size: number) {
    this.bits = new Int32Array((size >> 5) + 1);
  }

  has(node: number): boolean {
    return (this.bits[node >> 5]! & (1 << node)) !== 0;
  }

  /** Returns whether the node is new. */
  add(node: number): boolean {
    if (this.has(node)) return false;
    this.bits[node >> 5]! |= 1 << node;
    this.nodes.push(node);
    return true;
  }

  clear(): void {
    // Past a few nodes, wiping every word is faster than finding theirs.
    if (this.nodes.length > this.bits.length >> 4) this.bits.fill(0);
    else for (const node of this.nodes) this.bits[node >> 5] = 0;
    this.nodes = [];
  }
}
