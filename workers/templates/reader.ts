// Finds the chains of names in a template's expressions: `order.lines[0].total()`. It takes any text, and knows nothing of
// operators, so the value of anything but one chain and its filters is not known. What it passes over stays a spelling.
import { NO_EXPR, type ExprId } from '../../server/model/expr.ts';
import { EdgeFlag } from '../../server/model/kinds.ts';
import { TemplateOp } from '../../server/model/template.ts';
import type { FactsBuilder, Range } from '../facts/builder.ts';
import { Scopes } from '../facts/scopes.ts';

export interface Syntax {
  /** Words that are operators or constants. */
  keywords: ReadonlySet<string>;
  /** Whether `value | name` is a filter. */
  hasFilters?: boolean;
  /** Whether calls are checked as the language's own are. */
  checksCalls?: boolean;
}

interface Token extends Range {
  text: string;
}

const TOKEN =
  /"(?:[^"\\]|\\.){0,2000}"|'(?:[^'\\]|\\.){0,2000}'|`[^`]{0,2000}`|[#@]?[\p{ID_Start}_$][\p{ID_Continue}$]*|\d\w*|[?!]\.(?!\d)|\|\||[=!<>]=+|=>|\.{2,}|\S/gu;
const WORD = /^[\p{ID_Start}_$]/u;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
/** Brackets and links of a chain beyond these are not followed. */
const MAX_DEPTH = 40;
const MAX_LINKS = 60;
const END: Token = { start: 0, end: 0, text: '' };

/** The ranges of a pattern's groups within a range; undefined if it does not match. The pattern has the `d` flag. */
export function groupsIn(text: string, { start, end }: Range, pattern: RegExp): (Range | undefined)[] | undefined {
  const found = pattern.exec(text.slice(start, end))?.indices?.slice(1);
  return found?.map((group) => group && { start: start + group[0], end: start + group[1] });
}

export class Reader {
  /** The template's own variables. */
  readonly locals = new Scopes<ExprId>();
  /** What has the other names as its members. Without one they are the variables of renderings. */
  model: ExprId | undefined;
  private tokens: Token[] = [];
  private at = 0;

  constructor(
    readonly b: FactsBuilder,
    private readonly syntax: Syntax,
  ) {}

  slice(range: Range | undefined): string {
    return range ? this.b.text.slice(range.start, range.end) : '';
  }

  groups(range: Range, pattern: RegExp): (Range | undefined)[] {
    return groupsIn(this.b.text, range, pattern) ?? [];
  }

  /** Each match of a pattern, or its first group if it has the `d` flag. */
  matches(range: Range | undefined, pattern: RegExp): Range[] {
    return Array.from(this.slice(range).matchAll(pattern), ({ 0: whole, index, indices }) => {
      const [start, end] = indices?.[1] ?? [index, index + whole.length];
      return { start: range!.start + start, end: range!.start + end };
    });
  }

  /** Leaves the site of an operator whose text is the name at a range. */
  site(name: Range, operator: string, args: ExprId[], text = this.slice(name), flags = EdgeFlag.Read): ExprId {
    const id = this.b.operator(operator, args, text);
    const kind = operator === TemplateOp.Property || flags & EdgeFlag.Write ? 'accesses-property' : 'references';
    this.b.site(name, id, kind, EdgeFlag.Passed | flags);
    return id;
  }

  property(of: ExprId, name: Range, isCalled = false): ExprId {
    return of && this.site(name, isCalled ? TemplateOp.Method : TemplateOp.Property, [of]);
  }

  item(list: ExprId): ExprId {
    return list && this.b.operator(TemplateOp.Item, [list]);
  }

  /** Leaves the sites of an expression, and returns its value. */
  expression(range: Range | undefined): ExprId {
    if (!range) return NO_EXPR;
    this.b.expressions.push(range);
    this.tokens = Array.from(this.slice(range).matchAll(TOKEN), ({ 0: text, index }) => {
      return { text, start: range.start + index, end: range.start + index + text.length };
    });
    this.at = 0;
    const values = this.locals.within(() => this.list('', 0));
    return values.length === 1 ? values[0]! : NO_EXPR;
  }

  private peek(ahead = 0): string {
    return (this.tokens[this.at + ahead] ?? END).text;
  }

  /** The values between commas, up to a closing bracket. */
  private list(closer: string, depth: number): ExprId[] {
    const values: ExprId[] = [];
    let [value, parts] = [NO_EXPR, 0];
    while (this.at < this.tokens.length) {
      const token = this.tokens[this.at++]!;
      if (token.text === closer) break;
      if (token.text === ',') {
        values.push(parts === 1 ? value : NO_EXPR);
        parts = 0;
      } else if (token.text === '|' && this.syntax.hasFilters && WORD.test(this.peek()))
        value = this.filter(value, depth);
      else {
        const isLabel = this.peek() === (closer === '}' ? ':' : '=') && parts === 0 && closer !== '';
        value = isLabel ? NO_EXPR : this.chain(token, depth);
        parts++;
      }
    }
    return parts > 0 ? [...values, parts === 1 ? value : NO_EXPR] : values;
  }

  private filter(value: ExprId, depth: number): ExprId {
    const result = this.site(this.tokens[this.at++]!, TemplateOp.Filter, [value]);
    if (this.peek() === '(') this.chain(this.tokens[this.at++]!, depth);
    while (this.peek() === ':' && this.peek(1) !== '') {
      this.at += 2;
      this.chain(this.tokens[this.at - 1]!, depth);
    }
    return result;
  }

  private bracketed(opener: string, depth: number): ExprId[] {
    if (depth === MAX_DEPTH) this.at = this.tokens.length;
    const start = this.at;
    // The parameters of a lambda hide the names around it.
    let end = start;
    while (opener === '(' && (WORD.test(this.tokens[end]?.text ?? '') || this.tokens[end]?.text === ',')) end++;
    if (this.tokens[end + 1]?.text === '=>')
      for (const { text } of this.tokens.slice(start, end)) this.locals.set(text, NO_EXPR);
    return this.list(CLOSERS[opener]!, depth + 1);
  }

  private head(token: Token, depth: number): ExprId {
    const { text } = token;
    if (Object.hasOwn(CLOSERS, text)) {
      const values = this.bracketed(text, depth);
      return text === '(' && values.length === 1 ? values[0]! : NO_EXPR;
    }
    if (text[0] === '`') {
      const { tokens, at } = this;
      for (const each of this.matches(token, /\$\{([^{}`]*)\}/dg)) this.expression(each);
      [this.tokens, this.at] = [tokens, at];
    }
    if (/^["']./.test(text)) return this.b.primitive('string', text.slice(1, -1));
    if (!WORD.test(text) || this.syntax.keywords.has(text)) return NO_EXPR;
    if (this.peek() === '=>') this.locals.set(text, NO_EXPR);
    const local = this.locals.get(text);
    if (local !== undefined) return this.site(token, TemplateOp.Variable, [local]);
    if (this.model !== undefined) return this.property(this.model, token, this.peek() === '(');
    return this.site(token, TemplateOp.Variable, []);
  }

  private chain(first: Token, depth: number): ExprId {
    // A dot that no chain led to has a member after it, and no variable.
    if (first.text.endsWith('.') && first.text.length < 3) this.at += Number(WORD.test(this.peek()));
    let value = this.head(first, depth);
    if (!/^[#@"'([{]/.test(first.text) && (!WORD.test(first.text) || this.syntax.keywords.has(first.text)))
      return value;
    for (let links = 0; ; links++) {
      if (links === MAX_LINKS) value = NO_EXPR;
      const next = this.peek();
      if (/^[?!]?\.$/.test(next) && /^[\p{ID_Continue}$]/u.test(this.peek(1))) {
        const name = this.tokens[(this.at += 2) - 1]!;
        value = /^\d/.test(name.text) ? this.item(value) : this.property(value, name, this.peek() === '(');
      } else if (next === '(') value = this.call(value, depth);
      else if (next === '[') {
        this.at++;
        const isSlice = this.peek() === ':' || this.peek(1) === ':';
        const [index = NO_EXPR] = this.bracketed(next, depth);
        if (!isSlice) value = this.b.exprs[index]!.op === 'primitive' ? NO_EXPR : this.item(value);
      } else if ((next === '!' || next === '?.') && !WORD.test(this.peek(1))) this.at++;
      else return value;
    }
  }

  private call(callee: ExprId, depth: number): ExprId {
    const site = this.b.sites.at(-1);
    this.at++;
    const args = this.bracketed('(', depth);
    if (callee === NO_EXPR) return NO_EXPR;
    const call = this.b.call(callee, args);
    if (site?.expr === callee) {
      [site.kind, site.flags] = ['calls', EdgeFlag.Passed];
      if (this.syntax.checksCalls) site.expr = call;
    }
    return call;
  }
}
