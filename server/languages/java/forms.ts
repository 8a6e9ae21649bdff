// The forms that a Java type takes here, its supertypes, and its erasure.
import type { Decl } from '../../graph/source-file.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { ARRAY, Published } from '../../../workers/languages/java/terms.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { ancestorsOf } from '../../resolve/kit/members.ts';
import { shared } from '../../resolve/database/memo.ts';
import {
  isPrimitive,
  UNKNOWN,
  type DeclaredType,
  type PrimitiveType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { PLATFORM, publishers } from './packages.ts';

/** Each primitive type with its class. A string literal is a primitive too, so that it can have a value. */
const BOXES = new Map(
  Object.entries({
    boolean: 'Boolean',
    byte: 'Byte',
    short: 'Short',
    char: 'Character',
    int: 'Integer',
    long: 'Long',
    float: 'Float',
    double: 'Double',
  }),
);
const UNBOXED = new Map(Array.from(BOXES, ([name, box]) => [box, name]));

/** Narrowest first. */
export const NUMBERS = ['byte', 'short', 'char', 'int', 'long', 'float', 'double'];

export const isValueType = (type: Type): type is PrimitiveType => type.kind === 'primitive' && BOXES.has(type.name);

/** A class of a library or of the platform, of which only the name is known. */
export const isOpaque = (type: Type): boolean => type.kind === 'external' || isPrimitive(type, PLATFORM);

export const itemOf = (type: Type): Type | undefined =>
  type.kind === 'applied' && type.name === ARRAY ? type.args[0] : undefined;

/** The name of a class of the prelude; '' for any other type. */
export const builtinName = (type: Type): string =>
  type.kind === 'named' && type.decl.file.isModel ? type.decl.name : '';

export function langType(ev: Evaluator, name: string, args: readonly Type[] = []): DeclaredType {
  const decl = publishers(ev, Published.type(`java.lang.${name}`)).find(({ file }) => file.isModel)!;
  return ev.types.declared('named', decl, args);
}

export function boxed(ev: Evaluator, type: Type): Type {
  if (isPrimitive(type, 'string')) return langType(ev, 'String');
  return isValueType(type) ? langType(ev, BOXES.get(type.name)!) : type;
}

/** The name of the primitive type that a value is or holds. */
export const unboxed = (type: Type): string | undefined =>
  isValueType(type) ? type.name : UNBOXED.get(builtinName(type));

/** What a type parameter stands for at least. Any other type is itself. */
export function upperBound(ev: Evaluator, start: Type): Type {
  let type = start;
  for (const seen = new Set<Type>(); type.kind === 'parameter'; type = declaredType(ev, type.decl)) {
    if (seen.has(type)) return UNKNOWN;
    if (type.decl.type === NO_EXPR) return langType(ev, 'Object');
    seen.add(type);
  }
  return type;
}

const isInterface = (type: Type): boolean => type.kind === 'named' && type.decl.kind === 'interface';

function classesFirst(ev: Evaluator, type: Type): readonly Type[] {
  const [self, ...rest] = ancestorsOf(ev, type);
  return [self!, ...rest.filter((each) => !isInterface(each)), ...rest.filter(isInterface)];
}

const sharedLineage = shared([], classesFirst);

/** A type, its superclasses, and then its interfaces, nearest first. `Object` is left out unless it is written. */
export const lineage = (ev: Evaluator, type: Type): readonly Type[] =>
  type.kind === 'named' && type.decl.key !== '' ? sharedLineage(ev, type) : classesFirst(ev, type);

/** A type as an instance of one of its supertypes. */
export const asInstanceOf = (ev: Evaluator, type: Type, decl: Decl): DeclaredType | undefined =>
  lineage(ev, upperBound(ev, type)).find((each): each is DeclaredType => each.kind === 'named' && each.decl === decl);

/** Without type arguments. Equal erasures are the same object, unless they are opaque. */
export function erase(ev: Evaluator, start: Type): Type {
  const type = upperBound(ev, start);
  switch (type.kind) {
    case 'named':
      return type.args.length === 0 ? type : ev.types.declared('named', type.decl, []);
    case 'intersection':
      return ev.memo.nested(() => erase(ev, type.parts[0]!));
    case 'applied':
      return type.name === ARRAY ? ev.types.applied(ARRAY, [ev.memo.nested(() => erase(ev, type.args[0]!))]) : UNKNOWN;
    case 'primitive':
      return type.name === 'string' ? langType(ev, 'String') : type;
    case 'external':
      return type;
    default:
      return UNKNOWN;
  }
}

/** A wildcard import does not tell which library a class is from, so opaque types are compared by simple name. */
function opaqueName(type: Type): string | undefined {
  return type.kind === 'external' ? type.name : isPrimitive(type, PLATFORM) ? (type as PrimitiveType).value : undefined;
}

export function isSameErasure(a: Type, b: Type): boolean {
  const [itemA, itemB] = [itemOf(a), itemOf(b)];
  if (itemA && itemB) return isSameErasure(itemA, itemB);
  return a !== UNKNOWN && (a === b || (isOpaque(a) && opaqueName(a) === opaqueName(b)));
}

export function iterated(ev: Evaluator, list: Type): Type {
  return itemOf(list) ?? asInstanceOf(ev, list, langType(ev, 'Iterable').decl)?.args[0] ?? UNKNOWN;
}
