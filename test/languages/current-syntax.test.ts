// What the grammars reject or misread, in the languages besides TypeScript.
import { describe, expect, it } from 'vitest';
import { check, load } from '../support/fixture.ts';

describe('Go', () => {
  it("new takes any value, and make may be a name of one's own", () =>
    check(`
      //- a.go
      package a
      type Item struct{ «=Size»Size int }
      func f(items []Item, one Item) int {
        make := func(n int) Item { return one }
        _, _ = new(3), new(1.5)
        return new(items[0]).«Size»Size + new(one).«Size»Size + make(1 + 2).«Size»Size
      }
    `));
});

describe('Python', () => {
  const ITEM = '//- item.py\nclass Item:\n    «=size»size: int\n//- main.py\nfrom item import Item\n';
  it.each([
    [
      'a line in brackets with less indentation',
      'def f(a: Item):\n    b = (1 +\na.«size»size)\n    return a.«size»size',
    ],
    ['an assignment that starts with type(', 'def f(a: Item):\n    type(a).«size»size = 1'],
    ['defaults of type parameters', 'def f[T = int](a: Item):\n    return a.«size»size'],
    ['template strings', 'def f(a: Item):\n    return t"{a.«size»size!r}"'],
    ['a lazy import', 'lazy from item import Item as Other\nOther().«size»size'],
  ])('%s', (_, code) => check(`${ITEM}${code}\n`));

  it('keywords that a TypedDict describes', () =>
    check(`
      //- main.py
      from typing import TypedDict, Unpack
      class Options(TypedDict):
          «=retries»retries: int
      def send(**options: Unpack[Options]):
          return options["«retries»retries"]
    `));

  it('names are compared in normal form', () =>
    check('//- shop.py\ndef «=f»\u00e9t\u00e9(): pass\n//- main.py\nimport shop\nshop.«f»e\u0301te\u0301()\n'));
});

describe('Java', () => {
  it('patterns', () =>
    check(`
      //- Event.java
      class Item { int «=size»size; }
      interface «=Event»Event {
        record «=Sold»Sold(Item item) implements «Event»Event {}
        record «=Pair»Pair(«Event»Event first, int count) implements «Event»Event {}
      }
      //- Till.java
      class Till {
        int count(Object event) {
          if (event instanceof «Event»Event.«Pair»Pair(«Event»Event.«Sold»Sold(final var item), int n)) return item.«size»size;
          return switch (event) {
            case «Event»Event.«Sold»Sold(var item) when item.«size»size > 0 -> 1;
            case final Item item -> item.«size»size;
            case «Event»Event.«Sold»Sold _, «Event»Event.«Pair»Pair(_, _) -> 0;
          };
        }
      }
    `));

  it('statements before super(), module imports and annotated variable arity', async () => {
    const { graph, id } = await check(`
      //- Item.java
      @interface «=Null»Null {}
      class Item { int «=size»size; «=none»Item() {} «=one»Item(int count) {} }
      //- Crate.java
      import module java.base;
      class Crate extends Item {
        Crate(List<Item> items) { int count = items.get(0).«size»size; super(count); }
        int first(Item @«Null»Null ... items) { return items[0].«size»size + 0_7; }
      }
    `);
    expect([graph.incoming(id('none')).length, graph.incoming(id('one')).length]).toEqual([0, 1]);
  });

  it('Lombok with its package', () =>
    check(`
      //- Locker.java
      @lombok.Data class Locker { private String «=holder»holder; }
      class Desk { String who(Locker locker) { return locker.«holder»getHolder(); } }
    `));
});

describe('C#', () => {
  const ITEM = '//- Item.cs\nclass Item { public int «=Size»Size; }\n//- Till.cs\n';
  it.each([
    ['async as a name', 'class A { void F(Item async, int b) { if (async.«Size»Size > 0) F(async: async, b); } }'],
    ['partial as a name', 'class A { int F(Item partial) { partial.«Size»Size = 1; return 0; } }'],
    ['allows ref struct', 'class A<T> where T : allows ref struct { int F(Item a) => a.«Size»Size; }'],
    ['the field keyword', 'class A { Item Last { get; set { field = value; field.«Size»Size = 1; } } }'],
    [
      'modifiers of lambda parameters',
      'delegate int D(int a, out Item b); class A { D d = (a, out b) => b.«Size»Size; }',
    ],
    ['a positional pattern', 'record R(Item I); class A { int F(object o) => o is R(var i) ? i.«Size»Size : 0; }'],
    ['assignment through a pointer', 'unsafe class A { void F(byte* p, Item a) { *(int*)p = a.«Size»Size; } }'],
  ])('%s', (_, code) => check(`${ITEM}${code}\n`));

  it('a call whose arguments start with async is no declaration', () =>
    check('//- A.cs\nclass A { void «=F»F(bool async, int b) { «F»F(async, b); } }\n'));

  it('a member that is called field', () => check('//- A.cs\nclass A { int «=f»field; int B => «f»field; }\n'));

  it('properties and static members of extension blocks', () =>
    check(`${ITEM}
      class Box<T> { }
      static class Extras {
        extension<T>(Box<T> box) { public T «=Contents»Contents => default; }
        extension(Item) { public static Item «=Empty»Empty() => null; }
      }
      class A { int F(Box<Item> box) => box.«Contents»Contents.«Size»Size + Item.«Empty»Empty().«Size»Size; }
    `));
});

describe('Rust', () => {
  const ITEM = '//- lib.rs\npub struct Item { pub «=size»size: i32 }\n';
  it.each([
    ['unsafe extern', 'unsafe extern "C" { pub safe fn get() -> Item; }\nfn f() -> i32 { get().«size»size }'],
    ['raw as a name', 'fn f(raw: Item) -> &i32 { let _ = &raw const raw; &raw.«size»size }'],
    [
      'a macro named like a type',
      'macro_rules! str { ($a:expr) => {} }\nfn f(a: Item) { assert!(str![a.«size»size]); }',
    ],
    ['a closure with a binder', "fn f() { let _ = for<'a> |a: &'a Item| -> i32 { a.«size»size }; }"],
    ['an attribute in a pattern', 'fn f(a: Item) { let Item { #[cfg(unix)] «size»size, .. } = a; }'],
    ['a unit struct with bounds', 'struct U<T> where T: Copy;\nfn f(a: Item) -> i32 { a.«size»size }'],
  ])('%s', (_, code) => check(`${ITEM}${code}\n`));

  it('values in attributes and in the defaults of constant parameters', () =>
    check(`
      //- lib.rs
      const «=PORT»PORT: u16 = 1;
      const fn «=width»width() -> usize { 8 }
      struct Row<const N: usize = { «width»width() }, const M: i32 = -1>;
      struct Options { #[arg(long, default_value_t = «PORT»PORT, value_parser = «width»width, x(y = crate::«width»width()))] port: u16 }
    `));
});

describe('C', () => {
  const ITEM =
    '//- item.h\nstruct item { int «=size»size; };\nextern struct item stock;\n//- main.c\n#include "item.h"\n';
  it.each([
    ['typeof', 'int f(void) { typeof(stock) a; typeof_unqual(stock) *b; return a.«size»size + b->«size»size; }'],
    ['auto', 'int f(void) { auto a = stock; __auto_type b = a; return b.«size»size; }'],
    [
      'a label at the end, and a range of cases',
      'void f(int a) { switch (a) { case 1 ... 9: stock.«size»size++; end: } }',
    ],
    ['new types', '_BitInt(7) a; _Atomic(struct item *) b; int f(void) { return b->«size»size; }'],
    [
      'bit-fields',
      '#define N 2\nstruct s { int : 2; unsigned a : N; struct item b; } s; int f(void) { return s.b.«size»size; }',
    ],
    [
      'a variable inside a macro',
      '#define DEBUG(a) a\nint f(void) { DEBUG(struct item *a = &stock); return a->«size»size; }',
    ],
    [
      'statements inside a macro',
      '#define keep(a) a\nvoid f(void) { keep(stock.«size»size = 1; stock.«size»size++); }',
    ],
    [
      'a macro that ends a function',
      '#define CASE(a)\n#define CASE_END\nvoid f(void) {}\nCASE_END\nCASE(_) { stock.«size»size++; }\nCASE_END',
    ],
    ['empty arguments', '#define ROW(...) 0\nint a[] = { ROW(, stock.«size»size,,,) };'],
    ['a qualifier of pointers', '#define my_nonnull\nint f(struct item *my_nonnull a) { return a->«size»size; }'],
    [
      'else in each branch',
      'void f(int a) { if (a) {}\n#ifdef A\nelse { stock.«size»size++; }\n#else\nelse { stock.«size»size--; }\n#endif\n}',
    ],
  ])('%s', (_, code) => check(`${ITEM}${code}\n`));

  it('a list that is included inside an enum', () =>
    check(`
      //- colours.h
      COLOUR(RED, 1)
      COLOUR(«=GREEN»GREEN, 2)
      //- palette.h
      enum colour {
      #define COLOUR(name, weight) name,
      #include "colours.h"
      };
      //- paint.c
      #include "palette.h"
      int f(void) { return «GREEN»GREEN; }
      //- other.c
      #include "colours.h"
      int g(void) { return «?»GREEN; }
    `));

  it('a list of names that are declared elsewhere declares none', async () => {
    const { graph } = await load('//- codes.h\nenum { FULL };\n//- names.h\nNAME(FULL)\n');
    expect(graph.symbolsNamed('FULL').map(({ id }) => id)).toEqual(['codes.h::FULL::enum-member']);
  });

  it('a function that is being typed', () =>
    check('//- a.c\nint «=ready»ready(int);\nvoid «=typing»typing() { if («ready»ready(\n', { damaged: ['a.c'] }));
});

describe('C++', () => {
  const ITEM = '//- main.cpp\nstruct Item { int «=size»size; };\n';
  it.each([
    ['if consteval', 'int f(Item a) { if consteval { return a.«size»size; } if !consteval { } return 0; }'],
    ['braced designators', 'Item a = { .«size»size{2} };'],
    ['an explicit object', 'struct A { Item get(this A &self); }; int f(A a) { return a.get().«size»size; }'],
    ['lambdas', 'void f(Item a) { auto b = [c{a}] mutable { return c.«size»size; }; auto d = []() static { }; }'],
    ['a reference in parentheses', 'int f(Item a) { auto &b(a); return b.«size»size; }'],
    ['a bit-field with a default', 'struct A { bool b : 1 = false; Item c; }; int f(A a) { return a.c.«size»size; }'],
    [
      'a variable among the arguments of a macro',
      '#define SET(a, b) a = b\nvoid f(Item a) { SET(const int &b, a.«size»size); }',
    ],
    [
      'operators called by name',
      'struct A { operator int(); }; int f(A *a, Item b) { a->A::~A(); return a->operator int() + b.«size»size; }',
    ],
    ['a declaration as the condition of for', 'Item *next(); void f() { for (; Item *a = next();) a->«size»size++; }'],
    ['handlers from a macro', '#define CATCH\nint f(Item a) { try { return a.«size»size; } CATCH }'],
    [
      'a pack of names',
      'template <class... T> struct A : T... { using T::«?»operator()...; }; int b = Item().«size»size;',
    ],
  ])('%s', (_, code) => check(`${ITEM}${code}\n`));

  it('using enum, inline namespaces and constrained auto', () =>
    check(`
      //- main.cpp
      enum class Colour { «=Red»Red };
      namespace tax::inline v2 { int «=rate»rate(); }
      template <class T> concept «=Sized»Sized = true;
      int f(«Sized»Sized auto a) { using enum Colour; «Sized»Sized auto b = «Red»Red; return tax::«rate»rate(); }
    `));

  it('modules', () =>
    check(`
      //- shop.cppm
      module;
      export module shop.core;
      export import :prices;
      export { int «=count»count(); }
      //- prices.ixx
      export module shop.core:prices;
      export int «=price»price();
      //- shop.cpp
      module shop.core;
      int total() { return «count»count(); }
      //- main.cpp
      import std;
      import shop.core;
      int main() { int module = «count»count(); return module + «price»price(); }
      //- other.cpp
      int other() { return «?»price(); }
    `));
});

it.each([
  ['A.java', `class A { static int «=a»a; int b = ${'1 + '.repeat(4000)}«a»a; }`],
  ['a.py', `«=a»a = 1\nb = ${'1 | '.repeat(4000)}«a»a`],
  ['a.go', `package p\nvar «=a»a = 1\nvar b = ${'1 + '.repeat(4000)}«a»a`],
])('a flat chain of thousands of operands in %s', (path, code) => check(`//- ${path}\n${code}\n`));
