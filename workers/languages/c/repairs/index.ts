// Makes code readable to grammars that expand no macros and have gaps of their own.
// Nothing is lost: what is set aside is read where the walk passes it.
import type { Token } from '../tokens.ts';
import { TYPEOF } from '../words.ts';
import { isAnnotation } from './annotations.ts';
import type { Place } from './cursor.ts';
import { declaringMacro } from './declaring-macros.ts';
import { Editor, type Dialect, type Repaired } from './editor.ts';
import { repairKeyword, repairName, repairPunctuation } from './grammar-gaps.ts';
import { repairInvocation, typeMacro } from './invocations.ts';
import { standardKeyword, standardName, standardPunctuation } from './standard-forms.ts';

/** Returns where to go on, or undefined to keep the token. */
function repairAt(e: Editor, index: number): number | undefined {
  const { text, isWord } = e.at(index);
  if (!isWord) return text === '' ? index + 1 : (standardPunctuation(e, index) ?? repairPunctuation(e, index));
  if (!e.isName(index)) return standardKeyword(e, index) ?? repairKeyword(e, index);
  const { before } = e;
  if (before === '.' || before === '->' || before === '::') return undefined;
  const end = e.afterCall(index);
  const hasArguments = end > index + 1;
  // Parsed apart, it is a call that has the type of its argument.
  if (hasArguments && TYPEOF.has(text) && end - index < e.tokens.length) return typeMacro(e, index, end);
  const next =
    standardName(e, index, end) ??
    repairName(e, index, end) ??
    (hasArguments ? (declaringMacro(e, index, end) ?? repairInvocation(e, index, end)) : undefined);
  return next ?? (isAnnotation(e, index, end) ? e.setAside(index, end) : undefined);
}

/** Changes the tokens in place. */
export function repair(tokens: Token[], place: Place, dialect: Dialect): Repaired {
  const e = new Editor(tokens, place, dialect);
  for (let index = 0; index < tokens.length;) {
    const next = repairAt(e, index);
    if (next === undefined) e.keep(index);
    index = next ?? index + 1;
  }
  return e.out;
}
