// Collects what an extractor finds in one file.
import { Rule, type Demand } from '../../server/model/demand.ts';
import { NONE, tableIn } from '../../server/model/collections.ts';
import type { DeclFacts } from '../../server/model/declaration.ts';
import { NO_EXPR, type DeclId, type Expr, type ExprId } from '../../server/model/expr.ts';
import type { Damage, Site } from '../../server/model/facts.ts';
import { EdgeFlag, Space, type DeclKind, type EdgeKind } from '../../server/model/kinds.ts';
import type { Sketch } from '../../server/model/sketch.ts';
import type { Form } from '../../server/model/spelling.ts';
import type { Node, Tree } from '../syntax/tree.ts';
import type { SourceMap } from './source-map.ts';

export const MODULE: DeclId = 0;

export interface Range {
  start: number;
  end: number;
}

/** A declaration under construction. The extractor fills in `type`, `params` and the like as it learns them. */
export interface Draft extends DeclFacts {
  /** Where the body or initializer starts. Its tokens from here on count as body, those before as signature. */
  bodyStart: number;
  /** Tells overloads apart in ids, such as `(int,char)`. Used only if the name is overloaded in this file. */
  discriminator: string;
  /** Whether it declares the same symbol as an earlier declaration with the same key. */
  merges: boolean;
  /** Of a `Key`: the same for all that are one symbol, as in the two branches of a condition. */
  twin: DeclId;
}

export interface DeclOptions {
  kind: DeclKind;
  parent: DeclId;
  /** The whole declaration. */
  node: Node | Range;
  /** Its identifier. Without one, the name's range is empty and at the start. */
  nameNode?: Node | Range;
  /** Defaults to the identifier's text. */
  name?: string;
  body?: Node;
  space?: number;
  flags?: number;
  type?: ExprId;
}

/** Longer strings are no use to resolution. */
const MAX_LITERAL = 200;
const UNKNOWN: Expr = { op: 'unknown' };

export class FactsBuilder {
  readonly tree: Tree;
  readonly decls: Draft[] = [];
  readonly exprs: Expr[] = [UNKNOWN];
  readonly sites: Site[] = [];
  readonly demands: Demand[] = [];
  /** For a language that reads some routes or requests itself. `plain` makes the usual sketch. */
  resketch = (plain: () => Sketch | undefined): Sketch | undefined => plain();
  /** Set when the text that was read is a translation of the file. */
  sourceMap: SourceMap | undefined;
  /** Set for a template, which has no tree to find spellings in. See `scanSpellings`. */
  scanner: string | undefined;
  /** Every name that a local has somewhere in the file. */
  readonly localNames = new Set<string>();
  /** Words and strings that can name no symbol, such as the title of a test suite. */
  readonly inert: Range[] = [];
  /** Words that may name a symbol, in a syntax that only the extractor knows. */
  readonly words: (Range & { text: string; form: Form })[] = [];
  /** Comments that are commands to a tool, and may name files. */
  readonly commands: Range[] = [];
  /** The expressions of templates. Each of their words is a spelling too, for when it is not bound. */
  readonly expressions: Range[] = [];
  readonly text: string;
  readonly assertions: Node[] = [];
  readonly extraDamage: Damage[] = [];
  /** By name, then value. */
  private readonly primitives = new Map<string, Map<string, ExprId>>();
  /** By scope and space, then name. */
  private readonly names = new Map<number, Map<string, ExprId>>();

  /** `text` is the file as written, if the tree was parsed from a repaired copy of the same length. */
  constructor(tree: Tree, text = tree.source) {
    this.tree = tree;
    this.text = text;
    this.declare({ kind: 'module', parent: -1, node: { start: 0, end: text.length }, space: Space.Any });
    this.decls[MODULE]!.bodyStart = 0;
  }

  rangeOf(at: Node | Range): Range {
    return typeof at === 'number' ? { start: this.tree.start(at), end: this.tree.end(at) } : at;
  }

  declare(options: DeclOptions): Draft {
    const { start, end } = this.rangeOf(options.node);
    const name = options.nameNode ? this.rangeOf(options.nameNode) : { start, end: start };
    const draft: Draft = {
      index: this.decls.length,
      name: options.name ?? this.tree.slice(name.start, name.end),
      kind: options.kind,
      parentIndex: options.parent,
      flags: options.flags ?? 0,
      space: options.space ?? Space.Value,
      key: '',
      qualifier: '',
      texts: NONE,
      type: options.type ?? NO_EXPR,
      extra: NO_EXPR,
      typeParams: NONE,
      params: NONE,
      bases: NONE,
      published: NONE,
      annotations: NONE,
      start,
      end,
      nameStart: name.start,
      nameEnd: name.end,
      signatureHash: 0,
      bodyHash: 0,
      assertions: 0,
      strictness: 0,
      bodyStart: options.body ? this.tree.start(options.body) : end,
      discriminator: '',
      merges: false,
      twin: 0,
    };
    this.decls.push(draft);
    return draft;
  }

  add(expr: Expr): ExprId {
    return this.exprs.push(expr) - 1;
  }

  /** An id to `define` later, for an expression that its own parts mention. Unknown until then. */
  reserve(): ExprId {
    return this.add(UNKNOWN);
  }

  define(id: ExprId, expr: Expr): ExprId {
    this.exprs[id] = expr;
    return id;
  }

  primitive(name: string, value = ''): ExprId {
    if (value.length > MAX_LITERAL) value = '';
    const known = tableIn(this.primitives, name);
    let id = known.get(value);
    if (id === undefined) known.set(value, (id = this.add({ op: 'primitive', name, value })));
    return id;
  }

  /** Repeats share one expression, so each is looked up once. */
  name(name: string, scope: DeclId, space: number): ExprId {
    const known = tableIn(this.names, scope * (Space.Any + 1) + space);
    let id = known.get(name);
    if (id === undefined) known.set(name, (id = this.add({ op: 'name', name, scope, space })));
    return id;
  }

  declaration(decl: DeclId, space: number = Space.Value): ExprId {
    return this.add({ op: 'declaration', decl, space });
  }

  member(of: ExprId, name: string, space: number = Space.Value): ExprId {
    return this.add({ op: 'member', of, name, space });
  }

  applied(name: string, ...args: ExprId[]): ExprId {
    return this.add({ op: 'applied', name, args });
  }

  /** A call with no type arguments and no expected type. */
  call(callee: ExprId, args: ExprId[] = [], flags = 0): ExprId {
    return this.add({ op: 'call', callee, args, typeArgs: [], expected: NO_EXPR, flags });
  }

  /** `of<args>`, or `of` itself if there are none. */
  apply(of: ExprId, args: ExprId[]): ExprId {
    return args.length === 0 ? of : this.add({ op: 'apply', of, args });
  }

  parameter(name: string, type: ExprId, flags = 0): ExprId {
    return this.add({ op: 'parameter', name, type, flags });
  }

  tuple(parts: ExprId[]): ExprId {
    return this.add({ op: 'tuple', parts });
  }

  operator(name: string, args: ExprId[], text = ''): ExprId {
    return this.add({ op: 'operator', name, args, text });
  }

  /**
   * Records a mention. The site of a call is the callee's identifier with the `call` expression.
   * The site may be amended afterwards; an `owner` left at -1 is found by position.
   */
  site(at: Node | Range, expr: ExprId, kind: EdgeKind, flags = 0): Site {
    const { start, end } = this.rangeOf(at);
    const name = this.text === this.tree.source ? this.tree.slice(start, end) : this.text.slice(start, end);
    const site = { start, end, name, expr, kind, flags, owner: -1 };
    this.sites.push(site);
    return site;
  }

  /** `NamesBase` for a name that stands after `::`. */
  pathFlag({ start }: Range): number {
    while (this.text.charCodeAt(start - 1) <= 32) start--;
    return this.text.endsWith('::', start) ? EdgeFlag.NamesBase : 0;
  }

  /** Records that a member of `object` is called, or fetched to be called, by a name that is worked out at run time. */
  computed(key: Node, object: ExprId, name: ExprId): void {
    const pair = this.tuple([object, name]);
    const start = this.tree.start(key);
    this.site({ start: start - 1, end: start }, pair, 'calls', EdgeFlag.Implicit | EdgeFlag.Computed);
  }

  /** Records what the code requires of a value, unless nothing is known of that or no change elsewhere can matter. */
  demand(at: Node | Range, rule: string, value: ExprId, other: ExprId = NO_EXPR): void {
    if (value === NO_EXPR || (this.exprs[value]!.op === 'primitive' && (other === NO_EXPR || other === value))) return;
    const { start, end } = this.rangeOf(at);
    this.demands.push({ start, end, rule, value, other });
  }

  /** Records that a value is given a type, and returns the value. A call's arguments are judged with the call. */
  gives(at: Node | Range, value: ExprId, type: ExprId): ExprId {
    const { op } = this.exprs[type]!;
    if (type !== NO_EXPR && op !== 'argument' && op !== 'result-of') this.demand(at, Rule.Value, value, type);
    return value;
  }

  /** Counts a test assertion for the enclosing symbol. */
  assertion(node: Node): void {
    this.assertions.push(node);
  }

  /** Reports a range that could not be read, beyond the tree's own error nodes. */
  damage(at: Node | Range): void {
    this.extraDamage.push(this.rangeOf(at));
  }
}
