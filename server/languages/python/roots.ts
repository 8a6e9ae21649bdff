// The directories in which absolute imports are looked up.
import { parse, TomlError } from 'smol-toml';
import { flatMap, unique } from '../../model/collections.ts';
import { ancestorsOf, dirOf, joinPath } from '../../model/paths.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';

const INI_FILES = ['setup.cfg', 'pytest.ini', 'tox.ini'];
export const CONFIG_FILES = ['pyproject.toml', ...INI_FILES];
export const MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg'];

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
  if (Array.isArray(value)) return flatMap(value, (each) => stringsAt(each, keys));
  if (keys.length === 0) return typeof value === 'string' ? [value] : [];
  return value && typeof value === 'object' ? stringsAt(Reflect.get(value, keys[0]!), keys.slice(1)) : [];
}

function pyprojectRoots(ev: Evaluator, path: string): string[] {
  try {
    const { tool } = parse(ev.view.text(path) ?? '');
    return [...flatMap(ROOT_KEYS, (keys) => stringsAt(tool, keys)), ...stringsAt(tool, HATCH_PACKAGES).map(dirOf)];
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    ev.view.report(path, `not valid TOML at line ${error.line}, so the source roots that it names are not used`);
    return [];
  }
}

function iniRoots(ev: Evaluator, path: string): string[] {
  return flatMap([...(ev.view.text(path) ?? '').matchAll(INI_ROOTS)], ([, list]) => list!.trim().split(/\s+/));
}

const isPackage = (ev: Evaluator, dir: string): boolean =>
  ev.view.exists(joinPath(dir, '__init__.py')) || ev.view.exists(joinPath(dir, '__init__.pyi'));

/** A directory, its `src`, and the roots that its config files name. */
const rootsAt = shared([], (ev: Evaluator, dir: string): readonly string[] => {
  const named = [
    ...pyprojectRoots(ev, joinPath(dir, 'pyproject.toml')),
    ...flatMap(INI_FILES, (name) => iniRoots(ev, joinPath(dir, name))),
  ];
  return unique([dir, ...[...named, 'src'].map((root) => joinPath(dir, root))]);
});

/** The roots that code in a directory sees, nearest first. A package is none, unless it is also a project. */
export const rootsAround = shared([], (ev: Evaluator, dir: string): readonly string[] => {
  const isRoot = (each: string) =>
    each === '' ||
    !isPackage(ev, each) ||
    [...MANIFESTS, 'manage.py'].some((name) => ev.view.exists(joinPath(each, name)));
  return unique(flatMap(ancestorsOf(joinPath(dir, '_')), (each) => (isRoot(each) ? rootsAt(ev, each) : [])));
});

/** The roots of every project in the repository, any of which may be installed beside another. */
export const projectRoots = shared([], (ev: Evaluator): readonly string[] => {
  const projects = unique(flatMap(MANIFESTS, (name) => ev.view.pathsNamed(name)).map(dirOf));
  return unique(flatMap(projects, (dir) => rootsAt(ev, dir)));
});
