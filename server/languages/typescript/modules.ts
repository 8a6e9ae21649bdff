// From a specifier to a file, a package of the repository, an asset or an external package.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { Published } from '../../../workers/languages/typescript/terms.ts';
import { Space } from '../../model/kinds.ts';
import { dirOf, extensionOf, isInstalled, joinPath } from '../../model/paths.ts';
import { external, MODULE_NOT_FOUND, RECEIVER_UNKNOWN, type Binding } from '../../resolve/evaluator/binding.ts';
import { bindDecls } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import { isPlatformModule } from './globals.ts';
import { installedModule, installedModuleAt, installedPackage, ownPathOf } from './installed.ts';
import { asStrings } from './json.ts';
import {
  entryPoints,
  findPackage,
  mappedTargets,
  packagesAround,
  splitSpecifier,
  versionOf,
  type Package,
} from './packages.ts';
import { hostBinding } from './standard.ts';
import { CONFIG_DIR, projectsIn, projectsOf, type Project } from './tsconfig.ts';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.d.ts', '.mts', '.mjs', '.cts', '.cjs'];
/** The sources that a specifier with an output's extension may name. */
const SOURCES: Record<string, string[] | undefined> = {
  '.js': ['.ts', '.tsx', '.js', '.jsx', '.d.ts'],
  '.jsx': ['.tsx', '.jsx'],
  '.mjs': ['.mts', '.mjs', '.d.mts'],
  '.cjs': ['.cts', '.cjs', '.d.cts'],
};
const ASSET =
  /\.(css|s[ac]ss|less|styl|json[5c]?|svg|png|jpe?g|gif|webp|avif|ico|bmp|woff2?|[ot]tf|eot|mp[34]|wav|ogg|webm|wasm|node|html?|mdx?|txt|csv|xml|ya?ml|toml|graphql|gql|glsl|sql|pdf|hbs|ejs|pug)$|\?(raw|url|inline|(shared)?worker|react)\b|!/i;
const OUTPUT_DIR = /^(dist|lib|build|out|esm?|cjs|umd|types|typings)([-_.][\w-]+)?$/;
const OUTPUT_EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/;
const NAMES_FOLDER = /(^|\/)\.{0,2}$/;
const PACKAGE_NAME = /^(@[\w][\w.-]*\/)?[\w][\w.:-]*$/;

/** A file that is there but was skipped is no missing module: nothing is known of what it exports. */
function sourceAt(ev: Evaluator, candidates: readonly string[]): Binding | undefined {
  const path = candidates.find((each) => ev.view.exists(each) && ev.view.text(each) === undefined);
  if (path === undefined) return undefined;
  const file = ev.view.file(path);
  return file ? bindDecls(ev, [file.module], Space.Any) : RECEIVER_UNKNOWN;
}

/** The module that a path names, with or without an extension, or as a directory. */
const moduleAt = shared(undefined, (ev: Evaluator, path: string): Binding | undefined => {
  const extension = extensionOf(path);
  const named = SOURCES[extension]?.map((each) => path.slice(0, -extension.length) + each) ?? (extension ? [path] : []);
  const found = path.endsWith('/') ? undefined : sourceAt(ev, [...named, ...EXTENSIONS.map((each) => path + each)]);
  if (found) return found;
  const dir = joinPath(path);
  const [owner] = ev.view.exists(joinPath(dir, 'package.json')) ? packagesAround(ev, dir) : [];
  return (
    (owner && packageModule(ev, owner, entryPoints(owner, ''))) ??
    sourceAt(
      ev,
      EXTENSIONS.map((each) => joinPath(dir, `index${each}`)),
    )
  );
});

function firstModule(ev: Evaluator, paths: readonly string[]): Binding | undefined {
  for (const path of paths) {
    const found = moduleAt(ev, path);
    if (found) return found;
  }
  return undefined;
}

/** Where the source of a built file would be, by the package's tsconfig or else by convention. */
function sourcesOf(ev: Evaluator, dir: string, target: string): string[] {
  const stem = joinPath(target).replace(OUTPUT_EXTENSION, '');
  const built = joinPath(dir, stem);
  const configured = flatMap(projectsIn(ev, dir), ({ outDir, declarationDir, rootDir }) => {
    const out = [outDir, declarationDir].find((each) => each && built.startsWith(`${each}/`));
    const roots = rootDir === undefined ? [joinPath(dir, 'src'), dir] : [rootDir];
    return out ? roots.map((root) => joinPath(root, built.slice(out.length))) : [];
  });
  const segments = stem.replace(/\.(esm?|cjs|umd|min|module)$/, '').split('/');
  if (!OUTPUT_DIR.test(segments[0]!)) return configured;
  const rests = segments.slice(1).map((_, index) => segments.slice(index + 1).join('/'));
  // `lib` may well be the source itself.
  if (segments[0] === 'lib' && rests.length > 0)
    return [...configured, joinPath(dir, 'src', rests[0]!), built, ...rests.map((rest) => joinPath(dir, 'src', rest))];
  return [
    ...configured,
    ...flatMap(rests, (rest) => ['src', 'source', 'lib', ''].map((root) => joinPath(dir, root, rest))),
  ];
}

function packageModule(ev: Evaluator, { dir }: Package, targets: readonly string[]): Binding | undefined {
  const paths = flatMap(targets, (target) => [...sourcesOf(ev, dir, target), joinPath(dir, target)]);
  return firstModule(
    ev,
    paths.filter((path) => path !== dir),
  );
}

/** The targets of the best pattern in `paths`: an exact one, or the one with the longest prefix. */
function pathTargets(
  { paths, baseUrl, path }: Project,
  specifier: string,
): { pattern: string; targets: string[] } | undefined {
  let best: { pattern: string; prefix: number; star: string } | undefined;
  for (const pattern of Object.keys(paths?.patterns ?? {})) {
    const [prefix = '', suffix] = pattern.split('*');
    if (suffix === undefined) {
      if (pattern === specifier) best = { pattern, prefix: Infinity, star: '' };
    } else if (
      specifier.startsWith(prefix) &&
      specifier.slice(prefix.length).endsWith(suffix) &&
      prefix.length > (best?.prefix ?? -1)
    ) {
      best = { pattern, prefix: prefix.length, star: specifier.slice(prefix.length, specifier.length - suffix.length) };
    }
  }
  if (!best) return undefined;
  const { pattern, star } = best;
  const targets = asStrings(paths!.patterns[pattern]).map((each) => {
    const target = each.replace('*', () => star);
    return target.startsWith(CONFIG_DIR)
      ? joinPath(dirOf(path), target.slice(CONFIG_DIR.length))
      : joinPath(baseUrl ?? paths!.dir, target);
  });
  return { pattern, targets };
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

/** What an installed file imports is installed too, unless it is generated code that refers back to the repository. */
function importOfInstalled(ev: Evaluator, { path }: SourceFile, specifier: string): Binding {
  if (!isRelative(specifier)) {
    const found = installedModule(ev, dirOf(path), specifier);
    return bindModule(ev, found) ?? external(ev.types.external(splitSpecifier(specifier)[0], ''));
  }
  const target = joinPath(dirOf(path), specifier) + (NAMES_FOLDER.test(specifier) ? '/' : '');
  const own = ownPathOf(target);
  return (
    (own === undefined ? undefined : moduleAt(ev, own)) ??
    (isInstalled(target) ? unlistedModule(ev, [target]) : undefined) ??
    RECEIVER_UNKNOWN
  );
}

function relativeModule(ev: Evaluator, from: SourceFile, specifier: string): Binding {
  const path = joinPath(dirOf(from.path), specifier);
  const found = moduleAt(ev, NAMES_FOLDER.test(specifier) ? `${path}/` : path);
  if (found) return found;
  const roots = projectsOf(ev, from)[0]?.rootDirs ?? [];
  const own = roots.find((root) => path.startsWith(`${root}/`));
  const merged = own === undefined ? [] : roots.map((root) => joinPath(root, path.slice(own.length)));
  const owner = packagesAround(ev, dirOf(path))[0];
  const built = owner ? sourcesOf(ev, owner.dir, path.slice(owner.dir.length)) : [];
  return firstModule(ev, [...merged, ...built]) ?? unlistedModule(ev, [path]) ?? MODULE_NOT_FOUND;
}

function workspaceModule(ev: Evaluator, member: Package, subpath: string): Binding {
  return packageModule(ev, member, entryPoints(member, subpath)) ?? MODULE_NOT_FOUND;
}

function bareModule(ev: Evaluator, from: SourceFile, specifier: string): Binding {
  const dir = dirOf(from.path);
  const [name, subpath] = splitSpecifier(specifier);
  let isOwn = !PACKAGE_NAME.test(name);
  for (const project of projectsOf(ev, from)) {
    const { baseUrl } = project;
    const { pattern = '*', targets = [] } = pathTargets(project, specifier) ?? {};
    const found =
      firstModule(ev, baseUrl === undefined ? targets : [...targets, joinPath(baseUrl, specifier)]) ??
      (pattern === '*' ? undefined : unlistedModule(ev, targets));
    if (found) return found;
    isOwn ||= pattern !== '*' && !targets.some((target) => target.includes('node_modules/'));
    isOwn ||= baseUrl !== undefined && subpath !== '' && ev.view.pathsIn(joinPath(baseUrl, name)).length > 0;
  }
  const around = packagesAround(ev, dir);
  if (specifier.startsWith('#') && around[0]) {
    const targets = mappedTargets(around[0], specifier);
    const bare = targets.find((target) => !/^[.#]/.test(target));
    const found = packageModule(
      ev,
      around[0],
      targets.filter((target) => target.startsWith('.')),
    );
    return found ?? (bare ? bareModule(ev, from, bare) : MODULE_NOT_FOUND);
  }
  const local = findPackage(ev, dir, name);
  if (local) return workspaceModule(ev, local, subpath);
  const home = around[0]?.dir ?? '';
  const linked = PACKAGE_NAME.test(name) && !isPlatformModule(name) ? installedPackage(ev, home, name) : undefined;
  if (linked && !isInstalled(linked.dir)) return workspaceModule(ev, linked, subpath);
  const installed =
    PACKAGE_NAME.test(name) || name[0] === '.' ? bindModule(ev, installedModule(ev, home, specifier)) : undefined;
  if (installed) return installed;
  const isMissing = isOwn && !around.some((each) => versionOf(each, name) !== undefined);
  if (!isMissing) return external(ev.types.external(name, ''));
  const declared = ev.view.published(Published.module(specifier));
  return declared.length > 0 ? bindDecls(ev, declared, Space.Any) : MODULE_NOT_FOUND;
}

const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier);

function placesOf(ev: Evaluator, from: SourceFile, specifier: string): string[] {
  const dir = dirOf(from.path);
  if (isRelative(specifier)) return [joinPath(dir, specifier)];
  const [name, subpath] = splitSpecifier(specifier);
  const [nearest] = packagesAround(ev, dir);
  const local = findPackage(ev, dir, name);
  return [
    ...flatMap(projectsOf(ev, from), (project) => [
      ...(pathTargets(project, specifier)?.targets ?? []),
      ...(project.baseUrl === undefined ? [] : [joinPath(project.baseUrl, specifier)]),
    ]),
    ...(local ? entryPoints(local, subpath).map((each) => joinPath(local.dir, each)) : []),
    ...(nearest && name[0] === '#' ? mappedTargets(nearest, specifier).map((each) => joinPath(nearest.dir, each)) : []),
  ];
}

export function assetOf(ev: Evaluator, from: SourceFile, written: string): string | undefined {
  if (!isRelative(written) && !ASSET.test(written)) return undefined;
  const places = placesOf(ev, from, written.replace(/^.*!|\?.*/g, ''));
  return flatMap(places, (path) => [path, `${path}.json`]).find((path) => ev.view.hasFile(path));
}

export function resolveModule(ev: Evaluator, from: SourceFile, specifier: string): Binding {
  if (from.origin === 'dependency') return importOfInstalled(ev, from, specifier);
  const found = (isRelative(specifier) ? relativeModule : bareModule)(ev, from, specifier.replace(/\?.*/, ''));
  return found.targets.length === 0 && !found.external && ASSET.test(specifier) ? hostBinding(ev, 'local') : found;
}
