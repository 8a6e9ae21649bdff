// Where the walk of a Swift file is, and what is in scope there.
import { NONE } from '../../../server/model/collections.ts';
import { NO_EXPR, type DeclId, type ExprId } from '../../../server/model/expr.ts';
import type { Site } from '../../../server/model/facts.ts';
import { EdgeFlag, type EdgeKind } from '../../../server/model/kinds.ts';
import { MODULE, type DeclOptions, type Draft, type FactsBuilder, type Range } from '../../facts/builder.ts';
import { Scopes } from '../../facts/scopes.ts';
import type { Node, Tree } from '../../syntax/tree.ts';
import { Meaning, Operator, Shape } from './terms.ts';

/** What `return` hands a value to. */
export interface Sink {
  expected: ExprId;
  values: ExprId[];
}

interface Place {
  /** The parent of what is declared here. */
  owner: DeclId;
  /** The nearest declaration that brings names into scope which the extractor does not bind. */
  scope: DeclId;
  /** `Meaning.Static` or 0. */
  side: number;
  /** What the `where` clauses around require. */
  constraints: readonly ExprId[];
  returns: Sink | undefined;
  /** The parameters `$0`, `$1` and so on that a closure has used. */
  shorthands: ExprId[] | undefined;
}

const BACKTICK = 96;

export class Context {
  readonly b: FactsBuilder;
  readonly tree: Tree;
  readonly locals: Scopes<ExprId>;
  readonly typeParameters = new Scopes<ExprId>();
  place: Place = {
    owner: MODULE,
    scope: MODULE,
    side: 0,
    constraints: NONE,
    returns: undefined,
    shorthands: undefined,
  };
  /** Goes up whenever the type of a value is made to depend on what is expected of it. */
  leanings = 0;
  /** The `Hint` for the last value that did. */
  hint = '';
  /** Expected types that rest on the choice of an overload. A call that is an argument must not ask for those. */
  readonly unsettled = new Set<ExprId>();
  /** For each local that `if let name` made of a property: that property, which the name still spells. */
  readonly shadowed = new Map<ExprId, ExprId>();
  /** By the `<` of a generic type that was parsed as a comparison. */
  readonly typeArguments = new Map<Node, ExprId[]>();
  /** Those at the top of the file, so far. */
  readonly types = new Map<string, Draft>();
  /** By the type of each closure that states its result. */
  readonly statedResults = new Map<ExprId, ExprId>();
  private readonly constants = new Map<string, ExprId>();
  private readonly literals = new Map<string, ExprId>();
  private directives: RegExpExecArray[] | undefined;
  private passed = 0;
  private conditions = 0;

  constructor(b: FactsBuilder) {
    this.b = b;
    this.tree = b.tree;
    this.locals = new Scopes(b.localNames);
  }

  /** Whether a place is under an `#if`. */
  isConditional(offset: number): boolean {
    this.directives ??= this.tree.source.includes('#if')
      ? [...this.tree.source.matchAll(/^[ \t]*#(if|endif)\b/gm)]
      : [];
    const { directives } = this;
    // Declarations come in order of position, near enough.
    for (; this.passed < directives.length && directives[this.passed]!.index < offset; this.passed++)
      this.conditions += directives[this.passed]![1] === 'if' ? 1 : -1;
    return this.conditions > 0;
  }

  /** An identifier without its backticks. */
  rangeOf(name: Node): Range {
    const start = this.tree.start(name);
    const end = this.tree.end(name);
    return this.tree.source.charCodeAt(start) === BACKTICK ? { start: start + 1, end: end - 1 } : { start, end };
  }

  text(name: Node): string {
    const text = this.tree.text(name);
    return text.charCodeAt(0) === BACKTICK ? text.slice(1, -1) : text;
  }

  site(name: Node, expr: ExprId, kind: EdgeKind, flags = 0): Site {
    return this.b.site(this.rangeOf(name), expr, kind, flags);
  }

  /** A call that nothing spells, placed on a token. It may mean nothing of the repository's. */
  unnamedSite(at: Node | Range, name: string, expr: ExprId): ExprId {
    this.b.site(at, expr, 'calls', EdgeFlag.Implicit | EdgeFlag.Tentative).name = name;
    return expr;
  }

  /** Runs `visit` in a scope of its own. */
  within<R>(visit: () => R, change?: Partial<Place>): R {
    const { place, locals, typeParameters } = this;
    if (change) this.place = { ...place, ...change };
    locals.enter();
    typeParameters.enter();
    const result = visit();
    locals.leave();
    typeParameters.leave();
    this.place = place;
    return result;
  }

  /** Declares a member of the current owner. */
  declare(options: Omit<DeclOptions, 'parent' | 'nameNode'>, name: Node = 0): Draft {
    const { kind, node, body, space, flags, type } = options;
    const nameNode = name ? this.rangeOf(name) : undefined;
    return this.b.declare({
      kind,
      node,
      body,
      space,
      flags,
      type,
      nameNode,
      name: options.name,
      parent: this.place.owner,
    });
  }

  declareLocal(name: Node | string, type: ExprId): void {
    this.locals.set(typeof name === 'string' ? name : this.text(name), this.b.add({ op: 'same', of: type }));
  }

  /** A name that is no local. */
  name(name: string, meaning: number): ExprId {
    return this.b.name(name, this.place.scope, meaning === Meaning.Type ? meaning : meaning | this.place.side);
  }

  /** A value as the `where` clauses around let it be used. */
  scoped(value: ExprId): ExprId {
    const { constraints } = this.place;
    return constraints.length === 0 ? value : this.b.operator(Operator.Scoped, [value, ...constraints]);
  }

  member(of: ExprId, name: string, meaning: number): ExprId {
    return this.b.member(this.scoped(of), name, meaning);
  }

  /** An operator on one value. Nothing comes of what is unknown. */
  of(operator: string, value: ExprId, text = ''): ExprId {
    return value === NO_EXPR ? NO_EXPR : this.b.operator(operator, [value], text);
  }

  /** An operator on an expected type. */
  partOf(operator: string, expected: ExprId, text = ''): ExprId {
    const inner = this.of(operator, expected, text);
    if (this.isUnsettled(expected)) this.unsettled.add(inner);
    return inner;
  }

  isUnsettled(expected: ExprId): boolean {
    return this.b.exprs[expected]!.op === 'argument' || this.unsettled.has(expected);
  }

  lean(hint: string): void {
    this.leanings++;
    this.hint = hint;
  }

  meta(type: ExprId): ExprId {
    return type === NO_EXPR ? NO_EXPR : this.b.applied(Shape.Meta, type);
  }

  private constant(known: Map<string, ExprId>, operator: string, name: string): ExprId {
    let id = known.get(name);
    if (id === undefined) known.set(name, (id = this.b.operator(operator, [], name)));
    return id;
  }

  builtin(name: string, ...args: ExprId[]): ExprId {
    if (args.length > 0) return this.b.operator(Operator.Builtin, args, name);
    return this.constant(this.constants, Operator.Builtin, name);
  }

  literal(name: string): ExprId {
    return this.constant(this.literals, Operator.Literal, name);
  }

  isLiteral(value: ExprId): boolean {
    const expr = this.b.exprs[value]!;
    return expr.op === 'operator' && expr.name === Operator.Literal;
  }

  /** The type that branches share. A literal says the least about it. */
  either(values: readonly ExprId[]): ExprId {
    const known = values.filter((each) => each !== NO_EXPR && each !== this.literals.get('nil'));
    const firm = known.filter((each) => !this.isLiteral(each));
    if (firm.length === 0) return known[0] ?? NO_EXPR;
    return firm.length === 1 ? firm[0]! : this.b.operator(Operator.Either, firm);
  }

  tuple(labels: readonly string[], parts: ExprId[]): ExprId {
    if (parts.length === 0) return this.builtin('Void');
    return parts.length === 1 ? parts[0]! : this.b.applied(Shape.Tuple + labels.join(), ...parts);
  }
}
