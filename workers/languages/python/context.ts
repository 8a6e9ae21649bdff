// The state of a walk over one Python file.
import { Rule } from '../../../server/model/demand.ts';
import { unique } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId, type ExprOf } from '../../../server/model/expr.ts';
import { hashText, mix } from '../../../server/model/hash.ts';
import { DeclFlag, EdgeFlag } from '../../../server/model/kinds.ts';
import { Form, NONE_TYPE, Op } from './terms.ts';
import { MODULE, type Draft, type FactsBuilder } from '../../facts/builder.ts';
import { Scopes } from '../../facts/scopes.ts';
import type { Node, Tree } from '../../syntax/tree.ts';
import { Renderings } from './renderings.ts';
import { Flow, type Branch } from '../../facts/flow.ts';

/** A variable with more possible values than this is taken to have others too. */
const MAX_ALTERNATIVES = 24;

/** An assignment to a module or class from inside a function. */
export interface Store {
  name: Node;
  /** The end of the annotation, if there is one, and the type that it denotes. */
  end: number;
  annotation: ExprId | undefined;
  /** The expression that reads the variable back. */
  read: ExprId;
  /** The function that it is in. */
  owner: Draft;
}

/** A name that a scope binds. */
class Variable {
  /** How many statements of the scope assign it, and whether one defines or imports it. */
  assignments = 0;
  isDefined = false;
  isParameter = false;
  annotation: ExprId | undefined;
  readonly values: ExprId[] = [];
  /** Stands for all of `values`, where the flow cannot tell which it holds. */
  anyValue: ExprId | undefined;
  /** In a module or a class: its first declaration, and the assignments from elsewhere. */
  decl: Draft | undefined;
  readonly stores: Store[] = [];
}

/** A module, a class body, a function or a lambda. */
export class Frame {
  readonly kind: 'module' | 'class' | 'function';
  readonly decl: Draft;
  readonly outer: Frame | undefined;
  readonly flow = new Flow();
  readonly variables = new Map<string, Variable>();
  /** The names of `global` and `nonlocal` statements, with the frame that has each. */
  readonly foreign = new Map<string, Frame>();
  /** The variables of the comprehensions being read. */
  readonly temporaries = new Scopes<true>();
  readonly returns: ExprId[] = [];
  readonly yields: ExprId[] = [];
  /** The declared result. */
  expected: ExprId = NO_EXPR;
  loops = 0;
  /** A class's instance type. */
  instance: ExprId = NO_EXPR;
  isEnum = false;
  /** A method's first parameter. */
  receiver: { name: string; isClass: boolean } | undefined;

  constructor(kind: Frame['kind'], decl: Draft, outer?: Frame) {
    this.kind = kind;
    this.decl = decl;
    this.outer = outer;
  }

  variable(name: string): Variable {
    let variable = this.variables.get(name);
    if (!variable) this.variables.set(name, (variable = new Variable()));
    return variable;
  }
}

export type Dialect = 'source' | 'package' | 'test';

export class Context {
  readonly b: FactsBuilder;
  readonly tree: Tree;
  readonly dialect: Dialect;
  readonly module: Frame;
  readonly none: ExprId;
  frame: Frame;
  /** What new declarations are written in. */
  parent: Draft;
  /** For each imported name, where it is from and what it is called there. */
  readonly imports = new Map<string, { module: string; name: string }>();
  readonly typeVariables = new Set<string>();
  /** The `default=` of each type variable that has one, as spelled and as a type. */
  readonly typeDefaults = new Map<string, { name: string; type: ExprId }>();
  readonly typeParameters = new Scopes<ExprId>();
  /** The calls that may narrow their first argument, with their expressions. */
  readonly guards = new Map<Node, ExprId>();
  readonly renderings: Renderings = new Renderings(this);
  /** Within a query's arguments: its model. */
  rows: (() => ExprId) | undefined;
  /** The model of each class that may be registered for one, by the name of the class. */
  readonly registered = new Map<string, ExprId>();
  /** `TypeOnly` under `if TYPE_CHECKING`. */
  importFlags = 0;
  private readonly members = new Map<string, ExprId>();
  private readonly plainTypes = new Map<string, ExprId>();

  constructor(b: FactsBuilder, dialect: Dialect) {
    this.b = b;
    this.tree = b.tree;
    this.dialect = dialect;
    this.parent = b.decls[MODULE]!;
    this.frame = this.module = new Frame('module', this.parent);
    this.none = b.primitive(NONE_TYPE);
  }

  /** Runs `visit` with new declarations and type parameters going into `parent`. */
  inside<R>(parent: Draft, visit: () => R): R {
    const outer = this.parent;
    this.parent = parent;
    const result = this.typeParameters.within(visit);
    this.parent = outer;
    return result;
  }

  /** Runs `visit` in a frame, and then settles what was left open about its locals. */
  enter(frame: Frame, visit: () => void): void {
    this.frame = frame;
    visit();
    for (const [name, { anyValue, annotation, values }] of frame.variables) {
      if (frame.kind === 'function') this.b.localNames.add(name);
      if (anyValue) this.b.define(anyValue, { op: 'same', of: annotation ?? this.union(values) });
    }
    this.frame = frame.outer ?? frame;
  }

  enclosingClass(): Frame | undefined {
    let frame: Frame | undefined = this.frame;
    while (frame && frame.kind !== 'class') frame = frame.outer;
    return frame;
  }

  /** Equal accesses share one expression, which is how a narrowed attribute is recognised. */
  member(of: ExprId, name: string): ExprId {
    const key = `${of} ${name}`;
    let id = this.members.get(key);
    if (id === undefined) this.members.set(key, (id = this.b.member(of, name)));
    return id;
  }

  /** `NamesBase` for a member of `super()`. */
  baseFlag(member: ExprId): number {
    const of = this.b.exprs[(this.b.exprs[member] as ExprOf<'member'>).of]!;
    return of.op === 'applied' && of.name === Form.Super ? EdgeFlag.NamesBase : 0;
  }

  standard(name: string, ...args: ExprId[]): ExprId {
    if (args.length > 0) return this.b.operator(Op.Standard, args, name);
    if (!this.plainTypes.has(name)) this.plainTypes.set(name, this.b.operator(Op.Standard, [], name));
    return this.plainTypes.get(name)!;
  }

  union(all: readonly ExprId[]): ExprId {
    const parts = unique(all).filter((part) => part !== this.none);
    if (parts.length <= 1) return parts[0] ?? (all.length > 0 ? this.none : NO_EXPR);
    if (parts.length > MAX_ALTERNATIVES) parts.splice(MAX_ALTERNATIVES, Infinity, NO_EXPR);
    return this.b.add({ op: 'union', parts });
  }

  join(branches: readonly Branch[]): void {
    this.frame.flow.join(branches, (parts) => this.union(parts));
  }

  /** Runs code that may be skipped. */
  maybe(visit: () => unknown): void {
    const { flow } = this.frame;
    this.join([{ ...flow.branch(visit), exits: false }, flow.branch()]);
  }

  /** The site, on a token, of the special methods that it calls. `names` are separated by spaces, and those that stand in for one another by bars. */
  special(token: Node, value: ExprId, names: string): void {
    if (!token || value === NO_EXPR || this.b.exprs[value]!.op === 'primitive') return;
    this.b.site(token, this.b.operator(Op.Special, [value], names), 'calls', EdgeFlag.Implicit);
  }

  /** The items of a `for` statement or clause. */
  iterate(loop: Node, source: ExprId): ExprId {
    const mode = this.tree.child(loop, 'async') ? 'async' : '';
    this.special(this.tree.child(loop, 'in'), source, mode ? '__aiter__ __anext__' : '__iter__ __next__');
    this.b.demand(this.tree.field(loop, 'right'), Rule.Items, source);
    return this.b.operator(Op.Iterate, [source], mode);
  }

  /** The last name of `a` or `a.b`, as its module calls it. */
  spelling(node: Node): string {
    const { tree } = this;
    if (tree.type(node) === 'attribute') return tree.text(tree.field(node, 'attribute'));
    const text = tree.type(node) === 'identifier' ? tree.text(node) : '';
    return this.imports.get(text)?.name ?? text;
  }

  /** The content of a string literal without escapes or interpolation, or no node. */
  stringContent(node: Node): Node {
    const { tree } = this;
    const content = tree.type(node) === 'string' ? tree.next(tree.first(node)) : 0;
    const isPlain = tree.type(content) === 'string_content' && !tree.first(content);
    return isPlain && tree.type(tree.next(content)) === 'string_end' ? content : 0;
  }

  /** The value of a keyword among a call's arguments. */
  keyword(args: Node, name: string): Node {
    const { tree } = this;
    const isIt = (each: Node) => tree.type(each) === 'keyword_argument' && tree.text(tree.first(each)) === name;
    return tree.field(tree.children(args).find(isIt) ?? 0, 'value');
  }

  /** Counts towards the body of the enclosing symbol something that no token shows, such as where a block ends. */
  countInBody(meaning: string): void {
    let owner = this.parent;
    while (owner.flags & DeclFlag.Local) owner = this.b.decls[owner.parentIndex]!;
    owner.bodyHash = mix(owner.bodyHash, hashText(meaning)) | 0;
  }
}

export const visibility = (name: string): number =>
  name.startsWith('_') && !name.endsWith('__') ? 0 : DeclFlag.Exported;
