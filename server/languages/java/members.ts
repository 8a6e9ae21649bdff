// The members of a type. Methods are gathered from all supertypes, less those that are overridden.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { DeclFlag, ParameterFlag, Space } from '../../model/kinds.ts';
import {
  CONSTRUCTORS,
  JavaField,
  JavaFlag,
  looksLikeType,
  Meaning,
  PACKAGE,
} from '../../../workers/languages/java/terms.ts';
import {
  bound,
  BUILTIN,
  external,
  LOCAL,
  MEMBER_NOT_FOUND,
  RECEIVER_UNKNOWN,
  targetOf,
  typed,
  withTargets,
  withType,
  type Binding,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import { lookalikes } from '../../resolve/evaluator/crowds.ts';
import { isInFrame } from '../../resolve/evaluator/declarations.ts';
import { sharedPair } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { declaredMember, findMember } from '../../resolve/kit/members.ts';
import { isPrimitive, UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { selfType } from '../../resolve/evaluator/generics.ts';
import { parameterTypes, sameSignature, type Method } from '../../resolve/kit/overrides.ts';
import { asInstanceOf, boxed, erase, isOpaque, isSameErasure, itemOf, langType, lineage, upperBound } from './forms.ts';
import { packageMember, packageOf, PLATFORM } from './packages.ts';
import { ANY_METHOD, FULLY_MODELLED } from './platform.ts';

/** The type of `T...` is a union, which has the array first. */
const eraseParameter = (ev: Evaluator, { decl }: Method, type: Type, index: number): Type =>
  erase(
    ev,
    type.kind === 'union' && decl.file.parametersOf(decl)[index]!.flags & ParameterFlag.Rest ? type.parts[0]! : type,
  );

export const erasedParameters = (ev: Evaluator, method: Method): Type[] =>
  parameterTypes(ev, method).map((type, index) => eraseParameter(ev, method, type, index));

export const hasSameSignature = (ev: Evaluator, a: Method, b: Method): boolean =>
  sameSignature(ev, a, b, (x, y, index) => {
    const type = eraseParameter(ev, a, x, index);
    // A type that cannot be found is the same type if it is spelled the same.
    if ((itemOf(type) ?? type) === UNKNOWN)
      return JavaField.parameters.of(a.decl)[index] === JavaField.parameters.of(b.decl)[index];
    return isSameErasure(type, eraseParameter(ev, b, y, index));
  });

function addInherited(ev: Evaluator, methods: Target[], inherited: readonly Target[]): void {
  const nearer = lookalikes(ev, methods.slice());
  for (const method of inherited) {
    const rival = nearer(method.decl).find((each) => hasSameSignature(ev, each, method));
    if (!rival) methods.push(method);
    // In `implements Collection, List`, the one that comes second is the nearer.
    else if (asInstanceOf(ev, selfType(ev, method.decl.parent!), rival.decl.parent!) && methods.includes(rival))
      methods[methods.indexOf(rival)] = method;
  }
}

function isInherited({ decl }: Target): boolean {
  if (decl.flags & JavaFlag.Private) return false;
  return !(decl.kind === 'method' && decl.flags & DeclFlag.Static && decl.parent!.kind === 'interface');
}

/** What a supertype that is not wholly known makes of a name that it is not known to have. */
function unlisted(ev: Evaluator, base: Type, name: string, space: number): Binding | undefined {
  if (base.kind !== 'named') return member(ev, base, name, space) ?? RECEIVER_UNKNOWN;
  if (!base.decl.file.isModel || FULLY_MODELLED.has(base.decl.name)) return undefined;
  const owner = ev.language.symbols.packageOf(base.decl);
  return owner === undefined ? BUILTIN : member(ev, ev.types.external(owner, base.decl.name), name, space);
}

const sharedMethods = sharedPair(RECEIVER_UNKNOWN, (ev: Evaluator, type: Type, name: string) =>
  gather(ev, type, name, Meaning.Method),
);

/** A member with one meaning. Those of `Object` are left to `withObjectMethods`. */
export function classMember(ev: Evaluator, type: Type, name: string, space: number): Binding {
  const isShared = space === Meaning.Method && type.kind === 'named' && type.decl.file.isOurs && !isInFrame(type.decl);
  return isShared ? sharedMethods(ev, type, name) : gather(ev, type, name, space);
}

function gather(ev: Evaluator, type: Type, name: string, space: number): Binding {
  const own = type.kind === 'named' ? declaredMember(ev, type, name, space, type).targets : [];
  // Supertypes are not needed here, and may be what is being looked up.
  if (own.length > 0 && space !== Meaning.Method) return bound(own);
  const targets = [...own];
  let otherwise: Binding | undefined;
  for (const base of lineage(ev, type)) {
    if (base !== type && base.kind === 'named') {
      const inherited = declaredMember(ev, base, name, space, type).targets.filter(isInherited);
      if (inherited.length > 0 && space !== Meaning.Method) return bound(inherited);
      if (inherited.length > 0) addInherited(ev, targets, inherited);
    }
    if (base.kind !== 'intersection' && (!otherwise || otherwise === BUILTIN))
      otherwise = unlisted(ev, base, name, space) ?? otherwise;
  }
  if (targets.length === 0) return otherwise ?? MEMBER_NOT_FOUND;
  // A supertype that is not known may have overloads too. One method that takes anything stands for them.
  if (otherwise && targets.some(({ decl }) => decl.file.isOurs))
    targets.push(targetOf(ev.view.child(langType(ev, 'Object').decl, ANY_METHOD)[0]!));
  return bound(targets);
}

export function withObjectMethods(ev: Evaluator, found: Binding, name: string, space: number): Binding {
  if (space !== Meaning.Method) return found;
  const object = langType(ev, 'Object');
  const inherited = declaredMember(ev, object, name, space, object).targets;
  if (inherited.length === 0) return found;
  const targets = [...found.targets];
  addInherited(ev, targets, inherited);
  return bound(targets);
}

function constructorsOf(ev: Evaluator, type: DeclaredType): Binding {
  const found = declaredMember(ev, type, type.decl.name, Meaning.Constructor, type);
  return found.targets.length > 0 ? found : LOCAL;
}

function memberOfClass(ev: Evaluator, type: Type, name: string, space: number): Binding {
  if (space === Meaning.Receiver) {
    const variable = classMember(ev, type, name, Meaning.Variable);
    return variable.targets.length > 0 ? variable : classMember(ev, type, name, Meaning.Qualifier);
  }
  if (space !== Space.Any) return withObjectMethods(ev, classMember(ev, type, name, space), name, space);
  // A static import takes every meaning.
  const all = [Meaning.Method, Meaning.Variable, Meaning.Type].map((each) => classMember(ev, type, name, each));
  const targets = flatMap(all, (each) => each.targets).filter(
    ({ decl }) => decl.space & Meaning.Type || decl.flags & DeclFlag.Static,
  );
  return targets.length > 0 ? bound(targets) : withTargets(all[0]!, targets);
}

export function member(ev: Evaluator, receiver: Type, name: string, space: number): Binding | undefined {
  const type = boxed(ev, upperBound(ev, receiver));
  const isType = !(space & (Meaning.Method | Meaning.Variable));
  if (isOpaque(type) && name === 'toString') return withObjectMethods(ev, BUILTIN, name, space);
  if (type.kind === 'external') {
    const found = external(ev.types.external(type.package, name));
    return isType || (space & Meaning.Qualifier && looksLikeType(name)) ? found : withType(found, () => UNKNOWN);
  }
  if (isPrimitive(type, PLATFORM)) return isType ? typed(ev.types.primitive(PLATFORM, name), 'builtin') : BUILTIN;
  const item = itemOf(type);
  if (item) return memberOfClass(ev, langType(ev, 'ArrayType', [item]), name, space);
  if (type.kind === 'intersection') return memberOfClass(ev, type, name, space);
  if (type.kind !== 'named' && type.kind !== 'static') return undefined;
  const instance = ev.types.declared('named', type.decl, type.args);
  if (name === CONSTRUCTORS) return constructorsOf(ev, instance);
  // The prelude does not list the constants of its enums.
  if (type.decl.kind === 'enum' && type.decl.file.isModel && space & Meaning.Variable)
    return typed(instance, 'builtin');
  const found = memberOfClass(ev, instance, name, space);
  // It may be in another version of the class, or be one that only its package sees.
  if (found === MEMBER_NOT_FOUND && type.decl.file.origin === 'dependency')
    return member(ev, ev.types.external(packageOf(type.decl.file), type.decl.name), name, space);
  return found === BUILTIN && isType ? typed(ev.types.primitive(PLATFORM, name), 'builtin') : found;
}

/** Protected members count as public: code that compiles has access to them. */
export function isAccessible(from: SourceFile, decl: Decl): boolean {
  if (decl.file === from || decl.file.isModel || decl.flags & DeclFlag.Exported) return true;
  return !(decl.flags & JavaFlag.Private) && packageOf(decl.file) === packageOf(from);
}

/** A member as one file sees it. */
export function accessibleMember(
  ev: Evaluator,
  from: SourceFile,
  receiver: Type,
  name: string,
  space: number,
): Binding {
  if (receiver.kind === 'primitive' && receiver.name === PACKAGE)
    return packageMember(ev, from, receiver.value, name, space);
  const found = member(ev, receiver, name, space) ?? findMember(ev, receiver, name, space);
  if (found.targets.every(({ decl }) => isAccessible(from, decl))) return found;
  const targets = found.targets.filter(({ decl }) => isAccessible(from, decl));
  return targets.length > 0 ? bound(targets) : MEMBER_NOT_FOUND;
}
