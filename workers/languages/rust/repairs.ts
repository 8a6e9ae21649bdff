// Valid Rust that the grammar rejects.
import { asName, atDamage, rewrite, type Repairs } from '../../syntax/repair.ts';

const KEYWORDS_AS_NAMES = [
  rewrite(/&\s*(raw)\b(?!\s+(?:const|mut)\b)/, asName),
  rewrite(/\b(str|bool|char|try|[iuf](?:\d+|size))!\s*[([{]/, asName),
];

const MODIFIERS = [
  rewrite(/\b(unsafe)\s+(?:extern\s*(?:"[\w-]*"\s*)?\{|static\s)/, ''),
  rewrite(/\b(safe)\s+(?:fn|static)\s/, ''),
  rewrite(/\b(for\s*<[\w\s',]{0,200}>)\s*(?:(?:async|move)\s+){0,2}\|/, ''),
  rewrite(/\b(async)\s+Fn|\b(auto)\s+trait\s|(~const|\[const\])\s+\w/, '', '', ''),
  rewrite(/\bimpl(?:<[^{};]{0,200}>)?\s+(const)\s+[\w:]+[^{};]{0,200}\sfor\s/, ''),
  rewrite(/\bdyn\s+('\w+\s*\+)/, ''),
];

const FORMS = [
  // The manifest at the top of a script.
  rewrite(/^(?:#!.*\n)?\s*((-{3,})(?!-)[^]*?\n\2)/, ''),
  rewrite(/\bstruct\s+\w+\s*<[^;{(]{0,400}\bwhere\b[^;{]{0,400}(;)/, '{}'),
  atDamage(rewrite(/\bconst\s+\w+\s*:\s*\w+\s*=\s*(-)\d+\s*[,>]/, '')),
  // A bound may be empty.
  atDamage(rewrite(/[\w\])>]:()\s*[,{]\s*$/m, "'a")),
  // On the field of a pattern or the parameter of a closure.
  atDamage(
    rewrite(/[{,|]\s*(#\[(?:cfg|allow|expect)\([^\]]{0,200}\])(?=\s*(?:(?:ref|mut)\s+){0,2}[a-z_]\w*\s*[,:}|])/, ''),
  ),
  // Tokens that only a macro can take.
  atDamage(rewrite(/(~(?!const\b)|\$(?![\w(]))/, '!')),
];

export const REPAIRS: Repairs = { onError: [...KEYWORDS_AS_NAMES, ...MODIFIERS, ...FORMS] };
