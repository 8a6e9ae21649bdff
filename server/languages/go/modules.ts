// From an import path to a directory: modules, workspaces, replacements, vendoring and the standard library.
import { append, flatMap } from '../../model/collections.ts';
import { ancestorsOf, baseOf, originOf, joinPath } from '../../model/paths.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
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

/** The directories of the repository's modules, by module path. */
const allModules = shared(new Map(), (ev: Evaluator, name: 'go.mod'): ReadonlyMap<string, string[]> => {
  const modules = new Map<string, string[]>();
  for (const path of ev.view.pathsNamed(name)) {
    const manifest = /(^|\/)(testdata|vendor)\//.test(path) ? undefined : manifestAt(ev, path);
    if (manifest) append(modules, manifest.module, manifest.dir);
  }
  return modules;
});

/** The modules that a module's build takes from the repository, by module path. */
const localModules = shared(new Map(), (ev: Evaluator, module: Manifest): ReadonlyMap<string, string> => {
  const workspace = workspaceOf(ev, module.dir);
  const members = workspace?.uses.includes(module.dir)
    ? flatMap(workspace.uses, (dir) => manifestAt(ev, joinPath(dir, 'go.mod')) ?? [])
    : [];
  return new Map([
    ...flatMap([...members, module], ({ replacements }) => [...replacements]),
    ...(members.length > 0 ? workspace!.replacements : []),
    ...[...members, module].map((each) => [each.module, each.dir] as const),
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
    else isRequired ||= module.requires.includes(prefix);
  }
  if (isStandard(specifier)) return inStandardLibrary(ev, module, specifier);
  const vendors = flatMap([module, workspaceOf(ev, module.dir)], (each) =>
    each ? joinPath(each.dir, 'vendor', specifier) : [],
  );
  return firstPackage(ev, vendors) ?? inRepository(ev, specifier) ?? (isOwed ? 'missing' : 'external');
}

/** The layout from before modules: `vendor` and `src` directories above the importer. */
function withoutModule(ev: Evaluator, from: string, specifier: string): Location {
  if (isStandard(specifier)) return inStandardLibrary(ev, undefined, specifier);
  const dirs = flatMap(ancestorsOf(joinPath(from, '_')), (dir) => [
    joinPath(dir, 'vendor', specifier),
    ...(baseOf(dir) === 'src' || dir === '' ? [joinPath(dir, specifier)] : []),
  ]);
  const found = firstPackage(ev, dirs) ?? inRepository(ev, specifier);
  if (found) return found;
  return splits(specifier).some(([, rest]) => rest !== '' && hasPackage(ev, rest)) ? 'doubtful' : 'external';
}

/** `from` is the directory of the importing file. */
export const locate = sharedPair('missing', (ev: Evaluator, from: string, specifier: string): Location => {
  // These two are the compiler's own, even in the standard library.
  if (originOf(from) === 'model' || specifier === 'C' || specifier === 'unsafe')
    return firstPackage(ev, [joinPath(MODELS_DIR, specifier)]) ?? 'external';
  if (specifier.startsWith('.')) return firstPackage(ev, [joinPath(from, specifier)]) ?? 'missing';
  const module = moduleOf(ev, from);
  return module ? inModule(ev, module, specifier) : withoutModule(ev, from, specifier);
});
