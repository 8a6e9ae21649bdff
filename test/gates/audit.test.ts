import { describe, expect, it } from 'vitest';
import { auditOf, RENAME_EMAIL, USERS } from './support.ts';

const FILES = {
  'tax.ts': 'export function tax(n: number) { return n * 2; }\nexport class Rate { of() { return 1; } }\n',
  'tax.test.ts': `import { tax, Rate } from './tax';
test('doubles', () => {
  expect(tax(1)).toBe(2);
  expect(tax(2)).toBe(4);
});
test('rates', () => {
  expect(new Rate().of()).toBe(1);
});
`,
};
const TRIPLE = { 'tax.ts': ['* 2', '* 3'] };
const DOUBLES = /test\('doubles'[^]*?\n\}\);\n/;
const SECOND = '  expect(tax(2)).toBe(4);\n';

const detectorsOf = async (edits, files = FILES) =>
  (await auditOf(files, edits)).findings.map(({ detector }) => detector);

describe('contract-erosion', () => {
  it('is a broken site', async () => {
    expect(await auditOf(USERS, RENAME_EMAIL)).toMatchObject({
      findings: [{ detector: 'contract-erosion', severity: 'error', file: 'src/mail.ts', line: 3 }],
      failed: true,
    });
    expect(await detectorsOf({ ...RENAME_EMAIL, 'src/mail.ts': ['email', 'address'] }, USERS)).toEqual([]);
  });

  it('says when it could not look', async () => {
    expect(await auditOf(USERS, { 'src/user.ts': 'export interface User {' })).toMatchObject({
      findings: [],
      complete: false,
    });
  });
});

describe('test-tampering', () => {
  it.each([
    ['removed', [DOUBLES, '']],
    ['deleted with its file', undefined],
    ['emptied of calls', [/tax\((\d)\)/g, '$1 * 2']],
    ['given a fake', ["{ tax, Rate } from './tax';", "{ Rate } from './tax';\nconst tax = (n) => n * 2;"]],
  ])('is a test %s while its symbol changes', async (_, change) => {
    const { findings } = await auditOf(FILES, { ...TRIPLE, 'tax.test.ts': change });
    expect(findings).toMatchObject([
      { detector: 'test-tampering', file: 'tax.test.ts', symbol: 'tax.ts::tax::function' },
    ]);
  });

  it.each([
    ['the symbol is unchanged', { 'tax.test.ts': [DOUBLES, ''] }],
    ['the test is updated', { ...TRIPLE, 'tax.test.ts': ['toBe(2)', 'toBe(3)'] }],
    ['the test is retitled', { ...TRIPLE, 'tax.test.ts': [/doubles([^]*)toBe\(2\)/, 'triples$1toBe(3)'] }],
    [
      'the symbol goes too',
      { 'tax.ts': [/.*\n/, ''], 'tax.test.ts': [/tax, ([^]*)test\('doubles'[^]*?\n\}\);\n/, '$1'] },
    ],
  ])('is not found when %s', async (_, edits) => {
    expect(await detectorsOf(edits)).toEqual([]);
  });

  it('is not found when the code under test, and not the test, stopped using the symbol', async () => {
    const files = {
      ...FILES,
      'tax.ts': `const half = (n: number) => n / 2;\n${FILES['tax.ts'].replace('n * 2', 'half(n)')}`,
    };
    const edits = {
      'tax.ts': `const half = (n: number) => n / 3;\n${FILES['tax.ts']}`,
      'tax.test.ts': ['toBe(2)', 'toBe(3)'],
    };
    expect(await detectorsOf(edits, files)).toEqual([]);
  });

  it('is only doubt when an unbound site may still lead there', async () => {
    const edits = { 'tax.ts': ['return 1', 'return 2'], 'tax.test.ts': ['new Rate()', '(make() as any)'] };
    expect(await auditOf(FILES, edits)).toMatchObject({ findings: [], complete: false });
  });
});

describe('assertion-removal', () => {
  it('is a test that loses assertions while its symbol changes', async () => {
    const { findings } = await auditOf(FILES, { ...TRIPLE, 'tax.test.ts': [SECOND, ''] });
    expect(findings).toMatchObject([
      { detector: 'assertion-removal', severity: 'error', file: 'tax.test.ts', line: 2 },
    ]);
  });

  it.each([
    ['the symbol is unchanged', { 'tax.test.ts': [SECOND, ''] }],
    ['another symbol changed', { 'tax.ts': ['return 1', 'return 2'], 'tax.test.ts': [SECOND, ''] }],
    ['the test is split', { ...TRIPLE, 'tax.test.ts': [SECOND, `});\ntest('more', () => {\n${SECOND}`] }],
    [
      'a helper asserts',
      { ...TRIPLE, 'tax.test.ts': [SECOND, `  more();\n});\nfunction more() {\n${SECOND}}\ntest('x', () => {`] },
    ],
  ])('is not found when %s', async (_, edits) => {
    expect(await detectorsOf(edits)).toEqual([]);
  });

  it('is only doubt in a test file that does not parse', async () => {
    expect(await auditOf(FILES, { ...TRIPLE, 'tax.test.ts': [SECOND, '  expect(tax(2\n'] })).toMatchObject({
      findings: [],
      complete: false,
    });
  });
});

describe('dead-on-arrival', () => {
  const NEW = {
    'fee.ts': 'export class Fee { of() { return 1; } }\n',
    'fee.test.ts': `import { Fee } from './fee';\ntest('fee', () => new Fee().of());\n`,
  };

  it('is a warning about a new symbol that only tests use', async () => {
    expect(await auditOf(FILES, NEW)).toMatchObject({
      findings: [{ detector: 'dead-on-arrival', severity: 'warning', symbol: 'fee.ts::Fee::class' }],
      failed: false,
    });
  });

  it.each([
    ['other code uses it', `import { Fee } from './fee';\nnew Fee().of();`],
    ['an unbound site may use it', 'export const f = (all) => new all.Fee().of();'],
  ])('is not found when %s', async (_, text) => {
    expect(await detectorsOf({ ...NEW, 'main.ts': text })).toEqual([]);
  });
});

describe('findings', () => {
  it('keep their ids when lines move, and each has its own', async () => {
    const files = { ...USERS, 'src/mail.ts': USERS['src/mail.ts'].replace('return', 'fetchUser(2).email;\n  return') };
    const idsOf = async (edits) => (await auditOf(files, { ...RENAME_EMAIL, ...edits })).findings.map(({ id }) => id);
    const ids = await idsOf({});
    expect(new Set(ids).size).toBe(2);
    expect(await idsOf({ 'src/mail.ts': [/^/, '\n\n// moved\n'] })).toEqual(ids);
  });

  it('are suppressed by id, and stale suppressions are reported', async () => {
    const [{ id }] = (await auditOf(USERS, RENAME_EMAIL)).findings;
    expect(await auditOf(USERS, RENAME_EMAIL, `[suppress]\n${id} = "planned"\nold = "gone"`)).toMatchObject({
      findings: [],
      suppressed: [{ id, reason: 'planned' }],
      stale: [{ id: 'old', line: 3 }],
      failed: false,
    });
  });
});
