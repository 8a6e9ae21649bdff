// What keeps knockon from reading something ends in an error, or in a blind spot that names the cause.
import fs from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import {
  addSubmodule,
  brokenIn,
  changedIn,
  commitIn,
  compared,
  editedIn,
  expectFresh,
  following,
  gitIn,
  PRICE,
  RENAMED,
  repository,
  scramble,
  skippedIn,
  skippedOnBothSides,
  usagesIn,
  userOf,
  usersIn,
} from './repositories.ts';
import { open } from './support.ts';

const posix = describe.skipIf(process.platform === 'win32');
const FILES = { 'price.ts': PRICE, 'lib/total.ts': userOf('../price') };

describe('when git fails', () => {
  function withForcedFile() {
    const repo = repository(FILES);
    repo.write({ '.gitignore': 'lib' });
    commitIn(repo.root);
    return repo;
  }

  it('the tracked files are a blind spot until it works again', async () => {
    const repo = withForcedFile();
    const project = await following(repo);
    const index = fs.readFileSync(repo.path('.git/index'));
    repo.write({ '.git/index': 'x' });
    expect(skippedIn(await project.current())).toEqual({
      '.git': expect.stringMatching(/^the tracked files are unknown \(git ls-files failed: .*index file smaller/),
    });
    expect(await usagesIn(repo, 'price')).toEqual({ files: [], complete: false });
    await expect(changedIn(project)).rejects.toThrow('index file smaller');
    await expect(compared(project, { staged: true })).rejects.toThrow('index file smaller');
    await expectFresh(project);

    repo.write({ '.git/index': index });
    expect(await skippedOnBothSides(project)).toEqual([{}, {}]);
    expect(usersIn(await project.current(), 'price.ts')).toEqual(['lib/total.ts']);
  });

  it('or is not installed, answers are incomplete', async () => {
    expect(await usagesIn(withForcedFile(), 'price', { env: { PATH: '' } })).toEqual({ files: [], complete: false });
  });

  it('to read the base, a comparison is an error', async () => {
    const repo = repository(FILES);
    const tree = repo.git('rev-parse', 'HEAD:lib');
    repo.write({ [`.git/objects/${tree.slice(0, 2)}/${tree.slice(2)}`]: undefined });
    await expect(compared(await open(repo))).rejects.toThrow('git ls-tree failed');
  });
});

describe('a folder that cannot be listed', () => {
  /** Permissions would not stop a test that runs as the superuser. */
  function deny(dir) {
    const { readdirSync } = fs;
    const spy = vi.spyOn(fs, 'readdirSync').mockImplementation((at, options) => {
      if (at === dir) throw Object.assign(new Error('denied'), { code: 'EACCES' });
      return readdirSync(at, options);
    });
    onTestFinished(() => spy.mockRestore());
    return () => spy.mockRestore();
  }

  it('is a blind spot, and not a deletion, for as long as that lasts', async () => {
    const repo = repository({ 'lib/price.ts': PRICE, 'total.ts': userOf('./lib/price') });
    const allow = deny(repo.path('lib'));
    const project = await following(repo);
    expect(await skippedOnBothSides(project)).toEqual([{}, { lib: 'cannot be listed (EACCES)' }]);
    expect([await editedIn(project), await brokenIn(project)]).toEqual([['lib'], []]);
    await expectFresh(project);
    allow();
    expect(await editedIn(project)).toEqual([]);
    expect(usersIn(await project.current(), 'lib/price.ts')).toEqual(['total.ts']);
  });

  it('is an error if it is the root', async () => {
    const repo = repository(FILES);
    const allow = deny(repo.root);
    const project = await open(repo);
    await expect(project.current()).rejects.toThrow(`${repo.root} cannot be listed (EACCES)`);
    await expect(project.current()).rejects.toThrow('cannot be listed');
    allow();
    expect(usersIn(await project.current(), 'price.ts')).toEqual(['lib/total.ts']);
  });
});

posix('a filter', () => {
  const FILTERED = 'it goes through a git filter, which is not run';
  const UNREAD = { 'price.ts': `cannot be read (${FILTERED})` };

  it('does not hide a user that is unchanged', async () => {
    const repo = repository(FILES);
    scramble(repo, 'total.ts');
    const project = await following(repo);
    expect(await editedIn(project)).toEqual([]);
    repo.write({ 'price.ts': RENAMED });
    expect(await brokenIn(project)).toEqual(['lib/total.ts']);
    await expectFresh(project);
    expect(fs.existsSync(repo.path('.git/ran'))).toBe(false);
    repo.git('add', 'price.ts');
    expect(await brokenIn(project, { staged: true })).toEqual(['lib/total.ts']);
  });

  it('is named for a changed file whose old content it hides', async () => {
    const repo = repository(FILES);
    scramble(repo, 'price.ts');
    const project = await following(repo);
    expect(await editedIn(project)).toEqual([]);
    repo.write({ 'price.ts': RENAMED });
    expect(await skippedOnBothSides(project)).toEqual([UNREAD, {}]);
    await expectFresh(project);
    expect(fs.existsSync(repo.path('.git/ran'))).toBe(false);
    commitIn(repo.root);
    const revisions = { base: 'HEAD~1', head: 'HEAD' };
    expect(await skippedOnBothSides(project, revisions)).toEqual([UNREAD, {}]);
    expect(await changedIn(project, revisions)).toEqual([`modified price.ts: ${FILTERED}`]);
  });

  it('is named even when the change takes its attribute away', async () => {
    const attributes = '# *.ts filter=old\n*.ts text filter=rot\nplain.ts -filter';
    const repo = repository({ 'a.ts': '', 'lib/.gitattributes': attributes, 'lib/b.ts': '', 'lib/plain.ts': '' });
    repo.write({ 'a.ts': PRICE, 'lib/.gitattributes': undefined, 'lib/b.ts': PRICE, 'lib/plain.ts': PRICE });
    commitIn(repo.root);
    expect(await changedIn(await open(repo), { base: 'HEAD~1' })).toEqual([
      'modified a.ts',
      'removed lib/.gitattributes',
      `modified lib/b.ts: ${FILTERED}`,
      'modified lib/plain.ts',
    ]);
  });

  it('does not hide an edit that keeps the size and the time of a file', async () => {
    const repo = repository(FILES);
    fs.utimesSync(repo.path('price.ts'), 1000, 1000);
    scramble(repo, 'price.ts');
    const project = await open(repo);
    await project.current();
    repo.write({ 'price.ts': PRICE.replace('price', 'value') });
    fs.utimesSync(repo.path('price.ts'), 1000, 1000);
    expect(await changedIn(project)).toEqual([`modified price.ts: ${FILTERED}`]);
  });

  it('that only tidies leaves the break to be found', async () => {
    const repo = repository({ ...FILES, '.gitattributes': '*.ts filter=tidy' });
    const project = await following(repo);
    expect(await editedIn(project)).toEqual([]);
    repo.write({ 'price.ts': RENAMED });
    expect(await brokenIn(project)).toEqual(['lib/total.ts']);
    expect(await changedIn(project)).toEqual([`modified price.ts: ${FILTERED}`]);
    repo.write({ 'price.ts': undefined, 'lib/total.ts': undefined });
    await expectFresh(project);
  });

  it('that has not fetched a source file leaves a blind spot', async () => {
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 7\n`;
    const repo = repository({ 'price.ts': PRICE, 'total.ts': pointer, 'table.csv': pointer });
    expect(skippedIn(await (await open(repo)).current())).toEqual({ 'total.ts': 'a Git LFS pointer' });
  });

  it('is not run in a submodule either, and nor is a hook or a file monitor', async () => {
    const inner = repository({ 'price.ts': PRICE, '.gitattributes': '*.ts filter=x diff=x' });
    const repo = addSubmodule(repository({ 'total.ts': userOf('./lib/price') }), 'lib', inner);
    const command = `touch '${repo.path('ran')}'; cat`;
    for (const dir of ['.git', '.git/modules/lib']) {
      for (const key of ['filter.x.clean', 'filter.x.smudge', 'diff.x.textconv', 'core.fsmonitor'])
        gitIn(repo.root, 'config', '-f', `${dir}/config`, key, command);
      repo.write({ [`${dir}/hooks/post-index-change`]: `#!/bin/sh\n${command}` });
      fs.chmodSync(repo.path(`${dir}/hooks/post-index-change`), 0o755);
    }
    repo.write({ 'lib/price.ts': RENAMED });
    const project = await open(repo);
    expect(await brokenIn(project)).toEqual(['total.ts']);
    await expectFresh(project);
    expect(fs.existsSync(repo.path('ran'))).toBe(false);
  });
});
