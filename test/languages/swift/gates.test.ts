import { describe, expect, it } from 'vitest';
import { swiftpm } from '../../../server/frameworks/swiftpm.ts';
import { usages } from '../../../server/queries/impact.ts';
import { finish } from '../../../server/scheduler/task.ts';
import { cases } from '../../gates/marks.ts';
import { graphOf } from '../../support/graph.ts';

const UI = 'import UIKit\n';

cases('diff', (declared, uses) => ({ 'App/A.swift': `${declared}\n`, 'App/B.swift': `${uses}\n` }), [
  ['a changed label', 'func f(to n: Int) {}', ['to n', 'at n'], 'let a = f(to: 1) // !argument'],
  ['a changed inner name', 'func f(to n: Int) {}', ['to n', 'to m'], 'let a = f(to: 1)'],
  ['a new parameter', 'func f(a: Int) {}', ['Int', 'Int, b: Int'], 'let a = f(a: 1) // !arity'],
  ['a new default', 'func f(a: Int) {}', ['Int', 'Int, b: Int = 0'], 'let a = f(a: 1)'],
  ['a label beside a library', 'func f(to: Int) {}', ['to', 'at'], `${UI}let a = f(to: 1) // !argument`],
  [
    'a label of one overload',
    'struct S { func f(a: Int) {}; func f(b: Int) {} }',
    ['f(b', 'f(c'],
    'let a = S().f(a: 1)\nlet b = S().f(b: 1) // !argument',
  ],
  [
    "a label in a subclass of a library's",
    `${UI}class V: UIView { func show(id: Int) {} }`,
    ['id', 'key'],
    'func a(v: V) { v.show(id: 1) } // !argument\nfunc b(v: V) { v.show(other: 1) }',
  ],
  [
    'a label in an extension',
    'extension String { func cut(at: Int) {} }',
    ['at:', 'to:'],
    'let a = "".cut(at: 1) // !argument',
  ],
  [
    "a new overload of a library's",
    'func g() {}',
    ['func g() {}', 'extension String { init(tag: Int) { self = "" } }'],
    'let a = String(describing: 1)',
  ],
  ['a label of an initializer', 'class C { init(id: Int) {} }', ['id', 'key'], 'let a = C(id: 1) // !argument'],
  ['another type', 'func f(_ n: Int) {}', ['Int', 'String'], 'let a = f(1) // !type'],
  ['a wider number', 'func f(_ n: Int) {}', ['Int', 'Double'], 'let a = f(1)\nfunc b(n: Int) { f(n) } // !type'],
  ['another result', 'func f() -> Int { fatalError() }', ['Int', 'String'], 'let a: Int = f() // !type'],
  ['a result that may be nil', 'func f() -> Int { 1 }', ['Int', 'Int?'], 'let a: Int = f() // !possible'],
  ['a removed function', 'func f() {}\nfunc g() {}', ['func f() {}', ''], 'let a = f() // !removed'],
  ['a function that a library may have too', 'func f() { print(1) }', ['f()', 'g()'], `${UI}let a = f() // !possible`],
  [
    "a method removed from a subclass of a library's",
    `${UI}class V: UIView { func show() {}; override func layoutSubviews() {} }`,
    ['func show() {}; override func layoutSubviews() {}', ''],
    'func a(v: V) { v.show() } // !removed\nfunc b(v: V) { v.layoutSubviews() } // !possible',
  ],
  ['a renamed type', 'struct U { var a = 1 }', ['U', 'V'], 'func a(u: U) {} // !renamed'],
  [
    'a renamed extension',
    'extension Int { var half: Int { self / 2 } }',
    ['half', 'halved'],
    'let a = 4.half // !renamed',
  ],
  [
    'a renamed property',
    'struct U: Codable { var id = 0; var mail: String }',
    ['mail', 'email'],
    'func a(u: U) { u.mail } // !renamed\nfunc b(u: U) { u.id }\nlet c = U(mail: "") // !renamed',
  ],
  ['a required property', 'struct U { var id: Int }', ['Int', 'Int; var age: Int'], 'let a = U(id: 1) // !arity'],
  ['an optional property', 'struct U { var id: Int }', ['Int', 'Int; var age: Int?'], 'let a = U(id: 1)'],
  ['a private method', 'struct U { func f() {} }', ['func', 'private func'], 'let a = U().f() // !visibility'],
  [
    'a private setter',
    'class U { var n = 0 }',
    ['var', 'private(set) var'],
    'func a(u: U) { u.n = 1 } // !visibility\nfunc b(u: U) { u.n }',
  ],
  [
    'a new case',
    'enum E { case a, b(Int) }',
    ['case a', 'case c, a'],
    'func a(e: E) { switch e { case .a: break; case .b(let n): break } } // !missing\nfunc b(e: E) { switch e { case .a: break; default: break } }',
  ],
  [
    'a new requirement',
    'protocol P { func a() }',
    ['a() ', 'a(); func b() '],
    'struct S: P { func a() {} } // !missing\nstruct T { func a() {} }\nextension T: P {} // !missing',
  ],
  [
    'a new requirement with a default',
    'protocol P { func a() }',
    ['a() }', 'a(); func b() }\nextension P { func b() {} }'],
    'struct S: P { func a() {} }',
  ],
  [
    'a renamed requirement with a default',
    'protocol P { func a() }\nextension P { func a() { print(1) } }',
    ['a() }\nextension P { func a', 'b() }\nextension P { func b'],
    'struct S: P { func a() {} }',
  ],
  [
    'a label of a requirement',
    'protocol P { func a(x: Int) }',
    ['x', 'y'],
    'struct S: P { func a(x: Int) {} } // !missing',
  ],
  [
    'a label that is overridden',
    'class B { func a(x: Int) {} }',
    ['x', 'y'],
    'class K: B { override func a(x: Int) {} } // !unimplemented',
  ],
]);

describe('tests', () => {
  it("are XCTest's by name and Swift Testing's by attribute", async () => {
    const path = 'Tests/CartTests/CartTests.swift';
    const graph = await graphOf({
      [path]: `class CartTests: XCTestCase {
        override func setUp() {}
        func testAdds() { XCTAssertEqual(1, 1); XCTAssertTrue(true) }
        func testWith(n: Int) {}
      }
      struct Totals { @Test("sums", arguments: [1]) func sums(n: Int) { #expect(n == 1) } }\n`,
    });
    const tests = graph.symbolsIn(path).filter(({ kind }) => kind === 'test');
    expect(tests.map(({ name, decl }) => [name, decl.assertions])).toEqual([
      ['testAdds', 2],
      ['sums', 1],
    ]);
    expect(graph.outgoing(tests[0].id).map(({ to }) => to)).toEqual([`${path}::CartTests.setUp::method`]);
    expect(graph.file(path).isTest).toBe(true);
  });

  const FILES = {
    'kit/Tests/A.swift': '@MainActor final class CartTests: XCTestCase {\n  func testA() {}\n}\n',
    'kit/Tests/B.swift': '@Test("a class of its own") func sums() {}\nextension Totals {}\n',
  };
  const select = (words, isComplete = true) =>
    swiftpm.runner.select({
      command: words,
      words,
      files: Object.keys(FILES),
      isComplete,
      read: (path) => FILES[path],
      nearest: () => 'kit',
    });

  it('are selected by their types and free functions', () => {
    expect(select(['swift', 'test'])).toEqual([
      { dir: 'kit', command: ['swift', 'test', '--filter', String.raw`\.(CartTests|Totals|sums)\b`] },
    ]);
  });

  it('all run if the command has a filter, or a doubt remains', () => {
    expect(select(['swift', 'test', '--filter=A'])).toEqual([{ command: ['swift', 'test', '--filter=A'] }]);
    expect(select(['swift', 'test'], false)).toEqual([{ command: ['swift', 'test'] }]);
  });
});

it('a call of a C function is one of its possible uses', async () => {
  const graph = await graphOf({
    'Sources/CZip/zip.c': 'int zip_open(void) { return 0; }\n',
    'Sources/Zip/Zip.swift': 'import CZip\nlet handle = zip_open()\n',
    'Package.swift': 'let package = Package(targets: [.target(name: "CZip"), .target(name: "Zip")])\n',
  });
  const { possible, complete } = finish(usages(graph, graph.symbolsNamed('zip_open')[0]));
  expect([possible.map(({ file, line }) => `${file}:${line}`), complete]).toEqual([['Sources/Zip/Zip.swift:2'], false]);
});

it("a value of a library's type may have what extends another", async () => {
  const graph = await graphOf({
    'App/Card.swift': 'import SwiftUI\nextension View { func card() {} }\n',
    'App/Home.swift': 'import SwiftUI\nlet a = Text("").card()\nlet b = Text("").bold().card()\n',
  });
  const { possible, complete } = finish(usages(graph, graph.symbolsNamed('card')[0]));
  expect([possible.map(({ line }) => line), complete]).toEqual([[2, 3], false]);
});
