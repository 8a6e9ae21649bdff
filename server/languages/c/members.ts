// The members of structs and classes, and of namespaces.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { Space } from '../../model/kinds.ts';
import { CFlag, plainName, Wildcard } from '../../../workers/languages/c/terms.ts';
import { bound, RECEIVER_UNKNOWN, targetOf, typed, type Binding } from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { envOf, expand, substitute } from '../../resolve/evaluator/generics.ts';
import { findMember } from '../../resolve/kit/members.ts';
import { shared } from '../../resolve/database/memo.ts';
import { isDeclared, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { macrosFor, targetsOf } from './globals.ts';
import { completed, isRecord, partsOf } from './linkage.ts';
import { lookupIn } from './lookup.ts';
import { pathOfType } from './namespaces.ts';
import { specializationsOf, specialized } from './specializations.ts';

/** The bodies of a type, with the plain enums in them and the macros that declare fields for them. */
const holdersOf = shared([], (ev: Evaluator, owner: Decl): readonly Decl[] => {
  const holders = new Set(partsOf(ev, owner));
  for (const holder of holders) {
    const sources = ev.view.child(holder, Wildcard.Members).map(({ type }) => type);
    // A macro that is only another macro's name.
    if (holder.kind === 'macro') sources.push(holder.type);
    for (const source of sources) {
      if (holder.file.facts.expr(source).op === 'unknown') continue;
      for (const { decl } of ev.bind(holder.file, source).targets)
        if (decl.kind === 'macro' || decl.kind === 'enum') holders.add(decl);
    }
  }
  return [...holders];
});

const isMember = ({ kind, flags, qualifier }: Decl): boolean =>
  kind !== 'type-parameter' && !(flags & CFlag.Specialization) && qualifier === '';

export function ownMembers(ev: Evaluator, owner: DeclaredType, name: string, space: number): readonly Decl[] {
  const found = flatMap(holdersOf(ev, owner.decl), (holder) => ev.view.child(holder, name));
  return found.length === 0
    ? found
    : found.filter((decl) => decl.space & space && isMember(decl)).map((decl) => completed(ev, decl));
}

export function member(ev: Evaluator, receiver: Type, name: string, space: number): Binding | undefined {
  if (!isDeclared(receiver) || !isRecord(receiver.decl)) return undefined;
  const { decl } = receiver;
  // A class has its own name as a member, which is how a derived class finds its base's.
  if (plainName(decl.name) === name && space & Space.Type) {
    const env = envOf(receiver);
    if (!(decl.flags & CFlag.Specialization)) return bound([targetOf(decl, env)]);
    // In a specialization it may also be the template's.
    const targets = [targetOf(decl, env), ...ev.bind(decl.file, decl.type).targets];
    return bound(targets, () => substitute(ev, declaredType(ev, decl), env));
  }
  const chosen = specialized(ev, receiver);
  return chosen === receiver ? undefined : findMember(ev, chosen, name, space);
}

export function access(ev: Evaluator, file: SourceFile, { name, space }: ExprOf<'member'>, receiver: Type): Binding {
  const found = findMember(ev, receiver, name, space);
  if (found.targets.length > 0) return found;
  const type = expand(ev, receiver);
  const path = pathOfType(type);
  if (path !== undefined) return lookupIn(ev, file, path, name, space);
  const asValue = space & Space.Value ? undefined : findMember(ev, type, name, Space.Value);
  if (asValue?.targets.length) return asValue;
  const macros = macrosFor(ev, file, name, false).filter(({ flags }) => !(flags & CFlag.FunctionLike));
  if (macros.length > 0) return bound(targetsOf(macros));
  // It depends on a template's or a macro's argument, and is looked up again once that is known.
  const later = ev.types.applied('member', [
    receiver,
    ev.types.primitive('name', name),
    ev.types.primitive('int', `${space}`),
  ]);
  const mayBeSpecialized =
    isDeclared(type) && type.decl.typeParams.length > 0 && specializationsOf(ev, type.decl).length > 0;
  if (type.generic && (!isDeclared(type) || mayBeSpecialized)) return typed(later, 'receiver type unknown');
  return mayBeSpecialized ? RECEIVER_UNKNOWN : found;
}
