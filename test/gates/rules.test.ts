import { stringify } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { parseConfig } from '../../server/config/config.ts';
import { ruleSchema } from '../../server/config/rules.ts';
import { check, newViolations } from '../../server/gates/rules/check.ts';
import { finish } from '../../server/scheduler/task.ts';
import { graphOf } from '../support/graph.ts';
import { applied, at, comparisonOf } from './support.ts';

const FILES = {
  'ui/page.ts': `import { find } from '../app/users';\nexport function main() { return find(); }\n`,
  'app/users.ts': `import { query } from '../db/pool';\nexport function find() { return query(); }\n`,
  'db/pool.ts': `export interface Row { id: number; name: string }\nexport function query(): Row { return { id: 1, name: '' }; }\n`,
  'log/log.ts': `export function onLog() {}\n`,
  'app/users.test.ts': `import { find } from './users';\ntest('finds', () => find());\n`,
};

const add = (path, text) => ({ [path]: [/$/, text] });
const LOST = `import './generated';\n`;

// Each rule holds for FILES. `fails` violates it at `where`, and `unsure` leaves it open.
const CASES = [
  {
    rule: { kind: 'forbid-dependency', from: 'ui/**', to: 'db/**' },
    fails: add('ui/page.ts', `import '../db/pool';`),
    where: 'ui/page.ts:3',
    unsure: add('ui/page.ts', LOST),
  },
  {
    rule: { kind: 'forbid-reference', from: 'ui', to: 'db' },
    fails: { 'ui/page.ts': ['find();', 'find().name;'] },
    where: 'ui/page.ts:2',
    unsure: add('ui/page.ts', 'export const f = (row) => row.name;'),
  },
  {
    rule: { kind: 'layers', layers: ['ui', 'app', ['db', 'log']] },
    fails: add('db/pool.ts', `export { main } from '../ui/page';`),
    where: 'db/pool.ts:3',
    unsure: add('db/pool.ts', LOST),
  },
  {
    rule: { kind: 'independence', modules: ['db', 'log'] },
    fails: add('log/log.ts', `import '../db/pool';`),
    where: 'log/log.ts:2',
    unsure: add('log/log.ts', 'export const f = (row) => row.name;'),
  },
  {
    rule: { kind: 'no-cycles' },
    fails: add('db/pool.ts', `import '../app/users';`),
    where: /^(app\/users.ts:1|db\/pool.ts:3)$/,
    unsure: add('db/pool.ts', LOST),
  },
  {
    rule: { kind: 'no-field-removal', symbol: 'Row' },
    fails: { 'db/pool.ts': ['; name: string', ''] },
    where: 'db/pool.ts:1',
    unsure: { 'db/pool.ts': 'export interface Row { id: number; (' },
  },
  {
    rule: { kind: 'requires-test', symbols: ['app', 'db'] },
    fails: add('db/pool.ts', 'export function drop() {}'),
    where: 'db/pool.ts:3',
    unsure: {
      ...add('db/pool.ts', 'export class P { drop() {} }'),
      ...add('app/users.test.ts', `test('d', (p: any) => p.x.drop());`),
    },
  },
  {
    rule: { kind: 'requires-dependency', from: 'ui', to: 'app' },
    fails: { 'ui/other.ts': 'export const a = 1;' },
    where: 'ui/other.ts:1',
    unsure: { 'ui/other.ts': LOST },
  },
  {
    rule: { kind: 'naming-convention', symbols: 'db::*::function', matches: '^[a-z]' },
    fails: add('db/pool.ts', 'export function Drop() {}'),
    where: 'db/pool.ts:3',
    unsure: add('db/pool.ts', 'export function ('),
  },
  {
    rule: { kind: 'max-fan-in', threshold: 1, scope: 'db::query', severity: 'error' },
    fails: add('app/users.ts', 'export function all() { return query(); }'),
    where: 'db/pool.ts:2',
    unsure: add('app/users.ts', 'export function all(db) { return db.query(); }'),
  },
  {
    rule: { kind: 'max-fan-out', threshold: 1, scope: 'app', severity: 'error' },
    fails: { 'app/users.ts': ['query();', 'query().id;'] },
    where: 'app/users.ts:2',
    unsure: { 'app/users.ts': ['find() { return', 'find(x?) { x.go(); return'] },
  },
  {
    rule: { kind: 'no-orphans', roots: 'keep*', severity: 'error' },
    files: add('db/pool.ts', 'export function keepMe() {}\n'),
    fails: add('log/log.ts', 'export class Old { a = 1; b() { return this.a; } }'),
    where: 'log/log.ts:2',
    unsure: add('log/log.ts', 'export function old() {}\nexport function onTick(x) { x.old(); }'),
  },
];

const configOf = (rule) => parseConfig(stringify({ rule: [{ name: 'r', ...rule }] }));

async function checked(rule, edits, files = FILES) {
  const comparison = await comparisonOf(files, edits);
  return finish(check(configOf(rule), comparison.head, comparison));
}

const alone = async (rule, edits = {}) =>
  finish(check(configOf(rule), await graphOf({ ...FILES, ...applied(FILES, edits) })));

it('has a case for every kind of rule', () => {
  expect(CASES.map(({ rule }) => rule.kind)).toEqual(ruleSchema.options.map(({ shape }) => shape.kind.value));
});

describe.each(CASES)('$rule.kind', ({ rule, fails, where, unsure, files: extra = {} }) => {
  const files = { ...FILES, ...applied(FILES, extra) };

  it('is satisfied', async () => {
    expect(await checked(rule, {}, files)).toMatchObject({
      rules: [{ verdict: 'satisfied', existing: [] }],
      failed: false,
    });
  });

  it('is violated, and the same while typing', async () => {
    const { rules, failed } = await checked(rule, fails, files);
    expect(rules[0].violations.map(({ file, line }) => `${file}:${line}`)).toEqual([expect.stringMatching(where)]);
    expect([rules[0].verdict, failed]).toEqual(['violated', true]);
    expect(finish(newViolations(configOf(rule), await comparisonOf(files, fails)))).toMatchObject(rules[0].violations);
  });

  it('is inconclusive', async () => {
    const { rules, failed, faults } = await checked(rule, unsure, files);
    expect([rules[0].verdict, failed, faults]).toEqual(['inconclusive', false, []]);
    expect(rules[0].possible).not.toEqual([]);
  });
});

describe('a base', () => {
  const rule = { kind: 'forbid-dependency', from: 'app', to: 'db' };

  it('is needed by the rules about change', async () => {
    expect((await alone({ kind: 'no-field-removal', symbol: 'Row' })).rules[0].verdict).toBe('skipped');
    expect((await alone({ kind: 'requires-test', symbols: 'log', new_only: true })).rules[0].verdict).toBe('skipped');
  });

  it('excuses its own violations, even in a file that moved', async () => {
    expect((await alone(rule)).failed).toBe(true);
    const moved = {
      'app/users.ts': undefined,
      'app/users.test.ts': ['users', 'people'],
      'app/people.ts': `\n\n${FILES['app/users.ts']}`,
    };
    expect((await checked(rule, moved)).rules).toMatchObject([
      { verdict: 'satisfied', existing: [{ file: 'app/people.ts' }] },
    ]);
    const { rules } = await checked(rule, { 'app/more.ts': `import '../db/pool';` });
    expect(rules[0].violations.map(({ file }) => file)).toEqual(['app/more.ts']);
  });

  it('does not excuse a new cycle through an old one', async () => {
    const files = { 'a.ts': `import './b';\n`, 'b.ts': `import './a';\n`, 'c.ts': `import './a';\n` };
    expect((await checked({ kind: 'no-cycles' }, add('a.ts', '// note'), files)).failed).toBe(false);
    const { rules } = await checked({ kind: 'no-cycles' }, add('b.ts', `import './c';`), files);
    expect(rules[0].violations).toMatchObject([{ cycle: ['b.ts', 'c.ts', 'a.ts', 'b.ts'] }]);
  });

  it('limits new_only to new symbols', async () => {
    const { rules } = await checked(
      { kind: 'requires-test', symbols: 'log', new_only: true },
      add('log/log.ts', 'export function b() { return 1; }'),
    );
    expect(rules[0].violations.map(({ symbol }) => symbol)).toEqual(['log/log.ts::b::function']);
  });
});

describe('rules', () => {
  it('do not fail at severity warning', async () => {
    expect(await alone({ kind: 'max-fan-in', threshold: 0 })).toMatchObject({
      rules: [{ verdict: 'violated' }],
      failed: false,
    });
  });

  it('forbid a package, which need not be imported anywhere', async () => {
    const rule = { kind: 'forbid-dependency', from: 'ui', to: 'lodash' };
    expect(await alone(rule)).toMatchObject({ rules: [{ verdict: 'satisfied' }], faults: [] });
    const { rules } = await alone(rule, add('ui/page.ts', `import { map } from 'lodash/fp';`));
    expect(rules[0].violations).toMatchObject([{ file: 'ui/page.ts', line: 3 }]);
  });

  it('see an import through a barrel', async () => {
    const edits = {
      'app/index.ts': `export * from '../db/pool';`,
      ...add('ui/page.ts', `import { query } from '../app';`),
    };
    const { rules } = await alone({ kind: 'forbid-dependency', from: 'ui', to: 'db' }, edits);
    expect(rules[0].violations.map(at)).toEqual(['ui/page.ts:3:10']);
    expect(rules[0].violations[0].message).toContain('through app/index.ts');
  });

  it('find a cycle of directories that no files form', async () => {
    const edits = { 'db/seed.ts': `import '../app/users';` };
    expect((await alone({ kind: 'no-cycles' }, edits)).failed).toBe(false);
    const { rules } = await alone({ kind: 'no-cycles', level: 'directory' }, edits);
    expect(rules[0].violations).toMatchObject([{ cycle: ['app', 'db', 'app'] }]);
  });

  it('guard the members of an enum, and allow a field to move to a base type', async () => {
    const files = { 'a.ts': 'export enum E { A, B }\nexport interface T { x: 1; y: 2 }' };
    expect((await checked({ kind: 'no-field-removal', symbol: 'E' }, { 'a.ts': [', B', ''] }, files)).failed).toBe(
      true,
    );
    const lifted = { 'a.ts': ['T { x: 1;', 'S { x: 1 }\nexport interface T extends S {'] };
    expect((await checked({ kind: 'no-field-removal', symbol: 'a.ts::T' }, lifted, files)).rules[0].verdict).toBe(
      'satisfied',
    );
  });

  it.each([
    [{ kind: 'forbid-dependency', from: 'iu/**', to: 'db' }, 4],
    [{ kind: 'forbid-dependency', from: 'ui', to: 'bd/**' }, 5],
    [{ kind: 'requires-test', symbols: 'nothing*' }, 4],
  ])('report a pattern that matches nothing: %j', async (rule, line) => {
    expect(await alone(rule)).toMatchObject({ rules: [{ verdict: 'inconclusive' }], faults: [{ line }] });
  });

  it('give up on a pattern that backtracks without end', async () => {
    const rule = { kind: 'naming-convention', symbols: 'log', matches: '^(a+)+$' };
    await expect(alone(rule, add('log/log.ts', `export const ${'a'.repeat(60)}b = 1;`))).rejects.toThrow(
      'took more than',
    );
  });
});
