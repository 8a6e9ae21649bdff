// What the name of a class, a function or a constant means: the repository's, a package's, a model's, or PHP's own.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { EdgeFlag } from '../../model/kinds.ts';
import { ancestorsOf, dirOf, joinPath } from '../../model/paths.ts';
import { Form, Meaning, namespaceOf, PhpField, Published, qualify } from '../../../workers/languages/php/terms.ts';
import { shared } from '../../resolve/database/memo.ts';
import {
  bound,
  BUILTIN,
  external,
  MODULE_NOT_FOUND,
  NAME_NOT_FOUND,
  targetOf,
  typed,
  withFlags,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { bindDecls } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { UNKNOWN } from '../../resolve/evaluator/types.ts';
import { libraryFile } from '../library.ts';
import {
  autoloadedAs,
  installedClass,
  installedGlobal,
  isOwnNamespace,
  mayBeAwaited,
  packageFor,
  packageOfPath,
  vendorOf,
} from './composer.ts';
import { isOfExtension, isStandard, isStandardClass } from './standard.ts';

export const CORE = libraryFile('php/core.php');
/** The models of packages, which serve when those are not installed. */
const STAND_INS = new Map([
  [libraryFile('php/laravel.php'), 'laravel/framework'],
  [libraryFile('php/phpunit.php'), 'phpunit/phpunit'],
]);
export const PRELUDES = [CORE, ...STAND_INS.keys()];

/** In a model, the base of a class that has more members than are listed. */
const UNLISTED = 'Unlisted';

export function packageOf({ file }: Decl): string | undefined {
  if (file.origin === 'dependency') return packageOfPath(file.path);
  return [...STAND_INS].find(([{ path }]) => path === file.path)?.[1];
}

const modelled = shared(
  undefined,
  (ev: Evaluator, key: string): Decl | undefined =>
    flatMap(PRELUDES, ({ path }) => ev.view.file(path)?.publishedAs(key) ?? [])[0],
);

export const ownDecls = shared([], (ev: Evaluator, key: string): readonly Decl[] =>
  ev.view.published(key).filter(({ file }) => file.isOurs),
);

/** Of namesakes: the one that Composer would load, or else those that share the most folders with the file. */
function nearest(ev: Evaluator, file: SourceFile, name: string, decls: readonly Decl[]): Binding {
  if (decls.length === 1) return bound([targetOf(decls[0]!)]);
  const places = [file.path, ...autoloadedAs(ev, file, name)];
  const groups = [
    ...places.map((path) => decls.filter((each) => each.file.path === path)),
    ...ancestorsOf(file.path).map((dir) => decls.filter((each) => dir === '' || each.file.path.startsWith(`${dir}/`))),
  ];
  const found = groups.find(({ length }) => length > 0)!;
  return bound(found.map((each) => withFlags(targetOf(each), found.length > 1 ? EdgeFlag.Ambiguous : 0)));
}

/** A class of PHP or of a package, as a file sees it. */
export function libraryClass(ev: Evaluator, file: SourceFile, name: string): Decl | undefined {
  const model = modelled(ev, Published.class(name));
  const vendor = model?.file.path === CORE.path || isStandardClass(name) ? '' : vendorOf(ev, file);
  return (vendor && installedClass(ev, vendor, name)) || model;
}

/** It may as well be an extension's, or that of a program which loads this code. */
const PRESUMED = typed(UNKNOWN, 'external');

/** A name in a namespace that is not the repository's is a package's. */
function missing(ev: Evaluator, file: SourceFile, name: string): Binding {
  const isOwn =
    file.isOurs && (isOwnNamespace(ev, file, name) || ownDecls(ev, Published.namespace(namespaceOf(name))).length > 0);
  return isOwn && !mayBeAwaited(ev, file, name)
    ? NAME_NOT_FOUND
    : external(ev.types.external(packageFor(ev, file, name), name));
}

function findClass(ev: Evaluator, file: SourceFile, name: string): Binding {
  const own = file.isOurs ? ownDecls(ev, Published.class(name)) : [];
  if (own.length > 0) return nearest(ev, file, name, own);
  const decl = libraryClass(ev, file, name);
  if (decl) return bound([targetOf(decl)]);
  if (isStandardClass(name) || (file.isModel && name === UNLISTED))
    return typed(ev.types.applied(Form.Builtin, [ev.types.primitive(name)]), 'builtin');
  return name.includes('\\') ? missing(ev, file, name) : PRESUMED;
}

/** An unqualified function or constant is the global one, if its namespace has none. */
function findGlobal(ev: Evaluator, file: SourceFile, names: readonly string[], meaning: number): Binding {
  const keys = names.map(meaning === Meaning.Function ? Published.function : Published.constant);
  const name = names.at(-1)!;
  const isOfPhp = isStandard(name, meaning);
  for (const key of file.isOurs ? keys : []) {
    const own = ownDecls(ev, key);
    if (own.length > 0) return nearest(ev, file, name, own);
  }
  const vendor = isOfPhp || isOfExtension(name, meaning) ? '' : vendorOf(ev, file);
  for (const key of keys) {
    const decl = (vendor && installedGlobal(ev, vendor, key)) || modelled(ev, key);
    if (decl) return bound([targetOf(decl)]);
  }
  if (isOfPhp) return BUILTIN;
  if (name.includes('\\')) return missing(ev, file, name);
  return isOfExtension(name, meaning) ? PRESUMED : NAME_NOT_FOUND;
}

/** The scope is an import, a namespace, or the module. */
export function lookup(ev: Evaluator, scope: Decl, name: string, space: number): Binding {
  if (scope.kind === 'import') return bindDecls(ev, [scope], space);
  const isFull = name[0] === '\\';
  const full = isFull ? name.slice(1) : qualify(scope.parent ? PhpField.namespace.of(scope) : '', name);
  if (space & Meaning.AnyClass) return findClass(ev, scope.file, full);
  return findGlobal(ev, scope.file, isFull || full === name ? [full] : [full, name], space);
}

/** A path with no folder in front is taken from the including file's, or from one above that. */
export function included(ev: Evaluator, from: SourceFile, specifier: string): Binding {
  if (/(^|\/)vendor\//.test(specifier)) return external(ev.types.external('composer', ''));
  for (const dir of specifier.startsWith('./') ? [dirOf(from.path)] : ancestorsOf(from.path)) {
    const file = ev.view.file(joinPath(dir, specifier));
    if (file) return bound([targetOf(file.module)]);
  }
  return MODULE_NOT_FOUND;
}
