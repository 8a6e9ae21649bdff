// Turns symbols and offsets into the plain values that answers hold.
import type { Edge } from '../graph/entry.ts';
import type { GraphSymbol } from '../graph/graph.ts';
import type { SourceFile } from '../graph/source-file.ts';
import type { Facts } from '../model/facts.ts';
import { compareText } from '../model/hash.ts';
import { pathOfId } from '../model/ids.ts';
import { EdgeFlag } from '../model/kinds.ts';
import type { Consumer, Count, Location, SymbolInfo } from './answers.ts';

const MAX_CONTEXT = 200;

export interface Place {
  file: SourceFile;
  start: number;
}

export const locate = (file: SourceFile, offset: number): Location => ({
  file: file.path,
  ...file.facts.position(offset),
});

export const comparePlaces = (a: Place, b: Place): number =>
  a.file === b.file ? a.start - b.start : compareText(a.file.path, b.file.path);

export const locateSymbol = ({ id, decl }: GraphSymbol): Location =>
  decl ? locate(decl.file, decl.nameStart) : { file: pathOfId(id), line: 1, column: 1 };

export function describeSymbol(symbol: GraphSymbol): SymbolInfo {
  const { id, name, qualifiedName, kind } = symbol;
  return { id, name, qualifiedName, kind, ...locateSymbol(symbol) };
}

/** The source line of a place; of a long one, the part around it. */
export function contextOf({ file: { facts }, start }: { file: { facts: Facts }; start: number }): string {
  const { line, column } = facts.position(start);
  const text = facts.readLine(line);
  if (text.length <= MAX_CONTEXT) return text.trim();
  const from = Math.max(0, column - 1 - MAX_CONTEXT / 2);
  const to = Math.min(text.length, from + MAX_CONTEXT);
  // The cut may fall inside a surrogate pair.
  const excerpt = text.slice(from, to).replace(/\p{Surrogate}/gu, '');
  return (from > 0 ? '…' : '') + excerpt.trim() + (to < text.length ? '…' : '');
}

/** Most frequent first, then by name. */
export const ranked = (counts: Iterable<readonly [string, number]>): Count[] =>
  Array.from(counts, ([name, count]) => ({ name, count })).toSorted(
    (a, b) => b.count - a.count || compareText(a.name, b.name),
  );

export function tally(names: Iterable<string>): Count[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return ranked(counts);
}

/** How many things are at each depth, from 1. */
export function countByDepth(things: readonly { depth: number }[]): number[] {
  const counts: number[] = [];
  for (const { depth } of things) counts[depth - 1] = (counts[depth - 1] ?? 0) + 1;
  return Array.from(counts, (count) => count ?? 0);
}

export function accessOf({ flags }: Edge): Pick<Consumer, 'access'> {
  if (flags & EdgeFlag.Write) return { access: flags & EdgeFlag.Read ? 'read-write' : 'write' };
  return flags & EdgeFlag.Read ? { access: 'read' } : {};
}
