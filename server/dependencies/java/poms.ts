// What a pom declares once its parents, its properties and the BOMs that it imports are taken in.
import path from 'node:path';
import type { Coordinates, Downloads } from './downloads.ts';
import type { Probe } from './probe.ts';
import { elementAt, listAt, readXml, textOf, type Element } from '../../model/xml.ts';

export interface Dependency extends Coordinates {
  /** '' where it is not stated. */
  scope: string;
  classifier: string;
  type: string;
  isOptional: boolean;
  /** As `group:artifact`, where either may be `*`. */
  exclusions: readonly string[];
}

export interface Project {
  dependencies: readonly Dependency[];
  /** By `keyOf`. Of several tables, the first that has a key counts. */
  managed: readonly ReadonlyMap<string, Dependency>[];
  relocation?: Coordinates;
}

/** As it is written. */
interface Pom extends Coordinates {
  parent: Coordinates;
  relativePath: string;
  properties: [string, string][];
  dependencies: Dependency[];
  managed: Dependency[];
  relocation: Coordinates;
}

/** Of parents, of BOMs that import BOMs, and of properties that name properties. */
const MAX_DEPTH = 32;
const MAX_VALUE_LENGTH = 1000;

export const nameOf = ({ group, artifact }: Coordinates): string => `${group}:${artifact}`;

export const keyOf = (each: Dependency): string => `${nameOf(each)}:${each.classifier}`;

export const managedIn = ({ managed }: Pick<Project, 'managed'>, each: Dependency): Dependency | undefined =>
  managed.find((table) => table.has(keyOf(each)))?.get(keyOf(each));

const coordinatesIn = (element: Element): Coordinates => ({
  group: textOf(element, 'groupId'),
  artifact: textOf(element, 'artifactId'),
  version: textOf(element, 'version'),
});

const dependencyIn = (element: Element): Dependency => ({
  ...coordinatesIn(element),
  scope: textOf(element, 'scope'),
  classifier: textOf(element, 'classifier') || (textOf(element, 'type') === 'test-jar' ? 'tests' : ''),
  type: textOf(element, 'type'),
  isOptional: textOf(element, 'optional') === 'true',
  exclusions: listAt(element, 'exclusions').map((each) => nameOf(coordinatesIn(each))),
});

/** Other profiles depend on the machine or the command line. */
function readPom(project: Element): Pom {
  const profiles = listAt(project, 'profiles').filter(
    (each) => textOf(each, 'activation', 'activeByDefault') === 'true',
  );
  const all = (...names: string[]) => [...profiles, project].flatMap((part) => listAt(part, ...names));
  const [own, parent] = [coordinatesIn(project), coordinatesIn(elementAt(project, 'parent'))];
  return {
    group: own.group || parent.group,
    artifact: own.artifact,
    version: own.version || parent.version,
    parent,
    relativePath: textOf(project, 'parent', 'relativePath') || '..',
    properties: all('properties').map((each) => [each.name, textOf(each)]),
    dependencies: all('dependencies').map(dependencyIn),
    managed: all('dependencyManagement', 'dependencies').map(dependencyIn),
    relocation: coordinatesIn(elementAt(project, 'distributionManagement', 'relocation')),
  };
}

/** Puts in what `${name}` stands for. A name that is not known stays as it is. */
export function expand(text: string, values: ReadonlyMap<string, string>): string {
  let value = text;
  for (let depth = 0; depth < MAX_DEPTH && value.includes('${') && value.length <= MAX_VALUE_LENGTH; depth++)
    value = value.replaceAll(
      /\$\{([^{}]*)\}/g,
      (whole, name: string) => values.get(name)?.slice(0, MAX_VALUE_LENGTH) ?? whole,
    );
  return value.length > MAX_VALUE_LENGTH ? text : value;
}

/** `chain` is a pom and its parents. The nearest value of a property also counts in what the parents declare. */
function propertiesOf(chain: readonly Pom[]): Map<string, string> {
  const values = new Map(chain.flatMap(({ properties }) => properties).toReversed());
  for (const [prefix, of] of [
    ['', chain[0]!],
    ['parent.', chain[0]!.parent],
  ] as const) {
    for (const [name, value] of Object.entries({ groupId: of.group, artifactId: of.artifact, version: of.version })) {
      for (const model of ['project.', 'pom.']) values.set(model + prefix + name, value);
      if (!values.has(prefix + name)) values.set(prefix + name, value);
    }
  }
  return values;
}

/** The first of each key. */
function byKey(all: readonly Dependency[]): Map<string, Dependency> {
  const table = new Map<string, Dependency>();
  for (const each of all) if (!table.has(keyOf(each))) table.set(keyOf(each), each);
  return table;
}

const NO_PROJECT: Project = { dependencies: [], managed: [] };

export class Poms {
  private readonly probe: Probe;
  private readonly downloads: Downloads;
  private readonly written = new Map<string, Pom>();
  private readonly projects = new Map<string, Project>();
  /** The repository's own poms, by `nameOf`. */
  private readonly own = new Map<string, string>();

  constructor(files: readonly string[], downloads: Downloads, probe: Probe) {
    this.probe = probe;
    this.downloads = downloads;
    for (const file of files) this.own.set(nameOf(this.pomAt(file)), file);
    for (const file of files) this.own.set(expand(nameOf(this.pomAt(file)), propertiesOf(this.chainOf(file))), file);
  }

  /** An installed copy of such an artifact is out of date, and would hide what a change removes. */
  isOwn(artifact: Coordinates): boolean {
    return this.own.has(nameOf(artifact));
  }

  private pomAt(file: string): Pom {
    if (!this.written.has(file)) this.written.set(file, readPom(readXml(this.probe.text(file))));
    return this.written.get(file)!;
  }

  /** Another version of one of the repository's own poms is a download. */
  private fileOf(wanted: Coordinates): string | undefined {
    const own = this.own.get(nameOf(wanted));
    const version = own && this.pomAt(own).version;
    if (version === wanted.version || version?.includes('${')) return own;
    return this.downloads.file({ ...wanted, version: this.downloads.versionOf(wanted) }, '.pom') ?? own;
  }

  private chainOf(file: string): Pom[] {
    const files = [file];
    for (const each of files) {
      const { parent, relativePath } = this.pomAt(each);
      const beside = path.join(each, '..', relativePath, relativePath.endsWith('.xml') ? '' : 'pom.xml');
      const isBeside = this.written.has(beside) && nameOf(this.pomAt(beside)) === nameOf(parent);
      const next = parent.artifact && (isBeside ? beside : this.fileOf(parent));
      if (next && !files.includes(next) && files.length < MAX_DEPTH) files.push(next);
    }
    return files.map((each) => this.pomAt(each));
  }

  private combine(chain: readonly Pom[], depth: number): Project {
    const values = propertiesOf(chain);
    const expanded = (each: Dependency): Dependency => ({
      ...each,
      group: expand(each.group, values),
      artifact: expand(each.artifact, values),
      version: expand(each.version, values),
      scope: expand(each.scope, values),
      classifier: expand(each.classifier, values),
      exclusions: each.exclusions.map((name) => expand(name, values)),
    });
    const stated = chain.flatMap((pom) => pom.managed).map(expanded);
    const imports = byKey(stated.filter(({ scope }) => scope === 'import'));
    const imported = [...imports.values()].flatMap((bom) => this.of(bom, depth + 1).managed);
    const managed = [...new Set([byKey(stated.filter(({ scope }) => scope !== 'import')), ...imported])];
    const dependencies = [...byKey(chain.flatMap((pom) => pom.dependencies).map(expanded)).values()].map((each) => {
      const { version = '', scope = '', exclusions = [] } = managedIn({ managed }, each) ?? {};
      const merged = { version: each.version || version, scope: each.scope || scope };
      return Object.assign(each, merged, { exclusions: [...each.exclusions, ...exclusions] });
    });
    const { relocation } = chain[0]!;
    return { dependencies, managed, relocation: Object.values(relocation).some(Boolean) ? relocation : undefined };
  }

  at(file: string, depth = 0): Project {
    if (!this.projects.has(file) && depth < MAX_DEPTH) {
      // This is what a circle of imports finds.
      this.projects.set(file, NO_PROJECT);
      this.projects.set(file, this.combine(this.chainOf(file), depth));
    }
    return this.projects.get(file) ?? NO_PROJECT;
  }

  /** A pom that is missing or damaged declares nothing. */
  of(artifact: Coordinates, depth = 0): Project {
    const file = this.fileOf(artifact);
    return file ? this.at(file, depth) : NO_PROJECT;
  }
}
