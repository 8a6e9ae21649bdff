// Class objects and their instances, and the members that they have by Python's method resolution order.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { DeclFlag, Space } from '../../model/kinds.ts';
import { Form, isDunder, PyField, PyFlag } from '../../../workers/languages/python/terms.ts';
import {
  bound,
  BUILTIN,
  external,
  LOCAL,
  MEMBER_NOT_FOUND,
  readFrom,
  RECEIVER_UNKNOWN,
  typed,
  withTargets,
  withType,
  type Binding,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, selfType } from '../../resolve/evaluator/generics.ts';
import { basesOf, declaredMember, findMember } from '../../resolve/kit/members.ts';
import { shared } from '../../resolve/database/memo.ts';
import { parametersOf, parameterType, signaturesOf } from '../../resolve/evaluator/signatures.ts';
import { alternatives, isModelled, UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { described } from './descriptors.ts';
import { isDependency, isTyped, untypedAt } from './installed.ts';
import { heldManager, modelMember } from './models.ts';
import { COMPLETE_MODELS } from './standard-names.ts';
import { isOpaque, opaque, packageOf, standard } from './standard.ts';
import { derivedTwin } from './generated.ts';

const MAX_ORDER = 100;

/** The members of a union, with aliases expanded and type parameters standing for their bounds. */
export function casesOf(ev: Evaluator, type: Type, seen = new Set<Type>()): Type[] {
  if (type.kind === 'named' && type.decl.kind === 'class') return [type];
  return flatMap(alternatives(type), (part) => {
    if (seen.has(part)) return [];
    seen.add(part);
    const plain = apparent(ev, part);
    return plain.kind === 'union' ? ev.memo.nested(() => casesOf(ev, plain, seen)) : alternatives(plain);
  });
}

export const mapCases = (ev: Evaluator, type: Type, each: (part: Type) => Type): Type =>
  ev.types.union(casesOf(ev, type).map(each));

/** What a class object, or another value that stands for a type, means as an annotation. */
export function instanceOf(ev: Evaluator, type: Type): Type {
  switch (type.kind) {
    case 'static':
      return type.decl.kind === 'module' ? UNKNOWN : ev.types.declared('named', type.decl, type.args);
    case 'applied':
      return type.name === Form.ClassOf ? type.args[0]! : UNKNOWN;
    case 'union':
    case 'tuple':
      return ev.memo.nested(() => ev.types.union(type.parts.map((part) => instanceOf(ev, part))));
    case 'external':
    case 'primitive':
      return type;
    default:
      return UNKNOWN;
  }
}

/** The class objects that `type[T]` stands for. */
export const classObjects = (ev: Evaluator, instance: Type): Type =>
  mapCases(ev, instance, (part) => {
    if (part.kind === 'named') return ev.types.declared('static', part.decl, part.args);
    return part.kind === 'external' || isOpaque(part) ? part : UNKNOWN;
  });

/** A literal or a tuple as an instance of its class. */
export function boxed(ev: Evaluator, type: Type): Type {
  if (type.kind === 'tuple') return standard(ev, 'tuple', [ev.types.union(type.parts)]);
  if (type.kind !== 'primitive') return type;
  return type.name === 'string' ? standard(ev, 'str') : type.name === 'bool' ? standard(ev, 'bool') : type;
}

const identity = (type: Type): Decl | Type => (type.kind === 'named' ? type.decl : type);

/** C3 linearisation. Where the bases contradict each other, the leftmost goes first. */
function merge(ev: Evaluator, lists: Type[][]): Type[] {
  const order: Type[] = [];
  for (let rest = lists; rest.length > 0 && order.length < MAX_ORDER;) {
    const later = new Set(flatMap(rest, (list) => list.slice(1).map(identity)));
    ev.memo.spend(later.size);
    const next = (rest.find((list) => !later.has(identity(list[0]!))) ?? rest[0]!)[0]!;
    order.push(next);
    rest = rest.map((list) => list.filter((each) => identity(each) !== identity(next))).filter(({ length }) => length);
  }
  return order;
}

/** An instance type and its bases, in the order in which they are searched. */
export const resolutionOrder = shared([UNKNOWN], (ev: Evaluator, type: Type): readonly Type[] => {
  if (type.kind !== 'named') return [type];
  const bases = flatMap(basesOf(ev, type), (base) =>
    alternatives(base)
      .slice(0, 1)
      .map((each) => boxed(ev, each)),
  );
  const orders = bases.map((base) => resolutionOrder(ev, base));
  return [
    type,
    ...(orders.length === 1
      ? orders[0]!.slice(0, MAX_ORDER)
      : merge(
          ev,
          orders.map((each) => [...each]),
        )),
  ];
});

/** The instance of a standard class among a type's bases. */
export const asStandard = (ev: Evaluator, type: Type, name: string): DeclaredType | undefined =>
  resolutionOrder(ev, type).find((each) => isModelled(each, name));

/** Whether an installed class may have members that it does not declare. */
function isOpen(ev: Evaluator, decl: Decl): boolean {
  if (COMPLETE_MODELS.has(`${packageOf(decl)}__${decl.name}`)) return false;
  return PyField.metaclass.of(decl) !== NO_EXPR || !isTyped(ev, decl.file.path);
}

/** What is left when no class of the repository has a member: a library's base may have it. */
function beyond(ev: Evaluator, order: readonly Type[], name: string, isInherited: boolean): Binding {
  if (order.includes(UNKNOWN)) return RECEIVER_UNKNOWN;
  const [first = UNKNOWN] = order;
  // A value of a package's class may be of a subclass that the repository wrote.
  if (!isInherited && first.kind === 'named' && isDependency(first.decl) && !isDunder(name)) {
    if (
      order.every((each) => each.kind === 'named' && (!each.decl.file.isModel || COMPLETE_MODELS.has(each.decl.name)))
    )
      return RECEIVER_UNKNOWN;
  }
  for (const base of order) {
    if (base.kind === 'external') return withType(external(base), () => UNKNOWN);
    if (base.kind !== 'named') return BUILTIN;
    const { decl } = base;
    if (!decl.file.isModel) {
      if (!isDunder(name) && ev.view.child(decl, '__getattr__').length > 0) return RECEIVER_UNKNOWN;
      if (isDependency(decl) && isOpen(ev, decl)) return untypedAt(ev, decl.file.path, name);
    } else if (!COMPLETE_MODELS.has(decl.name)) {
      const owner = packageOf(decl);
      return owner ? withType(external(ev.types.external(owner, name)), () => UNKNOWN) : opaque(ev, decl.name);
    }
  }
  if (isDunder(name) || name === 'mro') return BUILTIN;
  // A plain `object` may be anything.
  return isModelled(first, 'object') ? RECEIVER_UNKNOWN : MEMBER_NOT_FOUND;
}

/** `self.x = ...` in a subclass sets the field that a base class declares, if one does. */
function fieldAmong(ev: Evaluator, owner: DeclaredType, first: Binding, later: () => Binding[]): Binding {
  const { decl } = first.targets[0]!;
  const inherited = decl.flags & DeclFlag.Inferred ? later() : [];
  const isField = ({ targets }: Binding) => targets[0]!.decl.kind === 'field' && targets[0]!.decl.file.isOurs;
  const all = [first, ...inherited.filter(isField)];
  const flagsOf = ({ targets }: Binding) => targets[0]!.decl.flags;
  const home = all.find((each) => !(flagsOf(each) & PyFlag.Assigned)) ?? all.at(-1)!;
  const type = () => {
    const own = typeOfBinding(ev, first);
    const declared = all.find((each) => !(flagsOf(each) & DeclFlag.Inferred));
    const isTelling = !(decl.flags & PyFlag.Assigned) && alternatives(own).some((each) => each.kind === 'static');
    if (declared && !isTelling) return described(ev, typeOfBinding(ev, declared), owner);
    const isVague = alternatives(own).every((each) => each === UNKNOWN);
    return described(ev, isVague ? ev.types.union(all.map((each) => typeOfBinding(ev, each))) : own, owner);
  };
  return bound(home.targets, () => heldManager(ev, type(), owner));
}

/** A class object is an instance of its metaclass. */
function metaclassMember(ev: Evaluator, receiver: Type, order: readonly Type[], name: string): Binding | undefined {
  for (const each of order) {
    // A base that is not known may have the member itself.
    if (each.kind !== 'named') return undefined;
    const meta = instanceOf(ev, ev.type(each.decl.file, PyField.metaclass.of(each.decl)));
    const { targets } = findMember(ev, meta, name);
    if (targets.length > 0) return bound(targets.map((target) => readFrom(target, target.env, receiver)));
  }
  return undefined;
}

/** With `skip` at 1, the search starts after the class itself, as that of `super()` does. */
export function classMember(ev: Evaluator, receiver: DeclaredType, name: string, skip = 0): Binding {
  const instance = ev.types.declared('named', receiver.decl, receiver.args);
  if (name === '__class__') return typed(classObjects(ev, instance), 'builtin');
  const order = resolutionOrder(ev, instance).slice(skip);
  const memberOf = (owner: Type): Binding[] => {
    const found = owner.kind === 'named' ? declaredMember(ev, owner, name, Space.Value, instance) : undefined;
    return found?.targets.length ? [found] : [];
  };
  for (const [index, owner] of order.entries()) {
    const [found] = memberOf(owner);
    if (!found) continue;
    const { kind, flags } = found.targets[0]!.decl;
    if (kind === 'field') return fieldAmong(ev, receiver, found, () => flatMap(order.slice(index + 1), memberOf));
    // A plain method that is read from its class still wants its `self`.
    const isUnbound = receiver.kind === 'static' && !(flags & DeclFlag.Static);
    return isUnbound ? bound(found.targets.map((each) => readFrom(each, each.env, undefined))) : found;
  }
  const meta = receiver.kind === 'static' && !isDunder(name) ? metaclassMember(ev, receiver, order, name) : undefined;
  return meta ?? modelMember(ev, receiver, order, name) ?? beyond(ev, order, name, skip > 0);
}

/** The field of a base class that a `self.x = ...` means, or the declaration itself. */
export function homeOfField(ev: Evaluator, field: Decl): Decl {
  const owner = field.parent!;
  if (!(field.flags & PyFlag.Assigned) || owner.bases.length === 0) return field;
  return classMember(ev, selfType(ev, owner), field.name).targets[0]?.decl ?? field;
}

/** The fields that a `self.x = ...` sets, if a base has one: mixins may each declare it. */
export function inheritedFields(ev: Evaluator, instance: Type, name: string): Binding {
  if (instance.kind !== 'named') return LOCAL;
  const found = classMember(ev, instance, name);
  if (found.targets.every(({ decl }) => decl.parent === instance.decl)) return LOCAL;
  const others = flatMap(basesOf(ev, instance), (base) => findMember(ev, base, name).targets);
  const isOther = ({ decl }: Target) =>
    decl.kind === 'field' &&
    decl.file.isOurs &&
    !isSubclass(ev, selfType(ev, found.targets[0]!.decl.parent!), selfType(ev, decl.parent!));
  return withTargets(found, [...found.targets, ...others.filter(isOther)]);
}

/** A parameter without an annotation has that of the method which its own overrides. */
export function overriddenParameter(ev: Evaluator, method: Decl, name: string): Type {
  const inherited = classMember(ev, selfType(ev, method.parent!), method.name, 1);
  const base = inherited.targets[0]?.decl;
  const rpc = base && (base.file.origin === 'derived' ? base : derivedTwin(ev, base));
  // A handler is called by position, so it may have any name for its request.
  if (rpc && method.file.parametersOf(method)[1]?.name === name)
    return ev.type(rpc.file, rpc.file.parametersOf(rpc)[1]?.type ?? 0);
  const [signature] = signaturesOf(ev, typeOfBinding(ev, inherited));
  const parameter = signature && parametersOf(signature).find((each) => each.name === name);
  return parameter ? parameterType(ev, signature, parameter) : UNKNOWN;
}

export const isSubclass = (ev: Evaluator, type: Type, of: Type): boolean =>
  resolutionOrder(ev, boxed(ev, type)).some((each) => identity(each) === identity(of));
