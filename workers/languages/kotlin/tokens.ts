// Kotlin's tokens, for the repairs. A string is the token `"`, and each template in it a pair of `${` and `}`.
import type { Edit } from '../../syntax/repair.ts';

export interface Token {
  text: string;
  start: number;
  end: number;
  isWord: boolean;
  startsLine: boolean;
  /** The position of the bracket that closes or opens this one; -1 for any other token. */
  mate: number;
}

const TOKEN =
  /([\p{L}_][\p{L}_\p{Nd}]*|`[^`\n]+`)|\d\w*(?:\.\d\w*)?|'(?:\\.[^'\n]{0,4}|[^'\n])'|\$*"(?:"")?|\$+|->|::|\?\.|\+\+|--|!!|[^]/uy;
const NAME = /[\p{L}_][\p{L}_\p{Nd}]*|`[^`\n"]+`/uy;
const IN_LINE = /\\.|\$+\{?|["\n]/g;
const IN_BLOCK = /\$+\{?|"{3,}/g;
const IN_COMMENT = /\/\*|\*\//g;

interface Quote {
  isBlock: boolean;
  /** How many dollars start a template. */
  dollars: number;
}

function endOfComment(text: string, start: number): number {
  IN_COMMENT.lastIndex = start + 2;
  for (let depth = 1, found; (found = IN_COMMENT.exec(text));)
    if ((depth += found[0] === '/*' ? 1 : -1) === 0) return IN_COMMENT.lastIndex;
  return text.length;
}

/** `edits` gets what gives each `$name` its braces, and hides the dollars that start no template. */
export function tokenize(text: string, edits: Edit[]): Token[] {
  const tokens: Token[] = [];
  const open: { index: number; quote?: Quote }[] = [];
  let [at, startsLine] = [0, true];

  function add(word: string, start: number, isWord = false): Token {
    const token = { text: word, start, end: at, isWord, startsLine, mate: -1 };
    startsLine = false;
    tokens.push(token);
    return token;
  }

  /** Reads on to the end of a string, or to its next template. */
  function inString(quote: Quote, start: number): void {
    const pattern = quote.isBlock ? IN_BLOCK : IN_LINE;
    pattern.lastIndex = at;
    at = text.length;
    for (let found; (found = pattern.exec(text));) {
      const { 0: mark, index } = found;
      if (mark[0] === '\\') continue;
      const isBrace = mark.endsWith('{');
      const count = mark[0] === '$' ? mark.length - Number(isBrace) : 0;
      const after = (NAME.lastIndex = index + count);
      const isTemplate = count >= quote.dollars && (isBrace || NAME.test(text));
      const plain = count - Number(isTemplate);
      if (plain > 0) edits.push({ start: index, end: index + plain, text: '#'.repeat(plain) });
      if (isTemplate && !isBrace)
        edits.push({ start: after, end: after, text: '{' }, { start: NAME.lastIndex, end: NAME.lastIndex, text: '}' });
      if (count > 0 && !(isBrace && isTemplate)) continue;
      at = index + mark.length;
      if (count === 0) break;
      open.push({ index: tokens.length, quote });
      return void add('${', start);
    }
    add('"', start);
  }

  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (code <= 32) {
      startsLine ||= code === 10;
      at++;
    } else if (text.startsWith('//', at)) at = text.indexOf('\n', at) >>> 0;
    else if (text.startsWith('/*', at)) at = endOfComment(text, at);
    else {
      const start = (TOKEN.lastIndex = at);
      const { 0: word, 1: name } = TOKEN.exec(text)!;
      at = TOKEN.lastIndex;
      if (name) add(word, start, true);
      else if (word.endsWith('"')) {
        const dollars = word.indexOf('"');
        if (dollars > 0) edits.push({ start, end: start + dollars, text: '' });
        inString({ isBlock: word.endsWith('"""'), dollars: dollars || 1 }, start);
      } else if (')]}'.includes(word) && open.length > 0) {
        const { index, quote } = open.pop()!;
        tokens[index]!.mate = tokens.length;
        add(word, start).mate = index;
        if (quote) inString(quote, at);
      } else {
        if ('([{'.includes(word)) open.push({ index: tokens.length });
        add(word, start);
      }
    }
  }
  return tokens;
}
