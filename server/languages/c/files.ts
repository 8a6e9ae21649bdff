// What a path says about a file.
import { flatMap } from '../../model/collections.ts';
import { baseOf, extensionOf } from '../../model/paths.ts';

const DIALECTS = new Map(
  flatMap(
    Object.entries({
      c: '.c',
      h: '.h',
      cpp: '.cc .cpp .cxx .c++ .C',
      hpp: '.hh .hpp .hxx .h++ .H .inl .ipp .tcc .tpp .cppm .ccm .cxxm .ixx .mpp',
    }),
    ([dialect, extensions]) => extensions.split(' ').map((extension) => [extension, dialect] as const),
  ),
);

export const dialectOf = (path: string): string | undefined => DIALECTS.get(extensionOf(path));

export const isHeader = (path: string): boolean => dialectOf(path)?.startsWith('h') ?? false;

/** Certainly C, so without overloads. */
export const isPlainC = (path: string): boolean => path.endsWith('.c');

const TEST_DIRECTORY = /(?:^|\/)(?:tests?|unit_?tests?)\//i;
const TEST_NAME = /^tests?[-_.]|[-_.](?:unit)?tests?\.\w+$|[a-z]Tests?\.\w+$/;

export const isTestFile = (path: string): boolean => TEST_DIRECTORY.test(path) || TEST_NAME.test(baseOf(path));

function sharedDirectories(a: string, b: string): number {
  let count = 0;
  for (let index = 0; index < a.length && a[index] === b[index]; index++) if (a[index] === '/') count++;
  return count;
}

/** The items with the highest score. */
export function highest<T>(items: readonly T[], score: (item: T) => number): T[] {
  const scores = items.map(score);
  const best = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  return items.filter((_, index) => scores[index] === best);
}

/** The items whose paths share the most directories with `path`. */
export const nearest = <T>(path: string, items: readonly T[], pathOf: (item: T) => string): T[] =>
  highest(items, (item) => sharedDirectories(path, pathOf(item)));
