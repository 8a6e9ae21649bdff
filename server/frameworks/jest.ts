import type { Framework } from './kit/framework.ts';
import { asFiles, configOf, SCRIPT } from './kit/runners.ts';

export const jest: Framework = {
  settings: /jest/i,
  setUp: /^(setupTests|jest[.-]setup)\.\w+$/,
  loads: [configOf('jest'), /(^|\/)__mocks__\//],
  // Otherwise a path is a regular expression, which `app/[id]/` does not match.
  runner: { command: 'jest', runs: SCRIPT, select: (files) => ['--runTestsByPath', ...asFiles(files)] },
  tests: {
    language: 'typescript',
    cases: 'it fit xit test xtest',
    suites: 'describe fdescribe xdescribe',
    assertions: 'expect',
  },
  inspectors: 'expect spyOn mocked to*',
};
