import type { Framework } from './kit/framework.ts';
import { wholeSuite } from './kit/runners.ts';

/** With GoogleTest, Catch2, doctest, Boost.Test and Qt Test. */
export const ctest: Framework = {
  runner: wholeSuite('ctest make'),
  exports: [
    {
      from: 'gtest gmock',
      names:
        /^(?:(?:testing|FAIL|SUCCEED|SCOPED_TRACE|RUN_ALL_TESTS)$|TEST|(?:TYPED|ASSERT|EXPECT|INSTANTIATE|GTEST|MOCK)_)/,
    },
    {
      from: 'catch catch2 doctest',
      names: /^(?:(?:Catch|doctest|INFO|FAIL|GIVEN|WHEN|THEN)$|TEST_CASE|SECTION|SUBCASE|SCENARIO|REQUIRE|CHECK)/,
    },
  ],
  tests: {
    language: 'c',
    cases: /(?:^|_)(?:TEST|SCENARIO)(?:_|$)/,
    fixtures: /^(?:TEST_[FP]|TYPED_TEST(?:_P)?|\w*(?:TEST_CASE|SCENARIO)_(?:METHOD|FIXTURE)|BENCHMARK(?:_DEFINE)?_F)$/,
    assertions: /^(?:(?:\w+_)?(?:ASSERT|EXPECT|REQUIRE|CHECK)(?:_\w+)?|(?:\w+_)?assert(?:_\w+)?|QVERIFY2?|QCOMPARE)$/,
  },
};
