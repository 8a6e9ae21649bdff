// `keyof`, indexed access and mapped types. A member of `Pick<T, K>`, `Partial<T>` and their like
// is still the member of T, so its uses are uses of that field.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap, unique } from '../../model/collections.ts';
import { DeclFlag, EdgeFlag, isMemberKind } from '../../model/kinds.ts';
import { INDEX_MEMBER } from '../../../workers/languages/typescript/terms.ts';
import {
  bound,
  lazilyTyped,
  withFlags,
  MEMBER_NOT_FOUND,
  RECEIVER_UNKNOWN,
  withOutcome,
  withType,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { declaredType, typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, envOf, expand, substitute } from '../../resolve/evaluator/generics.ts';
import { basesOf, findMember } from '../../resolve/kit/members.ts';
import { shared } from '../../resolve/database/memo.ts';
import {
  innerTypes,
  isDeclared,
  isModelled,
  isPrimitive,
  NEVER,
  UNKNOWN,
  type DeferredType,
  type ParameterType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { Verdict } from '../../resolve/kit/fit.ts';
import { assignable } from './assignable.ts';
import { keyOwnersOf } from './fills.ts';
import { isSpread, itemOf, tupleParts } from './lists.ts';
import { partsOf } from './merging.ts';
import { isExport } from './scopes.ts';
import { standard } from './standard.ts';
import { casesOf, isLiteral, isNullish, mapCases, primitiveIn, UNTYPED } from './unions.ts';

export const isMapped = (type: Type): type is DeferredType & { name: 'mapped' } =>
  type.kind === 'deferred' && type.name === 'mapped';

const keyofOperand = (type: Type): Type | undefined =>
  type.kind === 'applied' && type.name === 'keyof' ? type.args[0] : undefined;

/** A mapped type with its arguments put in. */
export class Mapping {
  readonly keys: Type;
  /** The type whose members it takes over, if it maps over `keyof T` or a part of that. */
  readonly source: Type | undefined;
  /** The operand of `keyof`, as written, if it maps over all keys. */
  readonly whole: Type | undefined;
  readonly isRenaming: boolean;
  /** `?`, `-?` or ''. */
  readonly mark: string;
  private readonly ev: Evaluator;
  private readonly type: DeferredType;

  constructor(ev: Evaluator, type: DeferredType) {
    const [, keys = UNKNOWN, , mark, alias] = type.operands;
    const env = envOf(type);
    this.ev = ev;
    this.type = type;
    this.keys = substitute(ev, keys, env);
    this.whole = keyofOperand(keys);
    const source = this.whole ?? (keys.kind === 'parameter' ? keyofOperand(declaredType(ev, keys.decl)) : undefined);
    this.source = source && substitute(ev, source, env);
    this.isRenaming = alias !== undefined;
    this.mark = mark?.kind === 'primitive' ? mark.value : '';
  }

  private at(operand: Type, key: Type): Type {
    return substitute(
      this.ev,
      operand,
      new Map(envOf(this.type)).set((this.type.operands[0] as ParameterType).decl, key),
    );
  }

  valueAt(key: Type): Type {
    return this.at(this.type.operands[2]!, key);
  }

  /** Each T of which the value reads `T[K]`. */
  indexedTypes(): Type[] {
    const [key, , value] = this.type.operands;
    const parts = new Set([value!]);
    for (const part of parts)
      for (const each of part.kind === 'deferred' ? part.operands : innerTypes(part)) parts.add(each);
    this.ev.memo.scan(parts.size);
    const reads = [...parts].filter((part) => part.kind === 'applied' && part.name === 'index' && part.args[1] === key);
    return reads.map((part) => substitute(this.ev, innerTypes(part)[0]!, envOf(this.type)));
  }

  nameAt(key: Type): Type {
    const { decl, args, operands } = this.type;
    // `Omit` is put to the hundreds of attributes of an element, each of which would be a conditional type.
    if (decl.name === 'Omit' && decl.file.isModel)
      return assignable(this.ev, key, args[1]!) === Verdict.Yes ? NEVER : key;
    return this.isRenaming ? this.at(operands[4]!, key) : key;
  }
}

const stringKey = (ev: Evaluator, name: string): Type =>
  name === INDEX_MEMBER
    ? ev.types.primitive('string')
    : ev.types.primitive(name[0] === '[' ? 'symbol' : 'string', name);

function declaredKeys(ev: Evaluator, type: Type): Type[] {
  if (!isDeclared(type) || type.kind === 'function')
    return type.kind === 'primitive' && !isPrimitive(type, 'any', UNTYPED) ? [] : [UNKNOWN];
  const isKey = (decl: Decl) =>
    type.decl.kind === 'module' || type.decl.kind === 'namespace'
      ? isExport(decl)
      : isMemberKind(decl.kind) &&
        !decl.name.endsWith('()') &&
        (type.decl.kind !== 'class' || !!(decl.flags & DeclFlag.Static) === (type.kind === 'static'));
  const own = flatMap(partsOf(ev, type.decl), (part) => ev.view.children(part).filter(isKey));
  const inherited = flatMap(basesOf(ev, type), (base) => flatMap(casesOf(ev, base), (each) => keysOf(ev, each)));
  return [...own.map(({ name }) => stringKey(ev, name)), ...inherited, ...(isModelled(type, 'Host') ? [UNKNOWN] : [])];
}

/** String literals; `string` for an index signature; and unknown if there may be more. */
export const keysOf = shared([UNKNOWN], (ev: Evaluator, start: Type): readonly Type[] => {
  const type = apparent(ev, start);
  if (type.kind === 'intersection') return unique(flatMap(type.parts, (part) => keysOf(ev, part)));
  if (type.kind === 'union') {
    const lists = casesOf(ev, type).map((part) => new Set(keysOf(ev, part)));
    return [...(lists[0] ?? [])].filter((key) => lists.every((list) => list.has(key)));
  }
  if (isModelled(type, 'Array')) return [ev.types.primitive('number')];
  if (type.kind === 'tuple') {
    const parts = tupleParts(ev, type.parts);
    return [
      ev.types.primitive('number'),
      ...(parts.some(isSpread) ? [] : parts.map((_, index) => stringKey(ev, String(index)))),
    ];
  }
  if (!isMapped(type)) return unique(declaredKeys(ev, type));
  const mapping = new Mapping(ev, type);
  return unique(flatMap(casesOf(ev, apparent(ev, mapping.keys)), (key) => casesOf(ev, mapping.nameAt(key))));
});

export const memberNamesOf = shared([], (ev: Evaluator, type: Type): readonly string[] =>
  flatMap(keysOf(ev, type), (key) => (isLiteral(key) ? key.value : [])),
);

function hasKey(ev: Evaluator, keys: Type, name: string): number {
  if (name === INDEX_MEMBER) return casesOf(ev, apparent(ev, keys)).every(isLiteral) ? Verdict.No : Verdict.Yes;
  const asNumber = /^\d+$/.test(name) ? assignable(ev, ev.types.primitive('number', name), keys) : Verdict.No;
  return Math.max(asNumber, assignable(ev, stringKey(ev, name), keys));
}

/** A key of `Record<keyof T, V>` or of `{ [K in Some<T>]: Box<T[K]> }` is no member of T, but it follows that member's name. */
function borrowedKey(ev: Evaluator, mapping: Mapping, name: string): Binding {
  const owners = unique([...keyOwnersOf(ev, mapping.keys), ...mapping.indexedTypes()]).filter(({ isOurs }) => isOurs);
  const targets = flatMap(owners, (owner) => findMember(ev, owner, name).targets);
  return bound(targets.filter(({ decl }) => decl.file.isOurs).map((each) => withFlags(each, EdgeFlag.Implicit)));
}

export function mappedMember(ev: Evaluator, type: DeferredType, name: string): Binding {
  if (name.endsWith('()')) return MEMBER_NOT_FOUND;
  const mapping = new Mapping(ev, type);
  const key = stringKey(ev, name);
  if (!mapping.whole && !mapping.isRenaming && hasKey(ev, mapping.keys, name) === Verdict.No) return MEMBER_NOT_FOUND;
  const typeAt = (each: Type) => () => mapping.valueAt(each);
  const original = mapping.source && findMember(ev, mapping.source, name);
  const exists = original
    ? original.targets.length > 0 || original.type
    : !mapping.isRenaming || hasKey(ev, mapping.keys, name);
  if (exists && (!mapping.isRenaming || hasKey(ev, mapping.nameAt(key), name))) {
    return withType(
      original?.outcome ? original : withOutcome(original ?? borrowedKey(ev, mapping, name), 'local'),
      typeAt(key),
    );
  }
  if (!mapping.isRenaming) return original!;
  const keys = casesOf(ev, apparent(ev, mapping.keys));
  const renamed = exists ? undefined : keys.find((each) => expand(ev, mapping.nameAt(each)) === key);
  if (renamed) return lazilyTyped(typeAt(renamed));
  return exists ? MEMBER_NOT_FOUND : (original ?? (keys.includes(UNKNOWN) ? RECEIVER_UNKNOWN : MEMBER_NOT_FOUND));
}

/** A mapping over `keyof T` applies to each case of a union and each item of a list, and leaves primitives alone. */
export function reduceMapped(ev: Evaluator, type: DeferredType): Type | undefined {
  const mapping = new Mapping(ev, type);
  const { whole, source } = mapping;
  if (whole?.kind !== 'parameter' || !source) return undefined;
  const cases = casesOf(ev, source);
  if (cases.length !== 1) {
    const over = (each: Type) => [...new Map(envOf(type)).set(whole.decl, each).values()];
    return ev.types.union(cases.map((each) => ev.types.deferred(type.name, type.operands, type.decl, over(each))));
  }
  const only = cases[0]!;

  if (primitiveIn(only) && !isPrimitive(only, 'any', 'unknown', 'object', 'self', UNTYPED)) return only;
  if (mapping.isRenaming) return undefined;
  const anyItem = () => standard(ev, 'Array', mapping.valueAt(ev.types.primitive('number')));
  if (only.kind !== 'tuple') return isModelled(only, 'Array') ? anyItem() : undefined;
  const parts = tupleParts(ev, only.parts);
  if (parts.some(isSpread)) return anyItem();
  return ev.types.compound(
    'tuple',
    parts.map((_, index) => mapping.valueAt(ev.types.primitive('number', String(index)))),
  );
}

/** Whether a value of a type may lack a member that the type has. */
export function isOptional(ev: Evaluator, start: Type, name: string): boolean {
  const type = apparent(ev, start);
  const holders = (types: readonly Type[]) => types.filter((each) => keysOf(ev, each).includes(stringKey(ev, name)));
  return ev.memo.nested(() => {
    if (type.kind === 'intersection') return holders(type.parts).every((part) => isOptional(ev, part, name));
    if (type.kind === 'union') return type.parts.some((part) => isOptional(ev, part, name));
    if (isMapped(type)) {
      const { mark, source } = new Mapping(ev, type);
      return mark === '?' || (mark === '' && !!source && isOptional(ev, source, name));
    }
    if (!isDeclared(type)) return false;
    const [own] = flatMap(partsOf(ev, type.decl), (part) => ev.view.child(part, name));
    return own
      ? !!(own.flags & DeclFlag.Optional)
      : holders(basesOf(ev, type)).some((base) => isOptional(ev, base, name));
  });
}

function valueOf(ev: Evaluator, owner: Type, name: string): Type | undefined {
  const found = findMember(ev, owner, name);
  return found.targets.length > 0 || found.type ? typeOfBinding(ev, found) : undefined;
}

/** What a key that is not known gives: the index signature, or else any of the members. */
export function anyValueOf(ev: Evaluator, owner: Type): Type {
  const indexed = valueOf(ev, owner, INDEX_MEMBER);
  if (indexed) return indexed;
  const keys = keysOf(ev, owner);
  return keys.length === 0
    ? UNKNOWN
    : ev.types.union(keys.map((key) => (isLiteral(key) && valueOf(ev, owner, key.value)) || UNKNOWN));
}

/** `T[K]`, and `value[key]`. `lacking` is what a member gives that is certainly not there. */
export function indexed(ev: Evaluator, object: Type, index: Type, lacking = UNKNOWN): Type {
  const cases = casesOf(ev, apparent(ev, object)).length;
  return mapCases(ev, apparent(ev, object), (each) => {
    const owner = apparent(ev, each);
    if (isNullish(owner)) return NEVER;
    if (owner === UNKNOWN || isPrimitive(owner, 'any', UNTYPED) || isModelled(owner, 'Host')) return owner;
    const isList = owner.kind === 'tuple' || isModelled(owner, 'Array') || isPrimitive(owner, 'string');
    return mapCases(ev, apparent(ev, index), (key) => {
      const position = isLiteral(key) && /^\d+$/.test(key.value) ? Number(key.value) : undefined;
      if (isList && (position !== undefined || !isLiteral(key) || key.name === 'number'))
        return itemOf(ev, owner, position);
      if (isLiteral(key))
        return (
          valueOf(ev, owner, key.value) ??
          valueOf(ev, owner, INDEX_MEMBER) ??
          (key.name === 'number'
            ? anyValueOf(ev, owner)
            : cases === 1 && findMember(ev, owner, key.value) === MEMBER_NOT_FOUND
              ? lacking
              : UNKNOWN)
        );
      const listed = owner.kind === 'intersection' && isPrimitive(key, 'number') ? itemOf(ev, owner) : UNKNOWN;
      return listed === UNKNOWN ? anyValueOf(ev, owner) : listed;
    });
  });
}
