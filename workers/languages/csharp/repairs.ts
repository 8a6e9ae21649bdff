// Valid C# that the grammar rejects.
import { asName, atDamage, rewrite, type Repairs } from '../../syntax/repair.ts';

export const REPAIRS: Repairs = {
  always: [
    // A modifier is followed by a word or a parenthesis, so before anything else it is a name.
    rewrite(/\b(async|await|partial|required|scoped|file|record)(?=\s*(?:[,.;:?=|)\]}]|&&|!=|is\s))/, asName),
    // With no name after it, a positional pattern would be a call of the whole test.
    rewrite(
      /\bis (?:not )?(?!nameof|default|typeof|sizeof|not\b)[\w.]+\((?:[^()]|\([^()]{0,200}\)){0,400}\)()\s*[)&|?;,]/,
      ' _',
    ),
  ],
  onError: [
    rewrite(/\b(allows\s+ref\s+struct)\b/, 'notnull'),
    // The grammar assigns through a pointer only if it is a plain variable.
    atDamage(rewrite(/[;{}]\s*()\*[^=;\n]{1,200}\s(=)\s/, '_=', '??')),
  ],
};
