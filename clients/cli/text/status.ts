// The text of `index` and `status`.
import type { Counts, IndexAnswer, StatusAnswer } from '../../../server/queries/answers.ts';
import { diagnosticLines } from './doubt.ts';
import { section } from './sites.ts';
import { color, countList, number, plural, safe } from './style.ts';

const MOST_DIAGNOSTICS = 100;
const MOST_PACKAGES = 10;

const counted = ({ files, symbols, edges }: Counts): string =>
  `${plural(files, 'file')}, ${plural(symbols, 'symbol')}, ${plural(edges, 'edge')}`;

const noticeLines = (notices: readonly string[]): string[] =>
  section(
    'Notices',
    notices.map((each) => `  ${safe(each)}`),
  );

export function renderIndex(answer: IndexAnswer): string[] {
  const { parsed, resolved, milliseconds, diagnostics, notices } = answer;
  const time = milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
  return [
    `Indexed ${counted(answer)} in ${time} ${color.dim(`(${number(parsed)} parsed, ${number(resolved)} resolved)`)}`,
    ...section('Blind spots', diagnosticLines(diagnostics)),
    ...noticeLines(notices),
  ];
}

function verificationLines({ verification }: StatusAnswer): string[] {
  if (!verification) return [];
  const { matches, differingFiles } = verification;
  if (matches) return ['', color.green('Verified: the graph equals one built from nothing.')];
  const title = `The graph differs from one built from nothing in ${plural(differingFiles.length, 'file')}:`;
  return ['', color.red(title), ...differingFiles.map((file) => `  ${safe(file)}`)];
}

function waitingLines({ notInstalled }: StatusAnswer): string[] {
  const lines = notInstalled
    .slice(0, MOST_PACKAGES)
    .map(({ name, count }) => `  ${safe(name)}  ${plural(count, 'site')}`);
  const more = notInstalled.length - lines.length;
  return section(
    'Declared and not installed, with the sites that wait',
    more > 0 ? [...lines, `  … and ${number(more)} more`] : lines,
  );
}

export function renderStatus(answer: StatusAnswer, limit = MOST_DIAGNOSTICS): string[] {
  const { root, fresh, languages, sites, boundShare, unbound, leastBound, digest, diagnostics, notices } = answer;
  const share = `${(Math.floor(boundShare * 1000) / 10).toFixed(1)}% of ${number(sites.total)} bound`;
  const facts = {
    Root: safe(root),
    Graph: `${counted(answer)}; ${fresh ? 'up to date' : 'files changed while this was counted'}`,
    Languages: countList(languages),
    Sites: `${share}: ${number(sites.bound)} to symbols here, ${number(sites.elsewhere)} to packages, built-ins and locals`,
    Unbound: countList(unbound),
    'Most in': countList(leastBound, 3),
    Digest: digest,
  };
  return [
    ...Object.entries(facts).flatMap(([name, value]) => (value ? `${color.dim(name.padEnd(10))} ${value}` : [])),
    ...waitingLines(answer),
    ...section('Blind spots', diagnosticLines(diagnostics, limit)),
    ...noticeLines(notices),
    ...verificationLines(answer),
  ];
}
