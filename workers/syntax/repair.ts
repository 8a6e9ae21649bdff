// Valid code that a grammar rejects or misreads is shown to the parser in a form that it accepts. The tree then reads
// the text as written: a word that was disguised has its own spelling, and a token that was added has no width.
// So a repair that also matches in a comment or a string does no harm there.
import type { Range } from '../facts/builder.ts';
import { damageOf, findDamage } from '../facts/damage.ts';
import { blank } from './blank.ts';
import type { Parse } from './parser.ts';
import type { Tree } from './tree.ts';

/** What the parser sees in a range. Shorter text is padded, and what does not fit is inserted at the end. */
export interface Edit extends Range {
  text: string;
}

/** Finds its edits in the text as written. `tree` is the last attempt to parse it, if there has been one. */
export type Repair = (text: string, tree?: Tree) => Edit[];

export interface Repairs {
  /** For what the grammar misreads with no error. These run on every file, so each must be quick to find nothing. */
  always?: readonly Repair[];
  /** For what the grammar rejects. They are kept only if less of the file is damaged. */
  onError: readonly Repair[];
}

/** Disguises text as an identifier. */
export const asName = (found: string): string => 'x'.repeat(found.length);

/** Replaces each group of the pattern. An empty group is a place to insert, and an empty replacement blanks. */
export function rewrite(pattern: RegExp, ...replacements: (string | ((found: string) => string))[]): Repair {
  const everywhere = new RegExp(pattern, `${pattern.flags}dg`);
  return (text) =>
    [...text.matchAll(everywhere)].flatMap((match) =>
      replacements.flatMap((to, index) => {
        const range = match.indices![index + 1];
        if (!range) return [];
        return { start: range[0], end: range[1], text: typeof to === 'string' ? to : to(match[index + 1]!) };
      }),
    );
}

/** The index of the first item that passes, in a list where all after it pass too. */
function firstWhere<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Keeps a repair to the lines that are damaged, for a pattern that sound code can match too. */
export const atDamage =
  (repair: Repair): Repair =>
  (text, tree) => {
    const edits = repair(text, tree);
    const damage = edits.length > 0 ? findDamage(tree!, []) : [];
    return edits.filter(({ start, end }) => {
      const at = firstWhere(damage, (each) => each.end >= start);
      const isNear = (from: number, to: number) => to - from < 200 && !text.slice(from, to).includes('\n');
      const [before, after] = [damage[at - 1], damage[at]];
      return (after && (after.start <= end || isNear(end, after.start))) || (before && isNear(before.end, start));
    });
  };

/** Of edits that overlap, the one that starts first holds. */
export function parseEdited(text: string, edits: readonly Edit[], parse: Parse): Tree {
  if (edits.length === 0) return parse(text);
  const insertions: (Range & { at: number })[] = [];
  let shown = '';
  let done = 0;
  for (const { start, end, text: to } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < done) continue;
    shown += text.slice(done, start) + to + blank(text.slice(start + to.length, end));
    const excess = to.length - (end - start);
    if (excess > 0) insertions.push({ start: shown.length - excess, end: shown.length, at: end });
    done = end;
  }
  return parse(shown + text.slice(done)).reading(text, (offset) => {
    const last = insertions[firstWhere(insertions, ({ start }) => start >= offset) - 1];
    return last ? last.at + Math.max(0, offset - last.end) : offset;
  });
}

/** One repair may lay bare the damage that calls for another. */
const MAX_ROUNDS = 3;

export function parseRepairing(text: string, parse: Parse, { always = [], onError }: Repairs): Tree {
  const edits = new Map<string, Edit>();
  const collect = (repairs: readonly Repair[], tree?: Tree): boolean => {
    const before = edits.size;
    for (const edit of repairs.flatMap((repair) => repair(text, tree))) {
      const place = `${edit.start} ${edit.end}`;
      if (!edits.has(place)) edits.set(place, edit);
    }
    return edits.size > before;
  };
  collect(always);
  let tree = parseEdited(text, [...edits.values()], parse);
  let best = tree;
  for (let round = 0; tree.hasError && round < MAX_ROUNDS && collect(onError, tree); round++) {
    tree = parseEdited(text, [...edits.values()], parse);
    if (!tree.hasError || damageOf(tree) < damageOf(best)) best = tree;
  }
  return best;
}
