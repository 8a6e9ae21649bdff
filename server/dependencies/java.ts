// The classes in the jars that the repository's builds depend on, as one source tree: `com/acme/Mail.java` has the
// declarations of that class and of its member classes. The files at the top are named by the groups of the artifacts
// that are declared and not downloaded.
//
// All modules share the tree, so that a library's class is the same class in each of them.
import { createHash } from 'node:crypto';
import { append, unique } from '../model/collections.ts';
import { compareText } from '../model/hash.ts';
import { ancestorsOf, baseOf, dirOf, joinPath, stemOf } from '../model/paths.ts';
import type { Ecosystem, Repository } from './ecosystem.ts';
import { BUILD_FILE, classPathOf, type ClassPath } from './java/class-path.ts';
import { sourceOf } from './java/declarations.ts';
import { Jar } from './java/jar.ts';
import { Probe } from './java/probe.ts';

interface Packages {
  /** By folder, in the order of the class path. */
  jars: Map<string, Jar[]>;
  subfolders: Map<string, Set<string>>;
}

async function packagesIn(files: readonly string[]): Promise<Packages> {
  const packages: Packages = { jars: new Map(), subfolders: new Map() };
  for (const jar of files.map((file) => new Jar(file))) {
    for (const dir of await jar.folders()) {
      append(packages.jars, dir, jar);
      for (const each of [dir, ...ancestorsOf(dir)].filter(Boolean)) {
        const siblings = packages.subfolders.get(dirOf(each)) ?? new Set();
        packages.subfolders.set(dirOf(each), siblings.add(`${baseOf(each)}/`));
      }
    }
  }
  return packages;
}

/** One class path. Its jars are opened when a class is first looked for. */
class Tree {
  readonly stamp: string;
  private readonly classPath: ClassPath;
  private packages?: Promise<Packages>;

  constructor(classPath: ClassPath, stamp: string) {
    this.classPath = classPath;
    this.stamp = stamp;
  }

  private index(): Promise<Packages> {
    return (this.packages ??= packagesIn(this.classPath.jars));
  }

  async names(dir: string): Promise<string[]> {
    const { jars, subfolders } = await this.index();
    const classes = await Promise.all((jars.get(dir) ?? []).map((jar) => jar.classesIn(dir)));
    const files = classes.flat().flatMap((name) => (name.includes('$') ? [] : `${name}.java`));
    return unique([...(subfolders.get(dir) ?? []), ...(dir ? files : this.classPath.awaited)]).toSorted(compareText);
  }

  async read(file: string): Promise<Uint8Array> {
    const name = joinPath(dirOf(file), stemOf(file));
    for (const jar of (await this.index()).jars.get(dirOf(file)) ?? [])
      if (await jar.has(name)) return Buffer.from(await sourceOf(name, (each) => jar.read(each)));
    throw new Error('no such class');
  }
}

export function java({ root, matching }: Repository): Ecosystem {
  let builds: readonly string[] = [];
  let probe = new Probe();
  let tree: Tree;

  function survey(): void {
    builds = matching(BUILD_FILE);
    probe = new Probe();
    const classPath = classPathOf(root, builds, probe);
    const state = JSON.stringify([classPath, classPath.jars.map((jar) => probe.stamp(jar))]);
    const stamp = createHash('sha1').update(state).digest('base64url');
    if (stamp !== tree?.stamp) tree = new Tree(classPath, stamp);
  }

  survey();
  return {
    refresh() {
      if (matching(BUILD_FILE).join('\0') !== builds.join('\0') || !probe.isCurrent()) survey();
    },
    stamp: () => tree.stamp,
    list: async (dir) => ({ names: await tree.names(dir) }),
    open: (file) => ({ size: 0, read: tree.read.bind(tree, file) }),
  };
}
