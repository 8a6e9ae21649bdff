// These run in processes of their own, since a damaged LMDB file that was read would kill the reader.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { entryPoint } from '../../server/indexing/bundle.ts';
import { cacheDirOf, removeUnusedCaches } from '../../server/indexing/cache-dir.ts';
import { SealedDatabase } from '../../server/indexing/sealed-db.ts';
import { Store } from '../../server/indexing/store.ts';
import { BIN, knockon, tempRepo } from '../support/process.ts';
import { caller, callersIn, exportOf, FILES, open } from './support.ts';

const posix = it.skipIf(process.platform === 'win32');
const inCache = (repo, name = '') => path.join(cacheDirOf(repo.root, repo.cacheDir), name);
const index = async (repo, options) => (await knockon(repo, ['index', '--json', '--no-daemon'], options)).json;

const overwrite = (file) => fs.writeFileSync(file, Buffer.alloc(fs.statSync(file).size, 0xa5));

describe('a damaged cache', () => {
  it.each([
    ['truncated', (repo) => fs.truncateSync(inCache(repo, 'graph.mdb'), 8192)],
    ['overwritten', (repo) => fs.readdirSync(inCache(repo)).forEach((name) => overwrite(inCache(repo, name)))],
    ['deleted', (repo) => fs.rmSync(repo.cacheDir, { recursive: true })],
  ])('is built again when it was %s', async (_, damage) => {
    const repo = tempRepo(FILES);
    const { symbols, edges } = await index(repo);
    damage(repo);
    expect(await index(repo)).toMatchObject({ symbols, edges, parsed: 3, notices: [] });
    expect(await index(repo)).toMatchObject({ symbols, edges, parsed: 0, resolved: 0 });
  });

  it('does no harm to a daemon that has it in use', async () => {
    const repo = tempRepo(FILES);
    await knockon(repo, ['index']);
    const { pid } = (await knockon(repo, ['daemon', 'status', '--json'])).json;
    fs.truncateSync(inCache(repo, 'graph.mdb'), 8192);
    repo.write({ 'b.ts': caller(0) });
    expect((await knockon(repo, ['index', '--json'])).json).toMatchObject({ files: 4, notices: [] });
    expect((await knockon(repo, ['daemon', 'stop', '--json'])).json.pid).toBe(pid);
    expect(await index(repo)).toMatchObject({ files: 4, parsed: 0 });
  });

  posix('is what a kill in the middle of a write leaves, with its lock', async () => {
    const repo = tempRepo(FILES);
    await index(repo);
    repo.write({ 'b.ts': caller(0) });
    // The store opens its file with promises only to flush it, after writing and before sealing.
    const kill = "import fs from 'node:fs'; fs.promises.open = () => process.kill(process.pid, 'SIGKILL');";
    const env = { NODE_OPTIONS: `--import data:text/javascript,${encodeURIComponent(kill)}` };
    expect((await knockon(repo, ['index', '--no-daemon'], { env })).code).toBe(null);
    expect(fs.readdirSync(inCache(repo))).toContain('graph.lock');
    expect(await index(repo)).toMatchObject({ files: 4, parsed: 4, notices: [] });
  });
});

describe('a cache that cannot be written', () => {
  it('costs a notice, and the daemon', async () => {
    const repo = tempRepo(FILES);
    fs.writeFileSync(repo.cacheDir, 'a file where the directory should be');
    const { json } = await knockon(repo, ['index', '--json']);
    expect(json).toMatchObject({ files: 3, notices: [expect.stringContaining('cannot be used')] });
  });

  // A limit on file size fails writes as a full disk does, and needs no privilege.
  posix.each([0, 1200])('because the disk fills after %i blocks loses nothing', async (blocks) => {
    const repo = tempRepo({ ...FILES, 'long.ts': '// text\n'.repeat(200_000) });
    const script = `ulimit -f ${blocks}; exec "$0" "$1" index --json --no-daemon`;
    const { stdout } = spawnSync('sh', ['-c', script, process.execPath, BIN], { cwd: repo.root, env: repo.env });
    expect(JSON.parse(stdout)).toMatchObject({ files: 4, notices: [expect.stringContaining('cannot be used')] });
    expect(await index(repo)).toMatchObject({ files: 4, notices: [] });
  });
});

describe('the cache', () => {
  posix('is private', async () => {
    const repo = tempRepo(FILES);
    fs.mkdirSync(inCache(repo), { recursive: true, mode: 0o755 });
    await knockon(repo, ['index']);
    const names = ['', ...fs.readdirSync(inCache(repo))];
    expect(names).toEqual(expect.arrayContaining(['graph.mdb', 'daemon.log']));
    expect(names.filter((name) => fs.statSync(inCache(repo, name)).mode & 0o077)).toEqual([]);
  });

  it('holds one whole graph when two processes write different ones', async () => {
    const repo = tempRepo(FILES);
    const [first, second] = [await open(repo), await open(repo)];
    await first.refresh();
    repo.write({ 'src/user.ts': '' });
    await second.refresh();
    repo.write({ ...FILES, 'b.ts': caller(0) });
    await first.refresh();
    const { graph, work } = await (await open(repo)).refresh();
    expect(work.resolved).toBe(0);
    expect(callersIn(graph)).toEqual(['b.ts', 'src/app.ts']);
  });

  it('takes a small update without a new index, and gives the same graph back', async () => {
    const repo = tempRepo(FILES);
    const sealed = new SealedDatabase(inCache(repo));
    const stored = () =>
      sealed.read(async (db) => ({
        index: db.getBinary('index').toString(),
        resolutions: [...db.getKeys({ start: 'r/', end: 's' })].length,
      }));
    const project = await open(repo);
    await project.refresh();
    const before = await stored();
    for (const changes of [{ 'b.ts': caller(0) }, { 'src/other.ts': undefined }, { 'b.ts': `\n${caller(0)}` }]) {
      repo.write(changes);
      const { graph } = await project.refresh();
      expect(await stored()).toEqual({ index: before.index, resolutions: graph.files().length });
      const { graph: loaded } = await new Store(inCache(repo)).load();
      expect(exportOf(loaded)).toBe(exportOf(graph));
    }
  });

  it('keeps what it is asked to remember', async () => {
    const repo = tempRepo(FILES);
    const [first, second] = [await open(repo), await open(repo)];
    await first.current();
    first.remember('flows', Uint8Array.of(1, 2));
    await first.close();
    await second.current();
    expect([...second.recall('flows')]).toEqual([1, 2]);
  });

  it('of a root that has not been opened for a month is removed, and nothing else', async () => {
    const [old, recent, foreign] = ['a', 'b', 'c'].map((digit) => digit.repeat(16));
    const home = tempRepo({ [`${old}/graph.mdb`]: '', [`${recent}/graph.mdb`]: '', [`${foreign}/notes.txt`]: '' });
    for (const dir of [old, foreign]) fs.utimesSync(home.path(dir), 1, 1);
    await removeUnusedCaches(home.root);
    expect(fs.readdirSync(home.root)).toEqual([recent, foreign]);
  });
});

describe('the pool', () => {
  it('loses only the file that crashes a worker, and tries it again at the next start', async () => {
    const worker = tempRepo({
      'worker.mjs': `import worker from '${pathToFileURL(entryPoint('worker'))}';
        export default (jobs) => (jobs.some(({ text }) => text.includes('poison')) ? process.exit(1) : worker.default(jobs));`,
    });
    const repo = tempRepo({ ...FILES, 'src/bad.ts': 'const poison = 1;' });
    const project = await open(repo, { workerFile: worker.path('worker.mjs') });
    const { graph } = await project.refresh();
    expect(graph.entries.get('src/bad.ts').input.reason).toContain('crashed the parser');
    expect(graph.files().map((file) => file.path)).toEqual(Object.keys(FILES).toSorted());
    repo.write({ 'b.ts': caller(0) });
    expect(callersIn(await project.current())).toEqual(['b.ts', 'src/app.ts']);
    expect((await (await open(repo)).current()).files()).toHaveLength(5);
  });

  it('says so when no thread can start', async () => {
    const repo = tempRepo(FILES);
    const project = await open(repo, { workerFile: repo.path('missing.js'), workers: 2 });
    await expect(project.current()).rejects.toThrow('cannot start a parser thread');
  });

  it.each([
    ['KNOCKON_WORKERS', '1.5'],
    ['KNOCKON_PARSER', 'fast'],
  ])('refuses a bad %s', async (name, value) => {
    const { code, stderr } = await knockon(tempRepo(FILES), ['index'], { env: { [name]: value } });
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(`${name} must be`) });
  });
});
