// Takes tokens out of what the parser will see, and keeps what the walk needs to know about them.
import type { Edit } from '../../../syntax/repair.ts';
import type { Aside } from '../preprocessor.ts';
import { copyToken, type Token } from '../tokens.ts';
import { looksLikeMacro } from '../words.ts';
import { TokenCursor, type Place } from './cursor.ts';

/** What the repairs took out of the text. The maps are keyed by offset. */
export interface Repaired {
  asides: Aside[];
  /** Invocations that are the head of a function, such as `TEST(A, B)`. */
  heads: Map<number, Token[]>;
  /** Invocations that are a type, such as `LIST_ENTRY(node)`. */
  typeMacros: Map<number, Token[]>;
  /** The names of conversion operators that are defined outside their class. */
  conversions: Map<number, string>;
  /** Macro arguments that are types, and lost their `struct` or their stars. */
  typeArguments: Map<number, { isTag: boolean; pointers: number }>;
  /** The parameters that are written with `this`. */
  objectParameters: Set<number>;
  /** What the parser must see where there is no room for it. */
  insertions: Edit[];
}

export interface Dialect {
  /** Known to be macros, however they are spelled. */
  macros: ReadonlySet<string>;
  isCpp: boolean;
}

/** An expression that names nothing. As a type, it is deduced. */
export const BLANK = '_';

/** Each change returns the index to go on from. */
export class Editor extends TokenCursor {
  readonly out: Repaired = {
    asides: [],
    heads: new Map(),
    typeMacros: new Map(),
    conversions: new Map(),
    typeArguments: new Map(),
    objectParameters: new Set(),
    insertions: [],
  };
  readonly isCpp: boolean;
  private readonly macros: ReadonlySet<string>;

  constructor(tokens: Token[], place: Place, { macros, isCpp }: Dialect) {
    super(tokens, place);
    this.macros = macros;
    this.isCpp = isCpp;
  }

  isMacro(index: number): boolean {
    const word = this.text(index);
    return (looksLikeMacro(word) || this.macros.has(word)) && word !== this.level.className;
  }

  /** Removes a range and returns a copy of it. */
  take(from: number, to: number): Token[] {
    const tokens = this.tokens.slice(from, to);
    const copies = tokens.map((token) => copyToken(token));
    for (const token of tokens) token.text = '';
    return copies;
  }

  drop(from: number, to = from + 1): number {
    this.take(from, to);
    return to;
  }

  setAside(from: number, to: number, kind: Aside['kind'] = 'invocation'): number {
    const standsAlone = this.atStart && (this.at(to).opensLine || /^[;}]$/.test(this.text(to)));
    if (from < to) this.out.asides.push({ kind, tokens: this.take(from, to), standsAlone });
    return to;
  }

  /** Before a token. */
  insert(index: number, text: string): void {
    const { start } = this.at(index);
    this.out.insertions.push({ start, end: start, text });
  }

  /** Puts text, which must fit, where a range was removed. */
  standIn(from: number, to: number, text: string): number {
    this.at(from).text = text;
    this.keep(from);
    return to;
  }
}
