// What the native compiler is given, and when it runs.
import fs from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { liveFindings } from '../../server/gates/live.ts';
import { config, diffOf, open, RETYPE, RETYPED, SHOP, signal, sitesOf, start } from './shop.ts';
import { applied } from './support.ts';

describe('projects', () => {
  const USE = "import { load } from './parcel';\n/** @type {number} */\nexport const n = load(1).weight;\n";
  it.each([
    ['checkJs', { 'tsconfig.json': config({ allowJs: true, checkJs: true }), 'src/a.js': `\n${USE}` }],
    ['@ts-check', { 'src/a.js': `// @ts-check\n${USE}` }],
  ])('have JavaScript checked with %s', async (_, files) => {
    expect(sitesOf(await diffOf({ ...SHOP, ...files }, RETYPE))).toEqual(['src/a.js:4 type', ...RETYPED]);
  });

  it.each([
    ['no config', { 'tsconfig.json': undefined }],
    ['a config that leaves files out', { 'tsconfig.json': config({}, { files: ['src/parcel.ts'] }) }],
    [
      'a config that only refers to others',
      {
        'tsconfig.json': JSON.stringify({ files: [], references: [{ path: './tsconfig.app.json' }] }),
        'tsconfig.app.json': config({ composite: true }),
      },
    ],
    [
      'options that the compiler has dropped',
      {
        'tsconfig.json': config({ baseUrl: '.', moduleResolution: 'node', module: 'commonjs', target: 'es5' }),
        'src/price.ts': SHOP['src/price.ts'].replace('./heavy', 'src/heavy'),
      },
    ],
  ])('may have %s', async (_, files) => {
    expect(sitesOf(await diffOf({ ...SHOP, ...files }, RETYPE))).toEqual(RETYPED);
  });

  it('get the defaults of the version that they were written for', async () => {
    const files = (version) => ({
      ...SHOP,
      'tsconfig.json': '{}',
      'package.json': JSON.stringify({ devDependencies: { typescript: version } }),
    });
    const edits = { 'src/parcel.ts': ['weight', 'weight?'] };
    expect(sitesOf(await diffOf(files('^5.4.0'), edits))).toEqual([]);
    expect(sitesOf(await diffOf(files('^6.0.0'), edits))).toEqual(['src/price.ts:2 type']);
  });

  it.each([true, false])(
    'see the source of a package of the workspace, not its stale build (linked: %s)',
    async (isLinked) => {
      const { repo, after } = await open({
        'package.json': '{ "workspaces": ["packages/*"] }',
        'packages/core/package.json': '{ "name": "@shop/core", "types": "dist/index.d.ts" }',
        'packages/core/tsconfig.json': config({ composite: true, outDir: 'dist', rootDir: 'src' }),
        'packages/core/src/index.ts': 'export interface Parcel { weight: number }\n',
        'packages/core/dist/index.d.ts': 'export interface Parcel { weight: number }\n',
        'packages/app/package.json': '{ "name": "app", "dependencies": { "@shop/core": "*" } }',
        'packages/app/tsconfig.json': config({}, { references: [{ path: '../core' }] }),
        'packages/app/main.ts': "import type { Parcel } from '@shop/core';\nexport const p: Parcel = { weight: 1 };\n",
      });
      if (isLinked) {
        fs.mkdirSync(repo.path('node_modules/@shop'), { recursive: true });
        fs.symlinkSync(repo.path('packages/core'), repo.path('node_modules/@shop/core'), 'junction');
      }
      const found = await after({ 'packages/core/src/index.ts': ['number', 'string'] });
      expect(sitesOf(found)).toEqual(['packages/app/main.ts:2 type']);
    },
  );

  it('read installed packages, also those installed since the last question', async () => {
    const text = "import { take } from 'pkg';\nimport { load } from './parcel';\ntake(load(1));\n";
    const { repo, after, ask } = await open({ ...SHOP, 'package.json': '{}', 'src/a.ts': text });
    expect(sitesOf(await after(RETYPE))).toEqual(RETYPED);
    repo.write({ 'node_modules/pkg/index.d.ts': 'export declare function take(p: { weight: number }): void;' });
    expect(sitesOf(await ask())).toEqual(['src/a.ts:3 type', ...RETYPED]);
  });

  it("run neither the repository's compiler nor a plug-in", async () => {
    const script = "require('fs').writeFileSync(__dirname + '/../../ran', '');";
    const { repo, after } = await open({
      ...SHOP,
      'tsconfig.json': config({ plugins: [{ name: 'plug' }] }),
      'node_modules/plug/index.js': script,
      'node_modules/typescript/package.json':
        '{ "name": "typescript", "main": "index.js", "bin": { "tsc": "index.js" } }',
      'node_modules/typescript/index.js': script,
    });
    expect(sitesOf(await after(RETYPE))).toEqual(RETYPED);
    expect(fs.existsSync(repo.path('ran'))).toBe(false);
  });
});

describe('sides', () => {
  it('are the index, commits and buffers, whatever the disk holds', async () => {
    const { repo, project, ask, after } = await open(SHOP);
    await after(RETYPE);
    repo.git('add', '.');
    repo.write({
      'src/parcel.ts': SHOP['src/parcel.ts'],
      'src/price.ts': undefined,
      'tsconfig.json': config({}, { files: [] }),
    });
    expect(sitesOf(await ask({ staged: true }))).toEqual(RETYPED);
    expect(sitesOf(await ask())).toEqual([]);
    repo.git('commit', '-qm', 'retype');
    expect(sitesOf(await ask({ base: 'HEAD~1', head: 'HEAD' }))).toEqual(RETYPED);

    repo.git('reset', '-q', '--hard', 'HEAD~1');
    const overlay = project.openOverlay();
    overlay.setBuffer('src/parcel.ts', applied(SHOP, RETYPE)['src/parcel.ts']);
    const shown = [];
    const findings = await liveFindings(project, await overlay.current(), signal, {
      former: [],
      show: (each) => shown.push(each),
    });
    expect([...shown, findings].map(sitesOf)).toEqual([[], RETYPED]);
    expect(findings.summaries[0].message).toBe('the type of Parcel.weight changed: 2 sites broken in 2 files');
    expect(start).toHaveBeenCalledOnce();
  });

  it('give a warm compiler the same answers as a new one', async () => {
    const { repo, ask } = await open(SHOP);
    const steps = [
      applied(SHOP, RETYPE),
      { 'src/new.ts': "import { extra } from './extra';\nexport const n: number = extra;\n" },
      { 'src/extra.ts': "export const extra = 'one';\n" },
      { 'src/extra.ts': undefined, 'src/heavy.ts': undefined },
      { 'src/extra.ts': 'export const extra = 1;\n', 'src/heavy.ts': SHOP['src/heavy.ts'] },
      { 'src/extra.ts': 'export const extra = true;\n' },
    ];
    const answers = [];
    for (const step of steps) {
      repo.write(step);
      repo.commit();
      answers.push([repo.git('rev-parse', 'HEAD'), await ask({ base: `HEAD~${answers.length + 1}` })]);
    }
    expect(start).toHaveBeenCalledOnce();
    expect(sitesOf(answers.at(-1)[1])).toContain('src/new.ts:2 type');
    for (const [head, { base, broken, possible }] of answers) {
      start.mock.results.at(-1).value.close();
      expect(await ask({ base, head })).toEqual(expect.objectContaining({ broken, possible }));
    }
  });
});

describe('the compiler', () => {
  it.each([
    ['a body', { 'src/make.ts': ['till.open()', 'till.open() + 1'] }],
    ['a body whose inferred type stays', { 'src/parcel.ts': ['return 1', 'return 2'] }],
    [
      'a body and its import',
      {
        'src/make.ts': `import { load } from './parcel';\n${SHOP['src/make.ts'].replace('return', 'load(1); return')}`,
      },
    ],
    ['a comment', { 'src/parcel.ts': ['export class', '// A till.\nexport class'] }],
    ['unchecked JavaScript', { 'tool.js': 'export function run(a) {}\n' }],
    ['another language', { 'tool.py': 'def run(a): pass\n' }],
  ])('is not started by %s', async (_, edits) => {
    expect(await diffOf(SHOP, edits)).toMatchObject({ broken: [], complete: true });
    expect(start).not.toHaveBeenCalled();
  });

  it('is stopped when idle, and started again', async () => {
    vi.stubEnv('KNOCKON_COMPILER_IDLE_SECONDS', '0.01');
    const { after, ask } = await open(SHOP);
    await after(RETYPE);
    await vi.waitFor(() => expect(start.mock.results[0].value.isFresh()).toBe(false), 60_000);
    expect(sitesOf(await ask())).toEqual(RETYPED);
    expect(start).toHaveBeenCalledTimes(2);
  });
});
