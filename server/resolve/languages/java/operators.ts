// The types of the expressions that are Java's own.
import type { SourceFile } from '../../../graph/source-file.ts';
import type { ExprOf } from '../../../model/expr.ts';
import { DeclFlag } from '../../../model/kinds.ts';
import { Meaning, Operator } from '../../../model/languages/java.ts';
import { RECEIVER_UNKNOWN, typed, type Binding } from '../../binding.ts';
import { typeOfTarget } from '../../declarations.ts';
import type { Evaluator } from '../../evaluator.ts';
import { envOf } from '../../generics.ts';
import { UNKNOWN, type Type } from '../../types.ts';
import { commonType } from './conversions.ts';
import { asInstanceOf, boxed, builtinName, isOpaque, itemOf, langType, NUMBERS, unboxed, upperBound } from './forms.ts';
import { methodReference } from './functions.ts';
import { classMember, member } from './members.ts';

function arithmetic(ev: Evaluator, operands: readonly Type[], symbol: string): Type {
  if (symbol === '+' && operands.some((type) => builtinName(boxed(ev, type)) === 'String'))
    return langType(ev, 'String');
  const names = operands.map((type) => unboxed(upperBound(ev, type)));
  if (names.includes('boolean')) return ev.types.primitive('boolean');
  if (names.includes(undefined)) return UNKNOWN;
  return ev.types.primitive(NUMBERS.findLast((name) => name === 'int' || names.includes(name))!);
}

function item(ev: Evaluator, list: Type): Type {
  return itemOf(list) ?? asInstanceOf(ev, list, langType(ev, 'Iterable').decl)?.args[0] ?? UNKNOWN;
}

function component(ev: Evaluator, record: Type, index: number): Type {
  if (record.kind !== 'named') return UNKNOWN;
  const fields = ev.view
    .children(record.decl)
    .filter(({ kind, flags }) => kind === 'field' && !(flags & DeclFlag.Static));
  return fields[index] ? typeOfTarget(ev, { decl: fields[index], env: envOf(record) }) : UNKNOWN;
}

/** The constants of an enum need no qualifier. Any other label is an ordinary name. */
function caseLabel(ev: Evaluator, file: SourceFile, { args, text }: ExprOf<'operator'>): Binding {
  const subject = upperBound(ev, ev.type(file, args[0]!));
  if (isOpaque(subject) || (subject.kind === 'named' && subject.decl.kind === 'enum'))
    return member(ev, subject, text, Meaning.Variable)!;
  const plain = ev.bind(file, args[1]!);
  const isConstant = plain.outcome === 'local' || plain.targets[0]?.decl.kind === 'field';
  return subject !== UNKNOWN || isConstant ? plain : RECEIVER_UNKNOWN;
}

function captured(ev: Evaluator, file: SourceFile, { args, text }: ExprOf<'operator'>): Binding {
  const field = classMember(ev, ev.type(file, args[0]!), text, Meaning.Variable);
  return field.targets.length > 0 ? field : { ...ev.bind(file, args[1]!), type: () => ev.type(file, args[1]!) };
}

export function operator(ev: Evaluator, file: SourceFile, expr: ExprOf<'operator'>): Binding {
  if (expr.name === Operator.MethodReference) return methodReference(ev, file, expr);
  if (expr.name === Operator.Case) return caseLabel(ev, file, expr);
  if (expr.name === Operator.Captured) return captured(ev, file, expr);
  const operands = ev.typesOf(file, expr.args);
  switch (expr.name) {
    case Operator.Arithmetic:
      return typed(arithmetic(ev, operands, expr.text));
    case Operator.Common:
      return typed(operands.reduce((a, b) => commonType(ev, a, b)));
    case Operator.Item:
      return typed(item(ev, operands[0]!));
    default:
      return typed(component(ev, operands[0]!, Number(expr.text)));
  }
}
