// No test here waits between a change and the question that must see it.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { tempRepo } from '../support/process.ts';
import { caller, callersIn, exportOf, FILES, open, pathsOf, until, watched } from './support.ts';

async function live(files = FILES, options = {}) {
  const repo = tempRepo(files, options);
  const project = await open(repo, { watch: true });
  await watched(project);
  return { repo, project, callers: async () => callersIn(await project.current()) };
}

function spyOnFs(name) {
  const spy = vi.spyOn(fs, name);
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return spy;
}

describe('the work done', () => {
  it.each([
    ['a body edit', { 'src/user.ts': FILES['src/user.ts'].replace('name;', 'name.trim();') }, 1, 1],
    ['an added comment', { 'src/user.ts': `// Greets.\n${FILES['src/user.ts']}` }, 1, 1],
    ['a renamed export', { 'src/user.ts': FILES['src/user.ts'].replace('greet', 'hail') }, 1, 2],
    ['a save with no change', { 'src/user.ts': FILES['src/user.ts'] }, 0, 0],
    ['a move', { 'src/other.ts': undefined, 'lib/other.ts': FILES['src/other.ts'] }, 0, 1],
  ])('for %s', async (_, changes, parsed, resolved) => {
    const { repo, project } = await live();
    repo.write(changes);
    expect((await project.refresh()).work).toMatchObject({ parsed, resolved });
  });

  it('for a restart is what changed meanwhile', async () => {
    const repo = tempRepo(FILES);
    const restart = async () => {
      const project = await open(repo);
      return project.refresh().finally(() => project.close());
    };
    const cold = await restart();
    expect(cold.work).toMatchObject({ parsed: 3, resolved: 3 });
    const warm = await restart();
    expect(warm.work).toMatchObject({ parsed: 0, resolved: 0 });
    expect(exportOf(warm.graph)).toBe(exportOf(cold.graph));
    repo.write({ 'src/app.ts': undefined, 'b.ts': caller(0) });
    const later = await restart();
    expect(later.work).toMatchObject({ parsed: 1, resolved: 1 });
    expect(callersIn(later.graph)).toEqual(['b.ts']);
  });

  it('for a restart reads no file whose stamp is old and unchanged', async () => {
    const repo = tempRepo(FILES);
    vi.setSystemTime(Date.now() + 60_000);
    onTestFinished(() => vi.useRealTimers());
    await (await open(repo)).refresh();
    const opened = spyOnFs('openSync');
    await (await open(repo)).current();
    expect(opened.mock.calls.filter(([file]) => String(file).startsWith(repo.root))).toEqual([]);
  });

  it('for a return to a branch parses nothing, even in a new process', async () => {
    const version = (value) => Object.fromEntries([...'abcdefghij'].map((n) => [`${n}.ts`, `const ${n} = ${value};`]));
    const repo = tempRepo();
    const parsed = [];
    for (const value of [1, 2, 1]) {
      repo.write(version(value));
      parsed.push((await (await open(repo)).refresh()).work.parsed);
    }
    expect(parsed).toEqual([10, 10, 0]);
  });

  it.runIf(process.platform === 'linux')('for a question lists no directory while the watcher is sound', async () => {
    const { repo, callers } = await live();
    const listed = spyOnFs('readdirSync');
    repo.write({ 'src/b.ts': caller() });
    expect(await callers()).toEqual(['src/app.ts', 'src/b.ts']);
    expect(listed).not.toHaveBeenCalled();
  });
});

describe('a question right after', () => {
  it('saves that keep the size and the time sees each', async () => {
    const { repo, project } = await live();
    for (let round = 10; round < 40; round++) {
      repo.write({ 'src/other.ts': `export const v${round} = 1;` });
      fs.utimesSync(repo.path('src/other.ts'), 1, 1);
      expect((await project.current()).symbolsNamed(`v${round}`)).toHaveLength(1);
    }
  });

  it('an atomic save, a rename and a delete sees each', async () => {
    const { repo, callers } = await live();
    repo.write({ 'src/.other.ts.tmp': caller() });
    fs.renameSync(repo.path('src/.other.ts.tmp'), repo.path('src/other.ts'));
    expect(await callers()).toEqual(['src/app.ts', 'src/other.ts']);
    fs.renameSync(repo.path('src/other.ts'), repo.path('src/a.ts'));
    expect(await callers()).toEqual(['src/a.ts', 'src/app.ts']);
    repo.write({ 'src/app.ts': undefined });
    expect(await callers()).toEqual(['src/a.ts']);
  });

  it('a directory is made, made again or swapped sees it, and later changes in it', async () => {
    const { repo, project, callers } = await live({ ...FILES, 'src/app.ts': '' });
    repo.write({ 'a/b/one.ts': caller(2), 'c/b/two.ts': '' });
    expect(await callers()).toEqual(['a/b/one.ts']);
    repo.write({ 'a/b/more.ts': caller(2) });
    expect(await callers()).toEqual(['a/b/more.ts', 'a/b/one.ts']);

    await watched(project);
    repo.write({ a: undefined, 'a/b/one.ts': '' });
    await watched(project);
    repo.write({ 'a/b/one.ts': caller(2) });
    expect(await callers()).toEqual(['a/b/one.ts']);

    for (const [from, to] of ['at', 'ca', 'tc']) fs.renameSync(repo.path(from), repo.path(to));
    await watched(project);
    repo.write({ 'a/b/two.ts': caller(2) });
    expect(await callers()).toEqual(['a/b/two.ts', 'c/b/one.ts']);
  });

  it('the root is deleted and made again sees it', async () => {
    const { repo, project, callers } = await live();
    repo.write({ '.': undefined, ...FILES });
    await watched(project);
    repo.write({ 'b.ts': caller(0) });
    expect(await callers()).toEqual(['b.ts', 'src/app.ts']);
    repo.write({ '.': undefined });
    await expect(callers()).rejects.toThrow('no longer exists');
  });

  it('a branch switch sees it', async () => {
    const { repo, callers } = await live(FILES, { git: true });
    repo.git('switch', '-qc', 'feature');
    repo.write({ 'src/app.ts': undefined, 'lib/deep/b.ts': caller(2) });
    repo.commit();
    for (let round = 0; round < 3; round++) {
      repo.git('switch', '-q', 'main');
      expect(await callers()).toEqual(['src/app.ts']);
      repo.git('switch', '-q', 'feature');
      expect(await callers()).toEqual(['lib/deep/b.ts']);
    }
  });

  it('more events than the kernel queues sees the last', async () => {
    const { repo, callers } = await live({ ...FILES, 'logs/a.log': '', 'logs/b.log': '' });
    const logs = ['a', 'b'].map((name) => fs.openSync(repo.path(`logs/${name}.log`), 'a'));
    for (let round = 0; round < 17_000; round++) fs.writeSync(logs[round % 2], 'x');
    for (const log of logs) fs.closeSync(log);
    repo.write({ 'src/other.ts': caller() });
    expect(await callers()).toEqual(['src/app.ts', 'src/other.ts']);
  });

  it('a new file or an edit to config sees the imports that it repairs', async () => {
    const importing = (from) => `import { greet } from '${from}';\ngreet('x');`;
    const { repo, callers } = await live({ ...FILES, 'a.ts': importing('./barrel'), 'b.ts': importing('@/user') });
    repo.write({ 'barrel.ts': "export * from './src/user';" });
    expect(await callers()).toEqual(['a.ts', 'src/app.ts']);
    repo.write({ 'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }' });
    expect(await callers()).toEqual(['a.ts', 'b.ts', 'src/app.ts']);
    repo.write({ 'barrel.ts': undefined });
    expect(await callers()).toEqual(['b.ts', 'src/app.ts']);
    repo.write({ 'knockon.toml': 'index.exclude = ["b.ts"]', 'barrel.ts': "export * from './src/user';" });
    expect(await callers()).toEqual(['a.ts', 'src/app.ts']);
  });
});

describe('the watcher', () => {
  it('brings updates that no one asked for', async () => {
    const { repo, project } = await live();
    repo.write({ 'lib/b.ts': caller() });
    expect(await until(() => callersIn(project.latest()).length > 1)).toBe(true);
  });

  it('leaves ignored trees alone', async () => {
    const watch = spyOnFs('watch');
    const { repo } = await live({ ...FILES, '.gitignore': 'out', 'out/a/x.ts': '', 'node_modules/p/x.ts': '' });
    expect(watch.mock.calls.map(([dir]) => dir).filter((dir) => dir !== repo.path('src'))).toEqual([repo.root]);
  });

  it('says when it is at its limit, and answers stay right', async () => {
    spyOnFs('watch').mockImplementation(() => {
      throw Object.assign(new Error('System limit for number of file watchers reached'), { code: 'ENOSPC' });
    });
    const repo = tempRepo(FILES);
    const project = await open(repo, { watch: true });
    await project.current();
    expect(await until(() => project.notices()[0])).toContain('the watch limit is reached');
    repo.write({ 'src/b.ts': caller() });
    expect(callersIn(await project.current())).toEqual(['src/app.ts', 'src/b.ts']);
  });
});

describe("an editor's buffers", () => {
  it('are seen by it alone, on top of a disk that goes on changing', async () => {
    const { repo, project, callers } = await live();
    const [mine, theirs] = [project.openOverlay(), project.openOverlay()];
    mine.setBuffer('src/other.ts', caller());
    mine.setBuffer('lib/new.ts', caller());
    theirs.setBuffer('src/app.ts', '');
    expect(callersIn(await mine.current())).toEqual(['lib/new.ts', 'src/app.ts', 'src/other.ts']);
    expect(callersIn(await theirs.current())).toEqual([]);
    expect(await callers()).toEqual(['src/app.ts']);

    repo.write({ 'b.ts': caller(0), 'src/other.ts': '// changed underneath' });
    expect(callersIn(await mine.current())).toEqual(['b.ts', 'lib/new.ts', 'src/app.ts', 'src/other.ts']);
    mine.setBuffer('lib/new.ts', undefined);
    expect(callersIn(await mine.current())).toEqual(['b.ts', 'src/app.ts', 'src/other.ts']);
    repo.write({ 'src/other.ts': caller() });
    expect(await mine.current()).toBe(await project.current());
  });

  it('count only where a file would', async () => {
    const { project } = await live({ ...FILES, '.gitignore': 'out' });
    const overlay = project.openOverlay();
    for (const path of ['out/a.ts', 'node_modules/a.ts']) overlay.setBuffer(path, caller());
    expect(await overlay.current()).toBe(await project.current());
  });

  it('never reach the cache', async () => {
    const { repo, project } = await live();
    const overlay = project.openOverlay();
    overlay.setBuffer('src/draft.ts', 'export const unsavedSecret = 1;');
    expect(pathsOf(await overlay.current())).toContain('src/draft.ts');
    await project.close();
    const [dir] = fs.readdirSync(repo.cacheDir);
    const stored = fs.readFileSync(`${repo.cacheDir}/${dir}/graph.mdb`, 'latin1');
    expect(stored).toContain('export function greet');
    expect(stored).not.toContain('unsavedSecret');
  });
});

describe('cancelling', () => {
  it('ends one wait, and the index is finished for the others', async () => {
    const project = await open(tempRepo(FILES));
    const controller = new AbortController();
    const [cancelled, patient] = [project.current(controller.signal), project.current()];
    controller.abort(new Error('cancelled'));
    await expect(cancelled).rejects.toThrow('cancelled');
    expect(project.latest()).toBeUndefined();
    expect(callersIn(await patient)).toEqual(['src/app.ts']);
  });

  it('by closing stops the indexing', async () => {
    const project = await open(tempRepo(FILES));
    const outcome = expect(project.current()).rejects.toThrow('aborted');
    await project.close();
    await outcome;
  });
});
