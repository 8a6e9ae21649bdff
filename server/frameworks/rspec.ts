import type { Framework } from './kit/framework.ts';

/** With Capybara's names for its parts. */
export const rspec: Framework = {
  setUp: 'spec_helper.rb rails_helper.rb',
  loads: /(^|\/)spec\/support\/(?!shared).+\.rb$/,
  runner: { command: 'rspec', runs: /_spec\.rb$/ },
  tests: {
    language: 'ruby',
    cases: 'it fit xit specify xspecify example xexample scenario xscenario its',
    suites: 'describe fdescribe xdescribe context fcontext xcontext feature xfeature',
    fixtures: 'before after around background prepend_before append_after',
    assertions: 'expect is_expected should should_not expect_any_instance_of',
  },
};
