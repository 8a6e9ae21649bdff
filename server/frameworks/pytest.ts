import type { Framework } from './kit/framework.ts';
import { appended, asFiles, asGiven } from './kit/runners.ts';
import type { SuiteSettings } from './kit/suites.ts';

/** The words of an option, in TOML or in an INI file, where a value goes on over the indented lines after it. */
function option(text: string, name: string): string[] {
  const setting = new RegExp(String.raw`^${name}[ \t]*[=:][ \t]*(\[[^]*?\][ \t]*(?:#.*)?$|.*(?:\r?\n[ \t].*)*)`, 'm');
  const value = setting.exec(text)?.[1]!.replaceAll(/(^|\s)[#;].*/gm, '') ?? '';
  return value.replace(/^\[([^]*)\]\s*$/, '$1').match(/[^\s"',]+/g) ?? [];
}

function read(text: string): SuiteSettings {
  const [files, functions] = [option(text, 'python_files'), option(text, 'python_functions')];
  const options = option(text, 'addopts');
  const plugins = options.filter((word, at) => options[at - 1] === '-p' && !word.startsWith('no:'));
  const isCustom = files.length + functions.length + option(text, 'python_classes').length > 0;
  return {
    loads: plugins.flatMap((name) => ['', 'src/'].map((root) => `${root}${name.replaceAll('.', '/')}.py`)),
    files: (files.length > 0 || !isCustom ? files : ['test_*.py', '*_test.py']).map((glob) => `**/${glob}`),
    // A name that is no glob is a prefix.
    functions: (functions.length > 0 ? functions : ['test']).map((name) => (/[*?[]/.test(name) ? name : `${name}*`)),
    runsExamples: options.includes('--doctest-modules'),
  };
}

/** With its common plugins, and unittest. */
export const pytest: Framework = {
  testMethods: 'test_*',
  setUp: 'conftest.py',
  loads: /(^|\/)(sitecustomize|noxfile)\.py$/,
  runner: {
    command: 'pytest py.test unittest',
    runs: /\.py$/,
    select: (selection) =>
      selection.words.includes('discover') ? asGiven(selection) : appended(selection, asFiles(selection.files)),
  },
  suite: {
    language: 'python',
    configs: /(^|\/)(pyproject\.toml|\.?pytest\.(ini|toml)|tox\.ini|setup\.cfg)$/,
    read,
    support: /(^|\/)(conftest|__init__)\.py$/,
    packageFile: '__init__.py',
    launches: /\bsys\.executable\b|\bscript_runner\b|\b(run|Popen|call|check_\w+)\(\s*\[?\s*['"]python3?[ '"]/,
    programs: /\b__main__\b/,
    computesFixtures: (text) => /\bgetfixturevalue\((?!\s*["']\w+["']\s*\))/.test(text),
    examples: (text) => text.match(/^[ \t]*(>>>|\.\.\.) .*/gm) ?? [],
  },
  partialMatchers:
    'assertIn assertGreater* assertLess* assertAlmostEqual assertRegex assertIsInstance assert_called_once',
  vagueMatchers: 'assertIsNotNone assertIsNot assertNot* assert_called',
  conditions: 'assert assertTrue assertFalse',
  wildcards: 'ANY *.ANY Exception',
  tests: {
    language: 'python',
    skips: 'skip skipif skipIf skipUnless* xfail expectedFailure',
    skipCalls: 'skip pytest.skip pytest.xfail pytest.importorskip *mark.skip* *mark.xfail self.skipTest *SkipTest',
    assertions: /^(assert[A-Z_]|(fail|raises|warns)$)/,
    requests: 'getfixturevalue usefixtures lazy_fixture lf',
    provided: `cache capfd capfdbinary caplog capsys capsysbinary doctest_namespace monkeypatch pytestconfig
      pytester record_property recwarn request subtests testdir tmp_path tmp_path_factory tmpdir
      tmpdir_factory anyio_backend benchmark event_loop mocker admin_client django_user_model
      transactional_db`,
    classHooks: `setUp tearDown setUpClass tearDownClass asyncSetUp asyncTearDown setUpTestData
      setup_method teardown_method setup_class teardown_class`,
    moduleHooks: 'setUpModule tearDownModule setup_module teardown_module setup_function teardown_function',
  },
  inspectors: 'assert* patch object setattr',
};
