// Virtual environments as they lie on a disk.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { open } from '../../runtime/support.ts';
import { dump } from '../../support/graph.ts';
import { tempRepo } from '../../support/process.ts';

const SITE = '.venv/lib/python3.12/site-packages';
const FILES = {
  '.gitignore': '*env*\n',
  'own.py': 'class A:\n    def run(self): ...\nclass B:\n    def run(self): ...\n',
  'main.py': 'import lib, own\nlib.pick(own.A(), own.B()).run()\n',
};
const picking = (result) => `def pick[A, B](a: A, b: B) -> ${result}: ...\n`;
const installed = (environment, site, result) => ({
  [`${environment}/pyvenv.cfg`]: '',
  [`${environment}/${site}/site-packages/lib/__init__.py`]: picking(result),
});

const calledIn = (graph, file = 'main.py') =>
  graph.edgesIn(file).flatMap(({ to }) => (graph.symbol(to)?.name === 'run' ? graph.symbol(to).qualifiedName : []));
const graphIn = async (repo) => (await open(repo)).current();
const waitingIn = (graph) => [...graph.entries.get('main.py').resolution.waiting].map(([name]) => name).toSorted();

describe('a virtual environment', () => {
  it.each([
    ['.venv', 'lib/python3.12'],
    ['venv', 'Lib'],
    ['env-pypy', 'lib/pypy3.10'],
  ])('is found in %s/%s', async (environment, site) => {
    const repo = tempRepo({ ...FILES, ...installed(environment, site, 'A') });
    expect(calledIn(await graphIn(repo))).toEqual(['A.run']);
  });

  it('is `.venv` before any other, with the newest Python in it', async () => {
    const others = { ...installed('.env', 'Lib', 'B'), ...installed('.venv', 'lib/python3.9', 'B') };
    const repo = tempRepo({ ...FILES, ...others, ...installed('.venv', 'lib/python3.12', 'A') });
    expect(calledIn(await graphIn(repo))).toEqual(['A.run']);
  });

  it('is not one that only the shell names, until it is linked', async () => {
    const elsewhere = path.join(tempRepo(installed('kept', 'Lib', 'A')).root, 'kept');
    vi.stubEnv('VIRTUAL_ENV', elsewhere);
    onTestFinished(() => vi.unstubAllEnvs());
    const repo = tempRepo({ ...FILES, 'venv/Lib/site-packages/lib.py': picking('B') });
    const project = await open(repo);
    expect(calledIn(await project.current())).toEqual([]);
    fs.symlinkSync(elsewhere, path.join(repo.root, '.venv'), 'junction');
    expect(calledIn(await project.current())).toEqual(['A.run']);
  });

  it('gives the graph of a clean build after each install, upgrade and removal', async () => {
    const repo = tempRepo(FILES);
    const project = await open(repo);
    const remove = (dir) => fs.rmSync(path.join(repo.root, dir), { recursive: true });
    const expectCalls = async (calls) => {
      const graph = await project.current();
      expect(calledIn(graph)).toEqual(calls);
      expect(dump(graph)).toEqual(dump(await graphIn({ ...repo, cacheDir: tempRepo({}).cacheDir })));
    };
    await expectCalls([]);
    repo.write(installed('.venv', 'lib/python3.12', 'A'));
    await expectCalls(['A.run']);
    remove(`${SITE}/lib`);
    repo.write({ [`${SITE}/lib/__init__.py`]: picking('B'), [`${SITE}/lib-2.dist-info/RECORD`]: '' });
    await expectCalls(['B.run']);
    repo.write({ [`${SITE}/lib-stubs/__init__.pyi`]: picking('A') });
    await expectCalls(['A.run']);
    remove('.venv');
    await expectCalls([]);
  });

  it('reads no package that nothing imports', async () => {
    const repo = tempRepo({ ...FILES, ...installed('.venv', 'lib/python3.12', 'A'), [`${SITE}/idle/__init__.py`]: '' });
    const loaded = [...(await graphIn(repo)).installed.keys()];
    expect(loaded.filter((each) => /\/(lib|idle)\/./.test(each))).toEqual([
      '<installed>/python/site-packages/lib/__init__.py',
    ]);
  });

  it.each([
    ['_shop.pth', (dir) => `# A comment\nimport sys\n${dir}\n`],
    [
      '__editable___shop_finder.py',
      (dir) => `MAPPING: dict[str, str] = {'shop': '${dir.replaceAll('\\', '\\\\')}/shop'}\n`,
    ],
  ])('leads back into the repository through %s', async (name, textFor) => {
    const repo = tempRepo({
      '.gitignore': '.venv\n',
      '.venv/pyvenv.cfg': '',
      'odd/place/shop/__init__.py': 'def run(): ...\n',
      'main.py': 'import shop\nshop.run()\n',
    });
    repo.write({ [`${SITE}/${name}`]: textFor(path.join(repo.root, 'odd/place')) });
    expect(calledIn(await graphIn(repo))).toEqual(['run']);
  });
});

it('counts the sites that wait for a declared package', async () => {
  const repo = tempRepo({
    '.gitignore': '.venv\n',
    'requirements.txt': '# redis\n-r more.txt\nPyYAML==6.0\nlib>=1\n',
    'pyproject.toml':
      '[project]\ndependencies = ["python-dateutil"]\n[tool.poetry.group.dev.dependencies]\nrich = "1"\n',
    'main.py': 'import yaml, lib, dateutil, rich, redis\n',
  });
  const project = await open(repo);
  expect(waitingIn(await project.current())).toEqual(['dateutil', 'lib', 'rich', 'yaml']);
  repo.write({ ...installed('.venv', 'lib/python3.12', 'A'), 'requirements.txt': 'lib\nredis\n' });
  expect(waitingIn(await project.current())).toEqual(['dateutil', 'redis', 'rich']);
});
