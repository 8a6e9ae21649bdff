import type { Framework } from './kit/framework.ts';
import { wholeSuite } from './kit/runners.ts';

/** With xUnit, NUnit and MSTest. */
export const dotnet: Framework = {
  runner: wholeSuite('dotnet'),
  tests: {
    language: 'csharp',
    cases: /(Fact|Theory)$|(^|\.)(Test|TestCase|TestCaseSource|TestMethod|DataTestMethod)$/,
    assertions: /^(\w*Assert|Assume)\.|\.(Should\w*|Verify|Received)$/,
  },
};
