// Types are immutable and interned, so two are equal when they are the same object. They are also
// lazy: naming an alias, a class or a function evaluates nothing inside it.
// An `id` depends on evaluation order. Never sort by it.
import type { Decl } from '../../graph/source-file.ts';
import { NONE } from '../../model/collections.ts';
import { DeclFlag } from '../../model/kinds.ts';
import type { Env } from './binding.ts';
import type { Signature } from './signatures.ts';

interface Interned {
  readonly id: number;
  /** Whether a type parameter or `self` occurs in it, so that substitution could change it. */
  readonly generic: boolean;
  /** Whether a declaration of the repository occurs in it. */
  readonly isOurs: boolean;
}

/**
 * A declaration with one argument for each type parameter in scope there, outermost first.
 * `named`: an instance of a class, struct, interface or enum, or an alias that is not yet expanded.
 * `static`: the declaration itself as a value or qualifier: a class object, a namespace, a module.
 * `shape`: an anonymous object type. `function`: one signature; `self` is the receiver it was read from.
 */
export interface DeclaredType extends Interned {
  readonly kind: 'named' | 'static' | 'shape' | 'function';
  readonly decl: Decl;
  readonly args: readonly Type[];
  readonly self: Type | undefined;
  /** Kept by `envOf` and `signatureOf`. They are pure functions of the type, so they hide no dependency. */
  env: Env | undefined;
  signature: Signature | undefined;
}

export interface CompoundType extends Interned {
  readonly kind: 'union' | 'intersection' | 'tuple' | 'overloads';
  readonly parts: readonly Type[];
}

export interface PrimitiveType extends Interned {
  readonly kind: 'primitive';
  readonly name: string;
  /** A literal's text, or ''. */
  readonly value: string;
}

export interface ParameterType extends Interned {
  readonly kind: 'parameter';
  readonly decl: Decl;
}

/** A constructor of the language's own, such as a pointer. A spread in a tuple is `applied` with the name `...`. */
export interface AppliedType extends Interned {
  readonly kind: 'applied';
  readonly name: string;
  readonly args: readonly Type[];
}

/** An operator whose `operands` stay generic. `args` are those of the type parameters in scope at `decl`. */
export interface DeferredType extends Interned {
  readonly kind: 'deferred';
  readonly name: string;
  readonly operands: readonly Type[];
  readonly decl: Decl;
  readonly args: readonly Type[];
  env: Env | undefined;
}

/** Something of a package outside the repository. `name` is '' for the package itself. */
export interface ExternalType extends Interned {
  readonly kind: 'external';
  readonly package: string;
  readonly name: string;
}

export interface UnknownType extends Interned {
  readonly kind: 'unknown';
}

export type Type =
  DeclaredType | CompoundType | PrimitiveType | ParameterType | AppliedType | DeferredType | ExternalType | UnknownType;

/** A type of any kind. All have every field, since V8 reads a field fastest where it meets only one layout. */
export interface TypeRecord extends Interned {
  readonly kind: Type['kind'];
  readonly name: string;
  value: string;
  package: string;
  decl: Decl | undefined;
  args: readonly Type[];
  self: Type | undefined;
  parts: readonly Type[];
  operands: readonly Type[];
  env: Env | undefined;
  signature: Signature | undefined;
  /** Another with the same hash in the table. */
  next: TypeRecord | undefined;
}

export const typeRecord = (
  kind: Type['kind'],
  id: number,
  generic: boolean,
  name = '',
  isOurs = false,
): TypeRecord => ({
  kind,
  id,
  generic,
  isOurs,
  name,
  decl: undefined,
  args: NONE,
  self: undefined,
  parts: NONE,
  next: undefined,
  value: '',
  package: '',
  operands: NONE,
  env: undefined,
  signature: undefined,
});

export const UNKNOWN = typeRecord('unknown', 0, false) as Type;

/** The receiver's own type (`this`, `Self`). Extractors spell it as the primitive `self`. */
export const SELF = typeRecord('primitive', 1, true, 'self') as Type;

/** A type with no values; the empty union. */
export const NEVER = typeRecord('primitive', 2, false, 'never') as Type;

export const SPREAD = '...';

export const isDeclared = (type: Type): type is DeclaredType =>
  type.kind === 'named' || type.kind === 'static' || type.kind === 'shape' || type.kind === 'function';

export const declaresAlias = (decl: Decl): boolean => decl.kind === 'type' && !(decl.flags & DeclFlag.Distinct);

export const isAlias = (type: Type): boolean => type.kind === 'named' && declaresAlias(type.decl);

/** The members of a union; anything else is a union of one. */
export const alternatives = (type: Type): readonly Type[] =>
  type.kind === 'union' ? type.parts : type === NEVER ? [] : [type];

/** More namesakes than this, such as overloads, are not tried one by one. See crowds.ts. */
export const CROWD = 64;

export const isCompound = (type: Type): type is CompoundType =>
  type.kind === 'union' || type.kind === 'intersection' || type.kind === 'tuple' || type.kind === 'overloads';

/** Its type arguments; none for a kind that takes none. */
export const argsOf = (type: Type): readonly Type[] => (type as TypeRecord).args;

/** The types that it is made of: its parts or its arguments. */
export const innerTypes = (type: Type): readonly Type[] => (isCompound(type) ? type.parts : argsOf(type));

export const isPrimitive = (type: Type, ...names: string[]): boolean =>
  type.kind === 'primitive' && names.includes(type.name);

/** Whether it is an instance of the class of that name in a library's model. */
export const isModelled = (
  type: Type,
  name: string,
): type is DeclaredType & { kind: 'named'; decl: { file: { isModel: true } } } =>
  type.kind === 'named' && type.decl.name === name && type.decl.file.isModel;
