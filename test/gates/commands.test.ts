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

  it('give SARIF paths from the top of the repository, and no result for what is suppressed', async () => {
    const under = (files) => Object.fromEntries(Object.entries(files).map(([file, text]) => [`web/${file}`, text]));
    const repo = tempRepo(under(USERS), { git: true });
    repo.write(under(RENAMED));
    const audit = async () => (await knockon(repo, ['audit', '--root', 'web', '--format', 'sarif'])).json.runs[0];
    const { results, automationDetails } = await audit();
    expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe('web/src/mail.ts');
    expect(automationDetails.id).toBe('knockon/audit/web/');
    repo.write({ 'web/knockon.toml': `[suppress]\n${results[0].partialFingerprints['knockon/v1']} = "known"\n` });
    const after = await audit();
    expect(after.results).toHaveLength(results.length - 1);
    expect(after.invocations[0].toolExecutionNotifications).toMatchObject([{ level: 'note' }]);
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
