import { describe, expect, it } from 'vitest';
import { finish } from '../../server/scheduler/task.ts';
import { census } from '../../server/queries/census.ts';
import { usages } from '../../server/queries/impact.ts';
import { updateGraph } from '../../server/resolve/database/update.ts';
import { load } from '../support/fixture.ts';
import { graphOf } from '../support/graph.ts';
import { project } from './support.ts';

const SOURCE = { 'a.ts': 'export function charge() {}\nexport function refund() {}\n' };
const ask = (graph, name) => finish(usages(graph, graph.symbolsNamed(name)[0]));

describe('possible and complete', () => {
  it('lists an unbound site of the same name as possible, never as a consumer', async () => {
    const p = await project(`
      //- a.ts
      export class «=Card»Card { «=charge»charge() {} «=refund»refund() {} }
      export function pay(thing) { thing.«?»charge() }
    `);
    expect(p.usages('charge')).toMatchObject({
      consumers: [],
      possible: [{ file: 'a.ts', line: 2, column: 36, reason: 'receiver type unknown' }],
      complete: false,
    });
    expect(p.usages('Card').possible).toEqual([]);
    expect(p.usages('refund')).toMatchObject({ possible: [], complete: true });
  });

  it('doubts what could hide a consumer further out', async () => {
    const p = await project(`
      //- a.ts
      export function «=log»log() {}
      export class Card { charge() { log() } }
      export function pay(thing) { thing.«?»charge() }
    `);
    expect(p.usages('log').complete).toBe(true);
    expect(p.labels(p.impact('log').possible)).toEqual(['?']);
  });

  it('doubts a call of super() in a class that a subclass puts before the target', async () => {
    const p = await project(`
      //- a.py
      class Early:
          def __init__(self): super().«early»__init__()
      class Late:
          def __init__(self): super().__init__()
      class Base:
          def «=init»__init__(self): ...
      class Both(Early, Base, Late): ...
    `);
    expect(p.labels(p.usages('init').possible)).toEqual(['early']);
  });

  it('takes no doubt from another language', async () => {
    const graph = await graphOf({
      ...SOURCE,
      'main.go': 'package main\nfunc main() { missing.charge(); charge( }\n',
    });
    expect(graph.file('main.go').facts.damage).not.toEqual([]);
    expect(ask(graph, 'charge')).toMatchObject({ possible: [], complete: true });
  });

  it('counts a damaged file only if the damage could hide the target', async () => {
    const text = "import { charge, refund } from './a';\nrefund();\nfunction broken() { const = ) charge( ]] }\n";
    const graph = await graphOf({ ...SOURCE, 'b.ts': text });
    expect(ask(graph, 'charge')).toMatchObject({ complete: false, blindSpots: [{ file: 'b.ts', category: 'parse' }] });
    expect(ask(graph, 'refund')).toMatchObject({ complete: true, blindSpots: [] });
  });

  it('counts a skipped file of the same language', async () => {
    const before = await graphOf(SOURCE);
    const skipping = (path) =>
      finish(updateGraph(before, new Map([[path, { kind: 'skipped', reason: 'huge' }]]))).graph;
    expect(ask(skipping('bundle.js'), 'charge')).toMatchObject({ complete: false, blindSpots: [{ category: 'skip' }] });
    expect(ask(skipping('table.go'), 'charge').complete).toBe(true);
  });

  it('mentions a broken tsconfig', async () => {
    const graph = await graphOf({
      ...SOURCE,
      'b.ts': "import { charge } from '@/a';\n",
      'tsconfig.json': '{ "compilerOptions": { "paths": ',
    });
    expect(ask(graph, 'refund')).toMatchObject({ complete: false, blindSpots: [{ file: 'tsconfig.json' }] });
  });
});

describe('census', () => {
  it('counts sites by outcome, and names what was not read', async () => {
    const graph = await graphOf({
      'a.ts': 'export function f(x) { f(x); x.y; x.z }\n',
      'b.ts': 'const = ;\n',
      'one.pl': '',
      'two.pl': '',
    });
    expect(finish(census(graph))).toMatchObject({
      files: 2,
      sites: { total: 3, bound: 1, unbound: 2 },
      boundShare: 0.3333,
      unbound: [{ name: 'receiver type unknown', count: 2 }],
      unread: [{ name: 'Perl', count: 2 }],
      diagnostics: [
        { category: 'parse', file: 'b.ts', line: 1 },
        { category: 'skip', severity: 'info' },
      ],
    });
  });
});

it('a call by a computed name of one letter is possible, and no fault', async () => {
  const { graph, id } = await load(`
    //- a.ts
    export class Jobs { «=run»run() {} }
    export const start = (jobs: Jobs, k: 'run') => jobs[k]();
  `);
  const { possible, blindSpots } = finish(usages(graph, graph.symbol(id('run'))));
  expect([possible.map(({ reason }) => reason), blindSpots]).toEqual([expect.arrayContaining(['computed name']), []]);
});
