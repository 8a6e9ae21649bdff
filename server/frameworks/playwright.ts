import { dirOf } from '../model/paths.ts';
import { escapeRegExp } from './kit/files.ts';
import type { Framework } from './kit/framework.ts';
import { appended, configOf, SCRIPT, type Selection } from './kit/runners.ts';
import { scriptPaths } from './kit/suites.ts';

const IMPORT_OF_TEST = /^import\s[^'";]{0,500}?\btest\b[^'";]{0,500}?\bfrom\s*['"]([^'"]*)['"]/m;
const MAX_HOPS = 4;

/** The package that a file imports `test` from, through the repository's own extensions of it. */
function packageOfTest(file: string, { read }: Selection): string | undefined {
  let at: string | undefined = file;
  for (let hops = 0; at !== undefined && hops < MAX_HOPS; hops++) {
    const specifier: string | undefined = IMPORT_OF_TEST.exec(read(at) ?? '')?.[1];
    if (!specifier?.startsWith('.')) return specifier;
    at = scriptPaths(dirOf(at), specifier).find((path) => read(path) !== undefined);
  }
  return undefined;
}

/** A runner of unit tests cannot load these, and fails if it is given nothing else. */
export const isBrowserSpec = (file: string, selection: Selection): boolean =>
  /\.cy\.\w+$/.test(file) || /^@?playwright\b/.test(packageOfTest(file, selection) ?? '');

export const playwright: Framework = {
  languages: 'typescript',
  packages: '@playwright/test playwright*',
  client: { hasVerbs: true, calls: { fetch: [-1, 0] }, isRelative: true },

  loads: configOf('playwright'),
  runner: {
    command: 'playwright',
    runs: SCRIPT,
    refuses: (file, selection) =>
      /^(vitest|@jest\/globals|node:test|bun:test)$/.test(packageOfTest(file, selection) ?? ''),
    // It matches each argument with the whole path, as a regular expression.
    select: (selection) =>
      appended(
        selection,
        selection.files.map((file) => escapeRegExp(file.replace(/^(\.\.\/|-)+/, ''))),
      ),
  },
  tests: { language: 'typescript', skipCalls: 'test.skip test.fixme test.fail testInfo.skip', suites: 'test.describe' },
};
