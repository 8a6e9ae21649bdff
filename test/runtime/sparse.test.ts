import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { tempRepo } from '../support/process.ts';
import {
  brokenAtEachStage,
  brokenIn,
  changedIn,
  commitIn,
  editedIn,
  expectFresh,
  following,
  gitIn,
  link,
  PRICE,
  RENAMED,
  repository,
  skippedIn,
  skippedOnBothSides,
  usagesIn,
  userOf,
  usersIn,
} from './repositories.ts';
import { open, pathsOf } from './support.ts';

const posix = it.skipIf(process.platform === 'win32');
const FILES = { 'lib/price.ts': PRICE, 'app/total.ts': userOf('../lib/price'), 'app/logo.png': 'picture' };

describe('a sparse checkout', () => {
  it.each([
    ['a cone', ['lib']],
    ['a sparse index', ['--sparse-index', 'lib']],
    ['patterns', ['--no-cone', 'price.ts']],
  ])('by %s has the absent files from git', async (_, args) => {
    const repo = repository(FILES);
    repo.git('sparse-checkout', 'set', ...args);
    expect(fs.existsSync(repo.path('app'))).toBe(false);
    expect(await usagesIn(repo, 'price')).toEqual({ files: ['app/total.ts'], complete: true });
    const project = await following(repo);
    expect(pathsOf(await project.current())).toEqual(Object.keys(FILES).toSorted());
    repo.write({ 'lib/price.ts': RENAMED });
    expect(await brokenAtEachStage(project)).toEqual(['app/total.ts']);
  });

  it('changes nothing by being narrowed or widened, and follows a checkout', async () => {
    const repo = repository(FILES);
    repo.write({ 'app/total.ts': undefined, 'app/sum.ts': FILES['app/total.ts'] });
    commitIn(repo.root);
    const project = await following(repo);
    for (const args of [['set', 'app'], ['set', 'lib'], ['disable'], ['set', 'lib']]) {
      repo.git('sparse-checkout', ...args);
      expect([await editedIn(project), await changedIn(project)]).toEqual([[], []]);
      expect(usersIn(await project.current(), 'lib/price.ts')).toEqual(['app/sum.ts']);
    }
    repo.git('checkout', '-q', 'HEAD~1');
    expect(usersIn(await project.current(), 'lib/price.ts')).toEqual(['app/total.ts']);
    await expectFresh(project);
  });

  it('prefers a file that is on the disk after all', async () => {
    const repo = repository(FILES);
    repo.git('sparse-checkout', 'set', 'app');
    const project = await following(repo);
    repo.write({ 'lib/price.ts': RENAMED });
    expect(await brokenIn(project)).toEqual(['app/total.ts']);
    repo.write({ lib: undefined });
    expect(await editedIn(project)).toEqual([]);
    await expectFresh(project);
  });

  it('obeys an absent knockon.toml', async () => {
    const repo = repository({ ...FILES, 'knockon.toml': 'index.exclude = ["app"]' });
    repo.git('sparse-checkout', 'set', '--no-cone', 'price.ts');
    expect(pathsOf(await (await open(repo)).current())).toEqual(['knockon.toml', 'lib/price.ts']);
  });

  posix.each(['lib', 'app', 'configs'])('of %s has the absent links, and their absent targets', async (cone) => {
    const config = JSON.stringify({ compilerOptions: { paths: { '@/*': ['./shared/*'] } } });
    const repo = repository({
      'lib/price.ts': PRICE,
      'app/total.ts': userOf('@/price'),
      'configs/tsconfig.json': config,
    });
    link(repo, 'app/shared', '../lib');
    link(repo, 'app/tsconfig.json', '../configs/tsconfig.json');
    commitIn(repo.root);
    repo.git('sparse-checkout', 'set', cone);
    const project = await open(repo);
    expect(usersIn(await project.current(), 'lib/price.ts')).toEqual(['app/total.ts']);
    expect(await editedIn(project)).toEqual([]);
  });

  it('cannot read an absent file that has a filter', async () => {
    const repo = repository(FILES);
    repo.git('sparse-checkout', 'set', 'lib');
    const project = await following(repo);
    const filtered = { 'app/total.ts': 'cannot be read (it goes through a git filter, which is not run)' };
    for (const file of ['.gitattributes', '.git/info/attributes']) {
      repo.write({ [file]: 'total.ts filter=secret' });
      expect(await skippedOnBothSides(project)).toEqual([filtered, filtered]);
      repo.write({ [file]: undefined });
      expect(await skippedOnBothSides(project)).toEqual([{}, {}]);
    }
  });
});

describe('a sparse checkout of a partial clone', () => {
  const LACKING = 'cannot be read (its content is not in this clone)';

  function partialClone(origin) {
    origin.git('config', 'uploadpack.allowFilter', 'true');
    const repo = tempRepo();
    repo.git('clone', '-q', '--filter=blob:none', '--sparse', pathToFileURL(origin.root).href, '.');
    repo.git('sparse-checkout', 'set', 'lib');
    return repo;
  }

  it('fetches nothing, and has a blind spot until the user does', async () => {
    const repo = partialClone(repository(FILES));
    const packs = fs.readdirSync(repo.path('.git/objects/pack'));
    const project = await following(repo);
    const lacking = { 'app/total.ts': LACKING };
    repo.write({ 'lib/price.ts': RENAMED });
    for (const revisions of [{}, { staged: true }, { head: 'HEAD' }])
      expect(await skippedOnBothSides(project, revisions)).toEqual([lacking, lacking]);
    expect(await usagesIn(repo, 'cost')).toEqual({ files: [], complete: false });
    await expectFresh(project);
    expect(fs.readdirSync(repo.path('.git/objects/pack'))).toEqual(packs);

    gitIn(repo.root, 'cat-file', '-p', 'HEAD:app/total.ts');
    expect(skippedIn(await project.current())).toEqual({});
    expect(await brokenIn(project)).toEqual(['app/total.ts']);
  });

  it('still answers when it lacks an attributes file', async () => {
    const repo = partialClone(repository({ ...FILES, 'app/.gitattributes': '*.ts text' }));
    const project = await open(repo);
    repo.write({ 'lib/price.ts': RENAMED });
    expect(skippedIn(await project.current())).toMatchObject({ 'app/total.ts': LACKING });
    expect(await changedIn(project)).toEqual(['modified lib/price.ts']);
  });

  it('names the absent files that a comparison changes', async () => {
    const origin = repository({ ...FILES, 'app/old.ts': 'export const old = 1;' });
    origin.write({ 'app/total.ts': userOf('../lib/cost'), 'app/old.ts': undefined });
    commitIn(origin.root);
    const project = await open(partialClone(origin));
    expect(await changedIn(project, { base: 'HEAD~1' })).toEqual([
      'removed app/old.ts: its content is not in this clone',
      'modified app/total.ts: its content is not in this clone',
    ]);
  });
});
