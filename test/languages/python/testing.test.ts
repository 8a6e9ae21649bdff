import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';
import { graphOf } from '../../support/graph.ts';
import { unboundOf } from './helpers.ts';

describe('tests', () => {
  it('are the cases of pytest and unittest, with their assertions', async () => {
    const graph = await graphOf({
      'app.py': 'def test_connection(): ...\n',
      'checks.py': 'import unittest\nclass A(unittest.TestCase):\n    def test_a(self): self.assertEqual(1, 1)\n',
      'test_b.py':
        'def helper(): ...\ndef test_b():\n    assert 1\n    assert 2\nclass TestC:\n    async def test_c(self): ...\n',
    });
    const cases = graph.files().flatMap(({ decls }) => decls.filter(({ kind }) => kind === 'test'));
    expect(cases.map(({ name, assertions }) => `${name} ${assertions}`)).toEqual(['test_a 1', 'test_b 2', 'test_c 0']);
  });

  it('get the nearest fixture, and its type', async () => {
    const { graph } = await check(`
      //- app.py
      class User:
          «=email»email: str
      //- plugins/db.py
      import pytest
      @pytest.fixture(name="db")
      def «=db»make_db(): ...
      //- tests/conftest.py
      import pytest
      from app import User
      pytest_plugins = ["plugins.db"]
      @pytest.fixture
      def «=outer»user(«db»db): yield User()
      //- tests/api/conftest.py
      import pytest
      @pytest.fixture
      async def «=inner»user(«outer»user): return user
      //- tests/api/test_api.py
      import pytest
      def test_a(«inner»user, tmp_path): user.«email»email
      @pytest.mark.parametrize("user, n", [])
      @pytest.mark.usefixtures("«db»db")
      def test_b(user, n): ...
      def helper(user): ...
      //- tests/test_top.py
      import pytest
      def test_c(«outer»user): user.«email»email
      class TestOwn:
          @pytest.fixture
          def «=own»user(self): ...
          def test_d(self, «own»user): ...
    `);
    expect(unboundOf(graph)).toEqual([]);
  });

  it('use what they patch', () =>
    check(`
      //- app/__init__.py
      //- app/mail.py
      def «=send»send(): ...
      class Outbox:
          def «=flush»flush(self): ...
      //- test_mail.py
      from unittest import mock
      from app import mail
      @mock.patch("app.mail.«send»send")
      def test_a(sent, monkeypatch):
          monkeypatch.«?»setattr(mail, "«send»send", None)
          with mock.patch.object(mail.Outbox, "«flush»flush"), mock.patch("app.mail.«?»gone"): pass
    `));

  it('call their set-up methods and `autouse` fixtures', async () => {
    const { graph, id } = await check(`
      //- conftest.py
      import pytest
      @pytest.fixture(autouse=True)
      def «=clean»clean(): ...
      //- test_a.py
      from unittest import TestCase
      class Base(TestCase):
          def «=setUp»setUp(self): ...
      class Cases(Base):
          def «=test»test_a(self): ...
    `);
    expect(
      graph
        .outgoing(id('test'))
        .map(({ to }) => to)
        .toSorted(),
    ).toEqual([id('clean'), id('setUp')]);
  });
});
