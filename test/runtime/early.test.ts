// An answer that is given before the first index has ended is the one that the whole graph gives.
// KNOCKON_SEED and KNOCKON_RUNS explore further than the default.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compareEarly, earlyOf } from '../support/early.ts';
import { parseFixture } from '../support/fixture.ts';
import { graphOf } from '../support/graph.ts';
import { tempRepo } from '../support/process.ts';
import { questionsAbout } from '../support/questions.ts';
import { EDITS } from './edits.ts';
import { healthy, PROJECTS } from './projects.ts';
import { callersIn, FILES, GREET, open } from './support.ts';

const seed = Number(process.env.KNOCKON_SEED ?? 1);
const numRuns = Number(process.env.KNOCKON_RUNS ?? 2);

const symbolsOf = (graph) => graph.files().flatMap(({ path }) => graph.symbolsIn(path).map(({ id }) => id));

/** The ways in which a function gets other names, is held with its module, or is hidden. */
const RENAMING = {
  'package.json': [
    '{ "name": "shop", "exports": "./src/index.ts" }',
    '{ "name": "shop", "main": "src/price.ts" }',
    '{',
  ],
  'tsconfig.json': [
    '{ "compilerOptions": { "paths": { "@cost": ["./src/price.ts"] } } }',
    '{}',
    '{ "extends": "./no" }',
  ],
  'src/price.ts': [
    'export function price() {}\nexport default function tax() { price(); }',
    'function price() {}\nconst tax = () => price();\nexport { price as default, tax as price };',
  ],
  'src/index.ts': [
    "export { price as cost, default } from './price';",
    "export * from './price';\nexport { default as cost } from './price';",
    "export * as cost from './price';",
  ],
  'src/deep/cart.ts': [
    "import duty, { cost as fee } from '..';\nexport const total = () => fee() + duty();",
    "import * as all from '../price';\nexport const total = (key: string) => all[key]();",
    "export async function total() { const { default: go } = await import('@cost'); go(); }",
  ],
  'src/view.vue': [
    "<script setup>import MyTax from '@cost';</script><template><my-tax /></template>",
    "<script setup>import { total } from './deep/cart';</script><template>{{ total() }}</template>",
  ],
  'src/server.ts': [
    "import { total } from './deep/cart';\nexport function run() { total(); }",
    "import express from 'express';\nimport { total } from './deep/cart';\nexpress().get('/total', total);",
    "export const all = import.meta.glob('./*.ts');\nprice();",
  ],
  'src/client.js': ["fetch('/total');\nrequire('shop').cost();", 'function price() {}', 'const broken = (price(;'],
  'settings.yml': ['handler: src.price.price', 'other: 1'],
};

it.each([
  ['renaming', RENAMING],
  ['typescript', PROJECTS.typescript],
  ['go', PROJECTS.go],
])('equals the final answer in the %s project, under edits', async (_, project) => {
  const step = fc.tuple(
    fc.constantFrom('rewrite', 'rewrite', ...Object.keys(EDITS)),
    fc.constantFrom(...Object.keys(project)),
    fc.noBias(fc.nat(9999)),
  );
  const answered = new Set();
  const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 8 }), async (steps) => {
    const files = healthy(project);
    for (const [kind, file, number] of steps) {
      Object.assign(files, EDITS[kind](files, file, project[file], number));
      const whole = await graphOf(files);
      for (const each of await compareEarly(whole, files, symbolsOf(whole))) answered.add(each);
    }
  });
  await fc.assert(property, { seed, numRuns });
  expect([...answered]).toEqual(expect.arrayContaining(['references', 'definition', 'usages', 'impact']));
});

describe('what is parsed', () => {
  async function parsedFor(fixture, id, kind) {
    const { files } = parseFixture(fixture);
    const parsed = [];
    const question = questionsAbout(await graphOf(files), id)[kind];
    const result = await (await earlyOf(files, parsed)).ask(async (graph) => question(graph));
    return result && parsed.filter((path) => path in files).toSorted();
  }

  it('is the files that spell a name, and those that spell what they rename it to', async () => {
    const fixture = `
      //- price.ts
      export function price() {}
      //- barrel.ts
      export { price as cost } from './price';
      //- user.ts
      import { cost } from './barrel';
      import { other } from './other';
      cost(); other();
      //- other.ts
      export function other() {}
    `;
    expect(await parsedFor(fixture, 'price.ts::price::function', 'references')).toEqual([
      'barrel.ts',
      'price.ts',
      'user.ts',
    ]);
  });

  it('leaves out a namesake in a Go package that cannot name the function', async () => {
    const fixture = `
      //- go.mod
      module shop
      //- money/money.go
      package money
      func New() {}
      //- cart/cart.go
      package cart
      func New() {}
      //- main.go
      package main
      import m "shop/money"
      func main() { m.New() }
    `;
    expect(await parsedFor(fixture, 'money/money.go::New::function', 'references')).toEqual([
      'main.go',
      'money/money.go',
    ]);
  });

  it('is no importer of a Go package, for a call that looks like a loader or a name that is not found', async () => {
    const fixture = `
      //- go.mod
      module shop
      //- money/money.go
      package money
      func New() {}
      //- cart/cart.go
      package cart
      import _ "shop/money"
      //- main.go
      package main
      type T struct{}
      func require(string) {}
      func run(t T, name string) { require("money/" + name); t.New() }
    `;
    expect(await parsedFor(fixture, 'money/money.go::New::function', 'usages')).toEqual(['main.go', 'money/money.go']);
  });

  it('gives no answer in a language whose text says too little', async () => {
    expect(await parsedFor('//- a.py\ndef price(): ...\n', 'a.py::price::function', 'references')).toBeUndefined();
  });
});

describe('a project with an empty cache', () => {
  const OTHERS = Array.from({ length: 60 }, (_, n) => [`src/other${n}.ts`, `export const other${n} = ${n};\n`]);
  const LARGE = { ...FILES, ...Object.fromEntries(OTHERS) };
  const { signal } = new AbortController();
  const callers = (live) => live.ask(async (graph) => ({ callers: callersIn(graph), isWhole: graph.isWhole }), signal);

  it('answers from the disk as it is at each question, and from unsaved buffers', async () => {
    const repo = tempRepo(LARGE);
    const project = await open(repo);
    expect(await callers(project)).toEqual({ callers: ['src/app.ts'], isWhole: false });
    repo.write({ 'src/other1.ts': FILES['src/app.ts'], 'src/app.ts': undefined });
    expect(await callers(project)).toEqual({ callers: ['src/other1.ts'], isWhole: false });
    const overlay = project.openOverlay();
    overlay.setBuffer('src/other2.ts', FILES['src/app.ts']);
    expect((await callers(overlay)).callers).toEqual(['src/other1.ts', 'src/other2.ts']);
    overlay.close();
  });

  it('finishes the graph after an early answer, if it follows the disk', async () => {
    const project = await open(tempRepo(LARGE), { watch: true });
    const finished = new Promise((resolve) => project.onUpdate(resolve));
    expect((await callers(project)).isWhole).toBe(false);
    expect((await finished).symbol(GREET)).toBeDefined();
    expect(await callers(project)).toEqual({ callers: ['src/app.ts'], isWhole: true });
  });

  it('waits for the whole graph where a question reads all of it', async () => {
    const project = await open(tempRepo(LARGE));
    expect(await project.ask(async (graph) => graph.files().length, signal)).toBe(63);
  });
});
