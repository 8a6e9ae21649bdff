// Constants. A class or a module is known by its path, such as `Shop::Order`, whichever files open it. So are those of
// libraries, which a repository may open too. A constant is found whether or not its file is required, as autoloading does.
import { Key, lastName, Lookup, RbField, RbFlag, Side } from '../../../workers/languages/ruby/terms.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { unique } from '../../model/collections.ts';
import { stemOf } from '../../model/paths.ts';
import { shared } from '../../resolve/database/memo.ts';
import {
  bound,
  external,
  MEMBER_NOT_FOUND,
  NAME_NOT_FOUND,
  RECEIVER_UNKNOWN,
  targetOf,
  typed,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import type { Type } from '../../resolve/evaluator/types.ts';
import { mixture, pathIn, superclassOf, UNLISTED } from './ancestry.ts';
import { applicationOf, gemOf, hasApplications, plain } from './programs.ts';
import { BUNDLED, STANDARD_CONSTANTS } from './standard.ts';

export const OBJECT = 'Object';
/** Between an application's directory and a path that is that application's own. */
const MARK = '|:';

export const written = (path: string): string =>
  path.includes(MARK) ? path.slice(path.indexOf(MARK) + MARK.length) : path;
const rootOf = (path: string): string => (path.includes('::') ? path.slice(0, path.indexOf('::')) : path);
const join = (outer: string, name: string): string => (outer === OBJECT ? name : `${outer}::${name}`);

/** Whether each application that declares a top-level name means its own. A module that a gem declares too is shared. */
const isSplit = shared(false, (ev: Evaluator, root: string): boolean => {
  if (STANDARD_CONSTANTS.has(root) || Object.hasOwn(BUNDLED, root)) return false;
  const decls = [...ev.view.published(Key.constant(root)), ...ev.view.published(Key.within(root))];
  const owners = unique(decls.map(({ file }) => applicationOf(ev, file)));
  return !owners.includes('') || (owners.length > 1 && decls.every(({ kind }) => kind !== 'namespace'));
});

/** A path from the top level, as a file means it. */
function seenFrom(ev: Evaluator, file: SourceFile, path: string): string {
  const application = hasApplications(ev) ? applicationOf(ev, file) : '';
  return application && isSplit(ev, rootOf(path)) && !libraryNamed(ev, rootOf(path)) ? application + MARK + path : path;
}

/** The path of the class or the module that a type is, as opposed to its instances. */
export const pathOfClass = (ev: Evaluator, type: Type): string | undefined =>
  type.kind === 'static' ? pathOf(ev, type.decl) : type.kind === 'external' ? type.name : undefined;

const placed = shared(UNLISTED, (ev: Evaluator, decl: Decl): string => {
  const owner = RbField.owner.of(decl);
  const outer = owner
    ? pathOfClass(ev, ev.type(decl.file, owner))
    : decl.kind === 'block'
      ? undefined
      : pathOf(ev, decl.parent!);
  if (decl.kind === 'block') return outer ?? UNLISTED;
  // It is still a class of its own, though nothing can name it from outside.
  return join(outer ?? `(${decl.file.path})`, decl.name);
});

/** Of a class, a module or a constant, or of the one that a block adds to. */
export function pathOf(ev: Evaluator, decl: Decl): string {
  if (decl.kind === 'module') return OBJECT;
  if (decl.flags & RbFlag.Group) return UNLISTED;
  const path = RbField.path.of(decl);
  return path ? seenFrom(ev, decl.file, path) : placed(ev, decl);
}

/** Every declaration at a path. The first stands for all: that in the file of its name, if there is one. */
export const partsAt = shared([], (ev: Evaluator, path: string): readonly Decl[] => {
  const name = lastName(path);
  const candidates = [...ev.view.published(Key.constant(written(path))), ...ev.view.published(Key.unplaced(name))];
  const parts = candidates.filter((decl) => pathOf(ev, decl) === path);
  const rank = ({ file, bases }: Decl) =>
    (file.isTest ? 4 : 0) + (plain(stemOf(file.path)) === plain(name) ? 0 : 2) + (bases.length > 0 ? 0 : 1);
  return parts.length < 2
    ? parts
    : parts
        .map((part) => [rank(part), part] as const)
        .toSorted(([a], [b]) => a - b)
        .map(([, part]) => part);
});

function libraryNamed(ev: Evaluator, root: string): string | undefined {
  return STANDARD_CONSTANTS.has(root) ? '' : Object.hasOwn(BUNDLED, root) ? BUNDLED[root] : gemOf(ev, root);
}

const libraryAt = shared(undefined, (ev: Evaluator, root: string): string | undefined => {
  const library = libraryNamed(ev, root);
  if (library === undefined || STANDARD_CONSTANTS.has(root) || Object.hasOwn(BUNDLED, root)) return library;
  // An application may call a model `Devise` or `Money`.
  const [home] = partsAt(ev, root);
  return home && plain(stemOf(home.file.path)) === plain(root) && !home.file.path.includes('initializers/')
    ? undefined
    : library;
});

/** The gem that a path starts in, '' for Ruby's own library, or undefined if it is the repository's. */
export const libraryOf = (ev: Evaluator, path: string): string | undefined => libraryAt(ev, rootOf(path));

/** A class or a module that the repository does not declare. */
export const undeclared = (ev: Evaluator, path: string) => ev.types.external(libraryOf(ev, path) ?? '', path);

const declaredAt = shared(undefined, (ev: Evaluator, path: string): Binding | undefined => {
  const [home] = partsAt(ev, path);
  return home && bound([targetOf(home)]);
});

function inLibrary(ev: Evaluator, path: string): Binding | undefined {
  const library = libraryOf(ev, path);
  return library === undefined
    ? undefined
    : library
      ? external(undeclared(ev, path))
      : typed(undeclared(ev, path), 'builtin');
}

/** Autoloading makes a module of each directory, so `Admin::Users` needs no `module Admin`. */
const implied = (ev: Evaluator, path: string): Binding | undefined =>
  ev.view.published(Key.within(written(path))).length > 0 ? typed(undeclared(ev, path)) : undefined;

function first<T>(items: readonly T[], find: (item: T) => Binding | undefined): Binding | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}

/** Whose constants a class has. `Object` is left out, since its own mixins have to be looked up first. */
const lineage = shared([], (ev: Evaluator, path: string): readonly string[] => {
  const superclass = superclassOf(ev, path);
  const own = mixture(ev, path + Side.Instance).map(pathIn);
  return superclass && superclass !== OBJECT ? [...own, ...lineage(ev, superclass)] : own;
});

const inherited = (ev: Evaluator, path: string, name: string): Binding | undefined =>
  path === OBJECT ? undefined : first(lineage(ev, path), (each) => declaredAt(ev, join(each, name)));

function atTop(ev: Evaluator, file: SourceFile, name: string): Binding | undefined {
  const path = seenFrom(ev, file, name);
  return declaredAt(ev, path) ?? inLibrary(ev, path);
}

export function lookupConstant(ev: Evaluator, scope: Decl, name: string, space: number): Binding {
  const nesting: string[] = [];
  for (let outer = space === Lookup.Head ? scope.parent : scope; outer; outer = outer.parent)
    if (outer.flags & RbFlag.Lexical) nesting.push(pathOf(ev, outer));
  // In `class Error < Error`, the second is another.
  const own = space === Lookup.Head ? pathOf(ev, scope) : '';
  const lexical = nesting.map((outer) => join(outer, name)).filter((path) => path !== own);
  const [inner] = nesting;
  const fromAncestors = () => {
    const start = inner && (space === Lookup.Plain ? inner : superclassOf(ev, inner));
    return start ? inherited(ev, start, name) : undefined;
  };
  return (
    first(lexical, (path) => declaredAt(ev, path)) ??
    fromAncestors() ??
    atTop(ev, scope.file, name) ??
    first([...lexical, seenFrom(ev, scope.file, name)], (path) => implied(ev, path)) ??
    NAME_NOT_FOUND
  );
}

/** `Outer::Name` */
export function memberConstant(ev: Evaluator, file: SourceFile, outer: string | undefined, name: string): Binding {
  if (outer === undefined) return RECEIVER_UNKNOWN;
  if (outer === OBJECT) return atTop(ev, file, name) ?? implied(ev, seenFrom(ev, file, name)) ?? NAME_NOT_FOUND;
  const path = join(outer, name);
  return (
    declaredAt(ev, path) ?? inherited(ev, outer, name) ?? inLibrary(ev, path) ?? implied(ev, path) ?? MEMBER_NOT_FOUND
  );
}

/** The class that Rails takes a name for. It looks in every module of the scope's path, however that is written. */
export function conventionalConstant(ev: Evaluator, scope: Decl, path: string): Binding {
  for (
    let outer = pathOf(ev, scope);
    outer !== OBJECT;
    outer = outer.includes('::') ? outer.slice(0, outer.lastIndexOf('::')) : OBJECT
  ) {
    const found = declaredAt(ev, join(outer, path));
    if (found) return found;
  }
  return declaredAt(ev, seenFrom(ev, scope.file, path)) ?? inLibrary(ev, path) ?? NAME_NOT_FOUND;
}
