import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';

/** Checks code against a `User`, beside a `Team` whose namesake members it must not be confused with. */
const withUser = (code, path = 'main.ts') =>
  check(
    [
      '//- model.d.ts',
      'interface User { «=email»email: string; age?: number }',
      'interface Team { «=team»email: string; owner: User; members: User[] }',
      'declare const user: User, team: Team;',
      `//- ${path}`,
      `export {};\n${code}`,
    ].join('\n'),
  );

describe('receivers', () => {
  it('keeps types through awaits, callbacks and destructuring', () =>
    withUser(`
      declare const repo: { load(): Promise<{ items: Team[] }> };
      (await repo.load()).items.map(({ owner }) => owner.«email»email);
      const { «team»email: address, members: [first, ...others] } = team;
      [first['«email»email'], others[0]?.«email»email];
      let copy; ({ «email»email: copy } = user);
      async function inferred() { return team; }
      inferred().then((each) => each.owner).then((each) => each.«email»email);
      function* walk() { yield* team.members; }
      for (const each of walk()) each.«email»email;
    `));

  it('keeps types through the standard containers', () =>
    withUser(`
      const byName = new Map(team.members.map((each) => ['a', each] as const));
      byName.get('a')!.«email»email;
      for (const [, each] of byName) each.«email»email;
      [...new Set(team.members)].filter(Boolean).sort((a, b) => a.«email»email.localeCompare(b.«email»email));
      const [one, all] = await Promise.all([Promise.resolve(user), team]);
      [one.«email»email, all.«team»email];
      declare const table: Record<string, Team>;
      Object.values(table).flatMap((each) => each.members).find((each) => each.age)?.«email»email;
      Object.entries(table).forEach(([, each]) => each.«team»email);
      team.members.reduce((sum, each) => sum.concat(each), [] as User[])[0].«email»email;
      team.members.reduce((all: Team[], each) => all, [])[0].«team»email;
      const [library, first] = await Promise.all([import('library'), user]);
      [library.«?»run(), first.«email»email];
      function later() { const found = []; let last; found.push(user); last = team; return [found[0].«email»email, last.«team»email]; }
    `));

  it('infers through generics, pipelines and conditional types', () =>
    withUser(`
      type Step<A, B> = (source: A[]) => B[];
      declare function pipe<A, B, C, D>(source: A[], a: Step<A, B>, b: Step<B, C>, c: Step<C, D>): D[];
      declare function map<A, B>(f: (value: A) => B): Step<A, B>;
      declare function take<T>(count: number): Step<T, T>;
      pipe([team], take(1), take(2), map((each) => each.owner))[0].«email»email;
      declare function get<T, K extends keyof T>(from: T, key: K): T[K];
      get(team, 'owner').«email»email;
      const load = async () => team;
      declare const loaded: Awaited<ReturnType<typeof load>>, taken: Parameters<(a: Team, b: User) => void>[1];
      [loaded.«team»email, taken.«email»email];
      declare function create<T>(type: new () => T): T;
      class Holder { value = user; }
      create(Holder).value.«email»email;
      declare function query<T>(options: { load: () => T; select: (data: T) => unknown }): void;
      query({ load: () => user, select: (data) => data.«email»email });
    `));

  it('is not misled by ids, wrappers, unions of lists or `unknown`', () =>
    withUser(`
      declare function find<T extends User = User>(key: T | string): T;
      ['a'].map((id) => find(id))[0].«email»email;
      declare function traced<A extends unknown[], R>(f: (...args: A) => R): (...args: A) => R;
      traced(<T>(value: T) => value)(user).«email»email;
      declare const mixed: string[] | Team[];
      mixed.map((each) => (typeof each === 'string' ? each : each.«team»email));
      class List { first = user; edit(change: (list: this) => void) {} }
      new List().edit((list) => list.first.«email»email);
      type Event = { type: 'join'; who: User } | { type: 'form'; who: Team };
      const handlers: { [E in Event as E['type']]?: (event: E) => void } = { form: ({ who }) => who.«team»email };
    `));

  it('types what starts blank from what is assigned to it', () =>
    withUser(
      `
      let current = null;
      class Session {
        owner;
        constructor() { this.owner = user; this.group = null; }
        join() { this.group = current = team; }
        show() { return [this.owner.«email»email, this.group.«team»email, current.«team»email, { email: '', ...user }.«email»email]; }
      }
    `,
      'main.js',
    ));

  it('binds nothing by name alone', () =>
    withUser(`
      import { find, type Box } from 'library';
      function f(anything: any, box: Box<User>) { return [anything.«?»email, find(team).«?»email, box.«?»email]; }
      const other = { email: '' };
      other.email;
    `));
});

describe('derived types', () => {
  it('keeps the link to the original field', () =>
    withUser(`
      declare const a: Pick<User, '«email»email'>, b: Omit<Team, '«team»email'>, c: Readonly<Partial<User>>;
      [a.«email»email, a.«?»age, b.«?»email, b.owner.«email»email, c.«email»email];
      type Address = User['«email»email'];
      type Mutable<T> = { -readonly [K in keyof T]: T[K] };
      type Getters<T> = { [K in keyof T as \`get\${Capitalize<K & string>}\`]: () => T[K] };
      declare const d: Mutable<Team>, e: Getters<Team>;
      [d.«team»email, e.getOwner().«email»email, { ...user, extra: 1 }.«email»email];
    `));
});

describe('keys', () => {
  it('takes their type from the context', () =>
    withUser(`
      const annotated: User = { «email»email: '' };
      function save(team: Partial<Team>, email = ''): User[] { return [{ «email»email }]; }
      save({ «team»email: '', owner: { '«email»email': '' } });
      const checked = { «email»email: '' } satisfies User;
      const later = async (): Promise<User | null> => (user.age ? { «email»email: '' } : null);
      team.members.push({ «email»email: '' });
      team.owner = { «email»email: '' };
      new Map<string, User>([['a', { «email»email: '' }]]);
    `));

  it('is in no doubt about a literal that goes where anything will do', async () => {
    const { graph } = await withUser(`
      import { post } from 'library';
      post('/users', { email: '' });
      JSON.stringify({ email: '' });
      console.log({ email: '' }, [1].map(() => ({ email: '' })));
    `);
    expect(graph.unboundIn('main.ts').map(({ name }) => name)).toEqual([]);
  });
});

describe('narrowing', () => {
  it('picks the member of a union that a test leaves', () =>
    check(`
      //- main.ts
      enum Kind { Box, Dot }
      interface Box { kind: Kind.Box; tag: 'box'; «=box»size: number; depth: 1 }
      interface Dot { kind: Kind.Dot; tag: 'dot'; «=dot»size: number }
      class Ring { «=ring»size = 1; radius = 2 }
      declare function isDot(shape: unknown): shape is Dot;
      export function f(shape: Box | Dot, holder: { shape: Box | Dot | Ring }, all: (Box | Dot)[], raw: unknown) {
        shape.«box,dot»size;
        shape.tag === 'box' ? shape.«box»size : shape.«dot»size;
        'depth' in shape && shape.«box»size;
        if (holder.shape instanceof Ring) holder.shape.«ring»size;
        if (isDot(raw)) raw.«dot»size;
        all.filter(isDot)[0].«dot»size;
        all.find((each) => each.tag === 'box')!.«box»size;
        switch (shape.kind) {
          case Kind.Box: shape.«box»size; break;
          default: shape.«dot»size;
        }
        all.push({ tag: 'dot', kind: Kind.Dot, «dot»size: 1 });
        const { tag } = shape;
        if (tag === 'box') shape.«box»size;
        if (isDot(shape)) return;
        shape.«box»size;
        shape = all[0];
        shape.«box,dot»size;
      }
    `));
});

describe('JSX', () => {
  it('binds components and props through React', () =>
    check(`
      //- button.tsx
      import React, { forwardRef, memo, type FC } from 'react';
      export interface User { «=email»email: string }
      interface Props { «=label»label: string; onPick?(user: User): void }
      export const «=Plain»Plain: FC<Props> = ({ «label»label }) => <b title={label} />;
      export const «=Wrapped»Wrapped = memo(forwardRef<HTMLElement, Props>((props, ref) => props.«label»label));
      export class «=Old»Old extends React.Component<Props, { user: User }> {
        render() { return [this.props.«label»label, this.state.user.«email»email]; }
      }
      //- main.tsx
      import { createContext, useCallback, useContext, useMemo, useRef, useState } from 'react';
      import { «Old»Old, «Plain»Plain, «Wrapped»Wrapped, type User } from './button';
      const Current = createContext<User | null>(null);
      export function App() {
        const [user, setUser] = useState<User>();
        const ref = useRef(useContext(Current));
        const read = useCallback(() => useMemo(() => user, []), []);
        setUser((last) => ({ «email»email: last.«email»email + ref.current?.«email»email + read().«email»email }));
        return (
          <Current.Provider value={{ «email»email: '' }}>
            <«Plain»Plain «label»label="a" onPick={(picked) => picked.«email»email}>text</«Plain»Plain>
            <«Wrapped»Wrapped «label»label="b" /> <«Old»Old «label»label="c" /> <option label="d" />
          </Current.Provider>
        );
      }
    `));
});
