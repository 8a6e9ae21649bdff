// Packages on the disk: the layouts of package managers, and noticing that they have changed.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { brokenIn, expectFresh, following, link, repository } from './repositories.ts';
import { open } from './support.ts';

const BOX = 'export declare function box<T>(value: T): { inner: T };\n';
const OPAQUE = 'export declare function box(value: unknown): { inner: any };\n';
const PARCEL = 'export class Parcel { weight = 1 }\n';
const userOf = (from) =>
  `import { box } from '${from}';\nimport { Parcel } from './parcel';\nbox(new Parcel()).inner.weight;\n`;

const app = (from = 'boxes', dir = '') => ({
  '.gitignore': 'node_modules\ngenerated\n',
  [`${dir}package.json`]: '{ "dependencies": { "boxes": "1" } }',
  [`${dir}parcel.ts`]: PARCEL,
  [`${dir}main.ts`]: userOf(from),
});

const boxes = (text, dir = 'node_modules/boxes') => ({ [`${dir}/package.json`]: '{}', [`${dir}/index.d.ts`]: text });

async function isBound(project, dir = '') {
  return (await project.current()).incoming(`${dir}parcel.ts::Parcel.weight::field`).length === 1;
}

describe('a daemon', () => {
  it('notices an install, an upgrade and a removal', async () => {
    const repo = repository(app());
    const project = await following(repo);
    const seen = [await isBound(project)];
    for (const change of [boxes(BOX), boxes(OPAQUE), boxes(BOX), { node_modules: undefined }]) {
      repo.write({ node_modules: undefined });
      repo.write(change);
      seen.push(await isBound(project));
      await expectFresh(project, [{}]);
    }
    expect(seen).toEqual([false, true, false, true, false]);
  });

  it.each([
    ['an import from above the root', { 'up.ts': "import { up } from '../outside/up';\nup();\n" }],
    ['an import of a file beside the root', { 'up.ts': "import { up } from '../up';\nup();\n" }],
    ['a config from above the root', { 'tsconfig.json': '{ "extends": "../node_modules/base/tsconfig.json" }' }],
    ["a package's import from above the root", boxes(`import '../../../outside/up';\n${BOX}`)],
  ])('finds nothing for %s, and binds the rest', async (_, files) => {
    const repo = repository(app());
    repo.write({ ...boxes(BOX), ...files });
    expect(await isBound(await open(repo))).toBe(true);
  });

  it('uses what is installed now for a base revision', async () => {
    const repo = repository(app());
    const project = await following(repo);
    repo.write({ 'parcel.ts': PARCEL.replace('weight', 'mass') });
    expect(await brokenIn(project)).toEqual([]);
    repo.write(boxes(BOX));
    expect(await brokenIn(project)).toEqual(['main.ts']);
  });
});

describe('the cache', () => {
  it('does not hide a file that was patched in place, and survives damage', async () => {
    const repo = repository({ ...app(), ...boxes(BOX) });
    const first = await open(repo);
    expect(await isBound(first)).toBe(true);
    await first.close();
    repo.write({ 'node_modules/boxes/index.d.ts': OPAQUE });
    expect(await isBound(await open(repo))).toBe(false);

    const stored = fs.readdirSync(repo.cacheDir, { recursive: true }).filter((file) => /facts\./.test(file));
    expect(stored).toHaveLength(3);
    for (const file of stored) fs.truncateSync(path.join(repo.cacheDir, file), 40);
    const other = repository({ ...app(), ...boxes(BOX) });
    expect(await isBound(await open(other, { cacheDir: repo.cacheDir }))).toBe(true);
  });
});

describe.skipIf(process.platform === 'win32')('a layout', () => {
  const STORE = 'node_modules/.pnpm';

  function pnpm(dir) {
    const repo = repository({
      ...app('boxes', dir),
      ...boxes("export * from 'core';\n", `${STORE}/boxes@1/node_modules/boxes`),
      ...boxes(BOX, `${STORE}/core@2/node_modules/core`),
      ...boxes(OPAQUE, 'node_modules/core'),
    });
    link(repo, `${STORE}/boxes@1/node_modules/core`, '../../core@2/node_modules/core');
    link(repo, `${dir}node_modules/boxes`, repo.path(`${STORE}/boxes@1/node_modules/boxes`));
    return repo;
  }

  it("of pnpm has a package's dependencies beside it", async () => {
    expect(await isBound(await open(pnpm('web/')), 'web/')).toBe(true);
  });

  it('may be above the root, in the same work tree', async () => {
    const repo = pnpm('web/');
    expect(await isBound(await open({ ...repo, root: repo.path('web') }))).toBe(true);
  });

  it("may link to a package that is the repository's own", async () => {
    const repo = repository({
      ...app(),
      'lib/package.json': '{}',
      'lib/index.ts': 'export const box = (inner) => ({ inner });\n',
    });
    link(repo, 'node_modules/boxes', '../lib');
    const graph = await (await open(repo)).current();
    expect(graph.incoming('lib/index.ts::box::function').map(({ kind }) => kind)).toEqual(['imports', 'calls']);
  });
});

describe('generated code that git ignores', () => {
  it('is read like a package, and what git does not ignore never is', async () => {
    const repo = repository(app('./generated/client'));
    const project = await following(repo);
    expect(await isBound(project)).toBe(false);
    repo.write({ 'generated/client.ts': 'export const box = <T>(inner: T) => ({ inner });\n' });
    expect(await isBound(project)).toBe(true);
    expect((await project.current()).symbolsNamed('box')).toEqual([]);

    repo.write({ '.gitignore': '', 'knockon.toml': '[index]\nexclude = ["generated"]\n' });
    expect(await isBound(project)).toBe(false);
  });
});
