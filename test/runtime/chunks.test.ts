import fs from 'node:fs';
import { expect, it } from 'vitest';
import { LANGUAGES } from '../../server/languages/index.ts';
import { knockon, tempRepo } from '../support/process.ts';

/** Notes each file that the main thread loads. */
const SPY = `process.on('exit', () => require('fs').appendFileSync(__dirname + '/loaded', Object.keys(require.cache).join('\\n')));`;

it.each([
  ['go', { 'a.go': 'package a\nfunc A() {}\n' }],
  ['java', { 'A.java': 'class A { void a() { a(); } }\n' }],
  ['lua', { 'a.lua': 'local function a() end\na()\n' }],
])('loads the rules of no other language for a repository in %s', async (language, files) => {
  const spy = tempRepo({ 'spy.cjs': SPY });
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(spy.path('spy.cjs'))}` };
  const { code } = await knockon(tempRepo(files), ['index', '--no-daemon'], { env });
  expect(code).toBe(0);
  const loaded = fs.readFileSync(spy.path('loaded'), 'utf8');
  const isLoaded = (name) => new RegExp(String.raw`dist[\\/]${name}-\w{8}\.js`).test(loaded);
  expect(LANGUAGES.map(({ name }) => name).filter(isLoaded)).toEqual([language]);
});
