import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';

const from = (graph, id, kind) => graph.incoming(id).flatMap((edge) => (edge.kind === kind ? edge.from : []));

describe('overloads', () => {
  it('go by labels, defaults and trailing closures', () =>
    check(`
      //- A.swift
      func «=to»move(to: Int, fast: Bool = false) {}
      func «=by»move(by: Int...) {}
      func «=then»move(_ n: Int = 0, then: () -> Void, failed: () -> Void = {}) {}
      func a() {
        «to»move(to: 1); «to»move(to: 1, fast: true); «by»move(by: 1, 2)
        «then»move { }
        «then»move(1) { } failed: { }
        let f = «to»move(to:fast:)
      }
    `));

  it('go by the types of arguments, literals and results', () =>
    check(`
      //- A.swift
      protocol Shape {}
      struct Dot: Shape {}
      struct Line: Shape {}
      enum Size { case «=big»big }
      func «=shape»put(_ x: Shape) {}
      func «=dot»put(_ x: Dot) {}
      func «=text»put(_ x: String?) {}
      func «=number»put(_ x: Double) {}
      func «=size»put(_ x: Size) {}
      func «=one»make() -> Dot { Dot() }
      func «=other»make() -> Line { Line() }
      func «=now»load() {}
      func «=later»load() async {}
      func a() async {
        «dot»put(Dot()); «shape»put(Line()); «text»put("a"); «text»put(nil); «number»put(1); «size»put(.«big»big)
        let line: Line = «other»make()
        await «later»load()
      }
    `));

  it("go by a closure's stated result, and by a function's constraints", () =>
    check(`
      //- A.swift
      struct Path: ExpressibleByArrayLiteral { init(arrayLiteral: (Int, String)...) {} }
      func «=test»pick(_ f: (Int) -> Bool) {}
      func «=find»pick<T>(_ f: (Int) -> T?) {}
      func «=path»go(_ path: Path) {}
      func «=numbers»go<S: Sequence>(_ path: S) where S.Element == Int {}
      func a() {
        «find»pick { n -> Path? in nil }
        «path»go([(1, "a")]); «numbers»go([1, 2])
      }
    `));

  it('go by the constraints of extensions', () =>
    check(`
      //- A.swift
      struct Cost { var «=cents»cents = 0 }
      extension Array where Element == Cost { var «=costs»sum: Int { reduce(0) { $0 + $1.«cents»cents } } }
      extension Array where Element == String { var «=texts»sum: Int { count } }
      func a() { [Cost()].«costs»sum + [String]().«texts»sum }
    `));
});

describe('values', () => {
  it('pass through operators, optionals, closures, key paths and collections', () =>
    check(`
      //- A.swift
      struct User { var «=age»age = 0; var boss: User?; func «=next»next() -> User { self } }
      func a(user: User?, all: [String: [User]], run: (User) -> User) {
        1 + user!.«next»next().«age»age * -user!.«age»age
        (user?.boss ?? run(User())).«age»age
        user.map { $0.«age»age }
        all["a"]?.first?.«next»next()
        all.values.flatMap { $0 }.sorted { a, b in a.«age»age < b.«age»age }.map(\\.«age»age)
        for (_, users) in all { for (n, each) in users.enumerated() where each.«age»age > n {} }
      }
    `));

  it('pass through generics and associated types', () =>
    check(`
      //- A.swift
      protocol Named { var «=name»name: String { get } }
      protocol Store { associatedtype Item: Named; func load() -> Item }
      struct Pet: Named { var name = ""; var «=legs»legs = 4 }
      struct Kennel: Store { func load() -> Pet { Pet() } }
      struct Box<T> { var value: T; static var empty: Box { fatalError() } }
      extension Store { func all() -> [Item] { load().«name»name; return [] } }
      func a<S: Store>(store: S) where S.Item == Pet { store.load().«legs»legs }
      func b(store: some Store) {
        store.load().«name»name
        Kennel().all()[0].«legs»legs + Box(value: Pet()).value.«legs»legs + Box<Pet>.empty.value.«legs»legs
      }
    `));

  it('are unknown behind a library', () =>
    check(`
      //- A.swift
      import Web
      struct User { var «=age»age = 0 }
      func a() { fetch().«?»age; send(.«?»age) }
    `));
});

describe('enums', () => {
  it('are named by what is expected, and hand their payloads to patterns', () =>
    check(`
      //- A.swift
      struct User { var «=age»age = 0 }
      enum State { case «=idle»idle, «=ready»ready(User, since: Int); static let «=start»start = State.«idle»idle }
      func a(state: State?, last: State = .«start»start) -> [State] {
        if case .«ready»ready(let user, _) = state, user.«age»age > 1, .«idle»idle == last { return [.«idle»idle] }
        switch last {
        case let .«ready»ready(user, since: n): return [n > user.«age»age ? .«idle»idle : .«ready»ready(user, since: n)]
        case State.«idle»idle: return []
        }
      }
    `));
});

describe('initializers', () => {
  it('are made of the properties of a struct, whose labels are uses', () =>
    check(`
      //- A.swift
      struct «=Point»Point { var «=x»x: Int; var «=y»y = 0; let fixed = 1 }
      extension «Point»Point { «=both»init(both n: Int) { self.init(«x»x: n, «y»y: n) } }
      let a = «Point»Point(«x»x: 1)
      let b: «Point»Point = .«both»init(both: 1)
    `));

  it('and subscripts and operators are called without their names', async () => {
    const { graph, id } = await check(`
      //- A.swift
      class Grid {
        «=init»init(size: Int) {}
        «=cell»subscript(row: Int) -> Grid { self }
        static func «=plus»+ (a: Grid, b: Grid) -> Grid { a }
      }
      class Board: Grid {}
      func a() { Board(size: 1) }
      func b(grid: Grid) { grid[1] }
      func c(grid: Grid) { grid + grid; 1 + 2 }
    `);
    const callers = ['init', 'cell', 'plus'].map((label) => from(graph, id(label), 'calls'));
    expect(callers).toEqual(['a', 'b', 'c'].map((name) => [`A.swift::${name}::function`]));
  });
});

describe('protocols', () => {
  it('are satisfied by members, by extensions, by defaults and by superclasses', async () => {
    const { graph, id } = await check(`
      //- A.swift
      protocol «=Shape»Shape { func «=draw»draw(in: Int) }
      extension «Shape»Shape { func «=usual»draw(in: Int) {} }
      struct «=Dot»Dot { func «=dot»draw(in: Int) {}; func draw(on: Int) {}; func draw(in: String) {} }
      class Base { func «=base»draw(in: Int) {} }
      class «=Kid»Kid: Base, «Shape»Shape {}
      class Other: Base { override func «=other»draw(in: Int) { super.«base»draw(in: 1) } }
      //- B.swift
      extension «Dot»Dot: «Shape»Shape {}
      func a(shape: any «Shape»Shape, dot: «Dot»Dot) { shape.«draw»draw(in: 1); dot.«dot»draw(in: 1) }
    `);
    expect(from(graph, id('draw'), 'overrides').toSorted()).toEqual(['base', 'dot', 'usual'].map(id).toSorted());
    expect(from(graph, id('base'), 'overrides')).toEqual([id('other')]);
    expect(from(graph, id('Shape'), 'implements').toSorted()).toEqual([id('Dot'), id('Kid')]);
  });
});
