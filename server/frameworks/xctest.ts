import type { Framework } from './kit/framework.ts';

/** With Nimble's matchers. */
export const xctest: Framework = {
  partialMatchers: 'XCTAssertGreaterThan* XCTAssertLessThan* XCTAssertThrowsError',
  vagueMatchers: 'XCTAssertNot* XCTAssertNoThrow XCTUnwrap',
  conditions: 'XCTAssert XCTAssertTrue XCTAssertFalse',
  tests: {
    language: 'swift',
    suites: /Test(s|Case|Base)?$/,
    skipCalls: 'XCTSkip XCTSkipIf XCTSkipUnless XCTExpectFailure',
    assertions: /^(XCT(Assert|Fail|Unwrap)|expect$|[aA]ssert[A-Z])/,
    classHooks: 'setUp setUpWithError tearDown tearDownWithError',
  },
};
