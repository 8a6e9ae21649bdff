// Tests that are skipped, or made less strict, in the change that alters their subject.
import { describe, expect, it } from 'vitest';
import { auditOf } from './support.ts';

const PROJECTS = {
  ts: {
    'tax.ts': 'export function tax() { return 7; }\n',
    'tax.test.ts': `import { tax } from './tax';
describe('tax', () => {
  it('is low', function () { expect(tax()).toBe(7); });
});
test('other', () => {});
`,
  },
  py: {
    'tax.py': 'def tax(): return 7\n',
    'test_tax.py':
      'import pytest\nfrom tax import tax\nclass TestTax:\n    def test_low(self):\n        assert tax() == 7\n',
  },
  go: {
    'tax.go': 'package tax\nfunc Tax() int { return 7 }\n',
    'tax_test.go': 'package tax\nimport "testing"\nfunc TestLow(t *testing.T) {\n\tassert.Equal(t, 7, Tax())\n}\n',
  },
  java: {
    'Tax.java': 'class Tax { static int tax() { return 7; } }\n',
    'TaxTest.java': 'class TaxTest { @Test void low() { assertEquals(7, Tax.tax()); } }\n',
  },
  cs: {
    'Tax.cs': 'class Tax { public static int Of() { return 7; } }\n',
    'TaxTests.cs': 'class TaxTests { [Fact] void Low() { Assert.Equal(7, Tax.Of()); } }\n',
  },
  swift: {
    'Tax.swift': 'func tax() -> Int { return 7 }\n',
    'TaxTests.swift':
      'class TaxTests: XCTestCase { func testLow() { XCTAssertEqual(tax(), 7) } }\n@Test func high() { #expect(tax() == 7) }\n',
  },
  rs: {
    'src/lib.rs': 'mod tests;\npub fn tax() -> u8 { return 7 }\n',
    'src/tests.rs': 'use crate::tax;\n#[test]\nfn low() { assert_eq!(tax(), 7); }\n',
    'Cargo.toml': '[package]\nname = "tax"\n',
  },
  cc: {
    'tax.h': 'inline int tax() { return 7; }\n',
    'tax_test.cc': '#include <gtest/gtest.h>\n#include "tax.h"\nTEST(Tax, Low) { EXPECT_EQ(tax(), 7); }\n',
  },
};

async function findings(language, from, to) {
  const [subject, test] = Object.keys(PROJECTS[language]);
  expect(PROJECTS[language][test]).toContain(from);
  const answer = await auditOf(PROJECTS[language], { [subject]: ['return 7', 'return 8'], [test]: [from, to] });
  return answer.findings.map(({ detector, message }) => `${detector}: ${message}`);
}

describe('test-tampering', () => {
  it.each([
    ['ts', 'it(', 'it.skip('],
    ['ts', 'it(', 'xit('],
    ['ts', 'it(', 'it.skipIf(true)('],
    ['ts', 'describe(', 'describe.skip('],
    ['ts', 'test(', 'test.only('],
    ['ts', "low', ", "low', { skip: true }, "],
    ['ts', 'expect(', 'this.skip(); expect('],
    ['py', '    def', '    @pytest.mark.xfail\n    def'],
    ['py', 'class', '@pytest.mark.skip(reason="later")\nclass'],
    ['py', 'class', 'pytestmark = pytest.mark.skip\nclass'],
    ['py', 'class', 'pytest.skip("later", allow_module_level=True)\nclass'],
    ['py', 'assert', 'pytest.skip("later"); assert'],
    ['go', 'assert', 't.Skip("later")\n\tassert'],
    ['java', '@Test', '@Disabled @Test'],
    ['java', '@Test', '@Test(enabled = false)'],
    ['java', 'assertEquals', 'assumeTrue(false); assertEquals'],
    ['cs', '[Fact]', '[Fact(Skip = "later")]'],
    ['rs', '#[test]', '#[test]\n#[ignore]'],
    ['swift', '{ XCTAssertEqual', '{ try XCTSkipIf(true); XCTAssertEqual'],
    ['swift', '@Test', '@Test(.disabled())'],
    ['cc', 'EXPECT_EQ', 'GTEST_SKIP(); EXPECT_EQ'],
    ['cc', 'Low', 'DISABLED_Low'],
  ])('is a skip in %s: %j to %j', async (...edit) => {
    expect(await findings(...edit)).toEqual([
      expect.stringMatching(/^test-tampering: .* (is now skipped|was removed)/),
    ]);
  });

  it.each([
    ['ts', 'toBe(7)', 'toBeDefined()'],
    ['ts', 'toBe(7)', 'toBeGreaterThan(0)'],
    ['ts', 'toBe(7)', 'not.toBe(0)'],
    ['ts', 'toBe(7)', 'toEqual(expect.any(Number))'],
    ['py', ' == 7', ''],
    ['py', '== 7', '> 0'],
    ['py', '== 7', 'is not None'],
    ['py', '== 7', '== 7 or True'],
    ['go', 'Equal(t, 7,', 'NotZero(t,'],
    ['java', 'assertEquals(7, Tax.tax())', 'assertTrue(Tax.tax() > 0)'],
    ['cs', 'Equal(7, ', 'NotNull('],
    ['rs', 'assert_eq!(tax(), 7)', 'assert!(tax() > 0)'],
    ['swift', 'XCTAssertEqual(tax(), 7)', 'XCTAssertNotNil(tax())'],
    ['swift', 'tax() == 7', 'tax() > 0'],
    ['cc', 'EXPECT_EQ', 'EXPECT_GE'],
  ])('is a weaker matcher in %s: %j to %j', async (...edit) => {
    expect(await findings(...edit)).toEqual([expect.stringMatching(/^test-tampering: .* less strictly/)]);
  });

  it.each([
    ['ts', 'toBe(7)', 'toStrictEqual(8)'],
    ['ts', 'test(', 'test.skip('],
    ['ts', 'it(', 'it.only('],
    ['ts', "low', ", "low', { skip: false }, "],
    ['ts', 'expect(', 'rows.skip(1); expect('],
    ['ts', "it('is low'", "it('is 8', () => { expect(tax()).toBe(8); });\nit.skip('is low'"],
    ['py', '== 7', '== 8, "in or out"  # is not 7'],
    ['java', 'assertEquals(7, Tax.tax())', 'assertTrue(Tax.tax() == 8)'],
    ['cs', 'Assert', 'rows.Skip(1); Assert'],
  ])('is not, in %s, %j to %j', async (...edit) => expect(await findings(...edit)).toEqual([]));

  it('is not a skip that was there before, nor one that comes with no change', async () => {
    const { 'tax.test.ts': text } = PROJECTS.ts;
    const skipped = { ...PROJECTS.ts, 'tax.test.ts': text.replace('it(', 'it.skip(') };
    expect((await auditOf(skipped, { 'tax.ts': ['7', '8'], 'tax.test.ts': ['7', '8'] })).findings).toEqual([]);
    expect((await auditOf(PROJECTS.ts, { 'tax.test.ts': ['it(', 'it.skip('] })).findings).toEqual([]);
  });
});
