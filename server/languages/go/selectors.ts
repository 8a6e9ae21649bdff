// What `x.f` selects: the field or method at the shallowest depth of embedding, if there is just one.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, unique } from '../../model/collections.ts';
import type { ExprId } from '../../model/expr.ts';
import { GoFlag, GoKey, isExportedName, Operator } from '../../../workers/languages/go/terms.ts';
import { Space } from '../../model/kinds.ts';
import {
  bound,
  MEMBER_NOT_FOUND,
  RECEIVER_UNKNOWN,
  withType,
  type Binding,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import { declaredType, typeOfTarget } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent } from '../../resolve/evaluator/generics.ts';
import { isObject } from '../../resolve/kit/fit.ts';
import { declaredMember, denoted } from '../../resolve/kit/members.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import { alternatives, declaresAlias, UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { DeclField } from '../../model/declaration.ts';
import { buildTogether, headerOf, isCompiledFor, visibleFrom } from './builds.ts';
import { depthsOf, isAmbiguous, sourcesOf, type Offer, type Source } from './embedding.ts';
import { FOREIGN, isInterface, pointee } from './forms.ts';
import { importPathOf, isPartial } from './installed.ts';
import { isPackage, outside, packageMember, publishedIn } from './packages.ts';

/** The names that a type's methods may be declared on: its own and its aliases'. */
const receiverNames = shared([], (ev: Evaluator, type: Decl): readonly string[] => {
  if (type.parent?.kind !== 'module' || type.kind === 'interface') return [];
  const aliases = publishedIn(ev, headerOf(type.file).dir, GoKey.aliases(headerOf(type.file).packageName, type.name));
  const isSame = (alias: Decl) =>
    alternatives(declaredType(ev, alias)).some((each) => isObject(each) && each.decl === type);
  return unique([type, ...aliases.filter(isSame)].map(({ name }) => name));
});

/** The methods that have a type as their receiver; with `name`, only those of that name. */
export function methodsOf(ev: Evaluator, type: Decl, name?: string): Decl[] {
  const pkg = headerOf(type.file).packageName;
  const keyOf = (receiver: string) => (name ? GoKey.method(pkg, receiver, name) : GoKey.methods(pkg, receiver));
  const methods = flatMap(receiverNames(ev, type), (each) => publishedIn(ev, headerOf(type.file).dir, keyOf(each)));
  return methods.filter(({ file }) => buildTogether(type.file, file));
}

export function ownMembers(ev: Evaluator, { decl: owner }: DeclaredType, name: string): readonly Decl[] {
  const written = ev.view.child(owner, name).filter(({ kind }) => kind === 'field' || kind === 'method');
  return written.length > 0 ? written : methodsOf(ev, owner, name);
}

/** The types that a method's receiver names. */
export const receiversOf = shared([], (ev: Evaluator, method: Decl): readonly Decl[] =>
  flatMap(alternatives(apparent(ev, ev.type(method.file, DeclField.owner.of(method)))), (each) =>
    each.kind === 'named' && !declaresAlias(each.decl) ? [each.decl] : [],
  ),
);

/** An embedded field has no symbol of its own: its name is that of its type, and changes with it. */
function embeddedTargets(ev: Evaluator, field: Decl): readonly Target[] {
  let id: ExprId = field.type;
  for (;;) {
    const expr = field.file.facts.expr(id);
    if (expr.op !== 'applied' && (expr.op !== 'operator' || expr.name !== Operator.Instantiate)) break;
    id = expr.args[0]!;
  }
  return ev.bind(field.file, id).targets;
}

/** The members of a name that one type declares, as far as a file can see them. */
export function declaredIn(
  ev: Evaluator,
  from: SourceFile | undefined,
  type: DeclaredType,
  name: string,
): readonly Target[] {
  if (from && !isExportedName(name) && headerOf(from).dir !== headerOf(type.decl.file).dir) return [];
  const { targets } = declaredMember(ev, type, name, Space.Value, type);
  if (targets[0]?.decl.qualifier === '') return targets;
  const visible = visibleFrom(
    from,
    targets.map(({ decl }) => decl),
  );
  return targets.filter(({ decl }) => visible.includes(decl));
}

export function bindMembers(ev: Evaluator, from: SourceFile | undefined, all: readonly Target[]): Binding {
  const built = from && all.length > 1 ? all.filter(({ decl }) => buildTogether(from, decl.file)) : all;
  const found = built.length > 0 ? built : all;
  if (found.length === 1 && !(found[0]!.decl.flags & GoFlag.Embedded)) return bound(found);
  return bound(
    flatMap(found, (each) => (each.decl.flags & GoFlag.Embedded ? embeddedTargets(ev, each.decl) : each)),
    () => ev.types.union(found.map((each) => typeOfTarget(ev, each))),
  );
}

/** What an installed type seems to lack may be in another version of it, and is not the repository's in any. */
export function asForeign(ev: Evaluator, type: Type, name: string): Binding | undefined {
  if (!isObject(type) || type.decl.file.origin !== 'dependency' || !isExportedName(name)) return undefined;
  return withType(outside(ev.types.external(importPathOf(headerOf(type.decl.file).dir), name)), () => UNKNOWN);
}

/** The answer for a type whose members cannot all be listed; undefined for any other. */
function unlisted(ev: Evaluator, type: Type, name: string): Binding | undefined {
  if (type === UNKNOWN) return RECEIVER_UNKNOWN;
  if (type.kind === 'applied' && type.name === FOREIGN) {
    const binding = unlisted(ev, type.args[0]!, name);
    return binding && withType(binding, () => UNKNOWN);
  }
  if (isObject(type) && isPartial(ev, headerOf(type.decl.file).dir)) return asForeign(ev, type, name);
  if (type.kind !== 'external' || !(isExportedName(name) || type.package === 'C')) return undefined;
  return outside(ev.types.external(type.package, name));
}

const isVariant = (a: Decl, b: Decl): boolean =>
  a.name === b.name && a.file !== b.file && headerOf(a.file).dir === headerOf(b.file).dir;

/** An interface may repeat a method of one that it embeds; the first that declares it counts. */
function offeredBy(ev: Evaluator, from: SourceFile | undefined, sources: readonly Source[], name: string): Target[] {
  const targets: Target[] = [];
  for (const { type, fieldsOnly } of sources) {
    if (!isObject(type) || (isInterface(type) && targets.some(({ decl }) => !isVariant(decl.parent!, type.decl))))
      continue;
    for (const target of declaredIn(ev, from, type, name))
      if (!fieldsOnly || target.decl.kind === 'field') targets.push(target);
  }
  return targets;
}

/** The member that a type has without promotion, if it has just one of that name. Nearly every selector names such a one. */
const onlyMember = sharedPair(undefined, (ev: Evaluator, receiver: Type, name: string): Binding | undefined => {
  const targets = offeredBy(ev, undefined, sourcesOf(ev, denoted(ev, receiver)), name);
  const isPlain = targets.length === 1 && !(targets[0]!.decl.flags & GoFlag.Embedded);
  return isPlain ? bound(targets) : undefined;
});

const canSee = (from: SourceFile, { name, file, qualifier }: Decl): boolean =>
  file === from ||
  ((isExportedName(name) || headerOf(from).dir === headerOf(file).dir) &&
    (qualifier === '' || isCompiledFor(from, file)));

export function select(
  ev: Evaluator,
  from: SourceFile | undefined,
  receiver: Type,
  name: string,
  space: number,
): Binding {
  if (receiver === UNKNOWN || receiver.kind === 'external') return unlisted(ev, receiver, name) ?? MEMBER_NOT_FOUND;
  if (isPackage(receiver)) return packageMember(ev, from, receiver.value, name, space);
  const only = onlyMember(ev, receiver, name);
  if (only && (!from || canSee(from, only.targets[0]!.decl))) return only;
  let otherwise: Binding | undefined;
  for (const candidates of depthsOf(ev, denoted(ev, receiver))) {
    const offers: Offer[] = [];
    for (const { sources, route } of candidates) {
      const targets = offeredBy(ev, from, sources, name);
      if (targets.length > 0) offers.push({ targets, route });
      else
        for (const { type } of sources)
          if (otherwise !== RECEIVER_UNKNOWN) otherwise = unlisted(ev, type, name) ?? otherwise;
    }
    if (offers.length === 1) return bindMembers(ev, from, offers[0]!.targets);
    if (offers.length === 0) continue;
    if (isAmbiguous(offers)) return MEMBER_NOT_FOUND;
    const built = offers.filter(({ route }) => !from || route.every((file) => buildTogether(from, file)));
    return bindMembers(
      ev,
      from,
      flatMap(built.length > 0 ? built : offers, ({ targets }) => targets),
    );
  }
  return otherwise ?? asForeign(ev, pointee(ev, denoted(ev, receiver)), name) ?? MEMBER_NOT_FOUND;
}
