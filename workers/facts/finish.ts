// Symbol keys, spellings, the owner of each site, token hashes and damage are worked out the same way for every language.
import { encodeFacts, type Site } from '../../server/model/facts.ts';
import { sketchOf } from '../sketch/index.ts';
import type { SketchSyntax } from '../sketch/syntax.ts';
import { findSpellings, withExpressions } from '../spellings/source.ts';
import { scanSpellings } from '../spellings/unread.ts';
import type { FactsBuilder } from './builder.ts';
import { findDamage } from './damage.ts';
import { noteGenerated } from './generated.ts';
import { promoteHandlers } from './handlers.ts';
import { assignKeys } from './keys.ts';
import { attributeToSymbols } from './ownership.ts';
import { relocate } from './source-map.ts';

/** Sites are found nearly in order, and often wholly. */
function sortByPosition(sites: Site[]): void {
  let index = 1;
  while (index < sites.length && sites[index - 1]!.start <= sites[index]!.start) index++;
  if (index < sites.length) sites.sort((a, b) => a.start - b.start);
}

export function finishFacts(b: FactsBuilder, syntax?: SketchSyntax): Uint8Array {
  const { tree, text, decls, exprs, sites } = b;
  sortByPosition(sites);
  promoteHandlers(b);
  sortByPosition(sites);
  assignKeys(decls);
  noteGenerated(b);
  const spellings = withExpressions(b, b.scanner ? scanSpellings(b.scanner, text) : findSpellings(b));
  attributeToSymbols(tree, decls, sites, spellings, b.assertions);
  const content = {
    text,
    decls,
    exprs,
    sites,
    damage: findDamage(tree, b.extraDamage),
    spellings,
    demands: b.demands,
    sketch: syntax && b.resketch(() => sketchOf(b, syntax)),
  };
  return encodeFacts(b.sourceMap ? relocate(content, b.sourceMap) : content);
}

/** For an installed file. It holds no consumers and is never shown, so it needs no sites, spellings or text. */
export function finishDeclarations(b: FactsBuilder): Uint8Array {
  const { decls, exprs } = b;
  noteGenerated(b);
  assignKeys(decls);
  return encodeFacts({ text: '', decls, exprs, sites: [], damage: [], spellings: [] });
}
