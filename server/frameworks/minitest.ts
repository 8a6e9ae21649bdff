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
  tests: {
    language: 'ruby',
    cases: 'test should',
    fixtures: 'setup teardown',
    assertions: /^(assert|refute|flunk$|(must|wont)_)/,
  },
};
