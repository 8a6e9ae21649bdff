// Types are immutable and interned, so two are equal when they are the same object. They are also
// lazy: naming an alias, a class or a function evaluates nothing inside it.
// An `id` depends on evaluation order. Never sort by it.
import type { Decl, SourceFile } from '../graph/source-file.ts';
import { sameItems } from '../model/collections.ts';
import { mix } from '../model/hash.ts';
import { DeclFlag } from '../model/kinds.ts';
import { StringTable } from '../model/packing.ts';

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

const NONE: readonly Type[] = [];

const anyGeneric = (types: readonly Type[]): boolean => types.some((type) => type.generic);

const KINDS = [
  'named',
  'static',
  'shape',
  'function',
  'applied',
  'deferred',
  'external',
  'primitive',
  'union',
  'intersection',
  'tuple',
  'overloads',
];

/** What tells a type from all others: its kind, two numbers and a list. */
interface Slot {
  readonly kind: number;
  readonly a: number;
  readonly b: number;
  readonly list: readonly Type[];
  /** Another with the same hash. */
  readonly next: Slot | undefined;
  type: Type | undefined;
}

export class TypeTable {
  private readonly slots = new Map<number, Slot>();
  private readonly parameters = new Map<Decl, Type>();
  private readonly texts = new StringTable();
  private readonly bases = new Map<SourceFile, number>();
  private lastFile?: SourceFile;
  private lastBase = 0;
  private nextBase = 0;
  private nextId = 3;

  constructor() {
    for (const type of [SELF, NEVER] as PrimitiveType[])
      this.slot('primitive', this.texts.add(type.name), 0).type = type;
  }

  /** Added to the index of a declaration or an expression, gives a number that no other file uses. */
  baseOf(file: SourceFile): number {
    if (file === this.lastFile) return this.lastBase;
    let base = this.bases.get(file);
    if (base === undefined) {
      this.bases.set(file, (base = this.nextBase));
      this.nextBase += Math.max(file.facts.exprCount, file.decls.length);
    }
    this.lastFile = file;
    return (this.lastBase = base);
  }

  private declId(decl: Decl): number {
    return this.baseOf(decl.file) + decl.index;
  }

  private slot(name: Type['kind'], a: number, b: number, list = NONE): Slot {
    const kind = KINDS.indexOf(name);
    let hash = mix(mix(kind, a), b);
    for (const each of list) hash = mix(hash, each.id);
    const first = this.slots.get((hash >>>= 2));
    for (let slot = first; slot; slot = slot.next) {
      if (slot.kind === kind && slot.a === a && slot.b === b && sameItems(slot.list, list)) return slot;
    }
    const slot = { kind, a, b, list, next: first, type: undefined };
    this.slots.set(hash, slot);
    return slot;
  }

  primitive(name: string, value = ''): Type {
    const slot = this.slot('primitive', this.texts.add(name), this.texts.add(value));
    return (slot.type ??= { kind: 'primitive', id: this.nextId++, generic: false, name, value });
  }

  declared(kind: DeclaredType['kind'], decl: Decl, args: readonly Type[], self?: Type): DeclaredType {
    const slot = this.slot(kind, this.declId(decl), self?.id ?? -1, args);
    slot.type ??= { kind, id: this.nextId++, generic: anyGeneric(args) || !!self?.generic, decl, args, self };
    return slot.type as DeclaredType;
  }

  parameter(decl: Decl): Type {
    let type = this.parameters.get(decl);
    if (!type) this.parameters.set(decl, (type = { kind: 'parameter', id: this.nextId++, generic: true, decl }));
    return type;
  }

  applied(name: string, args: readonly Type[]): Type {
    const slot = this.slot('applied', this.texts.add(name), 0, args);
    return (slot.type ??= { kind: 'applied', id: this.nextId++, generic: anyGeneric(args), name, args });
  }

  deferred(name: string, operands: readonly Type[], decl: Decl, args: readonly Type[]): Type {
    const slot = this.slot('deferred', this.texts.add(name), this.declId(decl), [...operands, ...args]);
    return (slot.type ??= {
      kind: 'deferred',
      id: this.nextId++,
      generic: anyGeneric(args),
      name,
      operands,
      decl,
      args,
    });
  }

  external(owner: string, name: string): ExternalType {
    const slot = this.slot('external', this.texts.add(owner), this.texts.add(name));
    slot.type ??= { kind: 'external', id: this.nextId++, generic: false, package: owner, name };
    return slot.type as ExternalType;
  }

  /** Flattens and drops repeats, except in a tuple. The order of first appearance is kept. */
  compound(kind: CompoundType['kind'], members: readonly Type[]): Type {
    let parts = members;
    if (kind !== 'tuple') {
      if (members.length === 1) return members[0]!;
      const flat = new Set<Type>();
      for (const each of members) {
        if (each.kind !== kind) flat.add(each);
        else for (const part of (each as CompoundType).parts) flat.add(part);
      }
      if (kind === 'union') flat.delete(NEVER);
      parts = [...flat];
      if (parts.length <= 1) return parts[0] ?? (kind === 'union' ? NEVER : UNKNOWN);
      if (parts.length > MAX_UNION) return UNKNOWN;
    }
    return (this.slot(kind, 0, 0, parts).type ??= { kind, id: this.nextId++, generic: anyGeneric(parts), parts });
  }

  union(members: readonly Type[]): Type {
    return this.compound('union', members);
  }
}
