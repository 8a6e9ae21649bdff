// Expressions are stored as runs of integers: the op, then its fields, with lists inline.
import { EXPR_FIELDS, type Expr, type FieldKind } from './expr.ts';
import type { StringTable } from './packing.ts';

const OPS = Object.keys(EXPR_FIELDS) as Expr['op'][];
const OP_CODES = new Map(OPS.map((op, code) => [op, code]));
const LAYOUTS = OPS.map((op) => Object.entries(EXPR_FIELDS[op]) as [string, FieldKind][]);

export function encodeExpr(expr: Expr, strings: StringTable, out: number[]): void {
  const code = OP_CODES.get(expr.op)!;
  out.push(code);
  for (const [field, kind] of LAYOUTS[code]!) {
    const value = (expr as Record<string, unknown>)[field];
    if (kind === 'text') out.push(strings.add(value as string));
    else if (kind !== 'exprs') out.push(value as number);
    else {
      out.push((value as number[]).length);
      for (const each of value as number[]) out.push(each);
    }
  }
}

export function decodeExpr(data: Int32Array, offset: number, strings: readonly string[]): Expr {
  const code = data[offset++]!;
  const expr: Record<string, unknown> = { op: OPS[code] };
  for (const [field, kind] of LAYOUTS[code]!) {
    const value = data[offset++]!;
    if (kind === 'text') expr[field] = strings[value];
    else if (kind !== 'exprs') expr[field] = value;
    else {
      const list: number[] = [];
      while (list.length < value) list.push(data[offset++]!);
      expr[field] = list;
    }
  }
  return expr as Expr;
}
