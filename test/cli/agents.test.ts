// `knockon init --agent`, and the step of the GitHub action.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { AGENTS } from '../../clients/cli/agents/hosts.ts';
import { applied, RENAME_EMAIL, USERS } from '../gates/support.ts';
import { knockon, putOnPath, tempRepo } from '../support/process.ts';

function contents({ root }) {
  const files = fs.readdirSync(root, { recursive: true }).toSorted();
  const read = (file) => (fs.statSync(file).isFile() ? fs.readFileSync(file, 'utf8') : 'folder');
  return Object.fromEntries(files.map((file) => [file.replaceAll(path.sep, '/'), read(path.join(root, file))]));
}

describe('init --agent', () => {
  const SERVER = { command: 'knockon', args: ['mcp'] };
  const LINT = { matcher: 'Edit', hooks: [{ type: 'command', command: 'lint' }] };
  const THEIRS = {
    '.mcp.json': '\uFEFF{\r\n\t"mcpServers": {\r\n\t\t"db": { "command": "é" } // ours\r\n\t}\r\n}',
    '.claude/settings.json': JSON.stringify({ hooks: { PostToolUse: [LINT] }, model: 'x' }),
    '.codex/config.toml': '# mine\nmodel = "x"\n\n[mcp_servers.db]\ncommand = "db"\n',
    '.cursor/hooks.json': '{\n  "version": 1,\n  "hooks": { "stop": [], },\n}\n',
    '.gemini/settings.json': '// nothing yet\n{\n  "theme": "dark"\n}\n',
  };

  it.each([
    ['none', {}],
    ['their own', THEIRS],
  ])('adds to settings that are %s, once, and undoes it to the byte', async (_, files) => {
    const repo = tempRepo(files);
    const before = contents(repo);
    expect((await knockon(repo, ['init', '--agent', ...AGENTS])).code).toBe(0);
    const after = contents(repo);
    expect(parseJson(after['.mcp.json'].trim()).mcpServers.knockon).toEqual(SERVER);
    expect({ ...parseToml(after['.codex/config.toml']).mcp_servers.knockon }).toEqual(SERVER);
    expect(parseJson(after['.claude/settings.json']).hooks.PostToolUse.at(-1).hooks[0].command).toContain('post-edit');
    expect(parseJson(after['.cursor/hooks.json'])).toMatchObject({ version: 1, hooks: { postToolUse: { length: 1 } } });
    expect((await knockon(repo, ['init', '--json', '--agent', ...AGENTS])).json.files).toEqual([]);
    await knockon(repo, ['init', '--undo']);
    expect(contents(repo)).toEqual(before);
  });

  it('keeps what was added beside its entries', async () => {
    const hooks = [{ type: 'command', command: 'knockon hook run post-edit' }, ...LINT.hooks];
    const repo = tempRepo({
      '.claude/settings.json': JSON.stringify({ hooks: { PostToolUse: [{ matcher: 'Edit', hooks }] } }),
      '.mcp.json': '{ "mcpServers": { // why\n "knockon": {} } }',
    });
    await knockon(repo, ['init', '--undo']);
    expect(JSON.parse(contents(repo)['.claude/settings.json'])).toEqual({ hooks: { PostToolUse: [LINT] } });
    expect(contents(repo)['.mcp.json']).toMatch(/^{ "mcpServers": { \/\/ why\n *} }$/);
  });

  it('changes nothing if a file is faulty or lies outside', async () => {
    const repo = tempRepo({ '.claude/settings.json': '{\n"hooks": [' });
    const outside = tempRepo();
    fs.symlinkSync(outside.root, repo.path('.gemini'), 'junction');
    const before = contents(repo);
    expect((await knockon(repo, ['init', '--agent', 'claude'])).stderr).toMatch(/settings.json.*line 2/);
    expect((await knockon(repo, ['init', '--agent', 'gemini'])).stderr).toContain('leads out');
    expect([contents(repo), contents(outside)]).toEqual([before, {}]);
  });
});

it('the action runs every gate, and fails if one does or cannot run', () => {
  const repo = tempRepo(USERS, { git: true });
  putOnPath(repo);
  repo.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  const run = (inputs = {}) => {
    const temp = tempRepo({ summary: '', output: '' });
    const runner = {
      RUNNER_TEMP: temp.root,
      GITHUB_STEP_SUMMARY: temp.path('summary'),
      GITHUB_OUTPUT: temp.path('output'),
    };
    const defaults = { BASE: '0000', DEFAULT_BRANCH: 'main', ROOT: '.', GATES: 'diff check audit', STRICT: 'false' };
    const script = path.join(import.meta.dirname, '../../clients/github/gates.sh');
    const { status } = spawnSync('bash', [script], {
      cwd: repo.root,
      env: { ...repo.env, ...runner, ...defaults, ...inputs },
    });
    const { summary, output } = contents(temp);
    const sarif = /^sarif=(.*)/m.exec(output)?.[1];
    return { status, summary, sarif: sarif && fs.readdirSync(sarif) };
  };
  expect(run().status).toBe(0);
  repo.write(applied(USERS, RENAME_EMAIL));
  repo.commit();
  expect(run()).toEqual({
    status: 1,
    summary: expect.stringContaining('src/mail.ts:3:23'),
    sarif: ['audit.sarif', 'check.sarif'],
  });
  expect(run({ BASE: 'nowhere' })).toMatchObject({ status: 2, sarif: undefined });
  expect(run({ GATES: 'dif' }).status).toBe(2);
});
