// The implicit conversions of C#, for the types that are known for sure. A nullable type is not told from the type
// itself, nor a `ref` parameter from another, so few values are sure to fit.
import { partsOf } from '../namespaces.ts';
import type { Holds } from '../../../graph/rulings.ts';
import type { SourceFile } from '../../../graph/source-file.ts';
import type { ExprId } from '../../../model/expr.ts';
import { DeclFlag } from '../../../model/kinds.ts';
import { unless } from '../../../resolve/checks/inspection.ts';
import { chooseOverload } from '../../../resolve/evaluator/calls.ts';
import type { Evaluator } from '../../../resolve/evaluator/evaluator.ts';
import { expand } from '../../../resolve/evaluator/generics.ts';
import { argsOf, isModelled, isPrimitive, UNKNOWN, type Type } from '../../../resolve/evaluator/types.ts';
import { ancestorsOf } from '../../../resolve/kit/members.ts';

const INTEGERS = /^(s?byte|u?(short|int|long))$/;
/** The value of a number that may be a constant, as the extractor marks a literal. */
const CONSTANT = 'literal';

function mayBeConstant(ev: Evaluator, file: SourceFile, id: ExprId): boolean {
  const expr = file.facts.expr(id);
  if (expr.op === 'operator' && expr.name === 'arithmetic')
    return ev.memo.nested(() => expr.args.every((each) => mayBeConstant(ev, file, each)));
  if (expr.op !== 'name' && expr.op !== 'member') return expr.op !== 'call';
  return ev.bind(file, id).targets.every(({ decl }) => decl.flags & DeclFlag.Static);
}

export function typeOf(ev: Evaluator, file: SourceFile, value: ExprId): Type {
  const type = ev.type(file, value);
  if (file.facts.op(value) === 'call') {
    // A model leaves overloads out, and the compiler infers from all arguments.
    const isGuessed = chooseOverload(ev, file, value).pairings.some(
      ({ signature: { decl, open } }) => open.length > 0 || (decl?.file.isModel && decl.params.length > 0),
    );
    if (isGuessed) return UNKNOWN;
  }
  if (type.kind !== 'primitive' || !INTEGERS.test(type.name)) return type;
  return ev.types.primitive(type.name, mayBeConstant(ev, file, value) ? CONSTANT : '');
}

export function identify(type: Type): unknown {
  if (type.kind === 'named') return type.decl.name;
  return type.kind === 'primitive' || type.kind === 'external' ? type.name.replace(/`\d+$/, '') : undefined;
}

/** `number`, `bool` or `string`. */
export function classOf(type: Type): string | undefined {
  if (type.kind !== 'primitive') return undefined;
  if (INTEGERS.test(type.name) || isPrimitive(type, 'char', 'float', 'double', 'decimal')) return 'number';
  return isPrimitive(type, 'bool', 'string') ? type.name : undefined;
}

export const isOurs = (type: Type): boolean => type.kind === 'named' && type.decl.file.isOurs;
/** The grammar takes the `a * b` of an argument for a pointer to `a`, so an array of what is not known is not. */
const isSolid = (type: Type): boolean =>
  classOf(type) !== undefined ||
  isOurs(type) ||
  isModelled(type, 'List') ||
  isModelled(type, 'Dictionary') ||
  (isModelled(type, 'Array') && isSolid(argsOf(type)[0]!));

export function assignable(ev: Evaluator, value: Type, wanted: Type): Holds {
  const [from, to] = [expand(ev, value), expand(ev, wanted)];
  if (isPrimitive(from, 'void')) return unless(isSolid(to) || isPrimitive(to, 'object'));
  if (isPrimitive(from, 'object')) return unless(classOf(to));
  if (from.kind === 'function' && to.kind === 'function' && from.decl.name === '')
    return unless(from.decl.params.length > 0 && from.decl.params.length !== to.decl.params.length);
  if (!isSolid(from) || !isSolid(to)) return 'maybe';
  if (from.kind === 'primitive' && to.kind === 'primitive' && from.name === to.name)
    return from.name === 'string' ? 'yes' : 'maybe';
  if (from === to) return from.kind === 'named' && from.decl.kind === 'class' && isOurs(from) ? 'yes' : 'maybe';
  if (from.kind === 'primitive' && from.value === CONSTANT) {
    // A constant converts to any integer type that holds it, and zero to an enum.
    const narrows = to.kind === 'primitive' && INTEGERS.test(to.name) && (from.name === 'int' || to.name === 'ulong');
    if (narrows || (to.kind === 'named' && to.decl.kind === 'enum')) return 'maybe';
  }
  const isWanted = (each: Type) =>
    each.kind === 'named' && to.kind === 'named' && partsOf(ev, to.decl).includes(each.decl);
  if (to.kind === 'named' && ancestorsOf(ev, from).some(isWanted)) {
    const isDirect = from.kind === 'named' && from.decl === to.decl;
    const clashes = (arg: Type, at: number) =>
      classOf(arg) && classOf(to.args[at]!) && identify(arg) !== identify(to.args[at]!);
    return unless(isDirect && from.args.some(clashes));
  }
  // A library's base may convert.
  if (!isOurs(to) && ancestorsOf(ev, from).some((each) => each.kind === 'external' && !/^I[A-Z]/.test(each.name)))
    return 'maybe';
  return unless(ev.language.relate(ev, from, to).holds === 'no');
}
