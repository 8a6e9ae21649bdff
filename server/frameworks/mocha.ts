import type { Framework } from './kit/framework.ts';
import { configOf, SCRIPT } from './kit/runners.ts';

/** With the browser runners that are built on it. */
export const mocha: Framework = {
  settings: /mocha/i,
  loads: [configOf('karma', 'cypress', 'wdio'), /(^|\/)\.mocharc\.\w+$/],
  runner: { command: 'mocha', runs: SCRIPT },
  tests: { language: 'typescript', cases: 'specify', suites: 'suite context' },
};
