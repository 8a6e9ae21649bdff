// Where two graphs differ, by file, and which of the head's files cannot be trusted.
import type { Entry } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import { enclosingSymbol, type Decl, type SourceFile } from '../../graph/source-file.ts';
import { sameInput } from '../../model/input.ts';
import { originOf } from '../../model/paths.ts';
import { locate } from '../../queries/describe.ts';
import type { Doubt } from '../answers.ts';
import { doubtAt, topOf } from '../places.ts';

export interface Delta {
  base: Graph;
  head: Graph;
  /** The paths whose content differs, sorted. */
  edited: string[];
  /** Those, and the files whose sites resolve differently, sorted. */
  affected: string[];
  /** The edited files that the head could not read as well as the base. What they seem to lack may be there. */
  unreadable: ReadonlyMap<string, Doubt>;
}

const sameResolution = (a: Entry, b: Entry): boolean =>
  !a.resolution || Buffer.compare(a.resolution.bytes, b.resolution!.bytes) === 0;

/** Syntax that the parser never understood is no news, so only damage that the base lacks counts. */
function newDamage(before: SourceFile | undefined, after: SourceFile): Doubt | undefined {
  const { damage } = after.facts;
  const old = before?.facts.damage ?? [];
  const extent = (ranges: typeof damage) => ranges.reduce((sum, { start, end }) => sum + end - start, 0);
  if (damage.length <= old.length && extent(damage) <= extent(old)) return undefined;
  const first = damage.find((range, index) => !old[index] || extent([range]) !== extent([old[index]]))!;
  return doubtAt(locate(after, first.start), 'syntax error: changes in this file could not all be judged');
}

const problemsIn = (graph: Graph, paths: readonly string[]) =>
  paths.flatMap((path) => graph.entries.get(path)?.resolution?.problems ?? []);

function findUnreadable(base: Graph, head: Graph, edited: string[], affected: string[]): Map<string, Doubt> {
  const unreadable = new Map<string, Doubt>();
  const configs = new Set<string>();
  for (const path of edited) {
    const { input, source } = head.entries.get(path) ?? {};
    if (input?.kind === 'config') configs.add(path);
    if (input?.kind === 'skipped') unreadable.set(path, doubtAt(topOf(path), `skipped: ${input.reason}`));
    const damage = source && newDamage(base.file(path), source);
    if (damage) unreadable.set(path, damage);
  }
  if (configs.size === 0) return unreadable;
  for (const { file } of problemsIn(base, affected)) configs.delete(file);
  for (const { file, message } of problemsIn(head, affected)) {
    if (configs.has(file)) unreadable.set(file, doubtAt(topOf(file), message));
  }
  return unreadable;
}

export function deltaOf(base: Graph, head: Graph): Delta {
  const edited: string[] = [];
  const affected: string[] = [];
  for (const path of head.changedSince(base)) {
    if (originOf(path) !== 'repository') continue;
    const [before, after] = [base.entries.get(path), head.entries.get(path)];
    const isEdited = !sameInput(before?.input, after?.input);
    if (isEdited) edited.push(path);
    if (isEdited || !sameResolution(before!, after!)) affected.push(path);
  }
  return { base, head, edited, affected, unreadable: findUnreadable(base, head, edited, affected) };
}

export const touchesDamage = (file: SourceFile, start: number, end: number): boolean =>
  file.facts.damage.some((range) => range.start <= end && start <= range.end);

/** Whether a declaration of the head, and the top-level one around it, parsed as written. */
export function isIntact({ unreadable }: Delta, decl: Decl): boolean {
  if (!unreadable.has(decl.file.path)) return true;
  let top = decl;
  for (let outer = enclosingSymbol(top); outer?.parent; outer = enclosingSymbol(outer)) top = outer;
  return !touchesDamage(decl.file, top.start, top.end);
}
