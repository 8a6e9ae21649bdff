// The sites of edited files that name nothing, or pass an impossible number of arguments, more often than they did.
import type { Entry, OpenSite } from '../../graph/entry.ts';
import { groupBy } from '../../model/collections.ts';
import { moduleId } from '../../model/ids.ts';
import { EdgeFlag, isNotFound } from '../../model/kinds.ts';
import { predecessorOf, type Comparison } from './comparison.ts';

function failuresIn(entry: Entry | undefined): Map<string, OpenSite[]> {
  if (!entry?.resolution) return new Map();
  const miscalled = entry.edges().filter(({ flags }) => flags & EdgeFlag.WrongArity);
  const sites = [
    ...entry.openSites().filter(({ outcome }) => isNotFound(outcome)),
    ...Array.from(new Set(miscalled.map(({ site }) => site)), (site) => entry.openSite(site)),
  ];
  return groupBy(sites, ({ name, outcome }) => `${outcome} ${name}`);
}

/** A name that the file could not find before either says more about knockon than about the change. */
export function newFailures(comparison: Comparison, path: string): OpenSite[] {
  const { base, head } = comparison;
  const now = failuresIn(head.entries.get(path));
  if (now.size === 0) return [];
  const former = failuresIn(base.entries.get(predecessorOf(comparison, moduleId(path))?.decl!.file.path ?? path));
  return [...now].flatMap(([key, sites]) => (former.has(key) ? [] : sites));
}
