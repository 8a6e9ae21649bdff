// Finds symbols by part of their name, and by a name that is nearly right.
import { distance } from 'fastest-levenshtein';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import type { Decl } from '../graph/source-file.ts';
import { compareText } from '../model/hash.ts';
import type { SymbolKind } from '../model/kinds.ts';
import { DeclFlag } from '../model/kinds.ts';
import { baseOf } from '../model/paths.ts';
import type { Task } from '../scheduler/task.ts';
import type { SearchAnswer } from './answers.ts';
import { describeSymbol } from './describe.ts';

export interface SearchOptions {
  kind?: SymbolKind;
  limit?: number;
}

interface Match {
  id: string;
  name: string;
  /** Lower is better. */
  rank: number;
  isTest: boolean;
}

type Ranker = (name: string, decl: Decl) => number | undefined;

function* matches(graph: Graph, rankOf: Ranker): Task<Match[]> {
  const found = new Map<string, Match>();
  for (const file of graph.files()) {
    for (const decl of file.decls) {
      if (decl.key === '') continue;
      const name = decl.name || baseOf(file.path);
      const rank = rankOf(name, decl);
      if (rank === undefined) continue;
      const id = graph.idOf(decl);
      // Most keys are only arguments. One that is used comes after the declared names that match as well.
      const isKey = (decl.flags & DeclFlag.Key) !== 0;
      if (found.has(id) || (isKey && !graph.isUsed(id))) continue;
      found.set(id, { id, name, rank: rank + Number(isKey) / 2, isTest: file.isTest });
    }
    yield;
  }
  return [...found.values()].toSorted(
    (a, b) => a.rank - b.rank || +a.isTest - +b.isTest || a.name.length - b.name.length || compareText(a.id, b.id),
  );
}

const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|\p{Lo}+/gu;

/** Whether the query is made of the beginnings of the name's words, in order: `gUById` for `getUserById`. */
function abbreviates(query: string, name: string): boolean {
  let reached = new Set([0]);
  for (const word of name.match(WORD) ?? []) {
    const lower = word.toLowerCase();
    const next = new Set(reached);
    for (const from of reached) {
      for (let at = 0; at < lower.length && lower[at] === query[from + at]; at++) next.add(from + at + 1);
    }
    reached = next;
  }
  return reached.has(query.length);
}

function rankerFor(query: string): Ranker {
  const lower = query.toLowerCase();
  const letters = lower.replace(/[\s_-]+/g, '');
  const qualified = lower.replaceAll('::', '.');
  return (name, decl) => {
    const folded = name.toLowerCase();
    if (folded === lower) return name === query ? 0 : 1;
    if (folded.startsWith(lower)) return 2;
    if (folded.includes(lower)) return 3;
    if (qualified.includes('.') || qualified.includes('/')) {
      const whole = (decl.parent ? decl.key.slice(0, decl.key.lastIndexOf('::')) : decl.file.path).toLowerCase();
      return whole === qualified ? 1 : whole.includes(qualified) ? 3 : undefined;
    }
    return folded[0] === letters[0] && abbreviates(letters, name) ? 4 : undefined;
  };
}

const symbolsOf = (graph: Graph, found: readonly Match[]): GraphSymbol[] =>
  found.flatMap(({ id }) => graph.symbol(id) ?? []);

/** Best first: the exact name, then prefixes, substrings and abbreviations. */
export function* search(graph: Graph, query: string, { kind, limit }: SearchOptions = {}): Task<SearchAnswer> {
  const rankOf = rankerFor(query);
  const found = yield* matches(graph, (name, decl) => (kind && decl.kind !== kind ? undefined : rankOf(name, decl)));
  return { query, results: symbolsOf(graph, found.slice(0, limit)).map(describeSymbol), total: found.length };
}

const MAX_SUGGESTIONS = 8;

/** The symbols that someone who wrote a name may have meant. */
export function* nearNames(graph: Graph, wanted: string, accepts: (decl: Decl) => boolean): Task<GraphSymbol[]> {
  const lower = wanted.toLowerCase();
  const slack = Math.min(3, Math.ceil(lower.length / 3));
  const found = yield* matches(graph, (name, decl) => {
    if (decl.kind === 'test' || !accepts(decl)) return undefined;
    const folded = name.toLowerCase();
    const edits = Math.abs(folded.length - lower.length) <= slack ? distance(folded, lower) : Infinity;
    if (edits <= slack && edits < lower.length) return edits;
    return lower.length > 2 && folded.includes(lower) ? slack + 1 : undefined;
  });
  return symbolsOf(graph, found.slice(0, MAX_SUGGESTIONS));
}
