// Whether a value may have an annotated type. `None` is left out of all types, and narrowing is followed only in part,
// so nothing is sure to fit, and a union is wrong only if all its cases are.
import { standard } from '../standard.ts';
import { PyFlag } from '../../../../workers/languages/python/terms.ts';
import type { Holds } from '../../../graph/rulings.ts';
import type { SourceFile } from '../../../graph/source-file.ts';
import type { ExprId } from '../../../model/expr.ts';
import { unless } from '../../../resolve/checks/inspection.ts';
import type { Evaluator } from '../../../resolve/evaluator/evaluator.ts';
import { expand } from '../../../resolve/evaluator/generics.ts';
import { alternatives, UNKNOWN, type Type } from '../../../resolve/evaluator/types.ts';
import { boxed, casesOf, isSubclass, resolutionOrder } from '../classes.ts';

/** Each built-in class whose subclasses all name it, with the others that an annotation of it admits. */
const BUILTINS: Record<string, readonly string[]> = {
  str: [],
  bytes: [],
  bool: [],
  int: ['bool'],
  float: ['int', 'bool'],
  list: [],
  dict: [],
  set: [],
  tuple: [],
};
const PLAIN_BASES = /^(object|ABC|Enum|BaseException|pydantic__BaseModel)$/;

/** The name of the built-in class that a type is; '' for any other. */
export function builtinOf(ev: Evaluator, start: Type): string {
  const type = boxed(ev, start);
  return type.kind === 'named' && !type.decl.file.isOurs && Object.hasOwn(BUILTINS, type.decl.name)
    ? type.decl.name
    : '';
}

/** A class of the repository that only its own subclasses fit, and whose bases are all known. */
export function isNominal(ev: Evaluator, type: Type): boolean {
  const isPlain = (each: Type) =>
    each.kind === 'named' &&
    (each.decl.file.isOurs ? !(each.decl.flags & PyFlag.Protocol) : PLAIN_BASES.test(each.decl.name));
  return (
    type.kind === 'named' &&
    type.decl.kind === 'class' &&
    type.decl.file.isOurs &&
    resolutionOrder(ev, type).every(isPlain)
  );
}

export function typeOf(ev: Evaluator, file: SourceFile, value: ExprId): Type {
  const whole = file.facts.expr(value);
  const id = whole.op === 'named' ? whole.of : value;
  const expr = file.facts.expr(id);
  const callee = expr.op === 'call' ? file.facts.expr(expr.callee) : undefined;
  const isLength = callee?.op === 'name' && callee.name === 'len' && ev.bind(file, id).outcome === 'builtin';
  if (isLength) return standard(ev, 'int');
  // A decorator may change what a function returns.
  const callees = expr.op === 'call' ? ev.bind(file, expr.callee).targets : [];
  if (callees.some(({ decl }) => decl.flags & PyFlag.Decorated)) return UNKNOWN;
  const type = ev.type(file, id);
  // Only a literal that is written here is sure to have its value.
  return expr.op === 'primitive'
    ? type
    : ev.types.union(alternatives(type).map((each) => (each.kind === 'primitive' ? boxed(ev, each) : each)));
}

function isWrong(ev: Evaluator, from: Type, to: Type): boolean {
  const [ours, theirs] = [builtinOf(ev, from), builtinOf(ev, to)];
  if (!(ours || isNominal(ev, from)) || !(theirs || isNominal(ev, to))) return false;
  if (from.kind === 'primitive' && to.kind === 'primitive' && from.name === 'string' && to.name === 'string')
    return from.value !== '' && to.value !== '' && from !== to;
  // The model of `zip` gives more items than it is asked for.
  if (from.kind === 'tuple' && to.kind === 'tuple' && !from.parts.includes(UNKNOWN))
    return (
      from.parts.length !== to.parts.length ||
      from.parts.some((part, at) => assignable(ev, part, to.parts[at]!) === 'no')
    );
  if (ours || theirs) return ours !== theirs && !BUILTINS[theirs]?.includes(ours);
  return !isSubclass(ev, from, to);
}

export function assignable(ev: Evaluator, value: Type, wanted: Type): Holds {
  // A type variable may be narrowed, or stand for any of its constraints.
  const isOpen = (type: Type) => alternatives(expand(ev, type)).some(({ kind }) => kind === 'parameter');
  if (isOpen(value) || isOpen(wanted)) return 'maybe';
  const [given, taken] = [casesOf(ev, value), casesOf(ev, wanted)];
  const isNever = (from: Type) => taken.every((to) => isWrong(ev, from, to));
  return unless(given.length > 0 && taken.length > 0 && ev.memo.nested(() => given.every(isNever)));
}
