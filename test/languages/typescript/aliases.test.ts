import { describe, expect, it } from 'vitest';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { check } from '../../support/fixture.ts';

describe('ES modules', () => {
  it('follows renames, stars and defaults, and keeps the route', async () => {
    const { graph, id } = await check(`
      //- user.ts
      export interface «=User»User {}
      export default function «=load»load() {}
      const «=secret»secret = 1;
      export { «secret»secret as «secret»shown };
      //- models.ts
      export { «User»User as «User»Model, default as «load»fetchUser } from './user';
      export * as users from './user';
      export * from './index';
      //- index.ts
      export * from './models';
      //- main.ts
      import { type «User»Model as «User»Row, «load»fetchUser, users, «?»secret } from './index';
      import «load»anyName from './user';
      let row: «User»Row, same: users.«User»User;
      «load»fetchUser(«load»anyName, users.«secret»shown);
    `);
    const use = graph.incoming(id('User')).findLast(({ name }) => name === 'Row');
    expect(use.route).toEqual([
      { file: 'main.ts', name: 'Row' },
      { file: 'index.ts', name: 'Model' },
      { file: 'models.ts', name: 'Model' },
    ]);
  });

  it('makes symbols of anonymous defaults', () =>
    check(`
      //- a.ts
      export «=a»default () => 1;
      //- b.ts
      export «=b»default class { «=run»run() {} }
      //- c.ts
      export «=c»default { «=go»go() {} };
      //- main.ts
      import «a»a from './a';
      import «b»B from './b';
      import «c»c from './c';
      «a»a(new «b»B().«run»run(), «c»c.«go»go());
    `));

  it('follows dynamic imports, import types and import-equals', () =>
    check(`
      //- lib.ts
      export function «=run»run() {}
      export interface «=Box»Box<T> { «=item»item: T }
      export namespace Deep { export class «=Inner»Inner {} }
      //- old.ts
      class «=Old»Old {}
      export = «Old»Old;
      //- main.ts
      import «Old»Legacy = require('./old');
      import { Deep } from './lib';
      import «Inner»Short = Deep.«Inner»Inner;
      async function main(box: import('./lib').«Box»Box<string>, f: typeof import('./lib').«run»run) {
        const { «run»run: go } = await import('./lib');
        «run»go(box.«item»item, new «Old»Legacy(), new «Inner»Short());
        import('./lib').then((lib) => lib.«run»run());
      }
    `));

  it('keeps a type and a value of one name apart, and locals from both', () =>
    check(`
      //- a.ts
      export type «=type»Id = string;
      export const «=value»Id = 1;
      //- main.ts
      import { «type,value»Id } from './a';
      const id: «type»Id = String(«value»Id);
      (isNaN || «value»Id)();
      function shadows<Id>(a: Id) { const later = () => Id; var Id = 2; }
    `));

  it('marks what is only a second name', async () => {
    const { graph, id } = await check(`
      //- a.ts
      export interface «=A»A {}
      export function «=f»f() {}
      export type B = «A»A;
      export type List = «A»A[];
      export const g = «f»f, result = «f»f();
    `);
    const second = (label) =>
      graph.incoming(id(label)).flatMap(({ flags, from }) => (flags & EdgeFlag.SecondName ? from : []));
    expect([...second('A'), ...second('f')]).toEqual(['a.ts::B::type', 'a.ts::g::constant']);
  });
});

describe('CommonJS', () => {
  it('reads each way to export and to require', () =>
    check(`
      //- object.js
      function «=a»a() {}
      module.exports = { «a»a, «a»renamed: «a»a, «=b»b() {}, «=c»c: () => 1, ...require('./props') };
      //- props.js
      exports.«=d»d = function () {};
      module.exports.«=e»e = 5;
      exports.twice = () => exports.«d»d(module.exports.«e»e);
      //- single.js
      module.exports = class «=Single»Single { «=run»run() {} };
      //- again.cjs
      module.exports = require('./single');
      //- main.js
      const all = require('./object');
      const { «a»renamed, «b»b: «b»bee, «d»d } = require('./object');
      const «c»see = require('./object').«c»c;
      const «Single»One = require('./again.cjs');
      all.«a»a(«a»renamed(), «b»bee(), «c»see(), «d»d(), all.«e»e, new «Single»One().«run»run());
      function lazy() { const { «b»b } = require('./object'); «b»b(); }
      //- esm.mjs
      import all, { «c»c } from './object.js';
      import «Single»Default from './single.js';
      all.«b»b();
    `));

  it('reads what a compiler emits', () =>
    check(`
      //- lib.js
      Object.defineProperty(exports, '__esModule', { value: true });
      exports.run = void 0;
      function «=run»run() {}
      exports.«run»run = «run»run;
      //- index.js
      const lib = require('./lib');
      Object.defineProperty(exports, '«run»go', { enumerable: true, get: function () { return lib.«run»run; } });
      __exportStar(require('./lib'), exports);
      //- main.js
      const index = require('./index');
      index.«run»go(index.«run»run);
    `));

  it('gives members to constructor functions, and to a function that is the module', () =>
    check(`
      //- queue.js
      function «=Queue»Queue() { this.«=size»size = 0; }
      «Queue»Queue.prototype.«=push»push = function () { this.«size»size++; };
      «Queue»Queue.«=create»create = () => new «Queue»Queue();
      exports = module.exports = «Queue»Queue;
      exports.«=limit»limit = 5;
      //- main.js
      const «Queue»Q = require('./queue');
      const { «limit»limit } = require('./queue');
      «Queue»Q.«create»create().«push»push(«Queue»Q.«limit»limit);
    `));

  it('gives members to an object that is exported and then filled', () =>
    check(`
      //- app.js
      var app = (exports = module.exports = {});
      app.«=init»init = function () { this.«use»use(); };
      app.«=use»use = function () {};
      //- main.js
      require('./app').«init»init();
    `));
});
