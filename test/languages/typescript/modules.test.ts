import { describe, expect, it } from 'vitest';
import { check, load } from '../../support/fixture.ts';
import { dump } from '../../support/graph.ts';

const unbound = (graph) =>
  graph.files().flatMap(({ path }) => graph.unboundIn(path).map(({ name, reason }) => `${name}: ${reason}`));
const problems = async (fixture) => [
  ...new Set(dump((await load(fixture)).graph).filter((line) => /^\S+\.(json|yaml): /.test(line))),
];

describe('specifiers', () => {
  it('finds sources behind output extensions, directories and declaration files', () =>
    check(`
      //- a.ts
      export const «=a»a = 1;
      //- b.mts
      export const «=b»b = 1;
      //- c.cts
      export const «=c»c = 1;
      //- d/index.tsx
      export const «=d»d = 1;
      //- e.d.ts
      export declare const «=e»e: number;
      //- user.service.ts
      export const «=f»f = 1;
      //- d/main.ts
      import { «a»a } from '../a.js';
      import { «b»b } from '../b.mjs';
      import { «c»c } from '../c.cjs';
      import { «d»d } from '.';
      import { «e»e } from '../e';
      import { «f»f } from '../user.service';
      import { «?»g } from '«?»./gone';
    `));

  it('takes values from a script and types from the declarations beside it', () =>
    check(`
      //- lib.js
      export function «=run»run() {}
      //- lib.d.ts
      export interface «=Options»Options {}
      export function run(options: «Options»Options): void;
      //- main.ts
      import { «run»run, type «Options»Options } from './lib.js';
    `));

  it('takes assets and packages for what they are', async () => {
    const { graph } = await check(`
      //- get.ts
      export function «=get»get() {}
      //- main.ts
      import './theme.css';
      import logo from './logo.svg?url';
      import styles from '@/app.module.scss';
      import { version } from './package.json';
      import { get } from 'lodash/fp';
      import express from 'express';
      console.log(logo, styles.header, version, get(1), express().listen(80));
      //- package.json
      { "version": "1.0.0" }
    `);
    expect(unbound(graph)).toEqual([]);
    expect(graph.edgesIn('main.ts').find(({ name }) => name === 'listen').to).toContain('express');
  });
});

describe('tsconfig', () => {
  it('reads paths and baseUrl through extends, comments and trailing commas', () =>
    check(`
      //- config/tsconfig.base.json
      { /* shared */ "compilerOptions": { "baseUrl": "../src", "paths": { "@/*": ["none/*", "*"], "@/lib/*": ["vendor/*"], }, }, }
      //- tsconfig.json
      { "extends": ["@tsconfig/node20", "./config/tsconfig.base"] }
      //- src/user.ts
      export class «=User»User {}
      //- src/vendor/clock.ts
      export const «=now»now = 1;
      //- src/lib/clock.ts
      export const now = 2;
      //- src/main.ts
      import { «User»User } from '@/user';
      import { «User»User as «User»Same } from 'user';
      import { «now»now } from '@/lib/clock';
      import '«?»@/gone';
    `));

  it('uses the project that includes the file', () =>
    check(`
      //- tsconfig.json
      { "files": [], "references": [{ "path": "./tsconfig.node.json" }, { "path": "./tsconfig.app.json" }] }
      //- tsconfig.node.json
      { "include": ["tools"], "compilerOptions": { "paths": { "~/*": ["./tools/*"] } } }
      //- tsconfig.app.json
      { "include": ["src/**/*"], "compilerOptions": { "paths": { "~/*": ["./src/*"] } } }
      //- src/log.ts
      export const «=app»log = 1;
      //- tools/log.ts
      export const «=tool»log = 1;
      //- src/main.ts
      import { «app»log } from '~/log';
      //- tools/build.ts
      import { «tool»log } from '~/log';
      //- legacy/jsconfig.json
      { "compilerOptions": { "paths": { "~/*": ["../src/*"] } } }
      //- legacy/old.js
      import { «app»log } from '~/log';
    `));

  it.each([
    ['{\n  "compilerOptions": {}\n  "include": []\n}', 'line 3: invalid JSON: comma expected'],
    ['{\n  "extends": "./gone.json"\n}', 'line 2: extends "./gone.json", which was not found'],
    ['{ "extends": "./tsconfig.json" }', 'line 1: extends "./tsconfig.json", which leads back to this file'],
    ['{ "compilerOptions": {\n"paths": { "a": "b" } } }', 'line 2: the targets of "a" must be a list'],
    ['{ "compilerOptions": { "baseUrl": 1 } }', 'line 1: "baseUrl" must be a string'],
    ['[]', 'line 1: expected a JSON object'],
  ])('reports %j', async (config, message) => {
    const found = await problems(`//- tsconfig.json\n${config}\n//- main.ts\nexport const a = 1;`);
    expect(found).toEqual([`tsconfig.json: ${message}`]);
  });
});

describe('packages', () => {
  const members = `
      //- packages/core/package.json
      { "name": "@app/core", "exports": { ".": { "types": "./dist/index.d.ts", "import": "./dist/esm/index.mjs" }, "./*": "./dist/parts/*.js" },
        "imports": { "#own/*": "./dist/parts/*.js" } }
      //- packages/core/src/index.ts
      import { «part»part } from '#own/part';
      import { «part»part as «part»self } from '@app/core/part';
      export const «=core»core = 1;
      //- packages/core/src/parts/part.ts
      export const «=part»part = 1;
      //- packages/ui/package.json
      { "name": "ui", "main": "compiled/main.js" }
      //- packages/ui/tsconfig.json
      { "compilerOptions": { "outDir": "compiled", "rootDir": "code" } }
      //- packages/ui/code/main.ts
      export const «=ui»ui = 1;
      //- fixtures/react/package.json
      { "name": "react" }
      //- fixtures/react/index.js
      export const «=fake»version = 1;
      //- app/main.ts
      import { «core»core } from '@app/core';
      import { «part»part } from '@app/core/part';
      import { «ui»ui } from 'ui';
      import { version } from 'react';`;

  it.each([
    ['package.json', '{ "workspaces": ["packages/*"] }'],
    ['package.json', '{ "workspaces": { "packages": ["./packages/**"] } }'],
    ['pnpm-workspace.yaml', 'packages: ["packages/*", "!fixtures/**"]'],
    ['app/package.json', '{ "dependencies": { "@app/core": "file:../packages/core", "ui": "link:../packages/ui" } }'],
  ])('maps entry points that were never built back to source, with %s %s', (path, text) =>
    check(`${members}\n      //- ${path}\n      ${text}`),
  );
});
