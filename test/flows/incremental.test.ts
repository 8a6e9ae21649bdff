import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { finish } from '../../server/scheduler/task.ts';
import { flowsOf, traceFlows } from '../../server/queries/flows/flow-set.ts';
import { Trace } from '../../server/queries/flows/tracing.ts';
import { edit, graphOf } from '../support/graph.ts';
import { describeSet } from './support.ts';

const FILES = {
  'a.ts': `import { shared } from './lib';\nexport function a() { shared(); }`,
  'b.ts': `import { shared, only } from './lib';\nexport function b() { shared(); only(); }`,
  'c.ts': `export function c() { d(); }\nfunction d() {}`,
  'lib.ts': `export function shared() {}\nexport function only() { leaf(); }\nfunction leaf() {}`,
};

async function afterEdit(changes) {
  const before = await graphOf(FILES);
  const { graph } = await edit(before, changes);
  const flows = finish(traceFlows(graph, finish(traceFlows(before)).traced.trace));
  expect(describeSet(flows)).toEqual(describeSet(finish(traceFlows(graph))));
  return {
    retraced: flows.traced.retraced,
    names: describeSet(flows)
      .map((flow) => flow.name)
      .toSorted(),
  };
}

describe('an edit retraces', () => {
  it('nothing when no call changes', async () => {
    expect(await afterEdit({ 'lib.ts': `// moved\n${FILES['lib.ts']}` })).toEqual({
      retraced: 0,
      names: ['a', 'b', 'c'],
    });
  });

  it('the flows through a function whose calls change', async () => {
    const withCall = (name) => ({
      'lib.ts': FILES['lib.ts'].replace(`${name}() {}`, `${name}() { x(); }\nfunction x() {}`),
    });
    expect((await afterEdit(withCall('leaf'))).retraced).toBe(1);
    expect((await afterEdit(withCall('shared'))).retraced).toBe(2);
  });

  it('a function that loses its only caller, and that caller', async () => {
    const result = await afterEdit({ 'b.ts': FILES['b.ts'].replace(' only();', '') });
    expect(result).toEqual({ retraced: 2, names: ['a', 'b', 'c', 'only'] });
  });

  it('only the caller when a function gains its first', async () => {
    const result = await afterEdit({ 'e.ts': `import { c } from './c';\nexport function e() { c(); }` });
    expect(result).toEqual({ retraced: 1, names: ['a', 'b', 'e'] });
  });

  it('the flows whose test gap a new test closes', async () => {
    const result = await afterEdit({ 'lib.test.ts': `import { only } from './lib';\nit('works', () => only());` });
    expect(result.retraced).toBe(1);
  });

  it('the flows that a new security word is in', async () => {
    expect((await afterEdit({ 'knockon.toml': '[flows]\nsecurity_words = ["leaf"]' })).retraced).toBe(1);
  });
});

it('starts from the last trace of a related graph, and of no other', async () => {
  const retraced = (graph) => finish(flowsOf(graph)).traced.retraced;
  const first = await graphOf(FILES);
  const { graph: edited } = await edit(first, { 'c.ts': `\n${FILES['c.ts']}` });
  expect([first, edited, await graphOf(FILES)].map(retraced)).toEqual([3, 0, 3]);
});

describe('a stored trace', () => {
  it('spares a graph built anew all tracing', async () => {
    const first = finish(traceFlows(await graphOf(FILES)));
    // Another first file gives the symbols other numbers.
    const rebuilt = await graphOf({ '0.ts': 'export const first = 1;', ...FILES });
    const second = finish(traceFlows(rebuilt, new Trace(Uint8Array.from(first.traced.trace.bytes))));
    expect([first.traced.retraced, second.traced.retraced]).toEqual([3, 0]);
    expect(describeSet(second)).toEqual(describeSet(first));
  });
});

describe('derived flows', () => {
  const SIZE = 5;
  const NAMES = ['run', 'login', 'main'];
  const module = fc.nat(SIZE - 1);
  const call = fc.oneof(
    fc
      .tuple(module, fc.constantFrom(...NAMES, 'Job.prototype.go', 'job.go'))
      .map(([index, name]) => `m${index}.${name}();`),
    module.map((index) => `new m${index}.Job();`),
    fc.constantFrom('x.a();', 'x.b();'),
  );
  const body = fc.array(call, { maxLength: 2 }).map((calls) => calls.join(' '));
  const imports = Array.from({ length: SIZE }, (_, index) => `import * as m${index} from './m${index}';`).join('\n');
  const source = fc.tuple(fc.array(body, { minLength: 4, maxLength: 4 }), fc.option(module)).map(
    ([bodies, base]) => `${imports} import * as x from 'x';
      ${NAMES.map((name, index) => `export function ${name}() { ${bodies[index]} }`).join('\n')}
      export class Job ${base === null ? '' : `extends m${base}.Job`} { go() { ${bodies[3]} } }
      export const job = new Job();`,
  );
  const change = fc.oneof(
    {
      weight: 5,
      arbitrary: fc.tuple(
        module.map((index) => `m${index}.ts`),
        fc.option(source, { nil: undefined }),
      ),
    },
    body.map((calls) => ['m.test.ts', `${imports}\nit('works', () => { ${calls} });`]),
  );

  it('equal fresh ones after any edits, and say exactly which flows hold a symbol', async () => {
    const property = fc.asyncProperty(fc.array(change, { minLength: 15, maxLength: 15 }), async (changes) => {
      let graph = await graphOf({});
      let trace;
      for (const [path, text] of changes) {
        ({ graph } = await edit(graph, { [path]: text }));
        const derived = finish(traceFlows(graph, trace));
        const flows = describeSet(derived);
        expect(flows).toEqual(describeSet(finish(traceFlows(graph))));
        for (const { id } of graph.symbolsIn('m0.ts')) {
          const holding = derived.ranked.filter((_, index) => flows[index].path.includes(id));
          expect(finish(derived.through([id]))).toEqual(holding);
        }
        ({ trace } = derived.traced);
      }
    });
    await fc.assert(property, { seed: 5, numRuns: 20 });
  });
});
