import { beforeAll, expect, it } from 'vitest';
import { graphOf } from '../support/graph.ts';
import { knockon, tempRepo } from '../support/process.ts';
import { healthy, MIXED } from './projects.ts';
import { exportOf } from './support.ts';

const files = healthy(MIXED);
const reversed = Object.fromEntries(Object.entries(files).toReversed());
const first = tempRepo(files, { git: true });
const exported = async (repo, env) => (await knockon(repo, ['export', '--no-daemon'], { env })).stdout;

let expected;
beforeAll(async () => {
  expected = await exported(first, { KNOCKON_WORKERS: '1' });
  expect(expected).toContain('"type":"edge"');
});

it('export is the same from a warm cache, and through a daemon', async () => {
  expect(await exported(first)).toBe(expected);
  expect((await knockon(first, ['export'])).stdout).toBe(expected);
});

it('export is the same with more workers, at another path, with the files written in another order', async () => {
  expect(await exported(tempRepo(reversed), { KNOCKON_WORKERS: '3' })).toBe(expected);
});

it('export is the same when the files are resolved in another order', async () => {
  expect(exportOf(await graphOf(reversed, { order: (paths) => paths.toReversed() }))).toBe(expected);
});

it('the stored resolutions are the same bytes in any order, since `diff` compares those', async () => {
  const bytesOf = async (options) => {
    const graph = await graphOf(files, options);
    return graph.files().map(({ path }) => Buffer.from(graph.entries.get(path).resolution.bytes).toString('base64'));
  };
  expect(await bytesOf({ order: (paths) => paths.toReversed() })).toEqual(await bytesOf());
});

it('export is the same with the wasm grammars', async () => {
  expect(await exported(tempRepo(files), { KNOCKON_PARSER: 'wasm', KNOCKON_WORKERS: '1' })).toBe(expected);
});
