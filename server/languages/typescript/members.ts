// The members of modules, primitives, functions and other types that have no declaration to look in.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { DeclFlag, isMemberKind, Space } from '../../model/kinds.ts';
import { INDEX_MEMBER, TsField, TsFlag } from '../../../workers/languages/typescript/terms.ts';
import { abandonRelations } from '../../resolve/abandoned.ts';
import {
  bound,
  BUILTIN,
  lazilyTyped,
  MEMBER_NOT_FOUND,
  NAME_NOT_FOUND,
  RECEIVER_UNKNOWN,
  typed,
  withType,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { bindDecls, typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, applyArguments, instanceWith, ownParameters, substitute } from '../../resolve/evaluator/generics.ts';
import { ancestorsOf, basesOf, declaredMember, findMember, writtenIn } from '../../resolve/kit/members.ts';
import { TOO_COMPLEX } from '../../resolve/database/memo.ts';
import type { Relation } from '../../resolve/rules.ts';
import { resultOf, signaturesOf } from '../../resolve/evaluator/signatures.ts';
import {
  innerTypes,
  isDeclared,
  isModelled,
  UNKNOWN,
  type CompoundType,
  type DeclaredType,
  type PrimitiveType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { addedStatic, externalMember, hostMember } from './additions.ts';
import { annotationOf, NEW_CALL } from './calls.ts';
import { conformances } from './fills.ts';
import { asArray, isSpread, tupleParts } from './lists.ts';
import { isMapped, mappedMember, memberNamesOf } from './mapped.ts';
import { partsOf } from './merging.ts';
import { AUTO_IMPORTS, autoImportsMember } from './nuxt.ts';
import { exportOf, isExport, isVisible } from './scopes.ts';
import { hostBinding, standard } from './standard.ts';
import { projectsOf } from './tsconfig.ts';
import { casesOf, isNullish, UNTYPED } from './unions.ts';
import { handlersIn, LOADED, loadedMember } from './rpc.ts';

/** A generic of a package or of the platform, applied to types that may come back out of it. */
export const FOREIGN = 'foreign';

const OBJECT_MEMBERS =
  /^(toString|toLocaleString|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable|__proto__)$/;
const FUNCTION_MEMBERS = /^(name|length|prototype|bind|call|apply|displayName|defaultProps|propTypes)$/;
/** Models that are complete, so that a subclass which lacks a member does not seem to inherit it. */
const COMPLETE = new Set(['Error', 'ThisType', 'Component', 'PureComponent']);

export function ownMembers(ev: Evaluator, owner: DeclaredType, name: string): readonly Decl[] {
  const all = writtenIn(ev, owner, name);
  if (all.length === 0) return all;
  return all.filter((decl) => {
    // A class object has only the static members, and an instance only the others.
    const isOnClass = !!(decl.flags & DeclFlag.Static) || decl.parent!.kind === 'namespace';
    if (owner.decl.kind === 'class' && decl.kind !== 'constructor' && isOnClass !== (owner.kind === 'static'))
      return false;
    if (decl.parent!.kind === 'namespace') return isExport(decl);
    return isVisible(decl) && (isMemberKind(decl.kind) || decl.kind === 'constructor');
  });
}

/** What assignments and a namespace of the same name gave a function. */
function functionMember(ev: Evaluator, type: DeclaredType, name: string, space: number): Binding {
  const { decl } = type;
  const annotation = annotationOf(ev, type);
  if (annotation) return findMember(ev, annotation, name, space);
  if (decl.name === '' || decl.kind !== 'function') return BUILTIN;
  if (name === 'prototype') return typed(ev.types.declared('named', decl, type.args), 'builtin');
  const namespaces = ev.view.child(decl.parent!, decl.name).filter(({ kind }) => kind === 'namespace');
  const assigned = ev.view.child(decl, name).filter(({ flags }) => flags & DeclFlag.Static);
  const found = bindDecls(
    ev,
    [...assigned, ...flatMap(namespaces, (each) => ev.view.child(each, name).filter(isExport))],
    space,
  );
  return found !== NAME_NOT_FOUND ? found : FUNCTION_MEMBERS.test(name) ? BUILTIN : MEMBER_NOT_FOUND;
}

/** In `{ size: 1, ...options }` the member may be either's. */
function replacedMember(ev: Evaluator, literal: DeclaredType, name: string): Binding | undefined {
  if (!ev.view.child(literal.decl, name).some(({ flags }) => flags & TsFlag.Replaceable)) return undefined;
  const own = declaredMember(ev, literal, name, Space.Value, literal);
  const spread = findMember(ev, basesOf(ev, literal)[0]!, name);
  if (spread.targets.length === 0) return own;
  return bound([...own.targets, ...spread.targets], () =>
    ev.types.union([own, spread].map((each) => typeOfBinding(ev, each))),
  );
}

function tupleMember(ev: Evaluator, tuple: CompoundType, name: string): Binding {
  const parts = name === 'length' || /^\d+$/.test(name) ? tupleParts(ev, tuple.parts) : undefined;
  if (!parts || parts.some(isSpread)) return findMember(ev, asArray(ev, tuple), name);
  const found = name === 'length' ? ev.types.primitive('number', String(parts.length)) : parts[Number(name)];
  return found ? typed(found, 'builtin') : MEMBER_NOT_FOUND;
}

function primitiveMember(ev: Evaluator, type: PrimitiveType, name: string): Binding {
  if (type.name === UNTYPED) return typed(type, 'absent');
  if (type.name === 'string') return findMember(ev, standard(ev, 'String'), name);
  if (isNullish(type) || type.name === 'never') return MEMBER_NOT_FOUND;
  return /^(any|unknown|object|self)$/.test(type.name) ? RECEIVER_UNKNOWN : BUILTIN;
}

export function member(ev: Evaluator, receiver: Type, name: string, space: number): Binding | undefined {
  switch (receiver.kind) {
    case 'static': {
      const { decl } = receiver;
      const isModule =
        decl.kind === 'module' ||
        (decl.kind === 'namespace' && partsOf(ev, decl).every(({ kind }) => kind === 'namespace'));
      if (isModule) return exportOf(ev, decl, name, space);
      if (name === 'prototype') return typed(instanceOf(ev, receiver, []), 'builtin');
      return decl.file.isModel ? addedStatic(ev, decl, name) : undefined;
    }
    case 'named':
      if (receiver.decl.kind === 'enum') return BUILTIN;
      if (isModelled(receiver, 'Host')) return hostMember(ev, receiver, name, space);
      if (!receiver.decl.file.isModel || !COMPLETE.has(receiver.decl.name)) return undefined;
      return memberNamesOf(ev, receiver).includes(name) || name === 'constructor' ? undefined : MEMBER_NOT_FOUND;
    case 'shape':
      return receiver.decl.bases.length > 0 ? replacedMember(ev, receiver, name) : undefined;
    case 'primitive':
      if (receiver.name === AUTO_IMPORTS) return autoImportsMember(ev, receiver.value, name, space);
      return receiver.name === LOADED ? loadedMember(ev, receiver, name, space) : primitiveMember(ev, receiver, name);
    case 'tuple':
      return tupleMember(ev, receiver, name);
    case 'union': {
      // The methods of `A[] | B[]` are called as those of `(A | B)[]`.
      const cases = casesOf(ev, receiver).filter((each) => !isNullish(each));
      const areLists = cases.length > 1 && cases.every((each) => each.kind === 'tuple' || isModelled(each, 'Array'));
      return areLists ? findMember(ev, asArray(ev, receiver), name) : undefined;
    }
    case 'function':
      return functionMember(ev, receiver, name, space);
    case 'overloads':
      return findMember(ev, receiver.parts[0]!, name, space);
    case 'external':
      return externalMember(ev, receiver, name, space);
    case 'applied': {
      if (receiver.name !== FOREIGN) return undefined;
      // It may be one of the arguments with some of its members changed, so a member of those stays in doubt.
      const isInDoubt = receiver.args
        .slice(1)
        .some((arg) => findMember(ev, arg, name).targets.some(({ decl }) => decl.file.isOurs));
      const found = findMember(ev, receiver.args[0]!, name);
      if (found.targets.length > 0) return bound(found.targets);
      return isInDoubt ? RECEIVER_UNKNOWN : withType(found, () => UNKNOWN);
    }
    default:
      return isMapped(receiver) ? mappedMember(ev, receiver, name) : undefined;
  }
}

export function access(ev: Evaluator, file: SourceFile, expr: ExprOf<'member'>, receiver: Type): Binding {
  const found = findMember(ev, receiver, expr.name, expr.space);
  // Any key will do where nothing is expected, but what is read there is not known.
  const isRead = () => (file.facts.expr(expr.of) as ExprOf<'operator'>).name !== 'context';
  if (found.outcome === 'absent' && found.targets.length === 0 && isRead()) return RECEIVER_UNKNOWN;
  if (found.targets.length > 0 || found.external || receiver === UNKNOWN) return found;
  // What one case of a union lacks, or takes under any name, a case that is not known may have as a member.
  const cases = casesOf(ev, receiver);
  if (cases.includes(UNKNOWN)) return RECEIVER_UNKNOWN;
  if (found.type) return found;
  const indexed = findMember(ev, receiver, INDEX_MEMBER);
  if (indexed.targets.some(({ decl }) => !decl.file.isModel || decl.parent!.name !== 'ArrayLike'))
    return lazilyTyped(() => typeOfBinding(ev, indexed));
  if (found.outcome === 'builtin' || OBJECT_MEMBERS.test(expr.name)) return hostBinding(ev, 'builtin');
  if (found !== MEMBER_NOT_FOUND) return found;
  if (FUNCTION_MEMBERS.test(expr.name) && signaturesOf(ev, receiver).length > 0) return hostBinding(ev, 'builtin');
  // `null` and `{}` are what a variable holds until something that was not seen fills it.
  const isPlaceholder = (type: Type) =>
    isNullish(type) ||
    (type.kind === 'shape' && !!(type.decl.flags & TsFlag.Literal) && memberNamesOf(ev, type).length === 0);
  return cases.every(isPlaceholder) ? RECEIVER_UNKNOWN : found;
}

/** Gives a type its arguments. Those of a package's type are kept, since its members may hold them. */
export function instantiate(ev: Evaluator, type: Type, args: readonly Type[]): Type {
  const isForeign = type.kind === 'external' || isModelled(type, 'Host');
  return isForeign && args.length > 0 ? ev.types.applied(FOREIGN, [type, ...args]) : applyArguments(ev, type, args);
}

/** The type of the instances of a class, or of whatever else can be constructed. */
export function instanceOf(ev: Evaluator, value: Type, args: readonly Type[]): Type {
  const type = apparent(ev, value);
  if (type.kind === 'external' || isModelled(type, 'Host')) return instantiate(ev, type, args);
  if (type.kind === 'static') {
    const applied = applyArguments(ev, ev.types.declared('named', type.decl, type.args), args);
    const missing = ownParameters(type.decl).slice(args.length);
    return substitute(ev, applied, new Map(missing.map((each) => [each, ev.types.primitive('any')])));
  }
  const results = signaturesOf(ev, type, NEW_CALL).map((signature) =>
    substitute(
      ev,
      resultOf(ev, signature),
      new Map(signature.open.map((each, index) => [each, args[index] ?? UNKNOWN])),
    ),
  );
  return ev.types.compound('intersection', results);
}

function* implementations(ev: Evaluator, decl: Decl): Iterable<Relation> {
  const implemented = ev.type(decl.file, TsField.implemented.of(decl));
  if (implemented.kind !== 'tuple') return;
  const self = instanceWith(ev, decl, []);
  for (const each of implemented.parts) {
    for (const name of memberNamesOf(ev, each)) {
      const from = findMember(ev, self, name, Space.Value).targets[0]?.decl;
      if (!from) continue;
      const at = from.parent === decl ? from : decl;
      for (const { decl: to } of findMember(ev, each, name).targets) yield { at, from, kind: 'overrides', to };
    }
  }
}

/** Whether a class or one of its bases says that it implements a type, or one that extends it. */
function namesInterface(ev: Evaluator, type: Decl, wanted: Type): boolean {
  const classes = flatMap(ancestorsOf(ev, instanceWith(ev, type, [])), (each) =>
    each.kind === 'named' && each.decl.kind === 'class' ? each.decl : [],
  );
  const named = flatMap(classes, (each) => innerTypes(ev.type(each.file, TsField.implemented.of(each))));
  const all = flatMap(named, (each) => ancestorsOf(ev, apparent(ev, each)));
  return isDeclared(wanted) && all.some((each) => isDeclared(each) && each.decl === wanted.decl);
}

/** The members of a class implement those of its interfaces, and the methods of a literal those of its expected type. */
export function* relations(ev: Evaluator, file: SourceFile): Iterable<Relation> {
  // Reading the config is what reports its faults, and a file may have no import that needs it.
  projectsOf(ev, file);
  yield* conformances(ev, file, (type, wanted) => namesInterface(ev, type, wanted));
  yield* handlersIn(ev, file);
  for (const decl of file.decls) {
    if (decl.key === '' || !TsField.implemented.of(decl)) continue;
    const isInLiteral = decl.parent!.flags & TsFlag.Literal;
    try {
      if (isInLiteral)
        for (const { decl: to } of ev.bind(file, TsField.implemented.of(decl)).targets)
          yield { at: decl, kind: 'overrides', to };
      if (decl.kind === 'class') yield* implementations(ev, decl);
    } catch (error) {
      // The key of a literal is a site with the same expression, which is unbound under the member's name.
      if (!isInLiteral || error !== TOO_COMPLEX) abandonRelations(ev, file, error);
    }
  }
}
