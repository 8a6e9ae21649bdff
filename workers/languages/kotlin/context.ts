// Where the walk of a Kotlin file is, and what is in scope there.
import { NO_EXPR, type DeclId, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, type EdgeKind } from '../../../server/model/kinds.ts';
import type { Site } from '../../../server/model/facts.ts';
import { Meaning, PACKAGE } from '../java/terms.ts';
import { MODULE, type DeclOptions, type Draft, type FactsBuilder, type Range } from '../../facts/builder.ts';
import { Scopes } from '../../facts/scopes.ts';
import type { Node, Tree } from '../../syntax/tree.ts';
import { KotlinField, MODEL_PREFIX, Operator } from './terms.ts';

export interface Local {
  value: ExprId;
  /** Of a constructor's parameter that is a property too: that property. */
  property?: ExprId;
}

/** What `return` hands a value to. */
export interface Sink {
  label: string;
  /** A `return` with no label passes through a lambda. */
  isLambda: boolean;
  expected: ExprId;
  values: ExprId[];
  outer: Sink | undefined;
}

/** A smart cast: the path of a stable value, and the type that it is known to have. */
export type Fact = readonly [path: string, value: ExprId, type: ExprId];

/** What is known where a condition holds, and where it fails. */
export interface Test {
  yes: readonly Fact[];
  no: readonly Fact[];
}

interface Place {
  /** The parent of what is declared here. */
  owner: DeclId;
  /** The nearest declaration that brings a receiver, a local function or a local class into scope. */
  scope: DeclId;
  inClass: Draft | undefined;
  returns: Sink | undefined;
}

export class Context {
  readonly b: FactsBuilder;
  readonly tree: Tree;
  readonly locals: Scopes<Local>;
  readonly typeParameters = new Scopes<DeclId>();
  /** By path. */
  readonly narrowed = new Scopes<ExprId>();
  /** The path of each value that a smart cast can apply to. */
  readonly paths = new Map<ExprId, string>();
  /** By the value of the condition. */
  readonly tests = new Map<ExprId, Test>();
  /** By a value such as `a as? B`: what is known if it is not null. */
  readonly casts = new Map<ExprId, readonly Fact[]>();
  /** The value of `return`, `throw` and the like. */
  readonly never: ExprId;
  /** The values that the code never comes back from. */
  readonly exits: Set<ExprId>;
  /** The context parameters of the next declaration. */
  contexts: [name: Node, type: ExprId][] = [];
  place: Place = { owner: MODULE, scope: MODULE, inClass: undefined, returns: undefined };
  packageName = '';
  private readonly plainTypes = new Map<number, ExprId>();

  constructor(b: FactsBuilder) {
    this.b = b;
    this.tree = b.tree;
    this.never = b.primitive('never');
    this.exits = new Set([this.never]);
    this.locals = new Scopes(b.localNames);
  }

  /** An identifier without its backticks. */
  rangeOf(name: Node): Range {
    const [start, end] = [this.tree.start(name), this.tree.end(name)];
    return this.tree.source[start] === '`' && end > start + 2 ? { start: start + 1, end: end - 1 } : { start, end };
  }

  text(name: Node): string {
    const text = this.tree.text(name);
    return text[0] === '`' ? text.slice(1, -1) : text;
  }

  /** Whether a repair added all of it. */
  isAdded(node: Node): boolean {
    return this.tree.start(node) === this.tree.end(node);
  }

  /** The first named child after a token. */
  after(node: Node, token: string): Node {
    return this.tree.nextNamed(this.tree.child(node, token));
  }

  site(name: Node, expr: ExprId, kind: EdgeKind, flags = 0): Site {
    return this.b.site(this.rangeOf(name), expr, kind, flags);
  }

  /** Runs `visit` in a scope of its own. */
  within<R>(visit: () => R, change?: Partial<Place>): R {
    const { place, locals, narrowed, typeParameters } = this;
    if (change) this.place = { ...place, ...change };
    locals.enter();
    narrowed.enter();
    typeParameters.enter();
    const result = visit();
    locals.leave();
    narrowed.leave();
    typeParameters.leave();
    this.place = place;
    return result;
  }

  /** Declares a member of the current owner. */
  declare(options: Omit<DeclOptions, 'parent' | 'nameNode'>, name: Node = 0): Draft {
    return this.b.declare({ ...options, parent: this.place.owner, nameNode: name ? this.rangeOf(name) : undefined });
  }

  /** Goes on inside a block that is no symbol, until the scope ends. */
  enterBlock(flags: number, receiver = NO_EXPR): void {
    const { start } = this.b.decls[this.place.owner]!;
    const block = this.declare({ kind: 'block', node: { start, end: start }, flags: flags | DeclFlag.Local });
    KotlinField.receiver.set(block, receiver);
    this.place = { ...this.place, owner: block.index, scope: block.index };
  }

  declareLocal(name: Node | string, type: ExprId, property?: ExprId): ExprId {
    const value = this.b.add({ op: 'same', of: type });
    this.locals.set(typeof name === 'string' ? name : this.text(name), { value, property });
    this.paths.set(value, `#${value}`);
    const test = this.tests.get(type);
    if (test) this.tests.set(value, test);
    return value;
  }

  /** Takes smart casts to hold until the scope ends. */
  assume(facts: readonly Fact[] | undefined): void {
    for (const [path, value, type] of facts ?? []) {
      const cast = this.b.operator(Operator.Narrowed, [this.narrowed.get(path) ?? value, type]);
      this.paths.set(cast, path);
      if (path === 'this') this.enterBlock(0, cast);
      else this.narrowed.set(path, cast);
    }
  }

  /** A value that has a path, as smart casts leave it. */
  stable(value: ExprId, path: string | undefined): ExprId {
    if (path === undefined) return value;
    this.paths.set(value, path);
    return this.narrowed.get(path) ?? value;
  }

  /** A name that is no local variable. */
  name(name: string, meaning: number): ExprId {
    const parameter = meaning & (Meaning.Type | Meaning.Qualifier) ? this.typeParameters.get(name) : undefined;
    return parameter === undefined
      ? this.b.name(name, this.place.scope, meaning)
      : this.b.declaration(parameter, meaning);
  }

  /** A member, or an extension that is in scope here. */
  member(of: ExprId, name: string, meaning: number): ExprId {
    const { b, place } = this;
    const scoped = place.scope === MODULE ? of : b.operator(Operator.Scoped, [of, this.name('this', Meaning.Variable)]);
    return b.member(scoped, name, meaning);
  }

  /** A type as written. Those that are one name share an expression. */
  type(name: ExprId, args: readonly ExprId[] = [], isNullable = false): ExprId {
    const key = 2 * name + Number(isNullable);
    const known = args.length === 0 ? this.plainTypes.get(key) : undefined;
    const type = known ?? this.b.operator(Operator.Type, [name, ...args], isNullable ? '?' : '');
    if (args.length === 0) this.plainTypes.set(key, type);
    return type;
  }

  /** A type of the package `kotlin`, whatever the file means by that name. */
  builtin(name: string, ...args: ExprId[]): ExprId {
    return this.type(this.b.member(this.b.primitive(PACKAGE, `${MODEL_PREFIX}kotlin`), name, Meaning.Type), args);
  }

  /** The call of a function that an operator or a statement makes. */
  unnamedCall(receiver: ExprId, name: string, args: ExprId[] = []): ExprId {
    return this.b.call(this.member(receiver, name, Meaning.Method), args);
  }

  /** A use that nothing spells, placed on a token. It may mean nothing of the repository's. */
  unnamedSite(token: Node | Range, name: string, expr: ExprId): ExprId {
    if (token) this.b.site(token, expr, 'calls', EdgeFlag.Implicit | EdgeFlag.Tentative).name = name;
    return expr;
  }
}
