// Names at namespace scope. The global index has every declaration of a name; the namespace that
// each is in, and whether its file is included, say which of them a use can mean.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, groupBy, NONE, unique } from '../../model/collections.ts';
import { DeclFlag, isTypeKind, Space } from '../../model/kinds.ts';
import { CField, CFlag } from '../../../workers/languages/c/terms.ts';
import {
  BUILTIN,
  external,
  NAME_NOT_FOUND,
  targetOf,
  typed,
  withType,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { bindDecls, typeOfTarget } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';

import { isHeader, isPlainC, nearest } from './files.ts';
import { derivedAs, librariesOf, visibleAround, visibleFrom } from './includes.ts';
import { completed, isForward, isRecord } from './linkage.ts';
import { bindNamespace, directivesOf, namespaceIn, pathOf, withUsed } from './namespaces.ts';
import { belongsTo, isStandardName, isStandardType, STANDARD_LIBRARY } from './standard.ts';

const MACROS = '#';

/** The declarations of a name by namespace. Macros are in none. */
export const declarationsOf = shared(new Map(), (ev: Evaluator, name: string): ReadonlyMap<string, readonly Decl[]> =>
  groupBy(ev.view.published(name), (decl) => (decl.kind === 'macro' ? MACROS : pathOf(ev, decl))),
);

const among = (decls: readonly Decl[], files: ReadonlySet<SourceFile>): Decl[] =>
  decls.filter(({ file }) => files.has(file));

/** The definitions of a macro that a file may be compiled with. */
export function macrosFor(ev: Evaluator, file: SourceFile, name: string, looksAround: boolean): readonly Decl[] {
  const all = declarationsOf(ev, name).get(MACROS);
  if (!all) return NONE;
  const visible = among(all, visibleFrom(ev, file));
  return visible.length > 0 || !looksAround ? visible : among(all, visibleAround(ev, file));
}

/** A prototype speaks for its definition, since it has the default arguments. */
function withoutRepeats(decls: readonly Decl[]): readonly Decl[] {
  const prototypes = decls.filter(({ kind, flags }) => kind === 'function' && flags & DeclFlag.Bodiless);
  const repeats = (decl: Decl) => {
    const first = prototypes.find(
      (each) =>
        CField.signature.of(each) === CField.signature.of(decl) && each.typeParams.length === decl.typeParams.length,
    );
    return first && first !== decl && (!(decl.flags & DeclFlag.Bodiless) || first.file === decl.file);
  };
  return prototypes.length === 0 ? decls : decls.filter((decl) => !repeats(decl));
}

/** Binds to the declarations of one name in one namespace. */
export function bindGlobals(ev: Evaluator, all: readonly Decl[], space: number): Binding {
  let decls = all;
  if (decls.length > 1) {
    // A function or variable hides a struct of its name, and so does a typedef.
    const isValue = (decl: Decl) => decl.kind !== 'import' && decl.space & space & Space.Value;
    if (decls.some(isValue)) decls = withoutRepeats(decls.filter((decl) => !isRecord(decl)));
    else if (decls.some(({ kind }) => kind === 'type')) decls = decls.filter(({ flags }) => !(flags & CFlag.TagOnly));
    else if (!decls.every(isForward)) decls = decls.filter((decl) => !isForward(decl));
  }
  decls = decls.length === 1 ? [completed(ev, decls[0]!)] : unique(decls.map((decl) => completed(ev, decl)));
  const binding = bindDecls(ev, decls, space);
  if (binding.targets.length < 2 || !binding.targets.every(({ decl }) => isTypeKind(decl.kind))) return binding;
  // Each platform may have its own definition.
  const variants = binding.targets.filter(
    ({ decl }, index, targets) =>
      decl.kind === 'type' || targets.findIndex((each) => each.decl.file === decl.file) === index,
  );
  return withType(binding, () => ev.types.union(variants.map((target) => typeOfTarget(ev, target, space))));
}

export interface Search {
  file: SourceFile;
  name: string;
  space: number;
  /** The namespaces to look in, one after the other. */
  paths: readonly string[];
  /** The namespaces that directives in the enclosing function add. */
  used?: readonly string[];
}

function searchIn(
  ev: Evaluator,
  { file, name, space, paths, used }: Search,
  isVisible: (decl: Decl) => boolean,
): Binding | undefined {
  const byPath = declarationsOf(ev, name);
  const derived = derivedAs(ev, file, name);
  const needsKeyword = isPlainC(file.path) && !(space & Space.Tag);
  const matches = (decl: Decl) =>
    decl.space & space && !(needsKeyword && decl.flags & CFlag.TagOnly) && isVisible(decl);
  const directives = directivesOf(ev, file);
  const search = (path: string, more?: readonly string[]): Binding | undefined => {
    const isPlain = directives.size === 0 && !more && derived.length === 0 && !(space & Space.Namespace);
    if (isPlain && !byPath.has(path)) return undefined;
    const scopes = directives.size > 0 || more ? [...withUsed(path, directives, more)] : [path];
    const decls = flatMap(scopes, (each) => byPath.get(each) ?? NONE).filter(matches);
    for (const decl of derived) if (scopes.includes(pathOf(ev, decl)) && matches(decl)) decls.push(decl);
    if (decls.length > 0) return bindGlobals(ev, decls, space);
    const namespace =
      space & Space.Namespace ? scopes.map((each) => namespaceIn(ev, file, each, name)).find(Boolean) : undefined;
    return namespace && bindNamespace(ev, namespace);
  };
  for (let index = 0; index < paths.length; index++) {
    const found = search(paths[index]!, index === 0 ? used : undefined);
    if (found) return found;
  }
  return undefined;
}

export function findGlobal(ev: Evaluator, search: Search): Binding | undefined {
  const { file, name, space } = search;
  if (declarationsOf(ev, name).size + derivedAs(ev, file, name).length === 0 && !(space & Space.Namespace))
    return undefined;
  const visible = visibleFrom(ev, file);
  return searchIn(ev, search, (decl) => visible.has(decl.file));
}

/** For a name that nothing which the file includes declares. */
export function findUnseen(ev: Evaluator, search: Search, isInMacro: boolean): Binding | undefined {
  const { file, name, space, paths } = search;
  const byPath = declarationsOf(ev, name);
  if (byPath.size === 0 || isStandardName(name)) return undefined;
  // A word in a macro's body may be a local of whoever uses the macro.
  const isPlausible = (decl: Decl) => !isInMacro || decl.kind !== 'variable' || isHeader(decl.file.path);
  const around = searchIn(ev, search, (decl) => isPlausible(decl) && visibleAround(ev, file).has(decl.file));
  if (around || space !== Space.Tag) return around;
  // `struct a` declares the struct where it stands, and some other file completes it.
  const tags = flatMap(paths, (path) => byPath.get(path) ?? []).filter((decl) => isRecord(decl) && !isForward(decl));
  const sharesHeader = (other: SourceFile) =>
    [...visibleFrom(ev, file)].some((each) => !each.isModel && visibleFrom(ev, other).has(each));
  const isReachable = (decl: Decl) => isHeader(decl.file.path) || (tags.length === 1 && sharesHeader(decl.file));
  const related = tags.filter((decl) => visibleFrom(ev, decl.file).has(file));
  const decls = related.length > 0 ? related : nearest(file.path, tags.filter(isReachable), (decl) => decl.file.path);
  return decls.length > 0 ? bindGlobals(ev, decls, space) : undefined;
}

/** A name that the repository does not declare: the standard library's, or that of a library which the file includes. */
export function bindOutside(ev: Evaluator, file: SourceFile, name: string): Binding {
  if (isStandardType(name)) return typed(ev.types.primitive(name), 'builtin');
  const libraries = librariesOf(ev, file);
  // With no header from outside, `log` or `connect` can only have been the repository's own.
  if (isStandardName(name) && (libraries.length > 0 || !/^[a-z]/.test(name))) return BUILTIN;
  const library = libraries.find((each) => each !== STANDARD_LIBRARY && belongsTo(name, each));
  return library === undefined ? NAME_NOT_FOUND : external(ev.types.external(library, name));
}

export const targetsOf = (decls: readonly Decl[]): Binding['targets'] => decls.map((decl) => targetOf(decl));
