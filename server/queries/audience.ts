// How many consumers each of many symbols has within some steps, as a `ConsumerWalk` from each would find them.
// The uses of a symbol are read once, however many walks pass it, and so are those that dispatch from a base member.
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { cached, flatMap, tableIn } from '../model/collections.ts';
import type { Task } from '../scheduler/task.ts';
import {
  directUses,
  dispatchedUses,
  dispatchKey,
  isImportLine,
  isModuleId,
  isRenamed,
  memberUses,
  partsOf,
  plainName,
  type Use,
} from './consumers.ts';
import { Adjacency } from './flows/adjacency.ts';
import { batchesOf, Waves } from './flows/waves.ts';
import { basesOf, overridden } from './overrides.ts';
import { wireUses } from './wire.ts';

export interface Audience {
  reach: number;
  /** The direct consumers that spell another name. */
  renamedConsumers: number;
}

const isUse = ({ edge }: Pick<Use, 'edge'>): boolean => !isImportLine(edge);

/** Numbers the consumers around some symbols. A *relay* stands for all that dispatches from one base member. */
class Surroundings {
  readonly ids: string[] = [];
  readonly relays = new Map<number, { member: GraphSymbol; uses: Use[] }>();
  /** Pairs, from a symbol to its consumers and to the relays of its bases. */
  readonly steps: number[] = [];
  /** Pairs, from a relay to the same. */
  readonly relayed: number[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly renaming = new Map<string, Map<string, string[]>>();

  constructor(private readonly graph: Graph) {}

  node(id: string): number {
    return cached(this.numbers, id, () => this.ids.push(id) - 1);
  }

  /** It serves every member that has the `dispatchKey` of this one. */
  private relay(member: GraphSymbol, base: string, key = dispatchKey(member)): number {
    return cached(this.numbers, `${key}\0${base}`, () => {
      this.relays.set(this.ids.length, { member, uses: [] });
      return this.ids.push(base) - 1;
    });
  }

  *usesOf(id: string): Task<{ uses: Use[]; next: number[] }> {
    const uses = (yield* directUses(this.graph, id, [])).filter(isUse);
    return { uses, next: this.nodesOf(uses, id, this.graph.symbol(id)) };
  }

  /** The consumers of some uses, and the relays of what `id` overrides. */
  private nodesOf(uses: readonly Use[], id: string, member: GraphSymbol | undefined): number[] {
    const relays = basesOf(this.graph, id).map((base) => this.relay(member!, base));
    return [...new Set(uses.map(({ edge }) => this.node(edge.from))), ...relays];
  }

  /** Links all that is within some steps of a level. */
  *explore(first: Iterable<number>, steps: number): Task<void> {
    const { graph, ids, relays } = this;
    const linked = new Set<number>();
    let level = new Set(first);
    for (let depth = 0; depth <= steps; depth++) {
      const next = new Set<number>();
      for (const node of level) {
        const id = ids[node]!;
        if (linked.has(node)) continue;
        linked.add(node);
        const relay = relays.get(node);
        if (relay) {
          relay.uses = (yield* dispatchedUses(graph, relay.member.id, id)).filter(isUse);
          for (const each of this.nodesOf(relay.uses, id, relay.member)) {
            this.relayed.push(node, each);
            level.add(each);
          }
        } else if (depth < steps && !isModuleId(id)) {
          for (const each of (yield* this.usesOf(id)).next) {
            this.steps.push(node, each);
            next.add(each);
          }
        }
      }
      level = next;
    }
  }

  /** The consumers of a symbol's bases that spell another name. */
  renamedByDispatch(symbol: GraphSymbol, plain: string): string[] {
    const key = dispatchKey(symbol);
    const known = tableIn(this.renaming, `${key} ${symbol.kind} ${symbol.name} ${plain}`);
    return flatMap(overridden(this.graph, symbol.id), (base) =>
      cached(known, base, () => renamedIn(this.relays.get(this.relay(symbol, base, key))!.uses, symbol, plain)),
    );
  }
}

const renamedIn = (uses: readonly Use[], symbol: GraphSymbol, plain: string): string[] =>
  uses.flatMap(({ edge }) => (isRenamed(edge, symbol, plain) ? edge.from : []));

export function* audiencesOf(graph: Graph, ids: readonly string[], depth: number): Task<Audience[]> {
  const around = new Surroundings(graph);
  const targets = [];
  for (const id of ids) {
    const symbol = graph.symbol(id)!;
    const { uses, next } = yield* around.usesOf(id);
    const touching = yield* memberUses(graph, id, yield* partsOf(graph, symbol));
    const onWire = (yield* wireUses(graph, symbol)).map((edge) => ({ edge }));
    for (const { edge } of [...touching, ...onWire].filter(isUse)) next.push(around.node(edge.from));
    const plain = plainName(graph, symbol);
    targets.push({ symbol, plain, node: around.node(id), next, renamed: renamedIn(uses, symbol, plain) });
  }
  yield* around.explore(
    targets.flatMap(({ next }) => next),
    depth - 1,
  );

  const size = around.ids.length;
  const [steps, relayed] = [around.steps, around.relayed].map(
    (pairs) => new Adjacency(size, [Int32Array.from(pairs)], false),
  );
  const waves = new Waves(size, relayed);
  const audiences: Audience[] = [];
  for (const batch of batchesOf(targets)) {
    waves.clear();
    batch.forEach(({ next }, at) => next.forEach((node) => waves.add(node, 1 << at)));
    // A symbol is its own consumer only if it uses itself directly.
    const unearned = batch.map(({ node }, at) => +(waves.seen.add(node, 1 << at) !== 0));
    yield* waves.spread((node, mask) => waves.follow(steps!, node, mask), depth - 1);
    const counts = waves.seen.count((node) => !around.relays.has(node));
    for (const [at, { symbol, plain, renamed }] of batch.entries()) {
      const renamedConsumers = new Set([...renamed, ...around.renamedByDispatch(symbol, plain)]).size;
      audiences.push({ reach: counts[at]! - unearned[at]!, renamedConsumers });
      yield;
    }
  }
  return audiences;
}
