import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';
import { unboundOf } from './helpers.ts';

/** Checks code that sees two classes with namesake fields, and in which everything must be bound. */
async function infers(code) {
  const { graph } = await check(`
      //- pets.py
      from typing import Literal, TypeVar
      PetT = TypeVar("PetT")
      class Cat:
          kind: Literal["cat"]
          «=cat»name: str
      class Dog:
          kind: Literal["dog"]
          «=dog»name: str
      //- main.py
      import asyncio, contextlib, typing as t
      from collections import defaultdict
      from typing import *
      from typing import Optional, cast
      from pets import Cat, Dog, PetT${code}`);
  expect(unboundOf(graph)).toEqual([]);
}

describe('types come from', () => {
  it('annotations, in strings too', () =>
    infers(`
      Pet = t.Union[Cat, "Dog"]
      Either = Cat | Dog
      type Pets = list[Pet]
      def f(a: "Cat", b: Optional["Dog"], c: "dict[str, list[Cat]] | None", d: Pets, e: Annotated[Cat, "Dog"], g: Either):
          a.«cat»name, b.«dog»name, c["x"][0].«cat»name, d[0].«cat,dog»name, e.«cat»name, g.«cat,dog»name
      def g(kind: type[Cat], make: Callable[[], Dog], *cats: Cat, **dogs: Dog):
          kind().«cat»name, make().«dog»name, cats[0].«cat»name, dogs["a"].«dog»name, cast("Dog", kind).«dog»name
    `));

  it('generics, old and new', () =>
    infers(`
      T = TypeVar("T")
      C = TypeVar("C", bound="Cat")
      class Box(Generic[T]):
          def __init__(self, item: T): self.item = item
          def again(self) -> Self: ...
      class Kennel(Box[Dog]): ...
      class Pair[A, B = Dog]:
          def swap(self) -> "Pair[B, A]": ...
          def first(self) -> A: ...
      def head[X](items: Sequence[X]) -> X: ...
      def make(kind: Type[PetT]) -> PetT: ...
      def bounded(cat: C) -> C: return cat.«cat»name
      def f(kennel: Kennel, pair: Pair[Cat, Dog]):
          Box(Cat()).item.«cat»name, kennel.again().item.«dog»name, pair.swap().first().«dog»name
          head([Cat()]).«cat»name, make(Dog).«dog»name, Box[Dog](None).item.«dog»name
    `));

  it('bodies, overloads and overridden methods', () =>
    infers(`
      def both(): return Cat(), Dog()
      def many(): yield Cat()
      @overload
      def pick(key: str) -> Cat: ...
      @overload
      def pick(key: int) -> Dog: ...
      class Base:
          def feed(self, pet: Dog): return self
      class Child(Base):
          cat = Cat()
          def feed(self, pet): pet.«dog»name
      class Other(Base):
          cat = Cat()
      def f():
          a, b = both()
          a.«cat»name, b.«dog»name, next(many()).«cat»name, pick("").«cat»name, pick(1).«dog»name
          Other().feed(b).cat.«cat»name
    `));

  it('loops, comprehensions and the built-ins', () =>
    infers(`
      def f(cats: list[Cat], dogs: dict[str, Dog]):
          for index, (cat, dog) in enumerate(zip(cats, dogs.values())): cat.«cat»name, dog.«dog»name
          {key: dog for key, dog in dogs.items()}.get("").«dog»name
          sorted(cats, key=lambda each: each.«cat»name)[1:][0].«cat»name, max(cats).«cat»name
          first, *rest = reversed(cats)
          [*rest, first].pop().«cat»name, defaultdict(Dog)["a"].«dog»name
          last = None
          for each in cats:
              if last: last.«cat»name
              last = each
    `));

  it('`with` and `await`', () =>
    infers(`
      class Door:
          def __enter__(self) -> Cat: ...
          async def __aenter__(self) -> Dog: ...
      @contextlib.contextmanager
      def borrowed(): yield Dog()
      async def fetch() -> Cat: ...
      async def stream(): yield Dog()
      async def f():
          with Door() as a, borrowed() as b: a.«cat»name, b.«dog»name
          async with Door() as c: c.«dog»name
          async for d in stream(): d.«dog»name
          (await fetch()).«cat»name, (await asyncio.create_task(fetch())).«cat»name
    `));

  it('conditions, patterns and assignments', () =>
    infers(`
      def is_cat(pet) -> TypeGuard[Cat]: ...
      class Home:
          pet: Cat | Dog
      def f(pet: Cat | Dog, home: Home, thing):
          if isinstance(pet, Cat): pet.«cat»name
          else: pet.«dog»name
          pet.«cat,dog»name
          isinstance(home.pet, Dog) and home.pet.«dog»name
          pet.«cat»name if pet.kind == "cat" else pet.«dog»name
          if is_cat(thing): thing.«cat»name
          match thing:
              case Home(pet=Dog(«dog»name=name) as dog): dog.«dog»name
              case Cat(): thing.«cat»name
          if not isinstance(thing, Dog): raise ValueError
          thing.«dog»name
          pet = Cat()
          pet.«cat»name
          if (found := home.pet): pet = Dog()
          pet.«cat,dog»name, found.«cat,dog»name
    `));

  it('what a decorator returns, and what is caught', () =>
    infers(`
      class Lost(Exception):
          pet: Dog
      def as_cat(function) -> Cat: ...
      @as_cat
      def tom(): ...
      try: tom.«cat»name
      except (Lost, KeyError) as error: error.pet.«dog»name
    `));
});

it('a variadic parameter holds the rest of a class’s arguments', () =>
  check(`
    //- a.py
    from typing import Generic, TypeVarTuple, Unpack
    Ts = TypeVarTuple("Ts")
    class A:
        def «=a»run(self): ...
    class B:
        def «=b»run(self): ...
    class Row(tuple[Unpack[Ts]], Generic[Unpack[Ts]]): ...
    class Result[*Each]:
        def one(self) -> Row[*Each]: ...
        def scalar[T](self: "Result[T, Unpack[tuple]]") -> T: ...
    def main(single: Result[B], pair: Result[A, B]):
        a, b = pair.one()
        a.«a»run(), b.«b»run()
        pair.scalar().«a»run()
        single.scalar().«b»run()
        single.one()[0].«b»run()
  `));
