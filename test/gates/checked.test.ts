// The checks of the languages whose compiler is not run.
import { describe, expect, it } from 'vitest';
import { cases, expectMarks } from './marks.ts';
import { diffOf } from './support.ts';

const go = (api, use) => ({ 'api.go': `package p\n${api}\n`, 'use.go': `package p\n${use}\n`, 'go.mod': 'module m\n' });

cases('Go', go, [
  [
    'the type of a field, through locals, and not where a constant fits either',
    'type Box struct{ N int }\nconst Max = 3',
    ['N int', 'N int64'],
    `func take(n int) {}
func use(b Box, i int) int {
  b.N = 2 * Max
  const two = 2
  b.N = two
  n := Max * b.N
  take(n) // !type
  _ = Box{N: i} // !type
  if b.N < i { // !type
    return int(b.N)
  }
  return n // !type
}`,
  ],
  [
    'a type that two standard packages have in common',
    'import "text/template"\nfunc Render(funcs any) {}\nvar _ template.FuncMap',
    ['funcs any', 'funcs template.FuncMap'],
    `import "html/template"
func use(funcs template.FuncMap, n int) {
  Render(funcs)
  Render(n) // !type
}`,
  ],
  [
    'the number of results',
    'func Has() bool { panic(0) }',
    ['bool', '(bool, error)'],
    `func use() bool {
  Has()
  found := Has() // !type
  return Has() // !type
}`,
  ],
  [
    'a method that an interface gains, where nothing names the interface',
    'type Store interface{ Load() }\nfunc Open(s Store) {}',
    ['Load()', 'Load(); Purge()'],
    `type disk struct{}
func (disk) Load() {}
type tape struct{ Store }
func use() {
  Open(disk{}) // !missing
  Open(tape{})
  Open(nil)
}`,
  ],
  [
    'a receiver that becomes a pointer',
    'type T struct{}\nfunc (t T) Load() {}\nfunc New() T { return T{} }',
    ['(t T)', '(t *T)'],
    `type Store interface{ Load() }
var a Store = T{} // !type
var b Store = &T{}
func use(t T) {
  t.Load()
  New().Load() // !type
}`,
  ],
  [
    'a positional literal',
    'type Span struct{ From int }',
    ['From int', 'From int; To int'],
    'var a = Span{1} // !missing\nvar b = Span{From: 1}',
  ],
  ['what the base has wrong too', 'func F(n int) {}', ['n int', 'n int64'], 'func use() { F("a") }'],
  [
    "a library's value is a doubt",
    'func F(n int) {}',
    ['n int', 'n string'],
    'import "example.com/x"\nfunc use() { F(x.Count()) } // !possible',
  ],
]);

const java = (api, use) => ({
  'p/Api.java': `package p;\n${api}\n`,
  'q/Use.java': `package q;\nimport p.*;\n${use}\n`,
});

cases('Java', java, [
  [
    'the type of a result',
    'public class Api { public int size() { throw null; } }',
    ['int', 'long'],
    `class Use { void f(Api a) {
  long wide = a.size();
  int narrow = a.size(); // !type
  int cast = (int) (wide > 0 ? a.size() : 0);
  byte constant = 3;
} }`,
  ],
  [
    'a parameter, among overloads',
    'public class Api { public void put(String key) {} public void put(Object a, Object b) {} }',
    ['String key', 'int key'],
    `class Use { void f(Api a) {
  a.put("k"); // !type
  a.put("k", 1);
} }`,
  ],
  [
    'a method that an interface gains',
    'public interface Api { void load(); }',
    ['void load();', 'void load(); void purge(); default void sweep() {}'],
    `class Use implements Api { public void load() {} } // !missing
abstract class Half implements Api {}
class Base { public void purge() {} }
class Heir extends Base implements Api { public void load() {} }
class Foreign extends org.lib.Thing implements Api { public void load() {} } // !possible
class Lambda { Api a = () -> {}; } // !type`,
  ],
  [
    'an override that is left behind',
    'public class Api { public void load(int n) {} }',
    ['int n', 'long n'],
    'class Use extends Api {\n  @Override public void load(int n) {} // !type\n}',
  ],
  [
    'a constructor that is called implicitly',
    'public class Api { }',
    ['{ }', '{ public Api(int n) {} }'],
    'class Use extends Api {} // !missing\nclass Own extends Api { Own() {} } // !arity',
  ],
  [
    'a method that becomes protected',
    'public class Api { public void load() {} }',
    ['public void', 'protected void'],
    'class Use { void f(Api a) { a.load(); } } // !visibility\nclass Heir extends Api { void f() { load(); } }',
  ],
  [
    'a method that becomes private',
    'public class Api { public void load() {} }',
    ['public void', 'private void'],
    'class Use { void f(Api a) { a.load(); } } // !visibility',
  ],
  [
    "a method of a library's interface is a doubt",
    'public class Api implements org.lib.Task { // !possible\n  public void run() {}\n}',
    ['run()', 'run(int n)'],
    '',
  ],
  [
    'a second method of a functional interface',
    '@FunctionalInterface public interface Api { // !type\n  void a();\n}',
    ['void a();', 'void a(); void b();'],
    '',
  ],
  [
    'a constant that a switch lacks',
    'public enum Api { A, B }',
    ['B', 'B, C'],
    `class Use { int f(Api a) {
  switch (a) { case A: break; case B: break; }
  int n = switch (a) { case A -> 1; default -> 2; };
  return switch (a) { case A -> 1; case B -> 2; }; // !missing
} }`,
  ],
  [
    'an accessor that Lombok no longer makes',
    'import lombok.*;\n@Getter public class Api { private int a; private int b; }',
    ['private int a', '@Getter(AccessLevel.NONE) private int a'],
    'class Use { void f(Api x) {\n  x.getA(); // !unreachable\n  x.getB();\n} }',
  ],
]);

cases('C#', (api, use) => ({ 'Api.cs': api, 'Use.cs': use }), [
  [
    'the type of a property',
    'public class Api { public int N { get; set; } }',
    ['int', 'long'],
    `class Use { void F(Api a) {
  a.N = 1;
  int n = a.N; // !type
  double d = a.N;
#if OLD
  int m = a.N; // !possible
#endif
} }`,
  ],
  [
    'a property that an interface gains',
    'public interface IApi { void Load(); }',
    ['void Load();', 'void Load(); int Size { get; } void Sweep() {}'],
    `class Use : IApi { public void Load() {} } // !missing
class Explicit : IApi { public void Load() {} int IApi.Size => 0; }
partial class Half : IApi { public void Load() {} }
partial class Half { public int Size => 0; }`,
  ],
  [
    'an implementation that becomes private, in a partial class',
    'partial class Api : IApi { // !type\n  public void Load() {}\n}',
    ['public', 'private'],
    'interface IApi { void Load(); }',
  ],
  [
    'a named argument',
    'public class Api { public void Put(int key) {} }',
    ['key', 'id'],
    'class Use { void F(Api a) {\n  a.Put(key: 1); // !argument\n  a.Put(1);\n} }',
  ],
  [
    'a constructor that is called implicitly',
    'public class Api { protected Api() {} protected Api(string s) {} }',
    ['Api()', 'Api(int n)'],
    'class Use : Api {\n  Use() {} // !missing\n  Use(string s) : base(s) {}\n}',
  ],
  [
    'a constructor that becomes private',
    'public class Api { public Api() {} }',
    ['public Api', 'private Api'],
    'class Use { object o = new Api(); } // !visibility',
  ],
]);

const rust = (api, use) => ({
  'src/api.rs': api,
  'src/lib.rs': `mod api;\n${use}`,
  'Cargo.toml': '[package]\nname = "p"\nedition = "2021"\n',
});

cases('Rust', rust, [
  [
    'a result that becomes optional',
    'pub fn size() -> u32 { todo!() }',
    ['u32', 'Option<u32>'],
    `fn f(wide: bool) -> u32 {
  let _ = api::size();
  if wide { return api::size() + 1; } // !type
  api::size() // !type
}`,
  ],
  [
    'a field that literals and patterns lack',
    'pub struct Span { pub from: u8 }',
    ['from: u8', 'from: u8, pub to: u8'],
    `use api::Span;
fn f(s: Span) {
  let a = Span { from: 1 }; // !missing
  let b = Span { from: 1, ..a };
  let Span { from } = s; // !missing
  let Span { from, .. } = b;
}`,
  ],
  [
    'a variant that a match lacks',
    'pub enum Kind { A, B(u8) }',
    ['B(u8)', 'B(u8), C'],
    `use api::Kind::{self, *};
fn f(k: &Kind) {
  match k { A => {} B(_) => {} } // !missing
  match k { A | B(_) => {} _ => {} }
  match k { A => {} other => {} }
  let _ = matches!(k, A);
}`,
  ],
  [
    'the methods of a trait',
    'pub trait Store { fn load(&self, n: u8); }',
    ['n: u8);', 'n: u16); fn purge(&self); fn sweep(&self) {}'],
    'struct Drum;\nimpl api::Store for Drum { // !missing\n  fn load(&self, n: u8) {} // !type\n}',
  ],
  [
    'a field that becomes private',
    'pub struct Span { pub from: u8 }\nfn own(s: Span) -> u8 { s.from }',
    ['pub from', 'from'],
    'fn f(s: api::Span) -> u8 { s.from } // !visibility',
  ],
  [
    'a method of a trait from outside is a doubt',
    'pub struct A;\nimpl Drop for A { // !possible\n  fn drop(&mut self) {}\n}',
    ['self', 'self, n: u8'],
    '',
  ],
  ['a reference is a doubt', 'pub fn put(n: u8) {}', ['u8', '&u8'], 'fn f(n: u8) { api::put(n) } // !possible'],
]);

cases('C++', (api, use) => ({ 'api.h': `#include <string>\n${api}\n`, 'use.cc': `#include "api.h"\n${use}\n` }), [
  [
    'a parameter, at its calls and its definition',
    'class Api { public: void Put(int n); };',
    ['int n', 'std::string n'],
    'void Api::Put(int n) {} // !type\nvoid f(Api* a, int n) { a->Put(n); } // !type',
  ],
  [
    'a pure method, where the class is made',
    'class Api { public: virtual void Load() = 0; };',
    ['= 0;', '= 0; virtual void Purge() = 0;'],
    `class Disk : public Api { public: void Load() override {} };
Api* f() { return new Disk; } // !missing
Disk** g() { return new Disk*[2]; }`,
  ],
  [
    'an override that is left behind',
    'class Api { public: virtual void Load(int n) {} };',
    ['int n', 'int n, int m'],
    'class Disk : public Api { void Load(int n) override {} }; // !type',
  ],
  [
    'a member that only friends may use',
    'class Api { friend class Pal; public: int n; };',
    ['public:', 'private:'],
    'class Pal { int f(Api& a) { return a.n; } };\nint g(Api& a) { return a.n; } // !visibility',
  ],
  [
    'the constructor of a field',
    'class Api { public: Api() {} };',
    ['Api()', 'Api(int n)'],
    'class Own { Own(); Api api_; };\nOwn::Own() {} // !missing\nstruct Plain { Api api; }; // !possible',
  ],
  [
    'a member under another label',
    'class Api { public: int Size() { return 0; } int Twice(); };',
    ['public:', 'private:'],
    'int Api::Twice() { return Size(); }\nint f(Api& a) { return a.Size(); } // !visibility',
  ],
  [
    'a constructor that is called implicitly',
    'class Api { public: Api() {} Api(char* s) {} };',
    ['Api()', 'Api(int a, int b)'],
    'class Disk : public Api {\n  Disk() {} // !missing\n  Disk(char* s) : Api(s) {}\n};',
  ],
]);

describe('C', () => {
  const files = {
    'tray.h': 'void clear(int slot);\nvoid elsewhere(void);\n',
    'tray.c': '#include "tray.h"\nvoid clear(int slot) {}\n',
    'main.c': '#include "tray.h"\nint main(void) {\n  elsewhere();\n  clear(1); // !missing\n}\n',
  };

  it('a definition that is lost behind its prototype', () => expectMarks(files, { 'tray.c': ['clear', 'empty'] }));

  it('a prototype that its definition contradicts', async () => {
    const { broken } = await diffOf(files, { 'tray.h': ['int slot', 'long slot'] });
    expect(broken).toMatchObject([{ file: 'tray.c', expected: 'clear(long): void', found: 'clear(int): void' }]);
  });
});

cases('Python', (api, use) => ({ 'api.py': `${api}\n`, 'use.py': `from api import *\n${use}\n` }), [
  [
    'an annotated parameter',
    'def put(n: int): ...',
    ['int', 'float | bytes'],
    `put(1)
put(True)
def f(x, s: str | int):
    put(x)
    put(s)`,
  ],
  [
    'an annotated result',
    'def size() -> int: ...',
    ['int', 'str'],
    `def f() -> int:
    n = size() + 1 # !type
    m: int = size() # type: ignore # !possible
    return size() # !type`,
  ],
  [
    'keywords',
    'def put(a, b=0, *rest, c=0): ...',
    ['b=0, *rest, c=0', '*, b=0, d=0'],
    'put(1, b=2)\nput(1, 2) # !argument\nput(1, c=2) # !argument',
  ],
  [
    'an overload that the implementation leaves behind',
    'from typing import overload\n@overload\ndef put(a: int): ... # !argument\ndef put(a): ...',
    ['put(a)', 'put(b)'],
    '',
  ],
  [
    'the keys of an annotated dictionary',
    'sizes: dict[str, int] = {}',
    ['[str', '[int'],
    'sizes["a"] = 1 # !type\nsizes[len("a")] = 1',
  ],
  [
    'a case that a Literal loses',
    'from typing import Literal\ndef put(mode: Literal["r", "w"]): ...',
    ['"r", "w"', '"r"'],
    'put("r")\nput("w") # !type',
  ],
  [
    'an abstract method, where the class is made',
    'from abc import ABC, abstractmethod\nclass Api(ABC):\n    def load(self): ...',
    ['    def', '    @abstractmethod\n    def'],
    'class Disk(Api): ...\nclass Tape(Api):\n    def load(self): ...\nDisk() # !missing\nTape()',
  ],
]);

describe('a use that is sure to fit', () => {
  const files = java(
    'public class Api { public void put(int n) {} }',
    'class Use { void f(Api a, int n) { a.put(n); } }',
  );
  const doubts = async (edit) =>
    (await diffOf(files, { 'p/Api.java': edit })).possible.filter(({ file }) => file === 'q/Use.java');

  it('is cleared', async () => expect(await doubts(['int n', 'long n'])).toEqual([]));

  it('stays a doubt if the change says more than its types', async () =>
    expect(await doubts(['int n)', 'long n) throws Exception'])).toHaveLength(1));
});

it('says which change broke a site, and what was expected and found', async () => {
  const { broken } = await diffOf(go('func F(n int) {}', 'func use(n int) { F(n) }'), { 'api.go': ['int', 'string'] });
  expect(broken).toMatchObject([
    {
      symbol: 'api.go::F::function',
      message: 'the signature of F changed: argument 1 of F: expected string, found int',
      expected: 'string',
      found: 'int',
    },
  ]);
});

it.each([
  [
    'P.java',
    'record P(String name, int age) {}',
    'U.java',
    'class U { P f() { return new P("a", 1); } }',
    ['String name, int age', 'int age, String name'],
  ],
  [
    'p.go',
    'package m\ntype P struct { Name string; Age int }',
    'u.go',
    'package m; var u = P{"a", 1}',
    ['Name string; Age int', 'Age int; Name string'],
  ],
  [
    'p.py',
    'from dataclasses import dataclass\n@dataclass\nclass P:\n  name: str\n  age: int\n',
    'u.py',
    'from p import P; u = P("a", 1)',
    ['name: str\n  age: int', 'age: int\n  name: str'],
  ],
  [
    'P.cs',
    'record P(string Name, int Age);',
    'U.cs',
    'class U { P F() => new P("a", 1); }',
    ['string Name, int Age', 'int Age, string Name'],
  ],
])('fields that change places in %s break those who give them by position', async (path, text, user, use, swap) => {
  const { broken } = await diffOf({ 'go.mod': 'module m\n', [path]: text, [user]: use }, { [path]: swap });
  expect(new Set(broken.map(({ file }) => file))).toEqual(new Set([user]));
});
