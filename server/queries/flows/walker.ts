// Breadth-first walks over the calls of a network. A call that dispatches reaches the method it names
// and that method's overriders in the same step. Test doubles are left out of dispatch.
import type { Task } from '../../scheduler/task.ts';
import type { Adjacency } from './adjacency.ts';
import type { Network } from './network.ts';
import { NodeSet } from './node-set.ts';
import { Trait } from './outline.ts';
import { batchesOf, Marks, Waves } from './waves.ts';

const MAX_FLOW_DEPTH = 15;
const NODES_PER_STEP = 1024;

/** What `links` lead to from a method at any distance, less what the walk has already `expanded`. */
function closure(links: Adjacency, method: number, expanded: NodeSet): number[] {
  if (!expanded.add(method)) return [];
  const found = [method];
  for (const each of found) for (const next of links.of(each)) if (expanded.add(next)) found.push(next);
  return found.slice(1);
}

/** Reuses its arrays, so what one walk found is valid until the next. */
export class CallWalker {
  /** The arrays follow the order of `nodes`. */
  readonly depths: Uint8Array;
  /** The position of the node that each was reached from, or -1. */
  readonly parents: Int32Array;
  /** 1 for a node that was reached as an overrider. */
  readonly dispatched: Uint8Array;
  private readonly seen: NodeSet;
  private readonly expanded: NodeSet;

  constructor(private readonly network: Network) {
    const { size } = network;
    this.depths = new Uint8Array(size);
    this.parents = new Int32Array(size);
    this.dispatched = new Uint8Array(size);
    this.seen = new NodeSet(size);
    this.expanded = new NodeSet(size);
  }

  get nodes(): readonly number[] {
    return this.seen.nodes;
  }

  private visit(node: number, parent: number, dispatched: number): void {
    if (!this.seen.add(node)) return;
    const position = this.nodes.length - 1;
    this.parents[position] = parent;
    this.dispatched[position] = dispatched;
    this.depths[position] = parent < 0 ? 0 : this.depths[parent]! + 1;
  }

  /** Walks the flow of an entry point. */
  forward(entry: number): this {
    const { network } = this;
    const { offsets, targets } = network.links('out', 'calls');
    const exactCalls = network.links('out', 'exactCalls');
    const overriders = network.links('out', 'overriders');
    this.seen.clear();
    this.expanded.clear();
    this.visit(entry, -1, 0);
    const { nodes } = this;
    for (let index = 0; index < nodes.length && this.depths[index]! < MAX_FLOW_DEPTH; index++) {
      const node = nodes[index]!;
      for (let at = offsets[node]!; at < offsets[node + 1]!; at++) {
        const callee = targets[at]!;
        this.visit(callee, index, 0);
        if (overriders.degree(callee) === 0) continue;
        for (const each of closure(overriders, callee, this.expanded)) {
          if (!network.is(each, Trait.TestCode)) this.visit(each, index, 1);
        }
      }
      if (exactCalls.degree(node) > 0) for (const callee of exactCalls.of(node)) this.visit(callee, index, 0);
    }
    return this;
  }
}

/** Finds exactly the nodes whose forward walk would meet one of the seeds. */
export function* walkBackward(network: Network, seeds: readonly number[]): Task<number[]> {
  const callers = network.links('in', 'calls');
  const exactCallers = network.links('in', 'exactCalls');
  const bases = network.links('in', 'overriders');
  const [seen, expanded] = [new NodeSet(network.size), new NodeSet(network.size)];
  const found = seen.nodes;
  for (const seed of seeds) seen.add(seed);
  const visitAll = ({ offsets, targets }: Adjacency, node: number) => {
    for (let at = offsets[node]!; at < offsets[node + 1]!; at++) seen.add(targets[at]!);
  };
  let index = 0;
  for (let depth = 0; depth < MAX_FLOW_DEPTH; depth++) {
    for (const end = found.length; index < end; index++) {
      if (index % NODES_PER_STEP === NODES_PER_STEP - 1) yield;
      const node = found[index]!;
      visitAll(callers, node);
      visitAll(exactCallers, node);
      if (bases.degree(node) === 0 || network.is(node, Trait.TestCode)) continue;
      for (const base of closure(bases, node, expanded)) visitAll(callers, base);
    }
  }
  return found;
}

/** `walkBackward` from each of many symbols. Visits what each of `batchesOf` has found, with its first index. */
export function* walkBackwardFromEach(
  network: Network,
  ids: readonly string[],
  visit: (seen: Marks, start: number) => void,
): Task<void> {
  const callers = network.links('in', 'calls');
  const exactCallers = network.links('in', 'exactCalls');
  const bases = network.links('in', 'overriders');
  const [waves, expanded] = [new Waves(network.size), new Marks(network.size)];
  const dispatch = (base: number, mask: number) => waves.follow(callers, base, mask);
  let start = 0;
  for (const batch of batchesOf(ids)) {
    batch.forEach((id, at) => network.nodes([id]).forEach((node) => waves.add(node, 1 << at)));
    yield* waves.spread((node, mask) => {
      waves.follow(callers, node, mask);
      waves.follow(exactCallers, node, mask);
      if (bases.degree(node) > 0 && !network.is(node, Trait.TestCode)) expanded.flood(bases, node, mask, dispatch);
    }, MAX_FLOW_DEPTH);
    visit(waves.seen, start);
    start += batch.length;
    waves.clear();
    expanded.clear();
  }
}
