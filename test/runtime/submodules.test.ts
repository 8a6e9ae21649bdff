import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  addSubmodule,
  brokenAtEachStage,
  brokenIn,
  changedIn,
  commitIn,
  editedIn,
  expectFresh,
  following,
  gitIn,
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

const ABSENT = { lib: 'the submodule is not checked out' };

const withLibrary = (files = {}) =>
  addSubmodule(
    repository({ 'app/total.ts': userOf('../lib/price'), ...files }),
    'lib',
    repository({ 'price.ts': PRICE }),
  );

const withPlugin = (files = {}) =>
  addSubmodule(repository({ 'price.ts': PRICE, ...files }), 'lib', repository({ 'total.ts': userOf('../price') }));

describe('a submodule that is checked out', () => {
  it('breaks its users, by an edit and by a moved pointer', async () => {
    const repo = withLibrary();
    const project = await following(repo);
    expect(await editedIn(project)).toEqual([]);
    repo.write({ 'lib/price.ts': RENAMED });
    expect(await brokenAtEachStage(project, repo.path('lib'))).toEqual(['app/total.ts']);
  });

  it('holds users, at any depth', async () => {
    const middle = addSubmodule(repository({ 'a.ts': '' }), 'deep', repository({ 'total.ts': userOf('../../price') }));
    const repo = addSubmodule(repository({ 'price.ts': PRICE }), 'lib', middle);
    expect(await usagesIn(repo, 'price')).toEqual({ files: ['lib/deep/total.ts'], complete: true });
    const project = await following(repo);
    repo.write({ 'price.ts': RENAMED });
    expect(await brokenAtEachStage(project)).toEqual(['lib/deep/total.ts']);
  });

  it('is read at the commit that each side names, whatever is checked out', async () => {
    const repo = withLibrary();
    repo.write({ 'lib/price.ts': RENAMED });
    commitIn(repo.path('lib'), repo.root);
    gitIn(repo.path('lib'), 'checkout', '-q', 'HEAD~1');
    const project = await open(repo);
    expect(await brokenIn(project, { base: 'HEAD~1' })).toEqual([]);
    expect(await brokenIn(project, { base: 'HEAD~1', staged: true })).toEqual(['app/total.ts']);
    expect(await brokenIn(project, { base: 'HEAD~1', head: 'HEAD' })).toEqual(['app/total.ts']);
  });

  it('has its own ignore rules and tracked files', async () => {
    const repo = withLibrary({ '.gitignore': 'outer.ts' });
    const project = await following(repo);
    repo.write({ 'lib/.gitignore': 'out', 'lib/outer.ts': '', 'lib/out/a.ts': '', 'lib/out/b.ts': '' });
    gitIn(repo.path('lib'), 'add', '-f', 'out/a.ts');
    const inside = pathsOf(await project.current()).filter((file) => file.startsWith('lib/'));
    expect(inside).toEqual(['lib/out/a.ts', 'lib/outer.ts', 'lib/price.ts']);
  });

  it('is read below a root that is a folder of the repository', async () => {
    const outer = repository({ 'app/total.ts': userOf('./lib/price') });
    const repo = addSubmodule(outer, 'app/lib', repository({ 'price.ts': PRICE }));
    const project = await following({ ...repo, root: repo.path('app') });
    repo.write({ 'app/lib/price.ts': RENAMED });
    expect(await brokenAtEachStage(project, repo.path('app/lib'))).toEqual(['total.ts']);
  });
});

describe('a submodule that cannot be read', () => {
  it('is a blind spot on every side, until it is checked out', async () => {
    const repo = withPlugin();
    const project = await following(repo);
    expect(await editedIn(project)).toEqual([]);
    gitIn(repo.root, 'submodule', 'deinit', '-f', 'lib');
    for (const revisions of [{}, { staged: true }, { head: 'HEAD' }])
      expect(await skippedOnBothSides(project, revisions)).toEqual([ABSENT, ABSENT]);
    expect(await usagesIn(repo, 'price')).toEqual({ files: [], complete: false });
    await expectFresh(project);

    gitIn(repo.root, 'submodule', 'update', '--init');
    expect(await skippedOnBothSides(project)).toEqual([{}, {}]);
    expect(usersIn(await project.current(), 'price.ts')).toEqual(['lib/total.ts']);
    await expectFresh(project);
  });

  it.each(['lib', 'lib/', 'lib/**'])('is no blind spot once %s is excluded', async (glob) => {
    const repo = withPlugin({ 'knockon.toml': `index.exclude = ["${glob}"]` });
    gitIn(repo.root, 'submodule', 'deinit', '-f', 'lib');
    expect(await skippedOnBothSides(await open(repo))).toEqual([{}, {}]);
  });

  it('is not taken for deleted when the head names a commit that the clone lacks', async () => {
    const repo = withLibrary();
    repo.git('update-index', '--cacheinfo', `160000,${'1'.repeat(40)},lib`);
    const project = await open(repo);
    const lacking = { lib: "the submodule's commit is not in this clone" };
    expect(await skippedOnBothSides(project, { staged: true })).toEqual([{}, lacking]);
    expect(await brokenIn(project, { staged: true })).toEqual([]);
  });

  it('is named when the change removes it', async () => {
    const repo = withLibrary();
    const project = await following(repo);
    expect(await editedIn(project)).toEqual([]);
    repo.git('rm', '-q', 'lib');
    expect(await skippedOnBothSides(project)).toEqual([ABSENT, {}]);
    expect(await changedIn(project)).toEqual(['modified .gitmodules', `removed lib: ${ABSENT.lib}`]);
    await expectFresh(project);
  });

  it('gives the cause when git fails in it', async () => {
    const repo = withPlugin();
    const project = await following(repo);
    const pointer = fs.readFileSync(repo.path('lib/.git'));
    expect(await editedIn(project)).toEqual([]);
    repo.write({ 'lib/.git': 'gitdir: nowhere' });
    expect(skippedIn(await project.current())).toEqual({
      lib: expect.stringMatching(/^the submodule cannot be read \(git ls-files failed: fatal: not a git repository/),
    });
    await expectFresh(project);
    repo.write({ 'lib/.git': pointer });
    expect(await skippedOnBothSides(project)).toEqual([{}, {}]);
  });
});
