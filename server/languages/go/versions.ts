// The order of module versions, which is that of Semantic Versioning.
import { compareText } from '../../model/hash.ts';

function compareIdentifiers(a: string, b: string): number {
  const [x, y] = [/^\d+$/.test(a), /^\d+$/.test(b)];
  if (x !== y) return x ? -1 : 1;
  return (x && a.length - b.length) || compareText(a, b);
}

function compareLists(a: string, b: string): number {
  const [these, those] = [a.split('.'), b.split('.')];
  const orders = these.slice(0, those.length).map((each, index) => compareIdentifiers(each, those[index]!));
  return orders.find(Boolean) ?? these.length - those.length;
}

const partsOf = (version: string): string[] => /^v?([^-+]*)-?([^+]*)/.exec(version)!.slice(1);

export function compareVersions(a: string, b: string): number {
  const [[release = '', early = ''], [otherRelease = '', otherEarly = '']] = [partsOf(a), partsOf(b)];
  return compareLists(release, otherRelease) || Number(!early) - Number(!otherEarly) || compareLists(early, otherEarly);
}
