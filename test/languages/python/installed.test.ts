import { describe, expect, it } from 'vitest';
import { outline } from '../../../workers/languages/python/outline.ts';
import { check } from '../../support/fixture.ts';
import { unboundOf } from './helpers.ts';

const SITE = '<installed>/python/site-packages';
const OWN = `
      //- own.py
      class Own:
          def «=hit»hit(self): ...
      class Other:
          def «=other»hit(self): ...`;
const SAME = 'def same[T](value: T) -> T: ...';

const packagesIn = (graph, path) =>
  [
    ...new Set(graph.edgesIn(path).flatMap(({ to }) => (graph.symbol(to)?.decl ? [] : graph.symbol(to).name))),
  ].toSorted();

describe('installed modules', () => {
  it('are stubs before source, with the package under partial stubs', async () => {
    const { graph } = await check(`${OWN}
      //- ${SITE}/lib/__init__.py
      def same(value): ...
      //- ${SITE}/lib-stubs/__init__.pyi
      from .inner import same as same
      //- ${SITE}/lib/inner.py
      def same(value): ...
      //- ${SITE}/lib/inner.pyi
      ${SAME}
      //- ${SITE}/lib/extra.py
      from .typed import same
      //- ${SITE}/lib-stubs/typed.pyi
      ${SAME}
      //- ${SITE}/single.py
      from lib import same
      //- main.py
      import lib.extra, single
      from own import Own
      lib.same(Own()).«hit»hit()
      lib.extra.same(Own()).«hit»hit()
      single.same(Own()).«hit»hit()
    `);
    expect(packagesIn(graph, 'main.py')).toEqual(['lib', 'single']);
  });

  it('share a namespace package with the repository, and come before a folder of it', () =>
    check(`${OWN}
      //- ${SITE}/corp/cloud/box.py
      ${SAME}
      //- ${SITE}/tool/__init__.py
      ${SAME}
      //- tool/script.py
      //- corp/cloud/mine.py
      def «=mine»mine(): ...
      //- main.py
      import corp.cloud.box, corp.cloud.mine, tool
      from corp.cloud import box, mine
      from own import Own
      corp.cloud.box.same(Own()).«hit»hit()
      box.same(Own()).«hit»hit()
      tool.same(Own()).«hit»hit()
      corp.cloud.mine.«mine»mine()
      mine.«mine»mine()
    `));

  it('offer a star import their `__all__`', () =>
    check(`${OWN}
      //- ${SITE}/lib/__init__.py
      from .a import *
      __all__ = ["same"]
      class Own: ...
      //- ${SITE}/lib/a.py
      ${SAME}
      //- main.py
      from own import *
      from lib import *
      same(Own()).«hit»hit()
      «?»missing
    `));

  it('are those of the nearest project that has some', () =>
    check(`${OWN}
      //- ${SITE}/lib.py
      def pick[A, B](a: A, b: B) -> A: ...
      //- <installed>/python/api/site-packages/lib.py
      def pick[A, B](a: A, b: B) -> B: ...
      //- api/requirements.txt
      lib
      //- api/app/main.py
      import lib, own
      lib.pick(own.Own(), own.Other()).«other»hit()
      //- jobs/pyproject.toml
      //- jobs/main.py
      import lib, own
      lib.pick(own.Own(), own.Other()).«hit»hit()
    `));

  it('never hide the repository’s package behind an installed copy', () =>
    check(`
      //- core/pyproject.toml
      //- core/src/shop/__init__.py
      class Cart:
          def «=total»total(self): ...
      //- ${SITE}/shop/__init__.py
      class Cart:
          def total(self): ...
      //- ${SITE}/plugin.py
      from shop import Cart
      def cart() -> Cart: ...
      //- main.py
      import plugin, shop
      shop.Cart().«total»total()
      plugin.cart().«total»total()
    `));

  it('cost only their own sites when they are compiled, damaged or circular', () =>
    check(`${OWN}
      //- ${SITE}/lib/__init__.py
      from ._compiled import fast
      from . import loop, broken
      from .... import outside
      ${SAME}
      //- ${SITE}/lib/loop.py
      from .loop import *
      class A(A): ...
      //- ${SITE}/lib/broken.py
      def f(((
      //- main.py
      from lib import fast, loop, broken, same, made_later
      from own import Own
      fast().«?»hit()
      broken.f
      loop.A().«?»hit()
      same(Own()).«hit»hit()
    `));
});

describe('installed classes', () => {
  it('leave in doubt what a subclass of the repository may have', async () => {
    const { graph } = await check(`
      //- ${SITE}/typed/py.typed
      //- ${SITE}/typed/__init__.py
      from typing import TYPE_CHECKING
      class Meta(type): ...
      class Made(metaclass=Meta): ...
      class Exact:
          def save(self): self.saved = True
          if not TYPE_CHECKING:
              def __getattr__(self, name): ...
      def current() -> Exact: ...
      def guess(): return Exact()
      //- ${SITE}/plain.py
      class Loose: ...
      //- main.py
      import typed, plain
      class A(typed.Exact): ...
      class B(typed.Made): ...
      class C(plain.Loose): ...
      A().saved, A().«?»a, B().b, C().c
      typed.current().«?»d
      typed.guess().«?»save
    `);
    expect(unboundOf(graph)).toEqual(['a: member not found', 'd: base type unknown', 'save: receiver type unknown']);
  });

  it('carry the repository’s classes through descriptors, overloads and annotated constructors', () =>
    check(`${OWN}
      //- ${SITE}/orm/_typing.py
      from typing import TypeVar, Union, Type
      _T0 = TypeVar("_T0")
      _TP = TypeVar("_TP")
      RowType = TypeVar("RowType")
      //- ${SITE}/orm/__init__.py
      from typing import *
      from typing import Union
      from typing_extensions import Self
      from ._typing import _T0, _TP, RowType
      T = TypeVar("T")
      R = TypeVar("R", default=T)
      class Column(Generic[T]):
          def has(self) -> bool: ...
      class Mapped(Generic[T]):
          @overload
          def __get__(self, instance: None, owner: Any) -> Column[T]: ...
          @overload
          def __get__(self, instance: object, owner: Any) -> T: ...
          def __get__(self, instance, owner): ...
      class Select(Generic[_TP]):
          def where(self, *tests) -> Self: ...
      class Rows(Generic[T, R]):
          def one(self) -> R: ...
      Entity = Union[Type[T], Column[T]]
      def select(entity: Entity[_T0]) -> Select[Tuple[_T0]]: ...
      class Session:
          @overload
          def scalars(self, statement: Select[Never]) -> Any: ...
          @overload
          def scalars(self, statement: Select[Tuple[T]]) -> Rows[T]: ...
          def get(self, kind: type[RowType]) -> RowType: ...
      class maker(Generic[T]):
          def __init__(self: "maker[Session]", url: str): ...
          def __call__(self) -> T: ...
      class Base:
          def __init__(self, alias=None, **fields): ...
      //- main.py
      from orm import Base, Mapped, maker, select
      from own import Own, Other
      class User(Base, Own):
          «=boss»boss: Mapped[Other]
          «=alias»alias: str
      session = maker("")()
      session.scalars(select(User).where(User.«boss»boss.has())).one().«hit»hit()
      session.scalars(select(User.«boss»boss)).one().«other»hit()
      session.get(User).«boss»boss.«other»hit()
      User(«boss»boss=None, alias="").«alias»alias
    `));

  it('give the results that their decorators and protocols declare', () =>
    check(`${OWN}
      //- ${SITE}/lib.py
      from typing import *
      P = ParamSpec("P")
      R = TypeVar("R")
      @overload
      def later(*, eager: bool = False) -> Callable[[Callable[P, R]], Callable[P, Awaitable[R]]]: ...
      @overload
      def later(function: Callable[P, R]) -> Callable[P, Awaitable[R]]: ...
      def retry(times: int) -> Callable[[Callable[P, R]], Callable[P, list[R]]]: ...
      class Source(Protocol[R]):
          def read(self) -> R: ...
      def drain(source: Source[R]) -> R: ...
      //- main.py
      import lib
      from own import Own
      @lib.later
      def load() -> Own: ...
      @lib.retry(3)
      def again() -> Own: ...
      class File:
          def read(self) -> Own: ...
      async def main():
          (await load()).«hit»hit()
          again()[0].«hit»hit()
          lib.drain(File()).«hit»hit()
    `));

  const shop = `
      //- shop.py
      from django.db import models
      class Team(models.Model):
          «=name»name = ""
      class Member(models.Model):
          team = models.ForeignKey(Team)
      Member.objects.get().team.«name»name
      Team.objects.filter(«name»name="")`;

  it('keep their model when they are installed without types', () =>
    check(`${shop}
      //- ${SITE}/django/__init__.py
      //- ${SITE}/django/db/models.py
      class Model: ...
      class ForeignKey: ...
    `));

  it('win over their model when they have stubs', () =>
    check(`${shop}
      Team.objects.newest().«name»name
      //- ${SITE}/django-stubs/__init__.pyi
      //- ${SITE}/django-stubs/db/models.pyi
      from typing import ClassVar, Self
      class Manager[T]:
          def get(self, **lookups) -> T: ...
          def filter(self, **lookups) -> Self: ...
          def newest(self) -> T: ...
      class Model:
          objects: ClassVar[Manager[Self]]
      class ForeignKey[S, G]:
          def __init__(self, to: type[Model] | str): ...
          def __get__(self, instance, owner) -> G: ...
    `));
});

describe('the outline of an installed file', () => {
  it('keeps declarations and attributes, whatever strings and comments hold', () => {
    const source = [
      'class A:  # (',
      '    """Says',
      'def no(): \\""" """',
      '    def f(self, a="#)",',
      '  b=1):',
      "        text = '''",
      "class No: '''",
      '        if a:',
      '            self.x: int = a',
      '        return self',
      '    async def g(self):',
      '        yield 1',
      'if t.TYPE_CHECKING:',
      '    B = A',
      'else:',
      '    B = None',
    ];
    const expected = [
      'class A:',
      '    ...',
      '    def f(self, a="#)",',
      '  b=1):',
      '     self.x: int  = ...',
      '     return self',
      '    async def g(self):',
      '     yield ...',
      '     return ...',
      'if t.TYPE_CHECKING:',
      '    B = A',
      'else:',
      ' ...',
    ];
    for (const end of ['\n', '\r\n']) expect(outline(source.join(end)).trimEnd().split(/\r?\n/)).toEqual(expected);
  });
});
