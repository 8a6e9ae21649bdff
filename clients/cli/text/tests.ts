// The tests that reach a symbol or a change, for people and for test runners.
import type { ReachingTest, TestsAnswer } from '../../../server/queries/flows/answers.ts';
import { more } from './doubt.ts';
import { color, cutNotice, number, place, plural, safe, shortName } from './style.ts';

const MAX_DOUBTS = 10;
const MAX_VIA = 4;
/** A row also has to know whether more lies between those and the target. */
export const NEEDED_VIA = MAX_VIA + 2;

function row(test: ReachingTest): string {
  const between = test.via.slice(0, -1);
  const names = between.slice(0, MAX_VIA).map(shortName).join(' → ') + (between.length > MAX_VIA ? ' → …' : '');
  const name = test.kind === 'module' ? '(whole file)' : safe(test.qualifiedName);
  return `  ${String(test.distance).padStart(2)}  ${place(test)}  ${name}${names && color.dim(`  via ${names}`)}`;
}

const section = (heading: string, rows: readonly string[]): string[] =>
  rows.length > 0 ? [color.bold(heading), ...rows, ''] : [];

export function renderDoubts({ doubts }: TestsAnswer): string[] {
  const lines = doubts.slice(0, MAX_DOUBTS).map((doubt) => `May be incomplete: ${safe(doubt)}`);
  return doubts.length > MAX_DOUBTS ? [...lines, `… and ${number(doubts.length - MAX_DOUBTS)} more causes`] : lines;
}

export function renderTests(answer: TestsAnswer): string[] {
  const { targets, tests, total, possible, possibleTotal, files, unreached, complete } = answer;
  const symbols = targets.length === 0 ? 'the change' : plural(targets.length, 'symbol');
  const subject = targets.length === 1 ? safe(targets[0]!.qualifiedName || targets[0]!.file) : symbols;
  const verb = complete ? (total === 1 ? 'reaches' : 'reach') : `${total === 1 ? 'is' : 'are'} known to reach`;
  const advice = files.length > 0 || complete ? `${plural(files.length, 'file')} to run` : 'run the whole suite';
  const summary = `${plural(total, 'test')} ${verb} ${subject}; ${advice}`;
  const leads = possible.slice(0, MAX_DOUBTS);
  return [
    ...section('Tests, by distance', [...tests.map(row), ...cutNotice(tests.length, total, '  ')]),
    ...section('Possibly, through what could not be bound', [...leads.map(row), ...more(leads.length, possibleTotal)]),
    ...section(
      complete ? 'Not reached by a test' : 'Not known to be reached by a test',
      unreached.map((symbol) => `  ${place(symbol)}  ${safe(symbol.qualifiedName)}`),
    ),
    targets.length === 0 && files.length === 0 && complete ? 'No symbol has changed.' : summary,
    ...renderDoubts(answer).map((line) => color.yellow(line)),
  ];
}
