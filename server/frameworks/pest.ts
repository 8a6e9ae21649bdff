import type { Framework } from './kit/framework.ts';

export const pest: Framework = {
  setUp: 'Pest.php',
  loads: /(^|\/)tests\/(Datasets|Helpers|Expectations)(\/.+)?\.php$/,
  runner: { command: 'pest', runs: /\.php$/ },
  tests: { language: 'php', cases: 'it test', assertions: 'expect', skips: 'skip* todo' },
};
