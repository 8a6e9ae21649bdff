// What the working tree changed since a revision, for choosing tests and for the radius.
import { parseConfig } from '../config/config.ts';
import { CONFIG_FILE } from '../model/paths.ts';
import { runTask } from '../scheduler/task.ts';
import type { Difference } from '../queries/doubt/changed-files.ts';
import type { Change, Doubt } from './answers.ts';
import { changesIn } from './diff/comparison.ts';
import { compareRevisions, type Setting } from './sides.ts';
import { newExclusions } from './unseen.ts';

export interface Changes extends Difference {
  changes: Change[];
  /** The edited files that could not be parsed, and the globs that the change adds to its own exclusions. */
  doubts: Doubt[];
}

export async function changesSince(setting: Setting, revision: string): Promise<Changes> {
  const current = await setting.graph();
  const { comparison, changed } = await compareRevisions(setting, current, { base: revision });
  const [changes, { paths, formerConfig }] = await Promise.all([
    runTask(changesIn(comparison), setting.signal),
    changed(),
  ]);
  const { base, head, edited, unreadable } = comparison;
  const damaged = [...unreadable.values()].filter(({ file }) => head.file(file));
  const doubts = [...newExclusions(formerConfig, parseConfig(current.configText(CONFIG_FILE))), ...damaged];
  return { base, head, edited, listed: paths, changes, doubts };
}
