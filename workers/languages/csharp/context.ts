// The state of one walk over a file, which the functions of the other modules share.
import { NO_EXPR, type DeclId, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, Space } from '../../../server/model/kinds.ts';
import { MODULE, type Draft, type FactsBuilder } from '../../facts/builder.ts';
import { Scopes } from '../../facts/scopes.ts';
import type { Node, Tree } from '../../syntax/tree.ts';

export interface Local {
  expr: ExprId;
  /** A local function, whose mentions are sites. */
  isSymbol?: boolean;
}

export class Context {
  readonly b: FactsBuilder;
  readonly tree: Tree;
  readonly values: Scopes<Local>;
  readonly typeParameters = new Scopes<ExprId>();
  /** The declaration that new ones are written in. */
  parent: DeclId = MODULE;
  /** The type or namespace that names are looked up from. */
  scope: DeclId = MODULE;
  namespace = '';
  self: ExprId = NO_EXPR;
  base: ExprId = NO_EXPR;
  /** Of the innermost function: what it should return, and what it does. */
  result = { expected: NO_EXPR, returned: [] as ExprId[] };

  constructor(b: FactsBuilder) {
    this.b = b;
    this.tree = b.tree;
    this.values = new Scopes(b.localNames);
  }

  /** An identifier without the `@` that lets it be a keyword. */
  nameOf(node: Node): string {
    const text = this.tree.text(node);
    return text[0] === '@' ? text.slice(1) : text;
  }

  modifiers(node: Node): string[] {
    return this.tree.childrenOfType(node, 'modifier').map((each) => this.tree.text(each));
  }

  bind(name: Node, type: ExprId): void {
    if (name) this.values.set(this.nameOf(name), { expr: this.b.add({ op: 'same', of: type }) });
  }

  /** Runs `visit` with `decl` as the parent of what it declares, and with scopes of its own. */
  inside<T>(decl: Draft, visit: () => T): T {
    const { parent, scope, namespace, self, base, result } = this;
    this.parent = decl.index;
    const value = this.typeParameters.within(() => this.values.within(visit));
    Object.assign(this, { parent, scope, namespace, self, base, result });
    return value;
  }

  anonymous(kind: 'function' | 'shape', node: Node): Draft {
    return this.b.declare({ kind, parent: this.parent, node, flags: DeclFlag.Local, space: Space.Any });
  }

  /** A tuple or an anonymous object: a shape with these fields. */
  shape(node: Node, fields: readonly (readonly [name: string, type: ExprId])[]): ExprId {
    const { index } = this.anonymous('shape', node);
    for (const [name, type] of fields) {
      if (name) this.b.declare({ kind: 'field', parent: index, node, name, type, flags: DeclFlag.Local });
    }
    return this.b.declaration(index, Space.Type);
  }

  tuple(node: Node, items: readonly (readonly [name: string, type: ExprId])[]): ExprId {
    return this.shape(node, [...items, ...items.map(([, type], index) => [`Item${index + 1}`, type] as const)]);
  }

  /** A type of the prelude, whatever its name means in this file. */
  standard(name: string, ...args: ExprId[]): ExprId {
    return this.b.operator('standard', args, name);
  }
}
