import { describe, expect, it } from 'vitest';
import { cases, expectMarks } from '../../gates/marks.ts';
import { graphOf } from '../../support/graph.ts';

cases('diff', (declared, uses) => ({ 'p/A.kt': `package p\n${declared}\n`, 'p/B.kt': `package p\n${uses}\n` }), [
  ['a renamed extension', 'fun Int.half() = this / 2', ['half', 'halve'], 'val a = 4.half() // !renamed'],
  [
    'a renamed property',
    'data class U(val id: Int, val mail: String)',
    ['mail', 'email'],
    'fun a(u: U) = u.mail // !renamed\nfun b(u: U) = u.id\nfun c(u: U) = u.copy(mail = "") // !renamed',
  ],
  ['a required property', 'class U(val id: Int)', ['Int', 'Int, val age: Int'], 'val a = U(1) // !arity'],
  ['an optional property', 'class U(val id: Int)', ['Int', 'Int, val age: Int = 0'], 'val a = U(1)'],
  ['a default that is gone', 'class U(val id: Int = 0)', [' = 0', ''], 'val a = U() // !arity\nval b = U(1)'],
  [
    'swapped properties',
    'class U(val a: Int, val b: String)',
    ['a: Int, val b: String', 'b: String, val a: Int'],
    'val a = U(1, "") // !type\nval b = U(a = 1, b = "")',
  ],
  [
    'a private setter',
    'class U { var n = 0 }',
    ['0', '0\n private set'],
    'fun a(u: U) { u.n = 1 } // !visibility\nfun b(u: U) = u.n',
  ],
  [
    'a new class that compiles',
    'interface S<T> { val a: Int }\nclass Box<T>(val t: T) : S<T> { override val a = 1 }\nfun all(vararg n: String) {}',
    [
      'fun all',
      `class D(s: S<Int>) : S<Int> by s { override fun toString() = "" }
      fun box(): S<Int> = Box(1)
      fun some(n: Array<String>) = all(n = n)
      fun all`,
    ],
    '',
  ],
  ['a renamed parameter', 'fun f(n: Int) {}', ['n:', 'count:'], 'val a = f(n = 1) // !argument\nval b = f(1)'],
  ['another type', 'fun f(n: Int) {}', ['Int', 'String'], 'val a = f(1) // !type'],
  ['a wider number', 'fun f(n: Int) {}', ['Int', 'Long'], 'val a = f(1)\nfun b(n: Int) = f(n) // !type'],
  ['a result that may be null', 'fun f(): String = ""', ['String', 'String?'], 'val a = f().length // !possible'],
  ['a private method', 'class U { fun f() {} }', ['fun', 'private fun'], 'val a = U().f() // !visibility'],
  [
    'an abstract member',
    'interface S { fun a() }',
    ['a() ', 'a(); val b: Int '],
    'class T : S { override fun a() {} } // !missing\nabstract class V : S',
  ],
  [
    'an entry',
    'enum class E { A, B }',
    ['B', 'B, C'],
    'fun a(e: E) = when (e) { E.A -> 1; E.B -> 2 } // !missing\nfun b(e: E) = when (e) { E.A -> 1; else -> 2 }',
  ],
  [
    'a case of a sealed class',
    'sealed interface S\nobject A : S\nclass B : S',
    ['class B : S', 'class B : S\nclass C : S'],
    'fun a(s: S) = when (s) { A -> 1; is B -> 2 } // !missing',
  ],
]);

describe('diff', () => {
  it('finds the Java that a Kotlin change breaks, and the other way round', async () => {
    const files = (kotlin, java) => ({
      'p/A.kt': `package p\nclass A(val size: Int)\nfun b(b: B) = b.name ${kotlin}\n`,
      'p/B.java': `package p;\npublic class B { public String getName() { return ""; }\n  int f(A a) { return a.getSize(); } ${java}\n}\n`,
    });
    await expectMarks(files('', '// !renamed'), { 'p/A.kt': ['size', 'length'] });
    await expectMarks(files('// !renamed', ''), { 'p/B.java': ['getName', 'getTitle'] });
  });
});

describe('tests', () => {
  it("are JUnit's, under any name", async () => {
    const path = 'src/test/kotlin/CartTest.kt';
    const graph = await graphOf({
      [path]:
        'class CartTest {\n  @Test fun `adds up`() { assertEquals(1, 1); assertTrue(true) }\n  fun helper() {}\n}\n',
    });
    const tests = graph.symbolsIn(path).filter(({ kind }) => kind === 'test');
    expect(tests.map(({ name, decl }) => [name, decl.assertions])).toEqual([['adds up', 2]]);
    expect(graph.file(path).isTest).toBe(true);
  });
});
