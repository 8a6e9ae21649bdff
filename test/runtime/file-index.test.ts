import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FileIndex } from '../../server/graph/file-index.ts';
import { PathTable } from '../../server/graph/path-table.ts';
import { distinctInts } from '../../server/model/collections.ts';

// These share their low bits, and so their buckets.
const KEYS = [0, 1, -1, 65_536, 65_537, 2 ** 31 - 1, -(2 ** 31), 1024];
const keys = fc.array(fc.constantFrom(...KEYS), { maxLength: 5 });
const changes = fc.dictionary(fc.constantFrom('a', 'b', 'a/b', 'B', 'c'), fc.option(keys, { nil: undefined }));

it('a derived index answers as a search of its entries does, and leaves the earlier ones as they were', () => {
  const property = fc.property(fc.array(fc.record({ changes, isAsked: fc.boolean() })), (steps) => {
    const none = PathTable.of();
    const versions = [{ entries: none, index: new FileIndex(none, (entry) => entry) }];
    for (const step of steps) {
      const before = versions.at(-1);
      if (step.isAsked) before.index.get(0);
      const entries = before.entries.with(new Map(Object.entries(step.changes)));
      versions.push({ entries, index: before.index.derive(entries, Object.keys(step.changes)) });
    }
    for (const { entries, index } of versions) {
      const holders = (key) => [...entries.keys()].filter((path) => entries.get(path).includes(key)).toSorted();
      const some = KEYS.slice(1, 4);
      expect(index.getAny(new Set(some))).toEqual([...new Set(some.flatMap(holders))].toSorted());
      expect(KEYS.map((key) => index.get(key))).toEqual(KEYS.map(holders));
    }
  });
  fc.assert(property, { seed: 1 });
});

it('the distinct dependencies of a file are sorted, each once', () => {
  const values = fc.array(fc.oneof(fc.constantFrom(...KEYS), fc.integer()), { maxLength: 200, size: 'max' });
  fc.assert(
    fc.property(
      values,
      (list) => void expect([...distinctInts(list)]).toEqual([...new Set(list)].toSorted((a, b) => a - b)),
    ),
    { seed: 1 },
  );
});
