// Input that is valid but unusual, or that is noise, gets an answer.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, it } from 'vitest';
import { tooManyStars } from '../../server/model/wildcards.ts';
import { IgnoreRules } from '../../server/workspace/ignore-rules.ts';
import { dump, graphOf } from '../support/graph.ts';
import { knockon, tempRepo } from '../support/process.ts';
import { healthy, MIXED } from './projects.ts';

const ROOT = path.resolve(import.meta.dirname, '../..');
const WILD = `${'*a'.repeat(12)}*b`;
const LONG = `${'a'.repeat(60)}.ts`;

it('knockon reads itself with no diagnostic', async () => {
  const { json } = await knockon(tempRepo(), ['status', '--json', '--no-daemon', '--root', ROOT]);
  expect(json.files).toBeGreaterThan(400);
  // It only mentions that the editors' clients are in languages that it does not read.
  expect(json.diagnostics.filter(({ severity }) => severity !== 'info')).toEqual([]);
});

it('mutated files and manifests make no reader fail', () => {
  const args = [path.join(ROOT, 'bench/syntax/fuzz.mjs'), '--inputs', '1500', tempRepo(healthy(MIXED)).root];
  expect(execFileSync(process.execPath, args, { encoding: 'utf8' })).toBe('1500 inputs, 0 faults\n');
});

it('a stray byte in a comment leaves the names of a UTF-8 file as they are', async () => {
  const stray = Buffer.concat([
    Buffer.from('// caf'),
    Buffer.of(0xe9),
    Buffer.from("\nimport * as a from './a';\na.größe();"),
  ]);
  const repo = tempRepo({ 'a.ts': 'export function größe() {}', 'b.ts': stray });
  expect((await knockon(repo, ['usages', 'größe', '--json', '--no-daemon'])).json).toMatchObject({
    total: 1,
    complete: true,
  });
});

it.each([
  ['**/src/**/*.*.*', false],
  ['{*.ts,*.tsx,*.js,*.jsx,*.mjs,*.cjs}', false],
  ['*/*/*/*/*/*/*', false],
  [WILD, true],
  [`{a,{b,${WILD}}}`, true],
  ['*a*b*c/*a*b*c', true],
  ['**/a/'.repeat(7), true],
])('the glob %s is past the limit: %s', (glob, isPast) => expect(tooManyStars(glob) !== undefined).toBe(isPast));

it.each([
  ['tsconfig.json', JSON.stringify({ include: [WILD] }), 'is not used: it has more than 3'],
  ['package.json', JSON.stringify({ workspaces: [WILD] }), 'is not used: it has more than 3'],
  ['pnpm-workspace.yaml', 'packages: *nothing', 'invalid YAML: Unresolved alias'],
])('%s is reported for what cannot be read in it', async (name, text, message) => {
  expect(dump(await graphOf({ [name]: text, [LONG]: "import 'x';" })).join('\n')).toContain(message);
});

it('an ignore file keeps its other lines when one has too many stars', () => {
  const rules = new IgnoreRules().extend('', `${WILD}\n*.log`);
  expect([rules.ignores(LONG, false), rules.ignores('a.log', false)]).toEqual([false, true]);
});

it('macros that use each other twice are typed in bounded time', async () => {
  const macros = Array.from(
    { length: 7 },
    (_, at) => `#define M${at + 1}(x) (M${at}(x) ? M${at}(M${at}(x)) : M${at}(x))\n`,
  );
  const graph = await graphOf({
    'a.c': `struct cell { int v; } *p;\n#define M0(x) (x)\n${macros.join('')}int f(void) { return M7(p)->v; }`,
  });
  expect(graph.incoming(graph.symbolsNamed('v')[0].id)).toHaveLength(1);
});

it.each([
  ['a.py', '# note\rdef f(): pass\rf()'],
  ['A.java', '// note\rclass A { void f() { f(); } }'],
  ['a.c', '// note\rvoid f(void) { f(); }'],
])('a lone carriage return ends a comment in %s', async (name, code) => {
  const graph = await graphOf({ [name]: code });
  expect(graph.incoming(graph.symbolsNamed('f')[0].id)).toHaveLength(1);
});

it('a script with no extension is read in the language of its #! line, in the cache and at a revision too', async () => {
  const repo = tempRepo(
    {
      'core.py': 'def launch(): pass',
      'engine.ts': 'export function ignite() {}',
      'tsconfig.json': '{}',
      'bin/tool': '#!/usr/bin/env python3.14\nfrom core import launch\nlaunch()',
      'bin/cli': "#!/usr/bin/env -S node --no-warnings\nrequire('../engine').ignite();",
      'bin/run': "#!/usr/bin/env bun\nimport { ignite } from '../engine';\nconst a: void = ignite();",
      'bin/wrap': '#!/bin/sh -e node\nexec true',
    },
    { git: true },
  );
  expect((await knockon(repo, ['status', '--json', '--no-daemon'])).json).toMatchObject({ files: 5, diagnostics: [] });
  repo.write({ 'core.py': 'def other(a): return a', 'engine.ts': 'export const other = 1;' });
  const { json } = await knockon(repo, ['diff', '--json', '--no-daemon']);
  expect(new Set(json.broken.map(({ file }) => file))).toEqual(new Set(['bin/cli', 'bin/run', 'bin/tool']));
});
