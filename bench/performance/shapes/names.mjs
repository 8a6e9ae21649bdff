// Many things behind one name, or one thing behind many.
import { CARGO, files, GO_MOD, lines } from './text.mjs';

const METHODS = ['Open', 'Read', 'Write', 'Close'];

/** One overload for each of `n` types, and a call of each. The change edits every overload's body. */
const overloads = (size, make) => ({
  size,
  make: (n, isEdited) => make(n, +isEdited),
  counts: (n) => ({ changes: n }),
});

export const NAMES = {
  barrel: {
    about: 'A barrel of n modules',
    size: 300,
    make: (n, isEdited) => ({
      ...files(n, (i) => [`lib/m${i}.ts`, `export function f${i}(${isEdited && i === 0 ? 'a, b' : 'a'}) {}\n`]),
      'lib/index.ts': lines(n, (i) => `export * from './m${i}';`),
      ...files(n / 5, (i) => [`app/u${i}.ts`, `import { f0, f${i * 5 + 1} } from '../lib';\nf0(f${i * 5 + 1});\n`]),
    }),
    counts: (n) => ({ broken: n / 5 }),
  },
  header: {
    about: 'A header that n files include',
    size: 150,
    make: (n, isEdited) => ({
      'all.h': lines(n, (i) => `struct s${i} { int ${isEdited ? 'y' : 'x'}; };\nint f${i}(struct s${i} *p);`),
      ...files(n, (i) => [`u${i}.c`, `#include "all.h"\nint f${i}(struct s${i} *p) { return p->x + f0(0); }\n`]),
    }),
    counts: (n) => ({ broken: n }),
  },
  uses: {
    about: 'A renamed function with n uses',
    size: 3000,
    make: (n, isEdited) => ({
      'log.ts': `export function ${isEdited ? 'write' : 'log'}(n: number) {}\n`,
      ...files(n / 100, (i) => [
        `u${i}.ts`,
        `import { log } from './log';\n${lines(100, (j) => `export const f${j} = () => log(${j});`)}`,
      ]),
    }),
    counts: (n) => ({ broken: n }),
  },
  methods: {
    about: 'n Go types with the same methods',
    size: 100,
    make: (n, isEdited) => ({
      ...GO_MOD,
      'file.go': `package p\ntype File interface {\n${lines(4, (m) => `${METHODS[m]}() error`)}}\nfunc use(f File) { f.Close() }\n`,
      ...files(n, (i) => [
        `t${i}.go`,
        `package p\ntype T${i} struct{}\n${lines(4, (m) => `func (t *T${i}) ${METHODS[m]}() error { ${isEdited ? 'println();' : ''} return nil }`)}func u${i}(t *T${i}) { t.Close(); use(t) }\n`,
      ]),
    }),
    counts: (n) => ({ changes: 4 * n }),
  },
  interfaces: {
    about: 'n Go packages with identical interfaces',
    size: 100,
    make: (n, isEdited) => ({
      ...GO_MOD,
      ...files(n, (i) => [
        `p${i}/p.go`,
        `package p${i}\ntype Store interface { Get(key string) int; Close() error }\ntype store struct{}\nfunc (s store) Get(key string) int { return ${+isEdited} }\nfunc (s store) Close() error { return nil }\nfunc Use(s Store) int { return s.Get("") }\nfunc Run() int { return Use(store{}) }\n`,
      ]),
      ...files(n, (i) => [
        `p${i}/p_test.go`,
        `package p${i}\nimport "testing"\nfunc TestRun(t *testing.T) { Run() }\n`,
      ]),
    }),
    counts: (n) => ({ changes: n, tests: n }),
  },
  'rust-impls': {
    about: 'n `impl From` for one Rust type',
    ...overloads(150, (n, value) => ({
      ...CARGO,
      'src/lib.rs': `pub struct E(i32);\n${lines(n, (i) => `pub struct T${i};\nimpl From<T${i}> for E { fn from(t: T${i}) -> E { E(${value}) } }\nfn f${i}() -> E { E::from(T${i}) }\nfn g${i}(t: T${i}) -> E { t.into() }`)}`,
    })),
  },
  heir: {
    about: "n methods of a Python class with a library's base and a mixin",
    ...overloads(300, (n, value) => ({
      'requirements.txt': 'django\n',
      'views.py': [
        'from django.views import View',
        `class Mixin:\n${lines(n, (i) => `    def m${i}(self): return super().m${i}()`)}`,
        `class Base(View):\n${lines(n, (i) => `    def m${i}(self): return ${value}`)}`,
        'class Page(Mixin, Base): pass',
        lines(n, (i) => `def f${i}(base: Base): return base.m${i}()`),
      ].join('\n'),
    })),
  },
  conformances: {
    about: 'A Swift class extended with n protocols',
    ...overloads(150, (n, value) => ({
      'a.swift': `class E {}\n${lines(n, (i) => `protocol P${i} { func m${i}() -> Int }\nextension E: P${i} { func m${i}() -> Int { return ${value} } }\nfunc f${i}(e: E) -> Int { return e.m${i}() }`)}`,
    })),
  },
  bases: {
    about: 'A Java class that implements n interfaces',
    ...overloads(100, (n, value) => ({
      'Ports.java': lines(n, (i) => `interface P${i} { int m${i}(); }`),
      'E.java': `class E implements ${Array.from({ length: n }, (_, i) => `P${i}`).join()} {\n${lines(n, (i) => `public int m${i}() { return ${value}; }`)}}\n`,
      'U.java': `class U {\n${lines(n, (i) => `int f${i}(E e) { return e.m${i}(); }`)}}\n`,
    })),
  },
  handed: {
    about: 'n methods of a Python class that n views hand to templates',
    ...overloads(100, (n, value) => ({
      'requirements.txt': 'django\n',
      'views.py': [
        'from django.shortcuts import render',
        `class Page:\n${lines(n, (i) => `    def m${i}(self): return ${value}`)}`,
        lines(n, (i) => `def v${i}(request): return render(request, 't${i}.html', {'page': Page()})`),
      ].join('\n'),
      ...files(n, (i) => [`templates/t${i}.html`, `{{ page.m${i} }}`]),
    })),
  },
  'java-overloads': {
    about: 'n overloads of a Java method, all overridden',
    ...overloads(150, (n, value) => ({
      'Visitor.java': `interface Visitor {\n${lines(n, (i) => `int visit(T${i} t);`)}}\n`,
      'Printer.java': `class Printer implements Visitor {\n${lines(n, (i) => `public int visit(T${i} t) { return ${value}; }`)}}\n`,
      'Nodes.java': lines(n, (i) => `class T${i} { int accept(Visitor v) { return v.visit(this); } }`),
    })),
  },
  'csharp-overloads': {
    about: 'The same in C#',
    ...overloads(150, (n, value) => ({
      'Visitor.cs': `interface IVisitor {\n${lines(n, (i) => `int Visit(T${i} t);`)}}\n`,
      'Printer.cs': `class Printer : IVisitor {\n${lines(n, (i) => `public int Visit(T${i} t) { return ${value}; }`)}}\n`,
      'Nodes.cs': lines(n, (i) => `class T${i} { int Accept(IVisitor v) { return v.Visit(this); } }`),
    })),
  },
  'kotlin-overloads': {
    about: 'The same in Kotlin',
    ...overloads(150, (n, value) => ({
      'Visitor.kt': `interface Visitor {\n${lines(n, (i) => `fun visit(t: T${i}): Int`)}}\n`,
      'Printer.kt': `class Printer : Visitor {\n${lines(n, (i) => `override fun visit(t: T${i}): Int { return ${value} }`)}}\n`,
      'Nodes.kt': lines(n, (i) => `class T${i} {\nfun accept(v: Visitor): Int { return v.visit(this) }\n}`),
    })),
  },
  'swift-overloads': {
    about: 'n overloads of a Swift method',
    ...overloads(150, (n, value) => ({
      'V.swift': `class V {\n${lines(n, (i) => `func visit(_ t: T${i}) -> Int { return ${value} }`)}}\n`,
      'T.swift': lines(n, (i) => `struct T${i} { func accept(v: V) -> Int { return v.visit(self) } }`),
    })),
  },
  'cpp-overloads': {
    about: 'n overloads of a C++ function',
    ...overloads(150, (n, value) => ({
      'show.hpp': lines(n, (i) => `struct T${i} {};\nint show(const T${i} &t);`),
      'show.cpp': `#include "show.hpp"\n${lines(n, (i) => `int show(const T${i} &t) { return ${value}; }`)}`,
      'use.cpp': `#include "show.hpp"\n${lines(n, (i) => `int f${i}(T${i} t) { return show(t); }`)}`,
    })),
  },
  reopened: {
    about: 'A Ruby class reopened in n files',
    size: 150,
    make: (n, isEdited) =>
      files(n, (i) => [
        `lib/part${i}.rb`,
        `class Store\n  def m${i}\n    m${i >> 1} + ${+isEdited}\n  end\nend\nStore.new.m${i}\n`,
      ]),
    counts: (n) => ({ changes: n }),
  },
  partial: {
    about: 'A C# class in n parts',
    size: 150,
    make: (n, isEdited) =>
      files(n, (i) => [
        `P${i}.cs`,
        `partial class Store { public int M${i}(Store s) { return s.M${i >> 1}(this) + ${+isEdited}; } }\n`,
      ]),
    counts: (n) => ({ changes: n }),
  },
  untyped: {
    about: 'n Python methods of one name, and n untyped calls',
    size: 150,
    make: (n, isEdited) => ({
      ...files(n, (i) => [
        `m${i}.py`,
        `class C${i}:\n    def run(self):\n        return ${+isEdited}\n\ndef use${i}(x):\n    return x.run()\n`,
      ]),
      'test_m.py': `from m0 import *\n\ndef test_run():\n    assert C0().run() == ${+isEdited}\n`,
    }),
    counts: (n) => ({ changes: n, tests: 1 }),
  },
};
