// C#. Conditional directives are blanked, so every branch is indexed. Where the branches do not
// parse one after the other, only the first of each is read and the others count as damage.
import { FactsBuilder, type Range } from '../../facts/builder.ts';
import { damageOf } from '../../facts/damage.ts';
import { blank } from '../../syntax/blank.ts';
import { parseRepairing } from '../../syntax/repair.ts';
import { ROOT } from '../../syntax/tree.ts';
import type { Extractor } from '../extractor.ts';
import { declarations } from './declarations.ts';
import { Context } from './context.ts';
import { REPAIRS } from './repairs.ts';
import { templateExtractor } from '../../templates/extractor.ts';
import { readTemplate } from './template.ts';

const DIRECTIVE =
  /^[ \t]*#[ \t]*(if|elif|else|endif|region|endregion|pragma|nullable|define|undef|line|warning|error)\b.*/gm;

function laterBranches(text: string): Range[] {
  const found: Range[] = [];
  let depth = 0;
  let open: { start: number; depth: number } | undefined;
  for (const { 1: word, index } of text.matchAll(DIRECTIVE)) {
    if (word === 'if') depth++;
    else if (word === 'else' || word === 'elif') open ??= { start: index, depth };
    else if (word === 'endif' && open?.depth === depth--) {
      found.push({ start: open.start, end: index });
      open = undefined;
    }
  }
  return found;
}

function without(text: string, ranges: readonly Range[]): string {
  const pieces = ranges.map(
    ({ start, end }, index) => text.slice(ranges[index - 1]?.end ?? 0, start) + blank(text.slice(start, end)),
  );
  return pieces.join('') + text.slice(ranges.at(-1)!.end);
}

const source: Extractor = {
  grammars: [{ package: 'tree-sitter-c-sharp', name: 'c_sharp' }],
  extract(text, [parse]) {
    const whole = parseRepairing(text.replaceAll(DIRECTIVE, blank), parse!, REPAIRS);
    const dropped = whole.hasError ? laterBranches(text) : [];
    const first = dropped.length > 0 ? parseRepairing(without(whole.source, dropped), parse!, REPAIRS) : whole;
    const b = new FactsBuilder(damageOf(first) < damageOf(whole) ? first : whole, text);
    if (b.tree !== whole) for (const range of dropped) b.damage(range);
    declarations(new Context(b), ROOT);
    return b;
  },
};

export { SKETCH } from './sketch.ts';

export const extractors: Record<string, Extractor> = { source, template: templateExtractor(readTemplate, 'markup') };
