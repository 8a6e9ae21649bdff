// The gates as a user runs them: exit codes, formats and hooks.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { describe, expect, it } from 'vitest';
import { diffReport } from '../../clients/cli/reports/gates.ts';
import { renderMarkdown } from '../../clients/cli/reports/markdown.ts';
import { renderText } from '../../clients/cli/reports/text.ts';
import { parseConfig } from '../../server/config/config.ts';
import { ruleSchema } from '../../server/config/rules.ts';
import { knockon, tempRepo } from '../support/process.ts';
import { applied, diffOf, RENAME_EMAIL, USERS } from './support.ts';

const RENAMED = applied(USERS, RENAME_EMAIL);
const RULE = '[[rule]]\nname = "r"\nkind = "forbid-dependency"\nfrom = "src/mail.ts"\nto = "src/user.ts"\n';

function brokenRepo(files = {}) {
  const repo = tempRepo({ ...USERS, ...files }, { git: true });
  repo.write(RENAMED);
  return repo;
}

describe('the gates', () => {
  it('exit 1 when they fail, 0 when they hold and 2 when they cannot run', async () => {
    const repo = brokenRepo({ 'knockon.toml': RULE });
    const run = (...args) => knockon(repo, args);
    expect(await run('diff')).toMatchObject({ code: 1, stdout: expect.stringContaining('src/mail.ts:3:23') });
    expect((await run('diff', '--staged', '--format', 'json')).json).toMatchObject({ head: 'staged', broken: [] });
    expect(await run('diff', '--base', 'nope')).toMatchObject({ code: 2, stderr: expect.stringContaining('nope') });
    expect([(await run('check')).code, (await run('check', '--base', 'HEAD')).code]).toEqual([1, 0]);

    repo.write({ 'src/user.ts': 'export interface User {' });
    expect(await run('audit')).toMatchObject({ code: 0, stdout: expect.stringContaining('could not be checked') });
    expect((await run('audit', '--strict')).code).toBe(2);
    repo.write({ 'knockon.toml': RULE.replace('src/mail', 'src/mial') });
    expect(await run('check')).toMatchObject({ code: 2, stderr: expect.stringContaining('knockon.toml:4: from') });
    repo.write({ 'knockon.toml': `${RULE}form = 1` });
    expect(await run('check')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('knockon.toml:6: unknown key'),
    });
  });

  it('fold many changes into one line for each file, with what can break a consumer first', async () => {
    const repo = tempRepo({ 'a.py': 'def gone(x): return [x]\n', 'z.py': 'def f(a): pass\n' }, { git: true });
    const classes = [...'ABCDE'].map((name) => `class ${name}:\n    def run(self): pass\n`).join('');
    repo.write({ 'a.py': classes, 'b.py': classes, 'z.py': 'def f(a, b): pass\n' });
    const { stdout } = await knockon(repo, ['diff', '--no-daemon']);
    expect(
      /Changes, by file\n([^]*?)\n\n/
        .exec(stdout)[1]
        .split('\n')
        .map((line) => line.replace(/:\d+:\d+/, '')),
    ).toEqual(['  a.py  removed gone; added A, B, C +2', '  z.py  signature f', '  b.py  added file']);
  });

  it('write SARIF that its schema accepts', async () => {
    const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
    const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
    const repo = brokenRepo({
      'knockon.toml': `${RULE}[suppress]\nold = "gone"`,
      'src/é [1].ts': USERS['src/mail.ts'],
      'src/any.ts': 'export const f = (x) => x.email;',
    });
    const runs = {};
    for (const gate of ['diff', 'check', 'audit']) {
      const { json } = await knockon(repo, [gate, '--format', 'sarif']);
      expect(validate(json), JSON.stringify(validate.errors)).toBe(true);
      expect(json.runs[0].results).not.toEqual([]);
      runs[gate] = json.runs[0];
    }
    expect(validate({ version: '2.1.0', runs: [{ ...runs.diff, tool: {} }] })).toBe(false);
    expect(runs.diff.results[1].locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: 'src/%C3%A9%20%5B1%5D.ts' },
      region: { startLine: 3, startColumn: 23, endColumn: 28 },
    });
    expect(runs.diff.invocations[0].toolExecutionNotifications).toHaveLength(1);
  });

  it('keep text from the repository as text', async () => {
    const hostile = `test('<img src=x> @you [a](b) \`c\` \u001b[2J', () => 1);`;
    const report = diffReport(await diffOf(USERS, { ...RENAME_EMAIL, 'a.test.ts': hostile }));
    const markdown = renderMarkdown(report).join('\n');
    expect(markdown).toContain('- `src/mail.ts:3:23` `User.email` was renamed to `User.address`');
    expect(markdown).toContain('@you');
    expect(markdown.replaceAll(/(`+)[^`].*?\1/g, '').replaceAll('<br>', '')).not.toMatch(/[<@[`]/);
    expect(markdown + renderText(report).join('')).not.toContain('\u001b');
  });
});

describe('init', () => {
  it('writes a starter with a valid example of each rule, and never overwrites', async () => {
    const repo = tempRepo(USERS);
    expect((await knockon(repo, ['init'])).code).toBe(0);
    const text = fs.readFileSync(repo.path('knockon.toml'), 'utf8');
    expect(parseConfig(text).rule).toEqual([]);
    expect(parseConfig(text.replaceAll(/^# /gm, '')).rule).toHaveLength(ruleSchema.options.length);
    expect((await knockon(repo, ['check', '--no-daemon'])).code).toBe(0);
    expect(await knockon(repo, ['init'])).toMatchObject({ code: 2, stderr: expect.stringContaining('already exists') });
  });
});

describe('the pre-commit hook', () => {
  const script = (repo, path, text) => {
    repo.write({ [path]: text });
    fs.chmodSync(repo.path(path), 0o755);
  };

  it('blocks what is staged and broken, with `commit -a` too, and nothing that it cannot judge', async () => {
    const repo = brokenRepo();
    await knockon(repo, ['hook', 'install']);
    expect(() => repo.git('commit', '-am', 'break')).toThrow('src/mail.ts:3:23');
    repo.git('commit', '--allow-empty', '-m', 'nothing staged');
    repo.git('add', '-A');
    repo.write(applied(USERS, { 'src/mail.ts': ['email', 'address'] }));
    expect(() => repo.git('commit', '-m', 'mended but not staged')).toThrow('blocked');
    repo.write({ 'knockon.toml': 'not toml' });
    repo.git('commit', '-m', 'cannot run');
    await knockon(repo, ['hook', 'uninstall']);
    expect(fs.existsSync(repo.path('.git/hooks/pre-commit'))).toBe(false);
  });

  it.each([
    ['a shell script', '.git/hooks', '#!/bin/sh -e\ntouch ran\nexit 0\n'],
    [
      'another program, under core.hooksPath',
      'my hooks',
      `#!${process.execPath}\nrequire('fs').writeFileSync('ran', '');\n`,
    ],
  ])('keeps %s, and restores it', async (_, dir, text) => {
    const repo = brokenRepo();
    if (dir !== '.git/hooks') repo.git('config', 'core.hooksPath', dir);
    script(repo, `${dir}/pre-commit`, text);
    const before = fs.readdirSync(repo.path(dir));
    expect((await knockon(repo, ['hook', 'install', '--json'])).json.changed).toBe(true);
    expect((await knockon(repo, ['hook', 'install', '--json'])).json.changed).toBe(false);
    expect(() => repo.git('commit', '-am', 'break')).toThrow('blocked');
    repo.git('commit', '--allow-empty', '-m', 'fine');
    expect(fs.existsSync(repo.path('ran'))).toBe(true);
    await knockon(repo, ['hook', 'uninstall']);
    expect([fs.readdirSync(repo.path(dir)), fs.readFileSync(repo.path(`${dir}/pre-commit`), 'utf8')]).toEqual([
      before,
      text,
    ]);
  });
});

describe('the edit hooks', () => {
  it("give a file's dependents before an edit and the broken sites after it", async () => {
    const repo = tempRepo(USERS, { git: true });
    const run = (args, input?) => knockon(repo, ['hook', 'run', ...args], { input });
    expect(await run(['pre-edit', 'src/user.ts'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('src/mail.ts: send'),
    });
    expect((await run(['pre-edit', 'src/new.ts'])).code).toBe(0);
    expect((await run(['post-edit'])).code).toBe(0);
    repo.write(RENAMED);
    expect(await run(['post-edit', 'src/user.ts'])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('src/mail.ts:3:23'),
    });

    const event = JSON.stringify({
      hook_event_name: 'PostToolUse',
      tool_input: { file_path: repo.path('src/user.ts') },
    });
    const { code, json } = await run(['post-edit'], event);
    expect([code, json.hookSpecificOutput.additionalContext]).toEqual([0, expect.stringContaining('src/mail.ts:3:23')]);
    expect(await run(['pre-edit'], '{')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('not a JSON event'),
    });
  });
});
