// The .proto files themselves.
import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';
import { dump, graphOf } from '../../support/graph.ts';
import { DEPOT } from './helpers.ts';

describe('names', () => {
  it('are looked up from the innermost scope outwards, and through public imports', () =>
    check(`
      //- api/shop/money.proto
      package shop.money;
      message «=money»Money { enum «=kind»Kind { CASH = 0; } }
      //- api/shop/all.proto
      import public "shop/money.proto";
      //- api/shop/hidden.proto
      package shop;
      message Hidden {}
      //- api/shop/order.proto
      edition = "2023";
      package shop.order;
      import "shop/all.proto";
      import "google/protobuf/timestamp.proto";
      message «=outer»Line {}
      message Order {
        message «=inner»Line {}
        repeated «inner»Line lines = 1 [deprecated = true];
        .shop.order.«outer»Line first = 2;
        map<string, money.«money»Money> totals = 3;
        oneof paid { shop.money.«money»Money.«kind»Kind kind = 4; }
        google.protobuf.Timestamp at = 5;
        «?»Hidden hidden = 6;
        reserved 7 to 9, "old";
      }
      service Orders { rpc Add(stream «outer»Line) returns (money.«money»Money) { option deprecated = true; } }
    `));

  it('may be keywords, groups and extensions', () =>
    check(`
      //- a.proto
      syntax = "proto2";
      message «=message»message { optional «message»message message = 1; optional string option = 2; extensions 10 to max; }
      extend «message»message { optional int32 «=weight»weight = 10; }
      message Old { repeated group Row = 1 { required int32 id = 2 [(«weight»weight) = -1, default = 0x10]; } }
    `));

  it('mean one symbol in all copies of a schema, and two in unrelated schemas', () =>
    check(`
      //- proto/a.proto
      package pb;
      service Tariffs { rpc «=quote»Quote(«load»Load) returns («load»Load); }
      message «=load»Load {}
      //- till/proto/a.proto
      package pb;
      service Tariffs { rpc «=quote»Quote(«load»Load) returns («load»Load); }
      message «=load»Load {}
      //- other/b.proto
      package pb;
      service Cranes { rpc Lift(«other»Load) returns (Height); }
      message «=other»Load {}
      message Height {}
    `));
});

describe('bad input', () => {
  const plain = DEPOT.replace(/.*\n/, '').replaceAll(/«.*?»/g, '');

  it('costs only the statement that it is in', () =>
    check(
      `
      //- a.proto
      message «=a»A { int32 = ; «b»B b = 2; }
      message «=b»B { «a»A a = 1; }
    `,
      { damaged: ['a.proto'] },
    ));

  it('may end anywhere', async () => {
    const cuts = Array.from({ length: plain.length }, (_, at) => [
      `${at}/a${at}.proto`,
      plain.slice(0, at).replace('acme', `p${at}`),
    ]);
    const graph = await graphOf(Object.fromEntries(cuts));
    expect(graph.files()).toHaveLength(plain.length);
    expect(dump(graph).filter((line) => line.includes('internal error'))).toEqual([]);
  });

  it('is refused when it nests too deeply', async () => {
    const graph = await graphOf({ 'a.proto': 'message A {'.repeat(5000) });
    expect(graph.entries.get('a.proto').input).toMatchObject({
      kind: 'skipped',
      reason: expect.stringContaining('100 levels'),
    });
  });

  it('is read alike with CRLF', async () => {
    const read = async (text) => dump(await graphOf({ 'a.proto': `// a comment\n${text}` }));
    expect(await read(plain.replaceAll('\n', '\r\n'))).toEqual(await read(plain));
  });
});
