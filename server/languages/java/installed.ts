// The classes of the jars that are installed. They are shown as one tree of source files, a folder for each package.
import type { Decl } from '../../graph/source-file.ts';
import { Published, qualify } from '../../../workers/languages/java/terms.ts';
import { installedPath } from '../../model/paths.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';

const TOP = installedPath('java', '');

const folderOf = (name: string): string => `${TOP}/${name.replaceAll('.', '/')}`;

/** The names in a package's folder. Those above it are listed too, so that the top alone shows an install. */
const listingOf = shared(new Set<string>(), (ev: Evaluator, name: string): ReadonlySet<string> => {
  const segments = name.split('.');
  if (!ev.view.folder(TOP).names.includes(`${segments[0]}/`) || segments.includes('')) return new Set();
  const way = segments.map((_, index) => folderOf(segments.slice(0, index + 1).join('.')));
  return new Set(ev.view.together(way, (dir) => ev.view.folder(dir)).at(-1)!.names);
});

/** Whether a jar has this package, or one under it. */
export const isInstalledPrefix = (ev: Evaluator, name: string): boolean => listingOf(ev, name).size > 0;

export const isInstalledPackage = shared(false, (ev: Evaluator, name: string): boolean =>
  [...listingOf(ev, name)].some((each) => each.endsWith('.java')),
);

export const isInstalledType = (ev: Evaluator, owner: string, name: string): boolean =>
  listingOf(ev, owner).has(`${name}.java`);

/** Undefined if the class cannot be read. */
export const installedType = sharedPair(
  undefined,
  (ev: Evaluator, owner: string, name: string): Decl | undefined =>
    ev.view.file(`${folderOf(owner)}/${name}.java`)?.publishedAs(Published.type(qualify(owner, name)))[0],
);

/** The groups whose packages are not named after them. */
const GROUPS: readonly (readonly [packages: string, group: string])[] = [
  ['com.google.common', 'com.google.guava'],
  ['com.google.gson', 'com.google.code.gson'],
  ['com.fasterxml.jackson', 'com.fasterxml.jackson'],
  ['org.springframework', 'org.springframework'],
  ['org.junit', 'junit'],
  ['lombok', 'org.projectlombok'],
  ['reactor', 'io.projectreactor'],
];

const isUnder = (name: string, prefix: string): boolean => `${name}.`.startsWith(`${prefix}.`);

/** No build file says which packages an artifact has, so this goes by the name of its group. */
export function isAwaited(ev: Evaluator, name: string): boolean {
  const groups = ev.view.folder(TOP).names.filter((each) => !each.endsWith('/'));
  const supplies = (group: string) =>
    isUnder(name, group) || GROUPS.some(([packages, prefix]) => isUnder(name, packages) && isUnder(group, prefix));
  return groups.some(supplies) && !isInstalledPackage(ev, name);
}
