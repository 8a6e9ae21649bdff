// The parts of a Go file's text in which it can publish keys, found without parsing it. A parser may make anything of a
// declaration that is half written, so a file has such parts only if all its declarations have a usual form.
import { append, cached, NONE } from '../../model/collections.ts';
import type { FileText } from '../../resolve/sieve.ts';

export interface TypeText {
  /** What is in the braces of its interfaces. */
  interfaces: string;
  /** Its declarations of types, without what is in braces. */
  heads: string;
}

export interface Declarations {
  /** The names of its types, functions, variables and constants, also local ones. */
  names: ReadonlySet<string>;
  /** `Receiver.Name` of each method, and `Receiver.` alone. */
  methods: ReadonlySet<string>;
}

const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`/.source;
/** The group is a keyword, or the start of a comment or string that never ends. */
const keywords = (words: string) => new RegExp(String.raw`${COMMENT_OR_STRING}|(\b(?:${words})\b|["'\x60]|/\*)`, 'g');
const [OF_TYPES, OF_DECLARATIONS] = [keywords('type|interface'), keywords('type|var|const|func')];
const PUNCTUATION = new RegExp(String.raw`${COMMENT_OR_STRING}|[()[\]{}\n]`, 'g');
/** A line that ends in one of these goes on in the next. */
const GOES_ON = ' =*.,|~+&-';

const NAME = String.raw`(?!(?:func|type|var|const|map|chan|struct|interface)\b)[A-Za-z_]\w*`;
const LIST = String.raw`\[(?:[^[\]]|\[[^[\]]*\])*\]`;
const WRAPPER = String.raw`\*|(?:map)?${LIST}|(?:<-)?chan(?:<-)? `;
/** A head keeps only the closing one of two braces. */
const TYPE = String.raw`(?:${WRAPPER})*(?:(?:struct|interface) ?\}|func ?\(.*|${NAME}(?:\.${NAME})?(?:${LIST})?)`;
const TYPE_SPEC = new RegExp(String.raw`^(${NAME})(?:${LIST})? +(?:= )?${TYPE}$`, 's');
const VALUE_SPEC = new RegExp(String.raw`^(${NAME}(?:, ${NAME})*)(?: +${TYPE})?(?: += (?!.*[^=!<>]=[^=]).+)?$`, 's');
const RECEIVER = String.raw`\((?:${NAME} )?\*?(${NAME})(?:${LIST})?\) `;
const FUNCTION = new RegExp(String.raw` (?:${RECEIVER})?(${NAME})(?:${LIST})?\(`, 'y');
/** What follows `func` in a literal or a type. */
const NAMELESS = new RegExp(String.raw` ?\((?![^()]*\)\s*${NAME}\s*\()`, 'y');

/** A string is one quote. A comment that spans lines ends one. */
const blank = (token: string): string => (token[0] !== '/' ? '"' : token.includes('\n') ? '\n' : ' ');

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
    // An interface may stand in a list, and no declaration does.
    if (depth < 0) return { whole, head: '' };
    if (depth === 0 && token === '\n' && !GOES_ON.includes(last)) return { whole, head };
    braces += char === '{' ? 1 : char === '}' ? -1 : 0;
    whole += char;
    if (braces === 0) head += char;
    if (char > ' ') last = char;
  }
}

/** Those of a group, or the only one. An empty head has one that is empty. */
function specsIn(head: string): string[] {
  const inner = head.trim().replace(/^\(([^]*)\)$/, '$1');
  const specs: string[] = [];
  let [spec, depth] = ['', 0];
  for (const line of inner.split(/[\n\r;]/)) {
    const text = line.trim();
    if (text === '') continue;
    spec += spec === '' ? text : ` ${text}`;
    for (const bracket of text.match(/[()[\]]/g) ?? NONE) depth += bracket === '(' || bracket === '[' ? 1 : -1;
    if (depth !== 0 || GOES_ON.includes(text.at(-1)!)) continue;
    specs.push(spec);
    spec = '';
  }
  return spec !== '' || specs.length === 0 ? [...specs, spec] : specs;
}

function readTypes(text: string): TypeText | undefined {
  const found = { interfaces: '', heads: '' };
  for (const { 1: token, index } of text.matchAll(OF_TYPES)) {
    if (!token) continue;
    const start = index + token.length;
    if (token === 'interface' ? text.startsWith('{}', start) : text.startsWith('.(type)', index - 2)) continue;
    const statement = /^\w/.test(token) && statementAt(text, start);
    if (!statement) return undefined;
    if (token === 'interface') found.interfaces += ` ${statement.whole}`;
    else {
      const specs = specsIn(statement.head);
      if (!specs.every((spec) => TYPE_SPEC.test(spec))) return undefined;
      found.heads += `\n${specs.join('\n')}`;
    }
  }
  return found;
}

const typeTexts = new WeakMap<FileText, { parts: TypeText | undefined }>();

export const typeTextOf = (file: FileText): TypeText | undefined =>
  cached(typeTexts, file, () => ({ parts: readTypes(file.text) })).parts;

function byTypeWord(files: readonly FileText[]): Map<string, FileText[]> {
  const index = new Map<string, FileText[]>();
  for (const file of files) {
    const parts = typeTextOf(file);
    const text = parts ? `${parts.heads} ${parts.interfaces}` : file.text;
    for (const word of new Set(text.match(/\w+/g))) append(index, word, file);
  }
  return index;
}

const indexes = new WeakMap<readonly FileText[], Map<string, FileText[]>>();

/** At least the files that have a name in either part. A question may ask for thousands of names. */
export function withTypeWord(files: readonly FileText[], name: string): readonly FileText[] {
  const word = /\w+/.exec(name)?.[0];
  return word === undefined ? files : (cached(indexes, files, () => byTypeWord(files)).get(word) ?? NONE);
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function readDeclarations(text: string): Declarations | undefined {
  const [names, methods] = [new Set<string>(), new Set<string>()];
  for (const { 1: token, index } of text.matchAll(OF_DECLARATIONS)) {
    if (!token || text.startsWith('.(type)', index - 2)) continue;
    const start = index + token.length;
    if (token === 'func') {
      if (text[index - 1] !== '\n' && matchAt(NAMELESS, text, start)) continue;
      const [, receiver, name] = matchAt(FUNCTION, text, start) ?? [];
      if (name === undefined) return undefined;
      if (receiver) methods.add(`${receiver}.`).add(`${receiver}.${name}`);
      else names.add(name);
      continue;
    }
    const statement = /^\w/.test(token) && statementAt(text, start);
    if (!statement) return undefined;
    for (const spec of specsIn(statement.head)) {
      const declared = (token === 'type' ? TYPE_SPEC : VALUE_SPEC).exec(spec)?.[1];
      if (declared === undefined) return undefined;
      for (const name of declared.split(', ')) names.add(name);
    }
  }
  return { names, methods };
}

const declarations = new WeakMap<FileText, { parts: Declarations | undefined }>();

export const declarationsOf = (file: FileText): Declarations | undefined =>
  cached(declarations, file, () => ({ parts: readDeclarations(file.text) })).parts;
