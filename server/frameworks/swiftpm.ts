import { groupBy, unique } from '../model/collections.ts';
import type { Framework } from './kit/framework.ts';
import { asGiven, inserted, MAX_FILTER, type Run, type Selection } from './kit/runners.ts';

const TYPE = /^(?:[\w@][^\n"/]*?\s)?(?:class|struct|actor|enum|extension)\s+`?([\p{L}_][\p{L}\p{N}_]*)/gmu;
const FUNCTION = /^(?:[\w@][^\n]*?\s)?func\s+`?([\p{L}_][\p{L}\p{N}_]*)/gmu;
const CHOOSES = /^(-s$|--(filter|specifier|package-path)(=|$))/;

/** The id of a test is its module, its type and its name, and has no path. A free function has no type. */
function namesIn(text: string | undefined): string[] | undefined {
  if (text === undefined) return undefined;
  // What is indented may be at the top all the same, under an `#if`.
  const flat = /^\s*#if\b/m.test(text) ? text.replaceAll(/^[ \t]+/gm, '') : text;
  const names = [TYPE, FUNCTION].flatMap((pattern) => Array.from(flat.matchAll(pattern), ([, name]) => name!));
  return names.length > 0 ? names : undefined;
}

/** It is run once in each package. */
function select(selection: Selection): Run[] {
  const { words, files, isComplete, read, nearest } = selection;
  const packages = groupBy(files, (file) => nearest(file, 'Package.swift'));
  if (!isComplete || !words.includes('test') || words.some((word) => CHOOSES.test(word)) || packages.has(undefined))
    return asGiven(selection);
  return Array.from(packages, ([dir, some]) => {
    const names = some.map((file) => namesIn(read(file)));
    const filter = `\\.(${unique(names.flat()).join('|')})\\b`;
    const isNarrow = !names.includes(undefined) && filter.length <= MAX_FILTER;
    return { dir, command: inserted(selection, '--', isNarrow ? ['--filter', filter] : []) };
  });
}

export const swiftpm: Framework = {
  runner: { command: 'swift', runs: /\.swift$/, select },
};
