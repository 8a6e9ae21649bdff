// Splits markup into tags and expressions. It accepts anything, since a file being
// typed is rarely well formed, and it reads the frameworks' braces, which HTML parsers do not.
import type { Range } from '../facts/builder.ts';

export interface Attribute {
  /** Empty for `{shorthand}` and `{...spread}`. */
  name: Range;
  /** Without its quotes or braces. */
  value?: Range;
  /** The expressions in braces that the value is or holds. */
  expressions: Range[];
}

export interface Tag {
  kind: 'open';
  name: Range;
  attributes: Attribute[];
  /** Has no closing tag to wait for. */
  isWhole: boolean;
  /** The content of a script, a style or a custom block, which is not markup. */
  raw?: Range;
}

export type Token = Tag | { kind: 'close'; name: Range } | { kind: 'expression'; range: Range };

/**
 * Where the expressions of a text are. `single` is `{ }`, in attributes too. `double` is `{{ }}`, in a file of custom blocks.
 * `blocks` is `{{ }}` among blocks such as `@if (ready) { }`, which come as tags. `brackets` is `[[ ]]` and `[( )]`.
 */
export type Braces = 'single' | 'double' | 'blocks' | 'brackets';

const VOID = new Set('area base br col embed hr img input link meta source track wbr'.split(' '));
const STRING = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|\/\*[^]{0,4000}?\*\//y;

const TEXT: Record<Braces, RegExp> = { single: /[^<{]*/y, double: /[^<{]*/y, blocks: /[^<{}@]*/y, brackets: /[^<[]*/y };
const OPENING: Record<Braces, RegExp> = {
  single: /\{/y,
  double: /\{\{/y,
  blocks: /\{\{(?!\{)/y,
  brackets: /\[[[(](?=[$*#@])/y,
};
const BLOCK =
  /@(?:if|else(?:\s+if)?|for|empty|switch|case|default|defer|placeholder|loading|error)(?=\s*[({])|@let(?=\s)|\{/y;

const SUBJECT = /[^,{}<]{1,200}(?=,\s*(?:plural|select)\s*,)/y;

class Scanner {
  private readonly text: string;
  private readonly braces: Braces;
  private at: number;
  private depth = 0;

  constructor(text: string, start: number, braces: Braces) {
    this.text = text;
    this.at = start;
    this.braces = braces;
  }

  private take(pattern: RegExp): Range {
    const start = (pattern.lastIndex = this.at);
    if (pattern.test(this.text)) this.at = pattern.lastIndex;
    return { start, end: this.at };
  }

  /** Up to a delimiter, or to the end of the file, and then past it. */
  private until(delimiter: string): Range {
    const start = this.at;
    const found = this.text.indexOf(delimiter, start);
    const end = found < 0 ? this.text.length : found;
    this.at = Math.min(this.text.length, end + delimiter.length);
    return { start, end };
  }

  /** What is between the bracket here and its partner. */
  private braced(opener = '{', closer = '}'): Range {
    const start = ++this.at;
    for (let open = 1; this.at < this.text.length;) {
      const char = this.text[this.at]!;
      // An apostrophe after a letter is in the text of nested markup.
      const mayQuote = char === '"' || char === '/' || (char === "'" && !/\w/.test(this.text[this.at - 1]!));
      if (mayQuote && this.take(STRING).start < this.at) continue;
      this.at++;
      if (char === opener) open++;
      else if (char === closer && --open === 0) return { start, end: this.at - 1 };
    }
    return { start, end: this.at };
  }

  private attribute(): Attribute {
    const { text } = this;
    const hasBraces = this.braces === 'single';
    const name = this.take(hasBraces ? /[^\s=>{/<]+/y : /(?:\[[^\]\s]*\]|[^\s=>/<])+/y);
    const hasValue = name.start === name.end || this.take(/\s*=\s*/y).start < this.at;
    if (!hasValue) return { name, expressions: [] };
    if (hasBraces && text[this.at] === '{') {
      const value = this.braced();
      return { name, value, expressions: [value] };
    }
    const quote = text[this.at];
    if (quote !== '"' && quote !== "'") return { name, value: this.take(/[^\s>]+/y), expressions: [] };
    const start = ++this.at;
    const expressions: Range[] = [];
    while (this.at < text.length && text[this.at] !== quote) {
      if (hasBraces && text[this.at] === '{') expressions.push(this.braced());
      else this.at++;
    }
    return { name, value: { start, end: Math.min(text.length, this.at++) }, expressions };
  }

  private tag(): Tag {
    const name = this.take(/[^\s/><]+/y);
    const attributes: Attribute[] = [];
    while (this.take(/[\s/]*/y).end < this.text.length && !'<>'.includes(this.text[this.at]!)) {
      attributes.push(this.attribute());
    }
    const spelled = this.text.slice(name.start, name.end);
    const isWhole = this.text[this.at - 1] === '/' || VOID.has(spelled);
    this.take(/>/y);
    const isCustomBlock = this.braces === 'double' && this.depth === 0 && spelled !== 'template';
    if (isWhole || !(isCustomBlock || spelled === 'script' || spelled === 'style')) {
      if (!isWhole && spelled === 'template') this.depth++;
      return { kind: 'open', name, attributes, isWhole };
    }
    return { kind: 'open', name, attributes, isWhole: true, raw: this.until(`</${spelled}`) };
  }

  /** A brace of no block is one too, and that of a plural has its subject as its parameter. */
  private block(name: Range): Tag {
    const spelled = this.text.slice(name.start, name.end);
    if (spelled === '{')
      return { kind: 'open', name, attributes: [{ name, value: this.take(SUBJECT), expressions: [] }], isWhole: false };
    const isWhole = spelled === '@let';
    const hasParameters = this.text[this.take(/\s*/y).end] === '(';
    const value = isWhole ? this.until(';') : hasParameters ? this.braced('(', ')') : undefined;
    if (!isWhole) this.take(/\s*\{/y);
    return { kind: 'open', name, attributes: [{ name, value, expressions: [] }], isWhole };
  }

  private expression(opening: Range): Range {
    if (this.braces !== 'single')
      return this.until(this.braces !== 'brackets' ? '}}' : this.text[opening.end - 1] === '(' ? ')]' : ']]');
    this.at = opening.start;
    return this.braced();
  }

  *tokens(): Generator<Token> {
    const { text } = this;
    while (this.take(TEXT[this.braces]).end < text.length) {
      const start = this.at;
      const passed = () => ({ start, end: this.at });
      if (text.startsWith('<!--', this.at)) this.until('-->');
      else if (this.take(/<\//y).start < this.at) {
        const name = this.take(/[^\s><]+/y);
        if (text.slice(name.start, name.end) === 'template') this.depth--;
        yield { kind: 'close', name };
      } else if (this.take(/<(?=[A-Za-z])/y).start < this.at) yield this.tag();
      else if (this.take(OPENING[this.braces]).end > start)
        yield { kind: 'expression', range: this.expression(passed()) };
      else if (this.braces !== 'blocks') this.at++;
      else if (this.take(BLOCK).end > start) yield this.block(passed());
      else if (text[this.at++] === '}') yield { kind: 'close', name: passed() };
    }
  }
}

export const scanMarkup = (text: string, start: number, braces: Braces): Token[] => [
  ...new Scanner(text, start, braces).tokens(),
];
