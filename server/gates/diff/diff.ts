// Answers `diff`: what changed, what that broke, and what is at risk.
import type { Task } from '../../model/task.ts';
import type { Compared, DiffAnswer } from '../answers.ts';
import { findBroken } from './broken.ts';
import { changesIn, type Comparison } from './comparison.ts';
import { hiddenBreaks } from './hidden.ts';
import { rankRisk } from './risk.ts';

export function* diff(names: Compared, comparison: Comparison, withRisk: boolean): Task<DiffAnswer> {
  const changes = yield* changesIn(comparison);
  const { broken, possible: unjudged } = yield* findBroken(comparison);
  const possible = yield* hiddenBreaks(comparison, changes, unjudged);
  const risk = yield* rankRisk(comparison, withRisk ? changes : [], broken);
  return { ...names, files: comparison.edited, changes, broken, risk, possible, complete: possible.length === 0 };
}
