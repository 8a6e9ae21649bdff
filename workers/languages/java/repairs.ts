// Valid Java that the grammar rejects.
import { asName, atDamage, rewrite, type Edit, type Repair, type Repairs } from '../../syntax/repair.ts';

const PATTERN_START = /\bcase\s+|\binstanceof\s+(?=[\w$.]+(?:<[^()]{0,200}>)?\s*\()/g;
const PATTERN_TOKEN = /\s*(?!when\s)([\w$.]+|[()<>[\]?,@])/y;
const QUALIFIED_RECORD = /^[\w$]+\.[\w$.]+(?:<[^()]*>)?\s*\(/;

/** The edits for the pattern, or the list of patterns, that starts at an offset. */
function patternAt(text: string, start: number, isLabel: boolean): Edit[] {
  const edits: Edit[] = [];
  let [depth, end, isList, isPattern] = [0, start, false, false];
  PATTERN_TOKEN.lastIndex = start;
  for (let token; (token = PATTERN_TOKEN.exec(text)?.[1]) && token !== 'case' && token !== 'instanceof';) {
    end = PATTERN_TOKEN.lastIndex;
    const at = end - token.length;
    if (token === 'final') edits.push({ start: at, end, text: '' });
    else if (QUALIFIED_RECORD.test(text.slice(at, end + 200))) edits.push({ start: at, end, text: asName(token) });
    else if ('(<'.includes(token)) depth++;
    else if (')>'.includes(token)) depth--;
    isList ||= token === ',' && depth === 0;
    isPattern ||= token === '_' || (token === '(' && /[\w$>]/.test(text[at - 1]!));
    if (token === ')' && depth <= 0 && !isLabel) break;
  }
  // Several patterns in one label become the components of a record that has no name.
  if (isLabel && isList && isPattern) edits.push({ start, end: start, text: 'x(' }, { start: end, end, text: ')' });
  return edits;
}

const patterns: Repair = (text) =>
  [...text.matchAll(PATTERN_START)].flatMap(({ 0: word, index }) =>
    patternAt(text, index + word.length, word.startsWith('case')),
  );

export const REPAIRS: Repairs = {
  onError: [
    patterns,
    rewrite(/\bimport\s+(module)\s+[\w$.]+()\s*;/, '', '.*'),
    // After other statements, the call of another constructor is read as that of a method.
    atDamage(rewrite(/\b(super|this)\s*\(/, asName)),
    // The grammar wants the annotations of a variable arity after its dots.
    rewrite(/[\w$>\]]\s+()(?:@[\w$.]{1,200}\s*){1,8}(\.\.\.)/, '...', ''),
    atDamage(rewrite(/\b0(_+)\d/, (marks) => '0'.repeat(marks.length))),
  ],
};
