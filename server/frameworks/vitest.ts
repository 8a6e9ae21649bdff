import type { Framework } from './kit/framework.ts';
import { configOf, SCRIPT } from './kit/runners.ts';
import { stringsUnder } from './kit/suites.ts';
import { isBrowserSpec } from './playwright.ts';

export const vitest: Framework = {
  setUp: /^vitest[.-]setup\.\w+$/,
  loads: configOf('vitest'),
  runner: { command: 'vitest', runs: SCRIPT, refuses: isBrowserSpec },
  suite: {
    language: 'typescript',
    configs: configOf('vitest', 'vite'),
    read: (text) => ({
      loads: stringsUnder(text, 'setupFiles globalSetup environment snapshotSerializers runner extends'),
      substitutes: stringsUnder(text, 'alias'),
      // Coverage and plug-ins have an `include` too, which takes in all the source.
      files: stringsUnder(text, 'include').filter((glob) => /\*[._-]\w+\.[^/]+$/.test(glob) && !glob.includes('.d.')),
    }),
  },
  tests: {
    language: 'typescript',
    skipCalls: 'skip ctx.skip context.skip',
    assertions: 'expect.soft expect.poll expectTypeOf',
  },
};
