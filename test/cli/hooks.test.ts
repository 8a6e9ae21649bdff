// The pre-commit gate and the hooks around an agent's edits, as git and the agents run them.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { applied, RENAME_EMAIL, USERS } from '../gates/support.ts';
import { knockon, putOnPath, tempRepo } from '../support/process.ts';

const RENAMED = applied(USERS, RENAME_EMAIL);

function brokenRepo() {
  const repo = tempRepo(USERS, { git: true });
  repo.write(RENAMED);
  return repo;
}

describe('the pre-commit hook', () => {
  const script = (repo, file, text) => {
    repo.write({ [file]: text });
    fs.chmodSync(repo.path(file), 0o755);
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
    putOnPath(repo);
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

  it('has a gate for each root', async () => {
    const price = 'export function price() {}\n';
    const repo = tempRepo(
      { 'a/price.js': price, 'a/use.js': "import { price } from './price';\nprice();\n", 'b/price.js': price },
      { git: true },
    );
    for (const root of ['a', 'b']) await knockon(repo, ['hook', 'install', '--root', root]);
    repo.write({ 'a/price.js': price.replace('price', 'cost') });
    expect((await knockon(repo, ['hook', 'uninstall', '--root', 'b', '--json'])).json.others).toBe(1);
    expect(() => repo.git('commit', '-am', 'break')).toThrow('blocked');
    await knockon(repo, ['hook', 'uninstall', '--root', 'a']);
    expect(fs.existsSync(repo.path('.git/hooks/pre-commit'))).toBe(false);
  });

  it('survives a reinstall of Husky, and names no path of this machine', async () => {
    const repo = brokenRepo();
    putOnPath(repo);
    repo.git('config', 'core.hooksPath', '.husky/_');
    const husky = () => script(repo, '.husky/_/pre-commit', '#!/bin/sh\nsh -e .husky/pre-commit\n');
    husky();
    repo.write({ '.husky/pre-commit': 'touch ran\n' });
    await knockon(repo, ['hook', 'install']);
    husky();
    expect(() => repo.git('commit', '-am', 'break')).toThrow('blocked');
    expect(fs.readFileSync(repo.path('.husky/pre-commit'), 'utf8')).not.toContain(process.execPath);
    await knockon(repo, ['hook', 'uninstall']);
    expect(fs.readFileSync(repo.path('.husky/pre-commit'), 'utf8')).toBe('touch ran\n');
  });

  it('writes to a global hooks path only when asked', async () => {
    const repo = brokenRepo();
    const hooks = path.join(repo.root, '../hooks');
    repo.env.GIT_CONFIG_GLOBAL = path.join(repo.root, '../gitconfig');
    repo.git('config', '--file', repo.env.GIT_CONFIG_GLOBAL, 'core.hooksPath', hooks);
    expect(await knockon(repo, ['hook', 'install'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--global'),
    });
    expect(fs.existsSync(hooks)).toBe(false);
    await knockon(repo, ['hook', 'install', '--global']);
    expect(fs.readdirSync(hooks)).toEqual(['pre-commit']);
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

  const repo = brokenRepo();
  const elsewhere = tempRepo({ 'a.py': '' }, { git: true });
  const file = repo.path('src/user.ts');
  const patch = `*** Begin Patch\n*** Update File: ${file}\n@@\n-a\n+b\n*** End Patch\n`;
  const BROKEN = expect.stringContaining('src/mail.ts:3:23');
  const specific = (hookEventName) => ({ hookSpecificOutput: { hookEventName, additionalContext: BROKEN } });
  const after = (tool_name, tool_input, hook_event_name = 'PostToolUse') => ({
    hook_event_name,
    tool_name,
    tool_input,
  });

  it.each([
    ['Claude Code', after('Edit', { file_path: file }), specific('PostToolUse')],
    ['Codex', after('apply_patch', { command: patch }), specific('PostToolUse')],
    [
      'Gemini CLI',
      after('replace', { file_path: path.relative(elsewhere.root, file) }, 'AfterTool'),
      specific('AfterTool'),
    ],
    ['VS Code', after('multi_replace_string_in_file', { replacements: [{ filePath: file }] }), specific('PostToolUse')],
    ['Cursor', after('Write', { file_path: file }, 'postToolUse'), { additional_context: BROKEN }],
    ['Copilot CLI', { toolName: 'edit', toolArgs: JSON.stringify({ path: file }) }, { additionalContext: BROKEN }],
    ['a tool that only reads', after('read_file', { filePath: file }), {}],
    ['a file in no repository', after('Write', { file_path: path.join(repo.root, '../notes/plan.md') }), {}],
  ])('answer %s, for the root of the edited file', async (_, event, reply) => {
    const input = `\uFEFF${JSON.stringify({ ...event, cwd: elsewhere.root })}`;
    const { code, json } = await knockon(repo, ['hook', 'run', 'post-edit'], { input, cwd: elsewhere.root });
    expect([code, json]).toEqual([0, reply]);
  });
});
