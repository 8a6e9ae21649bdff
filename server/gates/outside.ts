// Adds to an answer the spellings of its symbols in the part of the repository that lies outside the root.
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { moduleId } from '../model/ids.ts';
import type { Diagnostic, Completeness, Possible } from '../queries/answers.ts';
import { canUse, wordsOutside } from '../queries/doubt/outside.ts';
import { spelledOutside } from '../workspace/outside.ts';
import type { Setting } from './sides.ts';

export async function doubtOutside(
  { project, signal }: Setting,
  graph: Graph,
  symbols: readonly GraphSymbol[],
): Promise<Pick<Completeness, 'possible' | 'blindSpots'>> {
  const words = symbols.flatMap((symbol) => wordsOutside(graph, symbol));
  const { found, truncated, unsearched } = await spelledOutside(project, words, signal);
  const possible = found
    .filter(({ path }) => canUse(path))
    .map(({ path, line, character, word }): Possible => {
      const place = { file: path, line: line + 1, column: character + 1 };
      return { ...place, reason: 'outside the root', name: word, symbol: moduleId(path), context: word };
    });
  const spot = (file: string, message: string): Diagnostic => ({
    severity: 'warning',
    category: 'skip',
    file,
    message,
  });
  const blindSpots = unsearched.map((path) => spot(path, 'is outside the root and could not be searched'));
  if (truncated && possible.length + blindSpots.length === 0)
    blindSpots.push(spot('..', 'has too many spellings to list'));
  return { possible, blindSpots };
}

/** `limit` is that of the answer's list. */
export async function withDoubtOutside<Answer extends Completeness>(
  context: Setting,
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
