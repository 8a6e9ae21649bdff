import type { Framework } from './kit/framework.ts';

export const pytest: Framework = {
  setUp: 'conftest.py',
  loads: /(^|\/)(sitecustomize|noxfile)\.py$/,
  runner: { command: 'pytest unittest', runs: /\.py$/ },
  tests: { language: 'python', assertions: /^(assert[A-Z_]|(fail|raises|warns)$)/ },
};
