// Namespaces and the types in them. A namespace is only a prefix of published keys, and one project's
// type hides another's of the same full name.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, unique } from '../../model/collections.ts';
import { Space } from '../../model/kinds.ts';
import { CsField, CsFlag, Published, qualify } from '../../../workers/languages/csharp/terms.ts';
import {
  boundToPackage,
  BUILTIN,
  external,
  RECEIVER_UNKNOWN,
  targetOf,
  typed,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { bindDecls } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import { UNKNOWN, type PrimitiveType, type Type } from '../../resolve/evaluator/types.ts';
import { derivedType, isDerivedNamespace, schemasOfNamespace } from './generated.ts';
import { sameProject, sightOf } from './projects.ts';

const KEYWORDS = new Map(
  'Object object String string Boolean bool Char char Byte byte SByte sbyte Int16 short UInt16 ushort Int32 int UInt32 uint Int64 long UInt64 ulong Single float Double double Decimal decimal'
    .match(/\w+ \w+/g)!
    .map((pair) => pair.split(' ') as [string, string]),
);

export const isNamespace = (type: Type): type is PrimitiveType =>
  type.kind === 'primitive' && type.name === 'namespace';

const isSystem = (namespace: string): boolean => /^System(\.|$)/.test(namespace);

export const published = shared([], (ev: Evaluator, key: string): readonly Decl[] => ev.view.published(key));

/** The model's types are in no namespace: each is what its name means when nothing nearer has that name. */
export const standardDecl = (ev: Evaluator, name: string): Decl | undefined =>
  published(ev, Published.type('', name)).find(({ file }) => file.isModel);

export function standard(ev: Evaluator, name: string, args: readonly Type[] = []): Type {
  const decl = standardDecl(ev, args.length > 0 ? `${name}\`${args.length}` : name);
  return decl ? ev.types.declared('named', decl, args) : UNKNOWN;
}

/** A type that is not the repository's. With no references to read, its name is all that is known. */
export function outsideType(ev: Evaluator, name: string, space: number): Binding {
  const keyword = KEYWORDS.get(name);
  if (keyword) return typed(ev.types.primitive(keyword), 'builtin');
  const modelled = standardDecl(ev, name);
  return modelled ? bindDecls(ev, [modelled], space) : typed(ev.types.external('', name), 'external');
}

/** Undefined if the repository has no such type, or only in a project that is not referenced. */
export function typeIn(ev: Evaluator, from: SourceFile, namespace: string, name: string): Binding | undefined {
  const possible = published(ev, Published.type(namespace, name)).filter(
    ({ file }) => file.isModel === from.isModel && sightOf(ev, from, file) !== 'no',
  );
  const referenced = possible.filter(({ file }) => sightOf(ev, from, file) === 'yes');
  const all = referenced.length > 0 ? referenced : possible;
  const derived = referenced.length === 0 && derivedType(ev, from, namespace, name, Published.type(namespace, name));
  if (derived) return bindDecls(ev, [derived], Space.Any);
  if (all.length <= 1) return all[0] && bindDecls(ev, all, Space.Any);
  const own = all.filter(({ file }) => sameProject(ev, from, file));
  const [first] = own.length > 0 ? own : all;
  const isOne = own.length > 0 || all.every(({ file }) => sameProject(ev, first!.file, file));
  return isOne ? bindDecls(ev, [own.find(({ file }) => file === from) ?? first!], Space.Any) : RECEIVER_UNKNOWN;
}

export function namespaceNamed(ev: Evaluator, name: string): Binding | undefined {
  const exists = isSystem(name) || published(ev, Published.namespace(name)).length > 0 || isDerivedNamespace(ev, name);
  return exists ? typed(ev.types.primitive('namespace', name)) : undefined;
}

export function namespaceMember(
  ev: Evaluator,
  from: SourceFile,
  namespace: string,
  name: string,
  space: number,
): Binding {
  const found = typeIn(ev, from, namespace, name);
  if (found) return found;
  const isKnown = isSystem(namespace) && (KEYWORDS.has(name) || standardDecl(ev, name));
  const inner = space & Space.Namespace && !isKnown && namespaceNamed(ev, qualify(namespace, name));
  return inner || outsideType(ev, name, space);
}

/** What `using A.B;` stands for: the files of that namespace, or a package. */
export const filesOf = shared(BUILTIN, (ev: Evaluator, namespace: string): Binding => {
  const files = unique(
    flatMap(published(ev, Published.namespace(namespace)), (decl) =>
      CsField.namespace.of(decl) === namespace ? decl.file : [],
    ),
  );
  if (files.length === 0) files.push(...schemasOfNamespace(ev, namespace));
  if (files.length > 0) return boundToPackage(files.map(({ module }) => targetOf(module)));
  return isSystem(namespace) ? BUILTIN : external(ev.types.external(namespace, ''));
});

const partialParts = shared([], (ev: Evaluator, decl: Decl): readonly Decl[] => {
  const [key] = decl.published;
  const all = key ? published(ev, key) : flatMap(partsOf(ev, decl.parent!), (outer) => ev.view.child(outer, decl.name));
  const parts = all.filter(
    (each) =>
      each.flags & CsFlag.Partial &&
      each.typeParams.length === decl.typeParams.length &&
      sameProject(ev, decl.file, each.file),
  );
  const isWritten = key && !parts.some(({ file }) => file.generatedFrom);
  const derived = isWritten && derivedType(ev, decl.file, CsField.namespace.of(decl), decl.name, key);
  return derived ? [...parts, derived] : parts;
});

export const partsOf = (ev: Evaluator, decl: Decl): readonly Decl[] =>
  decl.flags & CsFlag.Partial && decl.space & Space.Type ? partialParts(ev, decl) : [decl];
