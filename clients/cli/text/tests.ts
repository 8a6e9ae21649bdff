// The tests that reach a symbol or a change, for people and for test runners.
import { unique } from '../../../server/model/collections.ts';
import { dirOf } from '../../../server/model/paths.ts';
import type { ReachingTest, TestsAnswer } from '../../../server/queries/flows/answers.ts';
import { color, cutNotice, number, place, plural, safe, shortName } from './style.ts';

const MAX_DOUBTS = 10;
const MAX_VIA = 4;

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
  const { targets, tests, total, possible, files, unreached } = answer;
  const subject = targets.length === 1 ? safe(targets[0]!.qualifiedName) : plural(targets.length, 'symbol');
  const summary = `${plural(total, 'test')} ${total === 1 ? 'reaches' : 'reach'} ${subject}; ${plural(files.length, 'file')} to run`;
  return [
    ...section('Tests, by distance', [...tests.map(row), ...cutNotice(tests.length, total, '  ')]),
    ...section('Possibly, through sites that could not be bound', possible.map(row)),
    ...section(
      'Not reached by a test',
      unreached.map((symbol) => `  ${place(symbol)}  ${safe(symbol.qualifiedName)}`),
    ),
    targets.length === 0 && files.length === 0 ? 'No symbol has changed.' : summary,
    ...renderDoubts(answer).map((line) => color.yellow(line)),
  ];
}

/** One path a line, and nothing at all for none. No path can be taken for an option, or for a Go import path. */
export function runnerArguments(files: readonly string[], asDirectories: boolean): string {
  const paths = asDirectories
    ? unique(files.map(dirOf)).map((dir) => (dir ? `./${dir}` : '.'))
    : files.map((file) => (file.startsWith('-') ? `./${file}` : file));
  return paths.map((path) => `${safe(path)}\n`).join('');
}
