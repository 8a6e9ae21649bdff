// `knockon tests -- COMMAND`.
import { describe, expect, it } from 'vitest';
import { selectionFor } from '../../clients/cli/runner.ts';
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

  it.each([
    ['npx jest', ['--runTestsByPath', 'app/[id]/a.test.ts']],
    ['python -m pytest', ['shop/test_a.py']],
    ['./manage.py test', ['shop.test_a']],
    ['go test', ['.', './pkg']],
    ['cargo test', []],
  ])('gives %s its own files, in its own form', (command, wanted) => {
    const files = ['app/[id]/a.test.ts', 'shop/test_a.py', 'a_test.go', 'pkg/b_test.go'];
    expect(selectionFor(command.split(' '), files, false)).toEqual(wanted);
  });
});
