// A change of many symbols asks about them together. Each must get the answer that it would get alone.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { audiencesOf } from '../../server/queries/audience.ts';
import { isImportLine } from '../../server/queries/consumers.ts';
import { Coverage, flowsOf, testsReaching } from '../../server/queries/flows/index.ts';
import { batchesOf } from '../../server/queries/flows/waves.ts';
import { ConsumerWalk } from '../../server/queries/walk.ts';
import { finish } from '../../server/scheduler/task.ts';
import { graphOf } from '../support/graph.ts';
import { auditOf, diffOf } from './support.ts';

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('\n');

const SIZE = 6;
const NAMES = ['run', 'stop', 'main'];
const module = fc.nat(SIZE - 1);
const call = fc.oneof(
  fc.tuple(module, fc.constantFrom(...NAMES, 'job.go', 'alias')).map(([at, name]) => `m${at}.${name}();`),
  module.map((at) => `new m${at}.Job();`),
  module.map((at) => `let x${at}: m${at}.Shape;`),
);
const body = fc.array(call, { maxLength: 2 }).map((calls) => calls.join(' '));
const IMPORTS = lines(SIZE, (at) => `import * as m${at} from './m${at}';`);
const source = fc.tuple(fc.array(body, { minLength: 5, maxLength: 5 }), fc.option(module), module).map(
  ([bodies, base, other]) => `${IMPORTS}
    ${NAMES.map((name, at) => `export function ${name}() { ${bodies[at]} }`).join('\n')}
    export class Job ${base === null ? '' : `extends m${base}.Job`} { go() { ${bodies[3]} } }
    export interface Shape { job: m${other}.Job }
    export const job = new Job();
    export const alias = m${other}.run;
    ${bodies[4]}`,
);
const project = fc
  .tuple(fc.array(source, { minLength: SIZE, maxLength: SIZE }), fc.array(body, { minLength: 4, maxLength: 4 }))
  .map(([sources, tests]) => ({
    ...Object.fromEntries(sources.map((text, at) => [`m${at}.ts`, text])),
    'm.test.ts': `${IMPORTS}\n${lines(4, (at) => `it('t${at}', () => { ${tests[at]} });`)}`,
  }));

function audienceOf(graph, id) {
  const walk = new ConsumerWalk(graph, graph.symbol(id));
  const steps = [1, 2, 3].flatMap(() => finish(walk.next())).filter(({ edge }) => !isImportLine(edge));
  const count = (some) => new Set(some.map(({ edge }) => edge.from)).size;
  return { reach: count(steps), renamedConsumers: count(steps.filter(({ renamed }) => renamed)) };
}

it('finds the consumers, flows and tests of many symbols as it does those of one', async () => {
  const property = fc.asyncProperty(project, async (files) => {
    const graph = await graphOf(files);
    const ids = graph.files().flatMap(({ path }) =>
      graph
        .symbolsIn(path)
        .slice(1)
        .map(({ id }) => id),
    );
    expect(finish(audiencesOf(graph, ids, 3))).toEqual(ids.map((id) => audienceOf(graph, id)));

    const flows = finish(flowsOf(graph));
    expect(finish(flows.tally(ids))).toEqual(
      ids.map((id) => ({
        count: finish(flows.through([id])).length,
        criticality: finish(flows.mostCritical(id))?.criticality ?? 0,
      })),
    );

    const coverage = finish(Coverage.of(graph));
    for (const batch of batchesOf(ids)) {
      finish(coverage.search(batch));
      for (const [at, id] of batch.entries()) {
        const { tests } = finish(testsReaching(graph, [id]));
        const distances = {};
        coverage.replay((test, mask, distance) => mask & (1 << at) && (distances[coverage.id(test)] ??= distance));
        expect(distances).toEqual(Object.fromEntries(tests.map((test) => [test.id, test.distance])));
        expect(coverage.tests.count()[at]).toBe(tests.length);
        for (const test of tests) expect(finish(coverage.route(test.id, id))).toEqual(test.via);
      }
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 25 });
});

const chain = (count, value) =>
  lines(count, (at) => `export function f${at}() { return ${at ? `f${at - 1}()` : 0} + ${value}; }`);
const suite = (count, test) =>
  `import * as a from './a';\n${lines(count, (at) => `it('t${at}', () => { ${test(at)} });`)}`;
const check = (at) => `expect(a.f${at}()).toBe(1);`;

it('lays each weakened test of a long chain to the nearest function that changed', async () => {
  const after = (at) => (at === 40 ? '' : at === 70 ? check(at) : check(at).repeat(2));
  const { findings } = await auditOf(
    { 'a.ts': chain(80, 1), 'a.test.ts': suite(80, (at) => check(at).repeat(2)) },
    { 'a.ts': chain(80, 2), 'a.test.ts': suite(80, after) },
  );
  expect(findings.map(({ message }) => message)).toEqual([
    'f40 changed, and the test t40 no longer reaches it',
    'f70 changed, and the test t70 went from 2 to 1 assertions',
  ]);
});

it('counts the tests of every symbol of a huge change, and lists those of the riskiest whole', async () => {
  const { risk } = await diffOf({ 'a.ts': chain(750, 1), 'a.test.ts': suite(750, check) }, { 'a.ts': chain(750, 2) });
  for (const { name, testTotal } of risk.symbols) expect(testTotal).toBe(750 - Number(name.slice(1)));
  const listed = risk.symbols.filter(({ tests }) => tests);
  expect(listed).toEqual(risk.symbols.slice(0, listed.length));
  expect(listed.length).toBeGreaterThan(300);
  expect(listed.length).toBeLessThan(750);
  for (const { tests, testTotal } of listed) expect(tests).toHaveLength(testTotal);
});

describe('namesakes that all change', () => {
  const COUNT = 80;
  const possibleLines = ({ possible }, path) => possible.flatMap(({ file, line }) => (file === path ? line : []));
  const allLines = Array.from({ length: COUNT }, (_, at) => at + 1);

  it('leave each untyped call in doubt', async () => {
    const classes = (name) => lines(COUNT, (at) => `export class C${at} { ${name}() { return ${at}; } }`);
    const { possible } = await diffOf(
      { 'a.js': classes('run'), 'use.js': lines(COUNT, (at) => `export const f${at} = (x) => x.run();`) },
      { 'a.js': classes('start') },
    );
    expect(possibleLines({ possible }, 'use.js')).toEqual(allLines);
  });

  it('leave each call of their base in doubt, and each call of one of them', async () => {
    const classes = (type) => lines(COUNT, (at) => `export class C${at} extends B { run(a: ${type}) {} }`);
    const answer = await diffOf(
      {
        'b.ts': 'export class B { run(a: number) {} }',
        'c.ts': `import { B } from './b'; ${classes('number')}`,
        'base.ts': `import { B } from './b'; ${lines(COUNT, (at) => `export const f${at} = (b: B) => b.run(1);`)}`,
        'own.ts': `import * as c from './c'; ${lines(COUNT, (at) => `export const f${at} = (x: c.C${at}) => x.run(1);`)}`,
      },
      { 'c.ts': `import { B } from './b'; ${classes('string')}` },
    );
    for (const path of ['base.ts', 'own.ts']) expect([...new Set(possibleLines(answer, path))]).toEqual(allLines);
  });

  it('select each test that may call one', async () => {
    const graph = await graphOf({
      'a.js': lines(COUNT, (at) => `export class C${at} { run() {} }`),
      'a.test.js': lines(COUNT, (at) => `it('t${at}', () => { use${at}(); }); function use${at}(x) { x.run(); }`),
    });
    const ids = graph.symbolsNamed('run').map(({ id }) => id);
    expect(finish(testsReaching(graph, ids)).possible).toHaveLength(COUNT);
    // What the first search was spared is not missing from the next.
    expect(finish(testsReaching(graph, ids.slice(-1))).possible).toHaveLength(COUNT);
  });
});

it('cuts the way to a test on request, and keeps its distance', async () => {
  const graph = await graphOf({ 'a.ts': chain(9, 1), 'a.test.ts': suite(9, check) });
  const [whole, cut] = [undefined, 2].map(
    (maxVia) => finish(testsReaching(graph, ['a.ts::f0::function'], { maxVia })).tests,
  );
  expect(whole.at(-1).via).toHaveLength(9);
  expect(cut).toEqual(whole.map((test) => ({ ...test, via: test.via.slice(0, 2) })));
});

it('counts a call of a base only for the overrides that its place can mean', async () => {
  const graph = await graphOf({
    'a.rb': `class Base\n def run; end\n def go; run; end\n def twin; self; end\n def outside; twin.run; end\nend
      class Open < Base\n def run; end\nend
      class Closed < Base\n private\n def run; end\nend`,
  });
  const ids = ['Open', 'Closed'].map((name) => `a.rb::${name}.run::method`);
  const audiences = finish(audiencesOf(graph, ids, 3));
  expect(audiences).toEqual(ids.map((id) => audienceOf(graph, id)));
  expect(audiences.map(({ reach }) => reach)).toEqual([2, 1]);
});
