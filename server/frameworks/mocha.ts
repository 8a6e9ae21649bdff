import type { Framework } from './kit/framework.ts';
import { configOf, SCRIPT } from './kit/runners.ts';
import { stringsUnder } from './kit/suites.ts';
import { isBrowserSpec } from './playwright.ts';

/** With the browser runners that are built on it. */
export const mocha: Framework = {
  settings: /mocha/i,
  loads: [configOf('karma', 'cypress', 'wdio'), /(^|\/)\.mocharc\.\w+$/],
  runner: { command: 'mocha', runs: SCRIPT, refuses: isBrowserSpec },
  suite: {
    language: 'typescript',
    configs: /(^|\/)\.mocharc\.([cm]?js|jsonc?)$/,
    read: (text) => ({ loads: stringsUnder(text, 'require file') }),
  },
  partialMatchers:
    'include* contain* match above below least most within closeTo instanceOf instanceof lengthOf throw()',
  vagueMatchers: 'exist exists',
  tests: { language: 'typescript', skipCalls: 'this.skip', cases: 'specify', suites: 'suite context' },
};
