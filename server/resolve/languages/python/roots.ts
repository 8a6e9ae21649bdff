// The directories in which absolute imports are looked up.
import { parse, TomlError } from 'smol-toml';
import { unique } from '../../../model/collections.ts';
import { ancestorsOf, dirOf, joinPath } from '../../../model/paths.ts';
import type { Evaluator } from '../../evaluator.ts';
import { shared } from '../../memo.ts';

const INI_FILES = ['setup.cfg', 'pytest.ini', 'tox.ini'];
export const CONFIG_FILES = ['pyproject.toml', ...INI_FILES];
const MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg'];

/** Keys under `[tool]` that name source roots. Arrays on the way are searched item by item. */
const ROOT_KEYS = [
  ['setuptools', 'package-dir', ''],
  ['setuptools', 'packages', 'find', 'where'],
  ['poetry', 'packages', 'from'],
  ['pdm', 'build', 'package-dir'],
  ['uv', 'build-backend', 'module-root'],
  ['maturin', 'python-source'],
  ['pytest', 'ini_options', 'pythonpath'],
  ['pytest', 'pythonpath'],
  ['pyright', 'extraPaths'],
  ['mypy', 'mypy_path'],
];
const HATCH_PACKAGES = ['hatch', 'build', 'targets', 'wheel', 'packages'];
const INI_ROOTS = /^(?:(?:pythonpath|where)[ \t]*=|package_dir[ \t]*=\s*=)(.*)/gm;

function stringsAt(value: unknown, keys: readonly string[]): string[] {
  if (Array.isArray(value)) return value.flatMap((each) => stringsAt(each, keys));
  if (keys.length === 0) return typeof value === 'string' ? [value] : [];
  return value && typeof value === 'object' ? stringsAt(Reflect.get(value, keys[0]!), keys.slice(1)) : [];
}

function pyprojectRoots(ev: Evaluator, path: string): string[] {
  try {
    const { tool } = parse(ev.view.text(path) ?? '');
    return [...ROOT_KEYS.flatMap((keys) => stringsAt(tool, keys)), ...stringsAt(tool, HATCH_PACKAGES).map(dirOf)];
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    ev.view.report(path, `not valid TOML at line ${error.line}, so the source roots that it names are not used`);
    return [];
  }
}

function iniRoots(ev: Evaluator, path: string): string[] {
  return [...(ev.view.text(path) ?? '').matchAll(INI_ROOTS)].flatMap(([, list]) => list!.trim().split(/\s+/));
}

const isPackage = (ev: Evaluator, dir: string): boolean =>
  ev.view.exists(joinPath(dir, '__init__.py')) || ev.view.exists(joinPath(dir, '__init__.pyi'));

/** A directory, its `src`, and the roots that its config files name. */
const rootsAt = shared([], (ev: Evaluator, dir: string): readonly string[] => {
  const named = [
    ...pyprojectRoots(ev, joinPath(dir, 'pyproject.toml')),
    ...INI_FILES.flatMap((name) => iniRoots(ev, joinPath(dir, name))),
  ];
  return unique([dir, ...[...named, 'src'].map((root) => joinPath(dir, root))]);
});

/** The roots that code in a directory sees, nearest first. A package is none, unless it is also a project. */
export const rootsAround = shared([], (ev: Evaluator, dir: string): readonly string[] => {
  const isRoot = (each: string) =>
    each === '' ||
    !isPackage(ev, each) ||
    [...MANIFESTS, 'manage.py'].some((name) => ev.view.exists(joinPath(each, name)));
  return unique(ancestorsOf(joinPath(dir, '_')).flatMap((each) => (isRoot(each) ? rootsAt(ev, each) : [])));
});

/** The roots of every project in the repository, any of which may be installed beside another. */
export const projectRoots = shared([], (ev: Evaluator): readonly string[] => {
  const projects = unique(MANIFESTS.flatMap((name) => ev.view.pathsNamed(name)).map(dirOf));
  return unique(projects.flatMap((dir) => rootsAt(ev, dir)));
});
