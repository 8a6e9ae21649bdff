// Composer's `vendor` folders. Each is one segment of a path, percent-encoded. The maps that Composer writes are PHP,
// and are read as text into one file of JSON.
import path from 'node:path';
import { AUTOLOAD, type Autoload } from '../model/autoload.ts';
import { MAX_INSTALLED_BYTES } from '../model/limits.ts';
import { joinPath } from '../model/paths.ts';
import { stampAt } from '../workspace/stamp.ts';
import { onDisk, textAt, type Ecosystem, type Repository } from './ecosystem.ts';

const VENDORED =
  /^(?!(?:.*\/)?(?:resources|views|templates|lang)\/vendor\/)(?:.*\/)?vendor\/(?:composer\/|autoload\.php$|[a-z\d][\w.-]*\/[a-z\d][\w.-]*\/.*\.php$)/;

/** Whether a file is a package's, in a `vendor` folder that is checked in. */
export const isInVendor = (file: string): boolean => file.includes('vendor/') && VENDORED.test(file);

const MAPS = ['psr4', 'namespaces', 'classmap', 'files'];

/** Each key of a map, with those of its paths that are in the folder. The others are the repository's own. */
function entriesOf(file: string): [string, string[]][] {
  const lines = (textAt(file, MAX_INSTALLED_BYTES) ?? '').matchAll(/^\s*'([^']*)' => (.*)/gm);
  return Array.from(lines, ([, key, value]) => [
    key!.replaceAll('\\\\', '\\').replace(/\\$/, ''),
    Array.from(value!.matchAll(/\$vendorDir \. '([^']*)'/g), ([, each]) => joinPath(each!)).filter(
      (each) => !each.startsWith('..'),
    ),
  ]);
}

function autoloadOf(maps: readonly string[]): Autoload {
  const [psr4 = [], psr0 = [], classmap = [], files = []] = maps.map(entriesOf);
  const prefixes = new Map(psr4);
  for (const [prefix, dirs] of psr0)
    prefixes.set(prefix, [
      ...(prefixes.get(prefix) ?? []),
      ...dirs.map((dir) => joinPath(dir, prefix.replaceAll('\\', '/'))),
    ]);
  // An optimised map also has every class that a prefix leads to.
  const isDerived = (name: string, file: string) =>
    name.split('\\').some((_, index, segments) => {
      const dirs = prefixes.get(segments.slice(0, index).join('\\'));
      return dirs?.some((dir) => joinPath(dir, `${segments.slice(index).join('/')}.php`) === file);
    });
  const classes = classmap.flatMap(([name, [file]]) => (file && !isDerived(name, file) ? [[name, file] as const] : []));
  const paths = [psr4, psr0, classmap, files].flat().flatMap(([, each]) => each);
  return {
    prefixes: Object.fromEntries(prefixes),
    classes: Object.fromEntries(classes),
    files: files.flatMap(([, each]) => each),
    packages: [...new Set(paths.map((each) => each.split('/', 2).join('/')))],
  };
}

export function composer({ root }: Repository): Ecosystem {
  const split = (file: string): [vendor: string, inner: string] => {
    const [vendor = '', ...rest] = file.split('/');
    return [path.join(root, decodeURIComponent(vendor)), rest.join('/')];
  };
  const mapsOf = (file: string) => MAPS.map((name) => path.join(split(file)[0], `composer/autoload_${name}.php`));
  const isTop = (file: string) => ['', AUTOLOAD].includes(split(file)[1]);
  const disk = onDisk((file) => path.join(...split(file)));
  return {
    stamp: (file) => (isTop(file) ? mapsOf(file).map(stampAt).join() : disk.stamp(file)),
    list: (dir) => (isTop(dir) ? { names: mapsOf(dir).some(stampAt) ? [AUTOLOAD] : [] } : disk.list(dir)),
    open(file) {
      if (!isTop(file)) return disk.open(file);
      const bytes = Buffer.from(JSON.stringify(autoloadOf(mapsOf(file))));
      return { size: bytes.length, read: async () => bytes };
    },
  };
}
