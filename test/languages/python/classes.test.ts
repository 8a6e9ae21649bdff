import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';

const relations = (graph, id) =>
  graph
    .incoming(id)
    .map(({ from, kind }) => `${from.split('::')[1]} ${kind}`)
    .toSorted();

describe('members', () => {
  it('are set on `self`, in the class body or by a property, and a namesake does not match', () =>
    check(`
      //- a.py
      class Address:
          «=city»city: str
      class User:
          «=limit»limit = 3
          def reset(this): this.«home»home = None
          def __init__(self, home: Address):
              self.«=home»home = home
              self.«=lazy»lazy = None
          def load(self): self.«lazy»lazy = Address()
          @property
          def «=work»work(self): return self.«home»home
          @«work»work.setter
          def «=work»work(self, value): ...
          @classmethod
          def make(cls): return cls(cls.«limit»limit)
      class Town:
          «=other»city = ""
      def f(town: Town, anything):
          user = User.make()
          user.«work»work = user.«work»work.«city»city, user.«lazy»lazy.«city»city, User.«limit»limit
          return town.«other»city, anything.«?»city, getattr(user, "«limit»limit")
    `));

  it('are inherited in the method resolution order, and through `super()`', async () => {
    const { graph, id } = await check(`
      //- a.py
      class Base:
          def __init__(self): self.«=size»size = 0
          def «=base»run(self): ...
      class Left(Base):
          def grow(self): self.«=size»«size»size = 1
      class Right(Base):
          def «=right»run(self): super().«base»run()
      class Both(Left, Right):
          def go(self): return self.«right»run(), super().«right»run(), self.«size»size
    `);
    expect(relations(graph, id('base'))).toEqual(['Right.run calls', 'Right.run overrides']);
  });

  it('are named by keywords and keys of records, but not by those of a written constructor', () =>
    check(`
      //- a.py
      from dataclasses import dataclass, replace
      from typing import NamedTuple, TypedDict
      from pydantic import BaseModel
      @dataclass
      class User:
          «=email»email: str
      @dataclass
      class Admin(User): ...
      class Pair(NamedTuple):
          «=left»left: User
      class Row(TypedDict):
          «=owner»owner: User
      class Form(BaseModel):
          «=title»title: str
      class Plain:
          def __init__(self, email): self.«=plain»email = email
      def f(row: Row, other: dict) -> Row:
          replace(Admin(«email»email=""), «email»email=""), Plain(email=""), other["owner"]
          (user,) = Pair(«left»left=None)._replace(«left»left=row["«owner»owner"].«email»email)
          Form(«title»title=user.«email»email), Form.model_validate({}).«title»title
          return {"«owner»owner": row.get("«owner»owner").«email»email}
    `));

  it('of enums, descriptors and Django models are followed', () =>
    check(`
      //- a.py
      import enum
      from django.db import models
      class Color(enum.Enum):
          «=red»RED = 1
          def «=hex»hex(self): ...
      class Lazy:
          def __get__(self, instance, owner) -> Color: ...
      class Author(models.Model):
          «=name»name = models.CharField()
          color = Lazy()
      class Book(models.Model):
          author = models.ForeignKey(Author, on_delete=models.CASCADE)
      Color.«red»RED.«hex»hex(), [each.«hex»hex() for each in Color], Author().color.«hex»hex()
      Book.objects.first().author.«name»name, Author.objects.filter(«name»name="")
    `));

  it('are called by syntax', async () => {
    const { graph, id } = await check(`
      //- a.py
      class Box:
          def «=exit»__exit__(self, *failure): ...
          def «=item»__getitem__(self, key): ...
          def «=call»__call__(self): ...
      shared = Box()
      def guarded(box: Box):
          with box: pass
      def read(box: Box): return box[0]
      def local(box: Box): box()
      def named(): shared()
    `);
    expect(['exit', 'item', 'call'].map((label) => relations(graph, id(label)))).toEqual([
      ['guarded calls'],
      ['read calls'],
      ['local calls', 'named calls'],
    ]);
  });

  it('satisfy a protocol where their class is passed as one', async () => {
    const { graph, id } = await check(`
      //- a.py
      from typing import Protocol
      class Store(Protocol):
          def «=save»save(self): ...
      class Disk:
          def save(self): ...
      class Namesake:
          def save(self): ...
      def keep(store: Store): store.«save»save()
      keep(Disk())
    `);
    expect(relations(graph, id('save'))).toEqual(['Disk.save overrides', 'keep calls']);
  });
});

describe('classes', () => {
  it('have the members of their metaclass', () =>
    check(`
      //- a.py
      class Meta(type):
          def «=itself»itself(cls): return cls
      class Base(metaclass=Meta): ...
      class User(Base):
          def «=save»save(self): ...
      User.«itself»itself()().«save»save()
      User().«?»itself()
    `));

  it('set the field of each mixin that declares it, and relate neither to the other', async () => {
    const { graph, id } = await check(`
      //- a.py
      class Named:
          «=first»name: str
      class Labelled:
          «=second»name: str
      class User(Named, Labelled):
          def __init__(self):
              self.«first,second»name = ""
      User().«first»name
    `);
    expect(graph.outgoing(id('first')).filter(({ kind }) => kind === 'overrides')).toEqual([]);
  });
});
