// The state of one walk over a file, which the functions of the other modules share.
import { NO_EXPR, type DeclId, type ExprId } from '../../../server/model/expr.ts';
import type { Site } from '../../../server/model/facts.ts';
import { DeclFlag, EdgeFlag, Space, type EdgeKind } from '../../../server/model/kinds.ts';
import { LimitError } from '../../../server/model/limits.ts';
import { MODULE, type DeclOptions, type Draft, type FactsBuilder, type Range } from '../../facts/builder.ts';
import { Scopes } from '../../facts/scopes.ts';
import type { Node, Tree } from '../../syntax/tree.ts';
import type { Docs } from './jsdoc.ts';
import { Narrowing } from './narrowing.ts';
import { Passings } from './passings.ts';
import { TsFlag } from './terms.ts';

/** Each scope takes some twenty frames of the stack. */
const MAX_SCOPES = 150;

export interface Local {
  expr: ExprId;
  /** It is, or stands for, a symbol, so each mention is a site. */
  isSymbol?: boolean;
  /** The initializer of a constant, for when it is used as a condition. */
  condition?: Node;
  /** For `const { kind } = shape` and `const kind = shape.kind`: what a test of the constant also narrows. */
  property?: { of: Node; name: string };
  /** What is assigned to a variable that starts with no type, or pushed to an array that starts empty. */
  assigned?: ExprId[];
  pushed?: ExprId[];
}

export interface FunctionState {
  decl: Draft;
  returns: ExprId[];
  yields: ExprId[];
  expectedReturn: ExprId;
  expectedYield: ExprId;
}

/** What `this` and `super` stand for. */
export interface Receiver {
  self: ExprId;
  /** The value of the base class, and the type of its instances. */
  base?: { value: ExprId; instance: ExprId };
  /** In JavaScript, the class or constructor function that `this.x = ...` gives a field. */
  owner?: Draft;
}

/** Where a declaration stands, and what is written in front of it. */
export interface Placement {
  /** Of `export`, or of the first decorator. */
  start: number;
  flags: number;
  decorators: readonly Node[];
}

type Options = Partial<Omit<DeclOptions, 'kind' | 'node'>>;

/** Which members of an object literal are symbols. */
export type Naming = 'all' | 'methods';

export class Context {
  readonly b: FactsBuilder;
  /** The file's tree, or that of its JSDoc types while one of those is read. */
  tree: Tree;
  /** The text before any repair. */
  readonly original: string;
  readonly isJavaScript: boolean;
  docs: Docs | undefined;

  readonly values: Scopes<Local>;
  readonly types = new Scopes<Local>();
  readonly narrowing: Narrowing;
  readonly passings: Passings;
  /** The declaration that new ones are written in. */
  parent: DeclId = MODULE;
  /** The module or namespace that names are looked up from. */
  scope: DeclId = MODULE;
  function: FunctionState | undefined;
  receiver: Receiver = { self: NO_EXPR };
  /** Inside `declare`, where nothing has a body. */
  isAmbient = false;
  /** Whether the file imports or exports anything. If not, its declarations are global. */
  isModule = false;
  /** The titles of the enclosing `describe` calls. */
  readonly suites: string[] = [];
  /** For each of those, its modifiers such as `skip`. */
  readonly suiteModifiers: string[][] = [];
  /** The expressions that an `await` applies to, where the grammar has put it further in. */
  readonly awaited = new Set<Node>();
  readonly namings = new Map<Node, Naming>();
  /** Functions and classes that an assignment may give members, by `parent name`. */
  readonly expandable = new Map<string, Draft>();
  /** The members that assignments must not declare again, by `parent name`. */
  readonly members = new Set<string>();

  /** What is assigned to the fields and top-level variables that start with no type, by `parent name`. */
  private readonly assignments = new Map<string, ExprId[]>();
  private depth = 0;

  constructor(b: FactsBuilder, original: string, isJavaScript: boolean) {
    this.b = b;
    this.tree = b.tree;
    this.values = new Scopes(b.localNames);
    this.original = original;
    this.isJavaScript = isJavaScript;
    this.narrowing = new Narrowing(this);
    this.passings = new Passings(b);
  }

  range(node: Node): Range {
    return { start: this.tree.start(node), end: this.tree.end(node) };
  }

  /** The range of an identifier, or of a string without its quotes. */
  nameRange(node: Node): Range {
    const quote = this.isString(node) ? 1 : 0;
    return { start: this.tree.start(node) + quote, end: this.tree.end(node) - quote };
  }

  nameOf(node: Node): string {
    const { start, end } = this.nameRange(node);
    return this.tree.source.slice(start, end);
  }

  isString(node: Node): boolean {
    const type = this.tree.type(node);
    return type === 'string' || (type === 'template_string' && !this.tree.child(node, 'template_substitution'));
  }

  /** Without parentheses and `!`. */
  unwrap(node: Node): Node {
    const type = this.tree.type(node);
    const isWrapper = type === 'parenthesized_expression' || type === 'non_null_expression';
    return isWrapper ? this.unwrap(this.tree.firstNamed(node)) : node;
  }

  placement(node: Node): Placement {
    return { start: this.tree.start(node), flags: 0, decorators: [] };
  }

  site(node: Node, expr: ExprId, kind: EdgeKind, flags = 0): Site | undefined {
    const range = this.nameRange(node);
    if (this.tree.type(node).startsWith('shorthand_')) flags |= EdgeFlag.Shorthand;
    return range.end > range.start ? this.b.site(range, expr, kind, flags) : undefined;
  }

  /** The site of a name, or of the last name of a path, right after it was read. */
  finalSite(node: Node): Site | undefined {
    const inner = this.unwrap(node);
    if (this.tree.first(inner) && !/^(member_|subscript_|nested_)/.test(this.tree.type(inner))) return undefined;
    const site = this.b.sites.at(-1);
    const end = this.tree.end(inner) - (this.tree.type(inner) === 'subscript_expression' ? 2 : 0);
    const isName = site?.end === end && !(site.flags & EdgeFlag.Computed);
    return isName && site.start >= this.tree.start(inner) ? site : undefined;
  }

  /** Declares in the current parent. `name` is an identifier or a string; without one it is anonymous. */
  declare(kind: Draft['kind'], node: Node | Range, name: Node, options: Options = {}): Draft {
    return this.b.declare({
      kind,
      parent: options.parent ?? this.parent,
      node: typeof node === 'number' ? this.range(node) : node,
      nameNode: options.nameNode ?? (name ? this.nameRange(name) : undefined),
      name: options.name ?? (name ? this.nameOf(name) : ''),
      body: options.body,
      space: options.space,
      flags: options.flags,
      type: options.type,
    });
  }

  /** Declares what a statement or a class member introduces. Namesakes of one kind are one symbol. */
  declareAt(at: Placement, kind: Draft['kind'], node: Node, name: Node, options: Options = {}): Draft {
    const flags = at.flags | (options.flags ?? 0);
    const decl = this.declare(kind, { start: at.start, end: this.tree.end(node) }, name, options);
    decl.flags = flags;
    const holder = this.b.decls[decl.parentIndex]!;
    // Callbacks have no names to tell apart the helpers that each of them declares.
    decl.merges = holder.kind !== 'function' || holder.name !== '';
    if (holder.kind === 'class') decl.discriminator = flags & DeclFlag.Static ? '(static)' : '(instance)';
    // Two `declare module` blocks of one file are two modules.
    if (holder.kind === 'namespace' && holder.flags & TsFlag.Hidden) decl.discriminator = `(${holder.name})`;
    return decl;
  }

  anonymous(kind: Draft['kind'], node: Node, body?: Node): Draft {
    return this.declare(kind, node, 0, { flags: DeclFlag.Local, space: Space.Any, body });
  }

  /** Runs `visit` in a block scope. */
  block<T>(visit: () => T): T {
    if (++this.depth > MAX_SCOPES) throw new LimitError(`more than ${MAX_SCOPES} nested scopes`);
    this.values.enter();
    this.types.enter();
    const result = this.narrowing.within(visit);
    this.types.leave();
    this.values.leave();
    this.depth--;
    return result;
  }

  /** Runs `visit` in a block scope, with `decl` as the parent of what it declares. */
  inside<T>(decl: Draft, visit: () => T): T {
    return this.under(decl, () => this.block(visit));
  }

  under<T>(decl: Draft, visit: () => T): T {
    const outer = this.parent;
    this.parent = decl.index;
    const result = visit();
    this.parent = outer;
    return result;
  }

  withReceiver<T>(receiver: Receiver, visit: () => T): T {
    const outer = this.receiver;
    this.receiver = receiver;
    const result = visit();
    this.receiver = outer;
    return result;
  }

  /** Whether an initializer says nothing about a type: there is none, or it is `null` or `undefined`. */
  isBlank(value: Node): boolean {
    return /^(|null|undefined)$/.test(this.tree.type(value));
  }

  /** The type of a symbol that starts blank: all that this file assigns to it further down. */
  assignedType(decl: Draft): ExprId {
    const parts: ExprId[] = [];
    this.assignments.set(`${decl.parentIndex} ${decl.name}`, parts);
    return this.b.operator('widen', [this.b.add({ op: 'union', parts })]);
  }

  /** Where to note a value that is assigned to a variable or to `this.a`, if its type is made of those. */
  assignmentsTo(target: Node): ExprId[] | undefined {
    const { tree } = this;
    if (tree.type(tree.field(target, 'object')) === 'this') {
      return this.assignments.get(`${this.receiver.owner?.index} ${tree.text(tree.field(target, 'property'))}`);
    }
    if (tree.first(target)) return undefined;
    const local = this.values.get(tree.text(target));
    return local ? local.assigned : this.assignments.get(`${this.scope} ${tree.text(target)}`);
  }

  union(parts: ExprId[]): ExprId {
    return parts.length === 1 ? parts[0]! : this.b.add({ op: 'union', parts });
  }

  /** A generic type of the standard library, whatever its name means in this file. */
  standard(name: string, ...args: ExprId[]): ExprId {
    return this.b.operator('standard', args, name);
  }
}
