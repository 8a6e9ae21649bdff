import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { dependencies } from '../../server/queries/dependencies.ts';
import { testsReaching } from '../../server/queries/flows/index.ts';
import { listFlows } from '../../server/queries/flows/list.ts';
import { impact, usages } from '../../server/queries/impact.ts';
import { listRoutes } from '../../server/queries/routes.ts';
import { resolveTarget } from '../../server/queries/target.ts';
import { finish } from '../../server/scheduler/task.ts';
import { applied, diffOf } from '../gates/support.ts';
import { edit, graphOf } from '../support/graph.ts';
import { DEPOT } from './depot.ts';

const graph = await graphOf(DEPOT);
const target = (name) => finish(resolveTarget(graph, { target: name }));
const line = (each) => `${each.file}:${each.line}`;

describe('across services', () => {
  it('a route is a target, however its parameters are spelled', () => {
    for (const name of ['GET /v1/crates/:id', 'GET /v1/crates/{n}', 'GET /v1/crates/7'])
      expect(target(name).name).toBe('showCrate');
    expect(() => target('POST /v1/crates/7')).toThrow();
  });

  it('a request is a consumer, but a rename of the handler leaves it alone', () => {
    const { consumers, complete, summary } = finish(usages(graph, target('showCrate')));
    expect(consumers.map((each) => `${line(each)} ${each.kind}`)).toEqual([
      'e2e/test_depot.py:3 requests',
      'main.go:9 references',
      'web/api.ts:4 requests',
    ]);
    expect(summary.requesters).toEqual([{ name: 'loadCrate', count: 1 }]);
    expect(complete).toBe(true);
    expect(finish(impact(graph, target('showCrate'), { change: 'rename' })).consumers.map(line)).toEqual(['main.go:9']);
  });

  it('impact, dependencies and flows follow it', () => {
    expect(finish(impact(graph, target('weigh'))).consumers.map(line)).toContain('web/page.ts:2');
    expect(finish(dependencies(graph, target('show'))).dependencies.map(({ symbol }) => symbol)).toContain(
      target('weigh').id,
    );
    const { path } = finish(listFlows(graph)).flows.find(({ name }) => name === 'show');
    expect(path).toContain(target('weigh').id);
  });

  it.each([
    ['weigh', 'test_crate'],
    ['audit', 'test_crate'],
    ['listBays', 'test_bays'],
  ])('%s is reached by %s alone', (name, test) => {
    const { tests, possible } = finish(testsReaching(graph, [target(name).id]));
    expect([tests.map((each) => each.name), possible]).toEqual([[test], []]);
  });

  it("a field is used by the clients' types that stand for it, and may be by strings", () => {
    const { consumers, possible } = finish(usages(graph, target('Crate.Label')));
    expect(consumers.map(line)).toEqual(['web/api.ts:2', 'web/page.ts:2']);
    expect(possible.map((each) => `${line(each)} ${each.reason}`)).toEqual([
      'e2e/test_depot.py:3 its name on the wire',
    ]);
    expect(finish(impact(graph, target('Crate.Label'), { change: 'rename' })).consumers).toEqual([]);
  });
});

it('a field may be read from a response of no type', async () => {
  const untyped = await graphOf({
    ...DEPOT,
    'web/raw.ts': "export const raw = async () => (await (await fetch('/v1/crates/1')).json()).weight;\n",
  });
  const { possible } = finish(usages(untyped, finish(resolveTarget(untyped, { target: 'Crate.Weight' }))));
  expect(possible.map(line)).toEqual(['web/raw.ts:1']);
});

describe('diff', () => {
  const outcome = async (edits) => {
    const { broken, possible } = await diffOf(DEPOT, edits);
    return {
      broken: broken.map((each) => `${line(each)} ${each.cause}: ${each.message}`),
      possible: possible.map(line),
    };
  };

  it('finds the requests of a route that moved, and no other', async () => {
    const message = 'contract: GET /v1/bays is now GET /v1/docks';
    expect(await outcome({ 'main.go': ['"/bays"', '"/docks"'] })).toEqual({
      broken: [`e2e/test_depot.py:5 ${message}`, `web/api.ts:5 ${message}`],
      possible: [],
    });
  });

  it('finds those of all routes under a prefix that changed in another file', async () => {
    expect((await outcome({ 'model.go': ['/v1', '/v2'] })).broken).toHaveLength(4);
  });

  it('finds those of a route that is gone, or has another verb', async () => {
    const gone = await outcome({ 'main.go': ['  api.GET("/bays", listBays)\n', ''] });
    expect(gone.broken[1]).toBe('web/api.ts:5 contract: GET /v1/bays is no longer served');
    expect((await outcome({ 'main.go': ['GET("/bays"', 'POST("/bays"'] })).broken).toHaveLength(2);
  });

  it('is content when the clients follow, or a parameter is renamed', async () => {
    const moved = Object.fromEntries(
      ['main.go', 'web/api.ts', 'e2e/test_depot.py'].map((path) => [path, ['/bays', '/docks']]),
    );
    expect((await outcome(moved)).broken).toEqual([]);
    expect(await outcome({ 'main.go': [':id', ':crate'] })).toEqual({ broken: [], possible: [] });
  });

  it('only doubts when the route may still be there', async () => {
    for (const change of [
      ['"/bays"', 'gin.Mode()'],
      ['api.GET("/bays", listBays)', 'gin.Serve(api, "bays", listBays)'],
    ]) {
      const { broken, possible } = await outcome({ 'main.go': change });
      expect([broken, possible.includes('web/api.ts:5')]).toEqual([[], true]);
    }
  });

  it('finds a request that falls to a less specific route when its own moves, and doubts it when that is removed', async () => {
    const files = {
      ...DEPOT,
      ...applied(DEPOT, { 'main.go': ['/bays', '/crates/all'], 'web/api.ts': ['/bays', '/crates/all'] }),
    };
    expect((await diffOf(files, { 'main.go': ['/all', '/every'] })).broken.map(line)).toEqual(['web/api.ts:5']);
    const { broken, possible } = await diffOf(files, { 'main.go': [/.*listBays\)\n/, ''] });
    expect([broken, possible.map(line)]).toEqual([[], ['web/api.ts:5']]);
  });

  it('finds a request of a route that moved, though its parameter could spell another route', async () => {
    const files = { ...DEPOT, ...applied(DEPOT, { 'main.go': ['/bays', '/crates/all'] }) };
    expect((await diffOf(files, { 'main.go': ['/:id', '/:id/label'] })).broken.map(line)).toContain('web/api.ts:4');
  });

  it('doubts a request that was edited to match nothing', async () => {
    expect((await outcome({ 'web/api.ts': ['/bays', '/bayz'] })).possible).toContain('web/api.ts:5');
  });

  it('finds the clients of a name in JSON that changed, and none if only the field is renamed', async () => {
    const { broken, possible } = await outcome({ 'model.go': ['short_label', 'label'] });
    expect(broken).toEqual(['web/page.ts:2 contract: Crate.Label is now "label" in JSON']);
    expect(possible).toEqual(expect.arrayContaining(['e2e/test_depot.py:3', 'web/api.ts:2']));
    expect((await outcome({ 'model.go': ['Label string', 'Title string'] })).broken).toEqual([]);
  });
});

it('links after any edits equal those of a clean build', async () => {
  const EDITS = [
    ['model.go', ['/v1', '/v2']],
    ['model.go', ['const root', 'const other']],
    ['main.go', ['"/bays"', '"/crates/all"']],
    ['main.go', ['Group(root)', 'Group("")']],
    ['web/http.ts', ["'/v1'", "'/v2'"]],
    ['web/http.ts', ['fetch(', 'log(']],
    ['web/api.ts', ['/bays', '/crates/all']],
    ['e2e/test_depot.py', [/v1/g, 'v2']],
  ].map(([path, change]) => applied(DEPOT, { [path]: change }));
  const others = Object.entries(DEPOT).flatMap(([path, text]) => [{ [path]: text }, { [path]: undefined }]);
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...EDITS, ...others), { minLength: 10, maxLength: 10 }),
    async (changes) => {
      let [current, files] = [graph, DEPOT];
      for (const change of changes) {
        files = Object.fromEntries(Object.entries({ ...files, ...change }).filter(([, text]) => text !== undefined));
        current = (await edit(current, change)).graph;
        expect(finish(listRoutes(current))).toEqual(finish(listRoutes(await graphOf(files))));
      }
    },
  );
  await fc.assert(property, { seed: 19, numRuns: 12 });
});
