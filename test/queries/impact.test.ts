import { describe, expect, it } from 'vitest';
import { finish } from '../../server/scheduler/task.ts';
import { dependencies } from '../../server/queries/dependencies.ts';
import { impact } from '../../server/queries/impact.ts';
import { project } from './support.ts';

const CHAIN = `
  //- core.ts
  export function «=core»core(): void { if (Math.random() > 1) «cycle»two() }
  export function «=one»one() { «first»core() }
  export function «=two»two() { «second»one() }
  export function «=three»three() { «third»two() }
  export function «=four»four() { «fourth»three() }
  export function both() { one(); «both»core() }
  //- core.test.ts
  import { four } from './core';
  test('works', () => { «test»four() });
`;

const CHANGES = `
  //- shape.ts
  export interface Shape { «=area»area(): number }
  export class Square implements Shape { «=square»area() { return 1 } }
  export class Tile extends Square { «=tile»area() { return 2 } }
  export function «=measure»measure(shape: Shape) { return shape.«anyArea»area() }
  export const side = (square: Square) => square.«squareArea»area();
  //- index.ts
  export { «export»measure as «exportName»size } from './shape';
  //- back.ts
  export { «backFrom»size as «backName»measure } from './index';
  //- use.ts
  import { «import»measure } from './shape';
  export function call() { return «call»measure(null!) }
  export type Signature = typeof «typeof»measure;
  //- renamed.ts
  import { «backImport»measure } from './back';
  export function again() { return «backCall»measure(null!) }
`;

const withDepth = (p, { consumers }) => consumers.map((each) => `${p.labels([each])}@${each.depth}`);

describe('impact', () => {
  it('goes breadth-first to depth 3, with each consumer at its least depth', async () => {
    const p = await project(CHAIN);
    const answer = p.impact('core');
    expect(withDepth(p, answer)).toEqual(['first@1', 'both@1', 'second@2', 'third@3']);
    expect(p.at(answer.consumers, 'third').via).toEqual([p.id('two'), p.id('one')]);
    expect(answer).toMatchObject({ total: 4, deeper: true, summary: { depths: [2, 1, 1] } });
    expect(p.impact('core', { depth: 10 })).toMatchObject({ deeper: false, summary: { tests: 1 } });
  });

  it('takes a field to its readers and writers, not to the users of its type or their siblings', async () => {
    const p = await project(`
      //- a.ts
      export class User { «=email»email = ''; age = 0 }
      export class Mailer { send(user: User) { return user.«read»email } close() {} }
      export function birthday(user: User) { user.age++ }
      export function notify(mailer: Mailer) { mailer.«send»send(null!) }
      export function stop(mailer: Mailer) { mailer.close() }
    `);
    expect(withDepth(p, p.impact('email'))).toEqual(['read@1', 'send@2']);
  });

  it('lists an import line and does not spread through it', async () => {
    const p = await project(`
      //- a.ts
      export function «=a»a() {}
      //- b.ts
      import { «import»a } from './a';
      export function other() {}
      //- c.ts
      import { other } from './b';
      other();
    `);
    expect(withDepth(p, p.impact('a'))).toEqual(['import@1']);
  });

  it('takes a file to its importers and to the users of its symbols', async () => {
    const p = await project(CHAIN);
    const { consumers } = finish(impact(p.graph, p.graph.symbol('core.ts::::module')));
    expect(consumers.map(({ line, properties }) => [line, properties])).toEqual([
      [1, ['four']],
      [2, ['four']],
    ]);
  });
});

describe('impact --change', () => {
  it('rename: only the sites whose text must change', async () => {
    const p = await project(CHANGES);
    expect(p.labels(p.impact('measure', { change: 'rename' }).consumers)).toEqual([
      'export',
      'import',
      'call',
      'typeof',
    ]);
  });

  it('rename: members that override each other change together', async () => {
    const p = await project(CHANGES);
    const { consumers, declarations } = p.impact('square', { change: 'rename' });
    expect(p.labels(consumers)).toEqual(['tile', 'anyArea', 'squareArea']);
    expect(p.labels(declarations)).toEqual(['area', 'square', 'tile']);
  });

  it('remove: every direct consumer', async () => {
    const p = await project(CHANGES);
    expect(p.impact('area', { change: 'remove' }).consumers).toEqual(p.usages('area').consumers);
  });

  it('signature: call sites under any name, and overriders at any distance', async () => {
    const p = await project(CHANGES);
    expect(p.labels(p.impact('measure', { change: 'signature' }).consumers)).toEqual(['backCall', 'call']);
    expect(p.labels(p.impact('area', { change: 'signature' }).consumers)).toEqual(['square', 'tile', 'anyArea']);
  });

  const BOOKS = `
    //- book.ts
    export interface «=book»Book { «=pages»pages: number; «=note»note?: string }
    export abstract class «=shelf»Shelf { abstract count(): number }
    export function file(book: «parameter»Book): void {}
    //- use.ts
    import { file, Shelf, type Book } from './book';
    declare const one: «declared»Book;
    export const inferred = () => one.«read»pages;
    export const annotated = (): string => String(one.«stops»pages);
    export function outer(): void { «through»inferred(); annotated(); }
    export function bare() { file({ «bare»pages: 1 }) }
    export function noted() { file({ «noted»pages: 1, note: '' }) }
    export class Steel extends «heir»Shelf { count() { return 1 } }
    export class Tall extends «grandheir»Steel {}
    export const tidy = (shelf: «asType»Shelf): void => {};
  `;

  it('signature of a class: its subclasses and its uses as a type', async () => {
    const p = await project(BOOKS);
    expect(p.labels(p.impact('shelf', { change: 'signature' }).consumers)).toEqual(['heir', 'asType']);
  });

  it('type: every use, and on through what infers its own type from it', async () => {
    const p = await project(BOOKS);
    expect(withDepth(p, p.impact('pages', { change: 'type' }))).toEqual([
      'read@1',
      'stops@1',
      'bare@1',
      'noted@1',
      'through@2',
    ]);
  });

  it('require: those who make or implement the type, unless they give the member already', async () => {
    const p = await project(BOOKS);
    const supplying = (label) => p.labels(p.impact(label, { change: 'require' }).consumers);
    expect(supplying('note')).toEqual(['parameter', 'declared', 'bare']);
    expect(supplying('book')).toEqual(['parameter', 'declared', 'bare', 'noted']);
    expect(supplying('shelf')).toEqual(['heir', 'grandheir']);
  });

  it('body: callers, and their tests however far out', async () => {
    const p = await project(CHAIN);
    const callers = ['first@1', 'both@1', 'second@2', 'third@3'];
    expect(withDepth(p, p.impact('core', { change: 'body' }))).toEqual([...callers, 'test@5']);
    expect(withDepth(p, p.impact('core', { change: 'body', depth: 3 }))).toEqual(callers);
  });
});

describe('deps', () => {
  const deps = (p, label, options) => finish(dependencies(p.graph, p.symbol(label), options));

  it('walks outgoing edges, and ends on a cycle', async () => {
    const p = await project(CHAIN);
    const reached = (options) => deps(p, 'three', options).dependencies.map(({ symbol, depth }) => [symbol, depth]);
    expect(reached({ depth: 1 })).toEqual([[p.id('two'), 1]]);
    expect(reached({ depth: 10 })).toEqual([
      [p.id('two'), 1],
      [p.id('one'), 2],
      [p.id('core'), 3],
    ]);
  });

  it('leads from a call of an interface method to its implementations', async () => {
    const p = await project(CHANGES);
    const dispatched = deps(p, 'measure', { depth: 1 }).dependencies.filter(({ dispatch }) => dispatch);
    expect(p.labels(dispatched.map(({ declaration }) => declaration))).toEqual(['square', 'tile']);
  });

  it('gives a class the dependencies of its methods, and lists what they could not bind', async () => {
    const p = await project(`
      //- a.ts
      import { read } from 'reader';
      function «=helper»helper() {}
      export class «=Job»Job { run(input) { helper(); read(); this.stop(); input.«?»close() } stop() {} }
    `);
    const answer = deps(p, 'Job');
    expect(answer.dependencies.map(({ symbol }) => symbol)).toEqual([p.id('helper'), '<external>::reader::package']);
    expect([p.labels(answer.possible), answer.complete]).toEqual([['?'], false]);
  });
});
