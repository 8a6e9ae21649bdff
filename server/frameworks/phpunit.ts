import { stemOf } from '../model/paths.ts';
import type { Framework } from './kit/framework.ts';
import { appended, asGiven, MAX_FILTER, type Run, type Selection } from './kit/runners.ts';

/** Before version 10 it runs only the first path that it is given. A class is named after its file. */
function select(selection: Selection): Run[] {
  const { files, words } = selection;
  const filter = String.raw`/(?:^|\\)(?:${files.map((file) => stemOf(file).replaceAll(/\W/g, '.?')).join('|')})::/`;
  const isFree = filter.length <= MAX_FILTER && !words.some((word) => word.startsWith('--filter'));
  return isFree ? appended(selection, ['--filter', filter]) : asGiven(selection);
}

/** With ParaTest, Mockery and the runner of Laravel. */
export const phpunit: Framework = {
  settings: /phpunit/,
  loads: /(^|\/)tests?\/bootstrap[\w.-]*\.php$/i,
  runner: {
    command: 'phpunit simple-phpunit paratest artisan',
    runs: /\.php$/,
    select,
  },
  suite: {
    language: 'php',
    configs: /(^|\/)phpunit(\.dist)?\.xml(\.dist)?$/,
    read: (text) => ({ loads: /\bbootstrap\s*=\s*["']([^"']+)/.exec(text)?.slice(1) ?? [] }),
  },
  partialMatchers: 'assertInstanceOf assertStringContainsString assertStringStartsWith assertMatchesRegularExpression',
  vagueMatchers: 'assertIsArray assertIsString assertIsObject assertIsInt',
  tests: {
    language: 'php',
    skips: 'Requires* DoesNotPerformAssertions',
    skipCalls: 'markTestSkipped markTestIncomplete',
    suites: /Tests?$|Test(Case|Base)$/,
    fixtures: /^(setUp|tearDown|assert(Pre|Post)Conditions)/,
    assertions: /^(assert[A-Z]|expect(s$|Exception|Output)|fail$|should(Not)?(Receive|HaveReceived)$)/,
  },
  passive: 'AllowDynamicProperties ReturnTypeWillChange SensitiveParameter NoDiscard Pure Attribute',
};
