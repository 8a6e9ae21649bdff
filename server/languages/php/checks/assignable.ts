// Whether PHP would throw a TypeError. A value may be of any subclass of its type, and scalars convert outside strict mode.
import type { Holds } from '../../../graph/rulings.ts';
import { ANYTHING, Form, PhpFlag } from '../../../../workers/languages/php/terms.ts';
import { any, unless } from '../../../resolve/checks/inspection.ts';
import type { Evaluator } from '../../../resolve/evaluator/evaluator.ts';
import { expand } from '../../../resolve/evaluator/generics.ts';
import { alternatives, isPrimitive, UNKNOWN, type DeclaredType, type Type } from '../../../resolve/evaluator/types.ts';
import { findMember } from '../../../resolve/kit/members.ts';
import { isArray } from '../arrays.ts';
import { derives, isTrait, lineage } from '../classes.ts';

const scalarOf = (type: Type): string =>
  isPrimitive(type, 'int', 'float', 'string', 'bool')
    ? (type as { name: string }).name
    : type.kind === 'applied' && type.name === Form.ClassString
      ? 'string'
      : '';

export const isWhollyKnown = (ev: Evaluator, type: Type): boolean =>
  lineage(ev, type).every(({ kind }) => kind === 'named');

const isClosed = ({ decl }: DeclaredType): boolean => decl.kind === 'enum' || (decl.flags & PhpFlag.Final) !== 0;

function objectFits(ev: Evaluator, from: DeclaredType, to: Type, isStrict: boolean): Holds {
  if (to.kind === 'named') {
    if (derives(ev, from, to)) return 'yes';
    if (derives(ev, to, from) || !isWhollyKnown(ev, from) || !isWhollyKnown(ev, to) || to.decl.name === 'Stringable')
      return 'maybe';
    // Some class may have the one as a base and the other as an interface.
    const isOpen = (type: DeclaredType, other: DeclaredType) => type.decl.kind === 'interface' && !isClosed(other);
    return unless(!isOpen(from, to) && !isOpen(to, from));
  }
  if (isArray(to)) return unless(to.name !== Form.Iterable);
  const converts =
    scalarOf(to) === 'string' && !isStrict && findMember(ev, from, '__toString').outcome !== 'member not found';
  return unless(scalarOf(to) !== '' && !converts);
}

function scalarFits(from: Type, to: Type, isStrict: boolean): Holds {
  const [found, wanted] = [scalarOf(from), scalarOf(to)];
  if (wanted === '') return unless(isArray(to) || to.kind === 'named');
  if (found === wanted || (found === 'int' && wanted === 'float')) return 'yes';
  const isWord =
    found === 'string' && from.kind === 'primitive' && from.value !== '' && Number.isNaN(Number(from.value));
  return unless(isStrict || (isWord && wanted !== 'bool'));
}

function caseFits(ev: Evaluator, from: Type, to: Type, isStrict: boolean): Holds {
  if (from === UNKNOWN || to === UNKNOWN || isPrimitive(to, ANYTHING)) return 'maybe';
  if (from === to) return 'yes';
  if (from.kind === 'named') return isTrait(from.decl) ? 'maybe' : objectFits(ev, from, to, isStrict);
  if (isArray(from) && from.name !== Form.Iterable) return unless(scalarOf(to) !== '' || to.kind === 'named');
  return scalarOf(from) === '' ? 'maybe' : scalarFits(from, to, isStrict);
}

/** A union is refused only if each of its members is, since not all narrowing is followed. */
export function assignable(ev: Evaluator, from: Type, to: Type, isStrict: boolean): Holds {
  const casesIn = (type: Type) => alternatives(expand(ev, type)).map((each) => expand(ev, each));
  const wanted = casesIn(to);
  const verdicts = casesIn(from).map((each) => any(wanted.map((other) => caseFits(ev, each, other, isStrict))));
  if (verdicts.length === 0 || wanted.length === 0) return 'maybe';
  return verdicts.every((each) => each === verdicts[0]) ? verdicts[0]! : 'maybe';
}
