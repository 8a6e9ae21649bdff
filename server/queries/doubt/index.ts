// Accounts for every spelling of a symbol's names. Each is a consumer, is bound to something else, cannot mean the
// symbol, or comes out of here as a suspect. Every answer that says `complete` gets its doubt from this module.
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { groupBy } from '../../model/collections.ts';
import { pathWord } from '../../model/spelling.ts';
import type { Task } from '../../scheduler/task.ts';
import type { Diagnostic, Completeness, Possible } from '../answers.ts';
import { contextOf } from '../describe.ts';
import { blindSpots, hiding } from './blind-spots.ts';
import { computedSuspects } from './computed.ts';
import { indirectSuspects } from './indirect.ts';
import type { Ledger } from './ledger.ts';
import { mayMeanSchema } from './schemas.ts';
import { suspectRequests } from './requests.ts';
import { siblingSuspects } from './siblings.ts';
import { linkedNamesakes, suspectSites } from './sites.ts';
import { suspectSpellings } from './spellings.ts';
import { Subject } from './subject.ts';
import { rankSuspects, type Suspect } from './suspect.ts';
import { unnamedSuspects } from './unnamed.ts';

/** `Button.displayName = 'Button'` adds nothing to the consumer that stands beside it. */
function isBesideUse({ symbol }: Subject, { entry, start, reason }: Suspect): boolean {
  if (reason !== 'in a string' && reason !== 'path of its file') return false;
  const lineOf = (offset: number) => entry.facts!.position(offset).line;
  return entry.edgesTo(symbol.id).some((edge) => lineOf(edge.start) === lineOf(start));
}

/** A string in generated code is what its schema calls something. */
const isWireName = ({ entry, reason }: Suspect): boolean =>
  (reason === 'in a string' || reason === 'dotted path') && !!entry.source?.generatedFrom;

/** The places in a graph that may mean a symbol, in no order. With a ledger, some that it has been given are left out. */
export function* suspectsOf(graph: Graph, subject: Subject, ledger?: Ledger): Task<Suspect[]> {
  const { decl, file, symbol } = subject;
  if (symbol.kind === 'test') return [];
  const words = new Set(subject.names);
  if (subject.goesByFile()) words.add(pathWord(file.path));
  const property = file.exposure.propertyName?.(decl);
  if (property) words.add(property);
  const lists = [
    yield* computedSuspects(graph, subject, ledger),
    subject.family === undefined ? [] : yield* indirectSuspects(graph, subject, ledger),
    yield* linkedNamesakes(graph, subject),
    yield* unnamedSuspects(graph, subject, ledger),
    yield* siblingSuspects(graph, subject),
    yield* suspectRequests(graph, symbol.id),
  ];
  for (const word of words) {
    if (!file.isTemplate) lists.push(yield* suspectSites(graph, subject, word, { ledger }));
    lists.push(yield* suspectSpellings(graph, subject, word, ledger));
  }
  const found = lists.flat().filter((suspect) => !isBesideUse(subject, suspect) && !isWireName(suspect));
  return subject.family === undefined ? found.filter((suspect) => mayMeanSchema(graph, subject, suspect)) : found;
}

export const blindSpotsFor = (
  graph: Graph,
  language: string | undefined,
  subjects: readonly Subject[],
): Task<Diagnostic[]> => {
  const hides = hiding(subjects.flatMap(({ names }) => [...names]));
  // Generated code is no consumer of its schema.
  return blindSpots(
    graph,
    language,
    (entry) => !(language === undefined && entry.source?.generatedFrom) && hides(entry),
  );
};

/** The files that could hide a use of some symbols, by the language of those. */
export function* blindSpotsByLanguage(
  graph: Graph,
  subjects: readonly Subject[],
): Task<Map<string | undefined, Diagnostic[]>> {
  const spots = new Map<string | undefined, Diagnostic[]>();
  for (const [language, some] of groupBy(subjects, (subject) => subject.family))
    spots.set(language, yield* blindSpotsFor(graph, language, some));
  return spots;
}

export function describeSuspect({ entry, start, reason, name, from }: Suspect): Possible {
  const facts = entry.facts!;
  return {
    file: entry.path,
    ...facts.position(start),
    reason,
    name,
    symbol: from,
    context: contextOf({ file: { facts }, start }),
  };
}

export function describeDoubt(
  suspects: readonly Suspect[],
  spots: Diagnostic[],
  limit: number | undefined,
): Completeness {
  const ranked = rankSuspects(suspects);
  const possible = ranked.slice(0, limit).map(describeSuspect);
  return { possible, possibleTotal: ranked.length, blindSpots: spots, complete: ranked.length + spots.length === 0 };
}

/** What could hide a use of one symbol. */
export function* doubtAbout(graph: Graph, symbol: GraphSymbol): Task<Completeness> {
  const subject = new Subject(graph, symbol);
  const spots = yield* blindSpotsFor(graph, subject.family, [subject]);
  return describeDoubt(yield* suspectsOf(graph, subject), spots, undefined);
}
