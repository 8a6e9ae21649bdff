// The sites of values that are passed where a type is expected. Whether they use anything is for resolution to say.
import type { ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { FactsBuilder, Range } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';

/** The names of what tells the cases of a union apart. */
const TAG = /(?:^|\.)_*(?:type|kind|status|state|mode|tag|variant)$/;

/** The strings that such a member has, or is compared with, are labels and name no symbol. */
export function noteTags(b: FactsBuilder, name: string, values: readonly Node[]): void {
  const { tree } = b;
  const pending = TAG.test(name) ? [...values] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (tree.type(node) === 'string') b.inert.push(b.rangeOf(node));
    else if (/^(type_annotation|union_type|literal_type|as_expression)$/.test(tree.type(node)))
      pending.push(...tree.children(node));
  }
}

/** They are added last, since the extractor amends the newest site as it goes. */
export class Passings {
  private readonly b: FactsBuilder;
  private readonly found: [Range, ExprId, flags: number][] = [];

  constructor(b: FactsBuilder) {
    this.b = b;
  }

  /** A value that may be a literal or an instance, or one that is spread into a literal. */
  value(how: 'fills' | 'spreads', start: number, value: ExprId, expected: ExprId): void {
    if (value && expected)
      this.found.push([{ start, end: start }, this.b.operator(how, [value, expected]), EdgeFlag.Implicit]);
  }

  /** A string that may name a key. */
  text(range: Range, expected: ExprId): void {
    const text = this.b.text.slice(range.start, range.end);
    if (/^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(text))
      this.found.push([range, this.b.operator('names', [expected], text), EdgeFlag.Read]);
  }

  /** A key that is written after spreads. */
  key(range: Range, spreads: readonly ExprId[]): void {
    const expr = this.b.operator('replaces', [...spreads], this.b.text.slice(range.start, range.end));
    this.found.push([range, expr, EdgeFlag.Implicit | EdgeFlag.Write]);
  }

  addSites(): void {
    for (const [range, expr, flags] of this.found)
      this.b.site(range, expr, 'accesses-property', flags | EdgeFlag.Key | EdgeFlag.Passed);
  }
}
