// Implicit conversions, as far as they choose between overloads.
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { Fit } from '../../resolve/kit/fit.ts';
import { apparent } from '../../resolve/evaluator/generics.ts';
import { ancestorsOf, findMember } from '../../resolve/kit/members.ts';
import { contextualSignature } from '../../resolve/evaluator/signatures.ts';
import { UNKNOWN, type PrimitiveType, type Type } from '../../resolve/evaluator/types.ts';
import { standard } from './namespaces.ts';

/** Narrowest first. */
const NUMBERS = 'char sbyte byte short ushort int uint long ulong float double decimal'.split(' ');
const isUnsigned = (name: string): boolean => /^(u|byte|char)/.test(name);
/** Better than doubt, and worse than any other conversion. */
const BOXED = (Fit.Unknown + Fit.Converted) / 2;

function fitPrimitives({ name, value }: PrimitiveType, target: string): number {
  if (name === target) return Fit.Exact;
  const [from, to] = [NUMBERS.indexOf(name), NUMBERS.indexOf(target)];
  if (from < 0 || to < 1) return Fit.None;
  const isWider = to > from && (isUnsigned(name) || !isUnsigned(target)) && !(target === 'decimal' && from > 8);
  // An integer literal also converts to any integer type that can hold it.
  const isConstant = value !== '' && name === 'int';
  return isWider || isConstant ? Fit.Converted + 0.9 / (to + 1) : Fit.None;
}

/** The type of an arithmetic operation. */
export function promoted(ev: Evaluator, a: Type, b: Type): Type {
  const [left, right] = [a, b].map((each) => (each.kind === 'primitive' ? each.name : ''));
  if (left === 'string' || right === 'string') return ev.types.primitive('string');
  if (left === '' || left === 'bool') return a;
  if (right === '') return b;
  // An integer literal takes the type of the other operand.
  const ranks = ([a, b] as PrimitiveType[]).map(({ name, value }) =>
    value && name === 'int' ? -1 : NUMBERS.indexOf(name),
  );
  return ev.types.primitive(NUMBERS[Math.max(NUMBERS.indexOf('int'), ...ranks)]!);
}

const converts = (ev: Evaluator, type: Type): boolean =>
  type.kind === 'named' &&
  (type.decl.name.endsWith('Span') || findMember(ev, type, 'implicit operator').targets.length > 0);

/** Judges constraints by their names alone, since `T : IComparable<T>` would lead on for ever. */
function meets(ev: Evaluator, argument: Type, parameter: Type): boolean {
  const bound = apparent(ev, parameter);
  const has = ancestorsOf(ev, apparent(ev, argument));
  return (bound.kind === 'intersection' ? bound.parts : [bound]).every(
    (wanted) =>
      wanted.kind !== 'named' ||
      wanted.decl.file.isModel ||
      has.some((each) => each === UNKNOWN || (each.kind === 'named' && each.decl === wanted.decl)),
  );
}

export function fit(ev: Evaluator, argument: Type, parameter: Type): number | undefined {
  if (parameter.kind === 'primitive' && parameter.name === 'object') return BOXED;
  if (parameter.kind === 'parameter') return meets(ev, argument, parameter) ? Fit.Exact - 0.1 : Fit.None;
  if (argument.kind === 'parameter') return apparent(ev, argument) === UNKNOWN ? Fit.None : undefined;
  if (argument.kind === 'primitive' && argument.name === 'null') {
    // A nullable value type cannot be told from the type itself.
    const isValue =
      parameter.kind === 'primitive'
        ? parameter.name !== 'string'
        : parameter.kind === 'named' && /^(struct|enum)$/.test(parameter.decl.kind);
    return isValue ? BOXED - 0.1 : Fit.Converted;
  }
  if (argument.kind === 'function') {
    const wanted = contextualSignature(ev, parameter)?.decl;
    if (wanted) return wanted.params.length === argument.decl.params.length ? Fit.Converted : Fit.None;
    return parameter.kind === 'external' ? Fit.Unknown : Fit.None;
  }
  if (argument.kind === 'primitive' && parameter.kind === 'primitive') return fitPrimitives(argument, parameter.name);
  if (argument.kind === 'intersection' || parameter.kind === 'intersection' || argument.kind === 'overloads')
    return undefined;

  const isText = argument.kind === 'primitive' && argument.name === 'string';
  const ancestors = ancestorsOf(ev, isText ? standard(ev, 'String') : argument);
  if (parameter.kind === 'named' && ancestors.some((each) => each.kind === 'named' && each.decl === parameter.decl)) {
    return isText ? Fit.Converted : undefined;
  }
  if (ancestors.includes(parameter)) return Fit.Subtype;
  if (converts(ev, parameter) || converts(ev, argument)) return BOXED - 0.2;
  // What a library's type derives from is not known, but it is not one of the repository's.
  const isOutside =
    parameter.kind === 'external' ||
    (parameter.kind === 'named' && !parameter.decl.file.isOurs && parameter.decl.kind === 'interface');
  const isOpen = ancestors.some(
    (each) =>
      each.kind === 'external' ||
      (parameter.kind === 'external' &&
        /^I[A-Z]/.test(parameter.name) &&
        (each.kind !== 'named' || each.decl.file.isModel)),
  );
  return (isOutside && isOpen) || ancestors.includes(UNKNOWN) || argument.kind === 'shape' ? Fit.Unknown : Fit.None;
}
