import { describe, expect, it } from 'vitest';
import { finish } from '../../server/scheduler/task.ts';
import { reachedByTests, testsReaching } from '../../server/queries/flows/index.ts';
import { testsOfChange, testsOfSymbol } from '../../server/queries/flows/selection.ts';
import { load } from '../support/fixture.ts';
import { edit } from '../support/graph.ts';
import { nameOf } from './support.ts';

/** Also checks, for every symbol, that the walk from the tests agrees with the walk towards them. */
async function reach(fixture) {
  const { graph, id } = await load(fixture);
  const isReached = finish(reachedByTests(graph));
  for (const symbol of graph.files().flatMap((file) => graph.symbolsIn(file.path))) {
    expect(isReached(symbol.id), symbol.id).toBe(finish(testsReaching(graph, [symbol.id])).tests.length > 0);
  }
  return finish(testsOfSymbol(graph, id('x')));
}

const names = (tests) => tests.map((test) => test.name);

describe('tests', () => {
  it('are listed nearest first, through helpers, with the way there', async () => {
    const { tests, complete } = await reach(`
      //- a.ts
      export function «=x»inner() {}
      export function outer() { inner(); }
      export function other() {}
      //- a.test.ts
      import { inner, outer, other } from './a';
      function helper() { outer(); }
      it('far', () => { helper(); });
      it('near', () => { inner(); });
      it('unrelated', () => { other(); });
    `);
    expect(tests.map(({ name, distance, line, via }) => [name, distance, line, via.map(nameOf)])).toEqual([
      ['near', 1, 4, ['inner']],
      ['far', 3, 3, ['helper', 'outer', 'inner']],
    ]);
    expect(complete).toBe(true);
  });

  it.each([
    ['a callback', 'export function api() { [1].map(target); }', 'lib.api()'],
    ['a table', 'const table = [target];\nexport function api() { table[0](); }', 'lib.api()'],
    ['a constructor', 'export class A { constructor() { target(); } }', 'new lib.A()'],
    ['an inherited constructor', 'class B { constructor() { target(); } }\nexport class A extends B {}', 'new lib.A()'],
    ['a field initializer', 'export class A { private x = target(); }', 'new lib.A()'],
    ['a getter', 'export class A { get x() { return target(); } }', 'new lib.A().x'],
    ['a method that the runtime calls', 'export class A { toString() { return target(); } }', 'String(new lib.A())'],
    [
      'dispatch',
      'interface I { m(): void }\nclass A implements I { m() { target(); } }\nexport function api(i: I) { i.m(); }',
      'lib.api(undefined!)',
    ],
    [
      'an inline handler',
      `import app from 'app';\nexport function api() { app.get('/', () => target()); }`,
      'lib.api()',
    ],
  ])('reach through %s', async (_, code, use) => {
    const { tests } = await reach(
      `//- lib.ts\nfunction «=x»target() { return ''; }\nexport function other() {}\n${code}\n` +
        `//- lib.test.ts\nimport * as lib from './lib';\nit('yes', () => { ${use}; });\nit('no', () => { lib.other(); });`,
    );
    expect(names(tests)).toEqual(['yes']);
  });

  it('reach what runs when a module is loaded, but not what a variable only holds', async () => {
    const fixture = (code) => `
      //- lib.ts
      function «=x»target() {}
      ${code}
      export function other() {}
      //- barrel.ts
      export * from './lib';
      //- a.test.ts
      import { other } from './barrel';
      it('loads', () => { other(); });
    `;
    expect(names((await reach(fixture('target();'))).tests)).toEqual(['loads']);
    expect(names((await reach(fixture('const value = target();'))).tests)).toEqual(['loads']);
    expect((await reach(fixture('const later = [() => target()];'))).tests).toEqual([]);
    expect((await reach(fixture('export { target };'))).tests).toEqual([]);
    expect((await reach(fixture('export default target;'))).tests).toEqual([]);
  });

  it('reach what their set-up does', async () => {
    const { tests } = await reach(`
      //- lib.ts
      export function «=x»target() {}
      //- a.test.ts
      import { target } from './lib';
      beforeEach(() => target());
      it('one', () => {});
      it('two', () => {});
    `);
    expect(names(tests)).toEqual(['one', 'two']);
  });

  it('do not reach a method by using its class', async () => {
    const { tests } = await reach(`
      //- lib.ts
      export class A { used() {} «=x»unused() {} }
      //- a.test.ts
      import { A } from './lib';
      it('one', () => { new A().used(); });
    `);
    expect(tests).toEqual([]);
  });

  it('include a test file that has no test case', async () => {
    const { tests } = await reach(`
      //- lib.ts
      export function «=x»target() {}
      //- lib.test.ts
      import { target } from './lib';
      target();
    `);
    expect(tests).toMatchObject([{ kind: 'module', file: 'lib.test.ts', distance: 1 }]);
  });

  it('are only possible behind a site that could not be bound', async () => {
    const answer = await reach(`
      //- lib.ts
      export class A { «=x»save() {} }
      export function api(anything) { anything.save(); }
      //- a.test.ts
      import { api } from './lib';
      it('maybe', () => { api(1); });
    `);
    expect(answer).toMatchObject({ tests: [], possible: [{ name: 'maybe', distance: 2 }], complete: false });
  });

  it('are only possible behind a call by computed name', async () => {
    const answer = await reach(`
      //- lib.ts
      class Machine { «=x»start() {} }
      export function run(state: string) { const machine = new Machine(); machine[state](); }
      //- a.test.ts
      import { run } from './lib';
      it('maybe', () => { run('start'); });
    `);
    expect(answer).toMatchObject({ tests: [], possible: [{ name: 'maybe' }], complete: false });
  });

  it('may be incomplete when a file is damaged', async () => {
    const answer = await reach(
      `//- lib.ts\nexport function «=x»target() {}\n//- a.test.ts\nit('a', () => { @@ ) target ( });`,
    );
    expect(answer).toMatchObject({ complete: false, files: ['a.test.ts'] });
    expect(answer.doubts).toContain('a.test.ts: could not be parsed at line 1');
  });

  it('reach C++ code through the set-up of a fixture', async () => {
    const { tests } = await reach(`
      //- lib.h
      inline void «=x»target() {}
      //- lib_test.cc
      #include <gtest/gtest.h>
      #include "lib.h"
      class Suite : public testing::Test { void SetUp() override { target(); } };
      TEST_F(Suite, Prepared) {}
      TEST(Other, Unrelated) {}
    `);
    expect(names(tests)).toEqual([expect.stringContaining('Prepared')]);
  });

  it('reach Go code through interfaces, init and TestMain', async () => {
    const fixture = (code) => `
      //- go.mod
      module example.com/m
      //- p/target.go
      package p
      func «=x»target() {}
      //- p/code.go
      package p
      ${code}
      //- p/p_test.go
      package p
      import "testing"
      func TestOne(t *testing.T) { use() }
    `;
    const found = async (code) => names((await reach(fixture(code))).tests);
    const viaInterface = `type I interface { Run() }; type a struct{}; func (a) Run() { target() }
      func use() { var i I = a{}; i.Run() }`;
    expect(await found(viaInterface)).toEqual(['TestOne']);
    expect(await found('func use() {}\n//- p/init.go\npackage p\nfunc init() { target() }')).toEqual(['TestOne']);
    const main =
      'func use() {}\n//- p/main_test.go\npackage p\nimport "testing"\nfunc TestMain(m *testing.M) { target() }';
    expect(await found(main)).toEqual(['TestOne']);
    expect(await found('func use() {}')).toEqual([]);
  });
});

describe('the tests of a change', () => {
  const FIXTURE = `
    //- lib.ts
    export function old() {}
    export function «=lonely»lonely() {}
    //- lib.test.ts
    import { old } from './lib';
    it('uses old', () => { old(); });
  `;

  it('include those that reached a symbol that is gone, and list what no test reaches', async () => {
    const { graph: base, id } = await load(FIXTURE);
    const { graph: head } = await edit(base, { 'lib.ts': 'export function lonely() { return 1; }' });
    const answer = finish(
      testsOfChange({
        base,
        head,
        edited: ['lib.ts'],
        listed: [{ path: 'README.md', change: 'added' }],
        changes: [{ symbol: id('lonely') }],
      }),
    );
    expect(answer).toMatchObject({ files: ['lib.test.ts'], unreached: [{ name: 'lonely' }], complete: true });
  });

  it('may be incomplete when data changed', async () => {
    const { graph } = await load(FIXTURE);
    const answer = finish(
      testsOfChange({
        base: graph,
        head: graph,
        edited: [],
        listed: [{ path: 'data.json', change: 'added' }],
        changes: [],
      }),
    );
    expect(answer).toMatchObject({ complete: false, doubts: [expect.stringContaining('data.json')] });
  });
});
