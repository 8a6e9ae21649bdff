// Reads Cargo.toml: which files are the roots of crates, and which crate a dependency's name stands for.
import { parse, TomlError } from 'smol-toml';
import { flatMap } from '../../model/collections.ts';
import { ancestorsOf, baseOf, dirOf, joinPath } from '../../model/paths.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';

export const MANIFEST = 'Cargo.toml';

interface Dependency {
  readonly package: string;
  readonly dir: string | undefined;
  /** Its details are in `[workspace.dependencies]`. */
  readonly isInherited: boolean;
}

interface Manifest {
  readonly dir: string;
  /** '' for a workspace that is no package. */
  readonly package: string;
  readonly is2015: boolean;
  readonly libraryName: string;
  readonly libraryPath: string;
  /** The targets that have a `path`. */
  readonly roots: readonly string[];
  /** By the name that code uses. */
  readonly dependencies: ReadonlyMap<string, Dependency>;
  readonly workspaceDependencies: ReadonlyMap<string, Dependency>;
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
        isInherited: details.workspace === true,
      });
    }
  }
  return found;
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
    is2015: (own.edition ?? '2015') === '2015',
    libraryName: text(library.name) ?? crateName(name),
    libraryPath: joinPath(dir, text(library.path) ?? 'src/lib.rs'),
    roots: flatMap(paths, (each) => (typeof each === 'string' ? joinPath(dir, each) : [])),
    dependencies: dependenciesIn(dir, [root, ...Object.values(table(root.target))]),
    workspaceDependencies: dependenciesIn(dir, [root.workspace]),
  };
});

/** The nearest package that holds a file. */
export const packageAround = shared(undefined, (ev: Evaluator, path: string): Manifest | undefined => {
  for (const dir of ancestorsOf(path)) {
    const manifest = manifestIn(ev, dir);
    if (manifest?.package) return manifest;
  }
  return undefined;
});

export function isCrateRoot(ev: Evaluator, path: string): boolean {
  const owner = packageAround(ev, path);
  if (!owner) return baseOf(path) === 'lib.rs' || baseOf(path) === 'main.rs';
  return owner.roots.includes(path) || CONVENTIONAL_ROOT.test(owner.dir ? path.slice(owner.dir.length + 1) : path);
}

/** The repository's package of a name, if it has exactly one. */
const packageNamed = shared(undefined, (ev: Evaluator, name: string): Manifest | undefined => {
  const all = ev.view.pathsNamed(MANIFEST).map((path) => manifestIn(ev, dirOf(path)));
  const named = all.filter((manifest) => manifest?.package === name);
  return named.length === 1 ? named[0] : undefined;
});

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
    const { dir, package: packageName } = withDetails(ev, owner, name, written);
    const local = dir === undefined ? packageNamed(ev, packageName) : manifestIn(ev, dir);
    const isRenamed = name !== crateName(packageName);
    // A package that depends on its own name by version means an earlier release.
    if (!local?.package || (local === owner && dir === undefined)) crates.set(name, packageName);
    else crates.set(isRenamed ? name : local.libraryName, local);
  }
  return crates;
});
