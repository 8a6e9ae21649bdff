// What `diff` lists as possible: consumers that nothing has checked, and changed files that are not read.
import { describe, expect, it } from 'vitest';
import { diffOf } from './support.ts';

const lines = (places) => [...new Set(places.map(({ file, line }) => `${file}:${line}`))].toSorted();

async function expectPossible(files, edits, wanted) {
  const { broken, possible, complete } = await diffOf(files, edits);
  expect({ broken, possible: lines(possible), complete }).toEqual({
    broken: [],
    possible: wanted,
    complete: wanted.length === 0,
  });
}

const TS = {
  'lib.ts': `export interface Order { id: number; note?: string }
export type State = 'open' | 'paid';
export function price({ id }: Order, rate = 1): number { return id * rate; }
export const label = (id: number) => ({ text: 'n' });
export function unused(id: number): number { return id + 1; }
`,
  'use.ts': `import { label, price, type Order, type State } from './lib';
export const a = (o: Order) => price(o);
export const b: State = 'paid';
export const c = (ids: number[]) => ids.map(label);
`,
};

describe('in TypeScript', () => {
  it.each([
    [
      'a result that may be undefined',
      ['): number { return id *', '): number | undefined { return id *'],
      ['lib.ts:3', 'use.ts:2'],
    ],
    ["a field's type", ['id: number; note', 'id: string; note'], ['lib.ts:3', 'use.ts:2']],
    ['a new required field', ['{ id: number;', '{ id: number; total: number;'], ['lib.ts:3', 'use.ts:2']],
    ['a lost case', [" | 'paid'", ''], ['use.ts:3']],
    ['an inferred type', ["'n' }", '1 }'], ['use.ts:4']],
    [
      'a new optional parameter of a callback',
      ['label = (id: number', 'label = (id: number, unit?: string'],
      ['use.ts:4'],
    ],
    ["a parameter's type, for the body", ['unused(id: number', 'unused(id: string'], ['lib.ts:5']],
    ['not a new optional field', ['note?: string', 'note?: string; tag?: string'], []],
    ['not a new optional parameter', ['rate = 1', 'rate = 1, tax?: number'], []],
    ['not another default or pattern', ['{ id }: Order, rate = 1', '{ id, note }: Order, rate = 2'], []],
    ['not another value or a further key', ["'n' }", "'m', more: 1 }"], []],
    ['not a body', ['id * rate', 'id + rate'], []],
  ])('%s', (_, change, wanted) => expectPossible(TS, { 'lib.ts': change }, wanted));

  it('not a rename that was carried through', () =>
    expectPossible(TS, { 'lib.ts': [/Order/g, 'Sale'], 'use.ts': [/Order/g, 'Sale'] }, []));

  it('the namesake that a renamed field had to match', () =>
    expectPossible(
      {
        'a.ts': 'export interface Named { title: string }\nexport const show = (named: Named) => named;\n',
        'b.ts': "import { show } from './a';\nclass Book { title = '' }\nshow(new Book());\n",
        'c.ts': "export class Film { title = '' }\n",
      },
      { 'a.ts': ['title', 'heading'] },
      ['b.ts:2'],
    ));

  it.each([
    ['an overload', ['function f(n: number | string', 'function f(n: number'], ['a.ts:1']],
    ['a type that is written in a body', ['{ size: number }', '{ size?: number }'], ['a.ts:3']],
    ['a nested function', ['third(n: number', 'third(n: string'], ['a.ts:5']],
    ['a method of a literal that is handed over', ['next(n)', 'next(n, more: string)'], ['a.ts:3']],
    ['a renamed one', ['next(n)', 'step(n)'], ['a.ts:3']],
    ["not a local function's body", ['n / 2', 'n >> 1'], []],
  ])('%s', (_, change, wanted) => {
    const text = `export function f(n: string): void;
export function f(n: number | string) {}
export function g(): void {
  const half = (n: number) => n / 2;
  [1].forEach(() => { function third(n: number) {} third(1); });
  subscribe({ next(n) {} });
  const show = (box: { size: number }) => half(box.size);
}`;
    return expectPossible({ 'a.ts': text }, { 'a.ts': change }, wanted);
  });

  it('a call by computed name', () =>
    expectPossible(
      { 'a.ts': 'export class M { start() {} stop() {} }\nexport const run = (m: M, name: string) => m[name]();\n' },
      { 'a.ts': [' stop() {}', ''] },
      ['a.ts:2'],
    ));
});

describe('in other languages', () => {
  it.each([
    ['a.go', 'package a\nfunc F(n int) {}\nfunc g() { F(1) }\n', ['n int', 'n int8'], [2, 3]],
    ['a.go', 'package a\ntype I interface { A() }\nfunc g(i I) {}\n', ['A()', 'A(); B()'], [3]],
    [
      'A.java',
      'interface I { void a(); }\nclass B extends x.Y implements I { public void a() {} }\n',
      ['a(); }', 'a(); void b(); }'],
      [2],
    ],
    ['A.java', 'class A { int size;\n  int f() { return size; } }\n', ['int size', 'static int size'], [2]],
    [
      'A.cs',
      'class A { public int Size() => 1; }\nclass B { int F(A a) => a.Size(); }\n',
      ['public int', 'public int?'],
      [2],
    ],
    ['lib.rs', 'pub enum E { A }\npub fn f(e: E) {}\n', ['{ A }', '{ A, B }'], [2]],
    ['lib.rs', 'pub struct S { a: u8 }\npub fn f(s: S) { S { ..s }; }\n', ['a: u8', 'a: u8, b: u8'], [2]],
    ['a.c', 'struct s { int n; };\nint f(struct s *p) { return p->n; }\n', ['int n', 'char *n'], [2]],
    ['a.py', 'def f(a): pass\ndef g(): f(1)\ndef h(m): m.f(1)\n', ['def f', 'async def f'], [2, 3]],
    ['a.py', 'def f(a=1): pass\ndef g(): f(1)\n', ['a=1', 'a=2, b=None'], []],
    ['a.py', 'def f(): return 1\ndef g(): f()\n', ['return 1', 'return "a"'], []],
  ])('%s: %j', (path, text, change, wanted) =>
    expectPossible(
      { [path]: text },
      { [path]: change },
      wanted.map((line) => `${path}:${line}`),
    ),
  );
});

describe("a member that is gone under a library's base", () => {
  it.each([
    [
      'a.ts',
      "import { Row } from 'kit';\nexport class A extends Row { isbn = 1; }\n",
      'b.ts',
      "import { A } from './a';\nexport const f = (a: A) => a.isbn;\n",
    ],
    [
      'A.java',
      'import kit.Row;\nclass A extends Row { int isbn = 1; }\n',
      'B.java',
      'class B {\n  int f(A a) { return a.isbn; } }\n',
    ],
    [
      'a.py',
      'from kit import Row\nclass A(Row):\n    isbn = 1\n    keep = "k"\n',
      'b.py',
      'from a import A\ndef f(a: A): return a.isbn\n',
    ],
  ])('is never taken to be safe: %s', async (home, text, user, use) => {
    for (const change of [
      ['isbn', 'code'],
      [/(int )?isbn = 1;?/, ''],
    ]) {
      const { broken, possible } = await diffOf({ [home]: text, [user]: use }, { [home]: change });
      expect(lines([...broken, ...possible])).toEqual([`${user}:2`]);
    }
  });

  it('is possible when the library may have it too', () =>
    expectPossible(
      {
        'a.ts': "import { Row } from 'kit';\nexport class A extends Row { save() { return super.save(); } }\n",
        'b.ts': "import { A } from './a';\nexport const f = (a: A) => a.save();\n",
      },
      { 'a.ts': ['{ save()', '{ store()'] },
      ['b.ts:2'],
    ));
});

describe('a changed file that is no source', () => {
  const APP = {
    'a.ts': "import rates from './rates.json';\nimport './a.css';\nexport const worker = new URL('./logo.png');\n",
    'rates.json': '{ "eur": 1 }',
    'a.css': 'a {}',
    'logo.png': '',
    'api.thrift': 'struct A {}',
    'page.html': '{% block head %}<p>a</p>',
    'README.md': 'a',
    '.github/workflows/ci.yml': 'on: push',
  };

  it('breaks its importers when it is deleted', async () => {
    const { broken } = await diffOf(APP, { 'rates.json': undefined, 'a.css': undefined });
    expect(broken).toMatchObject([
      { line: 1, cause: 'removed', message: 'rates.json was removed' },
      { line: 2, cause: 'removed', message: 'a.css was removed' },
    ]);
  });

  it.each([
    [{ 'rates.json': '{ "usd": 1 }' }, ['a.ts:1']],
    [{ 'rates.json': '{ "eur": 2, "usd": 1 }' }, []],
    [{ 'logo.png': undefined }, ['a.ts:3']],
    [{ 'page.html': '{% block foot %}<p>a</p>' }, ['page.html:1']],
    [{ 'page.html': '{% block head %}<p class="wide">b</p>' }, []],
    [{ 'new.thrift': 'struct B {}', 'New.scala': 'class New' }, ['New.scala:1', 'new.thrift:1']],
    [{ 'README.md': undefined, '.github/workflows/ci.yml': 'on: pull_request', 'new.html': '<p></p>' }, []],
  ])('%j', (edits, wanted) => expectPossible(APP, edits, wanted));
});
