// The parts of a Go file's text in which its types can publish keys, found without parsing it.
import { cached } from '../../model/collections.ts';
import type { FileText } from '../../resolve/sieve.ts';

interface TypeText {
  /** What is in the braces of its interfaces. */
  interfaces: string;
  /** Its declarations of types, without what is in braces. */
  heads: string;
}

const TOKEN = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|\b(?:type|interface)\b/g;
const COMMENT = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|`[^`]*`/y;
const [OPENING, CLOSING] = ['([{', ')]}'];
const ENDS_LINE = /[^\s=*.,|~-]/;

/** Up to the end of the line on which its brackets close. Undefined if they never do. */
function statementAt(text: string, start: number): { whole: string; head: string } | undefined {
  let [whole, head, last] = ['', '', ' '];
  let [depth, braces] = [0, 0];
  for (let at = start; at < text.length; at++) {
    const char = text[at]!;
    COMMENT.lastIndex = at;
    if ('/"`'.includes(char) && COMMENT.test(text)) {
      at = COMMENT.lastIndex - 1;
      [whole, head] = [`${whole} `, `${head} `];
      continue;
    }
    if (OPENING.includes(char)) depth++;
    else if (CLOSING.includes(char)) depth--;
    if (depth < 0 || (depth === 0 && char === '\n' && ENDS_LINE.test(last))) return { whole, head };
    braces += char === '{' ? 1 : char === '}' ? -1 : 0;
    whole += char;
    if (braces === 0) head += char;
    if (char > ' ') last = char;
  }
  return depth === 0 ? { whole, head } : undefined;
}

function read(text: string): TypeText {
  const found = { interfaces: '', heads: '' };
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const start = index + token.length;
    if (token !== 'type' && (token !== 'interface' || text.startsWith('{}', start))) continue;
    const statement = statementAt(text, start);
    // A parser may make anything of a file whose brackets do not match.
    if (!statement) return { interfaces: text, heads: text };
    if (token === 'type') found.heads += ` ${statement.head}`;
    else found.interfaces += ` ${statement.whole}`;
  }
  return found;
}

const known = new WeakMap<FileText, TypeText>();

export const typeTextOf = (file: FileText): TypeText => cached(known, file, () => read(file.text));
