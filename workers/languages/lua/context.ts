// The state of the walk over one Lua file.
import { unique } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { MODULE, type Draft, type FactsBuilder, type Range } from '../../facts/builder.ts';
import { Scopes } from '../../facts/scopes.ts';
import type { Node, Tree } from '../../syntax/tree.ts';
import type { Doc } from './annotations.ts';
import { Comments } from './comments.ts';
import { MAP, Op } from './terms.ts';

/** A table that this file makes, with the members that it is given here. */
export interface Table {
  decl: Draft;
  members: Map<string, Slot>;
  /** The table in its `__index`. */
  index?: Table;
}

/** A local, a global or a member: anything that is assigned to. */
export interface Slot {
  decl?: Draft;
  /** Stands for all that it may hold, and is defined when the walk ends. */
  value: ExprId;
  values: ExprId[];
  /** The type that an annotation gives it. */
  declared?: ExprId;
  table?: Table;
  /** It stands for a table of another file, or a global one, so that what is put in it is a patch. */
  isAlias?: boolean;
  /** Of a local that stands for a global or a member: that path, as it is written. */
  path?: string;
  /** Of a local: its last assignment, which holds as long as that block is open and no loop or function has begun. */
  current?: { value: ExprId; block: Block };
}

export interface Block {
  isOpen: boolean;
  /** The same for all blocks of one function or loop. */
  run: object;
}

export interface Frame {
  decl: Draft;
  /** The nearest that is a symbol. */
  owner: Draft;
  /** What each `return` gives. */
  returns: ExprId[][];
  /** The annotated results. */
  results: readonly ExprId[];
  first?: Slot;
}

export interface Word extends Range {
  text: string;
}

export class Context {
  readonly tree: Tree;
  readonly comments: Comments;
  readonly locals: Scopes<Slot>;
  readonly globals = new Map<string, Slot>();
  /** By their paths as written. */
  readonly patches = new Map<string, Slot>();
  readonly module: Draft;
  frame: Frame;
  block: Block = { isOpen: true, run: {} };
  /** The names that `@generic` has brought into scope. */
  generics: ReadonlyMap<string, ExprId> = new Map();
  /** What the annotations of the current statement say of parameters, for a function that is written in it. */
  described: Doc | undefined;
  private readonly slots: Slot[] = [];

  constructor(
    readonly b: FactsBuilder,
    readonly isTest: boolean,
  ) {
    this.tree = b.tree;
    this.comments = new Comments(b.tree);
    this.locals = new Scopes(b.localNames);
    this.module = b.decls[MODULE]!;
    this.frame = { decl: this.module, owner: this.module, returns: [], results: [] };
  }

  get isTop(): boolean {
    return this.frame.decl === this.module;
  }

  get nil(): ExprId {
    return this.b.primitive('nil');
  }

  slot(decl?: Draft): Slot {
    const slot = { decl, value: this.b.reserve(), values: [] };
    this.slots.push(slot);
    return slot;
  }

  /** A value that may be one which is not known is not known. */
  union(values: readonly ExprId[]): ExprId {
    const parts = unique(values);
    if (parts.includes(NO_EXPR)) return NO_EXPR;
    return parts.length > 1 ? this.b.add({ op: 'union', parts }) : (parts[0] ?? this.nil);
  }

  listOf(item: ExprId): ExprId {
    return this.b.applied(MAP, this.b.primitive('number'), item);
  }

  valueOf({ decl }: Table): ExprId {
    return this.b.operator(Op.Table, [this.b.declaration(decl.index)]);
  }

  read({ current, declared, value }: Slot): ExprId {
    const holds = current?.block.isOpen && current.block.run === this.block.run;
    return holds && (declared === undefined || current.value !== NO_EXPR) ? current.value : value;
  }

  /** Runs `visit` in a scope of its own. One that `repeats` is the body of a loop or a function. */
  within(visit: () => void, repeats = false): void {
    const outer = this.block;
    this.block = { isOpen: true, run: repeats ? {} : outer.run };
    this.locals.within(visit);
    this.block.isOpen = false;
    this.block = outer;
  }

  /** An identifier, or a string with nothing in it but text. */
  word(node: Node): Word | undefined {
    const { tree } = this;
    const at = tree.type(node) === 'string' ? tree.field(node, 'content') : node;
    if (!/^(identifier|string_content)$/.test(tree.type(at)) || tree.firstNamed(at)) return undefined;
    return { start: tree.start(at), end: tree.end(at), text: tree.text(at) };
  }

  string(node: Node): Word | undefined {
    return this.tree.type(node) === 'string' ? this.word(node) : undefined;
  }

  /** Makes `owner` a user of a declaration that no code names, so that what reaches the one reaches the other. */
  tie(owner: Draft, decl: Draft): void {
    const at = { start: decl.start, end: decl.start };
    const site = this.b.site(at, this.b.declaration(decl.index), 'references', EdgeFlag.Implicit);
    Object.assign(site, { owner: owner.index, name: decl.name });
  }

  settle(): void {
    for (const { decl, value, values, declared, table } of this.slots) {
      const own = table ? [this.valueOf(table)] : [];
      const all = this.union(declared === undefined ? values : [...own, declared]);
      this.b.define(value, { op: 'same', of: all });
      if (decl && (decl.kind === 'variable' || decl.kind === 'field')) decl.type = value;
    }
  }
}
