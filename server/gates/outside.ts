// Adds to an answer the spellings of its symbols in the part of the repository that lies outside the root.
import { formatOf, type Nature } from '../graph/formats.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { moduleId } from '../model/ids.ts';
import type { Completeness, Possible } from '../queries/answers.ts';
import { Subject } from '../queries/doubt/subject.ts';
import { spelledOutside } from '../workspace/outside.ts';
import type { Doubt } from './answers.ts';
import { asBlindSpot, doubtOfFault, doubtOfPossible } from './places.ts';
import type { Context } from './sides.ts';

/** The words by which code outside the root could name some symbols. Lazy, since most roots have no outside. */
function* wordsFor(graph: Graph, symbols: readonly GraphSymbol[]): Generator<string> {
  for (const symbol of symbols.filter(({ decl, isTest }) => decl && !isTest)) {
    const subject = new Subject(graph, symbol);
    if (subject.isVisibleIn('../')) yield* subject.names;
  }
}

/** The files that could use a symbol at all. */
const USERS: readonly Nature[] = ['code', 'template', 'settings'];

async function doubtOutside(
  { project, signal }: Context,
  graph: Graph,
  symbols: readonly GraphSymbol[],
): Promise<Pick<Completeness, 'possible' | 'blindSpots'>> {
  const { found, truncated, unsearched } = await spelledOutside(project, wordsFor(graph, symbols), signal);
  const possible = found
    .filter(({ path }) => USERS.includes(formatOf(path).nature))
    .map(({ path, line, character, word }): Possible => {
      const place = { file: path, line: line + 1, column: character + 1 };
      return { ...place, reason: 'outside the root', name: word, symbol: moduleId(path), context: word };
    });
  const blindSpots = unsearched.map((path) =>
    asBlindSpot({ file: path, reason: 'is outside the root and could not be searched' }),
  );
  if (truncated && possible.length + blindSpots.length === 0)
    blindSpots.push(asBlindSpot({ file: '..', reason: 'has too many spellings to list' }));
  return { possible, blindSpots };
}

export async function doubtsOutside(context: Context, graph: Graph, symbols: readonly GraphSymbol[]): Promise<Doubt[]> {
  const { possible, blindSpots } = await doubtOutside(context, graph, symbols);
  return [...blindSpots.map(doubtOfFault), ...possible.map(doubtOfPossible)];
}

/** `limit` is that of the answer's list. */
export async function withDoubtOutside<Answer extends Completeness>(
  context: Context,
  graph: Graph,
  symbols: readonly GraphSymbol[],
  answer: Answer,
  limit = Infinity,
): Promise<Answer> {
  const { possible, blindSpots } = await doubtOutside(context, graph, symbols);
  return {
    ...answer,
    possible: [...answer.possible, ...possible].slice(0, limit),
    possibleTotal: answer.possibleTotal + possible.length,
    blindSpots: [...answer.blindSpots, ...blindSpots],
    complete: answer.complete && possible.length + blindSpots.length === 0,
  };
}
