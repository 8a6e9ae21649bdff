// The questions follow a call from one language to its handler in another.
import { describe, expect, it } from 'vitest';
import { drawServices } from '../../../clients/cli/mermaid/services.ts';
import { declaredEntryPoints } from '../../../server/queries/flows/entry-points.ts';
import { testsReaching } from '../../../server/queries/flows/index.ts';
import { impact } from '../../../server/queries/impact.ts';
import { listRoutes } from '../../../server/queries/routes.ts';
import { resolveTarget } from '../../../server/queries/target.ts';
import { finish } from '../../../server/scheduler/task.ts';
import { describeFlows, nameOf } from '../../flows/support.ts';
import { graphOf } from '../../support/graph.ts';
import { SHOP } from './shop.ts';

const lines = (places) => places.map(({ file, line }) => `${file}:${line}`);

async function ask(target, options, more = {}) {
  const graph = await graphOf({ ...SHOP, ...more });
  return finish(impact(graph, finish(resolveTarget(graph, { target })), options));
}

describe('impact', () => {
  it('goes from a handler’s helper to the client and its test', async () => {
    const { consumers, complete } = await ask('rate');
    expect(consumers.filter(({ kind }) => kind !== 'imports')).toMatchObject([
      { file: 'tariffs/server.go', depth: 1 },
      { file: 'till/client.py', line: 3, depth: 2, kind: 'requests' },
      { file: 'till/test_client.py', depth: 3, test: true },
    ]);
    expect(complete).toBe(true);
  });

  it.each([
    ['Tariffs.Quote', 'rename', ['tariffs/server.go:5', 'till/client.py:3']],
    ['Tariffs.Quote', 'signature', ['tariffs/server.go:5', 'till/client.py:3']],
    ['server.Quote', 'rename', ['till/client.py:3']],
    ['net_cents', 'rename', ['tariffs/server.go:6', 'till/client.py:4']],
  ])('of %s, for a %s', async (target, change, wanted) => {
    expect(lines((await ask(target, { change })).consumers)).toEqual(wanted);
  });
});

describe('what may be a use', () => {
  it.each([
    ['Tariffs.Quote', 'a.py', 'def f(stub):\n    stub.Quote(1)', ['a.py:2']],
    ['server.Quote', 'a.js', 'export const f = (stub) =>\n  stub.quote(1);', ['a.js:2']],
    ['net_cents', 'a.js', 'export const f = (price) =>\n  price.getNetCents();', ['a.js:2']],
    ['Tariffs.Quote', 'a.rs', 'fn f(c: TariffsClient) {\n  c.quote(1); }', ['a.rs:2']],
    ['Tariffs.Void', 'a.py', 'class A:\n    def Void(self): TariffsServicer', ['a.py:2']],
    // A common word counts only where a message can get to.
    ['Price.note', 'a.py', 'def f(thing):\n    return thing.note', []],
    ['Price.note', 'till/a.py', 'import client\ndef f(thing): return thing.note', ['till/a.py:2']],
  ])('of %s, in %s: %j', async (target, path, text, wanted) => {
    const { possible, complete } = await ask(target, { depth: 1 }, { [path]: text });
    expect([lines(possible), complete]).toEqual([wanted, wanted.length === 0]);
  });
});

it('takes a name for the schema’s, and not for what is generated from it', async () => {
  const generated = { 'till/tariffs_pb2_grpc.py': 'class Tariffs:\n    def Quote(): pass\n' };
  expect((await ask('Tariffs.Quote', {}, generated)).target.file).toBe('proto/tariffs.proto');
});

it('selects the client’s tests for the server’s code, and traces the flow across', async () => {
  const graph = await graphOf(SHOP);
  const rate = 'tariffs/server.go::rate::function';
  expect(lines(finish(testsReaching(graph, [rate])).tests)).toEqual(['till/test_client.py:2']);
  expect([...finish(declaredEntryPoints(graph))]).toEqual(['tariffs/server.go::server.Quote::method']);
  const flow = describeFlows(graph).find(({ label }) => label === 'cost');
  expect(flow.path.map(nameOf)).toEqual(['cost', 'Tariffs', 'Tariffs.Quote', 'server.Quote', 'Price', 'rate']);
});

it('lists each rpc once with its handler and callers, under a label that is a target', async () => {
  const graph = await graphOf({ ...SHOP, 'till/tariffs.proto': SHOP['proto/tariffs.proto'] });
  const answer = finish(listRoutes(graph));
  expect(answer.routes).toMatchObject([
    {
      label: 'RPC /Tariffs/Quote',
      service: '. (go)',
      handler: { line: 5 },
      callers: [{ file: 'till/client.py', line: 3 }],
    },
    { label: 'RPC /Tariffs/Void', handler: null, callers: [] },
  ]);
  expect(finish(resolveTarget(graph, { target: answer.routes[0].label })).qualifiedName).toBe('Tariffs.Quote');
  expect(drawServices(answer).join()).toMatch(/-->.*Tariffs.*Quote/);
});
