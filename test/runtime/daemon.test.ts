import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { connect } from '../../server/daemon/client.ts';
import { daemonStatus } from '../../server/daemon/control.ts';
import { Log, MAX_LOG_BYTES } from '../../server/daemon/log.ts';
import { readLine } from '../../server/daemon/protocol.ts';
import { UserError } from '../../server/model/errors.ts';
import { BIN, knockon, startKnockon, tempRepo } from '../support/process.ts';
import { caller, FILES, until } from './support.ts';

const posix = it.skipIf(process.platform === 'win32');

function status(repo) {
  vi.stubEnv('KNOCKON_CACHE_DIR', repo.cacheDir);
  return daemonStatus(repo.root);
}

async function callers(repo, options) {
  const { json } = await knockon(repo, ['usages', 'greet', '--json'], options);
  return json.consumers.flatMap(({ kind, file }) => (kind === 'calls' ? file : []));
}

async function started(options) {
  const repo = tempRepo(FILES, options);
  expect(await callers(repo, options)).toEqual(['src/app.ts']);
  return { repo, ...(await status(repo)) };
}

const logged = (log, text) => until(() => fs.readFileSync(log, 'utf8').includes(text));

function hasExited(pid) {
  try {
    process.kill(pid, 0);
    // In a container, nothing may reap an orphan.
    return process.platform === 'linux' && fs.readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return true;
  }
}

async function rawClient(address) {
  const socket = net.connect(address).on('error', () => {});
  await readLine(socket);
  return socket.resume();
}

const framed = (body) => `Content-Length: ${body.length}\r\n\r\n${body}`;

describe('a daemon', () => {
  it('starts on demand, serves every command, and stops when told', async () => {
    const { repo, pid } = await started();
    repo.write({ 'b.ts': caller(0) });
    expect(await callers(repo)).toEqual(['b.ts', 'src/app.ts']);
    expect((await knockon(repo, ['status', '--verify', '--json'])).json.verification.matches).toBe(true);
    expect((await knockon(repo, ['daemon', 'status'])).stdout).toContain(`process  ${pid},`);
    expect((await knockon(repo, ['daemon', 'stop', '--json'])).json).toMatchObject({ stopped: true, pid });
    expect((await knockon(repo, ['daemon', 'stop'])).stdout).toContain('No daemon is running');
    expect((await knockon(repo, ['index', '--json', '--no-daemon'])).json).toMatchObject({ parsed: 0, resolved: 0 });
    expect((await knockon(repo, ['daemon', 'status', '--json'])).json.running).toBe(false);
  });

  it('is one, when ten clients start at once', async () => {
    const repo = tempRepo(FILES);
    const answers = await Promise.all(Array.from({ length: 10 }, () => callers(repo)));
    expect(answers).toEqual(Array.from({ length: 10 }, () => ['src/app.ts']));
    const { log, pid } = await status(repo);
    expect(fs.readFileSync(log, 'utf8').match(/\[\d+\] .* started/g)).toEqual([expect.stringContaining(`[${pid}]`)]);
  });

  posix('has a private socket, also when the path of the cache is too long for one', async () => {
    const repo = tempRepo(FILES);
    repo.env.KNOCKON_CACHE_DIR = repo.cacheDir = path.join(repo.cacheDir, 'long'.repeat(30));
    await callers(repo);
    const { socket } = await status(repo);
    expect([socket, path.dirname(socket)].map((file) => fs.statSync(file).mode & 0o777)).toEqual([0o600, 0o700]);
  });

  it('gives way to another build, and serves its own clients to the end', async () => {
    const { repo, pid, socket } = await started();
    const attached = await rawClient(socket);
    attached.write('requests\n');
    // Run from source, this process is another build than the bundle. So is the daemon that it starts.
    const client = await connect({ root: repo.root, daemon: true });
    expect((await client.request('usages', { target: 'greet' })).total).toBe(2);
    await expect(client.request('usages', { target: 'gret' })).rejects.toThrow(UserError);
    await client.close();
    expect((await status(repo)).pid).not.toBe(pid);

    attached.write(framed('{"jsonrpc":"2.0","id":1,"method":"knockon/status","params":{}}'));
    let received = '';
    attached.on('data', (chunk) => (received += chunk));
    await until(() => received.includes('"files":3'));
    attached.destroy();
    await until(() => hasExited(pid));
  });

  posix('exits when its own files are replaced, though it has a client', async () => {
    const [repo, install] = [tempRepo(FILES), tempRepo({})];
    fs.cpSync(path.dirname(BIN), install.path('dist'), { recursive: true });
    fs.symlinkSync(path.join(BIN, '../../node_modules'), install.path('node_modules'));
    execFileSync(process.execPath, [install.path('dist/knockon.js'), 'status'], { cwd: repo.root, env: repo.env });
    const { pid, socket, log } = await status(repo);
    (await rawClient(socket)).write('requests\n');
    fs.appendFileSync(install.path('dist/daemon.js'), '\n');
    await until(() => hasExited(pid));
    expect(fs.readFileSync(log, 'utf8')).toContain('upgraded');
  });

  it('exits when idle', async () => {
    const repo = tempRepo(FILES);
    await callers(repo, { env: { KNOCKON_IDLE_SECONDS: '0.2' } });
    await until(async () => !(await status(repo)).running);
    expect(await logged(path.join(repo.cacheDir, fs.readdirSync(repo.cacheDir)[0], 'daemon.log'), 'idle')).toBe(true);
  });

  posix.each(['root', 'cacheDir'])('exits when its %s is deleted', async (dir) => {
    const { repo, pid } = await started();
    fs.rmSync(repo[dir], { recursive: true, maxRetries: 5 });
    repo.write(dir === 'root' ? {} : { 'b.ts': caller(0) });
    if (dir !== 'root') expect(await callers(repo)).toEqual(['b.ts', 'src/app.ts']);
    expect(await until(() => hasExited(pid))).toBe(true);
  });

  it('keeps the newest part of its log', () => {
    const file = tempRepo().path('daemon.log');
    for (let line = 0; line < 1000; line++) new Log(file).write(`${'x'.repeat(1000)} ${line}`);
    expect(fs.statSync(file).size).toBeLessThanOrEqual(MAX_LOG_BYTES);
    expect(fs.readFileSync(file, 'utf8')).toMatch(/^\d{4}-[^]* 999\n$/);
  });
});

describe('the next question is answered', () => {
  it('after a kill has left a stale socket', async () => {
    const { repo, pid } = await started();
    process.kill(pid, 'SIGKILL');
    repo.write({ 'b.ts': caller(0) });
    expect(await callers(repo)).toEqual(['b.ts', 'src/app.ts']);
    expect((await status(repo)).pid).toBeGreaterThan(0);
  });

  it('and so is the one that was waiting, after a kill during indexing', async () => {
    const body = (at) => `export function f${at}(x: number) { return [x].map((y) => y + ${at}); }\n`;
    const text = (file) => Array.from({ length: 150 }, (_, at) => body(file * 150 + at)).join('');
    // Among more files, the question would be answered early.
    const filler = Array.from({ length: 40 }, (_, file) => [`lib/${file}.ts`, text(file)]);
    const repo = tempRepo({ ...FILES, ...Object.fromEntries(filler) });
    const waiting = callers(repo);
    const { pid } = await until(() => status(repo).then((now) => now.clients > 0 && now.progress && now));
    process.kill(pid, 'SIGKILL');
    expect(await waiting).toEqual(['src/app.ts']);
    expect((await status(repo)).pid).not.toBe(pid);
  });

  it('by the same daemon, after clients that vanish or send nonsense', async () => {
    const { repo, pid, socket } = await started();
    const request = framed('{"jsonrpc":"2.0","id":1,"method":"knockon/status","params":{"verify":true}}');
    const nonsense = [
      'no header\r\n\r\n',
      framed('{oops'),
      framed('null'),
      framed('[]'),
      request.slice(0, 40),
      request,
    ];
    const scripts = ['requests', 'lsp'].flatMap((service) => nonsense.map((text) => `${service}\n${text}`));
    for (const script of ['', 'hello\n', 'x'.repeat(100_000), ...scripts]) {
      const client = await rawClient(socket);
      await new Promise((closed) => client.on('close', closed).end(script));
    }
    expect(await callers(repo)).toEqual(['src/app.ts']);
    expect((await until(() => status(repo).then((now) => now.clients === 0 && now))).pid).toBe(pid);
  });
});

describe('a command', () => {
  it('loads no library of the server to ask a daemon', async () => {
    const { repo } = await started();
    const report = `import { createRequire } from 'node:module';
      process.on('exit', () => console.error(Object.keys(createRequire(${JSON.stringify(BIN)}).cache).join()));`;
    const env = { NODE_OPTIONS: `--import data:text/javascript,${encodeURIComponent(report)}` };
    const libraries = async (...flags) => (await knockon(repo, ['usages', 'greet', ...flags], { env })).stderr;
    expect(await libraries('--no-daemon')).toMatch(/lmdb/);
    expect(await libraries()).not.toMatch(/lmdb|picomatch/);
  });
});

describe('knockon watch', () => {
  function watch(repo, ...flags) {
    const child = startKnockon(repo, ['watch', ...flags]);
    onTestFinished(() => void child.kill());
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    const next = async (pattern) => {
      for (;;) {
        const { value } = await lines.next();
        if (value === undefined || pattern.test(value)) return value;
      }
    };
    return { child, next };
  }

  posix('prints each update, what it broke and what it mended, through a restart of the daemon', async () => {
    const repo = tempRepo(FILES, { git: true });
    const { child, next } = watch(repo);
    expect(await next(/./)).toContain('Watching 3 files');
    repo.write({ 'src/user.ts': FILES['src/user.ts'].replace('greet', 'hail') });
    expect(await next(/./)).toContain('src/user.ts changed (parsed');
    expect(await next(/app.ts:3/)).toMatch(/^ {2}broken src\/app.ts:3:3 .*greet/);
    process.kill((await status(repo)).pid, 'SIGKILL');
    expect(await next(/Watching/)).toBeDefined();
    repo.write(FILES);
    // The daemon may first see, and report, a file that is half written.
    expect(await next(/nothing is broken/)).toContain('mended');
    child.kill('SIGINT');
    expect((await once(child, 'exit'))[0]).toBe(0);
  });

  it('reports a broken knockon.toml and goes on, also without a daemon', async () => {
    const repo = tempRepo(FILES);
    const { next } = watch(repo, '--json', '--no-daemon');
    expect(JSON.parse(await next(/./))).toMatchObject({ event: 'ready', files: 3 });
    repo.write({ 'knockon.toml': '[index' });
    expect(JSON.parse(await next(/error/)).message).toContain('knockon.toml:1');
    repo.write({ 'knockon.toml': undefined, 'b.ts': '' });
    expect(JSON.parse(await next(/b\.ts/)).changes).toContainEqual({ file: 'b.ts', change: 'added' });
  });
});
