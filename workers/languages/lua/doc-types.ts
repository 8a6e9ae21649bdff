// The types that LuaLS annotations spell.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, ParameterFlag, Space, type EdgeKind } from '../../../server/model/kinds.ts';
import { MODULE, type Range } from '../../facts/builder.ts';
import type { Context, Word } from './context.ts';
import { CAPTURE, LuaFlag, MAP } from './terms.ts';

const NAME = /\.\.\.|[\p{ID_Start}_][\p{ID_Continue}*-]*(?:\.[\p{ID_Continue}*-]+)*/uy;
const LITERAL = /"[^"\n]*"|'[^'\n]*'|-?\d+/y;
const MAX_DEPTH = 30;

const PRIMITIVES = new Map([
  ...['nil', 'boolean', 'string', 'number', 'table', 'function', 'thread'].map((name) => [name, name] as const),
  ...Object.entries({ void: 'nil', integer: 'number', true: 'boolean', false: 'boolean', bool: 'boolean' }),
]);
const UNTYPED = /^(any|unknown|(light)?userdata|\.\.\.)$/;

/** Reads one comment from left to right. What is no type ends the reading, since a description may follow. */
export class TypeReader {
  private at: number;
  private depth = 0;
  private readonly source: string;
  /** Whether the last type may be nil. */
  isOptional = false;

  constructor(
    private readonly x: Context,
    private readonly range: Range,
    /** What `self` means. */
    private readonly self: ExprId = NO_EXPR,
  ) {
    this.at = 0;
    this.source = x.tree.slice(range.start, range.end);
  }

  match(pattern: RegExp): Word | undefined {
    while (this.source[this.at] === ' ' || this.source[this.at] === '\t') this.at++;
    pattern.lastIndex = this.at;
    const text = pattern.exec(this.source)?.[0];
    if (text === undefined) return undefined;
    const start = this.range.start + this.at;
    this.at += text.length;
    return { start, end: start + text.length, text };
  }

  eat(mark: string): boolean {
    let { at } = this;
    while (this.source[at] === ' ' || this.source[at] === '\t') at++;
    if (!this.source.startsWith(mark, at)) return false;
    this.at = at + mark.length;
    return true;
  }

  name(): Word | undefined {
    return this.match(NAME);
  }

  list<T>(read: () => T): T[] {
    const items = [read()];
    while (this.eat(',')) items.push(read());
    return items;
  }

  type(kind: EdgeKind = 'uses-type'): ExprId {
    if (this.depth >= MAX_DEPTH) return NO_EXPR;
    this.depth++;
    const parts: ExprId[] = [];
    let isOptional = false;
    do {
      let type = this.single(kind);
      for (;;) {
        if (this.eat('[]')) type = this.x.listOf(type);
        else if (this.eat('?')) isOptional = true;
        else break;
      }
      parts.push(type);
    } while (this.eat('|'));
    this.depth--;
    this.isOptional = isOptional || parts.includes(this.x.nil) || parts.includes(NO_EXPR);
    return this.x.union(parts);
  }

  private closed<T>(inner: T, mark: string): T {
    this.eat(mark);
    return inner;
  }

  private single(kind: EdgeKind): ExprId {
    const { x } = this;
    const { b } = x;
    const types = () => this.list(() => this.type());
    if (this.eat('(')) return this.closed(this.type(), ')');
    if (this.eat('{')) return this.closed(this.shape(), '}');
    if (this.eat('[')) return this.closed(x.listOf(x.union(types())), ']');
    if (this.eat('`')) return this.closed(b.primitive(CAPTURE, this.name()?.text), '`');
    if (this.match(/(?:async +)?fun *\(/y)) return this.signature();
    const literal = this.match(LITERAL);
    if (literal) return b.primitive(/\d$/.test(literal.text) ? 'number' : 'string');
    const word = this.name();
    if (!word) return NO_EXPR;
    const { text } = word;
    const args = this.source[this.at] === '<' && this.eat('<') ? this.closed(types(), '>') : [];
    if (text === 'table' && args.length > 0) return b.applied(MAP, args.length > 1 ? args[0]! : NO_EXPR, args.at(-1)!);
    if (PRIMITIVES.has(text)) return b.primitive(PRIMITIVES.get(text)!);
    if (UNTYPED.test(text)) return NO_EXPR;
    if (text === 'self') return this.self;
    return x.generics.get(text) ?? b.site(word, b.name(text, MODULE, Space.Type), kind, EdgeFlag.TypeOnly).expr;
  }

  private get here(): Range {
    const start = this.range.start + this.at;
    return { start, end: start };
  }

  private signature(): ExprId {
    const { b, frame } = this.x;
    const decl = b.declare({ kind: 'function', parent: frame.decl.index, node: this.here, flags: DeclFlag.Local });
    const parameter = () => {
      const name = this.name()?.text ?? '';
      this.eat('?');
      return b.parameter(name, this.eat(':') ? this.type() : NO_EXPR, ParameterFlag.Optional);
    };
    if (!this.eat(')')) decl.params = this.closed(this.list(parameter), ')');
    const result = () => {
      this.match(/\w+\??:/y);
      return this.type();
    };
    // Within brackets, a comma belongs to the list around it.
    if (this.eat(':')) decl.type = b.tuple(this.depth > 1 ? [result()] : this.list(result));
    return b.declaration(decl.index);
  }

  private shape(): ExprId {
    const { x } = this;
    const { b } = x;
    const shape = b.declare({ kind: 'shape', parent: x.frame.decl.index, node: this.here, flags: DeclFlag.Local });
    const parts = [b.declaration(shape.index)];
    this.list(() => {
      const key = this.eat('[') ? this.closed(this.type(), ']') : undefined;
      const name = key === undefined ? this.name() : undefined;
      this.eat('?');
      const type = this.eat(':') ? this.type() : NO_EXPR;
      if (key !== undefined) parts.push(b.applied(MAP, key, type));
      const flags = DeclFlag.Local | DeclFlag.Key | LuaFlag.Member | LuaFlag.Annotated;
      if (!name) return;
      const field = b.declare({ kind: 'field', parent: shape.index, node: name, nameNode: name, flags, type });
      field.twin = field.index;
    });
    return x.union(parts);
  }
}
