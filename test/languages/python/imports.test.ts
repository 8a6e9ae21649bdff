import { describe, expect, it } from 'vitest';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { check } from '../../support/fixture.ts';
import { dump, graphOf } from '../../support/graph.ts';
import { unboundOf } from './helpers.ts';

describe('imports', () => {
  it('are absolute, relative, aliased and local to a function', async () => {
    const { graph } = await check(`
      //- shop/__init__.py
      from . import models
      from .models import «User»User as «User»Customer
      //- shop/models.py
      class «=User»User: ...
      //- shop/api/__init__.py
      //- shop/api/views.py
      import shop.models
      import shop.models as m
      from .. import «User»Customer, models
      from ..models import «User»User
      a = shop.models.«User»User(), m.«User»User, models.«User»User, «User»Customer()
      def late():
          from shop import «User»Customer as «User»Buyer
          return «User»Buyer()
      def other(Buyer, User): return Buyer, User
    `);
    expect(unboundOf(graph)).toEqual([]);
  });

  it('with a star take `__all__`, or else the public names', () =>
    check(`
      //- lib/__init__.py
      from .listed import *
      from .open import *
      //- lib/listed.py
      __all__ = ["«a»a"]
      __all__ += ["«b»_b"]
      __all__.append("«c»c")
      def «=a»a(): ...
      def «=b»_b(): ...
      def «=c»c(): ...
      def «=hidden»hidden(): ...
      //- lib/open.py
      from lib import *
      def «=shown»shown(): ...
      def «=private»_private(): ...
      //- main.py
      from lib import *
      from lib.listed import *
      «a»a(), «b»_b(), «c»c(), «shown»shown(), «?»hidden(), «?»_private()
    `));

  it("find `src` layouts, configured roots and other projects, but a project's own package first", () =>
    check(`
      //- libs/core/pyproject.toml
      [tool.setuptools.packages.find]
      where = ["python"]
      //- libs/core/python/core/__init__.py
      def «=core»run(): ...
      //- services/a/pyproject.toml
      //- services/a/src/app/__init__.py
      def «=a»start(): ...
      //- services/a/tests/test_app.py
      import app, core
      app.«a»start(), core.«core»run()
      //- services/b/setup.py
      //- services/b/app/__init__.py
      def «=b»start(): ...
      //- services/b/main.py
      from app import «b»start
      //- tools/which.py
      from «?»app import «?»start
    `));

  it('find namespace packages, also across projects', () =>
    check(`
      //- one/pyproject.toml
      //- one/acme/billing/tax.py
      def «=rate»rate(): ...
      //- two/pyproject.toml
      //- two/acme/web/views.py
      import acme.billing.tax
      from acme.billing import tax
      from . import forms
      acme.billing.tax.«rate»rate(), tax.«rate»rate(), forms.«Form»Form
      //- two/acme/web/forms.py
      class «=Form»Form: ...
    `));

  it('find the modules beside a script, and never those beside a module of a package', () =>
    check(`
      //- scripts/helpers.py
      def «=tidy»tidy(): ...
      //- scripts/run.py
      from helpers import «tidy»tidy
      //- app/__init__.py
      //- app/json.py
      def «=loads»loads(): ...
      //- app/redis.py
      class «=Redis»Redis: ...
      //- app/cache.py
      import json
      from redis import Redis
      json.loads(Redis())
    `));

  it('bind to each alternative of a fallback', () =>
    check(`
      //- fast.py
      def «=fast»parse(): ...
      //- slow.py
      def «=slow»parse(): ...
      //- main.py
      try:
          from fast import «fast»parse
      except ImportError:
          from slow import «slow»parse
      «fast,slow»parse()
    `));

  it('take types from a stub and lead to its source', () =>
    check(`
      //- db.py
      class «=Row»Row:
          def «=save»save(self): ...
      def «=fetch»fetch(): return «?»magic()
      def «=extra»extra(): ...
      //- db.pyi
      class «=Row»Row:
          def «=save»save(self) -> None: ...
      def «=fetch»fetch() -> «Row»Row: ...
      //- main.py
      import db
      db.«fetch»fetch().«save»save(), db.«extra»extra()
    `));

  it('tell a missing module from a library, and type-only imports from others', async () => {
    const graph = await graphOf({
      'app/__init__.py': '',
      'app/a.py':
        'import os.path, requests\nimport app.gone\nfrom typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import app.b\n',
      'app/b.py': '',
      'alembic/env.py': 'from alembic import context\n',
    });
    expect(unboundOf(graph)).toEqual(['app.gone: module not found']);
    const edges = graph.edgesIn('app/a.py').map(({ name, flags }) => [name, !!(flags & EdgeFlag.TypeOnly)]);
    expect(edges).toEqual([
      ['requests', false],
      ['app.b', true],
    ]);
  });

  it('report a broken pyproject.toml and carry on', async () => {
    const graph = await graphOf({ 'pyproject.toml': '[tool\n', 'src/a.py': 'x = 1\n', 'b.py': 'from a import x\n' });
    expect(unboundOf(graph)).toEqual([]);
    expect(dump(graph).join('\n')).toContain('pyproject.toml: not valid TOML at line 1');
  });
});

describe('scopes', () => {
  it('follow the rules for functions, classes, comprehensions and `global`', () =>
    check(`
      //- a.py
      «=count»count = 0
      def «=item»item(): ...
      def bump():
          global «count»count
          «count»count += 1
      def shadow():
          print(count)
          count = [item for item in «item»item()]
          return lambda item: item
      class A:
          «=own»item = «item»item
          other = «own»item
          def method(self): return «item»item()
      def outer():
          def first(): return «second»second()
          def «=second»second(): ...
    `));

  it('survive damage, which costs only what is damaged', () =>
    check(
      `
      //- a.py
      def «=ok»ok(): ...
      def broken():
          x = = 1
      def later(): «ok»ok()
      `,
      { damaged: ['a.py'] },
    ));
});
