import fs from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { isVendored } from '../../../server/dependencies/go.ts';
import { compareVersions } from '../../../server/languages/go/versions.ts';
import { outline } from '../../../workers/languages/go/outline.ts';
import { exportOf, open, pathsOf } from '../../runtime/support.ts';
import { check } from '../../support/fixture.ts';
import { edit, graphOf } from '../../support/graph.ts';
import { tempRepo } from '../../support/process.ts';
import { edges, unbound } from './helpers.ts';

const CACHE = '<installed>/go/cache';

/** Opens a fixture whose module requires `x.io/lib v1.0.0`. `LIB` stands for that module's folder. */
const withLib = (fixture) =>
  `    //- go.mod\n    module example.com/app\n    require x.io/lib v1.0.0${fixture}`.replaceAll(
    'LIB',
    `${CACHE}/x.io/lib@v1.0.0`,
  );

describe('an installed module', () => {
  it('hands the repository’s types back out of its generics', async () => {
    const { graph } = await check(
      withLib(`
    //- LIB/lo/map.go
    package lo
    func Map[T, R any](all []T, f func(T) R) []R { return nil }
    //- LIB/go-cache/cache.go
    package store
    import "x.io/lib/internal/list"
    type Cache[K comparable, V any] struct { list.List[V] }
    func New[K comparable, V any]() *Cache[K, V] { return &Cache[K, V]{} }
    //- LIB/go-cache/get.go
    package store
    func (c *Cache[K, V]) Get(key K) (value V, ok bool) { return }
    //- LIB/internal/list/list.go
    package list
    type List[T any] struct { Front *T }
    //- LIB/unused/unused.go
    package unused
    //- LIB/lo/map_test.go
    package lo
    //- main.go
    package main
    import ("x.io/lib/lo"; "x.io/lib/go-cache")
    type User struct { «=name»Name string }
    func main() {
      _ = lo.Map([]int{}, func(int) User { return User{} })[0].«name»Name
      users := store.New[string, User]()
      if user, ok := users.Get(""); ok { _ = user.«name»Name }
      _ = users.Front.«name»Name
    }`),
    );
    expect([...graph.installed.keys()].filter((path) => /unused|_test/.test(path))).toEqual([]);
    const calls = graph.edgesIn('main.go').filter(({ kind }) => kind === 'calls');
    expect(calls.map(({ to }) => graph.symbol(to).name)).toEqual([
      'x.io/lib/lo',
      'x.io/lib/go-cache',
      'x.io/lib/go-cache',
    ]);
  });

  it('says which names its structs and its dot import supply', async () => {
    await check(
      withLib(`
    //- LIB/lib.go
    package lib
    type Model struct { ID int }
    func (m *Model) Save() {}
    func Helper() {}
    //- main.go
    package main
    import . "x.io/lib"
    const «=id»ID = 1
    type User struct { Model }
    func main(user User, model Model) {
      user.Save(); user.«?»Gone(); model.InAnotherVersion()
      Helper(); «?»Missing()
      _ = Model{ID: «id»ID}
    }`),
    );
  });

  it('has interfaces that the repository’s types satisfy, and methods that satisfy the repository’s', async () => {
    const { graph, files } = await check(
      withLib(`
    //- LIB/lib.go
    package lib
    type Job interface { Run(*Context) error }
    type Context struct{}
    type Base struct{}
    func (Base) Stop() {}
    func Add(Job) {}
    //- main.go
    package main
    import "x.io/lib"
    type Service interface { Start(); Stop() }
    type Mail struct { lib.Base }
    func (Mail) «=run»Run(*lib.Context) error { return nil }
    func (Mail) Start() {}
    func main() { lib.Add(Mail{}) }`),
    );
    expect(edges(graph, 'implements', 'overrides')).toEqual([
      'Mail implements Service',
      'Mail implements x.io/lib',
      'Mail.Run overrides x.io/lib',
      'Mail.Start overrides Service.Start',
    ]);
    const renamed = await edit(graph, { 'main.go': files['main.go'].replace('Run', 'Go') });
    expect(renamed.graph.entries.get('main.go').resolution.unmet.map((each) => each.slice(2))).toEqual([
      ['Job', 'Run'],
    ]);
  });

  it('offers the variants of every platform', async () => {
    await check(
      withLib(`
    //- LIB/box_linux.go
    package lib
    func Linux[T any](t T) T { return t }
    //- LIB/box_windows.go
    package lib
    func Windows[T any](t T) T { return t }
    //- LIB/a_generator.go
    //go:build ignore

    package generator
    //- main.go
    package main
    import "x.io/lib"
    type User struct { «=name»Name string }
    var _, _ = lib.Linux(User{}).«name»Name, lib.Windows(User{}).«name»Name`),
    );
  });

  it('is read for one platform if it has dozens, and may then have any member', async () => {
    const platforms = ['aix', 'darwin', 'freebsd', 'linux', 'netbsd', 'openbsd'].flatMap((system) =>
      ['386', 'amd64', 'arm', 'arm64', 'ppc64', 'riscv64'].map((architecture) => `${system}_${architecture}`),
    );
    const graph = await graphOf({
      'go.mod': 'module app\nrequire x.io/lib v1.0.0',
      'main.go': 'package main\nimport "x.io/lib"\ntype File struct { lib.Stat }\nvar _ = File{}.On_darwin_arm64',
      ...Object.fromEntries(
        platforms.map((each) => [
          `${CACHE}/x.io/lib@v1.0.0/stat_${each}.go`,
          `package lib\ntype Stat struct { On_${each} int }`,
        ]),
      ),
    });
    expect([...graph.installed.keys()].filter((path) => path.endsWith('.go'))).toEqual([
      `${CACHE}/x.io/lib@v1.0.0/stat_linux_amd64.go`,
    ]);
    expect(unbound(graph)).toEqual([]);
  });

  it('names the required modules that are not installed', async () => {
    const graph = await graphOf({
      'go.mod': 'module app\nrequire (\nx.io/lib v1.0.0\nx.io/absent v1.0.0\n)',
      'main.go': 'package main\nimport (_ "fmt"; _ "x.io/lib"; _ "x.io/absent/sub"; _ "x.io/undeclared")',
      [`${CACHE}/x.io/lib@v1.0.0/lib.go`]: 'package lib',
    });
    expect(graph.entries.get('main.go').resolution.waiting).toEqual([['x.io/absent/sub', 1]]);
  });

  it('costs only the sites that need it when it is damaged or endless', async () => {
    const { graph } = await check(
      withLib(`
    //- LIB/good.go
    package lib
    type Model struct{}
    type Loop[T any] struct { *Loop[[]T] }
    func Same[T any](t T) T { return t }
    //- LIB/bad.go
    package lib
    func (m Model Save( {{{
    //- main.go
    package main
    import "x.io/lib"
    type User struct { lib.Model; «=name»Name string }
    func main(user User, loop lib.Loop[User]) { user.Save(); loop.Other(); _ = lib.Same(user).«name»Name }`),
    );
    expect(graph.files().map(({ path }) => path)).toEqual(['main.go']);
  });
});

describe('the version of a module', () => {
  const box = (field) => `package lib\ntype Box[T any] struct { ${field} T }\n`;
  const installed = {
    [`${CACHE}/x.io/lib@v1.9.0/lib.go`]: box('Nine'),
    [`${CACHE}/x.io/lib@v1.10.0/lib.go`]: box('Ten'),
    [`${CACHE}/x.io/lib@v2.0.0@y.io%2Ffork/lib.go`]: box('Fork'),
  };
  const uses = ['Nine', 'Ten', 'Fork'].map((field) => `var _ = box.${field}.${field}\n`).join('');
  const main = `package a\nimport "x.io/lib"\nvar box lib.Box[T]\ntype T struct { Nine, Ten, Fork int }\n${uses}`;
  const A = 'module a\nrequire x.io/lib v1.9.0\n';

  it.each([
    ['is the required one', {}, ['Nine']],
    ['is replaced', { 'a/go.mod': `${A}replace x.io/lib => y.io/fork v2.0.0` }, ['Fork']],
    [
      'is not replaced for another version',
      { 'a/go.mod': `${A}replace x.io/lib v1.0.0 => y.io/fork v2.0.0` },
      ['Nine'],
    ],
    ['is the highest of a workspace', { 'go.work': 'use (\n./a\n./b\n)' }, ['Ten']],
    ['is replaced by a workspace', { 'go.work': 'use ./a\nreplace x.io/lib => x.io/lib v1.10.0' }, ['Ten']],
    ['is no other than the required one', { 'a/go.mod': A.replace('1.9', '1.8') }, []],
    ['cannot lead out of the cache', { 'a/go.mod': A.replace('v1.9.0', 'v1/../../../../npm') }, []],
  ])('%s', async (_, change, expected) => {
    const files = {
      'a/go.mod': A,
      'b/go.mod': 'module b\nrequire x.io/lib v1.10.0',
      'a/a.go': main,
      ...installed,
      ...change,
    };
    const graph = await graphOf(files);
    const read = edges(graph, 'accesses-property').flatMap((edge) => / T\.(\w+)$/.exec(edge)?.[1] ?? []);
    expect(read).toEqual(expected);
  });

  it('is ordered as Go orders it', () => {
    const ordered = [
      'v0.0.0-20200101-abc',
      'v0.0.0-20210101-abc',
      'v1.2.0-rc.2',
      'v1.2.0-rc.10',
      'v1.2.0',
      'v1.10.0+incompatible',
    ];
    expect(ordered.toReversed().toSorted(compareVersions)).toEqual(ordered);
  });
});

it('cuts a file down to its declarations', () => {
  const text = [
    '//go:build linux',
    'package a // {',
    'type T struct { A interface { F() } `json:"{"` }',
    'func F(struct{}) rune { if x { _ = "}\\"}" }; /* } */ _ = `\n}`; return \'}\' }',
    'var V = []struct{ A int }{{1}}',
  ];
  expect(outline(text.join('\n')).split('\n')).toEqual([
    text[0],
    'package a  ',
    text[2],
    'func F(struct{}) rune {}',
    'var V = []struct{ A int }{}',
  ]);
});

describe('on the disk', () => {
  const LIB = 'package lib\nfunc Same[T any](t T) T { return t }\n';
  const APP = {
    'go.mod': 'module example.com/app\nrequire github.com/Acme/lib v1.0.0\n',
    'main.go':
      'package main\nimport "github.com/Acme/lib"\ntype User struct { Name string }\nvar _ = lib.Same(User{}).Name\n',
  };

  /** Returns a function that says whether `Name` is bound, in a graph that has to equal a clean build. */
  async function follow(repo) {
    const project = await open(repo);
    return async () => {
      const graph = await project.current();
      expect(exportOf(graph)).toEqual(exportOf(await project.rebuild()));
      expect(pathsOf(graph).filter((path) => path.endsWith('.go'))).toEqual(['main.go']);
      return unbound(graph).length === 0;
    };
  }

  it.each([
    ['GOMODCACHE', '', ''],
    ['GOPATH', '', 'pkg/mod/'],
    ['HOME', '', 'go/pkg/mod/'],
    ['GOENV', '/env', 'stored/'],
  ])('the cache is found by %s, and followed through an install, an upgrade and a removal', async (name, file, dir) => {
    const [repo, home] = [tempRepo(APP), tempRepo({})];
    onTestFinished(() => vi.unstubAllEnvs());
    for (const each of ['GOMODCACHE', 'GOPATH', 'GOENV', 'XDG_CONFIG_HOME']) vi.stubEnv(each, '');
    vi.stubEnv(name, home.root + file);
    home.write({ env: `GOMODCACHE=${home.path('stored')}\n` });
    const isBound = await follow(repo);
    expect(await isBound()).toBe(false);
    home.write({ [`${dir}github.com/!acme/lib@v1.0.0/lib.go`]: LIB });
    expect(await isBound()).toBe(true);
    repo.write({ 'go.mod': APP['go.mod'].replace('v1.0', 'v1.1') });
    expect(await isBound()).toBe(false);
    home.write({ [`${dir}github.com/!acme/lib@v1.1.0/lib.go`]: LIB });
    expect(await isBound()).toBe(true);
    fs.rmSync(home.path(`${dir}github.com`), { recursive: true });
    expect(await isBound()).toBe(false);
  });

  it('a vendor folder is read, and is not the repository’s', async () => {
    const repo = tempRepo(APP);
    const isBound = await follow(repo);
    expect(await isBound()).toBe(false);
    repo.write({
      'vendor/github.com/Acme/lib/lib.go': 'package lib\nimport "x.io/box"\nfunc Same[T any](t T) box.Of[T]\n',
      'vendor/x.io/box/box.go': 'package box\ntype Of[T any] = T\n',
    });
    expect(await isBound()).toBe(true);
    fs.rmSync(repo.path('vendor'), { recursive: true });
    expect(await isBound()).toBe(false);
  });

  it('other folders of that name are the repository’s', () => {
    const own = [
      'internal/vendor/vendor.go',
      'vendor/store/store.go',
      'vendor/socket.io/index.js',
      'my-vendor/a.com/a.go',
    ];
    expect(own.filter(isVendored)).toEqual([]);
  });
});
