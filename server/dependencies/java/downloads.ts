// Where Maven and Gradle keep what they have downloaded. Either may be told to use the other's, so both are searched.
import os from 'node:os';
import path from 'node:path';
import type { Probe } from './probe.ts';
import { compareVersions, rangeOf } from './versions.ts';
import { readXml, textOf } from '../../model/xml.ts';

export interface Coordinates {
  group: string;
  artifact: string;
  version: string;
}

/** A build file's text must not lead out of the folders. */
const isPlain = (part: string): boolean => /^[\w+-][\w.+~-]*$/.test(part);

function mavenRepository(root: string, probe: Probe): string {
  const home = os.homedir();
  const options = [
    process.env['MAVEN_ARGS'],
    probe.text(path.join(root, '.mvn/maven.config')),
    process.env['MAVEN_OPTS'],
  ];
  const [, quoted, bare] = /-Dmaven\.repo\.local=(?:"([^"]+)"|(\S+))/.exec(options.join(' ')) ?? [];
  const stated = quoted ?? bare ?? textOf(readXml(probe.text(path.join(home, '.m2/settings.xml'))), 'localRepository');
  const expanded = stated.replaceAll(/\$\{(?:user\.home|env\.(\w+))\}/g, (_, name?: string) =>
    name ? (process.env[name] ?? '') : home,
  );
  return expanded ? path.resolve(root, expanded) : path.join(home, '.m2/repository');
}

export class Downloads {
  private readonly probe: Probe;
  /** Undefined if there is no such folder, so that nothing in it has to be looked at again. */
  private readonly maven: string | undefined;
  private readonly gradle: string | undefined;
  private readonly files = new Map<string, string | undefined>();

  constructor(root: string, probe: Probe) {
    this.probe = probe;
    const gradleHome = process.env['GRADLE_USER_HOME'] || path.join(os.homedir(), '.gradle');
    const dirs = [mavenRepository(root, probe), path.join(gradleHome, 'caches/modules-2/files-2.1')];
    [this.maven, this.gradle] = dirs.map((dir) => (probe.stamp(dir) ? dir : undefined));
  }

  private foldersOf({ group, artifact }: Coordinates): (string | undefined)[] {
    if (!isPlain(group) || !isPlain(artifact)) return [];
    return [
      this.maven && path.join(this.maven, ...group.split('.'), artifact),
      this.gradle && path.join(this.gradle, group, artifact),
    ];
  }

  /** `ending` follows the version in the file's name: `.pom`, `.jar` or `-tests.jar`. */
  file(of: Coordinates, ending: string): string | undefined {
    const name = `${of.artifact}-${of.version}${ending}`;
    const key = `${of.group} ${name}`;
    if (!this.files.has(key))
      this.files.set(key, isPlain(of.version) && isPlain(name) ? this.search(of, name) : undefined);
    return this.files.get(key);
  }

  private search(of: Coordinates, name: string): string | undefined {
    const { probe } = this;
    const [maven, gradle] = this.foldersOf(of).map((dir) => dir && path.join(dir, of.version));
    if (maven && probe.stamp(path.join(maven, name))) return path.join(maven, name);
    // Gradle keeps each file in a folder that is named by its checksum.
    const files = gradle ? probe.folders(gradle).map((hash) => path.join(gradle, hash, name)) : [];
    return files.find((file) => probe.stamp(file));
  }

  /** A range gives its highest version that is here. A version that is not stated gives the only one that is. */
  versionOf(wanted: Coordinates): string {
    const isInRange = rangeOf(wanted.version);
    if (!isInRange && wanted.version !== '') return wanted.version;
    const all = new Set(this.foldersOf(wanted).flatMap((dir) => (dir ? this.probe.folders(dir) : [])));
    const here = [...all].filter((version) => this.file({ ...wanted, version }, '.pom'));
    const usable = here.filter((version) => this.file({ ...wanted, version }, '.jar'));
    if (!isInRange) return usable.length === 1 ? usable[0]! : '';
    const highest = (versions: string[]) => versions.filter(isInRange).toSorted(compareVersions).at(-1);
    return highest(usable) ?? highest(here) ?? '';
  }
}
