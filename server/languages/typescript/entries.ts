// The files that a package.json offers, by `exports`, `imports`, `typesVersions` and the older fields. It is the same
// for a member of the workspace and for an installed package.
import { satisfies } from 'semver';
import { unique } from '../../model/collections.ts';
import { joinPath } from '../../model/paths.ts';
import { asObject, asStrings, type Json } from './json.ts';

export type Mode = 'import' | 'require';

export interface Conditions {
  readonly mode: Mode;
  /** Besides the mode and `default`. */
  readonly names: readonly string[];
  /** `node10` goes by `types` and `main`, whatever `exports` says. */
  readonly isLegacy: boolean;
}

/** For `typesVersions` and `types@RANGE`. */
const COMPILER_VERSION = '7.0.0';
const MAX_CONDITION_DEPTH = 16;
/** No tool sets these by default, but they say where the source is. */
const SOURCE_CONDITION = /(^|[/:_-])source$/;

/** What the `*` of a pattern stands for in a text; '' if the pattern has none and is that text. */
export function starOf(pattern: string, text: string): string | undefined {
  const at = pattern.indexOf('*');
  if (at < 0) return pattern === text ? '' : undefined;
  const suffix = pattern.slice(at + 1);
  const fits = text.length >= pattern.length - 1 && text.startsWith(pattern.slice(0, at)) && text.endsWith(suffix);
  return fits ? text.slice(at, text.length - suffix.length) : undefined;
}

/** The exact pattern, or else the one with the longest prefix. Of equals, the first. */
export function bestPattern(patterns: readonly string[], text: string): { pattern: string; star: string } | undefined {
  let best: { pattern: string; star: string } | undefined;
  for (const pattern of patterns) {
    const star = starOf(pattern, text);
    if (star === undefined) continue;
    if (!pattern.includes('*')) return { pattern, star };
    if (!best || pattern.indexOf('*') > best.pattern.indexOf('*')) best = { pattern, star };
  }
  return best;
}

export const withStar = (target: string, star: string): string => target.replaceAll('*', () => star);

/** In the manifest's order. The compiler goes on to the next when a file is missing, but not past a `null`. */
function branches(value: unknown, holds: (condition: string) => boolean, depth = 0): (string | null)[] {
  if (typeof value === 'string' || value === null) return [value];
  if (typeof value !== 'object' || depth > MAX_CONDITION_DEPTH) return [];
  return Object.entries(value).flatMap(([condition, inner]) =>
    Array.isArray(value) || holds(condition) ? branches(inner, holds, depth + 1) : [],
  );
}

/** `entry` is `.` or `./a` for `exports`, and `#a` for `imports`. */
function mapped(manifest: Json, entry: string, holds: (condition: string) => boolean): string[] {
  const written = entry.startsWith('#') ? manifest.imports : manifest.exports;
  if (!written) return [];
  const hasSubpaths = Object.keys(asObject(written) ?? {}).some((key) => /^[.#]/.test(key));
  const table = hasSubpaths ? (written as Json) : { '.': written };
  // A key that ends with a slash is the older way to map a folder.
  const patterns = Object.keys(table).map((key) => (key.endsWith('/') ? `${key}*` : key));
  const best = bestPattern(
    patterns.toSorted((a, b) => b.length - a.length),
    entry,
  );
  if (!best) return [];
  const isFolder = !Object.hasOwn(table, best.pattern);
  const targets = branches(table[isFolder ? best.pattern.slice(0, -1) : best.pattern], holds);
  const open = targets.includes(null) ? targets.slice(0, targets.indexOf(null)) : targets;
  return asStrings(open).map((target) => withStar(isFolder ? `${target}*` : target, best.star));
}

const holdsUnder =
  ({ mode, names }: Conditions) =>
  (condition: string): boolean =>
    condition === 'default' ||
    condition === mode ||
    names.includes(condition) ||
    (condition.startsWith('types@') && names.includes('types') && satisfies(COMPILER_VERSION, condition.slice(6)));

function versioned(manifest: Json, path: string): string[] {
  const ranges = Object.entries(asObject(manifest.typesVersions) ?? {});
  const table = asObject(ranges.find(([range]) => satisfies(COMPILER_VERSION, range))?.[1]) ?? {};
  const best = bestPattern(Object.keys(table), path);
  return best ? asStrings(table[best.pattern]).map((target) => withStar(target, best.star)) : [];
}

/** What a folder with this manifest offers without `exports`. */
export function legacyTargets(manifest: Json, subpath: string): string[] {
  const paths = subpath === '' ? [...asStrings([manifest.typings, manifest.types, manifest.main]), 'index'] : [subpath];
  return [...versioned(manifest, joinPath(paths[0]!)), ...paths];
}

/** Paths are relative to the package. Those of `imports` may name another package. */
export interface Entry {
  /** What the compiler tries for this importer, in its order. */
  readonly chosen: readonly string[];
  /** What the manifest calls the source. */
  readonly sources: readonly string[];
  /** What this importer loads in any environment. */
  readonly loaded: readonly string[];
  /** What is left to try: the other mode's files, and those that `exports` hides. */
  readonly rest: readonly string[];
}

/** `subpath` is '' for the package itself, and `#a` for one of its `imports`. */
export function entryOf(manifest: Json, subpath: string, conditions: Conditions): Entry {
  const isImport = subpath.startsWith('#');
  const entry = isImport ? subpath : subpath === '' ? '.' : `./${subpath}`;
  const holds = holdsUnder(conditions);
  const otherMode = conditions.mode === 'import' ? 'require' : 'import';
  const legacy = isImport ? [] : legacyTargets(manifest, subpath);
  const modern = mapped(manifest, entry, holds);
  const fields = (...names: string[]) => (subpath === '' ? asStrings(names.map((name) => manifest[name])) : []);
  const isMapped = isImport || (!!manifest.exports && !conditions.isLegacy);
  const sources = mapped(manifest, entry, (each) => SOURCE_CONDITION.test(each) || holds(each));
  return {
    chosen: isMapped ? modern : legacy,
    sources: [...sources.filter((each) => !modern.includes(each)), ...(isMapped ? [] : fields('source'))],
    loaded:
      isImport || manifest.exports
        ? unique(mapped(manifest, entry, (each) => each !== otherMode && !each.startsWith('types')))
        : fields('main', 'module', 'browser', 'react-native'),
    rest: unique([...modern, ...mapped(manifest, entry, () => true), ...fields('source', 'module'), ...legacy]),
  };
}
