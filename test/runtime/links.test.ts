import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { tempRepo } from '../support/process.ts';
import {
  brokenAtEachStage,
  commitIn,
  editedIn,
  following,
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

const posix = describe.skipIf(process.platform === 'win32');
const LEAVES = 'a symbolic link that leaves the root';

function linked(files, links) {
  const repo = repository(files);
  for (const [at, target] of Object.entries(links)) link(repo, at, target);
  commitIn(repo.root);
  return repo;
}

const sourcesIn = (graph) => graph.files().map(({ path }) => path);

/** The declaration, the user, the other files and the links. */
const LANGUAGES = {
  'a TypeScript folder': [
    ['shared/price.ts', PRICE],
    ['app/total.ts', userOf('./shared/price')],
    {},
    { 'app/shared': '../shared' },
  ],
  'a TypeScript file, by two links': [
    ['shared/price.ts', PRICE],
    ['app/total.ts', userOf('./price')],
    {},
    { 'app/price.ts': '../via/price.ts', via: 'shared' },
  ],
  'a Python package': [
    ['shared/money.py', 'def price():\n    return 1\n'],
    ['app/total.py', 'from app.common.money import price\nprice()\n'],
    { 'app/__init__.py': '', 'shared/__init__.py': '' },
    { 'app/common': '../shared' },
  ],
  'a Python module': [
    ['shared/money.py', 'def price():\n    return 1\n'],
    ['app/total.py', 'from .money import price\nprice()\n'],
    { 'app/__init__.py': '' },
    { 'app/money.py': '../shared/money.py' },
  ],
  'a Go package': [
    ['shared/money.go', 'package money\n\nfunc Price() int { return 1 }\n'],
    ['total.go', 'package main\n\nimport "shop/money"\n\nvar total = money.Price()\n'],
    { 'go.mod': 'module shop\n' },
    { money: 'shared' },
  ],
  'a Go file': [
    ['shared/money.go', 'package main\n\nfunc price() int { return 1 }\n'],
    ['app/total.go', 'package main\n\nvar total = price()\n'],
    { 'go.mod': 'module shop\n' },
    { 'app/money.go': '../shared/money.go' },
  ],
  'a Go file that uses the package of its link': [
    ['app/money.go', 'package main\n\nfunc price() int { return 1 }\n'],
    ['shared/total.go', 'package main\n\nvar total = price()\n'],
    { 'go.mod': 'module shop\n' },
    { 'app/total.go': '../shared/total.go' },
  ],
  'a folder of C headers': [
    ['shared/money.h', 'static int price(void) { return 1; }\n'],
    ['app/total.c', '#include <shop/money.h>\nint total(void) { return price(); }\n'],
    {},
    { 'include/shop': '../shared' },
  ],
  'a Rust module': [
    ['shared/money.rs', 'pub fn price() -> i32 { 1 }\n'],
    ['src/lib.rs', 'mod money;\npub fn total() -> i32 { money::price() }\n'],
    { 'Cargo.toml': '[package]\nname = "shop"\n' },
    { 'src/money.rs': '../shared/money.rs' },
  ],
};

posix('a link inside the root', () => {
  it.each(Object.keys(LANGUAGES))('leads to %s, which is indexed once', async (name) => {
    const [[home, text], [user, use], others, links] = LANGUAGES[name];
    const repo = linked({ [home]: text, [user]: use, ...others }, links);
    const project = await following(repo);
    expect(sourcesIn(await project.current()).filter((file) => !(file in others))).toEqual([home, user].toSorted());
    repo.write({ [home]: text.replace('rice', 'ayment') });
    expect(await brokenAtEachStage(project)).toEqual([user]);
  });

  it('breaks its users when it is pointed elsewhere or removed', async () => {
    const files = { 'one/price.ts': PRICE, 'two/price.ts': RENAMED, 'total.ts': userOf('./now/price') };
    const repo = linked(files, { now: 'one' });
    const project = await following(repo);
    link(repo, 'now', 'two');
    expect(await brokenAtEachStage(project)).toEqual(['total.ts']);
    repo.git('reset', '-q', '--hard', 'HEAD~1');
    expect(usersIn(await project.current(), 'one/price.ts')).toEqual(['total.ts']);
    fs.unlinkSync(repo.path('now'));
    expect(await brokenAtEachStage(project)).toEqual(['total.ts']);
  });

  it('may be absolute, dangling, or part of a cycle', async () => {
    const files = { 'lib/price.ts': PRICE, 'a.ts': userOf('./lib/up/lib/up/whole/price'), 'b.ts': userOf('./x/price') };
    const repo = linked(files, { 'lib/up': '..', x: 'y', y: 'x', z: 'z/z', 'lost.ts': 'nowhere.ts' });
    link(repo, 'whole', repo.path('lib'));
    const graph = await (await open(repo)).current();
    expect(sourcesIn(graph)).toEqual(['a.ts', 'b.ts', 'lib/price.ts']);
    expect([usersIn(graph, 'lib/price.ts'), skippedIn(graph)]).toEqual([['a.ts'], {}]);
  });

  it('gives a config whose paths start at the link', async () => {
    const config = (dir) => JSON.stringify({ compilerOptions: { paths: { '@/*': [`./${dir}/*`] } } });
    const files = {
      'configs/tsconfig.json': config('src'),
      'app/src/price.ts': PRICE,
      'app/total.ts': userOf('@/price'),
    };
    const repo = linked(files, { 'app/tsconfig.json': '../configs/tsconfig.json' });
    const project = await following(repo);
    repo.write({ 'configs/tsconfig.json': config('lib') });
    expect(await brokenAtEachStage(project)).toEqual(['app/total.ts']);
  });

  it('gives the compilation database of an ignored build folder', async () => {
    const header = 'static int price(void) { return 1; }\n';
    const source = '#include "money.h"\nint total(void) { return price(); }\n';
    const repo = linked(
      { '.gitignore': 'out', 'one/money.h': header, 'two/money.h': header, 'src/a.c': source },
      { build: 'out' },
    );
    const command = { directory: repo.root, file: 'src/a.c', arguments: ['cc', '-Itwo', 'src/a.c'] };
    repo.write({ 'out/compile_commands.json': JSON.stringify([command]) });
    const { entries } = await (await open(repo)).current();
    const called = entries
      .get('src/a.c')
      .edges()
      .filter(({ kind }) => kind === 'calls');
    expect(called.map(({ to }) => to.split('::')[0])).toEqual(['two/money.h']);
  });

  it('puts an unsaved buffer in the place of the real file', async () => {
    const repo = linked({ 'shared/price.ts': PRICE, 'total.ts': userOf('./lib/price') }, { lib: 'shared' });
    const overlay = (await open(repo)).openOverlay();
    overlay.setBuffer('lib/price.ts', RENAMED);
    const graph = await overlay.current();
    expect(sourcesIn(graph)).toEqual(['shared/price.ts', 'total.ts']);
    expect(graph.file('shared/price.ts').facts.readText()).toBe(RENAMED);
  });

  it('is no ignore file, as for git', async () => {
    const repo = linked({ 'rules.ts': 'new.ts' }, { '.gitignore': 'rules.ts' });
    repo.write({ 'new.ts': '' });
    expect(pathsOf(await (await open(repo)).current())).toEqual(['new.ts', 'rules.ts']);
  });
});

posix('a link that leaves the root', () => {
  const away = () => tempRepo({ 'total.ts': userOf('./price'), 'logo.png': '', 'notes.md': '' });

  it('is not followed, and is a blind spot on every side if it could hide code', async () => {
    const { root } = away();
    const links = {
      lib: root,
      'total.ts': `${root}/total.ts`,
      'logo.png': `${root}/logo.png`,
      result: `${root}/nothing`,
    };
    const repo = linked({ 'price.ts': PRICE }, links);
    const project = await open(repo);
    const skipped = { lib: LEAVES, 'total.ts': LEAVES };
    for (const revisions of [{}, { staged: true }, { head: 'HEAD' }]) {
      expect(await skippedOnBothSides(project, revisions)).toEqual([skipped, skipped]);
      expect(await editedIn(project, revisions)).toEqual([]);
    }
    expect(await usagesIn(repo, 'price')).toEqual({ files: [], complete: false });
  });

  it('is left out if it stands for an ignored folder', async () => {
    const repo = repository({ '.gitignore': 'venv/', 'price.ts': PRICE });
    link(repo, 'tools/venv', away().root);
    const project = await following(repo);
    expect(pathsOf(await project.current())).toEqual(['price.ts']);
    repo.write({ tools: undefined });
    expect(pathsOf(await project.current())).toEqual(['price.ts']);
  });

  it('becomes a blind spot when a folder appears behind it', async () => {
    const other = away();
    const repo = linked({ 'price.ts': PRICE }, { lib: other.path('later'), old: other.path('later') });
    fs.unlinkSync(repo.path('old'));
    const project = await following(repo);
    expect(await skippedOnBothSides(project)).toEqual([{}, {}]);
    other.write({ 'later/a.ts': '' });
    expect(await skippedOnBothSides(project)).toEqual([{ lib: LEAVES, old: LEAVES }, { lib: LEAVES }]);
  });
});
