// The grammar reserves too few words and too many, and guesses where a statement ends or `<` opens type arguments.
// It mostly does so with no error, so every file is shown to it in a form that has one reading.
import { words } from '../../../server/model/collections.ts';
import { asName, rewrite, type Edit, type Repairs } from '../../syntax/repair.ts';
import { tokenize, type Token } from './tokens.ts';

const DECLARING = words('class interface fun val var object typealias constructor companion');
const MODIFIERS = words(`
  public private protected internal abstract final open override lateinit sealed tailrec infix inline external suspend
  vararg noinline crossinline`);
/** The grammar also takes these modifiers for names, so it is shown another. The extractor reads the word as written. */
const STAND_INS = new Map(
  Object.entries({
    data: 'open',
    enum: 'open',
    value: 'final',
    inner: 'final',
    const: 'final',
    annotation: 'final',
    expect: 'public',
    actual: 'public',
    operator: 'internal',
  }),
);
/** After these an operand is still to come. */
const LEADING = words('else in is as throw do by');
const OPERAND_END = /^([\d"')\]}]|!!|\+\+|--)/;
const IN_TYPE = words('. , ? * -> @ : & ?.');
const MAX_TYPE_TOKENS = 200;
const NO_TOKEN: Token = { text: '', start: 0, end: 0, isWord: false, startsLine: true, mate: -1 };

/** What is known within one pair of brackets. */
interface Level {
  holdsStatements: boolean;
  isWhen: boolean;
  declares: boolean;
  /** Between `class` and its body, and after a `by` there. */
  header: 'none' | 'plain' | 'delegating';
}

class Clarifier {
  readonly edits: Edit[] = [];
  private readonly tokens: readonly Token[];
  private readonly levels: Level[] = [];
  private level: Level = { holdsStatements: true, isWhen: false, declares: false, header: 'none' };
  /** The end of the last run of modifiers and annotations. */
  private runEnd = -1;
  /** The end of the last run that looked like one. */
  private scanned = -1;

  constructor(text: string) {
    const tokens = (this.tokens = tokenize(text, this.edits));
    for (let index = 0; index < tokens.length; index++) {
      if (tokens[index]!.isWord) this.word(index);
      else this.mark(index);
    }
  }

  private at(index: number): Token {
    // One read out of bounds would slow every later one.
    return index >= 0 && index < this.tokens.length ? this.tokens[index]! : NO_TOKEN;
  }

  private insert(at: number, text: string): void {
    this.edits.push({ start: at, end: at, text });
  }

  private disguise({ start, end, text }: Token, as = asName(text)): void {
    this.edits.push({ start, end, text: as });
  }

  /** Puts tokens on the line of the one before the first. */
  private join(first: number, last: number): void {
    for (let index = Math.max(first, 1); index <= last; index++) {
      const [start, end] = [this.at(index - 1).end, this.at(index).start];
      if (this.at(index).startsLine) this.edits.push({ start, end, text: ' '.repeat(end - start) });
    }
  }

  /** The position of the `>` that closes type arguments, or -1 if these are none. */
  private closingAngle(first: number): number {
    for (let index = first, angles = 0, rounds = 0; index < first + MAX_TYPE_TOKENS; index++) {
      const { text, isWord } = this.at(index);
      if (text === '<') angles++;
      else if (text === '>' && --angles === 0) return rounds === 0 ? index : -1;
      else if (text === '(') rounds++;
      else if (text === ')' ? --rounds < 0 : !isWord && text !== '>' && !IN_TYPE.has(text)) break;
    }
    return -1;
  }

  /** The positions of an annotation's name and of the token after that. */
  private annotationName(mark: number): [number, number] {
    const first =
      this.at(mark + 2).text === ':' && this.at(mark + 2).start === this.at(mark + 1).end ? mark + 3 : mark + 1;
    let next = this.at(first).text === '[' ? Math.max(first, this.at(first).mate) + 1 : first + 1;
    while (this.at(next).text === '.') next += 2;
    return [first, this.at(next).text === '<' ? Math.max(next, this.closingAngle(next) + 1) : next];
  }

  private hasArguments(next: number): boolean {
    return this.at(next).text === '(' && this.at(next).start === this.at(next - 1).end && this.at(next).mate > 0;
  }

  /** The position after the modifiers and annotations that start at one. */
  private afterModifiers(first: number): number {
    let index = first;
    for (;;) {
      const { text } = this.at(index);
      if (text === '@') {
        const [, next] = this.annotationName(index);
        index = this.hasArguments(next) ? this.at(next).mate + 1 : next;
      } else if (MODIFIERS.has(text) || (STAND_INS.has(text) && !this.at(index + 1).startsLine)) index++;
      else return index;
    }
  }

  private isAccessor(index: number): boolean {
    const [{ text }, next] = [this.at(index), this.at(index + 1)];
    if ((text !== 'get' && text !== 'set') || /^(\??\.|::|fun|val|var)$/.test(this.at(index - 1).text)) return false;
    if (next.text !== '(') return this.runEnd === index && (next.startsLine || /^[;}]$/.test(next.text));
    const isEmpty = next.mate === index + 2;
    const takesOne = this.at(index + 2).isWord && (next.mate === index + 3 || this.at(index + 3).text === ':');
    return (text === 'get' ? isEmpty : takesOne) && /^[=:{]$/.test(this.at(next.mate + 1).text);
  }

  /** Whether a run of modifiers starts or goes on here. */
  private modifies(index: number): boolean {
    if (index < this.runEnd) return true;
    const [before, { text }, next] = [this.at(index - 1), this.at(index), this.at(index + 1)];
    if (/^(\??\.|::|fun|val|var)$/.test(before.text) && text !== '@') return false;
    if (text !== '@' && next.startsLine && !this.at(index).startsLine && !before.isWord) return false;
    const end = (this.scanned = index < this.scanned ? this.scanned : this.afterModifiers(index));
    const { text: head, isWord } = this.at(end);
    const isOfAccessor = /^[gs]et$/.test(head);
    const isLiteral =
      (head === 'object' && !this.at(end + 1).isWord) ||
      (head === 'fun' && this.at(this.at(end + 1).mate + 1).text !== '.' && this.at(end + 1).text === '(');
    if (end === index || isLiteral || !(DECLARING.has(head) || isOfAccessor)) {
      if (text === 'suspend') return next.text === '(' || next.text === '@' || (next.isWord && !next.startsLine);
      return /^(vararg|noinline|crossinline)$/.test(text) && (isWord || this.at(end).text === ':');
    }
    this.runEnd = end;
    if (isOfAccessor ? this.isAccessor(end) : head === 'constructor' && this.followsClassName(index))
      this.join(index, end);
    return true;
  }

  private followsClassName(index: number): boolean {
    return this.level.header === 'plain' && (this.at(index - 2).text === 'class' || this.at(index - 1).text === '>');
  }

  private word(index: number): void {
    const token = this.at(index);
    const { text } = token;
    const before = this.at(index - 1);
    const next = this.at(index + 1);
    const { level } = this;
    if (before.text === '@') return;
    if (MODIFIERS.has(text) || STAND_INS.has(text)) {
      if (!this.modifies(index)) this.disguise(token);
      else if (STAND_INS.has(text)) this.disguise(token, index < this.runEnd ? STAND_INS.get(text) : undefined);
      return;
    }
    const isQualified = before.text === '.' || before.text === '?.' || before.text === '::';
    switch (text) {
      case 'class':
      case 'interface':
      case 'object':
        if (!isQualified) Object.assign(level, { header: 'plain', declares: true });
        return;
      case 'fun':
      case 'val':
      case 'var':
      case 'typealias':
      case 'init':
        return void Object.assign(level, { header: 'none', declares: true });
      case 'constructor':
        if (isQualified || next.text !== '(') return this.disguise(token);
        if (this.followsClassName(index)) this.join(index, index);
        level.declares = true;
        return;
      case 'get':
      case 'set':
        return this.isAccessor(index) ? undefined : this.disguise(token);
      case 'by':
        if (
          !(before.isWord || /^[>?)]$/.test(before.text)) ||
          !(next.isWord || /^(\(|::)$/.test(next.text)) ||
          DECLARING.has(before.text)
        )
          this.disguise(token);
        else if (level.header === 'plain') level.header = 'delegating';
        return;
      case 'where':
        return next.isWord && this.at(index + 2).text === ':' ? undefined : this.disguise(token);
      case 'dynamic':
        return this.disguise(token);
      case 'catch':
      case 'finally':
        return before.text === '}' && !isQualified ? this.join(index, index) : undefined;
      case 'break':
      case 'continue':
        if (next.text === '@' && next.start === token.end) this.disguise(next, 'x');
        return;
      case 'if':
        // The guard of a branch becomes another of its conditions.
        return level.isWhen && !token.startsLine && this.isGuard(index) ? this.disguise(token, ',') : undefined;
      case 'else':
        return level.isWhen && next.text === 'if' && this.isGuard(index + 1) ? this.disguise(token) : undefined;
      default:
        // The scanner ends a word at a digit or an underscore, and `!in` and `!is` anywhere.
        if (
          token.startsLine
            ? /^(get|set|in|by|as|else|where|instanceof)([_\d]|$)/.test(text) && !LEADING.has(text)
            : before.text === '!' && /^i[ns]./.test(text)
        )
          this.disguise(token);
    }
  }

  /** Whether an `if` follows the condition of a branch. */
  private isGuard(index: number): boolean {
    for (let back = index - 1; back > 0 && !this.at(back + 1).startsLine; back--) {
      if (this.at(back).text === '->' || back < index - MAX_TYPE_TOKENS) return false;
      if (this.at(back).mate >= 0) back = Math.min(back, this.at(back).mate);
    }
    for (let next = index + 1; next < index + MAX_TYPE_TOKENS; next = Math.max(next, this.at(next).mate) + 1) {
      if (this.at(next).text === '->') return true;
      if (this.at(next).startsLine && this.endsOperand(next - 1)) break;
    }
    return false;
  }

  private endsOperand(index: number): boolean {
    const { text, isWord, mate, startsLine } = this.at(index);
    if (text === ')') return !/^(if|for|while)$/.test(this.at(mate - 1).text);
    if (!isWord) return OPERAND_END.test(text);
    // In `a to`, the word is an infix function.
    const before = this.at(index - 1);
    return (
      !LEADING.has(text) &&
      (startsLine ||
        !(before.isWord ? !LEADING.has(before.text) && before.text !== 'return' : OPERAND_END.test(before.text)))
    );
  }

  private annotation(index: number): void {
    const before = this.at(index - 1);
    if (before.isWord && before.end === this.at(index).start) return;
    if (index < this.runEnd || this.at(index + 1).text === 'file') return;
    if (this.modifies(index)) {
      // After a modifier, a declaration cannot be read as an annotated expression.
      const isStatement =
        this.level.holdsStatements && (DECLARING.has(this.at(this.runEnd).text) || this.isAccessor(this.runEnd));
      if (isStatement) this.insert(this.at(index).start, 'open ');
      return;
    }
    const [first, next] = this.annotationName(index);
    const last = this.hasArguments(next) ? this.at(next).mate : next - 1;
    // Its arguments may be read as the expression that it annotates, and a loop can have no annotation.
    const isWrapped = this.at(next).text === '(' && this.at(first).isWord;
    const rest = (isWrapped ? ']' : '') + (/^(for|while|do)$/.test(this.at(last + 1).text) ? ' x;' : '');
    if (isWrapped) this.insert(this.at(first).start, '[');
    if (rest) this.insert(this.at(last).end, rest);
  }

  private typeArguments(index: number): void {
    const name = this.at(index - 1);
    if (!name.isWord || DECLARING.has(name.text) || DECLARING.has(this.at(index - 2).text) || name.text === 'super')
      return;
    const close = this.closingAngle(index);
    // No comparison ends in `?>`.
    if (close > 0 && /^([({.]|::)$/.test(this.at(close + 1).text) && !/^[?*]$/.test(this.at(close - 1).text))
      this.insert(this.at(close - (this.at(close - 1).text === ',' ? 2 : 1)).end, '?');
  }

  private mark(index: number): void {
    const token = this.at(index);
    const { text, start, end, startsLine } = token;
    const { level } = this;
    if (startsLine && level.holdsStatements && /^([-+[]|::)$/.test(text) && this.endsOperand(index - 1))
      this.insert(this.at(index - 1).end, ';');
    if (text === '@') this.annotation(index);
    else if (text === '<') this.typeArguments(index);
    else if (text === ',' && /^[>\]]$/.test(this.at(index + 1).text)) this.disguise(token, '');
    else if (text === '{' || text === '(' || text === '[' || text === '${') {
      // The body of a class is no lambda of the value that it delegates to.
      if (text === '{' && level.header === 'delegating') this.insert(this.at(index - 1).end, ',x');
      if (text === '{') level.header = 'none';
      if (text === '[' && token.mate === index + 1) this.insert(end, 'x');
      this.levels.push(level);
      const isWhen = text === '{' && this.at(this.at(index - 1).mate - 1).text === 'when';
      this.level = { holdsStatements: text === '{', isWhen, declares: false, header: 'none' };
    } else if (token.mate >= 0) {
      if (level.holdsStatements && level.declares && !startsLine) this.insert(start, '\n');
      this.level = this.levels.pop()!;
    }
  }
}

function clarify(text: string): Edit[] {
  const { edits } = new Clarifier(text);
  // The scanner never returns from an annotation that ends the text.
  return text.endsWith('\n') ? edits : [...edits, { start: text.length, end: text.length, text: '\n' }];
}

export const REPAIRS: Repairs = {
  always: [clarify],
  onError: [
    // Context parameters become those of a function that stands before the declaration.
    rewrite(/^[ \t]*(context)\(\s*\w+\s*:[^()]{1,300}\)()/m, 'fun xxx', ';'),
    rewrite(/(?:^[ \t]*|: )(context)\([^():]{1,300}\)\s+[\w(@]/m, '@xxxxxx'),
    rewrite(/\bcatch\s*\([^()]{1,300}(,)\s*\)/, ''),
  ],
};
