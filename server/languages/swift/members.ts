// The members of a value or a type, as one file sees them.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, NONE } from '../../model/collections.ts';
import { DeclFlag, EdgeFlag, isCallableKind, isTypeKind } from '../../model/kinds.ts';
import {
  INIT,
  Meaning,
  Published,
  Shape,
  SUBSCRIPT,
  SwiftField,
  SwiftFlag,
} from '../../../workers/languages/swift/terms.ts';
import { shared } from '../../resolve/database/memo.ts';
import {
  bound,
  MEMBER_NOT_FOUND,
  RECEIVER_UNKNOWN,
  targetOf,
  typed,
  withFlags,
  withOutcome,
  withType,
  type Binding,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { argsOf, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import {
  headOf,
  isAbstract,
  isLibrary,
  isMeta,
  isOptional,
  isProtocol,
  isTuple,
  library,
  metatype,
  optional,
  unwrapped,
} from './forms.ts';
import { denotation, instantiate, isOpenEnded, parameterTypes, viewsOf } from './generics.ts';
import { allMembers, envFor, ownerOf, ownMembers } from './lineage.ts';
import { Sight, sightOf } from './modules.ts';
import { preferred } from './precedence.ts';

/** Something of a library that is not modelled. */
export const PRESUMED = typed(UNKNOWN, 'external');

export const declaresType = ({ kind }: Decl): boolean => isTypeKind(kind) || kind === 'type-parameter';

export const isCallable = ({ kind, params }: Decl): boolean =>
  isCallableKind(kind) || (kind === 'enum-member' && params.length > 0);

/** What a call of it gives, before its own type parameters are known. */
export function resultOf(ev: Evaluator, { decl, receiver = UNKNOWN }: Target): Type {
  if (decl.kind === 'enum-member') return receiver;
  if (decl.kind !== 'constructor') return declaredType(ev, decl);
  return decl.flags & SwiftFlag.Failable ? optional(ev, receiver) : receiver;
}

export function typeOfTarget(ev: Evaluator, target: Target, meaning: number): Type {
  const { decl, env, receiver } = target;
  if (declaresType(decl)) {
    const type = denotation(ev, decl, env, receiver);
    return meaning === Meaning.Type ? type : metatype(ev, type);
  }
  const isMade = decl.kind === 'enum-member' || decl.kind === 'constructor';
  const result = isMade ? resultOf(ev, target) : instantiate(ev, declaredType(ev, decl), env, receiver);
  if (!isCallable(decl)) return result;
  const parameters = parameterTypes(ev, decl).map((each) => instantiate(ev, each, env, receiver));
  return ev.types.applied(Shape.Function, [result, ...parameters]);
}

/** A call chooses among all that it finds. Any other use means a property before a function, and one of them. */
export function bindTargets(ev: Evaluator, file: SourceFile, all: readonly Target[], meaning: number): Binding {
  let targets = all;
  if (all.length > 1 && !(meaning & Meaning.Called && all.some(({ decl }) => isCallable(decl)))) {
    const values = all.filter(({ decl }) =>
      meaning & Meaning.Matched ? decl.kind === 'enum-member' : !isCallable(decl),
    );
    targets = preferred(ev, file, values.length > 0 ? values : all);
    if (targets.length > 1) targets = targets.map((each) => withFlags(each, EdgeFlag.Ambiguous));
  }
  return bound(targets, () => {
    if (targets.length === 1) return typeOfTarget(ev, targets[0]!, meaning);
    const [first, ...others] = targets.map((each) => typeOfTarget(ev, each, meaning));
    return others.every((each) => each === first) ? first! : UNKNOWN;
  });
}

/** Whether the repository adds a member of this name to a protocol or to a library's type, which an unseen type may inherit. */
export const isAdded = shared(true, (ev: Evaluator, name: string): boolean =>
  ev.view.published(Published.added(name)).some((decl) => {
    const owner = decl.file.isOurs ? ownerOf(ev, decl) : undefined;
    return owner && (owner.kind !== 'named' || !owner.decl.file.isOurs || isProtocol(owner));
  }),
);

const isOfType = (decl: Decl): boolean =>
  (decl.flags & DeclFlag.Static) !== 0 || decl.kind === 'constructor' || declaresType(decl);

/** What the views of a type declare. The other side counts only where this one has nothing. */
function declaredIn(ev: Evaluator, self: Type, name: string, meaning: number, isStatic: boolean): Target[] {
  const found: Target[] = [];
  const seen = new Set<Decl>();
  for (const view of viewsOf(ev, self)) {
    const head = headOf(view);
    if (head === undefined) continue;
    // A type's own nested types are found without its supertypes, which may mention them.
    const own = meaning === Meaning.Type ? ownMembers(ev, head, name).filter(declaresType) : NONE;
    for (const decl of own.length > 0 ? own : allMembers(ev, head, name)) {
      if (seen.has(decl) || (meaning === Meaning.Type && !declaresType(decl))) continue;
      seen.add(decl);
      found.push(targetOf(decl, envFor(ev, view, decl), self));
    }
  }
  const sided =
    found.length > 1 ? found.filter(({ decl }) => isOfType(decl) === isStatic || declaresType(decl)) : found;
  return sided.length > 0 ? sided : found;
}

const isOpenType = (ev: Evaluator, type: Type): boolean => viewsOf(ev, type).some((view) => isOpenEnded(ev, view));

/** The members of a name that a file sees. A hidden one counts where nothing else could be meant, for `diff` to report. */
export function visibleMembers(
  ev: Evaluator,
  file: SourceFile | undefined,
  self: Type,
  name: string,
  meaning: number,
  isStatic: boolean,
): readonly Target[] {
  const all = declaredIn(ev, self, name, meaning, isStatic);
  if (!file || all.length === 0) return all;
  const seen = all.filter(({ decl }) => sightOf(ev, file, decl) !== Sight.None);
  return seen.length > 0 || meaning === Meaning.Type || isOpenType(ev, self) ? seen : all;
}

/** These hand on the members of the value inside them. */
const FORWARDS = /^@(Binding|Bindable|\w*Wrapper|\w*Store|\w*Proxy|Reactive|Attribute\w+)$/;

/** What becomes of a name that a type is not known to have. */
export function lacking(ev: Evaluator, self: Type, name: string): Binding {
  const views = viewsOf(ev, self);
  const isDynamic = (view: Type) =>
    view.kind === 'named'
      ? view.decl.flags & SwiftFlag.Dynamic
      : !isLibrary(view) || view.args.length > 0 || FORWARDS.test(view.name);
  if (isAbstract(self) || views.some(isDynamic)) return RECEIVER_UNKNOWN;
  if (!isOpenType(ev, self)) return MEMBER_NOT_FOUND;
  return name !== INIT && isAdded(ev, name) ? RECEIVER_UNKNOWN : PRESUMED;
}

/** A subscript that takes a key path gives a type the members of the path's root. */
function dynamicMember(
  ev: Evaluator,
  file: SourceFile,
  self: Type,
  name: string,
  meaning: number,
): Binding | undefined {
  if (self.kind !== 'named' || !(self.decl.flags & SwiftFlag.Dynamic)) return undefined;
  for (const { decl, env } of visibleMembers(ev, file, self, SUBSCRIPT, Meaning.Value, false)) {
    const [root] = SwiftField.labels.of(decl) === 'dynamicMember:' ? argsOf(parameterTypes(ev, decl)[0]!) : NONE;
    const found = root && ev.memo.nested(() => memberOf(ev, file, instantiate(ev, root, env, self), name, meaning));
    if (found?.targets.length)
      return unwrapped(declaredType(ev, decl)).kind === 'parameter' ? found : withType(found, () => UNKNOWN);
  }
  return undefined;
}

/** `file` is undefined for what any file could see. */
export function memberOf(
  ev: Evaluator,
  file: SourceFile | undefined,
  receiver: Type,
  name: string,
  meaning: number,
): Binding {
  if (receiver === UNKNOWN) return RECEIVER_UNKNOWN;
  const isStatic = isMeta(receiver) || meaning === Meaning.Type;
  let self = isMeta(receiver) ? receiver.args[0]! : receiver;
  if (self.kind === 'union') {
    // Overloads that tie expect different types. Often only one of those has the member.
    const each = self.parts.map((part) => memberOf(ev, file, isStatic ? metatype(ev, part) : part, name, meaning));
    const found = each.filter(({ targets }) => targets.length > 0);
    const decls = new Set(flatMap(found, ({ targets }) => targets[0]!.decl));
    return decls.size === 1 && !self.parts.includes(UNKNOWN) ? found[0]! : RECEIVER_UNKNOWN;
  }
  if (isOptional(self)) {
    const own = name === INIT ? NONE : visibleMembers(ev, file, self, name, meaning, isStatic);
    if (own.some(({ decl }) => isOfType(decl) === isStatic))
      return bindTargets(ev, file ?? own[0]!.decl.file, own, meaning);
    self = unwrapped(self);
  }
  if (self === UNKNOWN) return RECEIVER_UNKNOWN;
  const part = isTuple(self) ? argsOf(self)[self.name.slice(1).split(',').indexOf(name)] : undefined;
  if (part) return typed(part);
  const targets = visibleMembers(ev, file, self, name, meaning, isStatic);
  if (targets.length > 0) return bindTargets(ev, file ?? targets[0]!.decl.file, targets, meaning);
  const forwarded = isStatic || !file ? undefined : dynamicMember(ev, file, self, name, meaning);
  if (forwarded) return forwarded;
  const missing = lacking(ev, self, name);
  // A type that is written with `!` is an optional too.
  if (missing === MEMBER_NOT_FOUND && !isStatic && /^(map|flatMap)$/.test(name))
    return memberOf(ev, file, optional(ev, self), name, meaning);
  if (name === INIT)
    return withType(missing === MEMBER_NOT_FOUND ? withOutcome(missing, 'builtin') : missing, () => metatype(ev, self));
  const outer = headOf(self);
  if (
    !isStatic ||
    !/^[A-Z][a-z]/.test(name) ||
    outer === undefined ||
    (typeof outer !== 'string' && !outer.file.isModel)
  )
    return missing;
  const nested = library(ev, `${typeof outer === 'string' ? outer : outer.name}.${name}`);
  return typed(meaning === Meaning.Type ? nested : metatype(ev, nested), 'external');
}
