// Reads the types in docblocks, as PHPStan and Psalm write them. What cannot be read is unknown.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, ParameterFlag } from '../../../server/model/kinds.ts';
import { Form, Meaning } from './terms.ts';
import type { Range } from '../../facts/builder.ts';
import type { Context } from './context.ts';
import { isRelative, lastRange, nameExpr } from './names.ts';
import { classString, keywordType } from './types.ts';

const NAME = /[\w\\\u0080-\uffff][\w\\\u0080-\uffff-]*/y;
const VARIABLE = /\$[\w\u0080-\uffff]+/y;
const LITERAL = /'[^'\n]*'|"[^"\n]*"|-?\d[\d.]*/y;
/** With the star that starts a line. */
const SPACE = /(?:[ \t\r]|\n[ \t]*\*?)*/y;
const SHAPE_KEY = /(?:[\w-]+|'[^'\n]*'|"[^"\n]*")(?=\??\s*:(?!:))/y;
const CONSTANT = /::[\w*]+/y;
const CONDITION = /is(?: not)?\b/y;
const PASSING = /&? ?(?:\.\.\.)?/y;
const VARIANCE = /co(?:ntra)?variant /y;
const LIST = /^(?:non-empty-)?(?:array|list)$/;
/** What analysers know and is no class. */
const PSEUDO = /-|^(?:resource|scalar|numeric|number|min|max|empty|callback)$/;
const MAX_DEPTH = 24;

export class DocReader {
  private readonly x: Context;
  private readonly text: string;
  private readonly offset: number;
  private at = 0;
  private depth = 0;
  /** Whether the type is that of a variable, or a part of a `callable`. */
  isDetached = false;

  constructor(x: Context, { start, end }: Range) {
    this.x = x;
    this.text = x.tree.slice(start, end);
    this.offset = start;
  }

  private match(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0] ?? '';
    this.at += found.length;
    return found;
  }

  /** Takes a token that follows directly. */
  private touches(token: string): boolean {
    const isThere = this.text.startsWith(token, this.at);
    if (isThere) this.at += token.length;
    return isThere;
  }

  /** Takes a token that follows after any space. */
  takes(token: string): boolean {
    const { at } = this;
    this.match(SPACE);
    if (this.touches(token)) return true;
    this.at = at;
    return false;
  }

  private next(pattern: RegExp): Range | undefined {
    this.match(SPACE);
    const { length } = this.match(pattern);
    return length > 0 ? { start: this.offset + this.at - length, end: this.offset + this.at } : undefined;
  }

  word(): Range | undefined {
    return this.next(NAME);
  }

  /** The name of a variable, without its `$`. */
  variable(): Range | undefined {
    this.next(PASSING);
    const found = this.next(VARIABLE);
    return found && { start: found.start + 1, end: found.end };
  }

  /** Whether what is left starts like this. */
  sees(pattern: RegExp): boolean {
    this.match(SPACE);
    return pattern.test(this.text.slice(this.at, this.at + 200));
  }

  private nested(read: () => ExprId): ExprId {
    if (this.depth >= MAX_DEPTH) return NO_EXPR;
    this.depth++;
    const type = read();
    this.depth--;
    return type;
  }

  type(): ExprId {
    return this.nested(() => {
      const parts = [this.intersection()];
      while (this.takes('|')) parts.push(this.intersection());
      return this.x.union(parts);
    });
  }

  private intersection(): ExprId {
    const parts = [this.postfix()];
    while (this.sees(/^& ?[\w\\]/) && this.touches('&')) parts.push(this.postfix());
    return parts.length > 1 ? this.x.b.add({ op: 'intersection', parts }) : parts[0]!;
  }

  private postfix(): ExprId {
    this.takes('?');
    let type = this.atom();
    for (let count = 0; count < MAX_DEPTH && this.touches('[]'); count++) type = this.x.arrayOf(type);
    return type;
  }

  private list<T>(close: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.takes(close)) {
      items.push(item());
      if (this.takes(',')) continue;
      this.takes(close);
      break;
    }
    return items;
  }

  /** A conditional type may be either of its branches. */
  private parenthesized(): ExprId {
    let type = this.sees(/^\$\w+\s+is\b/) && this.variable() ? NO_EXPR : this.type();
    if (this.next(CONDITION)) {
      this.type();
      const branches = ['?', ':'].map((token) => (this.takes(token) ? this.type() : NO_EXPR));
      type = this.x.union(branches);
    }
    this.takes(')');
    return type;
  }

  private shape(): ExprId {
    const { b } = this.x;
    let position = 0;
    const entries = this.list('}', () => {
      if (this.takes('...')) return [];
      const key = this.next(SHAPE_KEY);
      if (key) ['?', ':'].forEach((token) => this.takes(token));
      const text = key ? b.tree.slice(key.start, key.end).replaceAll(/['"]/g, '') : String(position++);
      return [b.primitive('string', text), this.type()];
    });
    return b.add({ op: 'applied', name: Form.Shape, args: entries.flat() });
  }

  /** The parameters of a `callable` or a `@method`, after the parenthesis. */
  parameters(): ExprId[] {
    const { b } = this.x;
    return this.list(')', () => {
      const type = this.sees(/^&?(\.\.\.)?\$/) ? NO_EXPR : this.type();
      const isRest = this.sees(/^&? ?\.\.\./);
      const name = this.variable();
      const isOptional = this.takes('=');
      if (isOptional) this.match(/(?:\[[^\]]*\]|\([^)]*\)|'[^']*'|[^,)])*/y);
      const flags = (isRest ? ParameterFlag.Rest : 0) | (isOptional ? ParameterFlag.Optional : 0);
      return b.parameter(name ? b.tree.slice(name.start, name.end) : '', type, flags);
    });
  }

  private callable(): ExprId {
    const { b, place } = this.x;
    const at = this.offset + this.at;
    const node = { start: at, end: at };
    const decl = b.declare({ kind: 'function', parent: place.owner, node, flags: DeclFlag.Local | DeclFlag.Bodiless });
    const { isDetached } = this;
    this.isDetached = true;
    decl.params = this.parameters();
    if (this.takes(':')) decl.type = this.nested(() => this.postfix());
    this.isDetached = isDetached;
    return b.declaration(decl.index);
  }

  /** A name in a comment fails nowhere. */
  mention(at: Range, expr: ExprId): ExprId {
    const site = this.x.b.site(lastRange(this.x, at), expr, 'uses-type', EdgeFlag.Tentative | EdgeFlag.TypeOnly);
    site.owner = this.x.place.owner;
    return expr;
  }

  /** Only the type of a member is told which object it was read from. */
  private self(): ExprId {
    const { b, place } = this.x;
    return (this.isDetached && place.inClass?.self) || b.primitive('self');
  }

  private argument(): ExprId {
    this.next(VARIANCE);
    return this.touches('*') ? NO_EXPR : this.type();
  }

  private atom(): ExprId {
    const { x } = this;
    const { b } = x;
    if (this.takes('(')) return this.parenthesized();
    if (this.sees(/^\$this\b/) && this.touches('$this')) return this.self();
    const literal = this.match(LITERAL);
    if (literal) return b.primitive(/^['"]/.test(literal) ? 'string' : 'int');
    const at = this.word();
    if (!at) return NO_EXPR;
    const name = b.tree.slice(at.start, at.end);
    const lower = name.toLowerCase();
    if (/^\\?(?:pure-)?(?:callable|closure)$/.test(lower) && this.touches('(')) return this.callable();
    if (/^(?:array|list|object)$/.test(lower) && this.touches('{')) {
      const shape = this.shape();
      return lower === 'object' ? NO_EXPR : shape;
    }
    const args = this.touches('<') ? this.list('>', () => this.argument()) : [];
    const constant = this.match(CONSTANT);
    const type = this.named(at, name, args);
    return constant ? NO_EXPR : type;
  }

  private named(at: Range, name: string, args: ExprId[]): ExprId {
    const { x } = this;
    const { b } = x;
    const own = x.docTypes.get(name);
    if (own !== undefined) return b.declaration(own, Meaning.Type);
    const lower = name.toLowerCase();
    if (LIST.test(lower) || lower === 'iterable') {
      const [key, value = NO_EXPR] = args.length === 2 ? args : [NO_EXPR, args.length === 1 ? args[0] : NO_EXPR];
      return b.applied(lower === 'iterable' ? Form.Iterable : Form.Array, key!, value);
    }
    if (/^(?:class|interface|enum)-string$/.test(lower)) return classString(x, args[0] ?? NO_EXPR);
    if (lower === 'static' && args.length === 0) return this.self();
    // A class may be called `Boolean` or `Double`.
    const keyword = x.imports.has(lower) ? undefined : keywordType(x, lower);
    if (keyword !== undefined) return keyword;
    if (PSEUDO.test(name)) return /-(string|int)$/.test(name) ? b.primitive(name.split('-').at(-1)!) : NO_EXPR;
    const type = nameExpr(x, name, Meaning.Type, false);
    if (!isRelative(name)) this.mention(at, type);
    // The iterators of PHP take their value alone as well.
    const lacksKey = args.length === 1 && /^\\?(?:Generator|Traversable|\w*Iterator(?:Aggregate)?)$/.test(name);
    return b.apply(type, lacksKey ? [NO_EXPR, ...args] : args);
  }
}
