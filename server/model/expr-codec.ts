// Expressions are stored as runs of integers: the op, then its fields, with lists inline.
//
// Every site of every file passes through here. Looping over field names made that several times
// slower than naming each field, so a function for each op is compiled from the table of fields.
import { EXPR_FIELDS, type Expr, type FieldKind } from './expr.ts';
import type { StringTable } from './packing.ts';

type Encoder = (expr: Expr, strings: StringTable, out: number[]) => void;
type Decoder = (data: Int32Array, at: number, strings: readonly string[]) => Expr;

const OPS = Object.keys(EXPR_FIELDS) as Expr['op'][];
const fieldsOf = (op: Expr['op']) => Object.entries<FieldKind>(EXPR_FIELDS[op]);

function encoderOf(op: Expr['op'], code: number): Encoder {
  const steps = fieldsOf(op).map(([field, kind]) => {
    if (kind === 'exprs') return `out.push(expr.${field}.length); for (const id of expr.${field}) out.push(id);`;
    return kind === 'text' ? `out.push(strings.add(expr.${field}));` : `out.push(expr.${field});`;
  });
  return new Function('expr', 'strings', 'out', `out.push(${code}); ${steps.join(' ')}`) as Encoder;
}

function decoderOf(op: Expr['op']): Decoder {
  const steps = fieldsOf(op).map(([field, kind]) => {
    if (kind === 'exprs') return `const ${field} = []; for (let n = data[at++]; n > 0; n--) ${field}.push(data[at++]);`;
    return kind === 'text' ? `const ${field} = strings[data[at++]];` : `const ${field} = data[at++];`;
  });
  const fields = fieldsOf(op).map(([field]) => field);
  return new Function(
    'data',
    'at',
    'strings',
    `${steps.join(' ')} return { op: '${op}', ${fields.join()} };`,
  ) as Decoder;
}

const ENCODERS = new Map(OPS.map((op, code) => [op, encoderOf(op, code)]));
const DECODERS = OPS.map(decoderOf);

export const encodeExpr: Encoder = (expr, strings, out) => ENCODERS.get(expr.op)!(expr, strings, out);

export const decodeExpr: Decoder = (data, at, strings) => DECODERS[data[at]!]!(data, at + 1, strings);

export const decodeOp = (data: Int32Array, at: number): Expr['op'] => OPS[data[at]!]!;
