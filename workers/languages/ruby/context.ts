// The state of the walk over one Ruby file.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, type EdgeKind } from '../../../server/model/kinds.ts';
import { MODULE, type Draft, type FactsBuilder, type Range } from '../../facts/builder.ts';
import { ROOT, type Node, type Tree } from '../../syntax/tree.ts';
import { Locals } from './locals.ts';
import { Lookup, NIL, Op, Side } from './terms.ts';

export type Dialect = 'source' | 'test' | 'schema' | 'routes';

/** Of a site that a convention stands for, and that need not hold. */
export const GUESSED = EdgeFlag.Implicit | EdgeFlag.Tentative;

export interface Method {
  decl: Draft;
  results: ExprId[];
}

export interface Frame {
  /** Where constants are looked up and declared. */
  lexical: Draft;
  /** What `def` adds to, and on which side. */
  owner: Draft;
  side: Side;
  self: ExprId;
  /** Whose instance variables are in scope, if that is known. */
  selfSide: Side | undefined;
  /** Whether this is the body of a class, a module or a group, where calls are macros. */
  isBody: boolean;
  /** Blocks share it with the body around them. */
  defaults: { visibility: string };
  method: Method | undefined;
}

/** A name that is written as a symbol or a string. */
export interface Word extends Range {
  text: string;
}

/** A call, taken apart. */
export interface Call {
  node: Node;
  name: string;
  /** The method's identifier. */
  at: Node;
  receiverNode: Node;
  /** Those that are no keywords and no block. */
  args: Node[];
  pairs: Node[];
  block: Node;
}

export class Context {
  readonly tree: Tree;
  frame: Frame;
  locals: Locals;
  readonly unknownSelf: ExprId;
  /** Whether calls can make up a suite. A gem may keep its shared contexts among its source. */
  readonly hasSuites: boolean;
  /** The values of each instance variable, by its first assignment on one side of one owner. */
  readonly variables = new Map<string, { decl: Draft; values: ExprId[] }>();
  /** The latest method of each name on one side of one owner. */
  readonly methods = new Map<string, Draft>();
  /** The nodes that a macro has dealt with, and that are no longer to be walked. */
  readonly taken = new Set<Node>();
  /** The class that each suite is about. */
  readonly tested = new Map<Draft, ExprId>();
  /** The calls that may make or request a URL, by their names, and the file's own methods that are named like those. */
  readonly urlCalls = new Map<Node, Call>();
  readonly ownHelpers = new Set<string>();
  private readonly selves = new Map<string, ExprId>();
  private heredocs: Map<Node, Node> | undefined;

  constructor(
    readonly b: FactsBuilder,
    readonly dialect: Dialect,
  ) {
    this.tree = b.tree;
    this.hasSuites =
      dialect === 'test' || /\bRSpec(\.(shared_|describe|configure)|::(Core::)?SharedContext)/.test(b.text);
    this.locals = new Locals(b);
    this.unknownSelf = b.operator(Op.Self, []);
    const module = b.decls[MODULE]!;
    this.frame = this.bodyOf(module, module, Side.Instance, Side.Instance);
  }

  selfOf(owner: Draft, side: Side): ExprId {
    const key = side + owner.index;
    if (!this.selves.has(key)) this.selves.set(key, this.b.operator(Op.Self, [this.b.declaration(owner.index)], side));
    return this.selves.get(key)!;
  }

  bodyOf(lexical: Draft, owner: Draft, side = Side.Instance, selfSide = Side.Class): Frame {
    const self = this.selfOf(owner, selfSide);
    return { lexical, owner, side, self, selfSide, isBody: true, defaults: { visibility: '' }, method: undefined };
  }

  /** The frame of a block that runs on one side of the current owner. */
  runningOn(selfSide: Side): Frame {
    return { ...this.frame, self: this.selfOf(this.frame.owner, selfSide), selfSide, isBody: false };
  }

  within<T>(frame: Frame, visit: () => T): T {
    const outer = this.frame;
    this.frame = frame;
    const result = visit();
    this.frame = outer;
    return result;
  }

  /** For `def`, `class` and `module`, which see no outer locals. */
  apart<T>(frame: Frame, visit: () => T): T {
    const outer = this.locals;
    this.locals = new Locals(this.b);
    const result = this.within(frame, visit);
    this.locals = outer;
    return result;
  }

  get nil(): ExprId {
    return this.b.primitive(NIL);
  }

  get never(): ExprId {
    return this.b.primitive('never');
  }

  /** A symbol, a key, or a string with nothing in it but text. */
  word(node: Node): Word | undefined {
    const { tree } = this;
    const type = tree.type(node);
    let [start, end] = [tree.start(node), tree.end(node)];
    if (type === 'simple_symbol') start++;
    else if (/^(string|delimited_symbol|bare_symbol|bare_string)$/.test(type)) {
      const content = tree.firstNamed(node);
      if (tree.type(content) !== 'string_content' || tree.nextNamed(content)) return undefined;
      [start, end] = [tree.start(content), tree.end(content)];
    } else if (type !== 'hash_key_symbol') return undefined;
    return { start, end, text: tree.slice(start, end) };
  }

  /** The words among some nodes and in their lists, which are marked as dealt with. */
  take(...nodes: Node[]): Word[] {
    return nodes.flatMap((node) => {
      if (/^(symbol_|string_)?array$/.test(this.tree.type(node)))
        return this.tree.children(node).flatMap((each) => this.take(each));
      const word = this.word(node);
      if (word) this.taken.add(node);
      return word ?? [];
    });
  }

  /** The value of a keyword argument. */
  option({ pairs }: Pick<Call, 'pairs'>, name: string): Node {
    const { tree } = this;
    return tree.field(pairs.find((pair) => this.word(tree.field(pair, 'key'))?.text === name) ?? 0, 'value');
  }

  /** A site at a word that names a method of `of`. */
  mention(word: Word, of: ExprId, kind: EdgeKind = 'references', flags = 0, name = word.text): ExprId {
    const member = this.b.member(of, name);
    this.b.site(word, member, kind, flags);
    return member;
  }

  /** The constant in a string such as `Shop::Order`, with a site for each part. */
  constantIn({ start, text }: Word, flags = 0): ExprId {
    let expr = text.startsWith('::') ? this.b.operator(Op.Root, []) : NO_EXPR;
    for (const { 0: name, index } of /^(::)?[A-Z]\w*(::[A-Z]\w*)*$/.test(text) ? text.matchAll(/\w+/g) : []) {
      expr = expr ? this.b.member(expr, name, Lookup.Plain) : this.b.name(name, this.frame.lexical.index, Lookup.Plain);
      this.b.site({ start: start + index, end: start + index + name.length }, expr, 'references', flags);
    }
    return expr;
  }

  /** A site for the class that a convention gives a name to. */
  conventional(at: Range, name: string, flags: number): ExprId {
    const expr = this.b.operator(Op.Conventional, [this.b.declaration(this.frame.lexical.index)], name);
    this.b.site(at, expr, 'references', flags).name = name.slice(name.lastIndexOf(':') + 1);
    return expr;
  }

  /** The grammar puts the body of a heredoc wherever its lines fall. */
  heredocOf(beginning: Node): Node {
    if (!this.heredocs) {
      this.heredocs = new Map();
      const waiting: Node[] = [];
      for (let node = ROOT; node < this.tree.size; node++) {
        const type = this.tree.type(node);
        if (type === 'heredoc_beginning') waiting.push(node);
        else if (type === 'heredoc_body') this.heredocs.set(waiting.shift() ?? 0, node);
      }
    }
    return this.heredocs.get(beginning) ?? 0;
  }
}
