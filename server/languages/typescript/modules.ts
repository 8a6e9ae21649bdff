// From a specifier to a file, a package of the repository, an asset or an external package.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { Loader, Published } from '../../../workers/languages/typescript/terms.ts';
import { Space } from '../../model/kinds.ts';
import { dirOf, isInstalled, joinPath } from '../../model/paths.ts';
import { external, MODULE_NOT_FOUND, RECEIVER_UNKNOWN, type Binding } from '../../resolve/evaluator/binding.ts';
import { bindDecls } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { sharedPair } from '../../resolve/database/memo.ts';
import { aliased } from './bundlers.ts';
import { bestPattern, entryOf, withStar } from './entries.ts';
import { derivedModule } from './generated.ts';
import { isPlatformModule } from './globals.ts';
import { importerOf, type Importer } from './importers.ts';
import { installedModule, installedModuleAt, installedPackage, ownPathOf } from './installed.ts';
import { asStrings } from './json.ts';
import { autoImportsModule } from './nuxt.ts';
import { findPackage, packagesAround, splitSpecifier, versionOf } from './packages.ts';
import { builtModule, firstModule, packageModule } from './sources.ts';
import { hostBinding } from './standard.ts';
import { CONFIG_DIR, type Project } from './tsconfig.ts';

const ASSET =
  /\.(css|s[ac]ss|less|styl|json[5c]?|svg|png|jpe?g|gif|webp|avif|ico|bmp|woff2?|[ot]tf|eot|mp[34]|wav|ogg|webm|wasm|node|html?|mdx?|txt|csv|xml|ya?ml|toml|graphql|gql|glsl|sql|pdf|hbs|ejs|pug)$|\?(raw|url|inline|(shared)?worker|react)\b|!/i;
const NAMES_FOLDER = /(^|\/)\.{0,2}$/;
const PACKAGE_NAME = /^(@[\w][\w.-]*\/)?[\w][\w.:-]*$/;

const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier);

function pathTargets(
  { paths, baseUrl, path }: Project,
  specifier: string,
): { pattern: string; targets: string[] } | undefined {
  const best = paths && bestPattern(Object.keys(paths.patterns), specifier);
  if (!best) return undefined;
  const targets = asStrings(paths.patterns[best.pattern]).map((each) => {
    const target = withStar(each, best.star);
    const place = target.startsWith(CONFIG_DIR)
      ? joinPath(dirOf(path), target.slice(CONFIG_DIR.length))
      : joinPath(baseUrl ?? paths.dir, target);
    return ownPathOf(place) ?? place;
  });
  return { pattern: best.pattern, targets };
}

const bindModule = (ev: Evaluator, module: Decl | undefined): Binding | undefined =>
  module && bindDecls(ev, [module], Space.Any);

/** A generator may have written it where git ignores it, and an alias may lead into `node_modules`. */
function unlistedModule(ev: Evaluator, paths: readonly string[]): Binding | undefined {
  for (const path of paths) {
    const found = ASSET.test(path) ? undefined : installedModuleAt(ev, path);
    if (found) return bindModule(ev, found);
  }
  return undefined;
}

const packageImport = sharedPair(
  RECEIVER_UNKNOWN,
  (ev: Evaluator, importer: Importer, specifier: string): Binding =>
    bindModule(ev, installedModule(ev, importer.home, specifier, importer)) ??
    external(ev.types.external(splitSpecifier(specifier)[0], '')),
);

/** What an installed file imports is installed too, unless it is generated code that refers back to the repository. */
function importOfInstalled(ev: Evaluator, importer: Importer, specifier: string): Binding {
  if (!isRelative(specifier)) return packageImport(ev, importer, specifier);
  const target = joinPath(importer.home, specifier) + (NAMES_FOLDER.test(specifier) ? '/' : '');
  const own = ownPathOf(target);
  return (
    (own === undefined ? undefined : firstModule(ev, importer, [own])) ??
    (isInstalled(target) ? unlistedModule(ev, [target]) : undefined) ??
    RECEIVER_UNKNOWN
  );
}

/** The same place under each of the other `rootDirs`. The longest one that holds a path is its own. */
function mergedPaths({ projects }: Importer, path: string): string[] {
  const roots = projects[0]?.rootDirs ?? [];
  const [own] = roots
    .filter((root) => root === '' || path.startsWith(`${root}/`))
    .toSorted((a, b) => b.length - a.length);
  return own === undefined
    ? []
    : flatMap(roots, (root) => (root === own ? [] : joinPath(root, path.slice(own.length))));
}

function relativeModule(ev: Evaluator, importer: Importer, dir: string, specifier: string): Binding {
  const path = joinPath(dir, specifier);
  const found = firstModule(ev, importer, [NAMES_FOLDER.test(specifier) ? `${path}/` : path]);
  if (found) return found;
  const merged = mergedPaths(importer, path);
  return (
    firstModule(ev, importer, merged) ??
    builtModule(ev, importer, path) ??
    unlistedModule(ev, [path, ...merged]) ??
    MODULE_NOT_FOUND
  );
}

/** Undefined if the nearest manifest does not map a `#name`. */
function subpathImport(ev: Evaluator, importer: Importer, specifier: string): Binding | undefined {
  const [owner] = packagesAround(ev, importer.home);
  if (!owner) return undefined;
  const { chosen, rest } = entryOf(owner.manifest, specifier, importer);
  const bare = [...chosen, ...rest].find((target) => !/^[.#]/.test(target));
  const own = bare !== undefined && bare === chosen[0] ? undefined : packageModule(ev, importer, owner, specifier);
  const generated = () =>
    unlistedModule(
      ev,
      chosen.map((target) => joinPath(owner.dir, target)),
    );
  return own ?? (bare === undefined ? generated() : bareModule(ev, importer, bare));
}

/** The compiler does not know a bundler's aliases, so they count only for a name that no manifest explains. */
function aliasOf(ev: Evaluator, { home }: Importer, specifier: string): ReturnType<typeof aliased> {
  const [name] = splitSpecifier(specifier);
  const isKnown =
    isPlatformModule(specifier) || packagesAround(ev, home).some((each) => versionOf(each, name) !== undefined);
  return isKnown ? { paths: [], specifiers: [] } : aliased(ev, home, specifier);
}

const bareModule = sharedPair(MODULE_NOT_FOUND, (ev: Evaluator, importer: Importer, specifier: string): Binding => {
  const { home } = importer;
  const [name, subpath] = splitSpecifier(specifier);
  let isOwn = !PACKAGE_NAME.test(name);
  for (const project of importer.projects) {
    const { baseUrl } = project;
    const { pattern = '*', targets = [] } = pathTargets(project, specifier) ?? {};
    const found =
      firstModule(ev, importer, baseUrl === undefined ? targets : [...targets, joinPath(baseUrl, specifier)]) ??
      (pattern === '*' ? undefined : unlistedModule(ev, targets));
    if (found) return found;
    isOwn ||= pattern !== '*' && !targets.some((target) => target.includes('node_modules/'));
    isOwn ||= baseUrl !== undefined && subpath !== '' && ev.view.pathsIn(joinPath(baseUrl, name)).length > 0;
  }
  const imported = specifier.startsWith('#') ? subpathImport(ev, importer, specifier) : undefined;
  if (imported) return imported;
  const local = findPackage(ev, home, name);
  const member = local && packageModule(ev, importer, local, subpath);
  if (member) return member;
  const { paths, specifiers } = aliasOf(ev, importer, specifier);
  const alias = firstModule(ev, importer, paths) ?? unlistedModule(ev, paths);
  if (alias) return alias;
  // An alias that leads to itself, or to something longer, is not followed for ever.
  const renamed = specifiers.find((each) => aliasOf(ev, importer, each).specifiers.length === 0);
  if (renamed !== undefined) return bareModule(ev, importer, renamed);
  if (local) return MODULE_NOT_FOUND;
  isOwn ||= paths.some((path) => !path.includes('node_modules/'));
  const linked = PACKAGE_NAME.test(name) && !isPlatformModule(name) ? installedPackage(ev, home, name) : undefined;
  if (linked && !isInstalled(linked.dir)) return packageModule(ev, importer, linked, subpath) ?? MODULE_NOT_FOUND;
  const installed =
    PACKAGE_NAME.test(name) || name[0] === '.'
      ? bindModule(ev, installedModule(ev, home, specifier, importer))
      : undefined;
  if (installed) return installed;
  const isMissing = isOwn && !packagesAround(ev, home).some((each) => versionOf(each, name) !== undefined);
  if (!isMissing) return external(ev.types.external(name, ''));
  const declared = ev.view.published(Published.module(specifier));
  return declared.length > 0 ? bindDecls(ev, declared, Space.Any) : MODULE_NOT_FOUND;
});

function placesOf(ev: Evaluator, importer: Importer, specifier: string): string[] {
  const [name, subpath] = splitSpecifier(specifier);
  const isImport = name[0] === '#';
  const owner = isImport ? packagesAround(ev, importer.home)[0] : findPackage(ev, importer.home, name);
  const entry = owner && entryOf(owner.manifest, isImport ? specifier : subpath, importer);
  return [
    ...flatMap(importer.projects, (project) => [
      ...(pathTargets(project, specifier)?.targets ?? []),
      ...(project.baseUrl === undefined ? [] : [joinPath(project.baseUrl, specifier)]),
    ]),
    ...(entry ? [...entry.chosen, ...entry.rest, `src/${subpath}`].map((each) => joinPath(owner.dir, each)) : []),
    ...aliasOf(ev, importer, specifier).paths,
  ];
}

function unmarked(ev: Evaluator, from: SourceFile, marked: string): [Importer, specifier: string] {
  const loader = marked[0] === Loader.Require || marked[0] === Loader.Import ? marked[0] : '';
  return [importerOf(ev, loader, from)!, marked.slice(loader.length)];
}

export function assetOf(ev: Evaluator, from: SourceFile, marked: string): string | undefined {
  if (!isRelative(marked) && !ASSET.test(marked)) return undefined;
  const [importer, written] = unmarked(ev, from, marked);
  const specifier = written.replace(/^.*!|\?.*/g, '');
  const path = joinPath(dirOf(from.path), specifier);
  const places = isRelative(specifier) ? [path, ...mergedPaths(importer, path)] : placesOf(ev, importer, specifier);
  return flatMap(places, (each) => [each, `${each}.json`]).find((each) => !isInstalled(each) && ev.view.hasFile(each));
}

export function resolveModule(ev: Evaluator, from: SourceFile, marked: string): Binding {
  if (from.origin === 'derived') return bindModule(ev, derivedModule(ev, from, marked, false)) ?? RECEIVER_UNKNOWN;
  const [importer, written] = unmarked(ev, from, marked);
  if (from.origin === 'dependency') return importOfInstalled(ev, importer, written);
  const specifier = written.replace(/\?.*/, '');
  const found = isRelative(specifier)
    ? relativeModule(ev, importer, dirOf(from.path), specifier)
    : (autoImportsModule(ev, from, specifier) ?? bareModule(ev, importer, specifier));
  const derived = found.targets.length === 0 && derivedModule(ev, from, specifier, !!found.external);
  if (derived) return bindModule(ev, derived)!;
  return found.targets.length === 0 && !found.external && ASSET.test(written) ? hostBinding(ev, 'local') : found;
}
