import type { Framework } from './kit/framework.ts';

/** With Capybara's names for its parts. */
export const rspec: Framework = {
  setUp: 'spec_helper.rb rails_helper.rb',
  loads: /(^|\/)spec\/support\/(?!shared).+\.rb$/,
  runner: { command: 'rspec', runs: /_spec\.rb$/ },
  suite: { language: 'ruby', support: /(?<!_spec|_test|\btest_\w+)\.rb$|(^|\/)test_helper\.rb$/ },
  partialMatchers: 'be_within start_with end_with be_a be_kind_of have_key',
  vagueMatchers: 'be_truthy be_falsey be_present',
  tests: {
    language: 'ruby',
    skips: 'skip',
    skipCalls: 'skip pending omit',
    cases: 'it fit xit specify xspecify example xexample scenario xscenario its',
    suites: 'describe fdescribe xdescribe context fcontext xcontext feature xfeature',
    fixtures: 'before after around background prepend_before append_after',
    assertions: 'expect is_expected should should_not expect_any_instance_of',
  },
};
