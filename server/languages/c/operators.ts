// The types of `a->b`, `*a`, `a[i]` and the like. They stay unreduced while the operand is a
// template's or a macro's parameter, so that they can be reduced for each use.
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { expand } from '../../resolve/evaluator/generics.ts';
import { denoted, fieldAt, fieldsOf, typeOfMember } from '../../resolve/kit/members.ts';
import { resultOf, signaturesOf } from '../../resolve/evaluator/signatures.ts';
import {
  alternatives,
  isDeclared,
  UNKNOWN,
  type AppliedType,
  type DeferredType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { partsOf } from './linkage.ts';
import { isArithmetic } from './standard.ts';

export function pointee(ev: Evaluator, type: Type): Type | undefined {
  if (type.kind === 'primitive' && type.name === 'string') return ev.types.primitive('char');
  return type.kind === 'applied' && type.name === '*' ? type.args[0] : undefined;
}

export const isDependent = (type: Type): boolean =>
  type.kind === 'parameter' || (type.kind === 'applied' && type.name !== '*');

/** What a method with this many parameters returns. Overloads must agree, or the result is a union. */
function resultOfMethod(ev: Evaluator, type: Type, name: string, parameters: number): Type {
  if (type.kind !== 'named') return UNKNOWN;
  const signatures = signaturesOf(ev, typeOfMember(ev, type, name));
  const results = signatures.filter(({ decl }) => decl?.params.length === parameters).map((each) => resultOf(ev, each));
  return results.length > 0 ? ev.types.union(results) : UNKNOWN;
}

/** What the item at an index of a braced list initializes, or a structured binding names. */
function slot(ev: Evaluator, type: Type, index: number): Type {
  if (!isDeclared(type)) return UNKNOWN;
  const fields = fieldsOf(ev, partsOf(ev, type.decl)[0]!);
  if (fields.length === 0 && type.decl.file.isModel) return expand(ev, ev.types.applied('each', [type]));
  return fieldAt(ev, type, index, fields);
}

function binary(ev: Evaluator, left: Type, right: Type, operator: string): Type {
  const isNumber = (type: Type) =>
    (type.kind === 'primitive' && isArithmetic(type.name)) || (type.kind === 'named' && type.decl.kind === 'enum');
  if (pointee(ev, left))
    return pointee(ev, right)
      ? ev.types.primitive('number')
      : right.kind === 'named' && !isNumber(right)
        ? right
        : left;
  if (!isNumber(left)) return resultOfMethod(ev, left, `operator${operator}`, 1);
  if (!isNumber(right)) return pointee(ev, right) ? right : UNKNOWN;
  const isKept =
    left.kind === 'primitive' &&
    right.kind === 'primitive' &&
    left.name === right.name &&
    !/char|short|bool|8|16/.test(left.name);
  return ev.types.primitive(isKept ? left.name : 'number');
}

/** The type of `c ? a : b`. */
function either(ev: Evaluator, options: readonly Type[]): Type {
  const known = options.filter(
    (each) => each !== UNKNOWN && !(each.kind === 'primitive' && (each.name === 'null' || each.value === '0')),
  );
  if (known.length < options.length && !known.some((each) => each.kind !== 'primitive')) return UNKNOWN;
  return ev.types.union(known);
}

const valueOf = (type: Type | undefined): string => (type?.kind === 'primitive' ? type.value : '');

function reduceOn(ev: Evaluator, { name, args }: AppliedType, type: Type): Type {
  const { types } = ev;
  if (type.kind === 'external') return UNKNOWN;
  switch (name) {
    case '->':
      return pointee(ev, type) ?? types.applied('->', [resultOfMethod(ev, type, 'operator->', 0)]);
    case 'deref':
      return pointee(ev, type) ?? (type.kind === 'function' ? type : resultOfMethod(ev, type, 'operator*', 0));
    case '[]':
      return pointee(ev, type) ?? resultOfMethod(ev, type, 'operator[]', 1);
    case 'each':
      return pointee(ev, type) ?? types.applied('deref', [resultOfMethod(ev, type, 'begin', 0)]);
    case 'slot':
      return pointee(ev, type) ?? slot(ev, type, Number(valueOf(args[1])));
    case 'binary':
      return binary(ev, type, expand(ev, args[1]!), valueOf(args[2]));
    case 'member':
      return typeOfMember(ev, denoted(ev, type), valueOf(args[1]), Number(valueOf(args[2])));
    default:
      return UNKNOWN;
  }
}

export function reduce(ev: Evaluator, type: AppliedType | DeferredType): Type | undefined {
  if (type.kind === 'deferred' || type.name === '*') return undefined;
  if (type.name === 'either')
    return either(
      ev,
      type.args.map((arg) => expand(ev, arg)),
    );
  const operand = expand(ev, type.args[0] ?? UNKNOWN);
  if (type.name === 'instance') return denoted(ev, operand);
  if (type.name === 'else') return operand === UNKNOWN ? type.args[1]! : operand;
  if (operand === UNKNOWN) return UNKNOWN;
  if (isDependent(operand)) return undefined;
  return ev.types.union(alternatives(operand).map((each) => reduceOn(ev, type, expand(ev, each))));
}
