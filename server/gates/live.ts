// What an editor shows while the user types: how a graph with unsaved buffers stands against a base.
import { parseConfig, type Config, type ConfigFault } from '../config/config.ts';
import type { Graph } from '../graph/graph.ts';
import type { Project } from '../indexing/project.ts';
import { UserError } from '../model/errors.ts';
import { CONFIG_FILE } from '../model/paths.ts';
import { runTask } from '../scheduler/task.ts';
import type { BrokenSite, LiveFindings } from './answers.ts';
import { checkedBreakage } from './compiled/index.ts';
import type { Breakage } from './diff/breakage.ts';
import { summarise, summariseUnchecked } from './diff/summaries.ts';
import { newViolations } from './rules/check.ts';
import { contextAt, Sides } from './sides.ts';

function readConfig(graph: Graph): { config?: Config; faults: ConfigFault[] } {
  try {
    return { config: parseConfig(graph.configText(CONFIG_FILE)), faults: [] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return error.data as { faults: ConfigFault[] };
  }
}

/** For those who show findings twice: at once what the graph says, and again when a compiler has answered. */
export interface Interim {
  /** What the compiler found the last time. It stands until the compiler has spoken again. */
  former: readonly BrokenSite[];
  show(findings: LiveFindings): void;
}

/** Findings are looked at again while they are shown, which must not keep a compiler from going idle. */
const checked = new WeakMap<Graph, { base: Graph; breakage: Breakage }>();

export { BranchBase } from '../workspace/revisions/branch-base.ts';

/** Where git cannot give the base there is nothing to compare with, and nothing is found. */
export async function liveFindings(
  project: Project,
  graph: Graph,
  signal: AbortSignal,
  interim?: Interim,
  revision = 'HEAD',
): Promise<LiveFindings> {
  const { config, faults: configFaults } = readConfig(graph);
  const setting = contextAt(project, graph, signal);
  const compared = await new Sides(setting, { base: revision }).compare(graph).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
  });
  if (!compared) return { broken: [], summaries: [], unchecked: [], violations: [], configFaults };
  const { comparison } = compared;
  const { base } = comparison;
  const violations = config ? await runTask(newViolations(config, comparison), signal) : [];
  const findingsOf = ({ broken, unchecked }: Omit<Breakage, 'changes'>): LiveFindings => ({
    broken,
    summaries: summarise(comparison, broken),
    unchecked: summariseUnchecked(comparison, unchecked),
    violations,
    configFaults,
  });
  const known = checked.get(graph);
  if (known?.base === base) return findingsOf(known.breakage);
  const breakage = await checkedBreakage(setting, comparison, ({ broken, unchecked }) => {
    const former = interim?.former.filter(({ file }) => graph.file(file)) ?? [];
    interim?.show(findingsOf({ broken: [...broken, ...former], unchecked: unchecked.filter(({ proof }) => !proof) }));
  });
  checked.set(graph, { base, breakage });
  return findingsOf(breakage);
}
