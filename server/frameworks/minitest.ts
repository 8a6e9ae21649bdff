import type { Framework } from './kit/framework.ts';
import { appended } from './kit/runners.ts';

/** With test-unit, Shoulda and the additions of Rails. */
export const minitest: Framework = {
  setUp: 'test_helper.rb',
  // The task takes no files but by one pattern.
  runner: {
    command: 'rake',
    runs: /(^|\/)test_[^/]*\.rb$|_test\.rb$/,
    select(selection) {
      const { files } = selection;
      return appended(selection, [`TEST=${files.length === 1 ? files[0] : `{${files.join(',')}}`}`]);
    },
  },
  partialMatchers: 'assert_includes assert_match assert_in_delta assert_kind_of assert_operator',
  vagueMatchers: 'assert_not_nil refute_nil assert_not_equal refute_equal assert_nothing_raised',
  tests: {
    language: 'ruby',
    cases: 'test should',
    fixtures: 'setup teardown',
    assertions: /^(assert|refute|flunk$|(must|wont)_)/,
  },
};
