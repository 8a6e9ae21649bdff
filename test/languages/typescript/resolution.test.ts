import { describe, expect, it } from 'vitest';
import { diffOf } from '../../gates/support.ts';
import { check, load } from '../../support/fixture.ts';
import { dump, edit, graphOf } from '../../support/graph.ts';

const json = (value) => JSON.stringify(value);
const options = (compilerOptions, rest = {}) => json({ compilerOptions, ...rest });

/** The files that the imports of a file lead to, in order. */
const imported = (graph, path) =>
  graph.edgesIn(path).flatMap(({ to }) => {
    const symbol = graph.symbol(to);
    return symbol.kind === 'module' ? symbol.decl.file.path : symbol.kind === 'package' ? `package ${symbol.name}` : [];
  });

/** `files` gives objects for JSON, and lists the modules that are empty under ''. */
async function targetsOf(path, { '': empty = [], ...files }) {
  const texts = Object.entries(files).map(([name, value]) => [name, typeof value === 'string' ? value : json(value)]);
  return imported(await graphOf(Object.fromEntries([...texts, ...empty.map((name) => [name, 'export {};'])])), path);
}

const WORKSPACE = { 'package.json': { workspaces: ['packages/*'] } };

describe('conditions', () => {
  const DUAL = {
    ...WORKSPACE,
    'packages/money/package.json': { name: 'money', exports: { import: './new.mjs', require: './old.cjs' } },
    '': ['packages/money/new.mjs', 'packages/money/old.cjs'],
  };
  const [ESM, CJS] = DUAL[''];

  it.each([
    ['a.js', "require('money'); import('money');", {}, [CJS, ESM]],
    ['a.ts', "import 'money'; import m = require('money');", { module: 'preserve' }, [ESM, CJS, CJS]],
    ['a.ts', "import 'money'; import('money');", { module: 'NodeNext' }, [CJS, ESM]],
    ['a.mts', "import 'money';", { module: 'nodenext' }, [ESM]],
    ['a.cts', "import 'money';", { module: 'esnext', moduleResolution: 'bundler' }, [CJS]],
  ])('follow the way in which %s loads: %s', async (path, text, compilerOptions, expected) => {
    expect(await targetsOf(path, { ...DUAL, 'tsconfig.json': { compilerOptions }, [path]: text })).toEqual(expected);
  });

  it.each([
    ['bundler', ['web.ts', 'node.ts']],
    ['node16', ['node.ts', 'web.ts']],
  ])('under %s give its branch first, and the other environment too', async (moduleResolution, expected) => {
    const files = {
      'package.json': { imports: { '#hash': { node: './node.ts', default: './web.ts' } } },
      'tsconfig.json': { compilerOptions: { moduleResolution } },
      'a.ts': "import '#hash';",
      '': ['node.ts', 'web.ts'],
    };
    expect(await targetsOf('a.ts', files)).toEqual(expected);
  });

  it('take customConditions, the longest prefix, and the next branch where a file is missing', async () => {
    const exports = {
      '.': { mine: './public.ts', default: './dist/money.js' },
      './*.special.js': './wrong/*.ts',
      './a/*': { import: { other: './wrong.ts' }, types: './missing/*.d.ts', default: './right/*' },
    };
    const files = {
      ...WORKSPACE,
      'tsconfig.json': { compilerOptions: { customConditions: ['mine'] } },
      'packages/money/package.json': { name: 'money', exports },
      'a.ts': "import 'money'; import 'money/a/b.special.js';",
      '': ['public.ts', 'index.ts', 'wrong/a/b.ts', 'right/b.special.ts'].map((each) => `packages/money/${each}`),
    };
    expect(await targetsOf('a.ts', files)).toEqual(['packages/money/public.ts', 'packages/money/right/b.special.ts']);
  });

  it.each(['packages', 'node_modules'])('and typesVersions are the same under %s', async (home) => {
    const manifest = (fields) => json({ name: 'money', ...fields });
    const declares = (type) => `export declare const price: import('../../types').${type};`;
    const typesVersions = { '<4': { '*': ['wrong.d.ts'] }, '>=4 <99': { '*': ['wrong.d.ts'], 'a/*': ['*.d.ts'] } };
    const exports = {
      './a/right': { import: './wrong.js', require: { 'types@<4': './wrong.d.ts', mine: './right.js' } },
    };
    for (const fields of [{ typesVersions }, { exports }]) {
      await check(`
        //- package.json
        { "workspaces": ["packages/*"] }
        //- tsconfig.json
        ${options({ module: 'nodenext', customConditions: ['mine'] })}
        //- ${home}/money/package.json
        ${manifest(fields)}
        //- ${home}/money/right.d.ts
        ${declares('Right')}
        //- ${home}/money/wrong.d.ts
        ${declares('Wrong')}
        //- types.ts
        export interface Right { «=right»cents: number }
        export interface Wrong { «=wrong»cents: number }
        //- main.ts
        import { price } from 'money/a/right';
        price.«right»cents;
      `);
    }
  });
});

describe('twins', () => {
  it.each([
    ['one loses a name', { 'b.android.ts': 'export {};' }, false],
    ['one is deleted', { 'b.android.ts': undefined }, false],
    ['one changes a body', { 'b.android.ts': ['{}', '{ Date.now(); }'] }, true],
    ['all rename it', { 'b.android.ts': ['buzz', 'hum'], 'b.ios.ts': ['buzz', 'hum'], 'a.ts': [/buzz/g, 'hum'] }, true],
  ])('where %s, complete is right', async (_, edits, complete) => {
    const twin = 'export function buzz(): void {}';
    const files = {
      'package.json': json({ dependencies: { expo: '1' } }),
      'b.ios.ts': twin,
      'b.android.ts': twin,
      'a.ts': "import { buzz } from './b';\nbuzz();",
    };
    const answer = await diffOf(files, edits);
    expect(answer.complete).toBe(complete);
    expect([...new Set(answer.possible.map(({ file }) => file))]).toEqual(complete ? [] : ['a.ts']);
  });

  it('are all used in a React Native package, through barrels too', () =>
    check(`
      //- package.json
      { "dependencies": { "react-native": "0.80.0" } }
      //- haptics.ios.ts
      export function «=ios»buzz() {}
      //- haptics.android.tsx
      export function «=android»buzz() {}
      //- index.ts
      export * from './haptics';
      //- press.ts
      import { «ios,android»buzz } from './index';
      import * as haptics from './haptics';
      «ios,android»buzz();
      haptics.«ios,android»buzz();
    `));

  it.each([
    [
      ['.ios', ''],
      ['b.ios.ts', 'b.ts'],
    ],
    [undefined, ['b.ts']],
  ])('follow moduleSuffixes %j', async (moduleSuffixes, expected) => {
    const files = { 'tsconfig.json': { compilerOptions: { moduleSuffixes } }, 'a.ts': "import './b.js';" };
    expect(await targetsOf('a.ts', { ...files, '': ['b.ts', 'b.ios.ts', 'b.web.ts'] })).toEqual(expected);
  });
});

describe('configs', () => {
  const APP = { 'src/a.ts': "import '@app/b';", '': ['src/b.ts'] };
  const BASE = { compilerOptions: { paths: { '@app/*': ['${configDir}/src/*'] } } };

  it.each([
    ['./presets/web', { 'presets/web.json': BASE }],
    ['presets/web.json', { ...WORKSPACE, 'packages/p/package.json': { name: 'presets' }, 'packages/p/web.json': BASE }],
    [
      'presets',
      { 'node_modules/presets/package.json': { tsconfig: 'web.json' }, 'node_modules/presets/web.json': BASE },
    ],
    [
      './node_modules/presets/web.json',
      {
        'node_modules/presets/web.json': { extends: './inner.json' },
        'node_modules/presets/inner.json': { compilerOptions: { baseUrl: '../..', paths: { '@app/*': ['src/*'] } } },
      },
    ],
  ])('extend %s', async (base, files) => {
    expect(await targetsOf('src/a.ts', { ...APP, ...files, 'tsconfig.json': { extends: base } })).toEqual(['src/b.ts']);
  });

  it('take back a setting with null', async () => {
    const files = {
      'tsconfig.json': { extends: './base.json', compilerOptions: { baseUrl: null }, include: null },
      'base.json': { compilerOptions: { baseUrl: 'other', paths: { '@app/*': ['./src/*'] } }, include: ['other'] },
    };
    expect(await targetsOf('src/a.ts', { ...APP, ...files })).toEqual(['src/b.ts']);
  });

  it('merge rootDirs in both directions, where one is the root', async () => {
    const files = {
      'tsconfig.json': { compilerOptions: { rootDirs: ['.', 'made'] } },
      'app/home.ts': "import './types';",
      'made/app/types.ts': "import './home';",
    };
    expect(await targetsOf('app/home.ts', files)).toEqual(['made/app/types.ts']);
    expect(await targetsOf('made/app/types.ts', files)).toEqual(['app/home.ts']);
  });

  it('stand in for those that Nuxt 4 generates', async () => {
    const files = {
      'tsconfig.json': { files: [], references: [{ path: './.nuxt/tsconfig.app.json' }] },
      'app/a.ts': "import '~/b'; import '#shared/c';",
      '': ['app/b.ts', 'shared/c.ts'],
    };
    expect(await targetsOf('app/a.ts', files)).toEqual(['app/b.ts', 'shared/c.ts']);
  });

  it.each([
    ['web.json', (dir) => options({ paths: { '@/*': [`./${dir}/*`] } })],
    ['vite.config.ts', (dir) => `export default { resolve: { alias: { '@': '/${dir}' } } };`],
  ])('take effect when %s is edited', async (path, textOf) => {
    const files = {
      'tsconfig.json': '{ "extends": "./web.json" }',
      'a.ts': "import '@/b';",
      'x/b.ts': '',
      'y/b.ts': '',
    };
    const { graph } = await edit(await graphOf({ ...files, [path]: textOf('x') }), { [path]: textOf('y') });
    expect(imported(graph, 'a.ts')).toEqual(['y/b.ts']);
    expect(dump(graph)).toEqual(dump(await graphOf({ ...files, [path]: textOf('y') })));
  });
});

describe('members of a workspace', () => {
  const MEMBER = 'packages/money/index.ts';
  const asking = (dependencies, root = {}) => ({
    'package.json': { ...WORKSPACE['package.json'], ...root },
    'pnpm-workspace.yaml': 'catalog: { money: ^1.0.0 }',
    'packages/money/package.json': { name: 'money', version: '2.1.0' },
    'packages/till/package.json': { dependencies },
    'packages/till/a.ts': `import '${Object.keys(dependencies)[0]}';`,
    '': [MEMBER],
  });

  it.each([
    [{ money: '^2.0.0' }, MEMBER],
    [{ money: 'workspace:^1' }, MEMBER],
    [{ cash: 'workspace:money@*' }, MEMBER],
    [{ money: '^1.0.0' }, 'package money'],
    [{ money: 'catalog:' }, 'package money'],
    [{ money: 'npm:other@2' }, 'package money'],
    [{ money: 'github:shop/money' }, 'package money'],
  ])('%j is %s', async (dependencies, expected) => {
    expect(await targetsOf('packages/till/a.ts', asking(dependencies))).toEqual([expected]);
  });

  it('replace any version where the root says so', async () => {
    const files = asking({ money: '^1.0.0' }, { pnpm: { overrides: { money: 'workspace:*' } } });
    expect(await targetsOf('packages/till/a.ts', files)).toEqual([MEMBER]);
  });

  it('do not take a shim or a stub for the source of build output', async () => {
    const exports = { '.': { import: './dist/index.js', require: './index.cjs' }, './node': './dist/node.js' };
    const files = {
      ...WORKSPACE,
      'packages/money/package.json': { name: 'money', exports },
      'a.ts': "import 'money'; import 'money/node';",
      '': ['packages/money/index.cjs', 'packages/money/node.d.ts'],
    };
    expect(await targetsOf('a.ts', files)).toEqual([]);
  });

  it('take types from handwritten declarations, and values from the script too', () =>
    check(`
      //- package.json
      { "name": "money", "exports": { "types": "./types/index.d.ts", "default": "./src/index.js" } }
      //- types/index.d.ts
      export interface «=coin»Coin {}
      export function «=declared»price(): «coin»Coin;
      //- src/index.js
      export function «=price»price() {}
      //- a.ts
      import { «declared,price»price, type «coin»Coin } from 'money';
      «declared,price»price();
    `));

  it('include those of a nested one', async () => {
    const files = {
      'package.json': { workspaces: ['libs', '.'] },
      'libs/package.json': { workspaces: ['*'] },
      'libs/money/package.json': { name: 'money' },
      'a.ts': "import 'money';",
      '': ['libs/money/index.ts'],
    };
    expect(await targetsOf('a.ts', files)).toEqual(['libs/money/index.ts']);
  });
});

describe('aliases of bundlers', () => {
  it.each([
    [
      'vite.config.ts',
      "export default { resolve: { alias: { '@': fileURLToPath(new URL('./src', import.meta.url)) } } }",
    ],
    ['vite.config.js', "const alias = [{ find: /^@\\//, replacement: `${__dirname}/src/` }]; // it's"],
    ['vitest.config.mts', "export default { x: /'/, alias: [{ find: '@', replacement: '/src' }] }"],
    [
      'webpack.prod.js',
      "module.exports = { resolve: { alias: { '@/lib/b$': path.resolve(__dirname, 'src', 'lib/b.ts') } } }",
    ],
    [
      'jest.config.js',
      "module.exports = { moduleNameMapper: { '(a+)+$': 'x', '^@/(.*)$': ['<rootDir>/no/$1', '<rootDir>/src/$1'] } }",
    ],
    ['package.json', json({ jest: { rootDir: 'src', moduleNameMapper: { '^@\\/(.+)$': '<rootDir>/$1' } } })],
  ])('are read from %s', async (path, text) => {
    const files = { [path]: text, 'a.ts': "import '@/lib/b';", '': ['src/lib/b.ts'] };
    expect(await targetsOf('a.ts', files)).toEqual(['src/lib/b.ts']);
  });

  it('are not guessed from a variable or a comment, and end where they lead in a circle', async () => {
    const { graph } = await load(`
      //- vite.config.js
      export default { alias: { '@': path.join(base, 'src'), /* '~': '/src', */ a: 'a/x', c: 'd', d: 'c' } };
      //- src/b.ts
      export {};
      //- main.ts
      import '@/b'; import '~/b'; import 'a'; import 'c';
    `);
    expect(imported(graph, 'main.ts')).toEqual(['package a', 'package c']);
  });
});
