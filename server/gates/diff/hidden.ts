// A consumer that was never bound cannot be seen to break. This lists the places where one may hide.
import { formatOf } from '../../graph/formats.ts';
import { groupBy } from '../../model/collections.ts';
import { isMemberKind } from '../../model/kinds.ts';
import type { Task } from '../../model/task.ts';
import { doubtAbout } from '../../queries/doubt.ts';
import type { Change, Doubt } from '../answers.ts';
import { distinctDoubts, doubtAt, doubtOfFault, topOf } from '../places.ts';
import type { Comparison } from './comparison.ts';

/** Adds to `known` what could hide a use of a name that is gone, and the changed files that are not read. */
export function* hiddenBreaks(comparison: Comparison, changes: readonly Change[], known: Doubt[]): Task<Doubt[]> {
  const { base, head, edited, unreadable } = comparison;
  const doubts = [...known];
  const gone = changes
    .filter(({ change, kind }) => (change === 'removed' || change === 'renamed') && kind !== 'module')
    .map(({ symbol, from }) => base.symbol(from ?? symbol)!)
    .filter(({ isTest }) => !isTest);
  for (const [language, symbols] of groupBy(gone, ({ decl }) => decl!.file.language)) {
    const names = new Set(symbols.map(({ name }) => name));
    const members = new Set(symbols.flatMap(({ name, kind }) => (isMemberKind(kind) ? name : [])));
    const { blindSpots } = yield* doubtAbout(head, { language, names, members }, 0);
    doubts.push(...blindSpots.filter(({ file }) => !unreadable.has(file)).map(doubtOfFault));
    const listed = new Set(known.map(({ file, line, column }) => `${file}:${line}:${column}`));
    for (const site of (yield* doubtAbout(head, { language, names: new Set(), members })).possible) {
      const isNew = !listed.has(`${site.file}:${site.line}:${site.column}`);
      if (isNew) doubts.push(doubtAt(site, `${site.name} may be a member that is gone: ${site.reason}`));
    }
  }
  for (const path of edited) {
    const input = head.entries.get(path)?.input;
    const language = input?.kind === 'unread' && formatOf(path).name;
    if (language) doubts.push(doubtAt(topOf(path), `${language} is not read`));
  }
  return distinctDoubts(doubts);
}
