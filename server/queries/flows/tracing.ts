// Measures the flow of each entry point, reusing what an earlier trace measured.
//
// A flow depends only on the nodes in it: their ids, files, traits and outgoing calls. Each node gets a
// 53-bit fingerprint of all that. A flow is traced again only if its entry is new or it holds a node whose
// fingerprint the earlier trace did not have. So any earlier trace is a sound start, be it of the last
// edit, another revision or the run before a restart. No path is kept: one is walked again to be shown.
import { mix } from '../../model/hash.ts';
import { pack, Packed } from '../../model/packing.ts';
import type { Task } from '../../scheduler/task.ts';
import type { Measures } from './criticality.ts';
import type { Network } from './network.ts';
import { Trait } from './outline.ts';
import { CallWalker, walkBackward } from './walker.ts';

const FIELDS = ['nodeCount', 'fileCount', 'depth', 'securityNodes', 'externalCallees', 'testedNodes'] as const;
const Section = { Nodes: 0, Entries: 1, Measures: 2 };
const NODES_PER_STEP = 4096;

function indexIn(sorted: Float64Array, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === value ? low : -1;
}

/** The stored form: the sorted fingerprints of all nodes, those of the entry points, and the measures of each. */
export class Trace extends Packed {
  private readonly nodes = this.prints(Section.Nodes);
  private readonly entries = this.prints(Section.Entries);
  private readonly measures = this.ints(Section.Measures);

  private prints(section: number): Float64Array {
    // A copy, since sections are aligned to four bytes only.
    return new Float64Array(this.section(section).slice().buffer);
  }

  has(print: number): boolean {
    return indexIn(this.nodes, print) >= 0;
  }

  measuresOf(print: number): Measures | undefined {
    const index = indexIn(this.entries, print);
    if (index < 0) return undefined;
    const measures = {} as Measures;
    FIELDS.forEach((field, offset) => (measures[field] = this.measures[index * FIELDS.length + offset]!));
    return measures;
  }
}

function encodeTrace(prints: Float64Array, flows: ReadonlyMap<number, Measures>): Trace {
  const entries = [...flows.keys()].toSorted((a, b) => prints[a]! - prints[b]!);
  return new Trace(
    pack([
      prints.filter((print) => print !== 0).toSorted(),
      Float64Array.from(entries, (entry) => prints[entry]!),
      Int32Array.from(entries.flatMap((entry) => FIELDS.map((field) => flows.get(entry)![field]))),
    ]),
  );
}

export class Tracer {
  private readonly walker: CallWalker;
  /** 1 for the nodes that a test calls directly. */
  private readonly tested: Uint8Array;
  /** The last flow that each file and external callee was counted for. */
  private readonly counted: Int32Array;

  constructor(private readonly network: Network) {
    this.walker = new CallWalker(network);
    this.tested = new Uint8Array(network.size);
    this.counted = new Int32Array(network.size).fill(-1);
    const calls = network.links('out', 'calls');
    for (let node = 0; node < network.size; node++) {
      if (network.is(node, Trait.TestCase)) for (const callee of calls.of(node)) this.tested[callee] = 1;
    }
  }

  /** 0 for a node that is in no flow of two nodes or more. */
  private *fingerprints(): Task<Float64Array> {
    const { network } = this;
    const { low, high } = network.catalog;
    const lists = (['calls', 'exactCalls', 'overriders', 'externals'] as const).map((name) =>
      network.links('out', name),
    );
    const incoming = (['calls', 'exactCalls', 'overriders'] as const).map((name) => network.links('in', name));
    const prints = new Float64Array(network.size);
    for (let node = 0; node < network.size; node++) {
      if (node % NODES_PER_STEP === 0) yield;
      if (!lists.some((list) => list.degree(node) > 0) && !incoming.some((list) => list.degree(node) > 0)) continue;
      const own = (network.traits[node]! & Trait.Security) | this.tested[node]!;
      const file = network.files[node]!;
      let a = mix(mix(low[node]!, own), low[file] ?? 0);
      let b = mix(mix(high[node]!, own), high[file] ?? 0);
      for (const { offsets, targets } of lists) {
        for (let at = offsets[node]!; at < offsets[node + 1]!; at++) {
          const target = targets[at]!;
          const isDouble = network.traits[target]! & Trait.TestCode;
          a = mix(a, low[target]! + isDouble);
          b = mix(b, high[target]! + isDouble);
        }
        a = mix(a, 1);
        b = mix(b, 1);
      }
      prints[node] = (a >>> 0) * 2 ** 21 + (b >>> 11) || 1;
    }
    return prints;
  }

  private measure(entry: number): Measures {
    const { network, counted, tested } = this;
    const { nodes, depths } = this.walker.forward(entry);
    const count = nodes.length;
    const { offsets, targets } = network.links('out', 'externals');
    const isNew = (key: number): boolean => counted[key] !== entry && (counted[key] = entry) === entry;
    let [fileCount, securityNodes, externalCallees, testedNodes] = [0, 0, 0, 0];
    for (const node of nodes) {
      if (isNew(network.files[node]!)) fileCount++;
      if (network.traits[node]! & Trait.Security) securityNodes++;
      testedNodes += tested[node]!;
      for (let at = offsets[node]!; at < offsets[node + 1]!; at++) if (isNew(targets[at]!)) externalCallees++;
    }
    return { nodeCount: count, fileCount, depth: depths[count - 1]!, securityNodes, externalCallees, testedNodes };
  }

  *run(entries: readonly number[], earlier: Trace | undefined): Task<Traced> {
    const prints = yield* this.fingerprints();
    const changed: number[] = [];
    for (let node = 0; earlier && node < prints.length; node++) {
      if (prints[node] !== 0 && !earlier.has(prints[node]!)) changed.push(node);
      if (node % NODES_PER_STEP === 0) yield;
    }
    const affected = new Set(yield* walkBackward(this.network, changed));
    const calls = [this.network.links('out', 'calls'), this.network.links('out', 'exactCalls')];
    const flows = new Map<number, Measures>();
    let retraced = 0;
    for (const entry of entries) {
      // Links never run from a node to itself, so this drops exactly the flows of one node.
      if (calls.every((list) => list.degree(entry) === 0)) continue;
      const known = affected.has(entry) ? undefined : earlier?.measuresOf(prints[entry]!);
      flows.set(entry, known ?? this.measure(entry));
      if (known) continue;
      retraced++;
      yield;
    }
    return { flows, retraced, trace: encodeTrace(prints, flows) };
  }
}

export interface Traced {
  /** By entry point. */
  flows: ReadonlyMap<number, Measures>;
  /** How many of them had to be walked. */
  retraced: number;
  trace: Trace;
}
