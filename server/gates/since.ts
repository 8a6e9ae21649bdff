// What the working tree changed since a revision, for choosing tests.
import type { Graph } from '../graph/graph.ts';
import { runTask } from '../model/task.ts';
import type { Change } from './answers.ts';
import { changesIn } from './diff/comparison.ts';
import { compareRevisions, type Setting } from './sides.ts';

export interface Changes {
  base: Graph;
  head: Graph;
  /** The source and config files whose content differs, deleted ones too. */
  files: string[];
  changes: Change[];
}

export async function changesSince(setting: Setting, base: string): Promise<Changes> {
  const { comparison } = await compareRevisions(setting, await setting.graph(), { base });
  const changes = await runTask(changesIn(comparison), setting.signal);
  return { base: comparison.base, head: comparison.head, files: comparison.edited, changes };
}
