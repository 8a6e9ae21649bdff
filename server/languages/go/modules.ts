// From an import path to a directory: modules, workspaces, replacements, vendoring, the module cache and the standard library.
import type { SourceFile } from '../../graph/source-file.ts';
import { append, flatMap } from '../../model/collections.ts';
import { ancestorsOf, baseOf, dirOf, isDerived, isInstalled, originOf, joinPath } from '../../model/paths.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import { placeOf } from '../../resolve/schemas/derived.ts';
import { derivedPackage } from './generated.ts';
import { cachedIn, cachedModuleOf, importPathOf, packageUnder, vendoredIn, vendorOf } from './installed.ts';
import { manifestAt, type Manifest } from './manifest.ts';
import { isStandard, MODELS_DIR } from './prelude.ts';

/** `doubtful`: without a go.mod, the path could name a directory of the repository or a namesake outside it. */
export type Location = { dir: string } | 'external' | 'missing' | 'doubtful';

const nearest = (name: string) =>
  shared(undefined, (ev: Evaluator, dir: string): Manifest | undefined => {
    for (const each of ancestorsOf(joinPath(dir, name))) {
      const manifest = manifestAt(ev, joinPath(each, name));
      if (manifest) return manifest;
    }
    return undefined;
  });

const moduleOf = nearest('go.mod');
const workspaceOf = nearest('go.work');

const hasPackage = shared(false, (ev: Evaluator, dir: string) =>
  ev.view.pathsIn(dir).some((path) => path.endsWith('.go')),
);

const allManifests = shared([], (ev: Evaluator, name: 'go.mod' | 'go.work'): readonly Manifest[] =>
  flatMap(ev.view.pathsNamed(name), (path) =>
    /(^|\/)(testdata|vendor)\//.test(path) ? [] : (manifestAt(ev, path) ?? []),
  ),
);

/** The directories of the repository's modules, by module path. */
const allModules = shared(new Map(), (ev: Evaluator, name: 'go.mod'): ReadonlyMap<string, string[]> => {
  const modules = new Map<string, string[]>();
  for (const { module, dir } of allManifests(ev, name)) append(modules, module, dir);
  return modules;
});

/** The manifests that decide a module's build. What an earlier one replaces, a later one cannot. */
const buildOf = shared([], (ev: Evaluator, module: Manifest): readonly Manifest[] => {
  const workspace = workspaceOf(ev, module.dir);
  if (!workspace?.uses.includes(module.dir)) return [module];
  return [workspace, module, ...flatMap(workspace.uses, (dir) => manifestAt(ev, joinPath(dir, 'go.mod')) ?? [])];
});

/** The modules that a module's build takes from the repository, by module path. */
const localModules = shared(new Map(), (ev: Evaluator, module: Manifest): ReadonlyMap<string, string> => {
  const manifests = buildOf(ev, module).toReversed();
  return new Map([
    ...flatMap(manifests, ({ replacements }) => [...replacements]),
    ...manifests.map((each) => [each.module, each.dir] as const),
  ]);
});

/** The ways to split an import path into a module path and a directory in it, longest module path first. */
function splits(specifier: string): [module: string, rest: string][] {
  const prefixes = [specifier, ...ancestorsOf(specifier).slice(0, -1)];
  return prefixes.map((prefix) => [prefix, specifier.slice(prefix.length + 1)]);
}

const firstPackage = (ev: Evaluator, dirs: readonly string[]): Location | undefined => {
  const dir = dirs.find((each) => hasPackage(ev, each));
  return dir === undefined ? undefined : { dir };
};

function firstInstalled<T>(places: readonly T[], find: (place: T) => string | undefined): Location | undefined {
  for (const place of places) {
    const dir = find(place);
    if (dir !== undefined) return { dir };
  }
  return undefined;
}

/** A `vendor` folder is the repository's own where its path does not show that it holds other modules. */
function inVendor(ev: Evaluator, dirs: readonly string[], specifier: string): Location | undefined {
  const own = dirs.map((dir) => joinPath(dir, 'vendor', specifier));
  return firstPackage(ev, own) ?? firstInstalled(dirs, (dir) => vendoredIn(ev, dir, specifier));
}

const inCache = (ev: Evaluator, manifests: readonly Manifest[], specifier: string): Location | undefined =>
  firstInstalled(splits(specifier), ([module, rest]) => cachedIn(ev, manifests, module, rest));

/** A module of the repository stands for its own path, unless several claim it. */
function inRepository(ev: Evaluator, specifier: string): Location | undefined {
  const modules = allModules(ev, 'go.mod');
  const dirs = flatMap(splits(specifier), ([prefix, rest]) => {
    const roots = modules.get(prefix);
    return roots?.length === 1 ? joinPath(roots[0]!, rest) : [];
  });
  return firstPackage(ev, dirs);
}

function inStandardLibrary(ev: Evaluator, module: Manifest | undefined, specifier: string): Location {
  const root = module?.module === 'std' ? module.dir : allModules(ev, 'go.mod').get('std')?.[0];
  if (root === undefined) return firstPackage(ev, [joinPath(MODELS_DIR, specifier)]) ?? 'external';
  return firstPackage(ev, [joinPath(root, specifier)]) ?? 'missing';
}

function inModule(ev: Evaluator, module: Manifest, specifier: string): Location {
  const local = localModules(ev, module);
  let isOwed = false;
  let isRequired = false;
  for (const [prefix, rest] of splits(specifier)) {
    const root = local.get(prefix);
    const isInside = root !== undefined && !root.startsWith('..');
    const found = isInside && firstPackage(ev, [joinPath(root, rest)]);
    if (found) return found;
    // A longer module path that is required takes the package out of a local module.
    if (isInside) isOwed ||= !isRequired;
    else isRequired ||= module.requires.has(prefix);
  }
  if (isStandard(specifier)) return inStandardLibrary(ev, module, specifier);
  const vendors = flatMap([module, workspaceOf(ev, module.dir)], (each) => (each ? [each.dir] : []));
  return (
    inVendor(ev, vendors, specifier) ??
    inRepository(ev, specifier) ??
    inCache(ev, buildOf(ev, module), specifier) ??
    (isOwed ? 'missing' : 'external')
  );
}

/** The layout from before modules: `vendor` and `src` directories above the importer. */
function withoutModule(ev: Evaluator, from: string, specifier: string): Location {
  if (isStandard(specifier)) return inStandardLibrary(ev, undefined, specifier);
  const above = ancestorsOf(joinPath(from, '_'));
  const dirs = above.filter((dir) => baseOf(dir) === 'src' || dir === '').map((dir) => joinPath(dir, specifier));
  const found = inVendor(ev, above, specifier) ?? firstPackage(ev, dirs) ?? inRepository(ev, specifier);
  if (found) return found;
  return splits(specifier).some(([, rest]) => rest !== '' && hasPackage(ev, rest)) ? 'doubtful' : 'external';
}

/**
 * A cached module serves all modules of the repository, so its imports are of the highest version that any of them
 * requires. A go.mod from before Go 1.17 need not list them, and then the cached module's own decides.
 */
function fromCache(ev: Evaluator, from: string, specifier: string): Location | undefined {
  if (isStandard(specifier)) return inStandardLibrary(ev, undefined, specifier);
  const top = cachedModuleOf(from);
  const self = importPathOf(top);
  const required = [...allManifests(ev, 'go.work'), ...allManifests(ev, 'go.mod')];
  const found =
    inRepository(ev, specifier) ??
    firstInstalled(splits(specifier), ([module, rest]) =>
      module === self ? packageUnder(ev, top, rest) : cachedIn(ev, required, module, rest),
    );
  const own = found ? undefined : manifestAt(ev, `${top}/go.mod`);
  return own ? inCache(ev, [{ ...own, forks: new Map() }], specifier) : found;
}

function fromRepository(ev: Evaluator, from: string, specifier: string): Location {
  const module = moduleOf(ev, from);
  return module ? inModule(ev, module, specifier) : withoutModule(ev, from, specifier);
}

/** Where a package would be, if its path is under that of one of the repository's modules. */
function ownDirOf(ev: Evaluator, from: string, specifier: string): string | undefined {
  const module = moduleOf(ev, from);
  const rootOf = (prefix: string) =>
    (module && localModules(ev, module).get(prefix)) ?? allModules(ev, 'go.mod').get(prefix)?.[0];
  const [prefix, rest] = splits(specifier).find(([each]) => rootOf(each) !== undefined) ?? [];
  return prefix === undefined ? undefined : joinPath(rootOf(prefix)!, rest!);
}

/** A package that is not there may be one that a build generates. */
function generatedOr(ev: Evaluator, from: string, specifier: string, found: Location): Location {
  if (typeof found !== 'string' || (found === 'external' && isStandard(specifier))) return found;
  const dir = derivedPackage(ev, from, specifier, ownDirOf(ev, from, specifier));
  return dir === undefined ? found : { dir };
}

/** What a build would generate beside the files that a directory has. */
export const generatedBeside = shared(undefined, (ev: Evaluator, dir: string): string | undefined => {
  const module = moduleOf(ev, dir);
  const derived = module && derivedPackage(ev, dir, joinPath(module.module, dir.slice(module.dir.length)), undefined);
  return derived && !ev.view.pathsIn(dir).some((path) => ev.view.file(path)?.generatedFrom) ? derived : undefined;
});

/** `from` is the directory of the importing file. */
export const locate = sharedPair('missing', (ev: Evaluator, from: string, specifier: string): Location => {
  // These two are the compiler's own, even in the standard library.
  if (originOf(from) === 'model' || specifier === 'C' || specifier === 'unsafe')
    return firstPackage(ev, [joinPath(MODELS_DIR, specifier)]) ?? 'external';
  if (specifier.startsWith('.'))
    return (!isInstalled(from) && firstPackage(ev, [joinPath(from, specifier)])) || 'missing';
  if (isDerived(from))
    return isDerived(specifier) ? { dir: specifier } : fromRepository(ev, placeOf(`${from}/_`), specifier);
  if (!isInstalled(from)) return generatedOr(ev, from, specifier, fromRepository(ev, from, specifier));
  const vendor = vendorOf(from);
  return vendor === undefined ? (fromCache(ev, from, specifier) ?? 'external') : fromRepository(ev, vendor, specifier);
});

/** Whether downloading the required modules would supply a package. */
export function isAwaited(ev: Evaluator, from: SourceFile, specifier: string): boolean {
  const module = moduleOf(ev, dirOf(from.path));
  if (!module || locate(ev, dirOf(from.path), specifier) !== 'external') return false;
  const isRequired = (prefix: string) => buildOf(ev, module).some(({ requires }) => requires.has(prefix));
  return splits(specifier).some(([prefix]) => isRequired(prefix) && !localModules(ev, module).has(prefix));
}
