import type { Framework } from './kit/framework.ts';
import { configOf, SCRIPT } from './kit/runners.ts';

export const playwright: Framework = {
  loads: configOf('playwright'),
  runner: { command: 'playwright', runs: SCRIPT },
  tests: { language: 'typescript', suites: 'test.describe' },
};
