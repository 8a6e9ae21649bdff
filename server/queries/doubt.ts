// What could hide a consumer from an answer. A site that could not be bound counts if it spells a name
// that the walk looked for, and a damaged file if such a name stands where the damage may have hidden it.
// Skipped files and broken config files always count. Other languages never do.
import type { UnboundSite } from '../graph/entry.ts';
import type { Graph } from '../graph/graph.ts';
import type { SourceFile } from '../graph/source-file.ts';
import type { Task } from '../model/task.ts';
import type { Diagnostic, Doubt } from './answers.ts';
import { comparePlaces, contextOf, locate } from './describe.ts';
import { faultsOf } from './faults.ts';

export interface Sought {
  /** Undefined for an external package, which any language may use. */
  language: string | undefined;
  /** The names that the symbols of the walk go by. */
  names: Set<string>;
  /** The names of the target's members. Only a site whose receiver is in doubt can be one of those. */
  members: Set<string>;
}

const WORD = /[\p{ID_Continue}$]+/gu;
const suspects = new WeakMap<SourceFile, Set<string>>();

/** The words on damaged lines, and those after the first of them that the parser took for no name at all. */
function suspectWords(file: SourceFile): Set<string> {
  if (suspects.has(file)) return suspects.get(file)!;
  const { facts } = file;
  const lineOf = (offset: number) => facts.position(offset).line;
  const damagedLines = new Set<number>();
  for (const { start, end } of facts.damage) {
    for (let line = lineOf(start), last = lineOf(end); line <= last; line++) damagedLines.add(line);
  }
  const understood = new Set(file.decls.map((decl) => decl.nameStart));
  for (let site = 0; site < facts.siteCount; site++) understood.add(facts.site(site).start);

  const from = facts.lineStart(lineOf(facts.damage[0]!.start))!;
  const words = new Set<string>();
  for (const { 0: word, index } of facts.readText().slice(from).matchAll(WORD)) {
    if (!understood.has(from + index) || damagedLines.has(lineOf(from + index))) words.add(word);
  }
  suspects.set(file, words);
  return words;
}

/** `hides` says whether the damage in a file matters. */
export function* blindSpots(
  graph: Graph,
  language: string | undefined,
  hides: (file: SourceFile) => boolean,
): Task<Diagnostic[]> {
  const found: Diagnostic[] = [];
  for (const { diagnostic, languages, damaged } of yield* faultsOf(graph)) {
    const isRelevant = language === undefined || (languages?.has(language) ?? true);
    if (isRelevant && (!damaged || hides(damaged))) found.push(diagnostic);
    yield;
  }
  return found;
}

export function describeDoubt(sites: readonly UnboundSite[], spots: Diagnostic[], limit: number | undefined): Doubt {
  const possible = sites
    .toSorted(comparePlaces)
    .slice(0, limit)
    .map((site) => {
      const { reason, name, from } = site;
      return { ...locate(site.file, site.start), reason, name, symbol: from, context: contextOf(site) };
    });
  return { possible, possibleTotal: sites.length, blindSpots: spots, complete: sites.length + spots.length === 0 };
}

export function* doubtAbout(graph: Graph, { language, names, members }: Sought, limit?: number): Task<Doubt> {
  const spelled = [...new Set([...names, ...members])];
  const sites: UnboundSite[] = [];
  for (const name of spelled) {
    for (const entry of graph.candidates('unboundName', name)) {
      if (language !== undefined && entry.source!.language !== language) continue;
      for (const site of entry.unboundNamed(name)) {
        const isOpen = !site.reason.endsWith('not found');
        if (isOpen || names.has(name)) sites.push(site);
      }
      yield;
    }
  }
  const words = spelled.flatMap((name) => name.match(WORD)?.at(-1) ?? []);
  const hides = (file: SourceFile) => words.some((word) => suspectWords(file).has(word));
  return describeDoubt(sites, yield* blindSpots(graph, language, hides), limit);
}
