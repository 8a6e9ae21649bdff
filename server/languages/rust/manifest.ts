// Reads Cargo.toml: which files are the roots of crates, and which crate a dependency's name stands for.
import { satisfies } from 'semver';
import { parse, TomlError } from 'smol-toml';
import { flatMap } from '../../model/collections.ts';
import { ancestorsOf, baseOf, dirOf, joinPath } from '../../model/paths.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import { MANIFEST } from './paths.ts';

interface Dependency {
  readonly package: string;
  readonly dir: string | undefined;
  /** What a registry is asked for; undefined if it comes from git. */
  readonly requirement: string | undefined;
  /** Its details are in `[workspace.dependencies]`. */
  readonly isInherited: boolean;
}

interface Manifest {
  readonly dir: string;
  /** '' for a workspace that is no package. */
  readonly package: string;
  readonly version: string | undefined;
  readonly isWorkspace: boolean;
  readonly is2015: boolean;
  readonly libraryName: string;
  readonly libraryPath: string;
  /** The targets that have a `path`. */
  readonly roots: readonly string[];
  /** By the name that code uses. */
  readonly dependencies: ReadonlyMap<string, Dependency>;
  readonly workspaceDependencies: ReadonlyMap<string, Dependency>;
  /** What `[patch]` and `[replace]` put in the place of a registry's or git's packages. */
  readonly patches: readonly Dependency[];
}

type Table = Record<string, unknown>;

const table = (value: unknown): Table => (typeof value === 'object' && value !== null ? (value as Table) : {});
const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
export const crateName = (name: string): string => name.replaceAll('-', '_');

const DEPENDENCY_TABLE = /^((dev|build)[-_])?dependencies$/;
const CONVENTIONAL_ROOT = /^(build|src\/(lib|main)|(src\/bin|tests|examples|benches)\/[^/]+(\/main)?)\.rs$/;

function dependenciesIn(dir: string, owners: readonly unknown[]): Map<string, Dependency> {
  const found = new Map<string, Dependency>();
  for (const [title, entries] of flatMap(owners, (owner) => Object.entries(table(owner)))) {
    for (const [name, value] of DEPENDENCY_TABLE.test(title) ? Object.entries(table(entries)) : []) {
      const details = table(value);
      const path = text(details.path);
      found.set(crateName(name), {
        package: text(details.package) ?? name,
        dir: path === undefined ? undefined : joinPath(dir, path.replaceAll('\\', '/')),
        requirement: details.git ? undefined : (text(value) ?? text(details.version) ?? '*'),
        isInherited: details.workspace === true,
      });
    }
  }
  return found;
}

function patchesIn(dir: string, root: Table): Dependency[] {
  const replaced = Object.entries(table(root.replace)).map(([id, value]) => ({ [id.split(/[:@]/)[0]!]: value }));
  const tables = [...Object.values(table(root.patch)), ...replaced];
  return flatMap(tables, (dependencies) => [...dependenciesIn(dir, [{ dependencies }]).values()]);
}

const manifestIn = shared(undefined, (ev: Evaluator, dir: string): Manifest | undefined => {
  const path = joinPath(dir, MANIFEST);
  const source = ev.view.text(path);
  if (source === undefined) return undefined;
  let root: Table;
  try {
    root = parse(source);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    ev.view.report(path, `it is not valid TOML at line ${error.line}`);
    return undefined;
  }
  const [own, library] = [table(root.package), table(root.lib)];
  const name = text(own.name) ?? '';
  const targets = [root.lib, root.bin, root.test, root.example, root.bench].flat();
  const paths = [own.build, ...targets.map((target) => table(target).path)];
  return {
    dir,
    package: name,
    version: text(own.version),
    isWorkspace: root.workspace !== undefined,
    is2015: (own.edition ?? '2015') === '2015',
    libraryName: text(library.name) ?? crateName(name),
    libraryPath: joinPath(dir, text(library.path) ?? 'src/lib.rs'),
    roots: flatMap(paths, (each) => (typeof each === 'string' ? joinPath(dir, each) : [])),
    dependencies: dependenciesIn(dir, [root, ...Object.values(table(root.target))]),
    workspaceDependencies: dependenciesIn(dir, [root.workspace]),
    patches: patchesIn(dir, root),
  };
});

const allManifests = shared([], (ev: Evaluator): Manifest[] =>
  flatMap(ev.view.pathsNamed(MANIFEST), (path) => manifestIn(ev, dirOf(path)) ?? []),
);

const manifestsAround = (ev: Evaluator, path: string): Manifest[] =>
  flatMap(ancestorsOf(path), (dir) => manifestIn(ev, dir) ?? []);

const hasRoot = ({ dir, roots }: Manifest, path: string): boolean =>
  roots.includes(path) || CONVENTIONAL_ROOT.test(dir ? path.slice(dir.length + 1) : path);

/** The targets whose `path` leads out of their package's directory. */
const strayRoots = shared(
  new Map(),
  (ev: Evaluator): ReadonlyMap<string, Manifest> =>
    new Map(
      allManifests(ev, undefined).flatMap((owner) =>
        owner.roots
          .filter((root) => owner.dir !== '' && !root.startsWith(`${owner.dir}/`))
          .map((root) => [root, owner] as const),
      ),
    ),
);

/** The package that has a file as a target, or else the nearest that holds it. */
export const packageAround = shared(undefined, (ev: Evaluator, path: string): Manifest | undefined => {
  const nearest = manifestsAround(ev, path).find((manifest) => manifest.package);
  const isOwn = nearest && (hasRoot(nearest, path) || path.startsWith(`${joinPath(nearest.dir, 'src')}/`));
  return isOwn ? nearest : (strayRoots(ev, undefined).get(path) ?? nearest);
});

export function isCrateRoot(ev: Evaluator, path: string): boolean {
  const owner = packageAround(ev, path);
  if (!owner) return baseOf(path) === 'lib.rs' || baseOf(path) === 'main.rs';
  return hasRoot(owner, path);
}

/** To Cargo, a bare version is a caret range. */
const meets = ({ version }: Manifest, requirement = '*'): boolean =>
  version === undefined ||
  requirement === '*' ||
  satisfies(
    version,
    requirement
      .split(',')
      .map((each) => each.trim().replace(/^(?=\d[^*]*$)/, '^'))
      .join(' '),
  );

/** The package of the repository that stands for a dependency with no `path`. */
function standIn(ev: Evaluator, owner: Manifest, { package: name, requirement }: Dependency): Manifest | undefined {
  const around = manifestsAround(ev, joinPath(owner.dir, MANIFEST));
  const fits = (manifest: Manifest) => manifest.package === name && meets(manifest, requirement);
  const patches = flatMap(around, (each) => each.patches.filter((patch) => patch.package === name));
  const patched = flatMap(patches, ({ dir }) => (dir !== undefined && manifestIn(ev, dir)) || []).find(fits);
  if (patched || requirement === undefined || around.some(({ isWorkspace }) => isWorkspace)) return patched;
  // Publishing takes the paths out of a manifest, so crates that lie side by side in no workspace go by name and version.
  const named = allManifests(ev, undefined).filter(fits);
  return named.length === 1 ? named[0] : undefined;
}

function withDetails(ev: Evaluator, owner: Manifest, name: string, dependency: Dependency): Dependency {
  if (!dependency.isInherited) return dependency;
  for (const dir of ancestorsOf(joinPath(owner.dir, MANIFEST))) {
    const inherited = manifestIn(ev, dir)?.workspaceDependencies.get(name);
    if (inherited) return inherited;
  }
  return dependency;
}

/** By the name that code uses: a package of the repository, or the name of an external one. */
export const cratesOf = shared(new Map(), (ev: Evaluator, owner: Manifest): ReadonlyMap<string, Manifest | string> => {
  const crates = new Map<string, Manifest | string>([[owner.libraryName, owner]]);
  for (const [name, written] of owner.dependencies) {
    const dependency = withDetails(ev, owner, name, written);
    const { dir, package: packageName } = dependency;
    const local = dir === undefined ? standIn(ev, owner, dependency) : manifestIn(ev, dir);
    const isRenamed = name !== crateName(packageName);
    // A package that depends on its own name by version means an earlier release.
    if (!local?.package || (local === owner && dir === undefined)) crates.set(name, packageName);
    else crates.set(isRenamed ? name : local.libraryName, local);
  }
  return crates;
});
