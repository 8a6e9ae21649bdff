import type { Framework } from './kit/framework.ts';
import { asGiven } from './kit/runners.ts';

/** With GoogleTest, Catch2, doctest, Boost.Test and Qt Test. */
export const ctest: Framework = {
  // These take a path for a filter of names, and would pass with no test run.
  runner: { command: 'ctest make', runs: /./, select: asGiven },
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
  partialMatchers: /^(EXPECT|ASSERT)_([LG][TE]|NEAR)$/,
  vagueMatchers: /^(EXPECT|ASSERT)_(NE|STRNE|ANY_THROW|NO_THROW)$/,
  conditions: /^((EXPECT|ASSERT)_(TRUE|FALSE)|REQUIRE|CHECK|QVERIFY2?)$/,
  tests: {
    language: 'c',
    skipCalls: 'GTEST_SKIP SKIP QSKIP',
    skipNames: /\bDISABLED_/,
    cases: /(?:^|_)(?:TEST|SCENARIO)(?:_|$)/,
    fixtures: /^(?:TEST_[FP]|TYPED_TEST(?:_P)?|\w*(?:TEST_CASE|SCENARIO)_(?:METHOD|FIXTURE)|BENCHMARK(?:_DEFINE)?_F)$/,
    assertions: /^(?:(?:\w+_)?(?:ASSERT|EXPECT|REQUIRE|CHECK)(?:_\w+)?|(?:\w+_)?assert(?:_\w+)?|QVERIFY2?|QCOMPARE)$/,
  },
};
