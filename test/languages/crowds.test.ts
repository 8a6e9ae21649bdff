// Names that very many declarations share. The edges must stay in proportion, and each must still be right.
import { describe, expect, it } from 'vitest';
import { doubtAbout } from '../../server/queries/doubt/index.ts';
import { testsReaching } from '../../server/queries/flows/index.ts';
import { overriders } from '../../server/queries/overrides.ts';
import { finish } from '../../server/scheduler/task.ts';
import { edit, graphOf } from '../support/graph.ts';

const lines = (count, line) => `${Array.from({ length: count }, (_, at) => line(at)).join('\n')}\n`;
const files = (count, file) => Object.fromEntries(Array.from({ length: count }, (_, at) => file(at)));
const edgesOf = (graph, kind) =>
  graph.files().flatMap(({ path }) => graph.edgesIn(path).filter((edge) => edge.kind === kind));
const lineOf = (graph, id) => {
  const { file, start } = graph.symbol(id).decl;
  return file.facts.position(start).line;
};

const COUNT = 70;
const CARGO = { 'Cargo.toml': '[package]\nname = "a"\n' };
const impls = (count) => `${lines(count, (at) => `impl From<T${at}> for E { fn from(t: T${at}) -> E { E } }`)}
  ${lines(count, (at) => `pub struct T${at};`)}pub struct E;\nimpl E { fn show(&self) {} }\n`;

describe('a crowd of overloads', () => {
  // Line n + 1 has the overload for `Tn`, and its override is as far into the second file. `Sub` extends `T7`.
  const LANGUAGES = {
    java: [
      (at) => `int visit(T${at} t);`,
      (at) => `public int visit(T${at} t) { return 0; }`,
      (at) => `class T${at} { int go(P p) { return p.visit(this); } }`,
      'class P implements V {',
      'class Sub extends T7 { int on(P p) { return p.visit(this); } }',
    ],
    cs: [
      (at) => `int visit(T${at} t);`,
      (at) => `public int visit(T${at} t) { return 0; }`,
      (at) => `class T${at} { int go(P p) { return p.visit(this); } }`,
      'class P : V {',
      'class Sub : T7 { int on(P p) { return p.visit(this); } }',
    ],
    kt: [
      (at) => `fun visit(t: T${at}): Int`,
      (at) => `override fun visit(t: T${at}): Int = 0`,
      (at) => `open class T${at} { fun go(p: P): Int = p.visit(this) }`,
      'class P : V {',
      'class Sub : T7() { fun on(p: P): Int = p.visit(this) }',
    ],
  };

  it.each(Object.entries(LANGUAGES))('has one target for each call and override in %s', async (extension, language) => {
    const [declared, overriding, node, opening, sub] = language;
    const graph = await graphOf({
      [`V.${extension}`]: `interface V { ${lines(COUNT, declared)}}`,
      [`P.${extension}`]: `${opening} ${lines(COUNT, overriding)}}`,
      [`T.${extension}`]: `${lines(COUNT, node)}${sub}`,
    });
    const all = Array.from({ length: COUNT }, (_, at) => at + 1);
    const calls = edgesOf(graph, 'calls').filter(({ name }) => name === 'visit');
    expect(calls.map(({ to }) => lineOf(graph, to))).toEqual([...all, 8]);
    expect(calls.every(({ to }) => to.startsWith('P.'))).toBe(true);
    expect(edgesOf(graph, 'overrides').map(({ to }) => lineOf(graph, to))).toEqual(all);
  });

  it.each([
    [
      'cs',
      (at) => `static class E${at} { public static void show(this T${at} t) {} } class T${at} {}`,
      'class S : T7 { void f(T9 t) { t.show(); this.show(); } }',
    ],
    [
      'kt',
      (at) => `open class T${at}; fun T${at}.show() {}`,
      'class S : T7() { fun f(t: T9) { t.show(); this.show() } }',
    ],
    [
      'swift',
      (at) => `class T${at} {}; func show(_ t: T${at}) {}`,
      'class S: T7 { func f(t: T9) { show(t); show(self) } }',
    ],
    [
      'cpp',
      (at) => `struct T${at} {}; void operator<<(int n, T${at} t) {}`,
      'struct S : T7 {}; void f(T9 t, S s) { 1 << t; 1 << s; }',
    ],
  ])('finds the function, extension or operator for a type and of its base in %s', async (extension, line, uses) => {
    const graph = await graphOf({ [`a.${extension}`]: lines(COUNT, line) + uses });
    const calls = edgesOf(graph, 'calls').filter(({ to }) => /show|operator/.test(to));
    expect(calls.map(({ to }) => lineOf(graph, to))).toEqual([10, 8]);
  });

  it('leaves C++ a conversion where no overload names the type', async () => {
    const graph = await graphOf({
      'a.cpp': `${lines(COUNT, (at) => `struct T${at} { ${at === 3 ? 'T3(int n);' : ''} }; void show(const T${at} &t) {}`)}
        void use(T9 t) { show(t); show(1); }`,
    });
    const calls = edgesOf(graph, 'calls').filter(({ name }) => name === 'show');
    expect(calls.map(({ to }) => lineOf(graph, to))).toEqual([10, 4]);
  });

  it('has one target for each call among more than a thousand impls in Rust', async () => {
    const uses = lines(3, (at) => `fn f${at}() { E::from(T${at * 500}); }`);
    const graph = await graphOf({ ...CARGO, 'src/lib.rs': impls(1001) + uses });
    expect(edgesOf(graph, 'calls').map(({ to }) => lineOf(graph, to))).toEqual([1, 501, 1001]);
  });

  it('is possible for each of them where the argument is of no known type, and keeps the result', async () => {
    const graph = await graphOf({ ...CARGO, 'src/lib.rs': `${impls(COUNT)}fn f() { E::from(missing()).show(); }` });
    expect(edgesOf(graph, 'calls').map(({ name }) => name)).toEqual(['show']);
    for (const symbol of graph.symbolsNamed('from')) {
      const { possible } = finish(doubtAbout(graph, symbol));
      expect(possible).toContainEqual(expect.objectContaining({ name: 'from', reason: 'too complex' }));
    }
  });
});

describe('a class with a crowd of bases', () => {
  // A base has a parent and a method, and the class has all the bases and some methods.
  const LANGUAGES = {
    java: [
      (name, parent, method) => `interface ${name} ${parent && `extends ${parent}`} { void ${method}(); }`,
      (bases, methods) => `class E implements ${bases} { ${methods.map((m) => `public void ${m}() {}`).join(' ')} }`,
    ],
    cs: [
      (name, parent, method) => `interface ${name} ${parent && `: ${parent}`} { void ${method}(); }`,
      (bases, methods) => `class E : ${bases} { ${methods.map((m) => `public void ${m}() {}`).join(' ')} }`,
    ],
    kt: [
      (name, parent, method) => `interface ${name} ${parent && `: ${parent}`} {\nfun ${method}()\n}`,
      (bases, methods) => `class E : ${bases} {\n${methods.map((m) => `override fun ${m}() {}\n`).join('')}}`,
    ],
    py: [
      (name, parent, method) => `class ${name}(${parent}):\n    def ${method}(self): pass`,
      (bases, methods) =>
        `from p import *\nclass E(${bases}):\n${methods.map((m) => `    def ${m}(self): pass\n`).join('')}`,
    ],
    php: [
      (name, parent, method) => `<?php interface ${name} ${parent && `extends ${parent}`} { function ${method}(); } ?>`,
      (bases, methods) => `<?php class E implements ${bases} { ${methods.map((m) => `function ${m}() {}`).join(' ')} }`,
    ],
  };

  it.each(Object.entries(LANGUAGES))('overrides in each that has the name, in %s', async (ext, [base, heir]) => {
    const bases = (last) =>
      `${base('Root', '', 'deep')}\n${lines(COUNT, (at) => base(`P${at}`, at === 9 ? 'Root' : '', at === 69 ? last : `m${at}`))}`;
    const names = Array.from({ length: COUNT }, (_, at) => `P${at}`).join(', ');
    const overridden = (graph) =>
      edgesOf(graph, 'overrides')
        .map(({ to }) => graph.symbol(to).qualifiedName)
        .toSorted();
    const graph = await graphOf({ [`p.${ext}`]: bases('m69'), [`e.${ext}`]: heir(names, ['m3', 'deep', 'late']) });
    expect(overridden(graph)).toEqual(['P3.m3', 'Root.deep']);
    const edited = await edit(graph, { [`p.${ext}`]: bases('late') });
    expect(overridden(edited.graph)).toEqual(['P3.m3', 'P69.late', 'Root.deep']);
  });
});

it('finds the nearest member of a Swift type with a crowd of protocols, and follows an edit', async () => {
  const protocols = lines(
    COUNT,
    (at) => `protocol P${at} {}; extension P${at} { func m${at}() {} }; extension E: P${at} {}`,
  );
  const own = (name) => `class E { func ${name}() {} }\n`;
  const uses = 'func f(e: E) { e.m3(); e.m69() }\n';
  const graph = await graphOf({ 'p.swift': protocols, 'e.swift': own('m3'), 'f.swift': uses });
  const callees = (each) => edgesOf(each, 'calls').map(({ to }) => each.symbol(to).qualifiedName);
  expect(callees(graph)).toEqual(['E.m3', 'P69.m69']);
  expect(callees((await edit(graph, { 'e.swift': own('m69') })).graph)).toEqual(['P3.m3', 'E.m69']);
});

it('selects the tests of every place that hands a crowd of changed methods to a package', async () => {
  const graph = await graphOf({
    'requirements.txt': 'lib\n',
    'page.py': `class Page:\n${lines(COUNT, (at) => `    def m${at}(self): pass`)}`,
    'test_page.py': `import lib\nfrom page import Page\n${lines(3, (at) => `def test_${at}(): lib.show(Page())`)}`,
  });
  const methods = Array.from({ length: COUNT }, (_, at) => `page.py::Page.m${at}::method`);
  const selected = (ids) => finish(testsReaching(graph, ids)).possible.map(({ name }) => name);
  expect(selected(methods)).toEqual(['test_0', 'test_1', 'test_2']);
  expect(selected(methods.slice(-1))).toEqual(['test_0', 'test_1', 'test_2']);
});

describe('a crowd of identical Go interfaces', () => {
  const pkg = (at) => [
    `p${at}/p.go`,
    `package p${at}
    type Store interface { Get(key string) int; Close() error }
    type store struct{}
    func (s store) Get(key string) int { return 0 }
    func (s store) Close() error { return nil }
    func Use(s Store) int { return s.Get("") }`,
  ];
  const FILES = {
    'go.mod': 'module example\n',
    ...files(COUNT, pkg),
    'p9/p_test.go': 'package p9\nimport "testing"\nfunc TestUse(t *testing.T) { Use(nil) }\n',
  };
  const implementations = (graph) =>
    overriders(graph, 'p9/p.go::Store.Get::method').filter((id) => id.includes('::store.'));

  it('has a few edges for each, by which a call of any reaches every implementation', async () => {
    const graph = await graphOf(FILES);
    expect(edgesOf(graph, 'implements').length).toBeLessThanOrEqual(3 * COUNT);
    expect(edgesOf(graph, 'overrides').length).toBeLessThanOrEqual(6 * COUNT);
    expect(implementations(graph)).toHaveLength(COUNT);
    expect(finish(testsReaching(graph, ['p42/p.go::store.Get::method'])).tests).toMatchObject([{ name: 'TestUse' }]);
  });

  it('is none where each names a type of its own package', async () => {
    const own = (at) => [pkg(at)[0], `${pkg(at)[1].replaceAll('key string', 'key *Key')}\ntype Key struct{}`];
    const other = `package q\nimport "example/p9"\ntype S struct{}\nfunc (S) Get(*p9.Key) int { return 0 }\nfunc (S) Close() error { return nil }`;
    const graph = await graphOf({ ...FILES, ...files(COUNT, own), 'q/q.go': other });
    expect(edgesOf(graph, 'implements')).toHaveLength(COUNT + 1);
    expect(overriders(graph, 'p9/p.go::Store.Get::method')).toEqual([
      'p9/p.go::store.Get::method',
      'q/q.go::S.Get::method',
    ]);
  });

  it('is as after a clean build when the one that stands for them changes', async () => {
    const change = { 'p0/p.go': FILES['p0/p.go'].replace('Close() error }', 'Stop() error }') };
    const { graph } = await edit(await graphOf(FILES), change);
    const pairs = (each) => edgesOf(each, 'overrides').map(({ from, to }) => `${from} ${to}`);
    expect(pairs(graph)).toEqual(pairs(await graphOf({ ...FILES, ...change })));
    expect(implementations(graph)).toHaveLength(COUNT);
  });
});
