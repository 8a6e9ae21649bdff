// Installed packages: where their declarations are found, and what the repository's types do inside them.
import { describe, expect, it } from 'vitest';
import { census } from '../../../server/queries/census.ts';
import { finish } from '../../../server/scheduler/task.ts';
import { check, load } from '../../support/fixture.ts';
import { dump, edit, graphOf } from '../../support/graph.ts';

const BOX = 'export declare function box<T>(value: T): { inner: T };';
const USE = (specifier) => `
      //- main.ts
      import { box } from '${specifier}';
      class Parcel { «=weight»weight = 1 }
      box(new Parcel()).inner.«weight»weight;`;

describe('the declarations of a package', () => {
  it.each([
    ['types', { types: 'lib/main.d.ts' }, 'lib/main.d.ts'],
    ['a script with declarations beside it', { main: './lib/main.js' }, 'lib/main.d.ts'],
    ['a folder as main', { main: 'lib' }, 'lib/index.d.ts'],
    ['no setting', {}, 'index.d.ts'],
    ['exports', { exports: { '.': { import: { types: './m.d.mts', default: './m.mjs' } } } }, 'm.d.mts'],
    ['exports with only a script', { exports: { require: './c.cjs' } }, 'c.d.cts'],
    [
      'typesVersions',
      { types: 'old.d.ts', typesVersions: { '<4': { '*': ['v3/*'] }, '>=4.1': { '*': ['v4/*'] } } },
      'v4/old.d.ts',
    ],
  ])('are found by %s', (_, manifest, file) =>
    check(`
      //- node_modules/boxes/package.json
      ${JSON.stringify(manifest)}
      //- node_modules/boxes/${file}
      ${BOX}${USE('boxes')}`),
  );

  it('are found under a pattern of exports, and in @types', async () => {
    await check(`
      //- node_modules/boxes/package.json
      { "exports": { "./*": { "types": "./dist/*.d.ts" } } }
      //- node_modules/boxes/dist/a/b.d.ts
      ${BOX}${USE('boxes/a/b')}`);
    await check(`
      //- node_modules/@acme/boxes/index.js
      exports.box = () => {};
      //- node_modules/@types/acme__boxes/index.d.ts
      declare module '@acme/boxes' { function box<T>(value: T): { inner: T }; }${USE('@acme/boxes')}`);
  });

  it('come from the nearest node_modules, for a package too', () =>
    check(`
      //- node_modules/core/index.d.ts
      export declare function box(value: unknown): void;
      //- node_modules/boxes/index.d.ts
      export * from 'core';
      //- node_modules/boxes/node_modules/core/index.d.ts
      export * from './deep.js';
      //- node_modules/boxes/node_modules/core/deep.d.ts
      ${BOX}${USE('boxes')}`));

  it('may be a generated client in a hidden package', () =>
    check(`
      //- node_modules/@prisma/client/index.d.ts
      export * from '.prisma/client/default';
      //- node_modules/.prisma/client/default.d.ts
      ${BOX}${USE('@prisma/client')}`));

  it("are read for Node's modules", () =>
    check(`
      //- node_modules/@types/node/async_hooks.d.ts
      declare module 'async_hooks' { class AsyncLocalStorage<T> { getStore(): T | undefined } }
      declare module 'node:async_hooks' { export * from 'async_hooks'; }
      //- main.ts
      import { AsyncLocalStorage } from 'node:async_hooks';
      interface Session { «=user»user: string }
      new AsyncLocalStorage<Session>().getStore()?.«user»user;`));

  it('take in what the files that they refer to add', () =>
    check(`
      //- node_modules/@types/lists/index.d.ts
      /// <reference path="./common/array.d.ts" />
      export = _;
      declare const _: _.Static;
      declare namespace _ { interface Static {} }
      //- node_modules/@types/lists/common/array.d.ts
      import _ = require('../index');
      declare module '../index' {
        type List<T> = T[];
        interface Static { first<T>(list: List<T>): T }
      }
      //- main.ts
      import _, { first } from 'lists';
      class Parcel { «=weight»weight = 1 }
      _.first([new Parcel()]).«weight»weight;
      first([new Parcel()]).«weight»weight;`));

  it('may be one `declare module` in several files, or a module that adds to itself', async () => {
    await check(`
      //- node_modules/boxes/index.d.ts
      /// <reference path="./inner.d.ts" />
      declare module 'boxes' { function box<T>(value: T): Box<T>; }
      //- node_modules/boxes/inner.d.ts
      declare module 'boxes' { interface Box<T> { inner: T } }${USE('boxes')}`);
    await check(`
      //- node_modules/boxes/index.d.ts
      ${BOX}
      declare module 'boxes' { interface Options {} }${USE('boxes')}`);
  });

  it('are added to by the repository', () =>
    check(`
      //- node_modules/router/index.d.ts
      export * from './core';
      //- node_modules/router/core.d.ts
      export interface Register {}
      export declare function useContext(): Register extends { context: infer C } ? C : unknown;
      //- types.ts
      export interface Session { «=user»user: string }
      declare module 'router' { interface Register { context: Session } }
      //- main.ts
      import { useContext } from 'router';
      useContext().«user»user;`));

  it('say what a template sees of a ref and of a store', () =>
    check(`
      //- node_modules/vue/index.d.ts
      declare const RefSymbol: unique symbol;
      export interface Ref<T> { get value(): T; [RefSymbol]: true }
      export declare function ref<T>(value: T): Ref<T>;
      //- node_modules/svelte/store.d.ts
      export declare function writable<T>(value: T): { subscribe(this: void, run: (value: T) => void): void };
      //- parcel.ts
      export class Parcel { «=weight»weight = 1 }
      //- A.vue
      <script setup lang="ts">
      import { ref } from 'vue';
      import { Parcel } from './parcel';
      const parcel = ref(new Parcel());
      </script>
      <template>{{ parcel.«weight»weight }}</template>
      //- C.vue
      <script lang="ts">
      import { Parcel } from './parcel';
      export default { computed: { parcel() { return new Parcel(); } } };
      </script>
      <template>{{ parcel.«weight»weight }}</template>
      //- B.svelte
      <script lang="ts">
      import { writable } from 'svelte/store';
      import { Parcel } from './parcel';
      const parcel = writable(new Parcel());
      </script>
      {$parcel.«weight»weight}`));

  it('are found beside a script whose own name ends in .d', () =>
    check(`
      //- node_modules/kit/index.d.ts
      export { hold } from './chunk.d.js';
      //- node_modules/kit/chunk.d.d.ts
      export function hold<T>(value: T): T;
      //- main.ts
      import { hold } from 'kit';
      interface User { «=email»email: string }
      export const read = (user: User) => hold(user).«email»email;
    `));

  it('win over a model', () =>
    check(`
      //- node_modules/@types/react/index.d.ts
      export = React;
      declare namespace React { function useState<S>(initial: S): { current: S } }
      //- main.ts
      import * as R from 'react';
      class Parcel { «=weight»weight = 1 }
      R.useState(new Parcel()).current.«weight»weight;
      React.useState(new Parcel()).current.«weight»weight;`));

  it('cost only the sites that need them when they are damaged or endless', () =>
    check(`
      //- node_modules/boxes/index.d.ts
      ${BOX}
      type Grow<T> = { 0: Grow<[T]>[0] };
      export declare const endless: Grow<1>[0];
      export declare class {{{ (
      //- main.ts
      import { box, endless } from 'boxes';
      class Parcel { «=weight»weight = 1 }
      endless.«?»weight;
      box(new Parcel()).inner.«weight»weight;`));
});

describe('a graph with packages', () => {
  const FILES = {
    'package.json': '{ "dependencies": { "boxes": "1" } }',
    'main.ts': "import { box } from 'boxes';\nclass Parcel { weight = 1 }\nbox(new Parcel()).inner.weight;\n",
  };
  const INSTALLED = {
    'node_modules/boxes/index.d.ts': "export { box } from 'core';\nexport { other } from './other';",
    'node_modules/boxes/other.d.ts': 'export declare const other: 1;',
    'node_modules/core/index.d.ts': BOX,
    'node_modules/unused/index.d.ts': BOX,
  };

  it('reads only what is needed, shows none of it, and names the package that was imported', async () => {
    const graph = await graphOf({ ...FILES, ...INSTALLED });
    const read = [...graph.installed.values()].flatMap(({ path, source }) => (source ? path : []));
    expect(read.toSorted()).toEqual(['boxes', 'core'].map((name) => `<installed>/npm/node_modules/${name}/index.d.ts`));
    expect(graph.symbolsNamed('box')).toEqual([]);
    expect(dump(graph).join()).not.toContain('<installed>');
    const targets = graph.edgesIn('main.ts').flatMap(({ name, to }) => (name === 'box' ? to : []));
    expect(targets).toEqual(['<external>::boxes::package', '<external>::boxes::package']);
  });

  it('equals a clean one after an install, an upgrade and a removal', async () => {
    let files = FILES;
    let graph = await graphOf(files);
    const upgrade = { 'node_modules/core/index.d.ts': 'export declare function box(value: unknown): { inner: any };' };
    const removal = Object.fromEntries(Object.keys(INSTALLED).map((path) => [path, undefined]));
    const unbound = [];
    for (const change of [INSTALLED, upgrade, removal]) {
      ({ graph } = await edit(graph, change));
      expect(dump(graph)).toEqual(dump(await graphOf((files = { ...files, ...change }))));
      unbound.push(graph.unboundIn('main.ts').map(({ name }) => name));
    }
    expect(unbound).toEqual([[], ['weight'], ['inner', 'weight']]);
  });

  it('says how many sites wait on a package that is not installed', async () => {
    expect(finish(census(await graphOf(FILES))).notInstalled).toEqual([{ name: 'boxes', count: 5 }]);
    expect(finish(census(await graphOf({ ...FILES, ...INSTALLED }))).notInstalled).toEqual([]);
  });
});

describe('generic code', () => {
  it('derives a type from the keys of a schema', async () => {
    const { id } = await check(`
      //- node_modules/schema/index.d.ts
      export interface Type<Out> { _output: Out; array(): List<this>; optional(): this extends { _output: infer O } ? Type<O | undefined> : never }
      export interface List<T extends Type<any>> extends Type<T['_output'][]> {}
      export type Infer<T extends Type<any>> = T['_output'];
      export declare function number(): Type<number>;
      export declare function object<S extends Record<string, Type<any>>>(shape: S): Type<{ [K in keyof S]: Infer<S[K]> }>;
      //- parcel.ts
      import * as s from 'schema';
      export const Parcel = s.object({ «=weight»weight: s.number(), items: s.object({ «=price»price: s.number() }).array().optional() });
      export type Parcel = s.Infer<typeof Parcel>;
      //- main.ts
      import type { Parcel } from './parcel';
      export const empty: Parcel = { «weight»weight: 0, items: [{ «price»price: 1 }] };
      export const total = ({ «weight»weight, items }: Parcel) => items?.map((item) => item.«price»price);`);
    expect([id('weight'), id('price')]).toEqual([
      'parcel.ts::Parcel.weight::field',
      'parcel.ts::Parcel.items.price::field',
    ]);
  });

  it('follows a path in a string', () =>
    check(`
      //- main.ts
      type At<T, P> = P extends \`\${infer K}.\${infer R}\`
        ? K extends keyof T ? At<T[K], R> : K extends \`\${number}\` ? (T extends (infer V)[] ? At<V, R> : never) : never
        : P extends keyof T ? T[P] : never;
      interface Order { lines: { item: { «=sku»sku: string } }[] }
      declare function watch<P extends string>(path: P): At<Order, P>;
      watch('lines.0.item').«sku»sku;
      export const at = (index: number) => watch(\`lines.\${index}.item\`).«sku»sku;`));

  it('tells overloads apart by index signatures and by keys too many', () =>
    check(`
      //- main.ts
      declare function table<T extends Record<string, { id: 1 }>>(columns: T): T;
      declare function table<T>(columns: () => T): T;
      table(() => ({ shelf: new Parcel() })).shelf.«weight»weight;
      class Parcel { «=weight»weight = 1 }
      declare function watch(options: { control: 1 }): void;
      declare function watch(options: { control: 1; name: string }): Parcel;
      watch({ control: 1, name: 'a' }).«weight»weight;`));

  it.each([
    [
      'a union turned into an intersection',
      '((A | B) extends infer U ? (U extends any ? (k: U) => void : never) : 0) extends (k: infer I) => void ? I : B',
    ],
    ['equality', '(<G>() => G extends A ? 1 : 2) extends (<G>() => G extends B ? 1 : 2) ? B : A'],
    ['the length of a tuple', "[1, 2]['length'] extends 2 ? A : B"],
    ['the empty string', "string extends '' ? B : A"],
    ['an optional member', '{ k?: 1 } extends { k: any } ? B : A'],
    ['what comes to nothing', "[Exclude<'k' | 'l', string>] extends [never] ? A : B"],
    ['a class of the platform', 'A extends File ? B : A'],
    ['a nested shape', "{ a: { b: { c: 'x' } } } extends { a: { b: { c: 'y' } } } ? B : A"],
    ['a mapped pattern', "{ k: A; l: B } extends { [K in 'k']: infer V } ? V : B"],
    ['a constructor type', 'InstanceType<new (url: string) => A>'],
    ['a constraint', 'Parameters<<T extends A>(value: T) => void>[0]'],
  ])('decides by %s', (_, type) =>
    check(`
      //- main.ts
      interface A { «=a»size: 1; a: 1 }
      interface B { «=b»size: 1; b: 1 }
      declare const value: ${type};
      value.«${type.includes('infer I') ? 'a,b' : 'a'}»size;`),
  );

  it('infers through a mapping, a mapped base and a spread', () =>
    check(`
      //- main.ts
      class Parcel { «=weight»weight = 1 }
      declare function unwrap<T>(boxes: { [K in keyof T]: { value: T[K] } }): T;
      unwrap({ first: { value: new Parcel() } }).first.«weight»weight;
      interface All<V> { run?: (input: V) => void; done?: (input: V) => void; hidden: 1 }
      interface Options<V> extends Omit<All<V>, 'hidden'> {}
      declare function mutation<V = void>(options: Options<V>): (input: V) => void;
      mutation({ run: (parcel: Parcel) => {} })({ «weight»weight: 2 });
      export const use = (options: Options<Parcel>) => mutation({ run: (input) => input.«weight»weight, ...options });`));

  it('takes the end of a variadic list from the last arguments', () =>
    check(`
      //- main.ts
      class Parcel { «=weight»weight = 1 }
      declare function of<A extends unknown[]>(...values: [...A, { now(): number }]): A;
      declare function of<A extends unknown[]>(...values: [...A]): A;
      of(new Parcel())[0].«weight»weight;
      of(new Parcel(), { now: () => 1 })[0].«weight»weight;`));

  it('types one option from another, through constraints, defaults and `this`', () =>
    check(`
      //- main.ts
      class Parcel { «=weight»weight = 1 }
      declare function slice<S, R extends Record<string, (state: S) => void>>(options: { state: S; reducers: R }): void;
      slice({ state: new Parcel(), reducers: { add(state) { state.«weight»weight; } } });
      declare function store<S, A>(options: { state: S; actions?: A & ThisType<S> }): void;
      store({ state: new Parcel(), actions: { add() { this.«weight»weight; } } });
      declare function view<D, M extends Record<string, Function>>(options: { data(): D; methods: M } & ThisType<D & M>): void;
      view({ data: () => ({ parcel: new Parcel() }), methods: { show() { this.parcel.«weight»weight; } } });
      declare const app: Router<Parcel>;
      interface Router<E extends object> { get<Next extends object = E>(handler: (env: Next) => void): void }
      app.get((env) => env.«weight»weight);`));

  it('awaits the end of a chain that starts with type arguments', () =>
    check(`
      //- main.ts
      class Parcel { «=weight»weight = 1 }
      declare function query<T>(): { first(): Promise<T> };
      (await query<Parcel>().first()).«weight»weight;`));

  it('ties a key that a mapping only borrows to the member that it follows', async () => {
    const { graph, id } = await load(`
      //- main.ts
      interface Row { «=id»id: { read: number } }
      type Keys<T> = { [K in keyof T]: K }[keyof T];
      declare const selected: { [K in Keys<Row>]: Row[K]['read'] };
      selected.id;
      export const labels: Record<keyof Row, string> = { id: '' };`);
    expect(graph.incoming(id('id')).map(({ file, start }) => file.facts.position(start).line)).toEqual([4, 5]);
  });

  it('takes a member that is borrowed by one part and kept by another as spelled', () =>
    check(`
      //- main.ts
      interface Row { «=id»id: number }
      declare const row: { [K in Extract<keyof Row, string>]: Row[K] } & { [K in keyof Row]?: unknown };
      row.«id»id;`));

  it('keeps a member in doubt where one case of a union is not known', async () => {
    const { graph } = await load(`
      //- main.ts
      declare function add(item: Missing | string[]): void;
      add({ sku: 1 });`);
    expect(graph.unboundIn('main.ts').map(({ name }) => name)).toEqual(['Missing', 'sku']);
  });
});
