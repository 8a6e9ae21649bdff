// What a type owes its bases: the members that they leave open, and a constructor of theirs to call.
import type { Holds, Range } from '../../graph/rulings.ts';
import type { Decl } from '../../graph/source-file.ts';
import { DeclFlag, isCallableKind } from '../../model/kinds.ts';
import { NO_ENV } from '../evaluator/binding.ts';
import { declaredType } from '../evaluator/declarations.ts';
import type { Evaluator } from '../evaluator/evaluator.ts';
import { envOf, expand, selfType, substitute } from '../evaluator/generics.ts';
import { innerTypes, type DeclaredType, type Type } from '../evaluator/types.ts';
import { ancestorsOf, basesOf, partsOf } from '../kit/members.ts';
import { takesCount } from '../kit/overloads.ts';
import { parameterTypes, type Method } from '../kit/overrides.ts';
import { all, any, nameRange, qualified, type Inspection } from './inspection.ts';

/** What tells a type from all others, its inner types aside; undefined if that is not known. */
export type Identify = (type: Type) => unknown;

export function isSame(ev: Evaluator, identify: Identify, first: Type, second: Type): Holds {
  const [a, b] = [expand(ev, first), expand(ev, second)];
  const [ours, theirs] = [identify(a), identify(b)];
  if (ours === undefined || theirs === undefined) return 'maybe';
  if (ours !== theirs) return 'no';
  const [these, those] = [innerTypes(a), innerTypes(b)];
  if (these.length !== those.length) return a.kind === 'tuple' ? 'no' : 'maybe';
  return ev.memo.nested(() => all(these.map((each, index) => isSame(ev, identify, each, those[index]!))));
}

export interface Inheritance {
  identify: Identify;
  /** Whether a class may inherit members that cannot be seen. `ancestors` starts with the class itself. */
  isOpen(ev: Evaluator, ancestors: readonly Type[]): boolean;
  /** Whether a member is barred from standing in for an inherited one, whatever its types. */
  isBarred(member: Decl, inherited: Decl): boolean;
}

const resultType = (ev: Evaluator, { decl, env }: Method): Type => substitute(ev, declaredType(ev, decl), env);

export function spellMember(x: Inspection, member: Method): string {
  const parameters = parameterTypes(x.ev, member).map((type) => x.spell(type));
  const list = isCallableKind(member.decl.kind) ? `(${parameters.join(', ')})` : '';
  return `${member.decl.name}${list}: ${x.spell(resultType(x.ev, member))}`;
}

export function sameParameters(ev: Evaluator, identify: Identify, a: Method, b: Method): Holds {
  const [ours, theirs] = [parameterTypes(ev, a), parameterTypes(ev, b)];
  return ours.length === theirs.length ? all(ours.map((type, at) => isSame(ev, identify, type, theirs[at]!))) : 'no';
}

function agrees(x: Inspection, { identify, isBarred }: Inheritance, own: Method, inherited: Method): Holds {
  if (isBarred(own.decl, inherited.decl)) return 'no';
  const [ours, theirs] = [resultType(x.ev, own), resultType(x.ev, inherited)];
  let result = isSame(x.ev, identify, ours, theirs);
  // A result may be of a subtype.
  if (result === 'no' && expand(x.ev, ours).kind !== 'primitive' && x.fits(ours, theirs) !== 'no') result = 'maybe';
  if (result === 'no' && identify(expand(x.ev, ours)) === identify(expand(x.ev, theirs))) result = x.fits(ours, theirs);
  return all([sameParameters(x.ev, identify, own, inherited), result]);
}

/** The members that some types declare themselves; with `name`, only those. */
export function membersIn(ev: Evaluator, types: readonly Type[], name?: string): Method[] {
  return types.flatMap((type) =>
    type.kind !== 'named'
      ? []
      : partsOf(ev, type.decl).flatMap((part) =>
          (name === undefined ? ev.view.children(part) : ev.view.child(part, name))
            .filter(({ kind }) => kind === 'method' || kind === 'field')
            .map((decl) => ({ decl, env: envOf(type, part) })),
        ),
  );
}

const isAbstract = ({ decl }: Method): boolean => (decl.flags & DeclFlag.Abstract) !== 0;

/** Requires a type to have all that its bases in the repository leave abstract. */
export function checkComplete(x: Inspection, rules: Inheritance, at: Range, type: DeclaredType): void {
  const { ev } = x;
  const ancestors = ancestorsOf(ev, type);
  for (const wanted of membersIn(ev, ancestors).filter((each) => isAbstract(each) && each.decl.file.isOurs)) {
    const { name, parent } = wanted.decl;
    const offered = membersIn(ev, ancestors, name).filter((each) => !isAbstract(each));
    const holds = any(offered.map((each) => agrees(x, rules, each, wanted)));
    const [expected, found] = [wanted, offered[0]].map((each) => each && spellMember(x, each));
    const lack = `${type.decl.name || 'this class'} does not implement ${qualified(wanted.decl)}`;
    x.note(at, {
      rule: `implements ${qualified(wanted.decl)} ${wanted.decl.address}`,
      holds,
      isExempt: holds === 'no' && parent!.kind === 'interface' && rules.isOpen(ev, ancestors),
      cause: found ? 'type' : 'missing',
      message: found && found !== expected ? `${lack}: expected ${expected}, found ${found}` : lack,
      ...(found && { expected, found }),
      about: [wanted, ...offered].map(({ decl }) => decl),
    });
  }
}

/** Notes the methods by which a type may implement one from outside the repository. */
export function noteOffers(x: Inspection, at: Range, methods: readonly Decl[]): void {
  const offers = methods.map((decl) => spellMember(x, { decl, env: NO_ENV }));
  x.note(at, { rule: 'offers', holds: 'maybe', cause: 'type', message: '', offers, about: methods });
}

/** The same for a class. `isInterface` tells the interfaces among its own bases that are known only by name. */
export function noteOutsideBases(
  x: Inspection,
  decl: Decl,
  isInterface: (base: Type, index: number) => boolean,
  isOverride: (member: Decl) => unknown,
): void {
  const { ev } = x;
  const self = selfType(ev, decl);
  const outside = ancestorsOf(ev, self).filter((each) => each.kind !== 'named' || !each.decl.file.isOurs);
  const takesAny = basesOf(ev, self).some((base, index) => base.kind !== 'named' && isInterface(base, index));
  const isOffered = (member: Decl) =>
    (isOverride(member) && outside.length > 0) ||
    (member.flags & DeclFlag.Exported &&
      !(member.flags & DeclFlag.Static) &&
      (takesAny || membersIn(ev, outside, member.name).length > 0));
  noteOffers(
    x,
    nameRange(decl),
    ev.view.children(decl).filter((each) => each.kind === 'method' && isOffered(each)),
  );
}

/** Requires a member that says it overrides one to do so. */
export function checkOverride(x: Inspection, rules: Inheritance, member: Decl): void {
  const { ev } = x;
  const ancestors = ancestorsOf(ev, selfType(ev, member.parent!));
  const own = { decl: member, env: NO_ENV };
  const inherited = membersIn(ev, ancestors.slice(1), member.name);
  const isListed = ancestors.every((each) => each.kind === 'named' && each.decl.file.isOurs);
  const holds = any(inherited.map((each) => agrees(x, rules, own, each)));
  const [found, expected] = [own, inherited[0]].map((each) => each && spellMember(x, each));
  const lack = `${qualified(member)} overrides nothing`;
  x.note(nameRange(member), {
    rule: 'overrides',
    holds: holds === 'no' && !isListed && !inherited.some(({ decl }) => decl.file.isOurs) ? 'maybe' : holds,
    cause: expected ? 'type' : 'unimplemented',
    message: expected && expected !== found ? `${lack}: expected ${expected}, found ${found}` : lack,
    ...(expected && { expected, found }),
    about: [member, ...inherited.map(({ decl }) => decl)],
    // A library's base may have the overload that it means.
    needsPrecedent: !isListed,
  });
}

/** Requires a class of the repository to have a constructor that can be called with no arguments. */
export function checkDefaultConstructor(
  x: Inspection,
  at: Range,
  type: Type,
  isPrivate: (decl: Decl) => unknown,
): void {
  if (type.kind !== 'named' || !type.decl.file.isOurs) return;
  const members = partsOf(x.ev, type.decl).flatMap((part) => x.ev.view.children(part));
  const about = members.filter(({ kind }) => kind === 'constructor');
  const callable = about.filter((each) => takesCount(each, 0));
  const isHidden = callable.length > 0 && callable.every(isPrivate);
  if (about.length === 0 || (callable.length > 0 && !isHidden)) return;
  const fault = isHidden ? 'is private' : 'needs arguments';
  const message = `the constructor of ${type.decl.name}, which is called implicitly, ${fault}`;
  x.note(at, {
    rule: `constructs ${type.decl.name}`,
    holds: 'no',
    cause: isHidden ? 'visibility' : 'missing',
    message,
    about,
  });
}
