// Long chains and wide fans: of calls, of base types and of re-exports.
import { files, lines } from './text.mjs';

const suite = (n, call, value) => lines(n, (i) => `it('t${i}', () => { expect(${call(i)}).toBe(${value}); });`);

export const DEPTH = {
  chain: {
    about: 'An expression of n calls, in each of 20 files',
    size: 50,
    make: (n, isEdited) => ({
      'query.ts': `export class Query<T> { where(test: (row: T) => boolean): Query<T> { return this; } }\nexport interface Row { ${isEdited ? 'fine' : 'ok'}: boolean }\n`,
      ...files(20, (i) => [
        `u${i}.ts`,
        `import { Query, Row } from './query';\nexport function run() {\nnew Query<Row>()\n${lines(n, () => '.where((row) => row.ok)')}}\n`,
      ]),
    }),
    counts: (n) => ({ broken: 20 * n }),
  },
  callers: {
    about: 'A chain of n functions and their tests, all edited',
    size: 300,
    make: (n, isEdited) => ({
      'a.ts': lines(n, (i) => `export function f${i}(): number { return ${i ? `f${i - 1}()` : 0} + ${+isEdited}; }`),
      'a.test.ts': `import * as a from './a';\n${suite(n, (i) => `a.f${i}()`, +isEdited)}`,
    }),
    counts: (n) => ({ changes: 2 * n, tests: n }),
  },
  hub: {
    about: 'n edited functions under one hub, with n callers and tests',
    size: 300,
    make: (n, isEdited) => ({
      'leaves.ts': lines(n, (i) => `export function f${i}(): number { return ${+isEdited}; }`),
      'hub.ts': `import * as a from './leaves';\nexport function hub(): number {\n${lines(n, (i) => `a.f${i}();`)}return 0;\n}\n`,
      'users.ts': `import { hub } from './hub';\n${lines(n, (i) => `export function u${i}(): number { return hub(); }`)}`,
      'users.test.ts': `import * as a from './users';\n${suite(n, (i) => `a.u${i}()`, +isEdited)}`,
    }),
    counts: (n) => ({ changes: 2 * n, tests: n }),
  },
  overrides: {
    about: 'n Java overrides that take another type, and n calls of their base',
    size: 100,
    make: (n, isEdited) => {
      const head = `int run(${isEdited ? 'long' : 'int'} a)`;
      return {
        'Job.java': `interface Job { ${head}; }\n`,
        ...files(n, (i) => [
          `C${i}.java`,
          `class C${i} implements Job { public ${head} { return 0; } int use(Job j) { return j.run(1); } }\n`,
        ]),
      };
    },
    counts: (n) => ({ changes: n }),
  },
  'deep-classes': {
    about: 'n classes, each overriding a method of the last',
    size: 100,
    make: (n, isEdited) => ({
      'a.ts': lines(
        n,
        (i) =>
          `export class C${i} ${i ? `extends C${i - 1} ` : ''}{ run(): number { return ${+isEdited}; } m${i}() { this.m0(); return this.run(); } }`,
      ),
    }),
    counts: (n) => ({ changes: n }),
  },
  'wide-classes': {
    about: 'n Java classes under one, whose method is renamed',
    size: 150,
    make: (n, isEdited) => ({
      'Base.java': `abstract class Base { abstract int ${isEdited ? 'start' : 'run'}(); abstract int stop(); }\n`,
      ...files(n, (i) => [
        `C${i}.java`,
        `class C${i} extends Base { int run() { return 0; } int stop() { return ${+isEdited}; } int use(Base b) { return b.run() + b.stop(); } }\n`,
      ]),
    }),
    counts: (n) => ({ changes: n, broken: 2 * n }),
  },
  // In TypeScript the compiler is asked too, and takes minutes over such a chain.
  're-exports': {
    about: 'A chain of n JavaScript modules that re-export the last',
    size: 100,
    make: (n, isEdited) => ({
      'm0.js': `export function ${isEdited ? 'start' : 'f'}() {}\n`,
      ...files(n, (i) => [`m${i + 1}.js`, `export * from './m${i}';\nexport function g${i}() {}\n`]),
      'use.js': `import { f } from './m${n}';\n${lines(n, () => 'f();')}`,
    }),
    counts: (n) => ({ broken: n }),
  },
};
