// The life of a session, with the real daemon.
import { spawn } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { CancellationTokenSource } from 'vscode-jsonrpc/node';
import { knockon } from '../support/process.ts';
import { eventually, fixtureRepo, marked, startEditor } from './editor.ts';
import { SHOP } from './shop.ts';

const CALLER = "import { unused } from './user';\nunused();\n";
const daemonOf = async (repo) => (await knockon(repo, ['daemon', 'status', '--json'])).json.pid;

it("keeps an editor's buffers from other editors and from the command line", async () => {
  const repo = fixtureRepo(SHOP);
  const [first, second] = await Promise.all([startEditor(repo), startEditor(repo)]);
  await first.open('src/first.ts', CALLER);
  await second.open('src/store.ts', CALLER);
  expect(await first.references(first.at('=unused'))).toEqual(['src/first.ts:1:10', 'src/first.ts:2:1']);
  expect(await second.references(second.at('=unused'))).toEqual(['src/store.ts:1:10', 'src/store.ts:2:1']);
  expect((await knockon(repo, ['usages', 'unused', '--json'])).json.total).toBe(0);

  await first.close('src/first.ts');
  expect(await first.references(first.at('=unused'))).toEqual([]);
  repo.write({ 'src/saved.ts': CALLER });
  expect(await first.references(first.at('=unused'))).toEqual(['src/saved.ts:1:10', 'src/saved.ts:2:1']);
});

describe('when the daemon is killed', () => {
  it('a pending request is answered, from the buffers as they have been edited', async () => {
    const repo = fixtureRepo(SHOP);
    const editor = await startEditor(repo);
    const start = { line: 1, character: 0 };
    await editor.open('src/new.ts', CALLER);
    await editor.change('src/new.ts', '\n\n', { start, end: start });
    const expected = ['src/new.ts:1:10', 'src/new.ts:4:1'];
    expect(await editor.references(editor.at('=unused'))).toEqual(expected);

    const pid = await daemonOf(repo);
    // A stopped daemon takes the request and never answers it.
    if (process.platform !== 'win32') process.kill(pid, 'SIGSTOP');
    const pending = editor.references(editor.at('=unused'));
    await editor.request('textDocument/hover', editor.at('local'));
    process.kill(pid, 'SIGKILL');
    expect(await pending).toEqual(expected);
    expect(await daemonOf(repo)).not.toBe(pid);
  });

  it('diagnostics come back with nothing asked', async () => {
    const repo = fixtureRepo(SHOP, { git: true });
    const editor = await startEditor(repo);
    await editor.open('src/mail.ts', repo.files['src/mail.ts'].replace('function send', 'function post'));
    const broken = () => editor.diagnostics('src/mail.ts').filter(({ code }) => code === 'broken-site');
    await eventually(() => expect(broken()).toHaveLength(1));

    process.kill(await daemonOf(repo), 'SIGKILL');
    await eventually(() =>
      expect(editor.received('knockon/didUpdate').map(({ state }) => state)).toContain('disconnected'),
    );
    await eventually(() => expect(broken()).toHaveLength(1));
  });
});

it.skipIf(process.platform === 'win32')(
  'answers hover, lenses and cancellation while the daemon is stuck',
  async () => {
    const repo = fixtureRepo(SHOP);
    const editor = await startEditor(repo);
    await editor.request('knockon/status');
    const pid = await daemonOf(repo);
    process.kill(pid, 'SIGSTOP');
    try {
      expect(await editor.request('textDocument/hover', editor.at('=greet'))).toBeNull();
      expect(await editor.request('textDocument/codeLens', editor.doc('src/user.ts'))).toBeNull();
      const source = new CancellationTokenSource();
      const pending = editor.request('knockon/impact', { target: 'User' }, source.token);
      source.cancel();
      await expect(pending).rejects.toMatchObject({ code: -32800 });
    } finally {
      process.kill(pid, 'SIGCONT');
    }
    expect(await editor.references(editor.at('=greet'))).toEqual(marked(repo, 'greet'));
  },
);

it('reports indexing, then each update', async () => {
  const repo = fixtureRepo(SHOP);
  const editor = await startEditor(repo, { args: ['--no-daemon'] });
  const ready = (files) => ({ root: editor.uri(''), state: 'ready', files });
  await eventually(() => expect(editor.received('knockon/didUpdate').at(-1)).toEqual(ready(5)));
  expect(editor.received('knockon/didUpdate')[0].state).toBe('indexing');
  const [{ token }] = editor.received('window/workDoneProgress/create');
  const kinds = () => editor.received('$/progress').flatMap((each) => (each.token === token ? each.value.kind : []));
  await eventually(() => expect(kinds().join(' ')).toMatch(/^begin (report )*end$/));

  repo.write({ 'src/more.ts': CALLER });
  await eventually(() => expect(editor.received('knockon/didUpdate').at(-1)).toEqual(ready(6)));
});

it('withdraws navigation as a companion', async () => {
  const repo = fixtureRepo(SHOP);
  const providers = async (initializationOptions) => {
    const { capabilities } = await startEditor(repo, { folders: [], initialize: { initializationOptions } });
    return Object.keys(capabilities).flatMap((key) => /^(.*)Provider$/.exec(key)?.[1] ?? []);
  };
  expect(await providers({ companion: true })).toEqual(['hover', 'codeLens', 'codeAction']);
  expect(await providers()).toEqual(expect.arrayContaining(['hover', 'references', 'definition', 'typeHierarchy']));
});

describe('the forwarder exits', () => {
  const repo = fixtureRepo(SHOP);

  it('with 0 after shutdown, leaving the daemon to its other clients', async () => {
    const editor = await startEditor(repo);
    await editor.request('knockon/status');
    const pid = await daemonOf(repo);
    expect(await editor.connection.sendRequest('shutdown')).toBeNull();
    await expect(editor.request('knockon/status')).rejects.toMatchObject({ code: -32600 });
    await editor.connection.sendNotification('exit');
    expect(await editor.exited).toBe(0);
    expect(await daemonOf(repo)).toBe(pid);
  });

  it('when its input ends', async () => {
    const editor = await startEditor(repo, { args: ['--no-daemon'] });
    editor.child.stdin.end();
    expect(await editor.exited).toBe(1);
  });

  it("when the editor's process is gone", async () => {
    const owner = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
    const editor = await startEditor(repo, { folders: [], initialize: { processId: owner.pid } });
    owner.kill();
    expect(await editor.exited).toBe(1);
  });
});
