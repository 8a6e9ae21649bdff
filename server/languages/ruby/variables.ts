// Instance variables. One name is one symbol in a class and all that it inherits, and holds whatever any of them assigns.
import { RbFlag } from '../../../workers/languages/ruby/terms.ts';
import type { Decl } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import {
  bound,
  MEMBER_NOT_FOUND,
  RECEIVER_UNKNOWN,
  targetOf,
  withType,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { ancestry, holderOf, isUnlisted } from './ancestry.ts';
import { groupsAround } from './groups.ts';
import { definersBelow, definersOf } from './methods.ts';
import { casesOf, holderOfType, isGroup } from './values.ts';

const isField = ({ kind }: Decl): boolean => kind === 'field';

/** Nearest first. A writer that `attr_writer` makes is among them, with no type. */
function assignments(ev: Evaluator, holder: string, name: string): Decl[] {
  const definers = definersOf(ev, name);
  return flatMap(ancestry(ev, holder), (each) => (isUnlisted(each) ? undefined : definers.get(each)) ?? []);
}

export function findVariable(ev: Evaluator, self: Type, name: string): Binding {
  const [type, other] = casesOf(self);
  const holder = type && !other ? holderOfType(ev, type) : undefined;
  if (!holder) return RECEIVER_UNKNOWN;
  const own = isGroup(type!)
    ? flatMap(groupsAround(type.decl), (group) => ev.view.child(group, name))
    : assignments(ev, holder, name);
  const all = isGroup(type!) ? own : [...own, ...definersBelow(ev, holder, name)];
  const valueOf = () => (all.length > 0 ? ev.types.union(all.map((decl) => declaredType(ev, decl))) : UNKNOWN);
  const home = own.findLast(isField);
  if (home) return bound([targetOf(home)], valueOf);
  return withType(all.some(isField) || isGroup(type!) ? RECEIVER_UNKNOWN : MEMBER_NOT_FOUND, valueOf);
}

export function homeOfVariable(ev: Evaluator, decl: Decl): Decl {
  const { parent, name } = decl;
  const all =
    parent!.flags & RbFlag.Group
      ? flatMap(groupsAround(parent!), (group) => ev.view.child(group, name))
      : assignments(ev, holderOf(ev, decl), name);
  const top = all.findLast(isField) ?? decl;
  return top === decl ? top : ev.memo.nested(() => homeOfVariable(ev, top));
}
