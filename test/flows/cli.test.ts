import { describe, expect, it } from 'vitest';
import { knockon, tempRepo } from '../support/process.ts';

const FILES = {
  'src/app.ts': `import app from 'express';\nimport { login, logout } from './auth';\napp.post('/login', () => { login(); logout(); });\n`,
  'src/auth.ts': `export function login() { check(); }\nfunction check() {}\nexport function logout() {}\n`,
  'src/other.ts': `export function main() { step(); }\nfunction step() {}\n`,
  'test/auth.test.ts': `import { login } from '../src/auth';\nit('logs in', () => { login(); });\n`,
};

const run = (repo, ...args) => knockon(repo, [...args, '--no-daemon']);
const repo = tempRepo(FILES, { git: true });

describe('knockon flows', () => {
  it('prints each flow as a call tree under its route and factors', async () => {
    expect((await run(repo, 'flows', '--touching', 'src/auth.ts')).stdout.split('\n')).toEqual([
      '0.3325  POST /login  4 nodes in 2 files, depth 2',
      '  file spread 0.25, security 0.50, external calls 0.00, test gap 0.75, depth 0.20',
      '  POST /login  src/app.ts:3',
      '  ├─ login  src/auth.ts:1',
      '  │  └─ check  src/auth.ts:2',
      '  └─ logout  src/auth.ts:3',
      '',
      '1 flow',
      '',
    ]);
  });

  it('counts all flows under a limit', async () => {
    const { json } = await run(repo, 'flows', '--limit', '1', '--json');
    expect(json).toMatchObject({ flows: [{ route: { method: 'POST', path: '/login' }, nodeCount: 4 }], total: 2 });
  });

  it('draws Mermaid', async () => {
    const { stdout } = await run(repo, 'flows', '--format', 'mermaid');
    expect(stdout).toMatch(/^flowchart LR\n[^]*n0\["POST \/login<br>0.3325"\]:::focus[^]*n0 --> n2/);
  });

  it('names the line of a fault in the config', async () => {
    const { code, stderr } = await run(tempRepo({ ...FILES, 'knockon.toml': '[flows]\nnmaes = []' }), 'flows');
    expect([code, stderr]).toEqual([2, expect.stringContaining('knockon.toml:2: unknown key "nmaes"')]);
  });
});

describe('knockon tests and radius', () => {
  it('answer for the changes since a revision', async () => {
    const edited = tempRepo(FILES, { git: true });
    expect(await run(edited, 'tests', '--format', 'files')).toEqual({ code: 0, stdout: '', stderr: '' });
    edited.write({ 'src/auth.ts': FILES['src/auth.ts'].replaceAll('{}', '{ return 1; }') });
    const { code, stdout } = await run(edited, 'tests', '--base', 'HEAD');
    expect(code).toBe(0);
    expect(stdout).toMatch(/2 {2}test\/auth.test.ts:2:\d+ {2}logs in {2}via login\n/);
    expect(stdout).toContain('Not reached by a test\n  src/auth.ts:3:17  logout\n');
    expect((await run(edited, 'tests', '--format', 'dirs')).stdout).toBe('./test\n');
    const { json } = await run(edited, 'radius', '--base', 'HEAD', '--json');
    expect(json).toMatchObject({ changedFiles: ['src/auth.ts'], impactedFiles: ['src/app.ts', 'test/auth.test.ts'] });
  });

  it('exit 3, with paths alone on standard output, when tests may be missing', async () => {
    const doubtful = tempRepo({ ...FILES, 'test/x.test.ts': `it('maybe', ({ api }) => { (api as any).login(); });` });
    expect(await run(doubtful, 'tests', 'login', '--format', 'files')).toEqual({
      code: 3,
      stdout: 'test/auth.test.ts\ntest/x.test.ts\n',
      stderr: expect.stringContaining('May be incomplete'),
    });
  });

  it.each([
    [['radius'], 'give some files'],
    [['radius', 'src/auht.ts'], 'not an indexed source file'],
    [['radius', 'src', '--depth', '11'], 'from 1 to 10'],
    [['tests', 'login', '--base', 'HEAD'], 'not both'],
    [['tests', '--base', 'nowhere'], 'nowhere'],
  ])('refuse %j', async (args, cause) => {
    expect(await run(repo, ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  });
});
