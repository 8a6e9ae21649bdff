// From a specifier to the declarations of an installed package, or to generated code that git ignores.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { DeclFlag } from '../../model/kinds.ts';
import { baseOf, dirOf, installedPath, isInstalled, joinPath } from '../../model/paths.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { entryOf, legacyTargets, type Conditions } from './entries.ts';
import { isPlatformModule } from './globals.ts';
import { readJson } from './json.ts';
import { packagesAround, splitSpecifier, typesPackageOf, versionOf, type Package } from './packages.ts';

const TREE = installedPath('npm', '');
const MODULES = 'node_modules';
const SCRIPT = /\.([cm]?)[jt]sx?$/;

export const inTree = (path: string): string => (isInstalled(path) ? path : joinPath(TREE, path));

/** The path from the root, if an installed one is outside every package. */
export const ownPathOf = (path: string): string | undefined =>
  isInstalled(path) && !`${path}/`.includes(`/${MODULES}/`) ? path.slice(TREE.length + 1) : undefined;

/** The name under which the package that holds a file is imported. */
export function packageNameOf(path: string): string | undefined {
  const start = path.lastIndexOf(`/${MODULES}/`);
  if (start < 0) return undefined;
  const [name] = splitSpecifier(path.slice(start + MODULES.length + 2));
  return name.replace(/^@types\/(.+)__/, '@$1/').replace(/^@types\//, '');
}

/** JavaScript with no declarations beside it is not read. */
function declarationsAt(ev: Evaluator, path: string): Decl | undefined {
  const [, mode = ''] = SCRIPT.exec(path) ?? [];
  // `a.d.js` is declared in `a.d.d.ts`, as in Angular's packages.
  const stem = path.replace(/(\.d(?=\.[cm]?ts$))?\.[cm]?[jt]sx?$/, '');
  const found = [`${stem}.d.${mode}ts`, `${stem}.${mode}ts`, `${stem}.tsx`, `${path}.d.ts`].find((each) =>
    ev.view.exists(each),
  );
  return found === undefined ? undefined : ev.view.file(found)?.module;
}

/** The module at a path of the root or of a package, with or without an extension, or as a folder. */
export const installedModuleAt = shared(undefined, (ev: Evaluator, given: string): Decl | undefined => {
  const path = joinPath(inTree(given));
  // What lies above the root is not in the tree.
  if (given.startsWith('../') || !`${path}/`.startsWith(`${TREE}/`)) return undefined;
  const file = given.endsWith('/') ? undefined : declarationsAt(ev, path);
  if (file) return file;
  const targets = legacyTargets(readJson(ev, `${path}/package.json`) ?? {}, '').map((each) => joinPath(path, each));
  for (const target of targets.filter((each) => each.startsWith(`${path}/`))) {
    const found =
      declarationsAt(ev, target) ?? (baseOf(target) === 'index' ? undefined : declarationsAt(ev, `${target}/index`));
    if (found) return found;
  }
  return undefined;
});

/** The folders whose `node_modules` serve a folder, nearest first. */
const homesOf = shared([], (ev: Evaluator, dir: string): string[] => {
  const own = isInstalled(dir) ? ownPathOf(dir) : dir;
  if (own !== undefined) return [...new Set([...packagesAround(ev, own).map((each) => inTree(each.dir)), TREE])];
  const isPackage = (baseOf(dirOf(dir)) === MODULES && baseOf(dir)[0] !== '@') || baseOf(dirOf(dir))[0] === '@';
  const isHome = isPackage ? ev.view.folder(dir).names.includes(`${MODULES}/`) : false;
  // pnpm puts a package's dependencies beside it.
  const beside = baseOf(dir) === MODULES ? [dirOf(dir)] : [];
  return [...new Set([...(isHome ? [dir] : beside), ...homesOf(ev, dirOf(dir))])];
});

const packageIn = sharedPair(undefined, (ev: Evaluator, home: string, name: string): Package | undefined => {
  const linked = joinPath(home, MODULES, name);
  if (!linked.startsWith(`${home}/${MODULES}/`)) return undefined;
  const { names, real: dir = linked } = ev.view.folder(linked);
  return names.length === 0 ? undefined : { dir, manifest: readJson(ev, joinPath(dir, 'package.json')) ?? {} };
});

/** The package that a name means in a folder. Its `dir` is the repository's if it is only linked there. */
export function installedPackage(ev: Evaluator, dir: string, name: string): Package | undefined {
  for (const home of homesOf(ev, dir)) {
    const found = packageIn(ev, home, name);
    if (found) return found;
  }
  return undefined;
}

export function isAwaited(ev: Evaluator, { path }: SourceFile, name: string): boolean {
  const around = packagesAround(ev, dirOf(path));
  const isLacking = (wanted: string) =>
    around.some((each) => versionOf(each, wanted) !== undefined) && !installedPackage(ev, around[0]!.dir, wanted);
  return !isPlatformModule(name) && (isLacking(name) || isLacking(typesPackageOf(name)));
}

function firstIn(ev: Evaluator, { dir }: Package, targets: readonly string[]): Decl | undefined {
  for (const path of targets.map((each) => joinPath(dir, each))) {
    const found = path.startsWith(`${dir}/`)
      ? installedModuleAt(ev, path)
      : path === dir && installedModuleAt(ev, `${dir}/`);
    if (found) return found;
  }
  return undefined;
}

function offered(ev: Evaluator, owner: Package, subpath: string, conditions: Conditions): Decl | undefined {
  const { chosen, rest } = entryOf(owner.manifest, subpath, conditions);
  return firstIn(ev, owner, [...chosen, ...rest]);
}

/** Older declarations wrap the module in `declare module 'name'`. */
function unwrapped(ev: Evaluator, module: Decl | undefined, ...names: string[]): Decl | undefined {
  const isScript =
    module &&
    !ev.view
      .children(module)
      .some(({ kind, flags }) => kind === 'export' || kind === 'import' || flags & DeclFlag.Exported);
  const blocks = isScript ? flatMap(names, (name) => ev.view.child(module, name)) : [];
  return blocks.find(({ kind, key }) => kind === 'namespace' && key === '') ?? module;
}

function platformModule(ev: Evaluator, dir: string, specifier: string): Decl | undefined {
  const name = specifier.replace(/^node:/, '');
  const types = name.includes(':') ? undefined : installedPackage(ev, dir, '@types/node');
  return types && unwrapped(ev, firstIn(ev, types, [name]), specifier, name, `node:${name}`);
}

/** The declarations that a bare specifier names in a folder: the package's own, or those of `@types`. */
export function installedModule(
  ev: Evaluator,
  dir: string,
  specifier: string,
  conditions: Conditions,
): Decl | undefined {
  const [name, subpath] = splitSpecifier(specifier);
  if (isPlatformModule(name)) return platformModule(ev, dir, specifier);
  if (name.startsWith('#')) {
    const own = installedPackage(ev, dir, packageNameOf(dir) ?? '');
    return own && offered(ev, own, specifier, conditions);
  }
  for (const each of [name, typesPackageOf(name)]) {
    const owner = installedPackage(ev, dir, each);
    const found =
      owner && isInstalled(owner.dir) ? unwrapped(ev, offered(ev, owner, subpath, conditions), specifier) : undefined;
    if (found) return found;
  }
  return undefined;
}
