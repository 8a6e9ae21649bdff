// The state of a walk over one Rust file. The arguments of a macro are parsed apart from the file,
// so `tree` changes during the walk, and positions go through `range`.
import { NO_EXPR, type DeclId, type ExprId } from '../../../server/model/expr.ts';
import type { Site } from '../../../server/model/facts.ts';
import type { EdgeKind } from '../../../server/model/kinds.ts';
import type { Operator } from './terms.ts';
import { MODULE, type DeclOptions, type Draft, type FactsBuilder, type Range } from '../../facts/builder.ts';
import { Scopes } from '../../facts/scopes.ts';
import type { Parse } from '../../syntax/parser.ts';
import type { Node, Tree } from '../../syntax/tree.ts';

export interface Local {
  expr: ExprId;
  /** For a variable such as `Vec::new()`: what later uses say about its type. */
  evidence?: ExprId[];
}

interface TypeName {
  expr: ExprId;
  /** Of a type parameter. A `where` clause adds to them. */
  bounds?: ExprId[];
}

/** Each level parses its text again, so a limit keeps extraction linear. */
const MAX_MACRO_DEPTH = 6;

export class Context {
  readonly b: FactsBuilder;
  tree: Tree;
  locals: Scopes<Local>;
  /** Type parameters and `Self`. */
  readonly typeNames = new Scopes<TypeName>();
  /** What new declarations are written in. */
  parent: DeclId = MODULE;
  /** The result type of the enclosing function. */
  result: ExprId = NO_EXPR;
  /** The values that leave the enclosing `loop`. */
  breaks: ExprId[] = [];
  /** Each impl with the sites of its header. */
  readonly impls: { block: Draft; header: Site[]; trait: Site | undefined }[] = [];
  /** The declarations under a `#[cfg]`. */
  readonly conditional = new Set<DeclId>();
  private readonly parse: Parse;
  private shift = 0;
  private depth = 0;
  /** The latest macro call in the file's own tree. */
  private outermost: Node = 0;

  constructor(b: FactsBuilder, parse: Parse) {
    this.b = b;
    this.tree = b.tree;
    this.locals = new Scopes(b.localNames);
    this.parse = parse;
  }

  /** An identifier, without the `r#` of a raw one. */
  name(node: Node): string {
    const text = this.tree.text(node);
    return text.startsWith('r#') ? text.slice(2) : text;
  }

  range(node: Node): Range {
    return { start: this.tree.start(node) + this.shift, end: this.tree.end(node) + this.shift };
  }

  site(node: Node, expr: ExprId, kind: EdgeKind, flags = 0): Site {
    const range = this.range(node);
    const site = this.b.site(range, expr, kind, flags | this.b.pathFlag(range));
    if (site.name.startsWith('r#')) site.name = site.name.slice(2);
    return site;
  }

  declare(node: Node, name: Node, options: Omit<DeclOptions, 'node' | 'nameNode' | 'parent'>): Draft {
    const decl = this.b.declare({
      name: this.name(name),
      ...options,
      body: 0,
      parent: this.parent,
      node: this.range(node),
      nameNode: name && this.range(name),
    });
    if (options.body) decl.bodyStart = this.range(options.body).start;
    return decl;
  }

  demand(node: Node, rule: string, value: ExprId, other?: ExprId): void {
    this.b.demand(this.range(node), rule, value, other);
  }

  operator(name: Operator, args: ExprId[], text = ''): ExprId {
    return this.b.operator(name, args, text);
  }

  /** The one type that several branches have. */
  either(branches: ExprId[]): ExprId {
    const known = branches.filter((each) => each !== NO_EXPR);
    return known.length > 1 ? this.operator('either', known) : (known[0] ?? NO_EXPR);
  }

  /** Runs `visit` in a declaration, with a scope for its type parameters and one for its variables. */
  inside<R>(decl: Draft, visit: () => R): R {
    const { parent, result } = this;
    this.parent = decl.index;
    const value = this.typeNames.within(() => this.locals.within(visit));
    this.parent = parent;
    this.result = result;
    return value;
  }

  macroCall(node: Node, isAssertion: boolean): void {
    if (this.depth === 0) this.outermost = node;
    if (isAssertion) this.b.assertion(this.outermost);
  }

  /**
   * Visits tokens as code. `inner` is their text from `start` on, of the same length, and `before` and
   * `after` complete it. Undefined if it does not parse.
   */
  reparsed<R>(start: number, [before, inner, after]: [string, string, string], visit: () => R): R | undefined {
    if (this.depth >= MAX_MACRO_DEPTH) return undefined;
    const parsed = this.parse(`${before}${inner}\n${after}`);
    if (parsed.hasError) return undefined;
    const { tree, shift } = this;
    this.shift += start - before.length;
    this.tree = parsed;
    this.depth++;
    const value = visit();
    this.depth--;
    this.tree = tree;
    this.shift = shift;
    return value;
  }
}
