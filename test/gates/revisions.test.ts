// The gates on real git repositories, in this process.
import fs from 'node:fs';
import { afterAll, describe, expect, it } from 'vitest';
import { liveFindings } from '../../server/gates/live.ts';
import { contextOf } from '../../server/gates/sides.ts';
import { openProject } from '../../server/indexing/open.ts';
import { answer } from '../../server/requests/index.ts';
import { tempRepo } from '../support/process.ts';
import { applied, at, RENAME_EMAIL, USERS } from './support.ts';

const { signal } = new AbortController();
const RENAMED = applied(USERS, RENAME_EMAIL);
const BROKEN = ['src/mail.ts:3:23'];
const projects = [];
afterAll(() => Promise.all(projects.map((project) => project.close())));

async function open(repo, root = repo.root) {
  const project = await openProject(root, { cacheDir: repo.cacheDir });
  projects.push(project);
  const ask = (name, params = {}) => answer(contextOf(project, project, signal), name, params);
  return { project, ask, broken: async (params?) => (await ask('diff', params)).broken.map(at) };
}

const committed = (files = USERS) => tempRepo(files, { git: true });

describe('revisions', () => {
  it.each(['the main work tree', 'a linked work tree'])('follow HEAD wherever it moves in %s', async (place) => {
    const repo = committed();
    const root = place.includes('linked') ? `${repo.root}-linked` : repo.root;
    if (root !== repo.root) repo.git('worktree', 'add', '-qb', 'side', root);
    const { ask } = await open(repo, root);
    const moves = [
      ['status'],
      ['commit', '-q', '--allow-empty', '-m', 'second'],
      ['pack-refs', '--all'],
      ['commit', '-q', '--allow-empty', '-m', 'third'],
      ['checkout', '-q', '--detach', 'HEAD~2'],
      ['checkout', '-q', '-'],
      ['reset', '-q', '--hard', 'HEAD~1'],
    ];
    for (const move of moves) {
      repo.git('-C', root, ...move);
      const commit = repo.git('-C', root, 'rev-parse', 'HEAD');
      expect([(await ask('diff')).base, (await ask('diff')).base]).toEqual([commit, commit]);
    }
  });

  it('compare the working tree, the index and commits, each with its own content', async () => {
    const repo = committed();
    const { ask, broken } = await open(repo);
    expect(await ask('diff')).toMatchObject({ files: [], changes: [], complete: true, risk: { level: 'none' } });
    repo.write(RENAMED);
    expect([await broken(), await broken({ staged: true })]).toEqual([BROKEN, []]);
    repo.git('add', '-A');
    repo.write(applied(USERS, { 'src/mail.ts': ['email', 'address'] }));
    expect([await broken(), await broken({ staged: true })]).toEqual([[], BROKEN]);
    repo.git('commit', '-qm', 'rename');
    expect(await broken({ base: 'HEAD~1', head: 'HEAD' })).toEqual(BROKEN);
    expect(await broken({ base: 'HEAD~1' })).toEqual([]);
    expect((await ask('diff')).files).toEqual(['src/mail.ts']);
  });

  it('take a branch for its merge base, and a commit as it is', async () => {
    const repo = committed();
    repo.git('branch', 'topic');
    repo.write({ 'later.ts': 'export const later = 1;' });
    repo.commit();
    repo.git('checkout', '-q', 'topic');
    repo.write(RENAMED);
    const { ask } = await open(repo);
    expect((await ask('diff', { base: 'main' })).files).toEqual(['src/user.ts']);
    expect((await ask('diff', { base: repo.git('rev-parse', 'main') })).files).toEqual(['later.ts', 'src/user.ts']);
  });

  it('see deleted, renamed and untracked files, with any characters in their paths', async () => {
    const repo = committed({
      'ü b/日本.ts': 'export function f() {}\n',
      'é"x.ts': `import { f } from './ü b/日本';\n`,
    });
    repo.git('mv', 'ü b/日本.ts', 'ü b/中国.ts');
    repo.write({ 'new.ts': 'export class N {}' });
    const { ask, broken } = await open(repo);
    expect((await ask('diff')).files).toEqual(['new.ts', 'ü b/中国.ts', 'ü b/日本.ts']);
    expect(await broken({ staged: true })).toContain('é"x.ts:1:10');
  });

  it('start from nothing before the first commit', async () => {
    const repo = tempRepo(USERS);
    repo.git('init', '-q');
    const { ask } = await open(repo);
    const { base, changes, broken } = await ask('diff');
    expect([base, new Set(changes.map(({ change }) => change)), broken]).toEqual(['empty', new Set(['added']), []]);
    await expect(ask('diff', { head: 'HEAD' })).rejects.toThrow('no commit yet');
  });

  it('work in a linked worktree', async () => {
    const repo = committed();
    repo.git('worktree', 'add', '-q', '../linked');
    repo.write({ '../linked/src/user.ts': RENAMED['src/user.ts'] });
    expect(await (await open(repo, repo.path('../linked'))).broken()).toEqual(BROKEN);
  });

  it('work when the root is a subdirectory', async () => {
    const repo = committed({ ...USERS, 'other.ts': 'export const a = 1;' });
    repo.write({ ...RENAMED, 'other.ts': '' });
    repo.git('add', '-A');
    const { ask, broken } = await open(repo, repo.path('src'));
    expect((await ask('diff')).files).toEqual(['user.ts']);
    expect(await broken({ staged: true })).toEqual(['mail.ts:3:23']);
  });

  it('see no change in a CRLF checkout, a BOM, or what is excluded or sparse', async () => {
    const repo = committed({
      ...USERS,
      '.gitattributes': '*.ts text eol=crlf',
      'bom.ts': '\uFEFFexport const a = 1;\n',
      'gen/a.ts': 'export const b = 1;',
      'far/a.ts': 'export const c = 1;',
    });
    repo.write({ src: undefined, 'knockon.toml': '[index]\nexclude = ["gen"]' });
    repo.git('checkout', '-q', '--', 'src');
    repo.git('sparse-checkout', 'set', 'src', 'gen');
    expect(fs.readFileSync(repo.path('src/user.ts'), 'utf8')).toContain('\r\n');
    expect((await (await open(repo)).ask('diff')).files).toEqual([]);
  });

  it('run no filter or file monitor from the config', async () => {
    const repo = committed({ ...USERS, '.gitattributes': '*.ts filter=x diff=x' });
    repo.write(RENAMED);
    for (const key of ['filter.x.clean', 'filter.x.smudge', 'diff.x.textconv', 'core.fsmonitor'])
      repo.git('config', key, 'touch ran; cat');
    const { broken } = await open(repo);
    expect([await broken(), await broken({ staged: true })]).toEqual([BROKEN, []]);
    expect(fs.existsSync(repo.path('ran'))).toBe(false);
  });

  it('say that a file became too large to read, and break nothing', async () => {
    const repo = committed();
    repo.write({ 'src/user.ts': USERS['src/user.ts'] + '\n'.repeat(5_000_000) });
    expect(await (await open(repo)).ask('diff')).toMatchObject({ broken: [], changes: [], complete: false });
  });

  it('fail with the cause', async () => {
    const repo = committed();
    const { ask } = await open(repo);
    await expect(ask('diff', { base: 'nope' })).rejects.toThrow('unknown revision "nope"');
    await expect(ask('check', { base: '--all' })).rejects.toThrow('is not a revision');
    const blob = repo.git('rev-parse', 'HEAD:src/user.ts');
    repo.write({ ...RENAMED, [`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: undefined });
    await expect(ask('audit')).rejects.toThrow('is missing');
    await expect((await open(tempRepo(USERS))).ask('diff')).rejects.toThrow('not a git repository');
  });

  it('say what a shallow clone lacks', async () => {
    const repo = committed();
    repo.commit();
    repo.git('clone', '-q', '--depth', '1', `file://${repo.root}`, '../shallow');
    const { ask } = await open(repo, repo.path('../shallow'));
    await expect(ask('diff', { base: 'HEAD~1' })).rejects.toThrow('shallow');
  });
});

describe('live findings', () => {
  it('follow unsaved buffers, and clear when the sites are mended or the edit is undone', async () => {
    const rule = '[[rule]]\nname = "r"\nkind = "no-field-removal"\nsymbol = "User"';
    const { project } = await open(committed({ ...USERS, 'knockon.toml': rule }));
    const overlay = project.openOverlay();
    const after = async (path, text) => {
      overlay.setBuffer(path, text);
      const { broken, summaries, violations, configFaults } = await liveFindings(
        project,
        await overlay.current(),
        signal,
      );
      return [...[...broken, ...summaries, ...violations].map(at), ...configFaults.map(({ line }) => line)];
    };
    expect(await after('src/user.ts', RENAMED['src/user.ts'])).toEqual([
      ...BROKEN,
      'src/user.ts:3:3',
      'src/user.ts:1:18',
    ]);
    expect(await after('src/mail.ts', USERS['src/mail.ts'].replace('email', 'address'))).toEqual(['src/user.ts:1:18']);
    await after('src/mail.ts', undefined);
    expect(await after('src/user.ts', undefined)).toEqual([]);
    expect(await after('knockon.toml', `${rule}\nx = 1`)).toEqual([5]);
  });

  it('are quiet outside git', async () => {
    const { project } = await open(tempRepo(USERS));
    expect(Object.values(await liveFindings(project, await project.current(), signal)).flat()).toEqual([]);
  });
});
