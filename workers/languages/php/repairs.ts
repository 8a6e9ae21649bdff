// The forms of PHP 8.4 and 8.5 that the grammar lacks, and data after the code.
import { asName, rewrite, type Repairs } from '../../syntax/repair.ts';

export const REPAIRS: Repairs = {
  onError: [
    // A promoted property with two visibilities, or a final one.
    rewrite(/[(,\]/]\s*(?:public|protected|private)\s+((?:public|protected|private)\(set\))/, ''),
    rewrite(/[(,\]/]\s*(final)\s+(?=(?:public|protected|private|readonly)\b[^(){;]{0,200}\$)/, ''),
    rewrite(/[(,\]/]\s*(?:public|protected|private)\s+(final)\s+(?=[^(){;]{0,200}\$)/, ''),
    rewrite(/(?<![\w$>:])(clone)\s*\([^()\n]{0,200},/, asName),
    rewrite(/[;{}]\s*(\(void\))/, ''),
    rewrite(/\b__halt_compiler\s*\(\s*\)\s*;([^]*)/i, ''),
  ],
};
