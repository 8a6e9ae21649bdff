// What a change to a schema, or to its server, breaks.
import { describe, expect, it } from 'vitest';
import { diffOf } from '../../gates/support.ts';
import { PROTO, SHOP } from './shop.ts';

const [SERVER, CLIENT] = ['tariffs/server.go', 'till/client.py'];

async function broken(edits, more = {}) {
  const answer = await diffOf({ ...SHOP, ...more }, edits);
  expect(answer.broken.filter(({ cause }) => cause !== 'contract')).toEqual([]);
  return answer.broken.map(({ file, line, message }) => `${file}:${line} ${message}`);
}

describe('an rpc', () => {
  const RENAME = { [PROTO]: ['rpc Quote', 'rpc Estimate'] };
  const RENAMED = 'Tariffs.Quote was renamed to Tariffs.Estimate';
  const LEFT = [`${SERVER}:5 ${RENAMED}, so server.Quote serves nothing`, `${CLIENT}:3 ${RENAMED}`];

  it('that is renamed breaks those who keep the name', async () => expect(await broken(RENAME)).toEqual(LEFT));

  it('breaks them though stale generated code still has it', async () => {
    const stale = {
      'till/tariffs_pb2_grpc.py': 'class TariffsStub:\n    def __init__(self, channel): self.Quote = channel\n',
    };
    expect(await broken(RENAME, stale)).toEqual(LEFT);
  });

  it('breaks a client that has its own copy of the schema, once the server follows', async () => {
    const copy = { 'till/requirements.txt': '', 'till/tariffs.proto': SHOP[PROTO] };
    expect(await broken({ ...RENAME, [SERVER]: ['Quote', 'Estimate'] }, copy)).toEqual([
      `${CLIENT}:3 Tariffs.Quote is no longer served by server.Quote`,
    ]);
  });

  it('that is renamed everywhere breaks nothing here, and may elsewhere', async () => {
    const answer = await diffOf(SHOP, { ...RENAME, [SERVER]: ['Quote', 'Estimate'], [CLIENT]: ['Quote', 'Estimate'] });
    expect(answer.broken).toEqual([]);
    expect(answer.possible).toMatchObject([{ file: PROTO, line: 4, reason: expect.stringContaining('deployed') }]);
  });

  it('that is removed breaks its clients', async () =>
    expect(await broken({ [PROTO]: [/ *rpc Quote.*\n/, ''] })).toEqual([
      `${CLIENT}:3 Tariffs.Quote was removed from ${PROTO}`,
    ]));

  it('that loses its handler breaks its clients', async () =>
    expect(await broken({ [SERVER]: [/func \(s[^]*/, ''] })).toEqual([
      `${CLIENT}:3 Tariffs.Quote is no longer served by server.Quote`,
    ]));

  it.each([
    ['leaves the repository', { [SERVER]: undefined }],
    [
      'is written again where it cannot be followed',
      { [SERVER]: [/func \(s[^]*/, ''], 'a.rs': 'impl Tariffs for A { fn quote(&self) {} }' },
    ],
  ])('whose server %s leaves its clients in doubt', async (_, edits) => {
    const answer = await diffOf(SHOP, edits);
    expect(answer.broken).toEqual([]);
    expect(answer.possible).toContainEqual(expect.objectContaining({ file: CLIENT, line: 3 }));
  });
});

it('a field that is renamed breaks its uses in each language', async () => {
  const event = 'Price.net_cents was renamed to Price.cents';
  expect(await broken({ [PROTO]: ['net_cents', 'cents'] })).toEqual([`${SERVER}:6 ${event}`, `${CLIENT}:4 ${event}`]);
});

it('a Python module that is generated anew, and now makes its names as it runs, is not broken', async () => {
  const path = 'till/tariffs_pb2.py';
  const edits = { [path]: ['_LOAD = make()', 'build(globals())'] };
  expect(await broken(edits, { [path]: 'from builder import build, make\n_LOAD = make()\n_LOAD.start = 1\n' })).toEqual(
    [],
  );
});

describe('the wire', () => {
  it.each([
    ['string note', 'int32 note', '10 the type of Price.note changed from string to int32'],
    ['string note', 'repeated string note', '10 the type of Price.note changed from string to repeated string'],
    ['Load load', 'Price load', '11 the type of Price.load changed from Load to Price'],
    ['note = 2', 'note = 4', '10 the number of Price.note changed from 2 to 4'],
    ['string note', 'bool paid', '10 Price.paid reuses the number 2 of note, which was string'],
    ['note = 2;', 'note = 2; string memo = 2;', '10 Price.memo reuses the number 2 of note'],
    ['reserved 5;', 'int32 litres = 5;', '7 Load.litres reuses the reserved number 5'],
    ['FAST = 1', 'FAST = 2', '13 the number of Speed.FAST changed from 1 to 2'],
    [
      'returns (Load)',
      'returns (stream Load)',
      '5 the type of Tariffs.Void changed from Load returns Load to Load returns stream Load',
    ],
  ])('is broken when %j becomes %j', async (was, is, message) =>
    expect(await broken({ [PROTO]: [was, is] })).toEqual([`${PROTO}:${message}`]),
  );

  it.each([
    ['note = 2;', 'note = 2; bool paid = 4;'],
    ['string note = 2;', 'reserved 2;'],
    ['string note', 'string memo'],
    ['string note', 'optional string note'],
    ['Load load', '.Load load'],
    ['FAST = 1;', 'FAST = 1; WARP = 2;'],
    ['service', '// The prices.\nservice'],
    ['rpc Void', 'rpc Weigh(Load) returns (Load); rpc Void'],
  ])('holds when %j becomes %j', async (was, is) => {
    const answer = await diffOf(SHOP, { [PROTO]: [was, is] });
    expect([answer.broken, answer.possible]).toEqual([[], []]);
  });

  it('holds when a message is renamed', async () =>
    expect(await broken({ [PROTO]: [/\bLoad\b/g, 'Cargo'], [SERVER]: ['pb.Load', 'pb.Cargo'] })).toEqual([]));

  it('is in doubt when a number is freed', async () =>
    expect((await diffOf(SHOP, { [PROTO]: ['string note = 2;', ''] })).possible).toMatchObject([
      { reason: 'Price.note was removed; its number 2 is not reserved, so it may be reused' },
    ]));
});
