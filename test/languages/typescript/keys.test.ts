// The keys of literals and inline types as symbols, and the uses that spell no member.
import { describe, expect, it } from 'vitest';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { doubtAbout } from '../../../server/queries/doubt/index.ts';
import { withRelatives } from '../../../server/queries/references.ts';
import { resolveTarget } from '../../../server/queries/target.ts';
import { finish } from '../../../server/scheduler/task.ts';
import { check, load } from '../../support/fixture.ts';
import { where } from '../../support/graph.ts';

const implicitUses = ({ graph, id }, label) =>
  graph
    .incoming(id(label))
    .flatMap((edge) => (edge.flags & EdgeFlag.Implicit ? `${edge.kind} ${where(edge.file, edge.start)}` : []));

describe('a key', () => {
  it('is a symbol where other code can reach it', async () => {
    const { id, graph } = await check(`
      //- parts.tsx
      export function Badge({ «label»label }: { «=label»label: string }) { return label; }
      export function useBasket(empty: boolean) {
        const total = 1;
        const hidden = { inner: 1 };
        if (empty) return { «=total»total: hidden.inner - 1 };
        return { «=total»total, rows: [1].map((n) => ({ «=price»price: n })) };
      }
      type Stored<T> = T & { id: string };
      export type Ticket = Stored<{ «=title»title: string }>;
      export const Panel = Object.assign(() => null, { «=Title»Title: Badge });
      //- page.tsx
      import { Badge, Panel, useBasket, type Ticket } from './parts';
      export const Page = (ticket: Ticket) => {
        const { «total»total, rows } = useBasket(false);
        return [<Badge «label»label={ticket.«title»title} />, <Panel.«Title»Title «label»label={rows[0].«price»price} />];
      };`);
    expect(['label', 'total', 'price', 'title', 'Title'].map((label) => graph.symbol(id(label)).qualifiedName)).toEqual(
      ['Badge.label', 'useBasket.total', 'useBasket.rows.price', 'Ticket.title', 'Panel.Title'],
    );
    expect(graph.symbolsNamed('inner')).toEqual([]);
  });

  it('is not its namesake in another value of the same function', () =>
    check(`
      //- main.ts
      export const find = (query: { «=asked»id: string }) => ({ «=found»id: query.«asked»id.length });
      find({ «asked»id: 'a' }).«found»id;`));

  it('leaves the code in its value to the symbol around it', async () => {
    const { graph, id } = await load(`
      //- main.ts
      function «=price»price() { return 1; }
      export function «=quote»quote() { return { total: price() }; }`);
    expect(graph.incoming(id('price')).map(({ from }) => from)).toEqual([id('quote')]);
  });

  it('yields to a declared name, and to the member that it only fills', async () => {
    const { graph, id } = await load(`
      //- main.ts
      export interface User { «=email»email: string }
      export const make = (): User => wrap({ email: '' });
      export const other = () => ({ email: 1, «=age»age: 2 });
      declare function wrap(user: User): User;
      export const same = () => wrap({ email: '' });`);
    const meant = (target) => finish(resolveTarget(graph, { target })).id;
    expect(['email', 'main.ts:5:34', 'other.age'].map(meant)).toEqual([id('email'), id('email'), id('age')]);
  });

  it('has a symbol of its own in each ambient module', () =>
    check(`
      //- virtual.d.ts
      declare module 'a' { type «=a»Setup = 1; export const first: «a»Setup; }
      declare module 'b' { type «=b»Setup = 2; export const second: «b»Setup; }`));
});

describe('a value that is passed', () => {
  it('fills members through a variable, a spread and a copy', async () => {
    const loaded = await load(`
      //- main.ts
      type Options = { «=retries»retries?: number; «=delay»delay?: number };
      type Signup = { «=nick»nick: string };
      declare function run(options: Options): void;
      declare function save(member: { «=saved»nick: string; level: number }): void;
      const options = { «=given»retries: 3 };
      run(options);
      export const join = (form: Signup) => save({ ...form, level: 1 });
      export const rename = (form: Signup) => ({ ...form, nick: '' });`);
    expect(['retries', 'given', 'delay', 'saved', 'nick'].map((label) => implicitUses(loaded, label))).toEqual([
      ['accesses-property main.ts:6:5'],
      ['accesses-property main.ts:6:5'],
      [],
      ['accesses-property main.ts:7:49'],
      ['accesses-property main.ts:7:49', 'accesses-property main.ts:8:53'],
    ]);
  });

  it('makes its class implement the interface, if it has all of its members', async () => {
    const loaded = await load(`
      //- main.ts
      interface «=Timed»Timed { «=seconds»seconds(): number }
      class Lapse { seconds() { return 2; } }
      class Other { seconds() { return 3; } }
      declare function wait(time: Timed | Other): void;
      export function usual() { wait(new Lapse()); wait(new Other()); }`);
    const sources = (label) =>
      loaded.graph.incoming(loaded.id(label)).flatMap(({ site, from }) => (site < 0 ? from : []));
    expect(sources('Timed')).toEqual(['main.ts::Lapse::class']);
    expect(sources('seconds')).toEqual(['main.ts::Lapse.seconds::method']);
    expect(withRelatives(loaded.graph, [loaded.id('seconds')])).toEqual([loaded.id('seconds')]);
  });
});

describe('a string', () => {
  it('is a use where a keyof is expected, and before `in`', () =>
    check(`
      //- main.tsx
      type Ticket = { «=owner»owner: string; id: number };
      declare function sortBy(key: keyof Ticket): void;
      declare function pluck<T, K extends keyof T>(row: T, key: K): T[K];
      const sizes = { «=large»large: 2 };
      declare const Wheel: (props: { size?: keyof typeof sizes }) => null;
      type Rest = Exclude<keyof Ticket, '«owner»owner'>;
      export function f(ticket: Ticket | { id: 1 }, whole: Ticket) {
        sortBy('«owner»owner');
        pluck(whole, '«owner»owner');
        return '«owner»owner' in ticket && <Wheel size="«large»large" />;
      }`));

  it('stays possible unless it is known to be something else', async () => {
    const { graph, id } = await load(`
      //- node_modules/ui/index.d.ts
      export declare function show(side: 'owner' | 'guest'): void;
      export declare function get(value: object, name: string): void;
      //- main.ts
      import { get, show } from 'ui';
      export type Ticket = { «=owner»owner: string };
      export function f(ticket: Ticket, event: { kind: 'owner' }) {
        show('owner');
        switch (event.kind) { case 'owner': return { type: 'owner' }; }
        get(ticket, 'owner');
      }`);
    expect(finish(doubtAbout(graph, graph.symbol(id('owner')))).possible.map(({ line }) => line)).toEqual([6]);
  });
});

it("a generator's result fills the second argument of its type", () =>
  check(`
    //- a.ts
    interface Result { «=key»key: 1 }
    type Task<T> = Generator<void, T, void>;
    export function* a(): Task<Result> { return { «key»key: 1 }; }
    export async function* b(): AsyncGenerator<number, Result> { yield 1; return { «key»key: 1 }; }
  `));
