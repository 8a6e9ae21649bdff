// The packages of a repository, and which of them a bare specifier can name.
import picomatch from 'picomatch';
import { resolve } from 'resolve.exports';
import { parseDocument, type Document } from 'yaml';
import type { SourceFile } from '../../graph/source-file.ts';
import { messageOf } from '../../model/errors.ts';
import { flatMap, unique } from '../../model/collections.ts';
import { ancestorsOf, dirOf, joinPath } from '../../model/paths.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import { isPlatformModule } from './globals.ts';
import { asObject, asStrings, readJson, type Json, safeGlobs } from './json.ts';

export interface Package {
  dir: string;
  manifest: Json;
}

const DEPENDENCY_TABLES = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];
const CONDITIONS = [
  ['source', 'development', 'import', 'node'],
  ['types', 'import'],
  ['require', 'node'],
  ['browser', 'module', 'import'],
];

function packageAt(ev: Evaluator, dir: string): Package | undefined {
  const manifest = readJson(ev, joinPath(dir, 'package.json'));
  return manifest && { dir, manifest };
}

/** The packages around a directory, nearest first. */
export const packagesAround = shared([], (ev: Evaluator, dir: string): Package[] => {
  const own = packageAt(ev, dir);
  const outer = dir === '' ? [] : packagesAround(ev, dirOf(dir));
  return own ? [own, ...outer] : outer;
});

const allPackages = shared([], (ev: Evaluator): Package[] =>
  flatMap(ev.view.pathsNamed('package.json'), (path) => packageAt(ev, dirOf(path)) ?? []),
);

/** An alias with no anchor, or too many aliases, show only when the values are read. */
function packagesIn(ev: Evaluator, path: string, document: Document): unknown {
  try {
    return asObject(document.toJS())?.packages;
  } catch (error) {
    return ev.view.report(path, `invalid YAML: ${messageOf(error)}`);
  }
}

function workspaceGlobs(ev: Evaluator, dir: string): string[] {
  const workspaces = packageAt(ev, dir)?.manifest.workspaces;
  const path = joinPath(dir, 'pnpm-workspace.yaml');
  const text = ev.view.text(path);
  const pnpm = text === undefined ? undefined : parseDocument(text);
  const [error] = pnpm?.errors ?? [];
  if (error)
    ev.view.report(
      path,
      `line ${error.linePos?.[0].line ?? 1}: invalid YAML: ${error.code.toLowerCase().replaceAll('_', ' ')}`,
    );
  return [
    ...asStrings(asObject(workspaces)?.packages ?? workspaces),
    ...asStrings(pnpm && !error ? packagesIn(ev, path, pnpm) : []),
    ...asStrings(readJson(ev, joinPath(dir, 'lerna.json'))?.packages),
  ];
}

/** The members of the workspace that is rooted at a directory, by name. */
const workspaceAt = shared(new Map(), (ev: Evaluator, root: string): Map<string, Package> => {
  const members = new Map<string, Package>();
  const globs = safeGlobs(ev, joinPath(root, 'package.json'), workspaceGlobs(ev, root));
  const within = (glob: string) => joinPath(glob.replace(/^!/, '')) || '.';
  const wanted = globs.filter((glob) => !glob.startsWith('!')).map(within);
  if (wanted.length === 0) return members;
  const isMember = picomatch(wanted, { ignore: globs.filter((glob) => glob.startsWith('!')).map(within), dot: true });
  const prefix = root === '' ? '' : `${root}/`;
  for (const dir of ev.view.pathsNamed('package.json').map(dirOf)) {
    const member = dir.startsWith(prefix) && isMember(dir.slice(prefix.length)) ? packageAt(ev, dir) : undefined;
    const name = member?.manifest.name;
    if (typeof name === 'string' && !members.has(name)) members.set(name, member!);
  }
  return members;
});

/** Splits `@scope/name/a/b` into the package and the path within it. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const segments = specifier.split('/');
  const length = specifier.startsWith('@') ? 2 : 1;
  return [segments.slice(0, length).join('/'), segments.slice(length).join('/')];
}

export const typesPackageOf = (name: string): string => `@types/${name.replace(/^@(.+)\//, '$1__')}`;

export const versionOf = ({ manifest }: Package, name: string): string | undefined =>
  flatMap(DEPENDENCY_TABLES, (table) => asStrings(asObject(manifest[table])?.[name]))[0];

/** The package of the repository that a name means in a directory: its own, a linked one, or one of its workspace. */
export function findPackage(ev: Evaluator, from: string, name: string): Package | undefined {
  const around = packagesAround(ev, from);
  for (const each of around) {
    const version = versionOf(each, name);
    const linked = version && /^(?:file:|link:|portal:|workspace:(?=\.))(.+)/.exec(version)?.[1];
    if (linked) return packageAt(ev, joinPath(each.dir, linked));
  }
  for (const dir of ancestorsOf(`${from}/.`)) {
    const member = workspaceAt(ev, joinPath(dir)).get(name);
    if (member) return member;
  }
  // Some tools, such as Rush, list the members of a workspace in a file of their own.
  if (around.some((each) => versionOf(each, name)?.startsWith('workspace:')))
    return allPackages(ev, undefined).find(({ manifest }) => manifest.name === name);
  return around.find((each) => each.manifest.name === name && versionOf(each, name) === undefined);
}

/** A workspace hoists what its members declare, so any manifest will do. */
export function isDeclaredPackage(ev: Evaluator, { path }: SourceFile, name: string): boolean {
  if (isPlatformModule(name)) return true;
  const types = typesPackageOf(name);
  const declares = (each: Package) => (versionOf(each, name) ?? versionOf(each, types)) !== undefined;
  return packagesAround(ev, dirOf(path)).some(declares) || allPackages(ev, undefined).some(declares);
}

/** What an entry of `exports` (`.`, `./a`) or of `imports` (`#a`) names, under each usual set of conditions. */
export function mappedTargets({ manifest }: Package, entry: string): string[] {
  const targets = flatMap(CONDITIONS, (conditions) => {
    try {
      return resolve({ ...manifest, name: '\0' }, entry, { conditions, unsafe: true }) ?? [];
    } catch {
      // The library throws when there is no such entry.
      return [];
    }
  });
  return unique(asStrings(targets));
}

/** The files that a package offers under a subpath, relative to its directory, likeliest first. */
export function entryPoints(target: Package, subpath: string): string[] {
  const { source, types, typings, module, main } = target.manifest;
  const mapped = mappedTargets(target, subpath === '' ? '.' : `./${subpath}`);
  if (subpath !== '') return [...mapped, subpath, `src/${subpath}`];
  return [...mapped, ...asStrings([source, module, main, types, typings]), 'index', 'src/index'];
}
