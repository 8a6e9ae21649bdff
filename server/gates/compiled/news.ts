// Tells the compiler's new errors from those that the base has too.
import type { Complaint, Verdict } from '../../checkers/checker.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { groupBy } from '../../model/collections.ts';
import type { Task } from '../../scheduler/task.ts';
import { Aligner } from '../diff/align.ts';
import type { Comparison } from '../diff/comparison.ts';

export interface Located extends Complaint {
  file: SourceFile;
  /** The symbol that it is in. */
  owner: Decl;
}

export interface Fresh extends Located {
  /** It is on a line that the change wrote. */
  isWritten: boolean;
}

export const ownerAt = (file: SourceFile, offset: number): Decl =>
  file
    .around(offset)
    .reduce(
      (best, decl) => (decl.key !== '' && decl.end - decl.start <= best.end - best.start ? decl : best),
      file.module,
    );

const textOf = ({ file, start, end }: Located): string => file.facts.readRange(start, end).replaceAll(/[\s;,'"]+/g, '');

const lineOf = ({ facts }: SourceFile, offset: number): string => facts.readLine(facts.position(offset).line).trim();

export function* sortComplaints(
  comparison: Comparison,
  before: ReadonlyMap<string, Verdict>,
  after: ReadonlyMap<string, Verdict>,
): Task<{ fresh: Fresh[]; old: Located[] }> {
  const { base, head, forward } = comparison;
  const edited = new Set(comparison.edited);
  const aligner = new Aligner(comparison);
  function* located(graph: typeof base, verdicts: typeof before): Task<Located[]> {
    const found: Located[] = [];
    for (const [path, { complaints }] of verdicts) {
      const file = graph.file(path)!;
      for (const each of complaints) found.push({ ...each, file, owner: ownerAt(file, each.start) });
      yield;
    }
    return found;
  }
  const formerPlace = ({ file, owner, start }: Located) =>
    edited.has(file.path) ? aligner.formerPlace(owner, start) : ([file, start] as const);
  const formerOwner = ({ owner }: Located) => forward.get(base.idOf(owner)) ?? base.idOf(owner);
  const ifEdited = (each: Located, key: () => string) => (edited.has(each.file.path) ? key() : undefined);
  const placeKey = (place?: readonly [SourceFile, number]) => place && `${place[1]} ${place[0].path}`;
  type Key = (each: Located) => string | undefined;
  const sameWords: Key = (each) => ifEdited(each, () => `${each.code} ${each.message} ${textOf(each)}`);
  // From the surest sign that two errors are one, to those that follow code which was moved or rewritten.
  const passes: [Key, Key][] = [
    [({ file, start }) => placeKey([file, start]), (each) => placeKey(formerPlace(each))],
    [sameWords, sameWords],
    [
      (each) => ifEdited(each, () => `${each.code} ${formerOwner(each)}`),
      (each) => ifEdited(each, () => `${each.code} ${head.idOf(each.owner)}`),
    ],
  ];

  const formers = new Set(yield* located(base, before));
  const unmatched = new Set(yield* located(head, after));
  const old: Located[] = [];
  for (const [keyBefore, keyAfter] of passes) {
    const waiting = groupBy(formers, keyBefore);
    waiting.delete(undefined);
    for (const each of waiting.size > 0 ? unmatched : []) {
      const twins = waiting.get(keyAfter(each)) ?? [];
      const [twin] = twins.splice(
        Math.max(
          0,
          twins.findIndex(({ code }) => code === each.code),
        ),
        1,
      );
      if (twin && formers.delete(twin) && unmatched.delete(each)) old.push(each);
      yield;
    }
  }
  const isWritten = (each: Located) => {
    const place = formerPlace(each);
    return !place || lineOf(...place) !== lineOf(each.file, each.start);
  };
  return { fresh: Array.from(unmatched, (each) => ({ ...each, isWritten: isWritten(each) })), old };
}
