import { describe, expect, it } from 'vitest';
import { diffOf, RENAME_EMAIL, USERS } from './support.ts';

const ADD = 'export function add(a: number, b: number) {\n  return a + b;\n}\n';
const SUB = 'export function sub(a: number, b: number) {\n  return a - b;\n}\n';
const BOX = 'export class Box {\n  size = 1;\n  grow() { this.size++; }\n}\n';
const MATH = { 'a.ts': ADD + SUB + BOX, 'b.ts': 'export const one = 1;\n' };

const changesOf = async (edits, files = MATH) =>
  (await diffOf(files, edits)).changes.map(({ change, symbol, from, also }) =>
    [change, symbol, from && `from ${from}`, also].filter(Boolean).join(' '),
  );

describe('changes', () => {
  it.each([
    ['comments', ['return a + b;', '// sum\n  return a + b; /* ok */']],
    ['moved lines', BOX + '\n\n' + SUB + ADD],
    ['line endings', [/\n/g, '\r\n']],
    ['layout', ['a + b;', 'a\n+ b']],
  ])('are not made by %s', async (_, change) => {
    expect(await changesOf({ 'a.ts': change })).toEqual([]);
  });

  it.each([
    [['a + b', 'b + a'], ['body a.ts::add::function']],
    [['add(a: number', 'add(a: bigint'], ['signature a.ts::add::function']],
    [['export function add', 'function add'], ['signature a.ts::add::function']],
    [[SUB, ''], ['removed a.ts::sub::function']],
    [['size = 1;', 'size = 1;\n  name = "";'], ['added a.ts::Box.name::field']],
    [['add', 'plus'], ['renamed a.ts::plus::function from a.ts::add::function']],
    [['Box', 'Crate'], ['renamed a.ts::Crate::class from a.ts::Box::class']],
    [
      [ADD, 'export function mul(a: number, b: number) {\n  return a * b;\n}\n'],
      ['removed a.ts::add::function', 'added a.ts::mul::function'],
    ],
  ])('classifies %j', async (change, expected) => {
    expect(await changesOf({ 'a.ts': change })).toEqual(expected);
  });

  it('sees a symbol move to another file, even with an edit', async () => {
    expect(await changesOf({ 'a.ts': [ADD, ''], 'b.ts': [/$/, ADD] })).toEqual([
      'moved b.ts::add::function from a.ts::add::function',
    ]);
    expect(await changesOf({ 'a.ts': [ADD, ''], 'b.ts': [/$/, ADD.replace('a + b', 'b + a')] })).toEqual([
      'moved b.ts::add::function from a.ts::add::function body',
    ]);
  });

  it('sees a renamed file as its symbols moving', async () => {
    expect(await changesOf({ 'b.ts': undefined, 'c.ts': MATH['b.ts'] })).toEqual([
      'moved c.ts::::module from b.ts::::module',
      expect.stringMatching(/^moved c.ts::one::\w+ from b.ts::one/),
    ]);
  });

  it('knows a recursive function under its new name', async () => {
    const files = { 'a.ts': 'export function f(n: number): number { return n && f(n - 1); }' };
    expect(await changesOf({ 'a.ts': [/\bf\(/g, 'g('] }, files)).toEqual([expect.stringMatching(/^renamed a.ts::g/)]);
  });

  it('takes a field for renamed only in the same place', async () => {
    const files = { 'a.ts': 'export interface U {\n  a: string;\n  b: number;\n}' };
    expect(await changesOf({ 'a.ts': ['a:', 'c:'] }, files)).toEqual([
      'renamed a.ts::U.c::field from a.ts::U.a::field',
    ]);
    expect(await changesOf({ 'a.ts': 'export interface U {\n  b: number;\n  c: string;\n}' }, files)).toEqual([
      'removed a.ts::U.a::field',
      'added a.ts::U.c::field',
    ]);
  });
});

describe('risk', () => {
  it('ranks a used and untested symbol above a tested leaf, and shows why', async () => {
    const files = { ...USERS, 'a.ts': ADD, 'a.test.ts': `import { add } from './a';\ntest('adds', () => add(1, 2));` };
    const { risk } = await diffOf(files, { 'a.ts': ['a + b', 'b + a'], 'src/user.ts': ["''", "'x'"] });
    expect(risk.symbols).toMatchObject([
      { name: 'load', reach: 1, renamedConsumers: 1, flows: ['src/mail.ts::send::function'], factors: { testGap: 1 } },
      { name: 'add', tests: ['a.test.ts::adds::test'], factors: { testGap: 0, flowCriticality: 0 } },
    ]);
    expect(risk.symbols[0].factors.flowCriticality).toBeGreaterThan(0);
    expect(risk.score).toBe(risk.symbols[0].score);
  });

  it.each([
    [0, 'low'],
    [40, 'medium'],
  ])('grades an untested function with %i callers as %s', async (count, level) => {
    const callers = Array.from({ length: count }, (_, at) => `export const use${at} = () => add(1, 2);`);
    const files = { 'a.ts': ADD, 'b.ts': `import { add } from './a';\n${callers.join('\n')}` };
    expect((await diffOf(files, { 'a.ts': ['a + b', 'b + a'] })).risk.level).toBe(level);
  });

  it('weighs a renamed symbol by the consumers that it had', async () => {
    const { risk } = await diffOf(USERS, RENAME_EMAIL);
    expect(risk.level).toBe('high');
    expect(risk.symbols.find(({ name }) => name === 'User.address')).toMatchObject({ reach: 2, broken: 1 });
  });
});
