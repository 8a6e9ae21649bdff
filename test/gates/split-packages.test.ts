// A package or a namespace that the repository shares with a dependency.
import { describe, expect, it } from 'vitest';
import { diffOf } from './support.ts';
import { graphOf } from '../support/graph.ts';

const brokenBy = async (files, edits) =>
  (await diffOf(files, edits)).broken.map(({ file, line, cause }) => `${file}:${line} ${cause}`);

const SITE = '<installed>/python/site-packages';
const PKGUTIL = { 'corp/__init__.py': '__path__ = __import__("pkgutil").extend_path(__path__, __name__)\n' };
const DECLARED = { '<installed>/python/declared-packages/corp_cloud': '' };
const INSTALLED = {
  [`${SITE}/corp/cloud/__init__.py`]: '',
  [`${SITE}/corp/cloud/models.py`]: 'from corp.cloud.base import Base\nclass Box(Base): ...\n',
  [`${SITE}/corp/cloud/base.py`]: 'from corp.shop.models import Cart\nclass Base:\n    cart: Cart\n',
};
const SHOP = {
  'pyproject.toml': '',
  'corp/version.py': '',
  'corp/shop/__init__.py': '',
  'corp/shop/models.py': 'class Cart: ...\n',
  'corp/shop/use.py': 'from corp.shop import models\n',
};
const USE = 'corp/shop/use.py';

describe.each([
  ['by pkgutil', PKGUTIL],
  ['by pkg_resources', { 'corp/__init__.py': "__import__('pkg_resources').declare_namespace(__name__)\n" }],
  ['by pkgutil with what is installed', { ...PKGUTIL, ...INSTALLED }],
  ['with what is installed', INSTALLED],
  ['with what is declared', DECLARED],
])('a Python package that is shared %s', (_, sharing) => {
  const files = { ...SHOP, ...sharing };

  it.each([
    'from corp.shop import models\nfrom corp.cloud import models as theirs\n',
    'from corp.cloud import models\n',
    'from corp import cloud\n',
  ])('may have more: %s', async (text) => expect(await brokenBy(files, { [USE]: text })).toEqual([]));

  it('still loses its own modules', async () => {
    expect(await brokenBy(files, { 'corp/shop/models.py': undefined })).toEqual([`${USE}:1 removed`]);
    expect(await brokenBy(files, { [USE]: 'from corp.shop.nowhere import models\n' })).toEqual([
      `${USE}:1 unreachable`,
    ]);
  });
});

it('a shared Python package leads to what is installed in it, and to its parts in other projects', async () => {
  const graph = await graphOf({
    ...SHOP,
    ...PKGUTIL,
    ...INSTALLED,
    'till/pyproject.toml': '',
    'till/corp/__init__.py': PKGUTIL['corp/__init__.py'],
    'till/corp/till.py': 'def ring(): ...\n',
    'corp/shop/models.py': 'class Cart:\n    def total(self): ...\n',
    [USE]: 'from corp.cloud.models import Box\nfrom corp import till\nBox().cart.total()\ntill.ring()\n',
  });
  const called = graph.edgesIn(USE).flatMap(({ kind, to }) => (kind === 'calls' ? graph.symbol(to).name : []));
  expect(called).toEqual(expect.arrayContaining(['total', 'ring']));
});

it('an import beside one of the same name is not taken for that one', async () => {
  const added = { [USE]: `${SHOP[USE]}from corp.cloud import models as theirs\n` };
  expect(await brokenBy({ ...SHOP, 'corp/__init__.py': '' }, added)).toEqual([]);
});

it.each([
  [
    'Java',
    { 'corp/shop/Cart.java': 'package corp.shop;\npublic class Cart {}\n' },
    'corp/till/Till.java',
    'package corp.till;\nimport corp.shop.Cart;\nclass Till { Cart cart; }\n',
    [
      'class Till {',
      'import corp.shop.Box;\nimport static corp.shop.Box.empty;\nimport static corp.shop.Bins.*;\nclass Till { Box a = Box.of(1), b = empty(), c = bin();',
    ],
  ],
  [
    'Kotlin',
    { 'corp/shop/Cart.kt': 'package corp.shop\nclass Cart\n' },
    'corp/till/Till.kt',
    'package corp.till\nimport corp.shop.Cart\nclass Till { val cart = Cart() }\n',
    ['class Till {', 'import corp.shop.Box\nimport corp.shop.boxOf\nclass Till { val box: Box = boxOf(1);'],
  ],
  [
    'C#',
    { 'Cart.cs': 'namespace Corp.Shop;\npublic class Cart {}\n' },
    'Till.cs',
    'using Corp.Shop;\nclass Till { Cart cart; }\n',
    ['class Till {', 'using Corp.Shop.Cloud;\nclass Till : Corp.Shop.Bin { Box box = new Box();'],
  ],
])('%s code may use a type that a dependency adds to a package of the repository', async (_, files, path, text, edit) =>
  expect(await brokenBy({ ...files, [path]: text }, { [path]: edit })).toEqual([]),
);

it.each([
  ['Corp\\', 'Corp\\Cloud\\Box', []],
  ['Corp\\Cloud\\', 'Corp\\Cloud\\Box', []],
  ['Corp\\', 'Corp\\Shop\\Box', ['src/use.php:2 undefined']],
  ['Corp\\Cloud\\Shop\\', 'Corp\\Cloud\\Shop\\Box', ['src/use.php:2 undefined']],
])(
  'where PHP loads %s from the repository and corp/cloud is not installed, a new %s breaks %j',
  async (prefix, name, sites) => {
    const manifest = JSON.stringify({ require: { 'corp/cloud': '*' }, autoload: { 'psr-4': { [prefix]: 'src' } } });
    expect(await brokenBy({ 'composer.json': manifest }, { 'src/use.php': `<?php\nnew \\${name}();\n` })).toEqual(
      sites,
    );
  },
);
