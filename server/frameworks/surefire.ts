import { unique } from '../model/collections.ts';
import { stemOf } from '../model/paths.ts';
import type { Framework } from './kit/framework.ts';
import { appended, asGiven, MAX_FILTER, outerClasses, type Run, type Selection } from './kit/runners.ts';

/** Failsafe's default. Surefire would run such a class too if it were given the name. */
const INTEGRATION = /^IT\p{Lu}|IT(Case)?$/u;

/** A name with no package matches in every package, and the star brings in the nested classes. */
function select(selection: Selection): Run[] {
  const { files, words, isComplete } = selection;
  const option = (name: string, some: readonly string[]) => {
    const classes = unique(some.flatMap((file) => outerClasses(file, selection)));
    return classes.length > 0 ? `-D${name}=${classes.flatMap((each) => [each, `${each}$*`]).join(',')}` : undefined;
  };
  const isIntegration = (file: string) => INTEGRATION.test(stemOf(file));
  const unit = option(
    'test',
    files.filter((file) => !isIntegration(file)),
  );
  const integration = option('it.test', files.filter(isIntegration));
  const isFiltered = words.some((word) => /^(-D)?(it\.)?test=/.test(word));
  if (!isComplete || isFiltered || `${unit}${integration}`.length > MAX_FILTER) return asGiven(selection);
  // Without these, a module that has none of the classes fails the build.
  return appended(selection, [
    ...(unit ? [unit, '-Dsurefire.failIfNoSpecifiedTests=false'] : []),
    ...(integration
      ? [integration, '-Dfailsafe.failIfNoSpecifiedTests=false', '-Dit.failIfNoSpecifiedTests=false']
      : []),
  ]);
}

/** How Maven runs tests, with Failsafe. */
export const surefire: Framework = { runner: { command: 'mvn mvnw mvnd', runs: /\.(java|kt)$/, select } };
