// Answers `diff`: what changed, what that broke, and what is at risk.
import type { Task } from '../../scheduler/task.ts';
import type { Compared, DiffAnswer, Doubt } from '../answers.ts';
import { doubtsOf, type Breakage } from './breakage.ts';
import type { Comparison } from './comparison.ts';
import { rankRisk } from './risk.ts';

/** `unseen` is what the change did outside the two graphs. */
export function* diff(
  names: Compared,
  comparison: Comparison,
  breakage: Breakage,
  unseen: Doubt[],
  withRisk: boolean,
): Task<DiffAnswer> {
  const { changes, broken } = breakage;
  const possible = doubtsOf(comparison, breakage, unseen);
  const risk = yield* rankRisk(comparison, withRisk ? changes : [], broken);
  const isCode = (path: string) => [comparison.base, comparison.head].some((side) => side.entries.get(path)?.isCode);
  const files = comparison.edited.filter(isCode);
  return { ...names, files, changes, broken, risk, possible, complete: possible.length === 0 };
}
