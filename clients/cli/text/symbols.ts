// The text of `deps` and `search`, which list symbols where the other answers list sites.
import { groupBy, unique } from '../../../server/model/collections.ts';
import { compareText } from '../../../server/model/hash.ts';
import { isPackageId } from '../../../server/model/ids.ts';
import type { DependenciesAnswer, Dependency, SearchAnswer } from '../../../server/queries/answers.ts';
import { doubtSections, verdict } from './doubt.ts';
import { certaintyNotes, section, siteLines, targetLine, widest, type Row } from './sites.ts';
import { color, cutNotice, place, plural, safe, shortName } from './style.ts';

const MAX_NAME = 48;

/** One row for each dependency, at its declaration. */
function dependencyRow(sites: readonly Dependency[]): Row {
  const { symbol, declaration, depth, from } = sites[0]!;
  const certain = sites.find(({ dispatch, ambiguous }) => !dispatch && !ambiguous) ?? sites[0]!;
  const notes = [
    ...certaintyNotes(certain),
    ...unique(sites.flatMap(({ renamed, name }) => (renamed ? `as ${safe(name)}` : []))),
    ...(depth > 1 ? [`via ${shortName(from)}`] : []),
  ];
  const verb = unique(sites.map(({ kind }) => kind)).join(', ');
  return { ...declaration, verb, owner: shortName(symbol), context: plural(sites.length, 'site'), notes };
}

function levelLines(sites: readonly Dependency[]): string[] {
  const groups = [...groupBy(sites, ({ symbol }) => symbol)];
  const packages = groups.flatMap(([id]) => (isPackageId(id) ? shortName(id) : [])).toSorted();
  const rows = groups.flatMap(([id, group]) => (isPackageId(id) ? [] : dependencyRow(group)));
  rows.sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  return [...siteLines(rows, '  '), ...(packages.length > 0 ? [`  packages: ${packages.join(', ')}`] : [])];
}

export function renderDependencies(answer: DependenciesAnswer): string[] {
  const { target, dependencies, total, summary, deeper, complete } = answer;
  const found = `${plural(summary.symbols, 'dependency', 'dependencies')} in ${plural(summary.files, 'file')}`;
  const none = complete ? 'No dependencies.' : 'No dependencies were found.';
  return [
    targetLine(target),
    ...[...groupBy(dependencies, ({ depth }) => depth)].flatMap(([depth, sites]) =>
      section(`Depth ${depth}`, levelLines(sites)),
    ),
    ...cutNotice(dependencies.length, total, '  '),
    ...doubtSections(answer, 'Could not be bound'),
    '',
    total === 0 ? none : color.bold(`${found}, from ${plural(total, 'site')}.`),
    ...(deeper ? [color.dim('More lies beyond this depth; see --depth.')] : []),
    ...verdict(answer),
  ];
}

export function renderSearch({ query, results, total }: SearchAnswer): string[] {
  if (total === 0) return [`No symbol matches "${safe(query)}".`];
  const kindWidth = widest(results.map(({ kind }) => kind));
  const nameWidth = Math.min(MAX_NAME, widest(results.map(({ qualifiedName }) => qualifiedName)));
  return [
    ...results.map((symbol) => {
      const name = color.cyan(safe(symbol.qualifiedName).padEnd(nameWidth));
      return `${color.dim(symbol.kind.padEnd(kindWidth))}  ${name}  ${place(symbol)}`;
    }),
    ...cutNotice(results.length, total),
    '',
    `${plural(total, 'symbol')}.`,
  ];
}
