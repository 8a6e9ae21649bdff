// What is known of installed packages is kept from one update to the next. It must never show in a result.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { edit, graphOf } from '../support/graph.ts';

/** The texts that each file can have. */
const PROJECT = {
  'package.json': ['{ "dependencies": { "store": "1" } }', '{ "name": "store" }', undefined],
  'node_modules/store/index.d.ts': [
    "export * from './core';\nexport declare function keep<T>(value: T): { kept: T; window: Window };",
    "export * from './core';\nexport declare function keep(value: unknown): any;",
    undefined,
  ],
  'node_modules/store/core.d.ts': [
    'export interface Register {}\nexport declare function state(): Register extends { state: infer S } ? S : Fallback;',
    'export interface Register { state: { size: 1 } }\nexport declare function state(): Register["state"];',
  ],
  'model.ts': [
    'export class Parcel { size = 1 }',
    'export class Parcel { size = 2; label = "" }',
    '\nexport class Parcel { size = 1 }',
    'export class Parcel { length = 1 }',
  ],
  'register.ts': [
    "import type { Parcel } from './model';\ndeclare module 'store' { interface Register { state: Parcel } }",
    'export {};\ndeclare global { interface Fallback { size: 1 } interface Window { size: 2 } }',
    undefined,
  ],
  'main.ts': [
    "import { keep, state } from 'store';\nimport { Parcel } from './model';\nkeep(new Parcel()).kept.size;\nstate().size;",
    "import { keep, state } from 'store';\nkeep({ size: 1 }).window.size;\nstate().size;\n",
    "import * as store from 'store';\nexport const now = () => store.state();\nnow().size;",
  ],
};

const bytesOf = (graph) =>
  graph.files().map(({ path }) => Buffer.from(graph.entries.get(path).resolution.bytes).toString('base64'));

it('gives the resolutions of a clean build, byte for byte, after any edits', async () => {
  const change = fc.constantFrom(
    ...Object.entries(PROJECT).flatMap(([path, texts]) => texts.map((text) => ({ [path]: text }))),
  );
  const start = Object.fromEntries(Object.entries(PROJECT).map(([path, [text]]) => [path, text]));
  const property = fc.asyncProperty(fc.array(change, { minLength: 8, maxLength: 8 }), async (changes) => {
    let files = start;
    let graph = await graphOf(files);
    for (const each of changes) {
      ({ graph } = await edit(graph, each));
      expect(bytesOf(graph)).toEqual(bytesOf(await graphOf((files = { ...files, ...each }))));
    }
  });
  await fc.assert(property, { seed: 15, numRuns: 25 });
});
