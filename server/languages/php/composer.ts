// What `composer.json` says, and where the classes and functions of installed packages are.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { AUTOLOAD, type Autoload } from '../../model/autoload.ts';
import { flatMap } from '../../model/collections.ts';
import { ancestorsOf, dirOf, installedPath, joinPath } from '../../model/paths.ts';
import { lastName, namespaceOf, Published } from '../../../workers/languages/php/terms.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { MANIFEST } from './paths.ts';

const TOP = installedPath('composer', '');

interface Manifest {
  /** The packages that it requires. */
  requires: string[];
  /** The namespaces that it autoloads, each with a backslash at its end and with its folders. */
  prefixes: [prefix: string, dirs: string[]][];
  vendor: string;
}

type Json = Record<string, unknown>;
const objectOf = (value: unknown): Json => (typeof value === 'object' && value !== null ? (value as Json) : {});

function parse(ev: Evaluator, path: string, text: string): Json {
  try {
    return objectOf(JSON.parse(text));
  } catch {
    ev.view.report(path, 'not valid JSON, so its packages and namespaces are not used');
    return {};
  }
}

const manifestIn = shared(undefined, (ev: Evaluator, dir: string): Manifest | undefined => {
  const path = joinPath(dir, MANIFEST);
  const text = ev.view.text(path);
  if (text === undefined) return undefined;
  const json = parse(ev, path, text);
  const maps = flatMap(['autoload', 'autoload-dev'], (key) => Object.entries(objectOf(objectOf(json[key])['psr-4'])));
  const vendor = objectOf(json['config'])['vendor-dir'];
  return {
    requires: flatMap(['require', 'require-dev'], (key) => Object.keys(objectOf(json[key]))).filter((name) =>
      name.includes('/'),
    ),
    prefixes: maps.map(([prefix, dirs]) => [prefix, [dirs].flat().map((each) => joinPath(dir, String(each)))]),
    vendor: joinPath(dir, typeof vendor === 'string' ? vendor : 'vendor'),
  };
});

/** Those above a folder, nearest first. */
const manifestsAt = shared([], (ev: Evaluator, dir: string): readonly Manifest[] =>
  flatMap(ancestorsOf(joinPath(dir, MANIFEST)), (each) => manifestIn(ev, each) ?? []),
);

const manifestsOf = (ev: Evaluator, file: SourceFile): readonly Manifest[] => manifestsAt(ev, dirOf(file.path));

/** The files in which the projects around a file would look for a class. */
export const autoloadedAs = (ev: Evaluator, file: SourceFile, name: string): string[] =>
  flatMap(manifestsOf(ev, file), ({ prefixes }) =>
    flatMap(prefixes, ([prefix, dirs]) =>
      name.startsWith(prefix)
        ? dirs.map((dir) => joinPath(dir, `${name.slice(prefix.length).replaceAll('\\', '/')}.php`))
        : [],
    ),
  );

export const isOwnNamespace = (ev: Evaluator, file: SourceFile, name: string): boolean =>
  manifestsOf(ev, file).some(({ prefixes }) => prefixes.some(([prefix]) => prefix !== '' && name.startsWith(prefix)));

const vendorAt = shared('', (ev: Evaluator, dir: string): string => {
  const vendors = manifestsAt(ev, dir).filter(({ vendor }) => vendor !== '' && !vendor.startsWith('..'));
  const folders = vendors.map(({ vendor }) => `${TOP}/${encodeURIComponent(vendor)}`);
  return folders.find((folder) => ev.view.exists(`${folder}/${AUTOLOAD}`)) ?? '';
});

/** The installed folder whose packages a file sees; '' if there is none. */
export const vendorOf = (ev: Evaluator, { origin, path }: SourceFile): string =>
  origin === 'dependency'
    ? path.slice(0, path.indexOf('/', TOP.length + 1))
    : origin === 'model'
      ? ''
      : vendorAt(ev, dirOf(path));

/** As in `symfony/console`. */
export const packageOfPath = (path: string): string =>
  path
    .slice(TOP.length + 1)
    .split('/')
    .slice(1, 3)
    .join('/');

const NOTHING: Autoload = { prefixes: {}, classes: {}, files: [], packages: [] };

const autoloadOf = shared(NOTHING, (ev: Evaluator, vendor: string): Autoload => {
  const text = ev.view.text(`${vendor}/${AUTOLOAD}`);
  return text === undefined ? NOTHING : (JSON.parse(text) as Autoload);
});

const own = <T>(table: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

/** The class map, and then each prefix from the longest on, as Composer does. */
export const installedClass = sharedPair(undefined, (ev: Evaluator, vendor: string, name: string): Decl | undefined => {
  const { prefixes, classes } = autoloadOf(ev, vendor);
  const paths = [own(classes, name) ?? []].flat();
  for (let prefix = name; prefix !== '';) {
    prefix = namespaceOf(prefix);
    const rest = name.slice(prefix === '' ? 0 : prefix.length + 1).replaceAll('\\', '/');
    for (const dir of own(prefixes, prefix) ?? []) paths.push(joinPath(dir, `${rest}.php`));
  }
  for (const path of paths) {
    const [decl] = ev.view.file(`${vendor}/${path}`)?.publishedAs(Published.class(name)) ?? [];
    if (decl) return decl;
  }
  return undefined;
});

const loadedFiles = shared([], (ev: Evaluator, vendor: string): readonly SourceFile[] =>
  flatMap(
    ev.view.together(autoloadOf(ev, vendor).files, (path) => ev.view.file(`${vendor}/${path}`)),
    (file) => file ?? [],
  ),
);

/** A function or a constant of the files that packages always load. */
export const installedGlobal = sharedPair(
  undefined,
  (ev: Evaluator, vendor: string, key: string): Decl | undefined =>
    flatMap(loadedFiles(ev, vendor), (file) => file.publishedAs(key))[0],
);

/** The namespaces that are not named after their package. */
const OWNERS = new Map([
  ['illuminate', 'laravel/framework'],
  ['carbon', 'nesbot/carbon'],
  ['phpparser', 'nikic/php-parser'],
]);

const squeezed = (name: string): string => name.toLowerCase().replaceAll(/[^a-z\d]/g, '');

/** The package of a class that is not installed: a required one that is named like its namespace, or else that name. */
export function packageFor(ev: Evaluator, file: SourceFile, name: string): string {
  const [first = '', ...rest] = name.split('\\').map(squeezed);
  const requires = file.isOurs ? flatMap(manifestsOf(ev, file), (each) => each.requires) : [];
  const has = (each: string, vendors: string[], names: string[]) => {
    const [vendor = '', project = ''] = each.split('/').map(squeezed);
    return (vendors.length === 0 || vendors.includes(vendor)) && names.includes(project);
  };
  return (
    requires.find((each) => has(each, [first], rest)) ??
    requires.find((each) => has(each, [], [first])) ??
    OWNERS.get(first) ??
    (name.split('\\', 1)[0] || lastName(name))
  );
}

export const isRequired = (ev: Evaluator, file: SourceFile, name: string): boolean =>
  manifestsOf(ev, file).some(({ requires }) => requires.includes(name));

export function isAwaited(ev: Evaluator, file: SourceFile, name: string): boolean {
  const vendor = isRequired(ev, file, name) && vendorOf(ev, file);
  return vendor !== false && (vendor === '' || !autoloadOf(ev, vendor).packages.includes(name));
}

/** Whether a package that is not installed is named like a class's namespace, and no narrower one is the repository's. */
export function mayBeAwaited(ev: Evaluator, file: SourceFile, name: string): boolean {
  const required = packageFor(ev, file, name);
  const [vendor, project] = required.split('/').map(squeezed);
  const segments = namespaceOf(name).split('\\');
  const depth = segments.findIndex((each, at) => at > 0 && squeezed(each) === project) + 1;
  if (depth === 0 || vendor !== squeezed(segments[0]!) || !isAwaited(ev, file, required)) return false;
  const { length } = `${segments.slice(0, depth).join('\\')}\\`;
  return !manifestsOf(ev, file).some(({ prefixes }) =>
    prefixes.some(([prefix]) => prefix.length > length && name.startsWith(prefix)),
  );
}
