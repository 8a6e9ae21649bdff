// New code that names what is not there, as the graph alone sees it.
import { describe, expect, it } from 'vitest';
import { diffOf } from './support.ts';

const sitesOf = async (files, edits) =>
  (await diffOf(files, edits)).broken.map(({ file, line, cause }) => `${file}:${line} ${cause}`);

/** For each language: a file that declares `gone` and `kept`, the text that takes `gone` out, and a user of NAME. */
const LANGUAGES = [
  [
    'a.js',
    'export function kept() {}\nexport function gone(a) { return [a]; }\n',
    'b.js',
    "\nimport { NAME } from './a.js';\n",
    {},
  ],
  ['a.py', 'def kept(): pass\ndef gone(a): return [a]\n', 'b.py', '\nfrom a import NAME\n', {}],
  [
    'a.go',
    'package p\nfunc kept() {}\nfunc gone(a int) {}\n',
    'b.go',
    'package p\nfunc use() { NAME(1) }\n',
    { 'go.mod': 'module m\n' },
  ],
  [
    'A.java',
    'class A { void kept() {}\nvoid gone(int a) {}\n}',
    'B.java',
    'class B {\nvoid use(A a) { a.NAME(1); } }',
    {},
  ],
  [
    'src/a.rs',
    'pub fn kept() {}\npub fn gone(a: u8) {}\n',
    'src/b.rs',
    '\nuse crate::a::NAME;\n',
    { 'Cargo.toml': '[package]\nname = "m"\n', 'src/lib.rs': 'mod a;\nmod b;\n' },
  ],
  [
    'A.cs',
    'class A { public void kept() {}\npublic void gone(int a) {}\n}',
    'B.cs',
    'class B {\nvoid Use(A a) { a.NAME(1); } }',
    {},
  ],
  ['a.h', 'void kept(void);\nvoid gone(int a);\n', 'b.c', '#include "a.h"\nvoid use(void) { NAME(1); }\n', {}],
];

describe('new code', () => {
  it.each(LANGUAGES)(
    'is broken if it names what the same change removed from %s',
    async (home, text, user, use, rest) => {
      const edits = { [home]: [/.*gone.*\n/, ''], [user]: use.replace('NAME', 'gone') };
      expect(await sitesOf({ ...rest, [home]: text, [user]: '' }, edits)).toEqual([`${user}:2 removed`]);
    },
  );

  it.each(LANGUAGES)(
    'is broken if it names what never was in %s, unless a library may have it',
    async (home, text, user, use, rest) => {
      const found = await sitesOf({ ...rest, [home]: text, [user]: '' }, { [user]: use.replace('NAME', 'never') });
      expect(found).toEqual(/\.cs?$/.test(user) ? [] : [`${user}:2 undefined`]);
    },
  );

  it('is broken if it imports a file that the same change removed, and possible if there never was one', async () => {
    const files = { 'a.js': 'export const a = 1;\n' };
    expect(await sitesOf(files, { 'a.js': undefined, 'b.js': "import './a.js';\n" })).toEqual(['b.js:1 removed']);
    const { broken, possible } = await diffOf(files, { 'b.js': "import './made.js';\n" });
    expect([broken, possible.map(({ file }) => file)]).toEqual([[], ['b.js']]);
  });

  it.each([
    ['a global of a page', { 'a.js': '' }, { 'a.js': 'widget();\n' }],
    [
      'an export that a script computes',
      { 'a.js': 'for (const k of ks) exports[k] = 1;\n' },
      { 'b.js': "import { x } from './a.js';\n" },
    ],
    ['a name that is only tried', { 'a.py': '' }, { 'a.py': 'try:\n    shell()\nexcept NameError:\n    pass\n' }],
    ['an attribute', { 'a.py': 'class A: pass\n' }, { 'b.py': 'from a import A\nA().extra\n' }],
    [
      'a package with generated parts',
      { 'go.mod': 'module m\n', 'a.go': 'package p\nvar a = made()\n' },
      { 'b.go': 'package p\nvar b = other()\n' },
    ],
    ['a generated type', { 'A.java': 'class A {}' }, { 'B.java': 'class B { Object a = new AutoValue_A(); }' }],
  ])('is not accused of %s', async (_, files, edits) => {
    expect(await sitesOf(files, edits)).toEqual([]);
  });
});

it('says how many arguments were expected and found', async () => {
  const files = { 'a.go': 'package p\nfunc f(a int) {}\nfunc g() { f(1) }\n' };
  const { broken } = await diffOf(files, { 'a.go': ['a int', 'a, b int'] });
  expect(broken).toMatchObject([
    { expected: '2', found: '1', message: expect.stringContaining('expected 2, found 1') },
  ]);
});

it('a name is not surely absent from a Python folder that an installed package may hide', async () => {
  const added = { 'src/mcp/run.py': '', 'src/agent/client.py': 'from mcp import ClientSession\n' };
  expect((await diffOf({ 'src/main.py': '' }, added)).broken).toEqual([]);
});

it('a Python annotation in quotes may name what is not imported', async () => {
  expect((await diffOf({ 'a.py': '' }, { 'a.py': 'def tune(config: "LoraConfig"): pass\n' })).broken).toEqual([]);
});
