// In each fixture, `old` stands where the text must change and `⟨before|after⟩` where it changes in another way.
import { beforeAll, describe, expect, it } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { tempRepo } from '../support/process.ts';
import { eventually, startEditor } from './editor.ts';

const CASES = {
  'a function behind aliases': {
    'fn/a.ts': 'export function ^old() {}\nexport const table = { ⟨was|was: now⟩ }; old();\n',
    'fn/index.ts': "export { old, old as hi } from './a';\n",
    'fn/b é.ts': "\uFEFFimport { old, hi } from './index';\r\nconst face = '😀'; old(); hi();\r\n",
    'fn/c.ts': "import { hi as was } from './index';\nimport * as all from './a';\nwas(); all.old();\n",
    'fn/d.ts': "export async function f() { const { old } = await import('./a'); old(); }\n",
    'fn/e.ts': "import * as all from './a';\nexport function f() { const { ⟨was|now: was⟩ } = all; was(); }\n",
  },
  'a field in shorthands and strings': {
    'field/a.ts': 'export interface User { ^old: string }\n',
    'field/b.ts': `import type { User } from './a';
export function f(u: User) { const { ⟨was|now: was⟩ = '' } = u; return was + u['old'] + u.old; }
export const make = (was: string): User => ({ ⟨was|now: was⟩ });
export const key: keyof User = 'old';\n`,
  },
  'a key in a shorthand': {
    'key/a.ts': 'export const box = (was: number) => ({ ^⟨was|now: was⟩ });\n',
    'key/b.ts': "import { box } from './a';\nbox(1).old;\n",
  },
  'a field in a template': {
    'dj/models.py': 'from django.db import models\nclass Parcel(models.Model):\n    ^old = models.IntegerField()\n',
    'dj/views.py':
      'from django.shortcuts import render\nfrom .models import Parcel\ndef show(request, parcel: Parcel):\n    Parcel.objects.filter(old__gt=1)\n    return render(request, "parcel.html", {"parcel": parcel})\n',
    'dj/templates/parcel.html': '{{ parcel.old }}\n',
  },
  'a CommonJS export': {
    'cjs/a.js': 'function ^old() {}\nmodule.exports = { old };\n',
    'cjs/b.js': "const { old } = require('./a');\nold();\n",
  },
  'a method with its overriders': {
    'py/base.py': 'class Base:\n    def ^old(self): pass\n',
    'py/use.py':
      'from base import Base\nclass Leaf(Base):\n    def old(self): pass\ndef f(a: Base, b: Leaf):\n    a.old()\n    b.old()\n',
  },
  'a class with its constructors': {
    'java/A.java': 'class ^old { old() {} old(int a) { this(); } }\n',
    'java/B.java': 'class B { old f() { return new old(1); } }\n',
  },
  'a field of a struct': {
    'rs/src/lib.rs': 'mod b;\npub struct P { pub ^old: i32 }\n',
    'rs/Cargo.toml': '[package]\nname = "x"\n',
    'rs/src/b.rs': 'use crate::P;\nfn f(was: i32) -> i32 { let P { ⟨was|now: was⟩ } = P { ⟨was|now: was⟩ }; was }\n',
  },
  'a function with a prototype': {
    'c/a.h': 'int ^old(void);\n',
    'c/a.c': '#include "a.h"\nint old(void) { return 1; }\n',
    'c/b.c': '#include "a.h"\nint main(void) { return old(); }\n',
  },
};

const mapped = (files, change) => Object.fromEntries(Object.entries(files).map(([file, text]) => [file, change(text)]));
const spelled = (files, isRenamed) =>
  mapped(files, (text) =>
    text
      .replace('^', '')
      .replaceAll(/⟨(.*?)\|(.*?)⟩/g, isRenamed ? '$2' : '$1')
      .replaceAll(/\bold(?=\b|__)/g, isRenamed ? 'now' : 'was'),
  );
/** As an editor holds them. */
const loaded = (files) => mapped(files, (text) => text.replace('\uFEFF', ''));

const OTHERS = {
  'x/c.ts': "import { send } from 'post';\nexport interface Box { size: number }\nsend<Box>({ size: 1 });\n",
  'x/a.js':
    'export class Cart { total() {} count() {} }\nexport function sum(net) { return net + tax(); }\nexport function tax() {}\n',
  'x/b.js':
    "import { Cart as Basket } from './a';\nnew Basket().total();\nexport const f = (thing) => thing.total();\n",
};
const repo = tempRepo(Object.assign({ ...OTHERS }, ...Object.values(CASES).map((files) => spelled(files, false))), {
  git: true,
});
let editor;
beforeAll(async () => {
  editor = await startEditor(repo, { args: ['--no-daemon'] });
});

const documentOf = (text) => TextDocument.create('', '', 0, text);
const at = (file, text, offset) => ({ ...editor.doc(file), position: documentOf(text).positionAt(offset) });
function applied(files, { changes }) {
  expect(Object.keys(files).map(editor.uri)).toEqual(expect.arrayContaining(Object.keys(changes)));
  const edited = ([file, text]) => [file, TextDocument.applyEdits(documentOf(text), changes[editor.uri(file)] ?? [])];
  return Object.fromEntries(Object.entries(files).map(edited));
}
const fixesAt = ({ textDocument, position }) =>
  eventually(async () => {
    const params = { textDocument, range: { start: position, end: position }, context: { diagnostics: [] } };
    const actions = await editor.request('textDocument/codeAction', params);
    expect(actions).toHaveLength(1);
    return actions[0];
  });

describe.each(Object.entries(CASES))('%s', (_, files) => {
  const [before, after] = [loaded(spelled(files, false)), loaded(spelled(files, true))];
  const [file, marked] = Object.entries(files)[0];
  const offset = marked.indexOf('^');

  it('is renamed', async () => {
    const edit = await editor.request('textDocument/rename', { ...at(file, before[file], offset), newName: 'now' });
    expect(applied(before, edit)).toEqual(after);
  });

  // A definition stands without its prototype, and a shorthand cannot be typed over.
  if (file.endsWith('.h') || marked.includes('^⟨')) return;
  it('has its rename finished', async () => {
    const typed = `${before[file].slice(0, offset)}later${before[file].slice(offset + 3)}`;
    await editor.open(file, typed);
    const { edit } = await fixesAt(at(file, typed, offset)).finally(() => editor.close(file));
    expect(applied({ ...before, [file]: typed }, edit)).toEqual(
      mapped(after, (text) => text.replaceAll('now', 'later')),
    );
  });
});

it('finishes a rename whose import is already mended', async () => {
  const files = {
    'cjs/a.js': 'function now() {}\nmodule.exports = { now };\n',
    'cjs/b.js': "const { now } = require('./a');\nwas();\n",
  };
  for (const [file, text] of Object.entries(files)) await editor.open(file, text);
  const { edit } = await fixesAt(at('cjs/b.js', files['cjs/b.js'], files['cjs/b.js'].indexOf('was')));
  for (const file of Object.keys(files)) await editor.close(file);
  expect(applied(files, edit)['cjs/b.js']).toBe("const { now } = require('./a');\nnow();\n");
});

describe('what cannot be sure', () => {
  const on = (file, word) => at(file, OTHERS[file], OTHERS[file].indexOf(word));
  const rename = (file, word, newName) => editor.request('textDocument/rename', { ...on(file, word), newName });

  it('is left and named', async () => {
    expect(applied(OTHERS, await rename('x/a.js', 'total', 'gross'))['x/b.js']).toMatch(/gross\(\).*thing\.total/s);
    expect(editor.received('window/showMessage').at(-1).message).toContain('x/b.js:3 (receiver type unknown)');
    await editor.open('x/a.js', OTHERS['x/a.js'].replace('total', 'gross'));
    const { title } = await fixesAt(on('x/b.js', 'total')).finally(() => editor.close('x/a.js'));
    expect(title).toMatch(
      /^Finish renaming total to gross: 1 site in 1 file; 1 possible place left unchanged: x\/b.js:3/,
    );
  });

  it('is named if it is a key that may fill the member', async () => {
    await rename('x/c.ts', 'size', 'width');
    expect(editor.received('window/showMessage').at(-1).message).toContain('x/c.ts:3');
  });

  it.each([
    ['x/a.js', 'total', 'count', 'Cart.count already exists'],
    ['x/a.js', 'tax', 'net', 'would mean something else at x/a.js:2'],
    ['x/a.js', 'tax', 'a b', 'is not a name'],
    ['x/a.js', 'net', 'gross', 'no locals'],
    ['x/b.js', 'Basket()', 'Bag', 'another name for Cart'],
  ])('is refused in %s: %s to %s', (file, word, name, cause) =>
    expect(rename(file, word, name)).rejects.toThrow(cause),
  );
});
