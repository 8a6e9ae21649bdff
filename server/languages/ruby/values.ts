// The types of Ruby's values, and the holders that their methods are looked for in.
// An instance of a class that the repository does not declare is a primitive with that class's path for its name.
import { Form, NIL, RbFlag, Side } from '../../../workers/languages/ruby/terms.ts';
import { NONE } from '../../model/collections.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import {
  alternatives,
  argsOf,
  isPrimitive,
  UNKNOWN,
  type DeclaredType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { pathIn, sideIn, UNLISTED } from './ancestry.ts';
import { partsAt, pathOf, pathOfClass, undeclared } from './constants.ts';

/** The classes that include a module. */
const INCLUDER = 'includer';

export const isForm = (type: Type, name: string): boolean => type.kind === 'applied' && type.name === name;

export const isGroup = (type: Type): type is DeclaredType =>
  (type.kind === 'named' || type.kind === 'static') && (type.decl.flags & RbFlag.Group) !== 0;

export function typeOfHolder(ev: Evaluator, holder: string): Type {
  const [path, side] = [pathIn(holder), sideIn(holder)];
  if (path === UNLISTED) return UNKNOWN;
  if (side === Side.Includer) return ev.types.applied(INCLUDER, [typeOfHolder(ev, path + Side.Class)]);
  const [home] = partsAt(ev, path);
  if (home?.kind === 'constant') return UNKNOWN;
  if (home) return ev.types.declared(side === Side.Class ? 'static' : 'named', home, NONE);
  return side === Side.Class ? undeclared(ev, path) : ev.types.primitive(path);
}

export function holderOfType(ev: Evaluator, type: Type): string | undefined {
  if (type.kind === 'named') return pathOf(ev, type.decl) + Side.Instance;
  if (type.kind === 'primitive') return type.name + Side.Instance;
  if (isForm(type, Form.List)) return `Array${Side.Instance}`;
  const isIncluder = isForm(type, INCLUDER);
  const path = pathOfClass(ev, isIncluder ? argsOf(type)[0]! : type);
  return path && path + (isIncluder ? Side.Includer : Side.Class);
}

/** What a value may be, nil aside. None if any of that is not known. */
export function casesOf(type: Type): readonly Type[] {
  if (type.kind !== 'union') return type === UNKNOWN || isPrimitive(type, NIL) ? NONE : alternatives(type);
  return type.parts.includes(UNKNOWN) ? NONE : type.parts.filter((part) => !isPrimitive(part, NIL));
}

export function mapCases(ev: Evaluator, type: Type, convert: (each: Type) => Type): Type {
  const cases = casesOf(type);
  return cases.length === 0 ? UNKNOWN : cases.length === 1 ? convert(cases[0]!) : ev.types.union(cases.map(convert));
}

export const isCollection = (type: Type): boolean => isForm(type, Form.List) || isForm(type, Form.Query);

export const itemOf = (ev: Evaluator, list: Type): Type =>
  mapCases(ev, list, (each) => (isCollection(each) ? argsOf(each)[0]! : UNKNOWN));

export const listOf = (ev: Evaluator, item: Type): Type => ev.types.applied(Form.List, [item]);
