// Which methods override which: by signature, after the type arguments of the supertype are put in.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import type { ExprOf } from '../../model/expr.ts';
import { DeclFlag, isTypeKind } from '../../model/kinds.ts';
import { JavaField, JavaFlag, Meaning } from '../../../workers/languages/java/terms.ts';
import { relationsOfEach } from '../../resolve/abandoned.ts';
import { NO_ENV } from '../../resolve/evaluator/binding.ts';
import { lookalikesIn } from '../../resolve/evaluator/crowds.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { envOf, selfType } from '../../resolve/evaluator/generics.ts';
import { basesOf } from '../../resolve/kit/members.ts';
import type { Relation } from '../../resolve/rules.ts';
import type { DeclaredType } from '../../resolve/evaluator/types.ts';
import { NONE } from '../../model/collections.ts';
import { asInstanceOf, lineage } from './forms.ts';
import { classMember, hasSameSignature, isAccessible } from './members.ts';

/** The field of a generated accessor. */
export function fieldOf(accessor: Decl): Decl | undefined {
  const { flags, file } = accessor;
  return flags & JavaFlag.Accessor
    ? file.decls[(file.facts.expr(JavaField.field.of(accessor)) as ExprOf<'declaration'>).decl]
    : undefined;
}

export function overrides(ev: Evaluator, member: Decl, inherited: Decl): boolean {
  if (member.kind !== 'method' || member.flags & DeclFlag.Static || !inherited.file.isOurs) return false;
  if (!(inherited.flags & DeclFlag.Virtual) || !isAccessible(member.file, inherited)) return false;
  const owner = asInstanceOf(ev, selfType(ev, member.parent!), inherited.parent!);
  // A method may also override the erasure of a generic one.
  const envs = owner ? [envOf(owner), NO_ENV] : [];
  return envs.some((env) => hasSameSignature(ev, { decl: member, env: NO_ENV }, { decl: inherited, env }));
}

/** In `class C extends B implements I`, a method of B may implement one of I, which B knows nothing of. */
export function* inheritedImplementations(ev: Evaluator, type: DeclaredType): Iterable<Relation> {
  const [superclass] = basesOf(ev, type);
  if (superclass?.kind !== 'named' || superclass.decl.kind !== 'class') return;
  for (const base of lineage(ev, type)) {
    if (base === type || base.kind !== 'named' || !base.decl.file.isOurs) continue;
    if (asInstanceOf(ev, superclass, base.decl)) continue;
    for (const decl of ev.view.children(base.decl)) {
      if (!(decl.flags & DeclFlag.Virtual)) continue;
      const { targets } = classMember(ev, type, decl.name, Meaning.Method);
      const from = lookalikesIn(ev, targets, decl).find((each) =>
        hasSameSignature(ev, each, { decl, env: envOf(base) }),
      )?.decl;
      if (from?.parent!.kind === 'class' && from.parent !== type.decl)
        yield { at: type.decl, from, kind: 'overrides', to: decl };
    }
  }
}

function* accessorImplementations(ev: Evaluator, accessor: Decl, field: Decl): Iterable<Relation> {
  for (const base of basesOf(ev, selfType(ev, accessor.parent!))) {
    for (const { decl } of classMember(ev, base, accessor.name, Meaning.Method).targets)
      if (overrides(ev, accessor, decl)) yield { at: field, kind: 'overrides', to: decl };
  }
}

export const relations = (ev: Evaluator, file: SourceFile): Iterable<Relation> =>
  relationsOfEach(ev, file, file.decls, (decl) => {
    const field = fieldOf(decl);
    if (field) return accessorImplementations(ev, decl, field);
    return isTypeKind(decl.kind) && decl.bases.length > 1 ? inheritedImplementations(ev, selfType(ev, decl)) : NONE;
  });
