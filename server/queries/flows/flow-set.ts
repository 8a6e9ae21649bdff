// The flows of one graph, ranked. They are traced when first asked for, starting from the last trace.
import type { Graph } from '../../graph/graph.ts';
import { unique } from '../../model/collections.ts';
import { compareText } from '../../model/hash.ts';
import { describeTrigger, isRoute } from '../../frameworks/kit/routes.ts';
import type { Task } from '../../scheduler/task.ts';
import type { Flow, FlowSummary } from './answers.ts';
import { criticalityOf, factorsOf } from './criticality.ts';
import { entryNodes, ruleOf } from './entry-points.ts';
import { networkOf, type Network } from './network.ts';
import { placeOf } from './place.ts';
import { sharedTask } from '../../scheduler/shared-task.ts';
import { Tracer, type Trace, type Traced } from './tracing.ts';
import { CallWalker, walkBackward, walkBackwardFromEach } from './walker.ts';
import { eachIn } from './waves.ts';

export class FlowSet {
  /** The entry points of the flows, most critical first. */
  readonly ranked: readonly number[];
  private walker?: CallWalker;
  /** Each entry point's position in `ranked`, plus one. */
  private readonly ranks: Int32Array;

  constructor(
    private readonly graph: Graph,
    private readonly network: Network,
    readonly traced: Traced,
  ) {
    this.ranked = Array.from(traced.flows, ([entry, measures]) => ({ entry, score: criticalityOf(measures) }))
      .toSorted((a, b) => b.score - a.score || compareText(network.id(a.entry), network.id(b.entry)))
      .map(({ entry }) => entry);
    this.ranks = new Int32Array(network.size);
    this.ranked.forEach((entry, index) => (this.ranks[entry] = index + 1));
  }

  /** The entry points of the flows that hold any of the symbols, most critical first. */
  *through(ids: Iterable<string>): Task<number[]> {
    const ranks: number[] = [];
    for (const node of yield* walkBackward(this.network, this.network.nodes(ids))) {
      if (this.ranks[node] !== 0) ranks.push(this.ranks[node]!);
    }
    return [...new Int32Array(ranks).toSorted()].map((rank) => this.ranked[rank - 1]!);
  }

  /** Of the flows that lead to a symbol, so not the one that starts there. */
  *mostCritical(id: string): Task<FlowSummary | undefined> {
    const entry = (yield* this.through([id])).find((each) => this.network.id(each) !== id);
    return entry === undefined ? undefined : this.summary(entry);
  }

  /** For each of many symbols, how many flows run `through` it, and the criticality of its `mostCritical`. */
  *tally(ids: readonly string[]): Task<{ count: number; criticality: number }[]> {
    const { network, ranks, ranked } = this;
    const tallies = ids.map(() => ({ count: 0, criticality: 0 }));
    yield* walkBackwardFromEach(network, ids, (seen, start) => {
      const entries = seen.nodes.filter((node) => ranks[node] !== 0);
      seen.count((node) => ranks[node] !== 0).forEach((count, at) => count > 0 && (tallies[start + at]!.count = count));
      let open = ~0;
      for (const rank of Int32Array.from(entries, (node) => ranks[node]!).toSorted()) {
        const entry = ranked[rank - 1]!;
        eachIn(seen.masks[entry]! & open, (at) => {
          if (network.id(entry) === ids[start + at]) return;
          tallies[start + at]!.criticality = criticalityOf(this.traced.flows.get(entry)!);
          open &= ~(1 << at);
        });
      }
    });
    return tallies;
  }

  private summary(entry: number): FlowSummary {
    const measures = this.traced.flows.get(entry)!;
    const { id, name, qualifiedName } = this.graph.symbol(this.network.id(entry))!;
    const triggers = this.network.triggers.get(entry) ?? [];
    const route = triggers.find(isRoute);
    const named = route ?? triggers.find((trigger) => !trigger.name.startsWith('@'));
    return {
      name,
      label: named ? describeTrigger(named) : qualifiedName,
      entryPoint: id,
      rule: ruleOf(this.network, entry)!,
      ...(route && { route: { method: route.name, path: route.argument } }),
      triggers: unique(triggers.map(describeTrigger)),
      depth: measures.depth,
      nodeCount: measures.nodeCount,
      fileCount: measures.fileCount,
      criticality: criticalityOf(measures),
      factors: factorsOf(measures),
    };
  }

  /** Walks the flow again for its path. */
  flow(entry: number, withSteps: boolean): Flow {
    const { nodes, parents, dispatched } = (this.walker ??= new CallWalker(this.network)).forward(entry);
    const path = nodes.map((node) => this.network.id(node));
    const { file, line } = placeOf(this.graph, path[0]!);
    const flow: Flow = { ...this.summary(entry), file, line, path };
    if (!withSteps) return flow;
    const steps = path.map((id, index) => {
      const { qualifiedName: name, file, line } = placeOf(this.graph, id);
      return { name, file, line, parent: parents[index]!, dispatch: dispatched[index] === 1 };
    });
    return { ...flow, steps };
  }
}

/** Traces the flows that differ from those of `earlier`; without it, all of them. */
export function* traceFlows(graph: Graph, earlier?: Trace, includeTests = false): Task<FlowSet> {
  const network = yield* networkOf(graph);
  yield* network.prepare('in', 'calls', 'exactCalls', 'overriders');
  yield* network.prepare('out', 'calls', 'exactCalls', 'overriders', 'externals');
  const entries = yield* entryNodes(network, (rule) => includeTests || rule !== 'test');
  return new FlowSet(graph, network, yield* new Tracer(network).run(entries, earlier));
}

/** Any trace is a sound start for any graph, so graphs that come from one another need only their last. */
export class LastTrace {
  trace: Trace | undefined;
}

export const flowsOf = sharedTask(function* (graph: Graph): Task<FlowSet> {
  const last = graph.shared(LastTrace);
  const flows = yield* traceFlows(graph, last.trace);
  last.trace = flows.traced.trace;
  return flows;
});

export const flowsWithTestsOf = sharedTask(function* (graph: Graph): Task<FlowSet> {
  return yield* traceFlows(graph, (yield* flowsOf(graph)).traced.trace, true);
});
