import { describe, expect, it } from 'vitest';
import { securityMatcher } from '../../server/queries/flows/security.ts';
import { flowsIn, nameOf } from './support.ts';

/** `f0` calls `f1` and so on, with `perFile` functions in each file. */
function chain(length, perFile = length) {
  let fixture = '';
  for (let index = 0; index < length; index++) {
    const next = index - (index % perFile) + perFile;
    if (index % perFile === 0)
      fixture += `//- m${index}.ts\n${next < length ? `import { f${next} } from './m${next}';\n` : ''}`;
    fixture += `export function f${index}() { ${index + 1 < length ? `f${index + 1}();` : ''} }\n`;
  }
  return fixture;
}

describe('criticality', () => {
  it('is the weighted sum of five factors', async () => {
    const flows = await flowsIn(`
      //- api.ts
      import { checkPassword } from './check';
      import { save } from './store';
      export function submit() { checkPassword(); save(); }
      //- check.ts
      import { compare } from 'bcrypt';
      export function checkPassword() { compare('a', 'b'); compare('c', 'd'); JSON.parse('1'); }
      //- store.ts
      import { insert } from 'db';
      export function save() { write(); }
      function write() { insert(); [1].map(String); }
      //- store.test.ts
      import { save } from './store';
      it('saves', () => { save(); });
    `);
    expect(flows).toHaveLength(1);
    expect(flows[0]).toMatchObject({ name: 'submit', entryPoint: 'api.ts::submit::function' });
    expect(flows[0]).toMatchObject({ depth: 2, nodeCount: 4, fileCount: 3 });
    expect(flows[0].path.map(nameOf)).toEqual(['submit', 'checkPassword', 'save', 'write']);
    expect(flows[0].factors).toEqual({
      fileSpread: (3 - 1) / 4,
      security: 1 / 4,
      externalCalls: 2 / 5,
      testGap: 1 - 1 / 4,
      depth: 2 / 10,
    });
    // 0.30 × 0.5 + 0.25 × 0.25 + 0.20 × 0.4 + 0.15 × 0.75 + 0.10 × 0.2
    expect(flows[0].criticality).toBe(0.425);
  });

  it('caps each factor at 1', async () => {
    const external = `import * as x from 'x';\nexport function f11() { x.a(); x.b(); x.c(); x.d(); x.e(); x.f(); }`;
    const [flow] = await flowsIn(chain(12, 2).replace('export function f11() {  }', external));
    expect(flow).toMatchObject({ depth: 11, fileCount: 6 });
    expect(flow.factors).toEqual({ fileSpread: 1, security: 0, externalCalls: 1, testGap: 1, depth: 1 });
    expect(flow.criticality).toBe(0.75);
  });

  it('is rounded to four places', async () => {
    const [flow] = await flowsIn(
      `//- a.ts\nexport function a() { b(); login(); }\nfunction b() {}\nfunction login() {}`,
    );
    // 0.25 / 3 + 0.15 + 0.01
    expect(flow.criticality).toBe(0.2433);
  });

  it('looks for security words in the container and the name, not the path', async () => {
    const [flow] = await flowsIn(`
      //- auth/session.ts
      class TokenStore { static get() {} }
      function assign() {}
      export function author() { assign(); TokenStore.get(); }
    `);
    expect(flow.factors.security).toBe(0.3333);
  });

  it('does not count a decorator as a call', async () => {
    const [flow] = await flowsIn(`
      //- a.ts
      import { Body, Controller, Post } from '@nestjs/common';
      @Controller() export class A { @Post() create(@Body() body: string) { work(); } }
      function work() {}
    `);
    expect(flow.factors.externalCalls).toBe(0);
  });

  it('breaks ties by id', async () => {
    const flows = await flowsIn(`
      //- b.ts
      export function z() { leaf(); }
      export function y() { leaf(); }
      function leaf() {}
      //- a.ts
      export function z() { leaf(); }
      export function y() { hash(); }
      function leaf() {}
      function hash() {}
    `);
    expect(flows.map((flow) => [flow.entryPoint, flow.criticality])).toEqual([
      ['a.ts::y::function', 0.285],
      ['a.ts::z::function', 0.16],
      ['b.ts::y::function', 0.16],
      ['b.ts::z::function', 0.16],
    ]);
  });
});

describe('a flow', () => {
  it('stops at depth 15', async () => {
    const [flow, ...others] = await flowsIn(chain(20));
    expect(flow).toMatchObject({ depth: 15, nodeCount: 16 });
    expect(nameOf(flow.path.at(-1))).toBe('f15');
    expect(others).toEqual([]);
  });

  it('has each node of a cycle or a diamond once, at its least depth', async () => {
    const [flow] = await flowsIn(`
      //- a.ts
      export function main() { a(); b(); }
      function a() { b(); c(); a(); }
      function b() { c(); }
      function c() { main(); }
    `);
    expect(flow.path.map(nameOf)).toEqual(['main', 'a', 'b', 'c']);
    expect(flow.depth).toBe(2);
  });

  it('is dropped when it has one node', async () => {
    expect(await flowsIn(`//- a.ts\nimport { x } from 'x';\nexport function main() { x(); main(); }`)).toEqual([]);
  });

  it('follows constructions and dispatch, but not into test doubles or from super', async () => {
    const flows = await flowsIn(
      `
      //- a.ts
      export interface Store { put(): void }
      class Base implements Store { put() {} }
      class Disk extends Base { put() { super.put(); } }
      class Net extends Base { put() {} }
      class Log { constructor() { open(); } }
      function open() {}
      export function any(store: Store) { store.put(); }
      export function disk(store: Disk) { store.put(); new Log(); }
      //- a.test.ts
      import type { Store } from './a';
      class Fake implements Store { put() {} }
    `,
      { tree: true },
    );
    const steps = (name) => flows.find((flow) => flow.name === name).steps;
    expect(flows.map((flow) => flow.name).toSorted()).toEqual(['any', 'disk']);
    expect(steps('any').map(({ name, parent, dispatch }) => [name, parent, dispatch])).toEqual([
      ['any', -1, false],
      ['Store.put', 0, false],
      ['Base.put', 0, true],
      ['Disk.put', 0, true],
      ['Net.put', 0, true],
    ]);
    expect(
      steps('disk')
        .map(({ name }) => name)
        .toSorted(),
    ).toEqual(['Base.put', 'Disk.put', 'Log', 'Log.constructor', 'disk', 'open']);
  });

  it('counts the files of definitions, not of prototypes', async () => {
    const [flow] = await flowsIn(`
      //- api.h
      void first(void);
      void second(void);
      //- first.c
      #include "api.h"
      void first(void) { second(); }
      //- second.c
      #include "api.h"
      void second(void) {}
    `);
    expect(flow).toMatchObject({ name: 'first', file: 'first.c', nodeCount: 2, fileCount: 2 });
  });

  it('is found by the files that it touches, up to the depth cap', async () => {
    expect(await flowsIn(chain(17, 1), { touching: ['m15.ts'] })).toHaveLength(1);
    expect(await flowsIn(chain(17, 1), { touching: ['m16.ts'] })).toEqual([]);
  });

  it('starts at a test only on request', async () => {
    const fixture = `//- a.ts\nexport function f() {}\n//- a.test.ts\nimport { f } from './a';\nit('works', () => f());`;
    expect(await flowsIn(fixture)).toEqual([]);
    expect(await flowsIn(fixture, { includeTests: true })).toMatchObject([{ name: 'works', rule: 'test' }]);
  });
});

describe('security words', () => {
  const matches = securityMatcher(['payment']);

  it.each(
    `authenticate tokens AuthService.run verifyJWT verified HTTPServer parse_sql_text runQueries signed isAuthorized
     validation Validator encryption sanitizing connections OAuth2 sha256Hash payments`.split(/\s+/),
  )('include %s', (name) => expect(matches(name)).toBe(true));

  it.each('assign author authors design signal hashtag script tokenizer secretary invalidate'.split(' '))(
    'leave out %s',
    (name) => expect(matches(name)).toBe(false),
  );
});
