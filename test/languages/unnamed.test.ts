// Calls with no name at the site. Each line that makes one ends with the labels of what it calls.
import { expect, it } from 'vitest';
import { doubtAbout } from '../../server/queries/doubt/index.ts';
import { finish } from '../../server/scheduler/task.ts';
import { load } from '../support/fixture.ts';

async function expectCalls(fixture) {
  const { graph, files, markers, id } = await load(fixture);
  const lines = Object.values(files)[0].split('\n');
  expect(graph.files().flatMap((file) => [...file.facts.damage, ...graph.unboundIn(file.path)])).toEqual([]);
  for (const label of markers.map((marker) => marker.label.slice(1))) {
    const wanted = lines.flatMap((line, index) => (line.split('-> ')[1]?.split(' ').includes(label) ? index + 1 : []));
    const found = graph.incoming(id(label)).map(({ file, start }) => file.facts.position(start).line);
    expect([...new Set(found)], label).toEqual(wanted);
  }
}

it('C#', () =>
  expectCalls(`
    //- A.cs
    class Span { public int «=length»Length; }
    class Day {
      «=between»public static Span operator -(Day a, Day b) => null;
      «=earlier»public static Day operator -(Day a, int b) => a;
      «=negate»public static Day operator -(Day a) => a;
      «=toInt»public static explicit operator int(Day a) => 0;
      «=toText»public static explicit operator string(Day a) => "";
      «=fromLong»public static implicit operator Day(long a) => null;
      public void «=parts»Deconstruct(out int a, out int b) { a = b = 0; }
      public void «=add»Add(int a) { }
      public void «=addTwo»Add(int a, int b) { }
      public void «=dispose»Dispose() { }
      public object «=each»GetEnumerator() => null;
      public override string «=text»ToString() => "";
    }
    class Use {
      void F(Day a, Day b, long n) {
        var days = (a - b).Length; // -> between length
        a -= 1; // -> earlier
        b = -a; // -> negate
        var count = (int)a; // -> toInt
        object boxed = (object)a;
        Day c = n; // -> fromLong
        var (x, y) = a; // -> parts
        if (a is Day(1, _)) { } // -> parts
        a = new Day { 1 }; // -> add
        a = new Day { { 1, 2 } }; // -> addTwo
        using (a) { } // -> dispose
        using var d = a; // -> dispose
        foreach (var e in a) { } // -> each
        var f = $"{a}"; // -> text
      }
    }
  `));

it('Rust', () =>
  expectCalls(`
    //- lib.rs
    use std::{fmt, ops::{Add, AddAssign, Index, Neg}};
    struct Coin;
    impl fmt::Display for Coin { fn «=show»fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { Ok(()) } }
    impl fmt::Debug for Coin { fn «=debug»fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { Ok(()) } }
    impl Add<Coin> for Coin { type Output = Coin; fn «=add»add(self, b: Coin) -> Coin { b } }
    impl AddAssign for Coin { fn «=assign»add_assign(&mut self, b: Coin) {} }
    impl Neg for Coin { type Output = Coin; fn «=neg»neg(self) -> Coin { self } }
    impl PartialEq for Coin { fn «=eq»eq(&self, b: &Coin) -> bool { true } }
    impl Index<usize> for Coin { type Output = u8; fn «=index»index(&self, b: usize) -> &u8 { &0 } }
    fn f(mut a: Coin, b: Coin) {
        println!("{{}} {} {}", 1, a); // -> show
        println!("{a:#?}"); // -> debug
        assert_eq!(1, 2, "{1:?} {c}", 0, a, c = b); // -> debug show
        a.to_string(); // -> show
        a += -b; // -> assign neg
        a + b != a; // -> add eq
        a[0]; // -> index
    }
  `));

it('Python', () =>
  expectCalls(`
    //- a.py
    class Coin:
        def «=eq»__eq__(self, b): ...
        def «=lt»__lt__(self, b): ...
        def «=add»__add__(self, b): ...
        def «=rmul»__rmul__(self, b): ...
        def «=neg»__neg__(self): ...
        def «=has»__contains__(self, b): ...
        def «=len»__len__(self): ...
        def «=str»__str__(self): ...
        def «=repr»__repr__(self): ...
        def «=del»__delitem__(self, b): ...
        def «=set»__setitem__(self, b, c): ...
    def f(a: Coin, b: Coin):
        0 < 1 <= 2 and a < b != a  # -> lt eq
        2 * -a  # -> rmul neg
        1 not in a  # -> has
        len(a), str(a)  # -> len str
        f"{a}"  # -> str
        f"{a!r}"  # -> repr
        del a[0]  # -> del
        a[0] = 1  # -> set
        a += b  # -> add
  `));

it('Java', () =>
  expectCalls(`
    //- A.java
    class Bag implements Iterable<String>, AutoCloseable {
      public java.util.Iterator<String> «=each»iterator() { return null; }
      public void «=close»close() { }
      public String «=text»toString() { return ""; }
      void f(Bag bag) {
        for (String item : bag) { } // -> each
        try (var other = bag) { } // -> close
        try (bag) { } // -> close
        String label = "a " + bag; // -> text
      }
    }
  `));

it('C++', () =>
  expectCalls(`
    //- a.cpp
    struct It {
      It &«=before»operator++();
      It «=after»operator++(int);
      int «=star»operator*();
      bool «=not»operator!();
      It &«=assign»operator=(const It &other);
    };
    void f(It a, It b) {
      ++a; // -> before
      a++; // -> after
      !a && *b; // -> not star
      a = b; // -> assign
    }
  `));

it.each([
  ['a.py', 'class A:\n    def «=m»__hash__(self): ...\ndef user(a: A): return {a}\ndef other(): ...'],
  ['lib.rs', 'struct A; impl Drop for A { fn «=m»drop(&mut self) {} }\nfn user(a: A) {}\nfn other() {}'],
  ['a.ts', 'class A { «=m»toJSON() {} }\nfunction user(a: A) { JSON.stringify(a); }\nfunction other() {}'],
  ['A.java', 'class A { public int «=m»hashCode() { return 0; } }\nclass B { void user(A a) {} void other() {} }'],
  ['A.cs', 'class A { ~«=m»A() {} }\nclass B { void user(A a) {} void other() {} }'],
  ['a.cpp', 'struct A { «=m»operator int(); };\nint user(A a) { return a; }\nvoid other() {}'],
])('whoever names the type may call it unseen, in %s', async (path, code) => {
  const { graph, id } = await load(`//- ${path}\n${code}\n`);
  const { possible, complete } = finish(doubtAbout(graph, graph.symbol(id('m'))));
  expect(possible.map(({ symbol, reason }) => [graph.symbol(symbol).name, reason])).toEqual([
    ['user', 'called without its name'],
  ]);
  expect(complete).toBe(false);
});
