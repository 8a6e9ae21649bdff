// From the path in an import to a file, a namespace package or a library.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, unique } from '../../model/collections.ts';
import { PyFlag } from '../../../workers/languages/python/terms.ts';
import { ancestorsOf, baseOf, dirOf, isInstalled, joinPath } from '../../model/paths.ts';
import { bound, external, MODULE_NOT_FOUND, targetOf, typed, type Binding } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import { derivedModule } from './generated.ts';
import {
  editableRoots,
  hasFile,
  hasFolder,
  isDeclaredPortion,
  isLeftToModel,
  layersOf,
  siteAround,
  undeclaredAt,
} from './installed.ts';
import { projectRoots, renamedPlaces, rootsAround } from './roots.ts';
import { STANDARD_MODULES } from './standard-names.ts';
import { Opaque, standardModule } from './standard.ts';

/** A package comes before a module, and a stub before its source. */
const ENDINGS = ['/__init__.pyi', '/__init__.py', '.pyi', '.py'];

/** Libraries whose scripts are kept in a folder of the same name. An installed package comes before such a folder. */
const TOOL_FOLDERS = new Set(['alembic', 'airflow', 'celery', 'docker', 'gunicorn', 'locust']);

/** `path` has no extension. */
const fileAt = shared(undefined, (ev: Evaluator, path: string): SourceFile | undefined => {
  for (const ending of ENDINGS) {
    const place = joinPath(path + ending);
    const file = isInstalled(place) && !hasFile(ev, place) ? undefined : ev.view.file(place);
    if (file) return file;
  }
  return undefined;
});

const holdsModules = shared(false, (ev: Evaluator, dir: string): boolean =>
  ev.view.pathsIn(dir).some((path) => /\.pyi?$/.test(path)),
);

const bindFile = (file: SourceFile): Binding => bound([targetOf(file.module)]);

export const isShared = (file: SourceFile | undefined): boolean => !!file && (file.module.flags & PyFlag.Shared) !== 0;

export const namespacePackage = (ev: Evaluator, dirs: readonly string[]): Binding =>
  typed(ev.types.primitive(Opaque.Namespace, dirs.join('\n')));

/** The module at a relative path under the first directory that has it, or else the namespace package there. */
export function moduleUnder(ev: Evaluator, dirs: readonly string[], path: string): Binding | undefined {
  const places = dirs.map((dir) => joinPath(dir, path));
  const installed = unique(flatMap(places.filter(isInstalled), layersOf));
  const own = ownModuleAt(
    ev,
    places.filter((place) => !isInstalled(place)),
  );
  return installed.length === 0 || own?.targets.length ? own : (installedModuleAt(ev, installed) ?? own);
}

function installedModuleAt(ev: Evaluator, places: readonly string[]): Binding | undefined {
  for (const place of places) {
    const file = fileAt(ev, place);
    if (file) return bindFile(file);
  }
  const portions = places.filter((place) => hasFolder(ev, place));
  return portions.length > 0 ? namespacePackage(ev, portions) : undefined;
}

function ownModuleAt(ev: Evaluator, places: readonly string[]): Binding | undefined {
  for (const place of places) {
    const file = fileAt(ev, place);
    if (file) return bindFile(file);
    // A file that was skipped is there, but nothing can be said about what it holds.
    if (ev.view.exists(`${place}.py`)) return { targets: [], outcome: 'local' };
  }
  const portions = places.filter((place) => holdsModules(ev, place));
  return portions.length > 0 ? namespacePackage(ev, portions) : undefined;
}

/** The directory that holds a package's modules; none for a plain module. */
export const packageDirs = ({ path }: SourceFile): string[] =>
  baseOf(path).startsWith('__init__.') ? [dirOf(path)] : [];

/** The source that a stub describes. */
export const sourceOf = (ev: Evaluator, { path }: SourceFile): SourceFile | undefined =>
  path.endsWith('.pyi') ? ev.view.file(path.slice(0, -1)) : undefined;

/** The declaration in the source that one in its stub stands for. */
export function twinOf(ev: Evaluator, decl: Decl): Decl | undefined {
  if (!decl.parent) return sourceOf(ev, decl.file)?.module;
  const parent = twinOf(ev, decl.parent);
  return parent && ev.view.child(parent, decl.name).find(({ key }) => key !== '');
}

/** Another project's module counts only if no second project has one of that name. */
const inOtherProject = shared(undefined, (ev: Evaluator, path: string): Binding | undefined => {
  const roots = projectRoots(ev, undefined);
  const places = unique([...renamedPlaces(ev, undefined, path), ...roots.map((root) => joinPath(root, path))]);
  const files = flatMap(places, (place) => fileAt(ev, place) ?? []);
  if (files.length > 0) return files.length === 1 || files.every(isShared) ? bindFile(files[0]!) : MODULE_NOT_FOUND;
  return moduleUnder(ev, roots, path);
});

/** Whether a module of this name would be found if its directory were put on `sys.path`. */
export const hasLooseModule = shared(false, (ev: Evaluator, name: string): boolean => {
  const packages = ev.view.pathsNamed('__init__.py').map(dirOf);
  const namesakes = [...ev.view.pathsNamed(`${name}.py`), ...packages.filter((dir) => baseOf(dir) === name)];
  return !STANDARD_MODULES.has(name) && namesakes.some((path) => !packages.includes(dirOf(path)));
});

const packageIn = (ev: Evaluator, site: string | undefined, top: string, path: string): Binding | undefined =>
  site === undefined || isLeftToModel(ev, site, top) ? undefined : moduleUnder(ev, [site], path);

/** A package may import the repository's own, which comes before a copy of it that is installed. */
function importedByPackage(ev: Evaluator, site: string, top: string, path: string): Binding {
  if (STANDARD_MODULES.has(top)) return standardModule(ev, top);
  const editable = moduleUnder(ev, editableRoots(ev, site), path);
  if (editable?.targets.length) return editable;
  const own = inOtherProject(ev, top)?.targets[0]?.decl.file;
  const isOwn = own && packageDirs(own).length > 0 && (!isShared(own) || inOtherProject(ev, path)?.targets.length);
  const found = isOwn ? inOtherProject(ev, path) : packageIn(ev, site, top, path);
  return found ?? external(ev.types.external(top, ''));
}

/** The paths of the packages that a module is in, outermost first. */
const packagesAbove = (path: string): string[] => ancestorsOf(path).slice(0, -1).toReversed();

/** Whether a module that the repository lacks may be another distribution's part of one of its namespace packages. */
function mayBeAdded(ev: Evaluator, dir: string, roots: readonly string[], path: string): boolean {
  const above = flatMap(packagesAbove(path), (each) => moduleUnder(ev, roots, each) ?? inOtherProject(ev, each) ?? []);
  const files = above.map(({ targets }) => targets[0]?.decl.file);
  if (files.some((file) => file && !isShared(file))) return false;
  return isShared(files.at(-1)) || isDeclaredPortion(ev, dir, path);
}

function absolute(ev: Evaluator, from: SourceFile, specifier: string): Binding {
  const [top = ''] = specifier.split('.');
  const path = specifier.replaceAll('.', '/');
  const dir = dirOf(from.path);
  if (isInstalled(dir)) return importedByPackage(ev, siteAround(ev, dir)!, top, path);
  const isModelled = STANDARD_MODULES.has(top);
  const mayBeScript = !isModelled && from.module.flags & PyFlag.Script;
  // `import redis` in a `redis.py` means the library.
  const roots = [...rootsAround(ev, dir), ...(mayBeScript ? [dir] : [])].filter(
    (root) => `${joinPath(root, top)}.py` !== from.path,
  );
  const near = ownModuleAt(ev, renamedPlaces(ev, dir, path)) ?? moduleUnder(ev, roots, path);
  if (near?.targets.length) return near;
  if (isModelled) return standardModule(ev, top);
  // A package that is shared leaves it to the first one in it that is not.
  const isClosed = (place: string) => !!fileAt(ev, place) && !isShared(fileAt(ev, place));
  const isOwn = roots.some(
    (root) =>
      fileAt(ev, joinPath(root, top)) && [...packagesAbove(path), path].some((each) => isClosed(joinPath(root, each))),
  );
  const site = isOwn ? undefined : siteAround(ev, dir);
  const editable = site === undefined ? undefined : moduleUnder(ev, editableRoots(ev, site), path);
  if (editable?.targets.length && editable.targets[0]!.decl.file !== from) return editable;
  if (!isOwn && TOOL_FOLDERS.has(top)) return packageIn(ev, site, top, path) ?? external(ev.types.external(top, ''));
  // A package of the importer's own hides another project's.
  const far = isOwn ? undefined : inOtherProject(ev, path);
  const isElsewhere = () =>
    !!far?.targets.length ||
    [far, inOtherProject(ev, top)].some(
      (each) => each === MODULE_NOT_FOUND || each?.targets.some(({ decl }) => !isShared(decl.file)),
    );
  // What is installed comes before a mere folder of the repository, and after a module of it.
  const installed = site === undefined || isElsewhere() ? undefined : packageIn(ev, site, top, path);
  if (installed?.targets.length) return installed;
  if (installed) {
    const all = [...roots, ...editableRoots(ev, site!), ...projectRoots(ev, undefined), site!];
    return namespacePackage(ev, unique(all.map((root) => joinPath(root, path))));
  }
  const found = far?.targets.length ? far : (near ?? far);
  if (found && found.targets[0]?.decl.file !== from) return found;
  const isInRepository =
    isOwn ||
    (top !== path && (moduleUnder(ev, roots, top) ?? inOtherProject(ev, top)) && !mayBeAdded(ev, dir, roots, path));
  return isInRepository ? MODULE_NOT_FOUND : external(ev.types.external(top, ''));
}

/** A module that another distribution adds to a shared package, as the package's own file would import it. */
export function addedModule(ev: Evaluator, file: SourceFile, name: string): Binding {
  let path = name;
  for (let dir = dirOf(file.path); dir !== '' && isShared(fileAt(ev, dir)); dir = dirOf(dir))
    path = `${baseOf(dir)}.${path}`;
  return absolute(ev, file, path);
}

export function bindModule(ev: Evaluator, from: SourceFile, specifier: string): Binding {
  if (from.origin === 'derived') return derivedModule(ev, from, specifier) ?? standardModule(ev, specifier);
  const found = writtenModule(ev, from, specifier);
  return (found.targets.length === 0 && derivedModule(ev, from, specifier)) || found;
}

function writtenModule(ev: Evaluator, from: SourceFile, specifier: string): Binding {
  const dots = specifier.search(/[^.]|$/);
  if (dots === 0) return absolute(ev, from, specifier);
  const dir = joinPath(dirOf(from.path), '../'.repeat(dots - 1));
  if (isInstalled(from.path)) {
    const place = joinPath(dir, specifier.slice(dots).replaceAll('.', '/'));
    const isInside = place.startsWith(`${siteAround(ev, dirOf(from.path))}/`);
    return (isInside ? installedModuleAt(ev, layersOf(place)) : undefined) ?? undeclaredAt(ev, from.path);
  }
  if (dots < specifier.length)
    return moduleUnder(ev, [dir], specifier.slice(dots).replaceAll('.', '/')) ?? MODULE_NOT_FOUND;
  const file = ev.view.file(joinPath(dir, '__init__.pyi')) ?? ev.view.file(joinPath(dir, '__init__.py'));
  return file ? bindFile(file) : namespacePackage(ev, [dir]);
}

/** The `a` of `import a.b.c`. It may be a namespace package with nothing directly in it. */
export function topPackage(ev: Evaluator, from: SourceFile, specifier: string): Binding {
  const [top = '', ...rest] = specifier.split('.');
  if (rest.length === 0) return bindModule(ev, from, top);
  const binding = absolute(ev, from, top);
  if (binding.targets.length > 0 || binding.outcome === 'builtin' || !from.isOurs) return binding;
  const file = absolute(ev, from, specifier).targets[0]?.decl.file;
  if (!file?.isOurs) return binding;
  const own = joinPath(packageDirs(file)[0] ?? file.path, '../'.repeat(rest.length));
  const others = [...rootsAround(ev, dirOf(from.path)), ...projectRoots(ev, undefined)];
  const site = siteAround(ev, dirOf(from.path));
  if (site) others.push(site);
  return namespacePackage(ev, [own, ...others.map((root) => joinPath(root, top))]);
}
