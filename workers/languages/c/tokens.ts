// Splits a file into tokens, and spells a run of tokens again at the same offsets.
// The parser only ever sees respelled text, so a repair is a change to a token.
import { hashText, mix } from '../../../server/model/hash.ts';

export interface Token {
  /** What the parser will see; '' once the token is taken out. */
  text: string;
  readonly start: number;
  readonly end: number;
  /** An identifier or a keyword. */
  readonly isWord: boolean;
  /** Continued lines count as one. */
  readonly opensLine: boolean;
}

export const NO_TOKEN: Token = { text: '', start: 0, end: 0, isWord: false, opensLine: true };

/** A spread would give the copy another layout in V8, which slows down all code that reads tokens. */
export const copyToken = (
  { text, start, end, isWord, opensLine }: Token,
  changes?: Partial<Pick<Token, 'text' | 'start' | 'isWord'>>,
): Token => ({
  text: changes?.text ?? text,
  start: changes?.start ?? start,
  end,
  isWord: changes?.isWord ?? isWord,
  opensLine,
});

const GAP = /(?:[^\S\n]+|\\[ \t]*\r?\n|\/\/(?:[^\n\\]+|\\\r?\n?)*|\/\*[^]*?(?:\*\/|$))/y;
const WORD = /[A-Za-z_$\u00c0-\ufdff][\w$\u00c0-\ufdff]*/y;
const QUOTED = /"(?:[^"\\\n]+|\\\r?[^])*"?|'(?:[^'\\\n]+|\\\r?[^])*'?/y;
const RAW_OPENING = /"([^\s()\\]{0,16})\(/y;
const LITERAL_PREFIX = /^(?:u8|[uUL])?R?$/;
// `>` always stands alone, since `>>` may close two template argument lists.
const NUMBER_OR_PUNCTUATION = /\.?\d(?:[eEpP][+-]|'\w|[\w.])*|::|->|##|&&|\|\||\.\.\.|<<|[=!<]=|[^]/y;

function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

function rawStringEnd(text: string, quote: number): number {
  RAW_OPENING.lastIndex = quote;
  const opening = RAW_OPENING.exec(text);
  if (!opening) return 0;
  const closing = `)${opening[1]}"`;
  const found = text.indexOf(closing, quote);
  return found < 0 ? text.length : found + closing.length;
}

/** The most common punctuation, which is never the start of a longer token. */
const isLone = (char: string): boolean => char === ',' || char === ';' || char === '*' || nesting(char) !== 0;

const isQuote = (char: string | undefined): boolean => char === '"' || char === "'";

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let opensLine = true;
  for (let start = 0, end = 0; start < text.length; start = end) {
    const char = text[start]!;
    if (char === ' ' || char === '\n' || char === '\t') {
      opensLine ||= char === '\n';
      for (end = start + 1; end < text.length && text[end] === ' ';) end++;
      continue;
    }
    if (isLone(char)) {
      tokens.push({ text: char, start, end: (end = start + 1), isWord: false, opensLine });
      opensLine = false;
      continue;
    }
    end = endOf(WORD, text, start);
    let isWord = end > 0;
    if (!isWord) {
      if ((end = endOf(GAP, text, start))) continue;
      end = endOf(isQuote(char) ? QUOTED : NUMBER_OR_PUNCTUATION, text, start);
    } else if (isQuote(text[end]) && LITERAL_PREFIX.test(text.slice(start, end))) {
      isWord = false;
      end = (text[end - 1] === 'R' && rawStringEnd(text, end)) || endOf(QUOTED, text, end);
    }
    tokens.push({ text: text.slice(start, end), start, end, isWord, opensLine });
    opensLine = false;
  }
  return tokens;
}

export const isString = ({ text }: Token): boolean => text !== '' && text[text.length - 1] === '"';

export const isNumber = ({ text }: Token): boolean => text !== '' && text[0]! >= '0' && text[0]! <= '9';

/** The tokens from offset `from` on, each where it was, with blanks for everything else. */
export function spell(tokens: readonly Token[], from: number): string {
  let text = '';
  let at = from;
  for (const token of tokens) {
    if (token.text === '' || token.start < at) continue;
    const gap = token.start - at;
    if (gap > 0) text += token.opensLine ? `\n${' '.repeat(gap - 1)}` : gap === 1 ? ' ' : ' '.repeat(gap);
    text += token.text;
    at = token.start + token.text.length;
  }
  return text;
}

/** Without the blanks that do not separate two words. */
export const compact = (text: string): string => text.replace(/\s+/g, ' ').replace(/ (?!\w)|(?<!\w) /g, '');

export const hashTokens = (tokens: readonly Token[], seed = 0): number =>
  tokens.reduce((hash, token) => mix(hash, hashText(token.text)), seed);

/** The comma-separated parts of a run of tokens. Commas in brackets do not count. */
export function splitArguments(tokens: readonly Token[]): Token[][] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += nesting(token.text);
    if (depth === 0 && token.text === ',') parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts;
}

export const nesting = (text: string): number =>
  text === '(' || text === '{' || text === '[' ? 1 : text === ')' || text === '}' || text === ']' ? -1 : 0;
