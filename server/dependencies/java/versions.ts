// The order of artifacts' versions, and Maven's and Gradle's ways to ask for a range of them.
import { compareText } from '../../model/hash.ts';

/** Qualifiers in order. '' is a release, and any other word comes after these. */
const QUALIFIERS = [/^(a|alpha)$/, /^(b|beta)$/, /^(m|milestone)$/, /^(rc|cr)$/, /^snapshot$/, /^(|ga|final|release)$/];

const rankOf = (word: string): number => QUALIFIERS.findIndex((each) => each.test(word)) + 1 || QUALIFIERS.length + 1;

const partsOf = (version: string): string[] => version.toLowerCase().match(/\d+|[a-z]+/g) ?? [];

function compareParts(a = '', b = ''): number {
  const [x, y] = [/^\d/.test(a), /^\d/.test(b)];
  if ((x || a === '') && (y || b === '')) return Number(a) - Number(b);
  if (x || y) return x ? 1 : -1;
  return rankOf(a) - rankOf(b) || (rankOf(a) > QUALIFIERS.length ? compareText(a, b) : 0);
}

export function compareVersions(a: string, b: string): number {
  const [these, those] = [partsOf(a), partsOf(b)];
  for (let at = 0; at < Math.max(these.length, those.length); at++) {
    const order = compareParts(these[at], those[at]);
    if (order !== 0) return order;
  }
  return 0;
}

/** The test for `[1.0,2.0)`, `1.+` or `LATEST`; undefined for a plain version. */
export function rangeOf(wanted: string): ((version: string) => boolean) | undefined {
  if (/^(LATEST|RELEASE|latest\.\w+)$/.test(wanted)) return () => true;
  if (wanted.endsWith('+')) return (version) => version.startsWith(wanted.slice(0, -1));
  const ranges = [...wanted.replaceAll(' ', '').matchAll(/([[(\]])([^,()[\]]*)(?:,([^,()[\]]*))?([\])[])/g)];
  if (ranges.length === 0) return undefined;
  return (version) =>
    ranges.some(([, open, low = '', high = low, close]) => {
      const [above, below] = [low ? compareVersions(version, low) : 1, high ? compareVersions(high, version) : 1];
      return (above > 0 || (above === 0 && open === '[')) && (below > 0 || (below === 0 && close === ']'));
    });
}
