// Collects the spellings of one text. What a string or an expression can name is decided here, for every language.
import { hashText } from '../../server/model/hash.ts';
import { Form, pathWord, type Spelling } from '../../server/model/spelling.ts';

const WORD = String.raw`[\p{ID_Start}_$][\p{ID_Continue}$]*`;
/** `-created` orders by a field, and `save()` or `save(int)` is a signature. */
const EXACT = new RegExp(String.raw`^([-+?@&=^]?)(${WORD})(?:\([\w.,* ]*\))?$`, 'u');
const DOTTED = new RegExp(
  String.raw`^[-+.@\\]?${WORD}(?:(?:\.|::?|#|\+|\\{1,2})(?:${WORD}|\d+))+(?:\(\))?(?:, ?[\w.]+)?$`,
  'u',
);
const PATH = /^(?!\w+:\/\/)([\p{L}\p{N}_@~$<>./[\]()*+-]+)(?:[?#].*)?$/u;
const WORDS = new RegExp(String.raw`(?<![\p{ID_Continue}$])${WORD}`, 'gu');
const HANDLER_KEY = /handler["']?\s*[:=]\s*["']?$/i;
const MAX_PHRASE = 300;

/** The strings and words of an expression. A string that is not closed on its line is none. */
const TOKENS = new RegExp(String.raw`"[^"\n]{0,500}"|'[^'\n]{0,500}'|(?<![\p{ID_Continue}$])${WORD}`, 'gu');

const isMemberAt = (text: string, start: number): boolean =>
  (text[start - 1] === '.' && text[start - 2] !== '.') ||
  text.startsWith('->', start - 2) ||
  text.startsWith('::', start - 2);

export class Collector {
  readonly found: Spelling[] = [];

  constructor(readonly text: string) {}

  add(start: number, end: number, form: Form, word = this.text.slice(start, end)): Spelling {
    const spelling = { start, end, form, hash: hashText(word), before: 0, after: 0, owner: 0 };
    this.found.push(spelling);
    return spelling;
  }

  /** A word, and the fields that it joins if it is a look-up such as `customer__email__icontains`. */
  word(start: number, end: number, form: Form): void {
    const word = this.text.slice(start, end);
    this.add(start, end, form, word);
    if ((form !== Form.Key && form !== Form.String) || !/[^_]__[^_]/.test(word)) return;
    for (const part of word.split('__')) {
      if (part !== '') this.add(start, start + part.length, Form.Lookup, part);
      start += part.length + 2;
    }
  }

  /** An identifier in code. */
  identifier(start: number, end: number, isTemplate = false): void {
    if (isMemberAt(this.text, start)) this.add(start, end, isTemplate ? Form.TemplateMember : Form.Member);
    else this.add(start, end, isTemplate ? Form.TemplateName : Form.Name);
  }

  /** Every word of a range, with its offsets. */
  eachWord(start: number, end: number, visit: (start: number, end: number) => void): void {
    for (const { 0: word, index } of this.text.slice(start, end).matchAll(WORDS))
      visit(start + index, start + index + word.length);
  }

  /** An expression of a template: each word in it, and each string as a `phrase`. */
  expression(start: number, end: number): void {
    for (const { 0: token, index } of this.text.slice(start, end).matchAll(TOKENS)) {
      const [from, to] = [start + index, start + index + token.length];
      if (token[0] === '"' || token[0] === "'") this.phrase(from + 1, to - 1);
      else this.identifier(from, to, true);
    }
  }

  /** The whole content of a string or a value. Returns whether it is a name, a dotted path or a file's path. */
  phrase(start: number, end: number, takesNames = true): boolean {
    if (end - start > MAX_PHRASE || end === start) return false;
    const phrase = this.text.slice(start, end);
    const exact = EXACT.exec(phrase);
    if (exact) {
      const from = start + exact[1]!.length;
      if (takesNames) this.word(from, from + exact[2]!.length, Form.String);
      return true;
    }
    const isDotted = DOTTED.test(phrase);
    if (isDotted) this.segments(start, start + phrase.search(/,|$/));
    const path = /[./]/.test(phrase) ? PATH.exec(phrase)?.[1]?.replace(/\/[/*]*$/, '') : undefined;
    if (path) this.add(start, start + path.length, Form.Path, pathWord(path));
    // `handler: src/orders.create`
    if (path && !isDotted && HANDLER_KEY.test(this.text.slice(Math.max(0, start - 16), start)))
      this.segments(start + path.lastIndexOf('/') + 1, start + path.length);
    return isDotted || path !== undefined;
  }

  /** The words of a dotted path, each with its neighbours. */
  segments(start: number, end: number): void {
    let previous: Spelling | undefined;
    this.eachWord(start, end, (from, to) => {
      const segment = this.add(from, to, Form.Dotted);
      if (previous) [previous.after, segment.before] = [segment.hash, previous.hash];
      previous = segment;
    });
  }

  /** The paths and dotted paths among the words of a command, such as `gunicorn shop.wsgi:application`. */
  command(start: number, end: number): void {
    for (const { 0: token, index } of this.text.slice(start, end).matchAll(/[^\s"'`=,;|&]+/g))
      this.phrase(start + index, start + index + token.length, false);
  }
}
