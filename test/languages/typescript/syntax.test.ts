import { describe, expect, it } from 'vitest';
import { check, load } from '../../support/fixture.ts';

const LIB = `//- lib.ts
export interface Box<T> { «=item»item: T }
export declare function make<T>(value?: T): Box<T>;
export declare const box: Box<string>;
`;
const IMPORT = `import { box, make, type Box } from './lib';`;

describe('what the grammar rejects or misreads', () => {
  it.each([
    [
      'export type *',
      `export type * from './lib';\nimport type { Box as B } from './main';\nlet b: B<1>; b.«item»item;`,
    ],
    ['export type * as', `export type * as lib from './lib';\nbox.«item»item;`],
    ['variance', `interface Cell<in out T, out U> { box: Box<T> }\nlet c: Cell<1, 2>; c.box.«item»item;`],
    ['a generic import type', `let b: import('./lib').Box<string>; b.«item»item;`],
    ['typeof import as a type argument', `declare function f<T>(): T;\nf<typeof import('./lib')>().box.«item»item;`],
    [
      'signatures with no semicolons',
      `interface F {\n  <A>(a: A): Box<A>\n  // two\n  <A, B>(a: A, b: B): Box<B>\n}\nlet f: F; f(1, 2).«item»item;`,
    ],
    ['import defer', `import defer * as lib from './lib';\nlib.box.«item»item;`],
    ['static accessor', `class A { static accessor b = box; }\nA.b.«item»item;`],
    [
      'attributes on a re-export',
      `export { default as data } from './data.json' with { type: 'json' };\nbox.«item»item;`,
    ],
    ['await before type arguments', `declare function f<T>(): Promise<Box<T>>;\n(await f<string>()).«item»item;`],
    ['! before type arguments', `declare function f<T>(value: T): boolean;\n!f<Box<1>>({ «item»item: 1 });`],
    ['! inside a condition', `declare const a: boolean;\na && box!.«item»item;`],
    ['using', `function f() { using a = make(); await using b = make(); return [a.«item»item, b.«item»item]; }`],
  ])('%s', (_, code) => check(`${LIB}//- main.ts\n${IMPORT}\n${code}`));

  it('a bare & in JSX', () =>
    check(`${LIB}//- main.tsx\n${IMPORT}\nconst a = <a href="?a=1&b=2">Q&A & more {box.«item»item}</a>;`));

  it('a tagged template with type arguments', () =>
    check(`
      //- main.ts
      interface «=Row»Row {}
      declare function «=sql»sql<T>(text: unknown): T;
      const row = «sql»sql<«Row»Row>\`select 1\`;
    `));

  it('Flow annotations in JavaScript', () =>
    check(`${LIB}//- main.js\n${IMPORT}\nfunction f(b: Box<string>): void { b.«item»item; }`));

  it.each([
    ['calls', `make()${'.item'.repeat(700)};`],
    ['conditions', `const a = ${'box && '.repeat(1200)}box;`],
    ['branches', `${'if (box) {} else '.repeat(600)}{}`],
    ['callbacks', `${'make(() => '.repeat(140)}1${')'.repeat(140)};`],
    ['comments before damage', `type A = B\n${'/* a */ '.repeat(200)}\nconst = ;`],
  ])('survives a long chain of %s', async (_, code) => {
    const { graph, id } = await load(`${LIB}//- main.ts\n${IMPORT}\nbox.item;\n${code}`);
    expect(graph.incoming(id('item')).map(({ start }) => start)).toContain(IMPORT.length + 5);
  });

  it('skips a file whose scopes nest too deeply', async () => {
    const { graph } = await load(`//- main.ts\n${'f(() => '.repeat(400)}1${')'.repeat(400)};`);
    expect(graph.entries.get('main.ts').input.reason).toBe('more than 150 nested scopes');
  });

  it('loses only what is damaged', () =>
    check(
      `${LIB}//- main.ts\n${IMPORT}\nexport function a() { const = ; return box.«item»item; }\nexport const b = () => make().«item»item;`,
      { damaged: ['main.ts'] },
    ));
});
