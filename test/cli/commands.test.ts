import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { knockon, startKnockon, tempRepo } from '../support/process.ts';

const repo = tempRepo(
  {
    'src/user.ts': 'export interface User { email: string }\nexport function save() {}\n',
    'src/index.ts': "export type { User as Payload } from './user';\n",
    'src/api/send.ts': [
      "import type { Payload as Model } from '../index';",
      'export const send = (model: Model) => model.email; // \x1b[2J\x9b\u202e',
      'export function save(thing) { return thing.email + send(thing) }',
    ].join('\r\n'),
    'src/broken.ts': 'const = ;\n',
    'tool.pl': '',
  },
  { git: true },
);

const run = (args, options) => knockon(repo, [...args.split(' '), '--no-daemon'], options);

describe('answers', () => {
  it('puts renamed consumers first with their route, then doubt and totals', async () => {
    const { code, stdout, stderr } = await run('usages User');
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).toMatchInlineSnapshot(`
      "interface User  src/user.ts:1:18

      Renamed (a text search misses these)
        Payload (src/index.ts) ← User
          src/api/send.ts:1:15  imports  import type { Payload as Model } from '../index';
        Model ← Payload (src/index.ts) ← User
          src/api/send.ts:1:26  imports          import type { Payload as Model } from '../index';
          src/api/send.ts:2:29  uses-type  send  export const send = (model: Model) => model.email; // \\u{1b}[2J\\u{9b}\\u{202e}  [members: email]
        Payload ← User
          src/index.ts:1:23  re-exports  export type { User as Payload } from './user';

      Consumers
        src/index.ts:1:15  re-exports  export type { User as Payload } from './user';

      Possible, likeliest first
        src/api/send.ts:3:44  receiver type unknown  export function save(thing) { return thing.email + send(thing) }

      5 sites in 2 files; 3 consumers.
      4 renamed: Model (2), Payload (2)
      Members used: email (1)
      May be incomplete: 1 place could not be checked.
      "
    `);
  });

  it('never lets the repository control the terminal, in text or JSON', async () => {
    const [text, json] = await Promise.all([run('usages User'), run('usages User --json')]);
    for (const { stdout } of [text, json]) expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(json.json.consumers.map(({ context }) => context).join()).toContain('\x1b[2J\x9b\u202e');
  });

  it('takes paths from the working directory, and shared flags before the command', async () => {
    const cwd = repo.path('src/api');
    const [narrowed, position] = await Promise.all([
      run('--json deps save --file send.ts', { cwd }),
      run('impact ../user.ts:1:18 --format json --limit 1', { cwd }),
    ]);
    expect(narrowed.json.dependencies[0].symbol).toMatch(/^src\/api\/send\.ts::send::/);
    expect(position.json).toMatchObject({ target: { name: 'User' }, consumers: [{ renamed: true }] });
    expect(position.json.total).toBeGreaterThan(1);
  });

  it('draws impact as a flowchart', async () => {
    const { stdout } = await run('impact User --format mermaid');
    expect(stdout).toMatch(/^flowchart LR\n[^]*-->\|"as Model"\| n0\n/);
    expect((await run('impact User.email --format mermaid')).stdout).toContain('%% May be incomplete');
  });

  it('exports sorted lines that status counts and digests', async () => {
    const [{ stdout }, { json, code }] = await Promise.all([run('export'), run('status --json --verify')]);
    const lines = stdout.trimEnd().split('\n');
    const count = (type) => lines.filter((line) => JSON.parse(line).type === type).length;
    const digest = createHash('sha256').update(stdout).digest('hex');
    expect(lines).toEqual(lines.toSorted());
    expect(code).toBe(0);
    expect(json).toMatchObject({ files: 4, symbols: count('symbol'), edges: count('edge'), digest, fresh: true });
    expect(json.verification).toEqual({ matches: true, digest, differingFiles: [] });
  });

  it('tells of blind spots when indexing', async () => {
    const { stdout } = await run('index');
    expect(stdout).toMatch(/^Indexed 4 files, [^]*src\/broken\.ts: could not be parsed[^]*1 Perl file is not read/);
  });
});

describe('failures', () => {
  it.each([
    ['usages save', /ambiguous[^]*src\/api\/send\.ts::save::function[^]*src\/user\.ts::save::function/],
    ['usages Usr', /Did you mean:\n {2}src\/user\.ts::User::interface/],
    ['impact User --depth 11', /depth: must be a whole number from 1 to 10/],
    ['impact User --depth two', /--depth.*whole number/],
    ['impact User --change melt', /rename, remove, signature, type, require, body/],
    ['usages User --limit -1', /--limit.*whole number/],
    ['usages User --jsno', /unknown option '--jsno'/],
    ['usages', /missing required argument/],
    ['usage User', /unknown command 'usage'[^]*usages/],
    ['status --root missing', /missing/],
  ])('%s exits 2 and names the cause', async (args, cause) => {
    const { code, stdout, stderr } = await run(args);
    expect([code, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(cause);
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  it('gives the candidates as JSON too', async () => {
    const { code, json } = await run('usages save --json');
    expect([code, json.code]).toEqual([2, 'ambiguous-target']);
    expect(json.candidates.map(({ file }) => file)).toEqual(['src/api/send.ts', 'src/user.ts']);
  });

  it('does not count help as one', async () => {
    expect(await run('impact --help')).toMatchObject({ code: 0, stdout: expect.stringContaining('--no-daemon') });
  });
});

describe('large output', () => {
  // A long name makes an export of several pages out of few sites.
  const name = 'f'.repeat(1000);
  const calls = `import { ${name} as f } from './f';\n${'f();\n'.repeat(1500)}`;
  const large = tempRepo({
    'f.ts': `export function ${name}() {}\n`,
    'a.ts': calls,
    'b.ts': calls,
    'c.ts': calls,
    'd.ts': calls,
  });

  it('reaches a slow reader whole', async () => {
    const child = startKnockon(large, ['usages', name, '--json', '--no-daemon']);
    await once(child.stdout, 'readable');
    await setTimeout(300);
    const { consumers, total } = JSON.parse(Buffer.concat(await child.stdout.toArray()));
    expect([consumers.length, total]).toEqual([6008, 6008]);
  });

  it('is the same across the pages of an export', async () => {
    const { stdout } = await knockon(large, ['export', '--no-daemon']);
    const { json } = await knockon(large, ['status', '--json', '--no-daemon']);
    expect(stdout.length).toBeGreaterThan(5_000_000);
    expect(createHash('sha256').update(stdout).digest('hex')).toBe(json.digest);
  });

  it('stops quietly when the reader leaves', async () => {
    const child = startKnockon(large, ['export', '--no-daemon']);
    const stderr = child.stderr.toArray();
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await once(child, 'close')).toEqual([0, null]);
    expect(await stderr).toEqual([]);
  });
});
