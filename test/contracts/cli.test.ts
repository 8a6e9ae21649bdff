import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { startEditor } from '../lsp/editor.ts';
import { knockon, tempRepo } from '../support/process.ts';
import { DEPOT } from './depot.ts';

const run = (repo, ...args) => knockon(repo, [...args, '--no-daemon']);
const repo = tempRepo({ ...DEPOT, 'web/lost.ts': "fetch('/v1/\u001b[2Jlost');\n" }, { git: true });

describe('knockon routes', () => {
  it('lists each route with its callers and tests, and what matches none', async () => {
    expect((await run(repo, 'routes')).stdout.split('\n')).toEqual([
      '. (go)',
      '  GET /v1/bays  listBays  main.go:6:6',
      '    ← loadBays  web/api.ts:5:35',
      '    in tests: e2e/test_depot.py:5:25',
      '  GET /v1/crates/:id  showCrate  main.go:5:6',
      '    ← loadCrate  web/api.ts:4:53',
      '    in tests: e2e/test_depot.py:3:25',
      '',
      'Requests that match no route',
      expect.stringMatching(/^ {2}GET \/v1\/\P{C}+lost {2}\(top level\) {2}web\/lost.ts:1:7$/u),
      '',
      '2 routes, 1 request with no route',
      '',
    ]);
  });

  it('draws the services', async () => {
    const { stdout } = await run(repo, 'routes', '--format', 'mermaid');
    expect(stdout).toContain('n1 -->|"GET /v1/bays<br>GET /v1/crates/#58;id"| n0');
  });

  it('names a host in the config that is a URL', async () => {
    const faulty = tempRepo({ 'knockon.toml': '[services]\nhosts = ["https://a.example"]\n' });
    expect((await run(faulty, 'routes')).stderr).toContain(
      'knockon.toml:2: services.hosts: must be the name of a host',
    );
  });
});

it('a rule sees a request as a dependency', async () => {
  const rule = '[[rule]]\nname = "apart"\nkind = "forbid-reference"\nfrom = ["web/**"]\nto = ["main.go"]\n';
  const { json } = await run(tempRepo({ ...DEPOT, 'knockon.toml': rule }, { git: true }), 'check', '--json');
  expect(json.rules[0].violations.map(({ file, line }) => `${file}:${line}`)).toEqual(['web/api.ts:4', 'web/api.ts:5']);
});

it('the definition of a URL is its handler, and hover there says who requests it', async () => {
  const editor = await startEditor(repo, { args: ['--no-daemon'] });
  const textDocument = { uri: pathToFileURL(`${repo.root}/web/api.ts`).href };
  const found = await editor.request('textDocument/definition', { textDocument, position: { line: 4, character: 36 } });
  expect(found.map(({ uri, range }) => `${uri.replace(/.*\//, '')}:${range.start.line + 1}`)).toEqual(['main.go:6']);
  const { contents } = await editor.hover({
    textDocument: { uri: found[0].uri },
    position: found[0].range.start,
  });
  expect(contents.value).toMatch(/Requested by `?loadBays/);
});
