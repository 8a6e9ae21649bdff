// What test runners start and load with no site to show it.
import { describe, expect, it } from 'vitest';
import { select } from './support.ts';

const BUMP = ['1', '2'];
const CASE = "it('a', () => {});\n";

describe('a set-up file', () => {
  const FILES = {
    'web/seed.ts': 'export const seed = () => 1;\n',
    'web/tools/prepare.ts': "import { seed } from '../seed';\nexport default function () { seed(); }\n",
    'web/a.test.ts': CASE,
    'api/b.test.ts': CASE,
  };

  it.each([
    ['vite.config.ts', "export default { test: { globalSetup: './tools/prepare' } };"],
    ['jest.config.js', "module.exports = { setupFiles: ['dotenv/config', '<rootDir>/tools/prepare.ts'] };"],
    ['package.json', '{ "jest": { "globalSetup": "./tools/prepare.js" } }'],
    ['.mocharc.json', '{ "require": ["tools/prepare.ts"] }'],
  ])('that %s names runs for the tests below it', async (name, text) => {
    expect(await select({ ...FILES, [`web/${name}`]: text }, { 'web/seed.ts': BUMP })).toEqual([
      ['web/a.test.ts'],
      true,
    ]);
  });

  it('leaves a doubt when its path is put together', async () => {
    const config = "const file = join(dir, 'tools', 'prepare.ts');\nexport default { test: { setupFiles: [file] } };";
    expect(await select({ ...FILES, 'web/vitest.config.ts': config }, { 'web/seed.ts': BUMP })).toEqual([
      ['api/b.test.ts', 'web/a.test.ts'],
      false,
    ]);
  });
});

describe('a manual mock', () => {
  const FILES = {
    'src/clock.ts': 'export const now = () => 0;\n',
    'src/__mocks__/clock.ts': 'export const now = () => 1;\n',
    'src/__mocks__/spare.ts': 'export const now = () => 1;\n',
    '__mocks__/axios.ts': 'export const get = () => 1;\n',
    'src/api.ts': "import { get } from 'axios';\nexport const load = () => get();\n",
    'src/api.test.ts': "import { load } from './api';\nit('a', () => load());\n",
    'src/asks.test.ts': `vi.mock('./clock.js');\n${CASE}`,
    'src/aliased.test.ts': `jest.mock('@/clock');\n${CASE}`,
    'src/factory.test.ts': `vi.mock('./clock', () => ({}));\n${CASE}`,
    'lib/namesake.test.ts': `vi.mock('./clock');\n${CASE}`,
  };

  it.each([
    ['src/__mocks__/clock.ts', ['src/aliased.test.ts', 'src/asks.test.ts']],
    ['__mocks__/axios.ts', ['src/api.test.ts']],
  ])('%s selects its users', async (path, files) => {
    expect((await select(FILES, { [path]: BUMP }))[0]).toEqual(files);
  });

  it('with no known user selects every test', async () => {
    const [files, complete] = await select(FILES, { 'src/__mocks__/spare.ts': BUMP });
    expect([files.length, complete]).toEqual([5, false]);
  });
});

describe('a test that is run from elsewhere', () => {
  it.each([
    [
      'a default method',
      {
        'src/main/java/Tax.java': 'class Tax { static int rate() { return 1; } }',
        'src/test/java/Contract.java': 'interface Contract { @Test default void rates() { Tax.rate(); } }',
        'src/test/java/Base.java': 'abstract class Base implements Contract {}',
        'src/test/java/HeapTest.java': 'class HeapTest extends Base { @Test void own() {} }',
      },
      ['src/test/java/Base.java', 'src/test/java/Contract.java', 'src/test/java/HeapTest.java'],
    ],
    [
      'a mixin',
      {
        'tax.py': 'def rate(): return 1\n',
        'checks.py': 'from tax import rate\nclass Rated:\n    def test_rate(self): rate()\n',
        'test_heap.py': 'from checks import Rated\nclass TestHeap(Rated): pass\ndef test_own(): pass\n',
        'test_other.py': 'def test_own(): pass\n',
      },
      ['test_heap.py'],
    ],
    [
      'a function that declares cases',
      {
        'tax.ts': 'export const rate = () => 1;\n',
        'test/shared.ts': "import { rate } from '../tax';\nexport function rates() { it('r', () => rate()); }\n",
        'heap.test.ts': `import { rates } from './test/shared';\ndescribe('heap', () => { rates(); });\n${CASE}`,
        'other.test.ts': CASE,
      },
      ['heap.test.ts', 'test/shared.ts'],
    ],
  ])('in %s selects the file that runs it', async (_, files, wanted) => {
    expect(await select(files, { [Object.keys(files)[0]]: BUMP })).toEqual([wanted, true]);
  });

  it('is selected by the set-up of a class that only inherits tests', async () => {
    const files = {
      'tax.py': 'def rate(): return 1\n',
      'tests/base.py': 'from unittest import TestCase\nclass Base(TestCase):\n    def test_a(self): pass\n',
      'tests/test_heap.py': `from tax import rate\nfrom tests.base import Base
class HeapTest(Base):\n    def setUp(self): rate()\ndef test_own(): pass\n`,
    };
    expect((await select(files, { 'tax.py': BUMP }))[0]).toEqual(['tests/test_heap.py']);
  });
});

describe('a fixture', () => {
  const FILES = {
    'conftest.py': 'import pytest\n@pytest.fixture\ndef port(): return 1\n',
    'test_plain.py': 'def test_a(port): pass\n',
    'test_other.py': 'def test_a(): pass\n',
  };

  it.each([
    'def test_a(request): request.getfixturevalue("port")',
    'import pytest\npytestmark = pytest.mark.usefixtures("port")\ndef test_a(): pass',
    'import pytest\n@pytest.mark.parametrize("name", ["port"])\ndef test_a(request, name): request.getfixturevalue(name)',
  ])('is asked for by name in %j', async (text) => {
    const [files] = await select({ ...FILES, 'test_named.py': `${text}\n` }, { 'conftest.py': BUMP });
    expect(files.toSorted()).toEqual(['test_named.py', 'test_plain.py']);
  });

  it('overrides what another fixture asks for', async () => {
    const files = {
      'conftest.py': 'import pytest\n@pytest.fixture\ndef port(): pass\n@pytest.fixture\ndef url(port): pass\n',
      'tls/conftest.py': 'import pytest\n@pytest.fixture\ndef port(): return 1\n',
      'tls/test_port.py': 'def test_a(port): pass\n',
      'tls/test_url.py': 'def test_a(url): pass\n',
      'test_url.py': 'def test_a(url): pass\n',
    };
    expect((await select(files, { 'tls/conftest.py': BUMP }))[0]).toEqual(['tls/test_port.py', 'tls/test_url.py']);
  });
});

describe("a runner's own patterns", () => {
  const FILES = {
    'money.py': 'def price(): return 1\ndef tax(): return 3\ndef fee(): return 5\n',
    'conftest.py': `import pytest, money\n@pytest.fixture\ndef rate(): return money.tax()
@pytest.fixture(autouse=True)\ndef paid(): money.fee()\n`,
    'checks/check_money.py': 'from money import price\ndef should_cost(rate): price()\n',
    'checks/check_other.py': 'def should_pass(): pass\n',
  };

  it.each([
    ['pytest.ini', '[pytest]\r\npython_files =\r\n  spec_*.py\r\n  check_*.py\r\npython_functions = should\r\n'],
    [
      'pyproject.toml',
      '[tool.pytest.ini_options]\npython_files = [\n  "check_*.py", # own\n]\npython_functions = "should_*"\n',
    ],
  ])('in %s make tests, which have their fixtures', async (name, text) => {
    const selected = async (edit) => (await select({ ...FILES, [name]: text }, { 'money.py': edit }))[0];
    expect(await selected(BUMP)).toEqual(['checks/check_money.py']);
    expect(await selected(['3', '4'])).toEqual(['checks/check_money.py']);
    expect(await selected(['5', '6'])).toEqual(['checks/check_money.py', 'checks/check_other.py']);
  });

  it('make a test of a script with no case of its own', async () => {
    const files = {
      'vitest.config.ts':
        "export default { test: { include: ['**/*.check.ts'], coverage: { include: ['**/*.ts'] } } };",
      'tax.ts': 'export const rate = () => 1;\n',
      'main.ts': "import { rate } from './tax';\nrate();\n",
      'tax.check.ts': "import { rate } from './tax';\nimport { holds } from 'laws';\nholds(rate);\n",
    };
    expect((await select(files, { 'tax.ts': BUMP }))[0]).toEqual(['tax.check.ts']);
  });
});

describe('data', () => {
  const FILES = {
    'src/a.test.ts': CASE,
    'src/b.test.ts': CASE,
    'src/__snapshots__/a.test.ts.snap': '1',
    'tests/test_a.py': 'def test_a(): pass\n',
    'tests/__snapshots__/test_a.ambr': '1',
    'go.mod': 'module site\n',
    'web/web.go': 'package web\nimport "embed"\n//go:embed all:static "a b/*.md"\nvar Files embed.FS\n',
    'web/static/css/site.css': '1',
    'web/a b/help.md': '1',
    'web/notes.md': '1',
    'web/web_test.go': 'package web\nimport "testing"\nfunc TestFiles(t *testing.T) { _ = Files }\n',
  };

  it.each([
    ['src/__snapshots__/a.test.ts.snap', ['src/a.test.ts']],
    ['tests/__snapshots__/test_a.ambr', ['tests/test_a.py']],
    ['web/static/css/site.css', ['web/web_test.go']],
    ['web/a b/help.md', ['web/web_test.go']],
    ['web/notes.md', []],
  ])('in %s selects what reads it', async (path, files) => {
    expect(await select(FILES, { [path]: '2' })).toEqual([files, true]);
  });
});

describe('an example in documentation', () => {
  const CRATE = {
    'Cargo.toml': '[package]\nname = "tax"\n',
    'src/lib.rs':
      '/// ```\n/// assert!(tax::rate() > 0);\n/// ```\npub fn rate() -> u8 { base() }\nfn base() -> u8 { 1 }\npub fn fee() -> u8 { 3 }\n',
  };

  it.each([
    [BUMP, ['src/lib.rs'], false],
    [['> 0', '> 5'], ['src/lib.rs'], true],
    [['3', '4'], [], true],
  ])('is selected or not by %j', async (edit, files, complete) => {
    expect(await select(CRATE, { 'src/lib.rs': edit })).toEqual([files, complete]);
  });

  it('counts only where it is run', async () => {
    const files = { 'tax.py': 'def rate():\n    """\n    >>> rate() > 0\n    True\n    """\n    return 1\n' };
    expect(await select(files, { 'tax.py': BUMP })).toEqual([[], true]);
    const config = { 'pytest.ini': '[pytest]\naddopts = -q --doctest-modules\n' };
    expect(await select({ ...files, ...config }, { 'tax.py': BUMP })).toEqual([['tax.py'], false]);
  });
});

it("does not lead from a type's users to a test file that augments it", async () => {
  const files = {
    'wall.ts': 'export const paint = () => 1;\n',
    'crate.ts': 'export interface Extras {}\nexport const weigh = (extras?: Extras) => extras;\n',
    'wall.test.ts': `import { paint } from './wall';\ndeclare module './crate' { interface Extras { a?: string } }\npaint();\n${CASE}`,
    'crate.test.ts': "import { weigh } from './crate';\nit('b', () => weigh());\n",
  };
  expect(await select(files, { 'wall.ts': BUMP })).toEqual([['wall.test.ts'], true]);
});

it.each([
  [
    'tests/test_cli.py',
    {
      'tax/rate.py': 'def rate(): return 1\n',
      'tax/__main__.py': 'from tax.rate import rate\nprint(rate())\n',
      'tests/test_cli.py': 'import subprocess, sys\ndef test_a(): subprocess.run([sys.executable, "-m", "tax"])\n',
      'tests/test_other.py': 'def test_a(): pass\n',
    },
  ],
  [
    'tests/cli.rs',
    {
      'src/main.rs': 'fn rate() -> u8 { 1 }\nfn main() { rate(); }\n',
      'Cargo.toml': '[package]\nname = "tax"\n',
      'tests/cli.rs': '#[test]\nfn runs() { env!("CARGO_BIN_EXE_tax"); }\n',
      'tests/other.rs': '#[test]\nfn other() {}\n',
    },
  ],
])('may reach a program from %s, which starts one', async (test, files) => {
  expect(await select(files, { [Object.keys(files)[0]]: BUMP })).toEqual([[test], false]);
});

it("follows super into a class's next base", async () => {
  const files = {
    'cache.py': 'class Cached:\n    def __init__(self): self.size = 1\n    def close(self): return 3\n',
    'app.py': 'class App:\n    def __init__(self): super().__init__()\n    def close(self):\n        super().close()\n',
    'test_app.py':
      'from app import App\nfrom cache import Cached\nclass Both(App, Cached): pass\ndef test_a(): Both().close()\n',
    'test_other.py': 'def test_a(): pass\n',
  };
  for (const edit of [BUMP, ['3', '4']])
    expect((await select(files, { 'cache.py': edit }))[0]).toEqual(['test_app.py']);
});

it.each([
  ['serve', [], true],
  ['test-data', ['test_other.py'], false],
])('takes a script under the task %s for what it is', async (task, files, complete) => {
  const project = {
    'tools/start.py': 'print(1)\n',
    Makefile: `${task}:\n\tpython tools/start.py\n`,
    'test_other.py': 'def test_a(): pass\n',
  };
  expect(await select(project, { 'tools/start.py': BUMP })).toEqual([files, complete]);
});

describe('code that runs before a test', () => {
  const FILES = {
    'tax.py': 'def rate(wrapped=None): return 1\n',
    'test_other.py': 'def test_a(): pass\n',
    'test_shop.py': 'from shop.cart import total\ndef test_a(): total()\n',
    'shop/cart.py': 'def total(): pass\n',
    'shop/__init__.py': '',
  };

  it.each([
    ['a decorator', 'shop/cart.py', 'def total(): pass\n@rate\ndef other(): pass'],
    ["a class's body", 'shop/cart.py', 'def total(): pass\nclass Other:\n    vat = rate()'],
    ["a package's own file", 'shop/__init__.py', 'rate()'],
    [
      'a set-up method with a class in it',
      'test_shop.py',
      'class TestShop:\n    def setup_method(self):\n        class Fake: pass\n        rate()\n    def test_a(self): pass',
    ],
  ])('is found in %s', async (_, path, text) => {
    const files = { ...FILES, [path]: `from tax import rate\n${text}\n` };
    expect(await select(files, { 'tax.py': BUMP })).toEqual([['test_shop.py'], true]);
  });
});
