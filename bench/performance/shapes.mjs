// The shapes of code that make resolvers quadratic. Each is indexed and queried at a quarter of its
// size and in full, so linear work shows as a ratio of at most 4.
//   node bench/performance/shapes.mjs [NAME]...
import fs from 'node:fs';
import path from 'node:path';
import { BIN, resources, scratchDir, timed } from './measure.mjs';

const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const lines = (count, make) => `${range(count, make).join('\n')}\n`;
const files = (count, make) => Object.fromEntries(range(count, make));
const METHODS = ['Open', 'Read', 'Write', 'Close'];

// Each gives its files, a target, and how many consumers that target must have.
const SHAPES = {
  barrel: {
    size: 5000,
    make: (n) => ({
      files: {
        ...files(n, (i) => [`lib/m${i}.ts`, `export function f${i}() {}\n`]),
        'lib/index.ts': lines(n, (i) => `export * from './m${i}';`),
        ...files(n / 5, (i) => [`app/u${i}.ts`, `import { f0, f${i * 5 + 1} } from '../lib';\nf0(f${i * 5 + 1});\n`]),
      },
      target: 'f0',
      atLeast: n / 5,
    }),
  },
  header: {
    size: 2000,
    make: (n) => ({
      files: {
        'all.h': lines(n, (i) => `struct s${i} { int x; };\nint f${i}(struct s${i} *p);`),
        ...files(n, (i) => [`u${i}.c`, `#include "all.h"\nint f${i}(struct s${i} *p) { return p->x + f0(0); }\n`]),
      },
      target: 'f0',
      atLeast: n,
    }),
  },
  uses: {
    size: 50_000,
    make: (n) => ({
      files: {
        'log.ts': 'export function log(n: number) {}\n',
        ...files(n / 100, (i) => [
          `u${i}.ts`,
          `import { log } from './log';\n${lines(100, (j) => `export const f${j} = () => log(${j});`)}`,
        ]),
      },
      target: 'log.ts::log::function',
      atLeast: n,
    }),
  },
  methods: {
    size: 1000,
    make: (n) => ({
      files: {
        'go.mod': 'module example\n',
        'file.go': `package p\ntype File interface {\n${lines(4, (m) => `${METHODS[m]}() error`)}}\nfunc use(f File) { f.Close() }\n`,
        ...files(n, (i) => [
          `t${i}.go`,
          `package p\ntype T${i} struct{}\n${lines(4, (m) => `func (t *T${i}) ${METHODS[m]}() error { return nil }`)}func u${i}(t *T${i}) { t.Close(); use(t) }\n`,
        ]),
      },
      target: 'File.Close',
      atLeast: n,
    }),
  },
  chain: {
    size: 500,
    make: (n) => ({
      files: {
        'query.ts':
          'export class Query<T> { where(test: (row: T) => boolean): Query<T> { return this; } }\nexport interface Row { ok: boolean }\n',
        ...files(20, (i) => [
          `u${i}.ts`,
          `import { Query, Row } from './query';\nexport function run() {\nnew Query<Row>()\n${lines(n, () => '.where((row) => row.ok)')}}\n`,
        ]),
      },
      target: 'Row.ok',
      atLeast: 20 * n,
    }),
  },
};

function run({ files: contents, target, atLeast }) {
  const scratch = scratchDir('shape');
  const cwd = path.join(scratch, 'repo');
  for (const [file, text] of Object.entries(contents)) {
    fs.mkdirSync(path.dirname(path.join(cwd, file)), { recursive: true });
    fs.writeFileSync(path.join(cwd, file), text);
  }
  const options = { cwd, env: { ...process.env, KNOCKON_CACHE_DIR: path.join(scratch, 'cache') } };
  const { cpu } = resources(process.execPath, [BIN, 'index', '--no-daemon'], options);
  const query = timed(process.execPath, [BIN, 'usages', target, '--json', '--no-daemon'], options);
  fs.rmSync(scratch, { recursive: true });
  const { total } = JSON.parse(query.stdout);
  if (total < atLeast) throw new Error(`${target} has ${total} consumers, not ${atLeast} or more`);
  return { cpu, query: query.ms };
}

console.log('| Shape | Size | Index, CPU s | Against a quarter of the size | Start and list all consumers, ms |');
console.log('| --- | --: | --: | --: | --: |');
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHAPES)) {
  const { size, make } = SHAPES[name];
  const [small, full] = [run(make(size / 4)), run(make(size))];
  console.log(
    `| ${name} | ${size} | ${full.cpu.toFixed(1)} | ${(full.cpu / small.cpu).toFixed(1)}× | ${full.query.toFixed(0)} |`,
  );
}
