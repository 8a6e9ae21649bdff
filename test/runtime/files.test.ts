import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_FILE_BYTES, MAX_NESTING } from '../../server/model/limits.ts';
import { findRoot } from '../../server/workspace/root.ts';
import { dump } from '../support/graph.ts';
import { knockon, tempRepo } from '../support/process.ts';
import { caller, callersIn, exportOf, FILES, open, pathsOf } from './support.ts';

const posix = it.skipIf(process.platform === 'win32');
const empty = (...paths) => Object.fromEntries(paths.map((each) => [each, '']));
const graphOf = async (repo) => (await open(repo)).current();
const skippedIn = (graph) =>
  Object.fromEntries([...graph.entries].flatMap(([file, { input }]) => (input.reason ? [[file, input.reason]] : [])));

describe('which files count', () => {
  it.each([true, false])('follows ignore files and no fixed names (git: %s)', async (git) => {
    const kept = ['build/a.ts', 'env/b.ts', 'generated/c.ts', '.config/d.ts', 'lib/keep.gen.ts', 'a b/é 😀.ts'];
    const left = ['dist/a.ts', 'a.gen.ts', 'lib/local.ts', 'node_modules/p/index.ts', 'lib/node_modules/q.ts'];
    const ignores = { '.gitignore': '\uFEFFdist/\r\n*.gen.ts\r\n', 'lib/.gitignore': '!keep.gen.ts\n/local.ts' };
    const repo = tempRepo({ ...empty(...kept, ...left), ...ignores }, { git });
    expect(pathsOf(await graphOf(repo))).toEqual(kept.toSorted());
  });

  it.each([true, false])('leaves out a virtual environment that is not ignored (git: %s)', async (git) => {
    const repo = tempRepo(empty('env/own.py'), { git });
    const project = await open(repo);
    repo.write(empty('tools/pyvenv.cfg', 'tools/lib/six.py', 'conda/conda-meta/history', 'conda/lib/os.py'));
    expect(pathsOf(await project.current())).toEqual(['env/own.py']);
    repo.write({ 'tools/pyvenv.cfg': undefined });
    expect(pathsOf(await project.current())).toEqual(['env/own.py', 'tools/lib/six.py']);
  });

  it('agrees with git on random ignore files', async () => {
    const dirs = ['', 'a/', 'a/b/', 'b/', 'b/a/', '[c]/'];
    const repo = tempRepo(empty(...dirs.flatMap((dir) => [`${dir}x.rb`, `${dir}y.rb`])), { git: true });
    repo.git('rm', '-rq', '--cached', '.');
    const project = await open(repo);
    const pattern = fc.tuple(
      fc.constantFrom('', '', '!'),
      fc.constantFrom(
        'a',
        'a/',
        '/a',
        'b/',
        'a/b',
        '*',
        '*/',
        '*.rb',
        'x.rb',
        '/y.rb',
        '**/b/x.rb',
        'a/**',
        '#a',
        'b/*',
      ),
    );
    const text = fc.array(pattern, { maxLength: 3 }).map((lines) => lines.map((line) => line.join('')).join('\n'));
    const property = fc.asyncProperty(fc.tuple(...dirs.map(() => text)), async (texts) => {
      repo.write(Object.fromEntries(dirs.map((dir, at) => [`${dir}.gitignore`, texts[at]])));
      const listed = repo.git('ls-files', '-zo', '--exclude-standard', '*.rb').split('\0').filter(Boolean);
      expect(pathsOf(await project.current())).toEqual(listed.toSorted());
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('keeps a tracked file that a pattern matches, and follows the index', async () => {
    const repo = tempRepo({ ...empty('out/a.ts', 'out/b.ts', 'mine.ts'), '.gitignore': 'out' }, { git: true });
    const project = await open(repo);
    expect(pathsOf(await project.current())).toEqual(['mine.ts']);
    repo.git('add', '-f', 'out/a.ts');
    expect(pathsOf(await project.current())).toEqual(['mine.ts', 'out/a.ts']);
    repo.git('rm', '--cached', 'mine.ts');
    repo.write({ '.git/info/exclude': 'mine.ts' });
    expect(pathsOf(await project.current())).toEqual(['out/a.ts']);
  });

  it('applies the ignore files above a root, unless they hide the root itself', async () => {
    const files = { ...empty('app/a.ts', 'app/out/b.ts', 'tmp/c.ts'), '.gitignore': '/app/out\ntmp' };
    const repo = tempRepo(files, { git: true });
    expect(pathsOf(await graphOf({ ...repo, root: repo.path('app') }))).toEqual(['a.ts']);
    expect(pathsOf(await graphOf({ ...repo, root: repo.path('tmp') }))).toEqual(['c.ts']);
  });

  it('stops at nested work trees and repositories', async () => {
    const repo = tempRepo(FILES, { git: true });
    repo.git('worktree', 'add', '-q', 'trees/feature');
    repo.git('clone', '-q', '.', 'clone');
    expect(pathsOf(await graphOf(repo))).toEqual(Object.keys(FILES).toSorted());
    expect(callersIn(await graphOf({ ...repo, root: repo.path('trees/feature') }))).toEqual(['src/app.ts']);
  });

  it('leaves out what knockon.toml excludes, and refuses to answer while it is broken', async () => {
    const repo = tempRepo({ ...empty('a.ts', 'gen/b.ts', 'gen/c.ts'), 'knockon.toml': '[index]\nexclude = ["gen"]' });
    const project = await open(repo);
    expect(pathsOf(await project.current())).toEqual(['a.ts', 'knockon.toml']);
    repo.write({ 'knockon.toml': '[index]\nexclud = []' });
    await expect(project.current()).rejects.toThrow('knockon.toml:2: unknown key "exclud"');
    await expect(project.current()).rejects.toThrow('knockon.toml:2');
    repo.write({ 'knockon.toml': '[index]\nexclude = ["gen", "!gen/c.ts"]' });
    expect(pathsOf(await project.current())).toEqual(['a.ts', 'gen/c.ts', 'knockon.toml']);
  });

  posix('reads a compilation database that git ignores, also through a link', async () => {
    const repo = tempRepo({ '.gitignore': 'build\n*.json', 'build/compile_commands.json': '[]', 'build/x.c': '' });
    fs.symlinkSync('build/compile_commands.json', repo.path('compile_commands.json'));
    const graph = await graphOf(repo);
    expect(pathsOf(graph)).toEqual(['build/compile_commands.json', 'compile_commands.json']);
    expect(graph.configText('compile_commands.json')).toBe('[]');
  });

  posix('writes nothing into the repository and runs nothing from it', async () => {
    const repo = tempRepo(FILES, { git: true });
    repo.git('config', 'core.fsmonitor', 'touch ran; false');
    const listing = () =>
      fs.readdirSync(repo.root, { recursive: true }).map((file) => `${file} ${fs.statSync(repo.path(file)).ctimeMs}`);
    const before = listing();
    expect((await knockon(repo, ['index', '--json'])).json.files).toBe(3);
    expect(listing()).toEqual(before);
  });

  it('works where git is not installed', async () => {
    const repo = tempRepo({ ...FILES, 'out/x.ts': '', '.gitignore': 'out' }, { git: true });
    expect((await knockon(repo, ['index', '--json', '--no-daemon'], { env: { PATH: '' } })).json.files).toBe(3);
  });
});

describe('the root', () => {
  posix('is the enclosing repository, with links resolved', async () => {
    const repo = tempRepo(FILES, { git: true });
    const link = path.join(tempRepo().root, 'link');
    fs.symlinkSync(repo.root, link);
    expect(findRoot(undefined, path.join(link, 'src'))).toBe(repo.root);
    const { json } = await knockon(repo, ['usages', 'greet', '--json', '--no-daemon', '--root', link]);
    expect(json.target.file).toBe('src/user.ts');
  });

  it('is refused when it is a home, a drive, a file or missing', () => {
    const repo = tempRepo(FILES);
    expect(() => findRoot(os.homedir())).toThrow('home or drive root');
    expect(() => findRoot(path.parse(repo.root).root)).toThrow('home or drive root');
    expect(() => findRoot(repo.path('src/app.ts'))).toThrow('not a directory');
    expect(() => findRoot(repo.path('nowhere'))).toThrow('no such directory');
  });
});

describe('text as people save it', () => {
  const text = "import { greet } from './user';\n/* é */ export const café = greet('ü');\n";
  const exported = async (content) => exportOf(await graphOf(tempRepo({ ...FILES, 'src/app.ts': content })));

  it.each([
    ['a byte order mark', `\uFEFF${text}`],
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['UTF-16 LE', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16 BE', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ])('gives the same graph with %s', async (_, content) => {
    const actual = await exported(content);
    expect(actual).toContain('src/app.ts::café::');
    expect(actual).toBe(await exported(text));
  });

  it('gives the same graph, positions included, with a comment in Latin-1', async () => {
    const commented = "// © Müller\nimport { greet } from './user';\n/* déjà vu */ export const hello = greet('a');\n";
    const [latin1, utf8] = await Promise.all(
      ['latin1', 'utf8'].map((encoding) =>
        graphOf(tempRepo({ ...FILES, 'src/app.ts': Buffer.from(commented, encoding) })),
      ),
    );
    expect(latin1.file('src/app.ts').facts.damage).toEqual([]);
    expect(dump(latin1)).toContainEqual(expect.stringContaining('src/app.ts:3:36 '));
    expect(dump(latin1)).toEqual(dump(utf8));
  });

  it('counts columns in UTF-16 units after astral characters, in a path with spaces and accents', async () => {
    const repo = tempRepo({ ...FILES, 'mes données/é.ts': caller().replace("greet('b')", "/* 😀 */ greet('b')") });
    const { json } = await knockon(repo, ['usages', 'greet', '--json', '--no-daemon']);
    expect(json.consumers).toContainEqual(expect.objectContaining({ file: 'mes données/é.ts', line: 2, column: 10 }));
  });
});

describe('files that are skipped and listed', () => {
  it('are those past a limit, or not source at all', async () => {
    const repo = tempRepo({
      ...FILES,
      'bundle.js': 'function a(b){return b+1};'.repeat(2000),
      'lib.min.js': 'var a=1',
      'video.ts': Buffer.from(Array.from({ length: 9400 }, (_, at) => (at % 188 ? (at * 31) % 256 : 0x47))),
      'deep.ts': `x = ${'['.repeat(MAX_NESTING)}${']'.repeat(MAX_NESTING)}`,
      'huge.ts': '',
      'font.ts': `export const font = '${'QUJD'.repeat(20_000)}';`,
      'control.ts': "export const separator = '\0';",
    });
    fs.truncateSync(repo.path('huge.ts'), MAX_FILE_BYTES + 1);
    const graph = await graphOf(repo);
    expect(skippedIn(graph)).toEqual({
      'bundle.js': 'minified',
      'lib.min.js': 'minified',
      'video.ts': 'binary',
      'deep.ts': expect.stringContaining('nest'),
      'huge.ts': 'larger than 4 MiB',
    });
    expect(callersIn(graph)).toEqual(['src/app.ts']);
  });

  posix('are FIFOs and the links that leave the root, but no loop', async () => {
    const repo = tempRepo(FILES);
    execFileSync('mkfifo', [repo.path('pipe.ts'), repo.path('src/.gitignore')]);
    fs.symlinkSync('self.ts', repo.path('self.ts'));
    fs.symlinkSync('../away.ts', repo.path('away.ts'));
    fs.symlinkSync('..', repo.path('src/loop'));
    const { json } = await knockon(repo, ['status', '--json', '--no-daemon']);
    expect(json.files).toBe(3);
    expect(json.diagnostics).toMatchObject([
      { category: 'skip', file: 'away.ts', message: 'skipped: a symbolic link that leaves the root' },
      { category: 'skip', file: 'pipe.ts', message: 'skipped: not a regular file' },
    ]);
  });
});
