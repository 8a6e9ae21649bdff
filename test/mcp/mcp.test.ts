// The SDK's own client against the real `knockon mcp`.
import fs from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { compact } from '../../clients/mcp/compact.ts';
import { SHOP } from '../lsp/shop.ts';
import { parseFixture } from '../support/fixture.ts';
import { BIN, knockon, tempRepo } from '../support/process.ts';

const { files } = parseFixture(SHOP);
const RULE = '[[rule]]\nname = "no-mail"\nkind = "forbid-dependency"\nfrom = "src/mail.ts"\nto = "src/user.ts"\n';
const repo = tempRepo({ ...files, 'knockon.toml': RULE }, { git: true });

const client = new Client({ name: 'test', version: '0' });
beforeAll(() =>
  client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], cwd: repo.root, env: repo.env }),
  ),
);
afterAll(() => client.close());

async function call(name, args = {}) {
  const { content, isError } = await client.callTool({ name, arguments: args });
  if (isError) throw new Error(content[0].text);
  return JSON.parse(content[0].text);
}

it('lists the tools and arguments that docs/mcp.md does', async () => {
  const page = fs.readFileSync(new URL('../../docs/mcp.md', import.meta.url), 'utf8');
  const rows = Array.from(page.matchAll(/^\| `(\w+)` *\|(.*?)\|/gm), ([, name, args]) => [
    name,
    ...(args.match(/\w+/g) ?? []),
  ]);
  const { tools } = await client.listTools();
  expect(tools).toHaveLength(8);
  expect(tools.map(({ name, inputSchema }) => [name, ...Object.keys(inputSchema.properties)])).toEqual(rows);
});

it('get_symbol_usages puts renamed consumers first, and says what it cut', async () => {
  const whole = await call('get_symbol_usages', { target: 'User' });
  expect(whole).toMatchObject({ complete: true, total: whole.consumers.length });
  const cut = await call('get_symbol_usages', { target: 'User', limit: 1 });
  expect(cut).toMatchObject({
    total: whole.total,
    consumersOmitted: whole.total - 1,
    consumers: [{ name: 'Account', renamed: true }],
  });
});

it('get_blast_radius takes a symbol or a file', async () => {
  const reached = async (depth) =>
    (await call('get_blast_radius', { target: 'greet', depth })).consumers.map(({ symbol }) => symbol);
  expect(await reached(2)).toContain('src/mail.ts::main::function');
  expect(await reached(1)).not.toContain('src/mail.ts::main::function');
  expect((await call('get_blast_radius', { file: 'src/user.ts' })).impactedFiles).toContain('src/mail.ts');
  await expect(call('get_blast_radius')).rejects.toThrow(/target/);
});

it('get_dependencies', async () => {
  const { dependencies } = await call('get_dependencies', { target: 'main', depth: 2 });
  expect(dependencies).toContainEqual(expect.objectContaining({ symbol: 'src/user.ts::greet::function', depth: 2 }));
});

it('get_flows', async () => {
  expect((await call('get_flows', { file: 'src/user.ts' })).flows.map(({ name }) => name)).toEqual(['main']);
});

it('get_affected_tests', async () => {
  expect(await call('get_affected_tests', { target: 'greet' })).toMatchObject({
    files: ['src/user.test.ts'],
    complete: true,
  });
});

it('check_rules', async () => {
  expect(await call('check_rules')).toMatchObject({ failed: true, rules: [{ name: 'no-mail', verdict: 'violated' }] });
});

it('refresh_graph_index', async () => {
  expect(await call('refresh_graph_index')).toMatchObject({ files: 5 });
});

it('graph_diff sees a save at once', async () => {
  repo.write({ 'src/user.ts': files['src/user.ts'].replace('greet', 'welcome') });
  const { changes, broken } = await call('graph_diff');
  repo.write(files);
  expect(changes).toMatchObject([{ change: 'renamed' }]);
  expect(new Set(broken.map(({ file }) => file))).toEqual(new Set(['src/mail.ts', 'src/user.test.ts']));
});

it('offers candidates for an ambiguous name, and near names for an unknown one', async () => {
  await expect(call('get_symbol_usages', { target: 'save' })).rejects.toThrow('src/store.ts::Disk.save::method');
  await expect(call('get_symbol_usages', { target: 'gret' })).rejects.toThrow('src/user.ts::greet::function');
});

it('outlives its daemon', async () => {
  process.kill((await knockon(repo, ['daemon', 'status', '--json'])).json.pid, 'SIGKILL');
  expect((await call('get_symbol_usages', { target: 'greet' })).total).toBe(4);
});

it('bounds an answer whatever the limit, and accounts for every item', () => {
  const flows = Array.from({ length: 500 }, () => ({ path: Array(40).fill('x'.repeat(50)) }));
  const text = compact({ flows, total: 900 }, 500);
  const answer = JSON.parse(text);
  expect(text.length).toBeLessThanOrEqual(24_000);
  expect(answer.flows.length + answer.flowsOmitted).toBe(900);
  expect(answer.flows[0]).toMatchObject({ path: { length: 10 }, pathOmitted: 30 });
});
