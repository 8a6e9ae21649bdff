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
    ['using with a type', `function f() { using a: Box<1> = make(), b = box; return [a.«item»item, b.«item»item]; }`],
    ['using in a loop', `async function f() { for (await using a of [box]) a.«item»item; }`],
    ['using as a name', `function using(using: Box<1>) { return using; }\nusing(make()).«item»item;`],
    ['abstract as a name', `interface P { abstract: Box<1> }\nlet abstract: P; abstract.abstract.«item»item;`],
    ['type as a type', `type F<type> = (type extends 1 ? Box<1> : never);\nlet f: F<1>; f.«item»item;`],
    ['keywords as labels', `let t: [string: Box<1>, new?: 1]; t[0].«item»item;`],
    ['in with no semicolon before it', `interface P {\n  a: 1\n  in: Box<1>\n}\nlet p: P; p.in.«item»item;`],
    ['a name that starts with in', `interface P {\n  a: 1\n  in_box: Box<1>\n}\nlet p: P; p.in_box.«item»item;`],
    ['Promise.try', `(await Promise.try(() => box)).«item»item;`],
    ['variance after a comment', `interface C</** a */\n out t extends 1> { b: Box<t> }\nlet c: C<1>; c.b.«item»item;`],
    ['an import type after another operand', `let b: null | import('./lib').Box<1>[]; b![0].«item»item;`],
    ['an import type with attributes', `let b: import('./lib', { with: { a: 'b' } }).Box<1>; b.«item»item;`],
    ['a pattern in a function type', `let f: ({ a }?: { a: 1 }) => Box<1>; f().«item»item;`],
    ['a space in a mapped type', `let m: { [K in keyof Box<1>]? : 1 }; m.«item»item;`],
    ['an escape in a template type', 'type T = `a \\`${string}\\``;\nbox.«item»item;'],
    ['keyof readonly', `type K = keyof readonly 1[];\nbox.«item»item;`],
    ['export import', `export import lib = require('./lib');\nlib.box.«item»item;`],
    ['import.defer', `(await import.defer('./lib')).box.«item»item;`],
  ])('%s', (_, code) => check(`${LIB}//- main.ts\n${IMPORT}\n${code}`));

  it('a bare & in JSX', () =>
    check(`${LIB}//- main.tsx\n${IMPORT}\nconst a = <a href="?a=1&b=2">Q&A & more {box.«item»item}</a>;`));

  it('a tagged template with type arguments', () =>
    check(`
      //- main.ts
      interface «=Row»Row { «=total»total: number }
      declare function «=sql»sql<T>(text: unknown, ...fills: ((row: T) => unknown)[]): T;
      «sql»sql<«Row»Row>\`select 1\`.«total»total;
      «sql»sql<{ rows: «Row»Row[] }>\`a \${(each) => each.rows[0].«total»total} b\`;
      const markup = \`a<b>\`;
    `));

  it('declaration files', () =>
    check(`
      //- meters.d.ts
      declare module 'meters' {
        global { interface Meter { «=level»level: number } }
      }
      //- make.d.ts
      export default function (): Meter;
      //- main.ts
      import make from './make';
      make().«level»level;
    `));

  it('a change inside repaired code is a change', async () => {
    const hashOf = async (code) => {
      const { graph } = await load(`//- main.ts\nexport const a = ${code};`);
      return graph.file('main.ts').decls.find(({ name }) => name === 'a').bodyHash;
    };
    const versions = ['sql<A>`x`', 'sql<B>`x`', 'sql<A>`y`', 'using(1)', 'xxxxx(1)'];
    expect(new Set(await Promise.all(versions.map(hashOf))).size).toBe(versions.length);
  });

  it('a flat union of thousands of members', () => {
    const members = Array.from({ length: 5000 }, (_, index) => `'m${index}'`).join(' | ');
    return check(`${LIB}//- main.ts\n${IMPORT}\nlet b: ${members} | Pick<Box<1>, '«item»item'>;`);
  });

  it('the newer tags of JSDoc', () =>
    check(`
      //- plan.ts
      export interface «=Plan»Plan { «=seats»seats: number }
      //- main.js
      /** @import { «Plan»Plan } from './plan' */
      /** @satisfies {«Plan»Plan} */
      export const basic = { «seats»seats: 1 };
      /** @throws {«Plan»Plan} */
      export function f() { return /** @satisfies {«Plan»Plan} */ ({ «seats»seats: 2 }); }
    `));

  it('generic components, and a snippet that is exported', () =>
    check(`
      //- item.ts
      export class Item { «=size»size = 0; }
      //- List.vue
      <script setup lang="ts" generic="T extends Item">
      import type { Item } from './item';
      defineProps<{ value: T }>();
      </script>
      <template>{{ value.«size»size }}</template>
      //- List.svelte
      <script module lang="ts" generics="T extends Item">
      import type { Item } from './item';
      let value: T;
      export { «cell»cell };
      </script>
      {#snippet «=cell»cell(item: Item)}{#if item}{item.«size»size}{/if}{/snippet}
      {value.«size»size}
      //- Table.svelte
      <script>import { «cell»cell } from './List.svelte';</script>
      {@render «cell»cell(null)}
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
