// Says what an answer could not see.
import type { Diagnostic, Completeness } from '../../../server/queries/answers.ts';
import { section, siteLines } from './sites.ts';
import { color, number, plural, safe } from './style.ts';

/** These are leads, not results, so text shows only the first few. */
const MOST_SHOWN = 10;

const PAINT = { error: color.red, warning: color.yellow, info: color.dim };

const diagnosticLine = ({ severity, file, message }: Diagnostic): string =>
  `  ${PAINT[severity](severity.padEnd(7))}  ${file && `${safe(file)}: `}${safe(message)}`;

export const more = (shown: number, total: number): string[] =>
  shown < total ? [color.dim(`  … ${number(total - shown)} more; --json lists all`)] : [];

/** Errors first, since one broken config file matters more than many damaged ones. */
export function diagnosticLines(diagnostics: readonly Diagnostic[], most = MOST_SHOWN): string[] {
  const errorsFirst = diagnostics.toSorted((a, b) => +(b.severity === 'error') - +(a.severity === 'error'));
  return [...errorsFirst.slice(0, most).map(diagnosticLine), ...more(most, diagnostics.length)];
}

export function doubtSections({ possible, possibleTotal, blindSpots }: Completeness, title: string): string[] {
  const rows = possible.slice(0, MOST_SHOWN).map((site) => ({ ...site, verb: site.reason, owner: '', notes: [] }));
  return [
    ...section(title, [...siteLines(rows, '  '), ...more(rows.length, possibleTotal)]),
    ...section('Could not be read in full', diagnosticLines(blindSpots)),
  ];
}

export function verdict({ complete, possibleTotal, blindSpots }: Completeness): string[] {
  if (complete) return [];
  const files = new Set(blindSpots.map(({ file }) => file)).size;
  const causes = [
    ...(possibleTotal > 0 ? [`${plural(possibleTotal, 'place')} could not be checked`] : []),
    ...(files > 0 ? [`${plural(files, 'file')} could not be read in full`] : []),
  ];
  return [color.yellow(`May be incomplete: ${causes.join(', and ')}.`)];
}
