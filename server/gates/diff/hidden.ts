// A consumer that was never bound cannot be seen to break. This lists the places where one may hide.
import type { Task } from '../../model/task.ts';
import { blindSpotsFor, describeSuspect, suspectsOf } from '../../queries/doubt/index.ts';
import { Subject } from '../../queries/doubt/subject.ts';
import type { Change, Doubt } from '../answers.ts';
import { distinctDoubts, doubtOfFault, doubtOfPossible } from '../places.ts';
import type { Comparison } from './comparison.ts';

/** Adds to `known` what could hide a use of a name that is gone. */
export function* hiddenBreaks({ base, head }: Comparison, changes: readonly Change[], known: Doubt[]): Task<Doubt[]> {
  const doubts = [...known];
  for (const { change, symbol, from } of changes) {
    if (change !== 'removed' && change !== 'renamed') continue;
    const subject = new Subject(base, base.symbol(from ?? symbol)!);
    doubts.push(...(yield* suspectsOf(head, subject)).map(describeSuspect).map(doubtOfPossible));
    doubts.push(...(yield* blindSpotsFor(head, subject.file.language, [subject])).map(doubtOfFault));
  }
  return distinctDoubts(doubts);
}
