// What no-orphans reports, spares and doubts; and independence among the matches of one glob.
import { stringify } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { parseConfig } from '../../server/config/config.ts';
import { check } from '../../server/gates/rules/check.ts';
import { finish } from '../../server/scheduler/task.ts';
import { graphOf } from '../support/graph.ts';

async function judge(rule, files) {
  const config = parseConfig(stringify({ rule: [{ name: 'r', ...rule }] }));
  const [{ violations, possible }] = finish(check(config, await graphOf(files))).rules;
  return { found: violations.map(({ message }) => message), doubts: possible.map(({ reason }) => reason) };
}

const orphans = (files, options = {}) => judge({ kind: 'no-orphans', ...options }, files);
const unused = async (files) => (await orphans(files)).found.map((message) => message.replace('nothing uses ', ''));

describe('no-orphans spares what a framework loads', () => {
  const NEXT = {
    'app/layout.tsx': 'export default function Layout() {}\nexport const dynamic = 1;\nexport const stray = 1;\n',
    'app/api/route.ts': "export { serve as POST } from '../../serve';\n",
    'app/card.tsx': 'export default function Card() {}\n',
    'serve.ts': 'export const serve = 1;\n',
  };

  it('by file and name, where the framework is in use', async () => {
    const manifest = { 'package.json': '{ "dependencies": { "next": "15" } }' };
    expect(await orphans({ ...NEXT, ...manifest })).toEqual({
      found: ['nothing uses Card', 'nothing uses stray'],
      doubts: [],
    });
    expect(await unused(NEXT)).toEqual(expect.arrayContaining(['Layout', 'dynamic']));
  });

  it('as the entry of a package, by its source', async () => {
    const files = {
      'package.json': '{ "exports": { ".": "./dist/index.js" } }',
      'src/index.ts': "export * from './cart';\n",
      'src/cart.ts': 'export class Cart { add() {} private idle() {} }\n',
      'src/old.ts': 'export function old() {}\n',
    };
    expect(await unused(files)).toEqual(['Cart.idle', 'old']);
  });

  it('and the targets of for, with and except at the top of a Python file', async () => {
    const text =
      'for at, item in []: pass\nwith open("a") as handle: pass\ntry: pass\nexcept OSError as error: pass\nidle = 1\n';
    expect(await unused({ 'script.py': text })).toEqual(['idle']);
  });

  it('in Django', async () => {
    const files = {
      'site/settings.py': 'import django\nDEBUG = True\nBACKENDS = ["shop.auth.Backend"]\nstray = 1\n',
      'shop/auth.py': 'class Backend:\n    def authenticate(self): pass\ndef old(): pass\n',
      'shop/management/commands/sweep.py': 'class Command:\n    help = ""\n    def handle(self): pass\n',
    };
    expect(await unused(files)).toEqual(['old', 'stray']);
  });

  it('beside the internal packages of a Go module', async () => {
    const files = { 'go.mod': 'module shop\n', 'client/a.go': 'package client\nfunc New() {}\nfunc old() {}\n' };
    expect(await unused(files)).toEqual(['New', 'old']);
    expect(await unused({ ...files, 'internal/db/a.go': 'package db\nfunc Open() {}\n' })).toEqual(['old', 'Open']);
  });

  it('by a base that another part of the class has', async () => {
    const files = {
      'First.Designer.cs': 'partial class First { }\n',
      'First.cs': 'partial class First : Migration { protected override void Up() {} }\n',
    };
    expect(await unused(files)).toEqual([]);
  });

  it('in Spring', async () => {
    const files = {
      'Web.java': '@Configuration class Web { @InitBinder void bind() {} private void old() {} }\n',
      'Old.java': '@Deprecated class Old {}\n',
    };
    expect(await unused(files)).toEqual(['Old', 'Web.old']);
  });
});

describe('no-orphans doubts', () => {
  it('the keys of a result, unless each caller takes it apart', async () => {
    const code = 'export {};\nfunction make() { return { a() {}, b() {} }; }\nconst { a } = make();\nconsole.log(a);\n';
    expect(await unused({ 'a.ts': code })).toEqual(['make.b']);
    expect(await unused({ 'a.ts': `${code}console.log(make());` })).toEqual([]);
  });

  it.each([
    ['A.java', 'enum Kind { A, B }\nclass A { public static void main(String[] a) { Kind.valueOf(a[0]); } }', []],
    ['A.java', 'enum Kind { A, B }\nclass A { public static void main(String[] a) { Kind.A.name(); } }', ['Kind.B']],
    ['a.go', 'package main\nconst (\n Low = iota\n Mid\n)\nconst old = 1\n//export Back\nfunc Back() {}\n', ['old']],
    ['a.ts', "export {};\nclass El extends HTMLElement { static observedAttributes = []; }\ndefine('x-el', El);", []],
  ])('what a runtime finds in %s', async (path, code, names) => {
    expect(await unused({ [path]: code })).toEqual(names);
  });

  const HEALTH = 'package main\nimport "example.com/rpc"\ntype health struct{}\nfunc (*health) Check() {}\n';
  it.each([
    ['a.go', `${HEALTH}func main() { h := new(health); rpc.Register(h) }`, []],
    ['a.go', `${HEALTH}func main() { h := new(health); rpc.Register(1); _ = h }`, ['health.Check']],
    ['a.ts', "import { add } from 'kit';\nclass A { hook() {} start() { add(this); } }\nnew A().start();", []],
    [
      'a.py',
      'import kit\nclass A:\n def start(self): kit.add(self)\nclass B(A):\n def hook(self): pass\nB().start()',
      [],
    ],
    ['a.py', 'import kit\nclass A: pass\nclass B(A):\n def hook(self): pass\nkit.add(A())\nB()', ['B.hook']],
  ])('the idle methods of what a package is given in %s', async (path, code, names) => {
    expect(await unused({ [path]: code })).toEqual(names);
  });

  it.each([
    ['&point{1, 2}', []],
    ['[]*point{\n// The first.\n{1, 2},\n}', []],
    ['map[string]point{"a": {1, 2}}', []],
    ['point{x: 1}', ['point.y']],
    ['[]point{{x: 1}}', ['point.y']],
    ['point{}', ['point.x', 'point.y']],
  ])('the fields that %j gives by position', async (literal, names) => {
    const code = `package main\ntype point struct{ x, y int }\nfunc main() { println(${literal}) }`;
    expect(await unused({ 'a.go': code })).toEqual(names);
  });

  it('nothing for the base that every class has', async () => {
    expect(await unused({ 'a.py': 'class A(object):\n def idle(self): pass\nA()' })).toEqual(['A.idle']);
  });

  it('a handler that a deployment names', async () => {
    const files = {
      'src/fn.ts': 'export const create = 1;\nexport const old = 1;\n',
      'serverless.yml': 'functions:\n  a:\n    handler: src/fn.create\n',
    };
    expect(await unused(files)).toEqual(['old']);
  });

  it("a bean's method that an annotation calls", async () => {
    const files = {
      'Guard.java': '@Service class Guard { public boolean allows() { return true; } public void old() {} }\n',
      'Web.java': '@Controller class Web { @PreAuthorize("@guard.allows()") void get() {} }\n',
    };
    expect(await unused(files)).toEqual(['Guard.old']);
  });

  it('the keys of a table that is read whole, once', async () => {
    const code =
      'const labels = { a: 1, b: 2 };\nconst sizes = { s: 1, m: 2 };\nconsole.log(labels[pick()], sizes.s);\n';
    expect(await orphans({ 'a.ts': `export {};\n${code}` })).toEqual({
      found: ['nothing uses sizes.m'],
      doubts: ['labels.a and 1 more may be used (labels is used whole)'],
    });
  });

  it.each([
    ["import * as all from './rules/flat';\nconsole.log(all);", []],
    ["import * as all from './rules/flat';\nconsole.log(all.other);", ['flat']],
    ["console.log(require('./rules/flat').other);", ['flat']],
    ["const { other } = await import('./rules/flat');\nconsole.log(other);", ['flat']],
    ["import('./rules/flat').then(console.log);", []],
    ["console.log(import.meta.glob('./rules/*.ts'));", []],
    ["console.log(import.meta.glob('./other/*.ts'));", ['flat', 'other']],
  ])('the exports of a module that is a value: %s', async (code, names) => {
    const files = { 'rules/flat.ts': 'export const flat = 1;\nexport const other = 2;\n', 'main.ts': code };
    expect(await unused(files)).toEqual(names);
  });
});

describe('an export', () => {
  const FILES = {
    'lib/cart.ts': `export interface Cart {}
export const rate = 1;
export const total = (cart: Cart) => rate;
export function passed() {}
const Card = () => 1;
Card.displayName = 'Card';
export { Card };
`,
    'lib/index.ts': "import { Card } from './cart';\nexport { Card };\nexport { total, passed } from './cart';\n",
    'main.ts': "import { total } from './lib';\ntotal({});\n",
    'main.test.ts': "vi.mock('./lib/cart');\n",
  };
  it('is not what the default export only takes its type from', async () => {
    const files = {
      'card.ts': 'const Card = () => 1;\nexport default wrap(Card) as typeof Card;\n',
      'main.ts': "import Card from './card';\nCard();\n",
    };
    expect(await orphans(files)).toEqual({ found: [], doubts: [] });
  });

  const UNUSED = ['nothing uses passed', 'nothing uses Card'];
  const ALL = ['rate is exported, and only its own file uses it', ...UNUSED];

  it.each([
    [{}, ALL],
    [{ exports: false }, UNUSED],
    [{ severity: 'error' }, UNUSED],
    [{ severity: 'error', exports: true }, ALL],
  ])('is reported if no other file uses it: %o', async (options, found) => {
    expect(await orphans(FILES, options)).toEqual({ found, doubts: [] });
  });
});

describe('independence', () => {
  const FEATURES = {
    'src/features/index.ts': "export * from './cart/view';\n",
    'src/features/cart/view.ts': "import './model/sum';\nimport '../pay/card';\nimport '../../shared/log';\n",
    'src/features/cart/model/sum.ts': 'export {};\n',
    'src/features/pay/card.ts': 'export {};\n',
    'src/shared/log.ts': 'export {};\n',
  };
  const joins = async (modules) =>
    (await judge({ kind: 'independence', modules }, FEATURES)).found.map((message) => message.split('joins ')[1]);

  it.each([['src/features/*'], [['src/features/*']], [['src/features/*/**']]])(
    'takes each match of %j for a module',
    async (modules) => {
      expect(await joins(modules)).toEqual(['src/features/cart to src/features/pay']);
    },
  );

  it('sets the matches against other entries too', async () => {
    expect(await joins(['src/features/*/**', 'src/shared'])).toEqual([
      'src/features/cart to src/features/pay',
      'src/features/cart to src/shared',
    ]);
  });

  it('needs more than one module', () => {
    const config = stringify({ rule: [{ name: 'r', kind: 'independence', modules: ['src/shared'] }] });
    expect(() => parseConfig(config)).toThrow('needs at least two entries');
  });
});
