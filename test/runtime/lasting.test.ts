import { describe, expect, it } from 'vitest';
import { Key } from '../../server/resolve/database/keys.ts';
import { Lasting } from '../../server/resolve/database/lasting.ts';
import { Memo, shared } from '../../server/resolve/database/memo.ts';
import { dump, edit, graphOf } from '../support/graph.ts';

const fileOf = (length) => ({ facts: { bytes: { length } } });

/** `outer` reads `inner`, which looks up key 1 and is given `file`, and `foreign`, which looks up key 2. */
function setUp(file = fileOf(1)) {
  const owner = { memo: new Memo(new Lasting()) };
  const { memo } = owner;
  const computed = [];
  const define = (name, read) => shared(0, () => (computed.push(name), read(), 1));
  const inner = define('inner', () => (memo.record(1), memo.meetOurs(file)));
  const foreign = define('foreign', () => memo.record(2));
  const outer = define('outer', () => inner(owner, '') + foreign(owner, ''));
  const update = (keys = [], replaced = []) => {
    memo.lasting.advance(new Set(keys), replaced);
    memo.lasting.sweep(1);
    outer(owner, '');
    expect([...memo.endFile().dependencies]).toEqual([1, 2]);
    return computed.splice(0);
  };
  update();
  return { update, file, lasting: memo.lasting };
}

describe('a value of an earlier update', () => {
  it('is kept, with its look-ups, while other things change', () => {
    expect(setUp().update([3], [fileOf(1)])).toEqual([]);
  });

  it('is computed again, with those that read it, when a look-up has changed', () => {
    const { update } = setUp();
    expect([update([2]), update([1]), update()]).toEqual([['outer', 'foreign'], ['outer', 'inner'], []]);
  });

  it('is so too if that was in an update that did not need it', () => {
    const { update, lasting } = setUp();
    lasting.advance(new Set([1]), []);
    expect(update()).toEqual(['outer', 'inner']);
  });

  it('is computed again when a file that it was given is replaced', () => {
    const { update, file } = setUp();
    expect(update([], [file])).toEqual(['outer', 'inner']);
  });

  it("is dropped if it is the repository's, once much has been replaced", () => {
    expect(setUp().update([], [fileOf(2 ** 30)])).toEqual(['outer', 'inner']);
  });

  it('is not worth keeping after an install', () => {
    expect(setUp().lasting.advance(new Set([Key.installed]), [])).toBe(false);
  });
});

it('a type is the same from a file that is edited after its own was', async () => {
  const files = {
    'go.mod': 'module m\n',
    'a.go': 'package m\ntype Item struct{}\nfunc Make() Item { return Item{} }\n',
    'b.go': 'package m\ntype Box interface { Put(Item); Get() Item }\n',
    'c.go': 'package m\ntype Bag struct{}\nfunc (Bag) Put(Item) {}\nfunc (Bag) Get() Item { return Make() }\n',
  };
  let graph = await graphOf(files);
  for (const path of ['a.go', 'c.go', 'b.go', 'c.go']) {
    files[path] = `// Moved down.\n${files[path]}`;
    const update = await edit(graph, { [path]: files[path] });
    graph = update.graph;
    expect(update.resolved).toEqual([path]);
    expect(graph.incoming('b.go::Box::interface').map(({ kind }) => kind)).toEqual(['implements']);
    expect(dump(graph)).toEqual(dump(await graphOf(files)));
  }
});
