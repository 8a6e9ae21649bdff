// The flows of one graph, ranked. They are traced when first asked for, starting from the last trace.
import type { Graph } from '../../graph/graph.ts';
import { unique } from '../../model/collections.ts';
import { compareText } from '../../model/hash.ts';
import { describeTrigger, isRoute } from '../../model/registrations.ts';
import type { Task } from '../../model/task.ts';
import type { Flow, FlowSummary } from './answers.ts';
import { criticalityOf, factorsOf } from './criticality.ts';
import { EntryRules } from './entry-points.ts';
import { networkOf, type Network } from './network.ts';
import { placeOf } from './place.ts';
import { sharedTask } from './shared-task.ts';
import { Trace, traceEntries, type Traced } from './tracing.ts';
import { CallWalker } from './walker.ts';

export class FlowSet {
  /** The entry points of the flows, most critical first. */
  readonly ranked: readonly number[];
  readonly traced: Traced;
  private readonly graph: Graph;
  private readonly network: Network;
  private readonly walker: CallWalker;
  /** Each entry point's position in `ranked`, plus one. */
  private readonly ranks: Int32Array;

  constructor(graph: Graph, network: Network, traced: Traced) {
    this.graph = graph;
    this.network = network;
    this.traced = traced;
    this.walker = new CallWalker(network);
    this.ranked = Array.from(traced.flows, ([entry, measures]) => ({ entry, score: criticalityOf(measures) }))
      .toSorted((a, b) => b.score - a.score || compareText(network.id(a.entry), network.id(b.entry)))
      .map(({ entry }) => entry);
    this.ranks = new Int32Array(network.size);
    this.ranked.forEach((entry, index) => (this.ranks[entry] = index + 1));
  }

  /** The entry points of the flows that hold any of the symbols, most critical first. */
  through(ids: Iterable<string>): number[] {
    const ranks = this.walker.backward(this.network.nodes(ids)).map((node) => this.ranks[node]!);
    return Array.from(ranks.filter(Boolean).toSorted(), (rank) => this.ranked[rank - 1]!);
  }

  mostCritical(id: string): FlowSummary | undefined {
    const [entry] = this.through([id]);
    return entry === undefined ? undefined : this.summary(entry);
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
      rule: new EntryRules(this.network).ruleOf(entry)!,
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
    const { count, nodes, parents, dispatched } = this.walker.forward(entry);
    const path = Array.from(nodes.subarray(0, count), (node) => this.network.id(node));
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
  const entries = yield* new EntryRules(network).nodes((rule) => includeTests || rule !== 'test');
  return new FlowSet(graph, network, yield* traceEntries(network, entries, earlier));
}

/** Any trace is a sound start for any graph, so the process needs only its last. */
let lastTrace: Trace | undefined;

/** Starts from a stored trace, unless this process already has a newer one. */
export function resumeFrom(recall: () => Uint8Array | undefined): void {
  const stored = lastTrace ? undefined : recall();
  if (stored) lastTrace = new Trace(stored);
}

export const flowsOf = sharedTask(function* (graph: Graph): Task<FlowSet> {
  const flows = yield* traceFlows(graph, lastTrace);
  lastTrace = flows.traced.trace;
  return flows;
});

export const flowsWithTestsOf = sharedTask(function* (graph: Graph): Task<FlowSet> {
  return yield* traceFlows(graph, (yield* flowsOf(graph)).traced.trace, true);
});
