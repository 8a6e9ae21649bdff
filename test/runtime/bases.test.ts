// Which commit a base is, and that a running process sees in it what a new one does.
// KNOCKON_SEED and KNOCKON_RUNS explore further than the default.
import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { knockon, tempRepo } from '../support/process.ts';
import {
  addSubmodule,
  brokenIn,
  commitIn,
  compared,
  editedIn,
  expectFresh,
  following,
  gitIn,
  link,
  PRICE,
  RENAMED,
  repository,
  userOf,
} from './repositories.ts';
import { open } from './support.ts';

const posix = it.skipIf(process.platform === 'win32');
const FILES = { 'lib/price.ts': PRICE, 'app/total.ts': userOf('../lib/price') };

describe('FETCH_HEAD as the base', () => {
  it('means its merge base with the head', async () => {
    const origin = repository(FILES);
    const fork = origin.git('rev-parse', 'HEAD');
    const repo = tempRepo();
    repo.git('clone', '-q', origin.root, '.');
    origin.write({ 'later.ts': 'export const later = 1;' });
    commitIn(origin.root);
    repo.write({ 'lib/price.ts': RENAMED });
    commitIn(repo.root);
    repo.git('fetch', '-q', origin.root, 'main');
    const project = await open(repo);
    for (const head of [{}, { staged: true }, { head: 'HEAD' }]) {
      const revisions = { base: 'FETCH_HEAD', ...head };
      expect((await compared(project, revisions)).names.base).toBe(fork);
      expect(await editedIn(project, revisions)).toEqual(['lib/price.ts']);
      expect(await brokenIn(project, revisions)).toEqual(['app/total.ts']);
    }
  });

  it('is an error when nothing was fetched, or no history is shared', async () => {
    const repo = repository(FILES);
    const project = await open(repo);
    await expect(compared(project, { base: 'FETCH_HEAD' })).rejects.toThrow('unknown revision "FETCH_HEAD"');
    repo.git('fetch', '-q', repository({ 'other.ts': '' }).root, 'main');
    await expect(compared(project, { base: 'FETCH_HEAD' })).rejects.toThrow('"FETCH_HEAD" and HEAD have no merge base');
  });
});

describe('a base that is kept', () => {
  it('gives the daemon the diff of a fresh process, after a change that leaves HEAD as it is', async () => {
    const repo = repository(FILES);
    repo.git('sparse-checkout', 'set', 'lib');
    await knockon(repo, ['diff']);
    repo.git('sparse-checkout', 'disable');
    repo.write({ 'lib/price.ts': RENAMED });
    const live = await knockon(repo, ['diff', '--json']);
    await knockon(repo, ['daemon', 'stop']);
    expect(live).toEqual(await knockon(repo, ['diff', '--json', '--no-daemon']));
    expect(live.json.broken.map(({ file, line }) => `${file}:${line}`)).toEqual(['app/total.ts:1', 'app/total.ts:2']);
  });

  it('gains and loses an ignored compilation database with the work tree', async () => {
    const repo = repository({ '.gitignore': 'build', 'a.c': 'int a;' });
    const project = await following(repo);
    for (const text of [undefined, '[]', '[ ]', undefined]) {
      repo.write({ 'build/compile_commands.json': text });
      expect(await editedIn(project)).toEqual([]);
    }
  });

  const pick = (list, n) => list[n % list.length];
  const git = (repo, ...args) => gitIn(repo.root, ...args);
  const STEPS = {
    edit: (repo, n) =>
      repo.write({ [pick(['lib/price.ts', 'sub/price.ts'], n)]: pick([PRICE, RENAMED, undefined], n) }),
    remove: (repo, n) => fs.rmSync(repo.path(pick(['app', 'lib', 'now'], n)), { recursive: true }),
    link: (repo, n) => link(repo, 'now', pick(['lib', 'sub', 'now', '..', 'app/../lib'], n)),
    sparse: (repo, n) => git(repo, 'sparse-checkout', ...pick([['set', 'lib'], ['set', 'app', 'sub'], ['disable']], n)),
    submodule: (repo, n) =>
      git(
        repo,
        'submodule',
        ...pick(
          [
            ['deinit', '-f'],
            ['update', '--init', '-f'],
          ],
          n,
        ),
        'sub',
      ),
    filter: (repo, n) =>
      repo.write({ [pick(['.gitattributes', '.git/info/attributes'], n)]: pick(['*.ts filter=x', '', undefined], n) }),
    exclude: (repo, n) => repo.write({ 'knockon.toml': `index.exclude = ["${pick(['app', 'sub', 'none'], n)}"]` }),
    ignore: (repo, n) => repo.write({ '.gitignore': pick(['lib', 'now', ''], n) }),
    untrack: (repo) => git(repo, 'rm', '-rqf', '--cached', 'lib'),
    stage: (repo) => git(repo, 'add', '-A'),
    commit: (repo) => commitIn(repo.root),
    commitInside: (repo) => gitIn(repo.path('sub'), 'commit', '-qam', 'step'),
    reset: (repo, n) => git(repo, 'reset', '-q', pick(['--hard', '--mixed'], n), pick(['HEAD', 'HEAD', 'start'], n)),
  };

  async function play(steps) {
    const users = { 'app/a.ts': userOf('../sub/price'), 'app/b.ts': userOf('../now/price') };
    const repo = repository({ ...FILES, ...users });
    link(repo, 'now', 'lib');
    addSubmodule(repo, 'sub', repository({ 'price.ts': PRICE }));
    repo.git('tag', 'start');
    const project = await following(repo);
    for (const [name, n] of steps) {
      try {
        STEPS[name](repo, n);
      } catch {
        // Git refuses some steps in some states. Whatever it leaves is a state like any other.
      }
      await expectFresh(project, [{}, pick([{ staged: true }, { base: 'start' }, { base: 'start', head: 'HEAD' }], n)]);
    }
    await project.close();
  }

  posix(
    'equals a new one after each of a random series of steps',
    async () => {
      const step = fc.tuple(fc.constantFrom(...Object.keys(STEPS)), fc.noBias(fc.nat(29)));
      const property = fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 15 }), play);
      const [seed, numRuns] = [Number(process.env.KNOCKON_SEED ?? 1), Number(process.env.KNOCKON_RUNS ?? 2)];
      await fc.assert(property, { seed, numRuns, endOnFailure: true });
    },
    0,
  );
});
