// All that decides what a specifier means in a file. Files that agree on it share one object, and so their look-ups.
import { Loader } from '../../../workers/languages/typescript/terms.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { unique } from '../../model/collections.ts';
import { dirOf, isInstalled } from '../../model/paths.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import type { Conditions, Mode } from './entries.ts';
import { homeOf, packagesAround, versionOf } from './packages.ts';
import { projectAt, projectsOf, type Project } from './tsconfig.ts';

export interface Importer extends Conditions {
  /** The nearest folder with a manifest. An installed file's own folder. */
  readonly home: string;
  /** What is worked out for an installed file may outlive an update. */
  readonly isOurs: boolean;
  readonly projects: readonly Project[];
  /** What may stand before the extension of a file, the compiler's choice first. */
  readonly suffixes: readonly string[];
}

type Key = [home: string, mode: Mode, ...projects: string[]];

const PLATFORMS = ['.native', '.ios', '.android', '.web'];

/** Code with no project is taken to run in Node. */
function resolutionOf(project: Project | undefined): 'node' | 'bundler' | 'legacy' {
  const { module = '', moduleResolution = module } = project ?? { module: 'nodenext' };
  if (/^(node|node10|classic|commonjs)$/.test(moduleResolution)) return 'legacy';
  return moduleResolution.startsWith('node') ? 'node' : 'bundler';
}

const importerWith = shared(undefined, (ev: Evaluator, key: string): Importer | undefined => {
  const [home, mode, ...paths] = JSON.parse(key) as Key;
  const projects = paths.map((path) => projectAt(ev, path)!);
  const [project] = projects;
  const resolution = resolutionOf(project);
  const isNative =
    !isInstalled(home) &&
    packagesAround(ev, home).some((each) => (versionOf(each, 'react-native') ?? versionOf(each, 'expo')) !== undefined);
  return {
    home,
    isOurs: !isInstalled(home),
    projects,
    mode,
    names: ['types', ...(resolution === 'bundler' ? [] : ['node']), ...(project?.customConditions ?? [])],
    isLegacy: resolution === 'legacy',
    suffixes: unique([...(project?.moduleSuffixes ?? []), '', ...(isNative ? PLATFORMS : [])]),
  };
});

/** An `import` statement is a `require` in a file that is compiled to CommonJS. */
function modeOf(ev: Evaluator, path: string, project: Project | undefined, loader: string): Mode {
  if (loader === Loader.Require) return 'require';
  const isNode = project !== undefined && resolutionOf(project) === 'node';
  if (/\.m[jt]s$/.test(path) || (loader === Loader.Import && project?.module !== 'commonjs')) return 'import';
  const isCommonJs = isNode
    ? packagesAround(ev, dirOf(path))[0]?.manifest.type !== 'module'
    : project?.module === 'commonjs';
  return isCommonJs || /\.c[jt]s$/.test(path) ? 'require' : 'import';
}

/** `loader` is one of `Loader`, or '' for a statement. */
export const importerOf = sharedPair(
  undefined,
  (ev: Evaluator, loader: string, file: SourceFile): Importer | undefined => {
    const { path } = file;
    const projects = isInstalled(path) ? [] : projectsOf(ev, file);
    const home = isInstalled(path) ? dirOf(path) : homeOf(ev, dirOf(path));
    const key: Key = [home, modeOf(ev, path, projects[0], loader), ...projects.map((each) => each.path)];
    return importerWith(ev, JSON.stringify(key));
  },
);
