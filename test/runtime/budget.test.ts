import { describe, expect, it } from 'vitest';
import type { Graph } from '../../server/graph/graph.ts';
import { finish } from '../../server/scheduler/task.ts';
import { faultsOf } from '../../server/queries/doubt/faults.ts';
import { MAX_STEPS, Memo, shared, TOO_COMPLEX } from '../../server/resolve/database/memo.ts';
import { check } from '../support/fixture.ts';
import { dump, edit, graphOf } from '../support/graph.ts';

/** Levels 1 to `count`, each written in terms of the one below. */
const chain = (level: (n: number, below: number) => string, count = 40): string =>
  Array.from({ length: count }, (_, below) => level(below + 1, below)).join('\n');
const times = (count: number, text: string, separator = ', '): string => Array(count).fill(text).join(separator);

const tooComplex = (graph: Graph): string[] =>
  graph
    .files()
    .flatMap(({ path }) => graph.unboundIn(path).filter(({ reason }) => reason === 'too complex'))
    .map(({ file, name }) => `${file.path} ${name}`);

const faults = (graph: Graph): string[] =>
  finish(faultsOf(graph)).map(({ diagnostic }) => `${diagnostic.file}: ${diagnostic.message}`);

const UNION_TO_TUPLE = `
type Meet<U> = (U extends any ? (part: U) => void : never) extends (whole: infer W) => void ? W : never;
type LastOf<U> = Meet<U extends any ? () => U : never> extends () => infer L ? L : never;
export type ListOf<U, Done extends readonly any[] = [], Last = LastOf<U>> = [Last] extends [never]
  ? Done
  : ListOf<Exclude<U, Last>, readonly [Last, ...Done]>;`;

describe('a site that exceeds the budget', () => {
  it('is unbound, and leaves the rest of its file bound', async () => {
    const { graph } = await check(`
//- keys.ts
${UNION_TO_TUPLE}
export function «=hasAll»hasAll<Shape extends object>(names: readonly string[] & ListOf<keyof Shape>, value: object) {
  return names.«?»every((name) => name in value);
}
export const later = «hasAll»hasAll;
//- main.ts
import { «hasAll»hasAll } from './keys';
export const ok = «hasAll»hasAll<{ size: number }>(['size'], {});
`);
    expect(tooComplex(graph)).toEqual(['keys.ts every']);
    expect(faults(graph)).toEqual([]);
  });

  // Each has one use of `id` that cannot be afforded.
  const GROWING: [name: string, path: string, text: string][] = [
    [
      'doubling tuples that are compared',
      'a.ts',
      `type A0 = { a: 1 }; type B0 = { a: 1 };
       ${chain((n, m) => `type A${n} = [A${m}, A${m}]; type B${n} = [B${m}, B${m}];`)}
       declare const x: A40 extends B40 ? A0 : B0; x.id;`,
    ],
    [
      'a long tuple that is spread twice at each level',
      'a.ts',
      `type T0 = [${times(3000, '1')}]; ${chain((n, m) => `type T${n} = [...T${m}, ...T${m}];`)}
       declare const x: T40; x[0].id;`,
    ],
    [
      'generic results that are substituted into each other',
      'a.ts',
      `function f0<T>(x: T) { return [x, x] as const; }
       ${chain((n, m) => `function f${n}<T>(x: T) { return f${m}(f${m}(x)); }`)}
       f40(1).id;`,
    ],
    [
      'a template literal that repeats the one below',
      'a.ts',
      `type T0 = 'ab'; ${chain((n, m) => `type T${n} = \`${times(200, `\${T${m}}`, '')}\`;`, 6)}
       declare const x: Record<T6, 1>; x.id;`,
    ],
    [
      'overloads that double through intersections',
      'a.ts',
      `interface A0 { ${times(500, '(): void', '; ')} } type B0 = A0;
       ${chain((n, m) => `type A${n} = A${m} & B${m}; type B${n} = B${m} & A${m};`)}
       function f(x: A40) { x().id; }`,
    ],
    [
      'Python aliases that branch',
      'a.py',
      `type A0[T] = T | None\n${chain((n, m) => `type A${n}[T] = A${m}[list[T]] | A${m}[set[T]]`)}\ndef f(x: A40[int]):\n  x.id\n`,
    ],
    [
      'a doubling tuple of Python classes',
      'a.py',
      `class U: pass\ndef f(x):\n  t0 = U\n${chain((n, m) => `  t${n} = (t${m}, t${m})`)}\n  if isinstance(x, t40):\n    x.id\n`,
    ],
    [
      'doubling Go type arguments',
      'a.go',
      `package a\nimport ("example.com/y"; "iter")\nfunc f[T any](x T) iter.Seq2[T, T] { return nil }
       func g(a0 int) {\n${chain((n, m) => `a${n} := f(a${m})`)}\n_ = y.F(a40).id }`,
    ],
    [
      'wide Rust tuples',
      'lib.rs',
      `type A0 = u8; ${chain((n, m) => `type A${n} = (${times(40, `A${m}`)});`, 5)}
       fn f(a: A5) { other::g(a).id; }`,
    ],
    ['a Rust alias that holds itself', 'lib.rs', 'use std::task::Poll; type P = Poll<P>; fn f(p: P) { p?.id; }'],
  ];

  it.each(GROWING)('is unbound for %s', async (_, path, text) => {
    const graph = await graphOf({ [path]: text });
    expect(tooComplex(graph)).toEqual([`${path} id`]);
    expect(faults(graph)).toEqual([]);
  });

  it('does not arise from C macros that pass an argument on twice', async () => {
    const { graph } = await check(`
//- a.c
struct s { int «=id»id; };
#define M0(p, f) (p)->f
${chain((n, m) => `#define M${n}(p, f) (M${m}(p, f) + M${m}(p, f))`)}
int get(struct s *p) { return M40(p, «id»id); }
`);
    expect(tooComplex(graph)).toEqual([]);
  });
});

describe('relations that exceed the budget', () => {
  const overrides = (graph: Graph, path: string) =>
    graph
      .edgesIn(path)
      .filter(({ kind }) => kind === 'overrides')
      .map(({ from, to }) => `${from} ${to}`);
  const MISSING = 'too complex: some of what this file implements or overrides may be missing';

  it('are a fault of their file, whose other classes keep theirs', async () => {
    const graph = await graphOf({
      'a.ts': `${UNION_TO_TUPLE}
        interface Runs { run(): void }
        class Lost<T> implements ListOf<keyof T>, Runs { run() {} }
        class Kept implements Runs { run() {} }`,
    });
    expect(overrides(graph, 'a.ts')).toEqual(['a.ts::Kept.run::method a.ts::Runs.run::method']);
    expect(faults(graph)).toEqual([`a.ts: ${MISSING}`]);
  });

  it('are a fault where no site shows them', async () => {
    const graph = await graphOf({
      'a.go': `package a\ntype A0 = int\ntype B0 = int
        ${chain((n, m) => `type A${n} = func(A${m}, A${m})\ntype B${n} = func(B${m}, B${m})`)}
        type I interface { M(A40); N() }\ntype S struct{}\nfunc (S) M(B40) {}\nfunc (S) N() {}`,
    });
    expect(tooComplex(graph)).toEqual([]);
    expect(faults(graph)).toEqual([`a.go: ${MISSING}`]);
  });

  it('are an unbound key in an object literal', async () => {
    const graph = await graphOf({
      'a.ts': `${UNION_TO_TUPLE}\nexport function f<T>(): ListOf<keyof T> { return { run() {} }; }`,
    });
    expect(tooComplex(graph)).toEqual(['a.ts run']);
    expect(faults(graph)).toEqual([]);
  });
});

describe('what exceeds the budget', () => {
  // Either of `Left` and `Right` can be afforded, and both cannot.
  const types = (levels: number) => `
    export interface User { id: number }
    type A0 = User; type B0 = { id: number };
    ${chain((n, m) => `type A${n} = [A${m}, A${m}]; type B${n} = [B${m}, B${m}];`, levels)}
    export type Left = A${levels} extends B${levels} ? User : never;
    export type Right = B${levels} extends A${levels} ? User : never;`;
  const user = (type: string) => `import type { Left, Right } from './types'; declare const x: ${type}; x.id;`;
  const files = {
    'types.ts': types(15),
    'left.ts': user('Left'),
    'right.ts': user('Right'),
    'both.ts': user('Left | Right'),
  };
  const bytesOf = (graph: Graph) => graph.files().map(({ path }) => graph.entries.get(path)!.resolution!.bytes);

  it('does not depend on which files were resolved before', async () => {
    const first = await graphOf(files, { order: () => ['both.ts', 'left.ts', 'right.ts', 'types.ts'] });
    const last = await graphOf(files, { order: () => ['types.ts', 'left.ts', 'right.ts', 'both.ts'] });
    expect(tooComplex(first)).toEqual(['both.ts id']);
    expect(bytesOf(last)).toEqual(bytesOf(first));
  });

  it('is the same after an update as in a clean build', async () => {
    const cheap = { ...files, 'types.ts': types(3) };
    const { graph: grown } = await edit(await graphOf(cheap), { 'types.ts': files['types.ts'] });
    expect(dump(grown)).toEqual(dump(await graphOf(files)));
    const { graph: shrunk } = await edit(grown, { 'types.ts': cheap['types.ts'] });
    expect(tooComplex(shrunk)).toEqual([]);
    expect(dump(shrunk)).toEqual(dump(await graphOf(cheap)));
  });
});

describe('the memo', () => {
  interface Work {
    key: number;
    steps: number;
    needs: Work[];
  }
  const perform: (owner: { memo: Memo }, work: Work) => boolean = shared(false, (owner, work: Work): boolean => {
    owner.memo.record(work.key);
    for (const each of work.needs) perform(owner, each);
    owner.memo.spend(work.steps);
    return true;
  });

  function resolve(memo: Memo, sites: Work[]) {
    const afforded = sites.map((work) => {
      try {
        return perform({ memo }, work);
      } catch (error) {
        if (error !== TOO_COMPLEX) throw error;
        return false;
      }
    });
    return { afforded, keys: [...memo.endFile().dependencies] };
  }

  it('charges once for a value that is reached along many paths', () => {
    let top: Work = { key: 0, steps: MAX_STEPS * 0.9, needs: [] };
    for (let key = 1; key <= 40; key++)
      top = { key, steps: 0, needs: [top, top].map((below) => ({ key, steps: 0, needs: [below] })) };
    const memo = new Memo();
    expect([resolve(memo, [top]).afforded, resolve(memo, [top]).afforded]).toEqual([[true], [true]]);
  });

  it('gives a file the outcomes and dependencies that an empty memo would', () => {
    let seed = 1;
    const below = (limit: number) => (seed = (seed * 48_271) % 0x7fff_ffff) % limit;
    const outcomes = new Set<boolean>();
    for (let round = 0; round < 200; round++) {
      const all = Array.from({ length: 20 }, (_, key): Work => ({ key, steps: below(MAX_STEPS / 3), needs: [] }));
      // Mostly downwards, with a few cycles.
      for (const { key, needs } of all.slice(1))
        for (let count = below(4); count > 0; count--) needs.push(all[below(below(20) === 0 ? all.length : key)]!);
      const warm = new Memo();
      for (let file = 0; file < 8; file++) {
        const sites = Array.from({ length: 5 }, () => all[below(all.length)]!);
        const cold = resolve(new Memo(), sites);
        expect(resolve(warm, sites)).toEqual(cold);
        for (const each of cold.afforded) outcomes.add(each);
      }
    }
    expect(outcomes).toEqual(new Set([true, false]));
  });
});
