// The directories in which absolute imports are looked up.
import { parse as parseJson } from 'jsonc-parser';
import { parse, TomlError } from 'smol-toml';
import { flatMap, unique } from '../../model/collections.ts';
import { ancestorsOf, dirOf, joinPath } from '../../model/paths.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import { INI_FILES, PYTEST_FILES } from './paths.ts';

export const MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg'];

/** Keys under `[tool]` that name source roots. Arrays on the way are searched item by item. */
const ROOT_KEYS = [
  ['setuptools', 'packages', 'find', 'where'],
  ['poetry', 'packages', 'from'],
  ['pdm', 'build', 'package-dir'],
  ['uv', 'build-backend', 'module-root'],
  ['maturin', 'python-source'],
  ['pytest', 'ini_options', 'pythonpath'],
  ['pytest', 'pythonpath'],
  ...['pyright', 'basedpyright'].flatMap((tool) => [
    [tool, 'extraPaths'],
    [tool, 'executionEnvironments', 'extraPaths'],
  ]),
  ['mypy', 'mypy_path'],
  ['ty', 'environment', 'root'],
  ['ty', 'environment', 'extra-paths'],
  ['pyrefly', 'search-path'],
  ['hatch', 'build', 'sources'],
  ['hatch', 'build', 'targets', 'wheel', 'sources'],
];
/** Keys that name the folders of packages. */
const PACKAGE_KEYS = [
  ['hatch', 'build', 'packages'],
  ['hatch', 'build', 'targets', 'wheel', 'packages'],
  ['scikit-build', 'wheel', 'packages'],
];
/** A value goes on over the indented lines after it. */
const INI_SETTING = /^(pythonpath|where|mypy_path|package[-_]dir)[ \t]*[=:](.*(?:\r?\n(?:[ \t].*)?)*)/gm;
const PACKAGE_DIR = /\bpackage_dir["']?\s*[=:]\s*\{([^{}]*)\}/;
const LITERAL_PAIR = /["']([\w.]*)["']\s*:\s*["']([^"'\n]*)["']\s*(?:,|$)/g;

/** A folder, and the dotted name of the package that it is; '' if it is a root. */
type Place = readonly [name: string, dir: string];

/** mypy's paths may be one string, with a variable for the config's own folder. */
const asRoots = (lists: readonly string[]): Place[] =>
  flatMap(lists, (list) => list.replaceAll('$MYPY_CONFIG_FILE_DIR', '.').split(/[,:]/)).map((dir) => ['', dir.trim()]);

function valuesAt(value: unknown, keys: readonly string[]): unknown[] {
  if (Array.isArray(value)) return value.flatMap((each) => valuesAt(each, keys));
  if (keys.length === 0) return [value];
  return value && typeof value === 'object' ? valuesAt(Reflect.get(value, keys[0]!), keys.slice(1)) : [];
}

const stringsAt = (value: unknown, keys: readonly string[]): string[] =>
  valuesAt(value, keys).filter((each) => typeof each === 'string');

function readToml(ev: Evaluator, path: string): Record<string, unknown> {
  try {
    return parse(ev.view.text(path) ?? '');
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    ev.view.report(path, `not valid TOML at line ${error.line}, so the source roots that it names are not used`);
    return {};
  }
}

/** `tool` is the table of that name in `pyproject.toml`, or what stands for it in a tool's own file. */
function toolPlaces(tool: unknown): Place[] {
  const table = Object.entries(valuesAt(tool, ['setuptools', 'package-dir'])[0] ?? {});
  return [
    ...table.filter((entry): entry is [string, string] => typeof entry[1] === 'string'),
    ...asRoots(flatMap(ROOT_KEYS, (keys) => stringsAt(tool, keys))),
    ...asRoots(flatMap(PACKAGE_KEYS, (keys) => stringsAt(tool, keys)).map((dir) => dirOf(joinPath(dir)))),
  ];
}

function iniPlaces(text: string): Place[] {
  return [...text.matchAll(INI_SETTING)].flatMap(([, key, value]): Place[] => {
    const lines = value!.replaceAll(/^[ \t]*[#;].*/gm, '');
    if (!key!.startsWith('package')) return asRoots(lines.match(/\S+/g) ?? []);
    const pairs = lines.split(/[\n,]/).map((line) => line.split('=').map((each) => each.trim()));
    return pairs.filter((pair): pair is [string, string] => pair.length === 2);
  });
}

/** `setup.py` is a program, so only a literal counts. */
const setupPlaces = (text: string): Place[] =>
  Array.from(PACKAGE_DIR.exec(text.replaceAll(/#.*/g, ''))?.[1]!.matchAll(LITERAL_PAIR) ?? [], ([, name, dir]) => [
    name!,
    dir!,
  ]);

/** What the config files of a directory name. */
const placesAt = shared([], (ev: Evaluator, dir: string): readonly Place[] => {
  const textOf = (name: string) => ev.view.anyText(joinPath(dir, name)) ?? '';
  const tools = [
    readToml(ev, joinPath(dir, 'pyproject.toml')).tool,
    ...PYTEST_FILES.map((name) => readToml(ev, joinPath(dir, name))),
    { pyright: parseJson(textOf('pyrightconfig.json')) as unknown },
  ];
  return [
    ...tools.flatMap(toolPlaces),
    ...[...INI_FILES, 'mypy.ini'].flatMap((name) => iniPlaces(textOf(name))),
    ...setupPlaces(textOf('setup.py')),
  ].map(([name, folder]) => [name, joinPath(dir, folder)]);
});

const isPackage = (ev: Evaluator, dir: string): boolean =>
  ev.view.exists(joinPath(dir, '__init__.py')) || ev.view.exists(joinPath(dir, '__init__.pyi'));

/** A directory, its `src`, and the roots that its config files name. */
const rootsAt = shared([], (ev: Evaluator, dir: string): readonly string[] => {
  const named = flatMap(placesAt(ev, dir), ([name, root]) => (name === '' ? root : []));
  return unique([dir, ...named, joinPath(dir, 'src')]);
});

/** The directories whose config applies to one, nearest first. A package is none, unless it is also a project. */
const homesOf = shared([], (ev: Evaluator, dir: string): readonly string[] =>
  ancestorsOf(joinPath(dir, '_')).filter(
    (each) =>
      each === '' ||
      !isPackage(ev, each) ||
      [...MANIFESTS, 'manage.py'].some((name) => ev.view.exists(joinPath(each, name))),
  ),
);

/** The roots that code in a directory sees, nearest first. */
export const rootsAround = shared([], (ev: Evaluator, dir: string): readonly string[] =>
  unique(flatMap(homesOf(ev, dir), (each) => rootsAt(ev, each))),
);

const projects = (ev: Evaluator): string[] => unique(flatMap(MANIFESTS, (name) => ev.view.pathsNamed(name)).map(dirOf));

/** The roots of every project in the repository, any of which may be installed beside another. */
export const projectRoots = shared([], (ev: Evaluator): readonly string[] =>
  unique(flatMap(projects(ev), (dir) => rootsAt(ev, dir))),
);

const renamedPackages = shared([], (ev: Evaluator, dir: string | undefined): readonly Place[] =>
  (dir === undefined ? projects(ev) : homesOf(ev, dir))
    .flatMap((each) => placesAt(ev, each).filter(([name]) => name !== ''))
    .toSorted(([a], [b]) => b.length - a.length),
);

/** Where `package_dir` puts the module `a/b`, by the projects around a directory, or by all if there is none. */
export function renamedPlaces(ev: Evaluator, dir: string | undefined, path: string): string[] {
  const fitting = renamedPackages(ev, dir).filter(([name]) => `${path}/`.startsWith(`${name.replaceAll('.', '/')}/`));
  return flatMap(fitting, ([name, folder]) =>
    name === fitting[0]![0] ? joinPath(folder, path.slice(name.length)) : [],
  );
}
