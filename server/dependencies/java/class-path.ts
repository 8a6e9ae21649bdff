// From the repository's build files to the jars that they depend on, directly or not, without running the build.
import path from 'node:path';
import { groupBy, unique } from '../../model/collections.ts';
import { compareText } from '../../model/hash.ts';
import { Downloads } from './downloads.ts';
import { readGradle } from './gradle.ts';
import { keyOf, managedIn, nameOf, Poms, type Dependency, type Project } from './poms.ts';
import type { Probe } from './probe.ts';
import { compareVersions } from './versions.ts';

export const BUILD_FILE =
  /(?:^|\/)(?:pom\.xml|gradle\.(?:properties|lockfile))$|\.(?:gradle(?:\.kts)?|versions\.toml)$/;

/** What is under a source folder is a template or a test's data, except for Gradle's convention plug-ins. */
const SAMPLE = /(?:^|\/)src\/(?:test|it|main\/resources)\//;

/** For one project. Real ones have some hundreds. */
const MAX_ARTIFACTS = 5000;

export interface ClassPath {
  /** Absolute. Direct dependencies come first. */
  jars: string[];
  /** The groups of the direct dependencies that are not downloaded, sorted. */
  awaited: string[];
}

interface Reached extends Dependency {
  depth: number;
}

const isExcluded = (each: Dependency, exclusions: readonly string[]): boolean =>
  [nameOf(each), `${each.group}:*`, `*:${each.artifact}`, '*:*'].some((name) => exclusions.includes(name));

const isPassedOn = ({ scope, isOptional }: Dependency): boolean => !isOptional && /^(compile|runtime|)$/.test(scope);

/** Breadth first, so the nearest comes first. Of the dependencies that have one `identity`, only that one counts. */
function reach(project: Project, poms: Poms, downloads: Downloads, identity: (each: Dependency) => string): Reached[] {
  const reached = new Map<string, Reached>();
  const add = (each: Dependency, depth: number) => {
    if (reached.size >= MAX_ARTIFACTS || reached.has(identity(each)) || poms.isOwn(each)) return;
    reached.set(identity(each), { ...each, version: downloads.versionOf(each), depth });
  };
  for (const each of project.dependencies) add(each, 0);
  for (const outer of reached.values()) {
    const { dependencies, relocation: moved } = poms.of(outer);
    if (moved) {
      const { group, artifact, version } = outer;
      add(
        {
          ...outer,
          group: moved.group || group,
          artifact: moved.artifact || artifact,
          version: moved.version || version,
        },
        outer.depth,
      );
      outer.type = 'pom';
    }
    for (const each of dependencies) {
      if (!isPassedOn(each) || isExcluded(each, outer.exclusions)) continue;
      const managed = managedIn(project, each);
      const exclusions = unique([...outer.exclusions, ...each.exclusions, ...(managed?.exclusions ?? [])]);
      add({ ...each, version: managed?.version || each.version, exclusions }, outer.depth + 1);
    }
  }
  return [...reached.values()];
}

/** Gradle takes the highest version that anything asks for. */
function reachWithGradle(files: ReadonlyMap<string, string>, poms: Poms, downloads: Downloads): Reached[] {
  const { dependencies, platforms } = readGradle(files);
  const managed = platforms.flatMap((bom) => poms.of(bom).managed);
  for (const each of dependencies) each.version ||= managedIn({ managed }, each)?.version ?? '';
  const all = reach({ dependencies, managed }, poms, downloads, (each) => `${keyOf(each)}:${each.version}`);
  return Array.from(groupBy(all, keyOf).values(), (versions) => {
    const ordered = versions.toSorted((a, b) => compareVersions(b.version, a.version));
    return { ...(ordered.find((each) => jarOf(downloads, each)) ?? ordered[0]!), depth: versions[0]!.depth };
  });
}

const jarOf = (downloads: Downloads, each: Dependency): string | undefined =>
  each.type === 'pom' ? undefined : downloads.file(each, `${each.classifier && `-${each.classifier}`}.jar`);

/** `builds` are the repository's files that match `BUILD_FILE`, sorted. */
export function classPathOf(root: string, builds: readonly string[], probe: Probe): ClassPath {
  const files = builds.filter((file) => !SAMPLE.test(file)).map((file) => path.join(root, file));
  if (files.length === 0) return { jars: [], awaited: [] };
  const downloads = new Downloads(root, probe);
  const ownPoms = files.filter((file) => file.endsWith('pom.xml'));
  const scripts = new Map(files.flatMap((file) => (file.endsWith('pom.xml') ? [] : [[file, probe.text(file) ?? '']])));
  const poms = new Poms(ownPoms, downloads, probe);
  const reached = [
    ...ownPoms.flatMap((file) => reach(poms.at(file), poms, downloads, keyOf)),
    ...reachWithGradle(scripts, poms, downloads),
  ].toSorted((a, b) => a.depth - b.depth);
  const missing = reached.filter((each) => each.depth === 0 && !jarOf(downloads, each) && each.type !== 'pom');
  return {
    jars: unique(reached.flatMap((each) => jarOf(downloads, each) ?? [])),
    awaited: unique(missing.map(({ group }) => group).filter((group) => /^\w[\w.-]*$/.test(group))).toSorted(
      compareText,
    ),
  };
}
