// The files that the graph knows less about than it should: skipped, damaged, or a broken config.
import type { Entry } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import { compareText } from '../../model/hash.ts';
import { ABANDONED } from '../../model/resolution.ts';
import { sharedTask } from '../../scheduler/shared-task.ts';
import type { Task } from '../../scheduler/task.ts';
import type { Diagnostic } from '../answers.ts';

export interface Fault {
  diagnostic: Diagnostic;
  /** The families of languages whose answers it can affect; undefined for all. */
  languages: Set<string> | undefined;
  /** The file, if it is damaged or skipped. */
  unread?: Entry;
  /** It can hide only edges that no site spells. */
  isOfRelations?: boolean;
}

function damageOf(entry: Entry): Fault | undefined {
  const file = entry.source!;
  const { damage } = file.facts;
  if (damage.length === 0) return undefined;
  const { line } = file.facts.position(damage[0]!.start);
  const message = `could not be parsed at line ${line}${damage.length > 1 ? ` (first of ${damage.length} places)` : ''}`;
  const diagnostic: Diagnostic = { severity: 'warning', category: 'parse', file: file.path, line, message };
  return { diagnostic, languages: new Set([file.family]), unread: entry };
}

/** By file, then message. */
export const faultsOf = (graph: Graph): Task<Fault[]> => faultsIn(graph.faultyEntries());

const faultsIn = sharedTask(function* (entries: readonly Entry[]): Task<Fault[]> {
  const faults: Fault[] = [];
  const problems = new Map<string, Fault>();
  for (const entry of entries) {
    const { path, input, source, resolution } = entry;
    if (input.kind === 'skipped') {
      const message = `skipped: ${input.reason}`;
      const languages = input.language === undefined ? undefined : new Set([input.language]);
      faults.push({
        diagnostic: { severity: 'warning', category: 'skip', file: path, message },
        languages,
        unread: entry,
      });
    }
    if (!source) continue;
    const damage = damageOf(entry);
    if (damage) faults.push(damage);
    for (const { file, message } of resolution?.problems ?? []) {
      const key = `${file}\0${message}`;
      const diagnostic: Diagnostic = { severity: 'error', category: 'resolution', file, message };
      if (!problems.has(key))
        problems.set(key, { diagnostic, languages: new Set(), isOfRelations: message === ABANDONED });
      problems.get(key)!.languages!.add(source.family);
    }
    yield;
  }
  return [...faults, ...problems.values()].toSorted(
    ({ diagnostic: a }, { diagnostic: b }) => compareText(a.file, b.file) || compareText(a.message, b.message),
  );
});
