// How much an assertion pins down, by the names of its matchers. One that is not known counts as exact.
import { is } from '../../server/frameworks/kit/known.ts';
import type { Node, Tree } from '../syntax/tree.ts';

/** A few of a looser kind do not make up for one of a stricter. */
const EXACT = 16;
const PARTIAL = 4;
const VAGUE = 1;

const MAX_TEXT = 2000;
const STRINGS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/g;
const COMMENTS = /\/\/.*|\/\*[^]*?\*\/|\s#\s.*/g;

/** `expect(a)` is the start of `expect(a).not.toBe(b)`. */
function chainAround(tree: Tree, node: Node): string {
  const continues = (outer: Node) =>
    tree.start(outer) === tree.start(node) &&
    /call|invocation|member|navigation|selector|attribute|field/.test(tree.type(outer));
  let whole = node;
  while (continues(tree.parent(whole))) whole = tree.parent(whole);
  const text = tree.source.slice(tree.start(whole), Math.min(tree.end(whole), tree.start(whole) + MAX_TEXT));
  return text.replaceAll(STRINGS, '""').replaceAll(COMMENTS, '');
}

/** The names outside all brackets, each with whether it is called with nothing. */
function matchersIn(chain: string): string[] {
  const names: string[] = [];
  let depth = 0;
  for (const [token] of chain.matchAll(/(?:^#)?\w+(?:\(\s*\))?|[()[\]{}]/g)) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth--;
    else if (depth === 0) names.push(token.replace(/\s+/, ''));
  }
  return names;
}

function ofCondition(text: string): number {
  if (/\bor\b|\|\||!=|\bis not\b/.test(text)) return VAGUE;
  if (/==|\bis\b|\.[eE]quals?\(|Equal\(/.test(text)) return EXACT;
  return /\s[<>]=?\s|\bin\b|contains|includes|(starts|ends)_?with|match/i.test(text) ? PARTIAL : VAGUE;
}

export function strictnessOf(tree: Tree, node: Node): number {
  const chain = chainAround(tree, node);
  const names = tree.type(node).endsWith('statement') ? ['assert'] : matchersIn(chain);
  const has = (role: 'vagueMatchers' | 'partialMatchers' | 'conditions', some: readonly string[]) =>
    some.some((name) => is(role, name) || is(role, name.replace('()', '')));
  const isNegated = names.includes('not');
  const last = names.slice(-1);
  if (isNegated || has('vagueMatchers', last)) return VAGUE;
  if (has('conditions', last)) return ofCondition(chain);
  const isLoose = (chain.match(/[\w.]+/g) ?? []).some((word) => is('wildcards', word));
  return isLoose || has('partialMatchers', last) ? PARTIAL : EXACT;
}
