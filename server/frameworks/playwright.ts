import type { Framework } from './kit/framework.ts';
import { configOf, SCRIPT } from './kit/runners.ts';

export const playwright: Framework = {
  languages: 'typescript',
  packages: '@playwright/test playwright*',
  client: { hasVerbs: true, calls: { fetch: [-1, 0] }, isRelative: true },

  loads: configOf('playwright'),
  runner: { command: 'playwright', runs: SCRIPT },
  tests: { language: 'typescript', suites: 'test.describe' },
};
