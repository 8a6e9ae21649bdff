// Groups of examples. A group inherits from the one around it, and has what it and the suite's config mix in.
import { EVERY_GROUP, Key, RbField, RbFlag, Side } from '../../../workers/languages/ruby/terms.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, unique } from '../../model/collections.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { DeclFlag, Space } from '../../model/kinds.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import {
  BUILTIN,
  external,
  NAME_NOT_FOUND,
  RECEIVER_UNKNOWN,
  withType,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { bindDecls } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { mixedBy, mixture } from './ancestry.ts';
import { OBJECT, pathOf } from './constants.ts';
import { boundTo, firstIn, methodAt } from './methods.ts';
import { applicationOf } from './programs.ts';
import { instanceOf } from './results.ts';
import { OBJECT_METHODS, SUITE_METHOD } from './standard.ts';

/** A group and those that it inherits from. A shared group inherits from wherever it is used. */
export function groupsAround(group: Decl): Decl[] {
  const groups = [group];
  for (let at = group; !(at.flags & RbFlag.Shared) && at.parent!.flags & RbFlag.Group; at = at.parent!)
    groups.push(at.parent!);
  return groups;
}

/** Of the declarations under a key, the one that a file can mean. */
export function soleFor(ev: Evaluator, file: SourceFile, decls: readonly Decl[]): Binding {
  const own =
    decls.length > 1 ? decls.filter((each) => applicationOf(ev, each.file) === applicationOf(ev, file)) : decls;
  return own.length === 1 ? boundTo(own) : decls.length > 0 ? RECEIVER_UNKNOWN : NAME_NOT_FOUND;
}

export function sharedGroup(ev: Evaluator, user: Decl, title: string): Binding {
  const all = ev.view.published(Key.shared(title));
  if (title.startsWith(':')) {
    // A config's note stands for the context that it names.
    const tagged = flatMap(all, (decl) =>
      decl.kind === 'wildcard' ? ev.bind(decl.file, decl.type).targets.map((each) => each.decl) : decl,
    );
    return tagged.length > 0 ? boundTo(tagged) : NAME_NOT_FOUND;
  }
  for (let outer: Decl | undefined = user; outer; outer = outer.parent) {
    const own = all.findLast(({ parent }) => parent === outer);
    if (own) return boundTo([own]);
  }
  return soleFor(
    ev,
    user.file,
    all.filter(({ parent }) => !(parent!.flags & RbFlag.Group)),
  );
}

/** From the modules and the shared groups that a group takes in. */
function mixedInto(ev: Evaluator, group: Decl, name: string): Binding | undefined {
  for (const mixin of ev.view.child(group, '*').toReversed()) {
    const targets =
      mixin.type === NO_EXPR || mixin.flags & DeclFlag.Static ? [] : ev.bind(mixin.file, mixin.type).targets;
    for (const { decl } of targets) {
      const found =
        decl.flags & RbFlag.Group
          ? ownMember(ev, name, decl)
          : firstIn(ev, mixture(ev, mixedBy(ev, mixin) + Side.Instance), name);
      if (found) return found;
    }
  }
  return undefined;
}

/** What a group has without inheriting it. */
const ownMember = sharedPair(undefined, (ev: Evaluator, name: string, group: Decl): Binding | undefined => {
  const own = ev.view
    .child(group, name)
    .findLast(({ kind, flags }) => kind !== 'test' && kind !== 'namespace' && !(flags & DeclFlag.Static));
  return own ? bindDecls(ev, [own], Space.Value) : mixedInto(ev, group, name);
});

/** What a group's own method of a name stands in front of. */
export function hiddenInGroup(ev: Evaluator, group: Decl, name: string): readonly Decl[] {
  const found = mixedInto(ev, group, name) ?? inGroups(ev, groupsAround(group).slice(1), name);
  return found?.targets.map(({ decl }) => decl) ?? configured(ev, name);
}

function inGroups(ev: Evaluator, groups: readonly Decl[], name: string): Binding | undefined {
  for (const group of groups) {
    const found = ownMember(ev, name, group);
    if (found) return found;
  }
  return undefined;
}

/** The methods of the modules that a suite's config includes. Which groups get which is not looked at. */
const configured = shared([], (ev: Evaluator, name: string): readonly Decl[] => {
  const holders = ev.view.published(Key.mixin(EVERY_GROUP)).map((mixin) => mixedBy(ev, mixin) + Side.Instance);
  return unique(
    flatMap(holders, (holder) => firstIn(ev, mixture(ev, holder), name)?.targets.map(({ decl }) => decl) ?? []),
  );
});

function describedBy(ev: Evaluator, groups: readonly Decl[]): Type {
  const group = groups.find((each) => RbField.owner.of(each) !== NO_EXPR);
  return group ? ev.type(group.file, RbField.owner.of(group)) : UNKNOWN;
}

export function groupMember(ev: Evaluator, { kind, decl }: DeclaredType, name: string): Binding {
  const groups = groupsAround(decl);
  const outermost = groups.at(-1)!;
  const isStatic = kind === 'static';
  const own = isStatic
    ? flatMap(groups, (group) => ev.view.child(group, name).filter(({ flags }) => flags & DeclFlag.Static)).slice(0, 1)
    : [];
  const found = isStatic ? (own.length > 0 ? boundTo(own) : undefined) : inGroups(ev, groups, name);
  if (found) return found;
  if (outermost.parent!.kind === 'class')
    return methodAt(ev, pathOf(ev, outermost.parent!) + (isStatic ? Side.Class : Side.Instance), name);
  const isShared = (outermost.flags & RbFlag.Shared) !== 0;
  const helpers = isStatic ? [] : configured(ev, name);
  if (helpers.length > 0) return soleFor(ev, decl.file, helpers);
  const global = firstIn(ev, mixture(ev, OBJECT + Side.Instance), name);
  if (global || OBJECT_METHODS.has(name)) return global ?? BUILTIN;
  // Whoever uses a shared group may define any name for it that is a noun.
  if (!SUITE_METHOD.test(name) || (isShared && /^(subject|response|request|page|output)$/.test(name)))
    return RECEIVER_UNKNOWN;
  return withType(external(ev.types.external('rspec', name)), () => {
    if (name === 'described_class') return describedBy(ev, groups);
    if (name === 'subject') return instanceOf(ev, describedBy(ev, groups));
    return /^(expect|allow|is_expected)/.test(name)
      ? ev.types.primitive('RSpec::Expectations::ExpectationTarget')
      : UNKNOWN;
  });
}
