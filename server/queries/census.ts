// Counts what a graph holds and what it could not see.
import { formatOf } from '../graph/formats.ts';
import type { Graph } from '../graph/graph.ts';
import type { SourceFile } from '../graph/source-file.ts';
import { isFailure, type Outcome } from '../model/kinds.ts';
import type { Resolution } from '../model/resolution.ts';
import type { Task } from '../scheduler/task.ts';
import type { Census, Diagnostic } from './answers.ts';
import { ranked, tally } from './describe.ts';
import { packagesOf } from './export.ts';
import { faultsOf } from './doubt/faults.ts';

const MAX_LEAST_BOUND = 5;

/** How many ids `symbolsAtHome` gives, without spelling them. */
function countSymbols({ decls }: SourceFile, { merges }: Resolution): number {
  const keys = new Set<string>();
  for (const { key, index } of decls) if (key !== '' && !merges.has(index)) keys.add(key);
  return keys.size;
}

export function* census(graph: Graph): Task<Census> {
  const files = graph.files();
  const outcomes = new Map<Outcome, number>();
  const unboundByFile = new Map<string, number>();
  const waiting = new Map<string, number>();
  let symbols = (yield* packagesOf(graph)).length;
  let edges = 0;
  let total = 0;
  for (const file of files) {
    const resolution = graph.entries.get(file.path)!.resolution!;
    symbols += countSymbols(file, resolution);
    edges += resolution.linkCount;
    for (const [name, count] of resolution.waiting) waiting.set(name, (waiting.get(name) ?? 0) + count);
    for (const [outcome, count] of resolution.countOutcomes()) {
      if (outcome !== 'idle') total += count;
      outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + count);
      if (isFailure(outcome)) unboundByFile.set(file.path, (unboundByFile.get(file.path) ?? 0) + count);
    }
    yield;
  }

  const causes = ranked([...outcomes].filter(([outcome]) => isFailure(outcome)));
  const unbound = causes.reduce((sum, { count }) => sum + count, 0);
  const bound = outcomes.get('bound') ?? 0;
  const unread = tally(
    [...graph.entries.values()].flatMap(({ path, input }) => (input.kind === 'unread' && formatOf(path).name) || []),
  );
  const notRead = unread.map(({ name, count }): Diagnostic => {
    const message = `${count} ${name} ${count === 1 ? 'file is' : 'files are'} not read: the language is not supported`;
    return { severity: 'info', category: 'skip', file: '', message };
  });
  return {
    files: files.length,
    symbols,
    edges,
    languages: tally(files.map(({ language }) => language)),
    sites: { total, bound, elsewhere: total - bound - unbound, unbound },
    // Rounded down, so that 1 means every site.
    boundShare: total === 0 ? 1 : Math.floor(((total - unbound) * 10_000) / total) / 10_000,
    unbound: causes,
    leastBound: ranked(unboundByFile).slice(0, MAX_LEAST_BOUND),
    notInstalled: ranked(waiting),
    unread,
    diagnostics: [...(yield* faultsOf(graph)).map(({ diagnostic }) => diagnostic), ...notRead],
  };
}
