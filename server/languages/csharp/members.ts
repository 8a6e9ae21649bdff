// Members: inherited overloads without those that are overridden, and extension methods.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import type { ExprOf } from '../../model/expr.ts';
import { DeclFlag, EdgeFlag, isCallableKind, isTypeKind, Space } from '../../model/kinds.ts';
import {
  ARGUMENTS,
  CONSTRUCTOR,
  CsField,
  CsFlag,
  INVOKED,
  Published,
  splitArity,
} from '../../../workers/languages/csharp/terms.ts';
import {
  bound,
  BUILTIN,
  MEMBER_NOT_FOUND,
  NO_ENV,
  readFrom,
  RECEIVER_UNKNOWN,
  targetOf,
  typed,
  withFlags,
  type Binding,
  type Env,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import { declaredType, typeOfTarget } from '../../resolve/evaluator/declarations.ts';
import { lookalikes, takers } from '../../resolve/evaluator/crowds.ts';
import { sharedPair } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { Inference } from '../../resolve/evaluator/inference.ts';
import { fit, Fit } from '../../resolve/kit/fit.ts';
import { apparent, envOf, ownParameters } from '../../resolve/evaluator/generics.ts';
import { ancestorsOf, declaredMember, findMember, writtenIn } from '../../resolve/kit/members.ts';
import { CROWD, isDeclared, UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { takesCount } from '../../resolve/kit/overloads.ts';
import { parameterTypes, sameSignature, type Method } from '../../resolve/kit/overrides.ts';
import { visibleNamespaces } from './names.ts';
import { sightOf } from './projects.ts';
import { isNamespace, namespaceMember, partsOf, published, standard } from './namespaces.ts';

/** A method's own type parameters go by position, so those of the second are read as the first's. */
function hasSameSignature(ev: Evaluator, a: Method, b: Method): boolean {
  const [ours, theirs] = [ownParameters(a.decl), ownParameters(b.decl)];
  if (ours.length !== theirs.length) return false;
  const own = theirs.map((each, index) => [each, ev.types.parameter(ours[index]!)] as const);
  return sameSignature(
    ev,
    a,
    own.length > 0 ? { decl: b.decl, env: new Map([...b.env, ...own]) } : b,
    (x, y) => x === y,
  );
}

export const ownMembers = (ev: Evaluator, owner: DeclaredType, name: string): readonly Decl[] =>
  writtenIn(ev, owner, name).filter(({ flags, kind }) => !(flags & CsFlag.Explicit) && kind !== 'type-parameter');

export function member(ev: Evaluator, receiver: Type, name: string, space: number): Binding | undefined {
  if (name === CONSTRUCTOR && isDeclared(receiver)) return declaredMember(ev, receiver, name, space, receiver);
  if (receiver.kind === 'function' && name === 'Invoke') return typed(receiver, 'builtin');
  if (receiver.kind === 'external') return typed(UNKNOWN, 'external');
  if (receiver.kind !== 'primitive') return undefined;
  if (/^(M(in|ax)Value|Value|Parse|GetValueOrDefault)$/.test(name)) {
    return typed(name.endsWith('Value') ? ev.types.primitive(receiver.name) : UNKNOWN, 'builtin');
  }
  return findMember(ev, standard(ev, receiver.name === 'string' ? 'String' : 'Object'), name, space);
}

function isReachable(ev: Evaluator, from: SourceFile, { decl }: Target): boolean {
  if (!(decl.flags & CsFlag.Private) || decl.file === from || decl.file.isModel) return true;
  let outer = decl.parent!;
  while (isTypeKind(outer.parent!.kind)) outer = outer.parent!;
  return partsOf(ev, outer).some(({ file }) => file === from);
}

function withoutHidden(ev: Evaluator, targets: Target[]): Target[] {
  if (targets.every(({ decl }) => decl.parent === targets[0]!.decl.parent)) return targets;
  const alike = lookalikes(ev, targets);
  const nearest = (target: Target) =>
    alike(target.decl).find((each) => each === target || hasSameSignature(ev, each, target))!;
  return targets.filter((target) => nearest(target).decl.parent === target.decl.parent);
}

/** The invoked methods of a crowd, for a file that can reach them all. Undefined for any other name. */
const crowdNamed = sharedPair(undefined, (ev: Evaluator, receiver: Type, spelled: string): Binding | undefined => {
  const { targets } = findMember(ev, receiver, splitArity(spelled)[0]);
  const isOpenToAll = targets.every(({ decl }) => isCallableKind(decl.kind) && !(decl.flags & CsFlag.Private));
  return isOpenToAll ? sift(ev, undefined, receiver, spelled, INVOKED, bound(targets)) : undefined;
});

export function membersNamed(ev: Evaluator, from: SourceFile, receiver: Type, spelled: string, space: number): Binding {
  const found = findMember(ev, receiver, splitArity(spelled)[0], space & Space.Any);
  const isCrowd = found.targets.length > CROWD && space & INVOKED;
  return (isCrowd && crowdNamed(ev, receiver, spelled)) || sift(ev, from, receiver, spelled, space, found);
}

/** What a site can mean of the members that were found by its name. */
function sift(
  ev: Evaluator,
  from: SourceFile | undefined,
  receiver: Type,
  spelled: string,
  space: number,
  found: Binding,
): Binding {
  const [name, arity] = splitArity(spelled);
  const common = space & INVOKED && receiver !== UNKNOWN ? findMember(ev, standard(ev, 'Object'), name).targets : [];
  if (found.targets.length + common.length === 0) return found;
  const suits = ({ decl }: Target) => decl.typeParams.length === arity || (arity === 0 && isCallableKind(decl.kind));
  let targets = [...found.targets, ...common].filter(
    (target) => suits(target) && (!from || isReachable(ev, from, target)),
  );
  if (targets.length === 0) return MEMBER_NOT_FOUND;
  // Found as a member of its own class, an extension method is called like any static one.
  targets = targets.map((each) => (each.decl.published.length > 0 ? readFrom(each, each.env, undefined) : each));
  if (targets.length === 1 || !isCallableKind(targets[0]!.decl.kind)) return bound(targets.slice(0, 1));
  targets = withoutHidden(ev, targets);
  // A method group: which overload is meant depends on a delegate type that is not followed here.
  return bound(space & INVOKED ? targets : targets.map((each) => withFlags(each, EdgeFlag.Ambiguous)));
}

const takes = (ev: Evaluator, { decl }: Target, count: number): boolean =>
  isCallableKind(decl.kind) ? takesCount(decl, count) : apparent(ev, declaredType(ev, decl)).kind !== 'primitive';

/** The type arguments of the `extension` block that a member is in. */
function blockArguments(ev: Evaluator, decl: Decl, receiver: Type): Env {
  if (decl.parent!.kind !== 'block') return NO_ENV;
  const inference = new Inference(ev, ownParameters(decl.parent!));
  inference.add(parameterTypes(ev, targetOf(decl))[0] ?? UNKNOWN, receiver);
  return inference.found();
}

function extensions(
  ev: Evaluator,
  from: SourceFile,
  receiver: Type,
  name: string,
  isCalled: boolean,
): Binding | undefined {
  const owner = ({ parent }: Decl) => (parent!.kind === 'block' ? parent!.parent! : parent!);
  const named = published(ev, Published.extension(name));
  const visible = takers(ev, named, (decl) => decl, 0, receiver).filter(
    (decl) =>
      (isCalled || decl.parent!.kind === 'block') &&
      (decl.file.isModel || visibleNamespaces(ev, from).has(CsField.namespace.of(owner(decl)))) &&
      sightOf(ev, from, decl.file) !== 'no',
  );
  const rated = visible.map((decl) => ({
    decl,
    fits: fit(ev, receiver, parameterTypes(ev, targetOf(decl))[0] ?? UNKNOWN),
  }));
  const sure = rated.filter(({ fits }) => fits > Fit.Unknown);
  const own = sure.filter(({ decl }) => decl.file.isOurs);
  const rivals = own.length > 0 ? own : sure;
  const nearest = rivals.filter(
    (a) => !rivals.some((b) => b.fits > a.fits && b.decl.params.length === a.decl.params.length),
  );
  if (nearest.length > 0)
    return bound(nearest.map(({ decl }) => targetOf(decl, blockArguments(ev, decl, receiver), receiver)));
  return rated.some(({ decl, fits }) => decl.file.isOurs && fits === Fit.Unknown) ? RECEIVER_UNKNOWN : undefined;
}

export function access(ev: Evaluator, from: SourceFile, { name, space }: ExprOf<'member'>, receiver: Type): Binding {
  if (isNamespace(receiver)) return namespaceMember(ev, from, receiver.value, name, space);
  const found = membersNamed(ev, from, receiver, name, space);
  const isCalled = (space & INVOKED) !== 0 && receiver.kind !== 'static';
  // An `extension` block also adds properties and static members.
  const isOpen = receiver !== UNKNOWN && (isCalled || found.targets.length === 0);
  const instance = receiver.kind === 'static' ? ev.types.declared('named', receiver.decl, receiver.args) : receiver;
  const extension = isOpen ? extensions(ev, from, instance, splitArity(name)[0], isCalled) : undefined;
  if (extension && !found.targets.some((target) => takes(ev, target, space >> ARGUMENTS))) return extension;
  // The arguments may still rule the instance methods out.
  const rivals = extension?.targets.filter(({ decl }) => decl.file.isOurs) ?? [];
  if (rivals.length > 0 && isCallableKind(found.targets[0]!.decl.kind)) return bound([...found.targets, ...rivals]);
  if (found.outcome !== 'member not found') return found;
  // A nullable value type stands for the type itself, and an enum has the members of `System.Enum`.
  const kind = receiver.kind === 'named' && receiver.decl.kind;
  if (name === 'Value' && (kind === 'struct' || kind === 'enum')) return typed(receiver, 'builtin');
  return name === 'HasValue' || kind === 'enum' ? BUILTIN : found;
}

export function overrides(ev: Evaluator, decl: Decl, inherited: Decl): boolean {
  const isPromised = inherited.parent!.kind === 'interface';
  if (!(inherited.flags & DeclFlag.Virtual) || !(isPromised || decl.flags & CsFlag.Override)) return false;
  if ((decl.flags ^ inherited.flags) & DeclFlag.Static) return false;
  if (isPromised && !(decl.flags & (DeclFlag.Exported | CsFlag.Explicit))) return false;
  const start =
    decl.flags & CsFlag.Explicit
      ? ev.type(decl.file, CsField.interface.of(decl))
      : typeOfTarget(ev, targetOf(decl.parent!), Space.Type);
  const owners = decl.flags & CsFlag.Explicit ? [start] : ancestorsOf(ev, start);
  return owners.some(
    (owner) =>
      owner.kind === 'named' &&
      partsOf(ev, owner.decl).includes(inherited.parent!) &&
      hasSameSignature(ev, targetOf(decl), targetOf(inherited, envOf(owner, inherited.parent))),
  );
}
