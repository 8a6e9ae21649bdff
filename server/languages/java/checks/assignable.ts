// Java's conversions, less the answers that rest on a model being complete or on an inferred type argument.
import { ARRAY } from '../../../../workers/languages/java/terms.ts';
import type { Holds } from '../../../graph/rulings.ts';
import type { SourceFile } from '../../../graph/source-file.ts';
import type { ExprId } from '../../../model/expr.ts';
import { DeclFlag } from '../../../model/kinds.ts';
import { unless } from '../../../resolve/checks/inspection.ts';
import { chooseOverload } from '../../../resolve/evaluator/calls.ts';
import type { Evaluator } from '../../../resolve/evaluator/evaluator.ts';
import { resultOf } from '../../../resolve/evaluator/signatures.ts';
import { argsOf, isPrimitive, UNKNOWN, type Type } from '../../../resolve/evaluator/types.ts';
import { asInstanceOf, boxed, builtinName, erase, isOpaque, isValueType, itemOf, lineage, unboxed } from '../forms.ts';
import { functionalMethod } from '../functions.ts';

/** The value of an `int` or `char` that may be a constant, which narrows by itself. */
const CONSTANT = 'constant';

function mayBeConstant(ev: Evaluator, file: SourceFile, id: ExprId): boolean {
  const expr = file.facts.expr(id);
  if (expr.op === 'operator') return ev.memo.nested(() => expr.args.every((each) => mayBeConstant(ev, file, each)));
  return expr.op !== 'call';
}

export function typeOf(ev: Evaluator, file: SourceFile, value: ExprId): Type {
  const type = ev.type(file, value);
  if (isPrimitive(type, 'int', 'char', 'short') && mayBeConstant(ev, file, value))
    return ev.types.primitive(unboxed(type)!, CONSTANT);
  if (file.facts.op(value) !== 'call') return isPrimitive(type, 'string') ? boxed(ev, type) : type;
  // The compiler infers from the whole context.
  const inferred = chooseOverload(ev, file, value).pairings.filter(({ signature }) => signature.open.length > 0);
  if (inferred.length === 0) return type;
  const isBare = (result: Type) => (itemOf(result) ?? result).kind === 'parameter';
  return inferred.some(({ signature }) => isBare(resultOf(ev, signature))) ? UNKNOWN : erase(ev, type);
}

/** Classes go by their simple names, which is all that is known of a library's. */
export function identify(type: Type): string | undefined {
  if (type.kind === 'named') return type.decl.name || type.decl.file.path;
  if (type.kind === 'applied') return type.name === ARRAY ? ARRAY : undefined;
  if (type.kind === 'external') return type.name;
  return type.kind !== 'primitive' ? undefined : isOpaque(type) ? type.value : type.name;
}

export const isText = (type: Type): boolean => builtinName(type) === 'String';
const isOurs = (type: Type): boolean => type.kind === 'named' && type.decl.file.isOurs;
const isLeaf = (type: Type): boolean => isText(type) || unboxed(type) !== undefined || itemOf(type) !== undefined;
const isKnown = (type: Type): boolean => identify(itemOf(type) ?? type) !== undefined;

function fitsErased(ev: Evaluator, from: Type, to: Type): Holds {
  const { holds } = ev.language.relate(ev, from, to);
  if (holds !== 'no') return holds;
  if (isLeaf(to) || isOurs(to)) return 'no';
  // A model may leave a supertype out.
  const isListed = isLeaf(from)
    ? !/^(Const|Serial|Compar|Clone|CharSeq|Number)/.test(identify(to)!)
    : lineage(ev, from).every(isOurs);
  return unless(isListed && !/^(Record|Enum|Annotation)$/.test(identify(to)!));
}

export function assignable(ev: Evaluator, value: Type, to: Type): Holds {
  // `T...` takes an array or an item.
  if (to.kind === 'union') return unless(to.parts.every((part) => assignable(ev, value, part) === 'no'));
  if (value.kind === 'function') {
    if (to.kind !== 'named' || !lineage(ev, to).every(isOurs)) return unless(isLeaf(to));
    return unless(functionalMethod(ev, to)[0]?.decl!.params.length !== value.decl.params.length);
  }
  if (isPrimitive(value, 'void')) return 'no';
  if (!isKnown(value) || !isKnown(to) || value.kind === 'static' || isPrimitive(value, 'package')) return 'maybe';
  if (isPrimitive(to, 'void')) return 'no';
  const from = isValueType(value) ? ev.types.primitive(value.name) : boxed(ev, value);
  const holds = fitsErased(ev, from, to);
  if (holds === 'no')
    return unless(from === value || !isValueType(value) || !/^(byte|short|char)$/.test(unboxed(to) ?? ''));
  if (to.kind !== 'named' || to.args.length === 0) return argsOf(itemOf(to) ?? UNKNOWN).length > 0 ? 'maybe' : holds;
  // A wildcard stands for its bound here, so only arguments that are related in neither direction clash.
  const clashes = (arg: Type, at: number) =>
    ev.memo.nested(
      () => assignable(ev, arg, to.args[at] ?? UNKNOWN) === 'no' && assignable(ev, to.args[at]!, arg) === 'no',
    );
  const isSolid = (arg: Type) => isLeaf(arg) || (arg.kind === 'named' && !(arg.decl.flags & DeclFlag.Abstract));
  return unless(asInstanceOf(ev, from, to.decl)?.args.some((arg, at) => isSolid(arg) && clashes(arg, at)));
}
