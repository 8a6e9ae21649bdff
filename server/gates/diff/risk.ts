// Ranks changed symbols by how much can go wrong. docs/gates.md gives the formula.
import type { Graph } from '../../graph/graph.ts';
import { groupBy } from '../../model/collections.ts';
import { compareText } from '../../model/hash.ts';
import type { Task } from '../../scheduler/task.ts';
import { isImportLine } from '../../queries/consumers.ts';
import { flowsOf, sureTests } from '../../queries/flows/index.ts';
import { networkOf } from '../../queries/flows/network.ts';
import { ConsumerWalk } from '../../queries/walk.ts';
import type { BrokenSite, Change, Risk, RiskFactors, SymbolRisk } from '../answers.ts';
import type { Comparison } from './comparison.ts';

const WEIGHTS: RiskFactors = { reach: 0.35, renamedConsumers: 0.15, flowCriticality: 0.25, testGap: 0.25 };
const REACH_DEPTH = 3;
/** The counts at which a factor is 1. */
const FULL_REACH = 100;
const FULL_RENAMED = 5;
/** Set so that about half of real commits are low, and a sixth high. */
const LEVELS = [
  [0.75, 'high'],
  [0.5, 'medium'],
] as const;

const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;

function* consumersOf(graph: Graph, id: string): Task<{ reach: number; renamedConsumers: number }> {
  const walk = new ConsumerWalk(graph, graph.symbol(id)!);
  const reached = new Set<string>();
  const renamed = new Set<string>();
  for (let depth = 0; depth < REACH_DEPTH; depth++) {
    for (const step of yield* walk.next()) {
      if (isImportLine(step.edge)) continue;
      reached.add(step.edge.from);
      if (step.renamed) renamed.add(step.edge.from);
    }
  }
  return { reach: reached.size, renamedConsumers: renamed.size };
}

/** A symbol that lost its id is weighed in the base, where its consumers were still bound. */
function* weigh({ base, head }: Comparison, change: Change, broken: Map<string, BrokenSite[]>): Task<SymbolRisk> {
  const id = change.from ?? change.symbol;
  const graph = change.from || change.change === 'removed' ? base : head;
  const { reach, renamedConsumers } = yield* consumersOf(graph, id);
  const [flowSet, network] = [yield* flowsOf(graph), yield* networkOf(graph)];
  const tests = (yield* sureTests(graph, [id])).map((test) => test.id);
  const factors = {
    reach: rounded(Math.min(1, Math.log1p(reach) / Math.log1p(FULL_REACH))),
    renamedConsumers: Math.min(1, renamedConsumers / FULL_RENAMED),
    flowCriticality: (yield* flowSet.mostCritical(id))?.criticality ?? 0,
    testGap: tests.length > 0 ? 0 : 1,
  };
  const names = Object.keys(WEIGHTS) as (keyof RiskFactors)[];
  return {
    symbol: change.symbol,
    name: change.name,
    change: change.change,
    score: rounded(names.reduce((sum, name) => sum + WEIGHTS[name] * factors[name], 0)),
    factors,
    reach,
    renamedConsumers,
    broken: broken.get(id)?.length ?? 0,
    flows: (yield* flowSet.through([id])).map((entry) => network.id(entry)),
    tests,
  };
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
  const symbols: SymbolRisk[] = [];
  for (const change of changes) {
    if (isRanked(comparison, change, byId)) symbols.push(yield* weigh(comparison, change, brokenOf));
  }
  symbols.sort((a, b) => b.score - a.score || compareText(a.symbol, b.symbol));
  const score = symbols[0]?.score ?? 0;
  const graded = LEVELS.find(([least]) => score >= least)?.[1] ?? (symbols.length > 0 ? 'low' : 'none');
  return { score, level: broken.length > 0 ? 'high' : graded, symbols };
}
