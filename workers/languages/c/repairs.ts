// Makes code that uses macros readable to a grammar that does not expand them.
//
// A declaration has room for one type and one name, so a macro-like word beyond those is an
// annotation, and is set aside. So is an invocation that stands for a statement, for members or for
// the head of a loop. Nothing is lost: what is set aside is read where the walk passes it.
import type { Aside } from './preprocessor.ts';
import { TokenCursor, type Place } from './token-cursor.ts';
import { isString, splitArguments, type Token } from './tokens.ts';
import {
  EXTENSIONS,
  isNamespaceMacro,
  looksLikeMacro,
  mayBeAttribute,
  QUALIFIERS,
  soundsLikeAttribute,
  SPECIFIERS,
  TAG_KEYWORDS,
  TYPE_KEYWORDS,
  TYPEOF,
} from './words.ts';

/** What the repairs took out of the text. The maps are keyed by offset. */
export interface Repaired {
  asides: Aside[];
  /** Invocations that are the head of a function, such as `TEST(A, B)`. */
  heads: Map<number, Token[]>;
  /** Invocations that are a type, such as `LIST_ENTRY(node)`. */
  typeMacros: Map<number, Token[]>;
  /** Macro arguments that are types, and lost their `struct` or their stars. */
  typeArguments: Map<number, { isTag: boolean; pointers: number }>;
}

const AFTER_PARAMETERS = /^(?:const|override|final|noexcept|volatile)$/;
const POINTER = /^(?:\*|&&?)$/;
const QT_SECTION = /^(?:slots|signals|Q_SLOTS|Q_SIGNALS)$/;
const STAND_IN = 'T f()';

class Repairer extends TokenCursor {
  private readonly out: Repaired;

  private readonly macros: ReadonlySet<string>;

  constructor(tokens: Token[], place: Place, macros: ReadonlySet<string>, out: Repaired) {
    super(tokens, place);
    this.macros = macros;
    this.out = out;
  }

  run(): void {
    for (let index = 0; index < this.tokens.length;) {
      const next = this.text(index) === '' ? index + 1 : this.repair(index);
      if (next > index) index = next;
      else this.keep(index++);
    }
  }

  /** Removes a range and returns a copy of it. */
  private take(from: number, to: number): Token[] {
    const tokens = this.tokens.slice(from, to);
    const copies = tokens.map((token) => ({ ...token }));
    for (const token of tokens) token.text = '';
    return copies;
  }

  private drop(from: number, to: number): number {
    this.take(from, to);
    return to;
  }

  private setAside(from: number, to: number, kind: Aside['kind'] = 'invocation'): number {
    const standsAlone = this.atStart && (this.at(to).opensLine || /^[;}]$/.test(this.text(to)));
    this.out.asides.push({ kind, tokens: this.take(from, to), standsAlone });
    return to;
  }

  /** Returns where to go on, or the same index to keep the token. */
  private repair(index: number): number {
    const { text, isWord } = this.at(index);
    if (!isWord) return this.repairPunctuation(index, text);
    const end = this.afterCall(index);
    if (EXTENSIONS.has(text)) {
      if (/^_*cleanup/.test(this.text(index + 3))) this.setAside(index + 4, end, 'loose');
      return this.drop(index, /restrict|inline|extension|decl$|call$/.test(text) ? index + 1 : end);
    }
    if (TYPEOF.has(text) && end > index + 1) return this.typeMacro(index, end);
    if (!this.isName(index)) return this.repairKeyword(index, text);

    const before = this.text(this.back());
    if (before === '.' || before === '->' || before === '::') return index;
    if (this.level.place === 'class' && QT_SECTION.test(text) && this.text(index + 1) === ':') {
      return this.drop(index, /^p(?:ublic|rotected|rivate)$/.test(before) ? index + 1 : index + 2);
    }
    if (text === 'emit' && this.inCode && this.atStart && this.isName(index + 1)) return this.drop(index, index + 1);
    if (this.joinsStrings(index, end)) return this.setAside(index, end);
    const member = this.afterName(index);
    // `int A::*p` becomes `int *p`.
    if (this.text(member) === '::' && this.text(member + 1) === '*') return this.setAside(index, member + 1, 'loose');
    const next = end > index + 1 ? this.repairCall(index, end) : index;
    return next === index && mayBeAttribute(text) && this.isExtra(index, end) ? this.setAside(index, end) : next;
  }

  /** As in `"%" PRIu64 "\n"`. */
  private joinsStrings(index: number, end: number): boolean {
    const before = this.at(this.back());
    if (!isString(before)) return isString(this.at(end));
    return before.end < this.at(index).start && !/^(?:extern|operator)$/.test(this.text(this.back(2)));
  }

  private repairPunctuation(index: number, text: string): number {
    // The grammar has trouble with `a->*b` and with `new T*[n]`.
    if ((text === '->' || text === '.') && this.text(index + 1) === '*' && this.text(this.back()) !== 'operator')
      return this.drop(index, index + 1);
    if (text === '*' && this.text(index + 1) === '[' && this.inCode && this.text(this.back()) !== 'operator')
      return this.drop(index, index + 1);

    const close = this.partner(index);
    if (text === '[' && this.text(index + 1) === '[' && close === this.partner(index + 1) + 1) {
      return this.drop(index, close + 1);
    }
    const isDefault = text === '{' && !this.inCode && this.level.brackets.length > 0 && this.text(this.back()) === '=';
    if (isDefault && close > index) {
      this.setAside(index, close + 1, 'loose');
      this.at(index).text = '_';
    }
    // An empty declaration is what a removed invocation leaves, and the grammars refuse it here.
    if (text === ';' && this.atStart && !this.inCode && this.text(this.back()) !== '}')
      return this.drop(index, index + 1);
    return index;
  }

  private repairKeyword(index: number, text: string): number {
    const keyword = text === 'extern' ? index + 1 : index;
    if (this.text(keyword) !== 'template' || this.text(keyword + 1) === '<' || this.inCode || !this.atStart)
      return index;
    // An explicit instantiation declares nothing.
    return this.setAside(index, this.statementEnd(keyword), 'loose');
  }

  /** Leaves the macro's name as the name of a type. */
  private typeMacro(index: number, end: number): number {
    const tokens = this.take(index, end);
    this.out.typeMacros.set(tokens[0]!.start, tokens);
    this.at(index).text = 'T';
    return index;
  }

  private repairCall(index: number, end: number): number {
    const name = this.text(index);
    const isMacro = (looksLikeMacro(name) || this.macros.has(name)) && name !== this.level.className;
    const before = this.text(this.back());
    if (isMacro && !this.inCode && this.wrapsDeclaration(index, end)) {
      this.drop(index + 1, index + 2);
      this.drop(end - 1, end);
      return this.setAside(index, index + 1);
    }
    if (isMacro && index < this.templateEnd && /^[<,]$/.test(before)) {
      this.setAside(index, end);
      this.at(index).text = 'int';
      return index;
    }
    if (
      isMacro &&
      (looksLikeMacro(name) || !this.inCode) &&
      (this.atStart || SPECIFIERS.has(before) || QUALIFIERS.has(before)) &&
      this.declares(end)
    ) {
      return this.typeMacro(index, end);
    }
    const next = this.atStart ? this.repairStatement(index, end, isMacro) : index;
    if (next !== index || this.text(index) !== name) return next;
    if (this.inCode) this.repairArguments(index + 2, end - 1, isMacro);
    return index;
  }

  /** `UNUSED(static void f(int a))`, or `int f PROTO((int a))`. */
  private wrapsDeclaration(index: number, end: number): boolean {
    const open = this.text(end - 2) === ')' ? this.partner(end - 2) : -1;
    if (open === index + 2)
      return (
        (this.isName(this.back()) && this.endsType(this.back(2))) ||
        (this.text(this.back()) === ')' && this.text(this.back(3)) === '*')
      );
    if (open < index + 4 || open > index + 12 || !this.atStart || !this.isName(open - 1)) return false;
    return this.tokens.slice(index + 2, open).every(({ isWord, text }) => isWord || text === '*');
  }

  /** Whether a declarator with no type of its own starts here. */
  private declares(start: number): boolean {
    let index = start;
    // On the next line, only a function with no type before it.
    if (
      this.at(start).opensLine &&
      (this.level.place !== 'file' ||
        this.text(start + 1) !== '(' ||
        looksLikeMacro(this.text(start)) ||
        this.macros.has(this.text(start)))
    )
      return false;
    while (this.text(index) === '*') index++;
    if (!this.isName(index)) return false;
    const next = this.text(index + 1);
    if (next === '(') return !this.inCode && this.text(index) !== this.level.className;
    return /^[;,[]$/.test(next) || (next === '=' && (!this.inCode || index > start));
  }

  private repairStatement(index: number, end: number, isMacro: boolean): number {
    const { place, className } = this.level;
    const next = this.at(end);
    if (place === 'enum') return this.drop(this.setAside(index, end), next.text === ',' ? end + 1 : end);
    if (place === 'code') {
      const isOperator = /^(?:and|or)$/.test(next.text);
      const isHead = next.text === '{' || (next.isWord && !isOperator) || (isMacro && next.text === '}');
      if (!isHead) return index;
      // As the body of an `if`, a statement must stay one.
      const isBody = /^(?:\)|else)$/.test(this.text(this.back())) && /^(?:else|\})$/.test(next.text);
      this.setAside(index, end);
      if (!isBody) return end;
      this.at(index).text = ';';
      return index;
    }
    if (this.text(index) === className || (!isMacro && (place === 'class' || next.text !== ';'))) return index;
    if (next.text === '->' || next.text === '.') return this.setAside(index, this.statementEnd(end));
    if (next.text !== '{') return this.setAside(index, end);
    const head = this.take(index, end);
    this.out.heads.set(head[0]!.start, head);
    this.at(index).text = STAND_IN;
    return index;
  }

  /** Reduces a type among the arguments to its name, and an operator or nothing at all to a blank. */
  private repairArguments(from: number, to: number, isMacro: boolean): void {
    const parts: [number, number][] = [];
    for (let index = from, start = from; index <= to; index++) {
      if (index < to && this.text(index) !== ',') index = Math.max(index, this.partner(index));
      else {
        parts.push([start, index]);
        start = index + 1;
      }
    }
    for (const [start, end] of parts) {
      if (start === end && parts.length > 1) this.at(end === to ? start - 1 : end).text = '';
      if (start === end || end - start > 6) continue;
      const tokens = this.tokens.slice(start, end);
      if (isMacro && tokens.every(({ text }) => /^[-+*<>=!&|]+$/.test(text))) {
        this.take(start, end);
        tokens[0]!.text = '_';
      } else this.reduceType(tokens);
    }
  }

  private reduceType(tokens: Token[]): void {
    const last = tokens.findLastIndex(({ text }) => text !== '*' && text !== '&');
    const name = tokens[last];
    const isPrefix = ({ text }: Token) => TAG_KEYWORDS.has(text) || TYPE_KEYWORDS.has(text) || QUALIFIERS.has(text);
    if (!name?.isWord || !tokens.slice(0, last).every(isPrefix)) return;
    const isBuiltin = TYPE_KEYWORDS.has(name.text);
    if (tokens.length === 1 && !isBuiltin) return;
    // `(int x)` and `(struct a b)` are the parameters of a prototype.
    if (!isBuiltin && TYPE_KEYWORDS.has(tokens[last - 1]?.text ?? '')) return;
    const pointers = tokens.filter(({ text }) => text === '*').length;
    this.out.typeArguments.set(name.start, { isTag: TAG_KEYWORDS.has(tokens[last - 1]?.text ?? ''), pointers });
    for (const token of tokens) if (token !== name) token.text = '';
    if (isBuiltin) name.text = '_';
  }

  private endsType(index: number): boolean {
    const text = this.text(index);
    if (text === '>') return index !== this.templateEnd && !this.inCode;
    return this.isName(index) || TYPE_KEYWORDS.has(text) || POINTER.test(text);
  }

  /** Whether the macro-like word here, with its arguments, is more than the code around it has room for. */
  private isExtra(index: number, end: number): boolean {
    const [back, next] = [this.back(), this.text(end)];
    const before = this.text(back);

    if (this.level.place === 'enum')
      return this.level.past === '' && (this.isName(back) || (this.at(end).isWord && this.at(end).opensLine));
    if (before === 'namespace') return false;
    if (TAG_KEYWORDS.has(before)) return this.isInClassHead(index, end);
    if (this.isTrailing(end)) return true;
    if (end === index + 1 && next === '*' && (before === '(' || this.isName(back) || TYPE_KEYWORDS.has(before))) {
      return before !== '(' || (this.isName(end + 1) && this.text(end + 2) === ')' && this.text(end + 3) === '(');
    }
    // Between the type and the name, as in `int WINAPI f()`.
    if (this.endsType(back) && end === index + 1) {
      return this.isName(end) && (!mayBeAttribute(next) || soundsLikeAttribute(this.text(index)));
    }
    return !this.endsType(back) && this.isLeading(index, end);
  }

  private isInClassHead(index: number, end: number): boolean {
    if (end > index + 1) return true;
    if (!this.isName(end)) return false;
    const after = this.text(this.afterName(end));
    if (after === ';') return this.text(this.back()) === 'class';
    return (
      after === '{' || after === ':' || after === 'final' || (mayBeAttribute(this.text(end)) && this.isName(end + 1))
    );
  }

  /** After a whole declarator: `void f() LOCKS(mu);`, `int x GUARDED_BY(mu);`. */
  private isTrailing(end: number): boolean {
    const back = this.back();
    const before = this.text(back);
    if (before === ')' || before === ']' || AFTER_PARAMETERS.test(before)) {
      if (this.inCode) return before === ']' && /^[;=]$/.test(this.text(end));
      if (before === ')') return this.text(this.partner(back) - 1) !== 'decltype' && !this.declaresOldStyle(end);
      return before === ']' || this.text(this.back(2)) === ')' || AFTER_PARAMETERS.test(this.text(this.back(2)));
    }
    if (before === '}') return !this.inCode && this.text(end) === ';' && /PACK|ALIGN|ATTR|^__/.test(this.text(end - 1));
    const ends = /^[;=,){[]$/.test(this.text(end)) || mayBeAttribute(this.text(end));
    const type =
      QUALIFIERS.has(this.text(this.back(2))) && this.text(this.back(3)) === '*' ? this.back(3) : this.back(2);
    return ends && this.isName(back) && this.endsType(type);
  }

  /** `f(a) DWORD a; {` */
  private declaresOldStyle(end: number): boolean {
    return this.text(end) === '*' || (this.isName(end) && !mayBeAttribute(this.text(end)));
  }

  /** Before a whole declaration or statement: `EXPORT int f();`, `Q_OBJECT`. */
  private isLeading(index: number, end: number): boolean {
    const word = this.text(index);
    const next = this.at(end);
    const { place } = this.level;
    const isAlone = this.atStart && looksLikeMacro(word);
    if (isAlone && place !== 'code' && (next.text === ';' || next.text === '}' || next.text === '')) return true;
    if (isAlone && next.text === '{')
      return place === 'code' && this.text(this.partner(end) + 1) !== ',' && /_|TRY/.test(word);
    if (isAlone && next.opensLine) {
      const after = this.at(this.afterCall(end));
      const isNextAlone = looksLikeMacro(next.text) && after.opensLine && after.text !== '{';
      if (isNextAlone || isNamespaceMacro(word) || (place === 'code' && next.isWord)) return true;
    }
    let start = end;
    while (QUALIFIERS.has(this.text(start))) start++;
    const first = this.text(start);
    if (first === '~' || first === '[') return !this.inCode && this.atStart;
    if (first === 'operator') return this.at(start + 1).isWord && !/^(?:new|delete)$/.test(this.text(start + 1));
    if (!this.isName(start)) return this.at(start).isWord && !/^(?:and|or|override|final|noexcept)$/.test(first);
    if (end > index + 1) return true;
    return this.startsDeclaration(word, start);
  }

  /** Whether a declaration that needs no other type starts here. */
  private startsDeclaration(word: string, start: number): boolean {
    const first = this.text(start);
    const after = this.afterName(start);
    const third = this.text(after);
    if (third === '::') return this.text(after + 1) === '~';
    if (third === '(') {
      if (looksLikeMacro(first) && this.at(this.afterCall(start)).isWord && soundsLikeAttribute(word)) return true;
      const name = this.text(after - 1);
      return after === start + 1
        ? name === this.level.className
        : name === this.text(start) || name === this.text(after - 3);
    }
    if (POINTER.test(third) || QUALIFIERS.has(third) || third === 'operator' || TYPE_KEYWORDS.has(third)) return true;
    if (SPECIFIERS.has(third) || TAG_KEYWORDS.has(third)) return true;
    if (!this.isName(after)) return false;
    // Three words, of which one is too many.
    return (
      soundsLikeAttribute(word) || !(mayBeAttribute(third) || (mayBeAttribute(first) && soundsLikeAttribute(first)))
    );
  }
}

/** Changes the tokens in place, and adds what it takes out to `out`. `macros` are known to be macros, however they are spelled. */
export function repair(tokens: Token[], place: Place, macros: ReadonlySet<string>, out: Repaired): void {
  new Repairer(tokens, place, macros, out).run();
}

/** The arguments of a whole invocation. */
export const argumentsOf = (invocation: readonly Token[]): Token[][] => splitArguments(invocation.slice(2, -1));
