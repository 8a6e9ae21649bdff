// The files in which a use could be without any place to point at: skipped, damaged, or under a broken config.
import { formatOf } from '../../graph/formats.ts';
import type { Entry } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { cached } from '../../model/collections.ts';
import { hashText } from '../../model/hash.ts';
import type { Task } from '../../scheduler/task.ts';
import type { Diagnostic } from '../answers.ts';
import { faultsOf } from './faults.ts';

const WORD = /[\p{ID_Continue}$]+/gu;
const suspects = new WeakMap<SourceFile, Set<string>>();

/** The words on damaged lines, and those after the first of them that the parser took for no name at all. */
function suspectWords(file: SourceFile): Set<string> {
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
  return words;
}

/** Returns whether a damaged or skipped file has one of some names where it could not be read. */
export function hiding(names: Iterable<string>): (entry: Entry) => boolean {
  let words: string[] | undefined;
  return ({ source, facts }) => {
    words ??= [...names].flatMap((name) => name.match(WORD)?.at(-1) ?? []);
    if (source) return words.some((word) => cached(suspects, source, () => suspectWords(source)).has(word));
    const spelled = facts && new Set(facts.spelledHashes);
    return !spelled || words.some((word) => spelled.has(hashText(word)));
  };
}

/** `hides` says whether a damaged or skipped file matters. A broken config always does. */
export function* blindSpots(
  graph: Graph,
  language: string | undefined,
  hides: (entry: Entry) => boolean,
  needsRelations = true,
): Task<Diagnostic[]> {
  const found: Diagnostic[] = [];
  for (const { diagnostic, languages, unread, isOfRelations } of yield* faultsOf(graph)) {
    if (isOfRelations && !needsRelations) continue;
    const isFolder = unread?.input.kind === 'skipped' && unread.input.isFolder;
    const reached = languages ?? (isFolder ? undefined : formatOf(diagnostic.file).reaches);
    const isRelevant = language === undefined || reached === undefined || [...reached].includes(language);
    if (isRelevant && (!unread || hides(unread))) found.push(diagnostic);
    yield;
  }
  return found;
}
