// Packages, and the names that a file sees: its package's, its imports' and the universe's.
import { exportsOf } from '../../frameworks/kit/known.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, groupBy, unique } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import {
  GoField,
  GoFlag,
  GoKey,
  IMPORT,
  isExportedName,
  likelyPackageName,
} from '../../../workers/languages/go/terms.ts';
import { Space } from '../../model/kinds.ts';
import { dirOf, isDerived, isInstalled, originOf } from '../../model/paths.ts';
import {
  bound,
  boundToPackage,
  external,
  MEMBER_NOT_FOUND,
  MODULE_NOT_FOUND,
  NAME_NOT_FOUND,
  RECEIVER_UNKNOWN,
  targetOf,
  typed,
  type Binding,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import { bindDecls, typeOfTarget } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import type { ExternalType, PrimitiveType, Type } from '../../resolve/evaluator/types.ts';
import { headerOf, isTestOnly, visibleFrom } from './builds.ts';
import { universe } from './builtins.ts';
import { derivedFiles } from './generated.ts';
import { importPathOf, installedFiles, isPartial } from './installed.ts';
import { generatedBeside, locate } from './modules.ts';
import { isStandard, MODELS_DIR } from './prelude.ts';

/** The type of a package's name is a primitive whose value is the directory. */
const PACKAGE = 'package';

/** Stands for one of several dot-imported packages, none of which can be read. */
const SOME_PACKAGE = '';

export const isPackage = (type: Type): type is PrimitiveType => type.kind === 'primitive' && type.name === PACKAGE;

export const publishedIn: (ev: Evaluator, dir: string, key: string) => readonly Decl[] = sharedPair(
  [],
  (ev: Evaluator, dir: string, key: string): readonly Decl[] => {
    if (isInstalled(dir) || isDerived(dir))
      return flatMap((isDerived(dir) ? derivedFiles : installedFiles)(ev, dir), (file) => file.publishedAs(key));
    const found = ev.view.published(key, dir);
    const generated = found.length === 0 && originOf(dir) === 'repository' ? generatedBeside(ev, dir) : undefined;
    return generated ? publishedIn(ev, generated, key) : found;
  },
);

/** The name under which a directory is imported. Tests, generators and commands beside it do not count. */
const importedName = shared('', (ev: Evaluator, dir: string): string => {
  if (isDerived(dir)) return derivedFiles(ev, dir).map((file) => headerOf(file).packageName)[0] ?? '';
  let fallback = '';
  for (const path of isInstalled(dir) ? installedFiles(ev, dir).map((file) => file.path) : ev.view.pathsIn(dir)) {
    const file = ev.view.file(path);
    const name = file ? headerOf(file).packageName : '';
    if (!file || name === '' || name.endsWith('_test')) continue;
    if (name !== 'main' && !headerOf(file).isIgnored) return name;
    fallback ||= name;
  }
  return fallback;
});

/** A package may have hundreds of files, so only those that an import needs are read. */
const filesOf = shared(MODULE_NOT_FOUND, (ev: Evaluator, dir: string): Binding => {
  const name = importedName(ev, dir);
  const paths = ev.view.pathsIn(dir).filter((path) => !isTestOnly(path));
  const realPaths = paths.map((path) => ev.view.realPath(path));
  function modulesAt(some: readonly string[]): Target[] {
    const files = ev.view.together(some, (path) => ev.view.file(path));
    return flatMap(files, (file) => (file && headerOf(file).packageName === name ? targetOf(file.module) : []));
  }
  const first: Target[] = [];
  for (let at = 0; at < paths.length && first.length < 2; at++) first.push(...modulesAt([paths[at]!]));
  return boundToPackage(first, (used) => {
    const modules = modulesAt(paths.filter((_, at) => used.has(realPaths[at]!)));
    return modules.length > 0 ? modules : modulesAt(paths);
  });
});

export function bindImport(ev: Evaluator, from: SourceFile, specifier: string): Binding {
  const location = locate(ev, headerOf(from).dir, specifier);
  if (location === 'missing') return MODULE_NOT_FOUND;
  if (location === 'doubtful') return RECEIVER_UNKNOWN;
  if (location !== 'external' && isDerived(location.dir))
    return bound(derivedFiles(ev, location.dir).map(({ module }) => targetOf(module)));
  if (location === 'external' || originOf(location.dir) !== 'repository')
    return external(ev.types.external(specifier, ''));
  return filesOf(ev, location.dir);
}

/** Variants for different builds all count, so a name that has several has all their types. */
function bindVariants(ev: Evaluator, decls: readonly Decl[], space: number): Binding {
  const binding = bindDecls(ev, decls, space);
  const { targets } = binding;
  if (targets.length < 2) return binding;
  return bound(targets, () => ev.types.union(targets.map((each) => typeOfTarget(ev, each, space))));
}

/** A name of the standard library makes no edge, but keeps its identity so that signatures can be compared. */
export function outside(type: ExternalType): Binding {
  if (type.package === SOME_PACKAGE) return typed(type, 'external');
  return isStandard(type.package) ? typed(type, 'builtin') : external(type);
}

const unmodelled = (ev: Evaluator, dir: string, name: string): Binding =>
  outside(ev.types.external(dir.slice(MODELS_DIR.length + 1), name));

const exportedAs = sharedPair([], (ev: Evaluator, dir: string, name: string): readonly Decl[] =>
  publishedIn(ev, dir, GoKey.name(importedName(ev, dir), name)),
);

export function packageMember(
  ev: Evaluator,
  from: SourceFile | undefined,
  dir: string,
  name: string,
  space: number,
): Binding {
  if (!isExportedName(name)) return MEMBER_NOT_FOUND;
  const found = bindVariants(ev, visibleFrom(from, exportedAs(ev, dir, name)), space);
  if (found.targets.length > 0) return found;
  if (isInstalled(dir)) return outside(ev.types.external(importPathOf(dir), name));
  if (isDerived(dir) || (originOf(dir) === 'repository' && generatedBeside(ev, dir))) return RECEIVER_UNKNOWN;
  return originOf(dir) === 'model' ? unmodelled(ev, dir, name) : MEMBER_NOT_FOUND;
}

export const specifierOf = (decl: Decl): string => (decl.file.facts.expr(decl.type) as ExprOf<'module'>).specifier;

/** What an import's name stands for. The name itself makes no edge. */
const importedPackage = shared(RECEIVER_UNKNOWN, (ev: Evaluator, decl: Decl): Binding => {
  const specifier = specifierOf(decl);
  const location = locate(ev, headerOf(decl.file).dir, specifier);
  if (
    location === 'external' ||
    (typeof location !== 'string' && isInstalled(location.dir) && !importedName(ev, location.dir))
  )
    return typed(ev.types.external(specifier, ''), isStandard(specifier) ? 'builtin' : 'external');
  if (typeof location === 'string') return RECEIVER_UNKNOWN;
  return typed(ev.types.primitive(PACKAGE, location.dir));
});

/** The name that an import brings in; undefined if its package cannot be read. */
function knownName(ev: Evaluator, decl: Decl): string | undefined {
  if (GoField.alias.of(decl) !== '') return GoField.alias.of(decl);
  const type = importedPackage(ev, decl).type?.();
  return type && isPackage(type) ? importedName(ev, type.value) : undefined;
}

export const likelyName = (decl: Decl): string => GoField.alias.of(decl) || likelyPackageName(specifierOf(decl));

const likelyImports = shared(new Map(), (ev: Evaluator, file: SourceFile): ReadonlyMap<string, readonly Decl[]> =>
  groupBy(ev.view.child(file.module, IMPORT), likelyName),
);

/** Only an import that is likely to have the name is looked into, so that this depends on one package and not on all. */
function likelyImport(ev: Evaluator, file: SourceFile, name: string): Decl | undefined {
  const likely = likelyImports(ev, file).get(name);
  return (
    likely?.find((decl) => knownName(ev, decl) === name) ?? likely?.find((decl) => knownName(ev, decl) === undefined)
  );
}

function unlikelyPackage(ev: Evaluator, imports: readonly Decl[], name: string): Binding | undefined {
  const found =
    imports.find((decl) => decl.flags & GoFlag.Misnamed && knownName(ev, decl) === name) ??
    imports.find((decl) => knownName(ev, decl) === name);
  if (found) return importedPackage(ev, found);
  const unread = imports.filter((decl) => decl.flags & GoFlag.Misnamed && knownName(ev, decl) === undefined);
  // `k8s.io/api/core/v1` is `v1`, and `example.com/client-go` may be `client`.
  const spelled = unread.filter((decl) =>
    specifierOf(decl).replace(/\W/g, '').toLowerCase().includes(name.toLowerCase()),
  );
  if (spelled.length === 1) return importedPackage(ev, spelled[0]!);
  return unread.length > 0 ? RECEIVER_UNKNOWN : undefined;
}

const lacks = (ev: Evaluator, dir: string, name: string): boolean =>
  isInstalled(dir) && exportedAs(ev, dir, name).length === 0 && !isPartial(ev, dir);

function dotImported(ev: Evaluator, file: SourceFile, imports: readonly Decl[], name: string, space: number): Binding {
  const unread: Binding[] = [];
  for (const decl of imports) {
    if (GoField.alias.of(decl) !== '.' || !isExportedName(name)) continue;
    const type = importedPackage(ev, decl).type?.();
    let found = RECEIVER_UNKNOWN;
    if (type && isPackage(type))
      found = lacks(ev, type.value, name) ? MEMBER_NOT_FOUND : packageMember(ev, file, type.value, name, space);
    else if (type?.kind === 'external')
      found =
        exportsOf(type.package)?.(name) === false ? MEMBER_NOT_FOUND : outside(ev.types.external(type.package, name));
    if (found.targets.length > 0) return found;
    if (found !== MEMBER_NOT_FOUND) unread.push(found);
  }
  if (unread.length < 2) return unread[0] ?? NAME_NOT_FOUND;
  return unread.includes(RECEIVER_UNKNOWN) ? RECEIVER_UNKNOWN : outside(ev.types.external(SOME_PACKAGE, name));
}

/** A file is also part of the package in each directory that links to it. */
function declaredBeside(ev: Evaluator, file: SourceFile, name: string): readonly Decl[] {
  const { dir, packageName } = headerOf(file);
  const key = GoKey.name(packageName, name);
  const links = ev.view.linksTo(file.path);
  if (links.length === 0) return publishedIn(ev, dir, key);
  return unique(flatMap([dir, ...links.map(dirOf)], (each) => publishedIn(ev, each, key)));
}

export function lookup(ev: Evaluator, { file }: Decl, name: string, space: number): Binding {
  const mayBePackage = (space & Space.Namespace) !== 0;
  const imported = mayBePackage && likelyImport(ev, file, name);
  if (imported) return importedPackage(ev, imported);

  const own = bindVariants(ev, visibleFrom(file, declaredBeside(ev, file, name)), space);
  if (own.targets.length > 0) return own;
  const predeclared = universe(ev, name);
  if (predeclared) return predeclared;
  if (file.isModel) return unmodelled(ev, headerOf(file).dir, name);
  const imports = ev.view.child(file.module, IMPORT);
  const dotted = dotImported(ev, file, imports, name, space);
  return (mayBePackage && dotted === NAME_NOT_FOUND && unlikelyPackage(ev, imports, name)) || dotted;
}
