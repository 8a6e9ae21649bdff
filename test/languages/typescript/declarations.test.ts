import { describe, expect, it } from 'vitest';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { check, load } from '../../support/fixture.ts';

const edges = (graph, id) => graph.incoming(id).map(({ from, kind }) => `${from.split('::')[1]} ${kind}`);

describe('classes', () => {
  it('has parameter properties, accessors, overloads and two sides', async () => {
    const { graph, id } = await check(`
      //- a.ts
      class Clock { «=tick»tick() {} }
      export class «=Job»Job {
        static «=static»now = 0;
        «=instance»now = 1;
        «=secret»#secret = 2;
        constructor(private readonly «=clock»clock: Clock) {}
        get «=size»size() { return this.«secret»#secret; }
        set «=size»size(value) { this.«clock»clock.«tick»tick(); }
        «=find»find(id: number): Clock;
        «=find»find(name: string): Date;
        «=find»find(key: any): any {}
      }
      const job = new «Job»Job(new Clock());
      job.«size»size = job.«instance»now + «Job»Job.«static»now;
      job.«find»find(1).«tick»tick();
      job.«find»find('a').tick();
    `);
    expect(edges(graph, id('Job'))).toEqual(['job instantiates', expect.stringContaining('references')]);
    expect(graph.incoming(id('size'))[0].flags & (EdgeFlag.Read | EdgeFlag.Write)).toBe(EdgeFlag.Write);
  });

  it('relates members to those that they override or implement', async () => {
    const { graph, id } = await check(`
      //- a.ts
      interface «=Store»Store { «=save»save(): void }
      abstract class «=Base»Base<T> { «=item»item!: T; «=base»save() {} }
      class Disk extends «Base»Base<{ size: number }> implements «Store»Store {
        save() { super.«base»save(); this.«item»item.size; }
      }
      const memory: «Store»Store = { «save»save() {} };
    `);
    expect(edges(graph, id('Store'))).toContain('Disk implements');
    expect(edges(graph, id('Base'))).toEqual(['Disk extends']);
    expect(edges(graph, id('save'))).toEqual(expect.arrayContaining(['Disk.save overrides', 'memory.save overrides']));
    expect(edges(graph, id('base'))).toContain('Disk.save overrides');
  });

  it('does not take a missing member from an interface or from Error', () =>
    check(`
      //- a.ts
      interface Store { «=save»save(): void }
      class Broken extends Error implements Store {}
      new Broken().«?»save();
    `));

  it('records decorators', async () => {
    const { graph, id } = await check(`
      //- a.ts
      import { Controller } from '@nestjs/common';
      const «=Get»Get = (path: string) => () => {};
      @Controller('users')
      export class «=Users»Users { @«Get»Get(':id') «=find»find() {} }
    `);
    expect(graph.declarations(id('Users'))[0].annotations).toEqual([
      { name: 'Controller', argument: 'users', options: [] },
    ]);
    expect(graph.declarations(id('find'))[0].annotations).toEqual([{ name: 'Get', argument: ':id', options: [] }]);
    expect(edges(graph, id('Get'))).toEqual(['Users.find calls']);
  });
});

describe('merging', () => {
  it('joins interfaces, namespaces, augmentations and globals', () =>
    check(`
      //- lib.ts
      export interface «=Options»Options { «=a»a: 1 }
      export interface «=Options»Options { «=b»b: 1 }
      export function make() {}
      export namespace make { export const «=version»version = 1; }
      export enum Level { «=Low»Low, High = «Low»Low }
      export {};
      declare global { interface Window { «=flag»flag: boolean } var «=build»BUILD: string }
      //- plugin.ts
      import './lib';
      declare module './lib' { interface «=Options»Options { «=c»c: 1 } }
      //- main.ts
      import { make, Level, type «Options»Options } from './lib';
      declare const options: «Options»Options;
      [options.«a»a, options.«b»b, options.«c»c, make.«version»version, Level.«Low»Low];
      [window.«flag»flag, «build»BUILD, globalThis.«build»BUILD];
    `));

  it('finds what the repository adds to a package', () =>
    check(`
      //- types.d.ts
      interface User { «=email»email: string }
      declare namespace Express { interface Request { «=user»user: User } }
      declare module 'untyped' { export function «=parse»parse(): User }
      declare module 'fastify' { interface FastifyRequest { «=account»account: User } }
      //- main.ts
      import type { Request } from 'express';
      import type { FastifyRequest } from 'fastify';
      import { «parse»parse } from 'untyped';
      export const read = (a: Request, b: FastifyRequest) => [a.«user»user.«email»email, b.«account»account, «parse»parse().«email»email];
    `));
});

describe('object literals', () => {
  it('makes symbols of the members of a service', async () => {
    const { graph, id } = await check(`
      //- api.ts
      function «=send»send() {}
      export const api = {
        async «=load»load() { return «send»send(); },
        users: { «=list»list: () => [] },
        reload() { return this.«load»load(); },
      } as const;
      export function createStore() { return { «=clear»clear() {} }; }
      //- main.ts
      import { api, createStore } from './api';
      api.«load»load(api.users.«list»list(), createStore().«clear»clear());
    `);
    expect([id('load'), id('list')]).toEqual(['api.ts::api.load::method', 'api.ts::api.users.list::method']);
    expect(edges(graph, id('send'))).toEqual(['api.load calls']);
  });
});

describe('tests', () => {
  it('names cases by their titles and counts their assertions', async () => {
    const { graph } = await load(`
      //- a.test.ts
      describe('cart', () => {
        it('adds', () => { expect(1).toBe(1); assert.equal(1, 1); });
        test.each([1])('takes %d', async () => {});
        it('waits', fakeAsync(() => expect(1).toBe(1)));
        it.skip('is empty', function () {});
      });
      describe('list', () => it('is empty', () => {}));
      /a/.test('no case');
    `);
    const cases = graph.file('a.test.ts').decls.filter(({ kind }) => kind === 'test');
    expect(cases.map(({ key, assertions }) => [key, assertions])).toEqual([
      ['adds::test', 2],
      ['takes %d::test', 0],
      ['waits::test', 1],
      ['is empty (cart)::test', 0],
      ['is empty (list)::test', 0],
    ]);
    expect(graph.file('a.test.ts').isTest).toBe(true);
  });
});

describe('JSDoc', () => {
  it('types parameters, results, variables, fields and casts', () =>
    check(`
      //- types.js
      /**
       * @typedef {Object} «=User»User
       * @property {string} «=email»email
       * @property {number} [age]
       */
      /** @callback Visit
       * @param {«User»User} user */
      export {};
      //- main.js
      /** @import { Visit } from './types.js' */
      /** @typedef {import('./types.js').«User»User} Person */
      /**
       * @template T
       * @param {Array.<T>} items
       * @returns {?T}
       */
      const first = (items) => items[0];
      /** @param {Person[]} people @param {Object} options @param {Person} options.owner */
      export function show(people, options) { return [first(people).«email»email, options.owner.«email»email]; }
      /** @type {Visit} */
      const visit = (user) => user.«email»email;
      class Session {
        constructor(raw) {
          /** @type {Person} */
          this.«=user»user = { «email»email: /** @type {Person} */ (raw).«email»email };
        }
        name() { return this.«user»user.«email»email; }
      }
    `));
});
