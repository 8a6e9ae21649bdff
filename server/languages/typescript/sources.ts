// From a path, or the entry of a package, to the repository's source: through extensions, folders and build output.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap, unique } from '../../model/collections.ts';
import { EdgeFlag } from '../../model/kinds.ts';
import { dirOf, extensionOf, joinPath } from '../../model/paths.ts';
import { sharedPair } from '../../resolve/database/memo.ts';
import { bound, RECEIVER_UNKNOWN, targetOf, withFlags, type Binding } from '../../resolve/evaluator/binding.ts';
import { typeOfTarget } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { entryOf, type Conditions } from './entries.ts';
import type { Importer } from './importers.ts';
import { packageAt, packagesAround, type Package } from './packages.ts';
import { projectsIn } from './tsconfig.ts';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.d.ts', '.mts', '.mjs', '.cts', '.cjs'];
/** The sources that a specifier with an output's extension may name. */
const SOURCES: Record<string, string[] | undefined> = {
  '.js': ['.ts', '.tsx', '.js', '.jsx', '.d.ts'],
  '.ts': ['.ts', '.tsx', '.d.ts'],
  '.jsx': ['.tsx', '.ts', '.jsx', '.js', '.d.ts'],
  '.mjs': ['.mts', '.mjs', '.d.mts'],
  '.cjs': ['.cts', '.cjs', '.d.cts'],
};
const OUTPUT_DIR = /^(dist|lib|build|out|esm?|cjs|umd|types|typings)([-_.][\w-]+)?$/;
const OUTPUT_EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/;
/** Declarations that are checked in here may have types that the scripts lack. */
const HANDWRITTEN = /^(\.\/)?(types|typings)\//;
const DECLARATIONS = /\.d\.[cm]?ts$/;
/** A folder that is named by its path has no `exports`. */
const BY_PATH: Conditions = { mode: 'import', names: ['types', 'node'], isLegacy: true };

const isSource = (ev: Evaluator, path: string): boolean => ev.view.exists(path) && ev.view.text(path) === undefined;

/** The file that a path names, with or without an extension, or as a directory. `suffix` stands before the extension. */
const sourceAt = sharedPair(undefined, (ev: Evaluator, suffix: string, path: string): string | undefined => {
  const among = (stem: string, extensions: readonly string[]) =>
    extensions.map((each) => stem + suffix + each).find((each) => isSource(ev, each));
  const extension = extensionOf(path);
  const named = SOURCES[extension] ?? (extension ? [extension, `.d${extension}.ts`] : []);
  const stem = path.slice(0, path.length - extension.length);
  const file = path.endsWith('/') ? undefined : (among(stem, named) ?? among(path, EXTENSIONS));
  if (file !== undefined) return file;
  const dir = joinPath(path);
  const owner = packageAt(ev, dir);
  return (owner && entrySources(ev, owner, '', BY_PATH, suffix)[0]) ?? among(joinPath(dir, 'index'), EXTENSIONS);
});

function firstOf(items: readonly string[], find: (item: string) => string | undefined): string | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

/**
 * The first file is the compiler's, and the others stand in for it on some platform, so an import uses them all.
 * A file that is there but was skipped is no missing module: nothing is known of what it exports.
 */
function bindSources(ev: Evaluator, paths: readonly string[]): Binding | undefined {
  if (paths.length === 0) return undefined;
  if (!ev.view.file(paths[0]!)) return RECEIVER_UNKNOWN;
  const modules: Decl[] = unique(flatMap(paths, (path) => ev.view.file(path)?.module ?? []));
  const targets = modules.map((module, index) => withFlags(targetOf(module), index > 0 ? EdgeFlag.Ambiguous : 0));
  return targets.length > 1
    ? bound(targets, () => ev.types.union(targets.map((each) => typeOfTarget(ev, each))))
    : bound(targets);
}

/** The module at the first of these paths that has one. */
export function firstModule(ev: Evaluator, { suffixes }: Importer, paths: readonly string[]): Binding | undefined {
  for (const path of paths) {
    const found = bindSources(
      ev,
      flatMap(suffixes, (suffix) => sourceAt(ev, suffix, path) ?? []),
    );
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

/** Such a file at the top of a package points to build output, or is a shim. Nothing is built from it. */
const unlessStub = (dir: string, path: string | undefined): string | undefined =>
  path !== undefined && dirOf(path) === dir && (DECLARATIONS.test(path) || path.endsWith('.cjs')) ? undefined : path;

const builtFrom = (ev: Evaluator, dir: string, target: string, suffix: string): string | undefined =>
  firstOf(sourcesOf(ev, dir, target), (path) =>
    path === dir ? undefined : unlessStub(dir, sourceAt(ev, suffix, path)),
  );

/** The source of what a build would write at a path. */
export function builtModule(ev: Evaluator, { suffixes }: Importer, path: string): Binding | undefined {
  const [owner] = packagesAround(ev, dirOf(path));
  return (
    owner &&
    bindSources(
      ev,
      flatMap(suffixes, (suffix) => builtFrom(ev, owner.dir, path.slice(owner.dir.length), suffix) ?? []),
    )
  );
}

function entrySources(
  ev: Evaluator,
  { dir, manifest }: Package,
  subpath: string,
  conditions: Conditions,
  suffix: string,
): string[] {
  const isImport = subpath.startsWith('#');
  const sourceOf = (target: string) => {
    if (isImport && !target.startsWith('.')) return undefined;
    const path = joinPath(dir, target);
    const written = () => (path === dir ? undefined : sourceAt(ev, suffix, path));
    return (HANDWRITTEN.test(target) ? written() : undefined) ?? builtFrom(ev, dir, target, suffix) ?? written();
  };
  const { sources, chosen, loaded, rest } = entryOf(manifest, subpath, conditions);
  const guesses = isImport ? rest : [...rest, `src/${subpath || 'index'}`];
  const main =
    firstOf([...sources, ...chosen, ...loaded], sourceOf) ??
    firstOf(guesses, (target) => (chosen.length > 0 ? unlessStub(dir, sourceOf(target)) : sourceOf(target)));
  if (main === undefined) return [];
  const others = flatMap(loaded, (target) => sourceOf(target) ?? []);
  // A script already stands for the declarations beside it.
  const stem = main.replace(OUTPUT_EXTENSION, '');
  return [main, ...others.filter((each) => !DECLARATIONS.test(each) && each.replace(OUTPUT_EXTENSION, '') !== stem)];
}

/** `subpath` is '' for the package itself, and `#a` for one of its `imports`. */
export const packageModule = (
  ev: Evaluator,
  importer: Importer,
  owner: Package,
  subpath: string,
): Binding | undefined =>
  bindSources(
    ev,
    flatMap(importer.suffixes, (suffix) => entrySources(ev, owner, subpath, importer, suffix)),
  );
