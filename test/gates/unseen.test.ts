// What the gates say of a change to their own config, and of the repository outside the root.
import { describe, expect, it } from 'vitest';
import { knockon, tempRepo } from '../support/process.ts';
import { applied, RENAME_EMAIL, USERS } from './support.ts';

const RULE = '[[rule]]\nname = "layers"\nkind = "forbid-dependency"\nfrom = "src/user.ts"\nto = "src/mail.ts"\n';
const ask = (repo, line) => knockon(repo, ['--no-daemon', ...line.split(' ')]);
const failsSaying = (text) => ({ code: 2, stdout: expect.stringContaining(text) });

describe('a change to knockon.toml', () => {
  it('cannot exclude what it breaks in silence', async () => {
    const repo = tempRepo(USERS, { git: true });
    repo.write({ ...applied(USERS, RENAME_EMAIL), 'knockon.toml': '[index]\nexclude = ["src/mail.ts"]\n' });
    for (const gate of ['diff', 'audit', 'check --base HEAD'])
      expect(await ask(repo, `${gate} --strict`)).toMatchObject(failsSaying('excludes src/mail.ts'));
    expect((await ask(repo, 'tests')).code).toBe(3);
  });

  it('cannot drop or alter a rule in silence', async () => {
    const repo = tempRepo({ ...USERS, 'knockon.toml': RULE }, { git: true });
    const check = (config) => (repo.write({ 'knockon.toml': config }), ask(repo, 'check --base HEAD --strict'));
    expect(await check('')).toMatchObject(failsSaying('removes the rule "layers"'));
    expect(await check(`${RULE}severity = "warning"\n`)).toMatchObject(failsSaying('alters the rule "layers"'));
    expect((await check(`# A comment.\n${RULE.replace('layers', 'order')}`)).code).toBe(0);
  });
});

describe('outside the root', () => {
  const FILES = {
    'lib/money.py': 'def cents(): pass\n',
    'app/main.py': 'from money import cents\n',
    'app/README.md': 'cents',
  };

  it('a spelling is possible', async () => {
    const repo = tempRepo(FILES, { git: true });
    const { json } = await ask(repo, '--root lib usages cents --json');
    expect(json).toMatchObject({
      complete: false,
      possible: [{ file: '../app/main.py', line: 1, reason: 'outside the root' }],
    });
    repo.write({ 'lib/money.py': 'def pence(): pass\n' });
    expect(await ask(repo, '--root lib diff --strict')).toMatchObject(failsSaying('../app/main.py:1:19'));
  });

  it('a changed file is a doubt, unless it is prose', async () => {
    const repo = tempRepo(FILES, { git: true });
    repo.write({ 'app/README.md': 'more' });
    expect((await ask(repo, '--root lib diff --strict')).code).toBe(0);
    repo.write({ 'app/main.py': '' });
    expect(await ask(repo, '--root lib diff --strict')).toMatchObject(failsSaying('it is outside the root'));
    expect((await ask(repo, '--root lib radius --base HEAD --json')).json).toMatchObject({
      complete: false,
      blindSpots: [{ file: '../app/main.py' }],
    });
  });
});

it('a rule is inconclusive where an import may be an alias for the repository', async () => {
  const repo = tempRepo({ ...USERS, 'package.json': '{}', 'knockon.toml': RULE }, { git: true });
  repo.write({ 'src/user.ts': `import { send } from 'app/mail';\n${USERS['src/user.ts']}` });
  expect(await ask(repo, 'check --strict')).toMatchObject(failsSaying('package not declared'));
});
