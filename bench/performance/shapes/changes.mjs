// Changes of many parts.
import { files, GO_MOD, lines } from './text.mjs';

const body = (i) => `(a: number): number { return a * ${i} + 1; }`;
const callsOf = (n) => `import * as a from './a';\n${lines(n, (i) => `a.f${i}(1);`)}`;

export const CHANGES = {
  'edited-calls': {
    about: 'A rename, and n edited calls of the old name',
    size: 500,
    make: (n, isEdited) => ({
      't.ts': `export function ${isEdited ? 'u' : 't'}(key: string) {}\n`,
      'a.ts': `import { t } from './t';\n${lines(n, (i) => `t('key${i}${isEdited ? 'x' : ''}');`)}`,
    }),
    counts: (n) => ({ broken: n }),
  },
  renamed: {
    about: 'n functions of one file renamed',
    size: 300,
    make: (n, isEdited) => ({
      'a.ts': lines(n, (i) => `export function ${isEdited ? 'g' : 'f'}${i}${body(i)}`),
      'use.ts': callsOf(n),
    }),
    counts: (n) => ({ changes: n, broken: n }),
  },
  deleted: {
    about: 'n functions deleted, with new imports of them',
    size: 300,
    make: (n, isEdited) => ({
      'a.ts': `export const kept = 1;\n${isEdited ? '' : lines(n, (i) => `export function f${i}${body(i)}`)}`,
      'use.ts': callsOf(n),
      'new.ts': isEdited ? lines(n, (i) => `import { f${i} } from './a';`) : '',
    }),
    counts: (n) => ({ changes: n, broken: 2 * n }),
  },
  fields: {
    about: 'n fields of one interface renamed',
    size: 300,
    make: (n, isEdited) => ({
      'a.ts': `export interface Row {\n${lines(n, (i) => `${isEdited ? 'g' : 'f'}${i}: number;`)}}\n`,
      'use.ts': `import type { Row } from './a';\n${lines(n, (i) => `export const u${i} = (row: Row) => row.f${i};`)}`,
    }),
    counts: (n) => ({ changes: n, broken: n }),
  },
  namesakes: {
    about: 'One field renamed in n interfaces, with typed and untyped uses',
    size: 100,
    make: (n, isEdited) =>
      files(n, (i) => [
        `m${i}.ts`,
        `export interface R${i} { ${isEdited ? 'title' : 'name'}: string; id: number }\nexport const u${i} = (r: R${i}, x: any) => r.name + x.name;\n`,
      ]),
    counts: (n) => ({ changes: n, broken: n }),
  },
  signatures: {
    about: 'n Go functions with another parameter type',
    size: 300,
    make: (n, isEdited) => ({
      ...GO_MOD,
      'a.go': `package p\n${lines(n, (i) => `func F${i}(a ${isEdited ? 'string' : 'int'}) {}`)}`,
      'use.go': `package p\nfunc use(a int) {\n${lines(n, (i) => `F${i}(a)`)}}\n`,
    }),
    counts: (n) => ({ changes: n, broken: n }),
  },
  moved: {
    about: 'n files moved, and their importers left behind',
    size: 100,
    make: (n, isEdited) => ({
      ...files(n, (i) => [`${isEdited ? 'new' : 'old'}/m${i}/index.ts`, `export function f${i}${body(i)}\n`]),
      ...files(n, (i) => [`use/u${i}.ts`, `import { f${i} } from '../old/m${i}';\nf${i}(1);\n`]),
    }),
    counts: (n) => ({ changes: n, broken: n }),
  },
  'weakened-tests': {
    about: 'n tests of one file that lose an assertion',
    size: 300,
    make: (n, isEdited) => ({
      'a.ts': lines(n, (i) => `export function f${i}(): number { return ${+isEdited}; }`),
      'a.test.ts': `import * as a from './a';\n${lines(n, (i) => `it('t${i}', () => { expect(a.f${i}()).toBe(0); ${isEdited ? '' : `expect(a.f${i}()).toBe(0); `}});`)}`,
    }),
    counts: (n) => ({ findings: n, tests: n }),
  },
  'new-code': {
    about: 'n new Python functions that only new tests use',
    size: 300,
    make: (n, isEdited) => ({
      'a.py': lines(isEdited ? n : 0, (i) => `def f${i}():\n    return ${i}`),
      'test_a.py': `import a\n${lines(isEdited ? n : 0, (i) => `def test_f${i}():\n    assert a.f${i}() == ${i}`)}`,
    }),
    counts: (n) => ({ findings: n, tests: n }),
  },
  routes: {
    about: 'n routes that move away from n requests',
    size: 150,
    make: (n, isEdited) => ({
      'package.json': '{ "dependencies": { "express": "4" } }\n',
      'server.ts': `import express from 'express';\nconst app = express();\n${lines(n, (i) => `app.get('/api/${isEdited ? 'new' : 'old'}${i}/:id', (req, res) => res.json({ a: ${i} }));`)}app.listen(80);\n`,
      'client.ts': lines(n, (i) => `export const get${i} = (id: string) => fetch(\`/api/old${i}/\${id}\`);`),
    }),
    counts: (n) => ({ broken: n }),
  },
};
