// Sums up the broken sites of each symbol at the place where the user edited it.
import { isOwner } from '../../model/declaration.ts';
import type { Decl } from '../../graph/source-file.ts';
import { groupBy } from '../../model/collections.ts';
import { plural } from '../../model/text.ts';
import type { BreakSummary, BrokenSite, Place, UncheckedSummary } from '../answers.ts';
import { byLocation, locationKey, nameOfId, placeOfName, topOf } from '../places.ts';
import { successorOf, type Comparison } from './comparison.ts';
import type { Unchecked } from './unchecked.ts';

/** The name of what a symbol has become; for a removed one, that of its container, or the line where it stood. */
function anchorOf(comparison: Comparison, id: string): Place | undefined {
  const after = successorOf(comparison, id)?.decl;
  if (after) return after.parent ? placeOfName(after) : topOf(after.file.path);
  const { base } = comparison;
  const container = base.container(id);
  const outer = container === undefined ? undefined : successorOf(comparison, container)?.decl;
  return outer && (outer.parent ? placeOfName(outer) : vacancyOf(comparison, base.symbol(id)!.decl!, outer));
}

/** As far below the last surviving declaration above it as it was before. */
function vacancyOf(comparison: Comparison, removed: Decl, module: Decl): Place {
  const lineOf = ({ file }: Decl, offset: number) => file.facts.position(offset).line;
  let line = lineOf(removed, removed.nameStart);
  for (const above of removed.file.childrenOf(removed.file.module)) {
    const now = isOwner(above) && above.end <= removed.start && successorOf(comparison, comparison.base.idOf(above));
    if (!now || now.decl!.file !== module.file) continue;
    line = lineOf(removed, removed.nameStart) - lineOf(above, above.end) + lineOf(module, now.decl!.end);
  }
  return { ...topOf(module.file.path), line: Math.min(line, module.file.facts.lineCount) };
}

/** What was removed along with its container, or with its file, has no summary of its own. */
export function summarise(comparison: Comparison, broken: readonly BrokenSite[]): BreakSummary[] {
  const summaries: BreakSummary[] = [];
  for (const [symbol, sites] of groupBy(broken, (site) => site.symbol)) {
    const anchor = anchorOf(comparison, symbol);
    if (!anchor) continue;
    const files = new Set(sites.map(({ file }) => file)).size;
    // A message that has details gives them after a colon.
    const [event] = sites[0]!.message.split(': ');
    const cause = sites[0]!.cause === 'arity' ? `${nameOfId(symbol)} takes other arguments` : event;
    const message = `${cause}: ${plural(sites.length, 'site')} broken in ${plural(files, 'file')}`;
    summaries.push({ ...anchor, symbol, sites: sites.length, files, message });
  }
  return summaries.toSorted(byLocation);
}

/** One for each declaration, however many places could not be checked. */
export function summariseUnchecked(comparison: Comparison, unchecked: readonly Unchecked[]): UncheckedSummary[] {
  const summaries: UncheckedSummary[] = [];
  for (const [symbol, found] of groupBy(unchecked, (each) => each.symbol)) {
    const anchor = anchorOf(comparison, symbol);
    const places = new Map(found.toReversed().map(({ doubt }) => [locationKey(doubt), doubt]));
    const possible = [...places.values()].toReversed();
    const files = new Set(possible.map(({ file }) => file)).size;
    const message = `${found[0]!.event}: ${plural(possible.length, 'place')} in ${plural(files, 'file')} could not be checked`;
    if (anchor) summaries.push({ ...anchor, symbol, possible, message });
  }
  return summaries.toSorted(byLocation);
}
