// C and C++. A file is split into tokens, its directives and the macros that the grammars cannot read
// are set aside, and what is left is parsed at its original offsets.
import { FactsBuilder } from '../../facts/builder.ts';
import { damageOf } from '../../facts/damage.ts';
import { Scopes } from '../../facts/scopes.ts';
import type { Parse } from '../../syntax/parser.ts';
import { parseEdited } from '../../syntax/repair.ts';
import { ROOT } from '../../syntax/tree.ts';
import type { Extractor } from '../extractor.ts';
import { readAsides } from './asides.ts';
import { preprocess } from './preprocessor.ts';
import { repair } from './repairs/index.ts';
import { items } from './statements.ts';
import { spell, tokenize, type Token } from './tokens.ts';
import { Context } from './context.ts';

const C = { package: 'tree-sitter-c', name: 'c' };
const CPP = { package: 'tree-sitter-cpp', name: 'cpp' };

const hasCppOnlyCode = (code: readonly Token[]): boolean =>
  code.some(({ text }, index) => {
    const next = code[index + 1];
    if (text === 'template') return next?.text === '<';
    return text === '::' || (/^(?:class|namespace|using|virtual|constexpr)$/.test(text) && !!next?.isWord);
  });

function extract(text: string, c: Parse | undefined, cpp: Parse | undefined, isHeader: boolean): FactsBuilder {
  const { code, asides, macros } = preprocess(tokenize(text));
  const isCpp = !c || (!!cpp && hasCppOnlyCode(code));
  const repaired = repair(code, 'file', { macros, isCpp });
  repaired.asides = asides.concat(repaired.asides);
  const source = spell(code, 0).padEnd(text.length);

  let parse = (cpp ?? c)!;
  let tree = parseEdited(source, repaired.insertions, parse);
  // A header in C may use the keywords of C++ as names.
  if (tree.hasError && c && cpp && !isCpp) {
    const other = parseEdited(source, repaired.insertions, c);
    if (damageOf(other) < damageOf(tree)) [parse, tree] = [c, other];
  }
  const b = new FactsBuilder(tree, text);
  const locals: Context['locals'] = new Scopes(b.localNames);
  const x = new Context(
    {
      b,
      parse,
      usesCppGrammar: parse === cpp,
      isCpp,
      isHeader,
      isList: isHeader && !tree.first(ROOT),
      module: '',
      macros,
      regions: new Map(),
      locals,
    },
    tree,
    repaired,
  );
  items(x, ROOT);
  readAsides(x, Infinity);
  return b;
}

export const extractors: Record<string, Extractor> = {
  c: { grammars: [C], extract: (text, [c]) => extract(text, c, undefined, false) },
  cpp: { grammars: [CPP], extract: (text, [cpp]) => extract(text, undefined, cpp, false) },
  hpp: { grammars: [CPP], extract: (text, [cpp]) => extract(text, undefined, cpp, true) },
  // A `.h` file may be either language.
  h: { grammars: [C, CPP], extract: (text, [c, cpp]) => extract(text, c, cpp, true) },
};
