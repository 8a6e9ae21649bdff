import type { Damage } from '../../server/model/facts.ts';
import { ROOT, type Tree } from '../syntax/tree.ts';

/** The outermost error nodes and the tokens that the parser had to invent, with `extra`, in order of position. */
export function findDamage(tree: Tree, extra: readonly Damage[]): Damage[] {
  const found: Damage[] = [];
  let covered = -1;
  for (let node = ROOT; tree.hasError && node < tree.size; node++) {
    const start = tree.start(node);
    const end = tree.end(node);
    const isMissing = node !== ROOT && start === end && tree.first(node) === 0 && !tree.added.has(node);
    if (start < covered || !(isMissing || tree.type(node) === 'ERROR')) continue;
    found.push({ start, end });
    covered = end;
  }
  return [...found, ...extra].toSorted((a, b) => a.start - b.start);
}

/** The number of damaged characters, with one more for each place. It says which of two readings is better. */
export const damageOf = (tree: Tree): number =>
  findDamage(tree, []).reduce((sum, { start, end }) => sum + end - start + 1, 0);
