// Types are immutable and interned, so two are equal when they are the same object. They are also
// lazy: naming an alias, a class or a function evaluates nothing inside it.
// An `id` depends on evaluation order. Never sort by it.
import type { Decl, SourceFile } from '../graph/source-file.ts';
import { DeclFlag } from '../model/kinds.ts';

interface Interned {
  readonly id: number;
  /** Whether a type parameter or `self` occurs in it, so that substitution could change it. */
  readonly generic: boolean;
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

export const UNKNOWN: Type = { kind: 'unknown', id: 0, generic: false };

/** The receiver's own type (`this`, `Self`). Extractors spell it as the primitive `self`. */
export const SELF: Type = { kind: 'primitive', name: 'self', value: '', id: 1, generic: true };

/** A type with no values; the empty union. */
export const NEVER: Type = { kind: 'primitive', name: 'never', value: '', id: 2, generic: false };

export const SPREAD = '...';

const MAX_UNION = 1000;

export const isDeclared = (type: Type): type is DeclaredType =>
  type.kind === 'named' || type.kind === 'static' || type.kind === 'shape' || type.kind === 'function';

export const declaresAlias = (decl: Decl): boolean => decl.kind === 'type' && !(decl.flags & DeclFlag.Distinct);

export const isAlias = (type: Type): boolean => type.kind === 'named' && declaresAlias(type.decl);

/** The members of a union; anything else is a union of one. */
export const alternatives = (type: Type): readonly Type[] =>
  type.kind === 'union' ? type.parts : type === NEVER ? [] : [type];

function idsOf(types: readonly Type[]): string {
  let ids = '';
  for (const type of types) ids += `,${type.id}`;
  return ids;
}

const anyGeneric = (types: readonly Type[]): boolean => types.some((type) => type.generic);

export class TypeTable {
  private readonly known = new Map<string, Type>([
    ['primitive self ', SELF],
    ['primitive never ', NEVER],
  ]);
  private readonly bases = new Map<SourceFile, number>();
  private nextBase = 0;
  private nextId = 3;

  /** Added to the index of a declaration or an expression, gives a number that no other file uses. */
  baseOf(file: SourceFile): number {
    let base = this.bases.get(file);
    if (base === undefined) {
      this.bases.set(file, (base = this.nextBase));
      this.nextBase += Math.max(file.facts.exprCount, file.decls.length);
    }
    return base;
  }

  declId(decl: Decl): number {
    return this.baseOf(decl.file) + decl.index;
  }

  private intern<T extends Type>(key: string, make: (id: number) => T): T {
    let type = this.known.get(key);
    if (!type) this.known.set(key, (type = make(this.nextId++)));
    return type as T;
  }

  primitive(name: string, value = ''): Type {
    return this.intern(`primitive ${name} ${value}`, (id) => ({ kind: 'primitive', id, generic: false, name, value }));
  }

  declared(kind: DeclaredType['kind'], decl: Decl, args: readonly Type[], self?: Type): DeclaredType {
    const key = `${kind}${this.declId(decl)}${idsOf(args)}${self ? `:${self.id}` : ''}`;
    return this.intern(key, (id) => ({ kind, id, generic: anyGeneric(args) || !!self?.generic, decl, args, self }));
  }

  parameter(decl: Decl): Type {
    return this.intern(`parameter${this.declId(decl)}`, (id) => ({ kind: 'parameter', id, generic: true, decl }));
  }

  applied(name: string, args: readonly Type[]): Type {
    const key = `applied ${name}${idsOf(args)}`;
    return this.intern(key, (id) => ({ kind: 'applied', id, generic: anyGeneric(args), name, args }));
  }

  deferred(name: string, operands: readonly Type[], decl: Decl, args: readonly Type[]): Type {
    const key = `deferred ${name}${idsOf(operands)}:${this.declId(decl)}${idsOf(args)}`;
    return this.intern(key, (id) => ({ kind: 'deferred', id, generic: anyGeneric(args), name, operands, decl, args }));
  }

  external(owner: string, name: string): ExternalType {
    const key = `external ${name} ${owner}`;
    return this.intern(key, (id) => ({ kind: 'external', id, generic: false, package: owner, name }));
  }

  /** Flattens and drops repeats, except in a tuple. The order of first appearance is kept. */
  compound(kind: CompoundType['kind'], members: readonly Type[]): Type {
    let parts = members;
    if (kind !== 'tuple') {
      if (members.length === 1) return members[0]!;
      const flat = new Set(members.flatMap((each) => (each.kind === kind ? (each as CompoundType).parts : each)));
      if (kind === 'union') flat.delete(NEVER);
      parts = [...flat];
      if (parts.length <= 1) return parts[0] ?? (kind === 'union' ? NEVER : UNKNOWN);
      if (parts.length > MAX_UNION) return UNKNOWN;
    }
    return this.intern(kind + idsOf(parts), (id) => ({ kind, id, generic: anyGeneric(parts), parts }));
  }

  union(members: readonly Type[]): Type {
    return this.compound('union', members);
  }
}
