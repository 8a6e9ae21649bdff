import type { Framework } from './kit/framework.ts';
import { configOf, SCRIPT } from './kit/runners.ts';

export const vitest: Framework = {
  setUp: /^vitest[.-]setup\.\w+$/,
  loads: configOf('vitest'),
  runner: { command: 'vitest', runs: SCRIPT },
  tests: { language: 'typescript', assertions: 'expect.soft expect.poll expectTypeOf' },
};
