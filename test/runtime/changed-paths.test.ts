import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { spelledOutside } from '../../server/workspace/outside.ts';
import {
  addSubmodule,
  changedIn,
  commitIn,
  compared,
  gitIn,
  link,
  PRICE,
  RENAMED,
  repository,
  scramble,
} from './repositories.ts';
import { open } from './support.ts';

const posix = it.skipIf(process.platform === 'win32');
const touch = (repo, file) => fs.utimesSync(repo.path(file), 1000, 1000);

describe('the changed paths', () => {
  it('cover the whole repository, in the work tree, the index and a commit', async () => {
    const repo = repository({
      '.gitignore': '*.log',
      'app/knockon.toml': '[index]\nexclude = ["gen"]',
      'app/gen/a.ts': '',
      'app/logo.png': 'a',
      'app/same.ts': PRICE,
      'lib/gone.ts': '',
    });
    const project = await open({ ...repo, root: repo.path('app') });
    repo.write({ 'app/gen/a.ts': PRICE, 'app/logo.png': 'b', 'new é\n.ts': '', 'a.log': '', 'app/same.ts': PRICE });
    fs.rmSync(repo.path('lib/gone.ts'));
    const expected = ['removed ../lib/gone.ts', 'added ../new é\n.ts', 'modified gen/a.ts', 'modified logo.png'];
    expect(await changedIn(project)).toEqual(expected);
    expect(await changedIn(project, { staged: true })).toEqual([]);
    repo.git('add', '-A');
    expect(await changedIn(project, { staged: true })).toEqual(expected);
    commitIn(repo.root);
    expect(await changedIn(project)).toEqual([]);
    expect(await changedIn(project, { base: 'HEAD~1', head: 'HEAD' })).toEqual(expected);
  });

  posix('include modes, links and files that git is told to overlook, and no converted or sparse file', async () => {
    const repo = repository({
      '.gitattributes': '*.bat text',
      'a.bat': 'a\n',
      'b.csv': 'b\n',
      run: '',
      'c.ts': '',
      'far/d.ts': '',
    });
    link(repo, 'to', 'run');
    commitIn(repo.root);
    repo.git('sparse-checkout', 'set', 'near');
    repo.git('update-index', '--assume-unchanged', 'c.ts');
    repo.write({ 'a.bat': 'a\r\n', 'b.csv': 'b\r\n', 'c.ts': PRICE });
    fs.chmodSync(repo.path('run'), 0o755);
    link(repo, 'to', 'c.ts');
    expect(await changedIn(await open(repo))).toEqual([
      'modified b.csv',
      'modified c.ts',
      'modified run',
      'modified to',
    ]);
  });

  it('reach into submodules, and name one that cannot be compared', async () => {
    const middle = addSubmodule(repository({ 'a.ts': '' }), 'deep', repository({ 'price.ts': PRICE }));
    const repo = addSubmodule(repository({ 'b.ts': '' }), 'lib', middle);
    const project = await open(repo);
    expect(await changedIn(project)).toEqual([]);
    repo.write({ 'lib/deep/price.ts': RENAMED, 'lib/new.ts': '' });
    const expected = ['modified lib/deep/price.ts', 'added lib/new.ts'];
    expect(await changedIn(project)).toEqual(expected);
    commitIn(repo.path('lib/deep'), repo.path('lib'), repo.root);
    expect(await changedIn(project, { base: 'HEAD~1', head: 'HEAD' })).toEqual(expected);

    repo.git('update-index', '--cacheinfo', `160000,${'1'.repeat(40)},lib`);
    expect(await changedIn(project, { staged: true })).toEqual([
      "modified lib: the submodule's commit is not in this clone",
    ]);
    repo.git('reset', '-q');
    gitIn(repo.root, 'submodule', 'deinit', '-f', 'lib');
    expect(await changedIn(project)).toEqual([]);
    expect(await changedIn(project, { base: 'HEAD~1' })).toEqual(['modified lib: the submodule is not checked out']);
  });

  posix('have a filtered file only once it is written, and run no filter', async () => {
    const repo = repository({ 'price.ts': PRICE });
    scramble(repo, '*.ts');
    const project = await open(repo);
    expect(await changedIn(project)).toEqual([]);
    repo.write({ 'price.ts': RENAMED });
    expect(await changedIn(project)).toEqual(['modified price.ts: it goes through a git filter, which is not run']);
    expect(fs.existsSync(repo.path('.git/ran'))).toBe(false);
  });

  it('know a file of Git LFS by its pointer', async () => {
    const oid = createHash('sha256').update('picture').digest('hex');
    const repo = repository({ 'a.png': `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize 7\n` });
    repo.write({ '.git/info/attributes': '*.png filter=lfs', 'a.png': 'picture' });
    touch(repo, 'a.png');
    expect(await changedIn(await open(repo))).toEqual([]);
  });

  it('come with the knockon.toml of the base', async () => {
    const repo = repository({ 'app/knockon.toml': '[index]\nexclude = ["gen"]' });
    const project = await open({ ...repo, root: repo.path('app') });
    const excluded = async () => (await (await compared(project)).changed()).formerConfig.index.exclude;
    repo.write({ 'app/knockon.toml': '[index' });
    commitIn(repo.root);
    repo.write({ 'app/knockon.toml': '' });
    expect(await excluded()).toEqual([]);
    repo.git('reset', '-q', 'HEAD~1');
    expect(await excluded()).toEqual(['gen']);
  });
});

describe('spellings outside the root', () => {
  it('are whole words in tracked, untracked, sparse and submodule files', async () => {
    const files = { '.gitignore': 'out', 'app/a.ts': PRICE, 'lib/b.ts': 'prices;\né(price, tax)', 'far/c.ts': 'tax' };
    const repo = addSubmodule(repository({ ...files, 'lib/d.bin': '\0 price' }), 'sub', repository({ 'e.ts': 'tax' }));
    repo.git('sparse-checkout', 'set', 'app', 'lib');
    repo.write({ 'new.ts': 'tax', 'out/f.ts': 'tax' });
    const at = (path, line = 0, character = 0, word = 'tax') => ({ path, line, character, word });
    expect(await spelledOutside({ root: repo.path('app') }, ['price', 'tax'])).toEqual({
      found: [
        at('../far/c.ts'),
        at('../lib/b.ts', 1, 2, 'price'),
        at('../lib/b.ts', 1, 9),
        at('../new.ts'),
        at('../sub/e.ts'),
      ],
      truncated: false,
      unsearched: [],
    });
    expect((await spelledOutside(repo, ['price'])).found).toEqual([]);
  });

  it('say when there may be more', async () => {
    const repo = addSubmodule(repository({ 'app/a.ts': '', 'b.ts': 'tax '.repeat(50) }), 'sub', repository({ c: '' }));
    const project = { root: repo.path('app') };
    expect(await spelledOutside(project, ['tax'])).toMatchObject({ truncated: true, unsearched: [] });
    gitIn(repo.root, 'submodule', 'deinit', '-f', 'sub');
    expect(await spelledOutside(project, ['price'])).toEqual({ found: [], truncated: true, unsearched: ['../sub'] });
  });
});
