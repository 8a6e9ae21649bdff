// `knockon tests -- COMMAND`.
import { describe, expect, it } from 'vitest';
import { knockon, tempRepo } from '../support/process.ts';

const FILES = {
  'lib.ts': 'export const one = () => 1;\n',
  'my tests/a.test.ts': "import { one } from '../lib';\nit('a', () => one());\n",
  'b.test.ts': "it('b', () => {});\n",
  'data.csv': 'a',
};
const ECHO = [process.execPath, '-e', 'console.log(JSON.stringify(process.argv.slice(1))); process.exit(7)'];

describe('tests with a command', () => {
  const repo = tempRepo(FILES, { git: true });
  const modules = tempRepo(
    {
      'a/go.mod': 'module a\n',
      'b/go.mod': 'module b\n',
      'go.js': `const dir = require('path').basename(process.cwd());
        console.log(dir, process.argv[2]);
        process.exit(dir === 'a' ? 5 : 0);`,
    },
    { git: true },
  );
  const run = (args, options) => knockon(repo, ['--no-daemon', 'tests', ...args], options);

  it('runs nothing when nothing is affected, or when there is no answer', async () => {
    expect(await run(['--', ...ECHO])).toMatchObject({
      code: 0,
      stdout: '',
      stderr: expect.stringContaining('was not run'),
    });
    expect(await run(['--base', 'nope', '--', ...ECHO])).toMatchObject({ code: 2, stdout: '' });
    expect(await run(['--'])).toMatchObject({ code: 2, stderr: expect.stringContaining('give a command') });
    expect(await run(['one', '--', 'no-such-runner'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('cannot run no-such-runner'),
    });
  });

  it("passes each path whole, from the working directory, and exits with the command's code", async () => {
    expect(await run(['one', '--', ...ECHO])).toMatchObject({ code: 7, stdout: '["my tests/a.test.ts"]\n' });
    expect((await run(['one', '--', ...ECHO], { cwd: repo.path('my tests') })).stdout).toBe('["a.test.ts"]\n');
  });

  it('widens the list when it may be incomplete', async () => {
    repo.write({ 'data.csv': 'b' });
    expect(await run(['--', ...ECHO])).toMatchObject({
      stdout: '["b.test.ts","my tests/a.test.ts"]\n',
      stderr: expect.stringContaining('data.csv changed'),
    });
    expect(await run([])).toMatchObject({ code: 3, stdout: expect.stringContaining('2 files to run') });
  });

  it('starts the runner in each module, and exits with the first failure', async () => {
    const test = (name) => `package ${name}\nimport "testing"\nfunc TestIt(t *testing.T) {}\n`;
    modules.write({ 'a/a_test.go': test('a'), 'b/in/b_test.go': test('in') });
    const { code, stdout } = await knockon(modules, [
      '--no-daemon',
      'tests',
      '--',
      process.execPath,
      modules.path('go.js'),
    ]);
    expect({ code, stdout }).toEqual({ code: 5, stdout: 'a .\nb ./in\n' });
  });
});
