// The members of objects: declared ones, those that a trait expects, and those that magic methods stand for.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, uniqueBy } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { DeclFlag, isFailure } from '../../model/kinds.ts';
import { Form, Meaning, MIXIN, PhpField, PhpFlag } from '../../../workers/languages/php/terms.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import {
  bound,
  BUILTIN,
  lazilyTyped,
  MEMBER_NOT_FOUND,
  NAME_NOT_FOUND,
  RECEIVER_UNKNOWN,
  withTargets,
  withType,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { declaredType, typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, envOf, selfType, substitute } from '../../resolve/evaluator/generics.ts';
import { NEVER, SELF, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { basesOf, declaredMember, findMember, memberWalk } from '../../resolve/kit/members.ts';
import type { Members } from '../../resolve/rules.ts';
import { casesOf, heirsNamed, heirsOf, isTrait, lineage } from './classes.ts';
import { laravelMember } from './laravel.ts';

const hasTargets = ({ targets }: Binding): boolean => targets.length > 0;

/** A class of a model has all its members, unless a base says otherwise. */
function modelMember(ev: Evaluator, type: DeclaredType, name: string, space: number, self: Type): Binding {
  const own = declaredMember(ev, type, name, space, self);
  if (own !== NAME_NOT_FOUND) return own;
  const inherited = basesOf(ev, type).map((base) => findMember(ev, base, name, space, self));
  return inherited.find(hasTargets) ?? (inherited.includes(BUILTIN) ? BUILTIN : MEMBER_NOT_FOUND);
}

function special(ev: Evaluator, type: Type, name: string, space: number, self: Type): Binding | undefined {
  if (type.kind === 'named') return type.decl.file.isModel ? modelMember(ev, type, name, space, self) : undefined;
  if (type.kind === 'primitive') return type === NEVER || type === SELF ? RECEIVER_UNKNOWN : MEMBER_NOT_FOUND;
  if (type.kind !== 'applied') return undefined;
  if (type.name === Form.Parent) return findMember(ev, type.args[0]!, name, space, type.args[1]);
  return type.name === Form.Builtin ? BUILTIN : MEMBER_NOT_FOUND;
}

const walk = memberWalk(special);

/** What a trait only asks for may come from a parent, or from another trait. */
export const find: Members['find'] = (ev, receiver, name, space, self) => {
  const found = walk(ev, receiver, name, space, self);
  const decl = found.targets[0]?.decl;
  if (!decl || !(decl.flags & DeclFlag.Abstract) || !isTrait(decl.parent!) || receiver.kind !== 'named') return found;
  const all = classesIn(ev, receiver).map((each) => declaredMember(ev, each, name, space, self ?? receiver));
  return all.find(({ targets }) => targets[0] && !(targets[0].decl.flags & DeclFlag.Bodiless)) ?? found;
};

/** The names of methods, by their lower case. */
const methodsOf = shared(new Map(), (ev: Evaluator, decl: Decl): ReadonlyMap<string, string> => {
  const methods = ev.view.children(decl).filter(({ space }) => space === Meaning.Function);
  return new Map(methods.map(({ name }) => [name.toLowerCase(), name]));
});

const classesIn = (ev: Evaluator, type: Type): DeclaredType[] =>
  lineage(ev, type).filter((each): each is DeclaredType => each.kind === 'named');

/** The name of a method is not sensitive to case. */
function inAnyCase(ev: Evaluator, type: Type, name: string): Binding | undefined {
  const lower = name.toLowerCase();
  const [written] = flatMap(classesIn(ev, type), ({ decl }) => methodsOf(ev, decl).get(lower) ?? []);
  return written === undefined ? undefined : findMember(ev, type, written);
}

/** With more, the list says nothing about any one of them. */
const MAX_HOSTS = 64;

/** A trait's code runs in the classes that use it, and may ask for what those have. */
function inHosts(ev: Evaluator, { decl }: DeclaredType, name: string, space: number): Binding {
  const found = heirsOf(ev, decl).map((host) => findMember(ev, selfType(ev, host), name, space));
  const targets = uniqueBy(
    flatMap(found, (each) => each.targets),
    (each) => each.decl,
  );
  if (targets.length === 0 || targets.length > MAX_HOSTS) return RECEIVER_UNKNOWN;
  return bound(targets, () => ev.types.union(found.filter(hasTargets).map((each) => typeOfBinding(ev, each, space))));
}

function inMixins(ev: Evaluator, type: Type, name: string, space: number): Binding | undefined {
  for (const each of classesIn(ev, type)) {
    for (const mixin of ev.view.child(each.decl, MIXIN)) {
      const found = findMember(ev, substitute(ev, declaredType(ev, mixin), envOf(each)), name, space, type);
      if (hasTargets(found)) return found;
    }
  }
  return undefined;
}

const MAGIC = { [Meaning.Function]: ['__call', '__callStatic'], [Meaning.Property]: ['__get', '__set'] };

/** What an object does about a member that it does not declare. */
function undeclared(ev: Evaluator, file: SourceFile, type: Type, name: string, space: number): Binding | undefined {
  if (type.kind === 'applied' && type.name === Form.Parent) return undeclared(ev, file, type.args[0]!, name, space);
  if (type.kind !== 'named' && type.kind !== 'intersection') return undefined;
  const found =
    (space === Meaning.Function ? inAnyCase(ev, type, name) : undefined) ??
    laravelMember(ev, file, type, name, space) ??
    inMixins(ev, type, name, space);
  if (found) return found;
  if (type.kind === 'named' && isTrait(type.decl) && type.decl.file.isOurs) return inHosts(ev, type, name, space);
  const isMagic = MAGIC[space as keyof typeof MAGIC]?.some((each) => hasTargets(findMember(ev, type, each)));
  return isMagic ? RECEIVER_UNKNOWN : undefined;
}

/** A `@method` or a `@property` gives the type. What runs is the member of a base, or what a framework finds. */
function behindDocumented(
  ev: Evaluator,
  file: SourceFile,
  found: Binding,
  type: Type,
  { name, space }: ExprOf<'member'>,
): Binding {
  const bases = basesOf(ev, selfType(ev, found.targets[0]!.decl.parent!));
  const real =
    bases.map((base) => findMember(ev, base, name, space)).find(hasTargets) ??
    laravelMember(ev, file, type, name, space);
  const added = real?.targets.filter(({ decl }) => decl.file.isOurs) ?? [];
  if (added.length === 0) return found;
  return withType(withTargets(found, [...found.targets, ...added]), () => typeOfBinding(ev, found, space));
}

const memberOf: Members['access'] = (ev, file, expr, receiver) => {
  const { name, space } = expr;
  const found = findMember(ev, receiver, name, space);
  if (!file.isOurs) return found;
  const [first] = found.targets;
  if (first && first.decl.flags & PhpFlag.Documented)
    return behindDocumented(ev, file, found, apparent(ev, receiver), expr);
  if (first && receiver.kind !== 'union') return found;
  // Each member of a union answers for itself.
  const lacking = casesOf(ev, receiver).filter((each) => !first || !hasTargets(findMember(ev, each, name, space)));
  const others = flatMap(lacking, (each) => undeclared(ev, file, each, name, space) ?? []);
  const all = [found, ...others].filter(hasTargets);
  if (all.length > 1)
    return bound(
      flatMap(all, (each) => each.targets),
      () => ev.types.union(all.map((each) => typeOfBinding(ev, each, space))),
    );
  return all[0] ?? others.find(({ outcome }) => outcome && isFailure(outcome)) ?? others[0] ?? found;
};

const isOverridden = sharedPair(false, (ev: Evaluator, name: string, type: Type): boolean => {
  const full = type.kind === 'named' ? PhpField.fullName.of(type.decl) : type.kind === 'external' ? type.name : '';
  const has = (heir: Decl) => ev.view.child(heir, name).some(({ flags }) => flags & DeclFlag.Virtual);
  return full !== '' && heirsNamed(ev, full).some(has);
});

/** A library's method is no symbol, so nothing leads from it to a class of the repository that overrides it. */
export const access: Members['access'] = (ev, file, expr, receiver) => {
  const found = memberOf(ev, file, expr, receiver);
  if (!file.isOurs || expr.space !== Meaning.Function || found.targets.some(({ decl }) => decl.file.isOurs))
    return found;
  const isOpen =
    !isFailure(found.outcome ?? 'bound') && casesOf(ev, receiver).some((each) => isOverridden(ev, expr.name, each));
  const isStatic = (found.targets[0]?.decl.flags ?? 0) & DeclFlag.Static;
  return isOpen && !isStatic ? lazilyTyped(() => typeOfBinding(ev, found), 'receiver type unknown') : found;
};
