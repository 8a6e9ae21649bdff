// The state of a walk over one Go file.
import { NO_EXPR, type DeclId, type ExprId } from '../../../server/model/expr.ts';
import { CONVERSIONS } from './terms.ts';
import { MODULE, type FactsBuilder } from '../../facts/builder.ts';
import { Scopes } from '../../facts/scopes.ts';
import type { Node, Tree } from '../../syntax/tree.ts';
import { Renderings } from './renderings.ts';

export interface Local {
  expr: ExprId;
  /** A type declared in a function is a symbol; a type parameter is not. */
  kind: 'value' | 'type' | 'type-parameter';
  /** The type as spelled, for a parameter of a declared function or literal. */
  annotation?: Node;
}

export class Context {
  readonly b: FactsBuilder;
  readonly tree: Tree;
  readonly isTestFile: boolean;
  readonly scopes: Scopes<Local>;
  /** The names that stand before a dot and are no locals. */
  readonly qualifiers = new Set<string>();
  readonly renderings: Renderings;
  packageName = '';
  /** What new declarations are written in. */
  parent: DeclId = MODULE;
  /** The result types of the enclosing function. */
  results: readonly ExprId[] = [];
  hasNamedResults = false;
  private conversions: ExprId[] = [];

  constructor(b: FactsBuilder, isTestFile: boolean) {
    this.b = b;
    this.tree = b.tree;
    this.scopes = new Scopes(b.localNames);
    this.isTestFile = isTestFile;
    this.renderings = new Renderings(b);
  }

  text(node: Node): string {
    return this.tree.text(node);
  }

  /** Runs `visit` in a declaration and in a scope of its own. */
  inside<R>(parent: DeclId, visit: () => R): R {
    const outer = this.parent;
    this.parent = parent;
    const result = this.scopes.within(visit);
    this.parent = outer;
    return result;
  }

  bind(name: Node, of: ExprId, annotation?: Node): void {
    const expr = of === NO_EXPR ? of : this.b.add({ op: 'same', of });
    this.scopes.set(this.text(name), { expr, kind: 'value', annotation });
  }

  /** Whether an expression could have methods. */
  mayBeNamed(id: ExprId): boolean {
    return id !== NO_EXPR && this.b.exprs[id]!.op !== 'primitive';
  }

  /** Notes that a value is given a type, which may be an interface. */
  converts(value: ExprId, type: ExprId): void {
    if (this.mayBeNamed(value) && this.mayBeNamed(type)) this.conversions.push(this.b.tuple([value, type]));
  }

  /** Notes that a call gives its arguments the types of its parameters. */
  passes(call: ExprId, args: readonly ExprId[]): void {
    if (args.some((arg) => this.mayBeNamed(arg))) this.conversions.push(call);
  }

  /** Hands the conversions noted so far to a declaration, in a block that no other file reads. */
  flushConversions(parent: DeclId, node: Node): void {
    if (this.conversions.length === 0) return;
    const type = this.b.tuple(this.conversions);
    this.b.declare({ kind: 'block', name: CONVERSIONS, parent, node, type, space: 0 });
    this.conversions = [];
  }
}
