// Finds the tsconfig or jsconfig that owns a file, and reads it through its `extends` chain.
import picomatch from 'picomatch';
import type { SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { baseOf, dirOf, isInstalled, joinPath } from '../../model/paths.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import { entryOf, type Conditions } from './entries.ts';
import { installedPackage, inTree, ownPathOf } from './installed.ts';
import { asObject, asStrings, readJson, reportSetting, safeGlobs, type Json } from './json.ts';
import { findPackage, splitSpecifier } from './packages.ts';

/** Every path in it is relative to the root. */
interface Settings {
  baseUrl?: string;
  paths?: { dir: string; patterns: Json };
  outDir?: string;
  declarationDir?: string;
  rootDir?: string;
  rootDirs?: string[];
  /** In lower case. */
  module?: string;
  moduleResolution?: string;
  customConditions?: string[];
  moduleSuffixes?: string[];
  files?: string[];
  include?: string[];
  exclude?: string[];
}

export interface Project extends Settings {
  path: string;
  owns(path: string): boolean;
}

export const CONFIG_DIR = '${configDir}';

const AS_BASE: Conditions = { mode: 'require', names: ['types', 'node'], isLegacy: false };

function extendedPath(ev: Evaluator, dir: string, specifier: string): string | undefined {
  const path = joinPath(dir, specifier.replaceAll('\\', '/'));
  let bases = [ownPathOf(path) ?? (/(^|\/)node_modules\//.test(path) ? inTree(path) : path)];
  if (!specifier.startsWith('.')) {
    const [name, subpath] = splitSpecifier(specifier);
    const owner = (isInstalled(dir) ? undefined : findPackage(ev, dir, name)) ?? installedPackage(ev, dir, name);
    if (!owner) return undefined;
    const { exports, tsconfig } = owner.manifest;
    const mapped = exports ? entryOf(owner.manifest, subpath, AS_BASE).chosen : [];
    bases = asStrings([...mapped, subpath || tsconfig, subpath]).map((each) => joinPath(owner.dir, each));
  }
  const candidates = flatMap(bases, (base) => [base, `${base}.json`, joinPath(base, 'tsconfig.json')]);
  return candidates.find((each) => !/\.[cm]?[jt]sx?$/.test(each) && readJson(ev, each));
}

/** The aliases of the configs that frameworks write into a directory which git ignores. */
const GENERATED = new Map<string, Json>([
  ['.svelte-kit', { $lib: ['src/lib'], '$lib/*': ['src/lib/*'] }],
  ['.nuxt', { '~/*': ['app/*', '*'], '@/*': ['app/*', '*'], '~~/*': ['*'], '@@/*': ['*'], '#shared/*': ['shared/*'] }],
]);

function generatedSettings(path: string): Settings | undefined {
  const patterns = GENERATED.get(baseOf(dirOf(path)));
  const dir = dirOf(dirOf(path));
  return patterns && { paths: { dir, patterns }, include: [dir], moduleResolution: 'bundler' };
}

function ownSettings(ev: Evaluator, path: string, json: Json, configDir: string): Settings {
  const dir = dirOf(path);
  const locate = (value: string) => {
    const place = value.startsWith(CONFIG_DIR)
      ? joinPath(configDir, value.slice(CONFIG_DIR.length))
      : joinPath(dir, value.replaceAll('\\', '/'));
    return place === inTree('') ? '' : (ownPathOf(place) ?? place);
  };
  const options = asObject(json.compilerOptions) ?? {};
  // `null` takes back what a base has set.
  const nulls = [...Object.entries(options), ...Object.entries(json)].filter(([, value]) => value === null);
  const settings: Settings = Object.fromEntries(nulls.map(([key]) => [key, undefined]));
  for (const key of ['module', 'moduleResolution'] as const) {
    if (typeof options[key] === 'string') settings[key] = options[key].toLowerCase();
  }
  for (const key of ['customConditions', 'moduleSuffixes'] as const) {
    if (options[key]) settings[key] = asStrings(options[key]);
  }
  for (const key of ['baseUrl', 'outDir', 'declarationDir', 'rootDir'] as const) {
    const value = options[key];
    if (typeof value === 'string') settings[key] = locate(value);
    else if (value) reportSetting(ev, path, ['compilerOptions', key], `"${key}" must be a string`);
  }
  for (const key of ['files', 'include', 'exclude'] as const) {
    if (json[key]) settings[key] = safeGlobs(ev, path, asStrings(json[key])).map(locate);
  }
  if (options.rootDirs) settings.rootDirs = asStrings(options.rootDirs).map(locate);
  const patterns = asObject(options.paths);
  if (patterns) settings.paths = { dir, patterns };
  else if (options.paths) reportSetting(ev, path, ['compilerOptions', 'paths'], '"paths" must be an object');
  for (const [pattern, targets] of Object.entries(patterns ?? {})) {
    if (Array.isArray(targets)) continue;
    reportSetting(ev, path, ['compilerOptions', 'paths', pattern], `the targets of "${pattern}" must be a list`);
  }
  return settings;
}

/** `chain` is the files that extend this one, outermost first. */
function readSettings(ev: Evaluator, path: string, chain: readonly string[], read: Map<string, Settings>): Settings {
  const json = readJson(ev, path)!;
  const inherited = asStrings(json.extends).map((specifier) => {
    const base = extendedPath(ev, dirOf(path), specifier);
    const fault = (message: string) => reportSetting(ev, path, ['extends'], `extends "${specifier}", which ${message}`);
    const generated = base ? undefined : generatedSettings(joinPath(dirOf(path), specifier));
    if (generated) return generated;
    // A package need not be installed.
    if (!base) return /^\.(?!.*node_modules\/)/.test(specifier) ? fault('was not found') : undefined;
    if (base === path || chain.includes(base)) return fault('leads back to this file');
    return read.get(base) ?? readSettings(ev, base, [...chain, path], read);
  });
  const settings: Settings = Object.assign({}, ...inherited, ownSettings(ev, path, json, dirOf(chain[0] ?? path)));
  read.set(path, settings);
  return settings;
}

/** A pattern that names a directory takes in everything under it. */
function matcher(patterns: readonly string[]): (path: string) => boolean {
  const globs = flatMap(patterns, (each) => (each === '' ? '**' : [each, `${each}/**`]));
  // Only `*` and `?` are special to the compiler.
  return picomatch(
    globs.map((glob) => glob.replaceAll(/[[\](){}!+@]/g, '\\$&')),
    { dot: true },
  );
}

export const projectAt = shared(undefined, (ev: Evaluator, path: string): Project | undefined => {
  const settings = readJson(ev, path) ? readSettings(ev, path, [], new Map()) : generatedSettings(path);
  if (!settings) return undefined;
  const { files, include = files ? [] : [dirOf(path)], exclude = [] } = settings;
  const isIncluded = matcher(include);
  const isExcluded = matcher(exclude);
  return { ...settings, path, owns: (file) => !!files?.includes(file) || (isIncluded(file) && !isExcluded(file)) };
});

/** The projects that a directory's own config stands for: itself, and those that it references. */
export const projectsIn = shared([], (ev: Evaluator, dir: string): Project[] => {
  const paths = new Set([joinPath(dir, 'tsconfig.json'), joinPath(dir, 'jsconfig.json')]);
  for (const path of paths) {
    for (const reference of [readJson(ev, path)?.references].flat()) {
      const [target] = asStrings(asObject(reference)?.path);
      if (target) paths.add(joinPath(dirOf(path), target, target.endsWith('.json') ? '' : 'tsconfig.json'));
    }
  }
  // Some repositories keep only a base, for the configs of their build tools to extend.
  paths.add(joinPath(dir, 'tsconfig.base.json'));
  return flatMap([...paths], (path) => projectAt(ev, path) ?? []);
});

const projectsAround = shared([], (ev: Evaluator, dir: string): Project[] => [
  ...projectsIn(ev, dir),
  ...(dir === '' ? [] : projectsAround(ev, dirOf(dir))),
]);

/** The projects whose settings apply to a file, best first. A file that none includes, often a test, tries those above it. */
export const projectsOf = shared([], (ev: Evaluator, file: SourceFile): Project[] => {
  const around = projectsAround(ev, dirOf(file.path));
  const owner = around.find((project) => project.owns(file.path));
  const above = around.filter(({ path }) => dirOf(path) === '' || file.path.startsWith(`${dirOf(path)}/`));
  const isExact = owner && dirOf(owner.path).length >= dirOf(above[0]?.path ?? '').length;
  return isExact ? [owner] : owner ? [owner, ...above] : above;
});
