// The arguments that stand for many files: a glob, a directory, or a specifier that is put together at run time.
import { FRAMEWORKS } from '../../server/frameworks/kit/known.ts';
import { Form } from '../../server/model/spelling.ts';
import type { Node, Tree } from '../syntax/tree.ts';
import type { Collector } from './collector.ts';

const LOADERS = FRAMEWORKS.flatMap(({ loaders = [] }) => loaders);
/** One group for each loader, so that a file is searched once. */
const ANY_LOADER = new RegExp(
  String.raw`\b(?:${LOADERS.map(({ after }) => `(${after.source})`).join('|')})\s*(?:/\*[^]{0,200}?\*/\s*)*`,
  'g',
);
const MAX_ARGUMENTS = 2000;

/** The largest node that starts at an offset; 0 within a comment or a string. Nodes are numbered in order of position. */
function nodeAt(tree: Tree, offset: number): Node {
  let [low, high] = [1, tree.size];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tree.start(middle) < offset) low = middle + 1;
    else high = middle;
  }
  return low < tree.size && tree.start(low) === offset ? low : 0;
}

export function scanPatterns(out: Collector, tree: Tree): void {
  const { source } = tree;
  const holds = new Map<string, boolean>();
  for (const match of source.matchAll(ANY_LOADER)) {
    const { takes, beside = '' } = LOADERS.find((_, index) => match[index + 1] !== undefined)!;
    if (!holds.has(beside)) holds.set(beside, source.includes(beside));
    const start = match.index + match[0].length;
    const node = holds.get(beside) ? nodeAt(tree, start) : 0;
    if (node) out.add(start, Math.min(tree.end(tree.parent(node)), start + MAX_ARGUMENTS), Form.Pattern, `*${takes}`);
  }
}
