import fc from 'fast-check';
import { expect, it } from 'vitest';
import { PathTable } from '../../server/graph/path-table.ts';

const isEven = ({ value }) => value % 2 === 0;
const run = (from, count, value) => Array.from({ length: count }, (_, at) => [`f${from + at}`, value && { value }]);
const step = fc.record({
  parent: fc.nat(),
  runs: fc.array(fc.tuple(fc.nat(300), fc.constantFrom(1, 2, 150), fc.constantFrom(undefined, 1, 2)), { maxLength: 3 }),
  isAsked: fc.boolean(),
});

it('every version answers as a sorted map does, whichever version it was made from', () => {
  const property = fc.property(fc.array(step), (steps) => {
    const versions = [{ table: PathTable.of(), map: new Map() }];
    for (const { parent, runs, isAsked } of steps) {
      const { table, map } = versions[parent % versions.length];
      if (isAsked) table.where(isEven);
      const changes = new Map(runs.flatMap((each) => run(...each)));
      const pairs = [...new Map([...map, ...changes])].filter(([, value]) => value);
      versions.push({ table: table.with(changes), map: new Map(pairs.toSorted(([a], [b]) => (a < b ? -1 : 1))) });
    }
    const last = versions.at(-1);
    for (const { table, map } of versions) {
      expect([table.size, ...table]).toEqual([map.size, ...map]);
      expect(table.pathsWhere(isEven)).toEqual([...map.keys()].filter((path) => isEven(map.get(path))));
      expect(table.where(isEven)).toEqual([...map.values()].filter(isEven));
      const paths = [...new Set([...map.keys(), ...last.map.keys()])].toSorted();
      const changed = paths.filter((path) => map.get(path) !== last.map.get(path));
      expect(table.changedSince(last.table)).toEqual(changed);
      expect(PathTable.of(map).changedSince(last.table)).toEqual(changed);
    }
  });
  fc.assert(property, { seed: 1 });
});

it('a selection tests only what changes, and stays the same list while it is right', () => {
  let tested = 0;
  const test = (value) => ++tested && isEven(value);
  const first = PathTable.of([...run(0, 500, 1), ...run(500, 5, 2)]);
  const [paths, values] = [first.pathsWhere(test), first.where(test)];
  tested = 0;
  const second = first.with(new Map(run(7, 1, 3)));
  expect(second.where(test)).toBe(values);
  const third = second.with(new Map(run(500, 1, 4)));
  expect(third.pathsWhere(test)).toBe(paths);
  expect(third.where(test)[0]).toEqual({ value: 4 });
  expect(tested).toBe(4);
});

it('a table that has lost most of its paths still compares with the earlier ones', () => {
  const full = PathTable.of(run(0, 6000, 2));
  full.where(isEven);
  const few = full.with(new Map(run(2, 5998, undefined)));
  expect(few.pathsWhere(isEven)).toEqual(['f0', 'f1']);
  expect(few.with(new Map(run(2, 5997, 2))).changedSince(full)).toHaveLength(5998);
});
