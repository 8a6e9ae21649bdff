// What the terms of a sketch evaluate to. Whatever is not known is a `Thing`, which remembers how it was come by.
import type { SymbolKind } from '../../model/kinds.ts';
import type { CallTerm, FunctionTerm, Sketch, Term, TermId } from '../../model/sketch.ts';

export interface Unit {
  readonly path: string;
  readonly language: string;
  readonly isTest: boolean;
  readonly sketch: Sketch;
}

export interface Source {
  unit: Unit;
  id: TermId;
}

/** What the interpreter asks about other files. Symbols go by their ids. */
export interface Program {
  /** What the name at an offset is bound to. */
  referent(unit: Unit, at: number): { symbols: readonly string[]; package?: string | undefined };
  kindOf(symbol: string): SymbolKind | undefined;
  /** Whether a function is written in the declaration of a variable or a field. */
  holdsFunction(symbol: string): boolean;
  /** All that is given to a variable or a field; the code of a function and of its overrides; a class's constructors. */
  definitions(symbol: string, instanceOf?: string): readonly Source[];
  /** The class that an offset is in. */
  classAt(unit: Unit, at: number): string | undefined;
  /** The sketched calls of a function. */
  callers(source: Source): readonly Source[];
  /** The symbol that a function is, or else is written in. */
  symbolOf(source: Source): string;
  /** A type with all that it inherits in the repository; undefined for any other symbol. */
  classOf(symbol: string): Class | undefined;
  /** The paths of the files that declare a name at their top level. */
  filesDeclaring(name: string): readonly string[];
}

export interface Class {
  /** Its own first. Each name is there once. */
  members: { name: string; symbol: string; annotations: readonly Source[] }[];
  /** The names of the bases that come from elsewhere. */
  foreignBases: string[];
}

/** What the parameters of a function, or the variable of a loop, are bound to. */
export interface Frame {
  readonly parent?: Frame | undefined;
  readonly owner?: Term;
  readonly argument?: (index: number, name: string) => Value | undefined;
  readonly self?: Value | undefined;
  /** Whether a parameter that is not bound is whatever the callers pass. If not, it stays open. */
  readonly isClosed: boolean;
  readonly known: Map<Term, Value>;
}

interface Common {
  /** The symbol that it was read from. */
  symbol?: string | undefined;
  /** The call that gave it. */
  call?: Call | undefined;
}

export interface Thing extends Common {
  is: 'thing';
  name: string;
  /** The same wherever the same thing is met. */
  key: string;
  /** What it is a member of, or the call was made on. */
  on?: Value | undefined;
  package?: string | undefined;
  /** The function or loop of which it is, or comes from, a parameter that is not bound. */
  open?: Source | undefined;
  /** Of an instance: what its constructor was given. */
  frame?: Frame | undefined;
  instanceOf?: string | undefined;
  /** Whether it is a parameter with a default. */
  isOptional?: boolean;
  /** Whether it was given for such a parameter, and so is taken to have a value. */
  isSet?: boolean;
}

/** `origin` tells which literal it is. */
export type Piece = { text: string; origin?: Term } | Thing;
export interface Text extends Common {
  is: 'text';
  pieces: readonly Piece[];
}

export interface Closure extends Common, Source {
  is: 'function';
  term: FunctionTerm;
  frame: Frame;
}

export type Value =
  | Thing
  | Text
  | Closure
  | (Common & { is: 'nothing' })
  | (Common & { is: 'either' | 'list'; items: readonly Value[] })
  | (Common & {
      is: 'record';
      key: string;
      keys: readonly string[];
      type(): Value;
      field(name: string): Value | undefined;
    });

export const NOTHING: Value = { is: 'nothing' };
export const UNKNOWN: Thing = { is: 'thing', name: '', key: '' };

/** More alternatives than this are unknown. */
export const MAX_ALTERNATIVES = 64;

export const alternatives = (value: Value | undefined): readonly Value[] =>
  value === undefined ? [] : value.is === 'either' ? value.items : [value];

export function either(values: readonly Value[]): Value {
  const items = [...new Set(values.flatMap(alternatives))];
  if (items.length > MAX_ALTERNATIVES) return UNKNOWN;
  return items.length > 1 ? { is: 'either', items } : (items[0] ?? UNKNOWN);
}

/** The alternatives, with the items of lists in place of the lists. */
export const each = (value: Value | undefined): Value[] =>
  alternatives(value).flatMap((one) => (one.is === 'list' ? one.items.flatMap(each) : one.is === 'nothing' ? [] : one));

const MAX_ITEMS = 5000;

/** Unknown if it has too many items, with those of the lists in it. */
export function listOf(items: readonly Value[]): Value {
  let size = 0;
  const isSmall = (value: Value): boolean => ++size <= MAX_ITEMS && (!('items' in value) || value.items.every(isSmall));
  return items.every(isSmall) ? { is: 'list', items } : UNKNOWN;
}

export const isThing = (piece: Piece | Value | undefined): piece is Thing =>
  piece !== undefined && 'is' in piece && piece.is === 'thing';

export const text = (content: string): Text => ({ is: 'text', pieces: [{ text: content }] });

/** The text, if all of it is known. */
export function plain(value: Value | undefined): string | undefined {
  if (value?.is !== 'text' || value.pieces.some(isThing)) return undefined;
  return value.pieces.map((piece) => (isThing(piece) ? '' : piece.text)).join('');
}

/** The terms of the literals that went into a text. */
export const literalsOf = (value: Value | undefined): Term[] =>
  each(value).flatMap((one) =>
    one.is === 'text' ? one.pieces.flatMap((piece) => (!isThing(piece) && piece.origin) || []) : [],
  );

export function fieldOf(value: Value | undefined, ...names: string[]): Value | undefined {
  const found = alternatives(value).flatMap((one) =>
    one.is === 'record' ? (names.map(one.field).find(Boolean) ?? []) : [],
  );
  return found.length > 0 ? either(found) : undefined;
}

/** A thing and those that it was reached through, last first. */
export function chainOf(value: Value | undefined): Thing[] {
  const chain: Thing[] = [];
  for (let link = value; isThing(link); link = link.on) chain.push(link);
  return chain;
}

/** The package that a call's callee comes from, if that is known. */
export const packageOf = ({ callee, receiver }: Call): string | undefined =>
  [callee, receiver]
    .flatMap(each)
    .filter(isThing)
    .find((one) => one.package !== undefined)?.package;

const MAX_SEQUEL = 16;

/** A call, whose parts are evaluated as they are asked for. */
export class Call {
  readonly source: Source;
  readonly term: CallTerm;
  readonly frame: Frame;
  private readonly evaluate: (id: TermId) => Value;

  constructor(source: Source, frame: Frame, evaluate: (id: TermId) => Value) {
    this.source = source;
    this.term = source.unit.sketch.terms[source.id] as CallTerm;
    this.frame = frame;
    this.evaluate = evaluate;
  }

  private get named(): (Term & { op: 'name' }) | undefined {
    const callee = this.source.unit.sketch.terms[this.term.of]!;
    return callee.op === 'name' ? callee : undefined;
  }

  /** Undefined if the callee is a local. */
  get spelling(): string | undefined {
    return this.named?.name;
  }

  get name(): string {
    return this.spelling ?? (isThing(this.callee) ? this.callee.name : '');
  }

  get key(): string {
    return `${this.source.unit.path}#${this.source.id}`;
  }

  get callee(): Value {
    return this.evaluate(this.term.of);
  }

  get receiver(): Value | undefined {
    const of = this.named?.of;
    return of === undefined ? undefined : this.evaluate(of);
  }

  /** The arguments that have no keyword. */
  get args(): Value[] {
    return this.term.parts.filter((_, index) => /^\*?$/.test(this.term.keys[index]!)).map(this.evaluate);
  }

  /** An argument by its keyword, or else its position. What a spread may supply is unknown. */
  arg(position: number, ...keywords: string[]): Value | undefined {
    const { keys, parts } = this.term;
    const named = keys.findIndex((key) => keywords.includes(key));
    if (named >= 0) return this.evaluate(parts[named]!);
    if (keys[position] === '' || keys[position] === '*') return this.evaluate(parts[position]!);
    return position >= 0 && keys.includes('*') ? UNKNOWN : undefined;
  }

  /** A keyword argument, or a key of a record among the arguments. */
  option(...names: string[]): Value | undefined {
    const { parts } = this.term;
    return this.arg(-1, ...names) ?? parts.map((id) => fieldOf(this.evaluate(id), ...names)).findLast(Boolean);
  }

  /** The calls that are made on its result, one after the other. */
  get sequel(): Call[] {
    const calls: Call[] = [];
    for (let id = this.term.next; id && calls.length < MAX_SEQUEL; id = calls.at(-1)!.term.next)
      calls.push(new Call({ unit: this.source.unit, id }, this.frame, this.evaluate));
    return calls;
  }

  /** Where an argument is written; the callee's name if there is none there. */
  span(position = -1): { start: number; end: number } {
    const { spans } = this.term;
    const at = 2 * position + 3 < spans.length ? 2 * position + 2 : 0;
    return { start: spans[at] ?? 0, end: spans[at + 1] ?? 0 };
  }
}
