// The parts of a Go file's text in which it can publish keys, found without parsing it.
import { cached } from '../../model/collections.ts';
import type { FileText } from '../../resolve/sieve.ts';

interface TypeText {
  /** What is in the braces of its interfaces. */
  interfaces: string;
  /** Its declarations of types, without what is in braces. */
  heads: string;
}

const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`/y;
const keywords = (words: string) => new RegExp(String.raw`${COMMENT_OR_STRING.source}|\b(${words})\b`, 'g');
const [OF_TYPES, OF_DECLARATIONS] = [keywords('type|interface'), keywords('type|var|const|func')];
const FUNCTION_NAME = /(?:\s|\/\/.*|\/\*[^]*?\*\/)*([^\s([]*)/y;
const [OPENING, CLOSING] = ['([{', ')]}'];
const ENDS_LINE = /[^\s=*.,|~-]/;

/** Up to the end of the line on which its brackets close. Undefined if they never do. */
function statementAt(text: string, start: number): { whole: string; head: string } | undefined {
  let [whole, head, last] = ['', '', ' '];
  let [depth, braces] = [0, 0];
  for (let at = start; at < text.length; at++) {
    const char = text[at]!;
    COMMENT_OR_STRING.lastIndex = at;
    if ('/"\'`'.includes(char) && COMMENT_OR_STRING.test(text)) {
      at = COMMENT_OR_STRING.lastIndex - 1;
      // A comment may end a line, and so may come before a name.
      [whole, head] = [`${whole}\n`, `${head}\n`];
      if (char !== '/') last = char;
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
  for (const { 1: token, index } of text.matchAll(OF_TYPES)) {
    if (!token) continue;
    const start = index + token.length;
    if (text.startsWith('{}', start)) continue;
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

function readDeclarations(text: string): string {
  let found = '';
  for (const { 1: token, index } of text.matchAll(OF_DECLARATIONS)) {
    if (!token) continue;
    const start = (FUNCTION_NAME.lastIndex = index + token.length);
    const head = token === 'func' ? FUNCTION_NAME.exec(text)![1] : statementAt(text, start)?.head;
    if (head === undefined) return text.replaceAll(/[\s(/]/g, '\n');
    found += `\n${head}`;
  }
  return found;
}

const declarations = new WeakMap<FileText, string>();

/** Each declaration from a new line, without its keyword and what is in braces. Of a function, only the name. */
export const declarationsOf = (file: FileText): string => cached(declarations, file, () => readDeclarations(file.text));
