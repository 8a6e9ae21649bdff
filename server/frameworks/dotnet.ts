import { unique } from '../model/collections.ts';
import { joinPath } from '../model/paths.ts';
import type { Framework } from './kit/framework.ts';
import { asGiven, concreteClasses, inserted, MAX_FILTER, type Run, type Selection } from './kit/runners.ts';

/** The filter is VSTest's. Under the newer platform each framework has one of its own. */
function select(selection: Selection): Run[] {
  const { words, files, isComplete, read, nearest } = selection;
  const names = unique(files.flatMap((file) => concreteClasses(read(file) ?? '').map(({ name }) => name)));
  const filter = names.map((name) => `FullyQualifiedName~${name}`).join('|');
  const settings = read(joinPath(nearest(files[0]!, 'global.json') ?? '', 'global.json')) ?? '';
  const isPlain = words.includes('test') && !words.some((word) => word.startsWith('--filter'));
  if (!isComplete || !isPlain || settings.includes('Testing.Platform') || !filter || filter.length > MAX_FILTER)
    return asGiven(selection);
  return [{ command: inserted(selection, '--', ['--filter', filter]) }];
}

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

  runner: { command: 'dotnet', runs: /\.cs$/, select },
  partialMatchers:
    'Contain Contains StartsWith EndsWith Matches InRange IsType IsInstanceOf* BeGreater* BeLess* BeOfType',
  vagueMatchers: 'NotNull IsNotNull NotEmpty IsNotEmpty NotEqual AreNotEqual NotBe* ShouldNotBe*',
  conditions: 'True False IsTrue IsFalse',
  wildcards: 'It.IsAny Arg.Any Is.Not.*',
  tests: {
    language: 'csharp',
    skips: 'Ignore Explicit',
    skipOptions: 'Skip=* SkipWhen=* SkipUnless=* Explicit=true',
    skipCalls: 'Assert.Ignore Assert.Inconclusive Assert.Skip* Skip.If*',
    cases: /(Fact|Theory)$|(^|\.)(Test|TestCase|TestCaseSource|TestMethod|DataTestMethod)$/,
    assertions: /^(\w*Assert|Assume)\.|\.(Should\w*|Verify|Received)$/,
  },
};
