import type { Framework } from './kit/framework.ts';
import { wholeSuite } from './kit/runners.ts';

/** The methods of `HttpClient`. */
const SENDING = `GetAsync GetStringAsync GetStreamAsync GetByteArrayAsync PostAsync PutAsync PatchAsync DeleteAsync
  GetFromJsonAsync DeleteFromJsonAsync PostAsJsonAsync PutAsJsonAsync PatchAsJsonAsync`;

/** With xUnit, NUnit and MSTest. */
export const dotnet: Framework = {
  languages: 'csharp',
  manifests: '*.csproj',
  client: {
    calls: { [SENDING]: [-1, 0], HttpRequestMessage: [0, 1] },
    globals: `${SENDING} HttpRequestMessage`,
    bases: 'BaseAddress',
  },
  sketched: SENDING,

  runner: wholeSuite('dotnet'),
  tests: {
    language: 'csharp',
    cases: /(Fact|Theory)$|(^|\.)(Test|TestCase|TestCaseSource|TestMethod|DataTestMethod)$/,
    assertions: /^(\w*Assert|Assume)\.|\.(Should\w*|Verify|Received)$/,
  },
};
