// The conversions that no compiler of C or C++ makes. Constness and references are not tracked, so nothing is sure to fit.
import type { Holds } from '../../../graph/rulings.ts';
import type { SourceFile } from '../../../graph/source-file.ts';
import type { ExprId } from '../../../model/expr.ts';
import { DeclFlag } from '../../../model/kinds.ts';
import { unless } from '../../../resolve/checks/inspection.ts';
import type { Evaluator } from '../../../resolve/evaluator/evaluator.ts';
import { expand } from '../../../resolve/evaluator/generics.ts';
import { isModelled, isPrimitive, UNKNOWN, type Type } from '../../../resolve/evaluator/types.ts';
import { ancestorsOf, partsOf } from '../../../resolve/kit/members.ts';
import { dialectOf } from '../files.ts';
import { pointee } from '../operators.ts';
import { canonicalNumber, isArithmetic } from '../standard.ts';

/** A `.h` file may be either language, so it is held only to what both require. */
export const isCpp = ({ path }: SourceFile): boolean => dialectOf(path)!.endsWith('pp');

export function typeOf(ev: Evaluator, file: SourceFile, value: ExprId): Type {
  const expr = file.facts.expr(value);
  const named = expr.op === 'call' ? expr.callee : value;
  // A macro is not expanded, and a model leaves overloads out.
  const { targets } = ev.bind(file, named);
  const isGuessed = targets.some(({ decl }) => decl.kind === 'macro' || (decl.file.isModel && decl.params.length > 0));
  // Each platform may have its own field of a name, and the branches of a choice convert to a common type.
  const isOneOfSeveral = expr.op === 'applied' ? expr.name === 'either' : expr.op !== 'call' && targets.length > 1;
  const type = isGuessed || isOneOfSeveral ? UNKNOWN : expand(ev, ev.type(file, value));
  return isPrimitive(type, 'void') && expr.op !== 'call' ? UNKNOWN : type;
}

export const isNumber = (type: Type): boolean => type.kind === 'primitive' && isArithmetic(type.name);
export const isText = (type: Type): boolean => isModelled(type, 'string') || isModelled(type, 'basic_string');

/** A struct or class of the repository, all of whose bases and members are known. */
export function isPlainRecord(ev: Evaluator, type: Type): boolean {
  const isPlain = (each: Type) =>
    (each.kind === 'named' || each.kind === 'shape') &&
    each.decl.file.isOurs &&
    each.decl.kind !== 'enum' &&
    each.decl.generics.length === 0 &&
    partsOf(ev, each.decl).every(({ flags }) => !(flags & DeclFlag.Bodiless));
  return ancestorsOf(ev, type).every(isPlain);
}

/** Whether a record may turn into something else by itself. */
export const converts = (ev: Evaluator, type: Type): boolean =>
  ancestorsOf(ev, type).some(
    (each) => each.kind === 'named' && ev.view.children(each.decl).some(({ name }) => name.startsWith('operator ')),
  );

export function identify(type: Type): unknown {
  // Which of the two a 64-bit integer is depends on the platform.
  if (type.kind === 'primitive' && isNumber(type) && type.name !== 'number')
    return canonicalNumber(type.name).replace('long long', 'long').replace('_Bool', 'bool');
  if (isPrimitive(type, 'void')) return 'void';
  if (type.kind === 'applied') return type.name === '*' ? '*' : undefined;
  // In C an enum is one with some integer type.
  return type.kind === 'named' && type.decl.kind !== 'enum' && (type.decl.file.isOurs || isText(type))
    ? type.decl.name
    : undefined;
}

export function convertible(ev: Evaluator, value: Type, wanted: Type, file: SourceFile): Holds {
  const [from, to] = [expand(ev, value), expand(ev, wanted)];
  const isScalar = (type: Type) => isNumber(type) || pointee(ev, type) !== undefined;
  const isSolid = (type: Type) => isScalar(type) || isText(type) || isPlainRecord(ev, type);
  if (isPrimitive(from, 'void')) return unless(isSolid(to));
  if (isPrimitive(to, 'void')) return unless(isCpp(file) && isSolid(from));
  if (!isSolid(from) || !isSolid(to) || from === to || converts(ev, from)) return 'maybe';
  // Compilers of C have long let pointers and numbers pass for each other with a warning.
  if (isScalar(from) && isScalar(to) && !isCpp(file)) return 'maybe';
  const isZero = from.kind === 'primitive' && from.value === '0';
  if (isText(to)) return unless(isNumber(from) ? !isZero : !isScalar(from) && !isText(from));
  if (from.kind === 'shape' || to.kind === 'shape') return unless(isScalar(from) || isScalar(to));
  // Two declarations of one name may be one type.
  const [a, b] = [from, to].map((type) => identify(expand(ev, pointee(ev, type) ?? type)));
  if (a === b && !pointee(ev, from) === !pointee(ev, to)) return 'maybe';
  return unless(ev.language.relate(ev, from, to).holds === 'no');
}
