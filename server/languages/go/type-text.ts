// The parts of a Go file's text in which it can publish keys, found without parsing it.
import { append, cached, NONE } from '../../model/collections.ts';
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
const PUNCTUATION = new RegExp(String.raw`${COMMENT_OR_STRING.source}|[()[\]{}\n]`, 'g');
const ENDS_LINE = /[^\s=*.,|~-]/;

/** A comment that spans lines ends one. */
const blank = (token: string): string => (token.includes('\n') ? '\n' : ' ');

/** Up to the end of the line on which its brackets close, less comments and strings. Undefined if they never do. */
function statementAt(text: string, start: number): { whole: string; head: string } | undefined {
  let [whole, head, last] = ['', '', ' '];
  let [depth, braces] = [0, 0];
  for (let at = start; ; at = PUNCTUATION.lastIndex) {
    PUNCTUATION.lastIndex = at;
    const { 0: token, index } = PUNCTUATION.exec(text) ?? { 0: '', index: text.length };
    const words = text.slice(at, index);
    whole += words;
    if (braces === 0) head += words;
    last = words.trimEnd().at(-1) ?? last;
    if (token === '') return depth === 0 ? { whole, head } : undefined;
    const char = token.length > 1 ? blank(token) : token;
    if ('([{'.includes(char)) depth++;
    else if (')]}'.includes(char)) depth--;
    if (depth < 0 || (depth === 0 && token === '\n' && ENDS_LINE.test(last))) return { whole, head };
    braces += char === '{' ? 1 : char === '}' ? -1 : 0;
    whole += char;
    if (braces === 0) head += char;
    if (token !== '\n' && token[0] !== '/') last = token[0]!;
  }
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
    if (token === 'type') found.heads += `\n${statement.head}`;
    else found.interfaces += ` ${statement.whole}`;
  }
  return found;
}

const known = new WeakMap<FileText, TypeText>();

export const typeTextOf = (file: FileText): TypeText => cached(known, file, () => read(file.text));

function byTypeWord(files: readonly FileText[]): Map<string, FileText[]> {
  const index = new Map<string, FileText[]>();
  for (const file of files) {
    const { heads, interfaces } = typeTextOf(file);
    for (const word of new Set(`${heads} ${interfaces}`.match(/\w+/g))) append(index, word, file);
  }
  return index;
}

const indexes = new WeakMap<readonly FileText[], Map<string, FileText[]>>();

/** At least the files that have a name in either part. A question may ask for thousands of names. */
export function withTypeWord(files: readonly FileText[], name: string): readonly FileText[] {
  const word = /\w+/.exec(name)?.[0];
  return word === undefined ? files : (cached(indexes, files, () => byTypeWord(files)).get(word) ?? NONE);
}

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

const COMMENTS_AND_STRINGS = new RegExp(COMMENT_OR_STRING.source, 'g');
/** The first list of a function, if a name follows it. */
const RECEIVER = /\bfunc\b(?=\s*(?:\w+\s*)?\(((?:(?!\bfunc\b)[^)])*)\)[\s),]*([^\s(),[{]+)\s*[([])/g;
const receivers = new WeakMap<FileText, string[]>();

/** The receiver and the name of each method. */
export const receiversOf = (file: FileText): string[] =>
  cached(receivers, file, () =>
    Array.from(file.text.replace(COMMENTS_AND_STRINGS, blank).matchAll(RECEIVER), (each) => `${each[1]} ${each[2]}`),
  );
