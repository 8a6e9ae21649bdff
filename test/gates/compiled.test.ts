// What `diff` makes of the native compiler's errors.
import { describe, expect, it } from 'vitest';
import { config, diffOf, lineOf, open, RETYPE, RETYPED, SHOP, sitesOf, start } from './shop.ts';

describe('a new error of the compiler', () => {
  it('is a broken site at any distance, laid to the change, with what was expected and found', async () => {
    const { broken, complete } = await diffOf(SHOP, RETYPE);
    expect(sitesOf({ broken })).toEqual(RETYPED);
    expect(broken[1]).toMatchObject({
      symbol: 'src/parcel.ts::Parcel.weight::field',
      consumer: 'src/price.ts::price::constant',
      message: "the type of Parcel.weight changed: Type 'string' is not assignable to type 'number'.",
      expected: 'number',
      found: 'string',
      code: 'TS2322',
      column: 14,
      endColumn: 19,
    });
    expect(complete).toBe(true);
  });

  it.each([
    ['a required field', ['label?', 'label'], ['src/make.ts:2 missing']],
    ['a new field', ['weight', 'id: number; weight'], ['src/make.ts:2 missing']],
    ['an optional field', ['weight', 'weight?'], ['src/price.ts:2 type']],
    ['a dropped case', [" | 'large'", ''], ['src/make.ts:2 type']],
    ['a parameter', ['id: number', 'id: string'], ['src/heavy.ts:2 type']],
    ['a result', ['): Parcel', '): Parcel | undefined'], ['src/heavy.ts:2 type']],
    ['an inferred result', ['return 1', "return 'one'"], ['src/make.ts:4 type']],
    ['a private method', ['open()', 'private open()'], ['src/make.ts:4 visibility']],
    ['a count, which is listed once', ['open()', 'open(key: string)'], ['src/make.ts:4 arity']],
  ])('follows from %s', async (_, edit, sites) => {
    expect(sitesOf(await diffOf(SHOP, { 'src/parcel.ts': edit }))).toEqual(sites);
  });

  it('is laid to the right one of two changes', async () => {
    const edit = SHOP['src/parcel.ts'].replace('id: number', 'id: string').replace('open()', 'private open()');
    const { broken } = await diffOf(SHOP, { 'src/parcel.ts': edit });
    expect(broken.map(({ symbol }) => symbol.split('::')[1])).toEqual(['load', 'Till.open']);
  });

  it.each([
    [
      'a barrel and a namespace',
      "import * as all from './barrel';\nconst { load } = all;\nexport const n: number = load(1).weight;",
    ],
    [
      'a type made from a value',
      "import { load } from './barrel';\ntype P = ReturnType<typeof load>;\nexport const n: P['weight'] = 1;",
    ],
    [
      'a default value',
      "import { made } from './make';\nfunction f(p = made): void {}\nf({ weight: 1, size: 'small' });",
    ],
  ])('is found through %s', async (_, text) => {
    const files = { ...SHOP, 'src/barrel.ts': "export * from './parcel';\n", 'src/far.ts': text };
    expect(sitesOf(await diffOf(files, RETYPE))).toContain('src/far.ts:3 type');
  });

  it('is found through parameters on several lines', async () => {
    const files = {
      ...SHOP,
      'src/take.ts': "import { made } from './make';\nexport function take(\n  parcel = made,\n) {}\n",
      'src/far.ts': "import { take } from './take';\ntake({ weight: 1, size: 'small' });\n",
    };
    expect(sitesOf(await diffOf(files, RETYPE))).toContain('src/far.ts:2 type');
  });

  it.each([
    ['an import that becomes one of types', ['import { Box', 'import { type Box'], 'b.ts:2'],
    ['an import whose loss uncovers a global', [', Date }', ' }'], 'b.ts:3'],
    ['a value that is taken apart', ['= first', '= second'], 'c.ts:2'],
  ])('follows from %s', async (_, edit, place) => {
    const files = {
      'tsconfig.json': config(),
      'a.ts':
        "export class Box {}\nexport class Date { day = 1 }\nexport const first = { n: 1 }, second = { n: '' };\n",
      'b.ts': `import { Box, Date } from './a'; import { first, second } from './a';
export function box(): void { new Box(); }
export function day(): void { new Date().day; }
export const { n } = first;
`,
      'c.ts': "import { n } from './b';\nexport const m: number = n;\n",
    };
    expect((await diffOf(files, { 'b.ts': edit })).broken.map(lineOf)).toEqual([place]);
  });

  it('follows from a method of a literal in a body, which a generic function is given', async () => {
    const files = {
      'tsconfig.json': config(),
      'a.ts': `declare function queue<T>(options: { worker(task: T): void }): T;
export function start(): void {
  const made = queue({ worker(task: number) {} });
}
`,
    };
    expect(sitesOf(await diffOf(files, { 'a.ts': ['task: number', 'task: number, more: string'] }))).toEqual([
      'a.ts:3 type',
    ]);
  });

  it('follows from a global, from another import, and from the config', async () => {
    const files = {
      'tsconfig.json': config({ strict: false }),
      'env.d.ts': 'interface Window { port: number }\ndeclare const window: Window;\n',
      'a.ts': 'export const value = 1;\n',
      'b.ts': "export const value = 'one';\n",
      'pick.ts': "import { value } from './a';\nexport const picked = value;\n",
      'use.ts':
        "import { picked } from './pick';\nexport const n: number = picked;\nexport const p: number = window.port;\nexport const q: number = null;\n",
    };
    const { after, repo } = await open(files);
    for (const [edits, line] of [
      [{ 'pick.ts': ['./a', './b'] }, 2],
      [{ 'env.d.ts': ['port: number', 'port: string'] }, 3],
      [{ 'tsconfig.json': ['false', 'true'] }, 4],
    ]) {
      expect(sitesOf(await after(edits))).toEqual([`use.ts:${line} type`]);
      repo.git('checkout', '.');
    }
  });
});

describe('an error that the base has too', () => {
  const FAULTY = {
    ...SHOP,
    'src/old.ts': `import { pad } from 'not-installed';
import { load } from './parcel';
export function wrong(): string {
  return load(1).size.length;
}
export const padded = pad(load(2));
`,
  };

  it('is not reported, and hides no new one', async () => {
    expect(sitesOf(await diffOf(FAULTY, RETYPE))).toEqual(RETYPED);
  });

  it('is followed when its line or its file moves', async () => {
    const moved = `export const first = 1;\n${FAULTY['src/old.ts']}`;
    expect(sitesOf(await diffOf(FAULTY, { 'src/old.ts': undefined, 'src/new.ts': moved }))).toEqual([]);
  });

  it('leaves a use on its line in doubt', async () => {
    const { possible } = await diffOf(FAULTY, { 'src/parcel.ts': ["'large'", "'large' | 'huge'"] });
    expect(possible.map(lineOf)).toEqual(['src/old.ts:4']);
  });
});

describe('new code', () => {
  it('is broken where it does not fit', async () => {
    const text = "import { load } from './parcel';\nexport const a = load('1');\nexport const b = load(1).colour;\n";
    expect(sitesOf(await diffOf(SHOP, { 'src/new.ts': text }))).toEqual([
      'src/new.ts:2 type',
      'src/new.ts:3 undefined',
    ]);
  });

  it('is judged in a body, if it names nothing', async () => {
    const edits = { 'src/make.ts': ['return till', 'missing();\n  return till'] };
    expect(sitesOf(await diffOf(SHOP, edits))).toEqual(['src/make.ts:4 undefined']);
  });

  it('is not accused of what a package that is not installed would explain', async () => {
    const text = `import { Base, each } from 'not-installed';
interface Props extends Base { own: 1 }
export const props: Props = { own: 1, inherited: 2 };
export const all = each((item) => item);
`;
    const { broken, possible } = await diffOf(SHOP, { 'src/new.ts': text });
    expect([broken, possible.map(lineOf)]).toEqual([[], ['src/new.ts:3']]);
  });
});

it('accuses a method that takes more than its type gives, whatever package is not installed', async () => {
  const files = {
    'tsconfig.json': config(),
    'a.ts':
      "import { absent } from 'not-installed';\nexport const make = (): { go(a: 1): void } => ({\n  go(a) { absent(); },\n});\n",
  };
  expect((await diffOf(files, { 'a.ts': ['go(a) {', 'go(a, more: 2) {'] })).broken.map(lineOf)).toEqual(['a.ts:3']);
});

it.each([[[]], [['dom']]])('knows the globals of the language when `lib` is %j', async (lib) => {
  const text =
    "export const a = [' '].map((each) => each.trim() + Math.PI + document.title);\nexport const b = absent;\n";
  const { broken } = await diffOf({ 'tsconfig.json': config({ lib }), 'a.ts': 'export {};\n' }, { 'a.ts': text });
  expect(broken.map(lineOf)).toEqual(['a.ts:2']);
});

it('follows a function literal in a body whose parameter gets another type, also out of its function', async () => {
  const files = {
    'tsconfig.json': config(),
    'hook.ts': `declare function keep<T>(value: T): T;
export function useMove() {
  const move = keep((way: 'up' | 'down') => way.length);
  return { move };
}
export function local(): void {
  const turn = (side: 'left' | 'right') => side;
  turn('right');
}
`,
    'page.ts': "import { useMove } from './hook';\nuseMove().move('down');\n",
  };
  expect((await diffOf(files, { 'hook.ts': [" | 'down'", ''] })).broken.map(lineOf)).toEqual(['page.ts:2']);
  expect((await diffOf(files, { 'hook.ts': [" | 'right'", ''] })).broken.map(lineOf)).toEqual(['hook.ts:8']);
});

it('does not accuse new code of what a package in `types` that is not installed would declare', async () => {
  const files = { 'tsconfig.json': config({ types: ['runner'] }), 'a.ts': 'export {};\n' };
  const text = `declare global { namespace Runner { interface Chain { own(): Chain<Runner.Result> } } }
export const a = Runner.add(function (value) { return this ?? value; });
`;
  expect((await diffOf(files, { 'b.ts': text })).broken).toEqual([]);
});

it('breaks the uses of a renamed member of a type whose base is not installed', async () => {
  const model = `import { Row } from 'not-installed';
export class Book extends Row { isbn = ''; }
`;
  const use = "import { Book } from './model';\nexport const a = (book: Book) => book.isbn;\n";
  const files = { 'tsconfig.json': config(), 'model.ts': model, 'use.ts': use };
  const { broken } = await diffOf(files, { 'model.ts': ['isbn', 'code'] });
  expect(broken.map(lineOf)).toEqual(['use.ts:2']);
});

describe('a type that gains a base from a package that is not installed', () => {
  it('may have any member', async () => {
    const files = {
      'tsconfig.json': config(),
      'a.ts': 'export interface Props { own?: 1; title?: string }\n',
      'b.ts':
        "import type { Props } from './a';\ndeclare const props: Props;\nexport const b = { ...props }.own;\nexport const c: Props = { title: '' };\n",
    };
    const text = "import type { Base } from 'not-installed';\nexport interface Props extends Base { own?: 1 }\n";
    const { broken, possible } = await diffOf(files, { 'a.ts': text });
    expect([broken, possible.map(lineOf)]).toEqual([[], ['b.ts:4']]);
  });
});

it('does not accuse old code of lacking what the globals of an absent package would give', async () => {
  const files = {
    'tsconfig.json': config({ jsx: 'preserve' }),
    'form.tsx': 'export function Form(props: { label: string }) { return <div />; }\n',
    'page.tsx': "import { Form } from './form';\nexport const page = <Form label='a'><div /></Form>;\n",
  };
  const { broken, possible } = await diffOf(files, {
    'form.tsx': ['label: string', 'label: string; children: unknown'],
  });
  expect([broken, possible.map(lineOf)]).toEqual([[], ['page.tsx:2']]);
});

describe('doubt', () => {
  const WIDEN = { 'src/parcel.ts': ['label?: string', 'label?: string | null'] };
  const reading = (text) => `import { load } from './parcel';\n${text}\n`;

  it('gives way where the compiler accepts a use', async () => {
    const files = { ...SHOP, 'src/a.ts': reading('export const text = `${load(1).label}`;') };
    expect(await diffOf(files, WIDEN)).toMatchObject({ broken: [], complete: true });
    expect(start).toHaveBeenCalledOnce();
  });

  it('gives way in declarations that the project leaves unchecked, since nothing in them runs', async () => {
    const text = "import type { Parcel } from './parcel';\nexport type Label = Parcel['label'];\n";
    const files = { ...SHOP, 'tsconfig.json': config({ skipLibCheck: true }), 'src/a.d.ts': text };
    expect(await diffOf(files, WIDEN)).toMatchObject({ broken: [], complete: true });
  });

  it.each([
    ['any', 'a.ts', reading('export const n = (load(1) as any).label.length;')],
    ['any, taken apart', 'a.ts', reading('export function f(): void { const { label } = load(1) as any; }')],
    ['a cast', 'a.ts', reading('export const n = load(1).label as string;')],
    [
      'a silenced line',
      'a.ts',
      "import { load } from './parcel'; // @ts-ignore\nexport const n: string | undefined = load(1).label;",
    ],
    [
      'a silenced file',
      'a.ts',
      "/* */ // @ts-nocheck\nimport { load } from './parcel'; export const n = load(1).label;",
    ],
    ['unchecked JavaScript', 'a.js', reading('export const n = load(1).label;')],
    ['a component', 'a.vue', `<script setup lang="ts">${reading('const n = load(1).label;')}</script>`],
  ])('stays at %s', async (_, name, text) => {
    const { broken, possible } = await diffOf({ ...SHOP, [`src/${name}`]: text }, WIDEN);
    expect([broken, possible.map(lineOf)]).toEqual([[], [`src/${name}:2`]]);
  });

  it('stays at a string that spells a name which is gone', async () => {
    const files = { ...SHOP, 'src/a.ts': reading("export const text = Object(load(1))[String('label')];") };
    const { possible } = await diffOf(files, { 'src/parcel.ts': ['label', 'caption'] });
    expect(possible.map(lineOf)).toEqual(['src/a.ts:2']);
  });

  it('reaches a component that never names what changed', async () => {
    const text =
      '<script setup lang="ts">import { weightOf } from "./heavy";\nconst n: number = weightOf(1);\n</script>';
    expect((await diffOf({ ...SHOP, 'src/A.vue': text }, RETYPE)).possible.map(lineOf)).toEqual(['src/A.vue:2']);
  });

  it('is all there is when the compiler cannot run, until it can', async () => {
    start.mockImplementationOnce(() => {
      throw new Error('no such platform');
    });
    const { after, ask } = await open(SHOP);
    const { broken, possible } = await after(RETYPE);
    expect(broken).toEqual([]);
    expect(possible.map(({ reason }) => reason)).toContain(
      'types were not checked: the compiler could not run: no such platform',
    );
    expect(possible.map(lineOf)).toContain('src/heavy.ts:2');
    expect(sitesOf(await ask())).toEqual(RETYPED);
  });

  it('stays under a config whose base is not installed, which may be stricter', async () => {
    const files = { ...SHOP, 'tsconfig.json': '{ "extends": "@configs/strict/tsconfig.json" }' };
    const { broken, possible } = await diffOf(files, { 'src/parcel.ts': ['weight', 'weight?'] });
    expect(broken).toEqual([]);
    expect(possible.map(lineOf)).toContain('src/heavy.ts:2');
  });

  it('is all there is behind a config that no longer parses', async () => {
    const { broken, complete } = await diffOf(SHOP, { ...RETYPE, 'tsconfig.json': '{ "compilerOptions": [' });
    expect([broken, complete]).toEqual([[], false]);
  });

  it('is kept to a file with a syntax error that nothing imports', async () => {
    const files = { ...SHOP, 'tool.ts': 'export const a = 1;\n' };
    const { broken, possible } = await diffOf(files, { ...RETYPE, 'tool.ts': 'export const a = {;\n' });
    expect([sitesOf({ broken }), possible.map(lineOf)]).toEqual([RETYPED, ['tool.ts:1']]);
  });

  it('is not raised by syntax that only this version of the compiler rejects', async () => {
    const text = `import data from './data.json' assert { type: 'json' };\n${SHOP['src/parcel.ts']}`;
    expect(sitesOf(await diffOf({ ...SHOP, 'src/parcel.ts': text }, RETYPE))).toEqual(RETYPED);
  });

  it('is all there is behind a syntax error', async () => {
    const { broken, complete } = await diffOf(SHOP, { 'src/parcel.ts': ['weight: number;', 'weight: {;'] });
    expect([broken, complete]).toEqual([[], false]);
  });
});
