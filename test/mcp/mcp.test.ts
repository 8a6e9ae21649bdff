// The SDK's own client against the real `knockon mcp`.
import fs from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { page } from '../../clients/mcp/pages.ts';
import { eventually } from '../lsp/editor.ts';
import { SHOP } from '../lsp/shop.ts';
import { parseFixture } from '../support/fixture.ts';
import { BIN, knockon, tempRepo } from '../support/process.ts';

const { files } = parseFixture(SHOP);
const RULE = '[[rule]]\nname = "no-mail"\nkind = "forbid-dependency"\nfrom = "src/mail.ts"\nto = "src/user.ts"\n';
const repo = tempRepo({ ...files, 'knockon.toml': RULE }, { git: true });

const clients = [];
afterAll(() => Promise.all(clients.map((each) => each.close())));

async function connect({ root, env }, { args = [], options } = {}) {
  const client = new Client({ name: 'test', version: '0' }, options);
  clients.push(client);
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp', ...args], cwd: root, env }),
  );
  return client;
}

async function textOf(client, name, args = {}, options?) {
  const { content, isError } = await client.callTool({ name, arguments: args }, options);
  if (isError) throw new Error(content[0].text);
  return content[0].text;
}

let client;
beforeAll(async () => {
  client = await connect(repo);
});
const call = async (name, args?) => JSON.parse(await textOf(client, name, args));
const rowsOf = (byFile = {}) => Object.entries(byFile).flatMap(([file, rows]) => rows.map((row) => `${file}:${row}`));

it('begins the index before it is asked anything', () =>
  eventually(async () => {
    const { json } = await knockon(repo, ['daemon', 'status', '--json']);
    expect(fs.readFileSync(json.log, 'utf8')).toContain('parsed 5');
  }));

it('speaks the current revision of the protocol too', async () => {
  const modern = await connect(repo, { options: { versionNegotiation: { mode: { pin: '2026-07-28' } } } });
  expect(JSON.parse(await textOf(modern, 'get_symbol_usages', { target: 'greet' })).total).toBe(4);
});

it('lists the tools and arguments that docs/mcp.md does', async () => {
  const manual = fs.readFileSync(new URL('../../docs/mcp.md', import.meta.url), 'utf8');
  const section = manual.split(/^## /m).find((text) => text.startsWith('Tools'));
  const rows = Array.from(section.matchAll(/^\| `(\w+)` *\|(.*?)\|/gm), ([, name, args]) => [
    name,
    ...(args.match(/\w+/g) ?? []),
    'limit',
    'cursor',
  ]);
  const { tools } = await client.listTools();
  expect(tools.map(({ name, inputSchema }) => [name, ...Object.keys(inputSchema.properties)])).toEqual(rows);
});

it('refuses an unknown argument, and names those that it takes', async () => {
  await expect(call('get_affected_tests', { symbol: 'greet' })).rejects.toThrow(
    /unknown argument symbol.* target, file/,
  );
});

it('get_symbol_usages groups by file, with renamed consumers first', async () => {
  expect((await call('get_symbol_usages', { target: 'greet' })).consumers['src/mail.ts']).toEqual([
    '2:10 imports',
    expect.stringMatching(/^4:\d+ calls in send \| ….*greet\(to\)/),
  ]);
  const cut = await call('get_symbol_usages', { target: 'User', limit: 1 });
  expect(cut).toMatchObject({ complete: true, consumersOmitted: cut.total - 1 });
  expect(rowsOf(cut.consumers)).toEqual([expect.stringContaining('as Account')]);
});

it('get_blast_radius takes a symbol or a file', async () => {
  const reached = async (depth) => rowsOf((await call('get_blast_radius', { target: 'greet', depth })).consumers);
  expect(await reached(2)).toContainEqual(expect.stringContaining('calls in main, depth 2 via send'));
  expect(await reached(1)).not.toContainEqual(expect.stringContaining('in main'));
  const { impactedNodes } = await call('get_blast_radius', { file: 'src/user.ts' });
  expect(impactedNodes['src/mail.ts']).toContain('3:17 function send, depth 1');
  await expect(call('get_blast_radius')).rejects.toThrow(/target/);
});

it('get_dependencies', async () => {
  const { dependencies } = await call('get_dependencies', { target: 'main', depth: 2 });
  expect(dependencies['src/user.ts']).toContain('5:17 greet, depth 2 via send');
});

it('get_path', async () => {
  expect((await call('get_path', { from: 'main', to: 'greet' })).chains).toEqual([
    [expect.stringContaining('src/mail.ts:7:3 main calls send'), expect.stringContaining('send calls greet')],
  ]);
});

it('search_symbols', async () => {
  expect((await call('search_symbols', { query: 'gree', kind: 'function' })).results).toEqual({
    'src/user.ts': ['5:17 function greet'],
  });
});

it('get_flows lists the flows, or the steps of one', async () => {
  const { flows } = await call('get_flows', { file: 'src/user.ts' });
  expect(flows.map(({ name }) => name)).toEqual(['main']);
  const { steps } = await call('get_flows', { entryPoint: flows[0].entryPoint });
  expect(steps['src/user.ts']).toEqual(['5 greet, from send']);
});

it('get_routes, whose routes are targets', async () => {
  const server =
    "import express from 'express';\nconst app = express();\napp.get('/parcels', list);\nfunction list() {}\n";
  repo.write({
    'api/server.js': server,
    'api/page.js': "export const load = () => [fetch('/parcels'), fetch('/gone')];\n",
  });
  const [{ routes, unmatched }, { consumers }] = [
    await call('get_routes'),
    await call('get_symbol_usages', { target: 'GET /parcels' }),
  ];
  repo.write({ api: undefined });
  expect(rowsOf(routes)).toEqual([
    expect.stringContaining('GET /parcels, handled by list in api/server.js, 1 known caller'),
  ]);
  expect(rowsOf(unmatched)).toEqual([expect.stringContaining('/gone')]);
  expect(consumers['api/page.js']).toEqual([expect.stringContaining('requests in load')]);
});

it('get_affected_tests', async () => {
  expect(await call('get_affected_tests', { target: 'greet' })).toMatchObject({
    files: ['src/user.test.ts'],
    complete: true,
  });
});

it('check_rules', async () => {
  expect(await call('check_rules')).toMatchObject({
    failed: true,
    rules: ['no-mail (forbid-dependency, error): violated'],
    violations: { 'src/mail.ts': expect.any(Array) },
  });
});

it('refresh_graph_index', async () => {
  expect(await call('refresh_graph_index')).toMatchObject({ files: 5 });
});

it('graph_diff sees a save at once', async () => {
  repo.write({ 'src/user.ts': files['src/user.ts'].replace('greet', 'welcome') });
  const { changes, broken } = await call('graph_diff');
  repo.write(files);
  expect(rowsOf(changes)).toEqual([expect.stringContaining('renamed function welcome, was greet')]);
  expect(Object.keys(broken)).toEqual(['src/mail.ts', 'src/user.test.ts']);
});

it('offers candidates for an ambiguous name, and near names for an unknown one', async () => {
  await expect(call('get_symbol_usages', { target: 'save' })).rejects.toThrow('src/store.ts::Disk.save::method');
  await expect(call('get_symbol_usages', { target: 'gret' })).rejects.toThrow('src/user.ts::greet::function');
});

it('outlives its daemon', async () => {
  process.kill((await knockon(repo, ['daemon', 'status', '--json'])).json.pid, 'SIGKILL');
  expect((await call('get_symbol_usages', { target: 'greet' })).total).toBe(4);
});

describe('with 400 consumers', () => {
  const user = (index, more = '') =>
    `import { formatPrice } from '../../price';\nexport function renderRow${index}(row) {\n  return '<td class="amount">' + formatPrice(row.amount${more}, row.currency) + '</td>';\n}\n`;
  const users = (more?) =>
    Object.fromEntries(
      Array.from({ length: 400 }, (_, index) => [`src/features/billing/row${index}.js`, user(index, more)]),
    );
  const wide = tempRepo(
    { 'src/price.js': 'export const formatPrice = (amount, currency) => amount + currency;\n', ...users() },
    { git: true },
  );
  const usages = (args = {}, options?) =>
    textOf(agent, 'get_symbol_usages', { target: 'formatPrice', ...args }, options);
  let agent;

  it('tells how far the index is', async () => {
    agent = await connect(wide, { args: ['--no-daemon'] });
    const told = [];
    await usages({}, { onprogress: (progress) => told.push(progress) });
    expect(told.map(({ message }) => message).join()).toMatch(/parsing|resolving/);
    expect(told.map(({ progress }) => progress)).toEqual(told.map((_, index) => index + 1));
  });

  it.each([undefined, 500])('gives each site once, in at most 100 characters, with the limit %s', async (limit) => {
    const pages = [await usages({ limit })];
    for (let cursor; (cursor = JSON.parse(pages.at(-1)).next);) pages.push(await usages({ limit, cursor }));
    const sites = pages.flatMap((text) => rowsOf(JSON.parse(text).consumers));
    expect([sites.length, new Set(sites).size]).toEqual([800, 800]);
    expect(pages.join('').length / sites.length).toBeLessThanOrEqual(100);
    expect(Math.max(...pages.map((text) => text.length))).toBeLessThanOrEqual(24_000);
  });

  it('refuses a cursor whose answer has changed', async () => {
    const cursor = JSON.parse(await usages()).next;
    wide.write({ 'src/features/billing/row0.js': undefined });
    await expect(usages({ cursor })).rejects.toThrow('has changed');
    await expect(usages({ cursor: '50' })).rejects.toThrow('`next`');
  });

  it('keeps a diff that breaks nothing under 1,000 characters, and pages its changes', async () => {
    wide.write(users(' + 1'));
    const text = await textOf(agent, 'graph_diff');
    expect(text.length).toBeLessThan(1000);
    const { summary, changesOmitted, next } = JSON.parse(text);
    expect(summary).toMatchObject({ broken: 0, changes: 400 });
    expect(JSON.parse(await textOf(agent, 'graph_diff', { cursor: next })).changesOmitted).toBe(changesOmitted - 50);
  });
});

it('shrinks the side lists first, and never the head', () => {
  const rows = Array.from({ length: 500 }, () => ({ value: 'x'.repeat(37) }));
  const head = { files: Array.from({ length: 300 }, (_, index) => `${index}.py`) };
  const answer = JSON.parse(
    page({ head, lists: { tests: { rows }, possible: { rows, brief: 20_000 } } }, { limit: 500 }),
  );
  expect(answer).toMatchObject({ ...head, tests: { length: 500 }, possibleOmitted: 500 - answer.possible.length });
  expect(answer.possible.length).toBeLessThan(50);
});
