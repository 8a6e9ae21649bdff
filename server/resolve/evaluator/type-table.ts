// Makes the types of one evaluator, each only once.
import type { Decl } from '../../graph/source-file.ts';
import { sameItems, tableIn } from '../../model/collections.ts';
import { hashText, mix } from '../../model/hash.ts';
import type { Memo } from '../database/memo.ts';
import {
  NEVER,
  SELF,
  typeRecord,
  UNKNOWN,
  type CompoundType,
  type DeclaredType,
  type ExternalType,
  type Type,
  type TypeRecord,
} from './types.ts';

const MAX_UNION = 1000;
/** Up to this many members, repeats are found sooner by searching a list than with a set. */
const MAX_SCANNED = 16;

function anyGeneric(types: readonly Type[]): boolean {
  for (let index = 0; index < types.length; index++) if (types[index]!.generic) return true;
  return false;
}

function anyOurs(types: readonly Type[]): boolean {
  for (let index = 0; index < types.length; index++) if (types[index]!.isOurs) return true;
  return false;
}

/** Short enough to stay a small integer in every build of V8. */
function hashOf(seed: number, types: readonly Type[]): number {
  let hash = seed;
  for (let index = 0; index < types.length; index++) hash = mix(hash, types[index]!.id);
  return hash >>> 2;
}

const seedOf = ({ file, address }: Decl): number => address ^ file.pathHash;

function flattened(memo: Memo, kind: CompoundType['kind'], members: readonly Type[]): Type[] {
  const all: Type[] = [];
  for (const each of members) {
    if (each.kind === kind) for (const part of (each as CompoundType).parts) all.push(part);
    else if (each !== NEVER || kind !== 'union') all.push(each);
  }
  memo.scan(all.length);
  return all.length > MAX_SCANNED ? [...new Set(all)] : all.filter((each, index) => all.indexOf(each) === index);
}

export class TypeTable {
  private readonly chains = new Map<number, TypeRecord>();
  private readonly ourChains = new Map<number, TypeRecord>();
  /** By name, then value. */
  private readonly primitives = new Map<string, Map<string, Type>>();
  /** By package, then name. */
  private readonly externals = new Map<string, Map<string, ExternalType>>();
  private readonly parameters = new Map<Decl, Type>();
  private readonly ourParameters = new Map<Decl, Type>();
  private readonly memo: Memo;
  private nextId = 3;

  constructor(memo: Memo) {
    this.memo = memo;
    this.primitives.set('self', new Map([['', SELF]])).set('never', new Map([['', NEVER]]));
  }

  forgetOurs(): void {
    this.ourChains.clear();
    this.ourParameters.clear();
  }

  private first(hash: number, isOurs: boolean): TypeRecord | undefined {
    return (isOurs ? this.ourChains : this.chains).get(hash);
  }

  private add(hash: number, isOurs: boolean, kind: Type['kind'], generic: boolean, name?: string): TypeRecord {
    const type = typeRecord(kind, this.nextId++, generic, name, isOurs);
    type.next = this.first(hash, isOurs);
    (isOurs ? this.ourChains : this.chains).set(hash, type);
    return type;
  }

  primitive(name: string, value = ''): Type {
    const byValue = tableIn(this.primitives, name);
    const known = byValue.get(value);
    if (known) return known;
    const type = typeRecord('primitive', this.nextId++, false, name);
    type.value = value;
    byValue.set(value, type as Type);
    return type as Type;
  }

  external(owner: string, name: string): ExternalType {
    const byName = tableIn(this.externals, owner);
    const known = byName.get(name);
    if (known) return known;
    const type = typeRecord('external', this.nextId++, false, name);
    type.package = owner;
    byName.set(name, type as ExternalType);
    return type as ExternalType;
  }

  parameter(decl: Decl): Type {
    const parameters = decl.file.isOursOrDerived ? this.ourParameters : this.parameters;
    const known = parameters.get(decl);
    if (known) return known;
    const type = typeRecord('parameter', this.nextId++, true, '', decl.file.isOursOrDerived);
    type.decl = decl;
    parameters.set(decl, type as Type);
    return type as Type;
  }

  declared(kind: DeclaredType['kind'], decl: Decl, args: readonly Type[], self?: Type): DeclaredType {
    const hash = hashOf(self ? mix(seedOf(decl), self.id) : seedOf(decl), args);
    const isOurs = decl.file.isOursOrDerived || anyOurs(args) || !!self?.isOurs;
    for (let each = this.first(hash, isOurs); each; each = each.next) {
      if (each.decl === decl && each.kind === kind && each.self === self && sameItems(each.args, args))
        return each as DeclaredType;
    }
    const type = this.add(hash, isOurs, kind, anyGeneric(args) || !!self?.generic);
    type.decl = decl;
    type.args = args;
    type.self = self;
    return type as DeclaredType;
  }

  applied(name: string, args: readonly Type[]): Type {
    const hash = hashOf(hashText(name), args);
    const isOurs = anyOurs(args);
    for (let each = this.first(hash, isOurs); each; each = each.next) {
      if (each.kind === 'applied' && each.name === name && sameItems(each.args, args)) return each as Type;
    }
    const type = this.add(hash, isOurs, 'applied', anyGeneric(args), name);
    type.args = args;
    return type as Type;
  }

  deferred(name: string, operands: readonly Type[], decl: Decl, args: readonly Type[]): Type {
    const hash = hashOf(hashOf(seedOf(decl), operands), args);
    const isOurs = decl.file.isOursOrDerived || anyOurs(args) || anyOurs(operands);
    for (let each = this.first(hash, isOurs); each; each = each.next) {
      const isSame = each.decl === decl && each.kind === 'deferred' && each.name === name;
      if (isSame && sameItems(each.args, args) && sameItems(each.operands, operands)) return each as Type;
    }
    const type = this.add(hash, isOurs, 'deferred', anyGeneric(args), name);
    type.decl = decl;
    type.args = args;
    type.operands = operands;
    return type as Type;
  }

  /** Flattens and drops repeats, except in a tuple. The order of first appearance is kept. */
  compound(kind: CompoundType['kind'], members: readonly Type[]): Type {
    let parts = members;
    if (kind !== 'tuple') {
      if (members.length === 1) return members[0]!;
      parts = flattened(this.memo, kind, members);
      if (parts.length <= 1) return parts[0] ?? (kind === 'union' ? NEVER : UNKNOWN);
      if (parts.length > MAX_UNION && kind !== 'overloads') return UNKNOWN;
    } else this.memo.spend(parts.length);
    const hash = hashOf(kind.length, parts);
    const isOurs = anyOurs(parts);
    for (let each = this.first(hash, isOurs); each; each = each.next) {
      if (each.kind === kind && sameItems(each.parts, parts)) return each as Type;
    }
    const type = this.add(hash, isOurs, kind, anyGeneric(parts));
    type.parts = parts;
    return type as Type;
  }

  union(members: readonly Type[]): Type {
    return this.compound('union', members);
  }
}
