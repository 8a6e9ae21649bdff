// Breadth-first walks over the calls of a network. A call that dispatches reaches the method it names
// and that method's overriders in the same step. Test doubles are left out of dispatch.
import type { Adjacency } from './adjacency.ts';
import type { Network } from './network.ts';
import { Trait } from './outline.ts';

const MAX_FLOW_DEPTH = 15;

/** Reuses its arrays, so what one walk found is valid until the next. */
export class CallWalker {
  /** How many nodes the last walk found. The arrays are in the order they were found in. */
  count = 0;
  readonly nodes: Int32Array;
  readonly depths: Uint8Array;
  /** The position of the node that each was reached from, or -1. */
  readonly parents: Int32Array;
  /** 1 for a node that was reached as an overrider. */
  readonly dispatched: Uint8Array;
  private readonly network: Network;
  private readonly seen: Int32Array;
  private readonly expanded: Int32Array;
  private stamp = 0;

  constructor(network: Network) {
    const { size } = network;
    this.network = network;
    this.nodes = new Int32Array(size);
    this.depths = new Uint8Array(size);
    this.parents = new Int32Array(size);
    this.dispatched = new Uint8Array(size);
    this.seen = new Int32Array(size);
    this.expanded = new Int32Array(size);
  }

  private start(seeds: Iterable<number>): void {
    this.stamp++;
    this.count = 0;
    for (const seed of seeds) this.visit(seed, -1, 0);
  }

  private visit(node: number, parent: number, dispatched: number): void {
    if (this.seen[node] === this.stamp) return;
    this.seen[node] = this.stamp;
    this.nodes[this.count] = node;
    this.parents[this.count] = parent;
    this.dispatched[this.count] = dispatched;
    this.depths[this.count++] = parent < 0 ? 0 : this.depths[parent]! + 1;
  }

  private visitAll({ offsets, targets }: Adjacency, node: number, parent: number): void {
    for (let at = offsets[node]!; at < offsets[node + 1]!; at++) this.visit(targets[at]!, parent, 0);
  }

  /** What `links` lead to from a method at any distance, less what this walk has already been given. */
  private closure(links: Adjacency, method: number): number[] {
    if (this.expanded[method] === this.stamp) return [];
    this.expanded[method] = this.stamp;
    const found = [method];
    for (const each of found) {
      for (const next of links.of(each)) {
        if (this.expanded[next] !== this.stamp) found.push(next);
        this.expanded[next] = this.stamp;
      }
    }
    return found.slice(1);
  }

  /** Walks the flow of an entry point. */
  forward(entry: number): this {
    const { network } = this;
    const { offsets, targets } = network.links('out', 'calls');
    const exactCalls = network.links('out', 'exactCalls');
    const overriders = network.links('out', 'overriders');
    this.start([entry]);
    for (let index = 0; index < this.count && this.depths[index]! < MAX_FLOW_DEPTH; index++) {
      const node = this.nodes[index]!;
      for (let at = offsets[node]!; at < offsets[node + 1]!; at++) {
        const callee = targets[at]!;
        this.visit(callee, index, 0);
        if (overriders.degree(callee) === 0) continue;
        for (const each of this.closure(overriders, callee)) {
          if (!network.is(each, Trait.TestCode)) this.visit(each, index, 1);
        }
      }
      this.visitAll(exactCalls, node, index);
    }
    return this;
  }

  /** Finds exactly the nodes whose forward walk would meet one of the seeds. */
  backward(seeds: Iterable<number>): Int32Array {
    const { network } = this;
    const callers = network.links('in', 'calls');
    const exactCallers = network.links('in', 'exactCalls');
    const bases = network.links('in', 'overriders');
    this.start(seeds);
    for (let index = 0; index < this.count && this.depths[index]! < MAX_FLOW_DEPTH; index++) {
      const node = this.nodes[index]!;
      this.visitAll(callers, node, index);
      this.visitAll(exactCallers, node, index);
      if (bases.degree(node) === 0 || network.is(node, Trait.TestCode)) continue;
      for (const base of this.closure(bases, node)) this.visitAll(callers, base, index);
    }
    return this.nodes.subarray(0, this.count);
  }
}
