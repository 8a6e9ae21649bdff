// Makes symbols of the keys of literals and inline types that other code can get at: those that the type of some
// symbol is made from. One file cannot tell what a callee does with a literal, so its arguments count too.
import { EXPR_FIELDS, type DeclId, type ExprId, type FieldKind } from '../../../server/model/expr.ts';
import { groupBy } from '../../../server/model/collections.ts';
import { DeclField } from '../../../server/model/declaration.ts';
import { DeclFlag, isCallableKind, isMemberKind } from '../../../server/model/kinds.ts';
import type { Draft, FactsBuilder } from '../../facts/builder.ts';
import { TsField, TsFlag } from './terms.ts';

/** What these say is what is expected of a value, and no part of it. */
const CONTEXTS = new Set(['context', 'beside', 'this', 'parameters']);

class Reach {
  private readonly b: FactsBuilder;
  private readonly children: Map<DeclId, Draft[]>;
  private readonly seen: Uint8Array;
  /** Each with its group: the value that it is an alternative of. Namesake keys in one group are one symbol. */
  private readonly pending: [id: ExprId, group: number][] = [];
  private readonly firsts = new Map<string, { key: Draft; group: number }>();
  private groups = 0;

  constructor(b: FactsBuilder) {
    this.b = b;
    this.children = groupBy(b.decls, ({ parentIndex }) => parentIndex);
    this.seen = new Uint8Array(b.exprs.length);
  }

  run(): void {
    for (const decl of this.b.decls) {
      if (decl.name === '' || decl.flags & DeclFlag.Local || decl.kind === 'test' || decl.kind === 'type-parameter')
        continue;
      this.declaration(decl, this.groups++);
      for (let next = this.pending.pop(); next; next = this.pending.pop()) this.expression(...next);
    }
  }

  private add(id: ExprId, group = this.groups++): void {
    if (id !== 0 && !this.seen[id]) this.pending.push([id, group]);
  }

  private declaration(decl: Draft, group: number): void {
    this.add(decl.type, group);
    for (const id of decl.bases) this.add(id, group);
    for (const id of decl.params) this.add(id);
    if (decl.flags & TsFlag.Annotated) this.add(TsField.annotation.of(decl));
    for (const each of decl.typeParams) {
      this.add(this.b.decls[each]!.type);
      this.add(DeclField.default.of(this.b.decls[each]!));
    }
  }

  private expression(id: ExprId, group: number): void {
    if (this.seen[id]) return;
    this.seen[id] = 1;
    const expr = this.b.exprs[id]!;
    if (expr.op === 'declaration') {
      const decl = this.b.decls[expr.decl]!;
      if (decl.name === '') this.declaration(decl, group);
      if (decl.kind === 'shape') for (const key of this.children.get(decl.index) ?? []) this.key(key, group);
    } else if (expr.op === 'call') {
      for (const each of [expr.callee, ...expr.args, ...expr.typeArgs]) this.add(each);
    } else if (expr.op !== 'argument' && !(expr.op === 'operator' && CONTEXTS.has(expr.name))) {
      const isAlternative = !(
        expr.op === 'member' ||
        expr.op === 'deferred' ||
        (expr.op === 'operator' && expr.name === 'instantiate')
      );
      for (const [field, kind] of Object.entries<FieldKind>(EXPR_FIELDS[expr.op])) {
        const value = (expr as Record<string, unknown>)[field];
        const ids = kind === 'exprs' ? (value as ExprId[]) : kind === 'expr' ? [value as ExprId] : [];
        for (const each of ids) this.add(each, isAlternative ? group : undefined);
      }
    }
  }

  private key(key: Draft, outer: number): void {
    if (!isMemberKind(key.kind) || !(key.flags & DeclFlag.Local) || key.flags & DeclFlag.Key) return;
    const first = this.firsts.get(`${outer} ${key.name}`) ?? { key, group: this.groups++ };
    this.firsts.set(`${outer} ${key.name}`, first);
    this.declaration(key, first.group);
    // Index and call signatures, and computed keys, have no name of their own.
    if (key.nameStart === key.nameEnd || key.name.startsWith('[')) return;
    key.flags |= DeclFlag.Key | (this.isInContext(key) ? DeclFlag.InContext : 0);
    key.twin = first.key.index;
  }

  private isInContext(key: Draft): boolean {
    const { decls } = this.b;
    const shape = decls[key.parentIndex]!;
    if (DeclField.expected.of(shape) !== 0) return true;
    let outer: Draft | undefined = shape;
    while (outer && !isCallableKind(outer.kind)) outer = decls[outer.parentIndex];
    return outer !== undefined && (shape.flags & TsFlag.Literal) !== 0;
  }
}

export const promoteKeys = (b: FactsBuilder): void => new Reach(b).run();
