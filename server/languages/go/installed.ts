// Packages of other modules: which version a build takes, where that is installed, and what its files declare.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, groupBy } from '../../model/collections.ts';
import { GoFlag } from '../../../workers/languages/go/terms.ts';
import { baseOf, dirOf, installedPath, isInstalled, joinPath } from '../../model/paths.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import { variantOf } from './builds.ts';
import type { Manifest } from './manifest.ts';
import { compareVersions } from './versions.ts';

const CACHE = installedPath('go', 'cache');
const ROOT = installedPath('go', 'root');

/** The repository's text must not lead out of the cache. */
const isPlain = (path: string): boolean => /^[\w~+-][\w.~+-]*(\/[\w~+-][\w.~+-]*)*$/.test(path);

/** Tests, and files that the toolchain never sees, are left out. */
const isBuilt = (path: string): boolean => /^[^._].*(?<!_test)\.go$/.test(baseOf(path));

const sourcesIn = (ev: Evaluator, dir: string): string[] => ev.view.pathsIn(dir).filter(isBuilt);

/** The folders on the way are listed too, so that only `top` has to be looked at to notice an install. */
export function packageUnder(ev: Evaluator, top: string, rest: string): string | undefined {
  if ((rest !== '' && !isPlain(rest)) || ev.view.folder(top).names.length === 0) return undefined;
  const segments = rest.split('/');
  const way = segments.map((_, index) => joinPath(top, ...segments.slice(0, index + 1)));
  ev.view.together(way, (dir) => ev.view.folder(dir));
  return sourcesIn(ev, way.at(-1)!).length > 0 ? way.at(-1) : undefined;
}

/** A package in the `vendor` folder of a directory of the repository. */
export const vendoredIn = (ev: Evaluator, dir: string, specifier: string): string | undefined =>
  packageUnder(ev, joinPath(ROOT, dir, 'vendor'), specifier);

/** The directory of the repository that a vendored one lies in; undefined for one of the cache. */
export const vendorOf = (dir: string): string | undefined =>
  dir.startsWith(`${ROOT}/`) ? dir.slice(ROOT.length + 1, Math.max(0, dir.lastIndexOf('/vendor/'))) : undefined;

/** The top of the cached module that a directory is in. */
export const cachedModuleOf = (dir: string): string => /^[^@]*@[^/]*/.exec(dir)![0];

/** The highest version that any of the manifests requires. The first of them to replace it counts. */
function folderOf(manifests: readonly Manifest[], module: string): string | undefined {
  const version = flatMap(manifests, ({ requires }) => requires.get(module) ?? [])
    .toSorted(compareVersions)
    .at(-1);
  if (version === undefined) return undefined;
  const [fork] = flatMap(manifests, ({ forks }) => forks.get(`${module} ${version}`) ?? forks.get(module) ?? []);
  if (![module, version, ...(fork ? [fork.module, fork.version] : [])].every(isPlain)) return undefined;
  const other = fork && fork.module !== module ? `@${encodeURIComponent(fork.module)}` : '';
  return `${CACHE}/${module}@${fork?.version ?? version}${other}`;
}

/** The directory `rest` of a module in the cache, if the manifests require that module. */
export function cachedIn(ev: Evaluator, manifests: readonly Manifest[], module: string, rest: string) {
  const top = folderOf(manifests, module);
  return top === undefined ? undefined : packageUnder(ev, top, rest);
}

export function importPathOf(dir: string): string {
  if (dir.startsWith(`${ROOT}/`)) return dir.slice(dir.lastIndexOf('/vendor/') + '/vendor/'.length);
  return dir.slice(CACHE.length + 1).replace(/@[^/]*/, '');
}

/** Two modules of the repository may use two versions of one package. */
export const isSameDeclaration = (a: Decl, b: Decl): boolean =>
  a === b ||
  (isInstalled(a.file.path) &&
    isInstalled(b.file.path) &&
    a.key === b.key &&
    importPathOf(dirOf(a.file.path)) === importPathOf(dirOf(b.file.path)));

/** Past this, a package is generated bindings to a system, whose variants outweigh most programs and differ in little. */
const MAX_VARIANTS = 32;

/** The files for every build, or one of each set of variants if there are too many. */
function chosenAmong(paths: readonly string[]): readonly string[] {
  if (paths.filter(variantOf).length <= MAX_VARIANTS) return paths;
  const sets = groupBy(paths, (path) => variantOf(path) ?? path);
  return Array.from(sets.values(), (set) => set.find((path) => /_(linux|windows)_amd64\.go$/.test(path)) ?? set[0]!);
}

export const installedFiles = shared([], (ev: Evaluator, dir: string): readonly SourceFile[] =>
  ev.view.together(chosenAmong(sourcesIn(ev, dir)), (path) => ev.view.file(path)).filter((file) => file !== undefined),
);

const hasGaps = shared(false, (ev: Evaluator, dir: string): boolean => {
  const files = installedFiles(ev, dir);
  return files.length < sourcesIn(ev, dir).length || files.some(({ module }) => module.flags & GoFlag.Damaged);
});

/** Whether a name that an installed package seems to lack may be in a part of it that is not read. */
export const isPartial = (ev: Evaluator, dir: string): boolean => isInstalled(dir) && hasGaps(ev, dir);
