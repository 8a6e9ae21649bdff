import type { Framework } from './kit/framework.ts';

/** With its common plugins, and unittest. */
export const pytest: Framework = {
  setUp: 'conftest.py',
  loads: /(^|\/)(sitecustomize|noxfile)\.py$/,
  runner: { command: 'pytest unittest', runs: /\.py$/ },
  tests: {
    language: 'python',
    assertions: /^(assert[A-Z_]|(fail|raises|warns)$)/,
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
