// The packages of a repository, and which of them a bare specifier can name.
import picomatch from 'picomatch';
import { satisfies, valid, validRange } from 'semver';
import { parseDocument } from 'yaml';
import type { SourceFile } from '../../graph/source-file.ts';
import { messageOf } from '../../model/errors.ts';
import { flatMap } from '../../model/collections.ts';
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
const LINK = /^(?:file:|link:|portal:|workspace:(?=\.))(.+)/;
/** `workspace:NAME@RANGE` and `npm:NAME@RANGE` install a package under another name. */
const RENAMED = /^(workspace|npm):(@?[^@]+)@(.*)/;
/** A URL, or `owner/repository`. */
const REMOTE = /^(?!workspace:|catalog:).*[:/]/;
const WORKSPACE_FILES = ['package.json', 'pnpm-workspace.yaml', 'lerna.json'];

export function packageAt(ev: Evaluator, dir: string): Package | undefined {
  const manifest = readJson(ev, joinPath(dir, 'package.json'));
  return manifest && { dir, manifest };
}

/** The packages around a directory, nearest first. */
export const packagesAround = shared([], (ev: Evaluator, dir: string): Package[] => {
  const own = packageAt(ev, dir);
  const outer = dir === '' ? [] : packagesAround(ev, dirOf(dir));
  return own ? [own, ...outer] : outer;
});

/** The nearest folder that is a package or the root of a workspace. */
export const homeOf = shared('', (ev: Evaluator, dir: string): string =>
  dir === '' || WORKSPACE_FILES.some((name) => ev.view.text(joinPath(dir, name)) !== undefined)
    ? dir
    : homeOf(ev, dirOf(dir)),
);

const allPackages = shared([], (ev: Evaluator): Package[] =>
  flatMap(ev.view.pathsNamed('package.json'), (path) => packageAt(ev, dirOf(path)) ?? []),
);

const pnpmWorkspace = shared({}, (ev: Evaluator, dir: string): Json => {
  const path = joinPath(dir, 'pnpm-workspace.yaml');
  const text = ev.view.text(path);
  if (text === undefined) return {};
  const document = parseDocument(text);
  const [error] = document.errors;
  try {
    if (!error) return asObject(document.toJS()) ?? {};
    const cause = error.code.toLowerCase().replaceAll('_', ' ');
    ev.view.report(path, `line ${error.linePos?.[0].line ?? 1}: invalid YAML: ${cause}`);
  } catch (thrown) {
    // An alias with no anchor, or too many aliases, show only when the values are read.
    ev.view.report(path, `invalid YAML: ${messageOf(thrown)}`);
  }
  return {};
});

function workspaceGlobs(ev: Evaluator, dir: string): string[] {
  const workspaces = packageAt(ev, dir)?.manifest.workspaces;
  return [
    ...asStrings(asObject(workspaces)?.packages ?? workspaces),
    ...asStrings(pnpmWorkspace(ev, dir).packages),
    ...asStrings(readJson(ev, joinPath(dir, 'lerna.json'))?.packages),
  ];
}

function catalogRange(ev: Evaluator, around: readonly Package[], title: string, name: string): string | undefined {
  return flatMap(around, ({ dir }) => {
    const { catalog, catalogs } = pnpmWorkspace(ev, dir);
    return asStrings(asObject(asObject(catalogs)?.[title || 'default'] ?? catalog)?.[name]);
  })[0];
}

/** The members of the workspace that is rooted at a directory, by name. */
export const workspaceAt = shared(new Map(), (ev: Evaluator, root: string): Map<string, Package> => {
  const members = new Map<string, Package>();
  const globs = safeGlobs(ev, joinPath(root, 'package.json'), workspaceGlobs(ev, root));
  const within = (glob: string) => joinPath(glob.replace(/^!/, '')) || '.';
  const wanted = globs.filter((glob) => !glob.startsWith('!')).map(within);
  if (wanted.length === 0) return members;
  const isMember = picomatch(wanted, { ignore: globs.filter((glob) => glob.startsWith('!')).map(within), dot: true });
  const prefix = root === '' ? '' : `${root}/`;
  const dirs = ev.view.pathsNamed('package.json').map(dirOf);
  const own = flatMap(
    dirs,
    (dir) => (dir.startsWith(prefix) && isMember(dir.slice(prefix.length)) && packageAt(ev, dir)) || [],
  );
  // To Yarn, the members of a member are members too.
  const nested = flatMap(own, ({ dir, manifest }) =>
    dir !== root && manifest.workspaces ? [...workspaceAt(ev, dir).values()] : [],
  );
  for (const member of [...own, ...nested]) {
    const { name } = member.manifest;
    if (typeof name === 'string' && !members.has(name)) members.set(name, member);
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

function memberNamed(ev: Evaluator, from: string, name: string): Package | undefined {
  for (const dir of ancestorsOf(`${from}/.`)) {
    const member = workspaceAt(ev, joinPath(dir)).get(name);
    if (member) return member;
  }
  return undefined;
}

/** What the root of a workspace installs in place of whatever its members ask for. */
function overrideOf(ev: Evaluator, { dir, manifest }: Package, name: string): string | undefined {
  const tables = [
    manifest.resolutions,
    manifest.overrides,
    asObject(manifest.pnpm)?.overrides,
    pnpmWorkspace(ev, dir).overrides,
  ];
  return flatMap(tables, (table) => asStrings(asObject(table)?.[name]))[0];
}

/** A package manager links a member only if it meets the range. What is neither a range nor a place says nothing. */
function meets({ manifest: { version } }: Package, range: string): boolean {
  if (validRange(range) === null) return !REMOTE.test(range);
  return typeof version !== 'string' || !valid(version) || satisfies(version, range, { includePrerelease: true });
}

/** The package of the repository that a name means in a directory: its own, a linked one, or one of its workspace. */
export function findPackage(ev: Evaluator, from: string, name: string): Package | undefined {
  const around = packagesAround(ev, from);
  if (around[0]?.manifest.name === name && around[0].manifest.exports) return around[0];
  const overrider = around.findLast((each) => /^(workspace|link|file|portal):/.test(overrideOf(ev, each, name) ?? ''));
  const asker = overrider ?? around.find((each) => versionOf(each, name) !== undefined);
  if (!asker) return memberNamed(ev, from, name) ?? around.find(({ manifest }) => manifest.name === name);
  const version = (overrider ? overrideOf(ev, asker, name) : versionOf(asker, name))!;
  const linked = LINK.exec(version)?.[1];
  if (linked) return packageAt(ev, joinPath(asker.dir, linked));
  const [, , real = name, range = version.replace(/^npm:/, '')] = RENAMED.exec(version) ?? [];
  const member = memberNamed(ev, from, real);
  // Some tools, such as Rush, list the members of a workspace in a file of their own.
  if (version.startsWith('workspace:'))
    return member ?? allPackages(ev, undefined).find(({ manifest }) => manifest.name === real);
  // A peer is whatever the package's user has.
  const isPeer = DEPENDENCY_TABLES.every(
    (table) => table === 'peerDependencies' || !asObject(asker.manifest[table])?.[name],
  );
  const catalog = /^catalog:(.*)/.exec(range)?.[1];
  const wanted = catalog === undefined ? range : (catalogRange(ev, around, catalog, name) ?? '*');
  return member && real === name && (isPeer || meets(member, wanted)) ? member : undefined;
}

/** A workspace hoists what its members declare, so any manifest will do. */
export function isDeclaredPackage(ev: Evaluator, { path }: SourceFile, name: string): boolean {
  if (isPlatformModule(name)) return true;
  const types = typesPackageOf(name);
  const declares = (each: Package) => (versionOf(each, name) ?? versionOf(each, types)) !== undefined;
  return packagesAround(ev, dirOf(path)).some(declares) || allPackages(ev, undefined).some(declares);
}
