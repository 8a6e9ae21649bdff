// The routes that `google.api.http` gives an rpc.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { dependencies } from '../../server/queries/dependencies.ts';
import { testsReaching } from '../../server/queries/flows/index.ts';
import { impact, usages } from '../../server/queries/impact.ts';
import { listRoutes } from '../../server/queries/routes.ts';
import { resolveTarget } from '../../server/queries/target.ts';
import { finish } from '../../server/scheduler/task.ts';
import { applied, diffOf } from '../gates/support.ts';
import { edit, graphOf } from '../support/graph.ts';
import { requestsIn, routesIn } from './support.ts';

const [PROTO, SERVER, WEB, TEST] = ['proto/bays.proto', 'bays/server.go', 'web/api.ts', 'e2e/test_bays.py'];
const FILES = {
  'go.mod': 'module example.com/depot\n',
  [PROTO]: `syntax = "proto3";
import "google/api/annotations.proto";
option go_package = "example.com/depot/gen";
service Bays {
  rpc GetBay(Query) returns (Bay) { option (google.api.http) = { get: "/v1/{name=bays/*}" }; }
}
message Query { string name = 1; }
message Bay { int32 free_slots = 1; string title = 2 [json_name = "caption"]; }
`,
  [SERVER]: `package bays
import pb "example.com/depot/gen"
type server struct{ pb.UnimplementedBaysServer }
func count() int32 { return 3 }
func (s *server) GetBay(_ any, query *pb.Query) (*pb.Bay, error) { return &pb.Bay{FreeSlots: count()}, nil }
`,
  [WEB]: `export interface Bay { freeSlots: number; caption: string }
export const load = (id: number): Promise<Bay> => fetch(\`/v1/bays/\${id}\`).then((r) => r.json());
export const slots = async () => (await load(1)).freeSlots;
export const named = (name: string) => fetch(\`/v1/\${name}\`);
export const caption = (bay: Bay) => bay.caption;
`,
  [TEST]: 'import requests\ndef test_bay():\n    assert requests.get("http://localhost/v1/bays/1")\n',
};

const graph = await graphOf(FILES);
const target = (name) => finish(resolveTarget(graph, { target: name }));
const line = (each) => `${each.file}:${each.line}`;

const schema = (...options) => `//- bays.proto
syntax = "proto3";
import "google/api/annotations.proto";
message M {}
service S {
${options.map((option, at) => `rpc R${at}(M) returns (M) { ${option} }`).join('\n')}
}
`;
const rule = (text) => `option (google.api.http) = { ${text} };`;

it('reads each way to write a rule', async () => {
  const routes = await routesIn(
    schema(
      rule(`post: "/a" body: "*" additional_bindings { put: '/b' } additional_bindings: [{ get: "/c/" "d" }]`),
      'option deprecated = true; option (google.api.http).delete = "/e";',
      rule('custom: { path: "/f", kind: "HEAD" } additional_bindings { custom { kind: "*" path: "/g" } }'),
      `option (other.http) = { get: "/h" }; ${rule('/* get: "/i" */ get: "" body: "/j"')}`,
    ),
  );
  expect(routes.filter((each) => !each.startsWith('RPC'))).toEqual([
    'ANY /g → S.R2',
    'DELETE /e → S.R1',
    'GET /c/d → S.R0',
    'HEAD /f → S.R2',
    'POST /a → S.R0',
    'PUT /b → S.R0',
  ]);
});

it('matches the paths of parameters, and the verbs after them', async () => {
  const paths = ['/v1/{name=bays/*}', '/v1/{name=bays/*}:lock', '/v1/{id}:open', '/v1/{bay.name=files/**}:copy'];
  const urls = ['/v1/bays/1', '/v1/bays/${x}:lock', '/v1/7:open', '/v1/files/a/b:copy', '/v1/${x}:lock', '/v1/7:shut'];
  const client = urls.map((url, at) => `export const f${at} = (x) => fetch(\`${url}\`);`).join('\n');
  expect(await requestsIn(`${schema(...paths.map((path) => rule(`get: "${path}"`)))}//- a.js\n${client}`)).toEqual([
    'a.js:1 → GET /v1/{name=bays/*}',
    'a.js:2 → GET /v1/{name=bays/*}:lock',
    'a.js:3 → GET /v1/{id}:open',
    'a.js:4 → GET /v1/{bay.name=files/**}:copy',
    'a.js:5 ? GET /v1/{name=bays/*}:lock',
    'a.js:6 ✗ GET /v1/7:shut',
  ]);
});

it('takes a star for one segment, and a word in a parameter for itself', async () => {
  const client = "fetch('/v1/a/jobs');\nfetch('/v1/a/b/jobs');\nfetch('/v1/a/tasks');";
  expect(await requestsIn(`${schema(rule('get: "/v1/*/{name=jobs}"'))}//- a.js\n${client}`)).toEqual([
    'a.js:1 → GET /v1/{_}/jobs',
    'a.js:2 ✗ GET /v1/a/b/jobs',
    'a.js:3 ✗ GET /v1/a/tasks',
  ]);
});

describe('a request to such a route', () => {
  it.each(['Bays.GetBay', 'server.GetBay'])('is a consumer of %s', (name) => {
    const { consumers, possible } = finish(usages(graph, target(name)));
    expect(consumers.filter(({ kind }) => kind === 'requests').map(line)).toEqual([`${TEST}:3`, `${WEB}:2`]);
    expect(possible.map(line)).toEqual([`${WEB}:4`]);
    expect(finish(impact(graph, target(name), { change: 'rename' })).consumers.map(line)).not.toContain(`${WEB}:2`);
  });

  it("is listed with the rpc's handler, which the route stands for as a target", () => {
    expect(finish(listRoutes(graph)).routes.find(({ method }) => method === 'GET')).toMatchObject({
      file: PROTO,
      line: 5,
      column: 71,
      service: '. (go)',
      handler: { qualifiedName: 'server.GetBay' },
    });
    expect(target('GET /v1/bays/7').qualifiedName).toBe('server.GetBay');
  });

  it('leads on to what the handler calls', () => {
    expect(finish(impact(graph, target('count'))).consumers.map(line)).toContain(`${WEB}:3`);
    const reached = finish(dependencies(graph, target('load'))).dependencies.map(({ symbol }) => symbol);
    expect(reached).toContain(target('count').id);
    expect(finish(testsReaching(graph, [target('count').id])).tests.map(({ file }) => file)).toEqual([TEST]);
  });
});

describe('diff', () => {
  const broken = async (edits, more = {}) => (await diffOf({ ...FILES, ...more }, edits)).broken.map(line);
  const CLIENTS = [`${TEST}:3`, `${WEB}:2`];
  const MOVE = { [PROTO]: ['bays/*', 'docks/*'] };

  it.each([
    ['moves', MOVE],
    ['loses its option', { [PROTO]: [/\{ option.*/, ';'] }],
    ['loses its handler', { [SERVER]: [/func \(s.*/, ''] }],
  ])('breaks the clients of a route that %s', async (_, edits) => expect(await broken(edits)).toEqual(CLIENTS));

  it("goes by the server's copy of the schema", async () =>
    expect(await broken({ 'bays/bays.proto': MOVE[PROTO] }, { 'bays/bays.proto': FILES[PROTO] })).toEqual(CLIENTS));

  it('breaks none if the rpc is renamed and keeps its route', async () =>
    expect(await broken({ [PROTO]: ['GetBay', 'ShowBay'], [SERVER]: ['GetBay', 'ShowBay'] })).toEqual([]));

  it('only doubts them if the schema leaves the repository', async () => {
    const answer = await diffOf(FILES, { [PROTO]: undefined, [SERVER]: undefined });
    expect(answer.broken).toEqual([]);
    expect(answer.possible.map(line)).toEqual(expect.arrayContaining(CLIENTS));
  });

  it("follows a field's name in JSON", async () => {
    const renamed = { [PROTO]: ['free_slots', 'spare_slots'], [SERVER]: ['FreeSlots', 'SpareSlots'] };
    expect(await broken(renamed)).toEqual([`${WEB}:3`]);
    expect(await broken({ [PROTO]: ['"caption"', '"heading"'] })).toEqual([`${WEB}:5`]);
    expect(await broken({ [PROTO]: ['title', 'heading'] })).toEqual([]);
  });
});

it('the links after any edits equal those of a clean build', () => {
  const edits = [
    { [PROTO]: ['bays/*', 'docks/*'] },
    { [PROTO]: ['GetBay', 'ShowBay'] },
    { [SERVER]: ['GetBay', 'ShowBay'] },
    { [WEB]: ['/bays', '/docks'] },
  ].map((each) => applied(FILES, each));
  const copies = { ...FILES, 'bays/bays.proto': FILES[PROTO] };
  const others = Object.entries(copies).flatMap(([path, text]) => [{ [path]: text }, { [path]: undefined }]);
  const steps = fc.array(fc.constantFrom(...edits, ...others), { minLength: 8, maxLength: 8 });
  const property = fc.asyncProperty(steps, async (changes) => {
    let [current, files] = [graph, FILES];
    for (const change of changes) {
      files = { ...files, ...change };
      current = (await edit(current, change)).graph;
      expect(finish(listRoutes(current))).toEqual(finish(listRoutes(await graphOf(files))));
    }
  });
  return fc.assert(property, { seed: 19, numRuns: 10 });
});
