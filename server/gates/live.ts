// What an editor shows while the user types: how a graph with unsaved buffers stands against HEAD.
import { parseConfig, type Config, type ConfigFault } from '../config/config.ts';
import type { Graph } from '../graph/graph.ts';
import type { Project } from '../indexing/project.ts';
import { UserError } from '../model/errors.ts';
import { CONFIG_FILE } from '../model/paths.ts';
import { runTask } from '../scheduler/task.ts';
import type { LiveFindings } from './answers.ts';
import { breakageOf } from './diff/breakage.ts';
import { summarise, summariseUnchecked } from './diff/summaries.ts';
import { newViolations } from './rules/check.ts';
import { compareRevisions } from './sides.ts';

function readConfig(graph: Graph): { config?: Config; faults: ConfigFault[] } {
  try {
    return { config: parseConfig(graph.configText(CONFIG_FILE)), faults: [] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return error.data as { faults: ConfigFault[] };
  }
}

/** Where git cannot give HEAD there is nothing to compare with, and nothing is found. */
export async function liveFindings(project: Project, graph: Graph, signal: AbortSignal): Promise<LiveFindings> {
  const { config, faults: configFaults } = readConfig(graph);
  const setting = { project, graph: async () => graph, signal };
  const compared = await compareRevisions(setting, graph, {}).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
  });
  if (!compared) return { broken: [], summaries: [], unchecked: [], violations: [], configFaults };
  const { comparison } = compared;
  const { broken, unchecked } = await runTask(breakageOf(comparison), signal);
  const violations = config ? await runTask(newViolations(config, comparison), signal) : [];
  return {
    broken,
    summaries: summarise(comparison, broken),
    unchecked: summariseUnchecked(comparison, unchecked),
    violations,
    configFaults,
  };
}
