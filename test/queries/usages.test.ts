import { describe, expect, it } from 'vitest';
import { finish } from '../../server/scheduler/task.ts';
import { directUses } from '../../server/queries/consumers.ts';
import { usages } from '../../server/queries/impact.ts';
import { references } from '../../server/queries/references.ts';
import { locate } from '../../server/queries/describe.ts';
import { graphOf } from '../support/graph.ts';
import { project } from './support.ts';

const USERS = `
  //- user.ts
  export interface «=User»User { «=email»email: string; age: number }
  export function load(): «result»User { return null as never }
  //- index.ts
  export { «barrel»User as «barrelName»Payload } from './user';
  //- api.ts
  import { «apiImport»Payload as «apiName»Model } from './index';
  export function «=send»send(model: «renamed»Model) { return model.email + model.age }
  //- qualified.ts
  import * as models from './user';
  export let current: models.«qualified»User;
  //- second.ts
  import { «secondImport»User } from './user';
  export type «=Account»Account = «alias»User;
  export function open(account: «second»Account) {}
  //- quiet.ts
  import { load } from './user';
  export function greet() { return load().«quiet»email + load().age }
  export function count() { return [load()].length }
`;

const STORES = `
  //- stores.ts
  export interface Store { «=base»save(): void }
  export class Disk implements Store { «=disk»save() {} }
  export class Cloud implements Store { «=cloud»save() {} }
  export class Cached extends Disk { «=cached»save() { super.«super»save() } }
  export function any(store: Store) { store.«any»save() }
  export function local(store: Disk) { store.«local»save() }
  export function remote(store: Cloud) { store.«remote»save() }
`;

describe('usages', () => {
  it('lists renamed consumers first, and a qualified name is not renamed', async () => {
    const p = await project(USERS);
    const { consumers, summary, complete } = p.usages('User');
    expect(p.labels(consumers)).toEqual(
      'apiImport apiName renamed barrelName second barrel qualified secondImport alias result quiet'.split(' '),
    );
    expect(consumers.map(({ renamed }) => renamed).lastIndexOf(true)).toBe(4);
    expect(summary.renamedAs.map(({ name }) => name)).toEqual(['Model', 'Payload', 'Account']);
    expect(complete).toBe(true);
  });

  it('gives a renamed consumer its route and the members it uses', async () => {
    const p = await project(USERS);
    expect(p.at(p.usages('User').consumers, 'renamed')).toEqual({
      symbol: p.id('send'),
      file: 'api.ts',
      line: 2,
      column: 29,
      kind: 'uses-type',
      name: 'Model',
      renamed: true,
      depth: 1,
      properties: ['age', 'email'],
      via: ['index.ts::::module'],
      route: expect.arrayContaining([
        { file: 'api.ts', name: 'Model' },
        { file: 'index.ts', name: 'Payload' },
      ]),
      context: 'export function send(model: Model) { return model.email + model.age }',
    });
  });

  it('follows a second name at the same depth', async () => {
    const p = await project(USERS);
    expect(p.at(p.usages('User').consumers, 'second')).toMatchObject({ depth: 1, via: [p.id('Account')] });
  });

  it('counts a consumer that only touches members, once and not as renamed', async () => {
    const p = await project(USERS);
    const quiet = p.usages('User').consumers.filter(({ file }) => file === 'quiet.ts');
    expect(quiet).toMatchObject([{ membersOnly: true, renamed: false, properties: ['age', 'email'] }]);
  });

  it('ends on second names that go round in a circle', async () => {
    const p = await project(`
      //- a.ts
      export type «=A»A = B;
      export type B = «use»A;
    `);
    expect(p.labels(p.usages('A').consumers)).toContain('use');
  });

  it('marks the callers of a base method as dispatch, and leaves out siblings and super calls', async () => {
    const p = await project(STORES);
    const marked = (label) => p.usages(label).consumers.map((each) => p.labels([each]) + (each.dispatch ? '*' : ''));
    expect(marked('disk')).toEqual(['cached', 'super', 'any*', 'local']);
    expect(marked('cached')).toEqual(['any*', 'local*']);
    expect(p.at(p.usages('disk').consumers, 'any').via).toEqual([p.id('base')]);
  });

  it('tells reads from writes', async () => {
    const p = await project(`
      //- a.ts
      export class Box { «=size»size = 0 }
      export function f(box: Box) { box.size = 1; box.size++; return box.size }
    `);
    expect(p.usages('size').consumers.map(({ access }) => access)).toEqual(['write', 'read-write', 'read']);
  });

  it('keeps the totals whole under a limit', async () => {
    const p = await project(USERS);
    const whole = p.usages('User');
    expect(p.usages('User', { limit: 2 })).toEqual({ ...whole, consumers: whole.consumers.slice(0, 2) });
  });

  it('shows the part of a long line that has the site', async () => {
    const p = await project(`
      //- a.ts
      export function «=f»needle() {}
      export const list = [${'"😀", '.repeat(300)}needle(), ${'1, '.repeat(300)}];
    `);
    const [{ context }] = p.usages('f').consumers;
    expect(context).toMatch(/^….{20,100}needle\(\).{20,100}…$/);
    expect(context).not.toMatch(/\p{Surrogate}/u);
  });

  it.each(['\n', '\r\n', '\r'])('shows the right line after characters of several bytes, with %j', async (end) => {
    const lines = ['export function f() {}', "const a = 'é😀漢';", "f('ü');", '', 'f(a);'];
    const graph = await graphOf({ 'a.ts': lines.join(end) });
    const { consumers } = finish(usages(graph, graph.symbol('a.ts::f::function')));
    expect(consumers.map(({ context }) => context)).toEqual(["f('ü');", 'f(a);']);
  });

  it('gives its runner a turn after each file, where it can be cancelled', async () => {
    const users = Array.from({ length: 20 }, (_, index) => [`${index}.ts`, "import { f } from './a';"]);
    const graph = await graphOf({ 'a.ts': 'export function f() {}', ...Object.fromEntries(users) });
    const [f] = graph.symbolsNamed('f');
    expect([...directUses(graph, f.id)].length).toBeGreaterThanOrEqual(20);
  });
});

describe('references', () => {
  const listed = (p, label) =>
    p.labels(finish(references(p.graph, [p.id(label)])).map(({ file, start }) => locate(file, start)));

  it('follows renamed imports, but not second names or members', async () => {
    const p = await project(USERS);
    expect(listed(p, 'User')).toEqual(
      'apiImport apiName renamed barrel barrelName qualified secondImport alias result'.split(' '),
    );
  });

  it('includes the uses of members above and below', async () => {
    const p = await project(STORES);
    expect(listed(p, 'base')).toEqual(['super', 'any', 'local', 'remote']);
    expect(listed(p, 'cloud')).toEqual(['any', 'remote']);
  });
});
