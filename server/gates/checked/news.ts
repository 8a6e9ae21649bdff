// Pairs what the checks find in the head with what they found at the same place in the base.
import type { Ruling } from '../../graph/rulings.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { groupBy } from '../../model/collections.ts';
import type { Task } from '../../scheduler/task.ts';
import { ownerAt } from '../compiled/news.ts';
import { Aligner } from '../diff/align.ts';
import type { Comparison } from '../diff/comparison.ts';

export type Rulings = ReadonlyMap<string, readonly Ruling[]>;

export interface Paired extends Ruling {
  file: SourceFile;
  /** The symbol that it is in. */
  owner: Decl;
  /** What the base had there. */
  former: Ruling | undefined;
  /** Whether it is on a line that the change wrote. */
  isWritten: boolean;
}

const lineAt = ({ facts }: SourceFile, offset: number): string => facts.readLine(facts.position(offset).line).trim();

/** Leaves out each "no" that the base has too, even where the code was moved or rewritten. */
export function* pairRulings(comparison: Comparison, before: Rulings, after: Rulings): Task<Paired[]> {
  const edited = new Set(comparison.edited);
  const aligner = new Aligner(comparison);
  const formers = new Map<string, Map<string, Ruling[]>>();
  const oldFaults = new Set<string>();
  for (const [path, rulings] of before) {
    formers.set(
      path,
      groupBy(rulings, ({ start, rule }) => `${start} ${rule}`),
    );
    for (const { holds, message, start } of edited.has(path) ? rulings : [])
      if (holds === 'no') oldFaults.add(`${message} ${lineAt(comparison.base.file(path)!, start)}`);
  }
  const paired: Paired[] = [];
  for (const [path, rulings] of after) {
    const file = comparison.head.file(path)!;
    for (const ruling of rulings) {
      const { start, rule, holds, message } = ruling;
      const owner = ownerAt(file, start);
      const [home, offset] = (edited.has(path) ? aligner.formerPlace(owner, start) : [file, start]) ?? [];
      const twins = (home && formers.get(home.path)?.get(`${offset} ${rule}`)) ?? [];
      // Two operators of one chain start at one place.
      const former = twins.find((each) => each.end - each.start === ruling.end - start) ?? twins[0];
      const isOld = former?.holds === 'no' || (edited.has(path) && oldFaults.has(`${message} ${lineAt(file, start)}`));
      const isWritten = edited.has(path) && (!home || lineAt(home, offset!) !== lineAt(file, start));
      if (holds !== 'no' || !isOld) paired.push({ ...ruling, file, owner, former, isWritten });
      yield;
    }
  }
  return paired;
}
