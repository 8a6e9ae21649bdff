import { groupBy } from '../model/collections.ts';
import type { Framework } from './kit/framework.ts';
import { asGiven, MAX_FILTER, outerClasses, type Run, type Selection } from './kit/runners.ts';

const SETTINGS = ['settings.gradle', 'settings.gradle.kts'];
const PROJECT = /^(?:([\w./-]+)\/)?src\/test\//;
const OWN_CHOICE = /^(--tests|-p|--project-dir|-x|--exclude-task|check|build)(=|$)/;

/**
 * A filter fails the task of each project in which it matches nothing, so `test` becomes one task for each project. That
 * needs their paths to be those of their directories.
 */
function select(selection: Selection): Run[] {
  const { command, words, files, isComplete, read, nearest } = selection;
  const settings = SETTINGS.map((name) => read(name) ?? '').join('\n');
  const projects = groupBy(files, (file) => PROJECT.exec(file)?.[1] ?? '');
  const isPlain = (file: string) => PROJECT.test(file) && (nearest(file, ...SETTINGS) ?? '') === '';
  const isIncluded = (dir: string) =>
    dir === '' || ["'", '"'].some((quote) => settings.includes(dir.replaceAll('/', ':') + quote));
  const isKnown =
    files.every(isPlain) &&
    [...projects.keys()].every(isIncluded) &&
    !/projectDir|(?<!rootProject)\.name\s*=/.test(settings);
  if (!isComplete || !isKnown || !words.includes('test') || words.some((word) => OWN_CHOICE.test(word)))
    return asGiven(selection);
  const tasks = [...projects].flatMap(([dir, some]) => {
    const classes = some.flatMap((file) => outerClasses(file, selection));
    const task = `${dir && ':'}${dir.replaceAll('/', ':')}:test`;
    return classes.length > 0 ? [task, ...classes.flatMap((name) => ['--tests', `*${name}*`])] : [];
  });
  if (tasks.length === 0 || tasks.join(' ').length > MAX_FILTER) return asGiven(selection);
  return [{ command: command.toSpliced(command.lastIndexOf('test'), 1, ...tasks) }];
}

export const gradleTest: Framework = { runner: { command: 'gradle gradlew', runs: /\.(java|kt)$/, select } };
