// The types of the expressions that are Java's own.
import type { SourceFile } from '../../graph/source-file.ts';
import type { ExprId, ExprOf } from '../../model/expr.ts';
import { CallFlag } from '../../model/kinds.ts';
import { JavaField, Meaning, Operator } from '../../../workers/languages/java/terms.ts';
import { RECEIVER_UNKNOWN, typed, withType, type Binding } from '../../resolve/evaluator/binding.ts';
import { chooseOverload } from '../../resolve/evaluator/calls.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { substitute } from '../../resolve/evaluator/generics.ts';
import { resultOf } from '../../resolve/evaluator/signatures.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { fieldAt } from '../../resolve/kit/members.ts';
import { commonType } from './conversions.ts';
import {
  asInstanceOf,
  boxed,
  builtinName,
  isOpaque,
  iterated,
  langType,
  NUMBERS,
  unboxed,
  upperBound,
} from './forms.ts';
import { methodReference } from './functions.ts';
import { classMember, member } from './members.ts';
import { queriedProperty } from './spring.ts';

function arithmetic(ev: Evaluator, operands: readonly Type[], symbol: string): Type {
  if (symbol === '+' && operands.some((type) => builtinName(boxed(ev, type)) === 'String'))
    return langType(ev, 'String');
  const names = operands.map((type) => unboxed(upperBound(ev, type)));
  if (names.includes('boolean')) return ev.types.primitive('boolean');
  if (names.includes(undefined)) return UNKNOWN;
  return ev.types.primitive(NUMBERS.findLast((name) => name === 'int' || names.includes(name))!);
}

const component = (ev: Evaluator, spelled: Type, matched: Type, index: number): Type =>
  spelled.kind === 'named' ? fieldAt(ev, asInstanceOf(ev, matched, spelled.decl) ?? spelled, index) : UNKNOWN;

/** The constants of an enum need no qualifier. Any other label is an ordinary name. */
function caseLabel(ev: Evaluator, file: SourceFile, { args, text }: ExprOf<'operator'>): Binding {
  const subject = upperBound(ev, ev.type(file, args[0]!));
  if (isOpaque(subject) || (subject.kind === 'named' && subject.decl.kind === 'enum'))
    return member(ev, subject, text, Meaning.Variable)!;
  const plain = ev.bind(file, args[1]!);
  const type = boxed(ev, ev.type(file, args[1]!));
  const isConstant = builtinName(type) === 'String' || unboxed(type) !== undefined;
  return subject !== UNKNOWN || isConstant ? plain : RECEIVER_UNKNOWN;
}

function captured(ev: Evaluator, file: SourceFile, { args, text }: ExprOf<'operator'>): Binding {
  const field = classMember(ev, ev.type(file, args[0]!), text, Meaning.Variable);
  return field.targets.length > 0 ? field : withType(ev.bind(file, args[1]!), () => ev.type(file, args[1]!));
}

export function operator(ev: Evaluator, file: SourceFile, expr: ExprOf<'operator'>): Binding {
  if (expr.name === Operator.Property) return queriedProperty(ev, file, expr);
  if (expr.name === Operator.MethodReference) return methodReference(ev, file, expr);
  if (expr.name === Operator.Case) return caseLabel(ev, file, expr);
  if (expr.name === Operator.Captured) return captured(ev, file, expr);
  if (expr.name === Operator.Late) return typed(ev.type(file, expr.args[0]!));
  const operands = ev.typesOf(file, expr.args);
  switch (expr.name) {
    case Operator.Arithmetic:
      return typed(arithmetic(ev, operands, expr.text));
    case Operator.Common:
      return typed(operands.reduce((a, b) => commonType(ev, a, b)));
    case Operator.Item:
      return typed(iterated(ev, operands[0]!));
    default:
      return typed(component(ev, operands[0]!, operands[1]!, Number(expr.text)));
  }
}

/** In `List.of(dog, cat)` all the arguments decide the type of the items, not the first alone. */
function listOf(ev: Evaluator, file: SourceFile, id: ExprId, call: ExprOf<'call'>): Type | undefined {
  const signature = chooseOverload(ev, file, id).pairings[0]?.signature;
  const spelled = signature?.decl && signature.open.length === 1 ? JavaField.parameters.of(signature.decl) : [];
  if (!signature || spelled.length !== 1 || spelled[0] !== `${signature.open[0]!.name}...`) return undefined;
  const items = ev.typesOf(file, call.args).map((type) => boxed(ev, type));
  const common = items.reduce((a, b) => commonType(ev, a, b));
  if (common === UNKNOWN || common.kind === 'function') return undefined;
  return substitute(ev, resultOf(ev, signature), new Map([[signature.open[0]!, common]]));
}

export function resultOfCall(ev: Evaluator, file: SourceFile, id: ExprId, call: ExprOf<'call'>): Type | undefined {
  if (!(call.flags & CallFlag.New))
    return call.args.length > 1 && call.typeArgs.length === 0 ? listOf(ev, file, id, call) : undefined;
  const made = ev.type(file, call.callee);
  return isOpaque(made) ? made : undefined;
}
