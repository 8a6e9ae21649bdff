import { describe, expect, it } from 'vitest';
import { finish } from '../../server/scheduler/task.ts';
import { radius } from '../../server/queries/flows/radius.ts';
import { load } from '../support/fixture.ts';
import { edit } from '../support/graph.ts';
import { nameOf } from './support.ts';

// far → near → top → mid → low → deep, and sibling → low.
const CALLS = { far: 'near', near: 'top', top: 'mid', mid: 'low', low: 'deep', sibling: 'low' };
const FIXTURE =
  Object.entries(CALLS)
    .map(([name, to]) => `//- ${name}.ts\nimport { ${to} } from './${to}';\nexport function ${name}() { ${to}(); }\n`)
    .join('') + `//- deep.ts\nimport { x } from 'x';\nexport function deep() { x(); }`;

const functions = ({ impactedNodes }) =>
  impactedNodes
    .filter(({ kind }) => kind !== 'module')
    .map(({ name, depth, relation }) => `${name} ${depth} ${relation}`);

async function around(options) {
  return finish(radius((await load(FIXTURE)).graph, ['mid.ts'], options));
}

describe('radius', () => {
  it('goes two steps both ways, and says how each node was reached', async () => {
    const answer = await around();
    expect(answer.changedNodes.map(({ id }) => id)).toEqual(['mid.ts::::module', 'mid.ts::mid::function']);
    expect(functions(answer)).toEqual([
      'low 1 dependency',
      'top 1 dependent',
      'deep 2 dependency',
      'near 2 dependent',
      'sibling 2 mixed',
    ]);
    expect(answer.impactedFiles).toEqual(['deep.ts', 'low.ts', 'near.ts', 'sibling.ts', 'top.ts']);
    const calls = answer.edges
      .filter(({ kind }) => kind === 'calls')
      .map(({ from, to }) => `${nameOf(from)} ${nameOf(to)}`);
    expect(calls.toSorted()).toEqual(['low deep', 'mid low', 'near top', 'sibling low', 'top mid']);
  });

  it('keeps to a direction and a depth', async () => {
    expect((await around({ direction: 'in', depth: 3 })).impactedFiles).toEqual(['far.ts', 'near.ts', 'top.ts']);
    expect((await around({ direction: 'out', depth: 5 })).impactedFiles).toEqual(['deep.ts', 'low.ts']);
    expect((await around({ depth: 1 })).impactedFiles).toEqual(['low.ts', 'top.ts']);
  });

  it('has edges only among the nodes that a limit leaves, and still counts all', async () => {
    const [all, cut] = [await around(), await around({ limit: 1 })];
    const ids = new Set([...cut.changedNodes, ...cut.impactedNodes].map(({ id }) => id));
    expect(cut).toMatchObject({ total: all.impactedNodes.length, impactedFiles: all.impactedFiles });
    expect(cut.edges.filter(({ from, to }) => !ids.has(from) || !ids.has(to))).toEqual([]);
  });

  it('finds the callers of an interface that a file implements', async () => {
    const { graph } = await load(`
      //- port.ts
      export interface Port { send(): void }
      //- impl.ts
      import type { Port } from './port';
      export class Impl implements Port { send() {} }
      //- user.ts
      import type { Port } from './port';
      export function use(port: Port) { port.send(); }
    `);
    const answer = finish(radius(graph, ['impl.ts'], { direction: 'in' }));
    expect(functions(answer)).toEqual(['use 1 dependent']);
    expect(answer.edges).toMatchObject([
      { from: 'user.ts::use::function', to: 'impl.ts::Impl.send::method', dispatch: true },
    ]);
  });

  it('finds the former consumers of a deleted file', async () => {
    const { graph: base } = await load(FIXTURE);
    const { graph } = await edit(base, { 'mid.ts': undefined });
    expect(functions(finish(radius(graph, ['mid.ts'], { base })))).toEqual(['top 1 dependent', 'near 2 dependent']);
  });
});
