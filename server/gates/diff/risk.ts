// Ranks changed symbols by how much can go wrong. docs/gates.md gives the formula.
import type { Graph } from '../../graph/graph.ts';
import { groupBy } from '../../model/collections.ts';
import { compareText } from '../../model/hash.ts';
import type { Task } from '../../scheduler/task.ts';
import { audiencesOf } from '../../queries/audience.ts';
import { Coverage, flowsOf, sureTests } from '../../queries/flows/index.ts';
import { networkOf } from '../../queries/flows/network.ts';
import { batchesOf } from '../../queries/flows/waves.ts';
import type { BrokenSite, Change, Risk, RiskFactors, SymbolRisk } from '../answers.ts';
import type { Comparison } from './comparison.ts';

const WEIGHTS: RiskFactors = { reach: 0.35, renamedConsumers: 0.15, flowCriticality: 0.25, testGap: 0.25 };
const REACH_DEPTH = 3;
/** The counts at which a factor is 1. */
const FULL_REACH = 100;
const FULL_RENAMED = 5;
/** Thousands of symbols may each have the same thousands of tests. Past this many ids, an answer only counts them. */
const MAX_LISTED = 250_000;
/** Set so that about half of real commits are low, and a sixth high. */
const LEVELS = [
  [0.75, 'high'],
  [0.5, 'medium'],
] as const;

const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;

/** A change with its id in the graph that it is weighed in. */
interface Subject {
  change: Change;
  graph: Graph;
  id: string;
}

/** A symbol that lost its id is weighed in the base, where its consumers were still bound. */
const subjectOf = ({ base, head }: Comparison, change: Change): Subject => ({
  change,
  graph: change.from || change.change === 'removed' ? base : head,
  id: change.from ?? change.symbol,
});

function* testTotals(graph: Graph, ids: readonly string[]): Task<number[]> {
  const coverage = yield* Coverage.of(graph);
  const totals: number[] = [];
  for (const batch of batchesOf(ids)) {
    yield* coverage.search(batch);
    totals.push(...coverage.tests.count().subarray(0, batch.length));
  }
  return totals;
}

function* weigh(graph: Graph, subjects: Subject[], broken: Map<string, BrokenSite[]>): Task<[Subject, SymbolRisk][]> {
  const ids = subjects.map(({ id }) => id);
  const audiences = yield* audiencesOf(graph, ids, REACH_DEPTH);
  const flows = yield* (yield* flowsOf(graph)).tally(ids);
  const tests = yield* testTotals(graph, ids);
  const names = Object.keys(WEIGHTS) as (keyof RiskFactors)[];
  return subjects.map((subject, at) => {
    const { change, id } = subject;
    const { reach, renamedConsumers } = audiences[at]!;
    const factors = {
      reach: rounded(Math.min(1, Math.log1p(reach) / Math.log1p(FULL_REACH))),
      renamedConsumers: Math.min(1, renamedConsumers / FULL_RENAMED),
      flowCriticality: flows[at]!.criticality,
      testGap: tests[at]! > 0 ? 0 : 1,
    };
    const risk = {
      symbol: change.symbol,
      name: change.name,
      change: change.change,
      score: rounded(names.reduce((sum, name) => sum + WEIGHTS[name] * factors[name], 0)),
      factors,
      reach,
      renamedConsumers,
      broken: broken.get(id)?.length ?? 0,
      flowTotal: flows[at]!.count,
      testTotal: tests[at]!,
    };
    return [subject, risk];
  });
}

/** Gives the riskiest their lists, each one whole. */
function* listFlowsAndTests(ranked: readonly [Subject, SymbolRisk][]): Task<void> {
  let listed = 0;
  for (const [{ graph, id }, risk] of ranked) {
    if (listed >= MAX_LISTED) return;
    listed += risk.flowTotal + risk.testTotal;
    const [flowSet, network] = [yield* flowsOf(graph), yield* networkOf(graph)];
    risk.flows = risk.flowTotal > 0 ? (yield* flowSet.through([id])).map((entry) => network.id(entry)) : [];
    risk.tests = risk.testTotal > 0 ? yield* sureTests(graph, id) : [];
  }
}

/** Test code and files are not ranked, nor is a member that came or went with its container. */
function isRanked({ base, head }: Comparison, change: Change, changes: ReadonlyMap<string, Change>): boolean {
  const graph = change.change === 'removed' ? base : head;
  if (change.kind === 'module' || graph.symbol(change.symbol)!.isTest) return false;
  const outer = changes.get(graph.container(change.symbol) ?? '');
  const isWholesale =
    change.change === 'added' || change.change === 'removed' || (change.change === 'moved' && !change.also);
  return !(isWholesale && outer?.change === change.change && outer.kind !== 'module' && outer.kind !== 'namespace');
}

export function* rankRisk(comparison: Comparison, changes: readonly Change[], broken: BrokenSite[]): Task<Risk> {
  const byId = new Map(changes.map((change) => [change.symbol, change]));
  const brokenOf = groupBy(broken, (site) => site.symbol);
  const subjects = changes.flatMap((change) =>
    isRanked(comparison, change, byId) ? subjectOf(comparison, change) : [],
  );
  let ranked: [Subject, SymbolRisk][] = [];
  for (const [graph, some] of groupBy(subjects, (each) => each.graph))
    ranked = ranked.concat(yield* weigh(graph, some, brokenOf));
  ranked.sort(([, a], [, b]) => b.score - a.score || compareText(a.symbol, b.symbol));
  yield* listFlowsAndTests(ranked);
  const symbols = ranked.map(([, risk]) => risk);
  const score = symbols[0]?.score ?? 0;
  const graded = LEVELS.find(([least]) => score >= least)?.[1] ?? (symbols.length > 0 ? 'low' : 'none');
  return { score, level: broken.length > 0 ? 'high' : graded, symbols };
}
