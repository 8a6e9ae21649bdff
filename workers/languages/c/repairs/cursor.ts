// Moves over the tokens of a file for the repairs: looks ahead past brackets and names, and
// remembers which tokens were kept and what kind of braces it is in.
import { nesting, NO_TOKEN, type Token } from '../tokens.ts';
import { isKeyword, TAG_KEYWORDS, TYPE_KEYWORDS } from '../words.ts';

/** `code` is a function's body or an initializer; `file` is also a namespace. */
export type Place = 'file' | 'class' | 'enum' | 'code';

interface Level {
  place: Place;
  className: string;
  /** The indexes of the open parentheses and square brackets. */
  brackets: number[];
  /** What the next brace opens, going by the declaration so far. */
  opens: Place;
  opensName: string;
  /** Past the `=` of a declaration, or the `:` before base classes or member initializers. */
  past: '' | '=' | ':';
  /** In a `using`, where a type has no declarator. */
  isAlias: boolean;
  isTemplate: boolean;
}

/** Keeps every scan ahead short, so that the repairs stay linear. */
const MAX_LOOKAHEAD = 300;
const HEADS = new Set(['if', 'for', 'while']);

const levelOf = (place: Place, className = ''): Level => ({
  place,
  className,
  brackets: [],
  opens: 'code',
  opensName: '',
  past: '',
  isAlias: false,
  isTemplate: false,
});

export class TokenCursor {
  readonly tokens: Token[];
  /** The indexes of the tokens kept so far. */
  readonly kept: number[] = [];
  level: Level;
  /** The index of the `>` that ends the latest `template <`. */
  templateEnd = -1;
  /** The index of the `}` that ended the latest struct or enum, after which declarators follow. */
  typeEnd = -1;
  private readonly outer: Level[] = [];
  private readonly partners: Int32Array;

  constructor(tokens: Token[], place: Place) {
    this.tokens = tokens;
    this.level = levelOf(place);
    this.partners = new Int32Array(tokens.length).fill(-1);
    const open: number[] = [];
    tokens.forEach(({ text }, index) => {
      const step = nesting(text);
      if (step > 0) open.push(index);
      const partner = step < 0 ? open.pop() : undefined;
      if (partner === undefined) return;
      this.partners[partner] = index;
      this.partners[index] = partner;
    });
  }

  at(index: number): Token {
    // Reading an array at -1 looks for a property of that name, which slows down every later read here.
    return index >= 0 && index < this.tokens.length ? this.tokens[index]! : NO_TOKEN;
  }

  text(index: number): string {
    return this.at(index).text;
  }

  isName(index: number): boolean {
    const { isWord, text } = this.at(index);
    return isWord && !isKeyword(text);
  }

  /** The index of the matching bracket, or -1. */
  partner(index: number): number {
    return index >= 0 && index < this.partners.length ? this.partners[index]! : -1;
  }

  /** The index of an earlier kept token; -1 at the start. */
  back(steps = 1): number {
    return steps <= this.kept.length ? this.kept[this.kept.length - steps]! : -1;
  }

  /** The text of the last token that was kept. */
  get before(): string {
    return this.text(this.back());
  }

  /** Whether a type could end with this token. */
  endsType(index: number): boolean {
    const text = this.text(index);
    if (text === '>') return index !== this.templateEnd && !this.inCode;
    return this.isName(index) || TYPE_KEYWORDS.has(text) || text === '*' || text === '&' || text === '&&';
  }

  /** Past a word and the arguments after it, if it has any. */
  afterCall(index: number): number {
    return this.text(index + 1) === '(' ? Math.max(index, this.partner(index + 1)) + 1 : index + 1;
  }

  /** The index of the next `;` outside brackets. */
  statementEnd(start: number): number {
    let index = start;
    while (index < this.tokens.length && this.text(index) !== ';') index = Math.max(index, this.partner(index)) + 1;
    return index;
  }

  /** Past the template arguments that start here; the same index if none do. */
  afterAngles(start: number): number {
    if (this.text(start) !== '<') return start;
    let depth = 0;
    for (let index = start; index < start + MAX_LOOKAHEAD; index++) {
      const text = this.text(index);
      if (text === ';' || text === '' || nesting(text) < 0) break;
      if (nesting(text) > 0) index = Math.max(index, this.partner(index));
      else if (text === '<') depth++;
      else if (text === '>' && --depth === 0) return index + 1;
    }
    return start;
  }

  /** Past a name such as `a::b<c>::d`. */
  afterName(start: number): number {
    let index = this.text(start) === '::' ? start + 1 : start;
    while (this.isName(index)) {
      index = this.afterAngles(index + 1);
      const next = this.text(index + 1) === 'template' ? index + 2 : index + 1;
      if (this.text(index) !== '::' || !this.isName(next) || index > start + MAX_LOOKAHEAD) break;
      index = next;
    }
    return index;
  }

  /** Whether expressions, not declarations, are written here. */
  get inCode(): boolean {
    return this.level.place === 'code' || this.level.past === '=';
  }

  /** Whether a declaration, a statement or an item of a list in braces could start here. */
  get atStart(): boolean {
    const { place, brackets, past } = this.level;
    const before = this.back();
    if (brackets.length > 0) return false;
    if (before < 0 || before === this.templateEnd) return true;
    const text = this.text(before);
    if (text === '}') return before !== this.typeEnd;
    if (text === ';' || text === '{' || text === 'else' || text === 'do') return true;
    if (text === ':') return past === '' && (place !== 'class' || /^[;{}:]?$/.test(this.text(this.back(3))));
    if (text === ',') return place === 'enum';
    return text === ')' && HEADS.has(this.text(this.partner(before) - 1));
  }

  keep(index: number): void {
    const { level } = this;
    const text = this.text(index);
    const before = this.back();
    this.kept.push(index);
    if (text === '{') {
      this.outer.push(level);
      this.level = levelOf(level.brackets.length > 0 ? 'code' : level.opens, level.opensName);
    } else if (text === '}') {
      if (level.place === 'class' || level.place === 'enum') this.typeEnd = index;
      this.level = this.outer.pop() ?? level;
      if (this.level.brackets.length === 0 && this.text(index + 1) !== ',') this.endDeclaration();
    } else if (text === ')' || text === ']') level.brackets.pop();
    else {
      if (level.brackets.length === 0 && index > this.templateEnd) this.follow(index, text, this.text(before));
      if (text === '(' || text === '[') level.brackets.push(index);
    }
  }

  private endDeclaration(): void {
    this.level.opens = 'code';
    this.level.opensName = this.level.past = '';
    this.level.isAlias = this.level.isTemplate = false;
  }

  private follow(index: number, text: string, before: string): void {
    const { level } = this;
    if (text === ';' || (text === ',' && level.place === 'enum')) this.endDeclaration();
    else if (text === 'using') level.isAlias = true;
    else if (text === 'template' && this.text(index + 1) === '<') {
      this.templateEnd = this.afterAngles(index + 1) - 1;
      level.isTemplate = true;
    } else if (text === 'namespace' || (before === 'extern' && this.text(index + 1) === '{')) level.opens = 'file';
    else if (level.past !== '') return;
    else if (text === '=' && before !== 'operator' && this.text(index - 2) !== 'operator') {
      level.past = '=';
      level.opens = 'code';
    } else if (text === ':') {
      if (level.opens !== 'code' || (before === ')' && level.place !== 'code')) level.past = ':';
    } else if (TAG_KEYWORDS.has(text) && before !== 'enum') level.opens = text === 'enum' ? 'enum' : 'class';
    else if (text === '(') level.opens = 'code';
    else if (level.opens === 'class') this.followClassName(index, text, before);
  }

  private followClassName(index: number, text: string, before: string): void {
    const { level } = this;
    // The arguments of a specialization may hold parentheses, which then do not mean a function.
    if (text === '<' && /^[{:]$/.test(this.text(this.afterAngles(index)))) level.past = ':';
    else if (this.isName(index) && (TAG_KEYWORDS.has(before) || before === '::')) level.opensName = text;
  }
}
