// The members of a class as Kotlin sees them, whichever language it is written in.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, NONE, words } from '../../model/collections.ts';
import { DeclFlag, isTypeKind, Space } from '../../model/kinds.ts';
import { JavaFlag, looksLikeType, Meaning } from '../../../workers/languages/java/terms.ts';
import { KotlinFlag } from '../../../workers/languages/kotlin/terms.ts';
import { sharedPair } from '../../resolve/database/memo.ts';
import {
  BUILTIN,
  RECEIVER_UNKNOWN,
  targetOf,
  typed,
  type Binding,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import { isInFrame } from '../../resolve/evaluator/declarations.ts';
import { lookalikes } from '../../resolve/evaluator/crowds.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { envOf, selfType } from '../../resolve/evaluator/generics.ts';
import { UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { sameSignature, type Method } from '../../resolve/kit/overrides.ts';
import {
  asInstanceOf,
  boxed,
  builtinName,
  erase,
  isOpaque,
  isSameErasure,
  itemOf,
  langType,
  lineage,
} from '../java/forms.ts';
import { identify } from '../java/checks/assignable.ts';
import { isAccessible, member as javaMember } from '../java/members.ts';
import { packageOf } from '../java/packages.ts';
import { FULLY_MODELLED } from '../java/platform.ts';
import { isExtension, isKotlin, modelType } from './forms.ts';

/** Declarations that are equally near. `open` is what the name means if there may be more than can be seen. */
export interface Level {
  targets: readonly Target[];
  open?: Binding;
  /** `open` is only where a name could come from that nothing else has. */
  isGuess?: boolean;
  /** Of members: whether a class of Java's was among those searched, whose getters are properties too. */
  hasJava?: boolean;
}

const NO_LEVEL: Level = { targets: NONE };

const OF_UNKNOWN: Level = { targets: NONE, open: RECEIVER_UNKNOWN };

export const OF_ANY = words('toString equals hashCode');
/** Kotlin has its own members for these. */
const REPLACED = words('String Object Integer Long Short Byte Double Float Boolean Character');

const isNamed = (decl: Decl): boolean =>
  !(decl.flags & KotlinFlag.ForJava) && decl.kind !== 'type-parameter' && decl.kind !== 'constructor';

/** Java's `static`. A member of an object belongs to its instance, whatever Java is shown. */
const isStatic = (decl: Decl): boolean =>
  (decl.flags & DeclFlag.Static) !== 0 && !(isKotlin(decl) && decl.parent!.flags & KotlinFlag.Singleton);

export const isVisible = (from: SourceFile, { decl }: Target): boolean => isAccessible(from, decl);

/** A library's type may be an alias of a namesake, as `okio.IOException` is. */
function isSameClass(a: Type, b: Type): boolean {
  if (a === UNKNOWN || b === UNKNOWN || isSameErasure(a, b)) return true;
  return (isOpaque(a) || isOpaque(b)) && !a.isOurs && !b.isOurs && identify(a) === identify(b);
}

export function sameParameters(ev: Evaluator, a: Method, b: Method): boolean {
  const plain = (type: Type) => boxed(ev, erase(ev, type));
  return (
    isExtension(a.decl) === isExtension(b.decl) &&
    sameSignature(ev, a, b, (x, y) => x === y || isSameClass(plain(x), plain(y)))
  );
}

/** What a supertype that is not wholly known makes of a name. */
function unlisted(ev: Evaluator, base: Type, name: string): Binding | undefined {
  if (base.kind === 'intersection') return undefined;
  if (base.kind !== 'named')
    return (
      (isOpaque(base) && javaMember(ev, base, name, looksLikeType(name) ? Meaning.Receiver : Meaning.Variable)) ||
      RECEIVER_UNKNOWN
    );
  const { file } = base.decl;
  // A jar's Kotlin class has companions, defaults and names that its Java signatures do not show.
  if (file.origin === 'dependency') return unlisted(ev, ev.types.external(packageOf(file), base.decl.name), name);
  if (!file.isModel || FULLY_MODELLED.has(base.decl.name) || /^(Function|Extension)\d/.test(base.decl.name))
    return undefined;
  const owner = ev.readerOf(file).language.symbols.packageOf(base.decl);
  return owner === undefined ? BUILTIN : unlisted(ev, ev.types.external(owner, base.decl.name), name);
}

/** Adds the members of one class to those of the nearer ones. */
function addInherited(ev: Evaluator, found: Target[], inherited: readonly Target[]): void {
  const nearer = lookalikes(
    ev,
    found.map(({ decl }, at) => ({ decl, at })),
  );
  for (const target of inherited) {
    const { decl } = target;
    const isRival = (each: Target) =>
      each.decl.parent !== decl.parent && each.decl.space === decl.space && sameParameters(ev, each, target);
    const at = nearer(decl).find((each) => isRival(found[each.at]!))?.at;
    // In `: Collection, List`, the one that comes second is the nearer. A private field hides nothing.
    if (at === undefined || found[at]!.decl.flags & JavaFlag.Private) found.push(target);
    else if (asInstanceOf(ev, selfType(ev, decl.parent!), found[at]!.decl.parent!)) found[at] = target;
  }
}

function gather(ev: Evaluator, type: Type, name: string): Level {
  const targets: Target[] = [];
  let open: Binding | undefined;
  let hasJava = false;
  for (const base of lineage(ev, type)) {
    if (!open || open === BUILTIN) open = unlisted(ev, base, name) ?? open;
    if (base.kind !== 'named' || REPLACED.has(builtinName(base))) continue;
    hasJava ||= !isKotlin(base.decl);
    const own = flatMap(ev.view.child(base.decl, name), (decl) => {
      const isInstanceMember = isTypeKind(decl.kind) ? decl.flags & KotlinFlag.Inner : !isStatic(decl);
      return isNamed(decl) && isInstanceMember ? targetOf(decl, envOf(base), type) : NONE;
    });
    if (own.length > 0) addInherited(ev, targets, own);
  }
  if (!OF_ANY.has(name)) return { targets, open, hasJava };
  addInherited(ev, targets, [targetOf(ev.view.child(langType(ev, 'Object').decl, name)[0]!, undefined, type)]);
  return { targets };
}

const sharedMembers = sharedPair(NO_LEVEL, gather);

/** The functions, properties and inner classes of an instance of a class, extensions among them. */
export function instanceMembers(ev: Evaluator, type: Type, name: string): Level {
  if (type === UNKNOWN && !OF_ANY.has(name)) return OF_UNKNOWN;
  if (itemOf(type))
    return { targets: OF_ANY.has(name) ? gather(ev, langType(ev, 'Object'), name).targets : NONE, open: BUILTIN };
  return type.kind === 'named' && !isInFrame(type.decl) ? sharedMembers(ev, type, name) : gather(ev, type, name);
}

/** The getter or the setter that a property's name stands for in a Java class. */
export function accessors(ev: Evaluator, type: Type, name: string, isAssigned: boolean): Target[] {
  if (!/^\p{Ll}/u.test(name)) return [];
  const isQuestion = /^is\P{Ll}/u.test(name);
  // `getURLPath` is `urlPath`.
  const stems = isQuestion
    ? [name.slice(2)]
    : [name[0]!.toUpperCase() + name.slice(1), name.replace(/^[a-z]+/, (word) => word.toUpperCase())];
  for (const stem of new Set(stems)) {
    const { targets } = instanceMembers(ev, type, isAssigned ? `set${stem}` : isQuestion ? name : `get${stem}`);
    const found = targets.filter(
      ({ decl }) =>
        decl.kind === 'method' &&
        (decl.params.length === Number(isAssigned) || decl.file.isModel) &&
        (!isKotlin(decl) || decl.flags & KotlinFlag.Override),
    );
    if (found.length > 0) return found;
  }
  return [];
}

function gatherStatic(ev: Evaluator, decl: Decl, name: string): Level {
  const targets: Target[] = [];
  let open: Binding | undefined;
  for (const base of decl.kind === 'module' ? [] : lineage(ev, selfType(ev, decl))) {
    if (!isKotlin(decl) || decl.file.isModel) open ??= unlisted(ev, base, name);
    if (base.kind !== 'named') continue;
    for (const each of ev.view.child(base.decl, name))
      if (isNamed(each) && (isTypeKind(each.kind) || isStatic(each))) addInherited(ev, targets, [targetOf(each)]);
  }
  if (decl.kind !== 'enum' || targets.length > 0) return { targets, open };
  const self = selfType(ev, decl);
  if (name === 'entries') return { targets, open: typed(modelType(ev, 'EnumEntries', [self]), 'local') };
  // A model does not list the constants of its enums.
  return { targets, open: decl.file.isModel ? typed(self, 'builtin') : open };
}

const sharedStatics = sharedPair(NO_LEVEL, gatherStatic);

/** The nested classes, the entries and Java's static members. */
export const staticMembers = (ev: Evaluator, { decl }: Pick<DeclaredType, 'decl'>, name: string): Level =>
  isInFrame(decl) ? gatherStatic(ev, decl, name) : sharedStatics(ev, decl, name);

/** A class that is written in another, or in one of its supertypes. Those are not looked at unless they have to be. */
export function nestedTypes(ev: Evaluator, owner: Decl, name: string): readonly Target[] {
  const own = flatMap(ev.view.child(owner, name), (each) => (isTypeKind(each.kind) ? targetOf(each) : []));
  if (own.length > 0 || owner.bases.length === 0 || !isTypeKind(owner.kind)) return own;
  return staticMembers(ev, { decl: owner }, name).targets.filter(({ decl }) => decl.space & Space.Type);
}
