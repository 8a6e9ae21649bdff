// The dependencies that Gradle's files spell out. A script is a program, so only its literals and plain variables are read.
import { parse } from 'smol-toml';
import { expand, type Dependency } from './poms.ts';

export interface GradleBuild {
  dependencies: Dependency[];
  /** The BOMs that give versions to the others. */
  platforms: Dependency[];
}

const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const QUOTED = String.raw`["']([^"'\n]*)["']`;
const ASSIGNMENT = new RegExp(String.raw`\b(\w+)(?:["']\]?)?\s*[=:,]\s*["']([\w.+$\{\}-]+)["']`, 'g');
const COORDINATES = /["']([\w.${}-]+:[\w.${}-]+(?::[^"'\s:@]+){0,2})(?:@\w+)?["']/g;
const NAMED = new RegExp(
  String.raw`\bgroup\s*[:=]\s*${QUOTED},\s*name\s*[:=]\s*${QUOTED}(?:,\s*version\s*[:=]\s*(?:${QUOTED}|([\w.]+)))?`,
  'g',
);
const BOOT_PLUGIN = new RegExp(String.raw`\bid[( ]+["']org\.springframework\.boot["'][) ]+version[( ]+${QUOTED}`, 'g');
const BOOT_BOM = 'org.springframework.boot:spring-boot-dependencies';
const PLATFORM = /(?:[pP]latform|mavenBom)[( ]*$/;
/** The build's own plug-ins. */
const PLUGIN = /\bclasspath[( ]*$/;

/** A version that the files do not spell is left open. */
function dependencyOf(coordinates: string): Dependency {
  const [group = '', artifact = '', written = '', classifier = ''] = coordinates.split(':');
  const version = written.includes('$') ? '' : written.replace(/!!$/, '');
  return { group, artifact, version, classifier, scope: '', type: '', isOptional: false, exclusions: [] };
}

const field = (table: unknown, name: string): unknown =>
  table && typeof table === 'object' ? Reflect.get(table, name) : undefined;

function inCatalog(text: string): string[] {
  let catalog;
  try {
    catalog = parse(text);
  } catch {
    return [];
  }
  const plain = (version: unknown) =>
    [version, ...['strictly', 'require', 'prefer'].map((name) => field(version, name))].find(
      (each) => typeof each === 'string',
    );
  const versionOf = (entry: unknown) => {
    const version = field(entry, 'version');
    return plain(version) ?? plain(field(catalog['versions'], String(field(version, 'ref')))) ?? '';
  };
  const libraries = Object.values(catalog['libraries'] ?? {}).map((entry: unknown) =>
    typeof entry === 'string'
      ? entry
      : `${field(entry, 'module') ?? `${field(entry, 'group')}:${field(entry, 'name')}`}:${versionOf(entry)}`,
  );
  const boot = Object.values(catalog['plugins'] ?? {}).filter(
    (entry) => field(entry, 'id') === 'org.springframework.boot',
  );
  return [...libraries, ...boot.map((entry) => `${BOOT_BOM}:${versionOf(entry)}`)];
}

/** `files` has the text of each script, catalog, lock file and `gradle.properties`, by path. */
export function readGradle(files: ReadonlyMap<string, string>): GradleBuild {
  const textsOf = (kind: RegExp) => [...files].flatMap(([file, text]) => (kind.test(file) ? text : []));
  const matches = (kind: RegExp, pattern: RegExp) => textsOf(kind).flatMap((text) => [...text.matchAll(pattern)]);
  const scripts = textsOf(/\.gradle(\.kts)?$/).map((text) => text.replaceAll(STRING_OR_COMMENT, '$1'));
  const assigned = (script: string) =>
    Array.from(script.matchAll(ASSIGNMENT), ([, name, value]) => [name!, value!] as const);
  const common = new Map([
    ...scripts.flatMap(assigned),
    ...matches(/\.properties$/, /^[ \t]*(?:[\w-]+\.)*(\w+)[ \t]*[=:][ \t]*(\S+)/gm).map(
      ([, name, value]) => [name!, value!] as const,
    ),
  ]);

  const platforms: string[] = [];
  const all = [
    ...textsOf(/\.toml$/).flatMap(inCatalog),
    ...matches(/\.lockfile$/, /^[\w.-]+:[\w.-]+:[^=\s]+/gm).map(([locked]) => locked),
  ];
  for (const script of scripts) {
    const values = new Map([...common, ...assigned(script)]);
    // `${versions.guava}` and `$rootProject.guava` go by their last word.
    const filled = (text: string) =>
      expand(text.replaceAll(/\$\{(?:\w+\.)*(\w+)\}|\$(?:\w+\.(?=[a-zA-Z]))*(\w+)/g, '${$1$2}'), values);
    const before = (index: number) => script.slice(Math.max(0, index - 20), index);
    for (const { 1: coordinates, index } of script.matchAll(COORDINATES))
      if (!PLUGIN.test(before(index))) (PLATFORM.test(before(index)) ? platforms : all).push(filled(coordinates!));
    for (const { 1: group, 2: name, 3: version = '', 4: variable, index } of script.matchAll(NAMED))
      if (!PLUGIN.test(before(index))) all.push(filled(`${group}:${name}:${variable ? `$${variable}` : version}`));
    for (const [, version] of script.matchAll(BOOT_PLUGIN)) platforms.push(filled(`${BOOT_BOM}:${version}`));
  }
  // A catalog does not say which of its entries are used as platforms.
  const isPlatform = (coordinates: string) => /^[^:]*:[^:]*\b(bom|dependencies)(:|$)/.test(coordinates);
  return {
    dependencies: all.filter((each) => !isPlatform(each)).map(dependencyOf),
    platforms: [...platforms, ...all.filter(isPlatform)].map(dependencyOf),
  };
}
