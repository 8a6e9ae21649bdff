import { expect, it } from 'vitest';
import { path } from '../../server/queries/path.ts';
import { finish } from '../../server/scheduler/task.ts';
import { project } from './support.ts';

const { graph, symbol, labels } = await project(`
  //- db.ts
  export function «=query»query() {}
  export function «=lonely»lonely() {}
  export interface Store { save(): void }
  export class Disk implements Store { «=save»save() {} }
  export const run = «run-query»query;
  //- repo.ts
  import { query, run, type Store } from './db';
  export function left() { «left-query»query(); query(); }
  export function right() { «right-query»query(); }
  export function far() { left(); }
  export function «=aliased»aliased() { «aliased-run»run(); }
  export function «=flush»flush(store: Store) { store.«flush-save»save(); }
  export function «=vague»vague(thing) { thing.«vague-save»save(); }
  //- api.ts
  import { far, left, right } from './repo';
  export class «=Api»Api {
    get() { far(); «get-left»left(); «get-right»right(); }
  }
  //- main.ts
  import './setup';
  //- setup.ts
  import './db';
`);
const file = (name) => graph.symbol(`${name}::::module`);
const ask = (from, to, options?) => finish(path(graph, from, to, options));

it('lists every shortest chain and no longer one, from any member', () => {
  const { chains, total, complete } = ask(symbol('Api'), symbol('query'));
  expect(chains.map(labels)).toEqual([
    ['get-left', 'left-query'],
    ['get-right', 'right-query'],
  ]);
  expect([total, complete]).toEqual([2, true]);
  expect(ask(file('api.ts'), symbol('query'), { limit: 1 })).toMatchObject({ chains: { length: 1 }, total: 2 });
});

it('shows a second name as a site, and marks dispatch', () => {
  expect(ask(symbol('aliased'), symbol('query')).chains.map(labels)).toEqual([['aliased-run', 'run-query']]);
  expect(ask(symbol('flush'), symbol('save')).chains).toMatchObject([[{ to: symbol('save').id, dispatch: true }]]);
});

it('joins files that only load one another', () => {
  const [chain] = ask(file('main.ts'), file('db.ts')).chains;
  expect(chain.map(({ from, to }) => [from, to])).toEqual([
    [file('main.ts').id, file('setup.ts').id],
    [file('setup.ts').id, file('db.ts').id],
  ]);
});

it('is sure of no chain only when nothing could hide one', () => {
  expect(ask(symbol('Api'), symbol('lonely'))).toMatchObject({ total: 0, complete: true });
  expect(ask(symbol('Api'), symbol('query'), { depth: 1 })).toMatchObject({ total: 0, deeper: true, complete: false });
  const { total, complete, possible } = ask(symbol('vague'), symbol('save'));
  expect([total, complete, labels(possible)]).toEqual([0, false, ['vague-save']]);
});
