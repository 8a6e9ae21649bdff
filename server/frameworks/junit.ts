import type { Framework } from './kit/framework.ts';

/** With TestNG, AssertJ, Truth and Mockito. */
export const junit: Framework = {
  partialMatchers:
    'assertInstanceOf contains containsAnyOf containsKey startsWith endsWith matches hasSize* isInstanceOf isGreater* isLess* isCloseTo',
  vagueMatchers: 'assertNot* assertDoesNotThrow isNot*',
  conditions: 'assertTrue assertFalse',
  wildcards: 'any anyString anyInt anyLong anyList notNullValue containsString Exception.class Throwable.class',
  tests: {
    language: 'java',
    skips: 'Disabled* EnabledIf* EnabledOn* EnabledFor* Ignore',
    skipOptions: 'enabled=false',
    skipCalls: /(^|\.)(assume(True|False|That)|Assumptions\.abort|SkipException)$/,
    cases: 'Test ParameterizedTest RepeatedTest TestFactory TestTemplate Theory',
    suites: /Test(Case|Base)?$/,
    fixtures: /^(Before|After)(Each|All|Class|Method|Test|Suite)?$/,
    assertions: /^(assert([A-Z_]|$)|fail$|verify($|No|Zero)|expectThrows$|andExpect)/,
  },
};
