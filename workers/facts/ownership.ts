// Credits each site, spelling, assertion and token to the innermost symbol around it.
import { isOwner } from '../../server/model/declaration.ts';
import type { Site } from '../../server/model/facts.ts';
import type { Spelling } from '../../server/model/spelling.ts';
import { ROOT, type Node, type Tree } from '../syntax/tree.ts';
import type { Draft } from './builder.ts';
import { strictnessOf } from './strictness.ts';

/** A class, since V8 inlines a method, and not a closure that is new for each file. */
class Sweep {
  private readonly open: Draft[];
  private next = 1;

  constructor(private readonly symbols: readonly Draft[]) {
    this.open = [symbols[0]!];
  }

  /** The innermost symbol. Offsets must not decrease between calls. */
  at(offset: number): Draft {
    const { open, symbols } = this;
    while (this.next < symbols.length && symbols[this.next]!.start <= offset) open.push(symbols[this.next++]!);
    while (open.length > 1 && open[open.length - 1]!.end <= offset) open.pop();
    return open[open.length - 1]!;
  }
}

const COMMA = 44;
const SEMICOLON = 59;
const SINGLE_QUOTE = 39;
const DOUBLE_QUOTE = 34;
const SPACE = 32;

function hashTokens(tree: Tree, owners: Sweep): void {
  const { source } = tree;
  for (let node = ROOT + 1; node < tree.size; node++) {
    if (tree.first(node) !== 0) continue;
    const start = tree.start(node);
    let end = tree.end(node);
    const first = source.charCodeAt(start);
    // Separators and the style of quotes are a formatter's business.
    const isLayout =
      first <= SPACE || first === COMMA || first === SEMICOLON || first === SINGLE_QUOTE || first === DOUBLE_QUOTE;
    if (start === end || (isLayout && !tree.isNamed(node))) continue;
    const type = tree.type(node);
    if (type === 'string_end') continue;
    // Of what opens a string, only a prefix such as `f` counts.
    if (type === 'string_start') end = start + source.slice(start, end).search(/['"`]|$/);
    const owner = owners.at(start);
    if (start >= owner.nameStart && end <= owner.nameEnd) continue;
    const inBody = start >= owner.bodyStart;
    let hash = Math.imul((inBody ? owner.bodyHash : owner.signatureHash) + 1, 0x01000193);
    for (let i = start; i < end; i++) {
      const code = source.charCodeAt(i);
      // A string over several lines is the same string with either line ending.
      if (code !== 13) hash = Math.imul(hash ^ code, 0x01000193);
    }
    if (inBody) owner.bodyHash = hash;
    else owner.signatureHash = hash;
  }
}

/** `sites` and `spellings` are in order of position. */
export function attributeToSymbols(
  tree: Tree,
  decls: readonly Draft[],
  sites: Site[],
  spellings: Spelling[],
  assertions: Node[],
): void {
  const symbols = decls.filter(isOwner);
  symbols.sort((a, b) => a.start - b.start || b.end - a.end || a.index - b.index);

  const siteOwners = new Sweep(symbols);
  for (const site of sites) {
    if (site.owner < 0) site.owner = siteOwners.at(site.start).index;
    while (!isOwner(decls[site.owner]!)) site.owner = decls[site.owner]!.parentIndex;
  }
  const spellingOwners = new Sweep(symbols);
  for (const spelling of spellings) spelling.owner = spellingOwners.at(spelling.start).index;
  const assertionOwners = new Sweep(symbols);
  for (const node of assertions.toSorted((a, b) => tree.start(a) - tree.start(b))) {
    const owner = assertionOwners.at(tree.start(node));
    owner.assertions++;
    owner.strictness += strictnessOf(tree, node);
  }
  hashTokens(tree, new Sweep(symbols));
}
