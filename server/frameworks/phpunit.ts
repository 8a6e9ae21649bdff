import { stemOf } from '../model/paths.ts';
import type { Framework } from './kit/framework.ts';
import { appended } from './kit/runners.ts';

/** Before version 10 it runs only the first path that it is given. A class is named after its file. */
const byClass = (files: readonly string[]): string[] => [
  '--filter',
  String.raw`/(?:^|\\)(?:${files.map((file) => stemOf(file).replaceAll(/\W/g, '.?')).join('|')})::/`,
];

/** With ParaTest, Mockery and the runner of Laravel. */
export const phpunit: Framework = {
  settings: /phpunit/,
  loads: /(^|\/)tests?\/bootstrap[\w.-]*\.php$/i,
  runner: {
    command: 'phpunit simple-phpunit paratest artisan',
    runs: /\.php$/,
    select: (selection) => appended(selection, byClass(selection.files)),
  },
  tests: {
    language: 'php',
    skipCalls: 'markTestSkipped markTestIncomplete',
    suites: /Tests?$|Test(Case|Base)$/,
    fixtures: /^(setUp|tearDown|assert(Pre|Post)Conditions)/,
    assertions: /^(assert[A-Z]|expect(s$|Exception|Output)|fail$|should(Not)?(Receive|HaveReceived)$)/,
  },
  passive: 'AllowDynamicProperties ReturnTypeWillChange SensitiveParameter NoDiscard Pure Attribute',
};
