// The state of one pass over a file, or over a piece of it that is parsed apart, such as a macro's body.
import { Rule } from '../../../server/model/demand.ts';
import { NO_EXPR, type DeclId, type ExprId } from '../../../server/model/expr.ts';
import type { Site } from '../../../server/model/facts.ts';
import { DeclFlag, Space, type DeclKind, type EdgeKind } from '../../../server/model/kinds.ts';
import { CFlag } from './terms.ts';
import { MODULE, type Draft, type FactsBuilder, type Range } from '../../facts/builder.ts';
import { Scopes } from '../../facts/scopes.ts';
import type { Parse } from '../../syntax/parser.ts';
import type { Node, Tree } from '../../syntax/tree.ts';
import type { Repaired } from './repairs/editor.ts';

/** A worker cannot tell `sizeof(x)` from `sizeof(T)`, or a call from a construction. */
export const ANY_VALUE = Space.Value | Space.Type | Space.Macro;
export const ANY_TYPE = Space.Type | Space.Macro;
export const ANY_SCOPE = Space.Type | Space.Namespace | Space.Macro;

interface Local {
  expr: ExprId;
  /** A local name of something that is a symbol: a local class, a `using` declaration. */
  isSymbol?: boolean;
  isType?: boolean;
  /** For a macro's parameter: collects the types that the body looks for a member of this name in. */
  owners?: ExprId[];
}

/** Where the walk is. */
interface Position {
  /** What new declarations belong to. */
  parent: DeclId;
  /** What names are looked up from. */
  scope: DeclId;
  /** The class of `this`. */
  self: ExprId;
  /** The function or lambda whose body this is. */
  callable: Draft | undefined;
  /** In an anonymous namespace. */
  isPrivate: boolean;
  /** The macros that have opened a namespace and whose counterpart has not closed it. */
  region: string;
  inEnum: boolean;
  /** The macro whose body this is. */
  macro: Draft | undefined;
}

/** What all walks over one file share. */
interface Unit {
  b: FactsBuilder;
  parse: Parse;
  /** Whether the C++ grammar parsed it. */
  usesCppGrammar: boolean;
  /** Whether it is certainly C++. A header that is not may be either language. */
  isCpp: boolean;
  isHeader: boolean;
  /** A header that holds nothing but invocations of macros. */
  isList: boolean;
  /** The C++ module that the file is a part of. */
  module: string;
  /** The function-like macros that the file defines. */
  macros: ReadonlySet<string>;
  /** For each name at namespace scope, the region that it was first declared in. */
  regions: Map<string, string>;
  locals: Scopes<Local>;
}

export class Context {
  readonly unit: Unit;
  readonly b: FactsBuilder;
  readonly locals: Scopes<Local>;
  readonly t: Tree;
  readonly repaired: Repaired;
  /** How many of the asides have been read. */
  asidesRead = 0;
  at: Position = {
    parent: MODULE,
    scope: MODULE,
    self: 0,
    callable: undefined,
    isPrivate: false,
    region: '',
    inEnum: false,
    macro: undefined,
  };
  /** Added to the flags of each site. */
  siteFlags = 0;
  /** How many fragments this one is inside. */
  depth = 0;
  /** Added to an offset in the tree, gives the one in the file. */
  private readonly shift: number;

  constructor(unit: Unit, tree: Tree, repaired: Repaired, shift = 0) {
    this.unit = unit;
    this.b = unit.b;
    this.locals = unit.locals;
    this.t = tree;
    this.repaired = repaired;
    this.shift = shift;
    repaired.asides.sort((a, b) => a.tokens[0]!.start - b.tokens[0]!.start);
  }

  get parent(): Draft {
    return this.b.decls[this.at.parent]!;
  }

  get inClass(): boolean {
    const { kind } = this.parent;
    return kind === 'class' || kind === 'struct' || kind === 'shape' || (kind === 'macro' && !this.at.callable);
  }

  start(node: Node): number {
    return this.t.start(node) + this.shift;
  }

  range(node: Node): Range {
    return { start: this.start(node), end: this.t.end(node) + this.shift };
  }

  /** Runs `visit` somewhere else, with locals of its own. */
  within<R>(changes: Partial<Position>, visit: () => R): R {
    const outer = this.at;
    this.at = { ...outer, ...changes };
    const result = this.locals.within(visit);
    this.at = outer;
    return result;
  }

  site(at: Node | Range, expr: ExprId, kind: EdgeKind, flags = 0): Site {
    const range = typeof at === 'number' ? this.range(at) : at;
    return this.b.site(range, expr, kind, flags | this.siteFlags | this.b.pathFlag(range));
  }

  /** What a macro's body or arguments require is known only where it is expanded. */
  demand(node: Node, rule: string, value: ExprId, other: ExprId = NO_EXPR): void {
    if (!this.at.macro && this.depth === 0 && (other !== NO_EXPR || rule !== Rule.Value))
      this.b.demand(this.range(node), rule, value, other);
  }

  /** A name that is no local. A macro is not expanded inside itself. */
  global(name: string, space: number): ExprId {
    return this.b.name(name, this.at.scope, name === this.at.macro?.name ? space & ~Space.Macro : space);
  }

  /** A declaration in the current parent. It is a symbol unless it has no name, or is a member of what has none. */
  declare(kind: DeclKind, node: Node, nameNode: Node, space: number, name = this.t.text(nameNode)): Draft {
    const isLocal = name === '' || this.parent.kind === 'shape' || (this.at.macro && this.at.callable);
    const draft = this.b.declare({
      kind,
      parent: this.at.parent,
      node: this.range(node),
      nameNode: nameNode ? this.range(nameNode) : undefined,
      name,
      space,
      flags: isLocal ? DeclFlag.Local : this.at.isPrivate ? CFlag.Private : this.at.callable ? 0 : DeclFlag.Exported,
    });
    // What is declared in a function is never another function's namesake.
    draft.merges = !this.at.callable && (this.inClass ? this.parent.merges : this.isInFirstRegion(name));
    return draft;
  }

  /** An id leaves out the namespaces that macros open, so namesakes in different ones must be kept apart. */
  private isInFirstRegion(name: string): boolean {
    const { regions } = this.unit;
    if (!regions.has(name)) regions.set(name, this.at.region);
    return regions.get(name) === this.at.region;
  }

  /** Makes a declaration findable: as a local in a function, and in the global index at namespace scope. */
  expose(draft: Draft): void {
    if (draft.name === '' || this.inClass) return;
    if (!this.at.callable) draft.published = [draft.name];
    else {
      const isType = !(draft.space & Space.Value);
      const expr = this.b.declaration(draft.index, isType ? Space.Type : Space.Value);
      this.locals.set(draft.name, { expr, isSymbol: true, isType });
    }
  }

  wildcard(name: string, type: ExprId, at: Range, parent = this.at.parent): Draft {
    return this.b.declare({ kind: 'wildcard', parent, node: at, name, type, space: Space.Any });
  }
}
