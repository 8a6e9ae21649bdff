import type { Framework } from './kit/framework.ts';
import { wholeSuite } from './kit/runners.ts';

/** With TestNG, AssertJ, Truth and Mockito. */
export const junit: Framework = {
  runner: wholeSuite('mvn mvnw gradle gradlew'),
  tests: {
    language: 'java',
    cases: 'Test ParameterizedTest RepeatedTest TestFactory TestTemplate Theory',
    suites: /Test(Case|Base)?$/,
    fixtures: /^(Before|After)(Each|All|Class|Method|Test|Suite)?$/,
    assertions: /^(assert([A-Z_]|$)|fail$|verify($|No|Zero)|expectThrows$|andExpect)/,
  },
};
